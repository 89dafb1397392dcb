//! nimsieve's commands as a check uses them: to print a report again, and to read the command that
//! a picture records.

use serde_json::Value;

use crate::check::Allowance;
use crate::check::commands::OwnCommands;
use crate::check::picture::provenance::Provenance;
use crate::check::report::command::{PiReport, Report, ReportedCommand};
use crate::error::{Result, refuse};
use crate::job::options::heatmap;
use crate::job::options::outputs::OutputPlan;
use crate::job::requests::heatmaps::GridJob;
use crate::job::requests::plots::{PiJob, SeqJob, ZerosJob};
use crate::job::results::outcome::Outcome;
use crate::job::runtime::context::Context;
use crate::job::runtime::task::Request;
use crate::mancala::Gain;
use crate::oeis::{self, Sequence, View};
use crate::read::picture::PngInfo;
use crate::read::unchecked::UncheckedOutput;
use crate::read::{Unreadable, malformed};

/// Runs nimsieve's commands for a check. Their jobs use the check's context, and have no outputs.
impl OwnCommands for Context<'_> {
    fn results(&self, report: &Report, allowance: &Allowance<'_>) -> Result<Value, Unreadable> {
        let job = job_of(report)?;
        let plan = OutputPlan::new(job.outputs()).map_err(|refusal| refusal.error)?;
        let task = job.to_task(&plan).map_err(|refusal| refusal.error)?;
        allowance.spend(task.cpu_nanos(&plan))?;
        allowance.reserve(task.peak_bytes(&plan))?;
        let mut outcome = task.execute(self)?;
        // A report without samples has a gain if its job drew the variance.
        if let (Outcome::Pi(pi), ReportedCommand::Pi(PiReport { has_gain: true, .. })) =
            (&mut outcome, &report.command)
        {
            pi.gain = Gain::fit(&pi.decades);
        }
        Ok(serde_json::to_value(&outcome).expect("an outcome is JSON"))
    }

    fn provenance(&self, picture: &PngInfo) -> Result<Option<Provenance>, Unreadable> {
        let provenance = match &picture.command[..] {
            [] | [_] => return Ok(None),
            [_, command, game, flags @ ..]
                if command == "grid" && !flags.contains(&"--versus".into()) =>
            {
                let colormap = picture.colormap.as_deref().unwrap_or_default();
                heatmap::read_back(oeis::game(game)?, flags, colormap)
            }
            _ => None,
        };
        if provenance.is_none() {
            malformed!("{}", UncheckedOutput::Figure.reason());
        }
        Ok(provenance)
    }
}

/// The job that prints a report again.
fn job_of(Report { sequence, command }: &Report) -> Result<Box<dyn Request>> {
    let game = || match sequence.game() {
        Some(game) => Ok(game.clone()),
        None => refuse!("it is a report on a game, but {sequence} is none; correct its name"),
    };
    let seq = |from, terms| SeqJob { from: Some(from), terms, ..SeqJob::new(sequence.clone()) };
    Ok(match command.clone() {
        ReportedCommand::Passes { from, terms, passes } => {
            Box::new(SeqJob { passes: Some(passes), ..seq(from, terms) })
        }
        ReportedCommand::Entry { from, terms } => {
            Box::new(SeqJob { entry: true, ..seq(from, terms) })
        }
        ReportedCommand::Periods { first, last, terms } => {
            let sequence = Sequence::from(game()?).viewed(View::Line(first))?;
            Box::new(SeqJob { sequence, period: true, through: last, ..seq(0, terms) })
        }
        ReportedCommand::Pi(PiReport { terms, to, samples, has_decades, has_records, .. }) => {
            let (residual, records) = (has_decades, has_records);
            Box::new(PiJob {
                sieve: sequence.sieve().unwrap_or_default(),
                terms: Some(terms),
                to,
                samples,
                residual,
                records,
                ..PiJob::default()
            })
        }
        ReportedCommand::Zeros { value, to, has_pairs } => {
            Box::new(ZerosJob { to, value, pairs: has_pairs, ..ZerosJob::new(game()?) })
        }
        ReportedCommand::Grid { window, at, versus } => {
            Box::new(GridJob { window: Some(window), at, versus, ..GridJob::new(game()?) })
        }
    })
}
