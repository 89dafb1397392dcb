//! Input files and pipes.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::paths::is_stream;
use crate::error::{Error, Result};
use crate::read::{Bytes, Unreadable, colormap, text};
use crate::render::Colormap;

/// What comes through a pipe stays in memory up to this, and then moves to a scratch file.
const SPOOL_BYTES: usize = 4 << 20;
/// The most that is taken from a pipe, which need never end.
const LONGEST_PIPE: u64 = 4 << 30;

/// Reads a colour map from a CSV file with the header `value,r,g,b`, also as a spreadsheet saves it.
pub fn read_colormap(path: &Path) -> Result<Colormap> {
    let read = || {
        let input = Input::open(path)?;
        colormap::read(&input)
    };
    read().map(Colormap::Table).map_err(|fault| blame(path, fault))
}

/// Reads up to `most` bytes of a text in UTF-8, or in what its byte order mark says.
pub fn read_text(path: &Path, most: u64) -> Result<String> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| text::decode(file).take(most).read_to_end(&mut bytes));
    read.map_err(|error| Error::read(path, error))?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

pub(in crate::job) fn blame(path: &Path, fault: Unreadable) -> Error {
    let path = if is_stream(path) { Path::new("standard input") } else { path };
    match fault {
        Unreadable::Io(error) => Error::read(path, error),
        Unreadable::Malformed(reason) => Error::Invalid(format!("{}: {reason}", path.display())),
    }
}

/// A file, a pipe or standard input, which can be read any number of times.
pub(in crate::job) struct Input(Mutex<Origin>);

enum Origin {
    File(File),
    /// What is still to come, and a copy of what has come.
    Pipe(Box<dyn Read + Send>, tempfile::SpooledTempFile),
}

impl Input {
    pub fn open(path: &Path) -> io::Result<Self> {
        let pipe = |from| Origin::Pipe(from, tempfile::spooled_tempfile(SPOOL_BYTES));
        Ok(Self(Mutex::new(match is_stream(path) {
            true => pipe(Box::new(io::stdin())),
            false if path.metadata()?.is_file() => Origin::File(File::open(path)?),
            false => pipe(Box::new(File::open(path)?)),
        })))
    }

    /// A reader at the start.
    pub fn reader(&self) -> Reader<'_> {
        Reader { input: self, position: 0 }
    }
}

impl Bytes for Input {
    fn reread(&self) -> Box<dyn Read + '_> {
        Box::new(self.reader())
    }
}

pub(in crate::job) struct Reader<'a> {
    input: &'a Input,
    position: u64,
}

impl Read for Reader<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let here = SeekFrom::Start(self.position);
        let count = match &mut *self.input.0.lock().unwrap_or_else(PoisonError::into_inner) {
            Origin::File(file) => file.seek(here).and_then(|_| file.read(into))?,
            Origin::Pipe(pipe, copy) => match copy.seek(here).and_then(|_| copy.read(into))? {
                0 if self.position > LONGEST_PIPE => {
                    return Err(io::Error::other("it is past the limit of 4 GiB for a pipe"));
                }
                0 => {
                    let count = pipe.read(into)?;
                    copy.write_all(&into[..count])?;
                    count
                }
                count => count,
            },
        };
        self.position += count as u64;
        Ok(count)
    }
}

/// The PNG decoder asks for this, but reads straight through.
impl Seek for Reader<'_> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}
