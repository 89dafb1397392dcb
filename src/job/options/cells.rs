//! The options by which `grid` and `gallery` choose their cells, checked into an [`Extent`].

use crate::count::{grouped, largest_that_fits, require_option_within};
use crate::error::{Refusal, Result, refuse};
use crate::job::memory::budget::Budget;
use crate::nimhof::{Estimate, Extent, Game, RowTiles, RowsOf, Shape, Size, Spiral, Window};
use crate::oeis::game_name;

/// The most work in a size that a refusal suggests, in nanoseconds of one core. A user who follows
/// the advice should not have to wait for minutes.
const MAX_SUGGESTED_NANOS: f64 = 30e9;

/// The options as they were typed.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::job) struct CellOptions {
    pub size: Option<Size>,
    pub window: Option<Window>,
    pub shape: Option<Shape>,
    pub radius: Option<u32>,
}

/// The options that spell out an extent, as a recorded command does.
impl From<Extent> for CellOptions {
    fn from(extent: Extent) -> Self {
        let none = Self::default();
        match extent {
            Extent::Size(size) => Self { size: Some(size), ..none },
            Extent::Window(window, _) => Self { window: Some(window), ..none },
            Extent::Radius(radius, _) => Self { radius: Some(radius), ..none },
            Extent::Triangle(size, shape) => Self { size: Some(size), shape: Some(shape), ..none },
        }
    }
}

impl CellOptions {
    /// The cells of some games. What the options leave open is taken from `default`.
    pub fn check(self, games: &[&Game], default: Extent) -> Result<Extent, Refusal> {
        let spiral = games[0].spiral();
        if let Some(other) = games.iter().find(|game| game.spiral() != spiral) {
            let [first, other] = [games[0], other].map(game_name);
            refuse!("games" => "{first} and {other} are played on different cells; name games that are all on one spiral, or all on none");
        }
        let extent = match spiral {
            _ if self == Self::default() => default,
            Some(spiral) => self.of_spiral(spiral, default)?,
            None => self.of_piles(default)?,
        };
        require_within_limits(games, extent)?;
        Ok(extent)
    }

    fn of_spiral(self, spiral: Spiral, default: Extent) -> Result<Extent, Refusal> {
        if self.size.is_some() {
            refuse!(unusable "size" => "--size counts from a corner, and a spiral has a centre; use --radius, or a --window");
        }
        if !self.shape.unwrap_or_default().is_square() {
            refuse!(unusable "shape" => "a spiral has no first antidiagonals to make a triangle of; drop --shape");
        }
        match (self.radius, self.window) {
            (None, None) => Ok(default),
            (None, Some(window)) => Ok(Extent::Window(window, Some(spiral))),
            (Some(radius), None) => {
                require_option_within("radius", radius, 0..=Spiral::MAX_RADIUS.into())?;
                Ok(Extent::Radius(radius, spiral))
            }
            (Some(_), Some(_)) => {
                refuse!(unusable "radius", "window" => "--radius and --window each choose the cells; drop one of them")
            }
        }
    }

    fn of_piles(self, default: Extent) -> Result<Extent, Refusal> {
        if self.radius.is_some() {
            refuse!(unusable "radius" => "--radius is for a game on a spiral; add \"on spiral\" to the game, or use --size");
        }
        let size = self.size.unwrap_or(default.region().window().size());
        match (self.window, self.shape.unwrap_or_default()) {
            (None, Shape::Square) => Ok(Extent::Size(size)),
            (None, shape) if size.width() == size.height() => Ok(Extent::Triangle(size, shape)),
            (None, shape) => {
                refuse!(unusable "size", "shape" => "--shape {shape} has as many rows as columns; give --size one number, which counts the antidiagonals")
            }
            (Some(window), Shape::Square) => {
                if window.corner().0 < 0 || window.corner().1 < 0 {
                    refuse!("window" => "a pile cannot be negative; start --window at 0 or later");
                }
                if self.size.is_some() && !Window::from(size).contains(window.far_corner()) {
                    refuse!(unusable "window", "size" => "--window {window} reaches outside --size {size}; drop --size, or move the window");
                }
                Ok(Extent::Window(window, None))
            }
            (Some(_), shape) => {
                refuse!(unusable "shape", "window" => "--shape {shape} has the first antidiagonals, and --window is a rectangle; drop one of them")
            }
        }
    }
}

/// Refuses cells that are past a limit in some game, with the size of some that are not.
pub(in crate::job) fn require_within_limits(
    games: &[&Game],
    extent: Extent,
) -> Result<(), Refusal> {
    let Err(error) = estimates_within_limits(games, extent) else { return Ok(()) };
    // Half of the memory is left for the pictures and tables.
    let max_bytes = Budget::available().bytes / 2;
    let is_easy = |estimate: &Estimate| {
        estimate.bytes.most <= max_bytes && estimate.cpu_nanos <= MAX_SUGGESTED_NANOS
    };
    if let Some(spiral) = extent.spiral() {
        let limit = grouped(Spiral::MAX_RADIUS);
        let radius = grouped(spiral.radius_of(extent.region()));
        refuse!("window" => "--window reaches the radius {radius}, past the limit of {limit}; move it nearer to the centre");
    }
    let fits = |side| {
        let square = Size::from_counts(side, side).map(Extent::Size);
        let estimates = square.and_then(|square| estimates_within_limits(games, square));
        estimates.is_ok_and(|estimates| estimates.iter().all(is_easy))
    };
    let side = largest_that_fits(Size::MAX_SIDE.into(), fits).unwrap_or(1);
    refuse!(extent.option().0 => "{error}, such as --size {side}");
}

/// The cost of some cells in each of some games. Cells past a limit are refused.
fn estimates_within_limits(games: &[&Game], extent: Extent) -> Result<Vec<Estimate>> {
    let region = extent.region();
    let estimate = |game: &&Game| {
        // Whether a game's rules are too large depends on the order of the cells.
        RowTiles::estimate(game, region.by(RowsOf::TransposedGrid))?;
        if extent.shape().has_numbered_rows() {
            RowTiles::estimate(game, region.by(RowsOf::Antidiagonals))?;
        }
        RowTiles::estimate(game, region.by(RowsOf::Grid))?.within_limit()
    };
    games.iter().map(estimate).collect()
}
