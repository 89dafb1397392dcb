//! The terms of OEIS entries: in the internal format, in JSON, in `stripped`, or on a page.

use std::io::Read;

use serde_json::Value;

use super::prose::is_prose;
use super::text::{TextReader, decode, split_a_number, split_comment};
use super::{Source, Unreadable, malformed};

/// The most lines that the terms on a page are wrapped into.
const LONGEST_LINE: usize = 16 << 20;
const MOST_WRAPPED: usize = 1000;

#[derive(Default)]
pub(crate) struct Entry {
    pub number: Option<String>,
    pub offset: Option<i64>,
    /// The line on which the terms start, and their text from there.
    pub line: u64,
    pub terms: String,
}

/// Whether a line near the start shows the file to be made of entries.
pub(super) fn is_marked(line: &str, above: &str) -> bool {
    let (line, follows_terms) = (split_comment(line).0, above.contains(',') && !is_prose(above));
    let is_page = line.contains("(list;") || (page_terms(line).is_some() && follows_terms);
    line.starts_with("%S ") || stripped(line).is_some() || is_json(line) || is_page
}

fn is_json(line: &str) -> bool {
    line.contains("\"number\"") && (line.contains("\"number\":") || line.contains("\"number\" :"))
}

fn stripped(line: &str) -> Option<(&str, &str)> {
    split_a_number(line).filter(|(_, rest)| rest.starts_with(" ,"))
}

/// What stands before the links that follow the terms on a page.
fn page_terms(line: &str) -> Option<&str> {
    let before_links = line.split_once("(list;").map(|(before, _)| before);
    before_links.or(line.trim_start().starts_with("OFFSET").then_some(""))
}

fn first_number(text: &str) -> Option<i64> {
    text.split(',').next()?.trim().parse().ok()
}

/// The file's first entry, and the later ones that are `wanted`; and how many it has.
pub(crate) fn read(
    source: Source<'_>,
    wanted: &dyn Fn(&str) -> bool,
) -> Result<(Vec<Entry>, usize), Unreadable> {
    let mut found = Found { entries: Vec::new(), count: 0, wanted, is_kept: false };
    let (mut lines, mut above, mut number, mut awaits_offset) =
        (TextReader::new(source.reread()), Vec::new(), None, false);
    let mut is_after_links = false;
    while lines.advance()? {
        let (at, line) = (lines.piece.line, split_comment(&lines.piece.text).0.trim());
        if is_json(line) {
            return read_json(source, found);
        } else if let Some((number, terms)) = stripped(line) {
            found.begin(Some(number), at, terms);
        } else if let Some((tag, rest)) =
            line.strip_prefix('%').and_then(|line| line.split_at_checked(1))
        {
            let (number, text) = split_a_number(rest.trim_start())
                .map_or((None, rest), |(number, text)| (Some(number), text));
            match (tag, found.current()) {
                ("S", _) => found.begin(number, at, text),
                ("T" | "U", Some(entry)) if entry.terms.len() < LONGEST_LINE => {
                    entry.terms += &format!("\n{text}")
                }
                ("O", Some(entry)) => entry.offset = first_number(text),
                _ => {}
            }
        } else if let Some(last) = page_terms(line) {
            above.extend((!last.trim().is_empty()).then(|| (at, last.to_owned())));
            let offset = line.strip_prefix("OFFSET");
            // The links may not have been copied, so that OFFSET follows the terms.
            if let Some(first) =
                first_of_terms(&above).filter(|_| offset.is_none() || !is_after_links)
            {
                let terms: Vec<_> = above[first..].iter().map(|(_, line)| line.as_str()).collect();
                found.begin(number.take().as_deref(), above[first].0, &terms.join("\n"));
            }
            above.clear();
            is_after_links = offset.is_none();
            awaits_offset = offset.is_some_and(|offset| found.take_offset(offset).is_none());
        } else if !line.is_empty() {
            awaits_offset = awaits_offset && found.take_offset(line).is_none();
            number = split_a_number(line).map(|(number, _)| number.to_owned()).or(number);
            if above.len() == MOST_WRAPPED || line.len() > LONGEST_LINE / MOST_WRAPPED {
                above.clear();
            }
            above.push((at, line.to_owned()));
        }
    }
    Ok((found.entries, found.count))
}

/// Where the terms begin among the lines above the links. Over them stand the entry's name, and a
/// count that is no term.
fn first_of_terms(above: &[(u64, String)]) -> Option<usize> {
    let (_, last) = above.last()?;
    let is_terms = |line: &str| !is_prose(line) && (line.contains(',') || !last.contains(','));
    let count = above.iter().rev().skip(1).take_while(|(_, line)| is_terms(line)).count();
    Some(above.len() - 1 - count)
}

struct Found<'a> {
    entries: Vec<Entry>,
    count: usize,
    wanted: &'a dyn Fn(&str) -> bool,
    is_kept: bool,
}

impl Found<'_> {
    fn begin(&mut self, number: Option<&str>, line: u64, terms: &str) {
        let is_new =
            |number: &str| self.entries.iter().all(|entry| entry.number.as_deref() != Some(number));
        self.is_kept =
            self.count == 0 || number.is_some_and(|number| (self.wanted)(number) && is_new(number));
        self.count += 1;
        if self.is_kept {
            self.entries.push(Entry {
                number: number.map(Into::into),
                offset: None,
                line,
                terms: terms.into(),
            });
        }
    }

    fn current(&mut self) -> Option<&mut Entry> {
        self.entries.last_mut().filter(|_| self.is_kept)
    }

    /// Takes a text such as `1,2` for the offset.
    fn take_offset(&mut self, text: &str) -> Option<i64> {
        let offset = first_number(text)?;
        self.current().into_iter().for_each(|entry| entry.offset = Some(offset));
        Some(offset)
    }
}

fn read_json(source: Source<'_>, mut found: Found<'_>) -> Result<(Vec<Entry>, usize), Unreadable> {
    let mut text = String::new();
    decode(source.reread()).take(LONGEST_LINE as u64).read_to_string(&mut text)?;
    let document: Value = match serde_json::from_str(&text.replace('\0', "")) {
        Ok(document) => document,
        Err(error) => {
            malformed!("it is not whole JSON of up to 16 MiB ({error}); download it again")
        }
    };
    let results = document.get("results").unwrap_or(&document);
    for entry in results.as_array().map_or(std::slice::from_ref(results), Vec::as_slice) {
        let Some(terms) = entry["data"].as_str() else {
            continue;
        };
        found.begin(
            entry["number"].as_u64().map(|number| format!("A{number:06}")).as_deref(),
            1,
            terms,
        );
        found.take_offset(entry["offset"].to_string().trim_matches('"'));
        if let Some(kept) = found.current() {
            kept.line += text.find(terms).map_or(0, |at| text[..at].matches('\n').count() as u64);
        }
    }
    Ok((found.entries, found.count))
}
