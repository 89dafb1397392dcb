//! Keeps glibc's allocator from wasting a limited address space. `main` calls this before all else.

/// Restarts the program with one heap for all threads, if its address space is limited.
///
/// Otherwise glibc reserves 64 MiB of addresses for each thread, at a moment that cannot be
/// foreseen. Under `ulimit -v` that spoils every estimate of memory.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn share_if_limited() {
    use std::env;
    use std::os::unix::process::CommandExt;

    use rustix::process::{Resource, getrlimit};

    const MAX_HEAPS_VARIABLE: &str = "MALLOC_ARENA_MAX";
    if getrlimit(Resource::As).current.is_some()
        && env::var_os(MAX_HEAPS_VARIABLE).is_none()
        && let Ok(program) = env::current_exe()
    {
        // `exec` returns only if it fails, and then the program goes on unchanged.
        let _ = std::process::Command::new(program)
            .args(env::args_os().skip(1))
            .env(MAX_HEAPS_VARIABLE, "1")
            .exec();
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn share_if_limited() {}
