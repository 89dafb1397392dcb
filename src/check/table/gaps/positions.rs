//! The gaps of a list of positions, such as a game's zeros.
//!
//! Each column x has one position. A list may hold only those on one side of the diagonal, or only
//! those up to some y or some x + y. So which columns are due depends on their true y.
//!
//! Here x is the index of a position and y its term. In a search by rows they are its y and its x.

use super::{Gap, GapFinder, Gaps, Missing};
use crate::check::table::survey::Reach;
use crate::check::table::truth::Truth;
use crate::nimhof::SearchDirection;
use crate::read::Unreadable;
use crate::read::claim::ClaimPlace;
use crate::read::reading::Reading;
use crate::read::row::Location;

/// The fewest positions of a list that is suspected of having lost its highest. In a shorter list,
/// any bound explains just one absence.
const MIN_POSITIONS_TO_SUSPECT: u64 = 4;

/// A condition that all positions of a list meet, and that explains why others are absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::check::table) enum Bound {
    /// All positions have x <= y.
    AboveDiagonal,
    /// All positions have x >= y.
    BelowDiagonal,
    MaxY(i128),
    MaxSum(i128),
}

pub(in crate::check::table) struct PositionGaps {
    reach: Reach,
    direction: SearchDirection,
    finder: GapFinder,
    /// The number of positions that the list has had so far. `last_x` is the x of the last.
    positions: u64,
    last_x: Option<i64>,
    /// The bounds that have explained an absent position.
    bounds: Vec<Bound>,
    /// The number of positions that are absent because they are too high. `first_too_high` is the
    /// first of them.
    too_high: u64,
    first_too_high: Option<Gap>,
}

impl PositionGaps {
    pub fn new(reach: Reach, direction: SearchDirection) -> Self {
        let finder = GapFinder::default();
        Self {
            reach,
            direction,
            finder,
            positions: 0,
            last_x: None,
            bounds: Vec::new(),
            too_high: 0,
            first_too_high: None,
        }
    }

    /// Records that the list has the column `x`, and that it lacks every column since the previous
    /// one.
    pub fn advance_to(
        &mut self,
        x: i64,
        location: Location,
        truth: &mut Truth<'_>,
    ) -> Result<(), Unreadable> {
        let previous = self.last_x.replace(x);
        for absent in previous.map_or(x, |previous| previous + 1)..x {
            let first = ClaimPlace::of_term(absent);
            let y = truth.at(first)?;
            self.absent(Gap { first, missing: Missing::Position { y }, location }, y as i128);
        }
        if previous != Some(x) {
            self.positions += 1;
            self.finder.present(1);
        }
        Ok(())
    }

    fn absent(&mut self, gap: Gap, y: i128) {
        let Reach { max_y, max_sum, is_above_diagonal, is_below_diagonal } = self.reach;
        let x = i128::from(gap.first.index);
        let bound = if y < x && is_above_diagonal && !is_below_diagonal {
            Bound::AboveDiagonal
        } else if y > x && is_below_diagonal && !is_above_diagonal {
            Bound::BelowDiagonal
        } else if y > max_y {
            Bound::MaxY(max_y)
        } else if x + y > max_sum {
            Bound::MaxSum(max_sum)
        } else {
            return self.finder.absent(gap);
        };
        if matches!(bound, Bound::MaxY(_) | Bound::MaxSum(_)) {
            self.too_high += 1;
            self.first_too_high.get_or_insert(gap);
        }
        if !self.bounds.contains(&bound) {
            self.bounds.push(bound);
        }
    }

    /// The gaps, and the bounds that explain all else that is absent.
    pub fn finish(mut self, reading: &Reading) -> (Gaps, Vec<Bound>) {
        let mut gaps = self.finder.finish(reading);
        // A list that lost its highest position is bounded by the next highest. So a bound that
        // explains just one absence is not believed if y reaches further than x does. Nor is it
        // believed of pairs that are searched by rows, whose term is always the smaller pile.
        let passes_last_x = self.reach.max_y > self.last_x.unwrap_or(0).into();
        let is_pairs_by_rows =
            self.direction == SearchDirection::Rows && !self.reach.is_above_diagonal;
        let is_one_absent = self.too_high == 1 && self.positions >= MIN_POSITIONS_TO_SUSPECT;
        if is_one_absent && (passes_last_x || is_pairs_by_rows) && gaps.first.is_none() {
            gaps = Gaps { first: self.first_too_high, doubtful: self.first_too_high, loss: None };
        }
        self.bounds.sort_unstable();
        (gaps, self.bounds)
    }
}
