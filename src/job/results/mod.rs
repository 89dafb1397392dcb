//! What a job has found and made.
//!
//! A task returns an [`outcome`], which holds values. [`text`] and [`json`] are made from it last,
//! so the two cannot disagree. A [`report`] adds the notes and the files.

mod aligned;
mod board_text;
mod json;
pub mod outcome;
pub(super) mod report;
mod text;
