//! Files under a temporary name, which an [`output`](super::output) is written to until it is
//! whole.
//!
//! All temporary files are kept in one list, so that a signal handler can remove them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// The temporary files that exist now. Whoever makes, renames or abandons one holds the lock.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary files of all running jobs, for a process that is about to end, as on
/// Ctrl-C. From then on, a job blocks when it begins or finishes a file.
pub fn abandon_outputs() {
    let mut paths = unfinished();
    for path in paths.drain(..) {
        let _ = fs::remove_file(path);
    }
    // The lock is never released, so that no job can make another file.
    std::mem::forget(paths);
}

/// A temporary file that is listed in [`UNFINISHED`]. Dropping it removes the file.
pub(super) struct Temporary(Option<TempPath>);

impl Temporary {
    pub fn create_in(folder: &Path) -> io::Result<(File, Self)> {
        let mut paths = unfinished();
        // The file is opened here and not by tempfile, so that the umask decides the permissions.
        let (file, path) = tempfile::Builder::new()
            .prefix(".nimsieve-")
            .suffix(".tmp")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        paths.push(path.to_path_buf());
        Ok((file, Self(Some(path))))
    }

    /// Gives the file its final name, in place of any older file.
    pub fn rename_to(&mut self, name: &Path) -> io::Result<()> {
        self.finish(|path| Ok(path.persist(name)?))
    }

    fn finish(&mut self, action: impl FnOnce(TempPath) -> io::Result<()>) -> io::Result<()> {
        let Some(path) = self.0.take() else { return Ok(()) };
        let mut paths = unfinished();
        paths.retain(|listed| **listed != *path);
        action(path)
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let _ = self.finish(TempPath::close);
    }
}
