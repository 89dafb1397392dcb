//! The job of `nimsieve zeros`.

use std::path::PathBuf;

use super::demand::Demand;
use super::outcome::{Outcome, ZerosOutcome};
use super::plot;
use super::series::{Runs, Series, kept_bytes};
use super::task::{Context, Task};
use crate::count::{largest_passing, require_option};
use crate::error::{Refusal, Result, refuse};
use crate::format::recipe::Recipe;
use crate::format::table::{Part, ZEROS_HEADER};
use crate::format::{Format, Product};
use crate::nimhof::{BeamMeter, Game, Size, Zeros};
use crate::oeis::game_name;
use crate::render::style::PlotStyle;
use crate::render::zeros_plot::{ZerosExtent, ZerosPlot};
use crate::render::{Panel, Paper};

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
    /// The size of a plot in print.
    pub paper: Paper,
    /// The panels of a plot, if not the usual ones.
    pub panels: Vec<Panel>,
    /// The ends of the y axis of a plot with one panel.
    pub ylim: Option<(f64, f64)>,
    /// `.csv`, `.txt` (a b-file of y by x), or pictures.
    pub outputs: Vec<PathBuf>,
    /// The format of the output `-`, if not that of the command's text table.
    pub format: Option<Format>,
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
            paper: Paper::default(),
            panels: Vec::new(),
            ylim: None,
            outputs: Vec::new(),
            format: None,
        }
    }

    fn style(&self) -> PlotStyle<'_> {
        PlotStyle {
            size: self.size,
            title: self.title.as_deref(),
            paper: self.paper,
            chosen: &self.panels,
            usual: ZerosPlot::PANELS,
            ylim: self.ylim,
        }
    }

    fn kept_bytes(&self, demand: &Demand) -> u64 {
        u64::from(demand.has_pictures()) * kept_bytes::<u128>(self.to + 1)
    }
}

/// The zeros of so many columns.
struct Columns(Zeros, u64);

impl Runs for Columns {
    type Run = (u64, Vec<u128>);

    fn step(&mut self) -> Option<Self::Run> {
        let first = self.1 - self.0.columns_left();
        (first < self.1).then(|| (first, self.0.by_ref().take(RUN).map(u128::from).collect()))
    }

    fn done(&self) -> f64 {
        1.0 - self.0.columns_left() as f64 / self.1 as f64
    }

    fn bytes(&self) -> u64 {
        0
    }
}

impl Task for ZerosJob {
    fn name(&self) -> String {
        format!("zeros {}", game_name(&self.game))
    }

    fn products(&self) -> &'static [Product] {
        &[Product::Terms, Product::Picture]
    }

    fn outputs(&self) -> (Vec<PathBuf>, Option<Format>) {
        (self.outputs.clone(), self.format)
    }

    fn paper(&self) -> Paper {
        self.paper
    }

    fn validate(&self, demand: &Demand) -> Result<(), Refusal> {
        if let Err(error) = Zeros::require_axes(&self.game) {
            refuse!("game" => "{error}, or see them with: nimsieve grid \"{}\" --highlight 0", self.game);
        }
        require_option("to", self.to, Zeros::MAX_X)?;
        plot::validate(self.style(), ZerosPlot::PANELS, demand)
    }

    fn estimate(&self, demand: &Demand) -> u64 {
        let buffers = self.kept_bytes(demand) + 64 * RUN as u64;
        Zeros::estimate(&self.game, self.to)
            .saturating_add(buffers + plot::estimate(self.style(), demand))
    }

    fn smaller(&self, demand: &Demand, bytes: u64) -> Option<(&'static str, String)> {
        let fits = |to| Self { to, ..self.clone() }.estimate(demand) <= bytes;
        Some(("to", largest_passing(self.to, fits)?.to_string()))
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome> {
        let (game, has_plot) = (&self.game, context.demand.has_pictures());
        let start = || Ok(Columns(Zeros::new(game, self.to)?, self.to + 1));
        let mut zeros = Series::new(context, start);
        let (mut meter, mut extent) = (BeamMeter::new(game, self.to), ZerosExtent::default());
        context.tabulate(Part::Header(&ZEROS_HEADER))?;
        zeros.measure(
            "columns",
            self.kept_bytes(context.demand) > 0,
            &mut |(first, run)| {
                points(*first, run).for_each(|(x, y)| meter.add(x, y));
                if has_plot {
                    points(*first, run).for_each(|(x, y)| extent.include(x, y));
                }
                context.tabulate(Part::Terms(*first, run))
            },
        )?;
        let beams = meter.finish();

        let recipe = Recipe::new("zeros")
            .argument(game_name(game))
            .option("--to", Some(self.to));
        context.draw(
            &context.demand.pages(),
            &recipe.style(self.style()),
            &|page| {
                let mut plot = ZerosPlot::new(self.style(), page, game, self.to, &extent, &beams)?;
                zeros.replay(&mut |(first, run)| {
                    points(*first, run).for_each(|(x, y)| plot.add(x, y));
                    Ok(())
                })?;
                Ok(plot.finish())
            },
        )?;
        Ok(Outcome::Zeros(ZerosOutcome {
            game: game.clone(),
            to: self.to,
            beams,
        }))
    }
}

fn points(first: u64, run: &[u128]) -> impl Iterator<Item = (u64, u64)> {
    (first..).zip(run.iter().map(|&y| y as u64))
}
