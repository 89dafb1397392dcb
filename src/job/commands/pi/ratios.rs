//! The work of [`pi`](super): it turns each f(k) into a row of the table, and feeds the rows to
//! the printed results, the statistics of the residual, and the plot.
//!
//! Consecutive k come from the [`Driver`]. The k of `--at` and the samples are computed one by one.

use std::cell::Cell;
use std::cmp::Reverse;
use std::iter::successors;

use rayon::prelude::*;

use super::outcome::PiOutcome;
use super::tables;
use crate::count::digits_in;
use crate::error::Result;
use crate::format::latex::LatexTables;
use crate::format::table::TablePart;
use crate::format::{Column, Format, RatioRow};
use crate::job::commands::driver::Driver;
use crate::job::options::outputs::OutputPlan;
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Suggestion, Task};
use crate::mancala::{
    Decades, Gain, Histogram, Law, Ratio, Records, Sieve, even_in_log, next_sample, random_samples,
};
use crate::oeis::{Chunk, Terms};
use crate::progress::Progress;
use crate::render::Panel;
use crate::render::plots::pi::{PiData, PiExtent, PiPoint};

/// The memory of a k that is computed by itself: in the queue, as a row, as text and as a point.
const BYTES_PER_SINGLE_K: u64 = 200;
/// The memory of a row that is printed, as a value and as text.
const BYTES_PER_PRINTED_ROW: u64 = 160;
/// How many samples [`next_sample`] gives in a decade: 100, 125, 160, 200 and so on.
const ROUND_SAMPLES: u64 = 10;
/// The least bytes of a real number in a table, with its delimiter.
const MIN_REAL_BYTES: u64 = 12;

/// The rows of the k that `--at` names, in the order given.
pub(super) struct NamedRatios {
    pub sieve: Sieve,
    pub ks: Vec<u64>,
    pub columns: Vec<Column>,
}

impl Task for NamedRatios {
    type Outcome = PiOutcome;

    fn work_bytes(&self, _: &OutputPlan) -> u64 {
        BYTES_PER_SINGLE_K * self.ks.len() as u64
    }

    fn report_bytes(&self, _: &OutputPlan) -> u64 {
        BYTES_PER_PRINTED_ROW * self.ks.len() as u64
    }

    fn cpu_nanos(&self, _: &OutputPlan) -> f64 {
        self.ks.iter().map(|&k| self.sieve.rounding().cpu_nanos(k) as f64).sum()
    }

    fn execute(&self, context: &Context<'_>) -> Result<PiOutcome> {
        write_header(&self.columns, context)?;
        let rows = single_rows(self.sieve, &self.ks, context.progress);
        context.write_tables(TablePart::Ratios(&self.columns, &rows))?;
        let rows = rows.iter().map(|row| row.ratio).collect();
        finish(PiOutcome { sieve: self.sieve, rows, ..PiOutcome::default() }, context)
    }
}

/// Every k from 1 to the last term, and then any samples.
pub(super) struct RatioRange {
    pub sieve: Sieve,
    pub driver: Driver,
    pub sampling: Option<Sampling>,
    pub columns: Vec<Column>,
    /// Whether the statistics of the residual are reported.
    pub has_statistics: bool,
    pub has_records: bool,
}

/// How the k past the last term are chosen.
#[derive(Clone, Copy)]
pub(super) struct Sampling {
    /// The last k that is sampled.
    pub to: u64,
    /// The number of k that are drawn at random from each decade. With `None`, the samples are
    /// round numbers.
    pub random_per_decade: Option<u64>,
}

impl RatioRange {
    fn last_consecutive(&self) -> u64 {
        *self.driver.indices.end()
    }

    fn last_k(&self) -> u64 {
        self.sampling.map_or(self.last_consecutive(), |sampling| sampling.to)
    }

    fn random_per_decade(&self) -> Option<u64> {
        self.sampling?.random_per_decade
    }

    /// The peak memory, if the consecutive k were those of `driver`.
    fn peak_bytes_with(&self, driver: &Driver, outputs: &OutputPlan) -> u64 {
        let last_consecutive = *driver.indices.end();
        let sampled_decades = u64::from(self.last_k().ilog10() + 1 - last_consecutive.ilog10());
        let samples = self.random_per_decade().unwrap_or(0) * sampled_decades;
        // A chunk's rows and their text take as much again as its terms do.
        let row_bytes = Terms::fixed_bytes(&driver.sequence, last_consecutive);
        driver.work_bytes(outputs) + row_bytes + BYTES_PER_SINGLE_K * samples
    }

