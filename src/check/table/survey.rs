//! Finds which places a table has. This comes before any value is computed, and says which values
//! to compute.

use std::ops::RangeInclusive;

use super::claims::{Claims, HeldClaim};
use super::subject::Subject;
use crate::check::Allowance;
use crate::read::claim::{Claim, ClaimPlace, Quantity};
use crate::read::row::Location;
use crate::read::skipped::Part;
use crate::read::{Unreadable, malformed, number};

/// The most claims that are sorted. They take some gigabytes.
const MAX_SORTED_CLAIMS: u64 = 1 << 24;

/// The number of new runs after which memory is asked for again. They take some megabytes.
const RUNS_PER_RESERVATION: usize = 1 << 16;

/// A place, and where the file has it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Occurrence {
    pub place: ClaimPlace,
    pub location: Location,
}

/// Consecutive places in one row.
#[derive(Clone, Copy)]
pub(super) struct PlaceRun {
    pub row: i32,
    pub first: i64,
    pub last: i64,
    /// The location of the run's first place.
    pub location: Location,
}

impl PlaceRun {
    pub fn len(&self) -> u64 {
        self.first.abs_diff(self.last) + 1
    }
}

/// The first place in a run that the file has twice.
pub(super) struct Repeat {
    pub at: Occurrence,
    /// The position of the run in [`Survey::runs`].
    pub run: usize,
}

/// A place that comes after a later one.
#[derive(Clone, Copy)]
pub(super) struct Disorder {
    pub at: Occurrence,
    pub previous: ClaimPlace,
}

/// How far the positions (x, y) of a list reach.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub max_y: i128,
    pub max_sum: i128,
    /// Whether any position has y > x. `is_below_diagonal` says whether any has y < x.
    pub is_above_diagonal: bool,
    pub is_below_diagonal: bool,
}

#[derive(Default)]
pub(super) struct Survey {
    /// The number of claims. `comparable` counts those that can be compared.
    pub claims: u64,
    pub comparable: u64,
    /// The number of different places that the claims are about. `runs` lists those places.
    pub places: u64,
    pub runs: Vec<PlaceRun>,
    /// How many rows or cells repeat a place.
    pub repeat_count: u64,
    pub repeats: Vec<Repeat>,
    /// The first place in the file that is out of order.
    pub disorder: Option<Disorder>,
    /// The least index that is marked as a sample.
    pub first_marked_sample: Option<i64>,
    /// Whether any claim is a rank.
    pub has_ranks: bool,
    /// How far the positions reach, if the table is a list of positions.
    pub reach: Option<Reach>,
}

impl Survey {
    /// Surveys some claims, and sorts them if they are not in order. Also returns the parts of the
    /// file that were not read.
    pub fn new(
        claims: &mut Claims<'_>,
        subject: &Subject,
        allowance: &Allowance<'_>,
    ) -> Result<(Self, Vec<Part>), Unreadable> {
        let (survey, skipped) = Self::as_they_come(claims, subject, allowance)?;
        if survey.disorder.is_none() {
            return Ok((survey, skipped));
        }
        if survey.claims > MAX_SORTED_CLAIMS {
            malformed!(
                "its rows are out of order, and past the limit of 2^24 for sorting; sort them, or split the file"
            );
        }
        allowance.reserve(survey.claims * HeldClaim::BYTES)?;
        *claims = claims.sorted(survey.claims as usize)?;
        let (sorted, _) = Self::as_they_come(claims, subject, allowance)?;
        Ok((Self { disorder: survey.disorder, ..sorted }, skipped))
    }

    /// Surveys claims in the order in which they come. After one that is out of order, claims are
    /// only counted.
    fn as_they_come(
        claims: &Claims<'_>,
        subject: &Subject,
        allowance: &Allowance<'_>,
    ) -> Result<(Self, Vec<Part>), Unreadable> {
        let mut survey =
            Self { reach: subject.placed_value().map(|_| Reach::default()), ..Self::default() };
        let skipped = claims.visit(|claim: Claim<'_>| Ok(survey.add(claim, allowance)?))?;
        Ok((survey, skipped))
    }

    /// The least and the greatest row. The survey must have at least one place.
    pub fn rows(&self) -> RangeInclusive<i32> {
        self.runs[0].row..=self.runs[self.runs.len() - 1].row
    }

    /// The least and the greatest index in any row.
    pub fn indices(&self) -> RangeInclusive<i64> {
        let least = self.runs.iter().map(|run| run.first).min();
        let greatest = self.runs.iter().map(|run| run.last).max();
        least.unwrap_or(0)..=greatest.unwrap_or(0)
    }

    /// How many indices there are from the least to the greatest.
    pub fn width(&self) -> u64 {
        let (least, greatest) = self.indices().into_inner();
        least.abs_diff(greatest) + 1
    }

    /// The number of cells in the smallest rectangle around the places of a grid.
    pub fn area(&self) -> u64 {
        let rows = self.rows();
        (u64::from(rows.end().abs_diff(*rows.start())) + 1) * self.width()
    }

    #[inline]
    fn add(&mut self, claim: Claim<'_>, allowance: &Allowance<'_>) -> Result<(), Unreadable> {
        self.claims += 1;
        self.comparable += u64::from(claim.quantity != Quantity::IsSample);
        match (claim.quantity, &mut self.reach) {
            (Quantity::IsSample, _) if number::integer(claim.text) == Some(1) => {
                self.first_marked_sample.get_or_insert(claim.place.index);
            }
            (Quantity::Value, Some(reach)) => reach.add(claim),
            (Quantity::Rank, _) => self.has_ranks = true,
            _ => {}
        }
        if claim.is_first && self.disorder.is_none() {
            self.add_place(Occurrence { place: claim.place, location: claim.location }, allowance)?;
        }
        Ok(())
    }

    #[inline]
    fn add_place(&mut self, at: Occurrence, allowance: &Allowance<'_>) -> Result<(), Unreadable> {
        let ClaimPlace { row, index } = at.place;
        let previous = self.runs.last().map(|run| ClaimPlace { row: run.row, index: run.last });
        match previous {
            Some(previous) if previous == ClaimPlace { row, index: index - 1 } => {
                let run = self.runs.len() - 1;
                self.runs[run].last = index;
                self.places += 1;
            }
            Some(previous) if previous > at.place => {
                self.disorder = Some(Disorder { at, previous })
            }
            Some(previous) if previous == at.place => {
                let run = self.runs.len() - 1;
                self.repeat_count += 1;
                if self.repeats.last().is_none_or(|repeat| repeat.run != run) {
                    self.repeats.push(Repeat { at, run });
                }
            }
            _ => {
                self.runs.push(PlaceRun { row, first: index, last: index, location: at.location });
                self.places += 1;
                if self.runs.len().is_multiple_of(RUNS_PER_RESERVATION) {
                    allowance.reserve(self.runs.len() as u64 * HeldClaim::BYTES)?;
                }
            }
        }
        Ok(())
    }
}

impl Reach {
    fn add(&mut self, claim: Claim<'_>) {
        let x = i128::from(claim.place.index);
        let Some(y) = number::integer(claim.text) else { return };
        self.max_y = self.max_y.max(y);
        self.max_sum = self.max_sum.max(x.saturating_add(y));
        self.is_above_diagonal |= y > x;
        self.is_below_diagonal |= y < x;
    }
}
