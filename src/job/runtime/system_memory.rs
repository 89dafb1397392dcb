//! How much memory the system lets this process take. The [`budget`](super::budget) is the least of these.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// What is free, and what our cgroup leaves, where the system says.
pub(super) fn of_machine() -> Option<[Option<u64>; 2]> {
    let (mut system, us) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[us]),
        false,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    let cgroup = system.process(us)?.cgroup_limits().or_else(|| system.cgroup_limits());
    // A cgroup's own figure for free memory leaves out the file cache, which would give way.
    Some([
        Some(system.available_memory()).filter(|&bytes| bytes > 0),
        cgroup.map(|cgroup| cgroup.total_memory.saturating_sub(cgroup.rss)),
    ])
}

/// What `ulimit -v` leaves of the addresses, and `ulimit -d` of the data.
#[cfg(any(target_os = "linux", target_os = "android", target_os = "freebsd"))]
pub(super) fn of_ulimit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let used = |key| status.split(key).nth(1)?.split_whitespace().next()?.parse::<u64>().ok();
    let left = |(resource, key)| {
        Some(getrlimit(resource).current?.saturating_sub(1024 * used(key).unwrap_or(0)))
    };
    [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(left).min()
}

#[cfg(not(any(target_os = "linux", target_os = "android", target_os = "freebsd")))]
pub(super) fn of_ulimit() -> Option<u64> {
    None
}
