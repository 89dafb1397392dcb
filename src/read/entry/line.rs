//! The kinds of line that the formats of an entry have. Headings may be in any letter case.

use crate::mancala::MAX_INDEX;
use crate::read::number;
use crate::read::prose::is_prose;
use crate::read::syntax::repl::strip_data_heading;
use crate::read::text::{split_a_number, split_comment, strip_word};

/// The kind of a line in an entry.
pub(super) enum EntryLine<'a> {
    /// A whole entry, as in the file `stripped`.
    Stripped {
        number: &'a str,
        terms: &'a str,
    },
    /// A line of the internal format, such as `%S A130747 1,1,2`.
    Tagged {
        tag: char,
        number: Option<&'a str>,
        text: &'a str,
    },
    /// The links that follow the terms on a page, and what stands before them.
    Links {
        before: &'a str,
    },
    /// The heading of the offset on a page, and what follows it.
    Offset {
        after: &'a str,
    },
    Json,
    Other(&'a str),
}

impl<'a> EntryLine<'a> {
    pub fn of(line: &'a str) -> Self {
        // Markdown marks a heading with ## or with stars.
        let heading = line.strip_prefix("##").unwrap_or(line).trim_start_matches([' ', '\t', '*']);
        if let Some(rest) = strip_word(heading, "offset") {
            let after = split_comment(rest).0.trim_matches([':', ' ', '\t', '*']);
            if !after.starts_with(char::is_alphabetic) {
                return Self::Offset { after };
            }
        }
        let line = split_comment(line).0.trim();
        if let Some((number, terms)) =
            split_a_number(line).filter(|(_, rest)| rest.starts_with(" ,"))
        {
            return Self::Stripped { number, terms };
        }
        if let [b'%', tag, b' ' | b'\t', ..] = *line.as_bytes() {
            let text = line[2..].trim_start();
            let (number, text) =
                split_a_number(text).map_or((None, text), |(number, text)| (Some(number), text));
            return Self::Tagged { tag: tag.into(), number, text };
        }
        if line.split("\"number\"").skip(1).any(|after| after.trim_start().starts_with(':')) {
            return Self::Json;
        }
        let lower_case = line.to_ascii_lowercase();
        if let Some(at) = lower_case.find("(list;").or(lower_case.find("list; graph")) {
            return Self::Links { before: &line[..at] };
        }
        Self::Other(strip_data_heading(line))
    }
}

/// Whether the first lines of a file show it to be made of entries.
pub(in crate::read) fn looks_like_entries<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut above = "";
    let mut is_under_heading = false;
    lines.map(EntryLine::of).any(|line| match line {
        EntryLine::Stripped { .. } | EntryLine::Links { .. } | EntryLine::Json => true,
        EntryLine::Tagged { tag, text, .. } => starts_terms(tag, text),
        // Above a table, the word "offset" is just part of a title.
        EntryLine::Offset { .. } => (is_under_heading || above.contains(',')) && !is_prose(above),
        EntryLine::Other(text) => {
            is_under_heading = above.eq_ignore_ascii_case("data");
            above = text;
            false
        }
    })
}

pub(in crate::read) fn is_json<'a>(mut lines: impl Iterator<Item = &'a str>) -> bool {
    lines.any(|line| matches!(EntryLine::of(line), EntryLine::Json))
}

/// Whether a tagged line starts the terms of an entry. A lower-case `%s` is not a tag of the
/// format, so it counts only if terms follow it.
pub(super) fn starts_terms(tag: char, text: &str) -> bool {
    tag == 'S' || (tag == 's' && !is_prose(text))
}

/// The first index in an offset such as `1,3`.
pub(super) fn first_number(text: &str) -> Option<i64> {
    let first = number::integer(text.trim().split([',', ' ']).next()?)?;
    i64::try_from(first).ok().filter(|first| first.unsigned_abs() <= MAX_INDEX)
}

/// The offset that a line such as `Offset: 1,3` gives.
pub(in crate::read) fn offset_in(line: &str) -> Option<i64> {
    if let EntryLine::Offset { after } = EntryLine::of(line) { first_number(after) } else { None }
}

/// Whether a line is the heading of the offset in Markdown, and so is not a comment.
pub(in crate::read) fn is_offset_heading(line: &str) -> bool {
    line.starts_with("##") && matches!(EntryLine::of(line), EntryLine::Offset { .. })
}
