//! A table whose header runs down its first column, with its columns as rows.
//!
//! Papers set a long table in *blocks*, each of which has a line for every name.

use super::Rows;
use crate::error::quoted;
use crate::read::row::{Row, RowStart};
use crate::read::{Unreadable, malformed};

pub(super) struct Across<'a> {
    pub lines: Rows<'a>,
    names: Vec<String>,
    block: Vec<Row>,
    /// The columns of the block that are still to be read, counted from the names.
    columns: std::ops::Range<usize>,
}

impl<'a> Across<'a> {
    pub fn new(lines: Rows<'a>, names: Vec<String>) -> Self {
        Self { lines, names, block: Vec::new(), columns: 0..0 }
    }

    /// Reads a column into `row`. Returns whether there was one.
    pub fn read(&mut self, row: &mut Row) -> Result<bool, Unreadable> {
        if self.columns.is_empty() {
            self.read_block()?;
        }
        let Some(column) = self.columns.next() else { return Ok(!self.block.is_empty()) };
        row.start = RowStart::Line(0);
        for line in &self.block {
            let column = line.indent() + column;
            row.wraps.push((row.width(), line.location(column).line().unwrap_or(0)));
            row.cells.push_field(line.cell(column));
        }
        Ok(true)
    }

    /// Reads the next block, which is empty at the end of the file.
    fn read_block(&mut self) -> Result<(), Unreadable> {
        self.block.clear();
        for name in &self.names {
            match self.lines.next()? {
                Some(line) if line.cell(line.indent()) == name => self.block.push(line.clone()),
                Some(line) => malformed!(
                    "{} should start with {}, as the header runs down the first column; correct or remove it",
                    line.location(0),
                    quoted(name)
                ),
                None if self.block.is_empty() => break,
                None => malformed!("its last block lacks the line {}; complete it", quoted(name)),
            }
        }
        let widths = self.block.iter().map(|line| line.used_width() - line.indent());
        self.columns = 1..widths.max().unwrap_or(0);
        Ok(())
    }
}
