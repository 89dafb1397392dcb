//! Finds the position that some printed winning moves start from, which their text does not give.
//!
//! The position lies on the line of a move's rule, beyond the zero that the move reaches. No value
//! occurs twice within a move's length on such a line, so the printed value tells which cell it is.

use crate::check::Allowance;
use crate::nimhof::{Game, Move, RowTiles, Window};
use crate::read::{Unreadable, malformed};

/// The steps along the line that are searched first. Their number doubles from there.
const FIRST_STEPS: u32 = 16;

/// Finds the cell that has `value`, and from which the move `to` can be made.
pub(super) fn find_position(
    game: &Game,
    value: u32,
    to: Move,
    allowance: &Allowance<'_>,
) -> Result<(u32, u32), Unreadable> {
    if !game.rules().contains(&to.rule) {
        malformed!(
            "its first move is by {}, which is no rule of the game; correct it, or check the name given with --as",
            to.rule
        );
    }
    let (a, b) = to.rule.step();
    let before = |steps: u32| {
        let pile = |after: u32, part: i64| {
            u32::try_from(i64::from(after).checked_add(part.checked_mul(steps.into())?)?).ok()
        };
        pile(to.x, a).zip(pile(to.y, b))
    };
    let mut steps = FIRST_STEPS;
    loop {
        let positions: Vec<_> =
            (1..=steps.min(to.rule.bound().unwrap_or(steps))).map_while(before).collect();
        let (x, y) = positions.last().copied().unwrap_or((to.x, to.y));
        let window = Window::new(to.x.min(x)..=to.x.max(x), to.y.min(y)..=to.y.max(y))?;
        let estimate = RowTiles::estimate(game, window)?;
        allowance.spend(estimate.cpu_nanos)?;
        allowance.reserve(estimate.peak_bytes)?;
        let mut found = None;
        for tile in RowTiles::new(game, window) {
            if tile.get(to.x, to.y).is_some_and(|reached| reached != 0) {
                malformed!("its first move leads to no zero; correct it");
            }
            found = found.or(positions.iter().find(|&&(x, y)| tile.get(x, y) == Some(value)));
        }
        match found {
            Some(&position) => return Ok(position),
            None if positions.len() == steps as usize => steps *= 2,
            None => malformed!("no position with its value has its first move; correct them"),
        }
    }
}
