//! The time and the memory that a [`StripPlan`] takes, for jobs to refuse or announce their work.
//!
//! The formulas follow the layout in [`seen`](super::seen), whose terms they use. Their
//! [`factors`](super::factors) are fitted to measurements, and are not proved. Only the bound
//! [`StripPlan::max_bytes`] needs none.

use super::coordinates::Coordinates;
use super::factors::CostFactors;
use super::geometry::{SingleMove, Step, TILE_DEPTH};
use super::ring::Numbering;
use super::seen::{BLOCK_RUNS, Block, GROUP_BYTES, GROUP_WORDS, LANES, Word, page_bytes};
use super::strips::StripPlan;
use crate::nimhof::polygon::LinearForm;

impl StripPlan {
    /// About how many nanoseconds of one core the plan takes. More rules make more beams, and a
    /// long rule has more pages to fetch.
    pub fn cpu_nanos(&self, factors: &CostFactors) -> f64 {
        let nanos_of = |rule: &Step| {
            let length = (rule.a + rule.b).min(TILE_DEPTH as u32);
            factors.nanos_per_rule + factors.nanos_per_rule_length * f64::from(length)
        };
        let rule_count = self.rules.len() as f64;
        let nanos_of_rules = self.rules.iter().map(nanos_of).sum::<f64>() * rule_count.sqrt();
        let nanos_of_single = |single: &SingleMove| {
            if single.is_near() { factors.nanos_per_near_move } else { factors.nanos_per_far_move }
        };
        // More rules make more words, in each of which the single moves are looked at.
        let nanos_of_singles =
            self.singles.iter().map(nanos_of_single).sum::<f64>() * (1.0 + rule_count);
        let nanos_of_spread = factors.nanos_per_spread * self.spread().sqrt() * rule_count;
        // Tiles are slanted, so they reach past the cells.
        let columns = self.computed.extent(self.coordinates.column);
        let rows = self.computed.extent(self.coordinates.row);
        let overhang = TILE_DEPTH * (rows + LANES) + LANES * columns;
        (self.computed.cells() as f64 + overhang as f64)
            * (nanos_of_rules + nanos_of_singles + nanos_of_spread + factors.nanos_per_cell)
    }

    /// How much more the piles differ between the rows of a tile than in the grid's own
    /// coordinates. The tile's values differ by about as much, and so lie in more words.
    fn spread(&self) -> f64 {
        let next_row = self.coordinates.position(0, 1);
        let spread = |form: LinearForm| {
            (LANES * form.at(next_row).unsigned_abs() as usize).min(self.computed.extent(form))
        };
        let of_piles = (spread(LinearForm::X) + spread(LinearForm::Y)).saturating_sub(LANES);
        // No value is greater than the number of moves.
        let moves: f64 = self.rules.iter().map(|&rule| self.line_length(rule, 0.0)).sum();
        moves.min(of_piles as f64)
    }

    /// About the most cells on a line of a rule, in a grid that is `margin` wider and higher.
    fn line_length(&self, rule: Step, margin: f64) -> f64 {
        let Self { computed, coordinates, .. } = self;
        let step = coordinates.position(rule.a.into(), rule.b.into());
        let steps =
            |form: LinearForm| (computed.extent(form) as f64 + margin) / form.at(step).abs() as f64;
        computed.sides().iter().map(|side| steps(side.form)).fold(f64::INFINITY, f64::min)
    }

    /// An estimate of the peak memory.
    pub fn likely_bytes(&self, factors: &CostFactors) -> u64 {
        let width = self.live_columns() as f64;
        let height = self.computed.extent(self.coordinates.row) as f64;
        let lines = LineMemory { plan: self, factors, width, height };
        let bytes_of = |&rule: &Step| lines.bytes(rule, lines.span_of_values(rule));
        let filled_fraction = self.computed.cells() as f64 / (width * height);
        let line_bytes = filled_fraction.min(1.0) * self.rules.iter().map(bytes_of).sum::<f64>();
        line_bytes as u64 + self.value_bytes()
    }

    /// A bound on the peak memory: that with a page for every word of every live line.
    pub fn max_bytes(&self) -> u64 {
        // No value is greater than the number of moves.
        let moves: f64 = self.rules.iter().map(|&rule| self.line_length(rule, 0.0)).sum();
        let words = (moves as usize + self.singles.len()) / Word::BITS as usize + 1;
        let bytes_of = |&rule: &Step| {
            let numbering = Numbering::new(rule, self);
            let shelves = numbering.shelves_across(self.live_rows(), self.live_columns());
            let blocks = shelves as f64 * numbering.period.div_ceil(BLOCK_RUNS) as f64;
            blocks * Block::max_bytes(numbering.runs_in(0), words) as f64
        };
        let line_bytes: f64 = self.rules.iter().map(bytes_of).sum();
        (line_bytes + self.value_bytes() as f64) as u64
    }

