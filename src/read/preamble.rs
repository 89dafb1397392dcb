//! The first lines of a text, which say what kind of file it is.

use super::syntax::{Syntax, json, latex};
use super::text::{Lines, TextLine, split_comment};
use super::{Source, Unreadable, entry, malformed};

/// The most lines that are looked at, not counting comments. The page of an entry has its terms
/// within these.
const MAX_LINES: usize = 200;
/// The most bytes that are looked at. This limit ends a preamble of long lines, which are data.
const MAX_BYTES: usize = 1 << 20;
/// The most of [`MAX_BYTES`] that go to comments, so that enough are left for the first rows.
const MAX_COMMENT_BYTES: usize = MAX_BYTES / 2;

/// The first lines of a text.
pub(crate) struct Preamble {
    /// The comments above the first line that is not one.
    comments: Vec<String>,
    /// The lines that are neither blank nor comments.
    pub lines: Vec<TextLine>,
    /// The syntax that takes any separator: [`Syntax::Latex`] if any of `lines` is LaTeX, and else
    /// [`Syntax::Free`].
    pub(super) free_syntax: Syntax,
}

impl Preamble {
    pub fn read(source: Source<'_>) -> Result<Self, Unreadable> {
        let mut preamble =
            Self { comments: Vec::new(), lines: Vec::new(), free_syntax: Syntax::Free };
        let mut reader = Lines::new(source.reread());
        let mut bytes = 0;
        while preamble.lines.len() < MAX_LINES && bytes < MAX_BYTES && reader.advance()? {
            reader.skip_rest_of_line()?;
            let text = &mut reader.line.text;
            text.truncate(text.floor_char_boundary(MAX_BYTES));
            let (data, comment) = split_comment(text);
            if !data.trim().is_empty()
                || has_number_sign_column(text)
                || entry::line::is_offset_heading(text)
            {
                bytes += text.len();
                preamble.lines.push(reader.line.clone());
            } else if !comment.is_empty() && preamble.lines.is_empty() && bytes < MAX_COMMENT_BYTES
            {
                bytes += text.len();
                preamble.comments.push(text.clone());
            }
        }
        if preamble.first_line().starts_with("version https://git-lfs") {
            malformed!(
                "it is a Git LFS pointer, and not the file itself; fetch that with 'git lfs pull', or from oeis.org"
            );
        }
        if preamble.texts().any(latex::is_marked) {
            preamble.free_syntax = Syntax::Latex;
        }
        Ok(preamble)
    }

    fn first_line(&self) -> &str {
        self.lines.first().map_or("", |line| &line.text)
    }

    /// The lines in which a file may say what it holds: its first comments, and then its first
    /// line.
    pub fn opening(&self) -> Vec<String> {
        self.comments.iter().cloned().chain([self.first_line().into()]).collect()
    }

    /// Whether the file holds entries of the OEIS.
    pub fn has_entries(&self) -> bool {
        entry::line::looks_like_entries(self.texts())
    }

    /// The offset that the title gives, in the lines above `first_line`.
    pub fn offset_above(&self, first_line: u64) -> Option<i64> {
        self.lines
            .iter()
            .take_while(|line| line.number < first_line)
            .find_map(|line| entry::line::offset_in(&line.text))
    }

    /// Whether the file is JSON with keys, which is held in memory to be read.
    pub fn is_json(&self) -> bool {
        json::has_records(self.texts()) || entry::line::is_json(self.texts())
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.lines.iter().map(|line| line.text.as_str())
    }
}

/// Whether a line has a cell `#`, which is the name of a column and starts no comment.
pub(super) fn has_number_sign_column(line: &str) -> bool {
    let delimiters = [',', ';', '|'];
    line.contains(delimiters) && line.split(delimiters).any(|cell| cell.trim() == "#")
}
