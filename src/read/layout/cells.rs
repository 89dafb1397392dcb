//! What all layouts do with a cell, and what they carry from one row to the next.

use crate::error::quoted;
use crate::nimhof::Size;
use crate::read::claim::{Claim, ClaimPlace, Quantity};
use crate::read::label::{self, GridAxis};
use crate::read::row::{Row, not_a_number};
use crate::read::skipped::Part;
use crate::read::{Unreadable, malformed, number};

#[derive(Default)]
pub(super) struct Cursor {
    /// The last index or row, whether it was read or counted.
    pub last: Option<i64>,
    /// The number of records that have been read.
    pub rows: u64,
    /// The most values in a row of a matrix so far.
    pub widest: usize,
    /// The skipped columns that have held anything.
    pub skipped_columns: Vec<usize>,
}

impl Cursor {
    /// The next number of a count from `first`.
    pub fn count_from(&mut self, first: i64) -> i64 {
        *self.last.insert(self.last.map_or(first, |last| last.saturating_add(1)))
    }
}

/// The columns that may hold anything and are not compared, with what the verdict calls each.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SkippedColumns(pub Vec<(usize, String)>);

impl SkippedColumns {
    /// Notes in the cursor which of the columns a row fills.
    #[inline]
    pub(super) fn note_filled(&self, row: &Row, cursor: &mut Cursor) {
        for (column, _) in &self.0 {
            if !cursor.skipped_columns.contains(column) && !row.cell(*column).is_empty() {
                cursor.skipped_columns.push(*column);
            }
        }
    }

    /// The columns that have held anything, once all rows are read.
    pub(super) fn filled(&self, cursor: &Cursor) -> impl Iterator<Item = Part> {
        let filled = self.0.iter().filter(|(column, _)| cursor.skipped_columns.contains(column));
        filled.map(|(_, name)| Part::Column(name.clone()))
    }
}

/// The claim that a cell, which must be a number, is the value at a place.
#[inline(always)]
pub(super) fn value_claim(
    row: &Row,
    column: usize,
    place: ClaimPlace,
) -> Result<Claim<'_>, Unreadable> {
    let text = row.cell(column);
    let location = row.location(column);
    if !number::is_number(text) {
        return Err(not_a_number(text, location));
    }
    Ok(Claim { place, quantity: Quantity::Value, text, location, is_first: true })
}

/// The x or the y in a cell, which must be at least `least`, and not labelled as the other.
pub(super) fn coordinate(
    row: &Row,
    column: usize,
    axis: GridAxis,
    least: i32,
) -> Result<i32, Unreadable> {
    if GridAxis::named_by(row.cell(column)) == Some(axis.other()) {
        malformed!(
            "{}: {} stands where {} should; keep x and y in one order",
            row.location(column),
            quoted(row.cell(column)),
            axis.letter()
        );
    }
    match label::value(row.cell(column)).map(i32::try_from) {
        Some(Ok(coordinate)) if (least..Size::MAX_SIDE as i32).contains(&coordinate) => {
            Ok(coordinate)
        }
        _ => malformed!(
            "{}: {} is no x or y from {least} to 999,999; correct it",
            row.location(column),
            quoted(row.cell(column))
        ),
    }
}

/// The fault of a cell that the layout has no column for.
pub(super) fn stray_cell(row: &Row, column: usize) -> Unreadable {
    let cell = quoted(row.cell(column));
    Unreadable::Malformed(format!(
        "{} has a cell outside the table's columns, {cell}; remove it, quote numbers that have commas, or name the columns with --header",
        row.location(column)
    ))
}
