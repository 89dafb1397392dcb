//! The layout in which a row of the file is a row of a grid.

use csv::StringRecord;

use super::cells::{Cursor, coordinate, stray_cell, value_claim};
use crate::read::claim::{ClaimPlace, Stop, Visitor};
use crate::read::label::GridAxis;
use crate::read::row::{Row, not_a_number};
use crate::read::{Unreadable, malformed};

/// What gives a row its number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RowLabels {
    /// The rows have no labels, and count from `first`.
    Counted { first: i32 },
    /// The first cell of each row is its label, on an axis that counts from `origin`.
    AtLeft { axis: GridAxis, origin: i32 },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Matrix {
    /// The number of empty columns before the first cell of each row.
    pub indent: usize,
    pub row_labels: RowLabels,
    /// How far across the grid the first value of each row is.
    pub first_index: i32,
    /// The step of the index from one value of a row to the next: 1, or -1 if the labels fall.
    pub step: i64,
    /// The number of columns that have a label, if the file has a line of labels.
    pub labelled_columns: Option<usize>,
    /// The cells of a line of labels that is passed over wherever it stands again.
    pub repeatable_line: Option<StringRecord>,
}

impl Matrix {
    pub(super) fn read(
        &self,
        row: &Row,
        cursor: &mut Cursor,
        visit: &mut impl Visitor,
    ) -> Result<(), Stop> {
        if self.repeatable_line.as_ref() == Some(&row.cells) {
            return Ok(());
        }
        if row.indent() < self.indent {
            return Err(stray_cell(row, row.indent()).into());
        }
        let (grid_row, first_column) = match self.row_labels {
            RowLabels::Counted { first } => {
                (i32::try_from(cursor.count_from(first.into())).unwrap_or(i32::MAX), self.indent)
            }
            RowLabels::AtLeft { axis, origin } => {
                let label = coordinate(row, self.indent, axis)?;
                if (0..origin).contains(&label) {
                    return Err(stray_cell(row, self.indent).into());
                }
                (label - origin, self.indent + 1)
            }
        };
        let columns = first_column..row.used_width();
        if columns.is_empty() {
            return Err(not_a_number(row.cell(first_column), row.location(first_column)).into());
        }
        if self.labelled_columns.is_some_and(|labelled| columns.len() > labelled) {
            return Err(stray_cell(row, columns.end - 1).into());
        }
        cursor.widest = cursor.widest.max(columns.len());
        for (position, column) in columns.enumerate() {
            let index = self.index_at(position);
            if !row.cell(column).is_empty() {
                visit(value_claim(row, column, ClaimPlace { row: grid_row, index })?)?;
            }
        }
        Ok(())
    }

    fn index_at(&self, position: usize) -> i64 {
        i64::from(self.first_index) + self.step * position as i64
    }

    /// Refuses a label that has no values, once all rows are read.
    pub(super) fn finish(&self, cursor: &Cursor) -> Result<(), Unreadable> {
        if self.labelled_columns.is_some_and(|labelled| cursor.widest < labelled)
            && cursor.widest > 0
        {
            let label = self.index_at(cursor.widest);
            malformed!("the column {label} has no values; complete or remove it");
        }
        Ok(())
    }
}
