//! Compares files with the mathematics.
//!
//! [`table`] checks a file of numbers, and [`picture`] a heatmap. Both get its bytes from `job`,
//! what the user says of it as a [`declaration`], and an [`Allowance`] of work. Both give a
//! [`Verdict`], as does [`report`] for what a command printed.

mod allowance;
pub(crate) mod declaration;
pub(crate) mod picture;
pub(crate) mod report;
pub(crate) mod table;
mod verdict;

pub(crate) use allowance::Allowance;
pub use verdict::{Fault, Verdict};
