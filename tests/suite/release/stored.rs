//! The folders in `tests/release`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Folder;

/// The folder of a release's files.
pub fn stored(release: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release").join(release)
}

/// A temporary copy of it, to run commands in.
pub fn copy_of(release: &str) -> Folder {
    let folder = Folder::new();
    for entry in fs::read_dir(stored(release)).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path("").join(entry.file_name())).unwrap();
    }
    folder
}
