//! `nimsieve seq`: the terms of a sequence as a b-file, a table or a plot.
//!
//! The command's task has the [`Driver`] compute the terms. With `--period` the task first finds
//! the [`periods`], and with `--entry` the fields of an [`entry`]. With `--passes` a different task
//! runs, from [`passes`].

pub(super) mod arguments;
mod entry;
pub(super) mod outcome;
mod passes;
mod periods;
mod tables;

use std::path::PathBuf;

use self::arguments::SeqJob;
use self::outcome::SeqOutcome;
use self::passes::PassesTask;
use self::periods::Periods;
use crate::count::{digits_in, require_option_within};
use crate::error::{Refusal, Result};
use crate::format::latex::LatexTables;
use crate::format::metadata::RecordedCommand;
use crate::format::table::{TERMS_HEADER, TablePart};
use crate::format::{ContentKind, Format};
use crate::job::arguments::record;
use crate::job::commands::driver::Driver;
use crate::job::files::paths::STREAM;
use crate::job::options::outputs::{OutputPlan, OutputRequest};
use crate::job::options::plot::{CheckedPlot, PlotRequest};
use crate::job::options::view::ViewOptions;
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Arguments, BoxedTask, Suggestion, Task};
use crate::nimhof::{Game, Period, ScanBytes};
use crate::oeis::{CatalogueSearch, Sequence};
use crate::render::Panel;
use crate::render::plots::passes::PassesData;
use crate::render::plots::seq::SeqData;

/// The limit of `--terms`. More terms would fill any disk, and take days.
const MAX_TERMS: u64 = 1_000_000_000_000;
/// The fewest terms at which a plot of the sieve gets a panel of the lowest terms by default. With
/// this many, the sieve's later passes crowd along the axis.
const MIN_TERMS_FOR_LOW_PANEL: u64 = 500;

impl SeqJob {
    /// The job's sequence under its view, if it has one.
    fn viewed_sequence(&self) -> Result<Sequence, Refusal> {
        let sequence = self.sequence.clone();
        match self.view.check()? {
            Some(view) => sequence
                .viewed(view)
                .map_err(|error| error.about_unusable(vec![view.word().into()])),
            None => Ok(sequence),
        }
    }

    /// The command that a plot of `sequence` records. A view is named by its game and its option.
    fn recorded(&self, sequence: &Sequence) -> RecordedCommand {
        let (sequence, view) = match sequence.as_view() {
            Some((game, view)) => (game.clone().into(), view.into()),
            None => (sequence.clone(), ViewOptions::default()),
        };
        record::command("seq", &Self { sequence, view, ..self.clone() })
    }
}

impl Arguments for SeqJob {
    type Outcome = SeqOutcome;

    fn title(&self) -> String {
        format!("seq {}", self.viewed_sequence().as_ref().unwrap_or(&self.sequence))
    }

    fn games(&self) -> Vec<&Game> {
        self.sequence.game().into_iter().collect()
    }

    fn output_request(&self) -> OutputRequest {
        let prints_own_text = self.passes.is_some() || self.period || self.entry;
        let prints_b_file = self.outputs.is_empty() && !prints_own_text;
        OutputRequest {
            paths: if prints_b_file { vec![STREAM.into()] } else { self.outputs.clone() },
            format: self.format,
            paper: self.paper.paper(),
            contents: &[ContentKind::Terms, ContentKind::Printed, ContentKind::Picture],
            text_table: Some(Format::BFile),
        }
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.lettering.inputs().collect()
    }

    fn to_task(&self, outputs: &OutputPlan) -> Result<BoxedTask<'_, SeqOutcome>, Refusal> {
        let sequence = self.viewed_sequence()?;
        require_option_within("terms", self.terms, 1..=MAX_TERMS)?;
        let first = self.from.unwrap_or(sequence.offset());
        let last = first.saturating_add(self.terms - 1);
        for (option, index) in [("from", first), ("terms", last)] {
            sequence.validate(&(index..=index)).map_err(|error| error.about(option))?;
        }
        entry::check(self)?;
        let passes = PassesTask::check(self, &sequence, outputs)?;
        let periods = Periods::check(self, &sequence, outputs)?;

        if !self.period {
            outputs.require_short_latex("terms", self.terms, "terms")?;
        }

        let has_low_panel = sequence == Sequence::SIEVE && self.terms >= MIN_TERMS_FOR_LOW_PANEL;
        let default_panels: &[_] = if self.period {
            &[Panel::LessTrend]
        } else if has_low_panel {
            &[Panel::All, Panel::Low]
        } else {
            &[Panel::All]
        };
        let request =
            PlotRequest { plot: &self.plot, lettering: &self.lettering, paper: self.paper };
        let style = match passes {
            Some((sieve, _)) => {
                request.check_without_panels(&PassesData::label_names(sieve), outputs)?
            }
            None => request.check::<SeqData>(default_panels, outputs)?,
        };
        let plot = CheckedPlot { style, command: self.recorded(&sequence) };
        let driver = Driver { sequence, indices: first..=last, plot };
        Ok(match passes {
            Some((sieve, passes)) => Box::new(PassesTask { driver, sieve, passes }),
            None => Box::new(SeqTask { driver, periods, has_entry: self.entry }),
        })
    }
}

