//! The two promises: what worked with a release, and what was stored with it, still works.
//!
//! `tests/release` has a folder for each release, with files that it wrote or read and a transcript
//! of its commands.

mod pictures;
mod stored;
mod transcripts;
