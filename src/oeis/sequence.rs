//! The sequences, with their offsets and limits.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{CATALOGUE, Entry, Terms, catalogue, game_name};
use crate::count::{grouped, limit_text};
use crate::error::{Error, Result, refuse};
use crate::mancala;
use crate::nimhof::{Game, Line, Size, Zeros};

/// A sequence that nimsieve computes. It parses from an A-number, a name or a rule list, and
/// displays as its A-number, or else its rules.
///
/// ```
/// let sequence: nimsieve::oeis::Sequence = "A028920".parse()?;
/// assert_eq!(sequence.offset(), 0);
/// assert_eq!(sequence.terms(0..=5)?.flatten().collect::<Vec<_>>(), [1, 2, 1, 3, 1, 4]);
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sequence {
    /// A130747, the Mancala sieve.
    Sieve,
    /// A002491, the places f(k) of the sieve's 1s.
    Ones,
    /// A028920, whose term n-1 is the pass that fills place n.
    Passes,
    /// A082447, the number of 1s among the sieve's first n terms.
    OnesCount,
    /// A game by antidiagonals: T(d,0), T(d-1,1), ..., T(0,d) for d = 0, 1, 2, ...
    Game(Game),
    /// One line of a game's grid.
    Line(Game, Line),
    /// The y at which each column of a game holds a value. The game must have `[1,0]` and `[0,1]`.
    Places(Game, u32),
}

/// The most cells that are computed for a line.
const MAX_CELLS: u64 = 10_000_000_000;

impl Sequence {
    /// The first index.
    pub fn offset(&self) -> u64 {
        match self {
            Self::Sieve | Self::Ones | Self::OnesCount => 1,
            Self::Passes | Self::Game(_) | Self::Line(..) | Self::Places(..) => 0,
        }
    }

    /// The last index that can be asked for.
    pub fn max_index(&self) -> u64 {
        match self {
            Self::Sieve | Self::Ones | Self::OnesCount => mancala::MAX_INDEX,
            Self::Passes => mancala::MAX_INDEX - 1,
            Self::Game(_) => MAX_CELLS,
            Self::Line(_, line) => match line.number() {
                Some(number) => {
                    (MAX_CELLS / (u64::from(number) + 1)).min(Size::MAX_SIDE.into()) - 1
                }
                None => MAX_CELLS.isqrt() - 1,
            },
            Self::Places(..) => Zeros::MAX_X,
        }
    }

    /// The game that it is read from, if any.
    pub fn game(&self) -> Option<&Game> {
        match self {
            Self::Sieve | Self::Ones | Self::Passes | Self::OnesCount => None,
            Self::Game(game) | Self::Line(game, _) | Self::Places(game, _) => Some(game),
        }
    }

    /// A line of the game that this sequence reads by antidiagonals.
    ///
    /// ```
    /// use nimsieve::{nimhof::Line, oeis::Sequence};
    ///
    /// let row = "wythoff".parse::<Sequence>()?.along(Line::Row(1))?;
    /// assert_eq!(row.to_string(), "A004482");
    /// # Ok::<(), nimsieve::Error>(())
    /// ```
    pub fn along(self, line: Line) -> Result<Self> {
        let Self::Game(game) = self else {
            let what = if self.game().is_some() { "one view of a game already" } else { "no game" };
            refuse!("{self} is {what}, so it has no {}; name a game", line.kind());
        };
        let sequence = Self::Line(game, line);
        sequence.validate(&(0..=0)).map(|()| sequence)
    }

    /// Its entry in the catalogue, if it has one.
    pub fn entry(&self) -> Option<&'static Entry> {
        CATALOGUE.iter().find(|entry| entry.sequence() == *self)
    }

    /// What the sequence is, in a few words.
    pub fn description(&self) -> String {
        match self {
            Self::Sieve => "the self-referential Mancala sieve".into(),
            Self::Ones => "the place of the n-th 1 in A130747".into(),
            Self::Passes => "the pass that fills place n + 1 of A130747".into(),
            Self::OnesCount => "the number of 1s in n terms of A130747".into(),
            Self::Game(game) => format!("NimHof {game}, by antidiagonals"),
            Self::Line(game, line) => format!("the {} {line} of NimHof {game}", line.kind()),
            Self::Places(game, 0) => format!("the y of the zero in column n of NimHof {game}"),
            Self::Places(game, value) => {
                format!("the y of the value {value} in column n of NimHof {game}")
            }
        }
    }

    /// The terms at `indices`, computed a run at a time as they are asked for.
    pub fn terms(&self, indices: RangeInclusive<u64>) -> Result<Terms> {
        self.validate(&indices)?;
        Terms::new(self, indices)
    }

    pub(crate) fn validate(&self, indices: &RangeInclusive<u64>) -> Result<()> {
        match self {
            Self::Line(_, line) if line.number() >= Some(Size::MAX_SIDE) => {
                refuse!(
                    "{line} is past the limit of a grid; choose a {} below {}",
                    line.kind(),
                    limit_text(Size::MAX_SIDE.into())
                )
            }
            Self::Places(game, value) => {
                Zeros::require_axes(game).and(Zeros::require_value(*value))?
            }
            _ => {}
        }
        let (offset, most) = (self.offset(), self.max_index());
        if *indices.start() < offset {
            refuse!("{self} starts at index {offset}; start there or later");
        }
        if *indices.end() > most {
            refuse!(
                "the index {} is past the limit of {} for {self}; ask for fewer or earlier terms",
                grouped(*indices.end()),
                limit_text(most)
            );
        }
        Ok(())
    }
}

impl FromStr for Sequence {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        catalogue::find(text)
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.entry(), self) {
            (Some(entry), _) => f.pad(entry.number()),
            (None, Self::Game(game)) => game.fmt(f),
            (None, Self::Line(game, line)) => f.pad(&format!("{line} of {}", game_name(game))),
            (None, _) => f.pad(&self.description()),
        }
    }
}
