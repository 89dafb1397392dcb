//! Input files.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::error::{Error, Result};
use crate::format::{Unreadable, colormap};
use crate::render::Colormap;

/// Reads a colour map from a CSV file with the header `value,r,g,b`, also as a spreadsheet saves it.
pub fn read_colormap(path: &Path) -> Result<Colormap> {
    let read = || colormap::read(open(path)?);
    read()
        .map(Colormap::Table)
        .map_err(|fault| blame(path, fault))
}

/// Opens an ordinary file: one that ends, and can be read twice.
pub(super) fn open(path: &Path) -> io::Result<File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is a folder, a pipe or a device"));
    }
    File::open(path)
}

pub(super) fn blame(path: &Path, fault: Unreadable) -> Error {
    match fault {
        Unreadable::Io(error) => Error::read(path, error),
        Unreadable::Malformed(reason) => Error::Invalid(format!("{}: {reason}", path.display())),
    }
}
