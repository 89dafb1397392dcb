//! The public name of each sequence, and which [`Kind`] it is.
//!
//! [`catalogue`](super::catalogue) adds what needs the A-numbers, and [`terms`](super::terms) the
//! terms.

use super::kinds::boards::Boards;
use super::kinds::formula::ByFormula;
use super::kinds::games::{AlongLine, AsTriangle};
use super::kinds::kind::Kind;
use super::kinds::mancala::{AtPlaces, CountOf};
use super::kinds::open_search::{OpenSearch, Pile, Sought};
use super::kinds::shifted::{Shift, WithShift};
use super::kinds::wythoff::WythoffPile;
use super::kinds::zeros::PlacesOfValue;
use super::view::View;
use crate::mancala::{Rounding, Sieve};
use crate::nimhof::{Game, Line, Triangle};

/// A sequence that nimsieve computes. It parses from an A-number, a name or a rule list, and
/// displays as its A-number, or else its rules.
///
/// ```
/// let sequence: nimsieve::oeis::Sequence = "A028920".parse()?;
/// assert_eq!(sequence.offset(), 0);
/// assert_eq!(sequence.terms(0..=5)?.collect::<Result<Vec<_>, _>>()?, [1, 2, 1, 3, 1, 4]);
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
    /// The y at which each column of a game holds a value, or the x in each row, as the game's
    /// [`SearchDirection`](crate::nimhof::SearchDirection) says.
    Places(Game, u32),
    /// A028933, the [boards](crate::mancala::Board) of 0, 1, 2, ... stones, each from hole 1.
    Boards,
    /// A028932, the boards of 0, 1, 2, ... stones, each from its last hole.
    ReversedBoards,
    /// A007952, the most stones on a board of n holes: f(n+1) - 1.
    FullestBoards,
    /// A000201, the smaller pile of the n-th losing pair of Wythoff's game.
    LowerWythoff,
    /// A001950, the larger pile of the n-th losing pair of Wythoff's game.
    UpperWythoff,
    /// A game's triangle: T(x,0), T(x,1), ..., T(x,x) for x = 0, 1, 2, ...
    Triangle(Game),
    /// The smaller pile a_n of each of a game's [pairs](crate::nimhof::Pair) with a value.
    Lower(Game, u32),
    /// The larger pile b_n of each of a game's pairs with a value.
    Upper(Game, u32),
    /// The inverse of [`Places`](Self::Places): the line of the search in which each place holds
    /// the value. For the queens it is the y of the zero in each column. The terms end with an
    /// error at a place that no line has.
    InversePlaces(Game, u32),
    /// The terms g_c(n) of a rounding. Flavius's is A000960, and that of c = 0 has the terms of
    /// [`Ones`](Self::Ones).
    Rounded(Rounding),
    /// The number of k with g_c(k) <= n.
    RoundedCount(Rounding),
    /// The pass of a sieve that takes place n, or 0 if none does.
    TakingPass(Sieve),
    /// An entry that is another sequence with its indices or its terms shifted.
    Shifted(Box<Shifted>),
}

/// Another sequence with its indices or its terms shifted, as the [`Entry`](super::Entry) A269526
/// is A274528 counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shifted {
    pub(super) base: Sequence,
    pub(super) shift: Shift,
}

impl Shifted {
    /// The sequence that is shifted.
    pub fn base(&self) -> &Sequence {
        &self.base
    }
}

