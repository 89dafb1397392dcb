//! The labels of a grid's rows and columns, and what they say about its axes.

use super::row::Row;
use super::syntax::Syntax;
use super::text::LABEL_LETTERS;
use super::{Unreadable, malformed, number};
use crate::error::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GridAxis {
    X,
    Y,
}

impl GridAxis {
    pub fn other(self) -> Self {
        if self == Self::X { Self::Y } else { Self::X }
    }

    pub fn letter(self) -> char {
        if self == Self::X { 'x' } else { 'y' }
    }

    /// The axis whose letter a cell starts with, as `y=3` and `y\x` do.
    pub fn named_by(cell: &str) -> Option<Self> {
        match cell.as_bytes().first()? {
            b'x' | b'X' => Some(Self::X),
            b'y' | b'Y' => Some(Self::Y),
            _ => None,
        }
    }
}

/// The number in a label such as `3`, `3:`, `x=3` or `y3`.
#[inline]
pub(crate) fn value(cell: &str) -> Option<i128> {
    let after_letter = cell.strip_prefix(LABEL_LETTERS);
    let digits = match after_letter.map(|rest| rest.trim_start_matches(['=', '_', ' '])) {
        // `x-1` is no label, but `x=-1` is.
        Some(digits)
            if !digits.starts_with(|c: char| c.is_ascii_digit()) && !cell.contains('=') =>
        {
            return None;
        }
        Some(digits) => digits,
        None => cell,
    };
    number::integer(digits.trim_end_matches(':'))
}

/// How many cells of a row are whole numbers or labels.
pub(super) fn count(row: &Row) -> usize {
    row.filled().filter_map(|(_, cell)| value(cell)).count()
}

/// The axis that a label such as `y=3` names.
pub(super) fn axis_of(label: &str) -> Option<GridAxis> {
    value(label).and(GridAxis::named_by(label))
}

/// What sets the first cell of a row apart as its label.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    /// The letter of `y=3`.
    Letter(char),
    /// The colon of `3:`, or the bar of `3 |`.
    Separator,
}

pub(super) fn mark_of(row: &Row) -> Option<Mark> {
    let label = row.first();
    value(label)?;
    let letter = label.chars().next().filter(|first| LABEL_LETTERS.contains(first));
    let has_separator = row.key_cells == 1 || label.ends_with(':');
    letter.map(Mark::Letter).or(has_separator.then_some(Mark::Separator))
}

/// Whether the corner of a table names its axes, as `y`, `x\y` and `n/k` do.
pub(super) fn names_axes(corner: &str) -> bool {
    let letters = corner.to_lowercase().replace(['\\', '/', ' '], "");
    ["x", "y", "xy", "yx", "nk", "kn"].contains(&letters.as_str())
}

/// Whether a row is nothing but the name of an axis, which pandas and people give a line of its
/// own. `NaN` is a value that went wrong.
pub(super) fn is_axis_name(row: &Row) -> bool {
    let name = row.first();
    name.chars().all(char::is_alphabetic) && name.parse::<f64>().is_err() && row.count() == 1
}

/// Whether a line of labels leaves room for a label before the values of a row: by a word, by an
/// empty cell, or by being one cell short.
pub(super) fn has_corner(line: &Row, row: &Row) -> bool {
    value(line.first()).is_none() || line.indent() > row.indent() || line.count() + 1 == row.count()
}

/// The consecutive labels of a grid's columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ColumnLabels {
    pub first: i32,
    /// The step from one label to the next: 1, or -1 if the labels fall.
    pub step: i64,
    pub count: usize,
}

/// A row that labels the columns of a grid.
pub(super) struct LabelLine {
    /// The cells before the labels, joined.
    pub corner: String,
    pub labels: ColumnLabels,
    /// The axis that the labels name, as `x=0` does.
    pub axis: Option<GridAxis>,
}

impl LabelLine {
    /// Reads a row, and verifies that its labels are consecutive and at least `least`.
    pub fn read(row: &Row, least: i32) -> Result<Self, Unreadable> {
        let (corner, first_column) = split_corner(row);
        if corner.split_whitespace().any(number::is_number) {
            let location = row.location(0);
            malformed!("{location}: its corner {} has a number; correct it", quoted(&corner));
        }
        let label_at =
            |column: usize| i32::try_from(value(row.cell(column))?).ok().filter(|&it| it >= least);
        let first = label_at(first_column).unwrap_or(0);
        let count = row.used_width().saturating_sub(first_column).max(1);
        // Many rows of values fall too, so labels may do that only beside a corner that names axes.
        let is_falling = names_axes(&corner)
            && label_at(first_column + 1)
                .is_some_and(|second| second.checked_add(1) == Some(first));
        let step = if is_falling { -1 } else { 1 };
        for position in 0..count {
            let column = first_column + position;
            let due = i64::from(first) + step * position as i64;
            if label_at(column).map(i64::from) != Some(due) {
                malformed!(
                    "{}: the labels of the columns lack {due}; give each column, in order",
                    row.location(column)
                );
            }
        }
        let axis = axis_of(row.cell(first_column));
        Ok(Self { corner, labels: ColumnLabels { first, step, count }, axis })
    }

    /// The axis of the rows, if the corner says which it is. `y\x` says so. In a syntax with
    /// columns, so do `x`, `y` and `y/x`, by their first letter. People mean either axis by `x/y`,
    /// and by `x` before a line of labels between blanks.
    pub fn row_axis(&self, syntax: Syntax) -> Option<GridAxis> {
        let has_columns = matches!(syntax, Syntax::Delimited(_) | Syntax::Latex);
        let is_unambiguous = match self.corner.to_lowercase().as_str() {
            "x/y" => false,
            "x" | "y" | "y/x" => has_columns,
            corner => names_axes(corner),
        };
        GridAxis::named_by(&self.corner).filter(|_| is_unambiguous)
    }
}

/// The corner of a line of labels, and the column that follows it.
fn split_corner(row: &Row) -> (String, usize) {
    // A program that writes only numbers may put a 0 in the corner.
    let indent = row.indent();
    if [0, 1, 2].map(|ahead| number::integer(row.cell(indent + ahead))) == [0, 0, 1].map(Some) {
        return ("0".into(), indent + 1);
    }
    let mut corner = String::new();
    for (column, cell) in row.filled() {
        let with_cell = format!("{corner}{cell}");
        let is_corner =
            if names_axes(&corner) { names_axes(&with_cell) } else { value(cell).is_none() };
        if !is_corner {
            return (corner, column);
        }
        corner = with_cell;
    }
    (corner, row.width())
}
