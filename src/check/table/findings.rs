//! What a check found in a table, as values. The status, the text and the JSON all come from these
//! findings.

use super::compare::Mismatch;
use super::examination::Examination;
use super::gaps::Gap;
use super::gaps::positions::Bound;
use super::subject::Subject;
use super::survey::{Disorder, Occurrence};
use super::systematic::SystematicError;
use crate::check::Conclusion;
use crate::check::options::Strictness;
use crate::read::b_file::Looseness;
use crate::read::claim::ClaimPlace;
use crate::read::reading::{Content, Spacing};
use crate::read::skipped::Part;

pub(super) enum Finding {
    /// The table's first index is before the offset.
    EarlyStart(Occurrence),
    Repeated(Occurrence),
    Misplaced(Disorder),
    Lost(Gap),
    /// The number of wrong numbers, and the first few of them.
    Wrong(u64, Vec<Mismatch>),
    /// The number of whole numbers that have lost digits, and the first of them.
    Rounded(u64, Mismatch),

    /// The first gap of a table that has lost nothing.
    Sparse(Gap),
    /// The table starts later than its subject does, at this least row and index.
    LateStart(ClaimPlace),
    /// The table was read with x and y exchanged, as nothing declared the axes.
    ExchangedAxes,
    LooseForm(Vec<Looseness>),

    /// The number of reals that are right, but not as we print them.
    Abbreviated(u64),
    /// The cause of the wrong numbers.
    SystematicError(SystematicError),
    /// The list holds just the positions within these bounds.
    Bounded(Vec<Bound>),
    Skipped(Part),
}

impl Finding {
    /// The conclusion of a file that has only this finding.
    pub fn conclusion(&self, strictness: Strictness) -> Conclusion {
        match self {
            Self::Wrong(..) => Conclusion::Wrong,
            Self::Rounded(..) => Conclusion::Rounded,
            Self::EarlyStart(_) | Self::Repeated(_) | Self::Misplaced(_) | Self::Lost(_) => {
                Conclusion::Misplaced
            }
            Self::Sparse(_) | Self::LateStart(_) | Self::ExchangedAxes | Self::LooseForm(_) => {
                match strictness {
                    Strictness::Strict => Conclusion::NotStrict,
                    Strictness::Lenient => Conclusion::Agrees,
                }
            }
            Self::Abbreviated(_)
            | Self::SystematicError(_)
            | Self::Bounded(_)
            | Self::Skipped(_) => Conclusion::Agrees,
        }
    }

    pub fn is_fault(&self, strictness: Strictness) -> bool {
        self.conclusion(strictness) != Conclusion::Agrees
    }
}

/// The findings about the places and the numbers of a table.
pub(super) fn of(examination: &Examination) -> Vec<Finding> {
    let Examination { meant, tally, gaps, bounds, .. } = examination;
    let mut findings = Vec::from_iter(start(examination));
    findings.extend(order(examination));
    findings.extend(gaps.first.filter(|_| gaps.loss.is_none()).map(Finding::Sparse));
    if meant.is_exchanged {
        findings.push(Finding::ExchangedAxes);
    }
    if tally.wrong > 0 {
        findings.push(Finding::Wrong(tally.wrong, tally.first_wrong.clone()));
    }
    findings
        .extend(tally.first_rounded.clone().map(|first| Finding::Rounded(tally.rounded, first)));
    if tally.abbreviated > 0 {
        findings.push(Finding::Abbreviated(tally.abbreviated));
    }
    if !bounds.is_empty() && gaps.first.is_none() {
        findings.push(Finding::Bounded(bounds.clone()));
    }
    findings
}

fn start(examination: &Examination) -> Option<Finding> {
    if examination.meant.subject.has_no_start() {
        return None;
    }
    let survey = &examination.survey;
    let least = ClaimPlace { row: *survey.rows().start(), index: *survey.indices().start() };
    let due = ClaimPlace::of_term(examination.meant.subject.offset());
    match least.cmp(&due) {
        std::cmp::Ordering::Less => Some(Finding::EarlyStart(Occurrence {
            place: least,
            location: survey.runs[0].location,
        })),
        std::cmp::Ordering::Equal => None,
        std::cmp::Ordering::Greater if examination.meant.subject.may_start_at(least.index) => None,
        std::cmp::Ordering::Greater => Some(Finding::LateStart(least)),
    }
}

/// The finding about the first row of the file that is repeated, is out of order, or follows a
/// loss.
fn order(examination: &Examination) -> Option<Finding> {
    let Examination { meant, survey, gaps, .. } = examination;
    // Cells, boards, positions, chosen k and sparse terms may come in any order.
    let must_rise = match &meant.subject {
        _ if meant.reading.spacing == Spacing::Consecutive => true,
        Subject::Grid { .. } | Subject::Boards => false,
        _ if meant.reading.content == Content::Ratios => false,
        terms => terms.placed_value().is_none() && (gaps.first.is_none() || gaps.loss.is_some()),
    };
    let misplaced = survey.disorder.filter(|_| must_rise);
    let repeat = survey.repeats.first().filter(|_| !examination.may_repeat());
    let faults = [
        repeat.map(|repeat| (repeat.at.location, Finding::Repeated(repeat.at))),
        misplaced.map(|disorder| (disorder.at.location, Finding::Misplaced(disorder))),
        gaps.loss.map(|gap| (gap.location, Finding::Lost(gap))),
    ];
    faults.into_iter().flatten().min_by_key(|&(location, _)| location).map(|(_, fault)| fault)
}

/// The gap or the repeated k that may be a fault, or may be meant. There is none in a table whose
/// order has a sure fault.
pub(super) fn doubtful_order(examination: &Examination) -> Option<Finding> {
    let Examination { meant, survey, gaps, .. } = examination;
    if meant.reading.spacing == Spacing::Sparse || order(examination).is_some() {
        return None;
    }
    // Like a gap, a repeated k is meant among single rows.
    let repeat = survey.repeats.iter().find(|repeat| survey.runs[repeat.run].len() > 1);
    gaps.doubtful.map(Finding::Lost).or(repeat.map(|repeat| Finding::Repeated(repeat.at)))
}
