//! Checks a report that nimsieve printed, against what its command prints now.
//!
//! [`read::report`](crate::read::report) says which command that is. [`text`] and [`json`] each
//! compare one form of a report, and both count into a [`tally`].

mod json;
mod moves;
mod tally;
mod text;

use serde_json::Value;

use super::commands::ReportForm;
use super::{Checker, Verdict, table};
use crate::count::counted;
use crate::nimhof::{Game, Line};
use crate::oeis::{Sequence, View, game_name};
use crate::read::preamble::Preamble;
use crate::read::report::text::earlier_width;
use crate::read::report::{PrintedReport, ReportedCommand};
use crate::read::{Unreadable, malformed, unclear};

/// The numbers in each of the pairs that `zeros` lists.
const NUMBERS_PER_PAIR: u64 = 3;

pub(super) fn check_text(
    checker: &Checker<'_>,
    preamble: &Preamble,
    report: PrintedReport,
) -> Result<Verdict, Unreadable> {
    let (subject, printed) = print_again(checker, report, ReportForm::Text)?;
    text::compare(checker.source, &printed, earlier_width(preamble), subject)
}

pub(super) fn check_json(
    checker: &Checker<'_>,
    results: &Value,
    report: PrintedReport,
) -> Result<Verdict, Unreadable> {
    let pairs = results["pairs"].as_array().map_or(0, Vec::len);
    checker.allowance.allow_for(NUMBERS_PER_PAIR * pairs as u64);
    let (subject, printed) = print_again(checker, report, ReportForm::Json)?;
    Ok(json::compare(results, &serde_json::from_str(&printed).expect("we print JSON"), subject))
}

/// Runs a report's command again. Returns the report's subject in words, and what the command
/// prints now.
fn print_again(
    checker: &Checker<'_>,
    report: PrintedReport,
    form: ReportForm,
) -> Result<(String, String), Unreadable> {
    let Checker { declaration, allowance, commands, .. } = *checker;
    let PrintedReport { sequence: own, mut command } = report;
    // --as may name another game. The file is then compared with that game's report.
    let declared = declaration.sequence(own.clone(), &[])?;
    let sequence = match own {
        Some(own) if own.game().is_some() && own.game() == declared.game() => own,
        Some(own) if own.game().is_none() && own != declared => {
            malformed!("it is a table of {own}, not of {declared}; drop --as")
        }
        _ => declared,
    };
    let name = || game_of(&sequence).map(game_name);
    let subject = match command {
        ReportedCommand::Passes { .. } => format!("the passes of {sequence}"),
        ReportedCommand::Entry { .. } => format!("the entry of {sequence}"),
        ReportedCommand::Pi(_) => format!("{sequence} and its residual"),
        ReportedCommand::Board { stones } => format!("the board of {}", counted(stones, "stone")),
        ReportedCommand::Periods { first, last, .. } => {
            require_line_among(declaration.view, first, last)?;
            format!("the periods of {}", name()?)
        }
        ReportedCommand::Grid { .. } => format!("the grid of {}", name()?),
        ReportedCommand::WinningMoves { value, first } => {
            let (x, y) = moves::find_position(game_of(&sequence)?, value, first, allowance)?;
            command = ReportedCommand::Grid { window: None, at: Some((x, y)), versus: None };
            format!("the moves from ({x},{y}) in {}", name()?)
        }
        ReportedCommand::Zeros { value, to, has_pairs } => {
            // The cost of a game's zeros is known only as they are computed.
            let places = Sequence::Places(game_of(&sequence)?.clone(), value);
            table::require_affordable(&places, to, allowance)?;
            format!("the {} of {}", if has_pairs { "pairs" } else { "beams" }, name()?)
        }
    };
    Ok((subject, commands.print(&sequence, command, form, allowance)?))
}

/// Refuses a table of periods that lacks the line which the options name.
fn require_line_among(
    view: Option<View>,
    first: Line,
    last: Option<u32>,
) -> Result<(), Unreadable> {
    let Some(View::Line(line)) = view else { return Ok(()) };
    let numbers = first.number()..=last.or(first.number());
    if line.kind() != first.kind() || !numbers.contains(&line.number()) {
        malformed!("it does not have the period of {line}; drop --{}", line.kind());
    }
    Ok(())
}

fn game_of(sequence: &Sequence) -> Result<&Game, Unreadable> {
    match sequence.game() {
        Some(game) => Ok(game),
        None => {
            unclear!("it is a report on a game, but {} is none", sequence; "name the game with --as")
        }
    }
}
