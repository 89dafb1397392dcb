//! The summary of a grid, which adds up over its row-tiles.

use std::fmt;

/// Three numbers that identify a grid: its greatest value, its count of zeros and its sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The greatest value.
    pub max: u32,
    /// The number of losing positions.
    pub zeros: u64,
    /// The sum of all values.
    pub sum: u64,
}

impl Summary {
    /// Summarises some values. The function is inlined into
    /// [`Grid::summary`](super::grid::Grid::summary), which vectorises it.
    #[inline(always)]
    pub(super) fn of(values: &[u32]) -> Self {
        /// The number of values that can be summed in 32-bit lanes, as each is below 2^21.
        const CHUNK_VALUES: usize = 1 << 11;
        let mut summary = Self::default();
        for chunk in values.chunks(CHUNK_VALUES) {
            let mut max = 0;
            let mut zeros = 0;
            let mut sum = 0;
            for &value in chunk {
                max = value.max(max);
                zeros += u32::from(value == 0);
                sum += value;
            }
            summary.merge(Self { max, zeros: zeros.into(), sum: sum.into() });
        }
        summary
    }

    /// Adds the summary of other cells to this one.
    pub fn merge(&mut self, other: Self) {
        self.max = self.max.max(other.max);
        self.zeros += other.zeros;
        self.sum += other.sum;
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "max {}\nzeros {}\nsum {}", self.max, self.zeros, self.sum)
    }
}
