//! What the syntaxes of text share: a reader that starts below the title and drops comments.

use std::io::{self, Read};

use crate::read::skipped::{Part, Skipped};
use crate::read::text::{Lines, split_comment};

/// A text below its title, and the parts of it that have been skipped.
pub(super) struct TextBody<'a> {
    pub lines: Lines<'a>,
    pub skipped: Skipped,
}

impl<'a> TextBody<'a> {
    /// Opens a text and skips its title, so that `first_line` comes next.
    pub fn new(from: impl Read + 'a, first_line: u64) -> io::Result<Self> {
        let mut text = Self { lines: Lines::new(from), skipped: Skipped::default() };
        while text.lines.line.number + 1 < first_line && text.advance_without_comment()? {
            let line = &text.lines.line;
            text.skipped.note(Part::Title { line: line.number }, &line.text);
            text.lines.skip_rest_of_line()?;
        }
        Ok(text)
    }

    /// Moves to the next line. Returns whether there was one.
    pub fn advance_without_comment(&mut self) -> io::Result<bool> {
        let is_there = self.lines.advance()?;
        let (data, _) = split_comment(&self.lines.line.text);
        self.drop_comment(data.len())?;
        Ok(is_there)
    }

    /// Drops the comment that starts at the byte `start` of the line. Nothing is dropped if `start`
    /// is the line's end.
    pub fn drop_comment(&mut self, start: usize) -> io::Result<()> {
        let line = &mut self.lines.line;
        if start == line.text.len() {
            return Ok(());
        }
        self.skipped.note(Part::Comments { line: line.number }, &line.text[start..]);
        line.text.truncate(start);
        self.lines.skip_rest_of_line()
    }
}
