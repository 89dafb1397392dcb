//! The job of `nimsieve pi`.

use std::io::Write;
use std::path::PathBuf;

use rayon::prelude::*;

use super::columns::columns;
use super::output::Format;
use super::pipeline::overlap;
use super::recipe::Recipe;
use super::task::{Context, Task};
use super::{Report, plot};
use crate::count::{grouped, largest_passing, require_within};
use crate::error::{Result, refuse};
use crate::format::table::{self, PI_HEADER};
use crate::mancala::{self, Decades, MAX_INDEX, Ratio, next_sample, residual};
use crate::nimhof::Size;
use crate::oeis::{Sequence, Terms};
use crate::progress::Progress;
use crate::render::pi_plot::{PiExtent, PiPlot};
use crate::render::sheet::PlotStyle;

/// Every k up to this takes some hours.
const MOST_TERMS: u64 = 100_000_000;

/// Tabulates and draws k²/f(k).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PiJob {
    /// Every k up to this. By default [`DEFAULT_TERMS`](Self::DEFAULT_TERMS), or `to` if less.
    pub terms: Option<u64>,
    /// Go on to this k with ten samples a decade.
    pub to: Option<u64>,
    /// If any are given, only the rows of these k are printed, and no other option applies.
    pub at: Vec<u64>,
    /// Add r(k) = (f(k) - k²/π)/k: its statistics, and a panel of the plot.
    pub residual: bool,
    /// The size of a plot, in pixels.
    pub size: Option<Size>,
    /// The title of a plot.
    pub title: Option<String>,
    /// `.csv`, `.png` or `.svg`.
    pub outputs: Vec<PathBuf>,
}

impl PiJob {
    /// The last k unless another is chosen.
    pub const DEFAULT_TERMS: u64 = 1_000_000;

    fn last(&self) -> u64 {
        self.terms
            .unwrap_or(Self::DEFAULT_TERMS.min(self.to.unwrap_or(u64::MAX)))
    }

    fn style(&self) -> PlotStyle<'_> {
        PlotStyle {
            size: self.size,
            title: self.title.as_deref(),
        }
    }

    fn has_plot(&self) -> bool {
        Format::any(&self.outputs, &Format::PICTURES)
    }

    /// Whether the errors wait in memory for the plot. If not, they are computed again.
    fn keeps_errors(&self) -> bool {
        self.has_plot() && self.last() <= plot::MOST_KEPT
    }

    /// The k of the table for people: the powers of ten, the last term, and the last sample.
    fn is_listed(&self, k: u64) -> bool {
        k == 10u64.pow(k.ilog10()) || k == self.last() || Some(k) == self.to
    }

    fn samples(&self) -> Vec<u64> {
        let to = self.to.unwrap_or(0);
        let next = |&k: &u64| (k < to).then(|| next_sample(k).min(to));
        std::iter::successors(Some(self.last()), next)
            .skip(1)
            .collect()
    }

    /// Gives `consume` every ratio with its error, a run at a time.
    fn stream(
        &self,
        progress: &dyn Progress,
        stage: &str,
        mut consume: impl FnMut(&[(Ratio, f64)]) -> Result<()> + Send,
    ) -> Result<()> {
        let work_up_to = |k: u64| k * mancala::work(k);
        progress.begin(stage, work_up_to(self.last()));
        let (mut terms, mut done) = (Sequence::Ones.terms(1..=self.last())?, 0);
        overlap(
            || terms.next(),
            |run| {
                let ratios = run
                    .par_iter()
                    .enumerate()
                    .map(|(i, &f)| Ratio::new(done + 1 + i as u64, f));
                consume(
                    &ratios
                        .map(|ratio| (ratio, ratio.error()))
                        .collect::<Vec<_>>(),
                )?;
                progress
                    .advance(work_up_to(done + run.len() as u64).saturating_sub(work_up_to(done)));
                done += run.len() as u64;
                Ok(())
            },
        )
    }

    fn draw(
        &self,
        context: &Context<'_>,
        extent: &PiExtent,
        kept: Vec<f64>,
        samples: &[(Ratio, f64)],
    ) -> Result<()> {
        let samples = samples
            .iter()
            .map(|&(ratio, error)| (ratio.k(), error))
            .collect();
        let mut plot = PiPlot::new(self.style(), self.last(), samples, extent, self.residual);
        if self.keeps_errors() {
            (1..).zip(kept).for_each(|(k, error)| plot.add(k, error));
        } else {
            self.stream(context.progress, "drawing", |run| {
                run.iter()
                    .for_each(|&(ratio, error)| plot.add(ratio.k(), error));
                Ok(())
            })?;
        }
        let recipe = Recipe::new("pi")
            .option("--terms", Some(self.last()))
            .option("--to", self.to);
        plot::write(
            context,
            &plot.finish(),
            &recipe.flag("--residual", self.residual).style(self.style()),
        )
    }

    fn tabulate(&self, context: &Context<'_>) -> Result<Report> {
        let (mut listed, mut kept) = (Vec::new(), Vec::new());
        let (mut extent, mut decades) = (PiExtent::default(), Decades::default());
        let (keeps_errors, has_plot) = (self.keeps_errors(), self.has_plot());
        kept.reserve_exact(if keeps_errors {
            self.last() as usize
        } else {
            0
        });
        let mut record = |run: &[(Ratio, f64)]| {
            for &(ratio, error) in run {
                listed.extend(self.is_listed(ratio.k()).then_some(ratio));
                if has_plot {
                    extent.include(ratio.k(), error);
                }
            }
            context.write(Format::Csv, || table::pi_rows(run))
        };
        context.write(Format::Csv, || vec![table::header(PI_HEADER)])?;
        self.stream(context.progress, "f(k)", |run| {
            if keeps_errors {
                kept.extend(run.iter().map(|&(_, error)| error));
            }
            if self.residual {
                run.iter()
                    .for_each(|&(ratio, error)| decades.add(ratio.k(), residual(ratio.k(), error)));
            }
            record(run)
        })?;
        let samples = ratios_at(&self.samples(), context.progress);
        let samples: Vec<_> = samples
            .into_iter()
            .map(|ratio| (ratio, ratio.error()))
            .collect();
        record(&samples)?;
        if has_plot {
            self.draw(context, &extent, kept, &samples)?;
        }
        let mut report = report(&listed);
        if self.residual {
            report.text += &residual_table(&decades);
        }
        Ok(report)
    }
}

