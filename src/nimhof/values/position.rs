//! One position: its value, and the moves that win from it.
//!
//! The value and the moves are picked from the cells on which the position depends, as those
//! stream by.

use std::collections::HashSet;

use super::unordered::{CellChunk, Cells, UnorderedCells};
use crate::error::Result;
use crate::nimhof::engine::Strip;
use crate::nimhof::spiral::rings::RingChunk;
use crate::nimhof::{Cell, Game, Region, Rule, Spiral, Window, saturated};

/// A move to a zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The size of pile x after the move, or the cell's x on a spiral.
    pub x: i64,
    /// The size of pile y after the move, or the cell's y on a spiral.
    pub y: i64,
    /// The rule that allows the move.
    pub rule: Rule,
}

/// The moves from one position.
pub(crate) struct MovesFrom {
    from: (i64, i64),
    rules: Vec<Rule>,
    /// Any spiral, with the number of the position's cell.
    spiral: Option<(Spiral, u64)>,
}

impl MovesFrom {
    /// The moves from two piles, in a game that is not on a spiral.
    pub fn piles(game: &Game, from: (i64, i64)) -> Self {
        Self { from, rules: game.essential_rules().collect(), spiral: None }
    }

    pub fn cell(game: &Game, (x, y): Cell) -> Self {
        let spiral = game.spiral().map(|spiral| (spiral, spiral.number_of((x, y))));
        Self { spiral, ..Self::piles(game, (x.into(), y.into())) }
    }

    /// The move to two piles, by the first rule that allows it, if any does.
    #[inline]
    pub fn to_piles(&self, (x, y): (i64, i64)) -> Option<Move> {
        let taken = (self.from.0 - x, self.from.1 - y);
        let allows = |rule: &&Rule| {
            rule.takes(taken) || (self.spiral.is_some() && rule.takes((-taken.0, -taken.1)))
        };
        self.rules.iter().find(allows).map(|&rule| Move { x, y, rule })
    }

    /// The move to a cell, which on a spiral must be an earlier one.
    pub fn to_cell(&self, (x, y): Cell) -> Option<Move> {
        let is_earlier = self.spiral.is_none_or(|(spiral, own)| spiral.number_of((x, y)) < own);
        self.to_piles((x.into(), y.into())).filter(|_| is_earlier)
    }
}

/// A position with its value.
///
/// ```
/// let position = nimsieve::nimhof::Position::new(&nimsieve::oeis::game("nim")?, 5, 3)?;
/// let win = position.winning_moves[0];
/// assert_eq!((position.value, win.x, win.y), (6, 3, 3));
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Position {
    /// The size of pile x.
    pub x: i32,
    /// The size of pile y.
    pub y: i32,
    /// The Sprague-Grundy value T(x,y).
    pub value: u32,
    /// Every zero that is one move away, by rising y. A zero has none.
    pub winning_moves: Vec<Move>,
}

impl Position {
    /// Finds the value and the winning moves of (x, y). The cells on which it depends are computed,
    /// but not kept.
    pub fn new(game: &Game, x: impl Into<i64>, y: impl Into<i64>) -> Result<Self> {
        let cell = (saturated(x.into()), saturated(y.into()));
        let mut position = Self::unknown(cell);
        let cells = UnorderedCells::new(game, Self::region(game, cell)?)?;
        cells.for_each(|chunk| position.read(game, &chunk));
        Ok(position)
    }

    /// The region that is scanned for a position.
    pub(crate) fn region(game: &Game, (x, y): Cell) -> Result<Region> {
        match game.spiral() {
            Some(spiral) => spiral.within(spiral.ring_of((x, y))),
            None => Ok(Window::new(x.min(0)..=x, y.min(0)..=y)?.into()),
        }
    }

    /// A position whose value and moves are still to come from [`read`](Self::read).
    pub(crate) fn unknown((x, y): Cell) -> Self {
        Self { x, y, value: 0, winning_moves: Vec::new() }
    }

    /// Updates the value and the winning moves from the next cells of a region that holds the
    /// position.
    pub(crate) fn read(&mut self, game: &Game, chunk: &CellChunk) {
        match &chunk.0 {
            Cells::Strip(strip, _) => self.read_strip(game, strip),
            Cells::Rings(rings, _) => self.read_rings(game, rings),
        }
        // A zero that several rules reach keeps the first of them.
        self.winning_moves.sort_by_key(|to| (to.y, to.rule));
        let mut seen = HashSet::new();
        self.winning_moves.retain(|to| seen.insert((to.x, to.y)));
    }

    fn read_rings(&mut self, game: &Game, chunk: &RingChunk) {
        let own_number = chunk.spiral.number_of((self.x, self.y));
        let moves = MovesFrom::cell(game, (self.x, self.y));
        for ((number, value), (cell, _)) in chunk.numbered().zip(chunk.cells()) {
            if number == own_number {
                self.value = value;
            } else if value == 0 {
                self.winning_moves.extend(moves.to_cell(cell));
            }
        }
    }

    fn read_strip(&mut self, game: &Game, strip: &Strip) {
        let from = (self.x.into(), self.y.into());
        self.value = strip.get(from).unwrap_or(self.value);
        let line = strip.coordinates.row;
        let (first, end) = (strip.lines.start as i64, strip.lines.end as i64);
        for rule in game.essential_rules() {
            let (a, b) = rule.step();
            let most = i64::from(rule.most_steps(self.x as u32, self.y as u32));
            // The numbers of steps that lead into the lines of this strip.
            let steps = match (most > 0).then(|| line.at((a, b))) {
                Some(descent @ 1..) => {
                    let steps_to = |target: i64| (line.at(from) - target).div_euclid(descent);
                    (steps_to(end) + 1).max(1)..=steps_to(first).min(most)
                }
                Some(_) if (first..end).contains(&line.at(from)) => 1..=most,
                _ => continue,
            };
            let reached = steps.map(|steps| (from.0 - steps * a, from.1 - steps * b));
            let zeros = reached.filter(|&to| strip.get(to) == Some(0));
            self.winning_moves.extend(zeros.map(|(x, y)| Move { x, y, rule }));
        }
    }
}
