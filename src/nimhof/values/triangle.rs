//! A grid read by antidiagonals, which is how the OEIS makes a sequence of it.

use fearless_simd::Level;

use super::estimate::Estimate;
use super::reader::{ReadingPlan, RowReader};
use crate::error::Result;
use crate::nimhof::Game;
use crate::nimhof::engine::{Coordinates, TILE_DEPTH};
use crate::nimhof::polygon::{LinearForm, Polygon};

/// A game as the OEIS reads it, in chunks: antidiagonal d is T(d,0), T(d-1,1), ..., T(0,d).
pub(crate) struct Antidiagonals(RowReader);

impl Antidiagonals {
    /// The most antidiagonals in a chunk.
    pub const PER_CHUNK: u64 = TILE_DEPTH as u64;

    /// Prepares to compute the antidiagonals `0..=last`.
    pub fn new(game: &Game, last: u32, level: Level) -> Result<Self> {
        Ok(Self(plan(game, last)?.start(level)))
    }

    /// The cost of the antidiagonals `0..=last`.
    pub fn estimate(game: &Game, last: u32) -> Result<Estimate> {
        Ok(plan(game, last)?.estimate())
    }

    /// The memory held now.
    pub fn bytes(&self) -> u64 {
        self.0.bytes()
    }
}

fn plan(game: &Game, last: u32) -> Result<ReadingPlan> {
    let last = last.into();
    let triangle = Polygon::rectangle(0..=last, 0..=last).cut(LinearForm::SUM, last);
    ReadingPlan::new(game, triangle, Coordinates::ANTIDIAGONALS)
}

impl Iterator for Antidiagonals {
    /// The next terms. There are none while the next antidiagonal is not whole.
    type Item = Vec<u32>;

    fn next(&mut self) -> Option<Vec<u32>> {
        Some(self.0.advance()?.values)
    }
}
