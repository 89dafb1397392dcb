//! What an axis must hold, found while the points stream by.

/// The least and the greatest of some numbers. At first it holds none.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub low: f64,
    pub high: f64,
}

impl Default for Extent {
    fn default() -> Self {
        Self { low: f64::INFINITY, high: f64::NEG_INFINITY }
    }
}

impl Extent {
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
