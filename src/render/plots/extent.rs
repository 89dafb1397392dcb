//! What an axis must hold, found while the points stream by.

/// The least and the greatest of some numbers. At first it holds none.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    low: f64,
    high: f64,
}

impl Default for Extent {
    fn default() -> Self {
        Self { low: f64::INFINITY, high: f64::NEG_INFINITY }
    }
}

impl Extent {
    /// The least number and the greatest, or (1, 1) if there are none. Any range will do where
    /// limits hide all numbers.
    pub fn ends(self) -> (f64, f64) {
        if self.low <= self.high { (self.low, self.high) } else { (1.0, 1.0) }
    }

    #[inline]
    pub fn include(&mut self, value: f64) {
        if value < self.low {
            self.low = value;
        }
        if value > self.high {
            self.high = value;
        }
    }
}
