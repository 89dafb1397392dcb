//! The usual slips that make right values look wrong. A slip is named if it explains the whole
//! file.

use std::iter::once;
use std::ops::RangeInclusive;

use super::compare::ClaimComparer;
use super::examination::{Examination, MAX_TRIAL_NANOS};
use super::subject::Subject;
use super::truth::Plan;
use crate::check::Allowance;
use crate::mancala::Sieve;
use crate::nimhof::Zeros;
use crate::oeis::{CATALOGUE, Entry, Sequence, View};
use crate::read::claim::{Claim, ClaimPlace, Quantity, Stop};
use crate::read::number::{self, Match};

/// The greatest shift of the offset that is looked for. A real offset is off by 1, or by a few lost
/// terms.
const MAX_SHIFT: i64 = 10;

/// The least and the greatest number of first terms that a shift is tried on. Fewer would fit by
/// chance, and more tell nothing new.
const SHIFT_TERMS: RangeInclusive<usize> = 5..=64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Slip {
    /// Each antidiagonal is read from its other end.
    Direction,
    ExchangedAxes,
    /// The positions are those of this other value.
    Value(u32),
    /// The terms are those of this other sequence: the other sieve, or another view of the game.
    Other(Sequence),
    /// The file's term n holds a(n + `shift`).
    Offset {
        shift: i64,
    },
}

/// The slip that explains all values, if there is one and it can be afforded.
pub(super) fn find(examination: &Examination<'_>, allowance: &Allowance<'_>) -> Option<Slip> {
    let Examination { candidate, claims, survey, .. } = examination;
    let comparison = ClaimComparer { claims, survey, allowance };
    let subject = &candidate.subject;
    if survey.places > 1
        && examination.rows_lacking_at_start() >= 0
        && subject.mirrored().is_some_and(|mirrored| comparison.is_all_right(&mirrored, 0))
    {
        let is_by_antidiagonals = matches!(subject, Subject::Terms(Sequence::Game(_)));
        return Some(if is_by_antidiagonals { Slip::Direction } else { Slip::ExchangedAxes });
    }
    if let Some(other) = other_positions(&comparison, subject)
        && other != *subject
        && comparison.is_all_right(&other, 0)
    {
        return other.placed_value().map(Slip::Value);
    }
    if let Some(other) = other_sieve(&comparison, subject) {
        return Some(Slip::Other(Sequence::terms_of(other)));
    }
    let mut shifts = likely_shifts(&comparison, subject)?.into_iter();
    shifts
        .find(|&shift| comparison.is_all_right(subject, shift))
        .map(|shift| Slip::Offset { shift })
}

/// The other subject that a list of positions may be. If the list starts with (0, y), that is the
/// positions of the value y.
fn other_positions(comparison: &ClaimComparer<'_>, subject: &Subject) -> Option<Subject> {
    let Subject::Terms(Sequence::Places(game, _)) = subject else { return None };
    let first_y = number::integer(first_terms(comparison)?.first()?)?;
    let value = u32::try_from(first_y).ok().filter(|&value| value <= Zeros::MAX_VALUE)?;
    let starts_at_zero = comparison.survey.runs[0].first == 0 && comparison.survey.places > 1;
    starts_at_zero.then(|| Subject::Terms(Sequence::Places(game.clone(), value)))
}

/// The other sieve whose terms a table of f(k) holds. Both write their tables under one header.
fn other_sieve(comparison: &ClaimComparer<'_>, subject: &Subject) -> Option<Sieve> {
    let own = subject.sieve()?;
    let (run, terms) = (&comparison.survey.runs[0], first_terms(comparison)?);
    // Both sieves start with 1, so the second term is taken if it follows the first.
    let rank = usize::from(run.last > run.first);
    let (k, term) = (run.first as f64 + rank as f64, terms.get(rank)?.parse::<f64>().ok()?);
    // The size of that term spares a wrong file the time of another sieve.
    let miss = |sieve: Sieve| (term - sieve.rounding().limit() * k * k).abs();
    let holds = |sieve| comparison.is_all_right(&Subject::Terms(Sequence::terms_of(sieve)), 0);
    Sieve::ALL.into_iter().find(|&other| miss(other) < miss(own) && holds(other))
}

