//! `nimsieve seq`: the terms of a sequence as a b-file, a table or a plot.
//!
//! The command's task has the [`Driver`] compute the terms. With `--period` the task first finds
//! the [`periods`], and with `--entry` the fields of an [`entry`]. With `--passes` a different task
//! runs, from [`passes`].

mod entry;
mod passes;
mod periods;

use self::passes::PassesTask;
use self::periods::Periods;
use crate::count::{digits_in, require_option_within};
use crate::error::{Refusal, Result};
use crate::format::latex::LatexTables;
use crate::format::metadata::RecordedCommand;
use crate::format::table::{TERMS_HEADER, TablePart};
use crate::format::{Format, Product};
use crate::job::commands::driver::Driver;
use crate::job::files::paths::STREAM;
use crate::job::flags::command::Command;
use crate::job::flags::flag::{self, Flag, not_recorded, set, text};
use crate::job::flags::parameter::{Parameter, Takes};
use crate::job::flags::settings::Settings;
use crate::job::options::outputs::{OutputPlan, OutputRequest};
use crate::job::options::plot::{self, PlotOptions};
use crate::job::options::view;
use crate::job::requests::any::Job;
use crate::job::requests::plots::SeqJob;
use crate::job::results::outcome::{Outcome, SeqOutcome};
use crate::job::results::tables;
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Request, Suggestion, Task};
use crate::nimhof::ScanBytes;
use crate::oeis::{Sequence, game_name};
use crate::render::Panel;
use crate::render::plots::passes::PassesData;
use crate::render::plots::seq::{SeqData, SeqExtent};

/// The limit of `--terms`. More terms would fill any disk, and take days.
const MAX_TERMS: u64 = 1_000_000_000_000;
/// The fewest terms at which a plot of the sieve gets a panel of the lowest terms by default. With
/// this many, the sieve's later passes crowd along the axis.
const MIN_TERMS_FOR_LOW_PANEL: u64 = 500;

pub(in crate::job) const COMMAND: Command = Command {
    name: "seq",
    about: "List or draw the terms of a sequence",
    examples: "\
Examples:
  nimsieve seq A307296 --terms 5050 -o b307296.txt
  nimsieve seq A002491 --from 1e10 --terms 3
  nimsieve seq \"(1,2)-GDWN\" --entry
  nimsieve seq maharaja --upper --terms 20
  nimsieve seq wythoff --row 0..16 --period
  nimsieve seq A130747 --terms 20 --passes 4
  nimsieve seq A130747 --terms 1000 -o rays.png",
    parameters,
    read,
};

const FLAGS: &[Flag<SeqJob>] = &[
    Flag {
        name: "terms",
        takes: Takes::One("N"),
        help: "How many terms [default: 10000]",
        read: |job, value| set(&mut job.terms, value.count()?),
        write: |job| text(Some(job.terms)),
    },
    Flag {
        name: "from",
        takes: Takes::One("INDEX"),
        help: "The first index [default: the entry's offset]",
        read: |job, value| set(&mut job.from, value.count()?),
        write: |job| text(job.from),
    },
    Flag {
        name: "passes",
        takes: Takes::One("P"),
        help: "Show the sieve of A130747 or A000960 after each of its first P passes, with _ for an empty place",
        read: |job, value| set(&mut job.passes, value.count()?),
        write: |job| text(job.passes),
    },
    Flag {
        name: "period",
        takes: Takes::Nothing,
        help: "Print the additive period of a row, a column or the diagonal; --row and --column then take ranges, as in 0..40",
        read: |job, _| set(&mut job.period, true),
        write: not_recorded,
    },
    Flag {
        name: "entry",
        takes: Takes::Nothing,
        help: "Print the DATA and the OFFSET of an OEIS entry, and for a game an example",
        read: |job, _| set(&mut job.entry, true),
        write: not_recorded,
    },
];

fn parameters() -> Vec<Parameter> {
    let name_help = "An entry of 'nimsieve list', or any game, which is read by antidiagonals unless a view is chosen";
    [
        vec![Parameter::new("name", Takes::Argument("NAME"), name_help)],
        flag::describe(FLAGS, None),
        view::parameters(),
        plot::parameters::<SeqData>("A .txt (b-file), .csv, .tex, .png, .svg or .pdf file, or - for standard output; may be repeated [default: print a b-file]"),
    ]
    .concat()
}

fn read(settings: &Settings<'_>) -> Result<Job, Refusal> {
    let mut job = SeqJob::with_plot_fields(plot::read::<SeqData>(settings)?);
    flag::read(FLAGS, settings, &mut job)?;
    // Rules that are typed without quotes arrive as several words.
    let name = settings.words("name")?.join(" ");
    job.sequence = name.parse::<Sequence>().map_err(|error| error.about("name"))?;
    let chosen = view::read(settings)?;
    if let Some(view) = chosen.view {
        job.sequence = job.sequence.viewed(view).map_err(|error| error.about(view.word()))?;
        job.through = chosen.last_number;
    }
    Ok(job.into())
}

impl Request for SeqJob {
    fn name(&self) -> String {
        format!("seq {}", self.sequence)
    }

