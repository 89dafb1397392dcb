//! Which cell of which row is a label, a value or neither. That turns rows into [`Claim`]s.
//!
//! `check` builds a [`Table`] for each way in which a file may be meant. Reading one accounts for
//! every cell: it is a claim, a label that gives a claim its place, in a column that is reported as
//! skipped, or an error.

mod matrix;
mod records;

use std::ops::Range;

pub(crate) use self::matrix::{Matrix, RowLabels};
pub(crate) use self::records::{Placing, Records};
use super::claim::{Claim, Place, Quantity, Stop, Visitor};
use super::label::Axis;
use super::row::{Row, not_a_number};
use super::skipped::Part;
use super::syntax::{Rows, Syntax};
use super::{Source, Unreadable, label, malformed, number};
use crate::error::quoted;
use crate::nimhof::Size;

/// One way to read a file, from its bytes to its claims.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table {
    pub syntax: Syntax,
    /// The lines above this are the title and any header.
    pub first_line: u64,
    /// The rows from there, counted from 0, that hold data. Any others are lines of labels, which
    /// were verified when the table was built.
    pub data_rows: Range<u64>,
    pub layout: Layout,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Layout {
    /// Every number is the next term, from an index on.
    List { first: i64 },
    /// A place and its values to a row.
    Records(Records),
    /// The rows of a grid.
    Matrix(Matrix),
}

/// What is carried from one row to the next.
#[derive(Default)]
struct Cursor {
    /// The last index or row, whether it was read or counted.
    last: Option<i64>,
    /// The most values in a row of a matrix so far.
    widest: usize,
    /// The skipped columns that have held anything.
    skipped_columns: Vec<usize>,
}

impl Cursor {
    /// The next number of a count from `first`.
    fn count_from(&mut self, first: i64) -> i64 {
        *self.last.insert(self.last.map_or(first, |last| last.saturating_add(1)))
    }
}

impl Table {
    /// For [`data_rows`](Self::data_rows) that end only with the file.
    pub const END: u64 = u64::MAX;

    /// Gives the visitor each claim, in the order of the file. Returns what was not read.
    pub fn read(&self, source: Source<'_>, visit: &mut impl Visitor) -> Result<Vec<Part>, Stop> {
        let mut rows = Rows::new(source.reread(), self.syntax, self.first_line)?;
        let mut cursor = Cursor::default();
        // A row of dots says that the table goes on, so only its end may follow.
        let mut dots = None;
        let mut ordinals = 0..;
        while let Some(row) = rows.next()? {
            if !ordinals.next().is_some_and(|ordinal| self.data_rows.contains(&ordinal)) {
                continue;
            }
            if row.is_dots() {
                dots = Some(row.location(0));
                continue;
            }
            if let Some(location) = dots {
                return Err(not_a_number("...", location).into());
            }
            match &self.layout {
                Layout::List { first } => read_terms(row, *first, &mut cursor, visit)?,
                Layout::Records(records) => records.read(row, &mut cursor, visit)?,
                Layout::Matrix(matrix) => matrix.read(row, &mut cursor, visit)?,
            }
        }
        let mut skipped = rows.skipped();
        match &self.layout {
            Layout::List { .. } => {}
            Layout::Records(records) => skipped.extend(records.skipped(&cursor)),
            Layout::Matrix(matrix) => matrix.finish(&cursor)?,
        }
        Ok(skipped)
    }
}

fn read_terms(
    row: &Row,
    first: i64,
    cursor: &mut Cursor,
    visit: &mut impl Visitor,
) -> Result<(), Stop> {
    if row.is_keyed {
        let location = row.location(0);
        return Err(Unreadable::Malformed(format!(
            "{location} has an = or a : among the terms; part them by commas or blanks"
        ))
        .into());
    }
    for column in (0..row.used_width()).filter(|&column| !row.cell(column).is_empty()) {
        visit(value_claim(row, column, Place::of_term(cursor.count_from(first)))?)?;
    }
    Ok(())
}

/// The claim that a cell, which must be a number, is the value at a place.
#[inline]
fn value_claim(row: &Row, column: usize, place: Place) -> Result<Claim<'_>, Unreadable> {
    let text = row.cell(column);
    let location = row.location(column);
    if !number::is_number(text) {
        return Err(not_a_number(text, location));
    }
    Ok(Claim { place, quantity: Quantity::Value, text, location, is_first: true })
}

/// The x or the y in a cell, which must not be labelled as the other.
fn coordinate(row: &Row, column: usize, axis: Axis) -> Result<u32, Unreadable> {
    if Axis::named_by(row.cell(column)) == Some(axis.other()) {
        malformed!(
            "{}: {} stands where {} should; keep x and y in one order",
            row.location(column),
            quoted(row.cell(column)),
            axis.letter()
        );
    }
    match label::value(row.cell(column)).map(u32::try_from) {
        Some(Ok(coordinate)) if coordinate < Size::MAX_SIDE => Ok(coordinate),
        _ => malformed!(
            "{}: {} is no x or y from 0 to 999,999; correct it",
            row.location(column),
            quoted(row.cell(column))
        ),
    }
}

/// The fault of a cell that the layout has no column for.
fn stray_cell(row: &Row, column: usize) -> Unreadable {
    Unreadable::Malformed(format!(
        "{} has a cell outside the table's columns, {}; remove it, quote numbers that have commas, or name the columns with --header",
        row.location(column),
        quoted(row.cell(column))
    ))
}
