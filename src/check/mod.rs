//! Compares files with the mathematics.
//!
//! `job` calls [`check`] with a [`Checker`]: the bytes of a file, its [`options`], an [`Allowance`]
//! of work, and nimsieve's own [`commands`]. [`dispatch`] tells which kind of file it is, and hands
//! it to [`table`], [`entries`], [`report`] or [`picture`]. Each gives a [`Verdict`].

mod allowance;
mod checker;
pub(crate) mod commands;
mod dispatch;
mod entries;
mod names;
pub(crate) mod options;
pub(crate) mod picture;
pub(crate) mod report;
mod table;
mod verdict;

pub(crate) use allowance::Allowance;
pub(crate) use checker::Checker;
pub(crate) use dispatch::{Checked, check, is_picture};
pub use verdict::{Conclusion, Fault, Verdict};
