//! The losing positions, found without the grid.
//!
//! A cell is a zero exactly when none of its lines holds an earlier zero. With `[1,0]` and `[0,1]`
//! among the rules, every column has one.
//!
//! The search finds any value: in a column, each goes to the lowest y whose lines are free of
//! it, and that no lower value has taken.
//!
//! A search by rows is a search by columns in the transposed game. Apart from the methods of
//! [`Zeros`] that say otherwise, x and y in this module are those of the game that is searched.

use std::fmt;
use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u64x4};

use super::direction::SearchDirection;
use super::recent::{RecentColumns, single_moves};
use super::taken::{TakenLines, VECTOR_BITS};
use crate::count::require_within;
use crate::error::{Result, refuse};
use crate::nimhof::{Game, Rule};

/// The y of the zero, or of another value, in each column x = 0, 1, 2, ...
///
/// If a rule raises x, the search goes [by rows](SearchDirection) instead. The items are then the x
/// for y = 0, 1, 2, ..., and what is said here of columns holds for rows.
///
/// ```
/// let wythoff = nimsieve::oeis::game("wythoff")?;
/// let zeros: Vec<_> = nimsieve::nimhof::Zeros::new(&wythoff, 7)?.collect();
/// assert_eq!(zeros, [0, 2, 1, 5, 7, 3, 10, 4]);
///
/// let queens = nimsieve::nimhof::Zeros::new(&"[1,0] [1,1] [0,1] [-1,1]".parse()?, 3)?;
/// assert!(queens.positions().eq([(0, 0), (2, 1), (4, 2), (1, 3)]));
/// # Ok::<(), nimsieve::Error>(())
/// ```
pub struct Zeros {
    direction: SearchDirection,
    /// Where each value up to the one sought has been found.
    by_value: Vec<FoundPlaces>,
    /// The y of the lower values in the current column, as a list and as a set.
    lower_list: Vec<usize>,
    lower_set: TakenLines,
    /// The number of looks at a rule's lines.
    probes: u64,
    level: Level,
    columns_left: u64,
    /// The y of the columns that have been found and not yet handed out.
    found: std::vec::IntoIter<u64>,
    found_columns: u64,
    /// The number of the positions found that have x <= y in the caller's game.
    found_pairs: u64,
}

/// The places of one value in the earlier columns, as each kind of rule needs them.
struct FoundPlaces {
    rules: Vec<RuleLines>,
    recent: Option<RecentColumns>,
}

/// Columns found at a time, so that choosing the vector code costs nothing for each.
const BATCH_COLUMNS: u64 = 1 << 12;
/// The most memory that is asked for. Some systems grant any amount, and end the process when it is
/// used.
const MAX_BYTES: u64 = 64 << 30;
/// The measured time of one look at a rule's lines.
const NANOS_PER_PROBE: f64 = 4.0;
/// The least time that a rule takes in one column, as measured.
const MIN_NANOS_PER_RULE: f64 = 16.0;

/// The lines of one rule that hold one value, and where the current column lies among them.
struct RuleLines {
    taken: TakenLines,
    layout: LineNumbers,
    /// For each class, the longest run of taken lines found so far.
    runs: Vec<Range<usize>>,
    /// The class of the current column.
    class: usize,
    /// The line of the current column's cell at y = 0.
    base_line: usize,
}

/// How the lines of the rule `[a,b]` are numbered. The cell (x, y) is on the line
///
/// ```text
/// (x % a) * stretch + descent - b * (x / a) + y
/// ```
///
/// which a move does not change. So the cells of a column are on consecutive lines. `x % a` is the
/// column's *class*.
#[derive(Clone, Copy)]
struct LineNumbers {
    a: usize,
    b: isize,
    /// If b is positive, `b` times the steps of the rule across all columns, and one more. It keeps
    /// the numbers positive.
    descent: usize,
    /// The number of lines in each class.
    stretch: usize,
}

impl Zeros {
    /// The last column that can be asked for.
    pub const MAX_X: u64 = 1_000_000_000;

    /// The greatest value that can be asked for.
    pub const MAX_VALUE: u32 = 255;

    /// The zeros of the columns `0..=last_x`, where `last_x` is at least 1. The game must have a
    /// [`SearchDirection`].
    pub fn new(game: &Game, last_x: u64) -> Result<Self> {
        Self::of_value(game, 0, last_x)
    }

    /// The cells with a value in the columns `0..=last_x`. They take about `value + 1` times the
    /// time and the memory of the zeros.
    pub fn of_value(game: &Game, value: u32, last_x: u64) -> Result<Self> {
        Self::at_level(game, value, last_x, Level::new())
    }

