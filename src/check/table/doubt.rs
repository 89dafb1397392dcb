//! The cases in which a file gets no verdict although some candidate reads it.
//!
//! A candidate that rests on an [`Assumption`] counts only if the numbers confirm the assumption.
//! And the best candidate does not decide alone if a *rival* explains the file too, with another
//! verdict.

use super::candidates::{Assumption, Basis, Candidate};
use super::examination::Examination;
use super::gaps::Gap;
use super::ranking::{Choice, MIN_NUMBERS_TO_DISPLACE};
use super::{slips, wording};
use crate::check::Allowance;
use crate::read::layout::Layout;
use crate::read::{Source, Unreadable, malformed, unclear};

/// The fewest right terms that show a file to hold positions, if nothing says so. The first term
/// only names the value of the positions, and a second is often right by chance.
const MIN_RIGHT_POSITIONS: u64 = 3;

/// Whether the numbers of a whole file bear out what its candidate assumes: at least half are
/// right, or one slip explains all that are wrong.
pub(super) fn is_borne_out(examination: &Examination<'_>, allowance: &Allowance<'_>) -> bool {
    let least_right = match examination.candidate.assumption {
        None => return true,
        Some(Assumption::Positions) => MIN_RIGHT_POSITIONS,
        Some(Assumption::UnknownColumnIsIdle) => 0,
    };
    let wrong = examination.tally.wrong;
    let right = examination.tally.compared - wrong;
    right >= wrong.max(least_right)
        || (wrong > 0
            && right + wrong >= least_right
            && slips::find(examination, allowance).is_some())
}

/// Refuses a file whose best candidate has a rival.
pub(super) fn require_no_rival(
    choice: &Choice<'_>,
    source: Source<'_>,
    allowance: &Allowance<'_>,
) -> Result<(), Unreadable> {
    match &choice.best {
        Some(best) if best.corrections() == 0 => require_no_loss(best, choice, source, allowance),
        _ => require_no_few_positions(choice),
    }
}

/// Refuses a file that is whole in the best candidate, but has lost a part in another that finds
/// all its numbers right. For example, `0,0,1,2` over `2,2,0,1` may be labels over the row 2, or
/// the rows 0 and 2.
fn require_no_loss(
    best: &Examination<'_>,
    choice: &Choice<'_>,
    source: Source<'_>,
    allowance: &Allowance<'_>,
) -> Result<(), Unreadable> {
    if best.candidate.basis == Basis::Declared {
        return Ok(());
    }
    let mut seen = vec![best.candidate];
    for &(candidate, _) in &choice.right_in_trial {
        if seen.iter().any(|earlier| has_same_gaps(earlier, candidate)) {
            continue;
        }
        seen.push(candidate);
        let Ok(rival) = Examination::of_file(candidate, source, allowance) else { continue };
        let explains_as_much = rival.tally.wrong == 0
            && rival.first_repeat().is_none()
            && rival.tally.compared >= best.tally.compared;
        // A window far out has not lost all the rows before it.
        let is_likely = |loss: &Gap| explains_as_much && loss.length <= rival.tally.compared;
        if let Some(loss) = rival.gaps.first_loss.filter(is_likely) {
            malformed!(
                "it is whole as {}, but as {} it has lost a part ({}); put that back, or name the axes or the columns, as with a corner y\\x",
                best.candidate.description,
                candidate.description,
                wording::describe_gap(&rival, &loss)
            );
        }
    }
    Ok(())
}

/// Whether two candidates differ only in their syntax, or in the order of their columns.
fn has_same_gaps(one: &Candidate, other: &Candidate) -> bool {
    let is_same_layout = match (&one.table.layout, &other.table.layout) {
        (Layout::Records(_), Layout::Records(_)) => true,
        (one, other) => one == other,
    };
    is_same_layout && one.table.data_rows == other.table.data_rows && one.subject == other.subject
}

/// Refuses a file that is not right in its best candidate, but would be as a few positions.
fn require_no_few_positions(choice: &Choice<'_>) -> Result<(), Unreadable> {
    let is_best = |candidate: &Candidate| {
        choice.best.as_ref().is_some_and(|best| best.candidate.subject == candidate.subject)
    };
    for &(candidate, compared) in &choice.right_in_trial {
        if candidate.assumption == Some(Assumption::Positions)
            && (2..MIN_NUMBERS_TO_DISPLACE).contains(&compared)
            && !is_best(candidate)
        {
            unclear!(
                "it would be right as {}, but is too short to show that it means those", candidate.subject.name();
                "say what it holds with --zeros or --header"
            );
        }
    }
    Ok(())
}
