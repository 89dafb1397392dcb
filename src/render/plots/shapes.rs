//! What a panel shows that is known before its points stream by: estimates, markers, bars and
//! curves. All are in the coordinates of the panel, and are cut off at its frame.

use crate::render::Rgb;
use crate::render::figure::frame::Frame;
use crate::render::figure::marker::Marker;
use crate::render::figure::scene::{Mark, Point, Rect, Scene, Stroke};

/// The radius of an estimate's dot, in ems.
const ESTIMATE_RADIUS: f32 = 0.18;
/// Half the width of the caps on its error bar, in ems.
const CAP_REACH: f32 = 0.25;

pub(super) enum Shape {
    /// A point, perhaps with an error bar that reaches `error` each way.
    Estimate { x: f64, y: f64, error: Option<f64> },
    /// A marker on a point.
    Marked { x: f64, y: f64, marker: Marker },
    /// A bar that stands on the bottom of the panel.
    Bar { left: f64, right: f64, top: f64 },
    /// A line through some points, with the dashes of a [`Stroke`].
    Curve { points: Vec<(f64, f64)>, dashes: &'static [f32] },
    /// A line up the whole panel. It marks a place, and is no data.
    Upright { x: f64, dashes: &'static [f32] },
}

impl Shape {
    /// Draws the shape, and returns whether any data of it lie in the frame.
    pub fn draw(&self, colour: Rgb, scene: &mut Scene, frame: &Frame) -> bool {
        let marks = match *self {
            Self::Upright { x, dashes } => {
                let points = vec![(x, frame.y.ends.0), (x, frame.y.ends.1)];
                Self::Curve { points, dashes }.draw(colour, scene, frame);
                return false;
            }
            Self::Estimate { x, y, error } => estimate((x, y), error, colour, frame),
            Self::Marked { x, y, .. } if !frame.contains(x, y) => Vec::new(),
            Self::Marked { x, y, marker } => {
                marker.marks(frame.point(x, y), (0.0, 0.0), colour, &frame.metrics).into()
            }
            Self::Bar { left, right, top } => {
                Vec::from_iter(bar(left, right, top, frame).map(|rect| Mark::Fill(rect, colour)))
            }
            Self::Curve { ref points, dashes } => {
                let pen = frame.metrics.pen(Stroke::dashed(colour, dashes));
                pieces_inside(points, frame)
                    .into_iter()
                    .map(|piece| Mark::Curve(piece, pen))
                    .collect()
            }
        };
        let is_shown = !marks.is_empty();
        scene.marks.extend(marks);
        is_shown
    }
}

fn estimate((x, y): (f64, f64), error: Option<f64>, colour: Rgb, frame: &Frame) -> Vec<Mark> {
    if !frame.contains(x, y) {
        return Vec::new();
    }
    let em = frame.metrics.em;
    let mut marks = Vec::new();
    if let Some(error) = error {
        let (low, high) = frame.y.bounds();
        let pen = frame.metrics.pen(Stroke::solid(colour));
        let ends = [y - error, y + error].map(|y| frame.point(x, y.clamp(low, high)));
        marks.push(Mark::Line(ends[0], ends[1], pen));
        marks.extend(
            ends.map(|(x, y)| Mark::Line((x - CAP_REACH * em, y), (x + CAP_REACH * em, y), pen)),
        );
    }
    marks.push(Mark::Dots(vec![(frame.point(x, y), ESTIMATE_RADIUS * em)], colour));
    marks
}

/// The rectangle of a bar, or `None` if it is outside the frame. A hairline's gap separates it from
/// the next bar.
fn bar(left: f64, right: f64, top: f64, frame: &Frame) -> Option<Rect> {
    let (first, last) = frame.x.bounds();
    let (low, high) = frame.y.bounds();
    if right <= first || left >= last || top <= low {
        return None;
    }
    let (left, top) = frame.point(left.max(first), top.min(high));
    let (right, bottom) = frame.point(right.min(last), low);
    let [left, top] = [left, top].map(f32::round);
    Some(Rect::new(left, top, right - left - frame.metrics.hairline(), bottom - top))
}

/// The parts of a curve that lie in a frame, in pixels.
fn pieces_inside(points: &[(f64, f64)], frame: &Frame) -> Vec<Vec<Point>> {
    let mut pieces: Vec<Vec<Point>> = Vec::new();
    let mut goes_on = false;
    for pair in points.windows(2) {
        let [(x, y), (next_x, next_y)] = [pair[0], pair[1]];
        // The fractions of the step between which the curve is inside the frame.
        let (mut start, mut end) = (0f64, 1f64);
        for (from, to, (low, high)) in
            [(x, next_x, frame.x.bounds()), (y, next_y, frame.y.bounds())]
        {
            if from != to {
                let [at_low, at_high] = [low, high].map(|bound| (bound - from) / (to - from));
                start = start.max(at_low.min(at_high));
                end = end.min(at_low.max(at_high));
            } else if !(low..=high).contains(&from) {
                end = 0.0;
            }
        }
        let is_inside = start < end;
        if is_inside {
            let at = |fraction: f64| {
                frame.point(x + fraction * (next_x - x), y + fraction * (next_y - y))
            };
            match pieces.last_mut().filter(|_| goes_on) {
                Some(piece) => piece.push(at(end)),
                None => pieces.push(vec![at(start), at(end)]),
            }
        }
        goes_on = is_inside && end == 1.0;
    }
    pieces
}
