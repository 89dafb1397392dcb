//! The reading of a table whose rows are those of a grid, from where it has labels.

use std::ops::Range;

use super::{Content, END, Expected, Reading, SubjectKind};
use crate::nimhof::Spiral;
use crate::read::label::{self, GridAxis, LabelLine, Mark, is_axis_name, names_axes};
use crate::read::layout::{Layout, Matrix, RowKind, RowLabels};
use crate::read::options::{Basis, Labels, LayoutOptions};
use crate::read::row::Row;
use crate::read::syntax::npy::ArrayOrder;
use crate::read::table::{Origin, Table};
use crate::read::{Unreadable, malformed};

/// Where a grid without labels lies, which only its values can show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Placement {
    /// The axis that has a row of the grid for each of its numbers.
    pub rows: GridAxis,
    /// Where the first row that is read lies, and where its first value does.
    pub first_row: i32,
    pub first_index: i32,
    /// The step from each row to the next: 1, or -1 for a spiral with y upwards.
    pub row_step: i32,
}

impl Placement {
    /// Where a grid starts if no label says: at 0, or on a spiral so that it is centred and y runs
    /// upwards. Its first row has `width` values.
    pub fn usual(rows: GridAxis, spiral: Option<Spiral>, width: usize) -> Self {
        let radius = (width / 2) as i32;
        match spiral {
            Some(_) => Self { rows, first_row: radius, first_index: -radius, row_step: -1 },
            None => Self { rows, first_row: 0, first_index: 0, row_step: 1 },
        }
    }
}

pub(super) fn reading(
    table: &Table<'_>,
    expected: &Expected<'_>,
    labels: Labels,
    options: &LayoutOptions,
) -> Result<Reading, Unreadable> {
    let (line_row, data_rows) = rows_of(table, labels);
    let least = expected.least_coordinate();
    let line = line_row.map(|row| LabelLine::read(row, least)).transpose()?;
    let end = data_rows.end.min(table.head.len() as u64);
    let head = table.head.get(data_rows.start as usize..end as usize).unwrap_or_default();
    let Some(first) = head.first() else {
        malformed!("it has labels but no values; give the grid too")
    };
    let has_corner = line.as_ref().is_some_and(|line| !line.corner.is_empty());
    if !labels.are_at_left() && (has_corner || label::mark_of(first).is_some()) {
        malformed!("its rows have labels; say so with --labels, or drop that option");
    }
    if let Some(line) = line_row.filter(|line| label::mark_of(line) == Some(Mark::Separator)) {
        malformed!(
            "{}: a row with a label of its own stands where the labels of the columns should; give those first",
            line.location(0)
        );
    }
    let named = named_row_axis(table, labels, line.as_ref(), first)?;
    let row_kind = row_kind(head, expected, options, line.as_ref(), named)?;
    let rows = match named {
        _ if matches!(row_kind, RowKind::Antidiagonal | RowKind::TriangleColumn) => GridAxis::Y,
        Some(GridAxis::Y) if options.is_transposed => {
            malformed!("it says that it has a row for each y; drop --transpose")
        }
        None if options.is_transposed => GridAxis::X,
        _ => named.unwrap_or(GridAxis::Y),
    };
    let values = label::count(first).saturating_sub(labels.are_at_left().into());
    // A hexagon's middle row has twice as many cells as its first, less one.
    let width =
        if row_kind == RowKind::OfHexagon { (2 * values).saturating_sub(1) } else { values };
    let usual = Placement::usual(rows, expected.spiral, width);
    if labels == Labels::None && row_kind == RowKind::Straight {
        return Ok(Reading::of_bare_grid(table, usual));
    }

    let columns = line.as_ref().map(|line| line.labels);
    // An entry that counts its terms from 1 counts the lines of its array from 1 too.
    let first_label =
        columns.map_or(label::value(first.first()), |labels| Some(labels.first.into()));
    let counts_from_one = expected.kind == SubjectKind::ShiftedGame && expected.offset == 1;
    let is_from_one = counts_from_one && named.is_none() && first_label == Some(1);
    let origin = i32::from(is_from_one);
    let matrix = Matrix {
        row_kind,
        indent: first.indent(),
        row_labels: if labels.are_at_left() {
            RowLabels::AtLeft { axis: rows, origin, least }
        } else {
            RowLabels::Counted { first: usual.first_row, step: usual.row_step }
        },
        first_index: columns.map_or(usual.first_index, |labels| labels.first - origin),
        step: columns.map_or(1, |labels| labels.step),
        labelled_columns: columns.map(|labels| labels.count),
        // A line that looks like no row of values may stand again, as it does on both sides.
        repeatable_line: line_row
            .filter(|line| label::has_corner(line, first))
            .map(|line| line.cells.clone()),
    };
    let sides = words_for(labels);
    let description = match row_kind {
        RowKind::Straight => format!("a grid {sides}, a row for each {}", rows.letter()),
        RowKind::OfHexagon => format!("a hexagon {sides}, a row for each {}", rows.letter()),
        RowKind::Antidiagonal => format!("a triangle {sides}, a row for each n = x + y"),
        RowKind::TriangleColumn => format!("a triangle {sides}, a row for each k = y"),
    };
    let reading = Reading::of_layout(Content::Grid { rows }, Layout::Matrix(matrix), description);
    let is_settled = named.is_some() && labels.are_at_left() && line.is_some();
    let basis = if is_settled { Basis::Declared } else { Basis::Default };
    Ok(Reading { data_rows, basis, ..reading })
}

