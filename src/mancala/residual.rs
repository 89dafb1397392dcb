//! The statistics of the residual r(k), such as (f(k) - k²/π)/k, whose growth is the open question.
//!
//! The job `pi` feeds each r(k) to [`Decades`], which keeps running statistics and no values.

use super::law::Law;

/// The last k that fits and histograms leave out, because r has not yet reached its usual spread.
pub(crate) const LAST_UNFITTED_K: u64 = 100;

/// The last k of the decade that holds k. The decades are 1..10, 11..100, and so on.
pub(super) fn decade_end(k: u64) -> u64 {
    10u64.pow((k - 1).max(1).ilog10() + 1)
}

/// The statistics of the residual r over a decade of k, or a part of one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decade {
    /// The first k.
    pub first: u64,
    /// The last k.
    pub last: u64,
    /// How many k were taken.
    pub count: u64,
    /// The mean of r.
    pub mean: f64,
    /// The least r, and its k.
    pub least: (f64, u64),
    /// The greatest r, and its k.
    pub greatest: (f64, u64),
    /// The sum of the squared distances from the mean.
    squares: f64,
    pub(super) law: Law,
}

impl Decade {
    /// Whether only some k of the decade were taken.
    pub fn is_sampled(&self) -> bool {
        self.count < self.last - self.first + 1
    }

    /// The variance of r, or its unbiased estimate from samples.
    pub fn variance(&self) -> f64 {
        self.squares / (self.count - u64::from(self.is_sampled())) as f64
    }

    /// The standard error of a variance from samples, for a normal law. It falls to 0 as the
    /// samples near the whole decade, and is `None` if every k was taken.
    pub fn standard_error(&self) -> Option<f64> {
        let untaken = 1.0 - self.count as f64 / (self.last - self.first + 1) as f64;
        self.is_sampled()
            .then(|| self.variance() * (2.0 * untaken / (self.count - 1) as f64).sqrt())
    }

    /// The variance that a heuristic gives for the decade's k, such as ln(k)/(15π) - 0.033 for the
    /// Mancala sieve. The first decade has none.
    pub fn predicted_variance(&self) -> Option<f64> {
        (self.first > Law::LAST_UNPREDICTED_K).then(|| self.law.variance(self.mean_log_k()))
    }

    /// The mean of log10 k, for k spread evenly over the decade.
    pub(crate) fn mean_log_k(&self) -> f64 {
        let (low, high) = (self.first as f64 - 0.5, self.last as f64 + 0.5);
        // Past 2^53 the width can round to 0.
        let width = (high - low).max(1.0);
        // The mean of ln over the range is ln(high) + low/width * ln(high/low) - 1.
        let middle_term = low / width * libm::log1p(width / low);
        libm::log10(high) + (middle_term - 1.0) * std::f64::consts::LOG10_E
    }
}

/// The decades up to `last`. Every k up to `last_consecutive` is taken, and later ones are sampled,
/// some from each decade. The decade that holds `last_consecutive` is split there.
pub(crate) struct Decades {
    law: Law,
    last_consecutive: u64,
    last: u64,
    pub all: Vec<Decade>,
}

impl Decades {
    pub fn new(law: Law, last_consecutive: u64, last: u64) -> Self {
        Self { law, last_consecutive, last, all: Vec::new() }
    }

    /// Adds r(k) for a k that is greater than all added before.
    pub fn add(&mut self, k: u64, r: f64) {
        let reached = self.all.last().map_or(0, |decade| decade.last);
        if k > reached {
            let last = decade_end(k).min(if k <= self.last_consecutive {
                self.last_consecutive
            } else {
                self.last
            });
            self.all.push(Decade {
                first: reached + 1,
                last,
                count: 0,
                mean: 0.0,
                least: (r, k),
                greatest: (r, k),
                squares: 0.0,
                law: self.law,
            });
        }
        let decade = self.all.last_mut().expect("a decade was begun");
        // Welford's update, which needs no sums that would cancel.
        let miss = r - decade.mean;
        decade.count += 1;
        decade.mean += miss / decade.count as f64;
        decade.squares += miss * (r - decade.mean);
        if r < decade.least.0 {
            decade.least = (r, k);
        }
        if r > decade.greatest.0 {
            decade.greatest = (r, k);
        }
    }
}
