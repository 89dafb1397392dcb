//! The usual systematic errors, which make right values look wrong. One is named if it explains the
//! whole table. Unlike advice, it goes against what was declared, so the table still differs.

use super::examination::{Examination, MIN_TELLING_NUMBERS};
use super::interpretation::Interpretation;
use super::subject::Subject;
use super::trials::{MAX_FINALISTS, Trials};
use crate::check::names::{known_subjects, likely_views};
use crate::mancala::Sieve;
use crate::oeis::Sequence;

/// The greatest shift of the offset that is looked for. A real offset is off by 1, or by a few lost
/// terms.
const MAX_SHIFT: i64 = 10;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum SystematicError {
    /// The table holds this subject, which has x and y exchanged.
    Mirrored(Subject),
    /// The terms are those of this other sequence: the other sieve, or another view of the game.
    Other(Sequence),
    /// The table's term n holds a(n + `shift`).
    Offset { shift: i64 },
}

/// The systematic error that explains all values, if there is one and it can be afforded.
pub(super) fn find(examination: &Examination, trials: &Trials<'_>) -> Option<SystematicError> {
    let Examination { meant, survey, tally, .. } = examination;
    if tally.wrong == 0 && examination.rows_lacking_at_start() >= 0 {
        return None;
    }
    let mut systematic = Vec::new();
    // A grid without labels has been turned already.
    if survey.places > 1 && !meant.reading.is_bare_grid() {
        systematic.extend(meant.subject.mirrored().map(SystematicError::Mirrored));
    }
    if let Subject::Terms(sequence) = &meant.subject
        && survey.places >= MIN_TELLING_NUMBERS
    {
        let others = relatives(sequence, meant.reading.first_term(trials.table));
        systematic.extend(
            others.into_iter().filter(|other| other != sequence).map(SystematicError::Other),
        );
        let shifts = (1..=MAX_SHIFT).flat_map(|size| [size, -size]);
        systematic.extend(shifts.map(|shift| SystematicError::Offset { shift }));
    }
    let is_right = |it: &Examination| it.tally.wrong == 0 && it.rows_lacking_at_start() >= 0;
    let with_head = |systematic_error: SystematicError| {
        Some((trials.of_head(systematic_error.applied_to(meant))?, systematic_error))
    };
    let finalists = systematic.into_iter().filter_map(with_head).filter(|(head, _)| is_right(head));
    finalists.take(MAX_FINALISTS).find_map(|(head, systematic_error)| {
        trials.of_whole(head).is_some_and(|whole| is_right(&whole)).then_some(systematic_error)
    })
}

/// The sequences that are mistaken for one: the sieves, or the entries and the views of its game.
fn relatives(sequence: &Sequence, first_term: Option<u32>) -> Vec<Sequence> {
    if sequence.sieve().is_some() {
        return Sieve::ALL.map(Sequence::terms_of).into();
    }
    let Some(game) = sequence.game() else { return Vec::new() };
    let entries = known_subjects().filter(|entry| entry.game() == Some(game));
    let viewed = |view| Sequence::from(game.clone()).viewed(view).ok();
    let mut relatives = Vec::new();
    for other in entries.chain(likely_views(first_term).filter_map(viewed)) {
        if !relatives.contains(&other) {
            relatives.push(other);
        }
    }
    relatives
}

impl SystematicError {
    fn applied_to(&self, meant: &Interpretation) -> Interpretation {
        let mut other = meant.clone();
        match self {
            Self::Mirrored(subject) => other.subject = subject.clone(),
            Self::Other(sequence) => other.subject = Subject::Terms(sequence.clone()),
            Self::Offset { shift } => other.reading.shift = *shift,
        }
        other
    }
}
