//! The gaps of a table of terms, in which every index from the first to the last is due.

use super::{Gap, GapFinder, Gaps, Missing};
use crate::check::table::survey::{PlaceRun, Survey};
use crate::mancala::next_sample;
use crate::read::claim::ClaimPlace;

/// What a kind of table declares about its gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check::table) enum Spacing {
    /// Nothing is declared, so the general rule of [`gaps`](super) decides.
    Any,
    /// The table may have no gap, as it is a b-file.
    Consecutive,
    /// The table is one of f(k), which may end in the samples that `nimsieve pi` takes.
    Sampled,
    /// The table is one that `nimsieve pi` printed, which has any k that were asked for.
    Chosen,
}

pub(in crate::check::table) fn gaps(survey: &Survey, spacing: Spacing) -> Gaps {
    let gap_between = |before: &PlaceRun, after: &PlaceRun| Gap {
        first: ClaimPlace::of_term(before.last + 1),
        missing: Missing::Terms { next: after.first },
        length: after.first.abs_diff(before.last) - 1,
        location: after.location,
    };
    let runs = &survey.runs;
    let first = runs.get(1).map(|second| gap_between(&runs[0], second));
    let first_sample = match spacing {
        Spacing::Consecutive => return Gaps { first, first_loss: first },
        Spacing::Chosen => return Gaps { first, first_loss: None },
        Spacing::Any => i64::MAX,
        Spacing::Sampled => {
            survey.first_marked_sample.unwrap_or_else(|| first_regular_sample(runs))
        }
    };
    let mut finder = GapFinder::default();
    finder.present(runs[0].len());
    for pair in runs.windows(2).take_while(|pair| pair[1].first < first_sample) {
        finder.absent(gap_between(&pair[0], &pair[1]));
        finder.present(pair[1].len());
    }
    Gaps { first, ..finder.finish() }
}

/// The index from which each row is the one that `pi --to` takes after the row before it.
fn first_regular_sample(runs: &[PlaceRun]) -> i64 {
    let last = runs[runs.len() - 1].last;
    let downwards = || runs.iter().rev().flat_map(|run| (run.first..=run.last).rev());
    let is_regular = |&(k, previous): &(i64, i64)| {
        previous > 0 && k as u64 == next_sample(previous as u64).min(last as u64)
    };
    let regular = downwards().zip(downwards().skip(1)).take_while(is_regular);
    regular.last().map_or(i64::MAX, |(k, _)| k)
}
