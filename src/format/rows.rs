//! Reads b-files, lists of terms and CSV tables as rows of cells, and finds out which it has.

use std::collections::VecDeque;
use std::io::Read;

use csv::{ReaderBuilder, StringRecord};

use super::header::{self, Kind};
use super::number::Number;
use super::text::Lines;
use super::{Unreadable, malformed};
use crate::error::quoted;

/// Lines of title that may stand above a header or the first terms.
const MOST_TITLE_LINES: usize = 50;

#[derive(Clone, Copy, PartialEq)]
enum Separator {
    Byte(u8),
    Blanks,
}

const SEPARATORS: [Separator; 5] = [
    Separator::Byte(b','),
    Separator::Byte(b';'),
    Separator::Byte(b'\t'),
    Separator::Byte(b'|'),
    Separator::Blanks,
];

/// The cells of one row, trimmed, in the order that the file's [`Kind`] states.
pub(crate) struct Row<'a> {
    pub line: u64,
    cells: &'a StringRecord,
    columns: &'a [usize],
}

impl Row<'_> {
    pub fn len(&self) -> usize {
        self.columns.len()
    }

    pub fn cell(&self, i: usize) -> &str {
        self.cells.get(self.columns[i]).unwrap_or_default()
    }

    /// A cell that must hold a number, read by `parse`.
    pub fn number(
        &self,
        i: usize,
        parse: fn(&str) -> Option<Number>,
    ) -> Result<Number, Unreadable> {
        match (self.cell(i), parse(self.cell(i))) {
            (_, Some(number)) => Ok(number),
            ("", _) => malformed!("line {} lacks a number; complete or remove it", self.line),
            (text, _) => malformed!(
                "line {}: {} is not a number; correct it, or start the line with #",
                self.line,
                quoted(text)
            ),
        }
    }

    /// A cell that must hold a whole number with only one reading.
    pub fn integer(&self, i: usize) -> Result<i128, Unreadable> {
        let (line, text) = (self.line, self.cell(i));
        match self.number(i, Number::whole)?.integer() {
            Some(integer) => Ok(integer),
            None => malformed!(
                "line {line}: {} is too large or not whole; correct it",
                quoted(text)
            ),
        }
    }
}

pub(crate) struct Rows<'a> {
    lines: Lines<'a>,
    pub kind: Kind,
    separator: Separator,
    columns: Vec<usize>,
    /// How many cells a row may have.
    width: usize,
    /// Lines that were read to find the kind, with their numbers.
    ahead: VecDeque<(u64, String)>,
    line: String,
    number: u64,
    cells: StringRecord,
}

impl<'a> Rows<'a> {
    pub fn new(from: impl Read + 'a) -> Result<Self, Unreadable> {
        let mut rows = Self {
            lines: Lines::new(from)?,
            kind: Kind::List,
            separator: Separator::Blanks,
            columns: vec![0],
            width: 0,
            ahead: VecDeque::new(),
            line: String::new(),
            number: 0,
            cells: StringRecord::new(),
        };
        // A line that starts with a digit may be a title above a header, but not above bare terms.
        let mut doubtful = None;
        for _ in 0..=MOST_TITLE_LINES {
            if !rows.next_line()? {
                break;
            }
            if rows.take_header()? {
                return Ok(rows);
            }
            if rows.take_first_terms()? {
                if doubtful.is_none() {
                    return Ok(rows);
                }
                break;
            }
            if rows
                .line
                .trim_start()
                .starts_with(|c: char| c.is_ascii_digit())
            {
                doubtful.get_or_insert((rows.number, quoted(&rows.line)));
            }
        }
        match doubtful {
            Some((line, text)) => malformed!(
                "line {line}: {text} is not all numbers; correct it, or start the line with #"
            ),
            None => malformed!(
                "it starts with no terms and no known header; give a b-file, a list of terms, or a table such as n,a"
            ),
        }
    }

