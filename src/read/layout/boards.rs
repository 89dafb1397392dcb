//! The layout with a board of Mancala solitaire to a row: its stones, the hole to sow, and its
//! holes.

use super::cells::{Cursor, SkippedColumns, value_claim};
use super::records::read_index;
use crate::read::claim::{BoardQuantity, Claim, ClaimPlace, Quantity, Stop, Visitor};
use crate::read::header::BoardColumns;
use crate::read::row::Row;

/// The texts that stand for the hole to sow on a board that has none.
const NO_HOLE: [&str; 5] = ["", "-", "NA", "NaN", "null"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BoardRows {
    pub columns: BoardColumns,
    pub skipped: SkippedColumns,
}

impl BoardRows {
    pub(super) fn read(
        &self,
        row: &Row,
        cursor: &mut Cursor,
        visit: &mut impl Visitor,
    ) -> Result<(), Stop> {
        let BoardColumns { stones, sow, ref holes, further_holes } = self.columns;
        self.skipped.note_filled(row, cursor);
        let place = ClaimPlace::of_term(read_index(row, stones, cursor)?);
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
            location: row.location(stones),
            is_first: false,
        };

        let has_none = NO_HOLE.contains(&row.cell(sow));
        let sow =
            if has_none { zero(BoardQuantity::Sow) } else { stated(BoardQuantity::Sow, sow)? };
        visit(Claim { is_first: true, ..sow })?;

        // A row may leave out its last holes, and so says that they are empty.
        let used_width = row.used_width();
        let further = further_holes..used_width;
        let is_stated = |&column: &usize| column < used_width && !row.cell(column).is_empty();
        let named = if further.is_empty() {
            &holes[..holes.iter().rposition(is_stated).map_or(0, |last| last + 1)]
        } else {
            holes
        };
        let stated_holes = (named.len() + further.len()) as u32;
        for (hole, column) in (1..).zip(named.iter().copied().chain(further)) {
            visit(stated(BoardQuantity::Hole(hole), column)?)?;
        }
        visit(zero(BoardQuantity::Beyond(stated_holes)))
    }
}
