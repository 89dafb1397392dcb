//! What a table should hold: the terms of a sequence, the grid of a game, or boards.

use crate::mancala::Sieve;
use crate::nimhof::{Cell, Game, RowsOf, SearchDirection};
use crate::oeis::{Sequence, View, game_name};
use crate::read::claim::ClaimPlace;
use crate::read::label::GridAxis;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Subject {
    Terms(Sequence),
    /// The grid of a game, or the array of an entry whose terms are more than a game's. `rows` is
    /// the axis that the row of a [`ClaimPlace`] is on.
    Grid {
        sequence: Sequence,
        rows: GridAxis,
    },
    /// The boards of Mancala solitaire, each at the index of its stones.
    Boards,
}

impl Subject {
    pub fn name(&self) -> String {
        match self {
            Self::Terms(sequence) => match sequence.as_view() {
                Some((game, View::Places(0))) => format!("the zeros of {}", game_name(game)),
                Some((game, View::Places(value))) => {
                    format!("the places of the value {value} in {}", game_name(game))
                }
                _ => sequence.to_string(),
            },
            Self::Grid { sequence, .. } => format!("the grid of {sequence}"),
            Self::Boards => "the boards of Mancala solitaire".into(),
        }
    }

    /// The game and the view, if the subject is the terms of one.
    fn as_view(&self) -> Option<(&Game, View)> {
        if let Self::Terms(sequence) = self { sequence.as_view() } else { None }
    }

    /// The subject's first index, if it [has one](Self::has_no_start), and else the least number.
    pub fn offset(&self) -> i64 {
        match self {
            Self::Terms(sequence) => sequence.offset() as i64,
            Self::Grid { .. } if self.has_no_start() => i64::MIN,
            Self::Grid { .. } | Self::Boards => 0,
        }
    }

    /// Whether a file that starts at an index after the first is whole all the same.
    pub fn may_start_at(&self, index: i64) -> bool {
        match self {
            // Boards are not a sequence, and any range of them is complete.
            Self::Boards => true,
            // Papers and entries often leave out the pair (0,0).
            _ => matches!(self.as_view(), Some((_, View::Lower(_) | View::Upper(_)))) && index == 1,
        }
    }

    /// The value whose positions the terms are, if the subject is a list of positions.
    pub fn placed_value(&self) -> Option<u32> {
        match self.as_view()? {
            (_, View::Places(value)) if !self.is_on_spiral() => Some(value),
            _ => None,
        }
    }

    pub fn is_on_spiral(&self) -> bool {
        self.game().and_then(Game::spiral).is_some()
    }

    /// Whether the subject has no first place, as the grid of a spiral runs both ways.
    pub fn has_no_start(&self) -> bool {
        matches!(self, Self::Grid { .. }) && self.is_on_spiral()
    }

    /// The sieve whose terms the subject is, if it is f or F.
    pub fn sieve(&self) -> Option<Sieve> {
        if let Self::Terms(sequence) = self { sequence.sieve() } else { None }
    }

    /// Whether a list of positions has one for each column or for each row.
    pub fn direction(&self) -> SearchDirection {
        match self.as_view() {
            Some((game, View::Places(_))) => SearchDirection::assumed_for(game),
            _ => SearchDirection::default(),
        }
    }

    /// The x and the y of a place in a grid.
    pub fn cell(&self, place: ClaimPlace) -> Option<Cell> {
        let across = place.index as i32;
        match self {
            Self::Terms(_) | Self::Boards => None,
            Self::Grid { rows: GridAxis::Y, .. } => Some((across, place.row)),
            Self::Grid { rows: GridAxis::X, .. } => Some((place.row, across)),
        }
    }

    /// The subject with the two piles exchanged, or `None` if that changes nothing.
    pub fn mirrored(&self) -> Option<Self> {
        self.game().filter(|game| !game.is_symmetric())?;
        Some(match self {
            Self::Terms(_) if self.is_on_spiral() => return None,
            Self::Terms(sequence) => Self::Terms(match sequence.as_view()? {
                // Each line has one position, so exchanging x and y inverts their permutation.
                (game, View::Places(value)) => Sequence::inverse_places(game.clone(), value),
                (game, view) => Sequence::of_view(game.transposed(), view),
            }),
            Self::Grid { sequence, rows } => {
                Self::Grid { sequence: sequence.clone(), rows: rows.other() }
            }
            Self::Boards => return None,
        })
    }

    /// For a grid, its game, what is added to the game's values, and which lines are its rows.
    pub fn grid_as_read(&self) -> Option<(&Game, u32, RowsOf)> {
        let Self::Grid { sequence, rows } = self else { return None };
        let (game, added) = sequence.array()?;
        Some((
            game,
            added,
            if *rows == GridAxis::X { RowsOf::TransposedGrid } else { RowsOf::Grid },
        ))
    }

    pub fn game(&self) -> Option<&Game> {
        match self {
            Self::Terms(sequence) | Self::Grid { sequence, .. } => sequence.game(),
            Self::Boards => None,
        }
    }
}
