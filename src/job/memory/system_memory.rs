//! How much more memory the system lets this process take. The [`budget`](super::budget) is the
//! least of the limits here.

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// Some memory, and the words that end a message about it and say what sets that limit.
pub(super) type Limit = (u64, &'static str);

/// The least of the limits that the system reports.
pub(super) fn least_limit() -> Option<Limit> {
    let mut system = System::new().ok()?;
    let pid = sysinfo::get_current_pid().ok()?;
    system.refresh_memory();
    let memory_only = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory_only);
    let process = system.process(pid);

    // This includes the file cache, which the system would give up.
    let free = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    // A cgroup's own figure of free memory counts that cache as used.
    let cgroup = process.and_then(Process::cgroup_limits);
    let left_in_cgroup = cgroup.map(|group| group.total_memory.saturating_sub(group.rss));
    let limits = [
        (free, "the machine has free"),
        (left_in_cgroup, "its cgroup allows"),
        (process.and_then(left_by_ulimit), "ulimit leaves"),
    ];
    limits.into_iter().filter_map(|(bytes, source)| Some((bytes?, source))).min()
}

/// What `ulimit -v` leaves of the address space, or `ulimit -d` of the data, whichever is less.
#[cfg(target_os = "linux")]
fn left_by_ulimit(process: &Process) -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    let left = |(resource, used)| Some(getrlimit(resource).current?.saturating_sub(used));
    let uses = [(Resource::As, process.virtual_memory()), (Resource::Data, process.memory())];
    uses.into_iter().filter_map(left).min()
}

#[cfg(not(target_os = "linux"))]
fn left_by_ulimit(_process: &Process) -> Option<u64> {
    None
}
