//! The terms along a [`Line`], or along a *band* of neighbouring rows or columns.
//!
//! Only the cells of the band are kept, of all that the engine computes.

use std::ops::RangeInclusive;

use fearless_simd::Level;

use super::estimate::Estimate;
use super::reader::{ReadingPlan, RowChunk, RowReader};
use crate::error::Result;
use crate::nimhof::engine::Coordinates;
use crate::nimhof::polygon::{LinearForm, Polygon};
use crate::nimhof::{Game, Line, Region, Window, saturated};

/// The number of cells that are computed for one chunk of terms: a few milliseconds of work.
const CELLS_PER_CHUNK: u64 = 1 << 20;
/// The growth in memory at which a chunk ends early, as the caller watches it only between chunks.
const GROWTH_BYTES_PER_CHUNK: u64 = 1 << 20;

/// Some terms of neighbouring lines, as cells of a game.
///
/// A tall grid takes less memory than a wide one, so a wide band is found in the transposed game.
pub(crate) struct Band {
    plan: ReadingPlan,
    /// The window that bounds the band.
    window: Window,
    /// The band's first line, as it lies in the game of the plan, which may be transposed.
    first_line: Line,
}

impl Band {
    /// The band of the terms `n` of `line`, and of `further_lines` lines after it.
    pub fn new(
        game: &Game,
        line: Line,
        further_lines: u32,
        n: RangeInclusive<u64>,
    ) -> Result<Self> {
        let saturate = |n: &u64| i32::try_from(*n).unwrap_or(i32::MAX);
        let n = saturate(n.start())..=saturate(n.end());
        let Some(first) = line.number() else {
            let window = Window::new(n.clone(), n)?;
            let diagonal = Polygon::from(Region::from(window)).band(LinearForm::DIFFERENCE, 0..=0);
            let plan = ReadingPlan::new(game, diagonal, Coordinates::ROWS)?;
            return Ok(Self { plan, window, first_line: line });
        };
        let numbers =
            saturated(first.into())..=saturated(i64::from(first) + i64::from(further_lines));
        let (window, first_line) = if numbers.end() <= n.end() {
            (Window::new(numbers, n)?, Line::Column(first))
        } else {
            (Window::new(n, numbers)?, Line::Row(first))
        };
        let game = if first_line == line { game.clone() } else { game.transposed() };
        let plan = ReadingPlan::new(&game, Region::from(window).into(), Coordinates::ROWS)?;
        Ok(Self { plan, window, first_line })
    }

    pub fn estimate(&self) -> Estimate {
        self.plan.estimate()
    }

    pub fn terms(self) -> BandTerms {
        let Self { plan, window, first_line } = self;
        BandTerms { reader: plan.start(Level::new()), window, first_line }
    }
}

/// A band's terms, a chunk at a time.
pub(crate) struct BandTerms {
    reader: RowReader,
    window: Window,
    first_line: Line,
}

impl BandTerms {
    /// Computes the next terms of each line. There are none while the band is still ahead.
    pub fn advance(&mut self) -> Option<Vec<Vec<u32>>> {
        let (size, top) = (self.window.size(), self.window.corner().1 as usize);
        let (line_count, row_length) = match self.first_line {
            Line::Row(_) => (size.height(), size.width()),
            Line::Column(_) => (size.width(), size.width()),
            Line::Diagonal => (1, 1),
        };
        let mut lines = vec![Vec::new(); line_count as usize];
        let enough_cells = self.reader.wavefront.cells_done() + CELLS_PER_CHUNK;
        let enough_bytes = self.bytes() + GROWTH_BYTES_PER_CHUNK;
        let mut chunk = Some(self.reader.advance()?);
        while let Some(RowChunk { rows, values }) = chunk {
            for (y, row) in rows.zip(values.chunks_exact(row_length as usize)) {
                match self.first_line {
                    Line::Row(_) => lines[y - top].extend(row),
                    Line::Column(_) | Line::Diagonal => {
                        lines.iter_mut().zip(row).for_each(|(line, &value)| line.push(value));
                    }
                }
            }
            self.reader.wavefront.recycle(values);
            let has_room =
                self.reader.wavefront.cells_done() < enough_cells && self.bytes() < enough_bytes;
            chunk = has_room.then(|| self.reader.advance()).flatten();
        }
        Some(lines)
    }

    pub fn fraction_done(&self) -> f64 {
        self.reader.wavefront.fraction_done()
    }

    /// The memory held now.
    pub fn bytes(&self) -> u64 {
        self.reader.bytes()
    }
}
