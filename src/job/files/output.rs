//! A job's outputs while they are being written.
//!
//! All outputs are opened before any work. A file is written under a [temporary](super::temporary)
//! name, and [`commit`] renames it once all outputs are complete. Pipes, devices and the caller's
//! stream are written directly.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use same_file::Handle;

use super::identity::FileId;
use super::paths::{folder_of, is_stream, links};
use super::temporary::Temporary;
use crate::error::{Error, Result};
use crate::format::Format;
use crate::job::results::report::Written;

/// The caller's stream, usually standard output, to which threads write one at a time.
pub(in crate::job) trait SharedStream: Sync {
    fn send(&self, bytes: &[u8]) -> io::Result<()>;
}

impl<W: Write + Send> SharedStream for Mutex<W> {
    fn send(&self, bytes: &[u8]) -> io::Result<()> {
        let mut stream = self.lock().unwrap_or_else(PoisonError::into_inner);
        stream.write_all(bytes).and_then(|()| stream.flush())
    }
}

enum Sink<'a> {
    /// A file under a temporary name, which is to become `target`.
    File {
        file: File,
        temporary: Temporary,
        target: PathBuf,
    },
    /// A pipe, a device, or a file that the shell has opened.
    Direct(File),
    Stream(&'a dyn SharedStream),
}

/// An output that is being written. Dropping it leaves any older file as it was.
pub(in crate::job) struct Output<'a> {
    /// The path as the job named it.
    path: PathBuf,
    pub format: Format,
    sink: Sink<'a>,
    /// Whether the job has other outputs, which must not be lost if this output's pipe is closed.
    has_others: bool,
    is_withdrawn: AtomicBool,
}

impl<'a> Output<'a> {
    /// Opens all the outputs of a job.
    pub fn open_all(
        outputs: &[(PathBuf, Format)],
        stream: &'a dyn SharedStream,
    ) -> Result<Vec<Self>> {
        let open_one = |(path, format): &(PathBuf, Format)| {
            let sink = if is_stream(path) { Sink::Stream(stream) } else { open(path)? };
            let has_others = outputs.len() > 1;
            Ok(Self {
                path: path.clone(),
                format: *format,
                sink,
                has_others,
                is_withdrawn: false.into(),
            })
        };
        outputs.iter().map(open_one).collect()
    }

    /// Checks that an output can be opened, and fails as opening it would. A pipe is not opened, as
    /// its reader would then see the end of its input.
    pub fn probe(path: &Path) -> Result<()> {
        match fs::metadata(path) {
            Ok(found) if !found.is_file() && !found.is_dir() => Ok(()),
            _ => open(path).map(drop),
        }
    }

    /// Runs `write` on the output, and names the output in its error.
    pub fn write_with<'s, T>(&'s self, write: impl FnOnce(&'s Self) -> io::Result<T>) -> Result<T> {
        write(self).map_err(|error| self.error(error))
    }

    /// Converts a failure to write the output, or a scratch file for it, into the crate's error.
    pub fn error(&self, error: io::Error) -> Error {
        match self.sink {
            Sink::Stream(_) => Error::Print(error),
            Sink::Direct(_) if error.kind() == io::ErrorKind::BrokenPipe => Error::Print(error),
            Sink::File { .. } | Sink::Direct(_) => Error::write(&self.path, error),
        }
    }

    /// Cancels the output: no file is made, and later writes are discarded.
    pub fn withdraw(&self) {
        self.is_withdrawn.store(true, Relaxed);
    }

    /// A folder with room for scratch files as large as this output.
    pub fn scratch_folder(&self) -> PathBuf {
        match &self.sink {
            Sink::File { target, .. } => folder_of(target).to_owned(),
            Sink::Direct(_) | Sink::Stream(_) => std::env::temp_dir(),
        }
    }