impl Reading {
    /// The reading of a grid without labels that lies in some place.
    pub fn of_bare_grid(table: &Table<'_>, placement: Placement) -> Self {
        let Placement { rows, first_row, first_index, row_step } = placement;
        let matrix = Matrix {
            row_kind: RowKind::Straight,
            indent: table.head[0].indent(),
            row_labels: RowLabels::Counted { first: first_row, step: row_step },
            first_index,
            step: 1,
            labelled_columns: None,
            repeatable_line: None,
        };
        let description = if (0..=1).contains(&first_row) && first_index == 0 {
            format!("a grid without labels, a row for each {}", rows.letter())
        } else if first_index < 0 && first_row == row_step * first_index {
            format!("a grid without labels, a row for each {} from {first_row}", rows.letter())
        } else {
            "a window without labels, found by its values".into()
        };
        // Each row that is read from an array that is stored by columns is a column of that array.
        let is_by_columns = table.origin == Origin::Array(ArrayOrder::ByColumns);
        let content = Content::Grid { rows: if is_by_columns { rows.other() } else { rows } };
        Self::of_layout(content, Layout::Matrix(matrix), description)
    }

    /// Whether the table is read as a grid with no labels at all.
    pub fn is_bare_grid(&self) -> bool {
        let Layout::Matrix(matrix) = &self.layout else { return false };
        matrix.row_kind == RowKind::Straight
            && matrix.labelled_columns.is_none()
            && matches!(matrix.row_labels, RowLabels::Counted { .. })
    }
}

