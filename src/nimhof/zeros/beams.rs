//! The beams, rays from the origin along which the zeros lie: measured, and predicted.
//! [`meter`](super::meter) finds them.

use std::ops::Range;

use super::distance::Distance;
use super::ray::Ray;
use super::sectors::Sectors;
use super::swing::Swing;
use crate::nimhof::{Rule, Zeros};

/// The growth below which a scatter counts as bounded. At x = 10^7, the bounded games of the
/// catalogue come out within 0.01 of 0, and the others have a beam above 0.35.
pub(super) const MAX_BOUNDED_GROWTH: f64 = 0.15;
/// The growth below which y/x may count as converging. Of 39 games that were under it at x = 10^7,
/// none swung at 10^8, but the two just over it did.
const MAX_CONVERGING_GROWTH: f64 = 0.75;
/// The growth from which a scatter counts as proportional to x.
pub(super) const MIN_SWINGING_GROWTH: f64 = 0.8;
/// The fewest columns in which y/x may count as converging. A swing can start small, and a bounded
/// scatter can take long to reach its bound. At x = 10^5, a quarter of the games that seem to
/// converge are one of those, and at 10^6 a tenth.
const MIN_CONVERGING_COLUMNS: u64 = 10_000_000;

/// The zeros between two neighbouring rules' directions, over the last half of the columns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Beam {
    /// The two rules that the beam lies between: the shallower and the steeper.
    pub between: (Rule, Rule),
    /// The least-squares ray through the zeros.
    pub measured: Ray,
    /// The root mean square of the zeros' distances from the measured ray, in y.
    pub scatter: f64,
    /// Whether the beam has settled: the two halvings of x before the last show the same ray as the
    /// last, the scatter is small, and the growth is not near 1.
    pub settled: bool,
    /// The exponent with which the scatter grows with x, over the last eight halvings. It is `None`
    /// if those have too few columns or zeros.
    pub growth: Option<f64>,
    /// The swing of y/x over the last two decades, if the scatter grows and shows a period.
    pub swing: Option<Swing>,
    /// The zero furthest under the ray, of all with x >= 1 between the beam's two rules. The ray is
    /// the predicted one if there is a prediction, and else the measured one.
    pub least_distance: Distance,
    /// The zero furthest over that ray.
    pub greatest_distance: Distance,
    /// The sector that holds the beam's zeros in the last half of the columns.
    pub(crate) sector: usize,
    /// How far the slope moves: over the last halvings of x, or in its swing.
    pub(super) slope_spread: f64,
}

impl Beam {
    /// The sectors between the beam's two rules.
    pub(crate) fn sectors(&self, all: &Sectors) -> Range<usize> {
        let place = |rule| all.rules.partition_point(|&other| other < rule);
        place(self.between.0)..place(self.between.1)
    }

    /// The measured slope, with only the decimals that have stopped changing.
    pub(crate) fn settled_slope(&self) -> String {
        /// The fewest decimals, which keep a small slope from showing as 0, and the most.
        const DECIMALS: (f64, f64) = (1.0, 4.0);
        let decimals = (-libm::log10(self.slope_spread)).clamp(DECIMALS.0, DECIMALS.1);
        format!("{:.*}", decimals as usize, self.measured.slope)
    }
}

/// How the zeros of a beam stray from its ray as x grows. The behaviour is observed in the columns
/// that were searched, and is not proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Behaviour {
    /// The scatter is level: the growth is near 0. The distance of the farthest zero may still
    /// grow.
    Bounded,
    /// The zeros stray ever further, but y/x converges: the growth is between 0 and 1.
    Converging,
    /// The swing of y/x does not narrow as x grows: the growth is near 1.
    Swinging,
}

/// What the filling equations, a heuristic, say about the measured beams.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Prediction {
    /// The solution near the measured values: a ray for each beam.
    Rays(Vec<Ray>),
    /// Some beam has not settled, so there is nothing to solve from.
    Unsettled,
    /// The equations have no solution near the measured values.
    NoSolution,
}