    fn outputs(&self) -> OutputRequest {
        let mut request = plot::output_request(
            self.plot_fields(),
            &[Product::Terms, Product::Printed, Product::Picture],
            Format::BFile,
        );
        let prints_own_text = self.passes.is_some() || self.period || self.entry;
        if request.paths.is_empty() && !prints_own_text {
            request.paths.push(STREAM.into());
        }
        request
    }

    fn to_task(&self, outputs: &OutputPlan) -> Result<Box<dyn Task + '_>, Refusal> {
        require_option_within("terms", self.terms, 1..=MAX_TERMS)?;
        let first = self.from.unwrap_or(self.sequence.offset());
        let last = first.saturating_add(self.terms - 1);
        for (option, index) in [("from", first), ("terms", last)] {
            self.sequence.validate(&(index..=index)).map_err(|error| error.about(option))?;
        }
        entry::check(self)?;
        let passes = PassesTask::check(self, outputs)?;
        let periods = Periods::check(self, outputs)?;

        if !self.period {
            outputs.require_short_latex("terms", self.terms, "terms")?;
        }

        let has_low_panel =
            self.sequence == Sequence::SIEVE && self.terms >= MIN_TERMS_FOR_LOW_PANEL;
        let default_panels: &[_] =
            if has_low_panel { &[Panel::All, Panel::Low] } else { &[Panel::All] };
        let fields = self.plot_fields();
        let command = recorded(self);
        let plot = match passes {
            Some((sieve, _)) => PlotOptions::without_panels(
                fields,
                &PassesData::label_names(sieve),
                command,
                outputs,
            )?,
            None => PlotOptions::new::<SeqData>(fields, default_panels, command, outputs)?,
        };
        let driver = Driver { sequence: self.sequence.clone(), indices: first..=last, plot };
        Ok(match passes {
            Some((sieve, passes)) => Box::new(PassesTask { driver, sieve, passes }),
            None => Box::new(SeqTask { driver, periods, has_entry: self.entry }),
        })
    }
}

/// The command that a plot records, with only the options of `seq` itself so far.
fn recorded(job: &SeqJob) -> RecordedCommand {
    let mut command = RecordedCommand::new("seq");
    if let Some((game, view)) = job.sequence.as_view() {
        command.push(game_name(game));
        view::record(view, &mut command);
    } else {
        command.push(&job.sequence);
    }
    flag::record(FLAGS, job, &mut command);
    command
}

struct SeqTask<'a> {
    driver: Driver,
    periods: Option<Periods<'a>>,
    has_entry: bool,
}

impl SeqTask<'_> {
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

    fn write_terms(&self, context: &Context<'_>) -> Result<()> {
        let Driver { sequence, indices, .. } = self.driver.clone();
        let mut data = SeqData { sequence, indices, extent: SeqExtent::default() };
        let has_plot = context.plan.has_pictures();
        let style = &self.driver.plot.style;
        let mut typeset = self.typesets_terms(context.plan).then(Vec::new);
        context.write_tables(TablePart::Header(&TERMS_HEADER))?;
        let scanned = self.driver.scan("terms", context, &mut |chunk| {
            if has_plot {
                let shown = chunk.indexed().filter(|&(n, _)| style.shows_x(n as f64));
                shown.for_each(|(_, term)| data.extent.include(term));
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

impl Task for SeqTask<'_> {
    /// The memory for the periods or for the terms, whichever is more. The periods are found before
    /// the terms are written.
    fn work_bytes(&self, outputs: &OutputPlan) -> u64 {
        let periods = self.periods.map_or(0, |periods| periods.work_bytes(self.driver.count()));
        let terms = if self.computes_terms(outputs) { self.driver.work_bytes(outputs) } else { 0 };
        periods.max(terms)
    }

    fn scan_bytes(&self, outputs: &OutputPlan) -> ScanBytes {
        let periods = self.periods.map(|periods| periods.scan_bytes(self.driver.count()));
        let terms = self.computes_terms(outputs).then(|| self.driver.scan_bytes());
        ScanBytes::of_largest(periods.into_iter().chain(terms))
    }

    fn report_bytes(&self, _: &OutputPlan) -> u64 {
        self.periods.map_or(0, Periods::report_bytes)
    }

    fn cpu_nanos(&self, outputs: &OutputPlan) -> f64 {
        let periods = self.periods.map_or(0.0, |periods| periods.cpu_nanos(self.driver.count()));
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
            let smaller = Self { driver, ..*self };
            smaller.surely_fits(outputs, max_bytes)
        };
        let terms = self.driver.most_terms_that_fit(fits)?;
        let starts_later = *self.driver.indices.start() > self.driver.sequence.offset();
        let value =
            if starts_later { format!("{terms} without --from") } else { terms.to_string() };
        Some(Suggestion { option: "terms", value })
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome> {
        let terms = self.driver.count();
        let periods =
            self.periods.map_or(Ok(Vec::new()), |periods| periods.find(terms, context))?;
        if self.periods.is_some() {
            context
                .write_latex(|| LatexTables::in_blocks([tables::periods(&periods).typeset()]))?;
        }
        let entry = self.has_entry.then(|| entry::fields(&self.driver, context)).transpose()?;
        if self.writes_terms(context.plan) {
            self.write_terms(context)?;
        }
        let sequence = self.driver.sequence.clone();
        Ok(Outcome::Seq(SeqOutcome {
            sequence,
            from: *self.driver.indices.start(),
            terms,
            passes: None,
            periods,
            entry,
        }))
    }
}
