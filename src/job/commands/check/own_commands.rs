//! nimsieve's commands as a check uses them: to print a report again, and to read the command that
//! a picture records.

use crate::check::Allowance;
use crate::check::commands::{OwnCommands, ReportForm};
use crate::error::Result;
use crate::job::options::heatmap;
use crate::job::options::outputs::OutputPlan;
use crate::job::requests::board::BoardJob;
use crate::job::requests::heatmaps::GridJob;
use crate::job::requests::plots::{PiJob, SeqJob, ZerosJob};
use crate::job::results::outcome::Outcome;
use crate::job::runtime::context::Context;
use crate::job::runtime::task::Request;
use crate::mancala::Gain;
use crate::oeis::{self, Sequence};
use crate::read::picture::PngInfo;
use crate::read::provenance::Provenance;
use crate::read::report::unchecked::UncheckedOutput;
use crate::read::report::{PiReport, ReportedCommand};
use crate::read::{Unreadable, malformed};

/// Runs nimsieve's commands for a check. Their jobs use the check's context, and have no outputs.
impl OwnCommands for Context<'_> {
    fn print(
        &self,
        sequence: &Sequence,
        command: ReportedCommand,
        form: ReportForm,
        allowance: &Allowance<'_>,
    ) -> Result<String, Unreadable> {
        let job = job_of(sequence, command.clone())?;
        let plan = OutputPlan::new(job.outputs()).map_err(|refusal| refusal.error)?;
        let task = job.to_task(&plan).map_err(|refusal| refusal.error)?;
        allowance.spend(task.cpu_nanos(&plan))?;
        allowance.reserve(task.peak_bytes(&plan))?;
        let mut outcome = task.execute(self)?;
        // A report without samples has a gain if its job drew the variance.
        if let (Outcome::Pi(pi), ReportedCommand::Pi(PiReport { has_gain: true, .. })) =
            (&mut outcome, command)
        {
            pi.gain = Gain::fit(&pi.decades);
        }
        Ok(match form {
            ReportForm::Text => outcome.to_string(),
            ReportForm::Json => serde_json::to_string(&outcome).expect("an outcome is JSON"),
        })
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

/// The job that prints a report again. If the command is about a game, `sequence` must belong to a
/// game.
fn job_of(sequence: &Sequence, command: ReportedCommand) -> Result<Box<dyn Request>> {
    let game = || sequence.game().expect("the check has made sure of a game").clone();
    let seq = |from, terms| SeqJob { from: Some(from), terms, ..SeqJob::new(sequence.clone()) };
    Ok(match command {
        ReportedCommand::Passes { from, terms, passes } => {
            Box::new(SeqJob { passes: Some(passes), ..seq(from, terms) })
        }
        ReportedCommand::Entry { from, terms } => {
            Box::new(SeqJob { entry: true, ..seq(from, terms) })
        }
        ReportedCommand::Periods { first, last, terms } => {
            let sequence = Sequence::Game(game()).along(first)?;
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
            Box::new(ZerosJob { to, value, pairs: has_pairs, ..ZerosJob::new(game()) })
        }
        ReportedCommand::Board { stones } => Box::new(BoardJob::new(stones..=stones)),
        ReportedCommand::Grid { window, at, versus } => {
            Box::new(GridJob { window, at, versus, ..GridJob::new(game()) })
        }
        ReportedCommand::WinningMoves { .. } => unreachable!("the check has found their position"),
    })
}
