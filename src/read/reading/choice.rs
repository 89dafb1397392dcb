//! Chooses the [`Reading`] of a table.
//!
//! If no option gives the table's [`Shape`], [`shape`] finds it from the cells. [`columns`] and
//! [`grid`] then make the layout of that shape.

use super::{Content, Expected, Reading, Spacing, SubjectKind, columns, grid, shape};
use crate::read::layout::Layout;
use crate::read::options::{Basis, LayoutOptions, Shape};
use crate::read::table::{Origin, Table};
use crate::read::{Unreadable, malformed, number};

impl Reading {
    pub fn new(
        table: &Table<'_>,
        expected: &Expected<'_>,
        options: &LayoutOptions,
    ) -> Result<Self, Unreadable> {
        let (shape, shape_basis) = match &options.shape {
            Some(shape) => (shape.clone(), Basis::Declared),
            None if options.is_transposed || options.is_by_antidiagonals => {
                (shape::of_grid(table, expected), Basis::Default)
            }
            None => shape::of(table, expected),
        };
        if matches!(shape, Shape::Grid(_)) && !expected.has_grid() {
            malformed!(
                "it shows a grid, but should hold a sequence; name a game with --as, without a view such as --zeros or that word in the file's name"
            );
        }
        let mut reading = match shape {
            Shape::List => Self::of_list(table, expected),
            Shape::Columns(header) => columns::reading(table, expected, &header)?,
            Shape::Grid(labels) => grid::reading(table, expected, labels, options)?,
        };
        if shape_basis == Basis::Declared {
            reading.basis = Basis::Declared;
        }
        let has_index_and_term = table.header.is_none() && reading.content == Content::Terms;
        if expected.file_name.is_b_file() && has_index_and_term {
            reading.spacing = Spacing::Consecutive;
        } else if options.is_sparse {
            reading.spacing = Spacing::Sparse;
        }
        Ok(reading)
    }

    fn of_list(table: &Table<'_>, expected: &Expected<'_>) -> Self {
        let first_number = number::integer(table.head[0].first());
        // Papers and entries often leave out the pair of n = 0.
        let lacks_first_pair = match expected.kind {
            SubjectKind::Pile { first_term, .. } => first_number != Some(first_term.into()),
            _ => false,
        };
        let first = table.offset.unwrap_or(if lacks_first_pair { 1 } else { expected.offset });
        let description = match &table.origin {
            Origin::Entry(Some(number)) => format!("the terms of the entry {number}"),
            Origin::Entry(None) => "the terms of an entry".into(),
            _ if first == expected.offset => "a list of terms".into(),
            _ => format!("a list of terms from the index {first}"),
        };
        Self::of_layout(Content::Terms, Layout::List { first }, description)
    }
}
