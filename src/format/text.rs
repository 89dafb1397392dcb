//! Reads lines of text, however an editor or a spreadsheet has saved them.

use std::io::{BufRead, BufReader, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Unreadable, malformed};

/// The longest line: room for a row of the widest grid.
const LONGEST_LINE: usize = 16 << 20;

/// Lines in UTF-8, UTF-16 or Windows-1252, that end in LF, CRLF or CR.
pub(crate) struct Lines<'a> {
    reader: Box<dyn BufRead + 'a>,
    bytes: Vec<u8>,
    after_cr: bool,
    /// The number of the line last read, from 1.
    pub number: u64,
}

impl<'a> Lines<'a> {
    pub fn new(mut from: impl Read + 'a) -> Result<Self, Unreadable> {
        let mut start = Vec::new();
        from.by_ref().take(4).read_to_end(&mut start)?;
        let unmarked = match start[..] {
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
                malformed!("it is in UTF-32; save it as UTF-8")
            }
            [1..=255, 0, 1..=255, 0] => Some(UTF_16LE),
            [0, 1..=255, 0, 1..=255] => Some(UTF_16BE),
            _ => None,
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder
            .encoding(unmarked)
            .utf8_passthru(true)
            .strip_bom(true);
        Ok(Self {
            reader: Box::new(BufReader::new(
                decoder.build(Cursor::new(start).chain(from)),
            )),
            bytes: Vec::new(),
            after_cr: false,
            number: 0,
        })
    }

    /// Replaces `line` with the next, without its end. Returns whether there was one.
    pub fn read(&mut self, line: &mut String) -> Result<bool, Unreadable> {
        self.bytes.clear();
        self.number += 1;
        loop {
            let buffer = self.reader.fill_buf()?;
            if std::mem::take(&mut self.after_cr) && buffer.first() == Some(&b'\n') {
                self.reader.consume(1);
                continue;
            }
            if buffer.is_empty() && self.bytes.is_empty() {
                return Ok(false);
            }
            let end = buffer
                .iter()
                .position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let (taken, ending) = end.map_or((buffer.len(), None), |end| (end, Some(buffer[end])));
            self.bytes.extend_from_slice(&buffer[..taken]);
            self.reader.consume(taken + usize::from(ending.is_some()));
            if ending == Some(0) {
                malformed!(
                    "line {} is not text; give a b-file, a list, a CSV table or a PNG",
                    self.number
                );
            }
            if self.bytes.len() > LONGEST_LINE {
                malformed!(
                    "line {} is past the limit of 16 MiB; break it into shorter lines",
                    self.number
                );
            }
            if ending.is_some() || taken == 0 {
                self.after_cr = ending == Some(b'\r');
                break;
            }
        }
        line.clear();
        match std::str::from_utf8(&self.bytes) {
            Ok(text) => line.push_str(text),
            Err(_) => line.push_str(&WINDOWS_1252.decode_without_bom_handling(&self.bytes).0),
        }
        // Joined files carry byte order marks inside, and DOS files may end in Ctrl-Z.
        if !line.is_ascii() || line.ends_with('\x1a') {
            line.retain(|c| !matches!(c, '\u{feff}' | '\u{200b}' | '\x1a'));
        }
        Ok(true)
    }
}
