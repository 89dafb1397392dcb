//! The swing of a beam: the highest peak in the spectrum of its [`profile`](super::profile).

use std::f64::consts::TAU;
use std::sync::LazyLock;

use super::profile::Bin;

/// The factor in x over which a swing is measured: the two decades up to the last x.
pub(crate) const SPAN: f64 = 100.0;
/// The number of bins over the [`SPAN`]. The shortest period that they show is a factor of 1.009.
pub(super) const BINS: usize = 1024;
/// The fewest cycles that a swing must make over the [`SPAN`]. Fewer cannot be told from a drift of
/// the slope.
const MIN_CYCLES: usize = 3;
/// The number of frequencies tried for each cycle. A peak of the Hann window is four cycles wide.
const STEPS_PER_CYCLE: usize = 2;
/// The factor by which a true peak exceeds the median of the spectrum around it. Among so many
/// frequencies, noise reaches about 4.
const MIN_PROMINENCE: f64 = 6.0;
/// How far the spectrum that a peak is compared with reaches on each side, in cycles.
const SURROUNDING_CYCLES: usize = 16;
/// The number of parts into which the search for the top of a peak cuts its range. It keeps two.
const PARTS: u32 = 8;
/// The number of times that the search for the top of a peak narrows its range. The range is then
/// under a ten-thousandth of a cycle.
const NARROWINGS: usize = 7;
/// The number of cycles by which two swings may drift apart over the [`SPAN`] and still count as in
/// step. The spectrum cannot tell closer ones apart.
const MAX_DRIFT_CYCLES: f64 = 0.5;
/// The length of the transform: the bins, and zeros after them.
const PADDED: usize = STEPS_PER_CYCLE * BINS;

/// The cosine and the sine of each multiple of a turn over [`PADDED`], up to half a turn.
static TURNS: LazyLock<Vec<(f64, f64)>> = LazyLock::new(|| {
    let angles = (0..PADDED / 2).map(|i| TAU * i as f64 / PADDED as f64);
    angles.map(|angle| (libm::cos(angle), libm::sin(angle))).collect()
});

/// How y/x swings around the slope of a beam, as a cosine of log x. It is observed, and not proved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Swing {
    /// The factor in x after which the swing repeats.
    pub log_period: f64,
    /// How far y/x swings each way.
    pub amplitude: f64,
}

impl Swing {
    /// The swing of a profile over the [`SPAN`], or `None` if its spectrum has no true peak.
    pub(super) fn of(profile: &[Bin]) -> Option<Self> {
        let signal = Signal::new(profile)?;
        let heights = signal.spectrum();
        let first = STEPS_PER_CYCLE * MIN_CYCLES;
        let is_peak = |&step: &usize| heights[step] >= heights[step - 1].max(heights[step + 1]);
        let peak = (first..heights.len() - 1)
            .filter(is_peak)
            .max_by(|&p, &q| heights[p].total_cmp(&heights[q]))?;

        let reach = STEPS_PER_CYCLE * SURROUNDING_CYCLES;
        let mut around =
            heights[peak.saturating_sub(reach)..heights.len().min(peak + reach)].to_vec();
        around.sort_by(f64::total_cmp);
        if heights[peak] <= MIN_PROMINENCE * around[around.len() / 2] {
            return None;
        }
        let cycles = signal.top_between(cycles_at(peak - 1), cycles_at(peak + 1));
        Some(Self {
            log_period: libm::pow(SPAN, 1.0 / cycles),
            amplitude: signal.heights(&[cycles])[0],
        })
    }

    /// Whether this swing goes through a whole number of its periods in each period of `other`.
    pub(super) fn repeats_with(self, other: Self) -> bool {
        let harmonic = (self.cycles() / other.cycles()).round();
        (self.cycles() - harmonic * other.cycles()).abs() < MAX_DRIFT_CYCLES
    }

    fn cycles(self) -> f64 {
        libm::log(SPAN) / libm::log(self.log_period)
    }
}

