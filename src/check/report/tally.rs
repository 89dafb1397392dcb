//! Counts how the cells of a report compare with the true ones, and makes the verdict from that.

use crate::check::verdict::MAX_LISTED;
use crate::check::{Conclusion, Fault, Verdict};
use crate::count::counted;
use crate::error::quoted;

#[derive(Default)]
pub(super) struct ReportTally {
    pub cells: u64,
    wrong: u64,
    /// Whether any wrong cell is a word.
    has_wrong_word: bool,
    first_wrong: Vec<Fault>,
    /// The first fault of shape: a part that is missing or extra, or has too many or too few cells.
    first_misshapen: Option<Fault>,
}

/// What a verdict says of a report besides its faults.
pub(super) struct ReportDescription {
    pub subject: String,
    pub read_as: &'static str,
    pub covered: String,
    pub skipped: Vec<String>,
}

impl ReportTally {
    /// Counts a cell that is wrong. `place` says where it is, and `line` is its line in a text.
    pub fn add_wrong(&mut self, place: &str, line: Option<u64>, found: &str, expected: &str) {
        self.wrong += 1;
        self.has_wrong_word |= !expected.contains(char::is_numeric);
        if self.first_wrong.len() < MAX_LISTED {
            let found = quoted(found).trim_matches('\'').to_owned();
            self.first_wrong.push(Fault {
                line,
                message: format!("{place}: found {found}, expected {expected}"),
                found: Some(found),
                expected: Some(expected.into()),
                ..Fault::default()
            });
        }
    }

    pub fn add_misshapen(&mut self, line: Option<u64>, message: String) {
        self.first_misshapen.get_or_insert(Fault { line, message, ..Fault::default() });
    }

    pub fn verdict(self, description: ReportDescription) -> Verdict {
        let ReportDescription { subject, read_as, covered, skipped } = description;
        let mut lines = Vec::from_iter(
            self.first_misshapen.iter().map(|fault| format!("differs: {}", fault.message)),
        );
        let conclusion = if let Some(first) = self.first_wrong.first() {
            let wrong = counted(self.wrong, if self.has_wrong_word { "word" } else { "number" });
            lines.push(format!("differs from {subject}: {wrong} wrong in {covered}"));
            lines.push(format!("first at {}", first.message));
            Conclusion::Wrong
        } else if self.first_misshapen.is_some() {
            Conclusion::Misplaced
        } else {
            lines.push(format!("agrees with {subject}: {covered}"));
            Conclusion::Agrees
        };
        lines.push(format!("it was read as {read_as}"));
        if !skipped.is_empty() {
            lines.push(format!("not compared: {}", skipped.join("; ")));
        }
        Verdict {
            subject,
            read_as: read_as.into(),
            compared: self.cells,
            covered,
            wrong: self.wrong,
            faults: self.first_wrong.into_iter().chain(self.first_misshapen).collect(),
            skipped,
            lines,
            ..Verdict::new(conclusion)
        }
    }
}
