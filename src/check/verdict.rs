//! What a check found, as the library and the JSON give it.

use std::fmt;

use serde::Serialize;

/// The most wrong numbers that are listed: enough to show a pattern, and few enough to read.
pub(super) const MAX_LISTED: usize = 5;

/// The words that end the first line of a verdict if x and y are exchanged.
pub(super) const EXCHANGED: &str = "x and y are exchanged";

/// The outcome of comparing a file with the mathematics.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The file, as it was named.
    pub file: String,
    /// Whether all that the file holds is right, and nothing is missing.
    pub agrees: bool,
    /// Whether the file agrees, and if not then in what way.
    pub conclusion: Conclusion,
    /// The name of what the file was compared with.
    pub subject: String,
    /// How the file was read, in words.
    pub read_as: String,
    /// How many terms or cells were compared.
    pub compared: u64,
    /// The terms or cells that were compared, in words.
    pub covered: String,
    /// How many numbers or cells are wrong.
    pub wrong: u64,
    /// Whether more than `wrong` cells may be wrong, as the colours of a picture do not show all.
    pub may_be_more_wrong: bool,
    /// How many whole numbers are right only as far as a spreadsheet has left their digits.
    pub rounded: u64,
    /// The first faults.
    pub faults: Vec<Fault>,
    /// The columns and the sections that hold numbers but were not compared.
    pub skipped: Vec<String>,
    /// The whole verdict as lines of text, with any one cause that explains all wrong numbers.
    pub lines: Vec<String>,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

impl Verdict {
    /// A verdict with nothing but its conclusion.
    pub(super) fn new(conclusion: Conclusion) -> Self {
        Self { agrees: conclusion == Conclusion::Agrees, conclusion, ..Self::default() }
    }

    /// The verdict on several entries of one file, if there are any: the worst, with the lines and
    /// the counts of all.
    pub(super) fn of_all(mut verdicts: Vec<Self>) -> Option<Self> {
        verdicts.sort_by_key(|verdict| verdict.conclusion);
        verdicts.into_iter().reduce(|mut all, next| {
            all.subject += &format!(", {}", next.subject);
            all.compared += next.compared;
            all.covered += &format!("; {}", next.covered);
            all.wrong += next.wrong;
            all.rounded += next.rounded;
            all.faults.extend(next.faults);
            all.lines.extend(next.lines);
            all
        })
    }

    /// Adds how the file was read and which of its parts were skipped, each with a line of text.
    pub(super) fn with_reading(mut self, read_as: String, skipped: Vec<String>) -> Self {
        self.lines.push(format!("it was read as {read_as}"));
        if !skipped.is_empty() {
            self.lines.push(format!("not compared: {}", skipped.join("; ")));
        }
        Self { read_as, skipped, ..self }
    }
}

/// What a [`Verdict`] comes to. A file with faults of several kinds gets the first that applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Conclusion {
    /// A number or a cell is wrong.
    Wrong,
    /// A whole number has lost digits, as in a spreadsheet.
    Rounded,
    /// A row or a cell is missing, repeated, or out of place.
    Misplaced,
    /// The numbers are right, but a strict check does not allow the file's form or its gaps.
    NotStrict,
    /// No cell of a picture differs, but its colours are too few to show one that did.
    #[default]
    Unconfirmed,
    /// All that the file holds is right, and nothing is missing.
    Agrees,
}

/// A number that is wrong, missing or out of place. A field that does not apply is `None`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// The number of the fault's line, if the file is a text.
    pub line: Option<u64>,
    /// The index of a term, in digits.
    pub index: Option<String>,
    /// The x of a cell.
    pub x: Option<i32>,
    /// The y of a cell.
    pub y: Option<i32>,
    /// The number or the colour that the file has.
    pub found: Option<String>,
    /// The number or the colour that the file should have.
    pub expected: Option<String>,
    /// The fault in words.
    pub message: String,
}
