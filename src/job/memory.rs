//! How much memory a job may take.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::error::{Error, Refusal, Result, refuse};

/// The most for one job on any machine.
const LIMIT: u64 = 16 << 30;

/// What any job takes besides its estimate: buffers, fonts, and the allocator's slack.
pub(super) const OVERHEAD: u64 = 8 << 20;

/// The addresses that a new thread reserves for its stack, and for a heap of its own.
const STACK_ADDRESSES: u64 = 2 << 20;
const HEAP_ADDRESSES: u64 = 64 << 20;

#[derive(Clone, Copy)]
pub(super) struct Memory {
    pub bytes: u64,
    /// Who sets that limit.
    source: &'static str,
    counts_addresses: bool,
}

impl Memory {
    pub fn available() -> Self {
        // The pool's threads reserve their heaps on first use, which must be before we measure.
        rayon::broadcast(|_| std::hint::black_box(Box::new(0u8)));
        let Machine {
            free,
            cgroup,
            mapped,
        } = Machine::look().unwrap_or_default();
        let addresses = address_limit().map(|limit| limit.saturating_sub(mapped));
        let limits = [
            (free, "the machine has free"),
            (cgroup, "its cgroup allows"),
            (addresses, "ulimit leaves"),
        ];
        let known = limits
            .into_iter()
            .filter_map(|(bytes, source)| Some((bytes?, source)));
        let (bytes, source) = known.fold((LIMIT, "is the limit"), Ord::min);
        Self {
            bytes: bytes.saturating_sub(OVERHEAD),
            source,
            counts_addresses: addresses.is_some(),
        }
    }

    /// What is left when others take `bytes`.
    pub fn less(mut self, bytes: u64) -> Self {
        self.bytes = self.bytes.saturating_sub(bytes);
        self
    }

    /// What one more thread takes from it.
    pub fn thread_cost(&self) -> u64 {
        let shares_heap = std::env::var_os("MALLOC_ARENA_MAX").is_some_and(|heaps| heaps == "1");
        u64::from(self.counts_addresses)
            * (STACK_ADDRESSES + u64::from(!shares_heap) * HEAP_ADDRESSES)
    }

    /// Refuses an `estimate` that does not fit, with an option that would.
    pub fn admit(
        &self,
        estimate: u64,
        smaller: impl FnOnce() -> Option<(&'static str, String)>,
    ) -> Result<(), Refusal> {
        if estimate <= self.bytes {
            return Ok(());
        }
        let (need, have, source) = (amount(estimate), amount(self.bytes), self.source);
        let cause = format!("this needs about {need} of memory, past the {have} that {source}");
        match smaller() {
            Some((option, value)) => refuse!(option => "{cause}; --{option} {value} would fit"),
            None => Err(Error::Invalid(format!(
                "{cause}; allow more memory, use fewer --threads, or ask for less"
            ))
            .into()),
        }
    }

    /// Stops a job that has outgrown its estimate, well before the allocator would.
    pub fn watch(&self, held: u64) -> Result<()> {
        if held + held / 8 > self.bytes {
            refuse!(
                "this game outgrew the {} of memory that {}; ask for a smaller size",
                amount(self.bytes),
                self.source
            );
        }
        Ok(())
    }
}

/// What the system says, where it does.
#[derive(Default)]
struct Machine {
    free: Option<u64>,
    cgroup: Option<u64>,
    /// The address space that we use already.
    mapped: u64,
}

impl Machine {
    fn look() -> Option<Self> {
        let (mut system, us) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
        system.refresh_memory();
        let only_memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[us]), false, only_memory);
        let process = system.process(us)?;
        let cgroup = process.cgroup_limits().or_else(|| system.cgroup_limits());
        Some(Self {
            free: Some(system.available_memory()).filter(|&bytes| bytes > 0),
            // Its own figure for free memory leaves out the file cache, which would give way.
            cgroup: cgroup.map(|cgroup| cgroup.total_memory.saturating_sub(cgroup.rss)),
            mapped: process.virtual_memory(),
        })
    }
}

fn amount(bytes: u64) -> String {
    match bytes + OVERHEAD {
        bytes @ ..1_073_741_824 => format!("{} MiB", bytes >> 20),
        bytes => format!("{:.1} GiB", bytes as f64 / f64::from(1 << 30)),
    }
}

/// The lesser of `ulimit -v` and `ulimit -d`.
#[cfg(any(target_os = "linux", target_os = "android", target_os = "freebsd"))]
fn address_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data]
        .into_iter()
        .filter_map(|resource| getrlimit(resource).current)
        .min()
}

#[cfg(not(any(target_os = "linux", target_os = "android", target_os = "freebsd")))]
fn address_limit() -> Option<u64> {
    None
}
