//! Helpers for the property tests in the `tests.rs` of each folder.

use proptest::test_runner::{Config, RngSeed};

/// So many cases, which are the same on every run.
pub(crate) fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(307_296),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Runs `work` on a pool of its own.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.build().unwrap().install(work)
}
