//! The cells on which some wanted cells depend.
//!
//! While every move takes from the piles, these cells fill the rectangle from (0,0) to the far
//! corner. A rule such as `[-1,1]` leads out of that rectangle, and tilts one of its sides.

use super::polygon::{HalfPlane, LinearForm, Piles, Polygon};
use super::{Game, Rule};
use crate::count::grouped;
use crate::error::{Result, refuse};

/// The greatest pile that a move may reach. A cell then has fewer than 2^28 moves, and so the
/// engine can hold its value.
const MAX_PILE: i64 = 4_000_000;

/// A polygon that holds some wanted cells, and that no move leaves.
#[derive(Clone)]
pub(super) struct Dependencies {
    pub cells: Polygon,
    /// The rules that make a move from some cell.
    pub rules: Vec<Rule>,
}

impl Dependencies {
    /// The dependencies of the cells in `wanted`, whose corners must be cells.
    pub fn of(game: &Game, wanted: &Polygon) -> Result<Self> {
        if game.spiral().is_some() {
            refuse!("a spiral has no rows that start at a pile of 0; read it in its own order");
        }
        let is_negative = |pile| wanted.range(pile).is_some_and(|range| *range.start() < 0);
        if is_negative(LinearForm::X) || is_negative(LinearForm::Y) {
            refuse!("a pile cannot be negative; choose cells with x and y from 0");
        }
        // More rules reach more cells, from which yet more rules may move.
        let mut rules = Vec::new();
        loop {
            let cells = closed_under(&rules, wanted)?;
            let can_move = |rule: &Rule| can_take(rule.step(), &cells);
            let moving: Vec<_> = game.essential_rules().filter(can_move).collect();
            if moving.len() == rules.len() {
                return Ok(Self { cells, rules });
            }
            rules = moving;
        }
    }
}

/// Whether a step can be taken from some cell of a polygon that holds, with each cell, all those
/// with smaller piles.
pub(super) fn can_take((a, b): Piles, cells: &Polygon) -> bool {
    cells.contains((a.max(0), b.max(0)))
}

/// Whether no move of some rules raises a form.
pub(super) fn never_rises(form: LinearForm, rules: &[Rule]) -> bool {
    rules.iter().all(|rule| form.at(rule.step()) >= 0)
}

/// The forms that no move raises, and that lie nearest to x and to y. Every form between the two
/// has that property too. The rules must be in order.
pub(super) fn outermost_forms(rules: &[Rule]) -> [LinearForm; 2] {
    let near_x = match rules.last().map(|rule| rule.step()) {
        Some((a @ ..0, b)) => LinearForm { p: b, q: -a },
        _ => LinearForm::X,
    };
    let near_y = match rules.first().map(|rule| rule.step()) {
        Some((a, b @ ..0)) => LinearForm { p: -b, q: a },
        _ => LinearForm::Y,
    };
    [near_x, near_y]
}

/// The positions at which no form that never rises is greater than it is on `wanted`.
fn closed_under(rules: &[Rule], wanted: &Polygon) -> Result<Polygon> {
    let [near_x, near_y] = outermost_forms(rules);
    // The sum matters when whole antidiagonals are wanted.
    let sum = Some(LinearForm::SUM).filter(|&sum| never_rises(sum, rules));
    let forms = [near_x, near_y].into_iter().chain(sum);
    let sides: Vec<_> = forms.map(|form| HalfPlane { form, max: wanted.max(form) }).collect();
    let greatest_pile = |weight: fn(LinearForm) -> i64| {
        let bounds = sides.iter().filter_map(|side| side.max.checked_div(weight(side.form)));
        bounds.min().unwrap_or(i64::MAX)
    };
    let (x, y) = (greatest_pile(|form| form.p), greatest_pile(|form| form.q));
    if x.max(y) > MAX_PILE {
        refuse!(
            "moves from these cells reach a pile of {}, past the limit of {}; ask for fewer cells",
            grouped(x.max(y) as u64),
            grouped(MAX_PILE as u64)
        );
    }
    let whole = Polygon::rectangle(0..=x, 0..=y);
    Ok(sides.into_iter().fold(whole, |cells, side| cells.cut(side.form, side.max)))
}
