//! Compares files that others made, and nimsieve itself, with the mathematics.

mod allowance;
mod choice;
mod compare;
mod gaps;
pub(crate) mod heatmap;
pub(crate) mod identity;
mod judgement;
mod readings;
mod reals;
mod sample;
pub(crate) mod selftest;
mod slips;
mod subject;
mod survey;
pub(crate) mod tables;
#[cfg(test)]
mod tests;
mod verdict;
mod view;

pub(crate) use allowance::Allowance;
pub use verdict::{Fault, Verdict};
