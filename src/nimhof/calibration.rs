//! What `benches/fit_costs.rs` needs of the engine. This is not part of the library's API, and may
//! change.

pub use super::engine::CostFactors;
use super::engine::{Order, StripPlan};
use super::{Game, Size};

/// The estimated nanoseconds of one core, and peak bytes, of a grid on rayon's current pool.
pub fn estimate(game: &Game, size: Size, factors: &CostFactors) -> (f64, f64) {
    let plan = StripPlan::new(size, Order::Rows);
    (plan.cpu_nanos(game, factors), plan.peak_bytes(game, factors) as f64)
}
