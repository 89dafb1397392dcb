//! What a file says: that some number stands at some place. A [`layout`](super::layout) makes
//! claims of rows, and `check` compares them.

use super::Unreadable;
use super::row::Location;

/// A term's index, or a cell of a grid. Places are ordered as a table is read, row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ClaimPlace {
    /// All terms of a sequence are in the row 0.
    pub row: u32,
    /// The index of a term, or how far across its row a cell is.
    pub index: i64,
}

impl ClaimPlace {
    pub fn of_term(index: i64) -> Self {
        Self { row: 0, index }
    }
}

/// Which number of its place a claim is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    /// The term, or the value of the cell.
    Value,
    Real(Real),
    /// How many digits of the ratio are those of π.
    Digits,
    /// The value of the grid at a position in a list of zeros, or of the places of another value.
    ValueAtPosition,
    /// Whether a row of a table of f(k) is a sample, as 0 or 1. It cannot be true or false.
    IsSample,
    /// Of the board whose stones are the index.
    Board(BoardQuantity),
    /// How many positions with x <= y come before this one.
    Rank,
    /// The number of the row in a count of the rows, which is due to be this.
    RowNumber(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoardQuantity {
    /// The hole to sow, or 0 for none.
    Sow,
    /// The stones in a hole.
    Hole(u32),
    /// The stones in all holes past this one.
    Beyond(u32),
}

/// A quantity of a table of f(k) that is not whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Real {
    Ratio,
    Error,
    Residual,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim<'a> {
    pub place: ClaimPlace,
    pub quantity: Quantity,
    /// The number as it is written.
    pub text: &'a str,
    pub location: Location,
    /// Whether it is the first that its row makes about the place. A second such claim repeats it.
    pub is_first: bool,
}

/// Why the claims of a file end early.
pub(crate) enum Stop {
    /// Their visitor needs no more.
    Enough,
    Failed(Unreadable),
}

impl From<Unreadable> for Stop {
    fn from(fault: Unreadable) -> Self {
        Self::Failed(fault)
    }
}

/// Whatever takes claims, one at a time.
pub(crate) trait Visitor: FnMut(Claim<'_>) -> Result<(), Stop> {}

impl<F: FnMut(Claim<'_>) -> Result<(), Stop>> Visitor for F {}