/// Which cells some `rows` of values have. `named` is any axis that the labels name.
fn row_kind(
    rows: &[Row],
    expected: &Expected<'_>,
    options: &LayoutOptions,
    line: Option<&LabelLine>,
    named: Option<GridAxis>,
) -> Result<RowKind, Unreadable> {
    let first = &rows[0];
    if let Some(spiral) = expected.spiral {
        if options.is_by_antidiagonals {
            malformed!("a spiral has no first antidiagonals; drop --antidiagonals");
        }
        let grows = rows.get(1).is_some_and(|next| label::count(next) == label::count(first) + 1);
        let is_hexagon = spiral == Spiral::Hexagonal && line.is_none() && grows;
        return Ok(if is_hexagon { RowKind::OfHexagon } else { RowKind::Straight });
    }
    if options.is_by_antidiagonals && named.is_some() {
        malformed!(
            "its labels name x or y, and not the n and k of a triangle; drop --antidiagonals"
        );
    }
    let label = line.map_or(first.first(), |line| &line.corner);
    let triangle = if options.is_transposed || label.starts_with('k') {
        RowKind::TriangleColumn
    } else {
        RowKind::Antidiagonal
    };
    let may_be_triangle = (expected.is_triangle || label.starts_with(['n', 'k']))
        && options.shape.is_none()
        && !options.is_transposed
        && named.is_none();
    let is_triangle =
        options.is_by_antidiagonals || (may_be_triangle && starts_as(triangle, rows, line));
    Ok(if is_triangle { triangle } else { RowKind::Straight })
}

/// Whether the first two of some rows have the lengths that they would have in a `triangle`.
fn starts_as(triangle: RowKind, rows: &[Row], line: Option<&LabelLine>) -> bool {
    let [first, second, ..] = rows else { return false };
    let growth = label::count(second) as i128 - label::count(first) as i128;
    let step = match [first, second].map(|row| label::value(row.first())) {
        [Some(from), Some(to)] if line.is_some() || label::mark_of(first).is_some() => {
            to.saturating_sub(from)
        }
        _ => 1,
    };
    if triangle == RowKind::Antidiagonal {
        return growth != 0 && growth == step;
    }
    // The rows of an array may shrink too, but keep their cell of n = 0.
    let shorter = if growth < 0 { second } else { first };
    let lacks_first_cell = |line: &LabelLine| {
        let position = i64::from(line.labels.first).saturating_abs() as usize;
        label::value(shorter.cell(shorter.indent() + 1 + position)).is_none()
    };
    growth != 0 && -growth == step && line.is_none_or(lacks_first_cell)
}

/// The row that labels the columns, if one does, and the rows of values.
fn rows_of<'a>(table: &'a Table<'_>, labels: Labels) -> (Option<&'a Row>, Range<u64>) {
    match labels {
        Labels::Top | Labels::TopLeft => {
            let has_axis_name = table.head.get(1).is_some_and(is_axis_name);
            (Some(&table.head[0]), 1 + u64::from(has_axis_name)..END)
        }
        Labels::Bottom | Labels::BottomLeft if let Some((position, last)) = table.last_row() => {
            (Some(last), 0..*position)
        }
        _ => (None, 0..END),
    }
}

/// The axis of the rows, if a label, a corner or a line names it. `first` is the first row of
/// values.
fn named_row_axis(
    table: &Table<'_>,
    labels: Labels,
    line: Option<&LabelLine>,
    first: &Row,
) -> Result<Option<GridAxis>, Unreadable> {
    // pandas puts the name of the columns in the corner, and that of the rows in the next line.
    let name = table.head.get(1).filter(|row| labels == Labels::TopLeft && is_axis_name(row));
    let by_corner = match name.map(Row::first) {
        Some(name) => GridAxis::named_by(name).filter(|_| names_axes(name)),
        None => line.and_then(|line| line.row_axis(table.syntax)),
    };
    let by_columns = line.and_then(|line| Some(line.axis?.other()));
    let mut axes = [by_corner, by_columns, label::axis_of(first.first())].into_iter().flatten();
    let named = axes.next();
    if axes.any(|axis| Some(axis) != named) {
        malformed!("its labels say both that a row is an x and that it is a y; correct them");
    }
    Ok(named)
}

fn words_for(labels: Labels) -> &'static str {
    match labels {
        Labels::TopLeft => "with labels on both sides",
        Labels::BottomLeft => "with labels at the left and below",
        Labels::Left => "with labels at the left",
        Labels::Top => "under a line of labels",
        Labels::Bottom => "over a line of labels",
        Labels::None => "without labels",
    }
}
