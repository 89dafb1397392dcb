//! The job of `nimsieve zeros`.

use std::path::PathBuf;

use crate::count::{digits_in, largest_that_fits, require_option};
use crate::error::{Refusal, Result, refuse};
use crate::format::metadata::RecordedCommand;
use crate::format::table::{TablePart, ZEROS_HEADER};
use crate::format::{Format, Product};
use crate::job::options::outputs::OutputPlan;
use crate::job::options::plot;
use crate::job::results::outcome::{Outcome, ZerosOutcome};
use crate::job::runtime::series::{Series, kept_bytes};
use crate::job::runtime::task::{Context, Task};
use crate::nimhof::{BeamMeter, Game, Size, Zeros};
use crate::oeis::{Sequence, Terms, game_name};
use crate::render::plots::plot::{Plot, PlotData};
use crate::render::plots::style::PlotStyle;
use crate::render::plots::zeros::{ZerosData, ZerosExtent};
use crate::render::{Panel, Paper};

/// Finds the zero of every column, and measures and predicts the beams.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ZerosJob {
    /// A game with `[1,0]` and `[0,1]`.
    pub game: Game,
    /// The last column.
    pub to: u64,
    /// The value that is found in each column, if not 0.
    pub value: u32,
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
            value: 0,
            size: None,
            title: None,
            paper: Paper::default(),
            panels: Vec::new(),
            ylim: None,
            outputs: Vec::new(),
            format: None,
        }
    }

    fn style(&self) -> PlotStyle {
        let usual = &[Panel::Plane, Panel::Slopes][..];
        PlotStyle {
            size: self.size,
            title: self.title.clone(),
            panels: if self.panels.is_empty() { usual.to_vec() } else { self.panels.clone() },
            ylim: self.ylim,
        }
    }

    fn sequence(&self) -> Sequence {
        Sequence::Places(self.game.clone(), self.value)
    }

    fn kept_bytes(&self, demand: &OutputPlan) -> u64 {
        u64::from(demand.has_pictures()) * kept_bytes::<u128>(self.to + 1)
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

    fn validate(&self, demand: &OutputPlan) -> Result<(), Refusal> {
        if let Err(error) = Zeros::require_axes(&self.game) {
            refuse!("game" => "{error}, or see them with: nimsieve grid \"{}\" --highlight 0", self.game);
        }
        Zeros::require_value(self.value).map_err(|error| error.about("value"))?;
        require_option("to", self.to, Zeros::MAX_X)?;
        plot::validate(self.style(), &self.panels, &ZerosData::named_panels(), demand)
    }

    fn estimate(&self, demand: &OutputPlan) -> u64 {
        let drawing = self.kept_bytes(demand) + plot::estimate(self.style(), demand);
        Terms::peak_bytes(&self.sequence(), self.to).saturating_add(drawing)
    }

    /// It takes one thread, however many there are.
    fn work(&self, demand: &OutputPlan) -> f64 {
        Zeros::cpu_nanos(&self.game, self.value, self.to)
            * ((1 + demand.pages().len()) * rayon::current_num_threads()) as f64
    }

    fn least_bytes(&self, format: Format) -> u64 {
        // No two columns have the same y.
        u64::from(!format.is_picture()) * 2 * (digits_in(0..=self.to) + self.to)
    }

    fn smaller(&self, demand: &OutputPlan, bytes: u64) -> Option<(&'static str, String)> {
        let fits = |to| Self { to, ..self.clone() }.estimate(demand) <= bytes;
        Some(("to", largest_that_fits(self.to, fits)?.to_string()))
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome> {
        let (game, has_plot) = (&self.game, context.demand.has_pictures());
        let start = || self.sequence().terms(0..=self.to);
        let mut zeros = Series::new(context, start);
        let (mut meter, mut extent) = (BeamMeter::new(game, self.to), ZerosExtent::default());
        context.tabulate(TablePart::Header(&ZEROS_HEADER))?;
        zeros.measure("columns", self.kept_bytes(context.demand) > 0, &mut |chunk| {
            let crate::oeis::Chunk { first_index: first, terms: run, .. } = chunk;
            points(*first, run).for_each(|(x, y)| meter.add(x, y));
            if has_plot {
                points(*first, run).for_each(|(x, y)| extent.include(x, y));
            }
            context.tabulate(TablePart::Terms(chunk))
        })?;
        let beams = meter.finish();

        let recipe = RecordedCommand::new("zeros")
            .argument(game_name(game))
            .option("--to", Some(self.to))
            .option("--value", Some(self.value).filter(|&value| value > 0));
        let data = ZerosData {
            game: game.clone(),
            value: self.value,
            last_x: self.to,
            extent,
            beams: beams.clone(),
        };
        let recipe = recipe.style(self.style(), &self.panels, self.paper);
        context.draw(&context.demand.pages(), &recipe, &|page| {
            let mut plot = Plot::new(&data, &self.style(), page)?;
            zeros.replay(&mut |chunk| {
                plot.add(&Vec::from_iter(chunk.indexed().map(|(x, y)| (x as f64, y as f64))));
                Ok(())
            })?;
            Ok(plot.finish())
        })?;
        Ok(Outcome::Zeros(ZerosOutcome {
            game: game.clone(),
            to: self.to,
            value: self.value,
            beams,
        }))
    }
}

fn points(first: u64, run: &[u128]) -> impl Iterator<Item = (u64, u64)> {
    (first..).zip(run.iter().map(|&y| y as u64))
}
