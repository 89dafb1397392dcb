//! The layout of the tables in a job's [`text`](super::text).

use std::fmt::{self, Formatter};
use std::iter::once;

/// Writes rows under a header, each column aligned to the right.
///
/// The rows are made twice, first to measure them, so that a long table is never held as cells.
pub(super) fn write_table<const N: usize>(
    f: &mut Formatter<'_>,
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]> + Clone,
) -> fmt::Result {
    let rows = once(header.map(String::from)).chain(rows);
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
