//! The shape of a table for which no option gives one. docs/checking.md lists these rules.

use super::{Expected, SubjectKind};
use crate::read::header::Header;
use crate::read::label::{self, GridAxis, LabelLine, Mark, is_axis_name, names_axes};
use crate::read::options::{Basis, Labels, Shape};
use crate::read::row::Row;
use crate::read::syntax::Syntax;
use crate::read::syntax::npy::ArrayOrder;
use crate::read::table::{Origin, Table};

/// The shape of a table, and whether that settles its layout. Whether a header does depends on its
/// names.
pub(super) fn of(table: &Table<'_>, expected: &Expected<'_>) -> (Shape, Basis) {
    if let Some(header) = &table.header {
        return (Shape::Columns(header.clone()), Basis::Default);
    }
    match table.origin {
        Origin::Entry(_) | Origin::Array(ArrayOrder::Flat) => {
            return (Shape::List, Basis::Declared);
        }
        Origin::Array(_) if expected.has_grid() => {
            return (Shape::Grid(Labels::None), Basis::Default);
        }
        Origin::Array(_) | Origin::Text => {}
    }
    let first = &table.head[0];
    if let Some(names) = marked_coordinates(first) {
        return (columns(&names), Basis::Default);
    }
    let last_of_head = &table.head[table.head.len() - 1];
    if [first, last_of_head].iter().any(|row| names_axes(row.first())) {
        return (of_grid(table, expected), Basis::Default);
    }
    if is_one_line(table, expected) {
        let may_be_pair = first.count() == 2;
        return (Shape::List, if may_be_pair { Basis::Default } else { Basis::Declared });
    }
    if is_wrapped_at_commas(table) {
        return (Shape::List, Basis::Default);
    }
    match two_columns(table, expected) {
        Some(pairs) => pairs,
        None if expected.has_grid() => (of_grid(table, expected), Basis::Default),
        None => (Shape::List, Basis::Default),
    }
}

fn columns(names: &[&str]) -> Shape {
    Shape::Columns(Header::given(names).expect("these names make a table"))
}

/// The columns of a row that marks its x and its y, as `T(1,2) = 0` and `y=2 x=1 0` do.
fn marked_coordinates(row: &Row) -> Option<Vec<&'static str>> {
    let axis_of = |column| label::axis_of(row.cell(row.indent() + column));
    let mut names = match (axis_of(0), axis_of(1)) {
        (Some(GridAxis::X), Some(GridAxis::Y)) => vec!["x", "y"],
        (Some(GridAxis::Y), Some(GridAxis::X)) => vec!["y", "x"],
        _ if row.key_cells == 2 && row.count() == 3 => vec!["x", "y"],
        _ => return None,
    };
    names.extend((row.count() > 2).then_some("value"));
    Some(names)
}

/// Whether a table is one row or one column. But the one row `1 2` is a b-file, and `(1,2)` may be
/// a position.
fn is_one_line(table: &Table<'_>, expected: &Expected<'_>) -> bool {
    let is_pair = |row: &Row| {
        let has_blanks = matches!(table.syntax, Syntax::Blanks | Syntax::Delimited(b'\t'));
        let is_b_file = has_blanks && !row.cell(0).ends_with(',');
        row.count() == 2
            && (is_b_file || row.key_cells > 0 || expected.kind == SubjectKind::Positions)
    };
    match &table.head[..] {
        [row] => !is_pair(row),
        rows => rows.iter().all(|row| row.count() <= 1),
    }
}

/// Whether the first line ends in a comma, and not because a spreadsheet has an empty last column.
fn is_wrapped_at_commas(table: &Table<'_>) -> bool {
    let first = &table.head[0];
    let is_other_width = |(_, last): &(u64, Row)| last.width() != first.width();
    table.syntax == Syntax::Delimited(b',')
        && first.indent() == 0
        && first.cell(first.width().saturating_sub(1)).is_empty()
        && table.last_row().is_some_and(is_other_width)
}

/// The columns of a table whose rows are mostly pairs. The index comes first, and x before y.
fn two_columns(table: &Table<'_>, expected: &Expected<'_>) -> Option<(Shape, Basis)> {
    let rows = &table.head[pandas_header_rows(table)..];
    let first = &rows[0];
    let has_pandas_header = rows.len() < table.head.len();
    let has_row_numbers = has_pandas_header && table.head[0].count() < first.count();
    if has_row_numbers && first.count() == 3 && !expected.has_grid() {
        return Some((columns(&["_", "n", "a"]), Basis::Default));
    }
    let pairs = Vec::from_iter(rows.iter().filter(|row| row.count() == 2));
    // A triangle has one pair too, but not as its first row.
    let are_mostly_pairs = 2 * pairs.len() + usize::from(first.count() == 2) > rows.len();
    let starts_as_grid = first.count() > 2 || label::axis_of(first.first()).is_some();
    if !are_mostly_pairs || (expected.has_grid() && starts_as_grid) {
        return None;
    }
    let is_of_game = matches!(expected.kind, SubjectKind::Game | SubjectKind::Positions);
    if is_of_game && first.is_bracketed && first.key_cells == 0 {
        return Some((columns(&["x", "y"]), Basis::Default));
    }
    let (index, term) = (pairs[0].indent(), pairs[0].used_width() - 1);
    let names = [vec!["n"], vec!["_"; term - index - 1], vec!["a"]].concat();
    // The numbers that pandas gives to its rows start at 0, whatever the offset.
    let has_index = !has_row_numbers
        && counts_up(rows, index)
        && unit_steps(rows, index) >= unit_steps(rows, term);
    let is_declared = has_index || first.key_cells > 0 || expected.file_name.is_b_file();
    Some((columns(&names), if is_declared { Basis::Declared } else { Basis::Default }))
}

