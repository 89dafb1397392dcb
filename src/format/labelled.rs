//! A small grid as a table for people to read, with labels on two sides: aligned text, or LaTeX.
//!
//! Unlike the other tables, this one has the shape, the origin and the transposition of a picture.
//! Its corner says which axis the rows are on: `y\x` means a row for each y. Staggered rows have no
//! columns to label, so each has its axis in its own label, as in `n=3`.

use std::iter::{once, repeat_n};

use super::latex::{self, HeaderPlace, LatexTables, Tabular};
use crate::render::Origin;
use crate::render::heatmaps::arrangement::Arrangement;

/// The most rows or columns of a labelled grid. A larger table fits on no page or screen.
pub(crate) const MAX_SIDE: u32 = 100;

/// What a text has in a column before the first cell of a row, so that the later ones can be
/// counted.
pub(crate) const NO_CELL: &str = "*";

/// The blanks before each cell of a text. After one blank, three digits could be the thousands of
/// the cell before.
const GAP_CHARS: usize = 2;

pub(crate) struct LabelledGrid<'a> {
    pub arrangement: Arrangement,
    /// The values of the arrangement's rows.
    pub rows: &'a [Vec<u32>],
    pub origin: Origin,
}

/// How the zeros of a grid are set in LaTeX.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ZeroStyle {
    Plain,
    Bold,
}

/// A line of the table.
struct Line {
    label: String,
    /// The halves of a cell that stand empty at the left.
    indent: usize,
    cells: Vec<String>,
}

impl LabelledGrid<'_> {
    pub(super) fn text(&self) -> String {
        let (across, down) = self.arrangement.letters();
        let mut rows = self.rows();
        if self.arrangement.is_staggered() {
            rows.iter_mut().for_each(|row| row.label = format!("{down}={}", row.label));
            let (label_width, width) = widths(rows.iter());
            // Half a cell must be a whole number of characters.
            let width = width.next_multiple_of(2);
            return rows.iter().map(|row| row.text(label_width, width)).collect();
        }
        for row in &mut rows {
            row.cells.splice(..0, repeat_n(NO_CELL.into(), std::mem::take(&mut row.indent) / 2));
        }
        let labels = self.column_labels(format!("{down}\\{across}"));
        let (label_width, width) = widths(rows.iter().chain([&labels]));
        let rule =
            format!("{}+{}\n", "-".repeat(label_width + 1), "-".repeat(width * labels.cells.len()));
        let labels = labels.text(label_width, width);
        let rows = rows.iter().map(|row| row.text(label_width, width)).collect();
        // The labels stand on the side of the origin, as those of an axis do.
        if self.origin.is_bottom() { [rows, rule, labels] } else { [labels, rule, rows] }.concat()
    }

    /// The table as a LaTeX `tabular`.
    pub fn latex(&self, zeros: ZeroStyle) -> LatexTables {
        let (across, down) = self.arrangement.letters();
        let styled = |cell: &String| {
            if zeros == ZeroStyle::Bold && cell == "0" {
                "\\textbf{0}".into()
            } else {
                cell.clone()
            }
        };
        if self.arrangement.is_staggered() {
            let in_halves = |row: &Line| {
                let cells = row.cells.iter().flat_map(|cell| [String::new(), styled(cell)]).skip(1);
                let label = format!("${down}={}$", row.label);
                once(label).chain(repeat_n(String::new(), row.indent)).chain(cells).collect()
            };
            return LatexTables::Staggered(self.rows().iter().map(in_halves).collect());
        }
        let in_columns = |row: &Line| {
            let cells = repeat_n(String::new(), row.indent / 2).chain(row.cells.iter().map(styled));
            once(latex::cell(&row.label)).chain(cells).collect()
        };
        let labels = self.column_labels(format!("${down} \\backslash {across}$"));
        let table = Tabular {
            header: once(labels.label)
                .chain(labels.cells.iter().map(|it| latex::cell(it)))
                .collect(),
            rows: self.rows().iter().map(in_columns).collect(),
        };
        LatexTables::Whole(
            table,
            if self.origin.is_bottom() { HeaderPlace::Bottom } else { HeaderPlace::Top },
        )
    }

    fn column_labels(&self, corner: String) -> Line {
        self.line(corner, 0, self.arrangement.column_labels())
    }

    /// The rows from the top.
    fn rows(&self) -> Vec<Line> {
        let order = self.arrangement.order;
        let line = |(row, values): (i32, &Vec<u32>)| {
            let indent = self.arrangement.indent(*order.columns(row).start(), row);
            self.line(row.to_string(), indent as usize, values.iter())
        };
        let mut rows: Vec<_> = order.rows().zip(self.rows).map(line).collect();
        if self.origin.is_bottom() {
            rows.reverse();
        }
        rows
    }

    /// A line of numbers that start `indent` halves of a cell from the side of the origin.
    fn line(&self, label: String, indent: usize, numbers: impl Iterator<Item: ToString>) -> Line {
        let mut cells: Vec<_> = numbers.map(|number| number.to_string()).collect();
        if !self.origin.is_right() {
            return Line { label, indent, cells };
        }
        cells.reverse();
        let empty_cells = self.arrangement.size().width() as usize - cells.len();
        Line { label, indent: 2 * empty_cells - indent, cells }
    }
}

impl Line {
    /// The line as text in which each cell takes `width` characters.
    fn text(&self, label_width: usize, width: usize) -> String {
        let Self { label, indent, cells } = self;
        let blanks = " ".repeat(indent * width / 2);
        let cells = String::from_iter(cells.iter().map(|cell| format!("{cell:>width$}")));
        format!("{label:>label_width$} |{blanks}{cells}\n")
    }
}

/// The characters that the labels of some lines need, and that their cells need.
fn widths<'a>(lines: impl Iterator<Item = &'a Line> + Clone) -> (usize, usize) {
    let label_width = lines.clone().map(|line| line.label.len()).max().unwrap_or(0);
    let digits = lines.flat_map(|line| &line.cells).map(String::len).max().unwrap_or(0);
    (label_width, GAP_CHARS + digits)
}
