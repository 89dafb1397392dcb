//! A game on a spiral as a sequence: its values in the order of the cells, and the numbers of the
//! cells that have one value.

use std::ops::{Range, RangeInclusive};

use fearless_simd::Level;

use super::kind::{BYTES_PER_TERM, Generator, Kind, widen};
use crate::count::{counted, grouped};
use crate::error::{Result, refuse};
use crate::nimhof::{CHUNK_CELLS, Game, Rings, ScanBytes, Spiral, SpiralPlan, Zeros};

/// The last ring in which the cells of a value are sought. It is past the radius of a grid, as the
/// search keeps few values. The published b-file of A273059 ends in the ring 21,500.
const SEARCH_RADIUS: u32 = 25_000;
/// The number of rings without the value at which a search gives up, as nothing says that the value
/// comes again.
const MAX_RINGS_WITHOUT_VALUE: u32 = 1000;

/// The memory of a chunk of up to `terms` terms. They have half the digits of the longest.
fn chunk_bytes(terms: u64) -> u64 {
    terms.min(2 * CHUNK_CELLS as u64) * BYTES_PER_TERM / 2
}

/// The values along a spiral.
pub(in crate::oeis) struct AlongSpiral<'a> {
    pub game: &'a Game,
    pub spiral: Spiral,
}

impl AlongSpiral<'_> {
    fn plan(&self, last: u64) -> SpiralPlan {
        SpiralPlan::new(self.game, self.spiral, self.spiral.ring_of_number(last))
    }
}

impl Kind for AlongSpiral<'_> {
    fn indices(&self) -> RangeInclusive<u64> {
        0..=self.spiral.cells_within(Spiral::MAX_RADIUS) - 1
    }

    fn fixed_bytes(&self, last: u64) -> u64 {
        chunk_bytes(last + 1)
    }

    fn scan_bytes(&self, last: u64) -> ScanBytes {
        self.plan(last).estimate().bytes
    }

    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64 {
        self.plan(*indices.end()).estimate().cpu_nanos
    }

    fn start(&self, indices: RangeInclusive<u64>) -> Result<Box<dyn Generator>> {
        Ok(Box::new(Rings::new(self.plan(*indices.end()), Level::new())))
    }
}

impl Generator for Rings {
    fn first_index(&self, _wanted: u64) -> u64 {
        0
    }

    fn advance(&mut self, _remaining: RangeInclusive<u64>) -> Result<Vec<u128>> {
        Ok(self.next().map(|chunk| widen(chunk.values)).unwrap_or_default())
    }

    fn bytes(&self) -> u64 {
        Rings::bytes(self)
    }
}

/// The numbers of the cells of a spiral that have a value.
pub(in crate::oeis) struct PlacesOnSpiral<'a> {
    pub game: &'a Game,
    pub spiral: Spiral,
    pub value: u32,
}

impl PlacesOnSpiral<'_> {
    fn plan(&self, radius: u32) -> SpiralPlan {
        SpiralPlan::new(self.game, self.spiral, radius).up_to_value(self.value)
    }

    /// The plan of the rings that are likely to hold the terms up to `last`. A ring has about one
    /// such cell if a rule has no bound. Otherwise one of each few cells is such.
    fn likely_plan(&self, last: u64) -> SpiralPlan {
        let radius = if self.game.rules().iter().any(|rule| rule.bound().is_none()) {
            last + u64::from(self.value)
        } else {
            let cells_per_term = u64::from(self.game.most_moves_within(SEARCH_RADIUS)) + 1;
            self.spiral.ring_of_number(last.saturating_mul(cells_per_term)).into()
        };
        self.plan(radius.min(SEARCH_RADIUS.into()) as u32)
    }
}

impl Kind for PlacesOnSpiral<'_> {
    fn indices(&self) -> RangeInclusive<u64> {
        0..=self.plan(SEARCH_RADIUS).most_cells_of_a_value() - 1
    }

    fn validate(&self) -> Result<()> {
        let moves = self.game.most_moves_within(SEARCH_RADIUS);
        if self.value > moves {
            let moves = counted(moves.into(), "move");
            refuse!("a cell has at most {moves}, so none has that value; choose a smaller one");
        }
        Zeros::require_value(self.value)
    }

    fn fixed_bytes(&self, _last: u64) -> u64 {
        chunk_bytes(*self.indices().end())
    }

    fn scan_bytes(&self, last: u64) -> ScanBytes {
        ScanBytes {
            likely: self.likely_plan(last).estimate().bytes.likely,
            most: self.plan(SEARCH_RADIUS).estimate().bytes.most,
        }
    }

    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64 {
        self.likely_plan(*indices.end()).estimate().cpu_nanos
    }

    fn start(&self, _indices: RangeInclusive<u64>) -> Result<Box<dyn Generator>> {
        let rings = Rings::new(self.plan(SEARCH_RADIUS), Level::new());
        Ok(Box::new(SpiralSearch {
            rings,
            value: self.value,
            rings_done: 0,
            rings_at_last_find: 0,
        }))
    }
}

struct SpiralSearch {
    rings: Rings,
    value: u32,
    rings_done: u32,
    /// What `rings_done` was after the last chunk that had the value.
    rings_at_last_find: u32,
}

impl Generator for SpiralSearch {
    fn first_index(&self, _wanted: u64) -> u64 {
        0
    }

    fn advance(&mut self, remaining: RangeInclusive<u64>) -> Result<Vec<u128>> {
        if self.rings_done - self.rings_at_last_find >= MAX_RINGS_WITHOUT_VALUE {
            refuse!(
                "the search gives up after {} rings without the value {}, at the radius {} and with {}; ask for no more, or list all values further out with 'nimsieve seq'",
                grouped(MAX_RINGS_WITHOUT_VALUE),
                self.value,
                grouped(self.rings_done - 1),
                counted(*remaining.start(), "term")
            );
        }
        let Some(chunk) = self.rings.next() else {
            refuse!(
                "the search ends at the radius {}, with only {}; ask for no more than those",
                grouped(self.rings_done - 1),
                counted(*remaining.start(), "term")
            );
        };
        let found = chunk.numbered().filter(|&(_, value)| value == self.value);
        let terms = widen(found.map(|(number, _)| number));
        self.rings_done = chunk.rings.end;
        if !terms.is_empty() {
            self.rings_at_last_find = self.rings_done;
        }
        Ok(terms)
    }

    /// The fraction of the terms that are found, or of the whole search if that is more.
    fn fraction_done(&self, all: Range<u64>, next: u64) -> f64 {
        ((next - all.start) as f64 / (all.end - all.start) as f64).max(self.rings.fraction_done())
    }

    fn bytes(&self) -> u64 {
        self.rings.bytes()
    }

    fn nanos_spent(&self) -> Option<f64> {
        Some(self.rings.nanos_spent())
    }
}
