//! Compares a printed report with the true one, word for word.
//!
//! The file must have every row, in order. The file need not have every sentence, but each
//! statement that it has must be true.

use super::tally::{ReportDescription, ReportTally};
use crate::check::Verdict;
use crate::count::counted;
use crate::read::report::text::{LineKind, PrintedLine, visit_lines};
use crate::read::{Source, Unreadable};

/// The number of opening words by which a statement is matched with the true one. Later words hold
/// its result.
const OPENING_WORDS: usize = 2;

/// Compares a file with the true report, `printed`, and returns the verdict. `subject` says what
/// the report is about.
///
/// A report with an `earlier_width` is from an earlier release, which had fewer columns and other
/// words. Only the first `earlier_width` numbers of each row are then compared.
pub(super) fn compare(
    source: Source<'_>,
    printed: &str,
    earlier_width: Option<usize>,
    subject: String,
) -> Result<Verdict, Unreadable> {
    let comparable = |mut line: PrintedLine| {
        if earlier_width.is_some() {
            line.words.retain(|word| !word.chars().all(char::is_alphabetic));
        }
        line
    };
    let true_lines = |kind: LineKind| {
        let lines = printed.lines().filter_map(|text| PrintedLine::of(text, 0));
        lines.filter(move |line| line.kind == kind).map(comparable)
    };
    let true_statements: Vec<_> = true_lines(LineKind::Statement).collect();
    let mut true_rows = true_lines(LineKind::Row).map(|mut row| {
        row.words.truncate(earlier_width.unwrap_or(usize::MAX));
        row
    });

    let mut tally = ReportTally::default();
    let mut rows = 0;
    visit_lines(source, |line| match line.kind {
        LineKind::Row => {
            rows += 1;
            add_row(&mut tally, &comparable(line), true_rows.next());
        }
        LineKind::Statement if earlier_width.is_some() => {}
        LineKind::Statement => add_statement(&mut tally, &line, &true_statements),
    })?;
    if true_rows.next().is_some() {
        tally.add_misshapen(None, "its last rows are missing".into());
    }

    let skipped = match earlier_width {
        Some(_) => "its sentences and remarks, which an earlier release worded",
        None => "its headings, and any summary or other text",
    };
    let description = ReportDescription {
        subject,
        read_as: "a table that nimsieve printed",
        covered: format!("{} in {}", counted(tally.cells, "cell"), counted(rows, "row")),
        skipped: vec![skipped.into()],
    };
    Ok(tally.verdict(description))
}

fn add_row(tally: &mut ReportTally, row: &PrintedLine, truth: Option<PrintedLine>) {
    let line = row.number;
    match truth.filter(|truth| truth.words.len() == row.words.len()) {
        Some(truth) => {
            tally.cells += row.words.len() as u64;
            for (found, expected) in row.words.iter().zip(&truth.words) {
                if found != expected {
                    tally.add_wrong(&format!("line {line}"), Some(line), found, expected);
                }
            }
        }
        None => tally.add_misshapen(Some(line), format!("line {line}: no such row is due there")),
    }
}

/// Compares a statement, which may be cut off at the end of its line, with the true ones.
fn add_statement(tally: &mut ReportTally, statement: &PrintedLine, truths: &[PrintedLine]) {
    let line = statement.number;
    let words = &statement.words;
    if truths.iter().any(|truth| truth.words.starts_with(words)) {
        return;
    }
    let alike = truths.iter().find(|truth| truth.words.starts_with(&words[..OPENING_WORDS]));
    let first_difference =
        alike.and_then(|truth| words.iter().zip(&truth.words).find(|(found, due)| found != due));
    match first_difference {
        Some((found, due)) => tally.add_wrong(&format!("line {line}"), Some(line), found, due),
        None => tally.add_misshapen(Some(line), format!("line {line}: its sentence is not true")),
    }
}
