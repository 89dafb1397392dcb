//! A small grid as a table for people to read, with labels on two sides: aligned text, or LaTeX.
//!
//! Unlike the other tables, this one follows the origin and the transposition, as a picture does.
//! Its corner says which axis the rows are on: `y\x` means a row for each y.

use std::iter::once;

use super::latex::{HeaderPlace, LatexTables, Tabular};
use crate::nimhof::Window;
use crate::render::Origin;

/// The most rows or columns of a labelled grid. A larger table fits on no page or screen.
pub(crate) const MAX_SIDE: u32 = 100;

pub(crate) struct LabelledGrid<'a> {
    /// The cells of the table, with its columns as their x.
    pub cells: Window,
    /// The values of the cells, from the least row and column.
    pub rows: &'a [Vec<u32>],
    pub is_transposed: bool,
    pub origin: Origin,
}

/// How the zeros of a grid are set in LaTeX.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ZeroStyle {
    Plain,
    Bold,
}

/// A label, and the cells beside it.
type LabelledRow = (String, Vec<String>);

impl LabelledGrid<'_> {
    pub(super) fn text(&self) -> String {
        let [down, across] = self.axes();
        let (labels, rows) = self.rows(format!("{down}\\{across}"));
        let all = || rows.iter().chain([&labels]);
        let label_width = all().map(|(label, _)| label.len()).max().unwrap_or(0);
        let width = all().flat_map(|(_, cells)| cells).map(String::len).max().unwrap_or(0);
        let line = |(label, cells): &LabelledRow| {
            // After one blank, three digits could be the thousands of the cell before.
            let cells = cells.iter().map(|cell| format!("  {cell:>width$}"));
            format!("{label:>label_width$} |{}\n", String::from_iter(cells))
        };
        let rule = format!(
            "{}+{}\n",
            "-".repeat(label_width + 1),
            "-".repeat((width + 2) * labels.1.len())
        );
        let (labels, rows) = (line(&labels), rows.iter().map(line).collect());
        // The labels stand on the side of the origin, as those of an axis do.
        if self.origin.is_bottom() { [rows, rule, labels] } else { [labels, rule, rows] }.concat()
    }

    /// The table as a LaTeX `tabular`.
    pub fn latex(&self, zeros: ZeroStyle) -> LatexTables {
        let [down, across] = self.axes();
        let ((corner, labels), rows) = self.rows(format!("${down} \\backslash {across}$"));
        let styled = |cell: String| {
            if zeros == ZeroStyle::Bold && cell == "0" { "\\textbf{0}".into() } else { cell }
        };
        let row = |(label, cells): LabelledRow| {
            once(label).chain(cells.into_iter().map(styled)).collect()
        };
        let table = Tabular {
            header: once(corner).chain(labels).collect(),
            rows: rows.into_iter().map(row).collect(),
        };
        LatexTables::Whole(
            table,
            if self.origin.is_bottom() { HeaderPlace::Bottom } else { HeaderPlace::Top },
        )
    }

    /// The letters of the rows' axis and of the columns' axis.
    fn axes(&self) -> [char; 2] {
        if self.is_transposed { ['x', 'y'] } else { ['y', 'x'] }
    }

    /// The line of labels, and the rows from the top.
    fn rows(&self, corner: String) -> (LabelledRow, Vec<LabelledRow>) {
        let from_left = |numbers: &[u32]| {
            let mut cells: Vec<_> = numbers.iter().map(u32::to_string).collect();
            if self.origin.is_right() {
                cells.reverse();
            }
            cells
        };

        let row = |(label, values): (u32, &Vec<u32>)| (label.to_string(), from_left(values));
        let mut rows: Vec<_> = self.cells.y().zip(self.rows).map(row).collect();
        if self.origin.is_bottom() {
            rows.reverse();
        }
        ((corner, from_left(&Vec::from_iter(self.cells.x()))), rows)
    }
}
