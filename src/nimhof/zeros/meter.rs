//! Measures the [`Beams`] from a stream of zeros.
//!
//! [`BeamMeter`] fits a ray to the zeros of each of the [`Sectors`] in the last few *octaves*, the
//! ranges in which x doubles. If the octaves agree, the measured rays are the start for
//! [`filling`]'s prediction. The *growth* of the scatter from one octave to the next tells a beam's
//! [`Behaviour`](super::beams::Behaviour).
//!
//! In a search by rows, the octaves are ranges of y. Slopes, densities and scatters keep their
//! meanings.

use super::beams::{Beam, Beams, MAX_BOUNDED_GROWTH, MIN_SWINGING_GROWTH, Prediction};
use super::direction::SearchDirection;
use super::distance::{Distance, SectorHulls};
use super::filling;
use super::profile::Profiles;
use super::ray::Ray;
use super::sectors::Sectors;
use super::swing::{self, Swing};
use crate::nimhof::{Game, Rule};

/// The number of octaves that are fitted: the last half of the columns, and the halvings before it.
const OCTAVES: usize = 8;
/// The number of final octaves that must show the same ray for a beam to have settled.
const STEADY_OCTAVES: usize = 3;
/// The fewest zeros with which an octave counts for the growth. With fewer, its scatter is mostly
/// chance.
const MIN_OCTAVE_ZEROS: u64 = 6;
/// The fewest octaves from which a growth is measured. With fewer, it is mostly chance.
const MIN_GROWTH_OCTAVES: usize = 6;
/// The least x of an octave that counts for the growth, in steps. A step is the
/// [`longest_move`] of an essential rule, or the value that is sought if that is greater. The
/// pattern of a game sets in only after some such steps.
const MIN_STEPS: u64 = 24;
/// The scatter that is assumed for zeros that lie on their ray, as 0 has no logarithm. Rounding to
/// whole numbers leaves about as much.
const MIN_SCATTER: f64 = 0.1;
/// The fixed part of the tolerance. The slope of a settled beam may differ between octaves by the
/// fraction `BASE_TOLERANCE + NOISE_TOLERANCE / sqrt(columns)`.
const BASE_TOLERANCE: f64 = 0.002;
/// The part of the tolerance that allows for the noise of a fit, which falls as the square root of
/// the number of columns.
const NOISE_TOLERANCE: f64 = 0.3;
/// The tolerance of a density, as a multiple of the tolerance of a slope. A density is a count, and
/// so is noisier.
const DENSITY_TOLERANCES: f64 = 5.0;

/// A running least-squares fit of y = slope * x, which needs no sums that would cancel.
#[derive(Clone, Copy, Debug, Default)]
struct Fit {
    count: u64,
    /// The sum of x².
    weight: f64,
    slope: f64,
    /// The sum of the squared distances from the ray, in y.
    squares: f64,
}

impl Fit {
    fn add(&mut self, x: f64, y: f64) {
        let miss = y - self.slope * x;
        let weight_before = self.weight;
        self.count += 1;
        self.weight += x * x;
        let inverse = 1.0 / self.weight;
        self.slope += x * inverse * miss;
        self.squares += miss * miss * weight_before * inverse;
    }

    fn scatter(self) -> f64 {
        (self.squares / self.count as f64).sqrt()
    }
}

/// Measures beams from a stream of zeros.
///
/// ```
/// use nimsieve::nimhof::{BeamMeter, Zeros};
///
/// let wythoff = nimsieve::oeis::game("wythoff")?;
/// let mut meter = BeamMeter::new(&wythoff, 10_000);
/// Zeros::new(&wythoff, 10_000)?.positions().for_each(|(x, y)| meter.add(x, y));
/// assert!((meter.finish().beams[1].measured.slope - 1.618).abs() < 1e-3);
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Debug)]
pub struct BeamMeter {
    game: Game,
    direction: SearchDirection,
    /// The last column, or the last row.
    last_x: u64,
    sectors: Sectors,
    /// The fit of each octave in each sector.
    fits: Vec<[Fit; OCTAVES]>,
    profiles: Profiles,
    hulls: SectorHulls,
    /// The least x of an octave that counts for a growth.
    first_patterned_x: u64,
}

