//! The gaps of a table of terms, in which every index from the first to the last is due.

use super::{Gap, GapFinder, Gaps, Missing};
use crate::check::table::survey::{PlaceRun, Survey};
use crate::mancala::next_sample;
use crate::read::claim::ClaimPlace;
use crate::read::reading::{Content, Reading};

pub(in crate::check::table) fn gaps(survey: &Survey, reading: &Reading) -> Gaps {
    let runs = &survey.runs;
    let mut finder = GapFinder::default();
    finder.present(runs[0].len());
    for [before, after] in runs.array_windows() {
        finder.absent(Gap {
            first: ClaimPlace::of_term(before.last + 1),
            missing: Missing::Terms { next: after.first },
            location: after.location,
        });
        let is_sampled = reading.content == Content::Ratios && are_samples(survey, before, after);
        finder.present(if is_sampled { 1 } else { after.len() });
    }
    finder.finish(reading)
}

/// Whether a run in a table of f(k) is samples of `pi`, which are neighbours only by chance. They
/// are marked as such, or are the last sample of `--to` and the end of its range.
fn are_samples(survey: &Survey, before: &PlaceRun, run: &PlaceRun) -> bool {
    let is_marked = survey.first_marked_sample.is_some_and(|first| run.first >= first);
    let ends_table = survey.runs.last().is_some_and(|last| last.first == run.first);
    let is_next = before.last > 0 && run.first as u64 == next_sample(before.last as u64);
    is_marked || (ends_table && run.len() == 2 && is_next)
}
