//! An [`Outcome`] as text for people, which is what the command prints.

use std::fmt::{self, Display, Formatter};

use super::board_text::write_boards;
use super::outcome::{GridOutcome, Outcome, PiOutcome, SeqOutcome, VerifyOutcome};
use super::tables;
use super::zeros_text::write_zeros;
use crate::count::counted;
use crate::mancala::{Gain, Law, Sieve};
use crate::nimhof::{Comparison, DifferingCell};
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
            Self::Zeros(zeros) => write_zeros(f, zeros),
            Self::Check(verdict) => verdict.lines.iter().try_for_each(|line| writeln!(f, "{line}")),
            Self::Verify(verify) => write_verify(f, verify),
            Self::Board(found) if found.is_printed => write_boards(f, &found.boards),
            Self::Board(_) => Ok(()),
        }
    }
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
    tables::moves(&position.winning_moves).fmt(f)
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
        tables::periods(&seq.periods).fmt(f)?;
    }
    if observed < seq.periods.len() {
        let which = if observed > 0 { " of the lines marked -" } else { "" };
        writeln!(f, "No period is observed in {terms}{which}; try more with --terms.")?;
    }
    Ok(())
}

/// Writes a row for each pass of the sieve. Each place keeps its column, which is as wide as its
/// number.
fn write_passes(f: &mut Formatter<'_>, passes: &[Vec<Option<u64>>]) -> fmt::Result {
    let cell = |term: &Option<u64>| term.map_or("_".into(), |term| term.to_string());
    // A number is there from some pass on, or up to some pass.
    let ends = passes.first().into_iter().flatten().zip(passes.last().into_iter().flatten());
    let widths: Vec<_> = ends.map(|(first, last)| cell(&first.or(*last)).len()).collect();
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
    let residual = format!("r(k) = {}", pi.sieve.formulas().residual.plain);
    tables::ratios(pi.sieve, &pi.rows).fmt(f)?;
    if !pi.decades.is_empty() {
        writeln!(f, "\n{residual} is O(k^(1/3)); whether it is bounded is open.")?;
        tables::decades(&pi.decades).fmt(f)?;
    }
    if let Some(gain) = pi.gain {
        write_gain(f, pi.sieve, gain)?;
    }
    if let Some(terms) = pi.terms.filter(|_| !pi.records.is_empty()) {
        writeln!(f, "\nThe records of {residual} up to k = {terms}:")?;
        tables::records(pi.sieve, &pi.records).fmt(f)?;
    }
    Ok(())
}

fn write_gain(f: &mut Formatter<'_>, sieve: Sieve, gain: Gain) -> fmt::Result {
    let growth = sieve.formulas().growth.plain;
    let prediction = format!(
        "The heuristic {growth} - {:.3} predicts a gain of {:.4} a decade.",
        -Law::of(sieve).intercept,
        gain.predicted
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

fn write_verify(f: &mut Formatter<'_>, verify: &VerifyOutcome) -> fmt::Result {
    verify.tests.iter().try_for_each(|test| match &test.fault {
        None => writeln!(f, "ok      {}", test.name),
        Some(fault) => writeln!(f, "FAILED  {}: {fault}", test.name),
    })
}