impl BeamMeter {
    /// A meter for the columns `0..=last_x`, or for those rows if the game is searched by rows.
    pub fn new(game: &Game, last_x: u64) -> Self {
        Self::of_value(game, 0, last_x)
    }

    /// A meter for the cells that hold `value`, in the columns `0..=last_x`.
    pub fn of_value(game: &Game, value: u32, last_x: u64) -> Self {
        let step = game.essential_rules().map(longest_move).fold(value.into(), u64::max);
        let sectors = Sectors::of(game);
        let direction = SearchDirection::assumed_for(game);
        Self {
            hulls: SectorHulls::new(&sectors, direction),
            first_patterned_x: MIN_STEPS * step,
            game: game.clone(),
            last_x,
            direction,
            fits: vec![Default::default(); sectors.count()],
            profiles: Profiles::new(
                &sectors,
                (last_x as f64 / swing::SPAN, last_x as f64),
                swing::BINS,
            ),
            sectors,
        }
    }

    /// Adds the zero at (x, y) to the measurement. The zeros must come in the order of the search.
    #[inline(always)]
    pub fn add(&mut self, x: u64, y: u64) {
        let Some(sector) = self.sectors.find(x, y) else { return };
        // A signed number becomes a double much faster.
        let position = (x as i64 as f64, y as i64 as f64);
        self.hulls.add(sector, position);
        let (line, _) = self.direction.orient((x, y));
        if let Some(octave) = (0..OCTAVES).find(|i| line > self.last_x >> (i + 1)) {
            self.fits[sector][octave].add(position.0, position.1);
            self.profiles.add(sector, line, position);
        }
    }

    /// The beams of the zeros that were added.
    pub fn finish(&self) -> Beams {
        let rules = &self.sectors.rules;
        let sectors = 0..self.sectors.count();
        let occupied: Vec<_> = sectors.filter(|&i| self.fits[i][0].count > 0).collect();
        let rays: Vec<_> = occupied.iter().map(|&i| self.ray(i, 0)).collect();

        // Of the rules between two beams, the one that separates them is the one they fill best.
        let filled = |rule: Rule| rays.iter().map(|&ray| filling::share(rule, ray)).sum::<f64>();
        let essential: Vec<_> = self.game.essential_rules().collect();
        let separating_rule = |pair: &[usize]| {
            let between = rules[pair[0] + 1..=pair[1]].iter().copied();
            let between = between.filter(|rule| essential.contains(rule));
            between.max_by(|&p, &q| filled(p).total_cmp(&filled(q)))
        };
        let mut active = vec![Rule::ROW];
        active.extend(occupied.windows(2).filter_map(separating_rule));
        active.push(Rule::COLUMN);

        let beam = |(&sector, bounds): (&usize, &[Rule])| self.beam(sector, (bounds[0], bounds[1]));
        let mut beams: Vec<_> = occupied.iter().zip(active.windows(2)).map(beam).collect();
        let is_near =
            |found: &Vec<Ray>| found.iter().zip(&rays).all(|(p, q)| self.are_near(*p, *q));
        let prediction = if beams.is_empty() || beams.iter().any(|beam| !beam.settled) {
            Prediction::Unsettled
        } else {
            let solution = filling::solve(&active, &rays).filter(is_near);
            solution.map_or(Prediction::NoSolution, Prediction::Rays)
        };
        for (i, beam) in beams.iter_mut().enumerate() {
            let slope = prediction.rays().get(i).unwrap_or(&beam.measured).slope;
            [beam.least_distance, beam.greatest_distance] =
                self.hulls.extremes(beam.sectors(&self.sectors), slope).unwrap_or_default();
        }
        Beams {
            beams,
            idle_rules: self.game.rules().iter().copied().filter(|r| !active.contains(r)).collect(),
            prediction,
            last_x: self.last_x,
            min_growth_columns: Beams::MIN_GROWTH_COLUMNS
                .max(self.first_patterned_x << MIN_GROWTH_OCTAVES),
        }
    }

