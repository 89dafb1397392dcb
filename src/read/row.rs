//! One row of cells, whatever the [`syntax`](super::syntax) that it was read in.

use std::fmt;

use csv::StringRecord;

use super::Unreadable;
use crate::error::quoted;
use crate::nimhof::Size;

/// The most cells in a row: those of the widest grid, with room for its labels. Only a list can
/// have a longer row, which then comes in parts.
pub(super) const MAX_CELLS: usize = Size::MAX_SIDE as usize + 16;

/// Where a cell stands in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Location {
    /// A line of a text, counted from 1.
    Line(u64),
    /// An item of a flat array or of a list of JSON records, counted from 0.
    Item(u64),
    /// An element of an array of two dimensions, counted from 0.
    Element { row: u32, column: u32 },
}

impl Location {
    pub fn line(self) -> Option<u64> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Item(item) => write!(f, "item {item}"),
            Self::Element { row, column } => write!(f, "row {row}, column {column}"),
        }
    }
}

/// Where a row stands in its file.
#[derive(Clone, Copy, Debug)]
pub(super) enum RowStart {
    Line(u64),
    /// The first of the items of a flat array that make the row.
    Item(u64),
    /// A record in a list of JSON records.
    Record(u64),
    ArrayRow(u32),
    /// A column of an array that is stored by columns.
    ArrayColumn(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(super) cells: StringRecord,
    pub(super) start: RowStart,
    /// The places where the row wraps: the first cell of each later line, and that line's number.
    pub(super) wraps: Vec<(usize, u64)>,
    /// Whether the row's line starts with a blank, in a syntax that has no empty cells.
    pub(super) is_indented: bool,
    pub is_bracketed: bool,
    /// The number of cells that are set apart as the row's key, as in `a(3) = 2`, `3: 2` and
    /// `3 | 2 0 1`. A row with a key is not part of a list.
    pub key_cells: usize,
}

impl Row {
    pub(super) fn empty() -> Self {
        Self {
            cells: StringRecord::new(),
            start: RowStart::Line(1),
            wraps: Vec::new(),
            is_indented: false,
            is_bracketed: false,
            key_cells: 0,
        }
    }

    /// Empties the row, and keeps its memory.
    pub(super) fn clear(&mut self) {
        self.cells.clear();
        self.wraps.clear();
        self.is_indented = false;
        self.is_bracketed = false;
        self.key_cells = 0;
    }

    /// A copy of the row without the cells past `count`.
    pub(super) fn first_cells(&self, count: usize) -> Self {
        let wraps = self.wraps.iter().take_while(|&&(column, _)| column < count);
        Self {
            cells: self.cells.iter().take(count).collect(),
            wraps: wraps.copied().collect(),
            ..*self
        }
    }

    /// The number of cells in the row, including empty ones.
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// A cell without its blanks, quotes and emphasis. It is empty past the end of the row.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        let cell = self.cells.get(column).unwrap_or_default();
        match cell.as_bytes() {
            [b'0'..=b'9'] | [b'0'..=b'9' | b'-', .., b'0'..=b'9'] => cell,
            _ => undecorated(cell),
        }
    }

    /// Whether the row is too long for any table, so that its rest comes as the next row.
    pub fn is_cut(&self) -> bool {
        self.width() > MAX_CELLS
    }

    /// The cells that are not empty, with their columns.
    pub fn filled(&self) -> impl DoubleEndedIterator<Item = (usize, &str)> {
        let cells = (0..self.width()).map(|column| (column, self.cell(column)));
        cells.filter(|(_, cell)| !cell.is_empty())
    }

    /// The first cell that is not empty.
    pub fn first(&self) -> &str {
        self.filled().next().map_or("", |(_, cell)| cell)
    }

    /// The number of cells that are neither empty nor an ellipsis.
    pub fn count(&self) -> usize {
        self.filled().filter(|(_, cell)| !is_ellipsis(cell)).count()
    }

