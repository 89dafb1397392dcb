//! Puts the engine's strips into the order in which a caller reads the cells.
//!
//! Most games are computed in that order, and their strips are passed on as they are. But if a move
//! can raise y, a row depends on later rows. The rows are then collected from many strips, and wait
//! until they are whole.

use std::collections::VecDeque;
use std::ops::Range;

use fearless_simd::Level;

use super::estimate::{Estimate, ScanBytes};
use crate::error::Result;
use crate::nimhof::Game;
use crate::nimhof::engine::{Coordinates, CostFactors, RowSpans, Strip, StripPlan, Wavefront};
use crate::nimhof::polygon::Polygon;

/// The time to move one value from a strip into its row, as measured on a grid of 8192 a side.
const NANOS_PER_COLLECTED_CELL: f64 = 4.0;
/// The columns of a strip that are moved into their rows together, from all of its lines. The
/// neighbours in a line go to different rows, and the rows of this many columns fit the cache.
const BLOCK_COLUMNS: usize = 64;
/// The number of evenly spaced strips at which the memory of the waiting rows is estimated.
const SAMPLED_STRIPS: i64 = 16;

/// Some cells, and the coordinates whose rows a caller reads.
pub(super) struct ReadingPlan {
    strips: StripPlan,
    reading: Coordinates,
}

impl ReadingPlan {
    pub fn new(game: &Game, cells: Polygon, reading: Coordinates) -> Result<Self> {
        Ok(Self { strips: StripPlan::new(game, cells, reading)?, reading })
    }

    fn is_in_order(&self) -> bool {
        self.strips.strip_coordinates().has_rows_of(self.reading)
    }

    pub fn estimate(&self) -> Estimate {
        let mut estimate = Estimate::of(&self.strips, &CostFactors::FITTED);
        if !self.is_in_order() {
            estimate.cpu_nanos += NANOS_PER_COLLECTED_CELL * self.strips.kept.cells() as f64;
            let bytes_of = |cells: u64| cells * size_of::<u32>() as u64;
            estimate.bytes = estimate.bytes.plus(ScanBytes {
                likely: bytes_of(self.most_waiting_cells()),
                most: bytes_of(self.strips.kept.cells()),
            });
        }
        estimate
    }

    /// The most cells in the rows that one strip crosses, and in those that are being handed on.
    fn most_waiting_cells(&self) -> u64 {
        let StripPlan { kept, thickness, .. } = &self.strips;
        let (line, thickness) = (self.strips.strip_coordinates().row, *thickness as i64);
        let waiting_at = |first_line: i64| {
            let strip = kept.band(line, first_line - thickness..=first_line + thickness);
            let (first, last) = strip.range(self.reading.row)?.into_inner();
            Some(kept.band(self.reading.row, first - 2 * thickness..=last).cells())
        };
        let samples = (0..=SAMPLED_STRIPS).map(|i| kept.max(line) * i / SAMPLED_STRIPS);
        let corners = kept.at_corners(line).map(|at| at as i64);
        samples.chain(corners).filter_map(waiting_at).max().unwrap_or(0)
    }

    pub fn start(self, level: Level) -> RowReader {
        let spans = RowSpans::new(&self.strips.kept, self.reading);
        let collector = (!self.is_in_order()).then(|| RowCollector {
            reading: self.reading,
            strips: self.strips.strip_coordinates(),
            max_rows: self.strips.thickness,
            next_row: spans.rows.start,
            spans: spans.clone(),
            waiting: VecDeque::new(),
            waiting_cells: 0,
            lines_done: 0,
        });
        RowReader {
            wavefront: Wavefront::new(self.strips, level),
            rows: spans.rows,
            collector,
            next_strip: None,
        }
    }
}

/// The values of some consecutive rows, one row after another.
pub(super) struct RowChunk {
    pub rows: Range<usize>,
    pub values: Vec<u32>,
}

/// The rows of a [`ReadingPlan`], a few at a time.
pub(super) struct RowReader {
    pub wavefront: Wavefront,
    rows: Range<usize>,
    collector: Option<RowCollector>,
    /// A strip that is computed, and that the collector has not had yet.
    next_strip: Option<Strip>,
}

