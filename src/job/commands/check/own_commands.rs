//! nimsieve's commands as a check uses them: to print a report again, and to read the command that
//! a picture records.

use clap::{Args, Command, FromArgMatches};
use serde::Serialize;
use serde_json::Value;

use crate::check::Allowance;
use crate::check::commands::OwnCommands;
use crate::check::picture::provenance::Provenance;
use crate::check::report::command::{PiReport, Report, ReportedCommand};
use crate::error::{Error, Result, refuse};
use crate::job::arguments::files::Files;
use crate::job::commands::grid::arguments::GridJob;
use crate::job::commands::pi::arguments::PiJob;
use crate::job::commands::seq::arguments::SeqJob;
use crate::job::commands::zeros::arguments::ZerosJob;
use crate::job::options::cells::CellOptions;
use crate::job::options::outputs::OutputPlan;
use crate::job::options::view::ViewOptions;
use crate::job::runtime::context::Context;
use crate::job::runtime::task::Arguments;
use crate::mancala::Gain;
use crate::nimhof::Line;
use crate::oeis;
use crate::read::colormap::MAX_VALUE;
use crate::read::picture::PngInfo;
use crate::read::unchecked::UncheckedOutput;
use crate::read::{Unreadable, malformed};

/// The options of `grid` that add to the cells, merge them, fade them or show other than their
/// values.
const DECORATING_FLAGS: [&str; 6] =
    ["--figure", "--width", "--numbers", "--fit", "--highlight", "--versus"];

/// Runs nimsieve's commands for a check. Their jobs use the check's context, and have no outputs.
impl OwnCommands for Context<'_> {
    fn results(&self, report: &Report, allowance: &Allowance<'_>) -> Result<Value, Unreadable> {
        let rerun = Rerun { context: self, allowance };
        let sequence = &report.sequence;
        let game = || match sequence.game() {
            Some(game) => Ok(game.clone()),
            None => refuse!("it is a report on a game, but {sequence} is none; correct its name"),
        };
        let seq = |from, terms| SeqJob { from: Some(from), terms, ..SeqJob::new(sequence.clone()) };
        match report.command.clone() {
            ReportedCommand::Passes { from, terms, passes } => {
                rerun.json(&SeqJob { passes: Some(passes), ..seq(from, terms) })
            }
            ReportedCommand::Entry { from, terms } => {
                rerun.json(&SeqJob { entry: true, ..seq(from, terms) })
            }
            ReportedCommand::Periods { first, last, terms } => {
                let (sequence, view) = (game()?.into(), view_of_lines(first, last));
                rerun.json(&SeqJob { sequence, view, period: true, ..seq(0, terms) })
            }
            ReportedCommand::Pi(report) => {
                let PiReport { terms, to, samples, has_decades, has_gain, has_records } = report;
                let mut pi = rerun.outcome(&PiJob {
                    sieve: sequence.sieve(),
                    terms: Some(terms),
                    to,
                    samples,
                    residual: has_decades,
                    records: has_records,
                    ..PiJob::default()
                })?;
                // A report without samples has a gain if its job drew the variance.
                if has_gain {
                    pi.gain = Gain::fit(&pi.decades);
                }
                Ok(to_json(&pi))
            }
            ReportedCommand::Zeros { value, to, has_pairs } => rerun.json(&ZerosJob {
                to,
                value: Some(value),
                pairs: has_pairs,
                ..ZerosJob::new(game()?)
            }),
            ReportedCommand::WinningMoves { at } => {
                rerun.json(&ZerosJob { at: Some(at), ..ZerosJob::new(game()?) })
            }
            ReportedCommand::Grid { extent, at, versus } => {
                let CellOptions { size, window, shape, radius } = extent.into();
                let job = GridJob { summary: true, ..GridJob::new(game()?) };
                rerun.json(&GridJob { size, window, shape, radius, at, versus, ..job })
            }
        }
    }

    fn provenance(&self, picture: &PngInfo) -> Result<Option<Provenance>, Unreadable> {
        let is_decorating = |word: &String| DECORATING_FLAGS.contains(&word.as_str());
        match &picture.command[..] {
            [] | [_] => Ok(None),
            [_, command, game, options @ ..]
                if command == "grid" && !options.iter().any(is_decorating) =>
            {
                let colormap = picture.colormap.clone().unwrap_or_default();
                let job = recorded_job(game, options, &Files::Attached { colormap })?;
                Ok(Some(provenance_of(job)))
            }
            _ => malformed!("{}", UncheckedOutput::Figure.reason()),
        }
    }
}

/// Runs jobs within the allowance of a check.
struct Rerun<'a> {
    context: &'a Context<'a>,
    allowance: &'a Allowance<'a>,
}

impl Rerun<'_> {
    fn outcome<O>(&self, job: &dyn Arguments<Outcome = O>) -> Result<O, Unreadable> {
        let plan = OutputPlan::new(job.output_request()).map_err(Error::from)?;
        let task = job.to_task(&plan).map_err(Error::from)?;
        self.allowance.spend(task.cpu_nanos(&plan))?;
        self.allowance.reserve(task.peak_bytes(&plan))?;
        Ok(task.execute(self.context)?)
    }

    fn json<O: Serialize>(&self, job: &dyn Arguments<Outcome = O>) -> Result<Value, Unreadable> {
        Ok(to_json(&self.outcome(job)?))
    }
}

fn to_json(outcome: &impl Serialize) -> Value {
    serde_json::to_value(outcome).expect("an outcome is JSON")
}

/// The options that choose the lines from `first` up to the one numbered `last`.
fn view_of_lines(first: Line, last: Option<u32>) -> ViewOptions {
    let mut view = ViewOptions::default();
    match first {
        Line::Row(y) => view.row = Some(y..=last.unwrap_or(y)),
        Line::Column(x) => view.column = Some(x..=last.unwrap_or(x)),
        Line::Diagonal => view.diagonal = true,
    }
    view
}

/// Parses the words of a recorded `grid`. A damaged option is passed over: it is only a hint, and
/// the pixels decide the verdict.
fn recorded_job(game: &str, options: &[String], files: &Files) -> Result<GridJob> {
    let mut parser = files.serve(GridJob::augment_args(Command::new("grid"))).no_binary_name(true);
    let mut job = GridJob::new(oeis::game(game)?);
    let mut accepted = vec![game];
    for option in options.chunk_by(|_, next| !next.starts_with("--") && next != "-o") {
        let words = [accepted.clone(), option.iter().map(String::as_str).collect()].concat();
        let matches = parser.try_get_matches_from_mut(&words);
        if let Ok(parsed) = matches.and_then(|matches| GridJob::from_arg_matches(&matches)) {
            (job, accepted) = (parsed, words);
        }
    }
    Ok(job)
}

/// How a job draws its bare heatmap.
fn provenance_of(job: GridJob) -> Provenance {
    let within_limit = |end: Option<u32>| end.filter(|&end| end <= MAX_VALUE);
    Provenance {
        game: job.game,
        window: job.window,
        shape: job.shape.unwrap_or_default(),
        origin: job.heatmap.origin,
        transposition: job.heatmap.transposition(),
        scale: job.heatmap.scale,
        colormap: job.colormap.unwrap_or_default(),
        vmin: within_limit(job.heatmap.vmin),
        vmax: within_limit(job.heatmap.vmax),
    }
}
