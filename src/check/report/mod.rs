//! Checks the results that nimsieve printed with `--json`, against what their command prints now.
//!
//! [`command`] says which command that is, and [`compare`] compares the two documents.

pub(crate) mod command;
mod compare;
mod migration;

use serde_json::Value;

use self::command::{Report, ReportedCommand};
use super::{Checker, Verdict, table};
use crate::nimhof::Line;
use crate::oeis::{Sequence, View, game_name};
use crate::read::naming::FileName;
use crate::read::{Unreadable, malformed};

/// The numbers in each of the pairs that `zeros` lists.
const NUMBERS_PER_PAIR: u64 = 3;

pub(super) fn check(
    checker: &Checker<'_>,
    results: &Value,
    mut report: Report,
) -> Result<Verdict, Unreadable> {
    let Checker { options, allowance, commands, .. } = *checker;
    let (named, _) = options.named(&checker.clues(Some(report.sequence.clone())))?;
    let declared = options.viewed(named, FileName::default())?;
    match (report.sequence.as_game(), declared.as_game()) {
        // The results are compared with those of the game that is declared, whichever they name.
        (Some(_), Some(_)) => report.sequence = declared,
        _ if tells_of(&report, &declared) => {}
        _ => malformed!(
            "it is not a report on {}; name only its game with --as, or nothing",
            declared.description()
        ),
    }

    let pairs = results["pairs"].as_array().map_or(0, Vec::len);
    allowance.allow_for(NUMBERS_PER_PAIR * pairs as u64);
    if let (Some(game), &ReportedCommand::Zeros { value, to, .. }) =
        (report.sequence.as_game(), &report.command)
    {
        // The cost of a game's zeros is known only as they are computed.
        table::require_affordable(
            &Sequence::of_view(game.clone(), View::Places(value)),
            to,
            allowance,
        )?;
    }
    let mut truth = commands.results(&report, allowance)?;
    truth["command"] = results["command"].clone();
    migration::withdraw_replaced_results(results, &mut truth);
    Ok(compare::verdict(results, &truth, subject_of(&report)))
}

/// Whether a report tells of a sequence. The periods of the rows 3 to 5 tell of their game and of
/// its row 4, but not of its zeros.
fn tells_of(report: &Report, sequence: &Sequence) -> bool {
    if report.sequence == *sequence {
        return true;
    }
    let is_same_game = |&(game, _): &_| report.sequence.game() == Some(game);
    let Some((game, view)) = sequence.source().filter(is_same_game) else { return false };
    match (&report.command, view) {
        _ if sequence.as_game().is_some() => true,
        (&ReportedCommand::Periods { first, last, .. }, View::Line(line)) => {
            let is_diagonal = line == Line::Diagonal;
            let is_symmetric = game.is_symmetric() && !is_diagonal;
            let numbers = first.number()..=last.or(first.number());
            (line.kind() == first.kind() || is_symmetric) && numbers.contains(&line.number())
        }
        (
            &ReportedCommand::Zeros { value, .. },
            View::Places(sought) | View::Lower(sought) | View::Upper(sought),
        ) => sought == value,
        (ReportedCommand::Grid { .. } | ReportedCommand::WinningMoves { .. }, View::Places(0)) => {
            true
        }
        _ => false,
    }
}

/// What a report is about, in words.
fn subject_of(Report { sequence, command }: &Report) -> String {
    let game = sequence.game().map(game_name).unwrap_or_default();
    match *command {
        ReportedCommand::Passes { .. } => format!("the passes of {sequence}"),
        ReportedCommand::Entry { .. } => format!("the entry of {sequence}"),
        ReportedCommand::Pi(_) => format!("{sequence} and its residual"),
        ReportedCommand::Periods { .. } => format!("the periods of {game}"),
        ReportedCommand::Grid { .. } => format!("the grid of {game}"),
        ReportedCommand::WinningMoves { at: (x, y) } => {
            format!("the winning moves of {game} from ({x},{y})")
        }
        ReportedCommand::Zeros { value, has_pairs, .. } => {
            let table = if has_pairs { "pairs" } else { "beams" };
            match value {
                0 => format!("the {table} of {game}"),
                _ => format!("the {table} of the value {value} in {game}"),
            }
        }
    }
}
