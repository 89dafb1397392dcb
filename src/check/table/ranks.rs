//! The true ranks in a list of positions with x <= y. [`compare`](super::compare) asks for them.

use super::truth::Truth;
use crate::nimhof::SearchDirection;
use crate::read::Unreadable;
use crate::read::claim::ClaimPlace;

/// The source of the true ranks of positions. It goes through the columns or rows from 0, including
/// those before the start of the list.
pub(super) struct RankTruth<'a> {
    terms: Truth<'a>,
    direction: SearchDirection,
    next_index: i64,
    /// The number of positions before `next_index` that have x <= y.
    rank: u128,
}

impl<'a> RankTruth<'a> {
    pub fn new(terms: Truth<'a>, direction: SearchDirection) -> Self {
        Self { terms, direction, next_index: 0, rank: 0 }
    }

    /// The rank of the position at `index`, which must be no less than in the previous call.
    pub fn at(&mut self, index: i64) -> Result<u128, Unreadable> {
        for earlier in self.next_index..index {
            let term = self.terms.at(ClaimPlace::of_term(earlier))?;
            let (x, y) = self.direction.orient((earlier as u128, term));
            self.rank += u128::from(x <= y);
        }
        self.next_index = index;
        Ok(self.rank)
    }
}
