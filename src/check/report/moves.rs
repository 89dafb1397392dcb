//! Finds the position that some printed winning moves start from, which their text does not give.
//!
//! The position lies on the line of a move's rule, beyond the zero that the move reaches. No value
//! occurs twice on such a line, so the printed value tells which cell it is.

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
    let before = |steps: u32| {
        let pile = |after: u32, part: u32| after.saturating_add(part.saturating_mul(steps));
        (pile(to.x, to.rule.a()), pile(to.y, to.rule.b()))
    };
    let mut steps = FIRST_STEPS;
    loop {
        let (x, y) = before(steps);
        let window = Window::new(to.x..=x, to.y..=y)?;
        allowance.spend(RowTiles::cpu_nanos(game, window.bounding_grid()))?;
        allowance.reserve(RowTiles::peak_bytes(game, window.bounding_grid()))?;
        for tile in RowTiles::new(game, window) {
            if tile.get(to.x, to.y).is_some_and(|reached| reached != 0) {
                malformed!("its first move leads to no zero; correct it");
            }
            let has_value = |&(x, y): &(u32, u32)| tile.get(x, y) == Some(value);
            if let Some(position) = (1..=steps).map(before).find(has_value) {
                return Ok(position);
            }
        }
        steps *= 2;
    }
}
