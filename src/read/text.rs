//! Bytes as lines of text, for every syntax but `.npy`.
//!
//! A list may have all its terms on one line, so a long line comes in pieces.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The length from which a line is cut into pieces. It is also the limit for one word or number.
pub(super) const PIECE_BYTES: usize = 1 << 20;

/// The character that replaces a byte that is not UTF-8.
pub(super) const REPLACEMENT: char = char::REPLACEMENT_CHARACTER;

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

/// A line or a part of one, without its ending and its invisible characters.
#[derive(Debug, Default)]
pub(super) struct Piece {
    pub text: String,
    /// The number of the piece's line, from 1.
    pub line: u64,
    pub starts_line: bool,
    pub ends_line: bool,
}

/// Reads lines that end in LF, CRLF or CR.
pub(super) struct TextReader<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    /// What has been read of the next piece.
    bytes: Vec<u8>,
    is_after_cr: bool,
    /// The piece that was read last.
    pub piece: Piece,
}

impl<'a> TextReader<'a> {
    pub fn new(from: impl Read + 'a) -> Self {
        Self {
            reader: BufReader::new(Box::new(decode(from))),
            bytes: Vec::new(),
            is_after_cr: false,
            piece: Piece { ends_line: true, ..Piece::default() },
        }
    }

    /// Moves to the next piece. Returns whether there was one.
    pub fn advance(&mut self) -> io::Result<bool> {
        self.piece.starts_line = self.piece.ends_line;
        self.piece.line += u64::from(self.piece.starts_line);
        self.piece.ends_line = self.read_to_line_end()?;
        if self.bytes.is_empty() && !self.piece.ends_line && self.piece.starts_line {
            self.piece.text.clear();
            self.piece.ends_line = true;
            return Ok(false);
        }
        // The last line needs no ending.
        self.piece.ends_line |= self.bytes.len() <= PIECE_BYTES;
        let length = if self.piece.ends_line { self.bytes.len() } else { self.place_to_cut()? };
        self.piece.text.clear();
        self.piece.text.push_str(&visible(&self.bytes[..length]));
        self.bytes.drain(..length);
        Ok(true)
    }

    /// Moves to the first piece of the next line. Returns whether there was one.
    pub fn advance_line(&mut self) -> io::Result<bool> {
        self.skip_rest_of_line()?;
        self.advance()
    }

    /// Makes the current piece the last of its line.
    pub fn skip_rest_of_line(&mut self) -> io::Result<()> {
        while !self.piece.ends_line {
            self.bytes.clear();
            self.piece.ends_line = self.read_to_line_end()? || self.bytes.len() <= PIECE_BYTES;
            if self.piece.ends_line {
                self.bytes.clear();
            }
        }
        Ok(())
    }

    /// Adds to `bytes` until the line ends, or until they are more than a piece. Returns whether
    /// the line ended.
    fn read_to_line_end(&mut self) -> io::Result<bool> {
        while self.bytes.len() <= PIECE_BYTES {
            let buffer = self.reader.fill_buf()?;
            let Some(end) = memchr::memchr2(b'\n', b'\r', buffer) else {
                let length = buffer.len();
                self.bytes.extend_from_slice(buffer);
                self.reader.consume(length);
                if length == 0 {
                    break;
                }
                continue;
            };
            let ending = buffer[end];
            self.bytes.extend_from_slice(&buffer[..end]);
            self.reader.consume(end + 1);
            // UTF-16 without a byte order mark has a zero byte between CR and LF.
            let ends_crlf =
                self.is_after_cr && ending == b'\n' && matches!(self.bytes[..], [] | [0]);
            self.is_after_cr = ending == b'\r';
            if !ends_crlf {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The length of the piece that `bytes` start with. The piece ends between two items if it can,
    /// and else between two cells.
    fn place_to_cut(&self) -> io::Result<usize> {
        let after_item = || self.bytes.windows(2).rposition(|pair| matches!(pair, b", " | b"; "));
        let after_blank = || self.bytes.iter().rposition(u8::is_ascii_whitespace);
        let after_mark = || self.bytes.iter().rposition(|byte| b",;|&".contains(byte));
        let last = after_item().map(|comma| comma + 1).or_else(after_blank).or_else(after_mark);
        last.map(|last| last + 1).ok_or_else(|| {
            invalid(format!(
                "line {} has a word or a number past the limit of 1 MiB; check that it is text",
                self.piece.line
            ))
        })
    }
}

/// The text of some bytes, without invisible characters. A byte that is not UTF-8 becomes
/// [`REPLACEMENT`] where it may separate thousands, and else a blank.
fn visible(bytes: &[u8]) -> Cow<'_, str> {
    // Without an early exit, this test is vectorised.
    let is_plain = bytes.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\t'));
    if let (true, Ok(text)) = (is_plain, str::from_utf8(bytes)) {
        return text.into();
    }
    let is_invisible = |c: char| {
        (c.is_control() && !c.is_whitespace())
            || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
    };
    let text = String::from_utf8_lossy(bytes).replace(is_invisible, "").replace(BOX_BARS, "|");
    let mut parts = text.split(REPLACEMENT);
    let mut shown = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let parts_thousands = shown.ends_with(|c: char| c.is_ascii_digit())
            && part.bytes().take_while(u8::is_ascii_digit).count() == 3;
        shown.push(if parts_thousands { REPLACEMENT } else { ' ' });
        shown += part;
    }
    shown.into()
}

/// Whether a text starts a comment. A spreadsheet's cell that went wrong, such as `#REF!`, does
/// not.
pub(super) fn starts_comment(text: &str) -> bool {
    let cell = text.split([',', ';', '\t', '"']).next().unwrap_or_default();
    let is_error_code =
        !cell.contains(' ') && cell.ends_with(['!', '?']) && cell == cell.to_uppercase();
    text.starts_with('#') && !is_error_code && cell != "#N/A"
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
