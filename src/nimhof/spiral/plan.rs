//! How the values of a spiral are computed up to some radius, and what that costs.

use super::line_sets::{LineSets, WORD_BITS};
use super::path::{Side, Spiral};
use crate::error::Result;
use crate::nimhof::values::estimate::{Estimate, ScanBytes};
use crate::nimhof::{Cell, Game, Region};

/// The time of each line of a cell, as measured for the queens at the radius 4000. It is less for
/// a spiral that fits the cache, and for one whose sets have few words.
const NANOS_PER_LINE: f64 = 8.0;
const NANOS_PER_LINE_OF_FEW_WORDS: f64 = 1.5;
/// The time of each single move of a cell, as measured for the knight.
const NANOS_PER_MOVE: f64 = 4.0;
/// How many times [`Game::value_bound`] exceeds the greatest value, at least, in the games of the
/// catalogue.
const BOUND_PER_VALUE: usize = 2;

/// The number of cells at which a chunk of rings ends: some milliseconds of work.
pub(crate) const CHUNK_CELLS: usize = 1 << 18;

#[derive(Clone)]
pub(crate) struct SpiralPlan {
    pub(super) spiral: Spiral,
    pub(super) radius: u32,
    /// The rules whose lines keep a set of values.
    pub(super) line_rules: Vec<LineRule>,
    pub(super) line_count: usize,
    /// The moves of all other rules, in both directions.
    pub(super) single_moves: Vec<Cell>,
    /// The most words in a set of values.
    pub(super) max_words: usize,
    /// Whether only the values up to some small one are wanted.
    has_few_words: bool,
    /// The number of finished rings whose values are kept.
    pub(super) kept_rings: u32,
}

impl SpiralPlan {
    /// The plan for the rings that hold a region, which is refused if it is past the limit.
    pub fn of_region(game: &Game, spiral: Spiral, region: Region) -> Result<Self> {
        let radius = spiral.radius_of(region);
        spiral.within(radius).map(|_| Self::new(game, spiral, radius))
    }

    /// The plan for the rings up to `radius`.
    pub fn new(game: &Game, spiral: Spiral, radius: u32) -> Self {
        let mut plan = Self {
            spiral,
            radius,
            line_rules: Vec::new(),
            line_count: 0,
            single_moves: Vec::new(),
            max_words: game.most_moves_within(radius) as usize / WORD_BITS + 1,
            has_few_words: false,
            kept_rings: 0,
        };
        for rule in game.essential_rules() {
            let steps = rule.steps_across(radius) as i32;
            if steps == 0 {
                continue;
            }
            let (a, b) = (rule.step().0 as i32, rule.step().1 as i32);
            // A long rule has many lines with few cells each, so their sets would be mostly empty.
            if rule.bound().is_none() && a.abs().max(b.abs()) <= steps {
                let lines = LineRule::new((a, b), radius as i32, plan.line_count);
                plan.line_count += lines.count();
                plan.line_rules.push(lines);
            } else {
                let moves = (1..=steps).flat_map(|i| [(i * a, i * b), (-i * a, -i * b)]);
                plan.single_moves.extend(moves);
            }
        }
        let longest_move = plan.single_moves.iter().map(|&step| spiral.ring_of(step)).max();
        Self { kept_rings: longest_move.unwrap_or(0), ..plan }
    }

    /// The plan that keeps every value, so that they can be read in any order.
    pub fn keeping_all(self) -> Self {
        Self { kept_rings: self.radius + 1, ..self }
    }

    /// The plan that finds only the cells with values up to `value`. Some others stay unknown.
    pub fn up_to_value(self, value: u32) -> Self {
        Self { max_words: value as usize / WORD_BITS + 1, has_few_words: true, ..self }
    }

    /// The most cells that can have one value. No line has it twice.
    pub fn most_cells_of_a_value(&self) -> u64 {
        let lines = self.line_rules.iter().map(|rule| rule.count() as u64);
        lines.fold(self.spiral.cells_within(self.radius), u64::min)
    }

    pub(super) fn nanos_per_cell(&self) -> f64 {
        let per_line =
            if self.has_few_words { NANOS_PER_LINE_OF_FEW_WORDS } else { NANOS_PER_LINE };
        per_line * self.line_rules.len() as f64 + NANOS_PER_MOVE * self.single_moves.len() as f64
    }

    pub fn estimate(&self) -> Estimate {
        let cells = self.spiral.cells_within(self.radius);
        let first_kept = self.radius.saturating_sub(self.kept_rings);
        let kept_cells = cells - self.spiral.first_of_ring(first_kept);
        // One chunk is read while the next is filled, and each may have doubled as it grew.
        let chunk_cells = 4 * cells.min(2 * CHUNK_CELLS as u64);
        let side_lines = 2 * u64::from(self.radius) * self.line_rules.len() as u64;
        let bytes_with = |words| {
            let numbers = kept_cells + chunk_cells + side_lines;
            numbers * size_of::<u32>() as u64 + LineSets::bytes_for(self.line_count, words)
        };
        let likely_words = if self.has_few_words {
            self.max_words
        } else {
            self.max_words.div_ceil(BOUND_PER_VALUE)
        };
        Estimate {
            cells,
            cpu_nanos: self.nanos_per_cell() * cells as f64,
            bytes: ScanBytes { likely: bytes_with(likely_words), most: bytes_with(self.max_words) },
        }
    }
}

/// The numbers of the lines of one rule.
///
/// In coordinates (u, v) in which the rule's step is (p, q) with p > 0, each line has one cell with
/// 0 <= u < p. That cell gives the line its number.
#[derive(Clone, Copy)]
pub(super) struct LineRule {
    /// Whether u is y. It is x for a rule that leaves y as it is.
    runs_along_y: bool,
    p: i32,
    q: i32,
    /// A bound on the size of v in the cells that number the lines.
    max_v: i32,
    first_number: usize,
}

impl LineRule {
    /// The lines within a radius, numbered from `first_number`. The step points to rising y, or
    /// else to rising x.
    fn new((a, b): (i32, i32), radius: i32, first_number: usize) -> Self {
        let runs_along_y = b > 0;
        let (p, q) = if runs_along_y { (b, a) } else { (a, b) };
        Self { runs_along_y, p, q, max_v: radius + (radius / p + 1) * q.abs(), first_number }
    }

    fn count(self) -> usize {
        self.p as usize * (2 * self.max_v as usize + 1)
    }

    fn in_own_coordinates(self, (x, y): Cell) -> (i32, i32) {
        if self.runs_along_y { (y, x) } else { (x, y) }
    }

    fn line_of(self, cell: Cell) -> u32 {
        let (u, v) = self.in_own_coordinates(cell);
        let (u, v) = (u.rem_euclid(self.p), v - u.div_euclid(self.p) * self.q);
        self.first_number as u32 + (u * (2 * self.max_v + 1) + v + self.max_v) as u32
    }

    /// Writes the line of each cell of a side to every `stride`-th place of `lines`.
    #[inline(always)]
    pub fn write_lines(self, side: Side, lines: &mut [u32], stride: usize) {
        // From a cell to the p-th after it, the line's number always changes by the same amount.
        let period = self.p as usize;
        let (along, across) = self.in_own_coordinates(side.step);
        let change = self.p * across - self.q * along;
        for first in 0..period.min(side.length) {
            let mut line = self.line_of(side.cell(first));
            for place in lines[first * stride..].iter_mut().step_by(period * stride) {
                *place = line;
                line = line.wrapping_add_signed(change);
            }
        }
    }
}
