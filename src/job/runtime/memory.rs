//! The one budget of memory, on which all running work draws.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::count::size_text;
use crate::error::{Result, refuse};

/// The most on any machine.
const LIMIT: u64 = 16 << 30;
/// What any job takes besides its estimate: buffers, fonts, and the allocator's slack.
pub(in crate::job) const OVERHEAD: u64 = 12 << 20;

pub(in crate::job) struct Budget {
    pub bytes: u64,
    /// Who sets that limit.
    source: &'static str,
    drawn: Mutex<u64>,
    returned: Condvar,
}

impl Budget {
    pub fn available() -> Self {
        // The pool's threads reserve their heaps on first use, which must be before we measure.
        rayon::broadcast(|_| std::hint::black_box(Box::new(0u8)));
        let [free, cgroup] = of_machine().unwrap_or_default();
        let limits = [
            (free, "the machine has free"),
            (cgroup, "its cgroup allows"),
            (of_ulimit(), "ulimit leaves"),
        ];
        let known = limits.into_iter().filter_map(|(bytes, source)| Some((bytes?, source)));
        let (bytes, source) = known.fold((LIMIT, "is the limit"), Ord::min);
        Self { bytes, source, drawn: Mutex::new(0), returned: Condvar::new() }
    }

    /// Why so many bytes cannot be had.
    pub fn shortfall(&self, bytes: u64) -> String {
        format!(
            "this needs about {} of memory, past the {} that {}",
            size_text(bytes),
            size_text(self.bytes),
            self.source
        )
    }

    /// Waits until other work has left so many bytes, which must be within the budget.
    pub fn draw(&self, bytes: u64) -> Share<'_> {
        let drawn = self.drawn.lock().unwrap_or_else(PoisonError::into_inner);
        let drawn = self.returned.wait_while(drawn, |drawn| *drawn + bytes > self.bytes);
        *drawn.unwrap_or_else(PoisonError::into_inner) += bytes;
        Share { budget: self, bytes: bytes.into() }
    }
}

/// What some work has drawn, until it ends.
pub(in crate::job) struct Share<'a> {
    budget: &'a Budget,
    bytes: AtomicU64,
}

impl Share<'_> {
    /// Draws more for work that holds more than was foreseen, or stops it before the allocator would.
    pub fn cover(&self, held: u64) -> Result<()> {
        let mut drawn = self.budget.drawn.lock().unwrap_or_else(PoisonError::into_inner);
        let more =
            held.saturating_add(held / 8 + OVERHEAD).saturating_sub(self.bytes.load(Relaxed));
        if more > self.budget.bytes - *drawn {
            refuse!(
                "{}; allow more memory, or ask for less",
                self.budget.shortfall(drawn.saturating_add(more))
            );
        }
        *drawn += more;
        self.bytes.fetch_add(more, Relaxed);
        Ok(())
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        *self.budget.drawn.lock().unwrap_or_else(PoisonError::into_inner) -= *self.bytes.get_mut();
        self.budget.returned.notify_all();
    }
}

/// What is free, and what our cgroup leaves, where the system says.
fn of_machine() -> Option<[Option<u64>; 2]> {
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
fn of_ulimit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let used = |key| status.split(key).nth(1)?.split_whitespace().next()?.parse::<u64>().ok();
    let left = |(resource, key)| {
        Some(getrlimit(resource).current?.saturating_sub(1024 * used(key).unwrap_or(0)))
    };
    [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(left).min()
}

#[cfg(not(any(target_os = "linux", target_os = "android", target_os = "freebsd")))]
fn of_ulimit() -> Option<u64> {
    None
}
