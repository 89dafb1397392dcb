//! Where a path leads: through symbolic links and missing folders, and onto which disk.
//!
//! [`identity`](super::identity) compares paths by where they lead, and [`output`](super::output)
//! writes there.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// The name of standard input and of standard output.
pub(in crate::job) const STREAM: &str = "-";

/// The most symbolic links in a row that are followed. No system follows as many, so a longer chain
/// is taken for a loop.
const MAX_LINKS: usize = 64;

pub(in crate::job) fn is_stream(path: &Path) -> bool {
    path.as_os_str() == STREAM
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."))
}

/// A path, and then each path that its symbolic links lead to, whether or not a file is at the end.
pub(super) fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS)
}

/// The absolute path of the file that an output would be, once any missing folders are made.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let target = links(path).last().unwrap_or_default();
    let mut resolved = PathBuf::new();
    for component in std::path::absolute(&target).unwrap_or(target).components() {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
        }
        // A drive's letter alone must stay as it is. One made by `subst` would become a folder, and
        // the root that follows it would then cut that folder off.
        if !matches!(component, Component::Prefix(_)) {
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    resolved
}

pub(in crate::job) struct Disk {
    pub id: u64,
    pub free_bytes: u64,
}

/// The disk that an output goes to, if it is an ordinary file and the system tells.
#[cfg(unix)]
pub(in crate::job) fn disk_of(path: &Path) -> Option<Disk> {
    let target = resolved(path);
    if is_stream(path) || (path.exists() && !target.is_file()) {
        return None;
    }
    let disk = target.ancestors().find_map(|folder| rustix::fs::statvfs(folder).ok())?;
    // Some blocks are kept for root. A file system that reports no blocks at all has no fixed size.
    let free_blocks =
        if rustix::process::geteuid().is_root() { disk.f_bfree } else { disk.f_bavail };
    let free_bytes = free_blocks.saturating_mul(disk.f_frsize);
    (disk.f_blocks > 0).then_some(Disk { id: disk.f_fsid, free_bytes })
}

#[cfg(not(unix))]
pub(in crate::job) fn disk_of(_: &Path) -> Option<Disk> {
    None
}
