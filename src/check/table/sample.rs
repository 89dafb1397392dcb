//! The first rows of a file, by which its reading is chosen.

use std::rc::Rc;

use crate::read::header::label;
use crate::read::row::Row;
use crate::read::syntax::{Rows, Syntax};
use crate::read::{Source, Unreadable};

/// The cells that are read to choose a reading.
const SAMPLED_CELLS: usize = 3000;

/// The first rows of a file in one syntax.
pub(super) struct Sample {
    pub syntax: Syntax,
    /// The line from which the file is read.
    pub line: u64,
    pub rows: Vec<Row>,
}

impl Sample {
    /// A fault ends it early, and is met again when the whole file is read.
    pub fn take(source: Source<'_>, syntax: Syntax, line: u64) -> Result<Rc<Self>, Unreadable> {
        let (mut from, mut rows, mut cells) =
            (Rows::new(source.reread(), syntax, line)?, Vec::new(), 0);
        while cells < SAMPLED_CELLS || rows.len() < 3 {
            match from.next() {
                Ok(Some(row)) => rows.push(row.clone()),
                Err(fault) if rows.is_empty() && syntax == Syntax::Npy => return Err(fault),
                _ => break,
            }
            cells += rows[rows.len() - 1].width();
        }
        Ok(Rc::new(Self { syntax, line, rows }))
    }

    /// The columns of the first row's cells.
    pub fn columns(&self) -> Vec<usize> {
        self.rows.iter().take(1).flat_map(Row::filled).map(|(i, _)| i).take(4).collect()
    }

    /// The steps from each number of a column to the next.
    pub fn steps(&self, column: usize) -> Vec<i128> {
        let numbers: Vec<_> = self.rows.iter().filter_map(|row| label(row.cell(column))).collect();
        numbers.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).collect()
    }
}
