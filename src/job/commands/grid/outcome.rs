//! The outcome of `grid`, and its text.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use crate::job::results::json;
use crate::job::results::moves::write_winning_moves;
use crate::nimhof::{Comparison, DifferingCell, Extent, Game, Position, Shape, Summary, Window};

/// The summary of a grid, and any position that was asked about.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GridOutcome {
    /// The game.
    #[serde(flatten, serialize_with = "json::game")]
    pub game: Game,
    /// The rectangle around the cells that the summary covers.
    #[serde(flatten, serialize_with = "json::window")]
    pub window: Window,
    /// Which cells of that rectangle the summary covers.
    #[serde(skip_serializing_if = "Shape::is_square")]
    pub shape: Shape,
    /// The radius of those cells, if they are whole rings of a spiral.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<u32>,
    /// The greatest value, the number of zeros and the sum of the cells.
    #[serde(flatten)]
    pub summary: Summary,
    /// The position that was asked about, if any.
    #[serde(flatten)]
    pub position: Option<Position>,
    /// The comparison with another game, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub versus: Option<Versus>,
    /// Whether the text shows the summary.
    #[serde(skip)]
    pub(in crate::job) shows_summary: bool,
}

impl GridOutcome {
    /// The outcome of a job that has only the summary of some cells, and prints nothing.
    pub(in crate::job) fn new(game: &Game, extent: Extent, summary: Summary) -> Self {
        Self {
            game: game.clone(),
            window: extent.region().window(),
            shape: extent.shape(),
            radius: if let Extent::Radius(radius, _) = extent { Some(radius) } else { None },
            summary,
            position: None,
            versus: None,
            shows_summary: false,
        }
    }
}

/// A second game, and how the first differs from it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Versus {
    /// The second game.
    #[serde(flatten, serialize_with = "json::game")]
    pub game: Game,
    /// How the games differ on the window.
    #[serde(flatten)]
    pub comparison: Comparison,
}

impl Display for GridOutcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.shows_summary {
            writeln!(f, "{}", self.summary)?;
        }
        if let Some(versus) = &self.versus {
            write_comparison(f, versus.comparison)?;
        }
        let Some(position) = &self.position else { return Ok(()) };
        writeln!(f, "value {}", position.value)?;
        write_winning_moves(f, (position.x.into(), position.y.into()), &position.winning_moves)
    }
}

fn write_comparison(f: &mut Formatter<'_>, comparison: Comparison) -> fmt::Result {
    writeln!(f, "differing {}", comparison.differing)?;
    if let Some(DifferingCell { x, y, values: [value, other] }) = comparison.first {
        writeln!(f, "first ({x},{y}): {value} versus {other}")?;
    }
    writeln!(f, "zeros differing {}", comparison.zeros_differing)
}