    /// How far a slope may stray, as a fraction of itself. The tolerance is wider for few columns.
    fn tolerance(&self) -> f64 {
        BASE_TOLERANCE + NOISE_TOLERANCE / (self.last_x as f64).sqrt()
    }

    fn are_near(&self, p: Ray, q: Ray) -> bool {
        (p.slope - q.slope).abs() <= self.tolerance() * p.slope
            && (p.density - q.density).abs() <= DENSITY_TOLERANCES * self.tolerance()
    }

    fn ray(&self, sector: usize, octave: usize) -> Ray {
        let fit = self.fits[sector][octave];
        let lines = (self.last_x >> octave) - (self.last_x >> (octave + 1));
        let (columns_per_line, _) = self.steps_along(fit.slope);
        Ray { slope: fit.slope, density: fit.count as f64 / (lines as f64 * columns_per_line) }
    }

    /// The gains in x and in y of a ray with a slope, from one line of the search to the next.
    fn steps_along(&self, slope: f64) -> (f64, f64) {
        match self.direction {
            SearchDirection::Columns => (1.0, slope),
            SearchDirection::Rows => (1.0 / slope, 1.0),
        }
    }

    fn beam(&self, sector: usize, between: (Rule, Rule)) -> Beam {
        let fit = self.fits[sector][0];
        let measured = self.ray(sector, 0);
        let scatter = fit.scatter();
        let is_steady = (1..STEADY_OCTAVES).all(|i| self.are_near(measured, self.ray(sector, i)));
        let is_narrow =
            scatter <= self.tolerance() * self.steps_along(measured.slope).1 * self.last_x as f64;
        let patterned =
            (1..=OCTAVES).take_while(|i| self.last_x >> i >= self.first_patterned_x).count();
        let growth = growth(&self.fits[sector][..patterned])
            .filter(|_| self.last_x >= Beams::MIN_GROWTH_COLUMNS);
        let has_grown = growth >= Some(MAX_BOUNDED_GROWTH);
        let swing = has_grown.then(|| Swing::of(self.profiles.of_sector(sector))).flatten();
        let drifts = (1..STEADY_OCTAVES).map(|i| (self.fits[sector][i].slope - fit.slope).abs());
        Beam {
            between,
            measured,
            scatter,
            settled: self.last_x >= Beams::MIN_COLUMNS
                && is_steady
                && is_narrow
                && growth < Some(MIN_SWINGING_GROWTH),
            growth,
            swing,
            // The distances follow once the prediction is known.
            least_distance: Distance::default(),
            greatest_distance: Distance::default(),
            sector,
            slope_spread: drifts.fold(swing.map_or(0.0, |swing| swing.amplitude), f64::max),
        }
    }
}

/// The size of the greater part of a rule's step, or of its longest move if the rule is bounded.
fn longest_move(rule: Rule) -> u64 {
    let (a, b) = rule.step();
    a.unsigned_abs().max(b.unsigned_abs()) * u64::from(rule.bound().unwrap_or(1))
}

/// The growth of the scatter: the least-squares slope of its logarithm against log x. `octaves`
/// starts with the last octave.
fn growth(octaves: &[Fit]) -> Option<f64> {
    let filled = octaves.iter().take_while(|fit| fit.count >= MIN_OCTAVE_ZEROS);
    let logs: Vec<_> = filled.map(|fit| libm::log2(fit.scatter().max(MIN_SCATTER))).collect();
    if logs.len() < MIN_GROWTH_OCTAVES {
        return None;
    }
    // Each octave is one less in log2 x. The values of log2 x count from the middle octave.
    let log_xs = || (0..logs.len()).map(|i| (logs.len() - 1) as f64 / 2.0 - i as f64);
    let covariance: f64 = log_xs().zip(&logs).map(|(log_x, log)| log_x * (log - logs[0])).sum();
    Some(covariance / log_xs().map(|log_x| log_x * log_x).sum::<f64>())
}
