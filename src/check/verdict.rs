//! What a check found, as the library and the JSON give it.

use serde::Serialize;

/// The wrong numbers that are listed: enough to show a pattern, and few enough to read.
pub(super) const MAX_LISTED: usize = 5;

/// What the first line of a verdict ends in, if that is so.
pub(super) const EXCHANGED: &str = "x and y are exchanged";

/// The outcome of comparing a file with the mathematics.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The file, as it was named.
    pub file: String,
    /// Whether all that it holds is right, and nothing is missing.
    pub agrees: bool,
    /// What it was compared with.
    pub subject: String,
    /// How it was read.
    pub read_as: String,
    /// How many terms or cells were compared.
    pub compared: u64,
    /// Which ones those are.
    pub covered: String,
    /// How many numbers or cells are wrong.
    pub wrong: u64,
    /// How many whole numbers are right only as far as a spreadsheet has left their digits.
    pub rounded: u64,
    /// The first faults.
    pub faults: Vec<Fault>,
    /// The columns and the sections that hold numbers but were not compared.
    pub skipped: Vec<String>,
    /// All this in words, with any slip that explains it.
    pub lines: Vec<String>,
}

/// A number that is wrong, missing or out of place. What does not apply to it is `None`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// Its line in a text.
    pub line: Option<u64>,
    /// The index of a term, in digits.
    pub index: Option<String>,
    /// The x of a cell.
    pub x: Option<u32>,
    /// The y of a cell.
    pub y: Option<u32>,
    /// What the file has there.
    pub found: Option<String>,
    /// What it should have.
    pub expected: Option<String>,
    /// The fault in words.
    pub message: String,
}
