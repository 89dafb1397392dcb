//! The losing positions, found without the grid.
//!
//! A cell is a zero exactly when none of its lines holds an earlier zero. With `[1,0]` and `[0,1]`
//! among the rules, every column has one.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u64x4};

use super::taken::{Taken, WINDOW};
use super::{Game, Rule};
use crate::count::require_within;
use crate::error::{Result, refuse};

/// The y of the zero in each column x = 0, 1, 2, ...
///
/// ```
/// let wythoff = nimsieve::oeis::game("wythoff")?;
/// let zeros: Vec<_> = nimsieve::nimhof::Zeros::new(&wythoff, 7)?.collect();
/// assert_eq!(zeros, [0, 2, 1, 5, 7, 3, 10, 4]);
/// # Ok::<(), nimsieve::Error>(())
/// ```
pub struct Zeros {
    rules: Vec<RuleLines>,
    level: Level,
    columns_left: u64,
    found: std::vec::IntoIter<u64>,
}

/// Columns found at a time.
const BATCH: u64 = 1 << 12;

/// The lines of one rule `[a,b]` that hold a zero. Each class `x mod a` has a stretch of numbers,
/// in which the cell (x, y+1) is on the line after that of (x, y).
struct RuleLines {
    taken: Taken,
    layout: Layout,
    /// For each class, the longest run of taken lines found so far.
    runs: Vec<Range<usize>>,
    class: usize,
    /// The line of the current column's cell at y = 0.
    foot: usize,
}

#[derive(Clone, Copy)]
struct Layout {
    a: usize,
    b: usize,
    /// How far the foot moves down over all columns.
    descent: usize,
    stretch: usize,
}

impl Zeros {
    /// The last column that can be asked for.
    pub const MAX_X: u64 = 1_000_000_000;

    /// The zeros of the columns `0..=last_x`. The game must have `[1,0]` and `[0,1]`.
    pub fn new(game: &Game, last_x: u64) -> Result<Self> {
        Self::at_level(game, last_x, Level::new())
    }

    pub(crate) fn at_level(game: &Game, last_x: u64, level: Level) -> Result<Self> {
        Self::require_axes(game)?;
        require_within("the last column", last_x, Self::MAX_X)?;
        if Self::estimate(game, last_x) > 1 << 36 {
            refuse!("these rules are too long for so many columns; ask for fewer columns");
        }
        let lines = |layout: Layout| RuleLines {
            taken: Taken::new(layout.a * layout.stretch),
            layout,
            runs: vec![0..0; layout.a],
            class: 0,
            foot: layout.descent,
        };
        Ok(Self {
            rules: layouts(game, last_x).map(lines).collect(),
            level,
            columns_left: last_x + 1,
            found: Vec::new().into_iter(),
        })
    }

    pub(crate) fn require_axes(game: &Game) -> Result<()> {
        for rule in [Rule::ROW, Rule::COLUMN] {
            if !game.rules().contains(&rule) {
                refuse!(
                    "the game lacks {rule}, so its zeros do not pair columns with rows; add that rule"
                );
            }
        }
        Ok(())
    }

    /// The columns not yet handed out.
    pub(crate) fn columns_left(&self) -> u64 {
        self.columns_left + self.found.len() as u64
    }

    /// The memory reserved.
    pub(crate) fn estimate(game: &Game, last_x: u64) -> u64 {
        let bytes =
            |layout: Layout| (layout.a as u64).saturating_mul(layout.stretch as u64 / 7 + 16);
        layouts(game, last_x)
            .map(bytes)
            .fold(0, u64::saturating_add)
    }

    #[inline(always)]
    fn find<S: Simd>(&mut self, simd: S, columns: u64) -> Vec<u64> {
        let mut found = Vec::with_capacity(columns as usize);
        for _ in 0..columns {
            let y = self.lowest_free(simd);
            self.rules
                .iter_mut()
                .for_each(|rule| rule.take_and_move_on(y));
            found.push(y as u64);
        }
        found
    }

    /// The lowest y whose lines are all free. Between two beams the lines of one rule are all
    /// taken, and are skipped; within a beam, a window of y is tested at once.
    #[inline(always)]
    fn lowest_free<S: Simd>(&mut self, simd: S) -> usize {
        let mut y = 0;
        loop {
            for rule in &mut self.rules {
                y = rule
                    .taken
                    .skip_full(rule.foot + y, &mut rule.runs[rule.class])
                    - rule.foot;
            }
            let mut taken = u64x4::splat(simd, 0);
            for rule in &self.rules {
                taken |= rule.taken.window(simd, rule.foot + y);
            }
            let word = taken.simd_eq(u64::MAX).to_bitmask().trailing_ones() as usize;
            if let Some(taken) = taken.as_slice().get(word) {
                return y + 64 * word + taken.trailing_ones() as usize;
            }
            y += WINDOW;
        }
    }
}

impl RuleLines {
    /// Takes the line of the current column's zero.
    #[inline(always)]
    fn take_and_move_on(&mut self, y: usize) {
        let Layout { a, b, stretch, .. } = self.layout;
        self.taken.insert(self.foot + y);
        self.class += 1;
        self.foot += stretch;
        if self.class == a {
            self.class = 0;
            self.foot -= a * stretch + b;
        }
    }
}

/// A rule with `a = 0` is left out, as no column has an earlier zero.
fn layouts(game: &Game, last_x: u64) -> impl Iterator<Item = Layout> {
    let steps = move |rule: Rule| last_x.checked_div(rule.a().into()).unwrap_or(0) as usize;
    // Each earlier zero of a class rules out at most one y.
    let highest: usize = game.essential_rules().map(steps).sum();
    let rules = game.essential_rules();
    let moving = rules.filter(move |&rule| steps(rule) > 0 && rule.b() as usize <= highest);
    moving.map(move |rule| {
        let (a, b) = (rule.a() as usize, rule.b() as usize);
        let descent = b.saturating_mul(steps(rule) + 1);
        Layout {
            a,
            b,
            descent,
            stretch: descent.saturating_add(highest + 1),
        }
    })
}

impl Iterator for Zeros {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        if self.found.len() == 0 {
            let columns = self.columns_left.min(BATCH);
            self.columns_left -= columns;
            self.found = dispatch!(self.level, simd => self.find(simd, columns)).into_iter();
        }
        self.found.next()
    }
}
