//! Numbers as programs print them and people type them, as rows of cells.
//!
//! A row ends at a closing bracket, at a semicolon, and at the end of a line outside brackets. An
//! assignment such as `T(1,2) = 0` is one row. The names of variables and functions are dropped.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::latex;
use crate::read::row::{ELLIPSIS, Row, is_ellipsis};
use crate::read::text::{split_a_number, uncommented};

/// A longer row is handed on in parts, which only a list can have.
const MAX_CELLS: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Lexer {
    is_latex: bool,
    /// The current line, how much of it is read, and its number.
    text: String,
    read: Option<usize>,
    line: u64,
    row: Row,
    ready: VecDeque<Row>,
    depth: usize,
    /// Whether the next cell is the value of an assignment.
    is_assigning: bool,
    /// Whether the open bracket is that of a single number, as in `np.int64(3)`.
    is_wrapped: bool,
    /// Whether a column's separator has come, and no cell since.
    is_parted: bool,
}

impl Lexer {
    pub fn new(is_latex: bool) -> Self {
        Self { is_latex, ..Self::default() }
    }

    pub fn feed(&mut self, line: &str, number: u64) {
        let line =
            if self.is_latex { latex::plain(line).into() } else { Cow::from(uncommented(line)) };
        self.text = without_trimmings(&line).replace("->", "=").replace(" = ", "=");
        (self.read, self.line) = (Some(0), number);
    }

    /// The next row that is complete in the lines so far.
    pub fn next_row(&mut self) -> Option<Row> {
        let text = std::mem::take(&mut self.text);
        while let Some(at) = self.read.filter(|_| self.ready.is_empty()) {
            self.read = self.scan(&text[at..]).map(|length| at + length);
            let goes_on = (self.depth > 0 || text.trim_end().ends_with('&'))
                && self.row.cells.len() < MAX_CELLS;
            if self.read.is_none() && !goes_on {
                self.end_row();
            }
        }
        self.text = text;
        self.ready.pop_front()
    }

    /// Takes a cell and the mark after it. Returns their length, unless they end the line.
    fn scan(&mut self, rest: &str) -> Option<usize> {
        // `x=0` is one label.
        let label = ["x=", "y=", "n=", "k="]
            .iter()
            .find(|label| rest.starts_with(*label))
            .map_or(0, |label| label.len());
        let is_mark = |c: char| c.is_whitespace() || "[]{}(),;|│&:=\"*$`~>".contains(c);
        let end = rest[label..].find(is_mark).map_or(rest.len(), |end| label + end);
        let (cell, mark) = (&rest[..end], rest[end..].chars().next());
        let is_name = matches!(mark, Some('(' | '[')) && cell.starts_with(char::is_alphabetic);
        if is_name {
            self.is_wrapped =
                ["np.int", "np.uint", "np.float"].iter().any(|name| cell.starts_with(name));
        } else if !cell.is_empty() && cell != "\\" {
            self.push(if is_ellipsis(cell) {
                ELLIPSIS
            } else {
                cell.trim_end_matches(['.', '…'])
            });
        }
        let length = end + mark?.len_utf8();
        match mark? {
            '(' | '[' | '{' if !self.is_wrapped => {
                (self.depth, self.is_assigning) = (self.depth + 1, false)
            }
            ')' if self.is_wrapped => self.is_wrapped = false,
            ')' | ']' | '}' => {
                self.depth = self.depth.saturating_sub(1);
                self.is_assigning = rest[length..].trim_start().starts_with(['=', ':']);
                if !self.is_assigning {
                    self.end_row();
                }
            }
            ':' | '=' if self.depth > 0 => self.is_assigning = true,
            ';' => drop(self.end_row()),
            '|' | '&' if !rest[length..].starts_with('|') => {
                if self.is_parted || (mark == Some('&') && self.row.cells.is_empty()) {
                    self.push("");
                }
                self.is_parted = true;
            }
            _ => {}
        }
        Some(length)
    }

    fn push(&mut self, cell: &str) {
        let row = &mut self.row;
        if row.cells.is_empty() {
            (row.line, row.is_bracketed) = (self.line, self.depth > 0);
        } else if row.breaks.last().map_or(row.line, |&(_, line)| line) != self.line {
            row.breaks.push((row.cells.len(), self.line));
        }
        row.cells.push_field(cell);
        self.is_parted = false;
        if self.is_assigning {
            self.end_row();
        }
    }

    /// Returns whether a row was under way.
    pub fn end_row(&mut self) -> bool {
        (self.is_assigning, self.is_parted) = (false, false);
        let is_under_way = !self.row.cells.is_empty();
        if is_under_way {
            self.ready.push_back(std::mem::take(&mut self.row));
        }
        is_under_way
    }
}

/// A line without what stands around the numbers: a name for them all, or a note on their type.
fn without_trimmings(line: &str) -> Cow<'_, str> {
    let line = line.split("(list;").next().unwrap_or_default().trim();
    if is_trimming(line) {
        return "".into();
    }
    let line = ["%e", "Row ", "row "]
        .iter()
        .find_map(|start| line.strip_prefix(start))
        .map_or(line, str::trim_start);
    let mut line =
        split_a_number(line).map_or(line, |(_, rest)| rest.trim_start_matches([':', ' ']));
    let prefix =
        line.split_once('=').or(line.split_once("]:").filter(|_| line.starts_with("Out[")));
    if let Some((name, rest)) = prefix {
        let has_index = name.contains(['(', '[', '{'])
            && name.contains(|c: char| c.is_ascii_digit())
            && !name.starts_with("Out[");
        let is_label = ["x", "y", "n", "k"]
            .contains(&name.trim().rsplit([' ', '|', '&', ',']).next().unwrap_or_default());
        let is_many = rest.trim().contains([',', ' ', '\t']) && !is_label;
        let is_name = !name.starts_with(|c: char| c.is_ascii_digit()) && !has_index;
        if is_name && (is_many || rest.trim().is_empty() || rest.contains(['[', '{', '('])) {
            line = rest;
        }
    }
    let mut parts = line.split("dtype");
    let first = parts.next().unwrap_or_default().into();
    parts.fold(first, |kept: Cow<'_, str>, part| kept + part.find(')').map_or("", |at| &part[at..]))
}

/// Whether a line is a prompt, a fence, or what pandas prints under a table.
pub(super) fn is_trimming(line: &str) -> bool {
    ["In[", "```", "Name: ", "dtype: "].iter().any(|start| line.starts_with(start))
        || (line.starts_with('[') && line.contains(" rows x "))
}