    pub(crate) fn at_level(game: &Game, value: u32, last_x: u64, level: Level) -> Result<Self> {
        let direction = SearchDirection::of(game)?;
        Self::require_value(value)?;
        require_within("the last column", last_x, 1..=Self::MAX_X)?;
        if Self::peak_bytes(game, value, last_x) > MAX_BYTES {
            refuse!("these rules are too long for so many columns; ask for fewer columns");
        }
        let game = &searched(game);
        let lines = |layout: LineNumbers| RuleLines {
            taken: TakenLines::new(layout.a * layout.stretch),
            layout,
            runs: vec![0..0; layout.a],
            class: 0,
            base_line: layout.descent,
        };
        let lower_set_len = if value > 0 { highest(game, value, last_x) + 1 } else { 0 };
        let nothing_found = |_| FoundPlaces {
            rules: layouts(game, value, last_x).map(lines).collect(),
            recent: RecentColumns::new(game, last_x),
        };
        Ok(Self {
            direction,
            by_value: (0..=value).map(nothing_found).collect(),
            lower_list: Vec::new(),
            lower_set: TakenLines::new(lower_set_len),
            probes: 0,
            level,
            columns_left: last_x + 1,
            found: Vec::new().into_iter(),
            found_columns: 0,
            found_pairs: 0,
        })
    }

    /// Whether the search goes by columns or by rows.
    pub fn direction(&self) -> SearchDirection {
        self.direction
    }

    /// The positions that are left, each as (x, y), in either direction.
    pub fn positions(self) -> impl Iterator<Item = (u64, u64)> {
        let direction = self.direction;
        (self.next_column()..).zip(self).map(move |place| direction.orient(place))
    }

    pub(crate) fn require_value(value: u32) -> Result<()> {
        if value > Self::MAX_VALUE {
            refuse!(
                "the value {value} is past the limit of {}; find it in a grid instead",
                Self::MAX_VALUE
            );
        }
        Ok(())
    }

    /// The memory that a search reserves.
    pub(crate) fn peak_bytes(game: &Game, value: u32, last_x: u64) -> u64 {
        let game = &searched(game);
        // A byte for 7 lines covers their bits and the tree over those. A class's run takes 16
        // bytes.
        let bytes =
            |layout: LineNumbers| (layout.a as u64).saturating_mul(layout.stretch as u64 / 7 + 16);
        let per_value = layouts(game, value, last_x)
            .map(bytes)
            .fold(RecentColumns::bytes(game, last_x), u64::saturating_add);
        // Each value from 0 on has its lines, and `lower_set` takes no more than those of one.
        per_value.saturating_mul(u64::from(value) + 1 + u64::from(value > 0))
    }

    /// About how many nanoseconds a search takes at least. A game of many rules can take far
    /// longer.
    pub(crate) fn cpu_nanos(game: &Game, value: u32, last_x: u64) -> f64 {
        MIN_NANOS_PER_RULE * game.rules().len() as f64 * f64::from(value + 1) * last_x as f64
    }

    /// About how many nanoseconds the search has taken so far.
    pub(crate) fn nanos_spent(&self) -> f64 {
        NANOS_PER_PROBE * self.probes as f64
    }

    fn next_column(&self) -> u64 {
        self.found_columns - self.found.len() as u64
    }

    /// The number of positions handed out so far that have x <= y in the caller's game.
    pub(super) fn pairs_handed_out(&self) -> u64 {
        self.found_pairs - self.count_waiting_pairs()
    }

    /// The number of positions with x <= y that have been found and not yet handed out.
    fn count_waiting_pairs(&self) -> u64 {
        let waiting = (self.next_column()..).zip(self.found.as_slice().iter().copied());
        waiting.map(|place| self.direction.orient(place)).filter(|(x, y)| x <= y).count() as u64
    }

    #[inline(always)]
    fn find<S: Simd>(&mut self, simd: S, columns: u64) -> Vec<u64> {
        // A test for single moves in each probe would slow the other games by a few percent.
        match self.by_value[0].recent {
            Some(_) => self.find_with::<S, true>(simd, columns),
            None => self.find_with::<S, false>(simd, columns),
        }
    }

    #[inline(always)]
    fn find_with<S: Simd, const HAS_SINGLES: bool>(&mut self, simd: S, columns: u64) -> Vec<u64> {
        let mut found = Vec::with_capacity(columns as usize);
        let Self { by_value, lower_list, lower_set, probes, .. } = self;
        let (sought, below) = by_value.split_last_mut().expect("the value 0 is always there");
        for _ in 0..columns {
            for places in &mut *below {
                let y = take_lowest::<S, HAS_SINGLES>(simd, places, Some(lower_set), probes);
                lower_set.insert(y);
                lower_list.push(y);
            }
            let excluded = (!below.is_empty()).then_some(&*lower_set);
            found.push(take_lowest::<S, HAS_SINGLES>(simd, sought, excluded, probes) as u64);
            lower_list.drain(..).for_each(|y| lower_set.remove(y));
        }
        found
    }
}

