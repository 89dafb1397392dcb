//! The moves of bounded rules in the [`search`](super::search). Each leads to one cell, and so
//! rules out one y: that from which it reaches the zero of an earlier column.

use crate::nimhof::{Game, Rule};

/// Stands for the y in a column before the first. No move reaches it.
const NO_COLUMN: i64 = i64::MIN / 2;

/// The y of one value in the latest columns, as far back as the single moves reach.
pub(super) struct RecentColumns {
    /// The columns and the rows by which each move leads back.
    moves: Vec<(usize, i64)>,
    /// The y of column x is at x modulo the length, which is a power of two.
    ring: Vec<i64>,
    x: usize,
}

impl RecentColumns {
    /// `None` if no single move leads from one of the columns `0..=last_x` to another.
    pub fn new(game: &Game, last_x: u64) -> Option<Self> {
        let moves = single_moves(game, last_x);
        Some(Self { ring: vec![NO_COLUMN; ring_length(&moves)?], moves, x: 0 })
    }

    pub fn bytes(game: &Game, last_x: u64) -> u64 {
        (ring_length(&single_moves(game, last_x)).unwrap_or(0) * size_of::<i64>()) as u64
    }

    /// The y that the moves rule out in the current column. Some may be negative.
    #[inline(always)]
    pub fn ruled_out(&self) -> impl Iterator<Item = i64> {
        let mask = self.ring.len() - 1;
        self.moves.iter().map(move |&(a, b)| self.ring[self.x.wrapping_sub(a) & mask] + b)
    }

    /// Records the y of the current column, and moves to the next.
    #[inline(always)]
    pub fn push(&mut self, y: usize) {
        let mask = self.ring.len() - 1;
        self.ring[self.x & mask] = y as i64;
        self.x += 1;
    }
}

/// The moves of the bounded rules that lead from one column to another.
pub(super) fn single_moves(game: &Game, last_x: u64) -> Vec<(usize, i64)> {
    let moves = game.essential_rules().flat_map(Rule::single_moves);
    moves.filter(|&(a, _)| (1..=last_x as i64).contains(&a)).map(|(a, b)| (a as usize, b)).collect()
}

fn ring_length(moves: &[(usize, i64)]) -> Option<usize> {
    moves.iter().map(|&(a, _)| a.next_power_of_two()).max()
}
