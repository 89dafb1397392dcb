//! The job of `nimsieve seq`.

mod passes;
mod periods;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::count::{digits_in, largest_that_fits, require_option};
use crate::error::{Refusal, Result, refuse};
use crate::format::metadata::RecordedCommand;
use crate::format::table::{TERMS_HEADER, TablePart};
use crate::format::{Format, Product};
use crate::job::files::paths::STREAM;
use crate::job::options::outputs::OutputPlan;
use crate::job::options::plot;
use crate::job::results::outcome::{Outcome, SeqOutcome};
use crate::job::runtime::series::{Series, kept_bytes};
use crate::job::runtime::task::{Context, Task};
use crate::nimhof::Size;
use crate::oeis::{Sequence, Terms, game_name};
use crate::render::plots::plot::{Plot, PlotData};
use crate::render::plots::seq::SeqData;
use crate::render::plots::style::PlotStyle;
use crate::render::{Panel, Paper};

const MOST_TERMS: u64 = 1_000_000_000_000;

/// Writes or draws the terms of a sequence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SeqJob {
    /// The sequence.
    pub sequence: Sequence,
    /// How many terms.
    pub terms: u64,
    /// The first index, if not the sequence's offset.
    pub from: Option<u64>,
    /// Report the additive period of a [`Sequence::Line`], instead of streaming its terms.
    pub period: bool,
    /// With `period`: the last row or column, if those after the sequence's are wanted too.
    pub through: Option<u32>,
    /// Show A130747 after each of so many passes, instead of its terms.
    pub passes: Option<u64>,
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
    /// `.txt` (a b-file), `.csv`, or pictures. With none, the b-file is streamed.
    pub outputs: Vec<PathBuf>,
    /// The format of the output `-`, if not that of the command's text table.
    pub format: Option<Format>,
}

impl SeqJob {
    /// The number of terms unless another is chosen: that of most b-files.
    pub const DEFAULT_TERMS: u64 = 10_000;

    /// The first terms of a sequence, with no outputs yet.
    pub fn new(sequence: Sequence) -> Self {
        Self {
            sequence,
            terms: Self::DEFAULT_TERMS,
            from: None,
            period: false,
            through: None,
            passes: None,
            size: None,
            title: None,
            paper: Paper::default(),
            panels: Vec::new(),
            ylim: None,
            outputs: Vec::new(),
            format: None,
        }
    }

    fn indices(&self) -> RangeInclusive<u64> {
        let first = self.from.unwrap_or(self.sequence.offset());
        first..=first.saturating_add(self.terms - 1)
    }

    fn style(&self) -> PlotStyle {
        let usual = match self.sequence {
            Sequence::Sieve if self.terms >= 500 => &[Panel::All, Panel::Low][..],
            _ => &[Panel::All],
        };
        PlotStyle {
            size: self.size,
            title: self.title.clone(),
            panels: if self.panels.is_empty() { usual.to_vec() } else { self.panels.clone() },
            ylim: self.ylim,
        }
    }

    fn recipe(&self) -> RecordedCommand {
        let command = match &self.sequence {
            Sequence::Line(game, line) => {
                let command = RecordedCommand::new("seq")
                    .argument(game_name(game))
                    .argument(format!("--{}", line.kind()));
                line.number().into_iter().fold(command, RecordedCommand::argument)
            }
            other => RecordedCommand::new("seq").argument(other),
        };
        command
            .option("--terms", Some(self.terms))
            .option("--from", self.from)
            .option("--passes", self.passes)
            .style(self.style(), &self.panels, self.paper)
    }

    fn kept_bytes(&self, demand: &OutputPlan) -> u64 {
        u64::from(demand.has_pictures()) * kept_bytes::<u128>(self.terms)
    }
}

impl Task for SeqJob {
    fn name(&self) -> String {
        format!("seq {}", self.sequence)
    }

