//! Points in a panel: a few as dots, and any number as a *density* in which every one counts.
//!
//! A density is a grid of cells, each about a pixel, that adds up the points which fall on it. It
//! is drawn as an image, so neither memory nor the file grows with the points.
//! [`plot`](super::plot) keeps a [`Scatter`] for each set of points in a panel.

use image::RgbaImage;
use rayon::prelude::*;

use crate::render::Rgb;
use crate::render::figure::frame::Frame;
use crate::render::figure::scene::{Mark, Point, Rect, Scene};

/// The colours of the data, unless a plot has two sets of points.
pub(crate) const BLUE: Shades = Shades { single: [48, 126, 198], densest: [8, 36, 92] };

/// The most points that are all drawn as dots. More would make a PDF slow to show.
const MAX_DOTS: u64 = 3000;
/// The number of points at the sparse end of a log axis that are always dots, as a density would be
/// too faint there.
const LEADING_DOTS: u64 = 500;
/// The crowding of points over a log axis. The n-th point there is about as crowded as one among
/// `LOG_CROWDING * n` points over a linear axis.
const LOG_CROWDING: u64 = 10;

/// The factor in the radius of a dot, which in ems is this over the fourth root of the number of
/// dots.
const RADIUS_FACTOR: f32 = 0.42;
/// The least radius of a dot. Smaller dots vanish in print.
const MIN_RADIUS_EMS: f32 = 0.05;
/// The greatest radius of a dot. Larger dots would look like symbols, and not like data.
const MAX_RADIUS_EMS: f32 = 0.17;
/// The least radius of a dot in pixels. A smaller dot fades when it is anti-aliased.
const MIN_RADIUS_PIXELS: f32 = 0.7;

/// The number of steps across and down a cell, in which a point is shared among its four nearest
/// cells.
const STEPS: u32 = 8;
/// Half the side of a point's square in a density, as a fraction of the smallest dot's radius. The
/// square then looks as heavy as that dot.
const SQUARE_PER_RADIUS: f32 = 0.85;
/// The least dot radius, in cells, from which a point's square is sized, so that a single point is
/// opaque.
const MIN_RADIUS_CELLS: f32 = 0.8;
/// The fewest points that the darkest shade stands for, so that two do not look like a crowd.
const MIN_DENSEST: f32 = 8.0;
/// The most cells in a density on the screen. More make a larger SVG.
const MAX_SCREEN_CELLS: f32 = 1.5e6;
/// The number of steps between the lightest shade and the darkest. More make a larger file.
const SHADE_LEVELS: f32 = 31.0;

#[derive(Clone, Copy)]
pub(crate) struct Shades {
    /// The colour of a single point.
    pub single: Rgb,
    pub densest: Rgb,
}

/// How the points lie along the x axis, in the order in which they come.
#[derive(Clone, Copy)]
pub(super) enum PointSpacing {
    Even,
    /// The points are far apart at first and then ever closer, as whole numbers over a log axis
    /// are.
    Crowding,
}

/// What is known of a set of points before they come.
#[derive(Clone, Copy)]
pub(super) struct PointSet {
    /// The number of points between the ends of the x axis.
    pub count: u64,
    pub spacing: PointSpacing,
    pub shades: Shades,
}

impl PointSet {
    /// The text for the set's key in a legend, which explains the shades if it has any.
    pub fn legend_text(&self, name: &str) -> String {
        if self.has_shades() { format!("{name} (darker: denser)") } else { name.into() }
    }

    /// Whether the points are so many that they are drawn as a density.
    pub fn has_shades(&self) -> bool {
        self.count > MAX_DOTS
    }
}

pub(super) struct Scatter {
    frame: Frame,
    set: PointSet,
    /// How many points have come, also outside the frame.
    seen: u64,
    shows_any: bool,
    dots: Vec<(Point, f32)>,
    /// The side of a cell of the density, in pixels.
    cell_pixels: f32,
    /// For x and for y, the factor and the term that turn a coordinate into steps of cells.
    to_steps: [(f64, f64); 2],
    columns: usize,
    /// The weight of each cell, row by row. A whole point weighs [`STEPS`] squared.
    weights: Vec<u32>,
}

impl Scatter {
    pub fn new(frame: Frame, set: PointSet) -> Self {
        let Rect { width, height, .. } = frame.rect;
        let cell_pixels = if frame.metrics.is_print {
            1.0
        } else {
            (width * height / MAX_SCREEN_CELLS).sqrt().ceil()
        };
        let (columns, rows) = ((width / cell_pixels) as usize, (height / cell_pixels) as usize);
        let to_steps = |start: f64, end: f64, length: f32| {
            let factor = f64::from(length / cell_pixels * STEPS as f32) / (end - start);
            // Half a cell back, to count from the cells' centres, and half a step on, to round.
            (factor, -start * factor - f64::from(STEPS) / 2.0 + 0.5)
        };
        let (left, right) = frame.x.ends;
        let (bottom, top) = frame.y.ends;
        Self {
            frame,
            set,
            seen: 0,
            shows_any: false,
            dots: Vec::new(),
            cell_pixels,
            to_steps: [to_steps(left, right, width), to_steps(top, bottom, height)],
            columns,
            weights: vec![0; if set.count > MAX_DOTS { columns * rows } else { 0 }],
        }
    }

