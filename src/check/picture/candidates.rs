//! The views that a picture's size, edges and background allow. No value is computed for them.

use super::provenance::Provenance;
use super::reading::Vote;
use super::view::{PixelView, Twist};
use crate::nimhof::{Extent, Game, Shape, Size, Spiral, Window};
use crate::read::picture::Picture;
use crate::render::Origin;
use crate::render::heatmaps::arrangement::{Arrangement, Transposition};

/// The tenths of the changes of colour that must lie on the edges of cells for an enlargement to be
/// likely, and of a background that must have one colour. The rest may be stray pixels.
const MIN_REGULAR_TENTHS: u64 = 9;

/// The number of rows in which a background is sampled. A wrong shape shows in nearly all.
const SAMPLED_ROWS: usize = 32;

/// The fewest antidiagonals of a triangle that a picture does not record. Around a smaller one, the
/// background is a single cell, which could as well be a wrong value.
const MIN_UNRECORDED_ANTIDIAGONALS: u32 = 3;

/// Every view worth trying, the plainest first.
pub(super) fn likely_views(
    picture: &Picture,
    game: &Game,
    provenance: Option<&Provenance>,
) -> Vec<PixelView> {
    let provenance = provenance.filter(|provenance| provenance.game.spiral() == game.spiral());
    let edges = Edges::of(picture);
    let size = picture.size;
    let scales = (1..=size.width().min(size.height())).filter(|&scale| divides(scale, size));
    let views = scales.filter(|&scale| edges.may_have(scale));
    let mut views = Vec::from_iter(views.flat_map(|scale| at_scale(size, scale, game, provenance)));
    let is_symmetric = game.is_symmetric();
    views.retain(|view| {
        let is_repeat = view.twist == Twist::ReversedRows && is_symmetric;
        !is_repeat && edges.suit(view) && has_one_background(picture, view)
    });
    views
}

/// The view that one of our own pictures records, if the picture still has it and its cells are
/// those of `game`.
pub(super) fn recorded_view(
    picture: &Picture,
    game: &Game,
    provenance: &Provenance,
) -> Option<PixelView> {
    if provenance.game.spiral() != game.spiral() {
        return None;
    }
    let is_recorded = |view: &PixelView| {
        view.scale == provenance.scale.unwrap_or(view.arrangement.natural_scale())
            && view.arrangement.transposition == provenance.transposition
            && view.origin == provenance.origin.unwrap_or(view.arrangement.natural_origin())
            && view.twist == Twist::None
    };
    let scales = provenance.scale.map_or(1..=2, |scale| scale..=scale);
    let scales = scales.filter(|&scale| divides(scale, picture.size));
    let views = |scale| at_scale(picture.size, scale, &provenance.game, Some(provenance));
    scales.flat_map(views).find(is_recorded)
}

fn divides(scale: u32, size: Size) -> bool {
    size.width().is_multiple_of(scale) && size.height().is_multiple_of(scale)
}

/// The views that fill a picture with cells of `scale` pixels a side.
fn at_scale(
    pixels: Size,
    scale: u32,
    game: &Game,
    provenance: Option<&Provenance>,
) -> Vec<PixelView> {
    let cells = Size::new(pixels.width() / scale, pixels.height() / scale)
        .expect("the scale divides the sides");
    let mut arrangements = Vec::new();
    for (transposition, size) in
        [(Transposition::Usual, cells), (Transposition::Transposed, cells.transposed())]
    {
        let arranged = |extent| Arrangement::new(extent, transposition);
        let extents = match game.spiral() {
            Some(spiral) => extents_on_spiral(size, spiral, provenance),
            None => extents(size, provenance),
        };
        arrangements.extend(extents.into_iter().map(arranged));
    }
    arrangements.sort_by_key(|arrangement| !arrangement.is_filled());

    let mut views = Vec::new();
    for arrangement in arrangements.into_iter().filter(|arrangement| arrangement.size() == cells) {
        let has_numbered_rows = arrangement.extent.shape().has_numbered_rows();
        let is_staggered = arrangement.is_staggered();
        let twists = [
            Some(Twist::None),
            // Centred rows are reversed by the origin.
            (has_numbered_rows && !is_staggered).then_some(Twist::ReversedRows),
            (is_staggered && pixels == pixels.transposed()).then_some(Twist::UprightRows),
        ];
        for twist in twists.into_iter().flatten() {
            let view = |origin| PixelView { arrangement, origin, scale, twist, room: pixels };
            views.extend(Origin::ALL.map(view));
        }
    }
    views
}

