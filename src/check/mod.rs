//! Compares files with the mathematics.
//!
//! `job` calls [`check`] with a [`Checker`]: the bytes of a file, what the user says of it as a
//! [`declaration`], an [`Allowance`] of work, and nimsieve's own [`commands`]. [`dispatch`] tells
//! which kind of file it is, and hands it to [`table`], [`report`] or [`picture`]. Each gives a
//! [`Verdict`]. If the options do not say enough to read the file, [`advice`] looks for some that
//! do.

mod advice;
mod allowance;
mod checker;
pub(crate) mod commands;
pub(crate) mod declaration;
mod dispatch;
mod names;
pub(crate) mod picture;
pub(crate) mod report;
mod table;
mod verdict;

pub(crate) use advice::check;
pub(crate) use allowance::Allowance;
pub(crate) use checker::Checker;
pub(crate) use dispatch::{Checked, is_picture};
pub use verdict::{Conclusion, Fault, Verdict};
