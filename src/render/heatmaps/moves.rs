//! The marks of `--at` on a heatmap: a box on the position, a shade on each cell that it can move
//! to, and a ring on each zero among those.

use super::style::HeatmapStyle;
use crate::nimhof::{Cell, MovesFrom, Position, saturated};
use crate::render::figure::frame::Frame;
use crate::render::figure::legend::{Legend, Symbol};
use crate::render::figure::marker::{MIN_REACH, Marker, rimmed_curve};
use crate::render::figure::scene::{Mark, Point, Rect, Scene};
use crate::render::{BLACK, Rgb};

/// The radius of a ring around a small cell, in cells. It passes just outside the cell's corners.
const OUTER_RING_CELLS: f32 = 0.8;
/// The reach of a mark inside a large cell, in cells. It keeps clear of a number there.
const INNER_MARK_CELLS: f32 = 0.42;
/// The side from which a cell is large, in ems. A ring around it would hide its neighbours.
const LARGE_CELL_EMS: f32 = 1.0;

/// The colour of a cell that a move reaches. It stands out on white, and among strong colours.
const PALE_SHADE: Rgb = [200, 215, 235];
/// Its colour among the faded cells of `--highlight`.
const DARK_SHADE: Rgb = [105, 115, 135];
/// The most cells a side at which cells are shaded. In a journal's column they are then 1 point wide.
const MAX_SHADED_SIDE: u32 = 200;
/// The side of the square in which a shaded cell keeps its own colour, in cells.
const KEPT_COLOUR_CELLS: f32 = 0.5;
/// The side of that square if it holds a number.
const KEPT_NUMBERED_CELLS: f32 = 0.8;

/// The cells in reach of a position, which are found as the rows stream by.
pub(super) struct Shading {
    pub colour: Rgb,
    moves: MovesFrom,
    kept_cells: f32,
    /// The centre of each shaded cell, with any colour that it keeps inside.
    cells: Vec<(Point, Option<Rgb>)>,
}

impl Shading {
    /// A shading without cells yet, or `None` if cells are too small to be seen.
    pub fn new(style: &HeatmapStyle<'_>, position: &Position) -> Option<Self> {
        let is_faded = !style.highlight.is_empty() && !style.is_plain();
        (style.size().longer_side() <= MAX_SHADED_SIDE).then(|| Self {
            colour: if is_faded { DARK_SHADE } else { PALE_SHADE },
            moves: MovesFrom::cell(&style.games[0], (position.x, position.y)),
            kept_cells: if style.has_numbers { KEPT_NUMBERED_CELLS } else { KEPT_COLOUR_CELLS },
            cells: Vec::new(),
        })
    }

    /// Whether a cell of some colour is shaded. A black zero stays black, and has a ring.
    pub fn covers(&self, cell: Cell, colour: Rgb) -> bool {
        colour != BLACK && self.moves.to_cell(cell).is_some()
    }

    pub fn add(&mut self, centre: Point, kept_colour: Option<Rgb>) {
        self.cells.push((centre, kept_colour));
    }

    /// Draws the shades on cells whose side is `cell` pixels.
    pub fn draw(&self, scene: &mut Scene, cell: f32) {
        for &((x, y), kept_colour) in &self.cells {
            let square = |side: f32| Rect::new(x - side / 2.0, y - side / 2.0, side, side);
            scene.add(Mark::Fill(square(cell), self.colour));
            let inside = square(self.kept_cells * cell);
            scene.marks.extend(kept_colour.map(|colour| Mark::Fill(inside, colour)));
        }
    }
}

/// A legend with the keys of the marks added.
pub(super) fn with_keys(legend: Legend, position: &Position, style: &HeatmapStyle<'_>) -> Legend {
    let Position { x, y, value, .. } = position;
    let text = if style.arrangement.extent.shape().has_numbered_rows() {
        format!("$T = {value}$ at $n = {}$, $k = {y}$", x + y)
    } else {
        format!("$T({x},{y}) = {value}$")
    };
    let mut legend = legend.with("position", Symbol::Marker(Marker::Box, BLACK), &text);
    if let Some(shading) = Shading::new(style, position) {
        legend = legend.with("reached", Symbol::Swatch(shading.colour), "one move away");
    }
    match position.winning_moves.len() {
        0 => legend,
        1 => legend.with("moves", Symbol::Marker(Marker::Ring, BLACK), "winning move"),
        _ => legend.with("moves", Symbol::Marker(Marker::Ring, BLACK), "winning moves"),
    }
}

pub(super) fn draw(
    scene: &mut Scene,
    frame: &Frame,
    style: &HeatmapStyle<'_>,
    position: &Position,
) {
    let metrics = &frame.metrics;
    let centre = |x, y| style.centre(frame, style.arrangement.order.place((x, y)));
    let cell = style.cell_side(frame);
    let (ring_cells, box_cells) = if style.has_numbers || cell >= LARGE_CELL_EMS * metrics.em {
        (INNER_MARK_CELLS, INNER_MARK_CELLS)
    } else {
        (OUTER_RING_CELLS, 0.5)
    };
    let radius = (ring_cells * cell).max(MIN_REACH * metrics.em);
    let box_reach = (box_cells * cell).max(MIN_REACH * metrics.em);
    let start = centre(position.x, position.y);

    for to in &position.winning_moves {
        let (x, y) = (saturated(to.x), saturated(to.y));
        if !style.arrangement.region().contains((x, y)) {
            scene
                .notes
                .push(format!("the winning move to ({},{}) leads out of the picture", to.x, to.y));
            continue;
        }
        let end = centre(x, y);
        // A line would strike out the numbers on its way.
        if let Some(line) =
            box_to_ring(start, box_reach, end, radius).filter(|_| !style.has_numbers)
        {
            scene.marks.extend(rimmed_curve(line, BLACK, metrics));
        }
        scene.marks.extend(Marker::Ring.marks(end, (radius, radius), BLACK, metrics));
    }
    scene.marks.extend(Marker::Box.marks(start, (box_reach, box_reach), BLACK, metrics));
}

/// The part of the line between two points that lies outside a box around the first and a ring
/// around the second, if there is such a part.
fn box_to_ring(from: Point, box_reach: f32, to: Point, radius: f32) -> Option<Vec<Point>> {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let leaves_box = box_reach / across.abs().max(down.abs());
    let enters_ring = 1.0 - radius / libm::hypotf(across, down);
    let at = |part: f32| (from.0 + part * across, from.1 + part * down);
    (leaves_box < enters_ring).then(|| vec![at(leaves_box), at(enters_ring)])
}