/// Whether a column counts up as an index does. A few of its rows may be at fault.
pub(super) fn counts_up(rows: &[Row], column: usize) -> bool {
    2 * unit_steps(rows, column) + 1 >= rows.len()
}

/// How many numbers of a column are 1 more than the one above.
fn unit_steps(rows: &[Row], column: usize) -> usize {
    let numbers = Vec::from_iter(rows.iter().filter_map(|row| label::value(row.cell(column))));
    numbers.windows(2).filter(|pair| pair[0].checked_add(1) == Some(pair[1])).count()
}

/// The number of rows, 0 or 1, that are the header 0, 1, ... of pandas for columns without names.
/// The header is known by being one cell short, or by a second row that starts with 0 too.
pub(super) fn pandas_header_rows(table: &Table<'_>) -> usize {
    let ([first, second, ..], None) = (&table.head[..], &table.header) else { return 0 };
    let has_row_numbers = first.count() + 1 == second.count();
    // Between blanks, such a line is the first of a b-file.
    let starts_again =
        matches!(table.syntax, Syntax::Delimited(b',' | b';' | b'|') | Syntax::Latex)
            && first.count() == second.count()
            && label::value(second.cell(0)) == Some(0);
    let counts = first.filled().zip(0..).all(|((_, cell), due)| cell.parse() == Ok(due));
    usize::from(counts && first.key_cells == 0 && (has_row_numbers || starts_again))
}

/// The shape of a table whose rows are those of a grid.
pub(super) fn of_grid(table: &Table<'_>, expected: &Expected<'_>) -> Shape {
    if table.origin != Origin::Text {
        return Shape::Grid(Labels::None);
    }
    let first = &table.head[0];
    let second = table.head[1..].iter().find(|row| !is_axis_name(row));
    let has_labels_at_left = |line: Option<&Row>, row: &Row| {
        line.is_some_and(|line| label::has_corner(line, row))
            || label::mark_of(row).is_some()
            || has_repeated_column(table, expected)
            || has_negative_column(table, expected)
    };
    let is_under_line =
        |row: &&Row| labels_columns(first, row, expected) || is_repeated(first, row, expected);
    if let Some(second) = second.filter(is_under_line) {
        let has_both = has_labels_at_left(Some(first), second);
        return Shape::Grid(if has_both { Labels::TopLeft } else { Labels::Top });
    }
    let last =
        table.last_row().map(|(_, last)| last).filter(|last| labels_columns(last, first, expected));
    Shape::Grid(match (last, has_labels_at_left(last, first)) {
        (Some(_), true) => Labels::BottomLeft,
        (Some(_), false) => Labels::Bottom,
        (None, true) => Labels::Left,
        (None, false) => Labels::None,
    })
}

/// Whether a line is set apart from a row of values as the labels of its columns: by a corner, by
/// a mark that only one of the two has, or by being one cell short.
fn labels_columns(line: &Row, row: &Row, expected: &Expected<'_>) -> bool {
    let Ok(LabelLine { labels, .. }) = LabelLine::read(line, expected.least_coordinate()) else {
        // The fault of such labels is reported when they are read.
        return names_axes(line.first());
    };
    // One number is more likely the tip of a triangle.
    let is_run = labels.count > 1;
    match (label::mark_of(line), label::mark_of(row)) {
        (Some(Mark::Separator), _) => false,
        (own, other) if own != other => is_run || label::has_corner(line, row),
        (Some(_), _) => false,
        _ if label::value(line.first()).is_none() => true,
        // No value is negative.
        _ if labels.first < 0 => true,
        _ if line.indent() > row.indent() => is_run || labels.first == 0,
        // `1 2 3` without room before it may be a row 0 that has lost its 0.
        _ => is_run && line.count() + 1 == row.count() && (line.is_indented || labels.first == 0),
    }
}

/// Whether a row of a spiral's grid below the first starts with a negative number, which is no value.
fn has_negative_column(table: &Table<'_>, expected: &Expected<'_>) -> bool {
    let is_negative = |row: &Row| label::value(row.first()).is_some_and(|number| number < 0);
    let last = table
        .last_row()
        .map(|(_, last)| last)
        .filter(|last| LabelLine::read(last, expected.least_coordinate()).is_err());
    expected.spiral.is_some() && table.head.get(1).into_iter().chain(last).any(is_negative)
}

/// Whether most rows start with one number twice, so that the first is a label.
fn has_repeated_column(table: &Table<'_>, expected: &Expected<'_>) -> bool {
    let indent = table.head[0].indent();
    let repeats = table.head.iter().filter(|row| row.cell(indent) == row.cell(indent + 1));
    expected.has_nim_moves && 2 * repeats.count() > table.head.len()
}

/// Whether the first row counts from 0 and the second starts over, so that the first has labels.
fn is_repeated(first: &Row, second: &Row, expected: &Expected<'_>) -> bool {
    let counts = LabelLine::read(first, 0).is_ok_and(|line| line.labels.first == 0);
    // With the moves of Nim, only the row 0 starts with 0.
    let starts_over = (expected.has_nim_moves && first.first() == second.first())
        || first.filled().eq(second.filled());
    counts && starts_over && label::mark_of(first).is_none()
}
