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
use crate::nimhof::Game;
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
    let declared = declaration.sequence(report.sequence.clone(), &[])?;
    require_view_told(&report, &declared, declaration.view)?;
    let PrintedReport { sequence: own, mut command } = report;
    // --as may name another game. The file is then compared with that game's report.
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
        ReportedCommand::Periods { .. } => format!("the periods of {}", name()?),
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
            let table = if has_pairs { "pairs" } else { "beams" };
            match value {
                0 => format!("the {table} of {}", name()?),
                _ => format!("the {table} of the value {value} in {}", name()?),
            }
        }
    };
    Ok((subject, commands.print(&sequence, command, form, allowance)?))
}

/// Refuses a report that does not tell of the view of a game that is declared, by an entry or by
/// the options that are `given`. The periods of the rows 3 to 5 tell of the row 4, and not of the
/// zeros.
fn require_view_told(
    report: &PrintedReport,
    declared: &Sequence,
    given: Option<View>,
) -> Result<(), Unreadable> {
    let (wanted, view) = match (declared.source(), given) {
        (None, _) => return Ok(()),
        (Some(_), None) if matches!(declared, Sequence::Game(_)) => return Ok(()),
        (Some((_, view)), None) => (declared.clone(), view),
        (Some((game, _)), Some(view)) => (Sequence::of_view(game.clone(), view), view),
    };
    // `--zeros` alone leaves the value open.
    let is_any_value = given == Some(View::Places(0));
    let is_told = match (&report.command, view) {
        (ReportedCommand::Entry { .. }, _) => report.sequence.as_ref().is_none_or(|own| {
            *own == wanted || (is_any_value && matches!(own, Sequence::Places(..)))
        }),
        (&ReportedCommand::Periods { first, last, .. }, View::Line(line)) => {
            let numbers = first.number()..=last.or(first.number());
            // An entry of a symmetric game is a row and a column alike.
            let is_either =
                given.is_none() && wanted.game().is_some_and(|game| game.transposed() == *game);
            (is_either || line.kind() == first.kind()) && numbers.contains(&line.number())
        }
        (
            ReportedCommand::Zeros { value, .. },
            View::Places(sought) | View::Lower(sought) | View::Upper(sought),
        ) => is_any_value || sought == *value,
        (ReportedCommand::Grid { .. } | ReportedCommand::WinningMoves { .. }, _) => {
            view == View::Places(0)
        }
        _ => false,
    };
    if !is_told {
        malformed!("it is not a report on {}; name only its game with --as", wanted.description());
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
