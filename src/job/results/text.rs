//! An [`Outcome`] as text for people, which is what the command prints.
//!
//! Scripts read this text too, so a table may gain columns at its right, but keeps those that it
//! has.

use std::fmt::{self, Display, Formatter};

use super::aligned::write_table;
use super::board_text::write_boards;
use super::outcome::{GridOutcome, Outcome, PiOutcome, SeqOutcome, VerifyOutcome, ZerosOutcome};
use crate::count::counted;
use crate::format::table::PAIRS_HEADER;
use crate::mancala::{Decade, Gain, Ratio, Record, law};
use crate::nimhof::{
    Beam, Beams, Behaviour, Comparison, DifferingCell, Distance, Line, Move, Pair, Period,
    Prediction, Ray, SearchDirection, source_of_slope,
};
use crate::oeis::{EntryFields, Sequence};

/// The number of standard errors above which a gain counts as evidence. Chance gives as many once
/// in 700 times.
const EVIDENT_ERRORS: f64 = 3.0;

impl Display for Outcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty | Self::Gallery(_) => Ok(()),
            Self::Grid(grid) => write_grid(f, grid),
            Self::Seq(SeqOutcome { sequence, entry: Some(fields), .. }) => {
                write_entry(f, sequence, fields)
            }
            Self::Seq(seq) if !seq.periods.is_empty() => write_periods(f, seq),
            Self::Seq(seq) => write_passes(f, seq.passes.as_deref().unwrap_or_default()),
            Self::Pi(pi) => write_pi(f, pi),
            Self::Zeros(ZerosOutcome { pairs: Some(pairs), .. }) => write_pairs(f, pairs),
            Self::Zeros(zeros) => write_zeros(f, zeros),
            Self::Check(verdict) => verdict.lines.iter().try_for_each(|line| writeln!(f, "{line}")),
            Self::Verify(verify) => write_verify(f, verify),
            Self::Board(found) if found.is_printed => write_boards(f, &found.boards),
            Self::Board(_) => Ok(()),
        }
    }
}

/// The text of a table's cell: the value, or `-` if it is unknown.
fn or_dash(cell: Option<impl Display>) -> String {
    cell.map_or("-".into(), |cell| cell.to_string())
}

/// A number that is rounded to some decimals, without a minus before a zero.
fn with_decimals(number: f64, decimals: u8) -> String {
    let scale = f64::from(10u32.pow(decimals.into()));
    // Adding 0 turns -0 into 0.
    format!("{:.*}", decimals.into(), (scale * number).round() / scale + 0.0)
}

fn write_grid(f: &mut Formatter<'_>, grid: &GridOutcome) -> fmt::Result {
    if grid.shows_summary {
        writeln!(f, "{}", grid.summary)?;
    }
    if let Some(versus) = &grid.versus {
        write_comparison(f, versus.comparison)?;
    }
    let Some(position) = &grid.position else { return Ok(()) };
    writeln!(f, "value {}", position.value)?;
    if position.winning_moves.is_empty() {
        return writeln!(f, "({},{}) is a zero: every move loses", position.x, position.y);
    }
    writeln!(f, "winning moves, to:")?;
    let row = |to: &Move| [to.x.to_string(), to.y.to_string(), to.rule.to_string()];
    write_table(f, ["x", "y", "rule"], position.winning_moves.iter().map(row))
}

fn write_comparison(f: &mut Formatter<'_>, comparison: Comparison) -> fmt::Result {
    writeln!(f, "differing {}", comparison.differing)?;
    if let Some(DifferingCell { x, y, values: [value, other] }) = comparison.first {
        writeln!(f, "first ({x},{y}): {value} versus {other}")?;
    }
    writeln!(f, "zeros differing {}", comparison.zeros_differing)
}

/// Writes the fields of an OEIS entry. An entry of the catalogue starts with its A-number, so that
/// `check` recognises it.
fn write_entry(f: &mut Formatter<'_>, sequence: &Sequence, fields: &EntryFields) -> fmt::Result {
    if let Some(entry) = sequence.entry() {
        write!(f, "{}: ", entry.number())?;
    }
    write!(f, "{}\n\n{fields}", sequence.description())
}

