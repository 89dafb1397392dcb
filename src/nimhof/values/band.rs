//! The terms along a [`Line`], or along a *band* of neighbouring rows or columns.
//!
//! The terms are picked from the row-tiles of the smallest grid that holds them. No cell is kept.

use std::ops::RangeInclusive;

use crate::error::Result;
use crate::nimhof::{Game, Line, RowTiles, Window};

/// The number of cells that are computed for one chunk of terms: a few milliseconds of work.
const CELLS_PER_CHUNK: u64 = 1 << 20;

/// Some terms of neighbouring lines, as a window on a game.
///
/// A tall grid takes less memory than a wide one, so a wide band is found in the transposed game.
pub(crate) struct Band {
    game: Game,
    window: Window,
    /// The band's first line, as it lies in `game`, which may be transposed.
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
        let saturate = |n: &u64| u32::try_from(*n).unwrap_or(u32::MAX);
        let n = saturate(n.start())..=saturate(n.end());
        let Some(first) = line.number() else {
            let window = Window::new(n.clone(), n)?;
            return Ok(Self { game: game.clone(), window, first_line: line });
        };
        let numbers = first..=first.saturating_add(further_lines);
        let (window, first_line) = if numbers.end() <= n.end() {
            (Window::new(numbers, n)?, Line::Column(first))
        } else {
            (Window::new(n, numbers)?, Line::Row(first))
        };
        let game = if first_line == line { game.clone() } else { game.transposed() };
        Ok(Self { game, window, first_line })
    }

    /// An estimate of the peak memory of the grid that holds the band.
    pub fn peak_bytes(&self) -> u64 {
        RowTiles::peak_bytes(&self.game, self.window.bounding_grid())
    }

    /// An estimate of the time for the grid that holds the band, in nanoseconds of one core.
    pub fn cpu_nanos(&self) -> f64 {
        RowTiles::cpu_nanos(&self.game, self.window.bounding_grid())
    }

    pub fn terms(self) -> BandTerms {
        BandTerms { tiles: RowTiles::new(&self.game, self.window.bounding_grid()), band: self }
    }
}

/// A band's terms, a chunk at a time.
pub(crate) struct BandTerms {
    pub tiles: RowTiles,
    band: Band,
}

impl BandTerms {
    /// Computes the next terms of each line. There are none while the grid is above the window.
    pub fn advance(&mut self) -> Option<Vec<Vec<u32>>> {
        let Band { window, first_line, .. } = self.band;
        let (left, top) = window.corner();
        let line_count = match first_line {
            Line::Row(_) => window.size().height(),
            Line::Column(_) => window.size().width(),
            Line::Diagonal => 1,
        };
        let mut lines = vec![Vec::new(); line_count as usize];
        let mut cells = 0;
        while cells < CELLS_PER_CHUNK
            && let Some(tile) = self.tiles.advance()
        {
            for (y, row) in (tile.top()..).zip(tile.rows()).filter(|&(y, _)| y >= top) {
                let values = &row[left as usize..];
                match first_line {
                    Line::Row(_) => lines[(y - top) as usize].extend(values),
                    Line::Column(_) => {
                        lines.iter_mut().zip(values).for_each(|(line, &value)| line.push(value));
                    }
                    Line::Diagonal => lines[0].push(row[y as usize]),
                }
            }
            cells += tile.values().len() as u64;
            self.tiles.recycle(tile);
        }
        (cells > 0).then_some(lines)
    }
}
