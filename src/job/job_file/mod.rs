//! Job files: a list of jobs in TOML. The main job is one too.
//!
//! The [`parser`] reads the text of a [`file::JobFile`], one [`table`] at a time, and adds
//! the [`defaults`]. Its jobs run as a batch, which gives a [`report`].

mod defaults;
pub(super) mod file;
mod parser;
pub(super) mod report;
mod table;
