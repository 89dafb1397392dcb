//! The time and the memory that one check may take, so that no file can keep it busy for long.
//!
//! All work is counted here before it is done, by its estimate. So a file is refused at once, and
//! at the same point on every machine.

use std::cell::Cell;

use crate::error::Result;
use crate::nimhof::{Game, Grid, RowOrder, RowTiles};
use crate::progress::Progress;
use crate::read::{Unreadable, malformed};

/// The nanoseconds of one core that any file may take: enough for one f(k) near 2 × 10^17.
const BASE_NANOS: f64 = 20e9;
/// The nanoseconds that each number of a file adds to its allowance, so that a long table may reach
/// indices as large as a short one.
const NANOS_PER_NUMBER: f64 = 20e6;
/// The most nanoseconds for any file: about as long as someone waits for a check.
const MAX_NANOS: f64 = 200e9;

/// A callback that asks for a number of bytes of memory.
type Reserve<'a> = &'a (dyn Fn(u64) -> Result<()> + Sync);

pub(crate) struct Allowance<'a> {
    reserve: Reserve<'a>,
    pub progress: &'a dyn Progress,
    /// The memory that the check holds until it ends.
    held_bytes: Cell<u64>,
    /// The most that `allowed_nanos` is raised to.
    max_nanos: f64,
    allowed_nanos: Cell<f64>,
    spent_nanos: Cell<f64>,
    has_run_out: Cell<bool>,
}

impl<'a> Allowance<'a> {
    pub fn new(reserve: Reserve<'a>, progress: &'a dyn Progress) -> Self {
        Self {
            reserve,
            progress,
            held_bytes: Cell::new(0),
            max_nanos: MAX_NANOS,
            allowed_nanos: Cell::new(BASE_NANOS),
            has_run_out: Cell::new(false),
            spent_nanos: Cell::new(0.0),
        }
    }

    /// A copy of this allowance with none of its time spent.
    pub fn renewed(&self) -> Self {
        let allowed_nanos = self.allowed_nanos.clone();
        Self {
            allowed_nanos,
            held_bytes: self.held_bytes.clone(),
            spent_nanos: Cell::new(0.0),
            has_run_out: Cell::new(false),
            ..*self
        }
    }

    /// A new allowance of just `nanos` nanoseconds for a trial, which shows no progress.
    pub fn for_trial(&self, nanos: f64) -> Self {
        Self { max_nanos: nanos, allowed_nanos: Cell::new(nanos), ..Self::new(self.reserve, &()) }
    }

    /// Raises the allowed time to what a file with `numbers` numbers or pixels may take.
    pub fn allow_for(&self, numbers: u64) {
        let nanos = (BASE_NANOS + NANOS_PER_NUMBER * numbers as f64).min(self.max_nanos);
        self.allowed_nanos.set(nanos.max(self.allowed_nanos.get()));
    }

    pub fn spend(&self, nanos: f64) -> Result<(), Unreadable> {
        let spent = self.spent_nanos.get() + nanos;
        if spent > self.allowed_nanos.get() {
            self.has_run_out.set(true);
            malformed!(
                "it lies so far out that its work is past the limit of a check; check a shorter or an earlier part"
            );
        }
        self.spent_nanos.set(spent);
        Ok(())
    }

    /// Whether some work has been refused for its time.
    pub fn has_run_out(&self) -> bool {
        self.has_run_out.get()
    }

    pub fn spent_nanos(&self) -> f64 {
        self.spent_nanos.get()
    }

    /// Makes sure that the check may take `bytes` of memory for a while, besides what it holds.
    pub fn reserve(&self, bytes: u64) -> Result<(), Unreadable> {
        Ok((self.reserve)(self.held_bytes.get().saturating_add(bytes))?)
    }

    /// Makes sure that the check may take `bytes` more memory until it ends.
    pub fn hold(&self, bytes: u64) -> Result<(), Unreadable> {
        self.reserve(bytes)?;
        self.held_bytes.set(self.held_bytes.get() + bytes);
        Ok(())
    }

    /// A watch on the memory of `scans` scans that run side by side.
    pub fn watch(&self, scans: usize) -> MemoryWatch<'a> {
        MemoryWatch { reserve: self.reserve, held_bytes: self.held_bytes.get(), scans }
    }
}

/// Stops a scan of a grid that outgrows the memory, as its estimate may be too low.
#[derive(Clone, Copy)]
pub(crate) struct MemoryWatch<'a> {
    reserve: Reserve<'a>,
    held_bytes: u64,
    scans: usize,
}

impl<'a> MemoryWatch<'a> {
    /// Some rows as row-tiles, of which some are empty. Their estimate must have passed.
    pub fn tiles(
        self,
        game: &Game,
        order: RowOrder,
    ) -> impl Iterator<Item = Result<Grid, Unreadable>> + use<'a> {
        let mut tiles = RowTiles::in_order(game, order).expect("the estimate has passed");
        std::iter::from_fn(move || {
            let tile = tiles.advance()?;
            let reserved = (self.reserve)(self.held_bytes + tiles.bytes() * self.scans as u64);
            Some(reserved.map(|()| tile).map_err(Unreadable::from))
        })
    }
}
