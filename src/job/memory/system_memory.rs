//! How much memory the system lets this process take. The [`budget`](super::budget) is the least of
//! the limits here.
//!
//! Each function gives `None` where the system sets no such limit, or does not say.

use std::fs;
use std::path::Path;

use sysinfo::System;

/// The machine's free memory. It includes the file cache, which the system would give up.
pub(super) fn free_on_machine() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

/// The memory that Linux's control groups leave to this process.
pub(super) fn left_by_cgroups() -> Option<u64> {
    let membership = fs::read_to_string("/proc/self/cgroup").ok()?;
    left_under(Path::new("/sys/fs/cgroup"), &membership)
}

/// The names under which one version of cgroups reports its memory limit and use.
struct CgroupVersion {
    /// The version's name for the memory controller, which is also its folder under the mount
    /// point.
    controller: &'static str,
    limit_file: &'static str,
    /// The key in `memory.stat` of what a group and all below it hold, without the file cache.
    held_key: &'static str,
}

const CGROUP_VERSIONS: [CgroupVersion; 2] = [
    CgroupVersion {
        controller: "memory",
        limit_file: "memory.limit_in_bytes",
        held_key: "total_rss ",
    },
    CgroupVersion { controller: "", limit_file: "memory.max", held_key: "anon " },
];

/// The least memory that our group or any group above it leaves. A higher group is shared with
/// other processes, so its limit must be set against its own use, and not against ours. sysinfo
/// does not report that use.
fn left_under(mount: &Path, membership: &str) -> Option<u64> {
    let left_in = |version: &CgroupVersion| {
        // A line is `ID:CONTROLLERS:PATH`.
        let our_group = membership.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
            controllers.split(',').any(|name| name == version.controller).then_some(path)
        })?;
        // In a container, only the last of these groups, the root, may exist.
        let groups = Path::new(our_group.trim_start_matches('/')).ancestors();
        groups
            .filter_map(|group| version.left_by(&mount.join(version.controller).join(group)))
            .min()
    };
    CGROUP_VERSIONS.iter().filter_map(left_in).min()
}

impl CgroupVersion {
    fn left_by(&self, group: &Path) -> Option<u64> {
        let limit = number_after("", &fs::read_to_string(group.join(self.limit_file)).ok()?)?;
        let statistics = fs::read_to_string(group.join("memory.stat")).unwrap_or_default();
        Some(limit.saturating_sub(number_after(self.held_key, &statistics).unwrap_or(0)))
    }
}

/// The number on the line that starts with a key, as the kernel's files have it.
fn number_after(key: &str, text: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

/// The memory that `ulimit -v` leaves of the address space, or `ulimit -d` of the data, whichever
/// is less.
#[cfg(any(target_os = "linux", target_os = "android", target_os = "freebsd"))]
pub(super) fn left_by_ulimit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let left = |(resource, used_key)| {
        let used_kibibytes = number_after(used_key, &status).unwrap_or(0);
        Some(getrlimit(resource).current?.saturating_sub(1024 * used_kibibytes))
    };
    [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(left).min()
}

#[cfg(not(any(target_os = "linux", target_os = "android", target_os = "freebsd")))]
pub(super) fn left_by_ulimit() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn left(membership: &str, files: &[(&str, &str)]) -> Option<u64> {
        let mount = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = mount.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        left_under(mount.path(), membership)
    }

    #[test]
    fn a_shared_cgroup_leaves_what_all_its_members_do() {
        let version_2 = [
            ("users/memory.max", "1000\n"),
            ("users/memory.stat", "file 90\nanon 700\nanon_thp 5\n"),
            ("users/us/memory.max", "max\n"),
            ("users/us/memory.stat", "anon 10\n"),
        ];
        assert_eq!(left("0::/users/us\n", &version_2), Some(300));
        assert_eq!(left("0::/others\n", &version_2), None);

        let container = [
            ("memory/memory.limit_in_bytes", "500\n"),
            ("memory/memory.stat", "rss 1\ntotal_rss 80\n"),
        ];
        assert_eq!(left("5:cpu:/\n4:memory:/docker/1f\n0::/\n", &container), Some(420));
    }
}
