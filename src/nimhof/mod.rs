//! NimHof games, their Sprague-Grundy values and their losing positions.
//!
//! A position is two piles (x, y). Its value T(x,y) is the least number that is not the value of
//! a position one move away. The zeros are the losing positions.

pub(crate) mod definition;
mod engine;
mod game;
mod notation;
mod region;
#[cfg(test)]
mod tests;
mod values;
mod zeros;

pub use game::{Game, Rule};
pub use region::{Size, Window};
pub(crate) use values::grid::Antidiagonals;
pub use values::grid::{Grid, RowTiles, Summary};
pub use values::line::Line;
pub(crate) use values::line::{Band, BandTerms};
pub use values::period::Period;
pub use values::position::{Move, Position};
pub use zeros::beams::{Beam, BeamMeter, Beams, Prediction, Ray};
pub use zeros::search::Zeros;
