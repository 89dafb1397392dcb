//! The boards of Mancala solitaire, or Tchoukaillon, that can be cleared.
//!
//! Sowing hole j takes its j stones, and adds one to each hole before it and to the store. For any
//! i < j, the stones past hole i thus fall by i + 1. So on a board that can be cleared they are a
//! multiple of i + 1, which leaves one choice for each hole in turn.

use super::ones::count_ones;
use crate::count::require_within;
use crate::error::Result;

/// The one board with a given number of stones that can be cleared.
///
/// ```
/// let board = nimsieve::mancala::Board::new(10)?;
/// assert_eq!(board.holes(), [0, 1, 1, 3, 5]);
/// assert_eq!(board.sow(), Some(5));
/// assert!(board.stones_onward().eq([10, 10, 9, 8, 5]));
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    stones: u64,
    holes: Vec<u32>,
}

impl Board {
    /// The most stones on a board. Such a board has 1.8 million holes.
    pub const MAX_STONES: u64 = 1_000_000_000_000;

    /// The approximate time to compute one hole.
    pub(crate) const NANOS_PER_HOLE: f64 = 6.0;

    /// Computes the board of `stones` stones.
    pub fn new(stones: u64) -> Result<Self> {
        Self::require_stones(stones)?;
        let mut holes = Vec::new();
        let mut left = stones;
        for hole in 1.. {
            let in_hole = left % (hole + 1);
            holes.push(in_hole as u32);
            left -= in_hole;
            if left == 0 {
                break;
            }
        }
        holes.shrink_to_fit();
        Ok(Self { stones, holes })
    }

    pub(crate) fn require_stones(stones: u64) -> Result<()> {
        require_within("the number of stones", stones, 0..=Self::MAX_STONES)
    }

    /// How many holes the board of a valid number of stones has.
    pub(crate) fn hole_count(stones: u64) -> u64 {
        // Hole k is used from f(k) stones on, and the empty board is written with one.
        count_ones(stones).unwrap_or(1)
    }

    /// The total number of stones on the board.
    pub fn stones(&self) -> u64 {
        self.stones
    }

    /// The stones in each hole, from hole 1 to the last that has any. The empty board is `[0]`, as
    /// in A028933.
    pub fn holes(&self) -> &[u32] {
        &self.holes
    }

    /// The hole to sow: the first that holds as many stones as its number. Sowing it leaves the
    /// board of one stone fewer. The empty board has no such hole.
    pub fn sow(&self) -> Option<u32> {
        (1..).zip(&self.holes).find(|&(hole, &stones)| stones == hole).map(|(hole, _)| hole)
    }

    /// The stones in each hole and beyond. For a board of f(k) stones, read from hole k back to
    /// hole 1, these are k rounded up to a multiple of k - 1, then of k - 2, and so on.
    pub fn stones_onward(&self) -> impl Iterator<Item = u64> + Clone {
        self.holes.iter().scan(self.stones, |left, &in_hole| {
            let onward = *left;
            *left -= u64::from(in_hole);
            Some(onward)
        })
    }
}
