//! Picks the candidate that a file means.
//!
//! [`rank`] orders candidates by their [`Standing`], and then by the corrections that the file
//! would need in each. Every candidate is tried on the start of the file. The whole file is then
//! examined in the best candidate, and in any other that could still beat it.
//!
//! A candidate is *evident* if it is declared, or guessed from the shape of the rows. The
//! *likeliest* is the first evident candidate in the list.

use super::candidates::{Basis, Candidate};
use super::claims::{Claims, TrialEnd};
use super::examination::Examination;
use super::{doubt, slips};
use crate::check::Allowance;
use crate::read::layout::{Layout, Table};
use crate::read::{Source, Unreadable};

/// The numbers that a candidate must have for each correction in order to fit. By chance, a wrong
/// layout has up to half of its numbers right: a b-file of the sieve, read as a list, has every
/// index right.
const NUMBERS_PER_CORRECTION: u64 = 5;

/// The fewest numbers with which another candidate can displace the likeliest. Fewer numbers fit
/// too many layouts by chance.
pub(super) const MIN_NUMBERS_TO_DISPLACE: u64 = 4;

/// The number of right terms at a file's start that show it to be a list. After a term that is left
/// out, all later ones are wrong, so a majority cannot be required.
const MIN_LEADING_TERMS: u64 = 10;
/// The number of right numbers at a file's start that confirm a layout other than a list.
const MIN_LEADING_NUMBERS: u64 = 1000;
/// The rows of a grid that its right start must pass, however wide the rows are. A line of labels
/// and the row 0 are right in several layouts.
const MIN_LEADING_ROWS: u64 = 2;

/// How well a candidate explains a file, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    /// The candidate needs few corrections.
    Fits,
    /// The candidate is the likeliest, but its trial would take too long.
    Untried,
    /// The candidate is declared, or evident from the shape of the rows, though many numbers are
    /// wrong.
    Evident,
    /// The candidate fits or is evident, up to a cell that it cannot read. That cell is the fault
    /// to report.
    Broken,
    /// Most of the candidate's numbers are right.
    MostlyRight,
    /// Most of the candidate's numbers are right, but they are too few to show anything.
    TooSmall,
    /// The candidate is a guess whose labels repeat, with at most one wrong number. It can never
    /// agree, and serves only to name the row that is repeated.
    Repeats,
    /// Most of the candidate's numbers are right, up to a cell that it cannot read.
    MostlyRightButBroken,
}

/// The order of candidates. A lesser rank is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    standing: Standing,
    /// The order among candidates of one standing: mostly the number of their corrections.
    demerits: u64,
}

/// What ranking needs of an examination.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Score {
    compared: u64,
    /// Whether enough of the first numbers are right to bear out the layout by themselves.
    has_right_start: bool,
    wrong: u64,
    corrections: u64,
    has_repeats: bool,
    is_scattered: bool,
}

/// What came of reading a file, or its start, as a candidate.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Attempt {
    Compared(Score),
    /// A cell cannot be read. The score covers the claims up to that cell.
    Unreadable(Score),
    TooCostly,
}

/// The rank of the candidate at `position` in the list, or `None` if the attempt rules it out.
fn rank(candidates: &[Candidate], position: usize, attempt: Attempt) -> Option<Rank> {
    let candidate = &candidates[position];
    let is_likeliest = candidates.iter().position(Candidate::is_evident) == Some(position);
    let score = match attempt {
        Attempt::Compared(score) | Attempt::Unreadable(score) => score,
        Attempt::TooCostly if is_likeliest => {
            return Some(Rank { standing: Standing::Untried, demerits: 0 });
        }
        Attempt::TooCostly => return None,
    };
    if !candidate.is_evident() && !score.is_mostly_right() {
        return None;
    }
    let has_enough_numbers = is_likeliest || score.compared >= MIN_NUMBERS_TO_DISPLACE;
    let fits = has_enough_numbers && score.needs_few_corrections();

    if let Attempt::Unreadable(_) = attempt {
        let standing = if fits || candidate.is_evident() {
            Standing::Broken
        } else {
            Standing::MostlyRightButBroken
        };
        // The candidate that got furthest names the cell that is at fault.
        return Some(Rank { standing, demerits: u64::MAX - (score.compared - score.wrong) });
    }
    let standing = match candidate.basis {
        Basis::Values if score.is_scattered || (score.has_repeats && score.wrong > 1) => {
            return None;
        }
        Basis::Values if score.has_repeats => Standing::Repeats,
        _ if fits => Standing::Fits,
        Basis::Declared | Basis::Shape => Standing::Evident,
        Basis::Values if has_enough_numbers => Standing::MostlyRight,
        Basis::Values => Standing::TooSmall,
    };
    // A candidate with too few numbers must not beat the likeliest by just one correction. The list
    // `0, 2, 1` is right as the zeros of Wythoff's game, but as likely its terms with one wrong.
    Some(Rank { standing, demerits: score.corrections + u64::from(!has_enough_numbers) })
}

/// What [`choose`] finds.
pub(super) struct Choice<'a> {
    /// The examination of the whole file in its best candidate, or `None` if none comes near.
    pub best: Option<Examination<'a>>,
    /// Each candidate whose trial found no wrong number, with the count of numbers that the trial
    /// compared.
    pub right_in_trial: Vec<(&'a Candidate, u64)>,
}

