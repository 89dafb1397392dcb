//! The layout with one place to a row: a b-file, a table of f(k), positions, or cells.

use super::cells::{Cursor, SkippedColumns, coordinate, stray_cell, value_claim};
use crate::error::quoted;
use crate::mancala::MAX_INDEX;
use crate::read::claim::{Claim, ClaimPlace, Quantity, Stop, Visitor};
use crate::read::label::{self, GridAxis};
use crate::read::row::{Row, not_a_number};
use crate::read::{Unreadable, malformed, number};

/// The columns that give a row its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Placing {
    /// No column: the rows count from the index `first`.
    Counted {
        first: i64,
    },
    Index(usize),
    /// The columns of x and y, which must be at least `least`.
    Cell {
        x: usize,
        y: usize,
        least: i32,
    },
}

impl Placing {
    pub fn columns(self) -> Vec<usize> {
        match self {
            Self::Counted { .. } => vec![],
            Self::Index(index) => vec![index],
            Self::Cell { x, y, .. } => vec![x, y],
        }
    }

    pub fn moved_right(self, columns: usize) -> Self {
        match self {
            Self::Counted { .. } => self,
            Self::Index(index) => Self::Index(index + columns),
            Self::Cell { x, y, least } => Self::Cell { x: x + columns, y: y + columns, least },
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RecordColumns {
    placing: Placing,
    /// Each quantity with its column. A [`Quantity::RowNumber`] here holds the number that the
    /// first row should have.
    pub(super) quantities: Vec<(Quantity, usize)>,
    pub(super) skipped: SkippedColumns,
    /// The columns before `width` that must be empty. All columns from `width` on must be empty
    /// too.
    empty: Vec<usize>,
    width: usize,
}

impl RecordColumns {
    pub fn new(
        placing: Placing,
        quantities: Vec<(Quantity, usize)>,
        skipped: SkippedColumns,
    ) -> Self {
        let mut columns = placing.columns();
        columns.extend(quantities.iter().map(|&(_, column)| column));
        columns.extend(skipped.0.iter().map(|&(column, _)| column));
        let width = columns.iter().max().map_or(0, |last| last + 1);
        let empty = (0..width).filter(|column| !columns.contains(column)).collect();
        Self { placing, quantities, skipped, empty, width }
    }

    #[inline]
    pub(super) fn read(
        &self,
        row: &Row,
        cursor: &mut Cursor,
        visit: &mut impl Visitor,
    ) -> Result<(), Stop> {
        if row.width() > self.width && row.used_width() > self.width {
            return Err(stray_cell(row, row.used_width() - 1).into());
        }
        if let Some(&column) = self.empty.iter().find(|&&column| !row.cell(column).is_empty()) {
            return Err(stray_cell(row, column).into());
        }
        self.skipped.note_filled(row, cursor);

        let place = match self.placing {
            Placing::Counted { first } => ClaimPlace::of_term(cursor.count_from(first)),
            Placing::Index(column) => ClaimPlace::of_term(read_index(row, column, cursor)?),
            Placing::Cell { x, y, least } => ClaimPlace {
                index: coordinate(row, x, GridAxis::X, least)?.into(),
                row: coordinate(row, y, GridAxis::Y, least)?,
            },
        };
        for (position, &(quantity, column)) in self.quantities.iter().enumerate() {
            let is_first = position == 0;
            visit(match quantity {
                // A real is parsed only once, when it is compared.
                Quantity::Real(_) => Claim {
                    place,
                    quantity,
                    text: row.cell(column),
                    location: row.location(column),
                    is_first,
                },
                Quantity::RowNumber(first) => {
                    let quantity = Quantity::RowNumber(first + cursor.rows);
                    Claim { quantity, is_first, ..value_claim(row, column, place)? }
                }
                _ => Claim { quantity, is_first, ..value_claim(row, column, place)? },
            })?;
        }
        cursor.rows += 1;
        Ok(())
    }
}

#[inline(always)]
pub(super) fn read_index(row: &Row, column: usize, cursor: &mut Cursor) -> Result<i64, Unreadable> {
    let index = match row.cell(column).parse::<u64>() {
        Ok(plain) if plain <= MAX_INDEX => plain as i64,
        _ => read_unusual_index(row, column, cursor.last)?,
    };
    Ok(*cursor.last.insert(index))
}

/// Reads an index that is not plain digits. `1.000` may be 1 or 1000, and the previous index tells
/// which.
fn read_unusual_index(row: &Row, column: usize, previous: Option<i64>) -> Result<i64, Unreadable> {
    let text = row.cell(column);
    let location = row.location(column);
    let index = match label::value(text) {
        Some(index) if index.unsigned_abs() <= MAX_INDEX.into() => index as i64,
        _ if !number::is_number(text) => return Err(not_a_number(text, location)),
        _ => malformed!(
            "{location}: the index {} is not whole, or past the limit of 10^18; correct it",
            quoted(text)
        ),
    };
    match (number::second_reading(text), previous) {
        (Some(other), None) => malformed!(
            "{location}: the index {} may be {index} or {other}; save it without grouping or decimals",
            quoted(text)
        ),
        (Some(other), Some(previous)) if other == i128::from(previous) + 1 => Ok(previous + 1),
        _ => Ok(index),
    }
}
