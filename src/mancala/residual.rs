//! The residual r(k) = (f(k) - k²/π)/k, whose growth is the open question.

use std::f64::consts::PI;

/// r(k), from the error k²/f(k) - π.
pub(crate) fn residual(k: u64, error: f64) -> f64 {
    -error * k as f64 / (PI * (PI + error))
}

/// The statistics of r over `first..=last`.
#[derive(Clone, Debug)]
pub struct Decade {
    /// The first k.
    pub first: u64,
    /// The last k.
    pub last: u64,
    /// The mean of r.
    pub mean: f64,
    /// The least r.
    pub least: f64,
    /// The greatest r.
    pub greatest: f64,
    squares: f64,
}

impl Decade {
    /// The standard deviation of r.
    pub fn standard_deviation(&self) -> f64 {
        (self.squares / (self.last - self.first + 1) as f64).sqrt()
    }
}

/// The decades 1..10, 11..100, and so on.
#[derive(Default)]
pub(crate) struct Decades(pub Vec<Decade>);

impl Decades {
    /// Takes in r(k) for the next k.
    pub fn add(&mut self, k: u64, r: f64) {
        match self.0.last_mut() {
            Some(decade) if k <= (10 * (decade.first - 1)).max(10) => {
                let miss = r - decade.mean;
                decade.last = k;
                decade.mean += miss / (k - decade.first + 1) as f64;
                decade.squares += miss * (r - decade.mean);
                decade.least = decade.least.min(r);
                decade.greatest = decade.greatest.max(r);
            }
            _ => self.0.push(Decade {
                first: k,
                last: k,
                mean: r,
                least: r,
                greatest: r,
                squares: 0.0,
            }),
        }
    }
}