impl Sequence {
    pub(super) fn kind(&self) -> Box<dyn Kind + '_> {
        match *self {
            Self::Sieve => Box::new(ByFormula(AtPlaces::Term)),
            Self::Ones => Self::Rounded(Rounding::MANCALA).kind(),
            Self::Passes => shifted(&Self::TakingPass(Sieve::Mancala), Shift { index: 1, term: 0 }),
            Self::OnesCount => Self::RoundedCount(Rounding::MANCALA).kind(),
            Self::Rounded(rounding) => Box::new(ByFormula(rounding)),
            Self::RoundedCount(rounding) => Box::new(ByFormula(CountOf(rounding))),
            Self::TakingPass(sieve) => Box::new(ByFormula(AtPlaces::Pass(sieve))),
            Self::Shifted(ref it) => shifted(&it.base, it.shift),
            Self::Game(ref game) => {
                Box::new(AsTriangle { game, triangle: Triangle::Antidiagonals })
            }
            Self::Line(ref game, line) => Box::new(AlongLine { game, line }),
            Self::Places(ref game, value) => Box::new(PlacesOfValue { game, value }),
            Self::Boards => Box::new(Boards::FromFirstHole),
            Self::ReversedBoards => Box::new(Boards::FromLastHole),
            Self::FullestBoards => shifted(&Self::Ones, Shift { index: 1, term: -1 }),
            Self::LowerWythoff => Box::new(ByFormula(WythoffPile(Pile::Smaller))),
            Self::UpperWythoff => Box::new(ByFormula(WythoffPile(Pile::Larger))),
            Self::Triangle(ref game) => {
                Box::new(AsTriangle { game, triangle: Triangle::UpToDiagonal })
            }
            Self::Lower(ref game, value) => search(game, value, Sought::Pile(Pile::Smaller)),
            Self::Upper(ref game, value) => search(game, value, Sought::Pile(Pile::Larger)),
            Self::InversePlaces(ref game, value) => search(game, value, Sought::Inverse),
        }
    }

    /// The first index.
    pub fn offset(&self) -> u64 {
        self.kind().offset()
    }

    /// The last index that can be asked for.
    pub fn max_index(&self) -> u64 {
        *self.kind().indices().end()
    }

    /// The game that the sequence is read from, if any.
    pub fn game(&self) -> Option<&Game> {
        self.source().map(|(game, _)| game)
    }

    /// The game and the view that the sequence is, or that it is a shift or the inverse of.
    pub(crate) fn source(&self) -> Option<(&Game, View)> {
        match self {
            Self::Shifted(shifted) => shifted.base.source(),
            Self::InversePlaces(game, value) => Some((game, View::Places(*value))),
            _ => self.as_view(),
        }
    }

    /// The game whose antidiagonals the sequence reads, and what it adds to each value.
    pub(crate) fn array(&self) -> Option<(&Game, u32)> {
        match self {
            Self::Game(game) => Some((game, 0)),
            Self::Shifted(shifted) if let Self::Game(game) = &shifted.base => {
                Some((game, shifted.shift.term.try_into().ok()?))
            }
            _ => None,
        }
    }

    /// The terms of a sieve that give π: f or F.
    pub(crate) fn terms_of(sieve: Sieve) -> Self {
        match sieve {
            Sieve::Mancala => Self::Ones,
            Sieve::Flavius => Self::Rounded(sieve.rounding()),
        }
    }

    /// The sieve whose [terms](Self::terms_of) the sequence is, if any.
    pub(crate) fn sieve(&self) -> Option<Sieve> {
        Sieve::ALL.into_iter().find(|&sieve| Self::terms_of(sieve) == *self)
    }

    /// The sequence that a sieve's passes leave behind, and by which they are asked for.
    pub(crate) fn with_passes_of(sieve: Sieve) -> Self {
        match sieve {
            Sieve::Mancala => Self::Sieve,
            Sieve::Flavius => Self::terms_of(sieve),
        }
    }

    /// A view of a game. Its limits are not checked.
    pub(crate) fn of_view(game: Game, view: View) -> Self {
        match view {
            View::Antidiagonals => Self::Game(game),
            View::Triangle => Self::Triangle(game),
            View::Line(line) => Self::Line(game, line),
            View::Places(value) => Self::Places(game, value),
            View::Lower(value) => Self::Lower(game, value),
            View::Upper(value) => Self::Upper(game, value),
        }
    }

    /// The game and the view, if the sequence is a view of a game.
    pub fn as_view(&self) -> Option<(&Game, View)> {
        Some(match *self {
            Self::Game(ref game) => (game, View::Antidiagonals),
            Self::Triangle(ref game) => (game, View::Triangle),
            Self::Line(ref game, line) => (game, View::Line(line)),
            Self::Places(ref game, value) => (game, View::Places(value)),
            Self::Lower(ref game, value) => (game, View::Lower(value)),
            Self::Upper(ref game, value) => (game, View::Upper(value)),
            _ => return None,
        })
    }
}

fn shifted(base: &Sequence, shift: Shift) -> Box<dyn Kind + '_> {
    Box::new(WithShift { shift, base: base.kind() })
}

fn search(game: &Game, value: u32, sought: Sought) -> Box<dyn Kind + '_> {
    Box::new(OpenSearch { places: PlacesOfValue { game, value }, sought })
}
