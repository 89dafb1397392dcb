//! The gaps of a grid, whose cells are taken row by row.
//!
//! The outline of the grid decides which cells are *due*, that is, should be in the file.

use std::ops::RangeInclusive;

use super::{Gap, GapFinder, Gaps, Missing};
use crate::check::table::survey::{PlaceRun, Survey};
use crate::read::claim::ClaimPlace;
use crate::read::reading::Reading;

/// The rows that a grid needs for each short row to count as a rectangle that lost cells. With
/// fewer, the shape is a step, as in a triangle of two rows.
const MIN_ROWS_PER_SHORT_ROW: usize = 3;

/// The first and the last index of a row.
type Span = RangeInclusive<i64>;

pub(in crate::check::table) fn gaps(survey: &Survey, reading: &Reading) -> Gaps {
    let rows: Vec<_> = survey.runs.chunk_by(|run, next| run.row == next.row).collect();
    let spans: Vec<_> = rows.iter().map(|runs| runs[0].first..=runs[runs.len() - 1].last).collect();
    let mut finder = GapFinder::default();
    let mut due_row = *survey.rows().start();
    for (runs, due) in rows.into_iter().zip(due_spans(&spans, survey.indices())) {
        let PlaceRun { row, location, .. } = runs[0];
        if row > due_row {
            finder.absent(Gap {
                first: ClaimPlace { row: due_row, index: *due.start() },
                missing: Missing::Rows { next: row },
                location,
            });
        }
        follow_row(runs, &due, &mut finder);
        due_row = row.saturating_add(1);
    }
    finder.finish(reading)
}

fn follow_row(runs: &[PlaceRun], due: &Span, finder: &mut GapFinder) {
    let PlaceRun { row, location, .. } = runs[0];
    let gap = |index, location| Gap {
        first: ClaimPlace { row, index },
        missing: Missing::Cell,
        location,
    };
    let mut index = *due.start();
    for run in runs {
        if index < run.first {
            finder.absent(gap(index, run.location));
        }
        finder.present(run.len());
        index = run.last + 1;
    }
    if index <= *due.end() {
        finder.absent(gap(index, location));
    }
}

/// The cells that each row should have. In a rectangle those are the `whole` span. In a ragged
/// grid, such as a triangle, an absent cell is due only if it makes a dent in a side.
fn due_spans(spans: &[Span], whole: Span) -> Vec<Span> {
    let short: Vec<_> = spans.iter().filter(|span| **span != whole).collect();
    let are_alike = short.iter().all(|span| *span == short[0]);
    let is_rectangle = are_alike && MIN_ROWS_PER_SHORT_ROW * short.len() <= spans.len();
    let mut due = vec![whole; spans.len()];
    if !is_rectangle {
        // A cell is due if some row at or above it, and some row at or below it, reach as far.
        narrow_to_reach(spans.iter().zip(&mut due));
        narrow_to_reach(spans.iter().zip(&mut due).rev());
    }
    due
}

/// Narrows each due span to what the rows so far have reached.
fn narrow_to_reach<'a>(rows: impl Iterator<Item = (&'a Span, &'a mut Span)>) {
    let mut first = i64::MAX;
    let mut last = i64::MIN;
    for (span, due) in rows {
        first = first.min(*span.start());
        last = last.max(*span.end());
        *due = first.max(*due.start())..=last.min(*due.end());
    }
}
