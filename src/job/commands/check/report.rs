//! The check of a report that nimsieve printed: its command is run again, within the allowance.

use crate::check::declaration::Declaration;
use crate::check::{Allowance, Verdict, report, table};
use crate::count::counted;
use crate::job::options::outputs::OutputPlan;
use crate::job::requests::board::BoardJob;
use crate::job::requests::plots::{PiJob, SeqJob, ZerosJob};
use crate::job::runtime::context::Context;
use crate::job::runtime::task::Request;
use crate::oeis::{Sequence, game_name};
use crate::read::preamble::Preamble;
use crate::read::report::{PrintedReport, earlier_width};
use crate::read::{Source, Unreadable, malformed};

pub(super) fn compare(
    source: Source<'_>,
    preamble: &Preamble,
    report: PrintedReport,
    declaration: &Declaration<'_>,
    allowance: &Allowance<'_>,
    context: &Context<'_>,
) -> Result<Verdict, Unreadable> {
    let require = |own: Sequence| match declaration.sequence(Some(own.clone()), &[])? {
        declared if declared == own => Ok(()),
        declared => malformed!("it is a table of {own}, not of {declared}; drop --as"),
    };
    let (job, subject): (Box<dyn Request>, _) = match report {
        PrintedReport::Passes { passes, terms } => {
            require(Sequence::Sieve)?;
            let job = SeqJob { passes: Some(passes), terms, ..SeqJob::new(Sequence::Sieve) };
            (Box::new(job), format!("the passes of {}", Sequence::Sieve))
        }
        PrintedReport::Periods { first, last, terms } => {
            let sequence = declaration.sequence(None, &[])?;
            let Some(game) = sequence.game() else {
                malformed!(
                    "it is a table of periods, but {sequence} is not a game; name the game with --as"
                );
            };
            let line = Sequence::Game(game.clone()).along(first)?;
            let job = SeqJob { period: true, through: last, terms, ..SeqJob::new(line) };
            (Box::new(job), format!("the periods of {}", game_name(game)))
        }
        PrintedReport::Pi { terms, to, samples, has_decades: residual, has_records: records } => {
            require(Sequence::Ones)?;
            let to = (to > terms).then_some(to);
            let job =
                PiJob { terms: Some(terms), to, samples, residual, records, ..PiJob::default() };
            (Box::new(job), format!("{} and its residual", Sequence::Ones))
        }
        PrintedReport::Board { stones } => {
            require(Sequence::Boards)?;
            (
                Box::new(BoardJob::new(stones..=stones)),
                format!("the board of {}", counted(stones, "stone")),
            )
        }
        PrintedReport::Beams { game, value, to } => {
            // --as may name another game, whose beams these should then be.
            let declared = declaration.sequence(Some(Sequence::Game(game)), &[])?;
            let Some(game) = declared.game() else {
                malformed!("it is a table of beams, but {declared} is not a game; drop --as");
            };
            // The work of a game's zeros shows only as they are found.
            table::require_affordable(&Sequence::Places(game.clone(), value), to, allowance)?;
            (
                Box::new(ZerosJob { to, value, ..ZerosJob::new(game.clone()) }),
                format!("the beams of {}", game_name(game)),
            )
        }
    };
    report::check(source, &printed_by(&*job, allowance, context)?, earlier_width(preamble), subject)
}

/// `context` is that of the check. Neither job has outputs.
fn printed_by(
    job: &dyn Request,
    allowance: &Allowance<'_>,
    context: &Context<'_>,
) -> Result<String, Unreadable> {
    let plan = OutputPlan::new(job.outputs()).map_err(|refusal| refusal.error)?;
    let task = job.to_task(&plan).map_err(|refusal| refusal.error)?;
    allowance.spend(task.cpu_nanos(&plan))?;
    allowance.reserve(task.peak_bytes(&plan))?;
    Ok(task.execute(context)?.to_string())
}