pub(super) fn choose<'a>(
    candidates: &'a [Candidate],
    source: Source<'a>,
    allowance: &Allowance<'_>,
) -> Result<Choice<'a>, Unreadable> {
    if let [only] = candidates
        && only.basis == Basis::Declared
    {
        let best = Some(Examination::of_file(only, source, allowance)?);
        let best = best.filter(|best| doubt::is_borne_out(best, allowance));
        return Ok(Choice { best, right_in_trial: Vec::new() });
    }
    let mut trials = Vec::new();
    let mut right_in_trial = Vec::new();
    for (position, candidate) in candidates.iter().enumerate() {
        let trial = try_out(candidate, source, allowance)?;
        trials.extend(rank(candidates, position, trial).map(|rank| (rank, position, trial)));
        if let Attempt::Compared(Score { wrong: 0, compared, .. }) = trial {
            right_in_trial.push((candidate, compared));
        }
    }
    trials.sort_by_key(|&(rank, position, _)| (rank, position));
    let best = best_of_whole_file(candidates, trials, source, allowance)?;
    Ok(Choice {
        best: best.or_else(|| slipped_list(candidates, source, allowance)),
        right_in_trial,
    })
}

/// Examines the whole file in each candidate that can still win. `trials` has the rank, the
/// position and the outcome of each candidate's trial, the best first.
fn best_of_whole_file<'a>(
    candidates: &'a [Candidate],
    trials: Vec<(Rank, usize, Attempt)>,
    source: Source<'a>,
    allowance: &Allowance<'_>,
) -> Result<Option<Examination<'a>>, Unreadable> {
    let mut best: Option<(Rank, Result<Examination<'a>, Unreadable>)> = None;
    let mut examined = Vec::new();
    for (trial_rank, position, trial) in trials {
        // The rest of a file can only add corrections.
        if best.as_ref().is_some_and(|(best, _)| *best <= trial_rank) {
            break;
        }
        // Most files read the same in several syntaxes, so the syntax alone is left out here.
        let candidate = &candidates[position];
        let Table { layout, data_rows, .. } = &candidate.table;
        let reading = (layout, data_rows, &candidate.subject, trial);
        if examined.contains(&reading) {
            continue;
        }
        let outcome = Examination::of_file(candidate, source, allowance);
        let attempt = match (&outcome, trial) {
            (Err(Unreadable::Io(_)), _) => return outcome.map(Some),
            (Err(_), Attempt::Compared(score) | Attempt::Unreadable(score)) => {
                Attempt::Unreadable(score)
            }
            (Err(_), Attempt::TooCostly) => Attempt::Unreadable(Score::default()),
            (Ok(examination), _) => {
                examined.push(reading);
                if !doubt::is_borne_out(examination, allowance) {
                    continue;
                }
                Attempt::Compared(Score::of(examination))
            }
        };
        if let Some(rank) = rank(candidates, position, attempt)
            && best.as_ref().is_none_or(|(best, _)| rank < *best)
        {
            best = Some((rank, outcome));
        }
    }
    best.map(|(_, outcome)| outcome).transpose()
}

fn try_out(
    candidate: &Candidate,
    source: Source<'_>,
    allowance: &Allowance<'_>,
) -> Result<Attempt, Unreadable> {
    let (claims, end) = Claims::first(source, &candidate.table)?;
    let examination = Examination::of_trial(candidate, claims, allowance);
    Ok(match (examination, end) {
        (Some(whole), TrialEnd::Whole) => Attempt::Compared(Score::of(&whole)),
        (Some(start), TrialEnd::Enough) => Attempt::Compared(Score::of_start(&start)),
        (start, TrialEnd::Unreadable) => {
            Attempt::Unreadable(start.as_ref().map(Score::of_start).unwrap_or_default())
        }
        (None, _) => Attempt::TooCostly,
    })
}

/// The file as a list, if its terms are all right but for one slip such as a shifted offset.
fn slipped_list<'a>(
    candidates: &'a [Candidate],
    source: Source<'a>,
    allowance: &Allowance<'_>,
) -> Option<Examination<'a>> {
    let list = candidates
        .iter()
        .find(|candidate| matches!(candidate.table.layout, Layout::List { .. }))?;
    let (claims, _) = Claims::first(source, &list.table).ok()?;
    slips::find(&Examination::of_trial(list, claims, allowance)?, allowance)?;
    Examination::of_file(list, source, allowance).ok()
}

impl Score {
    fn needs_few_corrections(self) -> bool {
        self.compared > 0 && NUMBERS_PER_CORRECTION * self.corrections <= self.compared
    }

    /// Whether over half the numbers are right, or enough of the first ones.
    fn is_mostly_right(self) -> bool {
        let is_all_right = self.compared > 0 && self.wrong == 0;
        is_all_right || 2 * self.corrections < self.compared || self.has_right_start
    }

    fn of(whole: &Examination<'_>) -> Self {
        Self {
            corrections: whole.corrections(),
            is_scattered: whole.is_scattered(),
            ..Self::of_start(whole)
        }
    }

    /// The score of the start of a file. Its gaps are ignored, as the file's rows may be in any
    /// order.
    fn of_start(start: &Examination<'_>) -> Self {
        let Examination { candidate, survey, tally, .. } = start;
        let min_leading = match candidate.table.layout {
            Layout::List { .. } => MIN_LEADING_TERMS,
            Layout::Matrix(_) => MIN_LEADING_NUMBERS.max(MIN_LEADING_ROWS * survey.width() + 1),
            Layout::Records(_) | Layout::Boards { .. } => MIN_LEADING_NUMBERS,
        };
        Self {
            compared: tally.compared,
            has_right_start: tally.leading_right >= min_leading,
            wrong: tally.wrong,
            corrections: start.corrections() - u64::from(start.gaps.first_loss.is_some()),
            has_repeats: start.first_repeat().is_some(),
            is_scattered: false,
        }
    }
}
