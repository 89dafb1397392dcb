//! Two games compared cell by cell, as their rows stream by side by side.

use std::borrow::Borrow;

use fearless_simd::{Level, dispatch};

use super::estimate::Estimate;
use super::grid::{Grid, RowTiles};
use super::summary::Summary;
use crate::error::Result;
use crate::nimhof::{Game, Region, RowOrder, RowsOf};

/// How the values of two games differ on a window.
///
/// ```
/// use nimsieve::nimhof::{Comparison, Size};
/// use nimsieve::oeis::game;
///
/// let found = Comparison::new(&game("A307296")?, &game("wythoff")?, Size::square(20)?)?;
/// let first = found.first.unwrap();
/// assert_eq!((found.differing, first.x, first.y, first.values), (237, 4, 3, [7, 2]));
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The number of cells whose values differ.
    pub differing: u64,
    /// The first cell that differs: in the row of least y, the one of least x.
    pub first: Option<DifferingCell>,
    /// The number of cells that are zeros in only one of the games.
    pub zeros_differing: u64,
}

/// A cell at which two games differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct DifferingCell {
    /// The cell's x.
    pub x: i32,
    /// The cell's y.
    pub y: i32,
    /// The cell's value in the first game, and in the second.
    pub values: [u32; 2],
}

impl Comparison {
    /// Compares two games on a [`Size`](crate::nimhof::Size), a [`Window`](crate::nimhof::Window)
    /// or a [`Region`]. Neither grid is kept.
    pub fn new(game: &Game, other: &Game, cells: impl Into<Region>) -> Result<Self> {
        let games = [game, other];
        let mut tiles =
            ComparedTiles::new(games, ComparedTiles::fastest_order(games, cells.into()))?;
        let mut comparison = Self::default();
        while let Some(tile) = tiles.advance() {
            comparison.merge(tile.comparison);
        }
        Ok(comparison)
    }

    /// Adds the comparison of other cells to this one.
    pub(crate) fn merge(&mut self, other: Self) {
        self.differing += other.differing;
        self.zeros_differing += other.zeros_differing;
        self.first = self.first.into_iter().chain(other.first).min_by_key(|cell| (cell.y, cell.x));
    }
}

/// How the two values of a cell are related. A picture colours a cell by the number of its variant.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CellRelation {
    BothZero,
    OnlyFirstZero,
    OnlySecondZero,
    Equal,
    FirstGreater,
    SecondGreater,
}

impl CellRelation {
    /// The number of the relation between two values.
    #[inline(always)]
    fn number_of(first: u32, second: u32) -> u32 {
        let [with_zero, without_zero] = if first == second {
            [Self::BothZero, Self::Equal]
        } else if first > second {
            [Self::OnlySecondZero, Self::FirstGreater]
        } else {
            [Self::OnlyFirstZero, Self::SecondGreater]
        }
        .map(|relation| relation as u32);
        if first.min(second) == 0 { with_zero } else { without_zero }
    }
}

/// Some rows of two games, compared.
pub(crate) struct ComparedTile {
    /// The number of each cell's [`CellRelation`].
    pub relations: Grid,
    /// The summary of the first game's values.
    pub summary: Summary,
    pub comparison: Comparison,
}

impl Borrow<Grid> for ComparedTile {
    /// The cells that a picture shows.
    fn borrow(&self) -> &Grid {
        &self.relations
    }
}

/// The row-tiles of two games, cut to the same rows and compared.
pub(crate) struct ComparedTiles {
    games: [WaitingRows; 2],
}

/// One game's row-tiles, and its rows that the other game has not reached yet.
struct WaitingRows {
    tiles: RowTiles,
    waiting: Option<Grid>,
}

impl WaitingRows {
    /// The rows that wait, after a little work if none did. Returns `None` after the last row.
    fn fill(&mut self) -> Option<&mut Grid> {
        if self.waiting.as_ref().is_none_or(|rows| rows.values().is_empty()) {
            self.waiting = self.tiles.advance();
        }
        self.waiting.as_mut()
    }
}

impl ComparedTiles {
    pub fn new(games: [&Game; 2], order: RowOrder) -> Result<Self> {
        let [first, second] = games.map(|game| {
            RowTiles::in_order(game, order).map(|tiles| WaitingRows { tiles, waiting: None })
        });
        Ok(Self { games: [first?, second?] })
    }

    /// The order in which two games are compared soonest. A game that raises y is slow by rows.
    pub fn fastest_order(games: [&Game; 2], region: Region) -> RowOrder {
        let nanos = |order| Self::estimate(games, order).map_or(f64::INFINITY, |it| it.cpu_nanos);
        let [by_y, by_x] = [RowsOf::Grid, RowsOf::TransposedGrid].map(|rows| region.by(rows));
        if nanos(by_x) < nanos(by_y) { by_x } else { by_y }
    }

    /// The cost of two games side by side.
    pub fn estimate(games: [&Game; 2], order: RowOrder) -> Result<Estimate> {
        let [first, second] = games.map(|game| RowTiles::estimate(game, order));
        let (mut both, second) = (first?, second?);
        both.cpu_nanos += second.cpu_nanos;
        both.bytes = both.bytes.plus(second.bytes);
        Ok(both)
    }

    /// Does a little work, and returns the next rows. There are none while a game has none ready.
    pub fn advance(&mut self) -> Option<ComparedTile> {
        let [first, second] = &mut self.games;
        let (first, second) = rayon::join(|| first.fill(), || second.fill());
        let (first, second) = first.zip(second)?;
        let rows = first.rows().len().min(second.rows().len());
        let (mut relations, others) = (first.take_rows(rows), second.take_rows(rows));
        let summary = relations.summary();
        let comparison = dispatch!(Level::new(), _simd => compare(&mut relations, &others));
        self.games[1].tiles.recycle(others);
        Some(ComparedTile { relations, summary, comparison })
    }

    /// Takes back the memory of a tile.
    pub fn recycle(&mut self, tile: ComparedTile) {
        self.games[0].tiles.recycle(tile.relations);
    }

    /// The memory held now.
    pub fn bytes(&self) -> u64 {
        self.games.iter().map(|game| game.tiles.bytes()).sum()
    }

    /// The share of the work that is done.
    pub fn fraction_done(&self) -> f64 {
        self.games[0].tiles.fraction_done().midpoint(self.games[1].tiles.fraction_done())
    }
}

/// Compares the same rows of two games, and replaces each value of `tile` by its relation's number.
#[inline(always)]
fn compare(tile: &mut Grid, others: &Grid) -> Comparison {
    let mut comparison = Comparison::default();
    for (row, other_row) in tile.numbered_rows().zip(others.rows()) {
        let (mut differing, mut zeros_differing) = (0u32, 0u32);
        for (&value, &other) in row.values.iter().zip(other_row) {
            differing += u32::from(value != other);
            zeros_differing += u32::from((value == 0) != (other == 0));
        }
        let mut cells = row.cells().zip(other_row);
        let first =
            (differing > 0).then(|| cells.find(|&((_, value), &other)| value != other)).flatten();
        let first = first.map(|((column, value), &other)| {
            let (x, y) = tile.order().cell(column, row.number);
            DifferingCell { x, y, values: [value, other] }
        });
        let (differing, zeros_differing) = (differing.into(), zeros_differing.into());
        comparison.merge(Comparison { differing, first, zeros_differing });
    }
    for (value, &other) in tile.values_mut().iter_mut().zip(others.values()) {
        *value = CellRelation::number_of(*value, other);
    }
    comparison
}
