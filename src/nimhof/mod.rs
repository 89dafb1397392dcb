//! NimHof games, their Sprague-Grundy values and their losing positions.
//!
//! A position is two piles (x, y). Its value T(x,y) is the least number that is not the value of
//! a position one move away. The zeros are the losing positions.
//!
//! A [`Game`] is a list of rules. [`Grid`] holds its values on a [`Window`], and [`RowTiles`]
//! streams them. [`Zeros`] finds the losing positions far beyond any grid, and [`BeamMeter`]
//! measures the rays along which they lie. A game may also be played on a [`Spiral`].

#[doc(hidden)]
pub mod calibration;
pub(crate) mod definition;
mod dependencies;
mod engine;
mod extent;
mod game;
mod notation;
mod polygon;
mod region;
mod rule;
mod spiral;
#[cfg(test)]
mod tests;
mod values;
mod window;
mod zeros;

pub(crate) use extent::Extent;
pub use extent::Shape;
pub use game::Game;
pub use region::Region;
pub(crate) use region::{RowOrder, RowsOf};
pub use rule::Rule;
pub use spiral::path::Spiral;
pub(crate) use spiral::plan::{CHUNK_CELLS, SpiralPlan};
pub(crate) use spiral::rings::Rings;
pub(crate) use values::band::{Band, BandTerms};
pub(crate) use values::comparison::{CellRelation, ComparedTile, ComparedTiles};
pub use values::comparison::{Comparison, DifferingCell};
pub(crate) use values::estimate::{Estimate, ScanBytes};
pub(crate) use values::grid::GridRow;
pub use values::grid::{Grid, RowTiles};
pub use values::line::Line;
pub use values::period::Period;
pub(crate) use values::position::MovesFrom;
pub use values::position::{Move, Position};
pub use values::summary::Summary;
pub(crate) use values::triangle::{Triangle, TriangleRows};
pub(crate) use values::unordered::{CellChunk, UnorderedCells};
pub(crate) use window::{Cell, MAX_CELLS, saturated};
pub use window::{Size, Window};
pub use zeros::beams::{Beam, Beams, Behaviour, Prediction};
pub use zeros::direction::SearchDirection;
pub use zeros::distance::Distance;
pub(crate) use zeros::distance::SectorHulls;
pub use zeros::meter::BeamMeter;
pub use zeros::pairs::Pair;
pub(crate) use zeros::pairs::PairPicker;
pub(crate) use zeros::profile::Profiles;
pub use zeros::ray::Ray;
pub(crate) use zeros::ray::source_of_slope;
pub use zeros::search::Zeros;
pub(crate) use zeros::sectors::Sectors;
pub(crate) use zeros::swing::SPAN as SWING_SPAN;
pub use zeros::swing::Swing;
