//! The moves of bounded rules.
//!
//! The rule `[a,b]<=n` is n *single moves*, each by one fixed step. Such a move needs no line. It
//! rules out just the value of the cell that it reaches, which is in the same tile or in a finished
//! one. [`FinishedTiles`] keeps those, and [`SingleMoves`] lays their values out for the kernel.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::geometry::{SingleMove, TILE_DEPTH, TileValues};
use super::seen::{LANES, Word};
use super::strips::{Order, StripPlan};

/// What stands in for the value of a cell that is not computed. It is in no word that a cell takes.
pub(super) const NO_VALUE: u32 = (1 << 28) - Word::BITS;

/// The values of the finished tiles that a single move can still reach.
pub(super) struct FinishedTiles {
    order: Order,
    /// How many lines of the strips a move can lead back.
    reach: usize,
    /// The tiles, by their first line in the strips and then by their place along it.
    tiles: Mutex<BTreeMap<(usize, usize), Arc<TileValues>>>,
}

impl FinishedTiles {
    pub fn new(plan: &StripPlan) -> Self {
        Self { order: plan.order, reach: plan.reach_of_singles(), tiles: Mutex::default() }
    }

    fn tiles(&self) -> MutexGuard<'_, BTreeMap<(usize, usize), Arc<TileValues>>> {
        self.tiles.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn key(&self, top: usize, first: usize) -> (usize, usize) {
        match self.order {
            Order::Rows => (top, first),
            Order::Antidiagonals => (first, top),
        }
    }

    /// Keeps the tile that starts at row `top` and antidiagonal `first`.
    pub fn insert(&self, top: usize, first: usize, values: &TileValues) {
        let values = Arc::new(*values);
        self.tiles().insert(self.key(top, first), values);
    }

    /// Drops the tiles that no move reaches from the strips' line `line` or a later one.
    pub fn keep_for(&self, line: usize) {
        let lines_in_tile = if self.order == Order::Rows { LANES } else { TILE_DEPTH };
        let first_reached = line.saturating_sub(self.reach);
        let mut tiles = self.tiles();
        *tiles = tiles.split_off(&(first_reached / lines_in_tile * lines_in_tile, 0));
    }

    pub fn bytes(&self) -> usize {
        self.tiles().len() * size_of::<TileValues>()
    }
}

/// A rectangle of rows and antidiagonals, placed relative to the tile that is being filled.
struct Patch {
    /// The move from the tile's first cell to the patch's first.
    back: SingleMove,
    rows: usize,
    antidiagonals: usize,
    /// The index of its first cell in [`SingleMoves::values`].
    start: usize,
}

/// The cells that the single moves from one tile reach.
///
/// The first patch is the tile, with a margin for all near moves. Each far move has a patch of its
/// own. A patch is stored by antidiagonal, so the cells that a move reaches from one antidiagonal
/// are consecutive.
pub(super) struct SingleMoves {
    patches: Vec<Patch>,
    /// The distance from one antidiagonal of a patch to the next.
    stride: usize,
    /// The values in the patches. The tile's own cells have [`NO_VALUE`].
    values: Vec<u32>,
    /// For each of those cells, the bit of its value in the current word, or 0.
    bits: Vec<Word>,
    /// For each move, the index of the cell that it reaches from the tile's first.
    targets: Vec<usize>,
    /// The index of the tile's first cell.
    own: usize,
}

impl SingleMoves {
    pub fn new(moves: &[SingleMove]) -> Self {
        let (near, far): (Vec<_>, Vec<_>) = moves.iter().copied().partition(SingleMove::is_near);
        let margin = SingleMove::covering(&near);
        let stride = LANES + margin.rows;
        let own = margin.antidiagonals * stride + margin.rows;
        let antidiagonals = TILE_DEPTH + margin.antidiagonals;
        let mut patches = vec![Patch { back: margin, rows: stride, antidiagonals, start: 0 }];
        let mut length = antidiagonals * stride;
        let mut targets: Vec<_> =
            near.iter().map(|back| own - back.antidiagonals * stride - back.rows).collect();
        for back in far {
            patches.push(Patch { back, rows: LANES, antidiagonals: TILE_DEPTH, start: length });
            targets.push(length);
            length += TILE_DEPTH * stride;
        }
        Self { patches, stride, values: vec![0; length], bits: vec![0; length], targets, own }
    }

    /// Copies the values that the moves reach from the tile at row `top` and antidiagonal `first`.
    /// That tile is not among the finished ones, and nor is any that has no cells.
    pub fn fetch(&mut self, finished: &FinishedTiles, top: usize, first: usize) {
        self.values.fill(NO_VALUE);
        for patch in &self.patches {
            for rows in pieces(top, patch.back.rows, patch.rows, LANES) {
                let back = patch.back.antidiagonals;
                for antidiagonals in pieces(first, back, patch.antidiagonals, TILE_DEPTH) {
                    let key = finished.key(rows.tile, antidiagonals.tile);
                    let Some(tile) = finished.tiles().get(&key).cloned() else { continue };
                    let start = patch.start + antidiagonals.in_patch * self.stride + rows.in_patch;
                    let lines = self.values[start..].chunks_mut(self.stride);
                    for (to, from) in lines.zip(&tile[antidiagonals.in_tile]) {
                        to[..rows.in_tile.len()].copy_from_slice(&from[rows.in_tile.clone()]);
                    }
                }
            }
        }
    }

    /// Turns the values into their bits in a word. The tile's own cells get no bit yet.
    #[inline(always)]
    pub fn select_word(&mut self, word: u32) {
        for (bit, value) in self.bits.iter_mut().zip(&self.values) {
            *bit = Word::from(value / Word::BITS == word) << (value % Word::BITS);
        }
    }

    /// For each move, the bits of the cells that it reaches from the tile's antidiagonal `t`.
    #[inline(always)]
    pub fn reached_from(&self, t: usize) -> impl Iterator<Item = &[Word]> {
        let bits = &self.bits[t * self.stride..];
        self.targets.iter().map(move |&target| &bits[target..target + LANES])
    }

    /// The bits of the tile's own antidiagonal `t`.
    #[inline(always)]
    pub fn own_bits(&mut self, t: usize) -> &mut [Word] {
        &mut self.bits[self.own + t * self.stride..][..LANES]
    }
}

/// The part of a patch that lies in one tile, along the rows or along the antidiagonals.
struct PatchPiece {
    /// The tile's first row or antidiagonal.
    tile: usize,
    in_tile: Range<usize>,
    in_patch: usize,
}

/// Cuts the `length` numbers from `origin - back` on at the multiples of `tile_length`. Negative
/// numbers are left out.
fn pieces(
    origin: usize,
    back: usize,
    length: usize,
    tile_length: usize,
) -> impl Iterator<Item = PatchPiece> {
    let (first, end) = (origin.saturating_sub(back), (origin + length).saturating_sub(back));
    (first / tile_length..end.div_ceil(tile_length)).map(move |number| {
        let tile = number * tile_length;
        let start = first.max(tile);
        let in_tile = start - tile..(end - tile).min(tile_length);
        PatchPiece { tile, in_tile, in_patch: start + back - origin }
    })
}
