//! The time and the memory that one check may take. All its work is counted here, before it is done.

use std::cell::Cell;

use crate::error::Result;
use crate::progress::Progress;
use crate::read::{Unreadable, malformed};

/// Nanoseconds of one core: for any file, for each number in it, and at most.
const LEAST: f64 = 20e9;
const EACH: f64 = 20e6;
const MOST: f64 = 200e9;
/// The most for one trial of a layout.
pub(super) const TRIFLE: f64 = 2e8;

pub(crate) struct Allowance<'a> {
    /// Asks for this many bytes of memory.
    pub reserve: &'a dyn Fn(u64) -> Result<()>,
    pub progress: &'a dyn Progress,
    spent: Cell<f64>,
}

impl<'a> Allowance<'a> {
    pub fn new(reserve: &'a dyn Fn(u64) -> Result<()>, progress: &'a dyn Progress) -> Self {
        Self { reserve, progress, spent: Cell::new(0.0) }
    }

    /// The work that is left for a file of so many numbers.
    pub(super) fn left(&self, numbers: u64) -> f64 {
        (LEAST + EACH * numbers as f64).min(MOST) - self.spent.get()
    }

    pub(super) fn spend(&self, work: f64, numbers: u64) -> Result<(), Unreadable> {
        if work > self.left(numbers) {
            malformed!(
                "it lies so far out that its work is past the limit of a check; check a shorter or an earlier part"
            );
        }
        self.spent.set(self.spent.get() + work);
        Ok(())
    }
}
