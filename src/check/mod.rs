//! Compares files that others made, and nimsieve itself, with the mathematics.

mod allowance;
pub(crate) mod declaration;
pub(crate) mod picture;
pub(crate) mod selftest;
pub(crate) mod table;
mod verdict;

pub(crate) use allowance::Allowance;
pub use verdict::{Fault, Verdict};
