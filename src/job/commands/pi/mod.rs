//! The job of `nimsieve pi`.

mod passes;

use std::path::PathBuf;

use crate::count::{digits_in, grouped, largest_that_fits, require_option};
use crate::error::{Refusal, Result, refuse};
use crate::format::{Column, Format, Product};
use crate::job::options::outputs::{OutputPlan, first_given};
use crate::job::options::plot;
use crate::job::results::outcome::Outcome;
use crate::job::runtime::series::kept_bytes;
use crate::job::runtime::task::{Context, Task};
use crate::mancala::{self, MAX_INDEX};
use crate::nimhof::Size;
use crate::oeis::{Sequence, Terms};
use crate::render::plots::pi::PiData;
use crate::render::plots::plot::PlotData;
use crate::render::plots::style::PlotStyle;
use crate::render::{Panel, Paper};

/// Every k up to this takes some hours.
const MOST_TERMS: u64 = 100_000_000;

const MOST_SAMPLES: u64 = 1_000_000;

/// Tabulates and draws k²/f(k).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PiJob {
    /// Every k up to this. By default [`DEFAULT_TERMS`](Self::DEFAULT_TERMS), or `to` if less.
    pub terms: Option<u64>,
    /// Go on to this k with ten samples a decade.
    pub to: Option<u64>,
    /// If any are given, only the rows of these k are printed and written.
    pub at: Vec<u64>,
    /// Add r(k) = (f(k) - k²/π)/k: its statistics, and a panel of the plot.
    pub residual: bool,
    /// Take so many random k in each decade from `terms` to `to`, instead of ten. It implies `residual`.
    pub samples: Option<u64>,
    /// The columns of a table, if not [`Column::USUAL`]. Random samples add [`Column::Sampled`].
    pub columns: Vec<Column>,
    /// The size of a plot, in pixels.
    pub size: Option<Size>,
    /// The title of a plot.
    pub title: Option<String>,
    /// The size of a plot in print.
    pub paper: Paper,
    /// The panels of a plot, if not the usual ones.
    pub panels: Vec<Panel>,
    /// The ends of the y axis of a plot with one panel.
    pub ylim: Option<(f64, f64)>,
    /// `.csv`, or pictures.
    pub outputs: Vec<PathBuf>,
    /// The format of the output `-`, if not that of the command's text table.
    pub format: Option<Format>,
}

impl PiJob {
    /// The last k unless another is chosen.
    pub const DEFAULT_TERMS: u64 = 1_000_000;

    fn last(&self) -> u64 {
        self.terms.unwrap_or(Self::DEFAULT_TERMS.min(self.to.unwrap_or(u64::MAX)))
    }

    fn style(&self) -> PlotStyle {
        let usual = &[Panel::Ratio, Panel::Error, Panel::Residual, Panel::Variance]
            [..if self.samples.is_some() { 4 } else { 2 + usize::from(self.residual) }];
        PlotStyle {
            size: self.size,
            title: self.title.clone(),
            panels: if self.panels.is_empty() { usual.to_vec() } else { self.panels.clone() },
            ylim: self.ylim,
        }
    }

    fn has_statistics(&self) -> bool {
        self.residual || self.samples.is_some()
    }

    fn table_columns(&self) -> Vec<Column> {
        let mut columns =
            if self.columns.is_empty() { Column::USUAL.into() } else { self.columns.clone() };
        if self.samples.is_some() && !columns.contains(&Column::Sampled) {
            columns.push(Column::Sampled);
        }
        columns
    }

    /// How many decades lie past the last term, at most.
    fn sampled_decades(&self) -> u64 {
        self.to.map_or(0, |to| (to.ilog10() + 1 - self.last().ilog10()).into())
    }

    fn validate_samples(&self) -> Result<(), Refusal> {
        let Some(samples) = self.samples else {
            return Ok(());
        };
        if !(2..=MOST_SAMPLES).contains(&samples) {
            refuse!("samples" => "--samples cannot be {}; choose from 2 to {}", grouped(samples), grouped(MOST_SAMPLES));
        }
        if self.to.is_none_or(|to| to == self.last()) {
            refuse!("samples" => "--samples are taken between --terms and --to; give a --to past {}", grouped(self.last()));
        }
        Ok(())
    }

