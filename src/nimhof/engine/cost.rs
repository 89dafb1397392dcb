//! The time and the memory that a grid takes. The factors are fitted to measurements; see
//! docs/limits.md.

use super::ring::{DEPTH, Numbering};
use super::seen::{BLOCK_RUNS, Block, GROUP_BYTES, GROUP_WORDS, LANES, Word, page_bytes};
use super::strips::{Order, StripPlan};
use crate::nimhof::{Game, Rule};

/// The pages of a *patch*: the cells in which a block's lines cross its classes' antidiagonals once.
const PATCH_PAGES: f64 = 6.6;

impl StripPlan {
    /// About how many nanoseconds of one core it takes. More rules make more beams, and a long
    /// rule has more pages to fetch.
    pub fn cpu_nanos(&self, game: &Game) -> f64 {
        let cost = |rule: Rule| 1.5 + 0.25 * f64::from((rule.a() + rule.b()).min(DEPTH as u32));
        let each =
            self.rules(game).map(cost).sum::<f64>() * (self.rules(game).count() as f64).sqrt();
        let (width, height) =
            (self.size.width() as usize + DEPTH, self.size.height() as usize + LANES);
        let share = if self.order == Order::Rows { 1.0 } else { 0.5 };
        share * width as f64 * height as f64 * (each + 1.0)
    }

    /// An estimate of the peak memory.
    pub fn peak_bytes(&self, game: &Game) -> u64 {
        let rules: Vec<_> = self.rules(game).collect();
        let lines: f64 =
            rules.iter().map(|&rule| self.bytes_of_lines(rule, self.span(rule, &rules))).sum();
        // Antidiagonals fill only the triangle at the origin, where the values are smaller.
        let share = if self.order == Order::Rows { 1.0 } else { 0.5 };
        // Besides the strips under way, one is being handed on and one consumed.
        let rows = ((self.max_strips + 2) * self.thickness).min(self.size.height() as usize);
        (share * lines) as u64
            + rows as u64 * u64::from(self.size.width()) * size_of::<u32>() as u64
    }

    fn sides(&self) -> (f64, f64) {
        (self.size.width().into(), self.size.height().into())
    }

    /// How far apart the values are that a line of a rule holds in words which are not full.
    fn span(&self, rule: Rule, rules: &[Rule]) -> f64 {
        let (width, height) = self.sides();
        let cells = |rule: &Rule, more: f64| {
            ((width + more) / f64::from(rule.a())).min((height + more) / f64::from(rule.b()))
        };
        let mut lengths: Vec<_> = rules.iter().map(|rule| cells(rule, 0.0)).collect();
        lengths.sort_unstable_by(f64::total_cmp);
        // The values follow the longest lines. How far they stray from that depends on the others.
        let longest = lengths.pop().unwrap_or(0.0);
        let stray = lengths
            .iter()
            .sum::<f64>()
            .min(3.0 * lengths.last().unwrap_or(&0.0).min(width.min(height)));

        // A row or a column fills its words as it goes. Other lines leave them behind, and the
        // values move on by a step of theirs for each of the shortest rule.
        let is_parallel = |other: &&Rule| other.cmp_slope(rule.a().into(), rule.b().into()).is_eq();
        let fills =
            (rule.a() == 0 || rule.b() == 0) && rules.iter().filter(is_parallel).count() == 1;
        let pace = |part: fn(Rule) -> u32| {
            let least = rules.iter().map(|&rule| part(rule)).filter(|&part| part > 0).min();
            least.map_or(0.0, |least| f64::from(part(rule)) / f64::from(least))
        };
        let along = (cells(&rule, LANES as f64) * pace(Rule::a).max(pace(Rule::b))).min(longest);
        let is_short = (rule.a() + rule.b()) as usize <= DEPTH;
        (1.1 * stray).max(
            along
                * if fills {
                    0.0
                } else if is_short {
                    1.2
                } else {
                    0.65
                },
        )
    }

    /// The memory of a rule's live lines: a few pages for each patch that they cross, but no more
    /// than their `span` of values fills.
    fn bytes_of_lines(&self, rule: Rule, span: f64) -> f64 {
        let ((width, height), numbering) = (self.sides(), Numbering::new(rule, self.size));
        let (a, b, runs) = (f64::from(rule.a()), f64::from(rule.b()), numbering.runs_in(0));
        let (lanes, margin) = (LANES as f64, 2.0 * (LANES + DEPTH) as f64);
        let (live, all) =
            (a * self.live_rows() as f64 + b * (width + margin), a * height + b * width);
        let shelves =
            (live.min(all + a * lanes + b * margin) / (a + b) + b.min(height)) / lanes + 3.0;
        let blocks = shelves * numbering.period.div_ceil(BLOCK_RUNS) as f64;
        let patches =
            (width * height / lanes + width + height) / runs as f64 * (1.8 * live / all).min(1.0);
        let held = |each: f64| (patches * PATCH_PAGES).min(blocks.min(patches) * each);
        let words = span / f64::from(Word::BITS);
        let groups = held(words / GROUP_WORDS as f64 + 6.5);
        1.05 * blocks * size_of::<Block>() as f64
            + held(words) * page_bytes(runs) as f64
            + groups * GROUP_BYTES as f64
    }
}
