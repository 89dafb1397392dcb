//! A file as one candidate reads it: surveyed, compared, and searched for gaps.
//!
//! [`ranking`](super::ranking) weighs examinations, and [`findings`](super::findings) reports on
//! the best.

use super::candidates::Candidate;
use super::claims::Claims;
use super::compare::{ClaimComparer, Tally};
use super::gaps::Gaps;
use super::gaps::grid::{self, CellLayout};
use super::gaps::positions::{Bound, PositionGaps};
use super::gaps::terms::{self, Spacing};
use super::subject::Subject;
use super::survey::{Occurrence, Survey};
use super::truth::Plan;
use crate::check::Allowance;
use crate::read::layout::Layout;
use crate::read::skipped::Part;
use crate::read::{Source, Unreadable, malformed};

/// The most nanoseconds for a trial. A wrong layout may take values for indices, which are then
/// large and costly, and a file has a few dozen candidates.
pub(super) const MAX_TRIAL_NANOS: f64 = 2e8;

pub(super) struct Examination<'a> {
    pub candidate: &'a Candidate,
    pub claims: Claims<'a>,
    pub survey: Survey,
    pub tally: Tally,
    pub gaps: Gaps,
    /// The bounds that explain which positions a list of positions lacks.
    pub bounds: Vec<Bound>,
    pub skipped: Vec<Part>,
}

impl<'a> Examination<'a> {
    pub fn of_file(
        candidate: &'a Candidate,
        source: Source<'a>,
        allowance: &Allowance<'_>,
    ) -> Result<Self, Unreadable> {
        let mut claims = Claims::Streamed(source, &candidate.table);
        let (survey, skipped) = Survey::new(&mut claims, &candidate.subject, allowance)?;
        if survey.comparable == 0 {
            malformed!("it has a header but nothing to compare; give a file with terms");
        }
        allowance.allow_for(survey.claims);
        allowance.progress.begin("comparing", survey.claims);
        Ok(Self { skipped, ..Self::new(candidate, claims, survey, allowance)? })
    }

    /// Examines the first claims of a file, for a trial. Returns `None` if there are no claims, or
    /// they take too much work.
    pub fn of_trial(
        candidate: &'a Candidate,
        mut claims: Claims<'a>,
        allowance: &Allowance<'_>,
    ) -> Option<Self> {
        let (survey, _) = Survey::new(&mut claims, &candidate.subject, allowance).ok()?;
        let is_cheap = |plan: Plan| plan.cpu_nanos < MAX_TRIAL_NANOS;
        if survey.comparable == 0 || !Plan::new(&candidate.subject, &survey, 0).is_ok_and(is_cheap)
        {
            return None;
        }
        Self::new(candidate, claims, survey, allowance).ok()
    }

    fn new(
        candidate: &'a Candidate,
        claims: Claims<'a>,
        survey: Survey,
        allowance: &Allowance<'_>,
    ) -> Result<Self, Unreadable> {
        let may_be_bounded = survey.runs.len() > 1 && candidate.spacing == Spacing::Any;
        let reach = survey.reach.filter(|_| may_be_bounded);
        let mut positions =
            reach.map(|reach| PositionGaps::new(reach, candidate.subject.direction()));
        let comparison = ClaimComparer { claims: &claims, survey: &survey, allowance };
        let tally = comparison.tally(&candidate.subject, positions.as_mut())?;
        let (gaps, bounds) = match (&candidate.subject, positions) {
            (Subject::Grid { .. }, _) => (grid::gaps(&survey, cells_of(candidate)), Vec::new()),
            // The list's bounds were taken from its numbers, so they mean nothing if one is wrong.
            (_, Some(_)) if tally.wrong > 0 => Default::default(),
            (_, Some(positions)) => positions.finish(),
            (_, None) => (terms::gaps(&survey, candidate.spacing), Vec::new()),
        };
        Ok(Self { candidate, claims, survey, tally, gaps, bounds, skipped: Vec::new() })
    }

    /// The first place that comes twice, unless `pi --at 5 5` can have written that.
    pub fn first_repeat(&self) -> Option<Occurrence> {
        let is_excused = |run: usize| match self.candidate.spacing {
            Spacing::Chosen => true,
            Spacing::Sampled => self.survey.runs[run].len() == 1,
            Spacing::Any | Spacing::Consecutive => false,
        };
        self.survey.repeats.iter().find(|repeat| !is_excused(repeat.run)).map(|repeat| repeat.at)
    }

    /// The number of edits that would make the file right: one for each wrong number and each
    /// repeated row, one for all that is lost, and one for a start before the offset.
    pub fn corrections(&self) -> u64 {
        let repeats = self.first_repeat().map_or(0, |_| self.survey.repeat_count);
        let starts_early = self.rows_lacking_at_start() < 0;
        self.tally.wrong
            + repeats
            + u64::from(self.gaps.first_loss.is_some())
            + u64::from(starts_early)
    }

    /// Whether the table's places lie in no pattern, as they do when a wrong layout takes values
    /// for places.
    pub fn is_scattered(&self) -> bool {
        match self.candidate.subject {
            Subject::Grid { .. } if grid::is_scattered(&self.survey, cells_of(self.candidate)) => {
                true
            }
            _ => self.gaps.is_sparse(),
        }
    }

    /// The number of terms, or rows of a grid, that the table lacks before its first. It is
    /// negative if the table starts too early.
    pub fn rows_lacking_at_start(&self) -> i64 {
        let first = self.survey.runs[0];
        match &self.candidate.subject {
            Subject::Grid { .. } => first.row.into(),
            terms => first.first - terms.offset(),
        }
    }
}

fn cells_of(candidate: &Candidate) -> CellLayout {
    if matches!(candidate.table.layout, Layout::Matrix(_)) {
        CellLayout::InRows
    } else {
        CellLayout::Listed
    }
}
