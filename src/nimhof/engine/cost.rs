//! The time and the memory that a [`StripPlan`] takes, for jobs to refuse or announce their work.
//!
//! The formulas follow the layout in [`seen`](super::seen), whose terms they use. Their
//! [`factors`](super::factors) are fitted to measurements, and are not proved.

use super::factors::CostFactors;
use super::ring::{Numbering, TILE_DEPTH};
use super::seen::{BLOCK_RUNS, Block, GROUP_BYTES, GROUP_WORDS, LANES, Word, page_bytes};
use super::strips::{Order, StripPlan};
use crate::nimhof::{Game, Rule};

impl StripPlan {
    /// About how many nanoseconds of one core it takes. More rules make more beams, and a long
    /// rule has more pages to fetch.
    pub fn cpu_nanos(&self, game: &Game, factors: &CostFactors) -> f64 {
        let nanos_of = |rule: Rule| {
            let length = (rule.a() + rule.b()).min(TILE_DEPTH as u32);
            factors.nanos_per_rule + factors.nanos_per_rule_length * f64::from(length)
        };
        let rule_count = self.rules(game).count() as f64;
        let nanos_of_rules = self.rules(game).map(nanos_of).sum::<f64>() * rule_count.sqrt();
        // Tiles are slanted, so they reach past the grid.
        let (width, height) = self.sides();
        let cells = (width + TILE_DEPTH as f64) * (height + LANES as f64);
        self.filled_fraction() * cells * (nanos_of_rules + factors.nanos_per_cell)
    }

    /// An estimate of the peak memory.
    pub fn peak_bytes(&self, game: &Game, factors: &CostFactors) -> u64 {
        let rules: Vec<_> = self.rules(game).collect();
        let bytes_of = |&rule: &Rule| {
            self.line_bytes(rule, self.span_of_values(rule, &rules, factors), factors)
        };
        let line_bytes = self.filled_fraction() * rules.iter().map(bytes_of).sum::<f64>();
        // Besides the strips under way, one is being handed on and one consumed.
        let rows = ((self.max_strips + 2) * self.thickness).min(self.size.height() as usize);
        let strip_bytes = rows as u64 * u64::from(self.size.width()) * size_of::<u32>() as u64;
        line_bytes as u64 + strip_bytes
    }

    /// Antidiagonals fill only the triangle at the origin.
    fn filled_fraction(&self) -> f64 {
        match self.order {
            Order::Rows => 1.0,
            Order::Antidiagonals => 0.5,
        }
    }

    fn sides(&self) -> (f64, f64) {
        (self.size.width().into(), self.size.height().into())
    }

    /// The cells on the longest line of a rule, in a grid that is `margin` wider and higher.
    fn line_length(&self, rule: Rule, margin: f64) -> f64 {
        let (width, height) = self.sides();
        ((width + margin) / f64::from(rule.a())).min((height + margin) / f64::from(rule.b()))
    }

    /// How far apart the values are that a line of a rule holds in words which are not full.
    fn span_of_values(&self, rule: Rule, rules: &[Rule], factors: &CostFactors) -> f64 {
        let (width, height) = self.sides();
        let mut lengths: Vec<_> = rules.iter().map(|&rule| self.line_length(rule, 0.0)).collect();
        lengths.sort_unstable_by(f64::total_cmp);
        // The values follow the longest lines. How far they *stray* from that depends on the
        // others.
        let longest = lengths.pop().unwrap_or(0.0);
        let next_longest = lengths.last().unwrap_or(&0.0).min(width.min(height));
        let stray = lengths.iter().sum::<f64>().min(factors.max_stray_lengths * next_longest);

        // The values also *drift* along a line: in one of its steps, by as many steps of the rule
        // with the least part as fit into it.
        let drift_per_step = |part: fn(Rule) -> u32| {
            let least = rules.iter().map(|&rule| part(rule)).filter(|&part| part > 0).min();
            least.map_or(0.0, |least| f64::from(part(rule)) / f64::from(least))
        };
        let pace = drift_per_step(Rule::a).max(drift_per_step(Rule::b));
        let drift = (self.line_length(rule, LANES as f64) * pace).min(longest);

        // A row or a column fills its words as it goes, unless a parallel rule shares its values.
        let is_parallel = |other: &&Rule| other.cmp_slope(rule.a().into(), rule.b().into()).is_eq();
        let is_on_axis = rule.a() == 0 || rule.b() == 0;
        let span_per_drift = if is_on_axis && rules.iter().filter(is_parallel).count() == 1 {
            0.0
        } else if (rule.a() + rule.b()) as usize <= TILE_DEPTH {
            factors.span_per_drift_short
        } else {
            factors.span_per_drift_long
        };
        (factors.span_per_stray * stray).max(drift * span_per_drift)
    }

    /// The memory of a rule's live lines: a few pages for each patch that they cross, but no more
    /// than their `span` of values fills.
    fn line_bytes(&self, rule: Rule, span: f64, factors: &CostFactors) -> f64 {
        let (width, height) = self.sides();
        let (a, b) = (f64::from(rule.a()), f64::from(rule.b()));
        let numbering = Numbering::new(rule, self.size);
        let runs_per_block = numbering.runs_in(0);
        let lanes = LANES as f64;
        let margin = 2.0 * (LANES + TILE_DEPTH) as f64;

        let live_lines = a * self.live_rows() as f64 + b * (width + margin);
        let all_lines = a * height + b * width;
        let ranks = live_lines.min(all_lines + a * lanes + b * margin) / (a + b) + b.min(height);
        let shelves = ranks / lanes + factors.extra_shelves;
        let blocks = shelves * numbering.period.div_ceil(BLOCK_RUNS) as f64;

        let all_patches = (width * height / lanes + width + height) / runs_per_block as f64;
        let patches = all_patches * (factors.live_patch_factor * live_lines / all_lines).min(1.0);
        let in_all_blocks = |per_block: f64| {
            (patches * factors.pages_per_patch).min(blocks.min(patches) * per_block)
        };
        let words = span / f64::from(Word::BITS);
        let pages = in_all_blocks(words);
        let groups = in_all_blocks(words / GROUP_WORDS as f64 + factors.extra_groups);
        factors.block_overhead * blocks * size_of::<Block>() as f64
            + pages * page_bytes(runs_per_block) as f64
            + groups * GROUP_BYTES as f64
    }
}
