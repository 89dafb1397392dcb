//! The layout in which a row of the file is a row of a grid.

use csv::StringRecord;

use super::cells::{Cursor, coordinate, stray_cell, value_claim};
use crate::format::labelled::NO_CELL;
use crate::read::claim::{ClaimPlace, Stop, Visitor};
use crate::read::label::GridAxis;
use crate::read::row::{Row, not_a_number};
use crate::read::{Unreadable, malformed};

/// What gives a row its number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RowLabels {
    /// The rows have no labels, and count from `first` by a `step` of 1 or -1.
    Counted { first: i32, step: i32 },
    /// The first cell of each row is its label, on an axis that counts from `origin`. No label
    /// is below `least`.
    AtLeft { axis: GridAxis, origin: i32, least: i32 },
}

/// Which cells of the grid a row of the file has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RowKind {
    /// A row of the grid, or a column.
    Straight,
    /// The row n of a triangle, whose T(n,k) is the grid's T(n - k, k).
    Antidiagonal,
    /// The column k of such a triangle, indexed by n.
    TriangleColumn,
    /// A row of a hexagon around (0,0). Below the middle, each starts one cell later.
    OfHexagon,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Matrix {
    pub row_kind: RowKind,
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
            RowLabels::Counted { first, step } => {
                let earlier_rows = i32::try_from(cursor.count_from(0)).unwrap_or(i32::MAX);
                (first.saturating_add(step * earlier_rows), self.indent)
            }
            RowLabels::AtLeft { axis, origin, least } => {
                let label = coordinate(row, self.indent, axis, least)?;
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
        let has_value = |column: usize| !["", NO_CELL].contains(&row.cell(column));
        // Centred rows have empty cells between their values, which are no columns.
        let may_be_centred = self.row_kind != RowKind::Straight && self.labelled_columns.is_none();
        let columns = columns.filter(|&column| !may_be_centred || has_value(column));
        for (position, column) in columns.enumerate().filter(|&(_, column)| has_value(column)) {
            let place = self.place(grid_row, position).ok_or_else(|| stray_cell(row, column))?;
            visit(value_claim(row, column, place)?)?;
        }
        Ok(())
    }

    /// The place in the grid of a row's value, unless that lies outside a triangle.
    #[inline]
    fn place(&self, row: i32, position: usize) -> Option<ClaimPlace> {
        let index = self.index_at(position);
        let (n, k) = match self.row_kind {
            RowKind::Straight => return Some(ClaimPlace { row, index }),
            RowKind::OfHexagon => {
                return Some(ClaimPlace { row, index: index - i64::from(row.min(0)) });
            }
            RowKind::Antidiagonal => (row.into(), index),
            RowKind::TriangleColumn if self.labelled_columns.is_some() => (index, row.into()),
            RowKind::TriangleColumn => (index + i64::from(row), row.into()),
        };
        Some(ClaimPlace { row: k.try_into().ok()?, index: n - k }).filter(|_| k <= n)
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
