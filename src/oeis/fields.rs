//! The first terms of a sequence in the fields of an OEIS entry: DATA, OFFSET and EXAMPLE.

use std::fmt;

use super::entry::Entry;
use super::sequence::Sequence;
use super::view::View;

/// The length of DATA that the OEIS's style sheet asks for.
const MAX_DATA_CHARS: usize = 260;
const SEPARATOR: &str = ", ";
/// The number of antidiagonals in EXAMPLE: as many as the NimHof entries show.
const EXAMPLE_ANTIDIAGONALS: usize = 13;

/// The fields of the OEIS's form that follow from a sequence's terms. `Display` writes the three
/// fields under their headings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntryFields {
    /// The first terms, as many as fit into DATA.
    pub terms: Vec<u128>,
    /// The index of the first term.
    pub first_index: u64,
    /// The place of the first term above 1, counted from 1, if one was found.
    pub first_above_one: Option<u64>,
    /// The rows of EXAMPLE: the first antidiagonals of a game, or rows of a triangle. Other
    /// sequences have none.
    pub example: Vec<Vec<u128>>,
    /// The line above those rows.
    example_heading: &'static str,
}

impl EntryFields {
    /// The most terms that the fields need, which is the number in EXAMPLE. DATA has room for
    /// fewer, even if each has one digit.
    pub(crate) const MAX_TERMS: u64 =
        (EXAMPLE_ANTIDIAGONALS * (EXAMPLE_ANTIDIAGONALS + 1) / 2) as u64;

    /// Makes the fields from the first terms that are shown, which start at `first_index`.
    pub(crate) fn new(
        sequence: &Sequence,
        first_index: u64,
        terms: &[u128],
        first_above_one: Option<u64>,
    ) -> Self {
        let mut chars = 0;
        let fits = |term: &&u128| {
            chars += term.to_string().len() + SEPARATOR.len();
            chars - SEPARATOR.len() <= MAX_DATA_CHARS
        };
        let example_heading =
            example_heading(sequence).filter(|_| first_index == sequence.offset());
        let has_example = example_heading.is_some();
        let lengths = (1..=EXAMPLE_ANTIDIAGONALS).filter(|_| has_example);
        let mut rest = terms;
        Self {
            terms: terms.iter().take_while(fits).copied().collect(),
            first_index,
            first_above_one,
            example: lengths.map_while(|length| Some(rest.split_off(..length)?.to_vec())).collect(),
            example_heading: example_heading.unwrap_or_default(),
        }
    }

    /// The DATA field: the terms, separated by a comma and a space.
    pub fn data(&self) -> String {
        joined(&self.terms, 0)
    }

    /// The OFFSET field, such as `0,4`. The second number is 1 if no term is above 1.
    pub fn offset(&self) -> String {
        format!("{},{}", self.first_index, self.first_above_one.unwrap_or(1))
    }
}

/// The line above the example of a sequence, if it has one.
fn example_heading(sequence: &Sequence) -> Option<&'static str> {
    if sequence.entry().is_some_and(Entry::is_triangle) {
        return Some("Triangle T(n,k) begins:");
    }
    match sequence.view()? {
        View::Antidiagonals => Some("The antidiagonals T(d,0), T(d-1,1), ..., T(0,d) begin:"),
        View::Triangle => Some("The rows T(x,0), T(x,1), ..., T(x,x) begin:"),
        _ => None,
    }
}

fn joined(terms: &[u128], width: usize) -> String {
    Vec::from_iter(terms.iter().map(|term| format!("{term:width$}"))).join(SEPARATOR)
}

impl fmt::Display for EntryFields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "DATA\n{}\n\nOFFSET\n{}", self.data(), self.offset())?;
        let Some(greatest) = self.example.iter().flatten().max() else { return Ok(()) };
        let width = greatest.to_string().len();
        writeln!(f, "\nEXAMPLE\n{}", self.example_heading)?;
        self.example.iter().try_for_each(|terms| writeln!(f, "  {};", joined(terms, width)))
    }
}
