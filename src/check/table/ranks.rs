//! The true ranks in a list of positions with x <= y. [`compare`](super::compare) asks for them.

use super::truth::Truth;
use crate::read::Unreadable;
use crate::read::claim::ClaimPlace;

/// The source of the true ranks of positions. It goes through the columns from 0, including those
/// before the start of the list.
pub(super) struct RankTruth<'a> {
    ys: Truth<'a>,
    next_x: i64,
    /// The number of columns before `next_x` whose position has x <= y.
    rank: u128,
}

impl<'a> RankTruth<'a> {
    pub fn new(ys: Truth<'a>) -> Self {
        Self { ys, next_x: 0, rank: 0 }
    }

    /// The rank of the position in column `x`, which must be no less than in the previous call.
    pub fn at(&mut self, x: i64) -> Result<u128, Unreadable> {
        for earlier in self.next_x..x {
            self.rank += u128::from(self.ys.at(ClaimPlace::of_term(earlier))? >= earlier as u128);
        }
        self.next_x = x;
        Ok(self.rank)
    }
}
