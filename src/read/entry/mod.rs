//! The terms of OEIS entries: in the internal format, in JSON, in `stripped`, or on a page.
//!
//! Each format gives a text of terms, which `check` reads as a list. [`line`](mod@line) says what
//! each line is, and [`page`] finds the terms among the lines of a page.

pub(super) mod line;
mod page;

use std::io::{self, Read};

use serde_json::Value;

use self::line::{EntryLine, first_number, starts_terms};
use self::page::{MAX_TERMS_BYTES, Stage, WebPage, looks_like_terms, stray_terms};
use super::syntax::json;
use super::syntax::repl::strip_data_heading;
use super::text::Lines;
use super::{Bytes, Source, Unreadable, malformed};
use crate::error::quoted;

pub(crate) struct EntryText {
    /// The entry's A-number, if the file gives it.
    pub number: Option<String>,
    pub offset: Option<i64>,
    /// The line on which the terms start. `terms` is their text from there.
    line: u64,
    terms: String,
}

/// The terms after blank lines, which keep the numbers of the lines as they are in the file.
impl Bytes for EntryText {
    fn reread(&self) -> Box<dyn Read + '_> {
        Box::new(io::repeat(b'\n').take(self.line - 1).chain(self.terms.as_bytes()))
    }
}

/// The entries of a file. The first is kept, and so is each later one that is wanted.
pub(crate) struct Entries<'a> {
    pub kept: Vec<EntryText>,
    /// The number of entries in the file.
    pub count: usize,
    is_wanted: &'a dyn Fn(&str) -> bool,
    is_last_kept: bool,
}

impl<'a> Entries<'a> {
    /// Reads the entries of a file. `is_wanted` says of an A-number whether its entry is kept.
    pub fn read(
        source: Source<'_>,
        is_wanted: &'a dyn Fn(&str) -> bool,
    ) -> Result<Self, Unreadable> {
        let mut entries = Self { kept: Vec::new(), count: 0, is_wanted, is_last_kept: false };
        let mut page = WebPage::default();
        let mut lines = Lines::new(source.reread());
        while lines.advance()? {
            require_short(&lines.line.text)?;
            match EntryLine::of(&lines.line.text) {
                EntryLine::Json => return entries.with_json(source),
                EntryLine::Other("") => {}
                kind => page.stage = entries.take(kind, lines.line.number, &mut page)?,
            }
        }
        Ok(entries)
    }

    /// Takes a line that is not blank. Returns the stage that it leads to.
    fn take(
        &mut self,
        kind: EntryLine<'_>,
        line: u64,
        page: &mut WebPage,
    ) -> Result<Stage, Unreadable> {
        match (kind, page.stage) {
            (EntryLine::Stripped { number, terms }, _) => self.begin(Some(number), line, terms)?,
            (EntryLine::Tagged { tag, number, text }, _) if starts_terms(tag, text) => {
                self.begin(number.or(page.number.take().as_deref()), line, text)?;
                return Ok(Stage::after_tagged(text));
            }
            // `%t` is a program, unless it is a `%T` in a file that was put into lower case.
            (EntryLine::Tagged { tag: 'T' | 'U', text, .. }, _)
            | (
                EntryLine::Tagged { tag: 't' | 'u', text, .. } | EntryLine::Other(text),
                Stage::InTerms,
            ) => {
                self.continue_terms(text)?;
                return Ok(Stage::after_tagged(text));
            }
            (EntryLine::Tagged { tag: 'O' | 'o', text, .. }, _) => self.set_offset(text, line)?,
            (EntryLine::Links { before }, _) => {
                page.add_line(line, strip_data_heading(before));
                self.end_page_terms(page)?;
                return Ok(Stage::AfterLinks);
            }
            // In the comments of an entry, the word "offset" is just part of a sentence.
            (EntryLine::Offset { .. }, Stage::Text) if self.count > 0 && page.number.is_none() => {}
            (EntryLine::Offset { after }, stage) => {
                // The links may not have been copied, so that the offset follows the terms.
                if stage != Stage::AfterLinks {
                    self.end_page_terms(page)?;
                }
                self.set_offset(after, line)?;
                return Ok(if after.is_empty() { Stage::BeforeOffset } else { Stage::AfterOffset });
            }
            (EntryLine::Other(text), Stage::BeforeOffset) => {
                self.set_offset(text, line)?;
                return Ok(Stage::AfterOffset);
            }
            (EntryLine::Other(text), Stage::AfterOffset) if looks_like_terms(text) => {
                return Err(stray_terms(line));
            }
            (EntryLine::Other(text), stage) => {
                page.add_line(line, text);
                return Ok(if stage == Stage::AfterLinks { stage } else { Stage::Text });
            }
            (EntryLine::Tagged { .. } | EntryLine::Json, _) => {}
        }
        Ok(Stage::Text)
    }

