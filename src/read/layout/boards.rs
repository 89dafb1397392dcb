//! The layout with a board of Mancala solitaire to a row: its stones, the hole to sow, and its holes.

use super::cells::{Cursor, value_claim};
use super::records::read_index;
use crate::read::claim::{BoardQuantity, Claim, ClaimPlace, Quantity, Stop, Visitor};
use crate::read::row::Row;

/// What stands for the hole to sow where there is none.
const NO_HOLE: [&str; 5] = ["", "-", "NA", "NaN", "null"];

/// `first_column` is that of the stones.
pub(super) fn read(
    row: &Row,
    first_column: usize,
    cursor: &mut Cursor,
    visit: &mut impl Visitor,
) -> Result<(), Stop> {
    let place = ClaimPlace::of_term(read_index(row, first_column, cursor)?);
    let stated = |quantity, column| {
        value_claim(row, column, place).map(|claim| Claim {
            quantity: Quantity::Board(quantity),
            is_first: false,
            ..claim
        })
    };
    let zero = |quantity| Claim {
        place,
        quantity: Quantity::Board(quantity),
        text: "0",
        location: row.location(first_column),
        is_first: false,
    };

    let sow_column = first_column + 1;
    let has_none = NO_HOLE.contains(&row.cell(sow_column));
    let sow =
        if has_none { zero(BoardQuantity::Sow) } else { stated(BoardQuantity::Sow, sow_column)? };
    visit(Claim { is_first: true, ..sow })?;

    let columns = sow_column + 1..row.used_width();
    let holes = columns.len() as u32;
    for (hole, column) in (1..).zip(columns) {
        visit(stated(BoardQuantity::Hole(hole), column)?)?;
    }
    // A row that ends says that the later holes are empty.
    visit(zero(BoardQuantity::Beyond(holes)))
}
