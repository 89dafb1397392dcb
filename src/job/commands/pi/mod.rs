//! `nimsieve pi`: the options of the limit k²/f(k) → π, and their checks.
//!
//! A checked job becomes one of the two tasks in [`ratios`]: the rows of some named k, or every k
//! up to some last one and then samples.

mod ratios;

use std::ops::RangeInclusive;

use self::ratios::{NamedRatios, RatioRange, Sampling};
use crate::count::{grouped, require_option_within};
use crate::error::{Refusal, Result, refuse};
use crate::format::Column;
use crate::format::metadata::RecordedCommand;
use crate::format::{Format, Product};
use crate::job::commands::driver::Driver;
use crate::job::flags::command::Command;
use crate::job::flags::flag::{self, Flag, not_recorded, push, set, switch, text};
use crate::job::flags::parameter::{Parameter, Takes};
use crate::job::flags::settings::Settings;
use crate::job::options::outputs::{OutputPlan, OutputRequest};
use crate::job::options::plot::{self, PlotOptions};
use crate::job::requests::any::Job;
use crate::job::requests::plots::PiJob;
use crate::job::runtime::task::{Request, Task};
use crate::mancala::{LAST_UNFITTED_K, MAX_INDEX, Sieve};
use crate::oeis::Sequence;
use crate::render::Panel;
use crate::render::plots::pi::PiData;

/// The limit of `--terms`. Computing every k up to it takes some hours.
const MAX_TERMS: u64 = 100_000_000;
/// The lower limit of `--samples`. A variance needs two samples.
const MIN_SAMPLES: u64 = 2;
/// The upper limit of `--samples`. With a million samples, the error of a variance is already near
/// a thousandth of the variance.
const MAX_SAMPLES: u64 = 1_000_000;
/// The most k that `--at` may name. They are computed one by one, and `--terms` is far faster for
/// more.
const MAX_NAMED_K: u64 = 1_000_000;

pub(in crate::job) const COMMAND: Command = Command {
    name: "pi",
    about: "Tabulate and draw k^2/f(k), which tends to Pi",
    examples: "\
Examples:
  nimsieve pi
  nimsieve pi --at 1..12 1e9 1e12
  nimsieve pi --sieve flavius --residual
  nimsieve pi --terms 1e5 --to 1e10 --residual --samples 1000 -o pi.pdf -o pi.csv",
    parameters,
    read,
};

const SIEVE_FLAGS: &[Flag<PiJob>] = &[Flag {
    name: "sieve",
    takes: Takes::One("NAME"),
    help: "mancala, or flavius for 4F(k)/k^2 with F = A000960, which the column f then holds [default: mancala]",
    read: |job, value| set(&mut job.sieve, value.parse::<Sieve>()?),
    write: |job| text(Some(job.sieve).filter(|&sieve| sieve != Sieve::default())),
}];

/// The flags of a range of k. A plot records these.
const RANGE_FLAGS: &[Flag<PiJob>] = &[
    Flag {
        name: "terms",
        takes: Takes::One("N"),
        help: "Take every k up to N [default: 1000000, or --to if that is less]",
        read: |job, value| set(&mut job.terms, value.count()?),
        write: |job| text(job.terms),
    },
    Flag {
        name: "to",
        takes: Takes::One("K"),
        help: "Go on to K, with ten samples a decade",
        read: |job, value| set(&mut job.to, value.count()?),
        write: |job| text(job.to),
    },
    Flag {
        name: "residual",
        takes: Takes::Nothing,
        help: "Add r(k) = (f(k) - k^2/Pi)/k: its statistics by decade, and a panel of the plot",
        read: |job, _| set(&mut job.residual, true),
        write: |job| switch(job.residual),
    },
    Flag {
        name: "samples",
        takes: Takes::One("N"),
        help: "Go on to --to with N random k in each decade, and fit the growth of the residual's variance",
        read: |job, value| set(&mut job.samples, value.count()?),
        write: |job| text(job.samples),
    },
    Flag {
        name: "records",
        takes: Takes::Nothing,
        help: "List each k up to --terms at which r(k) reaches a new high or low, and mark them in a plot",
        read: |job, _| set(&mut job.records, true),
        write: |job| switch(job.records),
    },
];

/// The flags that change no plot, and so are not recorded in one.
const TABLE_FLAGS: &[Flag<PiJob>] = &[
    Flag {
        name: "at",
        takes: Takes::Several("K"),
        help: "Give only the rows of these k, each up to 10^18; 1..12 is a range of them",
        read: |job, value| add_named_k(&mut job.at, value.wide_range()?),
        write: not_recorded,
    },
    Flag {
        name: "columns",
        takes: Takes::Names(Column::names),
        help: "The CSV's columns, if not k,f,ratio,error",
        read: |job, value| push(&mut job.columns, value.parse()?),
        write: not_recorded,
    },
];

