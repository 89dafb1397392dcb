//! Input files and pipes, opened for the readers in [`read`](crate::read), which see only bytes.
//!
//! Those readers go through their input several times, so an [`Input`] keeps a copy of a pipe.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use tempfile::SpooledTempFile;

use super::paths::is_stream;
use crate::count::size_text;
use crate::error::{Error, Result, refuse};
use crate::read::{Bytes, Unreadable, colormap, text};
use crate::render::{Colormap, Font};

/// The most bytes of a pipe's copy that stay in memory. A larger copy moves to a scratch file.
const SPOOL_BYTES: usize = 4 << 20;
/// The most bytes that are read from a pipe, since a pipe may never end.
const MAX_PIPE_BYTES: u64 = 4 << 30;
/// The size limit of a font file. A font with all Chinese characters has about a third of this
/// size.
const MAX_FONT_BYTES: u64 = 64 << 20;

/// Reads a colour map from a CSV file with the header `value,r,g,b`, also as a spreadsheet saves
/// it.
pub fn read_colormap(path: &Path) -> Result<Colormap> {
    let input = Input::open(path).map_err(|error| error_in(path, error.into()))?;
    let mut table = colormap::read(&input).map_err(|fault| error_in(path, fault))?;
    table.file = Some(path.to_owned());
    Ok(Colormap::Table(table))
}

/// Parses a colour map from the content of a CSV file. `name` is the file's name in messages.
pub(in crate::job) fn parse_colormap(content: &dyn Bytes, name: &Path) -> Result<Colormap> {
    colormap::read(content).map(Colormap::Table).map_err(|fault| error_in(name, fault))
}

/// Reads a font from the file of its upright face, and from the file of its italic if one is given.
pub fn read_font(upright: &Path, italic: Option<&Path>) -> Result<Font> {
    let mut font = with_font_file(upright, Font::new)?;
    if let Some(italic) = italic {
        font = with_font_file(italic, |bytes| font.with_italic(bytes))?;
    }
    font.paths = [upright].into_iter().chain(italic).map(Into::into).collect();
    Ok(font)
}

/// Gives the content of a font's file to `parse`, whose error then names the file.
fn with_font_file(path: &Path, parse: impl FnOnce(Vec<u8>) -> Result<Font>) -> Result<Font> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MAX_FONT_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Error::read(path, error))? as u64 > MAX_FONT_BYTES {
        refuse!(
            "{} is past the limit of {} for a font; give a .ttf or an .otf file",
            path.display(),
            size_text(MAX_FONT_BYTES)
        );
    }
    parse(bytes).map_err(|error| error_in(path, error.into()))
}

/// Reads up to `most` bytes of a text file. The file is in UTF-8, unless a byte order mark names
/// another encoding.
pub(in crate::job) fn read_text(path: &Path, most: u64) -> Result<String> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| text::decode(file).take(most).read_to_end(&mut bytes));
    read.map_err(|error| Error::read(path, error))?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// A reader's fault as an error that names the file.
pub(in crate::job) fn error_in(path: &Path, fault: Unreadable) -> Error {
    let path = if is_stream(path) { Path::new("standard input") } else { path };
    match fault {
        Unreadable::Io(error) => Error::read(path, error),
        Unreadable::Advised { cause, options } => {
            Error::Doubtful { cause: format!("{}: {cause}", path.display()), options }
        }
        fault => Error::Invalid(format!("{}: {fault}", path.display())),
    }
}

/// A file, a pipe, standard input or some bytes, which can be read any number of times.
pub(in crate::job) struct Input(Mutex<InputBytes>);

enum InputBytes {
    File(File),
    Memory(Cursor<Arc<[u8]>>),
    /// A pipe: the part that has not been read yet, and a copy of the part that has.
    Pipe {
        rest: Box<dyn Read + Send>,
        copy: SpooledTempFile,
    },
}

impl Input {
    pub fn open(path: &Path) -> io::Result<Self> {
        let pipe = |rest| InputBytes::Pipe { rest, copy: tempfile::spooled_tempfile(SPOOL_BYTES) };
        let source = if is_stream(path) {
            pipe(Box::new(io::stdin()))
        } else if path.metadata()?.is_file() {
            InputBytes::File(File::open(path)?)
        } else {
            pipe(Box::new(File::open(path)?))
        };
        Ok(Self(Mutex::new(source)))
    }

    pub fn of_bytes(bytes: Arc<[u8]>) -> Self {
        Self(Mutex::new(InputBytes::Memory(Cursor::new(bytes))))
    }
}

impl Bytes for Input {
    fn reread(&self) -> Box<dyn Read + '_> {
        Box::new(Reader { input: self, position: 0 })
    }
}

impl InputBytes {
    fn read_at(&mut self, position: u64, into: &mut [u8]) -> io::Result<usize> {
        fn seek_and_read(
            from: &mut (impl Read + Seek),
            position: u64,
            into: &mut [u8],
        ) -> io::Result<usize> {
            from.seek(SeekFrom::Start(position))?;
            from.read(into)
        }
        match self {
            Self::File(file) => seek_and_read(file, position, into),
            Self::Memory(bytes) => seek_and_read(bytes, position, into),
            Self::Pipe { rest, copy } => match seek_and_read(copy, position, into)? {
                0 if position > MAX_PIPE_BYTES => {
                    Err(io::Error::other("it is past the limit of 4 GiB for a pipe"))
                }
                0 => {
                    let count = rest.read(into)?;
                    copy.write_all(&into[..count])?;
                    Ok(count)
                }
                count => Ok(count),
            },
        }
    }
}

/// A reader of an [`Input`], with a position of its own.
struct Reader<'a> {
    input: &'a Input,
    position: u64,
}

impl Read for Reader<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let mut source = self.input.0.lock().unwrap_or_else(PoisonError::into_inner);
        let count = source.read_at(self.position, into)?;
        self.position += count as u64;
        Ok(count)
    }
}
