//! How the cells are cut into strips, and how many strips are under way at once.
//!
//! [`wavefront`](super::wavefront) follows the plan, and [`cost`](super::cost) prices it.

use std::collections::BTreeSet;
use std::ops::Range;

use super::coordinates::{Coordinates, RowSpans};
use super::geometry::{SingleMove, Step, TILE_DEPTH};
use super::seen::LANES;
use crate::error::{Result, refuse};
use crate::nimhof::dependencies::{Dependencies, can_take};
use crate::nimhof::polygon::{Piles, Polygon};
use crate::nimhof::{Game, Rule};

/// Strips under way for each thread. More of them even out the threads' work, and take memory.
const STRIPS_PER_THREAD: usize = 2;
/// On a wide grid, fewer strips are begun, to hold about this much.
const STRIPS_BYTES: usize = 64 << 20;
/// Rows of tiles in a strip of a large grid. Each finds the pages of the one above in the cache.
const MAX_TILE_ROWS: usize = 2;

/// Strips are made thicker than one tile only if at least this many still fit into
/// [`STRIPS_BYTES`]. With fewer, the threads would wait for each other.
const MIN_AFFORDABLE_STRIPS: usize = 8;
/// For the same reason, the grid must still have at least this many strips.
const MIN_STRIPS: usize = 64;

/// The most columns or rows in the engine's coordinates. Only rules with large negative parts come
/// near it. A row costs as much as 64 cells even if it is empty, so this is a minute of work.
const MAX_EXTENT: usize = 1 << 25;

/// The direction in which the strips run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// A strip is a multiple of [`LANES`] rows, each by rising x.
    Rows,
    /// A strip is [`TILE_DEPTH`] antidiagonals, each by rising y.
    Antidiagonals,
}

/// The values of the kept cells in some consecutive rows or antidiagonals.
pub(in crate::nimhof) struct Strip {
    /// The coordinates whose rows are the lines of this strip.
    pub coordinates: Coordinates,
    pub lines: Range<usize>,
    /// For each line, its columns and the index in `values` of the first.
    spans: Vec<(Range<usize>, usize)>,
    /// The values, line after line.
    pub values: Vec<u32>,
    /// The number of cells in the lines, kept or not.
    pub(super) computed_cells: usize,
}

impl Strip {
    /// A strip without lines, at the start of this one.
    pub(super) fn pause_before(&self) -> Self {
        Self {
            coordinates: self.coordinates,
            lines: self.lines.start..self.lines.start,
            spans: Vec::new(),
            values: Vec::new(),
            computed_cells: 0,
        }
    }

    /// The columns of one of the strip's lines, and their values.
    pub fn line(&self, line: usize) -> (Range<usize>, &[u32]) {
        let (columns, start) = &self.spans[line - self.lines.start];
        (columns.clone(), &self.values[*start..][..columns.len()])
    }

    #[inline(always)]
    pub(super) fn line_mut(&mut self, line: usize) -> (Range<usize>, &mut [u32]) {
        let (columns, start) = &self.spans[line - self.lines.start];
        (columns.clone(), &mut self.values[*start..][..columns.len()])
    }

    /// The value of a position, if the strip has it.
    pub fn get(&self, position: Piles) -> Option<u32> {
        let line = usize::try_from(self.coordinates.row.at(position)).ok()?;
        let column = usize::try_from(self.coordinates.column.at(position)).ok()?;
        let (columns, values) = self.lines.contains(&line).then(|| self.line(line))?;
        values.get(column.checked_sub(columns.start)?).copied()
    }
}

/// The shape of a computation, from which its time and memory follow.
#[derive(Clone)]
pub(in crate::nimhof) struct StripPlan {
    /// The cells that are computed.
    pub computed: Polygon,
    /// The cells whose values the strips hold.
    pub kept: Polygon,
    /// The coordinates of the tiles.
    pub(super) coordinates: Coordinates,
    /// The unbounded rules that make a move, in the coordinates of the tiles.
    pub(super) rules: Vec<Step>,
    /// The moves of the bounded rules, in the same coordinates.
    pub(super) singles: Vec<SingleMove>,
    pub(super) order: Order,
    /// The rows or antidiagonals of a strip.
    pub thickness: usize,
    /// The most strips under way.
    pub(super) max_strips: usize,
}