fn cycles_at(step: usize) -> f64 {
    step as f64 / STEPS_PER_CYCLE as f64
}

/// A profile less its mean, under a Hann window. An empty bin counts for nothing.
struct Signal {
    values: Vec<f64>,
    /// The sum of the window over the bins that are not empty.
    weight: f64,
}

impl Signal {
    fn new(profile: &[Bin]) -> Option<Self> {
        // The window is the square of a sine over half a turn.
        let window = |i: usize| {
            let (_, sine) = TURNS[i * TURNS.len() / BINS];
            sine * sine
        };
        let weighted =
            |(i, bin): (usize, &Bin)| bin.slope().map_or((0.0, 0.0), |slope| (window(i), slope));
        let bins: Vec<_> = profile.iter().enumerate().map(weighted).collect();
        let weight: f64 = bins.iter().map(|(weight, _)| weight).sum();
        let mean = bins.iter().map(|(weight, slope)| weight * slope).sum::<f64>() / weight;
        let values = bins.iter().map(|(weight, slope)| weight * (slope - mean)).collect();
        (weight > 0.0).then_some(Self { values, weight })
    }

    /// The heights at every step of frequency, up to a common factor, by a fast Fourier transform.
    fn spectrum(&self) -> Vec<f64> {
        let mut sums = vec![(0.0, 0.0); PADDED];
        for (i, &value) in self.values.iter().enumerate() {
            sums[i.reverse_bits() >> (usize::BITS - PADDED.ilog2())] = (value, 0.0);
        }
        for half in (0..PADDED.ilog2()).map(|level| 1 << level) {
            for block in sums.chunks_exact_mut(2 * half) {
                let (even, odd) = block.split_at_mut(half);
                let turns = TURNS.iter().step_by(TURNS.len() / half);
                for ((even, odd), (cos, sin)) in even.iter_mut().zip(odd).zip(turns) {
                    let turned = (odd.0 * cos - odd.1 * sin, odd.0 * sin + odd.1 * cos);
                    *odd = (even.0 - turned.0, even.1 - turned.1);
                    *even = (even.0 + turned.0, even.1 + turned.1);
                }
            }
        }
        sums[..PADDED / 2]
            .iter()
            .map(|(real, imaginary)| (real * real + imaginary * imaginary).sqrt())
            .collect()
    }

    /// The amplitudes of the cosines with any numbers of cycles, by Goertzel's recurrence.
    fn heights(&self, cycles: &[f64]) -> Vec<f64> {
        let factors: Vec<_> =
            cycles.iter().map(|cycles| 2.0 * libm::cos(TAU * cycles / BINS as f64)).collect();
        let mut last = vec![0.0; cycles.len()];
        let mut earlier = last.clone();
        for value in &self.values {
            for ((earlier, last), factor) in earlier.iter_mut().zip(&last).zip(&factors) {
                *earlier = value + factor * last - *earlier;
            }
            std::mem::swap(&mut last, &mut earlier);
        }
        let height = |((p, q), factor): ((&f64, &f64), &f64)| {
            2.0 * (p * p + q * q - factor * p * q).max(0.0).sqrt() / self.weight
        };
        last.iter().zip(&earlier).zip(&factors).map(height).collect()
    }

    /// The frequency, in cycles, at the top of the one peak between `low` and `high`.
    fn top_between(&self, mut low: f64, mut high: f64) -> f64 {
        for _ in 0..NARROWINGS {
            let part = (high - low) / f64::from(PARTS);
            let cuts: Vec<_> = (1..PARTS).map(|i| low + f64::from(i) * part).collect();
            let highest =
                self.heights(&cuts).into_iter().zip(cuts).max_by(|p, q| p.0.total_cmp(&q.0));
            let (_, top) = highest.expect("there are cuts");
            (low, high) = (top - part, top + part);
        }
        low.midpoint(high)
    }
}
