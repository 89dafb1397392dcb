//! Starts the threads that do the work.

use nimsieve::{Error, Result};

/// Starts rayon's global pool with `count` threads, or else with one for each core.
pub fn start(count: Option<u16>) -> Result<()> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    share_one_heap_if_limited();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count.unwrap_or(0).into());
    pool.build_global().map_err(|error| {
        Error::Invalid(format!("cannot start the threads: {error}; use fewer with --threads"))
    })
}

/// Makes all threads share one heap under `ulimit -v`.
///
/// Otherwise glibc sets aside 64 MiB of addresses for each thread. On two threads the main job then
/// needs a limit of over 300 MB and not 150, and some limits leave nothing even for an error.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "no safe library sets this option")]
fn share_one_heap_if_limited() {
    use rustix::process::{Resource, getrlimit};

    if getrlimit(Resource::As).current.is_some() {
        // SAFETY: the call takes two integers, and no other thread has been started.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}