/// The cells that a picture may show within a rectangle of a size. An editor may have turned or
/// cropped one of our pictures, but has not changed its shape.
fn extents(size: Size, provenance: Option<&Provenance>) -> Vec<Extent> {
    let is_square = size == size.transposed();
    let triangle = |shape| Extent::Triangle(size, shape);
    match provenance.map(|provenance| (provenance.window, provenance.shape)) {
        Some((Some(window), _)) if window.corner() != (0, 0) => {
            let window = Window::at_corner(window.corner(), size);
            Vec::from_iter(window.map(|window| Extent::Window(window, None)))
        }
        Some((_, shape)) if !shape.is_square() && is_square => vec![triangle(shape)],
        None if is_square && size.width() >= MIN_UNRECORDED_ANTIDIAGONALS => {
            [Extent::Size(size)].into_iter().chain(Shape::TRIANGLES.map(triangle)).collect()
        }
        _ => vec![Extent::Size(size)],
    }
}

/// The cells of a spiral that a picture may show within a rectangle of a size: a window that it
/// records, or else those around the centre.
fn extents_on_spiral(size: Size, spiral: Spiral, provenance: Option<&Provenance>) -> Vec<Extent> {
    let radius = size.width() / 2;
    let mut windows = Vec::from_iter(provenance.and_then(|provenance| provenance.window));
    if windows.is_empty() && size == size.transposed() && size.width() == 2 * radius + 1 {
        return Vec::from_iter(spiral.within(radius).map(|_| Extent::Radius(radius, spiral)));
    }
    if spiral == Spiral::Square {
        // An even side has one cell more on one side of the centre.
        let firsts = |side: u32| -(side as i32 / 2)..=-((side as i32 - 1) / 2);
        for left in firsts(size.width()) {
            windows
                .extend(firsts(size.height()).flat_map(|top| Window::at_corner((left, top), size)));
        }
    }
    windows.retain(|&window| spiral.radius_of(window.into()) <= Spiral::MAX_RADIUS);
    windows.into_iter().map(|window| Extent::Window(window, Some(spiral))).collect()
}

/// Whether nearly all pixels around the cells of a view have one colour.
fn has_one_background(picture: &Picture, view: &PixelView) -> bool {
    let step = (view.arrangement.size().height() as usize).div_ceil(SAMPLED_ROWS);
    let rows = view.arrangement.order.rows().step_by(step);
    let colours = || {
        let pixels = rows.clone().flat_map(|row| view.background_pixels(row));
        pixels.map(|(x, y)| picture.pixel(x, y))
    };
    let background = Vote::among(colours());
    let alike = colours().filter(|&colour| Some(colour) == background).count() as u64;
    10 * alike >= MIN_REGULAR_TENTHS * colours().count() as u64
}

/// How often the colour of a picture changes at each x, and at each y.
struct Edges {
    at_x: Vec<u64>,
    at_y: Vec<u64>,
}

impl Edges {
    fn of(picture: &Picture) -> Self {
        let (width, height) = (picture.size.width(), picture.size.height());
        let mut edges = Self { at_x: vec![0; width as usize], at_y: vec![0; height as usize] };
        for y in 0..height {
            for x in 0..width {
                let colour = picture.pixel(x, y);
                edges.at_x[x as usize] +=
                    u64::from(colour != picture.pixel(x.saturating_sub(1), y));
                edges.at_y[y as usize] +=
                    u64::from(colour != picture.pixel(x, y.saturating_sub(1)));
            }
        }
        edges
    }

    /// Whether a scale may suit any view. Several may, as some games have blocks of equal values.
    fn may_have(&self, scale: u32) -> bool {
        explains(scale, &[&self.at_x]) || explains(scale, &[&self.at_y])
    }

    /// Whether the changes lie on the edges of a view's cells. Staggered cells have edges halfway
    /// along each other, so only the edges between their rows count.
    fn suit(&self, view: &PixelView) -> bool {
        match view.twist {
            Twist::UprightRows => explains(view.scale, &[&self.at_x]),
            _ if view.arrangement.is_staggered() => explains(view.scale, &[&self.at_y]),
            _ => explains(view.scale, &[&self.at_x, &self.at_y]),
        }
    }
}

/// Whether nearly all of some changes lie at multiples of a scale.
fn explains(scale: u32, changes: &[&[u64]]) -> bool {
    let at_multiples_of =
        |step: u32| changes.iter().flat_map(|it| it.iter().step_by(step as usize)).sum::<u64>();
    match at_multiples_of(1) {
        // Any enlargement would explain a blank picture.
        0 => scale == 1,
        all => 10 * at_multiples_of(scale) >= MIN_REGULAR_TENTHS * all,
    }
}