    /// The memory of the values that are held: in strips, and for the single moves.
    fn value_bytes(&self) -> u64 {
        // Besides the strips under way, one is being handed on and one consumed.
        let strips = self.strip_coordinates();
        let lines = ((self.max_strips + 2) * self.thickness).min(self.kept.extent(strips.row));
        let strip_cells = lines * self.kept.widest(strips.column, strips.row, 1);
        ((strip_cells + self.finished_cells()) * size_of::<u32>()) as u64
    }

    /// The most cells in the finished tiles that are kept for the single moves.
    fn finished_cells(&self) -> usize {
        if self.singles.is_empty() {
            return 0;
        }
        let Coordinates { column, row } = self.strip_coordinates();
        let live_lines = self.reach_of_singles() + self.max_strips * self.thickness;
        let lines = live_lines.min(self.line_count()) + TILE_DEPTH;
        lines * (self.computed.widest(column, row, self.thickness) + 2 * (LANES + TILE_DEPTH))
    }
}

/// The estimate of the memory of a plan's lines, which takes its cells for a rectangle.
struct LineMemory<'a> {
    plan: &'a StripPlan,
    factors: &'a CostFactors,
    width: f64,
    height: f64,
}

impl LineMemory<'_> {
    /// How far apart the values are that a line of a rule holds in words which are not full.
    fn span_of_values(&self, rule: Step) -> f64 {
        let Self { plan: StripPlan { rules, .. }, factors, width, height } = *self;
        let mut lengths: Vec<_> =
            rules.iter().map(|&rule| self.plan.line_length(rule, 0.0)).collect();
        lengths.sort_unstable_by(f64::total_cmp);
        // The values follow the longest lines. How far they *stray* from that depends on the
        // others.
        let longest = lengths.pop().unwrap_or(0.0);
        let next_longest = lengths.last().unwrap_or(&0.0).min(width.min(height));
        let stray = lengths.iter().sum::<f64>().min(factors.max_stray_lengths * next_longest);

        // The values also *drift* along a line: in one of its steps, by as many steps of the rule
        // with the least part as fit into it.
        let drift_per_step = |part: fn(Step) -> u32| {
            let least = rules.iter().map(|&rule| part(rule)).filter(|&part| part > 0).min();
            least.map_or(0.0, |least| f64::from(part(rule)) / f64::from(least))
        };
        let pace = drift_per_step(|rule| rule.a).max(drift_per_step(|rule| rule.b));
        let drift = (self.plan.line_length(rule, LANES as f64) * pace).min(longest);

        // A row or a column fills its words as it goes, unless a parallel rule shares its values.
        let is_parallel = |other: &&Step| other.is_parallel_to(rule);
        let step = self.plan.coordinates.position(rule.a.into(), rule.b.into());
        let is_on_axis = step.0 == 0 || step.1 == 0;
        let span_per_drift = if is_on_axis && rules.iter().filter(is_parallel).count() == 1 {
            0.0
        } else if (rule.a + rule.b) as usize <= TILE_DEPTH {
            factors.span_per_drift_short
        } else {
            factors.span_per_drift_long
        };
        (factors.span_per_stray * stray).max(drift * span_per_drift) + self.plan.spread()
    }

    /// The memory of a rule's live lines: a few pages for each patch that they cross, but no more
    /// than their `span` of values fills.
    fn bytes(&self, rule: Step, span: f64) -> f64 {
        let Self { plan, factors, width, height } = *self;
        let (a, b) = (f64::from(rule.a), f64::from(rule.b));
        let numbering = Numbering::new(rule, plan);
        let runs_per_block = numbering.runs_in(0);
        let lanes = LANES as f64;
        let margin = 2.0 * (LANES + TILE_DEPTH) as f64;

        let live_lines = a * plan.live_rows() as f64 + b * (width + margin);
        let all_lines = a * height + b * width;
        let ranks = live_lines.min(all_lines + a * lanes + b * margin) / (a + b) + b.min(height);
        let shelves = ranks / lanes + factors.extra_shelves;
        let blocks = shelves * numbering.period.div_ceil(BLOCK_RUNS) as f64;

        let all_patches = (width * height / lanes + width + height) / runs_per_block as f64;
        let patches = all_patches * (factors.live_patch_factor * live_lines / all_lines).min(1.0);
        let pages_per_patch =
            factors.pages_per_patch + factors.pages_per_spread * plan.spread().sqrt();
        let in_all_blocks =
            |per_block: f64| (patches * pages_per_patch).min(blocks.min(patches) * per_block);
        let words = span / f64::from(Word::BITS);
        let pages = in_all_blocks(words);
        let groups = in_all_blocks(words / GROUP_WORDS as f64 + factors.extra_groups);
        factors.block_overhead * blocks * size_of::<Block>() as f64
            + pages * page_bytes(runs_per_block) as f64
            + groups * GROUP_BYTES as f64
    }
}
