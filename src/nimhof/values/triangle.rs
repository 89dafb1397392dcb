//! A grid read as a triangle, whose row n has n + 1 cells. That is how the OEIS makes a sequence of
//! it.

use fearless_simd::Level;

use super::estimate::Estimate;
use super::reader::{ReadingPlan, RowReader};
use crate::error::Result;
use crate::nimhof::Game;
use crate::nimhof::engine::{Coordinates, TILE_DEPTH};
use crate::nimhof::polygon::{LinearForm, Polygon};

/// The cells of the rows of a triangle.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Triangle {
    /// Row n is T(n,0), T(n-1,1), ..., T(0,n).
    Antidiagonals,
    /// Row n is T(n,0), T(n,1), ..., T(n,n).
    UpToDiagonal,
}

impl Triangle {
    /// The most rows in a chunk.
    pub const ROWS_PER_CHUNK: u64 = TILE_DEPTH as u64;

    /// Prepares to compute the rows `0..=last`.
    pub fn rows(self, game: &Game, last: u32, level: Level) -> Result<TriangleRows> {
        Ok(TriangleRows(self.plan(game, last)?.start(level)))
    }

    /// The cost of the rows `0..=last`.
    pub fn estimate(self, game: &Game, last: u32) -> Result<Estimate> {
        Ok(self.plan(game, last)?.estimate())
    }

    fn plan(self, game: &Game, last: u32) -> Result<ReadingPlan> {
        let last = last.into();
        let square = Polygon::rectangle(0..=last, 0..=last);
        match self {
            Self::Antidiagonals => ReadingPlan::new(
                game,
                square.cut(LinearForm::SUM, last),
                Coordinates::ANTIDIAGONALS,
            ),
            // A row of the triangle is part of a column, and so of a row of the transposed game.
            Self::UpToDiagonal => {
                let cells = square.cut(LinearForm::DIFFERENCE, 0);
                ReadingPlan::new(&game.transposed(), cells, Coordinates::ROWS)
            }
        }
    }
}

/// The rows of a [`Triangle`], in chunks.
pub(crate) struct TriangleRows(RowReader);

impl TriangleRows {
    /// The memory held now.
    pub fn bytes(&self) -> u64 {
        self.0.bytes()
    }
}

impl Iterator for TriangleRows {
    /// The next terms. There are none while the next row is not whole.
    type Item = Vec<u32>;

    fn next(&mut self) -> Option<Vec<u32>> {
        Some(self.0.advance()?.values)
    }
}
