//! What `seq`, `pi` and `zeros` all do: stream some terms of a sequence, and plot them.
//!
//! A command goes through the terms in a first scan, to write its tables and to find their ranges.
//! It then passes the driver what it found, and a function from terms to points. The driver scans
//! the terms again for each page.

use std::ops::RangeInclusive;

use crate::count::largest_that_fits;
use crate::error::Result;
use crate::job::options::outputs::OutputPlan;
use crate::job::options::plot::CheckedPlot;
use crate::job::runtime::context::Context;
use crate::job::runtime::values::{Caching, Consumer, Values};
use crate::nimhof::ScanBytes;
use crate::oeis::{Chunk, Sequence, Terms};
use crate::render::plots::plot::{Plot, PlotData};

/// The time to write or to plot one term, as measured.
const NANOS_PER_TERM: f64 = 30.0;

/// Some valid terms of a sequence, and how to plot them.
#[derive(Clone)]
pub(super) struct Driver {
    pub sequence: Sequence,
    pub indices: RangeInclusive<u64>,
    pub plot: CheckedPlot,
}

impl Driver {
    pub fn count(&self) -> u64 {
        self.indices.end() + 1 - self.indices.start()
    }

    fn caching(&self, outputs: &OutputPlan) -> Caching {
        if outputs.has_pictures() {
            Caching::for_rescan::<u128>(self.count())
        } else {
            Caching::Discard
        }
    }

    /// The peak memory besides [`scan_bytes`](Self::scan_bytes).
    pub fn work_bytes(&self, outputs: &OutputPlan) -> u64 {
        let drawing = self.caching(outputs).bytes() + self.plot.drawing_bytes(outputs);
        Terms::fixed_bytes(&self.sequence, *self.indices.end()).saturating_add(drawing)
    }

    pub fn scan_bytes(&self) -> ScanBytes {
        Terms::scan_bytes(&self.sequence, *self.indices.end())
    }

    pub fn cpu_nanos(&self, outputs: &OutputPlan) -> f64 {
        let recomputed =
            if self.caching(outputs) == Caching::Discard { outputs.pages().len() } else { 0 };
        let nanos_per_scan = Terms::cpu_nanos(&self.sequence, self.indices.clone())
            + NANOS_PER_TERM * self.count() as f64;
        (1 + recomputed) as f64 * nanos_per_scan
    }

    /// The greatest number of terms for which `fits` accepts a driver. The terms count from the
    /// sequence's offset, and end no later than this driver's terms.
    pub fn most_terms_that_fit(&self, fits: impl Fn(Self) -> bool) -> Option<u64> {
        let offset = self.sequence.offset();
        let with_terms = |count| Self { indices: offset..=offset + count - 1, ..self.clone() };
        largest_that_fits(self.indices.end() + 1 - offset, |count| fits(with_terms(count)))
    }

    /// Runs the first scan of the terms. `stage` is the scan's name in the progress bar.
    pub fn scan<'a>(
        &'a self,
        stage: &str,
        context: &'a Context<'a>,
        consume: Consumer<'_, Chunk>,
    ) -> Result<ScannedTerms<'a>> {
        let mut terms = Values::new(context, || self.sequence.terms(self.indices.clone()));
        terms.scan(stage, self.caching(context.plan), consume)?;
        Ok(ScannedTerms { terms, plot: &self.plot, context })
    }
}

/// The terms after their first scan.
pub(super) struct ScannedTerms<'a> {
    terms: Values<'a, Terms>,
    plot: &'a CheckedPlot,
    context: &'a Context<'a>,
}

impl ScannedTerms<'_> {
    /// Draws the plot on each page that the outputs need, which may be none.
    pub fn draw_plot<D: PlotData>(
        &self,
        data: &D,
        points_of: impl Fn(&Chunk) -> Vec<D::Datum> + Sync,
    ) -> Result<()> {
        self.draw_plot_with(data, points_of, &[])
    }

    /// Draws the plot as [`Self::draw_plot`] does, with the `further` points after those of the
    /// terms.
    pub fn draw_plot_with<D: PlotData>(
        &self,
        data: &D,
        points_of: impl Fn(&Chunk) -> Vec<D::Datum> + Sync,
        further: &[D::Datum],
    ) -> Result<()> {
        self.context.write_pictures(&self.context.plan.pages(), &self.plot.command, &|page| {
            let mut plot = Plot::new(data, &self.plot.style, page)?;
            self.terms.rescan(&mut |chunk| {
                plot.add(&points_of(chunk));
                Ok(())
            })?;
            plot.add(further);
            Ok(plot.finish())
        })
    }
}
