//! The scheduler: strips of tiles advance together, each a little behind the one before.
//!
//! A move never raises y and always lowers x + y. So a tile waits only for the tiles before it in
//! its own strip, and for those up to its own position in earlier strips.

use std::collections::VecDeque;
use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use rayon::prelude::*;

use super::lines::{DEPTH, Lines, Numbering};
use super::seen::{BLOCK_RUNS, Block, GROUP_BYTES, GROUP_WORDS, LANES, Word, page_bytes};
use super::tile::Tile;
use super::{Game, Rule, Size};

/// Strips under way for each thread. More of them even out the threads' work, and take memory.
const STRIPS_PER_THREAD: usize = 3;
/// On a wide grid, fewer strips are begun, to hold about this much.
const STRIPS_BYTES: usize = 64 << 20;
/// Rows of tiles in a strip of a large grid. Each finds the pages of the one above in the cache.
const MOST_TILE_ROWS: usize = 2;
/// Fewer tiles than this are not worth handing to a thread.
const LEAST_STRIDE: usize = 4;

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
    /// The positions of the tiles still to fill.
    tiles: Range<usize>,
}

/// The shape of a computation, from which its memory follows.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    size: Size,
    order: Order,
    thickness: usize,
    most_strips: usize,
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

    fn live_rows(&self) -> usize {
        match self.order {
            Order::Rows => self.most_strips * self.thickness,
            Order::Antidiagonals => self.size.height() as usize + LANES,
        }
    }

    fn strip(&self, first: usize, mut values: Vec<u32>) -> Strip {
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
        Strip {
            lines,
            pitch,
            values,
            tiles,
        }
    }

    /// The rules that make a move inside the grid.
    fn rules(&self, game: &Game) -> impl Iterator<Item = Rule> {
        let fits = |rule: &Rule| rule.a() < self.size.width() && rule.b() < self.size.height();
        game.essential_rules().filter(fits)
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

/// The strips of a grid, in order.
pub(super) struct Wavefront {
    plan: Plan,
    level: Level,
    rules: Vec<Lines>,
    under_way: VecDeque<Strip>,
    next_line: usize,
    line_bytes: isize,
    /// Memory for the next strip.
    pub spare: Vec<u32>,
}

impl Wavefront {
    pub fn new(game: &Game, plan: Plan, level: Level) -> Self {
        let lines = |rule| Lines::new(Numbering::new(rule, plan.size), plan.live_rows());
        // The kernel wants [1,0] first, and then the lines that it will need again soonest.
        let mut rules: Vec<_> = plan.rules(game).collect();
        rules.sort_by_key(|rule| (rule.a() + rule.b(), rule.b()));
        Self {
            plan,
            level,
            rules: rules.into_iter().map(lines).collect(),
            under_way: VecDeque::new(),
            next_line: 0,
            line_bytes: 0,
            spare: Vec::new(),
        }
    }

    /// The memory held now.
    pub fn bytes(&self) -> u64 {
        let cells: usize = self.under_way.iter().map(|strip| strip.values.len()).sum();
        self.line_bytes as u64 + (cells * size_of::<u32>()) as u64
    }

    /// Begins a strip if there is room, and moves each on as far as the one before it allows.
    fn step(&mut self) {
        let plan = self.plan;
        if self.under_way.len() < plan.most_strips && self.next_line < plan.size.height() as usize {
            let strip = plan.strip(self.next_line, std::mem::take(&mut self.spare));
            self.next_line = strip.lines.end;
            self.under_way.push_back(strip);
        }
        let longest = self.under_way.back().map_or(0, |strip| match plan.order {
            Order::Rows => (strip.pitch + plan.thickness) / DEPTH + 2,
            Order::Antidiagonals => strip.pitch / LANES + 1,
        });
        let stride = longest.div_ceil(plan.most_strips).max(LEAST_STRIDE);
        let mut barrier = usize::MAX;
        let mut tasks = Vec::new();
        for strip in self.under_way.iter_mut().filter(|s| !s.tiles.is_empty()) {
            let Range { start, end } = strip.tiles;
            let stop = end.min(start + stride).min(barrier);
            barrier = barrier.min(start);
            if start < stop {
                tasks.push((strip, stop));
            }
        }
        let (level, rules) = (self.level, &self.rules[..]);
        let run = |(strip, stop)| dispatch!(level, simd => advance(simd, rules, plan, strip, stop));
        self.line_bytes += tasks
            .into_par_iter()
            .with_max_len(1)
            .map(run)
            .sum::<isize>();
    }
}

impl Iterator for Wavefront {
    type Item = Strip;

    fn next(&mut self) -> Option<Strip> {
        while self.next_line < self.plan.size.height() as usize || !self.under_way.is_empty() {
            if let Some(strip) = self.under_way.pop_front_if(|s| s.tiles.is_empty()) {
                return Some(strip);
            }
            self.step();
        }
        None
    }
}

/// Fills a strip's tiles before position `stop`. Returns the change in the lines' memory.
#[inline(always)]
fn advance<S: Simd>(simd: S, rules: &[Lines], plan: Plan, strip: &mut Strip, stop: usize) -> isize {
    let mut tile = Tile::new(rules, plan.size);
    for position in strip.tiles.start..stop {
        let pitch = strip.pitch;
        match plan.order {
            Order::Rows => {
                let first = position * DEPTH;
                let bands = strip.values.chunks_mut(LANES * pitch);
                for (top, band) in strip.lines.clone().step_by(LANES).zip(bands) {
                    let values = tile.fill(simd, top, first);
                    for (lane, row) in (0..LANES).zip(band.chunks_exact_mut(pitch)) {
                        let y = top + lane;
                        let cells = row[first.saturating_sub(y).min(pitch)..].iter_mut();
                        let values = &values[y.saturating_sub(first).min(DEPTH)..];
                        cells
                            .zip(values)
                            .for_each(|(cell, values)| *cell = values[lane]);
                    }
                }
            }
            Order::Antidiagonals => {
                let top = position * LANES;
                let values = tile.fill(simd, top, strip.lines.start);
                for (line, values) in strip.values.chunks_exact_mut(pitch).zip(values) {
                    let cells = line[top..].iter_mut();
                    cells.zip(values).for_each(|(cell, value)| *cell = *value);
                }
            }
        }
    }
    strip.tiles.start = stop;
    tile.bytes
}
