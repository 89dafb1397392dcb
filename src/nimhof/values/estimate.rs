//! What some cells cost, known before any is computed.

use crate::count::{grouped, limit_text};
use crate::error::{Result, refuse};
use crate::nimhof::MAX_CELLS;
use crate::nimhof::engine::{CostFactors, StripPlan};

/// The cost of computing some cells, and all that they depend on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Estimate {
    /// The number of cells that are computed.
    pub cells: u64,
    /// The time, in nanoseconds of one core.
    pub cpu_nanos: f64,
    pub peak_bytes: u64,
}

impl Estimate {
    pub(in crate::nimhof) fn of(plan: &StripPlan, factors: &CostFactors) -> Self {
        Self {
            cells: plan.computed.cells(),
            cpu_nanos: plan.cpu_nanos(factors),
            peak_bytes: plan.peak_bytes(factors),
        }
    }

    /// Refuses more cells than a job or a sequence may compute.
    pub fn within_limit(self) -> Result<Self> {
        if self.cells > MAX_CELLS {
            refuse!(
                "the values depend on {} cells, past the limit of {}; ask for fewer cells",
                grouped(self.cells),
                limit_text(MAX_CELLS)
            );
        }
        Ok(self)
    }
}