    fn end_page_terms(&mut self, page: &mut WebPage) -> Result<(), Unreadable> {
        match page.take_terms()? {
            Some((line, terms)) => self.begin(page.number.take().as_deref(), line, &terms),
            None => Ok(()),
        }
    }

    fn with_json(mut self, source: Source<'_>) -> Result<Self, Unreadable> {
        let text = json::text(source.reread())?;
        let document: Value = json::parse(&text)?;
        let results = document.get("results").unwrap_or(&document);
        for entry in results.as_array().map_or(std::slice::from_ref(results), Vec::as_slice) {
            let Some(terms) = entry["data"].as_str() else { continue };
            let number = entry["number"].as_u64().map(|number| format!("A{number:06}"));
            self.begin(number.as_deref(), 1, terms)?;
            self.set_offset(entry["offset"].to_string().trim_matches('"'), 1)?;
            if let Some(kept) = self.current() {
                kept.line +=
                    text.find(terms).map_or(0, |at| text[..at].matches('\n').count() as u64);
            }
        }
        Ok(self)
    }

    fn begin(&mut self, number: Option<&str>, line: u64, terms: &str) -> Result<(), Unreadable> {
        let number = number.map(str::to_uppercase);
        let is_wanted = number.as_deref().is_none_or(self.is_wanted);
        let earlier = self.kept.iter().find(|entry| entry.number == number && is_wanted);
        if let Some(earlier) = earlier {
            malformed!(
                "line {line} starts the terms of an entry again, after line {}; keep one",
                earlier.line
            );
        }
        self.is_last_kept = self.count == 0 || (is_wanted && number.is_some());
        self.count += 1;
        if self.is_last_kept {
            self.kept.push(EntryText { number, offset: None, line, terms: terms.into() });
        }
        Ok(())
    }

    fn current(&mut self) -> Option<&mut EntryText> {
        self.kept.last_mut().filter(|_| self.is_last_kept)
    }

    fn continue_terms(&mut self, text: &str) -> Result<(), Unreadable> {
        let Some(entry) = self.current() else { return Ok(()) };
        entry.terms.extend(["\n", text]);
        require_short(&entry.terms)
    }

    /// Sets the current entry's offset from a text such as `1,3`. A text without digits is ignored.
    fn set_offset(&mut self, text: &str, line: u64) -> Result<(), Unreadable> {
        let Some(entry) = self.current().filter(|_| text.contains(char::is_numeric)) else {
            return Ok(());
        };
        match first_number(text) {
            Some(offset) if entry.offset.is_none_or(|earlier| earlier == offset) => {
                entry.offset = Some(offset)
            }
            _ => malformed!(
                "line {line}: {} cannot be the offset; give one, such as 1,3",
                quoted(text)
            ),
        }
        Ok(())
    }
}

fn require_short(text: &str) -> Result<(), Unreadable> {
    if text.len() >= MAX_TERMS_BYTES {
        malformed!(
            "it is past the limit of 16 MiB for an entry's terms; check them as a plain list"
        );
    }
    Ok(())
}
