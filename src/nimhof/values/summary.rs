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
    /// Summarises some values. The function is inlined into its callers, which vectorise it.
    #[inline(always)]
    pub(super) fn of(values: &[u32]) -> Self {
        /// The number of 16-bit numbers that can be summed in a 32-bit lane.
        const CHUNK_VALUES: usize = 1 << 16;
        let mut summary = Self::default();
        for chunk in values.chunks(CHUNK_VALUES) {
            let mut max = 0;
            let mut zeros = 0;
            let (mut low_halves, mut high_halves) = (0, 0);
            for &value in chunk {
                max = value.max(max);
                zeros += u32::from(value == 0);
                low_halves += value & 0xffff;
                high_halves += value >> 16;
            }
            let sum = u64::from(low_halves) + (u64::from(high_halves) << 16);
            summary.merge(Self { max, zeros: zeros.into(), sum });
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
