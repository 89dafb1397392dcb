//! Other interpretations of a table that has a fault, tried within a limit on their work.
//!
//! A trial never gives a verdict. It can only lead to [`advice`](super::advice), or name one of the
//! [`systematic`](super::systematic) errors.

use std::cell::Cell;

use super::examination::Examination;
use super::interpretation::Interpretation;
use super::placement;
use crate::check::Allowance;
use crate::read::table::{Extent, Table};

/// The nanoseconds that one trial may take: enough to look for the window of an array. A wrong
/// layout may take values for indices, which are then large and costly.
const NANOS_PER_TRIAL: f64 = 3e8;
/// The nanoseconds that all trials together may take, as the user waits for the verdict.
const NANOS_OF_ALL: f64 = 3e9;
/// What is added to both limits for each nanosecond of the check itself. Flavius's sieve takes up
/// to 1.33 times as long as the Mancala sieve.
const NANOS_PER_NANO_OF_CHECK: f64 = 1.5;

/// The most trials of a search that go on to the whole table, as each takes as long as the check.
pub(super) const MAX_FINALISTS: usize = 3;

pub(super) struct Trials<'a> {
    pub table: &'a Table<'a>,
    allowance: &'a Allowance<'a>,
    nanos_per_trial: f64,
    nanos_left: Cell<f64>,
}

impl<'a> Trials<'a> {
    /// Prepares the trials after a check that took its work from `allowance`.
    pub fn new(table: &'a Table<'a>, allowance: &'a Allowance<'a>) -> Self {
        let more = NANOS_PER_NANO_OF_CHECK * allowance.spent_nanos();
        let nanos_left = Cell::new(NANOS_OF_ALL + more);
        Self { table, allowance, nanos_per_trial: NANOS_PER_TRIAL + more, nanos_left }
    }

    /// Examines the head of the table. Returns `None` if it cannot be read so, or is too much work.
    pub fn of_head(&self, meant: Interpretation) -> Option<Examination> {
        let allowance = self.allowance.for_trial(self.nanos_per_trial.min(self.nanos_left.get()));
        let extent =
            if meant.reading.goes_past_head(self.table) { Extent::Head } else { Extent::Whole };
        let outcome = placement::examine(self.table, meant, extent, &allowance);
        self.nanos_left.set(self.nanos_left.get() - allowance.spent_nanos());
        outcome.ok()
    }

    /// Goes on from the examination of the head to that of the whole table.
    pub fn of_whole(&self, head: Examination) -> Option<Examination> {
        if !head.meant.reading.goes_past_head(self.table) {
            return Some(head);
        }
        placement::examine(self.table, head.meant, Extent::Whole, &self.allowance.renewed()).ok()
    }
}
