//! One line of the grid as a sequence, or a band of neighbouring lines.

use std::fmt;
use std::ops::RangeInclusive;

use crate::error::Result;
use crate::nimhof::{Game, RowTiles, Window};

/// The cells that are computed for a run. More make fewer and longer runs.
const RUN_CELLS: u64 = 1 << 20;

/// A straight line of cells, from n = 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Line {
    /// T(n,y).
    Row(u32),
    /// T(x,n).
    Column(u32),
    /// T(n,n).
    Diagonal,
}

impl Line {
    /// The y of a row, or the x of a column.
    pub fn number(self) -> Option<u32> {
        match self {
            Self::Row(number) | Self::Column(number) => Some(number),
            Self::Diagonal => None,
        }
    }

    /// The row or column so many further on.
    pub(crate) fn shifted(self, by: u32) -> Self {
        match self {
            Self::Row(y) => Self::Row(y.saturating_add(by)),
            Self::Column(x) => Self::Column(x.saturating_add(by)),
            Self::Diagonal => self,
        }
    }

    /// `row`, `column` or `diagonal`.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Row(_) => "row",
            Self::Column(_) => "column",
            Self::Diagonal => "diagonal",
        }
    }
}

/// As `T(n,3)`.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Row(y) => format!("T(n,{y})"),
            Self::Column(x) => format!("T({x},n)"),
            Self::Diagonal => "T(n,n)".into(),
        })
    }
}

/// Some terms of neighbouring lines, as a window on a game. It is turned to be tall, which takes
/// the least memory.
pub(crate) struct Band {
    pub game: Game,
    pub window: Window,
    /// How the first line lies in the window.
    lie: Line,
}

impl Band {
    /// The terms `n` of `line` and of `more` lines after it.
    pub fn new(game: &Game, line: Line, more: u32, n: RangeInclusive<u64>) -> Result<Self> {
        let narrow = |n: &u64| u32::try_from(*n).unwrap_or(u32::MAX);
        let n = narrow(n.start())..=narrow(n.end());
        let Some(first) = line.number() else {
            return Ok(Self { game: game.clone(), window: Window::new(n.clone(), n)?, lie: line });
        };
        let numbers = first..=first.saturating_add(more);
        let (window, lie) = match numbers.end() <= n.end() {
            true => (Window::new(numbers, n)?, Line::Column(first)),
            false => (Window::new(n, numbers)?, Line::Row(first)),
        };
        Ok(Self { game: if lie == line { game.clone() } else { game.transposed() }, window, lie })
    }

    pub fn terms(self) -> BandTerms {
        BandTerms { tiles: RowTiles::new(&self.game, self.window.bounding_grid()), band: self }
    }
}

/// A band's terms in runs. No cell is kept.
pub(crate) struct BandTerms {
    pub tiles: RowTiles,
    band: Band,
}

impl BandTerms {
    /// The next terms of each line, perhaps none.
    pub fn step(&mut self) -> Option<Vec<Vec<u32>>> {
        let Band { window, lie, .. } = self.band;
        let ((left, top), size) = (window.corner(), window.size());
        let lines = match lie {
            Line::Row(_) => size.height(),
            Line::Column(_) => size.width(),
            Line::Diagonal => 1,
        };
        let (mut terms, mut cells) = (vec![Vec::new(); lines as usize], 0);
        while let Some(tile) = (cells < RUN_CELLS).then(|| self.tiles.step()).flatten() {
            for (y, row) in (tile.top()..).zip(tile.rows()).filter(|&(y, _)| y >= top) {
                match lie {
                    Line::Row(_) => terms[(y - top) as usize].extend(&row[left as usize..]),
                    Line::Column(_) => terms
                        .iter_mut()
                        .zip(&row[left as usize..])
                        .for_each(|(line, &value)| line.push(value)),
                    Line::Diagonal => terms[0].push(row[y as usize]),
                }
            }
            cells += tile.values().len() as u64;
            self.tiles.recycle(tile);
        }
        (cells > 0).then_some(terms)
    }
}