    fn products(&self) -> &'static [Product] {
        &[Product::Terms, Product::Picture]
    }

    fn outputs(&self) -> (Vec<PathBuf>, Option<Format>) {
        match self.outputs[..] {
            [] if self.passes.is_none() && !self.period => (vec![STREAM.into()], self.format),
            _ => (self.outputs.clone(), self.format),
        }
    }

    fn text_table(&self) -> Format {
        Format::BFile
    }

    fn paper(&self) -> Paper {
        self.paper
    }

    fn validate(&self, demand: &OutputPlan) -> Result<(), Refusal> {
        require_option("terms", self.terms, MOST_TERMS)?;
        let (first, last) = self.indices().into_inner();
        for (option, index) in [("from", first), ("terms", last)] {
            self.sequence.validate(&(index..=index)).map_err(|error| error.about(option))?;
        }
        if matches!(self.sequence, Sequence::Places(..)) && self.sequence.entry().is_none() {
            refuse!("name" => "{} has a job of its own; use zeros", self.sequence);
        }
        passes::validate(self, demand)?;
        periods::validate(self, demand)?;
        plot::validate(self.style(), &self.panels, &SeqData::named_panels(), demand)
    }

    fn estimate(&self, demand: &OutputPlan) -> u64 {
        Terms::peak_bytes(&self.sequence, *self.indices().end())
            + self.kept_bytes(demand)
            + self.passes.map_or(0, |passes| 32 * passes * self.terms)
            + periods::estimate(self)
            + plot::estimate(self.style(), demand)
    }

    fn work(&self, demand: &OutputPlan) -> f64 {
        let passes = 1 + usize::from(self.kept_bytes(demand) == 0) * demand.pages().len();
        passes as f64
            * (Terms::cpu_nanos(&self.sequence, self.indices()) + 30.0 * self.terms as f64)
            + periods::work(self)
    }

    fn least_bytes(&self, format: Format) -> u64 {
        u64::from(!format.is_picture()) * (digits_in(self.indices()) + 3 * self.terms)
    }

    fn smaller(&self, demand: &OutputPlan, bytes: u64) -> Option<(&'static str, String)> {
        let with = |terms| Self { terms, from: None, ..self.clone() };
        let terms = largest_that_fits(*self.indices().end(), |terms| {
            with(terms).estimate(demand) <= bytes
        })?;
        Some(("terms", format!("{terms} from the start")))
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome> {
        let mut outcome = SeqOutcome {
            sequence: self.sequence.clone(),
            from: *self.indices().start(),
            terms: self.terms,
            passes: None,
            periods: periods::run(self, context)?,
        };
        if self.period && context.outputs.is_empty() && !context.demand.wants_figure {
            return Ok(Outcome::Seq(outcome));
        }
        if let Some(count) = self.passes {
            outcome.passes = passes::run(self, count, context)?;
            return Ok(Outcome::Seq(outcome));
        }
        let start = || self.sequence.terms(self.indices());
        let mut terms = Series::new(context, start);
        let (mut least, mut greatest) = (u128::MAX, 0);
        context.tabulate(TablePart::Header(&TERMS_HEADER))?;
        terms.measure("terms", self.kept_bytes(context.demand) > 0, &mut |chunk| {
            let crate::oeis::Chunk { terms: run, .. } = chunk;
            run.iter().for_each(|&term| (least, greatest) = (least.min(term), greatest.max(term)));
            context.tabulate(TablePart::Terms(chunk))
        })?;

        context.draw(&context.demand.pages(), &self.recipe(), &|page| {
            let data = SeqData {
                sequence: self.sequence.clone(),
                indices: self.indices(),
                least,
                greatest,
            };
            let mut plot = Plot::new(&data, &self.style(), page)?;
            terms.replay(&mut |chunk| {
                plot.add(&Vec::from_iter(chunk.indexed()));
                Ok(())
            })?;
            Ok(plot.finish())
        })?;
        Ok(Outcome::Seq(outcome))
    }
}
