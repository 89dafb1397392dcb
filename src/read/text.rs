//! Bytes as lines of text.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The longest line: room for a row of the widest grid.
pub(super) const LONGEST_LINE: usize = 16 << 20;
/// What a byte that is not UTF-8 becomes.
pub(super) const REPLACEMENT: char = char::REPLACEMENT_CHARACTER;

/// UTF-8, or what a byte order mark says.
pub(crate) fn decode(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(bytes)
}

pub(super) fn invalid(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, message)
}

/// Lines that end in LF, CRLF or CR, without their invisible characters.
pub(super) struct Lines<'a> {
    reader: Box<dyn BufRead + 'a>,
    after_cr: bool,
    /// The line last read, and its number from 1.
    pub line: String,
    pub number: u64,
}

impl<'a> Lines<'a> {
    pub fn new(from: impl Read + 'a) -> Self {
        Self {
            reader: Box::new(BufReader::new(decode(from))),
            after_cr: false,
            line: String::new(),
            number: 0,
        }
    }

    /// Moves to the next line. Returns whether there was one.
    pub fn advance(&mut self) -> io::Result<bool> {
        let mut bytes = std::mem::take(&mut self.line).into_bytes();
        bytes.clear();
        self.number += 1;
        loop {
            let buffer = self.reader.fill_buf()?;
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let (taken, ending) = end.map_or((buffer.len(), None), |end| (end, Some(buffer[end])));
            bytes.extend_from_slice(&buffer[..taken]);
            self.reader.consume(taken + usize::from(ending.is_some()));
            if bytes.len() > LONGEST_LINE {
                return Err(invalid(format!(
                    "line {} is past the limit of 16 MiB; break it into shorter lines",
                    self.number
                )));
            }
            match ending {
                None if taken > 0 => {}
                None if bytes.is_empty() => return Ok(false),
                Some(b'\n') if self.after_cr && bytes.iter().all(|&byte| byte == 0) => {
                    self.after_cr = false
                }
                _ => {
                    self.after_cr = ending == Some(b'\r');
                    break;
                }
            }
        }
        self.line = String::from_utf8(bytes).map_err(io::Error::other)?;
        if !self.line.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t')) {
            self.line = visible(&self.line);
        }
        Ok(true)
    }
}

/// A replacement character stays only before a group of three digits, as a thousands separator.
fn visible(line: &str) -> String {
    let is_invisible = |c: char| {
        (c.is_control() && !c.is_whitespace())
            || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
    };
    let line = line.replace(is_invisible, "");
    let mut shown = String::new();
    for (i, part) in line.split(REPLACEMENT).enumerate() {
        let groups = shown.ends_with(|c: char| c.is_ascii_digit())
            && part.bytes().take_while(u8::is_ascii_digit).count() == 3;
        shown.extend((i > 0).then_some(if groups { REPLACEMENT } else { ' ' }));
        shown += part;
    }
    shown
}

/// Where a comment starts. A spreadsheet's cell that went wrong, such as `#REF!`, is none.
pub(super) fn is_comment(rest: &str) -> bool {
    let cell = rest.split([',', ';', '\t', '"']).next().unwrap_or_default();
    let is_code = !cell.contains(' ') && cell.ends_with(['!', '?']) && cell == cell.to_uppercase();
    rest.starts_with('#') && !is_code && cell != "#N/A"
}

pub(super) fn uncommented(line: &str) -> &str {
    line.find('#').filter(|&at| is_comment(&line[at..])).map_or(line, |at| &line[..at])
}

/// The A-number that a text starts with, and what follows it.
pub(super) fn split_a_number(text: &str) -> Option<(&str, &str)> {
    let digits = text.strip_prefix('A')?.bytes().take_while(u8::is_ascii_digit).count();
    (digits == 6).then(|| text.split_at(7))
}
