//! The size of a tile, and the moves of a game in the coordinates of the tiles, in which no part is
//! negative.

use super::seen::{LANES, Run};

/// Antidiagonals in a tile. A longer tile shares the cost of fetching its lines among more cells,
/// but draws its values from more words.
pub(in crate::nimhof) const TILE_DEPTH: usize = 64;

/// The values of a tile, by antidiagonal and then by row.
pub(super) type TileValues = [Run; TILE_DEPTH];

/// One step of an unbounded rule: `a` columns and `b` rows back.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub a: u32,
    pub b: u32,
}

impl Step {
    pub fn is_parallel_to(self, other: Self) -> bool {
        u64::from(self.a) * u64::from(other.b) == u64::from(self.b) * u64::from(other.a)
    }
}

/// How far back a single move leads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SingleMove {
    pub rows: usize,
    pub antidiagonals: usize,
}

impl SingleMove {
    /// The least move that leads as far back as each of some moves, in both directions.
    pub fn covering<'a>(moves: impl IntoIterator<Item = &'a Self>) -> Self {
        moves.into_iter().fold(Self::default(), |all, one| Self {
            rows: all.rows.max(one.rows),
            antidiagonals: all.antidiagonals.max(one.antidiagonals),
        })
    }

    /// Whether the move leads from some cell of a tile to another cell of it.
    pub fn is_near(&self) -> bool {
        self.rows < LANES && self.antidiagonals < TILE_DEPTH
    }
}
