//! Turns rows into [`claim`](super::claim)s. A layout says which cell of which row is a label, a
//! value or neither.
//!
//! A layout accounts for every cell. A cell is a claim, or a label that gives a claim its place, or
//! lies in a column that is reported as skipped. Any other cell is an error.

mod boards;
mod cells;
mod matrix;
mod records;

use std::ops::Range;

pub(crate) use self::boards::BoardRows;
pub(crate) use self::cells::SkippedColumns;
use self::cells::{Cursor, value_claim};
pub(crate) use self::matrix::{Matrix, RowKind, RowLabels};
pub(crate) use self::records::{Placing, RecordColumns};
use super::Unreadable;
use super::claim::{ClaimPlace, Quantity, Stop, Visitor};
use super::row::{Row, not_a_number};
use super::skipped::Part;
use super::table::{Extent, Table};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Layout {
    /// Every number is the next term, from the index `first` on.
    List { first: i64 },
    /// Each row has a place and its values.
    Records(RecordColumns),
    /// The rows of a grid.
    Matrix(Matrix),
    /// Each row is a board.
    Boards(BoardRows),
}

impl Layout {
    /// Gives the visitor each claim of some rows, in the order of the file. Returns what was not
    /// read.
    pub(super) fn read(
        &self,
        table: &Table<'_>,
        extent: Extent,
        data_rows: &Range<u64>,
        visit: &mut impl Visitor,
    ) -> Result<Vec<Part>, Stop> {
        let mut cursor = Cursor::default();
        // A row of dots says that the table goes on, so only its end may follow.
        let mut dots = None;
        let mut ordinals = 0..;
        let mut skipped = table.visit_rows(extent, |row| {
            if !ordinals.next().is_some_and(|ordinal| data_rows.contains(&ordinal)) {
                return Ok(());
            }
            if row.is_dots() {
                dots = Some(row.location(0));
                return Ok(());
            }
            if let Some(location) = dots {
                return Err(not_a_number("...", location).into());
            }
            match self {
                Self::List { first } => read_terms(row, *first, &mut cursor, visit),
                Self::Records(records) => records.read(row, &mut cursor, visit),
                Self::Matrix(matrix) => matrix.read(row, &mut cursor, visit),
                Self::Boards(boards) => boards.read(row, &mut cursor, visit),
            }
        })?;
        skipped.extend(self.skipped_columns().iter().flat_map(|columns| columns.filled(&cursor)));
        if let (Self::Matrix(matrix), Extent::Whole) = (self, extent) {
            matrix.finish(&cursor)?;
        }
        Ok(skipped)
    }

    pub(super) fn skipped_columns(&self) -> Option<&SkippedColumns> {
        match self {
            Self::Records(RecordColumns { skipped, .. })
            | Self::Boards(BoardRows { skipped, .. }) => Some(skipped),
            Self::List { .. } | Self::Matrix(_) => None,
        }
    }

    /// Whether some column holds a quantity.
    pub fn has(&self, wanted: Quantity) -> bool {
        let Self::Records(records) = self else { return false };
        records.quantities.iter().any(|&(quantity, _)| quantity == wanted)
    }
}

fn read_terms(
    row: &Row,
    first: i64,
    cursor: &mut Cursor,
    visit: &mut impl Visitor,
) -> Result<(), Stop> {
    if row.key_cells > 0 {
        let location = row.location(0);
        return Err(Unreadable::Malformed(format!(
            "{location} has a label or an = among the terms; part them by commas or blanks"
        ))
        .into());
    }
    for column in (0..row.used_width()).filter(|&column| !row.cell(column).is_empty()) {
        visit(value_claim(row, column, ClaimPlace::of_term(cursor.count_from(first)))?)?;
    }
    Ok(())
}