    /// The k that are sampled by default: ten round numbers a decade past the last term, and then
    /// the last k.
    fn round_samples(&self) -> Vec<u64> {
        let last_k = self.last_k();
        let next = |&k: &u64| (k < last_k).then(|| next_sample(k).min(last_k));
        successors(Some(self.last_consecutive()), next).skip(1).collect()
    }

    /// Adds the printed rows that random samples have missed, as they seldom hit a power of ten.
    fn complete(&self, printed: &mut Vec<Ratio>, progress: &dyn Progress) {
        let mut missing = self.round_samples();
        missing.retain(|&k| self.is_printed(k) && printed.iter().all(|ratio| ratio.k() != k));
        printed.extend(single_rows(self.sieve, &missing, progress).iter().map(|row| row.ratio));
        printed.sort_unstable_by_key(|ratio| ratio.k());
    }

    /// Whether the row of a k is printed.
    fn is_printed(&self, k: u64) -> bool {
        k == 10u64.pow(k.ilog10()) || k == self.last_consecutive() || k == self.last_k()
    }
}

impl Task for RatioRange {
    type Outcome = PiOutcome;

    fn work_bytes(&self, outputs: &OutputPlan) -> u64 {
        self.peak_bytes_with(&self.driver, outputs)
    }

    fn cpu_nanos(&self, outputs: &OutputPlan) -> f64 {
        // All the samples cost about as much as one decade's worth would at k = `to`.
        let samples = self.sampling.map_or(0.0, |Sampling { to, random_per_decade }| {
            random_per_decade.unwrap_or(ROUND_SAMPLES) as f64
                * self.sieve.rounding().cpu_nanos(to) as f64
        });
        self.driver.cpu_nanos(outputs) + samples
    }

    fn min_table_bytes(&self, _: Format) -> u64 {
        let rows = self.last_consecutive();
        let digits_of_k = digits_in(1..=rows);
        // A k of d digits has an f(k) of at least 2d - 2. Each cell also has a delimiter.
        let bytes_of = |column: &Column| match column {
            Column::K => digits_of_k + rows,
            Column::F => 2 * digits_of_k - rows,
            Column::Ratio | Column::Error | Column::R => MIN_REAL_BYTES * rows,
            Column::Sampled => 2 * rows,
        };
        self.columns.iter().map(bytes_of).sum()
    }

    fn suggest_smaller(&self, outputs: &OutputPlan, max_bytes: u64) -> Option<Suggestion> {
        let terms = self
            .driver
            .most_terms_that_fit(|driver| self.peak_bytes_with(&driver, outputs) <= max_bytes)?;
        Some(Suggestion { option: "terms", value: terms.to_string() })
    }

    fn execute(&self, context: &Context<'_>) -> Result<PiOutcome> {
        let last_consecutive = self.last_consecutive();
        let is_random = self.random_per_decade().is_some();
        let has_plot = context.plan.has_pictures();
        let style = &self.driver.plot.style;
        // The outcome must hold all numbers that the variance panel draws.
        let draws_variance = style.panels.contains(&Panel::Variance);
        let needs_decades = self.has_statistics || draws_variance;
        let needs_histogram = style.panels.contains(&Panel::Histogram);
        let mut printed = Vec::new();
        let law = Law::of(self.sieve);
        let mut data = PiData {
            sieve: self.sieve,
            last_consecutive,
            last_k: self.last_k(),
            histogram: Histogram::default(),
            records: Records::new(),
            extent: PiExtent::default(),
            decades: Decades::new(law, last_consecutive, self.last_k()),
        };
        let mut take_rows = |rows: &[RatioRow]| {
            for &RatioRow { ratio, error, is_sample } in rows {
                let k = ratio.k();
                if self.is_printed(k) {
                    printed.push(ratio);
                }
                if has_plot && !is_sample && style.shows_x(k as f64) {
                    data.include(k, error);
                }
                if self.has_records && !is_sample {
                    data.records.add(ratio, self.sieve.residual(k, error));
                }
                // Ten round numbers are no fair sample of a decade.
                let is_fair = is_random || !is_sample;
                if needs_decades && is_fair {
                    data.decades.add(k, self.sieve.residual(k, error));
                }
                if needs_histogram && is_fair {
                    data.histogram.add(law, k, self.sieve.residual(k, error));
                }
            }
            context.write_tables(TablePart::Ratios(&self.columns, rows))
        };

        write_header(&self.columns, context)?;
        let scanned = self
            .driver
            .scan("f(k)", context, &mut |chunk| take_rows(&consecutive_rows(self.sieve, chunk)))?;
        let sampled_k = match self.random_per_decade() {
            Some(count) => random_samples(last_consecutive, self.last_k(), count),
            None => self.round_samples(),
        };
        let samples = single_rows(self.sieve, &sampled_k, context.progress);
        take_rows(&samples)?;

        self.complete(&mut printed, context.progress);
        let mut drawn = match self.random_per_decade() {
            Some(count) => {
                let mut is_kept = even_in_log(&data.decades, count);
                samples.into_iter().filter(|row| is_kept(row.ratio.k())).collect()
            }
            None => samples,
        };
        drawn.retain(|row| style.shows_x(row.ratio.k() as f64));
        drawn.iter().for_each(|row| data.include(row.ratio.k(), row.error));

        scanned.draw_plot_with(
            &data,
            |chunk| points(&consecutive_rows(self.sieve, chunk)),
            &points(&drawn),
        )?;
        let outcome = PiOutcome {
            sieve: self.sieve,
            terms: Some(last_consecutive),
            to: self.sampling.map(|sampling| sampling.to),
            samples: self.random_per_decade(),
            rows: printed,
            records: data.records.all,
            gain: Gain::fit(&data.decades.all).filter(|_| is_random || draws_variance),
            decades: if needs_decades { data.decades.all } else { Vec::new() },
        };
        finish(outcome, context)
    }
}

