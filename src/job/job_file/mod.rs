//! Job files: a list of jobs in TOML. The main job is one too.
//!
//! A [`file::JobFile`] has its text read by the [`parser`], and runs its jobs as a batch, which
//! gives a [`report`].

pub(super) mod file;
mod parser;
pub(super) mod report;
