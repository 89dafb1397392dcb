//! A file as rows of cells, in one of a few syntaxes.

mod free;
mod latex;
pub(crate) mod npy;

use std::io::{self, Read};

use csv::ReaderBuilder;

use crate::read::Unreadable;
use crate::read::row::Row;
use crate::read::text::{LONGEST_LINE, Lines, REPLACEMENT, invalid, is_comment, uncommented};
use free::{Lexer, is_trimming};
use npy::Array;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Syntax {
    /// CSV with this delimiter.
    Csv(u8),
    /// Cells between blanks, which may hold commas.
    Blanks,
    /// Whatever programs print: any separator, and rows in lines, brackets or semicolons.
    Free { is_latex: bool },
    /// NumPy's binary format.
    Npy,
}

enum Scanner<'a> {
    Csv(Box<csv::Reader<Uncommented<'a>>>, u64),
    Blanks(Lines<'a>),
    Free(Lines<'a>, Box<Lexer>),
    Npy(Array<'a>),
}

pub(crate) struct Rows<'a> {
    scanner: Scanner<'a>,
    row: Row,
}

impl<'a> Rows<'a> {
    /// The rows from the line `first` on.
    pub fn new(from: impl Read + 'a, syntax: Syntax, first: u64) -> Result<Self, Unreadable> {
        let skip = |from| {
            let mut lines = Lines::new(from);
            while lines.number + 1 < first && lines.advance()? {}
            io::Result::Ok(lines)
        };
        let scanner = match syntax {
            Syntax::Csv(delimiter) => {
                let text = Uncommented {
                    lines: skip(from)?,
                    delimiter,
                    ready: Default::default(),
                    quoted: None,
                };
                let mut csv = ReaderBuilder::new();
                Scanner::Csv(
                    csv.delimiter(delimiter)
                        .has_headers(false)
                        .flexible(true)
                        .from_reader(text)
                        .into(),
                    first - 1,
                )
            }
            Syntax::Blanks => Scanner::Blanks(skip(from)?),
            Syntax::Free { is_latex } => Scanner::Free(skip(from)?, Lexer::new(is_latex).into()),
            Syntax::Npy => Scanner::Npy(Array::new(from)?),
        };
        Ok(Self { scanner, row: Row::default() })
    }

    /// The next row that holds anything.
    pub fn next(&mut self) -> Result<Option<&Row>, Unreadable> {
        while self.scan()? {
            if !self.row.is_void() {
                return Ok(Some(&self.row));
            }
        }
        Ok(None)
    }

    fn scan(&mut self) -> Result<bool, Unreadable> {
        let row = &mut self.row;
        Ok(match &mut self.scanner {
            Scanner::Csv(csv, skipped) => {
                row.line = *skipped + csv.position().line();
                csv.read_record(&mut row.cells).map_err(|error| match error.into_kind() {
                    csv::ErrorKind::Io(error) => error,
                    other => invalid(format!("{other:?}; save it as plain CSV")),
                })?
            }
            Scanner::Blanks(lines) => {
                let is_there = lines.advance()?;
                let line = Some(uncommented(&lines.line).trim())
                    .filter(|line| !is_trimming(line))
                    .unwrap_or_default();
                row.line = lines.number;
                row.cells.clear();
                match line.contains(char::is_whitespace) {
                    true => row.cells.extend(line.split_whitespace()),
                    false => row.cells.extend(line.splitn(2, REPLACEMENT)),
                }
                is_there
            }
            Scanner::Free(lines, lexer) => loop {
                if let Some(next) = lexer.next_row() {
                    *row = next;
                    break true;
                }
                if lines.advance()? {
                    lexer.feed(&lines.line, lines.number);
                } else if !lexer.end_row() {
                    break false;
                }
            },
            Scanner::Npy(array) => array.read(&mut row.cells)?,
        })
    }
}

/// The text of a CSV file without its comments. The CSV reader knows only those that are a line.
struct Uncommented<'a> {
    lines: Lines<'a>,
    delimiter: u8,
    ready: io::Cursor<Vec<u8>>,
    /// The line on which an open quote began, and the bytes since.
    quoted: Option<(u64, usize)>,
}

impl Uncommented<'_> {
    /// How much of the current line is no comment.
    fn kept(&mut self) -> usize {
        let (line, mut may_open) = (&self.lines.line, self.quoted.is_none());
        for (at, byte) in line.bytes().enumerate() {
            match (byte, self.quoted) {
                (b'"', Some(_)) => (self.quoted, may_open) = (None, true),
                (b'"', None) if may_open => self.quoted = Some((self.lines.number, 0)),
                (b'#', None) if is_comment(&line[at..]) => return at,
                _ => may_open = byte == self.delimiter,
            }
        }
        line.len()
    }
}

impl Read for Uncommented<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.ready.position() == self.ready.get_ref().len() as u64 {
            let is_there = self.lines.advance()?;
            let kept = self.kept();
            if let Some((line, bytes)) = &mut self.quoted {
                *bytes += kept + 1;
                if !is_there || *bytes > LONGEST_LINE {
                    return Err(invalid(format!(
                        "line {line} opens a quote that is never closed; close or remove it"
                    )));
                }
            }
            self.ready.set_position(0);
            let ready = self.ready.get_mut();
            ready.clear();
            if is_there {
                // The blank keeps the reader from passing over a line without counting it.
                ready.extend(if kept == 0 { " " } else { &self.lines.line[..kept] }.as_bytes());
                ready.push(b'\n');
            }
        }
        self.ready.read(into)
    }
}
