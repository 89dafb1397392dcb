//! The three ways to read a game as a sequence: by antidiagonals, along a line, and as the places
//! of a value. Each is a [`Kind`], followed by the [`Generator`] that it starts.

use std::ops::{Range, RangeInclusive};

use fearless_simd::Level;

use super::kind::{BYTES_PER_TERM, Generator, Kind, MAX_CHUNK_TERMS, widen};
use crate::count::limit_text;
use crate::error::{Result, refuse};
use crate::nimhof::{Antidiagonals, Band, BandTerms, Game, Line, MAX_CELLS, Size, Zeros};

/// A game read by antidiagonals: T(d,0), T(d-1,1), ..., T(0,d) for d = 0, 1, 2, ...
pub(in crate::oeis) struct ByAntidiagonals<'a>(pub &'a Game);

impl Kind for ByAntidiagonals<'_> {
    fn description(&self) -> String {
        format!("NimHof {}, by antidiagonals", self.0)
    }

    fn indices(&self) -> RangeInclusive<u64> {
        0..=MAX_CELLS
    }

    fn peak_bytes(&self, last: u64) -> u64 {
        let square = square_up_to(last);
        let chunk_terms = Antidiagonals::PER_CHUNK * u64::from(square.width());
        Antidiagonals::peak_bytes(self.0, square) + chunk_terms * BYTES_PER_TERM
    }

    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64 {
        Antidiagonals::cpu_nanos(self.0, square_up_to(*indices.end()))
    }

    fn start(&self, indices: RangeInclusive<u64>) -> Result<Box<dyn Generator>> {
        Ok(Box::new(Antidiagonals::new(self.0, square_up_to(*indices.end()), Level::new())))
    }
}

/// The square whose whole antidiagonals reach the index `last`.
fn square_up_to(last: u64) -> Size {
    let antidiagonals = (8 * last + 1).isqrt().div_ceil(2);
    Size::from_counts(antidiagonals, antidiagonals).expect("the index was validated")
}

impl Generator for Antidiagonals {
    fn first_index(&self, _wanted: u64) -> u64 {
        0
    }

    fn advance(&mut self, _remaining: RangeInclusive<u64>) -> Result<Vec<u128>> {
        Ok(widen(self.next().unwrap_or_default()))
    }

    fn bytes(&self) -> u64 {
        Antidiagonals::bytes(self)
    }
}

/// A game read along a row, a column or the diagonal.
pub(in crate::oeis) struct AlongLine<'a> {
    pub game: &'a Game,
    pub line: Line,
}

impl AlongLine<'_> {
    fn band(&self, indices: RangeInclusive<u64>) -> Result<Band> {
        Band::new(self.game, self.line, 0, indices)
    }
}

impl Kind for AlongLine<'_> {
    fn description(&self) -> String {
        format!("the {} {} of NimHof {}", self.line.kind(), self.line, self.game)
    }

    /// The indices of as many terms as the largest grid holds.
    fn indices(&self) -> RangeInclusive<u64> {
        let terms = match self.line.number() {
            Some(number) => (MAX_CELLS / (u64::from(number) + 1)).min(Size::MAX_SIDE.into()),
            None => MAX_CELLS.isqrt(),
        };
        0..=terms - 1
    }

    fn validate(&self) -> Result<()> {
        let line = self.line;
        if line.number() >= Some(Size::MAX_SIDE) {
            let limit = limit_text(Size::MAX_SIDE.into());
            refuse!("{line} is past the limit of a grid; choose a {} below {limit}", line.kind());
        }
        Ok(())
    }

    fn peak_bytes(&self, last: u64) -> u64 {
        // One chunk can hold the whole line, but its terms are short.
        let chunk_bytes = last * BYTES_PER_TERM / 4;
        self.band(0..=last).map_or(0, |band| band.peak_bytes() + chunk_bytes)
    }

    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64 {
        self.band(indices).map_or(0.0, |band| band.cpu_nanos())
    }

    fn start(&self, indices: RangeInclusive<u64>) -> Result<Box<dyn Generator>> {
        Ok(Box::new(self.band(indices)?.terms()))
    }
}

impl Generator for BandTerms {
    fn advance(&mut self, _remaining: RangeInclusive<u64>) -> Result<Vec<u128>> {
        let lines = BandTerms::advance(self).unwrap_or_default();
        Ok(widen(lines.into_iter().flatten()))
    }

    /// The fraction of the grid that is done. The terms cannot tell it, as those of a row all come
    /// at the end.
    fn fraction_done(&self, _all: Range<u64>, _next: u64) -> f64 {
        self.tiles.fraction_done()
    }

    fn bytes(&self) -> u64 {
        self.tiles.bytes()
    }
}

/// The y at which each column holds a value.
pub(in crate::oeis) struct PlacesOfValue<'a> {
    pub game: &'a Game,
    pub value: u32,
}

impl Kind for PlacesOfValue<'_> {
    fn description(&self) -> String {
        match self.value {
            0 => format!("the y of the zero in column n of NimHof {}", self.game),
            value => format!("the y of the value {value} in column n of NimHof {}", self.game),
        }
    }

    fn indices(&self) -> RangeInclusive<u64> {
        0..=Zeros::MAX_X
    }

    fn validate(&self) -> Result<()> {
        Zeros::require_row_and_column_rules(self.game)?;
        Zeros::require_value(self.value)
    }

    fn peak_bytes(&self, last: u64) -> u64 {
        // These terms have half the digits of the longest terms.
        let chunk_bytes = MAX_CHUNK_TERMS * BYTES_PER_TERM / 2;
        Zeros::peak_bytes(self.game, self.value, last).saturating_add(chunk_bytes)
    }

    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64 {
        Zeros::cpu_nanos(self.game, self.value, *indices.end())
    }

    fn start(&self, indices: RangeInclusive<u64>) -> Result<Box<dyn Generator>> {
        /// The most rules with which a chunk has its full length. More rules, or a value above 0,
        /// shorten the chunks, so that progress still shows.
        const USUAL_RULES: usize = 4;
        let rules = self.game.rules().len().max(USUAL_RULES);
        let chunk_columns =
            USUAL_RULES * MAX_CHUNK_TERMS as usize / rules / (self.value as usize + 1);
        let zeros = Zeros::of_value(self.game, self.value, (*indices.end()).max(1))?;
        Ok(Box::new(ColumnSearch { zeros, chunk_columns }))
    }
}

struct ColumnSearch {
    zeros: Zeros,
    chunk_columns: usize,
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
