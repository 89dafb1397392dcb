//! The job of `nimsieve seq`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::demand::{Demand, STREAM};
use super::outcome::{Outcome, SeqOutcome};
use super::plot;
use super::series::{Series, kept_bytes};
use super::task::{Context, Task};
use crate::count::{largest_passing, require_option};
use crate::error::{Refusal, Result};
use crate::format::recipe::Recipe;
use crate::format::table::{Part, TERMS_HEADER};
use crate::format::{Figure, Format, Product};
use crate::nimhof::Size;
use crate::oeis::{Sequence, Terms};
use crate::render::seq_plot::SeqPlot;
use crate::render::sheet::PlotStyle;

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
    /// The size of a plot, in pixels.
    pub size: Option<Size>,
    /// The title of a plot.
    pub title: Option<String>,
    /// `.txt` (a b-file), `.csv`, `.png` or `.svg`. With none, the b-file is streamed.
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
            size: None,
            title: None,
            outputs: Vec::new(),
            format: None,
        }
    }

    fn indices(&self) -> RangeInclusive<u64> {
        let first = self.from.unwrap_or(self.sequence.offset());
        first..=first.saturating_add(self.terms - 1)
    }

    fn style(&self) -> PlotStyle<'_> {
        PlotStyle {
            size: self.size,
            title: self.title.as_deref(),
        }
    }

    fn kept_bytes(&self, demand: &Demand) -> u64 {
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
            [] => (vec![STREAM.into()], self.format),
            _ => (self.outputs.clone(), self.format),
        }
    }

    fn text_table(&self) -> Format {
        Format::BFile
    }

    fn validate(&self, demand: &Demand) -> Result<(), Refusal> {
        require_option("terms", self.terms, MOST_TERMS)?;
        let (first, last) = self.indices().into_inner();
        for (option, index) in [("from", first), ("terms", last)] {
            self.sequence
                .validate(&(index..=index))
                .map_err(|error| error.about(option))?;
        }
        plot::validate(self.style(), demand)
    }

    fn estimate(&self, demand: &Demand) -> u64 {
        Terms::estimate(&self.sequence, *self.indices().end())
            + self.kept_bytes(demand)
            + plot::estimate(self.style(), demand)
    }

    fn smaller(&self, demand: &Demand, bytes: u64) -> Option<(&'static str, String)> {
        let with = |terms| Self {
            terms,
            from: None,
            ..self.clone()
        };
        let terms = largest_passing(*self.indices().end(), |terms| {
            with(terms).estimate(demand) <= bytes
        })?;
        Some(("terms", format!("{terms} from the start")))
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome> {
        let start = || self.sequence.terms(self.indices());
        let mut terms = Series::new(context, &start);
        let (mut least, mut greatest) = (u128::MAX, 0);
        context.tabulate(Part::Header(&TERMS_HEADER))?;
        terms.measure(
            "terms",
            self.kept_bytes(context.demand) > 0,
            &mut |(first, run)| {
                run.iter()
                    .for_each(|&term| (least, greatest) = (least.min(term), greatest.max(term)));
                context.tabulate(Part::Terms(*first, run))
            },
        )?;

        if context.demand.has_pictures() {
            let mut plot = SeqPlot::new(
                self.style(),
                &self.sequence,
                self.indices(),
                least..=greatest,
            );
            terms.replay(&mut |(first, run)| {
                (*first..)
                    .zip(run)
                    .for_each(|(index, &term)| plot.add(index, term));
                Ok(())
            })?;
            let recipe = Recipe::new("seq")
                .argument(&self.sequence)
                .option("--terms", Some(self.terms));
            context.deliver(Figure {
                scene: plot.finish(),
                recipe: recipe.option("--from", self.from).style(self.style()),
            })?;
        }
        Ok(Outcome::Seq(SeqOutcome {
            sequence: self.sequence.clone(),
            from: *self.indices().start(),
            terms: self.terms,
        }))
    }
}
