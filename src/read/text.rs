//! Bytes as lines of text, for every syntax but `.npy`.

use std::io::{self, BufRead, BufReader, Read};
use std::mem::take;

use encoding_rs_io::DecodeReaderBytesBuilder;
use eolify::{IoExt, LF};

/// The length from which a line is cut into pieces: room for the widest grid, with 15 characters a
/// cell. Only a list may have a longer line.
pub(super) const MAX_LINE_BYTES: u64 = 16 << 20;

/// The most bytes by which a piece is made longer, so that it ends between two numbers.
const MAX_OVERHANG_BYTES: u64 = 1 << 10;

/// The upright lines of a table that is drawn in box characters. They become plain bars.
const BOX_BARS: [char; 3] = ['│', '┃', '║'];

/// Decodes bytes into UTF-8 if a byte order mark names their encoding. Other bytes pass as they
/// are.
pub(crate) fn decode(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// A fault of the text, in the form that can pass through the CSV reader.
pub(super) fn invalid(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, message)
}

/// A line, or a piece of a very long one, without its ending and its invisible characters.
#[derive(Clone, Debug, Default)]
pub(crate) struct TextLine {
    pub text: String,
    /// The number of the line, from 1.
    pub number: u64,
    /// Whether the line goes on in another piece.
    pub is_cut: bool,
}

impl TextLine {
    /// Refuses a piece of a line that is too long for a table.
    pub(super) fn require_whole(&self) -> io::Result<()> {
        if self.is_cut { Err(self.too_long()) } else { Ok(()) }
    }

    pub(super) fn too_long(&self) -> io::Error {
        invalid(format!(
            "line {} is past the limit of 10^6 cells or 16 MiB for a row; give shorter lines",
            self.number
        ))
    }
}

/// Reads lines that end in LF, CRLF or CR.
pub(super) struct Lines<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    /// The line that was read last.
    pub line: TextLine,
}

impl<'a> Lines<'a> {
    pub fn new(from: impl Read + 'a) -> Self {
        let reader = LF::wrap_reader(decode(from));
        Self { reader: BufReader::new(Box::new(reader)), line: TextLine::default() }
    }

    /// Moves to the next line or piece. Returns whether there was one.
    pub fn advance(&mut self) -> io::Result<bool> {
        self.line.number += u64::from(!self.line.is_cut);
        let mut bytes = take(&mut self.line.text).into_bytes();
        bytes.clear();
        self.read_piece(&mut bytes)?;
        let length = bytes.len();
        let is_full = length as u64 == MAX_LINE_BYTES;
        if is_full && !bytes.ends_with(b"\n") {
            self.finish_number(&mut bytes)?;
        }
        let has_ending = bytes.pop_if(|last| *last == b'\n').is_some();
        self.line.is_cut = is_full && !has_ending;
        // A byte that is not UTF-8 becomes U+FFFD, which is no part of any number.
        self.line.text = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into());
        drop_invisible(&mut self.line.text);
        Ok(length > 0)
    }

    /// Reads up to an LF or the limit of a line. `read_until` would do, but its search is slow for
    /// short lines.
    fn read_piece(&mut self, piece: &mut Vec<u8>) -> io::Result<()> {
        while !piece.ends_with(b"\n") {
            let buffer = self.reader.fill_buf()?;
            let line_length = memchr::memchr(b'\n', buffer).map_or(buffer.len(), |at| at + 1);
            let length = line_length.min(MAX_LINE_BYTES as usize - piece.len());
            if length == 0 {
                break;
            }
            piece.extend_from_slice(&buffer[..length]);
            self.reader.consume(length);
        }
        Ok(())
    }

    /// Passes over the other pieces of the current line.
    pub fn skip_rest_of_line(&mut self) -> io::Result<()> {
        if take(&mut self.line.is_cut) {
            self.reader.skip_until(b'\n')?;
        }
        Ok(())
    }

    /// Adds to a piece the bytes up to the next separator, and that separator.
    fn finish_number(&mut self, piece: &mut Vec<u8>) -> io::Result<()> {
        for byte in self.reader.by_ref().take(MAX_OVERHANG_BYTES).bytes() {
            let byte = byte?;
            piece.push(byte);
            if b",; \t\n".contains(&byte) {
                return Ok(());
            }
        }
        if self.reader.fill_buf()?.is_empty() { Ok(()) } else { Err(self.line.too_long()) }
    }
}

/// Removes the invisible characters of a text, and makes its bars plain.
fn drop_invisible(text: &mut String) {
    // Without an early exit, this test is vectorised.
    let is_plain = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\t'));
    let is_invisible = |c: char| {
        (c.is_control() && !c.is_whitespace())
            || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
    };
    if !is_plain {
        *text = text.replace(is_invisible, "").replace(BOX_BARS, "|");
    }
}

/// Whether a text starts a comment. A spreadsheet's cell that went wrong, such as `#REF!`, does
/// not.
pub(super) fn starts_comment(text: &str) -> bool {
    if !text.starts_with('#') {
        return false;
    }
    let cell = text.split([',', ';', '\t', '"']).next().unwrap_or_default();
    let is_error_code =
        !cell.contains(' ') && cell.ends_with(['!', '?']) && cell == cell.to_uppercase();
    !is_error_code && cell != "#N/A"
}

/// A line before its comment, and the comment.
pub(super) fn split_comment(line: &str) -> (&str, &str) {
    let start = line.find('#').filter(|&at| starts_comment(&line[at..]));
    line.split_at(start.unwrap_or(line.len()))
}

/// The A-number that a text starts with, in either case, and what follows it.
pub(super) fn split_a_number(text: &str) -> Option<(&str, &str)> {
    let digits = text.strip_prefix(['A', 'a'])?.bytes().take_while(u8::is_ascii_digit).count();
    (digits == 6).then(|| text.split_at(1 + digits))
}

/// What follows a word that a text starts with in any letter case.
pub(super) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// The letters that may stand before the number of a label, as in `x=3`.
pub(super) const LABEL_LETTERS: [char; 6] = ['x', 'y', 'n', 'k', 'X', 'Y'];

pub(super) fn is_label_letter(word: &str) -> bool {
    word.strip_prefix(LABEL_LETTERS) == Some("")
}

pub(super) fn starts_with_integer(text: &str) -> bool {
    text.trim_start_matches(['-', '−']).starts_with(char::is_numeric)
}
