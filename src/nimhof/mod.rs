//! NimHof games, their Sprague-Grundy values and their losing positions.
//!
//! A position is two piles (x, y). Its value T(x,y) is the least number that is not the value of
//! a position one move away. The zeros are the losing positions.

mod beams;
mod cost;
pub(crate) mod definition;
mod filling;
mod game;
mod grid;
mod line;
mod lines;
mod notation;
mod period;
mod plan;
mod position;
mod region;
mod seen;
mod sweep;
mod taken;
#[cfg(test)]
mod tests;
mod tile;
mod wavefront;
mod zeros;

pub use beams::{Beam, BeamMeter, Beams, Prediction, Ray};
pub use game::{Game, Rule};
pub(crate) use grid::Antidiagonals;
pub use grid::{Grid, RowTiles, Summary};
pub use line::Line;
pub(crate) use line::{Band, BandTerms};
pub use period::Period;
pub use position::{Move, Position};
pub use region::{Size, Window};
pub use zeros::Zeros;
