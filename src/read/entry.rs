//! The terms of OEIS entries: in the internal format, in JSON, in `stripped`, or on a page.
//!
//! Each gives a text of terms, which `check` reads as a list. Headings may be in any letter case.

use serde_json::Value;

use super::prose::is_prose;
use super::syntax::json;
use super::syntax::repl::strip_data_heading;
use super::text::{TextReader, split_a_number, split_comment, strip_word};
use super::{Source, Unreadable, malformed};

/// The most text that is held for the terms of one entry. A real one has about 260 characters.
const MAX_TERMS_BYTES: usize = 16 << 20;

pub(crate) struct Entry {
    /// Its A-number, if the file gives that.
    pub number: Option<String>,
    pub offset: Option<i64>,
    /// The line on which the terms start, and their text from there.
    pub line: u64,
    pub terms: String,
}

/// The first entry of a file, and those of the later ones that are wanted.
pub(crate) struct Entries<'a> {
    pub kept: Vec<Entry>,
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
        let after =
            strip_word(line, "offset").map(|rest| rest.trim_start_matches([':', ' ', '\t']));
        match after.filter(|after| after.is_empty() || first_number(after).is_some()) {
            Some(after) => Self::Offset { after },
            None => Self::Other(strip_data_heading(line)),
        }
    }
}

/// Whether the first lines of a file show it to be made of entries.
pub(super) fn is_marked<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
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

/// Whether a text is terms and nothing else. `%t` has a program, unless it was `%T`.
fn is_only_terms(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_digit() || ", ".contains(c))
}

/// The first index in an offset such as `1,3`.
fn first_number(text: &str) -> Option<i64> {
    text.split(',').next()?.trim().parse().ok()
}

impl<'a> Entries<'a> {
    /// `is_wanted` gets an A-number.
    pub fn read(
        source: Source<'_>,
        is_wanted: &'a dyn Fn(&str) -> bool,
    ) -> Result<Self, Unreadable> {
        let mut entries = Self { kept: Vec::new(), count: 0, is_wanted, is_last_kept: false };
        let mut page = Page::default();
        let mut reader = TextReader::new(source.reread());
        while let Some(text) = whole_line(&mut reader)? {
            let line = reader.piece.line;
            match EntryLine::of(&text) {
                EntryLine::Json => return entries.with_json(source),
                EntryLine::Stripped { number, terms } => entries.begin(Some(number), line, terms),
                EntryLine::Tagged { tag, number, text } if starts_terms(tag, text) => {
                    entries.begin(number.or(page.number.take().as_deref()), line, text);
                }
                EntryLine::Tagged { tag: 'T' | 'U', text, .. } => entries.continue_terms(text)?,
                EntryLine::Tagged { tag: 't' | 'u', text, .. } if is_only_terms(text) => {
                    entries.continue_terms(text)?
                }
                EntryLine::Tagged { tag: 'O' | 'o', text, .. } => entries.set_offset(text),
                EntryLine::Tagged { .. } => {}
                EntryLine::Links { before } => {
                    page.add_line(line, strip_data_heading(before));
                    page.end_terms(&mut entries);
                    page.stage = Stage::AfterLinks;
                }
                EntryLine::Offset { after } => {
                    // The links may not have been copied, so that the offset follows the terms.
                    if page.stage != Stage::AfterLinks {
                        page.end_terms(&mut entries);
                    }
                    page.stage = if after.is_empty() { Stage::BeforeOffset } else { Stage::Text };
                    entries.set_offset(after);
                }
                EntryLine::Other("") => {}
                EntryLine::Other(text) if page.stage == Stage::BeforeOffset => {
                    entries.set_offset(text);
                    page.stage = Stage::Text;
                }
                EntryLine::Other(text) => page.add_line(line, text),
            }
        }
        Ok(entries)
    }

    fn with_json(mut self, source: Source<'_>) -> Result<Self, Unreadable> {
        let text = json::text(source.reread())?;
        let document: Value = json::parse(&text)?;
        let results = document.get("results").unwrap_or(&document);
        for entry in results.as_array().map_or(std::slice::from_ref(results), Vec::as_slice) {
            let Some(terms) = entry["data"].as_str() else { continue };
            let number = entry["number"].as_u64().map(|number| format!("A{number:06}"));
            self.begin(number.as_deref(), 1, terms);
            self.set_offset(entry["offset"].to_string().trim_matches('"'));
            if let Some(kept) = self.current() {
                kept.line +=
                    text.find(terms).map_or(0, |at| text[..at].matches('\n').count() as u64);
            }
        }
        Ok(self)
    }

    fn begin(&mut self, number: Option<&str>, line: u64, terms: &str) {
        let number = number.map(str::to_uppercase);
        let is_new = self.kept.iter().all(|entry| entry.number != number);
        self.is_last_kept =
            self.count == 0 || (is_new && number.as_deref().is_some_and(self.is_wanted));
        self.count += 1;
        if self.is_last_kept {
            self.kept.push(Entry { number, offset: None, line, terms: terms.into() });
        }
    }

    fn current(&mut self) -> Option<&mut Entry> {
        self.kept.last_mut().filter(|_| self.is_last_kept)
    }

    fn continue_terms(&mut self, text: &str) -> Result<(), Unreadable> {
        let Some(entry) = self.current() else { return Ok(()) };
        entry.terms.extend(["\n", text]);
        require_short(&entry.terms)
    }

    /// Takes a text such as `1,3` for the offset, unless there is one already.
    fn set_offset(&mut self, text: &str) {
        if let Some(entry) = self.current() {
            entry.offset = entry.offset.or(first_number(text));
        }
    }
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

/// How far the text of a page has been read.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Text,
    AfterLinks,
    /// After the heading of the offset, whose numbers have a line of their own.
    BeforeOffset,
}

/// The text of a page. Its terms have no heading, and are known only by what follows them.
#[derive(Default)]
struct Page {
    stage: Stage,
    /// The last A-number that started a line.
    number: Option<String>,
    /// The last lines that may be terms, and the line on which they start.
    terms: String,
    line: u64,
    /// Whether the last line was prose, so that any terms start after it.
    is_closed: bool,
}

impl Page {
    fn add_line(&mut self, line: u64, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        if let Some((number, _)) = split_a_number(text) {
            self.number = Some(number.into());
        }
        // A number between the name and the terms counts the references to the entry.
        let follows_count = text.contains(',') && !self.terms.contains(',');
        if self.is_closed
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
        self.is_closed = is_prose(text);
    }

    fn end_terms(&mut self, entries: &mut Entries<'_>) {
        if !self.terms.is_empty() {
            entries.begin(
                self.number.take().as_deref(),
                self.line,
                &std::mem::take(&mut self.terms),
            );
        }
    }
}
