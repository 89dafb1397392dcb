//! The runtime of jobs.

pub(super) mod memory;
pub(super) mod series;
pub(super) mod task;
