//! CSV with any delimiter, through the `csv` crate.
//!
//! The `csv` crate knows only comments that are a whole line, takes an open quote for the rest of
//! the file, and holds a row however long it is. [`CsvText`] filters its input, and handles those
//! three cases.

use std::io::{self, Read};

use csv::ReaderBuilder;

use super::text::TextBody;
use crate::read::row::{MAX_CELLS, Row, RowStart};
use crate::read::text::{invalid, starts_comment};

/// The longest row: room for the widest grid, with 15 characters a cell.
const MAX_ROW_BYTES: usize = 16 << 20;

pub(super) struct Delimited<'a> {
    csv: csv::Reader<CsvText<'a>>,
    /// The number of lines above the table, which the CSV reader has not seen.
    lines_above: u64,
}

impl<'a> Delimited<'a> {
    pub fn new(text: TextBody<'a>, delimiter: u8) -> Self {
        let lines_above = text.reader.piece.line;
        let text = CsvText {
            served_bytes: text.reader.piece.text.len(),
            text,
            delimiter,
            open_quote_line: None,
            may_open_quote: true,
            row_bytes: 0,
            row_cells: 0,
        };
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self { csv: builder.from_reader(text), lines_above }
    }

    /// Reads a record into `row`. Returns whether there was one.
    pub fn read(&mut self, row: &mut Row) -> io::Result<bool> {
        row.start = RowStart::Line(self.lines_above + self.csv.position().line());
        self.csv.read_record(&mut row.cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => invalid(format!("{other:?}; save it as plain CSV")),
        })
    }

    pub fn text(&self) -> &TextBody<'a> {
        &self.csv.get_ref().text
    }
}

/// The text of a CSV file without its comments, in rows of bounded length.
struct CsvText<'a> {
    text: TextBody<'a>,
    delimiter: u8,
    /// The bytes of the current piece that the CSV reader has been given.
    served_bytes: usize,
    open_quote_line: Option<u64>,
    /// Whether a quote would open here. One opens only at the start of a cell, or as the second of
    /// a doubled quote.
    may_open_quote: bool,
    /// The size of the current row so far.
    row_bytes: usize,
    row_cells: usize,
}

impl CsvText<'_> {
    /// Makes the next piece ready to be served. Returns whether there was one.
    fn load(&mut self) -> io::Result<bool> {
        let is_there = self.text.reader.advance()?;
        self.served_bytes = 0;
        if self.text.reader.piece.starts_line && self.open_quote_line.is_none() {
            self.start_row();
        }
        let comment_start = self.scan();
        self.text.drop_comment(comment_start)?;

        let piece = &mut self.text.reader.piece;
        self.row_bytes += piece.text.len() + 1;
        if !piece.ends_line {
            self.row_cells += memchr::memchr_iter(self.delimiter, piece.text.as_bytes()).count();
        }
        let is_too_long = self.row_bytes > MAX_ROW_BYTES || self.row_cells > MAX_CELLS;
        if let Some(line) = self.open_quote_line.filter(|_| is_too_long || !is_there) {
            return Err(invalid(format!(
                "line {line} opens a quote that is never closed; close or remove it"
            )));
        }
        if is_too_long {
            return Err(invalid(format!(
                "line {} is past the limit of 10^6 cells or 16 MiB for a row; give a table with fewer columns",
                piece.line
            )));
        }
        if is_there && piece.ends_line {
            // The blank keeps the CSV reader from passing over a line without counting it.
            piece.text += if piece.text.is_empty() { " \n" } else { "\n" };
        }
        Ok(is_there)
    }

    fn start_row(&mut self) {
        self.may_open_quote = true;
        self.row_bytes = 0;
        self.row_cells = 0;
        // Markdown has a bar before the first cell.
        let line = &mut self.text.reader.piece.text;
        if self.delimiter == b'|' && line.trim_start().starts_with('|') {
            line.drain(..=line.len() - line.trim_start().len());
        }
    }

    /// Follows the quotes of the current piece. Returns where its comment starts, or its length.
    fn scan(&mut self) -> usize {
        let piece = &self.text.reader.piece;
        let bytes = piece.text.as_bytes();
        if piece.ends_line && memchr::memchr2(b'"', b'#', bytes).is_none() {
            return bytes.len();
        }
        for (at, &byte) in bytes.iter().enumerate() {
            match (byte, self.open_quote_line) {
                (b'"', Some(_)) => {
                    self.open_quote_line = None;
                    self.may_open_quote = true;
                }
                (b'"', None) if self.may_open_quote => self.open_quote_line = Some(piece.line),
                (b'#', None) if starts_comment(&piece.text[at..]) => return at,
                _ => self.may_open_quote = byte == self.delimiter,
            }
        }
        bytes.len()
    }
}

impl Read for CsvText<'_> {
    /// Fills the buffer with as many lines as fit, as the CSV reader is faster on a full buffer.
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let mut filled = 0;
        while filled < into.len() {
            if self.served_bytes == self.text.reader.piece.text.len() && !self.load()? {
                break;
            }
            let mut rest = &self.text.reader.piece.text.as_bytes()[self.served_bytes..];
            let count = rest.read(&mut into[filled..])?;
            self.served_bytes += count;
            filled += count;
        }
        Ok(filled)
    }
}
