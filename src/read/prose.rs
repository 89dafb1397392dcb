//! Whether a line of a file is words or numbers.

use super::number;
use super::row::{Row, is_ellipsis};
use super::syntax::{Rows, Syntax};

/// The cells of one line.
pub(super) fn split(line: &str, syntax: Syntax) -> Row {
    let mut whole = Row::default();
    if let Ok(mut rows) = Rows::new(line.as_bytes(), syntax, 1) {
        while let Ok(Some(row)) = rows.next() {
            whole.cells.extend(&row.cells);
            if whole.cells.len() > 1000 {
                break;
            }
        }
    }
    whole
}

pub(super) fn is_numeric(cell: &str) -> bool {
    number::parse(cell).is_some() || is_ellipsis(cell)
}

/// How many of a line's cells are numbers, how many are words, and how many it has.
pub(super) fn census(row: &Row) -> (usize, usize, usize) {
    let count = |test: &dyn Fn(&str) -> bool| row.filled().filter(|(_, cell)| test(cell)).count();
    (
        count(&is_numeric),
        count(&|cell| cell.chars().filter(|c| c.is_alphabetic()).count() >= 3),
        count(&|_| true),
    )
}

/// Whether a line that is not all numbers is more like damaged data than like a title.
pub(super) fn is_damaged(row: &Row) -> bool {
    let (numbers, words, all) = census(row);
    let starts_as_data =
        row.filled().next().is_some_and(|(_, cell)| cell.starts_with(|c: char| c.is_ascii_digit()));
    starts_as_data
        || (words == 0 && numbers > 0 && 2 * numbers >= all)
        || (numbers >= 3 && 3 * numbers > 2 * all)
}

pub(super) fn is_prose(line: &str) -> bool {
    let row = split(line, Syntax::Free { is_latex: false });
    let (numbers, words, all) = census(&row);
    numbers == 0 || (numbers < all && (words > 1 || !is_damaged(&row)))
}
