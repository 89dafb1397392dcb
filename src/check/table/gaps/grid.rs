//! The gaps of a grid, whose cells are taken row by row.
//!
//! The outline of the grid decides which cells are *due*, that is, should be in the file.

use std::ops::RangeInclusive;

use super::{Gap, GapFinder, Gaps, Missing};
use crate::check::table::survey::{PlaceRun, Survey};
use crate::read::claim::ClaimPlace;
use crate::read::layout::Layout;
use crate::read::reading::Reading;

/// The rows that a grid needs for each short row to count as one that lost cells. With fewer,
/// the shape is a step, as in a triangle of two rows.
const MIN_ROWS_PER_SHORT_ROW: usize = 3;

/// The first and the last index of a row.
type Span = RangeInclusive<i64>;

pub(in crate::check::table) fn gaps(survey: &Survey, reading: &Reading) -> Gaps {
    let rows: Vec<_> = survey.runs.chunk_by(|run, next| run.row == next.row).collect();
    let spans: Vec<_> = rows.iter().map(|runs| runs[0].first..=runs[runs.len() - 1].last).collect();
    let mut finder = GapFinder::default();
    let mut due_row = *survey.rows().start();
    let mut due = due_spans(&spans, survey.indices());
    if matches!(reading.layout, Layout::Matrix(_)) {
        let numbers = Vec::from_iter(rows.iter().map(|runs| i64::from(runs[0].row)));
        widen_to_slanted_sides(&mut due, &numbers, &survey.indices());
    }
    for (runs, due) in rows.into_iter().zip(due) {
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

/// Widens the spans of the few rows that make a dent in a slanted side, such as a triangle and a
/// hexagon have. Along such a side, x + y is constant.
fn widen_to_slanted_sides(spans: &mut [Span], rows: &[i64], whole: &Span) {
    let sums = |end: fn(&Span) -> &i64| spans.iter().zip(rows).map(move |(it, row)| end(it) + row);
    let (Some(least), Some(most)) = (sums(Span::start).min(), sums(Span::end).max()) else {
        return;
    };
    let full = |row: &i64| (least - row).max(*whole.start())..=(most - row).min(*whole.end());
    let outline = Vec::from_iter(rows.iter().map(full));
    let is_full = |&position: &usize| spans[position] == outline[position];
    let full_rows = Vec::from_iter((0..spans.len()).filter(is_full));
    let slanted_rows = full_rows.iter().filter(|&&position| spans[position] != *whole).count();
    // Short rows at the top or the bottom may be those that the last antidiagonal has not reached.
    if let [first, .., last] = full_rows[..]
        && MIN_ROWS_PER_SHORT_ROW * (spans.len() - full_rows.len()) <= slanted_rows
    {
        spans[first..last].clone_from_slice(&outline[first..last]);
    }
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
