//! A grid read by antidiagonals, which is how the OEIS makes a sequence of it.

use fearless_simd::Level;

use crate::nimhof::engine::{CostFactors, Order, StripPlan, TILE_DEPTH, Wavefront};
use crate::nimhof::{Game, Size};

/// A game as the OEIS reads it, in chunks: antidiagonal d is T(d,0), T(d-1,1), ..., T(0,d).
pub(crate) struct Antidiagonals(Wavefront);

impl Antidiagonals {
    /// The number of antidiagonals in a chunk.
    pub const PER_CHUNK: u64 = TILE_DEPTH as u64;

    /// Prepares to compute the first `square.width()` antidiagonals.
    pub fn new(game: &Game, square: Size, level: Level) -> Self {
        Self(Wavefront::new(game, StripPlan::new(square, Order::Antidiagonals), level))
    }

    /// An estimate of the peak memory for the antidiagonals of `square`.
    pub fn peak_bytes(game: &Game, square: Size) -> u64 {
        StripPlan::new(square, Order::Antidiagonals).peak_bytes(game, &CostFactors::FITTED)
    }

    /// An estimate of the time for the antidiagonals of `square`, in nanoseconds of one core.
    pub fn cpu_nanos(game: &Game, square: Size) -> f64 {
        StripPlan::new(square, Order::Antidiagonals).cpu_nanos(game, &CostFactors::FITTED)
    }

    /// The memory held now.
    pub fn bytes(&self) -> u64 {
        self.0.bytes()
    }
}

impl Iterator for Antidiagonals {
    type Item = Vec<u32>;

    fn next(&mut self) -> Option<Vec<u32>> {
        let strip = self.0.next()?;
        let lines = strip.lines.zip(strip.values.chunks_exact(strip.stride));
        Some(lines.flat_map(|(d, line)| &line[..=d]).copied().collect())
    }
}
