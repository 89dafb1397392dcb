//! The boards of 0, 1, 2, ... stones, one after another: A028933 and A028932.

use std::ops::RangeInclusive;

use super::kind::{BYTES_PER_TERM, Generator, Kind, MAX_CHUNK_TERMS};
use crate::error::Result;
use crate::mancala::{self, Board, MAX_INDEX, Rounding};

/// The order in which the holes of each board are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::oeis) enum Boards {
    FromFirstHole,
    FromLastHole,
}

impl Kind for Boards {
    /// The valid indices. The last lies on a board of 9 × 10^11 stones, which is within the limit
    /// of a board.
    fn indices(&self) -> RangeInclusive<u64> {
        0..=MAX_INDEX
    }

    fn fixed_bytes(&self, last: u64) -> u64 {
        (MAX_CHUNK_TERMS + max_holes(last)) * BYTES_PER_TERM
    }

    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64 {
        let holes = max_holes(*indices.end());
        let terms = indices.end() + 1 - indices.start();
        Rounding::MANCALA.range_cpu_nanos(1..=holes)
            + Board::NANOS_PER_HOLE * (terms + holes) as f64
    }

    fn start(&self, indices: RangeInclusive<u64>) -> Result<Box<dyn Generator>> {
        let (stones, first_index) = board_at(*indices.start())?;
        Ok(Box::new(BoardTerms { order: *self, stones, first_index }))
    }
}

/// An upper bound on the number of holes of the board that holds an index. The boards with up to k
/// holes have about 2k³/3π holes in all.
fn max_holes(index: u64) -> u64 {
    libm::cbrt(5.0 * index as f64) as u64 + 2
}

/// The stones of the board that holds an index, and the index of its first term.
fn board_at(index: u64) -> Result<(u64, u64)> {
    // The boards from f(k) stones up to f(k + 1) have k holes. The empty board has one too.
    let mut stones = 0;
    let mut first_index = 0;
    for (holes, next_f) in (1..).zip(mancala::f_range(2..=max_holes(index) + 1)?) {
        let boards = ((index - first_index) / holes).min(next_f as u64 - stones);
        stones += boards;
        first_index += boards * holes;
    }
    Ok((stones, first_index))
}

struct BoardTerms {
    order: Boards,
    /// The number of stones on the next board.
    stones: u64,
    first_index: u64,
}

impl Generator for BoardTerms {
    fn first_index(&self, _wanted: u64) -> u64 {
        self.first_index
    }

    fn advance(&mut self, remaining: RangeInclusive<u64>) -> Result<Vec<u128>> {
        let wanted = (remaining.end() + 1 - remaining.start()).min(MAX_CHUNK_TERMS);
        let mut terms = Vec::new();
        while (terms.len() as u64) < wanted {
            let start = terms.len();
            terms.extend(Board::new(self.stones)?.holes().iter().copied().map(u128::from));
            if self.order == Boards::FromLastHole {
                terms[start..].reverse();
            }
            self.stones += 1;
        }
        Ok(terms)
    }
}
