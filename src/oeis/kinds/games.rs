//! A game's values as a sequence: by the rows of a triangle, and along a line. Each is a [`Kind`],
//! followed by the [`Generator`] that it starts.

use std::ops::{Range, RangeInclusive};

use fearless_simd::Level;

use super::kind::{BYTES_PER_TERM, Generator, Kind, widen};
use crate::count::{largest_that_fits, limit_text};
use crate::error::{Result, refuse};
use crate::nimhof::{
    Band, BandTerms, Estimate, Game, Line, MAX_CELLS, ScanBytes, Size, Triangle, TriangleRows,
};

/// A game read by the rows of a triangle.
pub(in crate::oeis) struct AsTriangle<'a> {
    pub game: &'a Game,
    pub triangle: Triangle,
}

impl AsTriangle<'_> {
    /// The cost of the terms up to `last`, which is a valid index.
    fn estimate(&self, last: u64) -> Estimate {
        self.triangle.estimate(self.game, row_of(last)).unwrap_or_default()
    }
}

impl Kind for AsTriangle<'_> {
    fn offset(&self) -> u64 {
        0
    }

    fn reaches(&self, index: u64) -> bool {
        // The last row is not counted, as a single term of it may be all that is wanted.
        let fits = |row: u32| {
            let estimate = self.triangle.estimate(self.game, row);
            estimate.is_ok_and(|estimate| estimate.cells <= MAX_CELLS + u64::from(row) + 1)
        };
        index == 0 || (index <= MAX_CELLS && fits(row_of(index)))
    }

    fn indices(&self) -> RangeInclusive<u64> {
        0..=largest_that_fits(MAX_CELLS, |index| self.reaches(index)).unwrap_or(0)
    }

    fn fixed_bytes(&self, last: u64) -> u64 {
        let chunk_terms = Triangle::ROWS_PER_CHUNK * (u64::from(row_of(last)) + 1);
        chunk_terms * BYTES_PER_TERM
    }

    fn scan_bytes(&self, last: u64) -> ScanBytes {
        self.estimate(last).bytes
    }

    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64 {
        self.estimate(*indices.end()).cpu_nanos
    }

    fn start(&self, indices: RangeInclusive<u64>) -> Result<Box<dyn Generator>> {
        Ok(Box::new(self.triangle.rows(self.game, row_of(*indices.end()), Level::new())?))
    }
}

/// The number of the row of a triangle that holds a term.
fn row_of(index: u64) -> u32 {
    ((8 * index + 1).isqrt().div_ceil(2) - 1) as u32
}

impl Generator for TriangleRows {
    fn first_index(&self, _wanted: u64) -> u64 {
        0
    }

    fn advance(&mut self, _remaining: RangeInclusive<u64>) -> Result<Vec<u128>> {
        Ok(widen(self.next().unwrap_or_default()))
    }

    fn bytes(&self) -> u64 {
        TriangleRows::bytes(self)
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

    /// The cost of the terms up to `last`. It fails if they are past a limit.
    fn estimate(&self, last: u64) -> Result<Estimate> {
        self.band(0..=last)?.estimate().within_limit()
    }
}

impl Kind for AlongLine<'_> {
    fn offset(&self) -> u64 {
        0
    }

    /// Whether the largest grid holds the terms up to an index.
    fn reaches(&self, index: u64) -> bool {
        index == 0 || (index < Size::MAX_SIDE.into() && self.estimate(index).is_ok())
    }

    fn indices(&self) -> RangeInclusive<u64> {
        0..=largest_that_fits(Size::MAX_SIDE.into(), |index| self.reaches(index)).unwrap_or(0)
    }

    fn validate(&self) -> Result<()> {
        let line = self.line;
        if line.number() >= Some(Size::MAX_SIDE) {
            let limit = limit_text(Size::MAX_SIDE.into());
            refuse!("{line} is past the limit of a grid; choose a {} below {limit}", line.kind());
        }
        if self.estimate(0).is_err() {
            refuse!(
                "even the first term of {line} depends on too many cells; choose a nearer {}",
                line.kind()
            );
        }
        Ok(())
    }

    fn fixed_bytes(&self, last: u64) -> u64 {
        // One chunk can hold the whole line. Values have few digits, so budget a quarter of
        // `BYTES_PER_TERM`.
        last * BYTES_PER_TERM / 4
    }

    fn scan_bytes(&self, last: u64) -> ScanBytes {
        self.estimate(last).unwrap_or_default().bytes
    }

    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64 {
        self.estimate(*indices.end()).map_or(0.0, |estimate| estimate.cpu_nanos)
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
        BandTerms::fraction_done(self)
    }

    fn bytes(&self) -> u64 {
        BandTerms::bytes(self)
    }
}
