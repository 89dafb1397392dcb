//! Turns rows into [`claim`](super::claim)s. A layout says which cell of which row is a label, a
//! value or neither.
//!
//! `check` builds a [`Table`] for each way in which a file may be meant. Reading a table accounts
//! for every cell. A cell is a claim, or a label that gives a claim its place, or lies in a column
//! that is reported as skipped. Any other cell is an error.

mod boards;
mod cells;
mod matrix;
mod records;

use std::ops::Range;

pub(crate) use self::boards::BoardRows;
pub(crate) use self::cells::SkippedColumns;
use self::cells::{Cursor, value_claim};
pub(crate) use self::matrix::{Matrix, RowLabels};
pub(crate) use self::records::{Placing, RecordColumns};
use super::claim::{ClaimPlace, Stop, Visitor};
use super::row::{Row, not_a_number};
use super::skipped::Part;
use super::syntax::{Rows, Syntax};
use super::{Source, Unreadable};

/// One way to read a file, from its bytes to its claims.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table {
    pub syntax: Syntax,
    /// The first line of the table. The lines above it are the title and any header.
    pub first_line: u64,
    /// The rows that hold data, counted from 0 at `first_line`. Any others are lines of labels,
    /// which were verified when the table was built.
    pub data_rows: Range<u64>,
    pub layout: Layout,
}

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

impl Table {
    /// The end of [`data_rows`](Self::data_rows) that go on to the end of the file.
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
                Layout::Boards(boards) => boards.read(row, &mut cursor, visit)?,
            }
        }
        let mut skipped = rows.skipped();
        match &self.layout {
            Layout::List { .. } => {}
            Layout::Boards(BoardRows { skipped: columns, .. })
            | Layout::Records(RecordColumns { skipped: columns, .. }) => {
                skipped.extend(columns.filled(&cursor))
            }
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
        visit(value_claim(row, column, ClaimPlace::of_term(cursor.count_from(first)))?)?;
    }
    Ok(())
}
