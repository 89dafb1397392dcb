//! A table in one interpretation: surveyed, compared, and searched for gaps.

use super::claims::Claims;
use super::compare::{self, Tally};
use super::gaps::positions::{Bound, PositionGaps};
use super::gaps::{Gaps, grid, terms};
use super::interpretation::Interpretation;
use super::subject::Subject;
use super::survey::Survey;
use crate::check::Allowance;
use crate::read::reading::{Content, Spacing};
use crate::read::skipped::Part;
use crate::read::table::{Extent, Table};
use crate::read::{Unreadable, malformed};

/// The fewest right numbers that are no chance. Fewer are right in many sequences and layouts.
pub(super) const MIN_TELLING_NUMBERS: u64 = 5;

pub(super) struct Examination {
    pub meant: Interpretation,
    pub survey: Survey,
    pub tally: Tally,
    pub gaps: Gaps,
    /// The bounds that explain which positions a list of positions lacks.
    pub bounds: Vec<Bound>,
    pub skipped: Vec<Part>,
}

impl Examination {
    pub fn new(
        table: &Table<'_>,
        meant: Interpretation,
        extent: Extent,
        allowance: &Allowance<'_>,
    ) -> Result<Self, Unreadable> {
        let Interpretation { subject, reading, .. } = &meant;
        let mut claims = Claims::Streamed { table, reading, extent };
        let (survey, skipped) = Survey::new(&mut claims, subject, allowance)?;
        if survey.comparable == 0 {
            malformed!("it has nothing to compare; give a file with terms");
        }
        allowance.allow_for(survey.claims);
        allowance.progress.begin("comparing", survey.claims);

        let may_be_bounded = survey.runs.len() > 1 && reading.spacing == Spacing::Undeclared;
        let reach = survey.reach.filter(|_| may_be_bounded);
        let mut positions = reach.map(|reach| PositionGaps::new(reach, subject.direction()));
        let tally = compare::tally(&claims, &survey, subject, positions.as_mut(), allowance)?;
        let (gaps, bounds) = match (subject, positions) {
            (Subject::Grid { .. }, _) => (grid::gaps(&survey, reading), Vec::new()),
            // The list's bounds were taken from its numbers, so they mean nothing if one is wrong.
            (_, Some(_)) if tally.wrong > 0 => Default::default(),
            (_, Some(positions)) => positions.finish(reading),
            (_, None) => (terms::gaps(&survey, reading), Vec::new()),
        };
        Ok(Self { meant, survey, tally, gaps, bounds, skipped })
    }

    /// Whether a place may come twice, as a k does in the table of `pi --at 5 5`.
    pub fn may_repeat(&self) -> bool {
        self.meant.reading.content == Content::Ratios
    }

    pub fn fit(&self) -> Fit {
        let Self { survey, tally, gaps, .. } = self;
        let before_offset = survey.comparable - tally.compared;
        let repeats = if self.may_repeat() { 0 } else { survey.repeat_count };
        Fit {
            numbers: survey.comparable,
            faults: tally.wrong + before_offset + repeats + u64::from(gaps.loss.is_some()),
            has_doubtful_gap: gaps.doubtful.is_some(),
            skipped_columns: self.meant.reading.skipped_count(),
        }
    }

    /// The number of terms, or rows of a grid, that the table lacks before its first. It is
    /// negative if the table starts too early.
    pub fn rows_lacking_at_start(&self) -> i64 {
        let first = self.survey.runs[0];
        match &self.meant.subject {
            grid if grid.has_no_start() => 0,
            Subject::Grid { .. } => first.row.into(),
            terms => first.first - terms.offset(),
        }
    }
}

/// How well an interpretation fits a table.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub numbers: u64,
    /// The numbers that are wrong, repeated or before the offset, and 1 for any that are lost.
    pub faults: u64,
    pub has_doubtful_gap: bool,
    pub skipped_columns: usize,
}

impl Fit {
    pub fn is_mostly_right(self) -> bool {
        2 * self.faults < self.numbers
    }

    pub fn is_mostly_wrong(self) -> bool {
        2 * self.faults > self.numbers
    }

    /// Whether this fit is so much better than the `given` one that the given reading is in doubt.
    pub fn casts_doubt_on(self, given: Self) -> bool {
        let more_skipped = self.skipped_columns.saturating_sub(given.skipped_columns) as u64;
        // A column is skipped only if most of it is wrong, or else skipping would cure any fault.
        let has_fewer_faults = self.faults + more_skipped * self.numbers / 2 < given.faults;
        // Labels and indices are right without being counted, and are up to half of a table.
        let explains_as_much = 2 * self.right() >= given.right();
        let is_telling = more_skipped == 0 || self.right() >= MIN_TELLING_NUMBERS;
        has_fewer_faults && explains_as_much && is_telling
    }

    fn right(self) -> u64 {
        self.numbers.saturating_sub(self.faults)
    }

    /// The faults in a billion numbers.
    pub fn fault_share(self) -> u64 {
        (self.faults * 1_000_000_000).div_ceil(self.numbers)
    }

    /// A key that is less for the better of two fits that are mostly right.
    pub fn rank(self) -> impl Ord {
        (self.skipped_columns, self.fault_share(), self.has_doubtful_gap)
    }
}