    /// The number of empty cells that the row starts with.
    pub fn indent(&self) -> usize {
        self.filled().next().map_or(0, |(column, _)| column)
    }

    /// The row's width without the empty cells and the ellipses at its end.
    pub fn used_width(&self) -> usize {
        self.filled().rfind(|(_, cell)| !is_ellipsis(cell)).map_or(0, |(column, _)| column + 1)
    }

    #[inline]
    pub fn location(&self, column: usize) -> Location {
        match self.start {
            RowStart::Line(first) if self.wraps.is_empty() => Location::Line(first),
            RowStart::Line(first) => Location::Line(self.wrapped_line(column).unwrap_or(first)),
            RowStart::Item(first) => Location::Item(first + column as u64),
            RowStart::Record(item) => Location::Item(item),
            RowStart::ArrayRow(row) => Location::Element { row, column: column as u32 },
            RowStart::ArrayColumn(own) => Location::Element { row: column as u32, column: own },
        }
    }

    fn wrapped_line(&self, column: usize) -> Option<u64> {
        let earlier = self.wraps.partition_point(|&(start, _)| start <= column);
        self.wraps[..earlier].last().map(|&(_, line)| line)
    }

    /// The line of the row's last cell, if the file is a text.
    pub(super) fn last_line(&self) -> Option<u64> {
        self.wraps.last().map(|&(_, line)| line).or(self.location(0).line())
    }

    /// Whether the row starts with a digit. This is a quick test that most rows of data pass.
    #[inline]
    fn starts_with_digit(&self) -> bool {
        self.cells.as_byte_record().as_slice().first().is_some_and(u8::is_ascii_digit)
    }

    /// Whether the row has nothing but ellipses, which say that a table goes on.
    #[inline]
    pub(super) fn is_dots(&self) -> bool {
        !self.starts_with_digit() && self.used_width() == 0
    }

    /// Whether the row has nothing but empty cells and ruled lines.
    #[inline]
    pub(super) fn is_void(&self) -> bool {
        if self.starts_with_digit() {
            return false;
        }
        // One dash stands for a number that is missing.
        let is_dash = self.width() == 1 && self.cell(0) == "-";
        !is_dash && self.filled().all(|(_, cell)| is_ruling(cell))
    }
}

/// The fault of a cell that should hold a number and does not.
pub(crate) fn not_a_number(cell: &str, location: Location) -> Unreadable {
    let remedy = match location {
        Location::Line(_) => "correct it, or start the line with #",
        Location::Item(_) | Location::Element { .. } => "correct it",
    };
    Unreadable::Malformed(if cell.is_empty() {
        format!("{location} lacks a number; complete or remove it")
    } else if cell.contains(char::REPLACEMENT_CHARACTER) {
        format!("{location} has bytes that are not UTF-8 in a number; save the file as UTF-8")
    } else if is_ellipsis(cell) {
        format!("{location} leaves numbers out with ...; give them all")
    } else {
        format!("{location}: {} is not a number; {remedy}", quoted(cell))
    })
}

pub(crate) fn is_ellipsis(cell: &str) -> bool {
    !cell.is_empty()
        && cell != "."
        && cell.chars().all(|c| matches!(c, '.' | '…' | '⋮' | '⋯' | '⋱'))
}

/// Whether a text is nothing but the lines that rule a table.
pub(super) fn is_ruling(text: &str) -> bool {
    let is_box_drawing = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    text.chars().all(|c| {
        matches!(c, '-' | '=' | '+' | '_' | ':' | '|' | ',' | ';' | '`' | ' ') || is_box_drawing(c)
    })
}

fn undecorated(cell: &str) -> &str {
    let mut cell = cell.trim().trim_matches('"');
    // Markdown's emphasis, code and mathematics.
    for mark in ['*', '*', '`', '$'] {
        let inner = cell.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark));
        cell = inner.filter(|inner| !inner.is_empty()).unwrap_or(cell);
    }
    cell
}
