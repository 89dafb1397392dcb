//! `nimsieve pi`: the options of the limit k²/f(k) → π, and their checks.
//!
//! A checked job becomes one of the two tasks in [`ratios`]: the rows of some named k, or every k
//! up to some last one and then samples.

pub(super) mod arguments;
pub(super) mod outcome;
mod ratios;
mod tables;

use std::path::PathBuf;

use self::arguments::PiJob;
use self::outcome::PiOutcome;
use self::ratios::{NamedRatios, RatioRange, Sampling};
use crate::count::{grouped, require_option_within};
use crate::error::{Refusal, Result, refuse};
use crate::format::Column;
use crate::format::{ContentKind, Format};
use crate::job::arguments::record;
use crate::job::commands::driver::Driver;
use crate::job::options::outputs::{OutputPlan, OutputRequest};
use crate::job::options::paper::PaperOptions;
use crate::job::options::plot::{CheckedPlot, PlotRequest};
use crate::job::runtime::task::{Arguments, BoxedTask};
use crate::mancala::{LAST_UNFITTED_K, MAX_INDEX};
use crate::oeis::Sequence;
use crate::render::Panel;
use crate::render::plots::pi::PiData;

/// The last k unless another is chosen.
const DEFAULT_TERMS: u64 = 1_000_000;
/// The limit of `--terms`. Computing every k up to it takes some hours.
const MAX_TERMS: u64 = 100_000_000;
/// The lower limit of `--samples`. A variance needs two samples.
const MIN_SAMPLES: u64 = 2;
/// The upper limit of `--samples`. With a million samples, the error of a variance is already near
/// a thousandth of the variance.
const MAX_SAMPLES: u64 = 1_000_000;
/// The most k that `--at` may name. They are computed one by one, and `--terms` is far faster for
/// more.
const MAX_NAMED_K: usize = 1_000_000;

impl Arguments for PiJob {
    type Outcome = PiOutcome;

    fn title(&self) -> String {
        "pi".into()
    }

    fn output_request(&self) -> OutputRequest {
        OutputRequest {
            paths: self.outputs.clone(),
            format: self.format,
            paper: self.paper.paper(),
            contents: &[ContentKind::Records, ContentKind::Printed, ContentKind::Picture],
            text_table: Some(Format::Csv),
        }
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.lettering.inputs().collect()
    }

    fn to_task(&self, outputs: &OutputPlan) -> Result<BoxedTask<'_, PiOutcome>, Refusal> {
        let sieve = self.sieve.unwrap_or_default();
        let ks = checked_named_k(self, outputs)?;
        require_option_within("to", self.to.unwrap_or(1), 1..=MAX_INDEX)?;
        let last_term = self.terms.unwrap_or(DEFAULT_TERMS.min(self.to.unwrap_or(u64::MAX)));
        require_option_within("terms", last_term, 1..=MAX_TERMS)?;
        let sampling = checked_sampling(self, last_term)?;
        let columns = checked_columns(self, outputs)?;

        check_histogram(self, last_term)?;

        let request =
            PlotRequest { plot: &self.plot, lettering: &self.lettering, paper: self.paper };
        let style = request.check::<PiData>(default_panels(self), outputs)?;
        if !ks.is_empty() {
            return Ok(Box::new(NamedRatios { sieve, ks, columns }));
        }
        let command = record::command("pi", &Self { terms: Some(last_term), ..self.clone() });
        let plot = CheckedPlot { style, command };
        let driver = Driver { sequence: Sequence::terms_of(sieve), indices: 1..=last_term, plot };
        let has_statistics = self.residual || self.samples.is_some();
        Ok(Box::new(RatioRange {
            sieve,
            driver,
            sampling,
            columns,
            has_statistics,
            has_records: self.records,
        }))
    }
}

