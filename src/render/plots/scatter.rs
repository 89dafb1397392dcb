//! Points in a panel: a few as dots, and any number as a density in which every one counts.

use image::RgbaImage;
use rayon::prelude::*;

use crate::render::Rgb;
use crate::render::figure::frame::Frame;
use crate::render::figure::scene::{Mark, Point, Rect, Scene};

/// The colour of a single point, and of the densest place.
pub(crate) const DOT: Rgb = [48, 126, 198];
const DENSE: Rgb = [8, 36, 92];

/// Up to this many points are all drawn as dots.
const MOST_DOTS: u64 = 3000;
/// On a logarithmic axis, this many points at its sparse end are dots too.
const LEADING_DOTS: u64 = 500;
/// A point is shared among its four nearest cells in this many steps each way.
const STEPS: u32 = 8;
/// The most cells in a density on the screen, and its shades. More make a larger SVG.
const MAX_CELLS: f32 = 1.5e6;
const SHADES: f32 = 31.0;

pub(super) struct Scatter {
    pub frame: Frame,
    /// Of a single point, and of the densest place.
    pub colours: (Rgb, Rgb),
    total: u64,
    seen: u64,
    thins_out: bool,
    dots: Vec<(Point, f32)>,
    /// Pixels to a cell of the density.
    pitch: f32,
    /// For x and for y, the factor and the term that turn a coordinate into steps of cells.
    to_steps: [(f64, f64); 2],
    columns: usize,
    weights: Vec<u32>,
}

impl Scatter {
    /// For `total` points. If the first of them are far apart, the scatter `thins_out`.
    pub fn new(frame: Frame, total: u64, thins_out: bool) -> Self {
        let Rect { width, height, .. } = frame.rect;
        let pitch = match frame.metrics.is_print {
            true => 1.0,
            false => (width * height / MAX_CELLS).sqrt().ceil(),
        };
        let (columns, rows) = ((width / pitch) as usize, (height / pitch) as usize);
        let cells = if total > MOST_DOTS { columns * rows } else { 0 };
        let to_steps = [(frame.x.ends, width), ((frame.y.ends.1, frame.y.ends.0), height)].map(
            |((start, end), length)| {
                let factor = f64::from(length / pitch * STEPS as f32) / (end - start);
                // Half a cell back, to count from the cells' centres, and half a step on, to round.
                (factor, -start * factor - f64::from(STEPS) / 2.0 + 0.5)
            },
        );
        Self {
            frame,
            colours: (DOT, DENSE),
            seen: 0,
            to_steps,
            total,
            thins_out,
            dots: Vec::new(),
            pitch,
            columns,
            weights: vec![0; cells],
        }
    }

    /// The key to the shades, if there are any.
    pub fn describe(total: u64, what: &str) -> String {
        let shaded = if total > MOST_DOTS { " (darker: denser)" } else { "" };
        format!("{what}{shaded}")
    }

    /// The radius that keeps dots apart when there are `count` of them.
    fn radius(&self, count: u64) -> f32 {
        let radius = 0.42 / (count as f32).sqrt().sqrt();
        (self.frame.metrics.em * radius.clamp(0.05, 0.17)).max(0.7)
    }

    #[inline]
    pub fn add(&mut self, x: f64, y: f64) {
        let drawn = self.seen;
        self.seen += 1;
        let (low, high) = self.frame.y.ends;
        if y < low || y > high {
            return;
        }
        let crowd = match self.thins_out {
            true if drawn < LEADING_DOTS => self.total.min(10 * drawn + 10),
            _ if self.total > MOST_DOTS => return self.deposit(x, y),
            true => 10 * self.total,
            false => self.total,
        };
        self.dots.push((self.frame.point(x, y), self.radius(crowd)));
    }

