//! The usual slips that make right values look wrong.

use super::compare::Comparison;
use super::subject::Subject;
use super::survey::Survey;
use crate::check::allowance::TRIFLE;
use crate::format::Column;
use crate::read::Unreadable;
use crate::read::claims::Place;
use crate::read::number::{self, Match};

/// The farthest that a wrong offset is looked for, and in how many terms. Too few would fit by chance.
const MOST_SHIFT: i64 = 10;
const SHIFT_TERMS: std::ops::RangeInclusive<usize> = 5..=64;

impl Comparison<'_> {
    /// The usual slip, if any, that explains the whole file and can be afforded.
    pub fn slip(&self, subject: &Subject) -> Result<Option<String>, Unreadable> {
        let explains = |subject: &Subject, shift| {
            self.tally(subject, shift, true).is_ok_and(|tally| tally.wrong == 0)
        };
        let first = self.survey.runs[0].first;
        let mirrored = subject.mirrored().filter(|(mirrored, _)| {
            first >= subject.offset() && self.survey.places > 1 && explains(mirrored, 0)
        });
        if let Some((_, slip)) = mirrored {
            return Ok(Some(format!("the values are right, but {slip}")));
        }
        let shift =
            self.likely_shifts(subject)?.into_iter().find(|&shift| explains(subject, shift));
        Ok(shift.map(|shift| format!("the terms are right, but at a shifted offset: term n holds a(n{shift:+}), so the first index should be {}, not {first}", first + shift)))
    }

    /// The shifts that suit the first few terms, nearest first.
    fn likely_shifts(&self, subject: &Subject) -> Result<Vec<i64>, Unreadable> {
        let (&[run], Subject::Terms(_)) = (&self.survey.runs[..], subject) else {
            return Ok(Vec::new());
        };
        let found = std::cell::RefCell::new(Vec::new());
        let is_short = || found.borrow().len() < *SHIFT_TERMS.end();
        self.claims.each(&is_short, &mut |claim| {
            if claim.column == Column::F && is_short() {
                found.borrow_mut().push(claim.text.to_owned());
            }
            Ok(())
        })?;
        let (found, low) = (found.into_inner(), (run.first - MOST_SHIFT).max(subject.offset()));
        let high = low + 2 * MOST_SHIFT + found.len() as i64 - 1;
        // A wrong file must not take much longer than a right one.
        let most = (subject.plan(self.survey, 0)?.work / 2.0).max(TRIFLE / 4.0);
        let plan = subject
            .plan(&Survey::of_range(low, high), 0)
            .ok()
            .filter(|plan| plan.work < most && SHIFT_TERMS.contains(&found.len()));
        let Some(mut truth) =
            plan.as_ref().and_then(|plan| plan.start(self.allowance, self.survey.claims).ok())
        else {
            return Ok(Vec::new());
        };
        let truths: Vec<_> =
            (low..=high).map_while(|index| truth.at(Place { index, across: 0 }).ok()).collect();
        let suits = |truths: &[u128]| {
            found
                .iter()
                .zip(truths)
                .all(|(text, &truth)| number::compare(text, truth) != Some(Match::Wrong))
        };
        let starts = (low..).zip(truths.windows(found.len())).filter(|(_, truths)| suits(truths));
        let mut shifts: Vec<_> =
            starts.map(|(start, _)| start - run.first).filter(|&shift| shift != 0).collect();
        shifts.sort_by_key(|shift| shift.abs());
        Ok(shifts)
    }
}
