//! The first rows of a file in one syntax, from which its candidates are built.

use crate::read::label::{self, counts_from_zero};
use crate::read::layout::{Layout, Table};
use crate::read::row::{Row, is_ellipsis};
use crate::read::syntax::{Rows, Syntax};
use crate::read::{Source, Unreadable};

/// The most rows in a preview, which show a file's shape. They cover all of a `.txt` or `.tex`
/// table that `grid` writes.
const MAX_ROWS: usize = 128;
/// The number of cells that end a preview of wide rows early, once it has `MIN_ROWS` rows. Those
/// reach a grid's first row, even under a line of labels and the name of an axis.
const MAX_CELLS: usize = 1 << 16;
const MIN_ROWS: usize = 3;
/// The number of cells that are kept of each row. They reach past any margin and any label.
const KEPT_CELLS: usize = 256;

/// The thirds of a column's steps that must go up for the column to count as rising. A few steps
/// may be at fault, and half go up by chance.
const MIN_RISING_THIRDS: usize = 2;

pub(super) struct Preview {
    pub syntax: Syntax,
    pub first_line: u64,
    /// The first cells of each row.
    pub rows: Vec<Row>,
    /// The [used width](Row::used_width) of each row before it was shortened.
    pub widths: Vec<usize>,
    /// The number of cells in the preview's rows that are neither whole numbers nor labels.
    pub strange_cells: usize,
    /// Whether the last row was cut off, as it is longer than a row of any table.
    pub has_cut_row: bool,
    /// The number of rows above the preview's own: 1 under the header that pandas gives to unnamed
    /// columns, and else 0.
    rows_above: u64,
}

impl Preview {
    /// Reads the first rows of a file in a syntax. A fault in a text ends the preview early, and is
    /// met again when the file is examined.
    pub fn take(source: Source<'_>, syntax: Syntax, first_line: u64) -> Result<Self, Unreadable> {
        let mut preview = Self {
            syntax,
            first_line,
            rows: Vec::new(),
            widths: Vec::new(),
            strange_cells: 0,
            has_cut_row: false,
            rows_above: 0,
        };
        let mut rows = Rows::new(source.reread(), syntax, first_line)?;
        let mut cells = 0;
        while preview.rows.len() < MIN_ROWS || (preview.rows.len() < MAX_ROWS && cells < MAX_CELLS)
        {
            match rows.next() {
                Ok(Some(row)) => {
                    let is_strange = |(_, cell): &(usize, &str)| {
                        label::value(cell).is_none() && !is_ellipsis(cell)
                    };
                    preview.strange_cells += row.filled().filter(is_strange).count();
                    preview.rows.push(row.shortened(KEPT_CELLS));
                    preview.widths.push(row.used_width());
                    cells += row.width();
                    if row.is_cut() {
                        preview.has_cut_row = true;
                        break;
                    }
                }
                Ok(None) => break,
                Err(fault) if syntax == Syntax::Npy => return Err(fault),
                Err(_) => {
                    preview.strange_cells += 1;
                    break;
                }
            }
        }
        Ok(preview)
    }

    /// The preview without its first row, if that row is the 0, 1, 2 that pandas writes for columns
    /// without names.
    pub fn under_pandas_header(&self) -> Option<Self> {
        let [first, second, ..] = &self.rows[..] else { return None };
        // If pandas wrote row numbers, their column has an empty name. If not, the next row shows
        // that the first is not data.
        let is_header = self.syntax == Syntax::Delimited(b',')
            && counts_from_zero(first)
            && second.cell(0) == "0";
        is_header.then(|| Self {
            rows: self.rows[1..].to_vec(),
            widths: self.widths[1..].to_vec(),
            rows_above: 1,
            ..*self
        })
    }

    /// The table that reads the file in a layout, from the preview's first row to the end.
    pub fn table(&self, layout: Layout) -> Table {
        Table {
            syntax: self.syntax,
            first_line: self.first_line,
            data_rows: self.rows_above..Table::END,
            layout,
        }
    }

    /// The filled columns of the first row, if at least half the rows have as many.
    pub fn columns(&self) -> Option<Vec<usize>> {
        let filled = |row: &Row| -> Vec<usize> {
            row.filled().filter(|(_, cell)| !is_ellipsis(cell)).map(|(column, _)| column).collect()
        };
        let columns = filled(self.rows.first()?);
        let alike = self.rows.iter().filter(|row| filled(row).len() == columns.len()).count();
        (2 * alike >= self.rows.len()).then_some(columns)
    }

    /// The steps from each whole number of a column to the next.
    pub fn steps(&self, column: usize) -> Vec<i128> {
        let numbers: Vec<_> =
            self.rows.iter().filter_map(|row| label::value(row.cell(column))).collect();
        numbers.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).collect()
    }

    pub fn rises(&self, column: usize) -> bool {
        let steps = self.steps(column);
        3 * steps.iter().filter(|&&step| step > 0).count() >= MIN_RISING_THIRDS * steps.len()
    }

    /// Whether at least half the steps of a column are `step`.
    pub fn counts_by(&self, column: usize, step: i128) -> bool {
        let steps = self.steps(column);
        2 * steps.iter().filter(|&&found| found == step).count() >= steps.len()
    }

    /// Whether the rows are in brackets, as people write positions.
    pub fn has_tuples(&self) -> bool {
        self.rows.first().is_some_and(|row| row.is_bracketed && !row.is_keyed)
    }

    /// Whether a column counts up as the index of a b-file does.
    pub fn has_index(&self, column: usize) -> bool {
        self.counts_by(column, 1) && !self.has_tuples()
    }

    /// Whether each row has one cell, and most of those are numbers. The rows must stand all in one
    /// line or each in its own, as `0;1;2` over `3;4;5` is no column.
    pub fn is_one_column_of_numbers(&self) -> bool {
        let lines =
            self.rows.chunk_by(|row, next| row.location(0).line() == next.location(0).line());
        self.rows.iter().all(|row| row.filled().count() == 1)
            && [1, self.rows.len()].contains(&lines.count())
            && 2 * self.strange_cells < self.rows.len()
    }

    /// The number in `column` of the first row that has 0 in `zero_column`.
    pub fn beside_zero(&self, zero_column: usize, column: usize) -> Option<i128> {
        let row = self.rows.iter().find(|row| label::value(row.cell(zero_column)) == Some(0))?;
        label::value(row.cell(column))
    }
}