fn write_periods(f: &mut Formatter<'_>, seq: &SeqOutcome) -> fmt::Result {
    let terms = counted(seq.terms, "term");
    let observed = seq.periods.iter().filter(|(_, period)| period.is_some()).count();
    if observed > 0 {
        writeln!(f, "Observed in {terms}: a(n + period) = a(n) + saltus for n >= preperiod.")?;
        let row = |&(line, period): &(Line, Option<Period>)| {
            [
                line.number().map_or(line.to_string(), |number| number.to_string()),
                or_dash(period.map(|seen| seen.preperiod)),
                or_dash(period.map(|seen| seen.period)),
                or_dash(period.map(|seen| seen.saltus)),
                or_dash(period.map(|seen| seen.terms)),
            ]
        };
        let (first_line, _) = seq.periods[0];
        let header = [first_line.kind(), "preperiod", "period", "saltus", "terms observed"];
        write_table(f, header, seq.periods.iter().map(row))?;
    }
    if observed < seq.periods.len() {
        let which = if observed > 0 { " of the lines marked -" } else { "" };
        writeln!(f, "No period is observed in {terms}{which}; try more with --terms.")?;
    }
    Ok(())
}

/// Writes a row for each pass of the sieve. Each place keeps its column, which is as wide as its
/// term after the last pass.
fn write_passes(f: &mut Formatter<'_>, passes: &[Vec<Option<u64>>]) -> fmt::Result {
    let cell = |term: &Option<u64>| term.map_or("_".into(), |term| term.to_string());
    let widths: Vec<_> = passes.last().into_iter().flatten().map(|term| cell(term).len()).collect();
    for row in passes {
        let cells: Vec<_> = row
            .iter()
            .zip(&widths)
            .map(|(term, width)| format!("{:>width$}", cell(term)))
            .collect();
        writeln!(f, "{}", cells.join(" "))?;
    }
    Ok(())
}

fn write_pi(f: &mut Formatter<'_>, pi: &PiOutcome) -> fmt::Result {
    let decimals = pi.rows.iter().map(|ratio| ratio.decimals()).max().unwrap_or(0);
    let row = |ratio: &Ratio| {
        [
            ratio.k().to_string(),
            ratio.f().to_string(),
            format!("{ratio:.decimals$}"),
            format!("{:+.6e}", ratio.error()),
            ratio.agreeing_digits().to_string(),
        ]
    };
    write_table(f, ["k", "f(k)", "ratio", "error", "digits"], pi.rows.iter().map(row))?;
    if !pi.decades.is_empty() {
        write_decades(f, &pi.decades)?;
    }
    if let Some(gain) = pi.gain {
        write_gain(f, gain)?;
    }
    if let Some(terms) = pi.terms.filter(|_| !pi.records.is_empty()) {
        write_records(f, &pi.records, terms)?;
    }
    Ok(())
}

fn write_records(f: &mut Formatter<'_>, records: &[Record], terms: u64) -> fmt::Result {
    writeln!(f, "\nThe records of r(k) = (f(k) - k^2/Pi)/k up to k = {terms}:")?;
    let row = |Record { ratio, residual, extreme }: &Record| {
        [
            ratio.k().to_string(),
            ratio.f().to_string(),
            format!("{residual:.5}"),
            extreme.name().into(),
        ]
    };
    write_table(f, ["k", "f(k)", "r", "record"], records.iter().map(row))
}

fn write_decades(f: &mut Formatter<'_>, decades: &[Decade]) -> fmt::Result {
    writeln!(f, "\nr(k) = (f(k) - k^2/Pi)/k is O(k^(1/3)); whether it is bounded is open.")?;
    let rounded = |number: f64| format!("{number:.3}");
    let row = |decade: &Decade| {
        let (least, least_at) = decade.least;
        let (greatest, greatest_at) = decade.greatest;
        [
            format!("{}..{}", decade.first, decade.last),
            rounded(decade.mean),
            rounded(decade.variance().sqrt()),
            rounded(least),
            rounded(greatest),
            decade.count.to_string(),
            rounded(decade.variance()),
            or_dash(decade.standard_error().map(rounded)),
            least_at.to_string(),
            greatest_at.to_string(),
            if decade.is_sampled() { "sampled" } else { "" }.into(),
            or_dash(decade.predicted_variance().map(rounded)),
        ]
    };
    let header = [
        "k",
        "mean",
        "std dev",
        "least",
        "greatest",
        "count",
        "variance",
        "std error",
        "least at",
        "greatest at",
        "",
        "predicted variance",
    ];
    write_table(f, header, decades.iter().map(row))
}

fn write_gain(f: &mut Formatter<'_>, gain: Gain) -> fmt::Result {
    let prediction = format!(
        "The heuristic ln(k)/(15 Pi) - {} predicts a gain of {:.4} a decade.",
        -law::INTERCEPT,
        Gain::PREDICTED
    );
    let Gain { slope, standard_error, .. } = gain;
    let meaning = if slope > EVIDENT_ERRORS * standard_error {
        "evidence that r is unbounded, though no finite range can settle it"
    } else {
        "too uncertain to be evidence, so take more --samples or decades"
    };
    writeln!(
        f,
        "The variance gains {slope:.4} +/- {standard_error:.4} a decade: {meaning}. {prediction}"
    )
}

