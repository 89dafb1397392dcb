//! The gaps of a grid, whose cells are taken row by row.
//!
//! The grid's [`Outline`] decides which cells are *due*, that is, should be in the file.

use std::ops::RangeInclusive;

use super::{Gap, GapFinder, Gaps, Missing};
use crate::check::table::survey::{PlaceRun, Survey};
use crate::read::claim::ClaimPlace;

/// The percentage of their rectangle that cells must fill not to count as scattered. The usual
/// shapes are a rectangle and a triangle, which fills a half or more.
const MIN_FILLED_PERCENT: u64 = 40;

/// The rows that a grid needs for each short row to count as a rectangle that lost cells. With
/// fewer, the shape is a step, as in a triangle of two rows.
const MIN_ROWS_PER_SHORT_ROW: usize = 3;

/// How the cells of a file are laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check::table) enum CellLayout {
    InRows,
    /// Each cell has its own x and y, so the cells may lie anywhere.
    Listed,
}

/// The shape of a grid's cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outline {
    Rectangle,
    /// The rows get longer or shorter, as in a triangle. An absent cell is due only if it makes a
    /// dent in a side.
    Ragged,
    /// The cells have no regular shape. All of the rectangle is due from the first cell to the
    /// last.
    Scattered,
}

/// The first and the last index of a row.
type Span = RangeInclusive<i64>;

pub(in crate::check::table) fn is_scattered(survey: &Survey, cells: CellLayout) -> bool {
    cells == CellLayout::Listed && 100 * survey.places < MIN_FILLED_PERCENT * survey.area()
}

pub(in crate::check::table) fn gaps(survey: &Survey, cells: CellLayout) -> Gaps {
    let rows: Vec<_> = survey.runs.chunk_by(|run, next| run.row == next.row).collect();
    let spans: Vec<_> = rows.iter().map(|runs| runs[0].first..=runs[runs.len() - 1].last).collect();
    let whole = survey.indices();
    let outline =
        if is_scattered(survey, cells) { Outline::Scattered } else { outline_of(&spans, &whole) };

    let mut finder = GapFinder::default();
    let mut due_row = *survey.rows().start();
    for (runs, due) in rows.into_iter().zip(due_spans(&spans, &whole, outline)) {
        let PlaceRun { row, location, .. } = runs[0];
        if row > due_row {
            finder.absent(Gap {
                first: ClaimPlace { row: due_row, index: *due.start() },
                missing: Missing::Rows { next: row },
                length: u64::from(row - due_row) * (due.end().abs_diff(*due.start()) + 1),
                location,
            });
        }
        follow_row(runs, &due, &mut finder);
        due_row = row.saturating_add(1);
    }
    finder.finish()
}

fn follow_row(runs: &[PlaceRun], due: &Span, finder: &mut GapFinder) {
    let PlaceRun { row, location, .. } = runs[0];
    let gap = |index: i64, end: i64, location| Gap {
        first: ClaimPlace { row, index },
        missing: Missing::Cell,
        length: end.abs_diff(index),
        location,
    };
    let mut index = *due.start();
    for run in runs {
        if index < run.first {
            finder.absent(gap(index, run.first, run.location));
        }
        finder.present(run.len());
        index = run.last + 1;
    }
    if index <= *due.end() {
        finder.absent(gap(index, due.end() + 1, location));
    }
}

fn outline_of(spans: &[Span], whole: &Span) -> Outline {
    let short: Vec<_> = spans.iter().filter(|span| *span != whole).collect();
    let are_alike = short.iter().all(|span| *span == short[0]);
    let are_few = MIN_ROWS_PER_SHORT_ROW * short.len() <= spans.len();
    if are_alike && are_few { Outline::Rectangle } else { Outline::Ragged }
}

/// The cells that each row should have.
fn due_spans(spans: &[Span], whole: &Span, outline: Outline) -> Vec<Span> {
    let mut due = vec![whole.clone(); spans.len()];
    let last = spans.len() - 1;
    match outline {
        Outline::Rectangle => {}
        Outline::Scattered => {
            due[0] = *spans[0].start()..=*whole.end();
            due[last] = *due[last].start()..=*spans[last].end();
        }
        // A cell is due if some row at or above it, and some row at or below it, reach as far.
        Outline::Ragged => {
            narrow_to_reach(spans.iter().zip(&mut due));
            narrow_to_reach(spans.iter().zip(&mut due).rev());
        }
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
