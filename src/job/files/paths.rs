//! Where a path leads, and whether two lead to one file.

use std::fs;
use std::path::{Component, Path, PathBuf};

use same_file::Handle;

/// The name of standard input and of standard output.
pub(in crate::job) const STREAM: &str = "-";

pub(in crate::job) fn is_stream(path: &Path) -> bool {
    path.as_os_str() == STREAM
}

pub(in crate::job) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."))
}

/// A path, and those that its symbolic links lead through, whether or not a file is at the end.
pub(in crate::job) fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(64)
}

/// The file that an output would be, once any missing folders are made.
pub(in crate::job) fn resolved(path: &Path) -> PathBuf {
    let step = |mut so_far: PathBuf, component| {
        match component {
            Component::ParentDir => drop(so_far.pop()),
            _ => so_far.push(component),
        }
        so_far.canonicalize().unwrap_or(so_far)
    };
    let target = links(path).last().unwrap_or_default();
    std::path::absolute(&target).unwrap_or(target).components().fold(PathBuf::new(), step)
}

/// The identity of an ordinary file, which sees through links and letter case. `stream` is what
/// `-` stands for.
pub(in crate::job) fn identity(
    path: &Path,
    stream: fn() -> std::io::Result<Handle>,
) -> Option<Handle> {
    // Opening a pipe would wait for its other end.
    let open = |path: PathBuf| path.is_file().then(|| Handle::from_path(path).ok())?;
    let handle = if is_stream(path) { stream().ok()? } else { open(resolved(path))? };
    handle.as_file().metadata().ok()?.is_file().then_some(handle)
}

pub(in crate::job) fn is_same_output(p: &Path, q: &Path) -> bool {
    let [first, second] = [p, q].map(|path| identity(path, Handle::stdout));
    (first.is_some() && first == second)
        || (is_stream(p), resolved(p)) == (is_stream(q), resolved(q))
}

pub(in crate::job) fn overwrites(output: &Path, input: &Path) -> bool {
    identity(input, Handle::stdin)
        .is_some_and(|input| identity(output, Handle::stdout) == Some(input))
}

/// The disk that an output goes to and its free bytes, where the system tells.
#[cfg(unix)]
pub(in crate::job) fn disk(path: &Path) -> Option<(u64, u64)> {
    let target = Some(resolved(path))
        .filter(|target| !is_stream(path) && (target.is_file() || !path.exists()))?;
    let disk = target.ancestors().find_map(|folder| rustix::fs::statvfs(folder).ok())?;
    let free = if rustix::process::geteuid().is_root() { disk.f_bfree } else { disk.f_bavail };
    (disk.f_blocks > 0).then_some((disk.f_fsid, free.saturating_mul(disk.f_frsize)))
}

#[cfg(not(unix))]
pub(in crate::job) fn disk(_: &Path) -> Option<(u64, u64)> {
    None
}
