//! The pipeline: values are measured in one pass, and then kept or computed again to be drawn.
//! In each pass, computing runs beside encoding and writing.

use super::task::Context;
use crate::error::Result;
use crate::nimhof::{Grid, RowTiles};
use crate::oeis::{Chunk, Terms};

/// The most that is kept so as not to compute it again.
const MOST_KEPT_BYTES: u64 = 64 << 20;
/// The units of progress in a pass.
const PASS: f64 = 1e12;

/// An engine that yields its values a run at a time.
pub(in crate::job) trait Runs: Send {
    type Run: Send;

    fn advance(&mut self) -> Option<Self::Run>;

    /// The share of the work that is done.
    fn fraction_done(&self) -> f64;

    /// The memory held now.
    fn bytes(&self) -> u64;

    /// Takes back the memory of a run.
    fn recycle(&mut self, _run: Self::Run) {}
}

/// The memory that keeping `count` values of a type takes: 0 if they are too many to keep.
pub(in crate::job) fn kept_bytes<T>(count: u64) -> u64 {
    let bytes = count.saturating_mul(size_of::<T>() as u64);
    if bytes <= MOST_KEPT_BYTES { bytes } else { 0 }
}

/// Values that can be gone through more than once.
pub(in crate::job) struct Series<'a, R: Runs> {
    context: &'a Context<'a>,
    start: Box<dyn Fn() -> Result<R> + Sync + 'a>,
    kept: Option<Vec<R::Run>>,
}

impl<'a, R: Runs> Series<'a, R> {
    /// `start` makes the engine, once for each pass that is computed.
    pub fn new(context: &'a Context<'a>, start: impl Fn() -> Result<R> + Sync + 'a) -> Self {
        Self { context, start: Box::new(start), kept: None }
    }

    /// The first pass, which may `keep` the values for the others.
    pub fn measure(
        &mut self,
        stage: &str,
        keep: bool,
        consume: &mut (dyn FnMut(&R::Run) -> Result<()> + Send),
    ) -> Result<()> {
        let mut kept = Vec::new();
        self.compute(stage, &mut |run| {
            consume(&run)?;
            if keep {
                kept.push(run);
                return Ok(None);
            }
            Ok(Some(run))
        })?;
        self.kept = keep.then_some(kept);
        Ok(())
    }

    /// A later pass.
    pub fn replay(&self, consume: &mut (dyn FnMut(&R::Run) -> Result<()> + Send)) -> Result<()> {
        let Some(kept) = &self.kept else {
            return self.compute("drawing", &mut |run| consume(&run).map(|()| Some(run)));
        };
        self.context.progress.begin("drawing", kept.len() as u64);
        kept.iter().try_for_each(|run| consume(run).map(|()| self.context.progress.advance(1)))
    }

    /// Hands each run to `consume`, which may give it back, while the next is being computed.
    fn compute(
        &self,
        stage: &str,
        consume: &mut (dyn FnMut(R::Run) -> Result<Option<R::Run>> + Send),
    ) -> Result<()> {
        let (Context { memory, progress, .. }, mut engine) = (self.context, (self.start)()?);
        progress.begin(stage, PASS as u64);
        // Inside the pool, a join does not wake a thread for each run.
        rayon::scope(|_| {
            let (mut next, mut shown) = (engine.advance(), 0);
            while let Some(run) = next {
                memory.cover(engine.bytes())?;
                let done = shown.max((engine.fraction_done() * PASS) as u64);
                progress.advance(done - std::mem::replace(&mut shown, done));
                let spent;
                (spent, next) = rayon::join(|| consume(run), || engine.advance());
                spent?.into_iter().for_each(|run| engine.recycle(run));
            }
            Ok(())
        })
    }
}

impl Runs for RowTiles {
    type Run = Grid;

    fn advance(&mut self) -> Option<Grid> {
        self.advance()
    }

    fn fraction_done(&self) -> f64 {
        self.fraction_done()
    }

    fn bytes(&self) -> u64 {
        self.bytes()
    }

    fn recycle(&mut self, tile: Grid) {
        self.recycle(tile);
    }
}

impl Runs for Terms {
    type Run = Chunk;

    fn advance(&mut self) -> Option<Self::Run> {
        self.advance()
    }

    fn fraction_done(&self) -> f64 {
        self.fraction_done()
    }

    fn bytes(&self) -> u64 {
        self.bytes()
    }
}
