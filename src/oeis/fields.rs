//! The first terms of a sequence in the fields of an OEIS entry: DATA, OFFSET and EXAMPLE.

use std::fmt;

use super::sequence::Sequence;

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
    /// The first antidiagonals of a game, for EXAMPLE. Other sequences have none.
    pub example: Vec<Vec<u128>>,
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
        let has_example = sequence.as_game().is_some() && first_index == 0;
        let lengths = (1..=EXAMPLE_ANTIDIAGONALS).filter(|_| has_example);
        let mut rest = terms;
        Self {
            terms: terms.iter().take_while(fits).copied().collect(),
            first_index,
            first_above_one,
            example: lengths.map_while(|length| Some(rest.split_off(..length)?.to_vec())).collect(),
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

fn joined(terms: &[u128], width: usize) -> String {
    Vec::from_iter(terms.iter().map(|term| format!("{term:width$}"))).join(SEPARATOR)
}

impl fmt::Display for EntryFields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "DATA\n{}\n\nOFFSET\n{}", self.data(), self.offset())?;
        let Some(greatest) = self.example.iter().flatten().max() else { return Ok(()) };
        let width = greatest.to_string().len();
        writeln!(f, "\nEXAMPLE\nThe antidiagonals T(d,0), T(d-1,1), ..., T(0,d) begin:")?;
        self.example.iter().try_for_each(|terms| writeln!(f, "  {};", joined(terms, width)))
    }
}
