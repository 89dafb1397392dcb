//! Computes a spiral ring by ring, and hands on the values in the order of the cells.

use std::collections::VecDeque;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::line_sets::{BLOCK_CELLS, Block, LineSets, UNKNOWN, WORD_BITS};
use super::path::{Side, Spiral};
use super::plan::{CHUNK_CELLS, SpiralPlan};
use crate::nimhof::Cell;

/// The values of some consecutive rings, in the order of the spiral.
pub(crate) struct RingChunk {
    pub spiral: Spiral,
    pub rings: Range<u32>,
    pub values: Vec<u32>,
}

impl RingChunk {
    /// Each value with the number of its cell.
    pub fn numbered(&self) -> impl Iterator<Item = (u64, u32)> {
        (self.spiral.first_of_ring(self.rings.start)..).zip(self.values.iter().copied())
    }

    /// Each value with its cell.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, u32)> {
        let sides = self.rings.clone().flat_map(|ring| self.spiral.sides(ring));
        let cells =
            sides.flat_map(|side| (0..side.length).map(move |position| side.cell(position)));
        cells.zip(self.values.iter().copied())
    }
}

/// An iterator over the rings of a [`SpiralPlan`], a chunk at a time.
pub(crate) struct Rings {
    plan: SpiralPlan,
    level: Level,
    sets: LineSets,
    finished: FinishedRings,
    /// The lines of each cell of the side that is being filled.
    side_lines: Vec<u32>,
}

/// The last rings that are finished.
struct FinishedRings {
    /// The number of all that are finished, which is the ring that comes next.
    count: u32,
    last: VecDeque<Vec<u32>>,
}

impl FinishedRings {
    /// The values of a ring, which must be among the last.
    #[inline(always)]
    fn get(&self, ring: u32) -> &[u32] {
        &self.last[self.last.len() - (self.count - ring) as usize]
    }
}

impl Rings {
    pub fn new(plan: SpiralPlan, level: Level) -> Self {
        let sets = LineSets::new(plan.line_count, plan.max_words);
        let finished = FinishedRings { count: 0, last: VecDeque::new() };
        Self { plan, level, sets, finished, side_lines: Vec::new() }
    }

    /// The value of a cell in one of the finished rings that the plan keeps.
    #[inline]
    pub fn value(&self, cell: Cell) -> u32 {
        let (ring, position) = self.plan.spiral.locate(cell);
        self.finished.get(ring)[position]
    }

    fn cells_done(&self) -> u64 {
        self.plan.spiral.first_of_ring(self.finished.count)
    }

    pub fn fraction_done(&self) -> f64 {
        self.cells_done() as f64 / self.plan.spiral.cells_within(self.plan.radius) as f64
    }

    /// The estimated time of the rings so far, in nanoseconds.
    pub fn nanos_spent(&self) -> f64 {
        self.plan.nanos_per_cell() * self.cells_done() as f64
    }

    /// The memory held now.
    pub fn bytes(&self) -> u64 {
        let first_kept = self.finished.count - self.finished.last.len() as u32;
        let kept_cells = self.cells_done() - self.plan.spiral.first_of_ring(first_kept);
        self.sets.bytes() + kept_cells * size_of::<u32>() as u64
    }

    /// Computes the next ring, and appends it to `values`.
    fn add_ring(&mut self, values: &mut Vec<u32>) {
        let sides = self.plan.spiral.sides(self.finished.count);
        let start = values.len();
        values.resize(start + sides.len() * sides[0].length, UNKNOWN);
        let ring = &mut values[start..];
        for (number, side) in sides.into_iter().enumerate() {
            let first_position = number * side.length;
            // The loops over a cell's lines are unrolled for the usual numbers of them.
            dispatch!(self.level, _simd => match self.plan.line_rules.len() {
                2 => self.fill_side(side, first_position, ring, 2),
                3 => self.fill_side(side, first_position, ring, 3),
                4 => self.fill_side(side, first_position, ring, 4),
                other => self.fill_side(side, first_position, ring, other),
            });
        }
        self.finished.count += 1;
        if self.plan.kept_rings > 0 {
            if self.finished.last.len() == self.plan.kept_rings as usize {
                self.finished.last.pop_front();
            }
            self.finished.last.push_back(ring.to_vec());
        }
    }

    /// Fills one side of `ring`, which starts at `first_position` there.
    #[inline(always)]
    fn fill_side(
        &mut self,
        side: Side,
        first_position: usize,
        ring: &mut [u32],
        lines_per_cell: usize,
    ) {
        let Self { plan, sets, finished, side_lines, .. } = self;
        side_lines.resize(side.length * lines_per_cell, 0);
        for (number, rule) in plan.line_rules.iter().enumerate() {
            rule.write_lines(side, &mut side_lines[number..], lines_per_cell);
        }
        for start in (0..side.length).step_by(BLOCK_CELLS) {
            let end = side.length.min(start + BLOCK_CELLS);
            let block = Block {
                positions: first_position + start..first_position + end,
                lines: &side_lines[start * lines_per_cell..end * lines_per_cell],
                lines_per_cell,
            };
            if plan.single_moves.is_empty() {
                sets.fill(&block, ring, |_, _, _| 0);
            } else {
                sets.fill(&block, ring, |ring, position, word| {
                    reached(plan, finished, ring, side.cell(position - first_position), word)
                });
            }
        }
    }
}

/// One word of the set of values that a cell of the unfinished `ring` reaches by single moves.
///
/// A later cell of that ring adds nothing, as its value is unknown yet, or lies in an earlier word.
fn reached(
    plan: &SpiralPlan,
    finished: &FinishedRings,
    ring: &[u32],
    (x, y): Cell,
    word: usize,
) -> u64 {
    let mut bits = 0;
    for &(a, b) in &plan.single_moves {
        let value = match plan.spiral.locate((x + a, y + b)) {
            (inner, position) if inner < finished.count => finished.get(inner)[position],
            (same, position) if same == finished.count => ring[position],
            _ => continue,
        } as usize;
        bits |= u64::from(value / WORD_BITS == word) << (value % WORD_BITS);
    }
    bits
}

impl Iterator for Rings {
    type Item = RingChunk;

    fn next(&mut self) -> Option<RingChunk> {
        let first = self.finished.count;
        let mut values = Vec::new();
        while self.finished.count <= self.plan.radius && values.len() < CHUNK_CELLS {
            self.add_ring(&mut values);
        }
        let rings = first..self.finished.count;
        (!rings.is_empty()).then_some(RingChunk { spiral: self.plan.spiral, rings, values })
    }
}
