//! What a table leaves out, and the one rule that tells a sparse table from one that lost rows.
//!
//! [`terms`], [`grid`] and [`positions`] each know which places are *due* in their kind of table,
//! that is, should be in it. They tell a [`GapFinder`], in order, which of those places are
//! present. The finder applies the rule.

pub(super) mod grid;
pub(super) mod positions;
pub(super) mod terms;

use crate::read::claim::ClaimPlace;
use crate::read::row::Location;

/// The consecutive places that must stand beside a gap, for each place that it lacks, for the gap
/// to be short. So 1, 3, 4, 5 has lost a row, while 1, 2, 4 and 1..100, 150 are sparse, as people
/// would say.
const MIN_NEIGHBOURS_PER_MISSING: u64 = 4;

/// What a gap starts with.
#[derive(Clone, Copy, Debug)]
pub(super) enum Missing {
    /// Terms, up to the index `next`.
    Terms {
        next: i64,
    },
    /// Whole rows of a grid, up to the row `next`.
    Rows {
        next: u32,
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
    /// The number of absent places.
    pub length: u64,
    /// The location of the row that follows the absent places, or that should hold them.
    pub location: Location,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gaps {
    pub first: Option<Gap>,
    /// The first gap that is a loss.
    pub first_loss: Option<Gap>,
}

impl Gaps {
    pub fn is_sparse(&self) -> bool {
        self.first.is_some() && self.first_loss.is_none()
    }
}

/// A gap, and the consecutive places on its two sides.
struct Surroundings {
    gap: Gap,
    before: u64,
    after: u64,
    is_last_gap: bool,
}

impl Surroundings {
    /// Whether the gap is a loss. It is one if consecutive places stand on both sides of it, or if
    /// it is short and the table does not go on sparsely after it.
    fn is_loss(&self) -> bool {
        // A side of 0 places, at the corner of a grid, counts as consecutive.
        let is_alone = |side: u64| side == 1;
        let is_between_consecutive = !is_alone(self.before) && !is_alone(self.after);
        let is_short = self.gap.length <= (self.before + self.after) / MIN_NEIGHBOURS_PER_MISSING;
        let goes_on_sparsely = is_alone(self.after) && !self.is_last_gap;
        is_between_consecutive || (is_short && !goes_on_sparsely)
    }
}

#[derive(Default)]
struct GapFinder {
    /// The last gap, and the number of consecutive places before it. The gap is judged once the
    /// places after it are known.
    open: Option<(Gap, u64)>,
    /// The number of consecutive places since the last gap.
    run: u64,
    gaps: Gaps,
}

impl GapFinder {
    fn present(&mut self, places: u64) {
        self.run += places;
    }

    fn absent(&mut self, gap: Gap) {
        match &mut self.open {
            Some((open, _)) if self.run == 0 => open.length += gap.length,
            _ => {
                let earlier = self.open.replace((gap, self.run));
                if let Some((gap, before)) = earlier {
                    self.judge(Surroundings { gap, before, after: self.run, is_last_gap: false });
                }
                self.run = 0;
            }
        }
    }

    fn finish(mut self) -> Gaps {
        if let Some((gap, before)) = self.open {
            self.judge(Surroundings { gap, before, after: self.run, is_last_gap: true });
        }
        self.gaps
    }

    fn judge(&mut self, surroundings: Surroundings) {
        self.gaps.first.get_or_insert(surroundings.gap);
        if surroundings.is_loss() {
            self.gaps.first_loss.get_or_insert(surroundings.gap);
        }
    }
}
