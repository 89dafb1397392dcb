//! What a file says: that some number stands at some place. A [`layout`](super::layout) makes
//! claims of rows, and `check` compares them.

use super::Unreadable;
use super::row::Location;

/// A term's index, or a cell of a grid. Places are ordered as a table is read, row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ClaimPlace {
    /// The row of a grid's cell. All terms of a sequence are in the row 0.
    pub row: i32,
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
    /// The mark, 0 or 1, that says whether a row of a table of f(k) is a sample. The mark is
    /// neither right nor wrong, and is not compared.
    IsSample,
    /// A number of the board whose stones are the index.
    Board(BoardQuantity),
    /// The rank of a position: how many positions with x <= y come before it.
    Rank,
    /// The row's number, in a column that counts the rows. The variant holds the number that the
    /// row should have.
    RowNumber(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoardQuantity {
    /// The hole to sow, or 0 for none.
    Sow,
    /// The stones in a hole.
    Hole(u32),
    /// The stones in all holes past the given hole.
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
    /// Whether this is the first claim that its row makes about the place. A second such claim
    /// about one place means that the place is repeated.
    pub is_first: bool,
}

/// Why the claims of a file end early.
pub(crate) enum Stop {
    /// The visitor needs no more claims.
    Enough,
    Failed(Unreadable),
}

impl From<Unreadable> for Stop {
    fn from(fault: Unreadable) -> Self {
        Self::Failed(fault)
    }
}

/// A function that takes claims, one at a time.
pub(crate) trait Visitor: FnMut(Claim<'_>) -> Result<(), Stop> {}

impl<F: FnMut(Claim<'_>) -> Result<(), Stop>> Visitor for F {}
