//! Outlines that point out a place in a panel. Each has a white rim, so it shows on any colour.

use std::f32::consts::TAU;

use super::page::Metrics;
use super::scene::{Mark, Pen, Point, Stroke};
use crate::render::{Rgb, WHITE};

/// The least distance from a marker's centre to its outline, in ems.
pub(crate) const MIN_REACH: f32 = 0.27;
/// The width of an outline with its rim, as a multiple of the outline's own.
const RIMMED_WIDTH: f32 = 2.2;
/// The number of sides of a ring. With more it looks no rounder.
const RING_SIDES: u8 = 32;

#[derive(Clone, Copy)]
pub(crate) enum Marker {
    Box,
    Ring,
    UpTriangle,
    DownTriangle,
}

impl Marker {
    /// The marks of the marker around a centre. It reaches as far across and down as `reach` says,
    /// but at least [`MIN_REACH`].
    pub fn marks(
        self,
        (x, y): Point,
        reach: (f32, f32),
        colour: Rgb,
        metrics: &Metrics,
    ) -> [Mark; 2] {
        let [across, down] = [reach.0, reach.1].map(|reach| reach.max(MIN_REACH * metrics.em));
        let on_ring = |side: u8| libm::sincosf(TAU * f32::from(side) / f32::from(RING_SIDES));
        let corners = match self {
            Self::Box => vec![(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)],
            Self::Ring => (0..RING_SIDES).map(on_ring).collect(),
            Self::UpTriangle => vec![(0.0, -1.2), (1.05, 0.6), (-1.05, 0.6)],
            Self::DownTriangle => vec![(0.0, 1.2), (1.05, -0.6), (-1.05, -0.6)],
        };
        // The first side is drawn twice, which closes the corner at its start.
        let closed = corners.iter().chain(&corners[..2]);
        let points = closed.map(|corner| (x + across * corner.0, y + down * corner.1)).collect();
        rimmed_curve(points, colour, metrics)
    }
}

/// The marks of a line with a white rim.
pub(crate) fn rimmed_curve(points: Vec<Point>, colour: Rgb, metrics: &Metrics) -> [Mark; 2] {
    let pen = metrics.pen(Stroke::solid(colour));
    let rim = Pen { stroke: Stroke::solid(WHITE), width: RIMMED_WIDTH * pen.width };
    [Mark::Curve(points.clone(), rim), Mark::Curve(points, pen)]
}
