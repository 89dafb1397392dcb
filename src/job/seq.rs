//! The job of `nimsieve seq`.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::output::Format;
use super::pipeline::overlap;
use super::recipe::Recipe;
use super::task::{Context, Task};
use super::{Report, plot};
use crate::count::{largest_passing, require_within};
use crate::error::{Error, Result};
use crate::format::table::{self, Dialect, TERMS_HEADER};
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

    /// Gives `consume` each run of terms with its first index.
    fn stream(
        &self,
        context: &Context<'_>,
        stage: &str,
        mut consume: impl FnMut(u64, &[u128]) -> Result<()> + Send,
    ) -> Result<()> {
        let (mut index, last) = self.indices().into_inner();
        let mut terms = self.sequence.terms(index..=last)?;
        let is_game = matches!(self.sequence, Sequence::Game(_));
        context
            .progress
            .begin(stage, if is_game { last + 1 } else { self.terms });
        overlap(
            || Some((terms.step()?, terms.bytes())),
            |((run, computed), held)| {
                context.memory.watch(held)?;
                consume(index, &run)?;
                index += run.len() as u64;
                context.progress.advance(computed);
                Ok(())
            },
        )
    }

    /// The least and the greatest term of a sequence that never falls, from its ends alone.
    fn ends(&self) -> Result<Option<(u128, u128)>> {
        if !matches!(self.sequence, Sequence::Ones | Sequence::OnesCount) {
            return Ok(None);
        }
        let term = |index| Ok::<_, Error>(self.sequence.terms(index..=index)?.flatten().next());
        let (first, last) = self.indices().into_inner();
        Ok(term(first)?.zip(term(last)?))
    }
}

impl Task for SeqJob {
    fn name(&self) -> String {
        format!("seq {}", self.sequence)
    }

    fn outputs(&self) -> Vec<PathBuf> {
        self.outputs.clone()
    }

    fn formats(&self) -> &'static [Format] {
        &[Format::BFile, Format::Csv, Format::Png, Format::Svg]
    }

    fn validate(&self) -> Result<()> {
        require_within("--terms", self.terms, MOST_TERMS)?;
        self.sequence.validate(&self.indices())?;
        plot::validate(self.style(), &self.outputs)
    }

    fn estimate(&self) -> u64 {
        Terms::estimate(&self.sequence, *self.indices().end())
            + plot::estimate(self.style(), &self.outputs)
    }

    fn smaller(&self, bytes: u64) -> Option<String> {
        let fits = |terms| {
            Self {
                terms,
                from: None,
                ..self.clone()
            }
            .estimate()
                <= bytes
        };
        let terms = largest_passing(*self.indices().end(), fits)?;
        Some(format!("--terms {terms} from the start"))
    }

    fn execute(
        &self,
        context: &mut Context<'_>,
        stream: &mut (dyn Write + Send),
    ) -> Result<Report> {
        let context = &*context;
        let mut plot = None;
        if Format::any(&self.outputs, &Format::PICTURES) {
            let known = self.ends()?;
            let (mut least, mut greatest) = known.unwrap_or((u128::MAX, 0));
            if known.is_none() {
                self.stream(context, "measuring", |_, run| {
                    run.iter().for_each(|&term| {
                        (least, greatest) = (least.min(term), greatest.max(term))
                    });
                    Ok(())
                })?;
            }
            plot = Some(SeqPlot::new(
                self.style(),
                &self.sequence,
                self.indices(),
                least..=greatest,
            ));
        }

        context.write(Format::Csv, || vec![table::header(TERMS_HEADER)])?;
        self.stream(context, "terms", |first, run| {
            let b_file = || table::term_rows(Dialect::BFile, first, run);
            if self.outputs.is_empty() {
                b_file()
                    .iter()
                    .try_for_each(|piece| stream.write_all(piece))
                    .map_err(Error::Print)?;
            }
            if let Some(plot) = &mut plot {
                (first..)
                    .zip(run)
                    .for_each(|(index, &term)| plot.add(index, term));
            }
            context.write(Format::BFile, b_file)?;
            context.write(Format::Csv, || table::term_rows(Dialect::Csv, first, run))
        })?;
        stream.flush().map_err(Error::Print)?;

        if let Some(plot) = plot {
            let recipe = Recipe::new("seq")
                .argument(&self.sequence)
                .option("--terms", Some(self.terms));
            plot::write(
                context,
                &plot.finish(),
                &recipe.option("--from", self.from).style(self.style()),
            )?;
        }
        Ok(Report::default())
    }
}