impl RowReader {
    /// Takes at most one strip, and returns the rows that are ready. There may be none yet.
    pub fn advance(&mut self) -> Option<RowChunk> {
        let Some(collector) = &mut self.collector else {
            let Strip { lines, values, .. } = self.wavefront.next()?;
            let start = lines.start.max(self.rows.start).min(lines.end);
            return Some(RowChunk { rows: start..lines.end, values });
        };
        if collector.next_row == self.rows.end {
            return None;
        }
        if !collector.is_whole(collector.next_row) {
            // One thread sorts a strip into the rows, while the others compute the next.
            let strip = self.next_strip.take().or_else(|| self.wavefront.next())?;
            (self.next_strip, ()) = rayon::join(|| self.wavefront.next(), || collector.add(&strip));
            self.wavefront.recycle(strip.values);
        }
        Some(collector.take_whole_rows())
    }

    /// The memory held now.
    pub fn bytes(&self) -> u64 {
        let waiting = self.collector.as_ref().map_or(0, |collector| collector.waiting_cells);
        let ahead = self.next_strip.as_ref().map_or(0, |strip| strip.values.len());
        self.wavefront.bytes() + ((waiting + ahead) * size_of::<u32>()) as u64
    }
}

/// Rows that are filled from strips which run across them.
struct RowCollector {
    reading: Coordinates,
    strips: Coordinates,
    spans: RowSpans,
    /// The most rows in a chunk.
    max_rows: usize,
    /// The first row that has not been handed on.
    next_row: usize,
    /// The rows from `next_row` on that are begun, each with its first column.
    waiting: VecDeque<(usize, Vec<u32>)>,
    waiting_cells: usize,
    /// The number of lines in the strips so far.
    lines_done: usize,
}

impl RowCollector {
    fn add(&mut self, strip: &Strip) {
        let (reading, strips) = (self.reading, self.strips);
        let in_reading = |column: usize, line: usize| {
            let position = strips.position(column as i64, line as i64);
            (reading.column.at(position), reading.row.at(position))
        };
        // The two ends of each line give the rows to begin, and the columns of the whole strip.
        let (mut first, mut end) = (usize::MAX, 0);
        for line in strip.lines.clone() {
            let columns = strip.line(line).0;
            for column in [columns.clone().min(), columns.max()].into_iter().flatten() {
                self.begin_rows_through(in_reading(column, line).1 as usize);
                (first, end) = (first.min(column), end.max(column + 1));
            }
        }
        let step = in_reading(1, 0);
        let rows = self.waiting.make_contiguous();
        for block in (first..end).step_by(BLOCK_COLUMNS) {
            for line in strip.lines.clone() {
                let (columns, values) = strip.line(line);
                let start = columns.start.max(block);
                let count = (block + BLOCK_COLUMNS).saturating_sub(start);
                let (mut column, mut row) = in_reading(start, line);
                for &value in values.iter().skip(start - columns.start).take(count) {
                    let (first_column, cells) = &mut rows[row as usize - self.next_row];
                    cells[column as usize - *first_column] = value;
                    (column, row) = (column + step.0, row + step.1);
                }
            }
        }
        self.lines_done = strip.lines.end;
    }

    /// Begins every row up to `row` that is not begun yet.
    fn begin_rows_through(&mut self, row: usize) {
        for new in self.next_row + self.waiting.len()..=row {
            let columns = self.spans.columns(new);
            self.waiting_cells += columns.len();
            self.waiting.push_back((columns.start, vec![0; columns.len()]));
        }
    }

    /// Whether the strips have passed both ends of a row.
    fn is_whole(&self, row: usize) -> bool {
        let line_of = |column| self.strips.row.at(self.reading.position(column as i64, row as i64));
        let mut columns = self.spans.columns(row);
        let ends = [columns.next(), columns.next_back()];
        ends.into_iter().flatten().all(|column| line_of(column) < self.lines_done as i64)
    }

    fn take_whole_rows(&mut self) -> RowChunk {
        let begun = self.next_row..self.next_row + self.waiting.len().min(self.max_rows);
        let count = begun.take_while(|&row| self.is_whole(row)).count();
        let values = Vec::from_iter(self.waiting.drain(..count).map(|(_, row)| row)).concat();
        self.waiting_cells -= values.len();
        self.next_row += count;
        RowChunk { rows: self.next_row - count..self.next_row, values }
    }
}
