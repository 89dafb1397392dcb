//! How a b-file departs from the OEIS's own form.
//!
//! In that form, a line is a comment that starts with `#`, or an index, one space and a term. All
//! text is printable ASCII, every line ends in LF, and one blank line may end the file. This module
//! reads the raw bytes, as the other readers hide such differences.

use std::collections::BTreeSet;
use std::fmt;
use std::io::{BufRead, BufReader, Read};

use super::text::MAX_LINE_BYTES;
use super::{Source, Unreadable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Looseness {
    Utf16,
    ByteOrderMark,
    NotAscii,
    ControlCharacters,
    Crlf,
    Cr,
    BlankLines,
    /// Tabs, or more spaces than the one between the index and the term.
    Spacing,
    /// A title, a comment after a term, commas, or numbers in another form.
    OtherLines,
    NoLastLf,
}

/// Each way in which a file departs from the OEIS's own form of a b-file.
pub(crate) fn loosenesses(source: Source<'_>) -> Result<Vec<Looseness>, Unreadable> {
    let mut reader = BufReader::new(source.reread());
    let mut found = BTreeSet::new();
    match reader.fill_buf()? {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, ..] | [_, 0, ..] => {
            return Ok(vec![Looseness::Utf16]);
        }
        [0xef, 0xbb, 0xbf, ..] => {
            reader.consume("\u{feff}".len());
            found.insert(Looseness::ByteOrderMark);
        }
        _ => {}
    }
    let mut bytes = Vec::new();
    while reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? > 0 {
        let line = match &bytes[..] {
            [line @ .., b'\r', b'\n'] => {
                found.insert(Looseness::Crlf);
                line
            }
            [line @ .., b'\n'] => line,
            line => {
                let is_last = reader.fill_buf()?.is_empty();
                found.extend(is_last.then_some(Looseness::NoLastLf));
                line
            }
        };
        // The OEIS asks for a blank line at the end of an upload.
        if !(line.is_empty() && reader.fill_buf()?.is_empty()) {
            found.extend(looseness_of(line));
        }
        bytes.clear();
    }
    Ok(found.into_iter().collect())
}

/// The way in which one line, without its ending, departs from the form of a b-file, if it does.
fn looseness_of(line: &[u8]) -> Option<Looseness> {
    let is_index_and_term = |words: &mut dyn Iterator<Item = &[u8]>| {
        words.next().is_some_and(is_plain)
            && words.next().is_some_and(is_plain)
            && words.next().is_none()
    };
    if is_index_and_term(&mut line.split(|&byte| byte == b' ')) {
        return None;
    }
    let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    Some(match line {
        _ if line.contains(&b'\r') => Looseness::Cr,
        _ if !line.is_ascii() => Looseness::NotAscii,
        _ if line.iter().any(|&byte| byte.is_ascii_control() && byte != b'\t') => {
            Looseness::ControlCharacters
        }
        [b'#', ..] => return None,
        _ if line.trim_ascii().is_empty() => Looseness::BlankLines,
        _ if line.trim_ascii().starts_with(b"#") || is_index_and_term(&mut words) => {
            Looseness::Spacing
        }
        _ => Looseness::OtherLines,
    })
}

/// Whether a word is a whole number in digits, with no plus and no leading zero.
fn is_plain(word: &[u8]) -> bool {
    match word.strip_prefix(b"-").unwrap_or(word) {
        [b'0'] => word.len() == 1,
        [b'1'..=b'9', rest @ ..] => rest.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}

impl fmt::Display for Looseness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Utf16 => "the encoding UTF-16",
            Self::ByteOrderMark => "a byte order mark",
            Self::NotAscii => "characters that are not ASCII",
            Self::ControlCharacters => "control characters",
            Self::Crlf => "lines that end in CRLF",
            Self::Cr => "lines that end in CR",
            Self::BlankLines => "blank lines",
            Self::Spacing => "tabs or extra spaces",
            Self::OtherLines => "lines that are not just an index and a term in plain digits",
            Self::NoLastLf => "no LF at the end of its last line",
        })
    }
}