/// Takes the lowest y whose lines are all free, that no single move rules out, and that is not
/// among the `lower`. Between two beams the lines of one rule are all taken, and are skipped;
/// within a beam, a vector of y is tested at once.
#[inline(always)]
fn take_lowest<S: Simd, const HAS_SINGLES: bool>(
    simd: S,
    FoundPlaces { rules, recent }: &mut FoundPlaces,
    lower: Option<&TakenLines>,
    probes: &mut u64,
) -> usize {
    let (rules, mut recent) = (&mut rules[..], recent.as_mut().filter(|_| HAS_SINGLES));
    let mut y = 0;
    loop {
        *probes += rules.len() as u64;
        for rule in &mut *rules {
            y = rule.taken.skip_full(rule.base_line + y, &mut rule.runs[rule.class])
                - rule.base_line;
        }
        let mut taken = match lower {
            Some(lower) => lower.members_from(simd, y),
            None => u64x4::splat(simd, 0),
        };
        for rule in &*rules {
            taken |= rule.taken.members_from(simd, rule.base_line + y);
        }
        if let Some(recent) = &recent {
            for ruled_out in recent.ruled_out() {
                taken |= only_bit(simd, (ruled_out - y as i64) as u64);
            }
        }
        // The first word with a free bit, or one past the end if there is none.
        let word = taken.simd_eq(u64::MAX).to_bitmask().trailing_ones() as usize;
        if let Some(bits) = taken.as_slice().get(word) {
            y += u64::BITS as usize * word + bits.trailing_ones() as usize;
            rules.iter_mut().for_each(|rule| rule.take_and_move_on(y));
            if let Some(recent) = &mut recent {
                recent.push(y);
            }
            return y;
        }
        y += VECTOR_BITS;
    }
}

/// A vector with just one bit set, or with none if `bit` is past its end.
#[inline(always)]
fn only_bit<S: Simd>(simd: S, bit: u64) -> u64x4<S> {
    let words = u64x4::from_slice(simd, &[0, 1, 2, 3]);
    let in_word = u64x4::splat(simd, 1 << (bit % u64::from(u64::BITS)));
    words.simd_eq(bit / u64::from(u64::BITS)).select(in_word, u64x4::splat(simd, 0))
}

impl RuleLines {
    /// Takes the line through (x, y) of the current column, and moves to the next column.
    #[inline(always)]
    fn take_and_move_on(&mut self, y: usize) {
        let LineNumbers { a, b, stretch, .. } = self.layout;
        self.taken.insert(self.base_line + y);
        self.class += 1;
        self.base_line += stretch;
        if self.class == a {
            self.class = 0;
            self.base_line = (self.base_line - a * stretch).wrapping_add_signed(-b);
        }
    }
}

/// The game whose columns are searched.
fn searched(game: &Game) -> Game {
    match SearchDirection::assumed_for(game) {
        SearchDirection::Columns => game.clone(),
        SearchDirection::Rows => game.transposed(),
    }
}

/// How often a rule's step fits into the columns. The rule must not raise x.
fn steps(rule: Rule, last_x: u64) -> usize {
    let (a, _) = rule.step();
    last_x.checked_div(a as u64).unwrap_or(0) as usize
}

/// The rules that have lines.
fn unbounded_rules(game: &Game) -> impl Iterator<Item = Rule> {
    game.essential_rules().filter(|rule| rule.bound().is_none())
}

/// A bound on y. Each lower value, each single move and each earlier cell of a class rules out at
/// most one.
fn highest(game: &Game, value: u32, last_x: u64) -> usize {
    let on_lines: usize = unbounded_rules(game).map(|rule| steps(rule, last_x)).sum();
    value as usize + single_moves(game, last_x).len() + on_lines
}

/// The numbering of each rule that can matter. One with `a = 0` cannot, as a column holds each
/// value once. Nor can one that is longer than the columns, or higher than any y.
fn layouts(game: &Game, value: u32, last_x: u64) -> impl Iterator<Item = LineNumbers> {
    let highest = highest(game, value, last_x);
    unbounded_rules(game).filter_map(move |rule| {
        let (a, b) = (rule.step().0 as usize, rule.step().1 as isize);
        let steps = steps(rule, last_x);
        let shift = b.unsigned_abs().saturating_mul(steps + 1);
        let descent = if b > 0 { shift } else { 0 };
        let stretch = shift.saturating_add(highest + 1);
        (steps > 0 && b.unsigned_abs() <= highest).then_some(LineNumbers { a, b, descent, stretch })
    })
}

impl Iterator for Zeros {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        if self.found.len() == 0 {
            let columns = self.columns_left.min(BATCH_COLUMNS);
            self.columns_left -= columns;
            self.found = dispatch!(self.level, simd => self.find(simd, columns)).into_iter();
            self.found_columns += columns;
            self.found_pairs += self.count_waiting_pairs();
        }
        self.found.next()
    }
}

impl fmt::Debug for Zeros {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Zeros").field("columns_left", &self.columns_left).finish_non_exhaustive()
    }
}
