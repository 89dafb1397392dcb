//! A sequence's terms as a stream of runs.

use std::ops::{Range, RangeInclusive};

use fearless_simd::Level;

use super::Sequence;
use crate::error::Result;
use crate::mancala::{self, Place};
use crate::nimhof::{Antidiagonals, Band, BandTerms, Size, Zeros};

/// The longest run. Longer ones keep more threads busy, and take more memory.
const RUN: u64 = 1 << 16;

/// Consecutive runs of a sequence's terms. Their lengths are not fixed.
pub struct Terms {
    sequence: Sequence,
    engine: Engine,
    /// The indices that are wanted.
    indices: Range<u64>,
    /// The index of the engine's first term, and of its next. A game starts before those wanted.
    start: u64,
    reached: u64,
}

enum Engine {
    Sieve,
    Passes,
    Ones,
    OnesCount,
    Antidiagonals(Antidiagonals),
    Line(Box<BandTerms>),
    /// With the columns in a run.
    Places(Zeros, usize),
}

impl Terms {
    /// `indices` must be within the sequence's limits.
    pub(super) fn new(sequence: &Sequence, indices: RangeInclusive<u64>) -> Result<Self> {
        let (first, last) = indices.into_inner();
        let (engine, start) = match sequence {
            Sequence::Sieve => (Engine::Sieve, first),
            Sequence::Passes => (Engine::Passes, first),
            Sequence::Ones => (Engine::Ones, first),
            Sequence::OnesCount => (Engine::OnesCount, first),
            Sequence::Game(game) => {
                let antidiagonals = Antidiagonals::new(game, square(last), Level::new());
                (Engine::Antidiagonals(antidiagonals), 0)
            }
            Sequence::Line(game, line) => {
                (Engine::Line(Band::new(game, *line, 0, first..=last)?.terms().into()), first)
            }
            Sequence::Places(game, value) => {
                let columns = 4 * RUN as usize / game.rules().len().max(4) / (*value as usize + 1);
                (Engine::Places(Zeros::of_value(game, *value, last.max(1))?, columns), 0)
            }
        };
        Ok(Self {
            sequence: sequence.clone(),
            engine,
            indices: first..last + 1,
            start,
            reached: start,
        })
    }

    /// An estimate of the peak memory up to the index `last`.
    pub(crate) fn peak_bytes(sequence: &Sequence, last: u64) -> u64 {
        const TERM_BYTES: u64 = 128;
        match sequence {
            Sequence::Sieve | Sequence::Passes | Sequence::Ones | Sequence::OnesCount => {
                RUN * TERM_BYTES
            }
            Sequence::Game(game) => {
                let square = square(last);
                let run = 64 * u64::from(square.width());
                Antidiagonals::peak_bytes(game, square) + run * TERM_BYTES
            }
            Sequence::Line(game, line) => Band::new(game, *line, 0, 0..=last)
                .map_or(0, |band| band.peak_bytes() + last * TERM_BYTES / 4),
            Sequence::Places(game, value) => {
                Zeros::peak_bytes(game, *value, last).saturating_add(RUN * TERM_BYTES / 2)
            }
        }
    }

    /// About how many nanoseconds of one core some terms take.
    pub(crate) fn cpu_nanos(sequence: &Sequence, indices: RangeInclusive<u64>) -> f64 {
        let (count, last) = ((indices.end() + 1 - indices.start()) as f64, *indices.end());
        // A segment of the sieve takes passes until its last hole is filled, which is late.
        let passes = (last as f64).sqrt().min(count.min(16_384.0).sqrt() * libm::cbrt(last as f64));
        match sequence {
            Sequence::Sieve | Sequence::Passes => {
                30.0 * count + 5.0 * passes * (count / 16_384.0).ceil()
            }
            Sequence::Ones => mancala::range_cpu_nanos(indices),
            Sequence::OnesCount => {
                10.0 * count
                    + mancala::cpu_nanos(2 * last.isqrt()) as f64
                        * (4.0 * (count / RUN as f64).ceil() + count / (last as f64).sqrt())
            }
            Sequence::Game(game) => Antidiagonals::cpu_nanos(game, square(last)),
            Sequence::Line(game, line) => {
                Band::new(game, *line, 0, indices).map_or(0.0, |band| band.cpu_nanos())
            }
            Sequence::Places(game, value) => Zeros::cpu_nanos(game, *value, last),
        }
    }

