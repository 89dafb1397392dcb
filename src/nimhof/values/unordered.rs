//! The cells of a region in the order in which they are computed.
//!
//! A summary or a position needs no rows. So its cells never wait for their turn, and the memory is
//! that of the live lines in every game.

use fearless_simd::{Level, dispatch};

use super::estimate::Estimate;
use super::summary::Summary;
use crate::error::Result;
use crate::nimhof::engine::{Coordinates, CostFactors, RowSpans, Strip, StripPlan, Wavefront};
use crate::nimhof::{Game, Region};

/// Yields a region's cells, and all that they depend on, a [`CellChunk`] at a time.
pub(crate) struct UnorderedCells {
    wavefront: Wavefront,
    region: RowSpans,
}

impl UnorderedCells {
    pub fn new(game: &Game, region: Region) -> Result<Self> {
        let plan = Self::plan(game, region)?;
        let region = RowSpans::new(&region.into(), plan.strip_coordinates());
        Ok(Self { wavefront: Wavefront::new(plan, Level::new()), region })
    }

    pub fn estimate(game: &Game, region: Region) -> Result<Estimate> {
        Ok(Estimate::of(&Self::plan(game, region)?, &CostFactors::FITTED))
    }

    pub(in crate::nimhof) fn plan(game: &Game, region: Region) -> Result<StripPlan> {
        Ok(StripPlan::new(game, region.into(), Coordinates::ROWS)?.keeping_all())
    }

    /// The memory held now.
    pub fn bytes(&self) -> u64 {
        self.wavefront.bytes()
    }

    pub fn fraction_done(&self) -> f64 {
        self.wavefront.fraction_done()
    }

    /// Takes back the memory of a chunk, which is faster to fill than new memory.
    pub fn recycle(&mut self, chunk: CellChunk) {
        self.wavefront.recycle(chunk.strip.values);
    }
}

impl Iterator for UnorderedCells {
    type Item = CellChunk;

    fn next(&mut self) -> Option<CellChunk> {
        Some(CellChunk { strip: self.wavefront.next()?, region: self.region.clone() })
    }
}

/// Some of the cells that [`UnorderedCells`] computes.
pub(crate) struct CellChunk {
    pub(in crate::nimhof) strip: Strip,
    region: RowSpans,
}

impl CellChunk {
    /// The summary of the cells that lie in the region.
    pub fn summary(&self) -> Summary {
        let mut summary = Summary::default();
        for line in self.strip.lines.clone() {
            let (columns, values) = self.strip.line(line);
            let wanted = self.region.columns(line);
            let values = &values[wanted.start.saturating_sub(columns.start)..][..wanted.len()];
            summary.merge(dispatch!(Level::new(), _simd => Summary::of(values)));
        }
        summary
    }
}
