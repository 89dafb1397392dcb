//! What a table leaves out, and the rule that says whether it means to.
//!
//! [`terms`], [`grid`] and [`positions`] each know which places are *due* in their kind of table,
//! that is, should be in it. They tell a [`GapFinder`], in order, which of those places are
//! present. The finder applies the rule.

pub(super) mod grid;
pub(super) mod positions;
pub(super) mod terms;

use crate::read::claim::ClaimPlace;
use crate::read::layout::Layout;
use crate::read::reading::{Reading, Spacing};
use crate::read::row::Location;

/// What a gap starts with.
#[derive(Clone, Copy, Debug)]
pub(super) enum Missing {
    /// Terms, up to the index `next`.
    Terms {
        next: i64,
    },
    /// Whole rows of a grid, up to the row `next`.
    Rows {
        next: i32,
    },
    Cell,
    /// The position of a column in a list of positions, with its true `y`.
    Position {
        y: u128,
    },
}

/// Places that are due and absent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    pub first: ClaimPlace,
    pub missing: Missing,
    /// The location of the row that follows the absent places, or that should hold them.
    pub location: Location,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gaps {
    pub first: Option<Gap>,
    /// The first gap that is a fault.
    pub loss: Option<Gap>,
    /// The first gap that may be a loss, or may be meant.
    pub doubtful: Option<Gap>,
}

/// A gap, and the numbers of consecutive places on its two sides.
#[derive(Clone, Copy)]
struct Surroundings {
    gap: Gap,
    before: u64,
    after: u64,
}

#[derive(Default)]
struct GapFinder {
    /// The last gap. The places after it are still being counted.
    last: Option<Surroundings>,
    /// The number of consecutive places since the last gap.
    run: u64,
    first: Option<Gap>,
    /// The first gap that does not stand between single places.
    first_beside_run: Option<Surroundings>,
    /// The first gap that is not followed by a single place.
    first_before_run: Option<Surroundings>,
}

impl GapFinder {
    fn present(&mut self, places: u64) {
        self.run += places;
    }

    fn absent(&mut self, gap: Gap) {
        // Absent places that follow each other are one gap.
        if self.run > 0 || self.last.is_none() {
            self.close_last();
            self.last = Some(Surroundings { gap, before: self.run, after: 0 });
            self.run = 0;
        }
    }

    fn close_last(&mut self) {
        let Some(last) = self.last else { return };
        let last = Surroundings { after: self.run, ..last };
        self.first.get_or_insert(last.gap);
        if last.after != 1 {
            self.first_before_run.get_or_insert(last);
        }
        if last.after != 1 || last.before != 1 {
            self.first_beside_run.get_or_insert(last);
        }
    }

    /// The rule: a gap before single places is meant, and one before consecutive places is in
    /// doubt. But a b-file, and the rows of a grid, should have none.
    fn finish(mut self, reading: &Reading) -> Gaps {
        self.close_last();
        let first = self.first;
        let loss = match (reading.spacing, &reading.layout) {
            (Spacing::Sparse, _) => return Gaps { first, ..Gaps::default() },
            (Spacing::Consecutive, _) => first,
            (_, Layout::Matrix(_)) => {
                let gap = self.first_beside_run.map(|it| it.gap);
                gap.filter(|gap| matches!(gap.missing, Missing::Cell))
            }
            _ => {
                let is_lost = |it: &Surroundings| reading.is_like_b_file && it.before > 1;
                self.first_before_run.filter(is_lost).map(|it| it.gap)
            }
        };
        let doubtful = self.first_before_run.filter(|_| loss.is_none()).map(|it| it.gap);
        Gaps { first, loss, doubtful }
    }
}
