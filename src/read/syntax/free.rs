//! Numbers as programs print them and people type them, as rows of cells.
//!
//! A row ends at a closing bracket, at a semicolon, and at the end of a line that is outside
//! brackets and does not end in a comma. An assignment such as `T(1,2) = 0` is one row, and what
//! stands before its `=` is its *key*. So is a first cell before the only bar of its row.

use std::io;

use super::text::TextBody;
use super::token::{self, Token};
use super::{latex, repl};
use crate::read::row::{Row, RowStart, is_ruling};
use crate::read::skipped::Part;

/// The most cells of a key without brackets: an index, or x and y.
const MAX_KEY_CELLS: usize = 2;

#[derive(PartialEq, Eq)]
pub(super) enum Markup {
    None,
    Latex,
}

pub(super) struct Free<'a> {
    pub text: TextBody<'a>,
    markup: Markup,
    /// The data of the current line, or of a piece of a long one. `read_bytes` of them have been
    /// read.
    data: String,
    read_bytes: usize,
    builder: RowBuilder,
}

impl<'a> Free<'a> {
    pub fn new(text: TextBody<'a>, markup: Markup) -> Self {
        Self { text, markup, data: String::new(), read_bytes: 0, builder: RowBuilder::default() }
    }

    /// Reads cells into `row`, perhaps none. Returns whether the file had more.
    pub fn read(&mut self, row: &mut Row) -> io::Result<bool> {
        let is_there = self.fill(row)?;
        self.builder.finish(row);
        Ok(is_there || row.width() > 0)
    }

    /// Adds cells to `row` until it ends. Returns whether the row ended before the file did.
    fn fill(&mut self, row: &mut Row) -> io::Result<bool> {
        loop {
            while let Some((token, rest)) = token::split(&self.data[self.read_bytes..]) {
                self.read_bytes = self.data.len() - rest.len();
                if self.builder.take(token, row) == Step::EndsRow || row.is_cut() {
                    return Ok(true);
                }
            }
            let goes_on = self.text.lines.line.is_cut
                || self.builder.depth > 0
                || self.data.trim_end().ends_with('&')
                || (self.data.trim_end().ends_with(',') && row.key_cells == 0);
            if row.width() > 0 && !goes_on {
                return Ok(true);
            }
            if !self.load()? {
                return Ok(false);
            }
            self.builder.is_between_columns &= goes_on;
        }
    }

    /// Makes the next line the current data. Returns whether there was one.
    fn load(&mut self) -> io::Result<bool> {
        self.data.clear();
        self.read_bytes = 0;
        let starts_line = !self.text.lines.line.is_cut;
        if !self.text.advance_without_comment()? {
            return Ok(false);
        }
        let line = self.text.lines.line.number;
        self.builder.line = line;
        let without_markup;
        let mut data = self.text.lines.line.text.as_str();
        if self.markup == Markup::Latex {
            let dropped;
            (without_markup, dropped) = latex::split_markup(data);
            self.text.skipped.note(Part::Markup { line }, &dropped);
            data = &without_markup;
        }
        if starts_line {
            self.builder.is_indented = data.starts_with(char::is_whitespace);
            let whole = data.trim();
            let is_rule = is_ruling(whole) && !matches!(whole, "-" | ";");
            data = if is_rule || repl::is_prompt(whole) { "" } else { repl::strip_name(whole) };
            self.text.skipped.note(Part::Prompts { line }, &whole[..whole.len() - data.len()]);
        }
        // Mathematica and pandas end a wrapped line with a backslash.
        self.data += data.strip_suffix('\\').unwrap_or(data);
        Ok(true)
    }
}

#[derive(PartialEq, Eq)]
enum Step {
    GoesOn,
    EndsRow,
}

/// Assembles tokens into rows.
#[derive(Default)]
struct RowBuilder {
    /// The line of the next token. `is_indented` says whether that line starts with a blank.
    line: u64,
    is_indented: bool,
    /// The number of brackets that are open.
    depth: usize,
    /// The name before a bracket of this row, as in `T(`, unless it has turned out to be the name
    /// of an assignment.
    call: Option<String>,
    /// The name in the first assignment, which all others must have.
    assigned_name: Option<String>,
    /// Whether the next cell is the value of a key, and so the last of its row.
    awaits_value: bool,
    /// Whether a column has ended, and no cell has come since.
    is_between_columns: bool,
    /// The number of cells before each bar of this row.
    bars: Vec<usize>,
}

impl RowBuilder {
    fn take(&mut self, token: Token<'_>, row: &mut Row) -> Step {
        match token {
            Token::Space => {}
            Token::Word(word) => {
                // NumPy prints `1.`, and people write `5...` with no blank.
                let (number, dots) = word.split_at(word.trim_end_matches(['.', '…']).len());
                for cell in [number, dots] {
                    if !cell.is_empty() && cell != "." {
                        self.push(cell, row);
                    }
                }
                if self.awaits_value {
                    return Step::EndsRow;
                }
            }
            Token::Open => self.open(),
            Token::Call(name) => {
                self.push_unknown_call(row);
                self.call = Some(name.into());
                self.open();
            }
            Token::Close => {
                self.depth = self.depth.saturating_sub(1);
                return Step::EndsRow;
            }
            Token::CloseKey => {
                self.depth = self.depth.saturating_sub(1);
                if self.assigned_name.is_none() {
                    self.assigned_name.clone_from(&self.call);
                }
                if self.call == self.assigned_name {
                    self.call = None;
                }
                row.key_cells = row.width();
                self.awaits_value = true;
            }
            Token::Assign(_)
                if (1..=MAX_KEY_CELLS).contains(&row.width()) && row.key_cells == 0 =>
            {
                row.key_cells = row.width();
                // Outside brackets, a key may label a whole row.
                self.awaits_value = self.depth > 0;
            }
            Token::Assign(mark) => self.push(mark, row),
            Token::RowEnd => return Step::EndsRow,
            Token::ColumnEnd(mark) => {
                // A bar may stand before the first cell, but an ampersand stands after one.
                if self.is_between_columns || (mark == '&' && row.width() == 0) {
                    self.push("", row);
                }
                self.is_between_columns = true;
                if mark == '|' {
                    self.bars.push(row.width());
                }
            }
        }
        Step::GoesOn
    }

    fn open(&mut self) {
        self.depth += 1;
        self.awaits_value = false;
    }

    fn push(&mut self, cell: &str, row: &mut Row) {
        if row.width() == 0 {
            row.start = RowStart::Line(self.line);
            row.is_bracketed = self.depth > 0;
            row.is_indented = self.is_indented && self.depth == 0;
        } else if row.last_line() != Some(self.line) {
            row.wraps.push((row.width(), self.line));
        }
        row.cells.push_field(cell);
        self.is_between_columns = false;
    }

    /// Turns a function that is not understood into a cell, so that the row is refused.
    fn push_unknown_call(&mut self, row: &mut Row) {
        if let Some(name) = self.call.take() {
            self.push(&format!("{name}(...)"), row);
        }
    }

    fn finish(&mut self, row: &mut Row) {
        self.push_unknown_call(row);
        if self.bars == [1] {
            row.key_cells = 1;
        }
        self.bars.clear();
        self.awaits_value = false;
        self.is_between_columns = false;
    }
}