/// Writes the printed tables as LaTeX, and returns the outcome.
fn finish(pi: PiOutcome, context: &Context<'_>) -> Result<PiOutcome> {
    // A table without rows has no block.
    context.write_latex(|| {
        LatexTables::in_blocks([
            tables::ratios(pi.sieve, &pi.rows).typeset(),
            tables::decades(&pi.decades).typeset_leading_with(&tables::LAW_COLUMNS),
            tables::records(pi.sieve, &pi.records).typeset(),
        ])
    })?;
    Ok(pi)
}

fn write_header(columns: &[Column], context: &Context<'_>) -> Result<()> {
    let names: Vec<_> = columns.iter().map(|column| column.name()).collect();
    context.write_tables(TablePart::Header(&names))
}

fn points(rows: &[RatioRow]) -> Vec<PiPoint> {
    rows.par_iter().map(|row| PiPoint::new(row.ratio.k(), row.error)).collect()
}

fn consecutive_rows(sieve: Sieve, chunk: &Chunk) -> Vec<RatioRow> {
    let row = |(i, &f): (usize, &u128)| {
        let ratio = Ratio::new(sieve, chunk.first_index + i as u64, f);
        RatioRow { ratio, error: ratio.error(), is_sample: false }
    };
    chunk.terms.par_iter().enumerate().map(row).collect()
}

/// Computes the rows of any k, and returns them in the order of `ks`. Threads take the greatest k
/// first, so that they finish together.
fn single_rows(sieve: Sieve, ks: &[u64], progress: &dyn Progress) -> Vec<RatioRow> {
    progress.begin(
        "f(k)",
        ks.iter().map(|&k| sieve.rounding().cpu_nanos(k)).fold(0, u64::saturating_add),
    );
    let mut queue: Vec<_> = ks.iter().copied().enumerate().collect();
    queue.sort_unstable_by_key(|&(_, k)| Reverse(k));
    let compute = |(position, k)| (position, single_row(sieve, k, progress));
    let mut rows: Vec<_> = queue.into_iter().par_bridge().map(compute).collect();
    rows.sort_unstable_by_key(|&(position, _)| position);
    rows.into_iter().map(|(_, row)| row).collect()
}

/// Computes the row of one k. The progress that is reported adds up to exactly the expected time of
/// that k, whatever the true time.
///
/// The row is marked as a sample. A k from `--at` is one too, as its neighbours are not taken.
fn single_row(sieve: Sieve, k: u64, progress: &dyn Progress) -> RatioRow {
    let unreported = Cell::new(sieve.rounding().cpu_nanos(k));
    let report = |nanos: u64| {
        let nanos = nanos.min(unreported.get());
        unreported.set(unreported.get() - nanos);
        progress.advance(nanos);
    };
    let ratio = Ratio::new(sieve, k, sieve.rounding().at_reporting(k, &report));
    report(unreported.get());
    RatioRow { ratio, error: ratio.error(), is_sample: true }
}
