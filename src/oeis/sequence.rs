//! A sequence, and which [`Kind`] it is.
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
use super::kinds::spirals::{AlongSpiral, PlacesOnSpiral};
use super::kinds::wythoff::WythoffPile;
use super::kinds::zeros::PlacesOfValue;
use super::view::View;
use crate::mancala::{Rounding, Sieve};
use crate::nimhof::{Game, Triangle};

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
pub struct Sequence {
    pub(super) base: Base,
    /// How the sequence follows from its base, as A269526 is A274528 counted from 1.
    pub(super) shift: Shift,
}

/// What the terms of a sequence are, before any shift.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Base {
    View(Game, View),
    /// The inverse of [`View::Places`]: the line of the search in which each place holds the value.
    /// For the queens it is the y of the zero in each column.
    InversePlaces(Game, u32),
    /// The Mancala sieve.
    Sieve,
    /// The terms g_c(n) of a rounding. Those of c = 0 are f(n), and Flavius's are F(n).
    Rounded(Rounding),
    /// The number of k with g_c(k) <= n.
    RoundedCount(Rounding),
    /// The pass of a sieve that takes place n, or 0 if none does.
    TakingPass(Sieve),
    /// The boards of 0, 1, 2, ... stones.
    Boards(Boards),
    /// One pile of the n-th losing pair of Wythoff's game, by its formula.
    WythoffPile(Pile),
}

/// A game by antidiagonals: T(d,0), T(d-1,1), ..., T(0,d) for d = 0, 1, 2, ... A game on a spiral
/// is read in the order of its cells.
impl From<Game> for Sequence {
    fn from(game: Game) -> Self {
        Self::of_view(game, View::Antidiagonals)
    }
}

impl Sequence {
    /// A130747, the Mancala sieve.
    pub(crate) const SIEVE: Self = Self::unshifted(Base::Sieve);
    /// A002491, the places f(k) of the sieve's 1s.
    pub(crate) const ONES: Self = Self::terms_of(Sieve::Mancala);
    /// A028933, the boards of 0, 1, 2, ... stones, each from hole 1.
    pub(crate) const BOARDS: Self = Self::unshifted(Base::Boards(Boards::FromFirstHole));

    const fn unshifted(base: Base) -> Self {
        Self { base, shift: Shift::NONE }
    }

    pub(super) fn kind(&self) -> Box<dyn Kind + '_> {
        match self.shift {
            Shift::NONE => self.base.kind(),
            shift => Box::new(WithShift { shift, base: self.base.kind() }),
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

    /// Whether an index is at most [`max_index`](Self::max_index), which takes longer to find.
    pub(crate) fn reaches(&self, index: u64) -> bool {
        self.kind().reaches(index)
    }

    /// The game that the sequence is read from, if any.
    pub fn game(&self) -> Option<&Game> {
        self.source().map(|(game, _)| game)
    }

    /// The game and the view that the sequence is, or that it is a shift or the inverse of.
    pub(crate) fn source(&self) -> Option<(&Game, View)> {
        match &self.base {
            Base::View(game, view) => Some((game, *view)),
            Base::InversePlaces(game, value) => Some((game, View::Places(*value))),
            _ => None,
        }
    }

    /// The game whose antidiagonals the sequence reads, and what it adds to each value.
    pub(crate) fn array(&self) -> Option<(&Game, u32)> {
        let Base::View(game, View::Antidiagonals) = &self.base else { return None };
        Some((game, self.shift.term.try_into().ok()?))
    }

    /// The terms of a sieve that give π: f or F.
    pub(crate) const fn terms_of(sieve: Sieve) -> Self {
        Self::unshifted(Base::Rounded(sieve.rounding()))
    }

    /// The sieve whose [terms](Self::terms_of) the sequence is, if any.
    pub(crate) fn sieve(&self) -> Option<Sieve> {
        Sieve::ALL.into_iter().find(|&sieve| Self::terms_of(sieve) == *self)
    }

    /// The sequence that a sieve's passes leave behind, and by which they are asked for.
    pub(crate) fn with_passes_of(sieve: Sieve) -> Self {
        match sieve {
            Sieve::Mancala => Self::SIEVE,
            Sieve::Flavius => Self::terms_of(sieve),
        }
    }

    /// A view of a game. Its limits are not checked.
    pub(crate) fn of_view(game: Game, view: View) -> Self {
        Self::unshifted(Base::View(game, view))
    }

    /// The inverse of the places of a value in a game. Its terms end with an error at a place that
    /// no line has.
    pub(crate) fn inverse_places(game: Game, value: u32) -> Self {
        Self::unshifted(Base::InversePlaces(game, value))
    }

    /// The game and the view, if the sequence is just a view of a game.
    pub fn as_view(&self) -> Option<(&Game, View)> {
        match (&self.base, self.shift) {
            (Base::View(game, view), Shift::NONE) => Some((game, *view)),
            _ => None,
        }
    }

    /// The view, if the sequence is just a view of a game.
    pub(crate) fn view(&self) -> Option<View> {
        self.as_view().map(|(_, view)| view)
    }

    /// The game, if the sequence is just its antidiagonals.
    pub(crate) fn as_game(&self) -> Option<&Game> {
        self.as_view().filter(|&(_, view)| view == View::Antidiagonals).map(|(game, _)| game)
    }
}

impl Base {
    fn kind(&self) -> Box<dyn Kind + '_> {
        match *self {
            Self::View(ref game, view) => kind_of_view(game, view),
            Self::InversePlaces(ref game, value) => search(game, value, Sought::Inverse),
            Self::Sieve => Box::new(ByFormula(AtPlaces::Term)),
            Self::Rounded(rounding) => Box::new(ByFormula(rounding)),
            Self::RoundedCount(rounding) => Box::new(ByFormula(CountOf(rounding))),
            Self::TakingPass(sieve) => Box::new(ByFormula(AtPlaces::Pass(sieve))),
            Self::Boards(order) => Box::new(order),
            Self::WythoffPile(pile) => Box::new(ByFormula(WythoffPile(pile))),
        }
    }
}

fn kind_of_view(game: &Game, view: View) -> Box<dyn Kind + '_> {
    match view {
        View::Antidiagonals if let Some(spiral) = game.spiral() => {
            Box::new(AlongSpiral { game, spiral })
        }
        View::Places(value) if let Some(spiral) = game.spiral() => {
            Box::new(PlacesOnSpiral { game, spiral, value })
        }
        View::Antidiagonals => Box::new(AsTriangle { game, triangle: Triangle::Antidiagonals }),
        View::Triangle => Box::new(AsTriangle { game, triangle: Triangle::UpToDiagonal }),
        View::Line(line) => Box::new(AlongLine { game, line }),
        View::Places(value) => Box::new(PlacesOfValue { game, value }),
        View::Lower(value) => search(game, value, Sought::Pile(Pile::Smaller)),
        View::Upper(value) => search(game, value, Sought::Pile(Pile::Larger)),
    }
}

fn search(game: &Game, value: u32, sought: Sought) -> Box<dyn Kind + '_> {
    Box::new(OpenSearch { places: PlacesOfValue { game, value }, sought })
}
