//! A game's zeros, or its cells with another value, as a sequence: the place in each line of the
//! search.

use std::ops::RangeInclusive;

use super::kind::{BYTES_PER_TERM, Generator, Kind, MAX_CHUNK_TERMS, widen};
use crate::error::Result;
use crate::nimhof::{Game, SearchDirection, Zeros};

/// The memory of a chunk of places, which have half the digits of the longest terms.
pub(super) const CHUNK_BYTES: u64 = MAX_CHUNK_TERMS * BYTES_PER_TERM / 2;

/// The y at which each column holds a value, or the x at which each row does.
pub(in crate::oeis) struct PlacesOfValue<'a> {
    pub game: &'a Game,
    pub value: u32,
}

impl Kind for PlacesOfValue<'_> {
    fn indices(&self) -> RangeInclusive<u64> {
        0..=Zeros::MAX_X
    }

    fn validate(&self) -> Result<()> {
        SearchDirection::of(self.game)?;
        Zeros::require_value(self.value)
    }

    fn fixed_bytes(&self, last: u64) -> u64 {
        Zeros::peak_bytes(self.game, self.value, last).saturating_add(CHUNK_BYTES)
    }

    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64 {
        Zeros::cpu_nanos(self.game, self.value, *indices.end())
    }

    fn start(&self, indices: RangeInclusive<u64>) -> Result<Box<dyn Generator>> {
        Ok(Box::new(ColumnSearch::new(self.game, self.value, (*indices.end()).max(1))?))
    }
}

pub(super) struct ColumnSearch {
    pub zeros: Zeros,
    pub chunk_columns: usize,
}

impl ColumnSearch {
    pub fn new(game: &Game, value: u32, last_line: u64) -> Result<Self> {
        /// The most rules with which a chunk has its full length. More rules, or a value above 0,
        /// shorten the chunks, so that progress still shows.
        const USUAL_RULES: usize = 4;
        let rules = game.rules().len().max(USUAL_RULES);
        let chunk_columns = USUAL_RULES * MAX_CHUNK_TERMS as usize / rules / (value as usize + 1);
        Ok(Self { zeros: Zeros::of_value(game, value, last_line)?, chunk_columns })
    }
}

impl Generator for ColumnSearch {
    fn first_index(&self, _wanted: u64) -> u64 {
        0
    }

    fn advance(&mut self, _remaining: RangeInclusive<u64>) -> Result<Vec<u128>> {
        Ok(widen(self.zeros.by_ref().take(self.chunk_columns)))
    }

    fn nanos_spent(&self) -> Option<f64> {
        Some(self.zeros.nanos_spent())
    }
}