/// The shifts that suit the first few terms, nearest first.
fn likely_shifts(comparison: &ClaimComparer<'_>, subject: &Subject) -> Option<Vec<i64>> {
    let ([run], Subject::Terms(sequence)) = (&comparison.survey.runs[..], subject) else {
        return None;
    };
    let found = first_terms(comparison).filter(|terms| SHIFT_TERMS.contains(&terms.len()))?;
    let first = (run.first - MAX_SHIFT).max(subject.offset());
    let indices = first..=first + 2 * MAX_SHIFT + found.len() as i64 - 1;

    // A wrong file must not take much longer than a right one.
    let file_nanos = Plan::new(subject, comparison.survey, 0).ok()?.cpu_nanos;
    let plan = Plan::of_terms(sequence, once(indices.clone())).ok()?;
    if plan.cpu_nanos > (file_nanos / 2.0).max(MAX_TRIAL_NANOS) {
        return None;
    }
    let terms = true_terms(&plan, indices, comparison.allowance)?;
    let starts =
        (first..).zip(terms.windows(found.len())).filter(|(_, terms)| are_right(&found, terms));
    let mut shifts: Vec<_> = starts
        .map(|(start, _)| start - run.first)
        .filter(|shift| (1..=MAX_SHIFT).contains(&shift.abs()))
        .collect();
    shifts.sort_by_key(|shift| shift.abs());
    Some(shifts)
}

/// Another entry or view of the subject's game, whose terms the file holds. This only adds a hint
/// to a verdict, so unlike [`find`] it is never evidence for a way to read the file.
pub(super) fn other_view(examination: &Examination<'_>, allowance: &Allowance<'_>) -> Option<Slip> {
    let Examination { candidate, claims, survey, .. } = examination;
    let ([run], Subject::Terms(own)) = (&survey.runs[..], &candidate.subject) else { return None };
    // Only a file that starts near the first index is tried, as late terms of some views are slow.
    let game = own.game().filter(|_| run.first <= MAX_SHIFT)?;
    let comparison = ClaimComparer { claims, survey, allowance };
    let found = first_terms(&comparison).filter(|terms| SHIFT_TERMS.contains(&terms.len()))?;
    let indices = run.first..=run.first + found.len() as i64 - 1;
    let starts_alike = |other: &Sequence| {
        let plan = Plan::of_terms(other, once(indices.clone())).ok();
        plan.filter(|plan| plan.cpu_nanos <= MAX_TRIAL_NANOS)
            .and_then(|plan| true_terms(&plan, indices.clone(), allowance))
            .is_some_and(|terms| terms.len() == found.len() && are_right(&found, &terms))
    };
    let entries = CATALOGUE.iter().map(Entry::sequence).filter(|entry| entry.game() == Some(game));
    // Rows and columns are too many to try.
    let has_no_number = |view: &View| !matches!(view, View::Line(line) if line.number().is_some());
    let views = View::all_with(0).into_iter().filter(has_no_number);
    entries
        .chain(views.filter_map(|view| Sequence::Game(game.clone()).viewed(view).ok()))
        .filter(|other| other != own && other.offset() as i64 <= run.first && starts_alike(other))
        .find(|other| comparison.is_all_right(&Subject::Terms(other.clone()), 0))
        .map(Slip::Other)
}

/// The true terms at the indices of a plan, as far as they can be afforded.
fn true_terms(
    plan: &Plan,
    indices: RangeInclusive<i64>,
    allowance: &Allowance<'_>,
) -> Option<Vec<u128>> {
    let mut truth = plan.start(allowance).ok()?;
    Some(indices.map_while(|index| truth.at(ClaimPlace::of_term(index)).ok()).collect())
}

fn are_right(found: &[String], terms: &[u128]) -> bool {
    found.iter().zip(terms).all(|(text, &term)| number::compare(text, term) != Some(Match::Wrong))
}

fn first_terms(comparison: &ClaimComparer<'_>) -> Option<Vec<String>> {
    let mut terms = Vec::new();
    let outcome = comparison.claims.visit(|claim: Claim<'_>| {
        if claim.quantity == Quantity::Value {
            terms.push(claim.text.to_owned());
        }
        if terms.len() < *SHIFT_TERMS.end() { Ok(()) } else { Err(Stop::Enough) }
    });
    outcome.ok().map(|_| terms)
}