impl Prediction {
    /// The ray of each beam, or none.
    pub(super) fn rays(&self) -> &[Ray] {
        match self {
            Self::Rays(rays) => rays,
            Self::Unsettled | Self::NoSolution => &[],
        }
    }
}

/// The beams of a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Beams {
    /// The beams, by rising slope.
    pub beams: Vec<Beam>,
    /// The rules that make no beam.
    pub idle_rules: Vec<Rule>,
    /// The predicted rays, or why there are none.
    pub prediction: Prediction,
    /// The last column that was measured.
    pub(super) last_x: u64,
    /// The least `last_x` at which this game's growth can be measured.
    pub(super) min_growth_columns: u64,
}

impl Beams {
    /// The fewest columns in which a beam can settle. With fewer, a few zeros would decide.
    pub(crate) const MIN_COLUMNS: u64 = 1000;
    /// The fewest columns in which a growth is measured. With fewer, even a bounded scatter is
    /// still growing towards its bound.
    pub(super) const MIN_GROWTH_COLUMNS: u64 = 10_000;

    /// The growth of the beam whose scatter grows fastest, or `None` if no growth was measured.
    pub fn growth(&self) -> Option<f64> {
        self.beams.iter().filter_map(|beam| beam.growth).reduce(f64::max)
    }

    /// The behaviour of the beam whose scatter grows fastest, or `None` if the range cannot tell.
    pub fn behaviour(&self) -> Option<Behaviour> {
        match self.growth()? {
            ..MAX_BOUNDED_GROWTH => Some(Behaviour::Bounded),
            ..MAX_CONVERGING_GROWTH if self.last_x >= MIN_CONVERGING_COLUMNS => {
                Some(Behaviour::Converging)
            }
            MIN_SWINGING_GROWTH.. => Some(Behaviour::Swinging),
            _ => None,
        }
    }

    /// A power of ten as the last column that would tell more, if the limit of a search allows one.
    pub(crate) fn columns_to_tell_more(&self) -> Option<u64> {
        let needed = match self.growth() {
            Some(_) => MIN_CONVERGING_COLUMNS,
            None => self.min_growth_columns,
        };
        // Another octave is the least that adds to the measurement.
        let wanted = needed.max((2 * self.last_x).min(Zeros::MAX_X)).max(self.last_x + 1);
        let mut powers = (0..=Zeros::MAX_X.ilog10()).map(|exponent| 10u64.pow(exponent));
        powers.find(|&power| power >= wanted)
    }

    /// The greatest distance in y of any zero from the ray of its beam.
    pub(crate) fn farthest(&self) -> f64 {
        let extremes = self.beams.iter().flat_map(|it| [it.least_distance, it.greatest_distance]);
        extremes.map(|distance| distance.value.abs()).fold(0.0, f64::max)
    }

    /// The factor in x after which the swings of all beams repeat, or `None` if the beams disagree.
    ///
    /// The factor is the period of one beam. Every other swing has that period, or is a harmonic of
    /// it. If several beams qualify, the densest is taken.
    pub fn log_period(&self) -> Option<f64> {
        let swinging = || self.beams.iter().filter_map(|beam| Some((beam.measured, beam.swing?)));
        swinging()
            .filter(|&(_, swing)| swinging().all(|(_, other)| other.repeats_with(swing)))
            .max_by(|(p, _), (q, _)| p.density.total_cmp(&q.density))
            .map(|(_, swing)| swing.log_period)
    }

    /// Each beam with its predicted ray, if there is a prediction.
    pub fn compared(&self) -> impl Iterator<Item = (&Beam, Option<Ray>)> {
        let rays = self.prediction.rays();
        self.beams.iter().enumerate().map(|(i, beam)| (beam, rays.get(i).copied()))
    }
}