/// Threads take the k one by one, the greatest first, so that they finish together.
fn ratios_at(ks: &[u64], progress: &dyn Progress) -> Vec<Ratio> {
    let mut order: Vec<_> = ks.iter().copied().enumerate().collect();
    order.sort_by_key(|&(_, k)| std::cmp::Reverse(k));
    progress.begin("f(k)", ks.iter().map(|&k| mancala::steps(k)).sum());
    let ratio = |(i, k)| {
        (
            i,
            Ratio::new(k, mancala::f_reporting(k, &|steps| progress.advance(steps))),
        )
    };
    let mut ratios: Vec<_> = order.into_iter().par_bridge().map(ratio).collect();
    ratios.sort_by_key(|&(i, _)| i);
    ratios.into_iter().map(|(_, ratio)| ratio).collect()
}

fn report(ratios: &[Ratio]) -> Report {
    let decimals = ratios
        .iter()
        .map(|ratio| ratio.decimals())
        .max()
        .unwrap_or(0);
    let row = |ratio: &Ratio| {
        [
            ratio.k().to_string(),
            ratio.f().to_string(),
            format!("{ratio:.decimals$}"),
            format!("{:+.6e}", ratio.error()),
            ratio.agreeing_digits().to_string(),
        ]
    };
    Report {
        text: columns(
            ["k", "f(k)", "ratio", "error", "digits"],
            ratios.iter().map(row),
        ),
        last_ratio: ratios.last().copied(),
        ..Report::default()
    }
}

fn residual_table(decades: &Decades) -> String {
    let rows = decades.0.iter().map(|decade| {
        let figures = [
            decade.mean,
            decade.standard_deviation(),
            decade.least,
            decade.greatest,
        ];
        let [mean, deviation, least, greatest] = figures.map(|figure| format!("{figure:.3}"));
        [
            format!("{}..{}", decade.first, decade.last),
            mean,
            deviation,
            least,
            greatest,
        ]
    });
    let table = columns(["k", "mean", "std dev", "least", "greatest"], rows);
    format!("\nr(k) = (f(k) - k^2/Pi)/k is O(k^(1/3)); whether it is bounded is open.\n{table}")
}

impl Task for PiJob {
    fn name(&self) -> String {
        "pi".into()
    }

    fn outputs(&self) -> Vec<PathBuf> {
        self.outputs.clone()
    }

    fn formats(&self) -> &'static [Format] {
        &[Format::Csv, Format::Png, Format::Svg]
    }

    fn validate(&self) -> Result<()> {
        self.at
            .iter()
            .try_for_each(|&k| require_within("--at", k, MAX_INDEX))?;
        let others = [
            ("--terms", self.terms.is_some()),
            ("--to", self.to.is_some()),
            ("--residual", self.residual),
            ("--output", !self.outputs.is_empty()),
            ("--size", self.size.is_some()),
            ("--title", self.title.is_some()),
        ];
        if let Some((flag, _)) = others
            .iter()
            .find(|(_, is_given)| *is_given && !self.at.is_empty())
        {
            refuse!(
                "{flag} does not go with --at, which only prints its own rows; drop one of them"
            );
        }
        require_within("--to", self.to.unwrap_or(1), MAX_INDEX)?;
        require_within("--terms", self.last(), MOST_TERMS)?;
        if self.to.is_some_and(|to| to < self.last()) {
            refuse!(
                "--to cannot lie before --terms, which is {}; raise --to or lower --terms",
                grouped(self.last())
            );
        }
        plot::validate(self.style(), &self.outputs)
    }

    fn estimate(&self) -> u64 {
        if !self.at.is_empty() {
            return 0;
        }
        let kept = u64::from(self.keeps_errors()) * self.last() * size_of::<f64>() as u64;
        2 * Terms::estimate(&Sequence::Ones, self.last())
            + kept
            + plot::estimate(self.style(), &self.outputs)
    }

    fn smaller(&self, bytes: u64) -> Option<String> {
        let fits = |terms| {
            Self {
                terms: Some(terms),
                ..self.clone()
            }
            .estimate()
                <= bytes
        };
        Some(format!(
            "--terms {}",
            largest_passing(self.last().min(plot::MOST_KEPT), fits)?
        ))
    }

    fn execute(&self, context: &mut Context<'_>, _: &mut (dyn Write + Send)) -> Result<Report> {
        match self.at[..] {
            [] => self.tabulate(context),
            _ => Ok(report(&ratios_at(&self.at, context.progress))),
        }
    }
}