fn add_named_k(named: &mut Vec<u64>, more: RangeInclusive<u64>) -> Result<()> {
    if more.end() - more.start() >= MAX_NAMED_K - named.len() as u64 {
        refuse!(
            "--at is past its limit of {} k; name fewer, or take every k with --terms",
            grouped(MAX_NAMED_K)
        );
    }
    named.extend(more);
    Ok(())
}

fn parameters() -> Vec<Parameter> {
    [
        flag::describe(SIEVE_FLAGS, None),
        flag::describe(RANGE_FLAGS, None),
        flag::describe(TABLE_FLAGS, None),
        plot::parameters::<PiData>(
            "A .csv, .tex (the printed tables), .png, .svg or .pdf file, or - for standard output; may be repeated",
        ),
    ]
    .concat()
}

fn read(settings: &Settings<'_>) -> Result<Job, Refusal> {
    let mut job = PiJob::with_plot_fields(plot::read::<PiData>(settings)?);
    flag::read(SIEVE_FLAGS, settings, &mut job)?;
    flag::read(RANGE_FLAGS, settings, &mut job)?;
    flag::read(TABLE_FLAGS, settings, &mut job)?;
    Ok(job.into())
}

impl Request for PiJob {
    fn name(&self) -> String {
        "pi".into()
    }

    fn outputs(&self) -> OutputRequest {
        plot::output_request(
            self.plot_fields(),
            &[Product::Records, Product::Printed, Product::Picture],
            Format::Csv,
        )
    }

    fn to_task(&self, outputs: &OutputPlan) -> Result<Box<dyn Task + '_>, Refusal> {
        check_named_k(self, outputs)?;
        require_option_within("to", self.to.unwrap_or(1), 1..=MAX_INDEX)?;
        let last_term = self.terms.unwrap_or(Self::DEFAULT_TERMS.min(self.to.unwrap_or(u64::MAX)));
        require_option_within("terms", last_term, 1..=MAX_TERMS)?;
        let sampling = checked_sampling(self, last_term)?;
        let columns = checked_columns(self, outputs)?;

        check_histogram(self, last_term)?;

        let mut command = RecordedCommand::new("pi");
        flag::record(SIEVE_FLAGS, self, &mut command);
        flag::record(RANGE_FLAGS, &Self { terms: Some(last_term), ..self.clone() }, &mut command);
        let plot =
            PlotOptions::new::<PiData>(self.plot_fields(), default_panels(self), command, outputs)?;
        if !self.at.is_empty() {
            return Ok(Box::new(NamedRatios { sieve: self.sieve, ks: &self.at, columns }));
        }
        let driver =
            Driver { sequence: Sequence::terms_of(self.sieve), indices: 1..=last_term, plot };
        let has_statistics = self.residual || self.samples.is_some();
        Ok(Box::new(RatioRange {
            sieve: self.sieve,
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

fn check_named_k(job: &PiJob, outputs: &OutputPlan) -> Result<(), Refusal> {
    if job.at.is_empty() {
        return Ok(());
    }
    job.at.iter().try_for_each(|&k| require_option_within("at", k, 1..=MAX_INDEX))?;
    if let Some(option) = flag::first_given(RANGE_FLAGS, job) {
        refuse!(option => "--{option} does not go with --at, which gives only its own rows; drop one of them");
    }
    outputs.require_short_latex("at", job.at.len() as u64, "rows")?;
    if outputs.has_pictures() {
        refuse!("output" => "--at gives too few rows to draw; write them to a .csv, or draw with --to");
    }
    Ok(())
}

fn check_histogram(job: &PiJob, last_term: u64) -> Result<(), Refusal> {
    if !job.panels.contains(&Panel::Histogram) {
        return Ok(());
    }
    if job.samples.and(job.to).unwrap_or(last_term) <= LAST_UNFITTED_K {
        refuse!("panel" => "the histogram counts the k past {LAST_UNFITTED_K}, and there are none; raise --terms");
    }
    if job.xlim.is_some() && job.panels.len() > 1 {
        refuse!("xlim" => "--xlim cannot hold for k and for the histogram; draw that alone, or drop --xlim");
    }
    Ok(())
}

fn checked_sampling(job: &PiJob, last_term: u64) -> Result<Option<Sampling>, Refusal> {
    if job.to.is_some_and(|to| to < last_term) {
        refuse!("to" => "--to cannot lie before --terms, which is {}; raise --to or lower --terms", grouped(last_term));
    }
    if let Some(samples) = job.samples {
        require_option_within("samples", samples, MIN_SAMPLES..=MAX_SAMPLES)?;
        if job.to.is_none_or(|to| to == last_term) {
            refuse!("samples" => "--samples are taken between --terms and --to; give a --to past {}", grouped(last_term));
        }
    }
    Ok(job.to.map(|to| Sampling { to, random_per_decade: job.samples }))
}

/// The columns of the table, with the defaults filled in.
fn checked_columns(job: &PiJob, outputs: &OutputPlan) -> Result<Vec<Column>, Refusal> {
    if !job.columns.is_empty() && !outputs.has_data() {
        refuse!("columns" => "--columns changes only a CSV, and no output is one; add a .csv output, or drop --columns");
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
