//! One row of cells, whatever the syntax that it was read in.

use csv::StringRecord;

use super::decimal::Decimal;
use super::{Unreadable, malformed};
use crate::error::quoted;

pub(super) const ELLIPSIS: &str = "...";

pub(super) fn is_ellipsis(cell: &str) -> bool {
    !cell.is_empty() && cell != "." && cell.chars().all(|c| ".…⋮⋯⋱".contains(c))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub cells: StringRecord,
    /// The line that it starts on, or 0 if the file has none.
    pub line: u64,
    /// Each later line, with its first cell.
    pub breaks: Vec<(usize, u64)>,
    pub is_bracketed: bool,
}

impl Row {
    /// A cell, which is empty past the end.
    pub fn cell(&self, i: usize) -> &str {
        self.cells.get(i).unwrap_or_default().trim().trim_matches('"')
    }

    /// The cells that are not empty, with their columns.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        (0..self.cells.len()).map(|i| (i, self.cell(i))).filter(|(_, cell)| !cell.is_empty())
    }

    pub fn line_of(&self, i: usize) -> u64 {
        let earlier = self.breaks.partition_point(|&(first, _)| first <= i);
        self.breaks[..earlier].last().map_or(self.line, |&(_, line)| line)
    }

    /// A cell that must hold a number, read by `parse`.
    pub fn number(
        &self,
        i: usize,
        parse: fn(&str) -> Option<Decimal>,
    ) -> Result<Decimal, Unreadable> {
        let line = self.line_of(i);
        match (self.cell(i), parse(self.cell(i))) {
            (_, Some(number)) => Ok(number),
            ("", _) => malformed!("line {line} lacks a number; complete or remove it"),
            (text, _) if is_ellipsis(text) => {
                malformed!("line {line} leaves numbers out with {ELLIPSIS}; give them all")
            }
            (text, _) => malformed!(
                "line {line}: {} is not a number; correct it, or start the line with #",
                quoted(text)
            ),
        }
    }

    /// Whether it has nothing but empty cells and ruled lines.
    pub(super) fn is_void(&self) -> bool {
        let is_rule = |c: char| "-=+_:|,;` ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
        // One dash stands for a number that is missing.
        (self.cells.len(), self.cell(0)) != (1, "-")
            && self.filled().all(|(_, cell)| cell.chars().all(is_rule))
    }
}
