//! What the syntaxes of text share: a reader that starts below the title and drops comments.

use std::io::{self, Read};

use crate::read::skipped::{Part, Skipped};
use crate::read::text::{TextReader, split_comment};

/// A text below its title, and the parts of it that have been skipped.
pub(super) struct TextBody<'a> {
    pub reader: TextReader<'a>,
    pub skipped: Skipped,
}

impl<'a> TextBody<'a> {
    /// Opens a text and skips its title, so that `first_line` comes next.
    pub fn new(from: impl Read + 'a, first_line: u64) -> io::Result<Self> {
        let mut text = Self { reader: TextReader::new(from), skipped: Skipped::default() };
        while text.reader.piece.line + 1 < first_line && text.advance_without_comment()? {
            let piece = &text.reader.piece;
            text.skipped.note(Part::Title { line: piece.line }, &piece.text);
            text.reader.skip_rest_of_line()?;
        }
        Ok(text)
    }

    /// Moves to the next piece. Returns whether there was one.
    pub fn advance_without_comment(&mut self) -> io::Result<bool> {
        let is_there = self.reader.advance()?;
        let (data, _) = split_comment(&self.reader.piece.text);
        self.drop_comment(data.len())?;
        Ok(is_there)
    }

    /// Drops the comment that starts at the byte `start` of the piece, up to the end of its line.
    /// Nothing is dropped if `start` is the piece's end.
    pub fn drop_comment(&mut self, start: usize) -> io::Result<()> {
        let piece = &mut self.reader.piece;
        if start == piece.text.len() {
            return Ok(());
        }
        self.skipped.note(Part::Comments { line: piece.line }, &piece.text[start..]);
        piece.text.truncate(start);
        self.reader.skip_rest_of_line()
    }
}