fn write_pairs(f: &mut Formatter<'_>, pairs: &[Pair]) -> fmt::Result {
    let row = |&Pair { n, x, y }: &Pair| [n, x, y].map(|number| number.to_string());
    write_table(f, PAIRS_HEADER, pairs.iter().map(row))
}

fn write_zeros(f: &mut Formatter<'_>, zeros: &ZerosOutcome) -> fmt::Result {
    let ZerosOutcome { game, direction, to, value, beams, .. } = zeros;
    let (letter, _) = direction.letters();
    let subject =
        if *value == 0 { game.to_string() } else { format!("the value {value} in {game}") };
    writeln!(f, "The beams of {subject}, measured over {letter} = {}..{to}:", to / 2 + 1)?;
    let rounded = |number: f64| format!("{number:.5}");
    let place_of = |Distance { x, y, .. }| format!("({x},{y})");
    let row = |&(beam, predicted): &(&Beam, Option<Ray>)| {
        [
            format!("{} {}", beam.between.0, beam.between.1),
            rounded(beam.measured.slope),
            rounded(beam.measured.density),
            format!("{:.1}", beam.scatter),
            or_dash(predicted.map(|ray| rounded(ray.slope))),
            or_dash(predicted.map(|ray| rounded(ray.density))),
            if beam.settled { "" } else { "not settled" }.into(),
            or_dash(beam.growth.map(|growth| with_decimals(growth, 2))),
            or_dash(beam.swing.map(|swing| format!("{:.4}", swing.log_period))),
            or_dash(beam.swing.map(|swing| format!("{:.1e}", swing.amplitude))),
            with_decimals(beam.least_distance.value, 6),
            place_of(beam.least_distance),
            with_decimals(beam.greatest_distance.value, 6),
            place_of(beam.greatest_distance),
            source_of_slope(predicted).into(),
        ]
    };
    let header = [
        "between",
        "slope",
        "density",
        "scatter",
        "predicted slope",
        "predicted density",
        "",
        "growth",
        "log-period",
        "amplitude",
        "least distance",
        "least at",
        "greatest distance",
        "greatest at",
        "from slope",
    ];
    let compared: Vec<_> = beams.compared().collect();
    write_table(f, header, compared.iter().map(row))?;

    let so_far = if beams.prediction == Prediction::Unsettled { " in this range" } else { "" };
    for rule in &beams.idle_rules {
        writeln!(f, "The rule {rule} makes no beam{so_far}.")?;
    }
    if *direction == SearchDirection::Rows {
        writeln!(
            f,
            "The search went by rows, as a rule raises x: --to counts rows, and a b-file is x by y."
        )?;
    }
    write_prediction(f, zeros)?;
    write_behaviour(f, zeros)
}

fn write_behaviour(f: &mut Formatter<'_>, zeros: &ZerosOutcome) -> fmt::Result {
    let Some(behaviour) = zeros.beams.behaviour() else { return Ok(()) };
    let cells = if zeros.value == 0 { "zeros" } else { "cells" };
    let (letter, _) = zeros.direction.letters();
    let seen = match (behaviour, zeros.beams.log_period()) {
        (Behaviour::Bounded, _) => "stay within a fixed distance of their rays".into(),
        (Behaviour::Converging, _) => {
            "converge to their rays in y/x, while their distance from them grows".into()
        }
        (Behaviour::Swinging, Some(period)) => format!(
            "swing about their rays without settling, and the period is a factor of {period:.4} in {letter}"
        ),
        (Behaviour::Swinging, None) => {
            "swing about their rays without settling, and show no common period".into()
        }
    };
    writeln!(f, "Observed up to {letter} = {}: the {cells} {seen}.", zeros.to)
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
        Prediction::Unsettled if zeros.to < Beams::MIN_COLUMNS => &format!(
            "there are too few {}s. Use --to {} or more",
            zeros.direction.line(),
            Beams::MIN_COLUMNS
        ),
        Prediction::Unsettled if zeros.beams.behaviour() == Some(Behaviour::Swinging) => {
            "the measured values do not settle"
        }
        Prediction::Unsettled => {
            "the measured values do not settle. Try a greater --to; some games fluctuate"
        }
        Prediction::NoSolution => "the filling equations have no solution near the measured values",
    };
    writeln!(f, "No prediction: {reason}.")
}

fn write_verify(f: &mut Formatter<'_>, verify: &VerifyOutcome) -> fmt::Result {
    verify.tests.iter().try_for_each(|test| match &test.fault {
        None => writeln!(f, "ok      {}", test.name),
        Some(fault) => writeln!(f, "FAILED  {}: {fault}", test.name),
    })
}
