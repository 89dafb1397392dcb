//! The k at which the residual reaches a new high or a new low.

use super::ratio::Ratio;

/// Whether a [`Record`] is a high or a low.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    /// A residual above every earlier one.
    High,
    /// A residual below every earlier one.
    Low,
}

/// A k whose residual r(k) lies beyond all before it. k = 1 is one of each kind.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The ratio, which holds k and f(k).
    pub ratio: Ratio,
    /// The residual r(k).
    pub residual: f64,
    /// Whether the record is a high or a low.
    pub extreme: Extreme,
}

impl Extreme {
    pub(crate) fn name(self) -> &'static str {
        if self == Self::High { "high" } else { "low" }
    }
}

/// Finds the records as the k stream by from 1.
pub(crate) struct Records {
    pub all: Vec<Record>,
    highest: f64,
    lowest: f64,
}

impl Records {
    pub fn new() -> Self {
        Self { all: Vec::new(), highest: f64::NEG_INFINITY, lowest: f64::INFINITY }
    }

    pub fn add(&mut self, ratio: Ratio, residual: f64) {
        if residual > self.highest {
            self.highest = residual;
            self.all.push(Record { ratio, residual, extreme: Extreme::High });
        }
        if residual < self.lowest {
            self.lowest = residual;
            self.all.push(Record { ratio, residual, extreme: Extreme::Low });
        }
    }
}
