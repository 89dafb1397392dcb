//! Outcomes as text for people.

use std::fmt::{self, Display, Formatter};

use super::outcome::{GridOutcome, Outcome, PiOutcome, SeqOutcome, VerifyOutcome, ZerosOutcome};
use crate::count::counted;
use crate::mancala::{Decade, Gain, Ratio};
use crate::nimhof::{Beam, Beams, Line, Period, Prediction, Ray};

impl Display for Outcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grid(grid) => write_grid(f, grid),
            Self::Empty | Self::Gallery(_) => Ok(()),
            Self::Seq(seq) if !seq.periods.is_empty() => write_periods(f, seq),
            Self::Seq(seq) => write_passes(f, seq.passes.as_deref().unwrap_or_default()),
            Self::Pi(pi) => write_pi(f, pi),
            Self::Zeros(zeros) => write_zeros(f, zeros),
            Self::Check(verdict) => verdict.lines.iter().try_for_each(|line| writeln!(f, "{line}")),
            Self::Verify(verify) => write_verify(f, verify),
        }
    }
}

fn write_grid(f: &mut Formatter<'_>, grid: &GridOutcome) -> fmt::Result {
    if grid.shows_summary {
        writeln!(f, "{}", grid.summary)?;
    }
    let Some(position) = &grid.position else {
        return Ok(());
    };
    writeln!(f, "value {}", position.value)?;
    if position.winning_moves.is_empty() {
        return writeln!(f, "({},{}) is a zero: every move loses", position.x, position.y);
    }
    let moves = position
        .winning_moves
        .iter()
        .map(|to| [to.x.to_string(), to.y.to_string(), to.rule.to_string()]);
    write!(f, "winning moves, to:\n{}", columns(["x", "y", "rule"], moves))
}

fn write_periods(f: &mut Formatter<'_>, seq: &SeqOutcome) -> fmt::Result {
    let terms = counted(seq.terms, "term");
    if seq.periods.iter().any(|(_, period)| period.is_some()) {
        writeln!(f, "Observed in {terms}: a(n + period) = a(n) + saltus for n >= preperiod.")?;
        let row = |&(line, period): &(Line, Option<Period>)| {
            let cell = |of: fn(Period) -> String| period.map_or("-".into(), of);
            [
                line.number().map_or(line.to_string(), |number| number.to_string()),
                cell(|seen| seen.preperiod.to_string()),
                cell(|seen| seen.period.to_string()),
                cell(|seen| seen.saltus.to_string()),
                cell(|seen| seen.terms.to_string()),
            ]
        };
        let header = [seq.periods[0].0.kind(), "preperiod", "period", "saltus", "terms observed"];
        f.write_str(&columns(header, seq.periods.iter().map(row)))?;
    }
    let which = match seq.periods.iter().filter(|(_, period)| period.is_none()).count() {
        0 => return Ok(()),
        all if all == seq.periods.len() => "",
        _ => " of the lines marked -",
    };
    writeln!(f, "No period is observed in {terms}{which}; try more with --terms.")
}

/// Each place keeps its column.
fn write_passes(f: &mut Formatter<'_>, passes: &[Vec<Option<u64>>]) -> fmt::Result {
    let cell = |term: &Option<u64>| term.map_or("_".into(), |term| term.to_string());
    let widths: Vec<_> = passes.last().into_iter().flatten().map(|term| cell(term).len()).collect();
    passes.iter().try_for_each(|row| {
        let cells: Vec<_> = row
            .iter()
            .zip(&widths)
            .map(|(term, width)| format!("{:>width$}", cell(term)))
            .collect();
        writeln!(f, "{}", cells.join(" "))
    })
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
    f.write_str(&columns(["k", "f(k)", "ratio", "error", "digits"], pi.rows.iter().map(row)))?;
    if pi.decades.is_empty() {
        return Ok(());
    }
    writeln!(f, "\nr(k) = (f(k) - k^2/Pi)/k is O(k^(1/3)); whether it is bounded is open.")?;
    let row = |decade: &Decade| {
        let figure = |figure: f64| format!("{figure:.3}");
        [
            format!("{}..{}", decade.first, decade.last),
            figure(decade.mean),
            figure(decade.variance().sqrt()),
            figure(decade.least.0),
            figure(decade.greatest.0),
            decade.count.to_string(),
            figure(decade.variance()),
            decade.standard_error().map_or("-".into(), figure),
            decade.least.1.to_string(),
            decade.greatest.1.to_string(),
            if decade.is_sampled() { "sampled" } else { "" }.into(),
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
    ];
    f.write_str(&columns(header, pi.decades.iter().map(row)))?;
    let Some(Gain { slope, standard_error, .. }) = pi.gain else {
        return Ok(());
    };
    let meaning = match slope > 3.0 * standard_error {
        true => "evidence that r is unbounded, though no finite range can settle it",
        false => "too uncertain to be evidence, so take more --samples or decades",
    };
    writeln!(f, "The variance gains {slope:.4} +/- {standard_error:.4} a decade: {meaning}.")
}

fn write_zeros(f: &mut Formatter<'_>, zeros: &ZerosOutcome) -> fmt::Result {
    let ZerosOutcome { game, to, value, beams } = zeros;
    let (of, each) = match value {
        0 => (String::new(), "zero"),
        _ => (format!("the value {value} in "), "such cell"),
    };
    writeln!(f, "The beams of {of}{game}, measured over x = {}..{to}:", to / 2 + 1)?;
    let row = |(beam, predicted): (&Beam, Option<Ray>)| {
        let figure =
            |figure: Option<f64>| figure.map_or("-".into(), |figure| format!("{figure:.5}"));
        [
            format!("{} {}", beam.between.0, beam.between.1),
            format!("{:.5}", beam.measured.slope),
            format!("{:.5}", beam.measured.density),
            format!("{:.1}", beam.scatter),
            figure(predicted.map(|ray| ray.slope)),
            figure(predicted.map(|ray| ray.density)),
            if beam.settled { "" } else { "not settled" }.into(),
        ]
    };
    let header =
        ["between", "slope", "density", "scatter", "predicted slope", "predicted density", ""];
    f.write_str(&columns(header, beams.compared().map(row)))?;
    let so_far = if beams.prediction == Prediction::Unsettled { " in this range" } else { "" };
    for rule in &beams.idle_rules {
        writeln!(f, "The rule {rule} makes no beam{so_far}.")?;
    }
    let heuristic = format!(
        "The prediction is a heuristic: it supposes one {each} on every line of every rule.\n"
    );
    f.write_str(match beams.prediction {
        Prediction::Rays(_) => &heuristic,
        Prediction::Unsettled if *to < Beams::MIN_COLUMNS => "No prediction: there are too few columns. Use --to 1000 or more.\n",
        Prediction::Unsettled => "No prediction: the measured values do not settle. Try a greater --to; some games fluctuate.\n",
        Prediction::NoSolution => "No prediction: the filling equations have no solution near the measured values.\n",
    })
}

fn write_verify(f: &mut Formatter<'_>, verify: &VerifyOutcome) -> fmt::Result {
    verify.tests.iter().try_for_each(|test| match &test.fault {
        None => writeln!(f, "ok      {}", test.name),
        Some(fault) => writeln!(f, "FAILED  {}: {fault}", test.name),
    })
}

/// Rows under a header, each column aligned to the right.
fn columns<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows: Vec<_> = [header.map(String::from)].into_iter().chain(rows).collect();
    let width = |i: usize| rows.iter().map(|row| row[i].chars().count()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(width);
    let line = |row: &[String; N]| {
        let cells: Vec<_> =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}")).collect();
        cells.join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
