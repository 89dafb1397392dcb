//! The scheduler: strips of tiles advance together, each a little behind the one before.
//!
//! A move never raises y and always lowers x + y. So a tile waits only for the tiles before it in
//! its own strip, and for those up to its own position in earlier strips.
//!
//! A thread takes a *turn*: a few tiles of one strip, which it fills with [`tile`](super::tile).

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use fearless_simd::{Level, dispatch, prelude::*};
use rayon::Scope;

use super::geometry::{TILE_DEPTH, TileValues};
use super::ring::{LineRing, Numbering};
use super::seen::LANES;
use super::singles::FinishedTiles;
use super::strips::{Order, Strip, StripCutter, StripPlan};
use super::tile::TileFiller;

/// The tiles of a strip that a thread takes at a time. Fewer even out the threads' work, but each
/// turn costs a lock and a cold start.
const TILES_PER_TURN: usize = 8;
/// How far a strip stays behind the one before it, so that they seldom wait for the same shelf.
const LAG_TILES: usize = 2;

/// The growth of the lines' memory at which a turn ends early. The turns of most games add a tenth
/// of this, but one with a large negative part can add a page for every cell.
const MAX_TURN_GROWTH_BYTES: isize = 1 << 20;
/// The wavefront pauses when the lines have grown by `1 / PAUSE_GROWTH_PARTS` of their memory, so
/// that its caller can stop it in time. One strip alone can take gigabytes.
const PAUSE_GROWTH_PARTS: isize = 16;
/// The least growth between two pauses, as a pause makes all threads wait for the last.
const MIN_PAUSE_GROWTH_BYTES: isize = 2 << 20;

/// A strip that has been begun.
struct Slot {
    /// The positions of the tiles still to fill.
    tiles: Range<usize>,
    /// `None` while a thread has it.
    strip: Option<Strip>,
}

/// What the threads share.
#[derive(Default)]
struct Schedule {
    slots: VecDeque<Slot>,
    next_line: usize,
    /// Memory for the next strips.
    spare: Vec<Vec<u32>>,
    line_bytes: isize,
    /// The value of `line_bytes` from which no further turn is handed out.
    pause_at_bytes: isize,
}

/// Some tiles for one thread to fill.
struct Turn {
    slot: usize,
    strip: Strip,
    tiles: Range<usize>,
}

/// What a thread has done in its turn.
struct Filled {
    /// The position of the first tile that is still to fill.
    next_tile: usize,
    /// The change in the lines' memory.
    bytes_gained: isize,
}

impl Schedule {
    fn set_next_pause(&mut self) {
        let growth = (self.line_bytes / PAUSE_GROWTH_PARTS).max(MIN_PAUSE_GROWTH_BYTES);
        self.pause_at_bytes = self.line_bytes + growth;
    }

    fn has_finished_strip(&self) -> bool {
        self.slots.front().is_some_and(|slot| slot.tiles.is_empty())
    }

    /// The next tiles of the earliest strip that can move on. There are none once a strip is ready,
    /// or a pause is due.
    fn claim(&mut self, cutter: &StripCutter) -> Option<Turn> {
        if self.has_finished_strip() || self.line_bytes >= self.pause_at_bytes {
            return None;
        }
        // The first tile that some earlier strip has not filled.
        let mut barrier = usize::MAX;
        for i in 0..cutter.plan.max_strips {
            if i == self.slots.len() && self.next_line < cutter.line_count {
                let (strip, tiles) =
                    cutter.begin(self.next_line, self.spare.pop().unwrap_or_default());
                self.next_line += cutter.plan.thickness;
                self.slots.push_back(Slot { tiles, strip: Some(strip) });
            }
            let slot = self.slots.get_mut(i)?;
            // A short strip can finish before the one above it.
            if slot.tiles.is_empty() {
                continue;
            }
            let tiles = slot.tiles.start..slot.tiles.end.min(slot.tiles.start + TILES_PER_TURN);
            if let Some(strip) = slot.strip.take_if(|_| tiles.end + LAG_TILES <= barrier) {
                return Some(Turn { slot: i, strip, tiles });
            }
            barrier = barrier.min(tiles.start);
        }
        None
    }
}

/// The strips of a grid, in order. A strip without lines is a pause, in which the caller can look
/// at [`bytes`](Self::bytes).
pub(in crate::nimhof) struct Wavefront {
    cutter: StripCutter,
    level: Level,
    rules: Vec<LineRing>,
    finished: FinishedTiles,
    schedule: Mutex<Schedule>,
    cells_done: u64,
}

impl Wavefront {
    pub fn new(mut plan: StripPlan, level: Level) -> Self {
        // The kernel wants [1,0] first, and then the lines that it will need again soonest.
        plan.rules.sort_unstable_by_key(|rule| (rule.a + rule.b, rule.b));
        let (rows, columns) = (plan.live_rows(), plan.live_columns());
        let lines = |&rule| LineRing::new(Numbering::new(rule, &plan), rows, columns);
        Self {
            level,
            rules: plan.rules.iter().map(lines).collect(),
            finished: FinishedTiles::new(&plan),
            cutter: StripCutter::new(plan),
            schedule: Mutex::default(),
            cells_done: 0,
        }
    }

    /// The number of cells that were computed for the strips handed out so far.
    pub fn cells_done(&self) -> u64 {
        self.cells_done
    }