impl StripPlan {
    /// The plan for some cells, whose corners must be cells. The strips run along the rows of
    /// `preferred` if the game allows that.
    pub fn new(game: &Game, wanted: Polygon, preferred: Coordinates) -> Result<Self> {
        let Dependencies { cells, rules } = Dependencies::of(game, &wanted)?;
        // Other coordinates make the rules longer, and so slower.
        let (coordinates, order) = match Coordinates::for_rules(&rules, Coordinates::ROWS) {
            Coordinates::ROWS if preferred == Coordinates::ANTIDIAGONALS => {
                (Coordinates::ROWS, Order::Antidiagonals)
            }
            _ => (Coordinates::for_rules(&rules, preferred), Order::Rows),
        };
        let Coordinates { column, row } = coordinates;
        let computed = cells.cut(row, wanted.max(row));
        if computed.extent(column).max(computed.extent(row)) > MAX_EXTENT {
            refuse!(
                "the negative parts of these rules are too large for so many cells; ask for fewer cells"
            );
        }
        let converted =
            |rule: &Rule| Step { a: column.at(rule.step()) as u32, b: row.at(rule.step()) as u32 };
        let can_move = |rule: &&Rule| can_take(rule.step(), &computed);
        let singles = single_moves(&rules, &computed, coordinates);
        let unbounded = rules.iter().filter(|rule| rule.bound().is_none());
        let rules = unbounded.filter(can_move).map(converted).collect();

        let row_bytes = computed.widest(column, row, 1).max(1) * size_of::<u32>();
        let affordable_rows = STRIPS_BYTES / row_bytes;
        let rows = (affordable_rows / MIN_AFFORDABLE_STRIPS).min(computed.extent(row) / MIN_STRIPS);
        let thickness = match order {
            Order::Rows => LANES * (rows / LANES).clamp(1, MAX_TILE_ROWS),
            Order::Antidiagonals => TILE_DEPTH,
        };
        let max_strips = match rayon::current_num_threads() {
            1 => 1,
            threads => (affordable_rows / thickness).clamp(2, STRIPS_PER_THREAD * threads),
        };
        Ok(Self {
            computed,
            kept: wanted,
            coordinates,
            rules,
            singles,
            order,
            thickness,
            max_strips,
        })
    }

    /// Makes the strips hold every cell that is computed.
    pub fn keeping_all(self) -> Self {
        Self { kept: self.computed.clone(), ..self }
    }

    /// The coordinates whose rows are the lines of the strips.
    pub fn strip_coordinates(&self) -> Coordinates {
        match self.order {
            Order::Rows => self.coordinates,
            Order::Antidiagonals => Coordinates::ANTIDIAGONALS,
        }
    }

    /// The number of lines in all strips together.
    pub(super) fn line_count(&self) -> usize {
        self.computed.extent(self.strip_coordinates().row)
    }

    /// How many lines of the strips a single move can lead back.
    pub(super) fn reach_of_singles(&self) -> usize {
        let farthest = SingleMove::covering(&self.singles);
        match self.order {
            Order::Rows => farthest.rows,
            Order::Antidiagonals => farthest.antidiagonals,
        }
    }

    /// The most rows from the first unfinished one to the last one begun.
    pub(super) fn live_rows(&self) -> usize {
        match self.order {
            Order::Rows => self.max_strips * self.thickness,
            Order::Antidiagonals => self.line_count() + LANES,
        }
    }

    /// The most columns that the live rows span.
    pub(super) fn live_columns(&self) -> usize {
        self.computed.widest(self.coordinates.column, self.coordinates.row, self.live_rows())
    }
}

/// The moves of the bounded among some rules that can be made from some cell, without repeats.
fn single_moves(rules: &[Rule], cells: &Polygon, coordinates: Coordinates) -> Vec<SingleMove> {
    let converted = |step| {
        let (columns, rows) = (coordinates.column.at(step), coordinates.row.at(step));
        SingleMove { rows: rows as usize, antidiagonals: (columns + rows) as usize }
    };
    let steps = rules.iter().flat_map(|rule| rule.single_moves());
    let moves: BTreeSet<_> = steps.filter(|&step| can_take(step, cells)).map(converted).collect();
    moves.into_iter().collect()
}

/// Cuts a plan's cells into strips.
pub(super) struct StripCutter {
    pub plan: StripPlan,
    /// The computed cells in the coordinates of the tiles.
    pub computed: RowSpans,
    /// The kept cells in the coordinates of the strips.
    kept: RowSpans,
    pub line_count: usize,
}

impl StripCutter {
    pub fn new(plan: StripPlan) -> Self {
        Self {
            computed: RowSpans::new(&plan.computed, plan.coordinates),
            kept: RowSpans::new(&plan.kept, plan.strip_coordinates()),
            line_count: plan.line_count(),
            plan,
        }
    }

    /// The strip from line `first` on, and the positions of its tiles. `values` is memory to use.
    pub fn begin(&self, first: usize, mut values: Vec<u32>) -> (Strip, Range<usize>) {
        let lines = first..(first + self.plan.thickness).min(self.line_count);
        let (tiles, computed_cells) = match self.plan.order {
            Order::Rows => self.tiles_along(lines.clone()),
            Order::Antidiagonals => {
                (0..lines.end.div_ceil(LANES), lines.clone().map(|d| d + 1).sum())
            }
        };
        let mut length = 0;
        let span = |line| {
            let (columns, start) = (self.kept.columns(line), length);
            length += columns.len();
            (columns, start)
        };
        let spans = lines.clone().map(span).collect();
        values.reserve_exact(length.saturating_sub(values.len()));
        values.resize(length, 0);
        let coordinates = self.plan.strip_coordinates();
        (Strip { coordinates, lines, spans, values, computed_cells }, tiles)
    }

    /// The positions of the tiles that cover some rows, and the number of cells in the rows.
    fn tiles_along(&self, rows: Range<usize>) -> (Range<usize>, usize) {
        let (mut first, mut end, mut cells) = (usize::MAX, 0, 0);
        for row in rows {
            let columns = self.computed.columns(row);
            if !columns.is_empty() {
                (first, end) = (first.min(row + columns.start), end.max(row + columns.end));
                cells += columns.len();
            }
        }
        (first.min(end) / TILE_DEPTH..end.div_ceil(TILE_DEPTH), cells)
    }
}
