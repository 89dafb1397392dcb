//! A panel in its place on the page.
//!
//! Laying out a figure yields a [`Frame`] for each panel. A plot or a heatmap uses it to turn the
//! coordinates of its data into pixels.

use super::axis::Axis;
use super::page::Metrics;
use super::scene::{Mark, Point, Rect, Scene, Stroke};

#[derive(Clone)]
pub(crate) struct Frame {
    pub rect: Rect,
    pub x: Axis,
    pub y: Axis,
    pub metrics: Metrics,
}

/// The line `y = intercept + slope * x`, in the coordinates of a panel.
#[derive(Clone, Copy)]
pub(crate) struct Guide {
    pub intercept: f64,
    pub slope: f64,
    /// The x at which the line starts.
    pub from_x: f64,
    pub stroke: Stroke,
}

impl Guide {
    /// A line across the whole panel.
    pub fn horizontal(y: f64, stroke: Stroke) -> Self {
        Self { intercept: y, slope: 0.0, from_x: f64::MIN, stroke }
    }
}

impl Frame {
    pub fn contains(&self, x: f64, y: f64) -> bool {
        self.x.contains(x) && self.y.contains(y)
    }

    /// The pixel at some coordinates.
    pub fn point(&self, x: f64, y: f64) -> Point {
        (
            self.rect.left + self.x.fraction(x) as f32 * self.rect.width,
            self.rect.bottom() - self.y.fraction(y) as f32 * self.rect.height,
        )
    }

    /// Draws the panel's border. Call it after drawing the data, as viewers let an image spill over
    /// a thin line that was drawn before.
    pub fn draw_border(&self, scene: &mut Scene) {
        scene.add_border(self.rect, self.metrics.hairline());
    }

    /// Draws the part of a guide that lies in the panel.
    pub fn draw_guide(&self, scene: &mut Scene, guide: Guide) {
        let Guide { intercept, slope, from_x, stroke } = guide;
        let (mut left, mut right) = self.x.bounds();
        left = left.max(from_x);
        if slope != 0.0 {
            let (bottom, top) = self.y.bounds();
            let [at_bottom, at_top] = [bottom, top].map(|y| (y - intercept) / slope);
            left = left.max(at_bottom.min(at_top));
            right = right.min(at_bottom.max(at_top));
        }
        if left < right && (slope != 0.0 || self.y.contains(intercept)) {
            let [start, end] = [left, right].map(|x| self.point(x, intercept + slope * x));
            scene.add(Mark::Line(start, end, self.metrics.pen(stroke)));
        }
    }
}
