//! A sequence's terms as a stream of runs.

use std::ops::{Range, RangeInclusive};

use fearless_simd::Level;

use super::Sequence;
use crate::mancala::{self, Place};
use crate::nimhof::{Antidiagonals, Size};

/// The longest run. Longer ones keep more threads busy, and take more memory.
const RUN: u64 = 1 << 16;

/// The work that each thread gets in a run of f(k), which takes a tenth of a second or so.
const RUN_WORK: u64 = 1 << 26;

/// Consecutive runs of a sequence's terms. Their lengths are not fixed.
pub struct Terms {
    sequence: Sequence,
    indices: Range<u64>,
    /// For a game: its antidiagonals, and the index that they have reached.
    game: Option<(Antidiagonals, u64)>,
}

impl Terms {
    /// `indices` must be within the sequence's limits.
    pub(super) fn new(sequence: &Sequence, indices: RangeInclusive<u64>) -> Self {
        let (first, last) = indices.into_inner();
        let game = match sequence {
            Sequence::Game(game) => Some((Antidiagonals::new(game, square(last), Level::new()), 0)),
            _ => None,
        };
        Self {
            sequence: sequence.clone(),
            indices: first..last + 1,
            game,
        }
    }

    /// An estimate of the peak memory up to the index `last`.
    pub(crate) fn estimate(sequence: &Sequence, last: u64) -> u64 {
        const TERM_BYTES: u64 = 128;
        match sequence {
            Sequence::Game(game) => {
                let square = square(last);
                let run = 64 * u64::from(square.width());
                Antidiagonals::estimate(game, square) + run * TERM_BYTES
            }
            _ => RUN * TERM_BYTES,
        }
    }

    /// The memory held now.
    pub fn bytes(&self) -> u64 {
        self.game.as_ref().map_or(0, |(game, _)| game.bytes())
    }

    /// The next run, and how many terms were computed for it. A game computes the terms before
    /// the first index too, and their runs are empty.
    pub(crate) fn step(&mut self) -> Option<(Vec<u128>, u64)> {
        let Range { start, end } = self.indices;
        if start >= end {
            return None;
        }
        if let Some((antidiagonals, reached)) = &mut self.game {
            let values = antidiagonals.next()?;
            let (from, count) = (*reached, values.len() as u64);
            *reached += count;
            let wanted = (start - from).min(count) as usize..(end - from).min(count) as usize;
            self.indices.start = start.max(*reached);
            return Some((values[wanted].iter().map(|&v| v.into()).collect(), count));
        }
        let count = match self.sequence {
            Sequence::Ones => {
                let threads = rayon::current_num_threads() as u64;
                (RUN_WORK.div_ceil(mancala::work(start + RUN)) * threads).min(RUN)
            }
            _ => RUN,
        };
        let last = (start + count).min(end) - 1;
        self.indices.start = last + 1;
        let part = |places: Vec<Place>, of: fn(&Place) -> u64| {
            places.iter().map(|place| of(place).into()).collect()
        };
        let terms = match self.sequence {
            Sequence::Sieve => mancala::sieve(start..=last).map(|all| part(all, |p| p.term)),
            Sequence::Passes => {
                mancala::sieve(start + 1..=last + 1).map(|all| part(all, |p| p.pass))
            }
            Sequence::Ones => mancala::f_range(start..=last),
            _ => mancala::count_ones_over(start..=last),
        };
        Some((terms.expect("the indices were validated"), last + 1 - start))
    }
}

/// The square whose whole antidiagonals reach the index `last`.
fn square(last: u64) -> Size {
    let antidiagonals = (8 * last + 1).isqrt().div_ceil(2);
    Size::from_counts(antidiagonals, antidiagonals).expect("the index was validated")
}

impl Iterator for Terms {
    type Item = Vec<u128>;

    fn next(&mut self) -> Option<Vec<u128>> {
        std::iter::from_fn(|| Some(self.step()?.0)).find(|run| !run.is_empty())
    }
}
