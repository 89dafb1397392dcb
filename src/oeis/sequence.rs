//! The sequences, with their offsets and limits.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{CATALOGUE, Entry, Terms, catalogue};
use crate::count::{grouped, limit};
use crate::error::{Error, Result, refuse};
use crate::mancala;
use crate::nimhof::Game;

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
}

impl Sequence {
    /// The first index.
    pub fn offset(&self) -> u64 {
        match self {
            Self::Sieve | Self::Ones | Self::OnesCount => 1,
            Self::Passes | Self::Game(_) => 0,
        }
    }

    /// The last index that can be asked for.
    pub fn max_index(&self) -> u64 {
        match self {
            Self::Sieve | Self::Ones | Self::OnesCount => mancala::MAX_INDEX,
            Self::Passes => mancala::MAX_INDEX - 1,
            Self::Game(_) => 10_000_000_000,
        }
    }

    /// The game that it is read from, if any.
    pub fn game(&self) -> Option<&Game> {
        match self {
            Self::Sieve | Self::Ones | Self::Passes | Self::OnesCount => None,
            Self::Game(game) => Some(game),
        }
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
        }
    }

    /// The terms at `indices`, computed a run at a time as they are asked for.
    pub fn terms(&self, indices: RangeInclusive<u64>) -> Result<Terms> {
        self.validate(&indices)?;
        Ok(Terms::new(self, indices))
    }

    pub(crate) fn validate(&self, indices: &RangeInclusive<u64>) -> Result<()> {
        let (offset, most) = (self.offset(), self.max_index());
        if *indices.start() < offset {
            refuse!("{self} starts at index {offset}; start there or later");
        }
        if *indices.end() > most {
            refuse!(
                "the index {} is past the limit of {} for {self}; ask for fewer or earlier terms",
                grouped(*indices.end()),
                limit(most)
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
            (None, _) => f.pad(&self.description()),
        }
    }
}
