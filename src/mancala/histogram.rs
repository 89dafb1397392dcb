//! The residuals, each standardised by the heuristic [`Law`] for its k, counted in bins.

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;

use super::law::Law;
use super::residual::LAST_UNFITTED_K;

/// The width of a bin, in standard deviations. At this width a few hundred k already show a shape.
pub(crate) const BIN_WIDTH: f64 = 0.25;

#[derive(Default)]
pub(crate) struct Histogram {
    /// The count of each bin, keyed by its lower end in units of [`BIN_WIDTH`].
    counts: BTreeMap<i32, u64>,
}

impl Histogram {
    pub fn add(&mut self, law: Law, k: u64, residual: f64) {
        if k > LAST_UNFITTED_K {
            let deviations = (residual - law.mean) / law.variance(libm::log10(k as f64)).sqrt();
            *self.counts.entry((deviations / BIN_WIDTH).floor() as i32).or_default() += 1;
        }
    }

    /// The lower end and the count of each bin that has any, in rising order.
    pub fn bins(&self) -> impl Iterator<Item = (f64, u64)> {
        self.counts.iter().map(|(&bin, &count)| (f64::from(bin) * BIN_WIDTH, count))
    }

    pub fn total(&self) -> u64 {
        self.counts.values().sum()
    }

    /// The count that a normal law gives a bin with this centre.
    pub fn expected(&self, centre: f64) -> f64 {
        // The upper tail keeps its digits far out, and the law is symmetric.
        let tail = |from: f64| libm::erfc(from / SQRT_2) / 2.0;
        self.total() as f64
            * (tail(centre.abs() - BIN_WIDTH / 2.0) - tail(centre.abs() + BIN_WIDTH / 2.0))
    }
}
