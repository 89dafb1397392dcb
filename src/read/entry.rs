//! The terms of OEIS entries: in the internal format, in JSON, in `stripped`, or on a page.
//!
//! Each gives a text of terms, which `check` reads as a list. Headings may be in any letter case.

use serde_json::Value;

use super::prose::is_prose;
use super::syntax::json;
use super::syntax::repl::strip_data_heading;
use super::text::{TextReader, split_a_number, split_comment, strip_word};
use super::{Source, Unreadable, malformed, number};
use crate::error::quoted;
use crate::mancala::MAX_INDEX;

/// The most text that is held for the terms of one entry. A real one has about 260 characters.
const MAX_TERMS_BYTES: usize = 16 << 20;

pub(crate) struct EntryText {
    /// Its A-number, if the file gives that.
    pub number: Option<String>,
    pub offset: Option<i64>,
    /// The line on which the terms start, and their text from there.
    pub line: u64,
    pub terms: String,
}

/// The first entry of a file, and those of the later ones that are wanted.
pub(crate) struct Entries<'a> {
    pub kept: Vec<EntryText>,
    /// How many the file has.
    pub count: usize,
    is_wanted: &'a dyn Fn(&str) -> bool,
    is_last_kept: bool,
}

/// What a line is to an entry.
enum EntryLine<'a> {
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
    fn of(line: &'a str) -> Self {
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
pub(super) fn looks_like_entries<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut above = "";
    lines.map(EntryLine::of).any(|line| match line {
        EntryLine::Stripped { .. } | EntryLine::Links { .. } | EntryLine::Json => true,
        EntryLine::Tagged { tag, text, .. } => starts_terms(tag, text),
        // Above a table, the word is just part of a title.
        EntryLine::Offset { .. } => above.contains(',') && !is_prose(above),
        EntryLine::Other(text) => {
            above = text;
            false
        }
    })
}

pub(super) fn is_json<'a>(mut lines: impl Iterator<Item = &'a str>) -> bool {
    lines.any(|line| matches!(EntryLine::of(line), EntryLine::Json))
}

/// A small `%s` is no tag of the format, so only terms after it make it one.
fn starts_terms(tag: char, text: &str) -> bool {
    tag == 'S' || (tag == 's' && !is_prose(text))
}

/// The first index in an offset such as `1,3`.
fn first_number(text: &str) -> Option<i64> {
    let first = number::integer(text.trim().split([',', ' ']).next()?)?;
    i64::try_from(first).ok().filter(|first| first.unsigned_abs() <= MAX_INDEX)
}

/// The offset that a line such as `Offset: 1,3` gives.
pub(super) fn offset_in(line: &str) -> Option<i64> {
    if let EntryLine::Offset { after } = EntryLine::of(line) { first_number(after) } else { None }
}

/// Whether a line is the heading of the offset in Markdown, and so no comment.
pub(super) fn is_offset_heading(line: &str) -> bool {
    line.starts_with("##") && matches!(EntryLine::of(line), EntryLine::Offset { .. })
}

impl<'a> Entries<'a> {
    /// `is_wanted` gets an A-number.
    pub fn read(
        source: Source<'_>,
        is_wanted: &'a dyn Fn(&str) -> bool,
    ) -> Result<Self, Unreadable> {
        let mut entries = Self { kept: Vec::new(), count: 0, is_wanted, is_last_kept: false };
        let mut page = WebPage::default();
        let mut reader = TextReader::new(source.reread());
        while let Some(text) = whole_line(&mut reader)? {
            match EntryLine::of(&text) {
                EntryLine::Json => return entries.with_json(source),
                EntryLine::Other("") => {}
                kind => page.stage = entries.take(kind, reader.piece.line, &mut page)?,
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
                page.end_terms(self)?;
                return Ok(Stage::AfterLinks);
            }
            // In the comments of an entry, the word is just part of a sentence.
            (EntryLine::Offset { .. }, Stage::Text) if self.count > 0 && page.number.is_none() => {}
            (EntryLine::Offset { after }, stage) => {
                // The links may not have been copied, so that the offset follows the terms.
                if stage != Stage::AfterLinks {
                    page.end_terms(self)?;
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

    /// Takes a text such as `1,3` for the offset. One without digits is none.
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

fn looks_like_terms(text: &str) -> bool {
    text.starts_with(char::is_numeric) && text.contains(',') && !is_prose(text)
}

fn stray_terms(line: u64) -> Unreadable {
    Unreadable::Malformed(format!(
        "line {line} has terms apart from those of its entry; put them all together, above the offset"
    ))
}

fn whole_line(reader: &mut TextReader<'_>) -> Result<Option<String>, Unreadable> {
    let mut line = String::new();
    while reader.advance()? {
        line += &reader.piece.text;
        require_short(&line)?;
        if reader.piece.ends_line {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

fn require_short(text: &str) -> Result<(), Unreadable> {
    if text.len() > MAX_TERMS_BYTES {
        malformed!(
            "it is past the limit of 16 MiB for an entry's terms; check them as a plain list"
        );
    }
    Ok(())
}

/// What the last line that was not blank has been.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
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
    fn after_tagged(terms: &str) -> Self {
        if terms.ends_with(',') { Self::InTerms } else { Self::Text }
    }
}

/// The text of an entry's page. Its terms may have no heading, and are known by what follows them.
#[derive(Default)]
struct WebPage {
    stage: Stage,
    /// The last A-number that started a line.
    number: Option<String>,
    /// The last lines that may be terms, and the line on which they start.
    terms: String,
    line: u64,
    /// Whether the last line was prose, so that any terms start after it.
    is_after_prose: bool,
    /// The first line since the A-number that looks like terms.
    first_terms_line: Option<u64>,
}

impl WebPage {
    fn add_line(&mut self, line: u64, text: &str) {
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

    fn end_terms(&mut self, entries: &mut Entries<'_>) -> Result<(), Unreadable> {
        match self.first_terms_line.take() {
            Some(first) if first < self.line => Err(stray_terms(first)),
            _ if self.terms.is_empty() => Ok(()),
            _ => entries.begin(
                self.number.take().as_deref(),
                self.line,
                &std::mem::take(&mut self.terms),
            ),
        }
    }
}
