//! What a job has found and made.
//!
//! A task returns an [`outcome`], which holds values. [`text`] and [`json`] are made from it last,
//! so the two cannot disagree. Its [`tables`] can also be LaTeX.
//! A [`report`] adds the notes and the files.

mod board_text;
mod json;
pub mod outcome;
pub(super) mod report;
mod table;
pub(super) mod tables;
mod text;
mod zeros_text;