    /// Flushes the output to disk, and returns its size. The stream is not a file, and has no size.
    fn sync(&self) -> io::Result<Option<u64>> {
        match &self.sink {
            Sink::File { file, .. } => {
                unless_unsupported(file.sync_data())?;
                Ok(Some(file.metadata()?.len()))
            }
            Sink::Direct(_) => Ok(Some(0)),
            Sink::Stream(_) => Ok(None),
        }
    }
}

impl Write for &Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = match &self.sink {
            _ if self.is_withdrawn.load(Relaxed) => Ok(()),
            Sink::File { file, .. } | Sink::Direct(file) => (&*file).write_all(bytes),
            Sink::Stream(stream) => stream.send(bytes),
        };
        match sent {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.has_others => {
                self.withdraw()
            }
            sent => sent?,
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn open(path: &Path) -> Result<Sink<'static>> {
    let sink = match opened_by_shell(path) {
        Some(file) => file.map(Sink::Direct),
        None => open_by_name(path),
    };
    sink.map_err(|error| Error::write(path, error))
}

/// Opens an output that the shell has already opened, as with `>> log` or `/dev/fd/7`. Such a file
/// is written in place, and not replaced. Returns `None` for any other path.
fn opened_by_shell(path: &Path) -> Option<io::Result<File>> {
    if let Some(file) = FileId::of_output(path) {
        let mut standard = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
        if let Some(stream) = standard.find(|stream| FileId::of_handle(stream) == Some(file)) {
            return Some(stream.as_file().try_clone());
        }
    }
    let is_descriptor = |link: PathBuf| {
        let folder = folder_of(&link).canonicalize();
        folder.is_ok_and(|folder| folder == *"/dev/fd" || folder.starts_with("/proc"))
    };
    links(path).any(is_descriptor).then(|| OpenOptions::new().append(true).open(path))
}

fn open_by_name(path: &Path) -> io::Result<Sink<'static>> {
    // This also refuses a folder, and a file that is protected against writing.
    let older_permissions = match OpenOptions::new().write(true).open(path) {
        Ok(file) if !file.metadata()?.is_file() => return Ok(Sink::Direct(file)),
        Ok(file) => Some(file.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = links(path).last().unwrap_or_default();
    fs::create_dir_all(folder_of(&target))?;
    let (file, temporary) = Temporary::create_in(folder_of(&target))?;
    if let Some(permissions) = older_permissions {
        // Some file systems keep no permissions, and refuse to set any.
        let _ = file.set_permissions(permissions);
    }
    Ok(Sink::File { file, temporary, target })
}

/// Ignores the error of a sync that is not supported. A file system that cannot sync, such as an
/// SMB share on a Mac, still holds the file.
fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    let is_unsupported = |error: &io::Error| {
        #[cfg(unix)]
        if let Some(rustix::io::Errno::NOTSUP | rustix::io::Errno::NOTTY) =
            rustix::io::Errno::from_io_error(error)
        {
            return true;
        }
        matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
    };
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// Gives the outputs their final names, once all are safely on disk.
pub(in crate::job) fn commit(mut outputs: Vec<Output<'_>>) -> Result<Vec<Written>> {
    outputs.retain(|output| !output.is_withdrawn.load(Relaxed));
    let mut files = Vec::new();
    for output in &outputs {
        if let Some(bytes) = output.write_with(Output::sync)? {
            files.push(Written { path: output.path.clone(), bytes });
        }
    }
    for Output { path, sink, .. } in &mut outputs {
        if let Sink::File { temporary, target, .. } = sink {
            temporary.rename_to(target).map_err(|error| Error::write(path, error))?;
        }
    }
    Ok(files)
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    #[test]
    fn only_a_sync_that_failed_loses_the_file() {
        let is_kept = |errno: Errno| super::unless_unsupported(Err(errno.into())).is_ok();
        assert!([Errno::NOTSUP, Errno::NOSYS, Errno::INVAL].into_iter().all(is_kept));
        assert!(!is_kept(Errno::IO) && !is_kept(Errno::NOSPC));
    }
}
