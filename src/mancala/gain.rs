//! How much the variance of the residual gains in a decade: a straight line through the
//! [`Decade`]s, against log10 k.
//!
//! The fit is weighted. If n normal numbers have the variance v, their sample variance has the
//! variance 2v²/(n - 1). The weights take v from a preliminary line. They do not take it from each
//! decade itself, as a decade that came out low by chance would then count for most.

use super::law::MANCALA_GAIN;
use super::residual::{Decade, LAST_UNFITTED_K};

/// The fewest k that a decade needs to be in the fit. If even the best-sampled decade has fewer,
/// its count is the minimum instead.
const MIN_FITTED_COUNT: u64 = 10;
/// The number of iterations that find the preliminary line and its weights. Each halves what is
/// left to change.
const TURNS: usize = 20;
/// The least variance on the preliminary line, as a fraction of the mean variance. With few samples
/// the line may fall to 0 or below.
const MIN_VARIANCE_FRACTION: f64 = 0.25;

/// The straight line through the variance of r against log10 k.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Gain {
    /// The variance gained in a decade.
    #[serde(rename = "per_decade")]
    pub slope: f64,
    /// The standard error of the slope.
    #[serde(rename = "std_error")]
    pub standard_error: f64,
    /// The line's height at k = 1.
    #[serde(skip)]
    pub intercept: f64,
    /// The slope that a heuristic predicts for the sieve.
    #[serde(rename = "predicted_per_decade")]
    pub predicted: f64,
}

impl Gain {
    /// The slope that a heuristic predicts for the Mancala sieve: ln(10)/(15π).
    pub const PREDICTED: f64 = MANCALA_GAIN;
}

/// A decade in the fit.
struct FittedDecade {
    log_k: f64,
    variance: f64,
    /// The degrees of freedom: the decade's count, less one.
    degrees: f64,
    /// The variance that the preliminary line gives the decade.
    fitted: f64,
}

/// A weighted least-squares line.
struct FittedLine {
    slope: f64,
    intercept: f64,
    /// The factor of each decade in the slope, which is the sum of the variances times their
    /// factors.
    factors: Vec<f64>,
}

impl Gain {
    /// The line through the later decades, or `None` if fewer than two can be used.
    ///
    /// No decade counts for more k than the best-sampled one. Otherwise the early, complete decades
    /// would decide the line alone.
    pub(crate) fn fit(decades: &[Decade]) -> Option<Self> {
        let sampled = decades.iter().filter(|decade| decade.is_sampled());
        let max_count = sampled.map(|decade| decade.count).max().unwrap_or(u64::MAX);
        let usable = decades.iter().filter(|decade| {
            decade.first > LAST_UNFITTED_K && decade.count >= max_count.min(MIN_FITTED_COUNT)
        });
        let mut points: Vec<_> = usable
            .map(|decade| FittedDecade {
                log_k: decade.mean_log_k(),
                variance: decade.variance(),
                degrees: (decade.count - 1) as f64,
                fitted: 0.0,
            })
            .collect();
        if points.len() < 2 {
            return None;
        }
        fit_variances(&mut points);
        let line = FittedLine::through(&points, (max_count - 1) as f64);
        Some(Self {
            slope: line.slope,
            standard_error: line.standard_error(&points),
            intercept: line.intercept,
            predicted: decades[0].law.gain,
        })
    }
}

/// Finds the preliminary line, in which every k counts, and stores its value in each point's
/// `fitted`.
fn fit_variances(points: &mut [FittedDecade]) {
    let degrees: f64 = points.iter().map(|point| point.degrees).sum();
    let mean = points.iter().map(|point| point.degrees * point.variance).sum::<f64>() / degrees;
    points.iter_mut().for_each(|point| point.fitted = mean);
    for _ in 0..TURNS {
        let line = FittedLine::through(points, f64::INFINITY);
        for point in &mut *points {
            let on_line = line.intercept + line.slope * point.log_k;
            point.fitted = point.fitted.midpoint(on_line.max(MIN_VARIANCE_FRACTION * mean));
        }
    }
}

