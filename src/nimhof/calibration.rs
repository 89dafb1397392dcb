//! What `benches/fit_costs.rs` needs of the engine. This is not part of the library's API, and may
//! change.

pub use super::engine::CostFactors;
use super::{Estimate, Game, Size, UnorderedCells};
use crate::error::Result;

/// The estimated nanoseconds of one core, and peak bytes, of a grid on rayon's current pool.
pub fn estimate(game: &Game, size: Size, factors: &CostFactors) -> Result<(f64, f64)> {
    let estimate = Estimate::of(&UnorderedCells::plan(game, size.into())?, factors);
    Ok((estimate.cpu_nanos, estimate.bytes.likely as f64))
}

/// Computes a grid, and returns the most bytes that it held.
pub fn run(game: &Game, size: Size) -> Result<u64> {
    let mut cells = UnorderedCells::new(game, size.into())?;
    let mut peak_bytes = 0;
    while let Some(chunk) = cells.next() {
        peak_bytes = peak_bytes.max(cells.bytes() + size_of_val(chunk.values()) as u64);
        cells.recycle(chunk);
    }
    Ok(peak_bytes)
}
