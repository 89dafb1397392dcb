//! Recognises the command that printed some results of `--json`. docs/formats.md lists their keys.

use serde_json::Value;

use crate::check::names::named_sequence;
use crate::mancala::Sieve;
use crate::nimhof::{Cell, Extent, Game, Line, Shape, Spiral, Window};
use crate::oeis::Sequence;

/// What some results say of the command that printed them.
pub(crate) struct Report {
    /// The sequence or the game that the command was given.
    pub sequence: Sequence,
    pub command: ReportedCommand,
}

/// A command with the options that decide its results.
#[derive(Clone, Debug)]
pub(crate) enum ReportedCommand {
    /// `seq --passes`.
    Passes { from: u64, terms: u64, passes: u64 },
    /// `seq --period`.
    Periods { first: Line, last: Option<u32>, terms: u64 },
    /// `seq --entry`.
    Entry { from: u64, terms: u64 },
    /// `pi`, with statistics or records.
    Pi(PiReport),
    /// `zeros`.
    Zeros { value: u32, to: u64, has_pairs: bool },
    /// `zeros --at`.
    WinningMoves { at: (u64, u64) },
    /// `grid`.
    Grid { extent: Extent, at: Option<Cell>, versus: Option<Game> },
}

/// The options of `pi`, and the parts that its results have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PiReport {
    pub terms: u64,
    pub to: Option<u64>,
    pub samples: Option<u64>,
    pub has_decades: bool,
    pub has_gain: bool,
    pub has_records: bool,
}

/// Recognises the report in some JSON results. Returns `None` if they are only a table of rows, or
/// do not say what was asked.
pub(crate) fn recognise(results: &Value) -> Option<Report> {
    let game_in = |object: &Value| {
        let spiral = object["on"].as_str().map(|spiral| format!(" on {spiral}"));
        format!("{}{}", object["rules"], spiral.unwrap_or_default()).parse::<Game>().ok()
    };
    let game = || game_in(results).map(Sequence::from);
    let (sequence, command) = match results["command"].as_str()? {
        "grid" => {
            let coordinate = |key: &str| results[key].to_string().trim_matches('"').parse().ok();
            let at = coordinate("x").zip(coordinate("y"));
            (
                game()?,
                ReportedCommand::Grid {
                    extent: extent(results, &game_in(results)?)?,
                    at,
                    versus: game_in(&results["versus"]),
                },
            )
        }
        "zeros" if let Some(at) = whole(&results["x"]).zip(whole(&results["y"])) => {
            (game()?, ReportedCommand::WinningMoves { at })
        }
        "zeros" => {
            let value = whole(&results["value"])?;
            let has_pairs = results["pairs"].is_array();
            (game()?, ReportedCommand::Zeros { value, to: whole(&results["to"])?, has_pairs })
        }
        "pi" => (
            Sequence::terms_of(sieve_of(results).unwrap_or_default()),
            ReportedCommand::Pi(pi(results)?),
        ),
        "seq" => (named_sequence(results["name"].as_str()?)?, seq(results)?),
        _ => return None,
    };
    Some(Report { sequence, command })
}

/// The sieve that some results of `pi` name, if they have that key.
pub(crate) fn sieve_of(results: &Value) -> Option<Sieve> {
    results["sieve"].as_str()?.parse().ok()
}

/// Reads a whole number, which our JSON writes as a string if it can be large.
fn whole<T: TryFrom<u64>>(value: &Value) -> Option<T> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())?.try_into().ok()
}

/// The items of a list, or none if the value is something else.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The cells of some results of `grid`.
fn extent(results: &Value, game: &Game) -> Option<Extent> {
    let window: Window = results["window"].as_str()?.parse().ok()?;
    let spiral = game.spiral();
    let radius = whole(&results["radius"]).filter(|&radius| radius <= Spiral::MAX_RADIUS);
    if let Some((radius, spiral)) = radius.zip(spiral) {
        return Some(Extent::Radius(radius, spiral));
    }
    Some(match results["shape"].as_str().map_or(Ok(Shape::Square), str::parse).ok()? {
        Shape::Square => Extent::Window(window, spiral),
        shape => Extent::Triangle(window.size(), shape),
    })
}

fn pi(results: &Value) -> Option<PiReport> {
    let report = PiReport {
        terms: whole(&results["terms"])?,
        to: whole(&results["to"]),
        samples: whole(&results["samples"]),
        has_decades: !items(&results["decades"]).is_empty(),
        has_gain: results["gain"].is_object(),
        has_records: !items(&results["records"]).is_empty(),
    };
    (report.has_decades || report.has_records).then_some(report)
}

fn seq(results: &Value) -> Option<ReportedCommand> {
    let from = whole(&results["from"])?;
    let terms = whole(&results["terms"])?;
    let line_of = |period: &Value| match (whole(&period["row"]), whole(&period["column"])) {
        (Some(y), _) => Line::Row(y),
        (None, Some(x)) => Line::Column(x),
        (None, None) => Line::Diagonal,
    };
    match (items(&results["passes"]), items(&results["periods"])) {
        ([], []) => results["entry"].is_object().then_some(ReportedCommand::Entry { from, terms }),
        ([], [first, later @ ..]) => {
            let last = later.last().and_then(|last| line_of(last).number());
            Some(ReportedCommand::Periods { first: line_of(first), last, terms })
        }
        (passes, _) => Some(ReportedCommand::Passes { from, terms, passes: passes.len() as u64 }),
    }
}
