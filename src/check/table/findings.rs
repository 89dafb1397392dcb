//! What a check found in a table, as values. The status, the text and the JSON all come from these
//! findings.

use super::candidates::Axes;
use super::compare::Mismatch;
use super::examination::Examination;
use super::gaps::Gap;
use super::gaps::positions::Bound;
use super::gaps::terms::Spacing;
use super::slips::{self, Slip};
use super::subject::Subject;
use super::survey::{Disorder, Occurrence};
use crate::check::declaration::Strictness;
use crate::check::{Allowance, Conclusion};
use crate::read::b_file::Looseness;
use crate::read::claim::ClaimPlace;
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
    Slip(Slip),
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
            Self::Abbreviated(_) | Self::Slip(_) | Self::Bounded(_) | Self::Skipped(_) => {
                Conclusion::Agrees
            }
        }
    }

    pub fn is_fault(&self, strictness: Strictness) -> bool {
        self.conclusion(strictness) != Conclusion::Agrees
    }
}

/// The findings about the places and the numbers of a table.
pub(super) fn of(examination: &Examination<'_>, allowance: &Allowance<'_>) -> Vec<Finding> {
    let Examination { candidate, tally, gaps, bounds, .. } = examination;
    let mut findings = Vec::from_iter(start(examination));
    findings.extend(order(examination));
    findings.extend(gaps.first.filter(|_| gaps.is_sparse()).map(Finding::Sparse));
    if candidate.axes == Axes::Exchanged {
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
    if tally.wrong > 0 || examination.rows_lacking_at_start() < 0 {
        let slip = slips::find(examination, allowance)
            .or_else(|| slips::other_view(examination, allowance));
        findings.extend(slip.map(Finding::Slip));
    }
    if !bounds.is_empty() && gaps.first.is_none() {
        findings.push(Finding::Bounded(bounds.clone()));
    }
    findings
}

fn start(examination: &Examination<'_>) -> Option<Finding> {
    let survey = &examination.survey;
    let least = ClaimPlace { row: *survey.rows().start(), index: *survey.indices().start() };
    let due = ClaimPlace::of_term(examination.candidate.subject.offset());
    match least.cmp(&due) {
        std::cmp::Ordering::Less => Some(Finding::EarlyStart(Occurrence {
            place: least,
            location: survey.runs[0].location,
        })),
        std::cmp::Ordering::Equal => None,
        std::cmp::Ordering::Greater if examination.candidate.subject.may_start_at(least.index) => {
            None
        }
        std::cmp::Ordering::Greater => Some(Finding::LateStart(least)),
    }
}

/// The finding about the first row of the file that is repeated, is out of order, or follows a
/// loss.
fn order(examination: &Examination<'_>) -> Option<Finding> {
    let Examination { candidate, survey, gaps, .. } = examination;
    // Cells, boards, positions, chosen k and sparse terms may come in any order.
    let must_rise = match (&candidate.subject, candidate.spacing) {
        (Subject::Grid { .. } | Subject::Boards, _) | (_, Spacing::Sampled | Spacing::Chosen) => {
            false
        }
        (_, Spacing::Consecutive) => true,
        (terms, Spacing::Any) => terms.placed_value().is_none() && !gaps.is_sparse(),
    };
    let misplaced = survey.disorder.filter(|_| must_rise);
    let faults = [
        examination.first_repeat().map(|at| (at.location, Finding::Repeated(at))),
        misplaced.map(|disorder| (disorder.at.location, Finding::Misplaced(disorder))),
        gaps.first_loss.map(|gap| (gap.location, Finding::Lost(gap))),
    ];
    faults.into_iter().flatten().min_by_key(|&(location, _)| location).map(|(_, fault)| fault)
}
