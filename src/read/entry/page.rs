//! The terms among the text of an entry's page.

use crate::read::Unreadable;
use crate::read::prose::is_prose;
use crate::read::text::{MAX_LINE_BYTES, split_a_number};

/// The most text that is held for the terms of one entry. A real one has about 260 characters.
pub(super) const MAX_TERMS_BYTES: usize = MAX_LINE_BYTES as usize;

/// The kind of the last line that was not blank.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Stage {
    #[default]
    Text,
    /// Terms of the internal format that end in a comma, so that more follow.
    InTerms,
    /// The links, or any text since.
    AfterLinks,
    /// The heading of the offset, whose numbers have a line of their own.
    BeforeOffset,
    AfterOffset,
}

impl Stage {
    pub fn after_tagged(terms: &str) -> Self {
        if terms.ends_with(',') { Self::InTerms } else { Self::Text }
    }
}

/// The text of an entry's page. Its terms may have no heading, and are known by what follows them.
#[derive(Default)]
pub(super) struct WebPage {
    pub stage: Stage,
    /// The last A-number that started a line.
    pub number: Option<String>,
    /// The last lines that may be terms. `line` is the line on which they start.
    terms: String,
    line: u64,
    /// Whether the last line was prose, so that any terms start after it.
    is_after_prose: bool,
    /// The first line since the A-number that looks like terms.
    first_terms_line: Option<u64>,
}

impl WebPage {
    pub fn add_line(&mut self, line: u64, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        if let Some((number, _)) = split_a_number(text) {
            self.number = Some(number.into());
            self.first_terms_line = None;
        }
        if self.first_terms_line.is_none() && looks_like_terms(text) {
            self.first_terms_line = Some(line);
        }
        // A number between the name and the terms counts the references to the entry.
        let follows_count = text.contains(',') && !self.terms.contains(',');
        if self.is_after_prose
            || follows_count
            || self.terms.is_empty()
            || self.terms.len() > MAX_TERMS_BYTES
        {
            self.terms.clear();
            self.line = line;
        } else {
            self.terms.push('\n');
        }
        self.terms += text;
        self.is_after_prose = is_prose(text);
    }

    /// Takes the terms that end here, if there are any, with the line on which they start.
    pub fn take_terms(&mut self) -> Result<Option<(u64, String)>, Unreadable> {
        match self.first_terms_line.take() {
            Some(first) if first < self.line => Err(stray_terms(first)),
            _ if self.terms.is_empty() => Ok(None),
            _ => Ok(Some((self.line, std::mem::take(&mut self.terms)))),
        }
    }
}

pub(super) fn looks_like_terms(text: &str) -> bool {
    text.starts_with(char::is_numeric) && text.contains(',') && !is_prose(text)
}

pub(super) fn stray_terms(line: u64) -> Unreadable {
    Unreadable::Malformed(format!(
        "line {line} has terms apart from those of its entry; put them all together, above the offset"
    ))
}
