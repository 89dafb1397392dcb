//! The one way in which a table is read.
//!
//! A [`Reading`] follows from the table's cells, the options, and a few plain facts about what is
//! [`Expected`]. [`choice`] makes it.

mod choice;
mod columns;
mod grid;
mod shape;

use std::ops::Range;

pub(crate) use self::grid::Placement;
use super::claim::{Claim, ClaimPlace, Quantity, Stop, Visitor};
use super::label::GridAxis;
use super::layout::Layout;
use super::naming::FileName;
use super::number;
use super::options::Basis;
use super::skipped::Part;
use super::table::{Extent, Table};
use crate::nimhof::{Size, Spiral};

/// The end of the rows of data, if they go on to the end of the file.
const END: u64 = u64::MAX;

/// The most terms in the head of a list, whose first row may have them all.
const MAX_HEAD_TERMS: u64 = 128;

/// All that a reading knows of the subject. None of it takes a computed value.
#[derive(Clone, Copy)]
pub(crate) struct Expected<'a> {
    pub kind: SubjectKind,
    /// The first index.
    pub offset: i64,
    /// The coordinate of a position that is its index, if the subject has positions.
    pub index_axis: Option<GridAxis>,
    /// Whether the subject is a game with both moves of Nim, so that no value stands twice in a row
    /// or in a column of its grid.
    pub has_nim_moves: bool,
    pub spiral: Option<Spiral>,
    /// Whether the subject is an entry that the OEIS prints as a triangle.
    pub is_triangle: bool,
    pub file_name: FileName<'a>,
    /// Whether the file calls its positions zeros.
    pub says_zeros: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SubjectKind {
    /// A sequence, of which a file can hold only terms.
    Sequence,
    /// A game without a view. A file may hold its terms, its grid or its positions.
    Game,
    /// An entry whose terms are 1 more than a game's. A file may hold its terms or its array.
    ShiftedGame,
    /// The positions of a game that have one value, asked for as a view of that game.
    Positions,
    /// One pile of each of a game's pairs: its coordinate, and its term at n = 0.
    Pile { axis: GridAxis, first_term: u32 },
}

impl Expected<'_> {
    fn has_grid(&self) -> bool {
        matches!(self.kind, SubjectKind::Game | SubjectKind::ShiftedGame)
    }

    /// The least x or y that a label may have.
    fn least_coordinate(&self) -> i32 {
        if self.spiral.is_some() { 1 - Size::MAX_SIDE as i32 } else { 0 }
    }
}

/// What the claims of a reading are about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Terms,
    /// The terms of a sieve, with their ratios.
    Ratios,
    /// The positions of a game that have a value.
    Positions {
        value: u32,
    },
    /// One pile of each of a game's pairs, at the pair's rank.
    Pile,
    /// The cells of a grid. `rows` is the axis that the row of a [`ClaimPlace`] is on.
    Grid {
        rows: GridAxis,
    },
    Boards,
}

/// What is declared about the gaps of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    Undeclared,
    /// The table may have no gap, as it is named as a b-file.
    Consecutive,
    /// The table's gaps are meant.
    Sparse,
}

#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub content: Content,
    pub layout: Layout,
    /// The rows that hold data, counted from 0. Any others are verified labels.
    data_rows: Range<u64>,
    /// Whether the options or the file leave no other layout.
    pub basis: Basis,
    pub spacing: Spacing,
    /// Whether the lines are an index that counts up and a term, between blanks.
    pub is_like_b_file: bool,
    /// The number that is added to each index. It is 0 but in the search for a shifted offset.
    pub shift: i64,
    /// The words that follow "it was read as" in the verdict.
    pub description: String,
}

impl Reading {
    /// A reading of all rows, which declares nothing.
    fn of_layout(content: Content, layout: Layout, description: String) -> Self {
        Self {
            content,
            layout,
            data_rows: 0..END,
            basis: Basis::Default,
            spacing: Spacing::Undeclared,
            is_like_b_file: false,
            shift: 0,
            description,
        }
    }

    /// Whether two readings make the same claims of a table.
    pub fn is_equivalent(&self, other: &Self) -> bool {
        (self.content, &self.layout, &self.data_rows)
            == (other.content, &other.layout, &other.data_rows)
    }

    /// The number of columns that are not compared. Under the header of pandas, the numbers of the
    /// rows do not count, as they are no data.
    pub fn skipped_count(&self) -> usize {
        let columns = self.layout.skipped_columns().map_or(&[][..], |columns| &columns.0);
        let is_row_numbers = |column: usize| column == 0 && self.data_rows.start > 0;
        columns.iter().filter(|&&(column, _)| !is_row_numbers(column)).count()
    }

    /// Whether a table's head may have fewer of these claims than the whole table has.
    pub fn goes_past_head(&self, table: &Table<'_>) -> bool {
        let cells = table.head.iter().map(|row| row.width() as u64);
        let is_long_list =
            matches!(self.layout, Layout::List { .. }) && cells.sum::<u64>() > MAX_HEAD_TERMS;
        is_long_list || !table.is_small
    }

    /// The number that the head of a table has at the index 0, if it is small and whole.
    pub fn first_term(&self, table: &Table<'_>) -> Option<u32> {
        let mut term = None;
        // A row that cannot be read just ends the search.
        let _ = self.visit(table, Extent::Head, &mut |claim: Claim<'_>| {
            if claim.place != ClaimPlace::of_term(0) || claim.quantity != Quantity::Value {
                return Ok(());
            }
            term = number::integer(claim.text);
            Err(Stop::Enough)
        });
        term?.try_into().ok()
    }

    /// Gives the visitor each claim, in the order of the file. Returns what was not read.
    pub fn visit(
        &self,
        table: &Table<'_>,
        extent: Extent,
        visit: &mut impl Visitor,
    ) -> Result<Vec<Part>, Stop> {
        let is_list_head = extent == Extent::Head && matches!(self.layout, Layout::List { .. });
        // The usual case gets a loop of its own, as a table may have millions of claims.
        if self.shift == 0 && !is_list_head {
            return self.layout.read(table, extent, &self.data_rows, visit);
        }
        let mut claims = 0;
        let mut visit_shifted: &mut dyn Visitor = &mut |claim: Claim<'_>| {
            claims += 1;
            if is_list_head && claims > MAX_HEAD_TERMS {
                return Err(Stop::Enough);
            }
            let place = ClaimPlace { index: claim.place.index + self.shift, ..claim.place };
            visit(Claim { place, ..claim })
        };
        self.layout.read(table, extent, &self.data_rows, &mut visit_shifted)
    }
}
