//! A table whose header runs down its first column, with its columns as rows.
//!
//! Papers set a long table in *blocks*, each of which has a line for every name.

use crate::error::quoted;
use crate::read::row::{Row, RowStart};
use crate::read::{Unreadable, malformed};

/// Reads the next line of the file that holds anything.
type NextLine<'a> = &'a mut dyn FnMut() -> Result<Option<Row>, Unreadable>;

pub(super) struct Across {
    names: Vec<String>,
    block: Vec<Row>,
    /// The columns of the block that are still to be read, counted from the names.
    columns: std::ops::Range<usize>,
}

impl Across {
    pub fn new(names: Vec<String>) -> Self {
        Self { names, block: Vec::new(), columns: 0..0 }
    }

    /// Reads a column into `row`. Returns whether there was one.
    pub fn read(&mut self, next_line: NextLine<'_>, row: &mut Row) -> Result<bool, Unreadable> {
        if self.columns.is_empty() {
            self.read_block(next_line)?;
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
    fn read_block(&mut self, next_line: NextLine<'_>) -> Result<(), Unreadable> {
        self.block.clear();
        for name in &self.names {
            match next_line()? {
                Some(line) if line.cell(line.indent()) == name => self.block.push(line),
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
