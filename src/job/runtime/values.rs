//! The pipeline: a task's values, which it goes through once to measure them and again to draw
//! them.
//!
//! Each time through is a *scan*. The first writes the tables and finds the ranges that a picture
//! needs. For the later ones the values are kept if they are few, and else computed again. In a
//! scan that computes, the next chunk is computed while the last is being encoded and written.

use super::context::Context;
use crate::error::Result;
use crate::nimhof::{
    BandTerms, CellChunk, ComparedTile, ComparedTiles, Grid, RowTiles, UnorderedCells,
};
use crate::oeis::{Chunk, Terms};

/// The most bytes of values that are kept for later scans. All values of the main job fit.
const MAX_KEPT_BYTES: u64 = 64 << 20;
/// The units of progress in a scan: so many that even the longest moves on with every chunk.
const PROGRESS_UNITS: u64 = 1_000_000_000_000;

/// A computation that yields its values a chunk at a time.
pub(in crate::job) trait Producer: Send {
    type Chunk: Send + Sync;

    /// The next chunk, or `None` after the last.
    fn advance(&mut self) -> Result<Option<Self::Chunk>>;

    fn fraction_done(&self) -> f64;

    /// The memory that the producer holds now.
    fn bytes(&self) -> u64;

    /// Takes back the memory of a chunk, to use it again.
    fn recycle(&mut self, _chunk: Self::Chunk) {}
}

/// What becomes of the values after the first scan.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::job) enum Caching {
    Keep { bytes: u64 },
    Discard,
}

impl Caching {
    /// The caching for `count` values of type `T` that will be scanned again. The values are kept
    /// unless they are too many.
    pub fn for_rescan<T>(count: u64) -> Self {
        match count.saturating_mul(size_of::<T>() as u64) {
            bytes @ ..=MAX_KEPT_BYTES => Self::Keep { bytes },
            _ => Self::Discard,
        }
    }

    pub fn bytes(self) -> u64 {
        match self {
            Self::Keep { bytes } => bytes,
            Self::Discard => 0,
        }
    }
}

/// What a scan does with each chunk.
pub(in crate::job) type Consumer<'a, C> = &'a mut (dyn FnMut(&C) -> Result<()> + Send);

/// Values that can be scanned more than once.
pub(in crate::job) struct Values<'a, P: Producer> {
    context: &'a Context<'a>,
    start: Box<dyn Fn() -> Result<P> + Sync + 'a>,
    kept: Option<Vec<P::Chunk>>,
}

impl<'a, P: Producer> Values<'a, P> {
    /// Creates values that have not been scanned yet. `start` makes the producer, once for each
    /// scan that computes.
    pub fn new(context: &'a Context<'a>, start: impl Fn() -> Result<P> + Sync + 'a) -> Self {
        Self { context, start: Box::new(start), kept: None }
    }

    /// Runs the first scan. `stage` is the scan's name in the progress bar.
    pub fn scan(
        &mut self,
        stage: &str,
        caching: Caching,
        consume: Consumer<'_, P::Chunk>,
    ) -> Result<()> {
        let mut kept = (caching != Caching::Discard).then(Vec::new);
        self.compute(stage, kept.as_mut(), consume)?;
        self.kept = kept;
        Ok(())
    }

    /// Runs a later scan, over the kept values if there are any, and else by computing them again.
    pub fn rescan(&self, consume: Consumer<'_, P::Chunk>) -> Result<()> {
        const STAGE: &str = "drawing";
        let Some(kept) = &self.kept else {
            return self.compute(STAGE, None, consume);
        };
        self.context.progress.begin(STAGE, kept.len() as u64);
        for chunk in kept {
            consume(chunk)?;
            self.context.progress.advance(1);
        }
        Ok(())
    }

    /// Hands each chunk to `consume` while the next is being computed, and then to `kept`, if
    /// given.
    fn compute(
        &self,
        stage: &str,
        mut kept: Option<&mut Vec<P::Chunk>>,
        consume: Consumer<'_, P::Chunk>,
    ) -> Result<()> {
        let progress = self.context.progress;
        let mut producer = (self.start)()?;
        progress.begin(stage, PROGRESS_UNITS);
        // Inside the pool, a join does not wake a thread for each chunk.
        rayon::scope(|_| {
            let mut units_shown = 0;
            let mut next = producer.advance();
            while let Some(chunk) = next.map_err(|cause| self.context.stopped_by(&cause))? {
                self.context.cover_scan(producer.bytes())?;
                let units_done = (producer.fraction_done() * PROGRESS_UNITS as f64) as u64;
                progress.advance(units_done.saturating_sub(units_shown));
                units_shown = units_shown.max(units_done);

                let (consumed, following) = rayon::join(|| consume(&chunk), || producer.advance());
                consumed?;
                match &mut kept {
                    Some(kept) => kept.push(chunk),
                    None => producer.recycle(chunk),
                }
                next = following;
            }
            Ok(())
        })
    }
}

impl Producer for RowTiles {
    type Chunk = Grid;

    fn advance(&mut self) -> Result<Option<Grid>> {
        Ok(RowTiles::advance(self))
    }

    fn fraction_done(&self) -> f64 {
        RowTiles::fraction_done(self)
    }

    fn bytes(&self) -> u64 {
        RowTiles::bytes(self)
    }

    fn recycle(&mut self, tile: Grid) {
        RowTiles::recycle(self, tile);
    }
}

impl Producer for ComparedTiles {
    type Chunk = ComparedTile;

    fn advance(&mut self) -> Result<Option<ComparedTile>> {
        Ok(ComparedTiles::advance(self))
    }

    fn fraction_done(&self) -> f64 {
        ComparedTiles::fraction_done(self)
    }

    fn bytes(&self) -> u64 {
        ComparedTiles::bytes(self)
    }

    fn recycle(&mut self, tile: ComparedTile) {
        ComparedTiles::recycle(self, tile);
    }
}

impl Producer for UnorderedCells {
    type Chunk = CellChunk;

    fn advance(&mut self) -> Result<Option<CellChunk>> {
        Ok(self.next())
    }

    fn fraction_done(&self) -> f64 {
        UnorderedCells::fraction_done(self)
    }

    fn bytes(&self) -> u64 {
        UnorderedCells::bytes(self)
    }

    fn recycle(&mut self, chunk: CellChunk) {
        UnorderedCells::recycle(self, chunk);
    }
}

impl Producer for Terms {
    type Chunk = Chunk;

    fn advance(&mut self) -> Result<Option<Chunk>> {
        Terms::advance(self)
    }

    fn fraction_done(&self) -> f64 {
        Terms::fraction_done(self)
    }

    fn bytes(&self) -> u64 {
        Terms::bytes(self)
    }
}

impl Producer for BandTerms {
    /// The next terms of each line.
    type Chunk = Vec<Vec<u32>>;

    fn advance(&mut self) -> Result<Option<Self::Chunk>> {
        Ok(BandTerms::advance(self))
    }

    fn fraction_done(&self) -> f64 {
        BandTerms::fraction_done(self)
    }

    fn bytes(&self) -> u64 {
        BandTerms::bytes(self)
    }
}