    fn validate_columns(&self, demand: &OutputPlan) -> Result<(), Refusal> {
        let columns = &self.columns;
        if !columns.is_empty() && !demand.has_tables() {
            refuse!("columns" => "--columns changes only tables, and no output is one; add a .csv output, or drop --columns");
        }
        if let Some(i) = (0..columns.len()).find(|&i| columns[..i].contains(&columns[i])) {
            refuse!("columns" => "--columns names {} twice; name it once", columns[i]);
        }
        if !self.table_columns().contains(&Column::K) && (self.to.is_some() || !self.at.is_empty())
        {
            refuse!("columns" => "with --to or --at the rows are not consecutive; add k to --columns");
        }
        Ok(())
    }

    fn kept_bytes(&self, demand: &OutputPlan) -> u64 {
        u64::from(demand.has_pictures()) * kept_bytes::<u128>(self.last())
    }
}

impl Task for PiJob {
    fn name(&self) -> String {
        "pi".into()
    }

    fn products(&self) -> &'static [Product] {
        &[Product::Records, Product::Picture]
    }

    fn outputs(&self) -> (Vec<PathBuf>, Option<Format>) {
        (self.outputs.clone(), self.format)
    }

    fn paper(&self) -> Paper {
        self.paper
    }

    fn validate(&self, demand: &OutputPlan) -> Result<(), Refusal> {
        self.at.iter().try_for_each(|&k| require_option("at", k, MAX_INDEX))?;
        let of_ranges = [
            ("terms", self.terms.is_some()),
            ("to", self.to.is_some()),
            ("residual", self.residual),
            ("samples", self.samples.is_some()),
        ];
        if let Some(option) = first_given(&of_ranges).filter(|_| !self.at.is_empty()) {
            refuse!(option => "--{option} does not go with --at, which gives only its own rows; drop one of them");
        }
        if !self.at.is_empty() && demand.has_pictures() {
            refuse!("output" => "--at gives too few rows to draw; write them to a .csv, or draw with --to");
        }
        require_option("to", self.to.unwrap_or(1), MAX_INDEX)?;
        require_option("terms", self.last(), MOST_TERMS)?;
        if self.to.is_some_and(|to| to < self.last()) {
            refuse!("to" => "--to cannot lie before --terms, which is {}; raise --to or lower --terms", grouped(self.last()));
        }
        self.validate_samples()?;
        self.validate_columns(demand)?;
        plot::validate(self.style(), &self.panels, &PiData::named_panels(), demand)
    }

    fn estimate(&self, demand: &OutputPlan) -> u64 {
        if !self.at.is_empty() {
            return 0;
        }
        2 * Terms::peak_bytes(&Sequence::Ones, self.last())
            + 160 * self.samples.unwrap_or(0) * self.sampled_decades()
            + self.kept_bytes(demand)
            + plot::estimate(self.style(), demand)
    }

    fn work(&self, demand: &OutputPlan) -> f64 {
        let single = |k: u64| mancala::cpu_nanos(k) as f64;
        if !self.at.is_empty() {
            return self.at.iter().copied().map(single).sum();
        }
        // The samples of all decades cost about as much as those of the last would at its end.
        let samples = self.to.map_or(0.0, |to| self.samples.unwrap_or(10) as f64 * single(to));
        samples + (1 + demand.pages().len()) as f64 * mancala::range_cpu_nanos(1..=self.last())
    }

    fn least_bytes(&self, format: Format) -> u64 {
        let (rows, digits) = (self.last(), digits_in(1..=self.last()));
        let bytes = |column: Column| match column {
            Column::K => digits + rows,
            Column::F => 2 * digits - rows,
            Column::Ratio | Column::Error | Column::R => 12 * rows,
            Column::Sampled => 2 * rows,
        };
        u64::from(!format.is_picture() && self.at.is_empty())
            * self.table_columns().into_iter().map(bytes).sum::<u64>()
    }

    fn smaller(&self, demand: &OutputPlan, bytes: u64) -> Option<(&'static str, String)> {
        let with = |terms| Self { terms: Some(terms), ..self.clone() };
        let terms = largest_that_fits(self.last(), |terms| with(terms).estimate(demand) <= bytes)?;
        Some(("terms", terms.to_string()))
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome> {
        passes::run(self, context).map(Outcome::Pi)
    }
}
