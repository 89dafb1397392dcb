//! The cells of a region in the order in which they are computed.
//!
//! A summary or a position needs no rows. So its cells never wait for their turn, and the memory is
//! that of the live lines in every game.

use fearless_simd::{Level, dispatch};

use super::estimate::Estimate;
use super::summary::Summary;
use crate::error::Result;
use crate::nimhof::engine::{Coordinates, CostFactors, RowSpans, Strip, StripPlan, Wavefront};
use crate::nimhof::spiral::plan::SpiralPlan;
use crate::nimhof::spiral::rings::{RingChunk, Rings};
use crate::nimhof::{Game, Region};

/// Yields a region's cells, and all that they depend on, a [`CellChunk`] at a time.
pub(crate) struct UnorderedCells(Source);

/// A computation, and the cells that are wanted of it.
enum Source {
    Piles(Box<Wavefront>, RowSpans),
    Spiral(Box<Rings>, Region),
}

impl UnorderedCells {
    pub fn new(game: &Game, region: Region) -> Result<Self> {
        Ok(Self(if let Some(spiral) = game.spiral() {
            let plan = SpiralPlan::of_region(game, spiral, region)?;
            Source::Spiral(Rings::new(plan, Level::new()).into(), region)
        } else {
            let plan = Self::plan(game, region)?;
            let wanted = RowSpans::new(&region.into(), plan.strip_coordinates());
            Source::Piles(Wavefront::new(plan, Level::new()).into(), wanted)
        }))
    }

    pub fn estimate(game: &Game, region: Region) -> Result<Estimate> {
        Ok(match game.spiral() {
            Some(spiral) => SpiralPlan::of_region(game, spiral, region)?.estimate(),
            None => Estimate::of(&Self::plan(game, region)?, &CostFactors::FITTED),
        })
    }

    /// The plan for a game of two piles.
    pub(in crate::nimhof) fn plan(game: &Game, region: Region) -> Result<StripPlan> {
        Ok(StripPlan::new(game, region.into(), Coordinates::ROWS)?.keeping_all())
    }

    /// The memory held now.
    pub fn bytes(&self) -> u64 {
        match &self.0 {
            Source::Piles(wavefront, _) => wavefront.bytes(),
            Source::Spiral(rings, _) => rings.bytes(),
        }
    }

    pub fn fraction_done(&self) -> f64 {
        match &self.0 {
            Source::Piles(wavefront, _) => wavefront.fraction_done(),
            Source::Spiral(rings, _) => rings.fraction_done(),
        }
    }

    /// Takes back the memory of a chunk, which is faster to fill than new memory.
    pub fn recycle(&mut self, chunk: CellChunk) {
        if let (Source::Piles(wavefront, _), Cells::Strip(strip, _)) = (&mut self.0, chunk.0) {
            wavefront.recycle(strip.values);
        }
    }
}

impl Iterator for UnorderedCells {
    type Item = CellChunk;

    fn next(&mut self) -> Option<CellChunk> {
        Some(CellChunk(match &mut self.0 {
            Source::Piles(wavefront, wanted) => Cells::Strip(wavefront.next()?, wanted.clone()),
            Source::Spiral(rings, wanted) => Cells::Rings(rings.next()?, *wanted),
        }))
    }
}

/// Some of the cells that [`UnorderedCells`] computes.
pub(crate) struct CellChunk(pub(super) Cells);

/// Some cells, and the cells that are wanted of all.
pub(super) enum Cells {
    Strip(Strip, RowSpans),
    Rings(RingChunk, Region),
}

impl CellChunk {
    /// The values of all cells, wanted or not.
    pub(in crate::nimhof) fn values(&self) -> &[u32] {
        match &self.0 {
            Cells::Strip(strip, _) => &strip.values,
            Cells::Rings(chunk, _) => &chunk.values,
        }
    }

    /// The summary of the cells that lie in the region.
    pub fn summary(&self) -> Summary {
        match &self.0 {
            Cells::Strip(strip, wanted) => summary_of_strip(strip, wanted),
            Cells::Rings(chunk, wanted) => summary_of_rings(chunk, *wanted),
        }
    }
}

fn summary_of(values: &[u32]) -> Summary {
    dispatch!(Level::new(), _simd => Summary::of(values))
}

fn summary_of_strip(strip: &Strip, region: &RowSpans) -> Summary {
    let mut summary = Summary::default();
    for line in strip.lines.clone() {
        let (columns, values) = strip.line(line);
        let wanted = region.columns(line);
        let values = &values[wanted.start.saturating_sub(columns.start)..][..wanted.len()];
        summary.merge(summary_of(values));
    }
    summary
}

fn summary_of_rings(chunk: &RingChunk, region: Region) -> Summary {
    let is_whole = chunk.spiral.within(chunk.spiral.radius_of(region)).is_ok_and(|it| it == region);
    if is_whole {
        return summary_of(&chunk.values);
    }
    let wanted = chunk.cells().filter(|&(cell, _)| region.contains(cell));
    summary_of(&Vec::from_iter(wanted.map(|(_, value)| value)))
}
