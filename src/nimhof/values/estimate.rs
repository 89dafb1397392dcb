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
    pub bytes: ScanBytes,
}

/// The peak memory of a scan, which is known only as the scan runs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ScanBytes {
    /// An estimate, by which work is admitted. It can be several times too low.
    pub likely: u64,
    /// A bound, on which advice rests. It can be many times too high.
    pub most: u64,
}

impl ScanBytes {
    /// The memory of two scans that run together.
    pub fn plus(self, other: Self) -> Self {
        Self {
            likely: self.likely.saturating_add(other.likely),
            most: self.most.saturating_add(other.most),
        }
    }

    /// The memory of some scans that run one after another.
    pub fn of_largest(scans: impl IntoIterator<Item = Self>) -> Self {
        scans.into_iter().fold(Self::default(), |largest, scan| Self {
            likely: largest.likely.max(scan.likely),
            most: largest.most.max(scan.most),
        })
    }
}

impl Estimate {
    pub(in crate::nimhof) fn of(plan: &StripPlan, factors: &CostFactors) -> Self {
        let most = plan.max_bytes();
        Self {
            cells: plan.computed.cells(),
            cpu_nanos: plan.cpu_nanos(factors),
            bytes: ScanBytes { likely: plan.likely_bytes(factors).min(most), most },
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
