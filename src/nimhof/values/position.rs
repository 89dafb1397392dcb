//! One position: its value, and the moves that win from it.
//!
//! The value and the moves are picked from the row-tiles of the grid up to the position, as those
//! stream by.

use crate::error::Result;
use crate::nimhof::{Game, Grid, RowTiles, Rule, Window};

/// A move to a zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The size of pile x after the move.
    pub x: u32,
    /// The size of pile y after the move.
    pub y: u32,
    /// The rule that allows the move.
    pub rule: Rule,
}

/// A position with its value.
///
/// ```
/// let position = nimsieve::nimhof::Position::new(&nimsieve::oeis::game("nim")?, 5, 3)?;
/// let win = position.winning_moves[0];
/// assert_eq!((position.value, win.x, win.y), (6, 3, 3));
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The size of pile x.
    pub x: u32,
    /// The size of pile y.
    pub y: u32,
    /// The Sprague-Grundy value T(x,y).
    pub value: u32,
    /// Every zero that is one move away, by rising y. A zero has none.
    pub winning_moves: Vec<Move>,
}

impl Position {
    /// Finds the value and the winning moves of (x, y). The grid up to there is computed, but not
    /// kept.
    pub fn new(game: &Game, x: u32, y: u32) -> Result<Self> {
        let mut position = Self::unknown(x, y);
        RowTiles::new(game, Window::new(0..=x, 0..=y)?)
            .for_each(|tile| position.read_tile(game, &tile));
        Ok(position)
    }

    /// A position whose value and moves are still to come from [`read_tile`](Self::read_tile).
    pub(crate) fn unknown(x: u32, y: u32) -> Self {
        Self { x, y, value: 0, winning_moves: Vec::new() }
    }

    /// Updates the value and the winning moves from the next rows of the grid up to the position.
    pub(crate) fn read_tile(&mut self, game: &Game, tile: &Grid) {
        let rules: Vec<_> = game.essential_rules().collect();
        for (y, row) in (tile.top()..).zip(tile.rows()) {
            // The last row is that of the position.
            self.value = row[self.x as usize];
            for &rule in &rules {
                let taken_from_y = self.y - y;
                // The multiples of the rule that lead into this row.
                let steps = match taken_from_y.checked_div(rule.b()) {
                    Some(steps) if taken_from_y > 0 && taken_from_y.is_multiple_of(rule.b()) => {
                        steps..=steps
                    }
                    None if taken_from_y == 0 => 1..=self.x,
                    _ => continue,
                };
                let reached =
                    steps.map_while(|steps| self.x.checked_sub(rule.a().checked_mul(steps)?));
                for x in reached.filter(|&x| row[x as usize] == 0) {
                    if self.winning_moves.iter().all(|known| (known.x, known.y) != (x, y)) {
                        self.winning_moves.push(Move { x, y, rule });
                    }
                }
            }
        }
    }
}
