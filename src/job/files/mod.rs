//! The files of jobs.

pub(super) mod input;
pub(super) mod output;
pub(super) mod paths;
