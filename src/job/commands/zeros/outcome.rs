//! The outcome of `zeros`, and its text, whose sentences say only what was measured.

use std::fmt::{self, Display, Formatter};

use serde::{Serialize, Serializer};

use super::tables;
use crate::job::results::json;
use crate::job::results::moves::write_winning_moves;
use crate::job::results::table::with_decimals;
use crate::nimhof::{
    Beams, Behaviour, Game, Move, Pair, Prediction, SearchDirection, source_of_slope,
};

/// The beams of a game, or the winning moves of a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ZerosOutcome {
    /// The game.
    pub game: Game,
    /// Whether the search went by columns or by rows.
    pub direction: SearchDirection,
    /// The last column, or the last row.
    pub to: u64,
    /// The value that was found in each column or row.
    pub value: u32,
    /// The beams, measured over the last half of the columns or rows.
    pub beams: Beams,
    /// The positions with x <= y, if they were asked for and no table took them.
    pub pairs: Option<Vec<Pair>>,
    /// The position that was asked about, if any. No beams are measured then.
    pub position: Option<WinningMoves>,
    pub(super) printed: PrintedZeros,
}

/// How to win from a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WinningMoves {
    /// The size of pile x.
    pub x: u64,
    /// The size of pile y.
    pub y: u64,
    /// Whether the position is a zero, so that the player to move loses.
    pub loses: bool,
    /// Every zero that is one move away, by rising y.
    pub winning_moves: Vec<Move>,
}

impl Serialize for ZerosOutcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            #[serde(flatten, serialize_with = "json::game")]
            game: &'a Game,
            by: SearchDirection,
            to: u64,
            #[serde(flatten)]
            search: Option<SearchKeys<'a>>,
            #[serde(flatten)]
            position: &'a Option<WinningMoves>,
        }
        #[derive(Serialize)]
        struct SearchKeys<'a> {
            value: u32,
            #[serde(flatten)]
            beams: &'a Beams,
            pairs: &'a Option<Vec<Pair>>,
        }
        let Self { game, direction, to, value, beams, pairs, position, .. } = self;
        // Beside a position, `value` would be taken for its own.
        let search = position.is_none().then_some(SearchKeys { value: *value, beams, pairs });
        Keys { game, by: *direction, to: *to, search, position }.serialize(serializer)
    }
}

/// What the text of a [`ZerosOutcome`] shows.
#[derive(Clone, Debug)]
pub(super) enum PrintedZeros {
    Beams,
    Pairs,
    /// The (x, y) in each line of a range that is too short to measure beams.
    Positions(Vec<(u64, u64)>),
    /// No table, as the outputs have the pairs or the positions.
    NoTable,
}

impl Display for ZerosOutcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(WinningMoves { x, y, loses, winning_moves }) = &self.position {
            if !loses {
                writeln!(f, "({x},{y}) is no zero: the player to move wins")?;
            }
            return write_winning_moves(f, (*x as i64, *y as i64), winning_moves);
        }
        match &self.printed {
            PrintedZeros::Beams => {
                write_slopes(f, self)?;
                write_distances(f, self)?;
                write_growth(f, self)
            }
            PrintedZeros::Pairs => tables::pairs(self.pairs.as_deref().unwrap_or_default()).fmt(f),
            PrintedZeros::Positions(positions) => tables::positions(positions).fmt(f),
            PrintedZeros::NoTable => write_direction(f, self),
        }
    }
}

fn write_direction(f: &mut Formatter<'_>, zeros: &ZerosOutcome) -> fmt::Result {
    match zeros.direction {
        SearchDirection::Columns => Ok(()),
        SearchDirection::Rows => writeln!(
            f,
            "The search went by rows, as a rule raises x: --to counts rows, and a b-file is x by y."
        ),
    }
}

fn write_slopes(f: &mut Formatter<'_>, zeros: &ZerosOutcome) -> fmt::Result {
    let ZerosOutcome { game, direction, to, value, beams, .. } = zeros;
    let (letter, _) = direction.letters();
    let subject =
        if *value == 0 { game.to_string() } else { format!("the value {value} in {game}") };
    writeln!(f, "The beams of {subject}, measured over {letter} = {}..{to}:", to / 2 + 1)?;
    let columns =
        ["between", "slope", "density", "scatter", "predicted slope", "predicted density"];
    tables::beams(beams).only(columns).fmt(f)?;

    let so_far = if beams.prediction == Prediction::Unsettled { " in this range" } else { "" };
    for rule in &beams.idle_rules {
        writeln!(f, "The rule {rule} makes no beam{so_far}.")?;
    }
    write_direction(f, zeros)?;
    write_prediction(f, zeros)
}

/// Writes what the prediction of the beams rests on, or why there is none.
fn write_prediction(f: &mut Formatter<'_>, zeros: &ZerosOutcome) -> fmt::Result {
    let reason = match zeros.beams.prediction {
        Prediction::Rays(_) => {
            let cell = if zeros.value == 0 { "zero" } else { "such cell" };
            return writeln!(
                f,
                "The prediction is a heuristic: it supposes one {cell} on every line of every rule."
            );
        }
        Prediction::Unsettled => "the measured values have not settled in this range",
        Prediction::NoSolution => "the filling equations have no solution near the measured values",
    };
    writeln!(f, "No prediction: {reason}.")
}

fn write_distances(f: &mut Formatter<'_>, zeros: &ZerosOutcome) -> fmt::Result {
    let Some((_, predicted)) = zeros.beams.compared().next() else { return Ok(()) };
    let source = source_of_slope(predicted);
    writeln!(f, "\nThe distances y - slope * x over the whole range, from the {source} slopes:")?;
    tables::distances(&zeros.beams).fmt(f)
}

fn write_growth(f: &mut Formatter<'_>, zeros: &ZerosOutcome) -> fmt::Result {
    let ZerosOutcome { direction, to, beams, .. } = zeros;
    let (letter, _) = direction.letters();
    let advice = match beams.columns_to_tell_more() {
        Some(columns) => format!("; try --to 1e{}", columns.ilog10()),
        None => String::new(),
    };
    let Some(growth) = beams.growth() else {
        return writeln!(f, "\nThis range is too short to measure how the scatter grows{advice}.");
    };
    writeln!(f, "\nHow the scatter grows, as a power of {letter}, and how y/x swings:")?;
    tables::beams(beams).only(["between", "growth", "log-period", "amplitude", ""]).fmt(f)?;

    let growth = with_decimals(growth, 2);
    let growing = format!("the scatter grows as {letter}^{growth}");
    write!(f, "Observed up to {letter} = {to}: ")?;
    match beams.behaviour() {
        Some(Behaviour::Bounded) => {
            let cell = if zeros.value == 0 { "zero" } else { "cell" };
            writeln!(f, "the scatter is level, with a growth of {growth}.")?;
            writeln!(f, "The farthest {cell} so far is {:.2} from its ray.", beams.farthest())
        }
        Some(Behaviour::Converging) => writeln!(f, "{growing}, so y/x has been converging."),
        Some(Behaviour::Swinging) => {
            writeln!(f, "{growing}, so y/x swings without settling.")?;
            match beams.log_period() {
                Some(period) => writeln!(f, "The period is a factor of {period:.4} in {letter}."),
                None => writeln!(f, "The beams show no common period."),
            }
        }
        None => writeln!(f, "{growing}.\nThis range cannot tell whether y/x converges{advice}."),
    }
}
