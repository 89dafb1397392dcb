//! The job of `nimsieve zeros`.

use std::io::Write;
use std::path::PathBuf;

use super::columns::columns;
use super::output::Format;
use super::pipeline::overlap;
use super::recipe::Recipe;
use super::task::{Context, Task};
use super::{Report, plot};
use crate::count::largest_passing;
use crate::error::Result;
use crate::format::table::{self, Dialect, ZEROS_HEADER};
use crate::nimhof::{Beam, BeamMeter, Beams, Game, Prediction, Size, Zeros};
use crate::oeis::game_name;
use crate::progress::Progress;
use crate::render::sheet::PlotStyle;
use crate::render::zeros_plot::{ZerosExtent, ZerosPlot};

/// Columns handed on at a time.
const RUN: usize = 1 << 16;

/// Finds the zero of every column, and measures and predicts the beams.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ZerosJob {
    /// A game with `[1,0]` and `[0,1]`.
    pub game: Game,
    /// The last column.
    pub to: u64,
    /// The size of a plot, in pixels.
    pub size: Option<Size>,
    /// The title of a plot.
    pub title: Option<String>,
    /// `.csv`, `.txt` (a b-file of y by x), `.png` or `.svg`.
    pub outputs: Vec<PathBuf>,
}

impl ZerosJob {
    /// The last column unless another is chosen.
    pub const DEFAULT_TO: u64 = 100_000;

    /// The zeros of a game, with no outputs yet.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            to: Self::DEFAULT_TO,
            size: None,
            title: None,
            outputs: Vec::new(),
        }
    }

    fn style(&self) -> PlotStyle<'_> {
        PlotStyle {
            size: self.size,
            title: self.title.as_deref(),
        }
    }

    /// How many zeros wait in memory for the plot: all, or none if they are found again.
    fn kept(&self) -> u64 {
        let keeps = Format::any(&self.outputs, &Format::PICTURES) && self.to <= plot::MOST_KEPT;
        u64::from(keeps) * (self.to + 1)
    }

    /// Gives `consume` each run of y with its first x.
    fn stream(
        &self,
        progress: &dyn Progress,
        stage: &str,
        mut consume: impl FnMut(u64, &[u64]) -> Result<()> + Send,
    ) -> Result<()> {
        let (mut zeros, mut x) = (Zeros::new(&self.game, self.to)?, 0);
        progress.begin(stage, self.to + 1);
        overlap(
            || Some(zeros.by_ref().take(RUN).collect::<Vec<_>>()).filter(|run| !run.is_empty()),
            |run| {
                consume(x, &run)?;
                x += run.len() as u64;
                progress.advance(run.len() as u64);
                Ok(())
            },
        )
    }

    fn describe(&self, beams: &Beams) -> String {
        let predicted = match &beams.prediction {
            Prediction::Rays(rays) => &rays[..],
            _ => &[],
        };
        let row = |(i, beam): (usize, &Beam)| {
            let prediction = predicted
                .get(i)
                .map(|ray| [ray.slope, ray.density].map(|n| format!("{n:.5}")));
            let [slope, density] = prediction.unwrap_or(["-".into(), "-".into()]);
            [
                format!("{} {}", beam.between.0, beam.between.1),
                format!("{:.5}", beam.measured.slope),
                format!("{:.5}", beam.measured.density),
                format!("{:.1}", beam.scatter),
                slope,
                density,
                if beam.settled { "" } else { "not settled" }.into(),
            ]
        };
        let header = [
            "between",
            "slope",
            "density",
            "scatter",
            "predicted slope",
            "predicted density",
            "",
        ];
        let mut text = format!(
            "The beams of {}, measured over x = {}..{}:\n",
            self.game,
            self.to / 2 + 1,
            self.to
        );
        text += &columns(header, beams.beams.iter().enumerate().map(row));
        let so_far = if beams.prediction == Prediction::Unsettled {
            " in this range"
        } else {
            ""
        };
        text.extend(
            beams
                .idle_rules
                .iter()
                .map(|rule| format!("The rule {rule} makes no beam{so_far}.\n")),
        );
        text + match beams.prediction {
            Prediction::Rays(_) => {
                "The prediction is a heuristic: it supposes one zero on every line of every rule.\n"
            }
            Prediction::Unsettled if self.to < Beams::FEWEST_COLUMNS => {
                "No prediction: there are too few columns. Use --to 1000 or more.\n"
            }
            Prediction::Unsettled => {
                "No prediction: the measured values do not settle. Try a greater --to; some games fluctuate.\n"
            }
            Prediction::NoSolution => {
                "No prediction: the filling equations have no solution near the measured values.\n"
            }
        }
    }
}

impl Task for ZerosJob {
    fn name(&self) -> String {
        format!("zeros {}", game_name(&self.game))
    }

    fn outputs(&self) -> Vec<PathBuf> {
        self.outputs.clone()
    }

    fn formats(&self) -> &'static [Format] {
        &[Format::Csv, Format::BFile, Format::Png, Format::Svg]
    }

    fn validate(&self) -> Result<()> {
        Zeros::validate(&self.game, self.to)?;
        plot::validate(self.style(), &self.outputs)
    }

    fn estimate(&self) -> u64 {
        let buffers = (self.kept() + 8 * RUN as u64) * size_of::<u64>() as u64;
        Zeros::estimate(&self.game, self.to)
            .saturating_add(buffers + plot::estimate(self.style(), &self.outputs))
    }

    fn smaller(&self, bytes: u64) -> Option<String> {
        let fits = |to| Self { to, ..self.clone() }.estimate() <= bytes;
        Some(format!("--to {}", largest_passing(self.to, fits)?))
    }

    fn execute(&self, context: &mut Context<'_>, _: &mut (dyn Write + Send)) -> Result<Report> {
        let context = &*context;
        let has_plot = Format::any(&self.outputs, &Format::PICTURES);
        let (mut meter, mut extent) = (BeamMeter::new(&self.game, self.to), ZerosExtent::default());
        let mut kept = Vec::with_capacity(self.kept() as usize);
        context.write(Format::Csv, || vec![table::header(ZEROS_HEADER)])?;
        self.stream(context.progress, "columns", |first, run| {
            (first..).zip(run).for_each(|(x, &y)| meter.add(x, y));
            if has_plot {
                (first..).zip(run).for_each(|(x, &y)| extent.include(x, y));
            }
            if self.kept() > 0 {
                kept.extend_from_slice(run);
            }
            context.write(Format::BFile, || {
                table::term_rows(Dialect::BFile, first, run)
            })?;
            context.write(Format::Csv, || table::term_rows(Dialect::Csv, first, run))
        })?;
        let beams = meter.finish();

        if has_plot {
            let mut plot = ZerosPlot::new(
                self.style(),
                &self.game,
                self.to,
                &extent,
                &beams.prediction,
            );
            let mut draw = |first: u64, run: &[u64]| {
                (first..).zip(run).for_each(|(x, &y)| plot.add(x, y));
                Ok(())
            };
            match self.kept() {
                0 => self.stream(context.progress, "drawing", draw)?,
                _ => draw(0, &kept)?,
            }
            let recipe = Recipe::new("zeros")
                .argument(game_name(&self.game))
                .option("--to", Some(self.to));
            plot::write(context, &plot.finish(), &recipe.style(self.style()))?;
        }
        Ok(Report {
            text: self.describe(&beams),
            ..Report::default()
        })
    }
}
