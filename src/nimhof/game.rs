//! Rules, and games as lists of rules. [`notation`](super::notation) reads them from text.

use std::cmp::Ordering;
use std::fmt;

use crate::error::{Result, refuse};

/// The rule `[a,b]`: a move takes `i*a` from pile x and `i*b` from pile y, for any `i >= 1`.
///
/// Rules are ordered by direction, from the x axis to the y axis, and then by length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    a: u32,
    b: u32,
}

impl Rule {
    /// `[1,0]`, which takes from pile x alone.
    pub(crate) const ROW: Self = Self { a: 1, b: 0 };
    /// `[0,1]`, which takes from pile y alone.
    pub(crate) const COLUMN: Self = Self { a: 0, b: 1 };

    /// The rule `[a,b]`. `[0,0]` is refused.
    pub fn new(a: u32, b: u32) -> Result<Self> {
        if (a, b) == (0, 0) {
            refuse!("the rule [0,0] takes nothing, so the game would never end; leave it out");
        }
        Ok(Self { a, b })
    }

    /// What one step takes from pile x.
    pub fn a(self) -> u32 {
        self.a
    }

    /// What one step takes from pile y.
    pub fn b(self) -> u32 {
        self.b
    }

    /// Compares the slope of this rule with that of the ray through (x, y).
    pub(crate) fn cmp_slope(self, x: u64, y: u64) -> Ordering {
        (u128::from(self.b) * u128::from(x)).cmp(&(u128::from(y) * u128::from(self.a)))
    }

    fn length(self) -> u64 {
        u64::from(self.a) + u64::from(self.b)
    }

    fn is_multiple_of(self, other: Self) -> bool {
        self.cmp_slope(other.a.into(), other.b.into()).is_eq()
            && self.length().is_multiple_of(other.length())
    }
}

impl Ord for Rule {
    fn cmp(&self, other: &Self) -> Ordering {
        self.cmp_slope(other.a.into(), other.b.into()).then(self.length().cmp(&other.length()))
    }
}

impl PartialOrd for Rule {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{},{}]", self.a, self.b)
    }
}

/// A NimHof game: a set of rules. Their order and any repeats do not matter.
///
/// It parses from a rule list as people type it; [`oeis::game`](crate::oeis::game) also knows
/// names.
///
/// ```
/// use nimsieve::nimhof::Game;
///
/// let game: Game = "(0,1) (1,1) (1,0)".parse()?;
/// assert_eq!(game, Game::new([(1, 0), (1, 1), (0, 1)])?);
/// assert_eq!(game.to_string(), "[1,0] [1,1] [0,1]");
/// assert_eq!("(3,5)-GDWN".parse::<Game>()?, "1,0 5,3 1,1 3,5 0,1".parse()?);
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    rules: Vec<Rule>,
}

impl Game {
    /// The most rules that a game may have. The time of a cell grows faster than their number.
    pub const MAX_RULES: usize = 64;

    /// The game with the rules `(a, b)`.
    pub fn new(rules: impl IntoIterator<Item = (u32, u32)>) -> Result<Self> {
        let rules = rules.into_iter().map(|(a, b)| Rule::new(a, b));
        let mut rules = rules.collect::<Result<Vec<_>>>()?;
        rules.sort_unstable();
        rules.dedup();
        match rules.len() {
            0 => refuse!("a game needs a rule; type a list such as \"[1,0] [1,1] [0,1]\""),
            1..=Self::MAX_RULES => Ok(Self { rules }),
            many => refuse!("{many} rules are too many; use {} or fewer", Self::MAX_RULES),
        }
    }

    /// The simplest game, for a field that needs one before the real one is known.
    pub(crate) fn nim() -> Self {
        Self { rules: vec![Rule::ROW, Rule::COLUMN] }
    }

    /// The rules, in order of direction.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The game with its piles exchanged: its T(x,y) is this game's T(y,x).
    pub fn transposed(&self) -> Self {
        let mirror = |rule: &Rule| Rule { a: rule.b, b: rule.a };
        let mut rules: Vec<_> = self.rules.iter().map(mirror).collect();
        rules.sort_unstable();
        Self { rules }
    }

    /// The sector that holds the ray through (x, y). Sector i lies between the directions of the
    /// rules i and i + 1, and includes the first.
    #[inline]
    pub(crate) fn sector_of(&self, x: u64, y: u64) -> Option<usize> {
        let rules_below = self.rules.iter().filter(|rule| rule.cmp_slope(x, y).is_le()).count();
        (1..self.rules.len()).contains(&rules_below).then(|| rules_below - 1)
    }

    /// The rules that add a move: `[2,2]` adds none to `[1,1]`.
    pub(crate) fn essential_rules(&self) -> impl Iterator<Item = Rule> {
        let covered = |rule: Rule| {
            let mut others = self.rules.iter().filter(|&&other| other != rule);
            others.any(|&other| rule.is_multiple_of(other))
        };
        self.rules.iter().copied().filter(move |&r| !covered(r))
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules: Vec<_> = self.rules.iter().map(Rule::to_string).collect();
        f.pad(&rules.join(" "))
    }
}