fn default_panels(job: &PiJob) -> &'static [Panel] {
    if job.samples.is_some() {
        &[Panel::Ratio, Panel::Error, Panel::Residual, Panel::Variance]
    } else if job.residual || job.records {
        &[Panel::Ratio, Panel::Error, Panel::Residual]
    } else {
        &[Panel::Ratio, Panel::Error]
    }
}

/// The k of `--at`, one by one.
fn checked_named_k(job: &PiJob, outputs: &OutputPlan) -> Result<Vec<u64>, Refusal> {
    if job.at.is_empty() {
        return Ok(Vec::new());
    }
    let ks: Vec<_> = job.at.iter().cloned().flatten().take(MAX_NAMED_K + 1).collect();
    if ks.len() > MAX_NAMED_K {
        refuse!("at" => "--at is past its limit of {} k; name fewer, or take every k with --terms", grouped(MAX_NAMED_K as u64));
    }
    if ks.is_empty() {
        refuse!("at" => "the range of --at is empty; put the smaller end first");
    }
    ks.iter().try_for_each(|&k| require_option_within("at", k, 1..=MAX_INDEX))?;
    if let Some(option) =
        record::first_given(&PiJob { sieve: None, paper: PaperOptions::default(), ..job.clone() })
    {
        refuse!(unusable option, "at" => "--{option} does not go with --at, which gives only its own rows; drop one of them");
    }
    outputs.require_short_latex("at", ks.len() as u64, "rows")?;
    if outputs.has_pictures() {
        refuse!("output" => "--at gives too few rows to draw; write them to a .csv, or draw with --to");
    }
    Ok(ks)
}

fn check_histogram(job: &PiJob, last_term: u64) -> Result<(), Refusal> {
    if !job.plot.panels.contains(&Panel::Histogram) {
        return Ok(());
    }
    if job.samples.and(job.to).unwrap_or(last_term) <= LAST_UNFITTED_K {
        refuse!("panel" => "the histogram counts the k past {LAST_UNFITTED_K}, and there are none; raise --terms");
    }
    if job.plot.xlim.is_some() && job.plot.panels.len() > 1 {
        refuse!("xlim" => "--xlim cannot hold for k and for the histogram; draw that alone, or drop --xlim");
    }
    Ok(())
}

fn checked_sampling(job: &PiJob, last_term: u64) -> Result<Option<Sampling>, Refusal> {
    if job.to.is_some_and(|to| to < last_term) {
        refuse!(unusable "to" => "--to cannot lie before --terms, which is {}; raise --to or lower --terms", grouped(last_term));
    }
    if let Some(samples) = job.samples {
        require_option_within("samples", samples, MIN_SAMPLES..=MAX_SAMPLES)?;
        if job.to.is_none_or(|to| to == last_term) {
            refuse!(unusable "samples" => "--samples are taken between --terms and --to; give a --to past {}", grouped(last_term));
        }
    }
    Ok(job.to.map(|to| Sampling { to, random_per_decade: job.samples }))
}

/// The columns of the table, with the defaults filled in.
fn checked_columns(job: &PiJob, outputs: &OutputPlan) -> Result<Vec<Column>, Refusal> {
    if !job.columns.is_empty() && !outputs.has_data() {
        refuse!(unusable "columns" => "--columns changes only a CSV, and no output is one; add a .csv output, or drop --columns");
    }
    let mut columns =
        if job.columns.is_empty() { Column::USUAL.into() } else { job.columns.clone() };
    if let Some(i) = (0..columns.len()).find(|&i| columns[..i].contains(&columns[i])) {
        refuse!("columns" => "--columns names {} twice; name it once", columns[i]);
    }
    let skips_k = job.to.is_some() || !job.at.is_empty();
    if skips_k && !columns.contains(&Column::K) {
        refuse!("columns" => "with --to or --at the rows are not consecutive; add k to --columns");
    }
    if job.samples.is_some() && !columns.contains(&Column::Sampled) {
        columns.push(Column::Sampled);
    }
    Ok(columns)
}
