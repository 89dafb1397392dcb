//! A file as [`Row`]s of cells, in one of a few syntaxes.
//!
//! No syntax drops a token that it does not know. Such a token becomes a cell, which is then found
//! not to be a number. Text that a syntax passes over is recorded as a skipped [`Part`].

mod across;
mod delimited;
mod free;
pub(crate) mod json;
pub(super) mod latex;
pub(crate) mod npy;
pub(super) mod repl;
mod text;
mod token;

use std::io::{self, Read};

use self::across::Across;
use self::delimited::Delimited;
use self::free::{Free, Markup};
use self::json::JsonRecords;
use self::npy::Array;
use self::text::TextBody;
use super::Unreadable;
use super::row::{MAX_CELLS, Row, RowStart};
use super::skipped::Part;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// CSV with the given delimiter. With a bar as the delimiter, this also reads a table in
    /// Markdown.
    Delimited(u8),
    /// Cells separated by blanks. A cell may hold commas.
    Blanks,
    /// Whatever programs print: any separator, and rows in lines, brackets or semicolons.
    Free,
    /// The `Free` syntax within LaTeX's markup.
    Latex,
    /// A list of JSON records.
    Json,
    /// NumPy's binary format.
    Npy,
}

enum Scanner<'a> {
    Delimited(Box<Delimited<'a>>),
    Blanks(TextBody<'a>),
    Free(Box<Free<'a>>),
    Json(JsonRecords),
    Npy(Array<'a>),
    Across { lines: Box<Rows<'a>>, across: Across },
}

/// The rows of a file, one at a time.
pub(crate) struct Rows<'a> {
    scanner: Scanner<'a>,
    row: Row,
}

impl<'a> Rows<'a> {
    /// The rows from `first_line` on. The lines above it are the title.
    pub fn new(from: impl Read + 'a, syntax: Syntax, first_line: u64) -> Result<Self, Unreadable> {
        let scanner = match syntax {
            Syntax::Delimited(delimiter) => Scanner::Delimited(
                Delimited::new(TextBody::new(from, first_line)?, delimiter).into(),
            ),
            Syntax::Blanks => Scanner::Blanks(TextBody::new(from, first_line)?),
            Syntax::Free => {
                Scanner::Free(Free::new(TextBody::new(from, first_line)?, Markup::None).into())
            }
            Syntax::Latex => {
                Scanner::Free(Free::new(TextBody::new(from, first_line)?, Markup::Latex).into())
            }
            Syntax::Json => Scanner::Json(JsonRecords::new(from)?),
            Syntax::Npy => Scanner::Npy(Array::new(from)?),
        };
        Ok(Self { scanner, row: Row::empty() })
    }

    /// The columns of these rows, which start with some names, as rows.
    pub fn across(self, names: Vec<String>) -> Self {
        Self {
            scanner: Scanner::Across { lines: self.into(), across: Across::new(names) },
            row: Row::empty(),
        }
    }

    /// The next row that holds anything.
    pub fn next(&mut self) -> Result<Option<&Row>, Unreadable> {
        loop {
            self.row.clear();
            let is_there = match &mut self.scanner {
                Scanner::Delimited(delimited) => delimited.read(&mut self.row)?,
                Scanner::Blanks(text) => read_between_blanks(text, &mut self.row)?,
                Scanner::Free(free) => free.read(&mut self.row)?,
                Scanner::Json(records) => records.read(&mut self.row)?,
                Scanner::Npy(array) => array.read(&mut self.row)?,
                Scanner::Across { lines, across } => {
                    across.read(&mut || Ok(lines.next()?.cloned()), &mut self.row)?
                }
            };
            if !is_there {
                return Ok(None);
            }
            if !self.row.is_void() {
                return Ok(Some(&self.row));
            }
        }
    }

    /// The parts of the file that have been skipped so far.
    pub fn skipped(&self) -> Vec<Part> {
        match &self.scanner {
            Scanner::Delimited(delimited) => delimited.text().skipped.parts(),
            Scanner::Blanks(text) => text.skipped.parts(),
            Scanner::Free(free) => free.text.skipped.parts(),
            Scanner::Across { lines, .. } => lines.skipped(),
            Scanner::Json(records) if records.is_nested => vec![Part::OtherKeys],
            Scanner::Json(_) | Scanner::Npy(_) => Vec::new(),
        }
    }
}

/// Reads a line into `row`. Returns whether there was one.
fn read_between_blanks(text: &mut TextBody<'_>, row: &mut Row) -> io::Result<bool> {
    let is_there = text.advance_without_comment()?;
    let line = &text.lines.line;
    line.require_whole()?;
    row.start = RowStart::Line(line.number);
    row.is_indented = line.text.starts_with(char::is_whitespace);
    let cells = line.text.trim();
    if repl::is_prompt(cells) {
        text.skipped.note(Part::Prompts { line: line.number }, cells);
    } else if cells.is_ascii() {
        row.cells.extend(cells.split_ascii_whitespace().take(MAX_CELLS + 1));
    } else {
        row.cells.extend(cells.split_whitespace().take(MAX_CELLS + 1));
    }
    if row.is_cut() { Err(line.too_long()) } else { Ok(is_there) }
}
