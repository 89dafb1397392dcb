//! Games as sets of rules. [`notation`](super::notation) reads them from text.

use std::fmt;

use super::{Rule, Window};
use crate::error::{Result, refuse};

/// A NimHof game: a set of rules. Their order and any repeats do not matter.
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    rules: Vec<Rule>,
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
        let mut rules: Vec<_> = rules.into_iter().collect();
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
        Ok(Self { rules })
    }

    /// The rules, in order of direction.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The game with its piles exchanged: its T(x,y) is this game's T(y,x).
    pub fn transposed(&self) -> Self {
        let mut rules: Vec<_> = self.rules.iter().map(|rule| rule.transposed()).collect();
        rules.sort_unstable();
        Self { rules }
    }

    /// A value that no cell of a window exceeds.
    pub(crate) fn value_bound(&self, window: Window) -> u32 {
        let (x, y) = window.far_corner();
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
        let rules: Vec<_> = self.rules.iter().map(Rule::to_string).collect();
        f.pad(&rules.join(" "))
    }
}