    /// Moves to the next line that has more than blanks, separators and a comment.
    fn next_line(&mut self) -> Result<bool, Unreadable> {
        if let Some(next) = self.ahead.pop_front() {
            (self.number, self.line) = next;
            return Ok(true);
        }
        while self.lines.read(&mut self.line)? {
            if let Some(at) = self
                .line
                .find('#')
                .filter(|&at| !is_error_cell(&self.line[at..]))
            {
                self.line.truncate(at);
            }
            if self
                .line
                .contains(|c: char| !c.is_whitespace() && !",;\"".contains(c))
            {
                self.number = self.lines.number;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn split(&mut self, separator: Separator) {
        self.cells.clear();
        match separator {
            Separator::Blanks => self.cells.extend(self.line.split_whitespace()),
            Separator::Byte(byte) if self.line.contains('"') => {
                let mut reader = ReaderBuilder::new();
                reader
                    .delimiter(byte)
                    .has_headers(false)
                    .buffer_capacity(256);
                // Text in memory cannot fail to be read, and the reader takes any quoting.
                let _ = reader
                    .from_reader(self.line.as_bytes())
                    .read_record(&mut self.cells);
                self.cells = self
                    .cells
                    .iter()
                    .map(|cell| cell.trim().trim_matches('"'))
                    .collect();
            }
            Separator::Byte(byte) => self
                .cells
                .extend(self.line.split(char::from(byte)).map(str::trim)),
        }
    }

    /// The columns of the cells that are not empty.
    fn filled(&self) -> Vec<usize> {
        (0..self.cells.len())
            .filter(|&i| !self.cells[i].is_empty())
            .collect()
    }

    fn take_header(&mut self) -> Result<bool, Unreadable> {
        for separator in SEPARATORS {
            self.split(separator);
            if let Some((kind, columns)) = header::recognise(
                &self.cells,
                self.filled(),
                self.number,
                separator == Separator::Blanks,
            )? {
                (self.kind, self.separator, self.columns) = (kind, separator, columns);
                self.width = self.cells.len();
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The separator with which the line is just two numbers, and their columns.
    fn pair(&mut self) -> Option<(Separator, Vec<usize>)> {
        SEPARATORS.into_iter().rev().find_map(|separator| {
            self.split(separator);
            let filled = self.filled();
            let is_number = |cell: &str| {
                Number::whole(cell).is_some() && cell.ends_with(|c: char| c.is_ascii_digit())
            };
            let is_pair = filled.len() == 2 && filled.iter().all(|&i| is_number(&self.cells[i]));
            is_pair.then_some((separator, filled))
        })
    }

    /// Starts on a file without a header, if this line is its first terms.
    fn take_first_terms(&mut self) -> Result<bool, Unreadable> {
        let pair = self.pair();
        let is_list = list_items(&self.line)
            .take(3)
            .all(|item| Number::decimal(item).is_some());
        if pair.is_none() && !(is_list && list_items(&self.line).next().is_some()) {
            return Ok(false);
        }
        let mut ahead = VecDeque::from([(self.number, self.line.clone())]);
        let mut second_pair = None;
        if self.next_line()? {
            second_pair = self.pair();
            ahead.push_back((self.number, self.line.clone()));
        }
        self.ahead = ahead;
        // One line of two numbers with a comma is a short list.
        if let Some((separator, columns)) =
            pair.filter(|p| p.0 == Separator::Blanks || second_pair.is_some())
        {
            (self.kind, self.separator, self.width) = (Kind::Terms, separator, columns[1] + 1);
            self.columns = columns;
        }
        self.cells.clear();
        Ok(true)
    }

    pub fn next(&mut self) -> Result<Option<Row<'_>>, Unreadable> {
        if self.kind == Kind::List {
            self.columns[0] += 1;
            while self.columns[0] >= self.cells.len() {
                if !self.next_line()? {
                    return Ok(None);
                }
                self.cells = list_items(&self.line).collect();
                self.columns[0] = 0;
            }
        } else if self.next_line()? {
            self.split(self.separator);
            // In a grid, a value under no x would go unchecked.
            let has_gaps =
                matches!(self.kind, Kind::Grid { .. }) && self.columns.len() < self.width;
            let is_stray = |i: usize| {
                i >= self.width
                    || has_gaps && i > self.columns[0] && self.columns.binary_search(&i).is_err()
            };
            let stray = self
                .cells
                .iter()
                .enumerate()
                .find(|&(i, cell)| !cell.is_empty() && is_stray(i));
            if let Some((_, extra)) = stray {
                malformed!(
                    "line {} has a cell outside the table's columns, {}; remove it, or quote numbers that have commas",
                    self.number,
                    quoted(extra)
                );
            }
        } else {
            return Ok(None);
        }
        Ok(Some(Row {
            line: self.number,
            cells: &self.cells,
            columns: &self.columns,
        }))
    }
}

/// Whether a text that starts with `#` is a spreadsheet's cell that went wrong, and no comment.
fn is_error_cell(text: &str) -> bool {
    let cell = text.split([',', ';', '\t', '"']).next().unwrap_or_default();
    let is_code = !cell.contains(' ') && cell.ends_with(['!', '?']) && cell == cell.to_uppercase();
    is_code || cell == "#N/A"
}

/// The terms on a line of a list, without the trimmings of an OEIS page or of its internal format.
fn list_items(line: &str) -> impl Iterator<Item = &str> {
    let line = line.split("(list").next().unwrap_or_default().trim();
    let tagged = ["%S", "%T", "%U"]
        .iter()
        .find_map(|tag| line.strip_prefix(tag));
    let line = tagged.map_or(line, str::trim_start);
    let is_a_number = line.len() > 7
        && line.starts_with('A')
        && line.as_bytes()[1..7].iter().all(u8::is_ascii_digit);
    let line = if is_a_number {
        line[7..].trim_start_matches([':', '='])
    } else {
        line
    };
    let items = line.split(|c: char| c.is_whitespace() || ",;[]{}()\"…".contains(c));
    items
        .map(|item| item.trim_end_matches('.'))
        .filter(|item| !item.is_empty())
}
