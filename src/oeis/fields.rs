//! The first terms of a sequence in the fields of an OEIS entry: DATA, OFFSET and EXAMPLE.

use std::fmt;

use super::entry::Entry;
use super::sequence::Sequence;
use super::view::View;
use crate::nimhof::{RowsOf, Spiral};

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
    /// The rows of EXAMPLE: the first antidiagonals of a game, rows of a triangle, or the middle of
    /// a spiral from its top. Other sequences have none.
    pub example: Vec<Vec<u128>>,
    example_layout: Option<ExampleLayout>,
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
        let layout = ExampleLayout::of(sequence).filter(|_| first_index == sequence.offset());
        Self {
            terms: terms.iter().take_while(fits).copied().collect(),
            first_index,
            first_above_one,
            example: layout.map_or(Vec::new(), |layout| layout.rows(terms)),
            example_layout: layout,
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

/// How the first terms are laid out in EXAMPLE.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ExampleLayout {
    /// Rows of 1, 2, 3, ... terms, under a heading.
    Triangle(&'static str),
    Spiral(Spiral),
}

impl ExampleLayout {
    fn of(sequence: &Sequence) -> Option<Self> {
        if let Some(spiral) = sequence.array().and_then(|(game, _)| game.spiral()) {
            return Some(Self::Spiral(spiral));
        }
        Some(Self::Triangle(match sequence.view() {
            _ if sequence.entry().is_some_and(Entry::is_triangle) => "Triangle T(n,k) begins:",
            Some(View::Antidiagonals) => "The antidiagonals T(d,0), T(d-1,1), ..., T(0,d) begin:",
            Some(View::Triangle) => "The rows T(x,0), T(x,1), ..., T(x,x) begin:",
            _ => return None,
        }))
    }

    /// The whole rows or rings that some first terms fill.
    fn rows(self, mut terms: &[u128]) -> Vec<Vec<u128>> {
        let Self::Spiral(spiral) = self else {
            let lengths = 1..=EXAMPLE_ANTIDIAGONALS;
            return lengths.map_while(|length| Some(terms.split_off(..length)?.to_vec())).collect();
        };
        let radius = spiral.ring_of_number(terms.len() as u64).checked_sub(1);
        let Some(Ok(region)) = radius.map(|radius| spiral.within(radius)) else {
            return Vec::new();
        };
        let order = region.by(RowsOf::Grid);
        let row = |y| order.columns(y).map(|x| terms[spiral.number_of((x, y)) as usize]).collect();
        order.rows().rev().map(row).collect()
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
        if let Some(ExampleLayout::Triangle(heading)) = self.example_layout {
            writeln!(f, "\nEXAMPLE\n{heading}")?;
            return self
                .example
                .iter()
                .try_for_each(|row| writeln!(f, "  {};", joined(row, width)));
        }
        writeln!(
            f,
            "\nEXAMPLE\nThe spiral begins in the middle, goes right, and turns anticlockwise:"
        )?;
        // The rows are centred, for which half a cell must be a whole number of characters.
        let width = (width + SEPARATOR.len()).next_multiple_of(2);
        for row in &self.example {
            let indent = (self.example.len() - row.len()) * width / 2;
            let cells = String::from_iter(row.iter().map(|term| format!("{term:width$}")));
            writeln!(f, "{:indent$}{cells}", "")?;
        }
        Ok(())
    }
}
