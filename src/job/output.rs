//! Output files. Each is written under a temporary name, and takes its own only when it is whole.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use super::Written;
use crate::error::{Error, Result, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Png,
    Svg,
    Csv,
    Npy,
    BFile,
}

impl Format {
    pub const PICTURES: [Self; 2] = [Self::Png, Self::Svg];

    fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Csv => "csv",
            Self::Npy => "npy",
            Self::BFile => "txt",
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        let all = [Self::Png, Self::Svg, Self::Csv, Self::Npy, Self::BFile];
        let extension = path.extension()?;
        all.into_iter()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// Whether any of the paths is in one of the formats.
    pub fn any(paths: &[PathBuf], formats: &[Self]) -> bool {
        paths
            .iter()
            .filter_map(|path| Self::of(path))
            .any(|format| formats.contains(&format))
    }
}

/// Refuses a path in none of the formats, and two paths to one file.
pub(super) fn validate(paths: &[PathBuf], formats: &[Format]) -> Result<()> {
    for (i, path) in paths.iter().enumerate() {
        if !Format::of(path).is_some_and(|format| formats.contains(&format)) {
            let known: Vec<_> = formats
                .iter()
                .map(|format| format!(".{}", format.extension()))
                .collect();
            refuse!(
                "the extension of {} names no format of this command; use {}",
                path.display(),
                known.join(", ")
            );
        }
        if paths[..i].iter().any(|earlier| is_same_file(earlier, path)) {
            refuse!(
                "{} is named twice as an output; name it once",
                path.display()
            );
        }
    }
    Ok(())
}

pub(super) fn is_same_file(p: &Path, q: &Path) -> bool {
    let real = |path: &Path| {
        let target = follow_links(path);
        let real = folder_of(&target)
            .canonicalize()
            .ok()
            .zip(target.file_name());
        real.map(|(folder, name)| folder.join(name))
            .or(std::path::absolute(&target).ok())
    };
    real(p) == real(q)
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), next);
    chain.take(64).last().unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| *parent != "")
        .unwrap_or(Path::new("."))
}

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

/// A file that is being written. Dropping it leaves any older file as it was.
pub(super) struct Output {
    pub path: PathBuf,
    pub format: Format,
    file: File,
    target: PathBuf,
    /// A pipe or a device has none, and is written directly.
    temporary: Option<TempPath>,
}

impl Output {
    pub fn create(path: PathBuf) -> Result<Self> {
        let format = Format::of(&path).expect("the outputs were validated");
        let target = follow_links(&path);
        let (file, temporary) = open(&path, &target).map_err(|error| Error::write(&path, error))?;
        Ok(Self {
            path,
            format,
            file,
            target,
            temporary,
        })
    }

    /// Fails as [`create`](Self::create) would. A pipe is left alone, as its reader would see an end.
    pub fn probe(path: &Path) -> Result<()> {
        match fs::metadata(path) {
            Ok(found) if !found.is_file() && !found.is_dir() => Ok(()),
            _ => Self::create(path.to_owned()).map(drop),
        }
    }

    /// Runs `write` on the file, and names the file in its error.
    pub fn write<'a, T>(&'a self, write: impl FnOnce(&'a File) -> io::Result<T>) -> Result<T> {
        write(&self.file).map_err(|error| Error::write(&self.path, error))
    }

    /// A folder with room for scratch files as large as this one.
    pub fn scratch_folder(&self) -> PathBuf {
        match self.temporary {
            Some(_) => folder_of(&self.target).to_owned(),
            None => std::env::temp_dir(),
        }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Some(temporary) = self.temporary.take() {
            let mut paths = unfinished();
            paths.retain(|path| **path != *temporary);
            drop(temporary);
        }
    }
}

fn open(path: &Path, target: &Path) -> io::Result<(File, Option<TempPath>)> {
    // This also refuses a folder, and a file that is protected against writing.
    let older = match OpenOptions::new().write(true).open(path) {
        Ok(file) if !file.metadata()?.is_file() => return Ok((file, None)),
        Ok(file) => Some(file.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    fs::create_dir_all(folder_of(target))?;
    let mut paths = unfinished();
    // Opened by us and not by tempfile, so that the umask decides the permissions.
    let (file, temporary) = tempfile::Builder::new()
        .prefix(".nimsieve-")
        .suffix(".tmp")
        .make_in(folder_of(target), |path| File::create_new(path))?
        .into_parts();
    if let Some(permissions) = older {
        // Some file systems keep no permissions, and refuse to set any.
        let _ = file.set_permissions(permissions);
    }
    paths.push(temporary.to_path_buf());
    Ok((file, Some(temporary)))
}

/// Gives the outputs their names, once all are safely on disk.
pub(super) fn commit(mut outputs: Vec<Output>) -> Result<Vec<Written>> {
    let mut files = Vec::new();
    for output in &outputs {
        if output.temporary.is_some() {
            output.write(File::sync_data)?;
        }
        files.push(Written {
            path: output.path.clone(),
            bytes: output.write(File::metadata)?.len(),
        });
    }
    for output in &mut outputs {
        if let Some(temporary) = output.temporary.take() {
            let mut paths = unfinished();
            paths.retain(|path| **path != *temporary);
            temporary
                .persist(&output.target)
                .map_err(|failure| Error::write(&output.path, failure.error))?;
        }
    }
    Ok(files)
}
