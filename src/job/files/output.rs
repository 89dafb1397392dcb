//! Output files. Each is written under a temporary name, and takes its own only when it is whole.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;
use tempfile::TempPath;

use super::paths::{folder_of, identity, is_stream, links};
use crate::error::{Error, Result};
use crate::format::Format;
use crate::job::Written;
use crate::job::options::outputs::OutputPlan;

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
    std::mem::forget(paths);
}

/// The caller's stream, usually standard output.
pub(in crate::job) type Stream<'a> = &'a mut (dyn Write + Send);

enum Sink<'a> {
    /// A file under a temporary name, and the name that it is to take.
    File(File, Temporary, PathBuf),
    /// A pipe or a device, which is written directly.
    Direct(File),
    Stream(&'a dyn Shared),
}

/// A [`Stream`] that threads take turns at.
pub(in crate::job) trait Shared: Sync {
    fn send(&self, bytes: &[u8]) -> io::Result<()>;
}

impl Shared for Mutex<Stream<'_>> {
    fn send(&self, bytes: &[u8]) -> io::Result<()> {
        let mut stream = self.lock().unwrap_or_else(PoisonError::into_inner);
        stream.write_all(bytes).and_then(|()| stream.flush())
    }
}

/// A name in [`UNFINISHED`]. Dropping it removes the file.
struct Temporary(Option<TempPath>);

impl Temporary {
    /// Gives the file a lasting name, or else removes it.
    fn settle(&mut self, name: Option<&Path>) -> io::Result<()> {
        let Some(temporary) = self.0.take() else {
            return Ok(());
        };
        let mut paths = unfinished();
        paths.retain(|path| **path != *temporary);
        match name {
            Some(name) => Ok(temporary.persist(name)?),
            None => temporary.close(),
        }
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let _ = self.settle(None);
    }
}

/// An output that is being written. Dropping it leaves any older file as it was.
pub(in crate::job) struct Output<'a> {
    path: PathBuf,
    pub format: Format,
    sink: Sink<'a>,
    /// Whether the job has other outputs, which must not be lost if this one's reader leaves.
    has_others: bool,
    is_withdrawn: AtomicBool,
}

impl<'a> Output<'a> {
    /// Begins all the outputs of a job.
    pub fn create(demand: &OutputPlan, stream: &'a dyn Shared) -> Result<Vec<Self>> {
        let create = |(path, format): &(PathBuf, Format)| {
            let sink = match is_stream(path) {
                true => Sink::Stream(stream),
                false => open(path).map_err(|error| Error::write(path, error))?,
            };
            Ok(Self {
                path: path.clone(),
                format: *format,
                sink,
                has_others: demand.outputs.len() > 1,
                is_withdrawn: false.into(),
            })
        };
        demand.outputs.iter().map(create).collect()
    }

    /// Fails as [`create`](Self::create) would. A pipe is left alone, as its reader would see an end.
    pub fn probe(path: &Path) -> Result<()> {
        match fs::metadata(path) {
            Ok(found) if !found.is_file() && !found.is_dir() => Ok(()),
            _ => open(path).map(drop).map_err(|error| Error::write(path, error)),
        }
    }

    /// Runs `write` on the output, and names the output in its error.
    pub fn with<'s, T>(&'s self, write: impl FnOnce(&'s Self) -> io::Result<T>) -> Result<T> {
        write(self).map_err(|error| match self.sink {
            Sink::Stream(_) => Error::Print(error),
            Sink::Direct(_) if error.kind() == io::ErrorKind::BrokenPipe => Error::Print(error),
            Sink::File(..) | Sink::Direct(_) => Error::write(&self.path, error),
        })
    }

    /// Makes no file after all.
    pub fn withdraw(&self) {
        self.is_withdrawn.store(true, Relaxed);
    }

    /// A folder with room for scratch files as large as this one.
    pub fn scratch_folder(&self) -> PathBuf {
        match &self.sink {
            Sink::File(.., target) => folder_of(target).to_owned(),
            Sink::Direct(_) | Sink::Stream(_) => std::env::temp_dir(),
        }
    }
}

impl Write for &Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = match &self.sink {
            _ if self.is_withdrawn.load(Relaxed) => Ok(()),
            Sink::File(file, ..) | Sink::Direct(file) => (&*file).write_all(bytes),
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

fn open(path: &Path) -> io::Result<Sink<'static>> {
    // A file that a shell has opened for us, as with `>> log`, is written where it stands.
    let file = identity(path, Handle::stdout);
    let mut standard = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    if let Some(stream) = standard.find(|stream| Some(stream) == file.as_ref()) {
        return stream.as_file().try_clone().map(Sink::Direct);
    }
    let is_descriptor = |link: PathBuf| {
        folder_of(&link)
            .canonicalize()
            .is_ok_and(|folder| folder == *"/dev/fd" || folder.starts_with("/proc"))
    };
    if links(path).any(is_descriptor) {
        return OpenOptions::new().append(true).open(path).map(Sink::Direct);
    }
    let target = links(path).last().unwrap_or_default();
    // This also refuses a folder, and a file that is protected against writing.
    let older = match OpenOptions::new().write(true).open(path) {
        Ok(file) if !file.metadata()?.is_file() => return Ok(Sink::Direct(file)),
        Ok(file) => Some(file.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    fs::create_dir_all(folder_of(&target))?;
    let mut paths = unfinished();
    // Opened by us and not by tempfile, so that the umask decides the permissions.
    let (file, temporary) = tempfile::Builder::new()
        .prefix(".nimsieve-")
        .suffix(".tmp")
        .make_in(folder_of(&target), |path| File::create_new(path))?
        .into_parts();
    if let Some(permissions) = older {
        // Some file systems keep no permissions, and refuse to set any.
        let _ = file.set_permissions(permissions);
    }
    paths.push(temporary.to_path_buf());
    Ok(Sink::File(file, Temporary(Some(temporary)), target))
}

/// A file system that cannot sync, such as an SMB share on a Mac, still holds the file.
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

/// Gives the outputs their names, once all are safely on disk.
pub(in crate::job) fn commit(mut outputs: Vec<Output<'_>>) -> Result<Vec<Written>> {
    outputs.retain(|output| !output.is_withdrawn.load(Relaxed));
    let mut files = Vec::new();
    for output in &outputs {
        let bytes = output.with(|_| match &output.sink {
            Sink::File(file, ..) => unless_unsupported(file.sync_data())
                .and(file.metadata())
                .map(|found| Some(found.len())),
            Sink::Direct(_) => Ok(Some(0)),
            Sink::Stream(_) => Ok(None),
        })?;
        files.extend(bytes.map(|bytes| Written { path: output.path.clone(), bytes }));
    }
    for Output { path, sink, .. } in &mut outputs {
        if let Sink::File(_, temporary, target) = sink {
            temporary.settle(Some(target)).map_err(|error| Error::write(path, error))?;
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