    pub fn fraction_done(&self) -> f64 {
        (self.cells_done as f64 / self.cutter.plan.computed.cells() as f64).min(1.0)
    }

    fn schedule(&self) -> MutexGuard<'_, Schedule> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The memory held now.
    pub fn bytes(&self) -> u64 {
        let schedule = self.schedule();
        let strips = schedule.slots.iter().flat_map(|slot| &slot.strip);
        let values = strips.map(|strip| &strip.values).chain(&schedule.spare);
        let cells: usize = values.map(Vec::capacity).sum();
        schedule.line_bytes as u64 + (cells * size_of::<u32>() + self.finished.bytes()) as u64
    }

    /// Takes back the memory of a strip.
    pub fn recycle(&mut self, values: Vec<u32>) {
        let mut schedule = self.schedule();
        if values.capacity() > 0 && schedule.spare.len() < self.cutter.plan.max_strips {
            schedule.spare.push(values);
        }
    }

    /// Takes turns until none is left, and hands to other threads those that open up on the way.
    fn work<'s>(&'s self, scope: &Scope<'s>, mut turn: Option<Turn>) {
        while let Some(Turn { slot, mut strip, tiles }) = turn {
            let filled = dispatch!(self.level, simd => self.fill_tiles(simd, &mut strip, tiles));
            let mut schedule = self.schedule();
            schedule.line_bytes += filled.bytes_gained;
            schedule.slots[slot].tiles.start = filled.next_tile;
            schedule.slots[slot].strip = Some(strip);
            turn = self.distribute(scope, &mut schedule);
        }
    }

    /// Claims a turn for this thread, and one for each other that has none.
    fn distribute<'s>(&'s self, scope: &Scope<'s>, schedule: &mut Schedule) -> Option<Turn> {
        let own = schedule.claim(&self.cutter);
        let busy = schedule.slots.iter().filter(|slot| slot.strip.is_none()).count();
        for turn in (busy..rayon::current_num_threads()).map_while(|_| schedule.claim(&self.cutter))
        {
            scope.spawn(|scope| self.work(scope, Some(turn)));
        }
        own
    }

    /// Fills some of a strip's tiles, or the first of them if the lines grow fast.
    #[inline(always)]
    fn fill_tiles<S: Simd>(&self, simd: S, strip: &mut Strip, tiles: Range<usize>) -> Filled {
        let mut tile = TileFiller::new(&self.rules, &self.finished, &self.cutter);
        let order = self.cutter.plan.order;
        let lines = strip.lines.clone();
        let bands = if order == Order::Rows { lines.len().div_ceil(LANES) } else { 1 };
        let mut position = tiles.start;
        while position < tiles.end && tile.bytes_gained < MAX_TURN_GROWTH_BYTES {
            for band in 0..bands {
                let (top, first) = match order {
                    Order::Rows => (lines.start + band * LANES, position * TILE_DEPTH),
                    Order::Antidiagonals => (position * LANES, lines.start),
                };
                // The one call, as each is a copy of the whole kernel.
                let values = tile.fill(simd, top, first);
                match order {
                    Order::Rows => keep_rows(values, top, first, strip),
                    Order::Antidiagonals => keep_antidiagonals(values, top, strip),
                }
            }
            position += 1;
        }
        Filled { next_tile: position, bytes_gained: tile.bytes_gained }
    }
}

impl Iterator for Wavefront {
    type Item = Strip;

    fn next(&mut self) -> Option<Strip> {
        self.schedule().set_next_pause();
        rayon::scope(|scope| {
            let turn = self.distribute(scope, &mut self.schedule());
            self.work(scope, turn);
        });
        let mut schedule = self.schedule();
        if !schedule.has_finished_strip() {
            let unfinished = schedule.slots.front()?.strip.as_ref()?;
            return Some(unfinished.pause_before());
        }
        let strip = schedule.slots.pop_front()?.strip?;
        drop(schedule);
        self.finished.keep_for(strip.lines.end);
        self.cells_done += strip.computed_cells as u64;
        Some(strip)
    }
}

/// Copies the kept cells of the tile at row `top` and antidiagonal `first` into a strip of rows.
#[inline(always)]
fn keep_rows(values: &TileValues, top: usize, first: usize, strip: &mut Strip) {
    for (lane, y) in (0..LANES).zip(top..strip.lines.end) {
        let (columns, row) = strip.line_mut(y);
        let (row, values) = overlap(row, y + columns.start, values, first);
        row.iter_mut().zip(values).for_each(|(cell, values)| *cell = values[lane]);
    }
}

/// Copies the kept cells of the tile at row `top` into a strip of antidiagonals.
#[inline(always)]
fn keep_antidiagonals(values: &TileValues, top: usize, strip: &mut Strip) {
    for (antidiagonal, values) in strip.lines.clone().zip(values) {
        let (rows, line) = strip.line_mut(antidiagonal);
        let (line, values) = overlap(line, rows.start, values, top);
        line.iter_mut().zip(values).for_each(|(cell, value)| *cell = *value);
    }
}

/// Two slices whose first items have the given numbers, each from the greater number on.
#[inline(always)]
fn overlap<'a, T>(
    to: &'a mut [u32],
    to_first: usize,
    from: &'a [T],
    from_first: usize,
) -> (&'a mut [u32], &'a [T]) {
    (
        to.get_mut(from_first.saturating_sub(to_first)..).unwrap_or_default(),
        from.get(to_first.saturating_sub(from_first)..).unwrap_or_default(),
    )
}
