//! The one comparison: claims in the order of their places, against the true values.

use std::cell::Cell;

use super::gaps::Absent;
use super::reals::{Real, RealComparer};
use super::subject::Subject;
use super::survey::{Claims, Survey};
use crate::check::verdict::LISTED;
use crate::check::{Allowance, Fault};
use crate::error::quoted;
use crate::format::Column;
use crate::mancala::Ratio;
use crate::oeis::Sequence;
use crate::read::Unreadable;
use crate::read::claims::{Claim, Place};
use crate::read::number::{self, Match};

#[derive(Default)]
pub(super) struct Tally {
    pub compared: u64,
    /// How many come before the first that is wrong.
    pub lead: u64,
    pub wrong: u64,
    pub faults: Vec<Fault>,
    /// Whole numbers that are right as far as they go, and the first of them.
    pub rounded: u64,
    pub first_rounded: Option<Fault>,
    /// Other numbers with fewer digits than we write. That is no fault.
    pub shortened: u64,
    pub absent: Absent,
    reals: RealComparer,
}

pub(super) struct Comparison<'a> {
    pub claims: &'a Claims<'a>,
    pub survey: &'a Survey,
    pub allowance: &'a Allowance<'a>,
}

impl Comparison<'_> {
    /// Compares each claim with the true value `shift` further on, perhaps only up to the first fault.
    pub fn tally(&self, subject: &Subject, shift: i64, stops: bool) -> Result<Tally, Unreadable> {
        let plan = subject.plan(self.survey, shift)?;
        let mut truth = plan.start(self.allowance, self.survey.claims)?;
        let has_gaps =
            matches!(subject, Subject::Terms(Sequence::Places(..))) && self.survey.runs.len() > 1;
        let (mut tally, mut previous, is_stopped) = (Tally::default(), None, Cell::new(false));
        self.allowance.progress.begin("comparing", self.survey.claims);
        self.claims.each(&|| !is_stopped.get(), &mut |claim| {
            let place = Place { index: claim.place.index + shift, ..claim.place };
            if place.index < subject.offset()
                || claim.column == Column::Sampled
                || (shift != 0 && claim.column != Column::F)
            {
                return Ok(());
            }
            let skipped = previous
                .replace(place.index)
                .filter(|_| has_gaps)
                .map_or(0..0, |previous| previous + 1..place.index);
            for index in skipped {
                tally.absent.absent(
                    index as u128,
                    truth.at(Place { index, across: 0 })?,
                    claim.line,
                );
            }
            let value = truth.at(place)?;
            if has_gaps {
                tally.absent.present(place.index as u128, value);
            }
            tally.add(subject, claim, value, self.allowance)?;
            is_stopped.set(stops && tally.wrong > 0);
            if tally.compared % 256 == 0 {
                self.allowance.progress.advance(256);
            }
            Ok(())
        })?;
        Ok(tally)
    }
}

impl Tally {
    fn add(
        &mut self,
        subject: &Subject,
        claim: Claim<'_>,
        truth: u128,
        allowance: &Allowance<'_>,
    ) -> Result<(), Unreadable> {
        let real = match claim.column {
            Column::Ratio => Some(Real::Ratio),
            Column::Error => Some(Real::Error),
            Column::R => Some(Real::Residual),
            _ => None,
        };
        let outcome = match real {
            Some(real) => self.reals.compare(
                claim.text,
                real,
                Ratio::new(claim.place.index as u64, truth),
                allowance,
            )?,
            None => number::compare(claim.text, truth),
        };
        let outcome = outcome.unwrap_or(Match::Wrong);
        let written = real.map(|_| self.reals.our_text());
        let fault = || {
            let found = quoted(claim.text).trim_matches('\'').to_owned();
            let name = written.as_ref().map_or(String::new(), |_| format!("the {} ", claim.column));
            let expected = written.clone().unwrap_or(truth.to_string());
            let fault = subject.fault(
                claim.place,
                claim.line,
                &format!(": found {name}{found}, expected {expected}"),
            );
            Fault { found: Some(found), expected: Some(expected), ..fault }
        };
        self.compared += 1;
        match outcome {
            Match::Exact => {}
            Match::Rounded if written.is_some() => self.shortened += 1,
            Match::Rounded => {
                self.rounded += 1;
                self.first_rounded.get_or_insert_with(fault);
            }
            Match::Wrong => {
                self.wrong += 1;
                self.faults.extend((self.faults.len() < LISTED).then(fault));
            }
        }
        self.lead += u64::from(self.wrong == 0);
        Ok(())
    }
}
