//! The options of jobs.

pub(super) mod outputs;
pub(super) mod plot;
