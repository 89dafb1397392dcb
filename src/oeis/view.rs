//! The ways in which a game is read as a sequence.

use crate::nimhof::{Game, Line, SearchDirection};

/// A way to read a game as a sequence. [`Sequence::viewed`](super::Sequence::viewed) applies one.
/// The number of the last three is a value, and is 0 for the losing positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// T(d,0), T(d-1,1), ..., T(0,d) for d = 0, 1, 2, ... On a spiral, its cells in their order.
    Antidiagonals,
    /// T(x,0), T(x,1), ..., T(x,x) for x = 0, 1, 2, ...
    Triangle,
    /// One line of the grid.
    Line(Line),
    /// The y at which each column holds the value, or the x in each row, as the game's
    /// [`SearchDirection`](crate::nimhof::SearchDirection) says. On a spiral, the numbers of the
    /// cells that hold it.
    Places(u32),
    /// The smaller pile a_n of each [pair](crate::nimhof::Pair) with the value.
    Lower(u32),
    /// The larger pile b_n of each pair with the value.
    Upper(u32),
}

impl View {
    /// One view of each kind. Those that take a number get this one.
    pub(crate) fn all_with(number: u32) -> [Self; 8] {
        [
            Self::Antidiagonals,
            Self::Triangle,
            Self::Line(Line::Row(number)),
            Self::Line(Line::Column(number)),
            Self::Line(Line::Diagonal),
            Self::Places(number),
            Self::Lower(number),
            Self::Upper(number),
        ]
    }

    /// The word for the kind of view, which is also its flag.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Antidiagonals => "antidiagonals",
            Self::Triangle => "triangle",
            Self::Line(line) => line.kind(),
            Self::Places(_) => "zeros",
            Self::Lower(_) => "lower",
            Self::Upper(_) => "upper",
        }
    }

    /// Whether the view has a meaning for a game on a spiral.
    pub(super) fn suits_spirals(self) -> bool {
        matches!(self, Self::Antidiagonals | Self::Places(_))
    }

    /// What the view of a game is, in a few words.
    pub(crate) fn describe(self, game: &Game) -> String {
        let pair = |pile: &str, value: u32| match value {
            0 => format!("the {pile} of the n-th losing pair"),
            _ => format!("the {pile} of the n-th pair with the value {value}"),
        };
        let is_on_spiral = game.spiral().is_some();
        let part = match self {
            Self::Antidiagonals if is_on_spiral => return format!("NimHof {game}, cell by cell"),
            Self::Places(0) if is_on_spiral => "the numbers of the zeros".into(),
            Self::Places(value) if is_on_spiral => {
                format!("the numbers of the cells with the value {value}")
            }
            Self::Antidiagonals => return format!("NimHof {game}, by antidiagonals"),
            Self::Triangle => "the triangle T(x,0), ..., T(x,x)".into(),
            Self::Line(line) => format!("the {} {line}", line.kind()),
            Self::Places(value) => {
                let direction = SearchDirection::assumed_for(game);
                let sought = if value == 0 { "zero".into() } else { format!("value {value}") };
                format!("the {} of the {sought} in {} n", direction.letters().1, direction.line())
            }
            Self::Lower(value) => pair("smaller pile a_n", value),
            Self::Upper(value) => pair("larger pile b_n", value),
        };
        format!("{part} of NimHof {game}")
    }

    /// The value whose positions the view lists, if it lists positions.
    pub(crate) fn value(self) -> Option<u32> {
        match self {
            Self::Places(value) | Self::Lower(value) | Self::Upper(value) => Some(value),
            Self::Antidiagonals | Self::Triangle | Self::Line(_) => None,
        }
    }
}
