//! The labels of a grid's rows and columns, and what they say about its axes.

use super::row::Row;
use super::skipped::has_number;
use super::syntax::Syntax;
use super::text::LABEL_LETTERS;
use super::{Unreadable, malformed, number};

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

    /// The axis whose letter a cell starts with, as `y=3` does.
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
        Some(digits) if !digits.starts_with(|c: char| c.is_ascii_digit()) => return None,
        Some(digits) => digits,
        None => cell,
    };
    number::integer(digits.trim_end_matches(':'))
}

/// The letter that a label such as `y=3` starts with.
fn letter_of(label: &str) -> Option<char> {
    label.chars().next().filter(|first| LABEL_LETTERS.contains(first))
}

/// Whether the corner of a table names its axes, as `y`, `x\y` and `n/k` do.
pub(crate) fn names_axes(corner: &str) -> bool {
    let letters = corner.to_lowercase().replace(['\\', '/', ' '], "");
    ["x", "y", "xy", "yx", "nk", "kn"].contains(&letters.as_str())
}

/// Whether a row is nothing but the name of an axis, which pandas and people give a line of its
/// own. `NaN` is a value that went wrong.
pub(crate) fn is_axis_name(row: &Row) -> bool {
    let is_name =
        |cell: &str| cell.chars().all(char::is_alphabetic) && cell.parse::<f64>().is_err();
    let mut cells = row.filled().map(|(_, cell)| cell);
    cells.next().is_some_and(is_name) && cells.next().is_none()
}

/// Whether the cells of a row are 0, 1, 2 and so on.
pub(crate) fn counts_from_zero(row: &Row) -> bool {
    row.filled().zip(0..).all(|((_, cell), due)| value(cell) == Some(due))
}

/// The consecutive labels of a grid's columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ColumnLabels {
    pub first: u32,
    /// The step from one label to the next: 1, or -1 if the labels fall.
    pub step: i64,
    pub count: usize,
}

/// A row that labels the columns of a grid.
pub(crate) struct LabelLine {
    /// The cells before the labels, joined.
    pub corner: String,
    /// The column of the first label.
    pub first_column: usize,
    pub labels: ColumnLabels,
    /// The axis that the labels name, as `x=0` does.
    pub axis: Option<GridAxis>,
    /// The letter before the first label, if it has one.
    first_letter: Option<char>,
    is_indented: bool,
}

impl LabelLine {
    /// Reads a row, and verifies that its labels are consecutive.
    pub fn read(row: &Row) -> Result<Self, Unreadable> {
        let (corner, first_column) = split_corner(row);
        let is_key = |column: usize| row.cell(column).ends_with(':');
        if corner.is_empty() && (row.is_keyed || is_key(first_column)) && !is_key(first_column + 1)
        {
            malformed!(
                "{}: a row with a label of its own stands where the labels of the columns should; give those first",
                row.location(first_column)
            );
        }
        let label_at = |column: usize| u32::try_from(value(row.cell(column))?).ok();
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
        let axis_of = |column: usize| GridAxis::named_by(row.cell(column));
        let axis =
            axis_of(first_column).filter(|&axis| axis_of(first_column + count - 1) == Some(axis));
        Ok(Self {
            corner,
            first_column,
            labels: ColumnLabels { first, step, count },
            axis,
            first_letter: letter_of(row.cell(first_column)),
            is_indented: row.is_indented,
        })
    }

    /// Whether the line has a label for each value of a row that starts with a label of its own.
    /// `row` may be shortened, and `used_width` is the used width of the whole row.
    pub fn suits_labelled(&self, row: &Row, used_width: usize) -> bool {
        let has_corner = self.first_column > row.indent();
        let is_one_shorter = row.indent() + 1 + self.labels.count == used_width;
        // `y=0 1 2` over `y=1 1 2 0` is a row that has lost a cell.
        if self.first_letter.is_some() && self.first_letter == letter_of(row.cell(row.indent())) {
            return false;
        }
        match (self.labels.first, self.corner.as_str()) {
            // `,0,1,2` or `0 1 2`.
            (_, "") => has_corner || is_one_shorter,
            // `T,0,1,2` or `0,0,1,2`.
            (0, corner) => corner == "0" || !has_number(corner),
            // `y,5,6,7`. But `O,1,2,3` is a row 0 with a typing error.
            (_, corner) => names_axes(corner),
        }
    }

    /// Whether the line may be a row 0 of values that has lost its first value, as `1 2 3` with no
    /// room before it.
    pub fn may_lack_zero(&self, row: &Row) -> bool {
        self.labels.first == 1 && self.first_column <= row.indent() && !self.is_indented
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
    let mut corner = String::new();
    for (column, cell) in row.filled() {
        let with_cell = format!("{corner}{cell}");
        let is_corner = if names_axes(&corner) {
            names_axes(&with_cell)
        } else {
            // A program that writes only numbers may put a 0 in the corner.
            let first_three = [0, 1, 2].map(|ahead| value(row.cell(column + ahead)));
            let is_label = row.is_keyed || cell.ends_with(':') || cell.starts_with(LABEL_LETTERS);
            value(cell).is_none()
                || (corner.is_empty() && !is_label && first_three == [0, 0, 1].map(Some))
        };
        if !is_corner {
            return (corner, column);
        }
        corner = with_cell;
    }
    (corner, row.width())
}
