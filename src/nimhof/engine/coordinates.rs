//! The coordinates in which the engine works, and the rows of a polygon in them.
//!
//! The engine needs rules without a negative part. Every game has them in some coordinates: with
//! (x + y, y) for (x, y), the queens' `[-1,1]` becomes `[0,1]`. In the other modules of the engine,
//! x, y, a and b are meant in these coordinates.

use std::ops::Range;

use crate::nimhof::Rule;
use crate::nimhof::dependencies::{never_rises, outermost_forms};
use crate::nimhof::polygon::{LinearForm, Piles, Polygon};

/// A column and a row for each position. The determinant of the two forms is 1 or -1, so each
/// column and row is exactly one position, if negative piles count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::nimhof) struct Coordinates {
    pub column: LinearForm,
    pub row: LinearForm,
}

impl Coordinates {
    /// The grid's own columns and rows.
    pub const ROWS: Self = Self { column: LinearForm::X, row: LinearForm::Y };
    /// The antidiagonals as rows, each by rising y.
    pub const ANTIDIAGONALS: Self = Self { column: LinearForm::Y, row: LinearForm::SUM };

    /// Coordinates that no move of some rules raises, with small coefficients. They have the rows
    /// of `preferred` if that can be. The rules must be in order.
    pub(super) fn for_rules(rules: &[Rule], preferred: Self) -> Self {
        let is_valid = |form: &LinearForm| never_rises(*form, rules);
        let (x, y) = (LinearForm::X, LinearForm::Y);
        // Each candidate for the row comes with the forms that may be its column, once some
        // multiple of the row is added.
        let simple = [(preferred.row, preferred.column), (y, x), (LinearForm::SUM, y), (x, y)];
        let simplest = simple.into_iter().find(|(row, _)| is_valid(row));
        let (row, neighbour) = simplest.unwrap_or_else(|| simplest_between(rules));
        let columns = [neighbour, -neighbour].map(|start| least_valid(start, row, rules));
        let column = columns.into_iter().flatten().min_by_key(|form| form.p + form.q);
        Self { column: column.expect("a game that ends leaves room beside a valid form"), row }
    }

    /// The position in a column and a row.
    pub fn position(self, column: i64, row: i64) -> Piles {
        let (c, r) = (self.column, self.row);
        let determinant = c.p * r.q - c.q * r.p;
        (determinant * (r.q * column - c.q * row), determinant * (c.p * row - r.p * column))
    }

    /// Whether the other coordinates have the same rows, and run along them in the same direction.
    pub fn has_rows_of(self, other: Self) -> bool {
        self.row == other.row && self.position(1, 0) == other.position(1, 0)
    }
}

/// The simplest form that no move raises, and a Farey neighbour of it. This is the descent of the
/// Stern-Brocot tree. Neither x nor y may be such a form.
fn simplest_between(rules: &[Rule]) -> (LinearForm, LinearForm) {
    let [near_x, near_y] = outermost_forms(rules);
    // Positive if the second form lies nearer to y than the first.
    let turn = |from: LinearForm, to: LinearForm| from.p * to.q - from.q * to.p;
    let (mut low, mut high) = (LinearForm::X, LinearForm::Y);
    loop {
        let middle = low.plus(1, high);
        // Each branch takes all steps in its direction at once.
        if turn(middle, near_x) > 0 {
            low = low.plus((turn(low, near_x) - 1) / turn(near_x, high), high);
        } else if turn(near_y, middle) > 0 {
            high = high.plus((turn(near_y, high) - 1) / turn(low, near_y), low);
        } else {
            return (middle, low);
        }
    }
}

/// `start` plus the least multiple of `row` such that no move raises it, and it is never negative.
fn least_valid(start: LinearForm, row: LinearForm, rules: &[Rule]) -> Option<LinearForm> {
    let steps = || rules.iter().map(|rule| rule.step()).chain([(1, 0), (0, 1)]);
    let needed = |step| start.at(step).checked_div_euclid(row.at(step)).map(|times| -times);
    let form = start.plus(steps().filter_map(needed).max()?, row);
    steps().all(|step| form.at(step) >= 0).then_some(form)
}

/// The cells of a polygon, row by row in some coordinates.
#[derive(Clone)]
pub(in crate::nimhof) struct RowSpans {
    pub rows: Range<usize>,
    /// The sides that bound the columns, as `per_column * column + per_row * row <= max`.
    sides: Vec<[i128; 3]>,
}

impl RowSpans {
    pub fn new(polygon: &Polygon, coordinates: Coordinates) -> Self {
        let sides = polygon.sides().iter().map(|side| {
            let gain = |column, row| side.form.at(coordinates.position(column, row));
            [gain(1, 0), gain(0, 1), side.max].map(i128::from)
        });
        let (along_rows, sides): (Vec<_>, _) = sides.partition(|&[per_column, ..]| per_column == 0);
        let holds = |&row: &i64| {
            along_rows.iter().all(|&[_, per_row, max]| per_row * i128::from(row) <= max)
        };
        // The range may have a row too many at either end.
        let ends = polygon.range(coordinates.row).and_then(|rows| {
            Some(rows.clone().find(holds)? as usize..rows.rev().find(holds)? as usize + 1)
        });
        Self { rows: ends.unwrap_or_default(), sides }
    }

    /// The columns of the cells in a row. A thin polygon may have none in some of its rows.
    #[inline]
    pub fn columns(&self, row: usize) -> Range<usize> {
        if !self.rows.contains(&row) {
            return 0..0;
        }
        let (mut first, mut last) = (0, i128::MAX);
        for &[per_column, per_row, max] in &self.sides {
            let room = max - per_row * row as i128;
            // Most sides need no division, which is slow at this width.
            match per_column {
                1 => last = last.min(room),
                -1 => first = first.max(-room),
                2.. => last = last.min(room.div_euclid(per_column)),
                _ => first = first.max(-room.div_euclid(-per_column)),
            }
        }
        if first <= last { first as usize..last as usize + 1 } else { 0..0 }
    }
}