    /// Sharing a point by area keeps regular data from beating against the pixels.
    #[inline]
    fn deposit(&mut self, x: f64, y: f64) {
        let split = |at: f64, (factor, term): (f64, f64)| {
            let steps = (at * factor + term) as u32;
            ((steps / STEPS) as usize, steps % STEPS)
        };
        let (column, right) = split(x, self.to_steps[0]);
        let (row, lower) = split(y, self.to_steps[1]);
        for (row, share) in [(row, STEPS - lower), (row + 1, lower)] {
            let at = row * self.columns + column;
            if let Some([near, far]) =
                self.weights.get_mut(at..at + 2).filter(|_| column + 1 < self.columns)
            {
                *near = near.saturating_add(share * (STEPS - right));
                *far = far.saturating_add(share * right);
            }
        }
    }

    pub fn draw(self, scene: &mut Scene) {
        let has_density = self.weights.iter().any(|&weight| weight > 0);
        if has_density {
            let image = self.shade();
            let (width, height) = (image.width() as f32, image.height() as f32);
            let Rect { left, top, .. } = self.frame.rect;
            let rect = Rect::new(left, top, width * self.pitch, height * self.pitch);
            scene.add(Mark::Image(rect, image));
        }
        scene.add(Mark::Dots(self.dots, self.colours.0));
    }

    /// How many points cover each cell, when each is a small dot.
    fn coverage(&self) -> Vec<f32> {
        let radius = (self.radius(u64::MAX) / self.pitch).max(0.8) * 0.85;
        let reach = (radius + 0.5) as usize;
        let tap = |distance: usize| (radius + 0.5 - distance as f32).clamp(0.0, 1.0);
        let (columns, rows) = (self.columns, self.weights.len() / self.columns);
        let mut coverage = vec![0.0; self.weights.len()];
        coverage.par_chunks_mut(columns).enumerate().for_each(|(y, out)| {
            let mut sums = vec![0.0; columns + 2 * reach];
            for near in y.saturating_sub(reach)..(y + reach + 1).min(rows) {
                let factor = tap(y.abs_diff(near)) / (STEPS * STEPS) as f32;
                let weights = &self.weights[near * columns..][..columns];
                sums[reach..]
                    .iter_mut()
                    .zip(weights)
                    .for_each(|(sum, &w)| *sum += factor * w as f32);
            }
            for shift in 0..=2 * reach {
                let factor = tap(shift.abs_diff(reach));
                out.iter_mut().zip(&sums[shift..]).for_each(|(out, sum)| *out += factor * sum);
            }
        });
        coverage
    }

    /// One point is opaque, and more darken it by the logarithm of their number.
    fn shade(&self) -> RgbaImage {
        let coverage = self.coverage();
        let densest = libm::log2f(coverage.iter().copied().fold(8.0, f32::max));
        let level = |fraction: f32| (fraction * SHADES + 0.5) as u8 as f32 / SHADES;
        let mut image = RgbaImage::new(self.columns as u32, (coverage.len() / self.columns) as u32);
        let (pixels, _) = image.as_chunks_mut::<4>();
        for (pixel, &points) in
            pixels.iter_mut().zip(&coverage).filter(|(_, points)| **points > 0.0)
        {
            let depth = level(libm::log2f(points.max(1.0)) / densest);
            let mix = |i: usize| {
                (f32::from(self.colours.0[i]) * (1.0 - depth)
                    + f32::from(self.colours.1[i]) * depth) as u8
            };
            *pixel = [mix(0), mix(1), mix(2), (level(points.min(1.0)) * 255.0) as u8];
        }
        image
    }
}

/// The least and the greatest of some numbers.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub low: f64,
    pub high: f64,
}

impl Default for Extent {
    fn default() -> Self {
        Self { low: f64::INFINITY, high: f64::NEG_INFINITY }
    }
}

impl Extent {
    #[inline]
    pub fn include(&mut self, value: f64) {
        if value < self.low {
            self.low = value;
        }
        if value > self.high {
            self.high = value;
        }
    }
}