struct SeqTask {
    driver: Driver,
    periods: Option<Periods>,
    has_entry: bool,
}

impl SeqTask {
    fn computes_terms(&self, outputs: &OutputPlan) -> bool {
        self.writes_terms(outputs) || self.has_entry
    }

    /// Whether any output takes the terms. A job that only prints periods or an entry has none.
    fn writes_terms(&self, outputs: &OutputPlan) -> bool {
        outputs.has_data() || outputs.has_pictures() || self.typesets_terms(outputs)
    }

    /// Whether the terms go into LaTeX. Any periods go there in their place.
    fn typesets_terms(&self, outputs: &OutputPlan) -> bool {
        outputs.has(Format::Tex) && self.periods.is_none()
    }

    fn write_terms(&self, period: Option<Period>, context: &Context<'_>) -> Result<()> {
        let Driver { sequence, indices, .. } = self.driver.clone();
        let style = &self.driver.plot.style;
        let mut data = SeqData::new(sequence, indices, period, style);
        let has_plot = context.plan.has_pictures();
        let mut typeset = self.typesets_terms(context.plan).then(Vec::new);
        context.write_tables(TablePart::Header(&TERMS_HEADER))?;
        let scanned = self.driver.scan("terms", context, &mut |chunk| {
            if has_plot {
                chunk.indexed().for_each(|term| data.include(term, style));
            }
            typeset.iter_mut().for_each(|terms| terms.extend(chunk.indexed()));
            context.write_tables(TablePart::Terms(chunk))
        })?;
        if let Some(terms) = typeset {
            context.write_latex(|| {
                LatexTables::in_blocks([tables::terms(&data.sequence, &terms).typeset()])
            })?;
        }
        scanned.draw_plot(&data, |chunk| chunk.indexed().collect())
    }
}

impl Task for SeqTask {
    type Outcome = SeqOutcome;

    /// The memory for the periods or for the terms, whichever is more. The periods are found before
    /// the terms are written.
    fn work_bytes(&self, outputs: &OutputPlan) -> u64 {
        let periods =
            self.periods.as_ref().map_or(0, |periods| periods.work_bytes(self.driver.count()));
        let terms = if self.computes_terms(outputs) { self.driver.work_bytes(outputs) } else { 0 };
        periods.max(terms)
    }

    fn scan_bytes(&self, outputs: &OutputPlan) -> ScanBytes {
        let periods = self.periods.as_ref().map(|periods| periods.scan_bytes(self.driver.count()));
        let terms = self.computes_terms(outputs).then(|| self.driver.scan_bytes());
        ScanBytes::of_largest(periods.into_iter().chain(terms))
    }

    fn report_bytes(&self, _: &OutputPlan) -> u64 {
        self.periods.as_ref().map_or(0, Periods::report_bytes)
    }

    fn cpu_nanos(&self, outputs: &OutputPlan) -> f64 {
        let periods =
            self.periods.as_ref().map_or(0.0, |periods| periods.cpu_nanos(self.driver.count()));
        let entry =
            if self.has_entry { entry::shown_terms(&self.driver).cpu_nanos(outputs) } else { 0.0 };
        periods
            + entry
            + if self.writes_terms(outputs) { self.driver.cpu_nanos(outputs) } else { 0.0 }
    }

    /// The least size of a table. Each row has its index, and at least a delimiter, a digit and a
    /// line break.
    fn min_table_bytes(&self, _: Format) -> u64 {
        digits_in(self.driver.indices.clone()) + 3 * self.driver.count()
    }

    fn suggest_smaller(&self, outputs: &OutputPlan, max_bytes: u64) -> Option<Suggestion> {
        let fits = |driver| {
            let smaller = Self { driver, periods: self.periods.clone(), ..*self };
            smaller.surely_fits(outputs, max_bytes)
        };
        let terms = self.driver.most_terms_that_fit(fits)?;
        let starts_later = *self.driver.indices.start() > self.driver.sequence.offset();
        let value =
            if starts_later { format!("{terms} without --from") } else { terms.to_string() };
        Some(Suggestion { option: "terms", value })
    }

    fn execute(&self, context: &Context<'_>) -> Result<SeqOutcome> {
        let terms = self.driver.count();
        let periods =
            self.periods.as_ref().map_or(Ok(Vec::new()), |periods| periods.find(terms, context))?;
        if self.periods.is_some() {
            context
                .write_latex(|| LatexTables::in_blocks([tables::periods(&periods).typeset()]))?;
        }
        let entry = self.has_entry.then(|| entry::fields(&self.driver, context)).transpose()?;
        if self.writes_terms(context.plan) {
            self.write_terms(periods.first().and_then(|&(_, period)| period), context)?;
        }
        let sequence = self.driver.sequence.clone();
        let from = *self.driver.indices.start();
        let catalogue = self.has_entry.then(|| CatalogueSearch::new(&sequence, from, terms));
        Ok(SeqOutcome { sequence, from, terms, passes: None, periods, entry, catalogue })
    }
}