impl FittedLine {
    /// Fits the line through some points. No point is weighted for more than `max_degrees` degrees
    /// of freedom.
    fn through(points: &[FittedDecade], max_degrees: f64) -> Self {
        let weight =
            |point: &FittedDecade| point.degrees.min(max_degrees) / (point.fitted * point.fitted);
        let sum = |term: &dyn Fn(&FittedDecade) -> f64| {
            points.iter().map(|point| weight(point) * term(point)).sum::<f64>()
        };
        let total = sum(&|_| 1.0);
        let mean_log_k = sum(&|point| point.log_k) / total;
        let distance = |point: &FittedDecade| point.log_k - mean_log_k;
        let spread = sum(&|point| distance(point) * distance(point));
        let slope = sum(&|point| distance(point) * point.variance) / spread;
        Self {
            slope,
            intercept: sum(&|point| point.variance) / total - slope * mean_log_k,
            factors: points.iter().map(|point| weight(point) * distance(point) / spread).collect(),
        }
    }

    /// The standard error of the slope. With few samples the error is uncertain itself, so it is
    /// widened as for Student's t, with the Welch-Satterthwaite degrees of freedom.
    fn standard_error(&self, points: &[FittedDecade]) -> f64 {
        let mut variance = 0.0;
        let mut squares_per_degree = 0.0;
        for (point, factor) in points.iter().zip(&self.factors) {
            let share = 2.0 * (factor * point.fitted) * (factor * point.fitted) / point.degrees;
            variance += share;
            squares_per_degree += share * share / point.degrees;
        }
        let degrees = variance * variance / squares_per_degree;
        (variance * (1.0 + 2.0 / degrees)).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::super::samples::{random_samples, split_mix};
    use super::*;
    use crate::mancala::{Decades, Law, Sieve};

    const TRUE_GAIN: f64 = 0.05;
    const RUNS: usize = 1500;

    /// A standard normal random number, by the Box-Muller transform.
    fn normal(state: &mut u64) -> f64 {
        let mut uniform = || ((split_mix(state) >> 11) + 1) as f64 / (1u64 << 53) as f64;
        (-2.0 * uniform().ln()).sqrt() * (TAU * uniform()).cos()
    }

    /// The fits of many runs on normal numbers, whose variance gains what it should.
    fn simulated(terms: u64, to: u64, samples: u64) -> Vec<Gain> {
        let ks: Vec<_> = (1..=terms).chain(random_samples(terms, to, samples)).collect();
        let mut state = samples;
        let run = |_| {
            let mut decades = Decades::new(Law::of(Sieve::Mancala), terms, to);
            for &k in &ks {
                let variance = TRUE_GAIN * (k as f64).log10();
                decades.add(k, variance.sqrt() * normal(&mut state));
            }
            Gain::fit(&decades.all).unwrap()
        };
        (0..RUNS).map(run).collect()
    }

    #[test]
    fn the_gain_is_unbiased_and_its_error_covers_the_truth() {
        // A normal law has 68% within one error, and 95% within two. With 2 samples the law of the
        // gain is skewed.
        for (terms, samples, within_one, within_two) in [
            (1000, 2, 0.66..0.82, 0.88..0.97),
            (1000, 5, 0.66..0.77, 0.91..0.97),
            (100, 20, 0.65..0.73, 0.93..0.97),
            (1000, 200, 0.65..0.72, 0.935..0.97),
        ] {
            let gains = simulated(terms, 10u64.pow(10), samples);
            let mean = |of: &dyn Fn(&Gain) -> f64| gains.iter().map(of).sum::<f64>() / RUNS as f64;
            let within = |errors: f64| {
                mean(&|gain| ((gain.slope - TRUE_GAIN).abs() < errors * gain.standard_error).into())
            };
            let bias = mean(&|gain| gain.slope - TRUE_GAIN) / mean(&|gain| gain.standard_error);
            let found = (samples, bias, within(1.0), within(2.0));
            assert!(
                bias.abs() < 0.12 && within_one.contains(&found.2) && within_two.contains(&found.3),
                "{found:?}"
            );
        }
    }

    #[test]
    fn a_sample_of_nearly_a_whole_decade_has_nearly_no_error() {
        let mut state = 1;
        let population: Vec<_> = (0..=1000).map(|_| normal(&mut state)).collect();
        let decade = |samples| {
            let mut decades = Decades::new(Law::of(Sieve::Mancala), 100, 1000);
            for k in (1..=100).chain(random_samples(100, 1000, samples)) {
                decades.add(k, population[k as usize]);
            }
            decades.all.pop().unwrap()
        };
        let error = decade(899).standard_error().unwrap();
        assert!(
            error < 0.002 && (decade(899).variance() - decade(900).variance()).abs() < 3.0 * error
        );
    }
}