    /// The same for all its terms, at the pace so far, where that cannot be foreseen.
    pub(crate) fn projected_cpu_nanos(&self) -> Option<f64> {
        let Engine::Places(zeros, _) = &self.engine else {
            return None;
        };
        Some(zeros.nanos_spent() / self.fraction_done())
    }

    /// The memory held now.
    pub fn bytes(&self) -> u64 {
        match &self.engine {
            Engine::Sieve
            | Engine::Passes
            | Engine::Ones
            | Engine::OnesCount
            | Engine::Places(..) => 0,
            Engine::Line(band) => band.tiles.bytes(),
            Engine::Antidiagonals(antidiagonals) => antidiagonals.bytes(),
        }
    }

    /// The share of the work that is done.
    pub(crate) fn fraction_done(&self) -> f64 {
        let up_to = |end: u64| match self.sequence.game() {
            None if end > self.start => Self::cpu_nanos(&self.sequence, self.start..=end - 1),
            _ => (end - self.start) as f64,
        };
        match &self.engine {
            Engine::Line(band) => band.tiles.fraction_done(),
            _ => up_to(self.reached) / up_to(self.indices.end),
        }
    }

    /// The next run with its first index. It is empty while a game is before the first index.
    pub(crate) fn advance(&mut self) -> Option<(u64, Vec<u128>)> {
        let (Range { start, end }, from) = (self.indices.clone(), self.reached);
        if from.max(start) >= end {
            return None;
        }
        let mut run = self.engine.run(from, end - 1).expect("the indices were validated");
        run.truncate((end - from).min(run.len() as u64) as usize);
        self.reached += run.len() as u64;
        run.drain(..start.saturating_sub(from).min(run.len() as u64) as usize);
        Some((from.max(start), run))
    }
}

impl Engine {
    /// Some terms from the index `first` on, of those needed up to `last`.
    fn run(&mut self, first: u64, last: u64) -> Result<Vec<u128>> {
        let up_to = |count: u64| last.min(first + count - 1);
        let part = |places: Vec<Place>, of: fn(&Place) -> u64| widen(places.iter().map(of));
        Ok(match self {
            Self::Sieve => part(mancala::sieve(first..=up_to(RUN))?, |place| place.term),
            Self::Passes => part(mancala::sieve(first + 1..=up_to(RUN) + 1)?, |place| place.pass),
            Self::Ones => mancala::f_range(first..=up_to(mancala::chunk_length(first).min(RUN)))?,
            Self::OnesCount => mancala::count_ones_over(first..=up_to(RUN))?,
            Self::Antidiagonals(antidiagonals) => widen(antidiagonals.next().unwrap_or_default()),
            Self::Line(band) => widen(band.advance().into_iter().flatten().flatten()),
            Self::Places(zeros, columns) => widen(zeros.take(*columns)),
        })
    }
}

fn widen(terms: impl IntoIterator<Item: Into<u128>>) -> Vec<u128> {
    terms.into_iter().map(Into::into).collect()
}

/// The square whose whole antidiagonals reach the index `last`.
fn square(last: u64) -> Size {
    let antidiagonals = (8 * last + 1).isqrt().div_ceil(2);
    Size::from_counts(antidiagonals, antidiagonals).expect("the index was validated")
}

impl Iterator for Terms {
    type Item = Vec<u128>;

    fn next(&mut self) -> Option<Vec<u128>> {
        std::iter::from_fn(|| Some(self.advance()?.1)).find(|run| !run.is_empty())
    }
}
