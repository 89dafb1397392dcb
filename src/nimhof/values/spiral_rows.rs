//! The values of a spiral as rows. A row is whole only once the outermost ring is, so all rings are
//! kept.

use std::ops::Range;

use fearless_simd::Level;

use super::estimate::Estimate;
use crate::error::Result;
use crate::nimhof::spiral::plan::SpiralPlan;
use crate::nimhof::spiral::rings::Rings;
use crate::nimhof::{Game, RowOrder, Spiral};

/// The rows that are handed out at a time: as many as a wide grid's row-tile has.
const TILE_ROWS: i32 = 32;

pub(super) struct SpiralRows {
    pub rings: Rings,
    order: RowOrder,
    next_row: i32,
}

impl SpiralRows {
    pub fn new(game: &Game, spiral: Spiral, order: RowOrder, level: Level) -> Result<Self> {
        let rings = Rings::new(Self::plan(game, spiral, order)?, level);
        Ok(Self { rings, order, next_row: *order.rows().start() })
    }

    pub fn estimate(game: &Game, spiral: Spiral, order: RowOrder) -> Result<Estimate> {
        Ok(Self::plan(game, spiral, order)?.estimate())
    }

    fn plan(game: &Game, spiral: Spiral, order: RowOrder) -> Result<SpiralPlan> {
        Ok(SpiralPlan::of_region(game, spiral, order.region)?.keeping_all())
    }

    /// Does a little work, and returns the next rows with their values. There are none while rings
    /// are left.
    pub fn advance(&mut self) -> Option<(Range<i32>, Vec<u32>)> {
        let first = self.next_row;
        let end = self.order.rows().end() + 1;
        if first == end {
            return None;
        }
        if self.rings.next().is_none() {
            self.next_row = end.min(first + TILE_ROWS);
        }
        let mut values = Vec::new();
        for row in first..self.next_row {
            let cells = self.order.columns(row).map(|column| self.order.cell(column, row));
            values.extend(cells.map(|cell| self.rings.value(cell)));
        }
        Some((first..self.next_row, values))
    }
}
