//! Compares a table's claims, in the order of their places, with the true values.

use std::iter::once;

use super::boards::BoardTruth;
use super::claims::Claims;
use super::gaps::positions::PositionGaps;
use super::ranks::RankTruth;
use super::reals::RealComparer;
use super::subject::Subject;
use super::survey::{Occurrence, Survey};
use super::truth::Plan;
use crate::check::Allowance;
use crate::check::verdict::MAX_LISTED;
use crate::error::quoted;
use crate::mancala::{Ratio, Sieve};
use crate::read::Unreadable;
use crate::read::claim::{Claim, Quantity};
use crate::read::number::{self, Match};
use crate::read::row::not_a_number;

/// The number of claims between two reports of progress. A report takes a lock, so it is not made
/// for each claim.
const CLAIMS_PER_REPORT: u64 = 1 << 10;

/// A number that is not the true one.
#[derive(Clone, Debug)]
pub(super) struct Mismatch {
    pub at: Occurrence,
    pub quantity: Quantity,
    pub found: String,
    pub expected: String,
}

/// The outcome of a comparison, in numbers of claims.
#[derive(Default)]
pub(super) struct Tally {
    pub compared: u64,
    pub wrong: u64,
    pub first_wrong: Vec<Mismatch>,
    /// The number of whole numbers that are right only as far as their digits go.
    pub rounded: u64,
    pub first_rounded: Option<Mismatch>,
    /// The number of reals that are right, but not as we print them. That is not a fault.
    pub abbreviated: u64,
}

/// Compares all claims but those before the offset. `positions` is told of every column between
/// the first place and the last.
pub(super) fn tally(
    claims: &Claims<'_>,
    survey: &Survey,
    subject: &Subject,
    mut positions: Option<&mut PositionGaps>,
    allowance: &Allowance<'_>,
) -> Result<Tally, Unreadable> {
    let plan = Plan::new(subject, survey)?;
    let mut truth = plan.start(allowance)?;
    let rank_plan = match subject {
        Subject::Terms(places) if survey.has_ranks => {
            Some(Plan::of_terms(places, once(0..=*survey.indices().end()))?)
        }
        _ => None,
    };
    let ranked_terms = rank_plan.as_ref().map(|plan| plan.start(allowance)).transpose()?;
    let mut counter = Counter {
        ranks: ranked_terms.map(|terms| RankTruth::new(terms, subject.direction())),
        subject,
        sieve: subject.sieve().unwrap_or_default(),
        allowance,
        reals: RealComparer::default(),
        tally: Tally::default(),
    };
    let mut boards = BoardTruth::default();
    let offset = subject.offset();
    claims.visit(|claim: Claim<'_>| {
        if claim.place.index < offset || claim.quantity == Quantity::IsSample {
            return Ok(());
        }
        if let Some(positions) = &mut positions {
            positions.advance_to(claim.place.index, claim.location, &mut truth)?;
        }
        let value = match claim.quantity {
            Quantity::Board(quantity) => boards.at(claim.place.index as u64, quantity)?,
            _ => truth.at(claim.place)?,
        };
        Ok(counter.add(claim, value)?)
    })?;
    Ok(counter.tally)
}

struct Counter<'a> {
    subject: &'a Subject,
    /// The sieve that any ratios belong to.
    sieve: Sieve,
    allowance: &'a Allowance<'a>,
    ranks: Option<RankTruth<'a>>,
    reals: RealComparer,
    tally: Tally,
}

impl Counter<'_> {
    /// Compares one claim, and counts the result. `value` is the true term or cell at the claim's
    /// place, or the true number of the board that the claim is about.
    #[inline]
    fn add(&mut self, claim: Claim<'_>, value: u128) -> Result<(), Unreadable> {
        let ratio = || Ratio::new(self.sieve, claim.place.index as u64, value);
        let whole = match claim.quantity {
            Quantity::Digits => ratio().agreeing_digits() as u128,
            Quantity::ValueAtPosition => self.subject.placed_value().unwrap_or(0).into(),
            Quantity::Rank => {
                self.ranks.as_mut().map_or(Ok(0), |ranks| ranks.at(claim.place.index))?
            }
            Quantity::RowNumber(due) => due.into(),
            Quantity::Value | Quantity::Real(_) | Quantity::IsSample | Quantity::Board(_) => value,
        };
        let outcome = match claim.quantity {
            Quantity::Real(real) => {
                self.reals.compare(claim.text, real, ratio(), self.allowance)?
            }
            _ => number::compare(claim.text, whole),
        };
        match outcome.ok_or_else(|| not_a_number(claim.text, claim.location))? {
            Match::Exact => {}
            inexact => self.add_inexact(claim, inexact, whole),
        }
        let tally = &mut self.tally;
        tally.compared += 1;
        if tally.compared.is_multiple_of(CLAIMS_PER_REPORT) {
            self.allowance.progress.advance(CLAIMS_PER_REPORT);
        }
        Ok(())
    }

    /// Counts a claim that is not an exact match. `whole` is the true number, unless the claim is
    /// about a real.
    fn add_inexact(&mut self, claim: Claim<'_>, outcome: Match, whole: u128) {
        let is_real = matches!(claim.quantity, Quantity::Real(_));
        let mismatch = || Mismatch {
            at: Occurrence { place: claim.place, location: claim.location },
            quantity: claim.quantity,
            found: quoted(claim.text.trim_end_matches(',')).trim_matches('\'').into(),
            expected: if is_real { self.reals.expected() } else { whole.to_string() },
        };
        let tally = &mut self.tally;
        if outcome == Match::Wrong {
            tally.wrong += 1;
            tally.first_wrong.extend((tally.first_wrong.len() < MAX_LISTED).then(mismatch));
        } else if is_real {
            tally.abbreviated += 1;
        } else {
            tally.rounded += 1;
            tally.first_rounded.get_or_insert_with(mismatch);
        }
    }
}
