//! The results of jobs.

pub(super) mod json;
pub mod outcome;
pub(super) mod text;
