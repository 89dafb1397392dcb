//! A table of results, and its two forms: aligned text, and LaTeX.

use std::fmt::{self, Display, Formatter};
use std::iter::once;

use crate::format::latex::{self, Tabular};

/// The heading of a column: as it is printed, and in LaTeX.
pub(in crate::job) type Heading = (&'static str, &'static str);

/// A heading that is the same in both forms.
pub(in crate::job) const fn word(text: &'static str) -> Heading {
    (text, text)
}

/// The text of a cell: the value, or `-` if it is unknown.
pub(in crate::job) fn or_dash(cell: Option<impl Display>) -> String {
    cell.map_or("-".into(), |cell| cell.to_string())
}

/// A number that is rounded to some decimals, without a minus before a zero.
pub(in crate::job) fn with_decimals(number: f64, decimals: u8) -> String {
    let scale = f64::from(10u32.pow(decimals.into()));
    // Adding 0 turns -0 into 0.
    format!("{:.*}", decimals.into(), (scale * number).round() / scale + 0.0)
}

/// Rows of printed cells under some headings. It displays with each column aligned to the right.
pub(in crate::job) struct ResultTable<const N: usize, R> {
    /// A few words on what the table holds.
    pub name: &'static str,
    pub headings: [Heading; N],
    pub rows: R,
    pub flow: Flow,
}

/// The way in which the rows of a table follow each other in LaTeX.
#[derive(Clone, Copy)]
pub(in crate::job) enum Flow {
    Down,
    Across,
}

/// The rows of a table. They can be made twice, so that a long table is never held as cells.
pub(in crate::job) trait PrintedRows<const N: usize>:
    Iterator<Item = [String; N]> + Clone
{
}

impl<const N: usize, R: Iterator<Item = [String; N]> + Clone> PrintedRows<N> for R {}

impl<const N: usize, R: PrintedRows<N>> ResultTable<N, R> {
    /// A table of some of the columns, which are named by their printed headings.
    pub fn only<const M: usize>(
        &self,
        names: [&str; M],
    ) -> ResultTable<M, impl PrintedRows<M> + use<N, M, R>> {
        let column_of = |name| self.headings.iter().position(|&(printed, _)| printed == name);
        let columns = names.map(|name| column_of(name).expect("the table has the column"));
        ResultTable {
            name: self.name,
            headings: columns.map(|column| self.headings[column]),
            rows: self.rows.clone().map(move |row| columns.map(|column| row[column].clone())),
            flow: self.flow,
        }
    }

    /// The table's name, and the table for LaTeX.
    pub fn typeset(self) -> (&'static str, Tabular) {
        self.typeset_leading_with(&[])
    }

    /// The table's name, and the table for LaTeX with the `leading` columns right behind the first.
    /// They are named by their printed headings.
    pub fn typeset_leading_with(self, leading: &[&str]) -> (&'static str, Tabular) {
        let mut columns = Vec::from_iter(1..N);
        columns.sort_by_key(|&column| !leading.contains(&self.headings[column].0));
        let header = self.headings.map(|(_, latex)| latex.into()).into();
        let rows = self.rows.map(|row| row.iter().map(|cell| latex::cell(cell)).collect());
        let table = Tabular { header, rows: rows.collect() }.with_known_of(columns);
        match self.flow {
            Flow::Down => (self.name, table),
            Flow::Across => (self.name, table.transposed()),
        }
    }
}

impl<const N: usize, R: PrintedRows<N>> Display for ResultTable<N, R> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rows = once(self.headings.map(|(printed, _)| printed.into())).chain(self.rows.clone());
        let mut widths = [0; N];
        for row in rows.clone() {
            for (width, cell) in widths.iter_mut().zip(&row) {
                *width = cell.chars().count().max(*width);
            }
        }
        for row in rows {
            let cells: Vec<_> =
                row.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}")).collect();
            writeln!(f, "{}", cells.join("  ").trim_end())?;
        }
        Ok(())
    }
}
