//! Checks a report that nimsieve printed, against what its command prints now.
//!
//! [`read::report`](crate::read::report) says which command that is, and `job` runs it.

use super::verdict::MAX_LISTED;
use super::{Fault, Verdict};
use crate::count::counted;
use crate::error::quoted;
use crate::read::report::{PrintedRow, visit_rows};
use crate::read::{Source, Unreadable};

/// Sentences may be reworded from one release to the next.
const SKIPPED: &str = "its sentences and remarks";

/// How the rows of a file compare with the true ones.
#[derive(Default)]
struct ReportTally {
    rows: u64,
    cells: u64,
    wrong: u64,
    first_wrong: Vec<Fault>,
    /// The first row that is too many, or that has too many or too few cells.
    first_misshapen: Option<Fault>,
}

/// `printed` is the true report, and `subject` what it is of. With an `earlier_width`, only so many
/// cells of each row are due.
pub(crate) fn check(
    source: Source<'_>,
    printed: &str,
    earlier_width: Option<usize>,
    subject: String,
) -> Result<Verdict, Unreadable> {
    let mut true_text = printed.lines();
    let mut next_true_row = || {
        let mut row = true_text.find_map(|line| PrintedRow::of(line, 0))?;
        row.cells.truncate(earlier_width.unwrap_or(usize::MAX));
        Some(row)
    };
    let mut tally = ReportTally::default();
    visit_rows(source, |row| tally.add(&row, next_true_row()))?;
    if next_true_row().is_some() {
        tally.first_misshapen.get_or_insert(Fault {
            message: "its last rows are missing".into(),
            ..Fault::default()
        });
    }

    let covered = format!("{} in {}", counted(tally.cells, "cell"), counted(tally.rows, "row"));
    let mut lines = Vec::from_iter(
        tally.first_misshapen.iter().map(|fault| format!("differs: {}", fault.message)),
    );
    if let Some(first) = tally.first_wrong.first() {
        lines.push(format!(
            "differs from {subject}: {} wrong in {covered}",
            counted(tally.wrong, "number")
        ));
        lines.push(format!("first at {}", first.message));
    }
    let faults: Vec<_> = tally.first_wrong.into_iter().chain(tally.first_misshapen).collect();
    if faults.is_empty() {
        lines.push(format!("agrees with {subject}: {covered}"));
    }
    let read_as = "a table that nimsieve printed";
    lines.extend([format!("it was read as {read_as}"), format!("not compared: {SKIPPED}")]);
    Ok(Verdict {
        agrees: faults.is_empty(),
        subject,
        read_as: read_as.into(),
        compared: tally.cells,
        covered,
        wrong: tally.wrong,
        faults,
        skipped: vec![SKIPPED.into()],
        lines,
        ..Verdict::default()
    })
}

impl ReportTally {
    fn add(&mut self, row: &PrintedRow, truth: Option<PrintedRow>) {
        let line = row.line;
        let at_line = |message: String| Fault { line: Some(line), message, ..Fault::default() };
        self.rows += 1;
        let Some(truth) = truth.filter(|truth| truth.cells.len() == row.cells.len()) else {
            self.first_misshapen
                .get_or_insert_with(|| at_line(format!("line {line}: no such row is due there")));
            return;
        };
        for (found, expected) in row.cells.iter().zip(truth.cells) {
            self.cells += 1;
            if *found == expected {
                continue;
            }
            self.wrong += 1;
            if self.first_wrong.len() < MAX_LISTED {
                let found = quoted(found).trim_matches('\'').to_owned();
                let fault = at_line(format!("line {line}: found {found}, expected {expected}"));
                self.first_wrong.push(Fault {
                    found: Some(found),
                    expected: Some(expected),
                    ..fault
                });
            }
        }
    }
}
