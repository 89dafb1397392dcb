//! How a grid is cut into strips, and the memory that it takes.

use std::ops::Range;

use super::lines::{DEPTH, Numbering};
use super::seen::{BLOCK_RUNS, Block, GROUP_BYTES, GROUP_WORDS, LANES, Word, page_bytes};
use super::{Game, Rule, Size};

/// Strips under way for each thread. More of them even out the threads' work, and take memory.
const STRIPS_PER_THREAD: usize = 2;
/// On a wide grid, fewer strips are begun, to hold about this much.
const STRIPS_BYTES: usize = 64 << 20;
/// Rows of tiles in a strip of a large grid. Each finds the pages of the one above in the cache.
const MOST_TILE_ROWS: usize = 2;

/// The order in which the cells come out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// A strip is a multiple of [`LANES`] rows, each by rising x.
    Rows,
    /// A strip is [`DEPTH`] antidiagonals, each by rising y. Only those that are whole come out.
    Antidiagonals,
}

/// Some consecutive rows or antidiagonals.
pub(super) struct Strip {
    /// The numbers of the rows or antidiagonals.
    pub lines: Range<usize>,
    /// The distance in `values` from the start of one to the start of the next.
    pub pitch: usize,
    pub values: Vec<u32>,
}

/// The shape of a computation, from which its memory follows.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub size: Size,
    pub order: Order,
    pub thickness: usize,
    pub most_strips: usize,
}

impl Plan {
    pub fn new(size: Size, order: Order) -> Self {
        let affordable_rows = STRIPS_BYTES / (size.width() as usize * size_of::<u32>());
        let rows = (affordable_rows / 8).min(size.height() as usize / 64);
        let thickness = match order {
            Order::Rows => LANES * (rows / LANES).clamp(1, MOST_TILE_ROWS),
            Order::Antidiagonals => DEPTH,
        };
        let affordable = affordable_rows / thickness;
        let most_strips = match rayon::current_num_threads() {
            1 => 1,
            threads => affordable.clamp(2, STRIPS_PER_THREAD * threads),
        };
        Self {
            size,
            order,
            thickness,
            most_strips,
        }
    }

    pub fn live_rows(&self) -> usize {
        match self.order {
            Order::Rows => self.most_strips * self.thickness,
            Order::Antidiagonals => self.size.height() as usize + LANES,
        }
    }

    /// The strip from line `first` on, and the positions of its tiles.
    pub fn begin(&self, first: usize, mut values: Vec<u32>) -> (Strip, Range<usize>) {
        let width = self.size.width() as usize;
        let lines = first..(first + self.thickness).min(self.size.height() as usize);
        let (pitch, tiles) = match self.order {
            Order::Rows => (
                width,
                first / DEPTH..(lines.end + width - 1).div_ceil(DEPTH),
            ),
            Order::Antidiagonals => (lines.end, 0..lines.end.div_ceil(LANES)),
        };
        values.resize(lines.len() * pitch, 0);
        (
            Strip {
                lines,
                pitch,
                values,
            },
            tiles,
        )
    }

    /// The rules that make a move inside the grid.
    pub fn rules(&self, game: &Game) -> impl Iterator<Item = Rule> {
        let fits = |rule: &Rule| rule.a() < self.size.width() && rule.b() < self.size.height();
        game.essential_rules().filter(fits)
    }

    /// About how many nanoseconds of one core it takes. More rules make more beams, and a long
    /// rule has more pages to fetch.
    pub fn work(&self, game: &Game) -> f64 {
        let cost = |rule: Rule| 1.5 + 0.25 * f64::from((rule.a() + rule.b()).min(DEPTH as u32));
        let each =
            self.rules(game).map(cost).sum::<f64>() * (self.rules(game).count() as f64).sqrt();
        let (width, height) = (
            self.size.width() as usize + DEPTH,
            self.size.height() as usize + LANES,
        );
        let share = if self.order == Order::Rows { 1.0 } else { 0.5 };
        share * width as f64 * height as f64 * (each + 1.0)
    }

    /// An estimate of the peak memory.
    pub fn bytes(&self, game: &Game) -> u64 {
        let (width, height) = (u64::from(self.size.width()), u64::from(self.size.height()));
        let lines = |rule: Rule| {
            let numbering = Numbering::new(rule, self.size);
            let shelves = numbering.shelves_across(self.live_rows()) as u64;
            let steps = |side: u64, part: u32| side.checked_div(part.into()).unwrap_or(u64::MAX);
            let cells = steps(width, rule.a()).min(steps(height, rule.b())) + 1;
            // In every game measured, a line's unfinished words span about the shorter side.
            let span = width.min(height) * 5 / 4 / u64::from(Word::BITS);
            let words = span.min(cells * 4) + 8;
            let groups = (span / GROUP_WORDS as u64 + 2).min(words) * GROUP_BYTES as u64;
            let blocks = numbering.period.div_ceil(BLOCK_RUNS) as u64;
            let pages = words * page_bytes(numbering.runs_in(0)) as u64;
            shelves * blocks * (size_of::<Block>() as u64 + groups + pages)
        };
        let lines: u64 = self.rules(game).map(lines).sum();
        // Antidiagonals fill only the triangle at the origin, where the values are smaller.
        let lines = if self.order == Order::Rows {
            lines
        } else {
            lines * 2 / 5
        };
        // Besides the strips under way, one is being handed on and one consumed.
        let rows = ((self.most_strips + 2) * self.thickness) as u64;
        lines + rows.min(height) * width * size_of::<u32>() as u64
    }
}
