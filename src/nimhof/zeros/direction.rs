//! Whether the zeros of a game are found column by column, or row by row.

use crate::error::{Result, refuse};
use crate::nimhof::{Game, Rule};

const NO_BEAMS_ON_SPIRAL: &str = "a spiral has no first column or row from which to search its zeros and measure beams; list their cells with 'nimsieve seq --zeros'";

/// The lines of the grid that [`Zeros`](super::search::Zeros) goes through. Each has one zero.
///
/// A line's zero follows from those of the earlier lines only if no move leads to a later line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SearchDirection {
    /// The search gives y for x = 0, 1, 2, ... This is the direction unless a rule raises x.
    #[default]
    Columns,
    /// The search gives x for y = 0, 1, 2, ...
    Rows,
}

impl SearchDirection {
    /// The direction for a game. A game is refused if it lacks `[1,0]` or `[0,1]` without a bound,
    /// if its rules raise both piles, or if it is on a spiral.
    pub fn of(game: &Game) -> Result<Self> {
        if game.spiral().is_some() {
            refuse!("{NO_BEAMS_ON_SPIRAL}");
        }
        let rules = game.rules();
        for rule in [Rule::ROW, Rule::COLUMN] {
            if !rules.contains(&rule) {
                let is_bounded = rules.iter().any(|other| other.step() == rule.step());
                let (fault, remedy) = match is_bounded {
                    true => ("has a bound on", "drop that bound"),
                    false => ("lacks", "add that rule"),
                };
                refuse!(
                    "the game {fault} {rule}, so its zeros do not pair columns with rows; {remedy}"
                );
            }
        }
        let raising = |raises: fn(Rule) -> bool| rules.iter().copied().find(|&rule| raises(rule));
        if let (Some(x), Some(y)) = (raising(Rule::raises_x), raising(Rule::raises_y)) {
            refuse!(
                "{x} raises x and {y} raises y, so the zeros can be found neither by columns nor by rows; drop one of them"
            );
        }
        Ok(Self::assumed_for(game))
    }

    /// The direction for a game that [`of`](Self::of) accepts.
    pub(crate) fn assumed_for(game: &Game) -> Self {
        if game.rules().iter().any(|rule| rule.raises_x()) { Self::Rows } else { Self::Columns }
    }

    /// Turns the number of a line and the place along it into (x, y), or (x, y) into those two.
    pub fn orient<T>(self, pair: (T, T)) -> (T, T) {
        match self {
            Self::Columns => pair,
            Self::Rows => (pair.1, pair.0),
        }
    }

    /// The letter of the coordinate that numbers the lines, and that of the other.
    pub(crate) fn letters(self) -> (char, char) {
        self.orient(('x', 'y'))
    }

    /// The word for one line: `column` or `row`.
    pub(crate) fn line(self) -> &'static str {
        self.orient(("column", "row")).0
    }
}
