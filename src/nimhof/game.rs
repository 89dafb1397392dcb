//! Games as sets of rules. [`notation`](super::notation) reads them from text.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Region, Rule, Spiral};
use crate::error::{Result, refuse};

/// A NimHof game: a set of rules, played with two piles or on a [`Spiral`]. The order of the rules
/// and any repeats do not matter.
///
/// A game parses from a rule list as people type it; [`oeis::game`](crate::oeis::game) also knows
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
#[derive(Clone, Debug, Eq)]
pub struct Game {
    rules: Vec<Rule>,
    spiral: Option<Spiral>,
    /// Whether a bound was typed as a rule's third number. That makes no other game.
    has_three_numbers: bool,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (&self.rules, self.spiral) == (&other.rules, other.spiral)
    }
}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.rules, self.spiral).hash(state);
    }
}

impl Game {
    /// The most rules that a game may have. The time of a cell grows faster than their number.
    pub const MAX_RULES: usize = 64;

    /// The most that the bounds of a game's rules may add up to. Each step that a bound allows
    /// takes its own time in every cell.
    pub const MAX_TOTAL_BOUND: u32 = 256;

    /// The game with the rules `(a, b)`.
    pub fn new(rules: impl IntoIterator<Item = (u32, u32)>) -> Result<Self> {
        let rules = rules.into_iter().map(|(a, b)| Rule::new(a, b));
        Self::from_rules(rules.collect::<Result<Vec<_>>>()?)
    }

    /// The game with some rules of any kind. A game that need not end is refused.
    ///
    /// ```
    /// use nimsieve::nimhof::{Game, Rule};
    ///
    /// let (up, down) = (Rule::signed(1, -1)?, Rule::signed(-1, 1)?);
    /// assert_eq!(Game::from_rules([down, Rule::new(1, 0)?])?.to_string(), "[1,0] [-1,1]");
    /// assert!(Game::from_rules([down, up]).is_err());
    /// # Ok::<(), nimsieve::Error>(())
    /// ```
    pub fn from_rules(rules: impl IntoIterator<Item = Rule>) -> Result<Self> {
        Self::played_on(None, rules.into_iter().collect())
    }

    /// The game in which a piece moves on a spiral. A move takes steps of a rule in either
    /// direction, to any earlier cell. So `[1,-1]` and `[-1,1]` are one rule, and every game ends.
    pub fn on_spiral(spiral: Spiral, rules: impl IntoIterator<Item = Rule>) -> Result<Self> {
        Self::played_on(Some(spiral), rules.into_iter().collect())
    }

    pub(super) fn played_on(spiral: Option<Spiral>, mut rules: Vec<Rule>) -> Result<Self> {
        if spiral.is_some() {
            rules.iter_mut().for_each(|rule| *rule = rule.either_way());
        }
        rules.sort_unstable();
        rules.dedup();
        let (Some(&first), Some(&last)) = (rules.first(), rules.last()) else {
            refuse!("a game needs a rule; type a list such as \"[1,0] [1,1] [0,1]\"");
        };
        if rules.len() > Self::MAX_RULES {
            refuse!("{} rules are too many; use {} or fewer", rules.len(), Self::MAX_RULES);
        }
        let total_bound: u64 = rules.iter().filter_map(|rule| rule.bound()).map(u64::from).sum();
        if total_bound > Self::MAX_TOTAL_BOUND.into() {
            refuse!(
                "the bounds add up to {total_bound}, past the limit of {}; lower them, or drop one to allow any number of steps",
                Self::MAX_TOTAL_BOUND
            );
        }
        // Play ends exactly when the directions of the rules span less than half a turn.
        if first.raises_y() && last.raises_x() && first.turn_to(last) <= 0 {
            refuse!(
                "the game need not end, as the moves of {first} and {last} can give back all that they take; drop one, or make it add less"
            );
        }
        Ok(Self { rules, spiral, has_three_numbers: false })
    }

    pub(super) fn typed_with_three_numbers(self) -> Self {
        Self { has_three_numbers: true, ..self }
    }

    pub(super) fn has_three_numbers(&self) -> bool {
        self.has_three_numbers
    }

    /// The spiral that the game is played on, if it is not played with two piles.
    pub fn spiral(&self) -> Option<Spiral> {
        self.spiral
    }

    /// The rules, in order of direction.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The game with its piles exchanged: its T(x,y) is this game's T(y,x). On a spiral only
    /// the rules are transposed, as the spiral turns the same way.
    pub fn transposed(&self) -> Self {
        let rules = self.rules.iter().map(|rule| rule.transposed()).collect();
        Self::played_on(self.spiral, rules).expect("a mirror image of a game is one")
    }

    /// Whether T(x,y) is T(y,x) everywhere, by the game's rules.
    pub(crate) fn is_symmetric(&self) -> bool {
        self.spiral.is_none() && self.transposed() == *self
    }

    /// The most moves from a cell of a spiral up to a radius. A mex is at most that.
    pub(crate) fn most_moves_within(&self, radius: u32) -> u32 {
        // A bound allows its steps on both sides of a cell.
        let sides = |rule: Rule| if rule.bound().is_some() { 2 } else { 1 };
        self.essential_rules().map(|rule| sides(rule) * rule.steps_across(radius)).sum()
    }

    /// A value that no cell of a region exceeds.
    pub(crate) fn value_bound(&self, region: Region) -> u32 {
        if let Some(spiral) = self.spiral {
            return self.most_moves_within(spiral.radius_of(region));
        }
        let (x, y) = region.window().far_corner();
        let (x, y) = (x.unsigned_abs(), y.unsigned_abs());
        if self.rules.iter().any(|rule| rule.raises_x() || rule.raises_y()) {
            // A mex is at most the number of moves.
            self.essential_rules().map(|rule| rule.most_steps(x, y)).sum()
        } else {
            // Each move lowers x + y.
            x + y
        }
    }

    /// The rules that add a move: `[2,2]` adds none to `[1,1]`, and nor does `[1,1]<=3`.
    pub(crate) fn essential_rules(&self) -> impl Iterator<Item = Rule> {
        let covered = |rule: Rule| {
            let mut others = self.rules.iter().filter(|&&other| other != rule);
            others.any(|&other| rule.is_covered_by(other))
        };
        self.rules.iter().copied().filter(move |&r| !covered(r))
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words: Vec<_> = self.rules.iter().map(Rule::to_string).collect();
        words.extend(self.spiral.map(|spiral| format!("on {spiral}")));
        f.pad(&words.join(" "))
    }
}
