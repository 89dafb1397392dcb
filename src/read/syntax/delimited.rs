//! CSV with any delimiter, through the `csv` crate.
//!
//! That crate knows only comments that are a whole line, takes an open quote for the rest of the
//! file, and holds a row however long it is. So [`CsvLines`] gives it one line at a time, and
//! handles those three cases. A line without quotes is just split, which is faster.

use std::io::{self, Read};

use csv::ReaderBuilder;

use super::text::TextBody;
use crate::read::row::{MAX_CELLS, Row, RowStart};
use crate::read::text::{invalid, starts_comment};

/// The most lines of one record. A note in quotes may have a few, and more show a quote that is
/// never closed.
const MAX_RECORD_LINES: u64 = 100;

pub(super) struct Delimited<'a>(csv::Reader<CsvLines<'a>>);

impl<'a> Delimited<'a> {
    pub fn new(text: TextBody<'a>, delimiter: u8) -> Self {
        let lines = CsvLines { text, delimiter, served_bytes: 0, record_start: None };
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self(builder.from_reader(lines))
    }

    /// Reads a record into `row`. Returns whether there was one.
    pub fn read(&mut self, row: &mut Row) -> io::Result<bool> {
        let lines = self.0.get_mut();
        lines.record_start = None;
        if !lines.load()? {
            return Ok(false);
        }
        let line = &lines.text.lines.line;
        row.start = RowStart::Line(line.number);
        if memchr::memchr(b'"', line.text.as_bytes()).is_some() {
            return self.0.read_record(&mut row.cells).map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => invalid(format!("{other:?}; save it as plain CSV")),
            });
        }
        let mut start = 0;
        for cell in line.text.as_bytes().split(|&byte| byte == lines.delimiter) {
            row.cells.push_field(&line.text[start..start + cell.len()]);
            start += cell.len() + 1;
        }
        Ok(true)
    }

    pub fn text(&self) -> &TextBody<'a> {
        &self.0.get_ref().text
    }
}

/// The lines of a CSV file without their comments.
struct CsvLines<'a> {
    text: TextBody<'a>,
    delimiter: u8,
    /// The bytes of the current line and its ending that the CSV reader has been given.
    served_bytes: usize,
    /// The first line of the record that is being read. The CSV reader asks for another line of a
    /// record only within quotes.
    record_start: Option<u64>,
}

impl CsvLines<'_> {
    /// Makes the next line ready to be served. Returns whether there was one.
    fn load(&mut self) -> io::Result<bool> {
        let is_there = self.text.lines.advance()?;
        self.served_bytes = 0;
        let number = self.text.lines.line.number;
        if let Some(start) = self.record_start
            && (!is_there || number - start > MAX_RECORD_LINES)
        {
            return Err(invalid(format!(
                "line {start} opens a quote that is never closed; close or remove it"
            )));
        }
        if !is_there {
            return Ok(false);
        }
        self.text.drop_comment(self.comment_start())?;
        self.record_start.get_or_insert(number);

        let line = &mut self.text.lines.line;
        line.require_whole()?;
        let delimiters = || line.text.bytes().filter(|&byte| byte == self.delimiter).count();
        if line.text.len() > MAX_CELLS && delimiters() > MAX_CELLS {
            return Err(line.too_long());
        }
        // Markdown has a bar before the first cell.
        if self.delimiter == b'|' && line.text.trim_start().starts_with('|') {
            line.text.drain(..=line.text.len() - line.text.trim_start().len());
        }
        Ok(true)
    }

    /// Where the comment of the current line starts, or else the line's length.
    fn comment_start(&self) -> usize {
        let line = &self.text.lines.line.text;
        let mut is_quoted = self.record_start.is_some();
        let starts_here = |&at: &usize| {
            is_quoted ^= line.as_bytes()[at] == b'"';
            !is_quoted && starts_comment(&line[at..])
        };
        memchr::memchr2_iter(b'"', b'#', line.as_bytes()).find(starts_here).unwrap_or(line.len())
    }
}

impl Read for CsvLines<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.served_bytes > self.text.lines.line.text.len() {
            self.load()?;
        }
        let rest = &self.text.lines.line.text.as_bytes()[self.served_bytes..];
        let count = rest.chain(&b"\n"[..]).read(into)?;
        self.served_bytes += count;
        Ok(count)
    }
}