    /// The radius that keeps dots apart when there are `count` of them.
    fn radius(&self, count: u64) -> f32 {
        let ems =
            (RADIUS_FACTOR / (count as f32).sqrt().sqrt()).clamp(MIN_RADIUS_EMS, MAX_RADIUS_EMS);
        (self.frame.metrics.em * ems).max(MIN_RADIUS_PIXELS)
    }

    /// Takes the next point, in the coordinates of the frame.
    #[inline]
    pub fn add(&mut self, x: f64, y: f64) {
        self.seen += 1;
        let (left, right) = self.frame.x.ends;
        let (low, high) = self.frame.y.ends;
        if x < left || x > right || y < low || y > high {
            return;
        }
        self.shows_any = true;
        let count = self.set.count;
        let crowd = match self.set.spacing {
            PointSpacing::Crowding if self.seen <= LEADING_DOTS => {
                count.min(LOG_CROWDING * self.seen)
            }
            _ if count > MAX_DOTS => return self.add_to_density(x, y),
            PointSpacing::Crowding => LOG_CROWDING * count,
            PointSpacing::Even => count,
        };
        self.dots.push((self.frame.point(x, y), self.radius(crowd)));
    }

    /// Adds a point to the density, shared by area among the nearest cells. The sharing keeps
    /// regular data from making moiré patterns with the pixels.
    #[inline]
    fn add_to_density(&mut self, x: f64, y: f64) {
        let cell_and_steps = |at: f64, (factor, term): (f64, f64)| {
            let steps = (at * factor + term) as u32;
            ((steps / STEPS) as usize, steps % STEPS)
        };
        let (column, steps_right) = cell_and_steps(x, self.to_steps[0]);
        let (row, steps_down) = cell_and_steps(y, self.to_steps[1]);
        if column + 1 >= self.columns {
            return;
        }
        for (row, share) in [(row, STEPS - steps_down), (row + 1, steps_down)] {
            let at = row * self.columns + column;
            if let Some([left, right]) = self.weights.get_mut(at..at + 2) {
                *left = left.saturating_add(share * (STEPS - steps_right));
                *right = right.saturating_add(share * steps_right);
            }
        }
    }

    /// Whether any point has been inside the frame.
    pub fn shows_any(&self) -> bool {
        self.shows_any
    }

    pub fn draw_density(&self, scene: &mut Scene) {
        if self.weights.iter().any(|&weight| weight > 0) {
            let image = self.shade();
            let width = image.width() as f32 * self.cell_pixels;
            let height = image.height() as f32 * self.cell_pixels;
            let Rect { left, top, .. } = self.frame.rect;
            scene.add(Mark::Image(Rect::new(left, top, width, height), image));
        }
    }

    pub fn draw_dots(self, scene: &mut Scene) {
        scene.add(Mark::Dots(self.dots, self.set.shades.single));
    }

    /// How many points cover each cell, when each is a small square: a box blur down, then across.
    fn coverage(&self) -> Vec<f32> {
        let radius =
            (self.radius(u64::MAX) / self.cell_pixels).max(MIN_RADIUS_CELLS) * SQUARE_PER_RADIUS;
        let reach = (radius + 0.5) as usize;
        let overlap = |distance: usize| (radius + 0.5 - distance as f32).clamp(0.0, 1.0);
        let (columns, rows) = (self.columns, self.weights.len() / self.columns);
        let mut coverage = vec![0.0; self.weights.len()];
        coverage.par_chunks_mut(columns).enumerate().for_each(|(y, row)| {
            let mut sums = vec![0.0; columns + 2 * reach];
            for near in y.saturating_sub(reach)..(y + reach + 1).min(rows) {
                let factor = overlap(y.abs_diff(near)) / (STEPS * STEPS) as f32;
                let weights = &self.weights[near * columns..][..columns];
                for (sum, &weight) in sums[reach..].iter_mut().zip(weights) {
                    *sum += factor * weight as f32;
                }
            }
            for shift in 0..=2 * reach {
                let factor = overlap(shift.abs_diff(reach));
                for (cell, sum) in row.iter_mut().zip(&sums[shift..]) {
                    *cell += factor * sum;
                }
            }
        });
        coverage
    }

    /// The image of the density. One point is opaque, and more darken a cell by the logarithm of
    /// their number.
    fn shade(&self) -> RgbaImage {
        let coverage = self.coverage();
        let Shades { single, densest } = self.set.shades;
        let log_densest = libm::log2f(coverage.iter().copied().fold(MIN_DENSEST, f32::max));
        let quantise = |fraction: f32| (fraction * SHADE_LEVELS + 0.5) as u8 as f32 / SHADE_LEVELS;
        let mut image = RgbaImage::new(self.columns as u32, (coverage.len() / self.columns) as u32);
        let (pixels, _) = image.as_chunks_mut::<4>();
        for (pixel, &points) in
            pixels.iter_mut().zip(&coverage).filter(|(_, points)| **points > 0.0)
        {
            let depth = quantise(libm::log2f(points.max(1.0)) / log_densest);
            let mix = |i: usize| {
                (f32::from(single[i]) * (1.0 - depth) + f32::from(densest[i]) * depth) as u8
            };
            let opacity = (quantise(points.min(1.0)) * 255.0) as u8;
            *pixel = [mix(0), mix(1), mix(2), opacity];
        }
        image
    }
}
