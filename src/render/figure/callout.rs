//! A *callout* is a label outside a panel, for a line that ends on its edge. It is tied to that
//! line by a short *leader*, so it may move along the edge to keep clear of the others.
//!
//! A plot lists its callouts in a chart. The layout leaves room for them, and has them drawn.

use super::frame::Frame;
use super::label::Label;
use super::page::Metrics;
use super::scene::{Anchor, Mark, Pen, Scene, Stroke, Text};
use crate::render::Rgb;

// In ems:
/// How far a leader reaches from the edge.
const LEADER_LENGTH: f32 = 0.9;
/// The space on each side of the end of a leader.
const LEADER_CLEARANCE: f32 = 0.1;
/// The gap between two labels of the top edge.
const TOP_LABEL_GAP: f32 = 0.3;
/// How far the labels of the top edge may run past its left end.
const OVERRUN_LEFT: f32 = 1.2;
/// How far the labels of the right edge may run past its top.
const OVERRUN_ABOVE: f32 = 0.5;
/// How far the labels of the right edge may run past its bottom.
const OVERRUN_BELOW: f32 = 0.4;

// In sizes of the text:
/// The height of a label, with the space to the next.
const LABEL_PITCH: f32 = 1.25;
/// The distance from the end of a leader up to the middle of its label.
const TOP_LABEL_LIFT: f32 = 0.7;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PanelEdge {
    Top,
    Right,
}

#[derive(Clone)]
pub(crate) struct Callout {
    pub edge: PanelEdge,
    /// The coordinate at which the line meets the edge.
    pub at: f64,
    pub label: Label,
    pub colour: Rgb,
}

/// A callout with its position and length along its edge, in pixels.
struct Placed<'a> {
    callout: &'a Callout,
    /// The position at which the callout's line meets the edge.
    at: f32,
    /// The length of edge that the callout's label takes.
    length: f32,
}

fn on_edge(callouts: &[Callout], edge: PanelEdge) -> impl Iterator<Item = &Callout> {
    callouts.iter().filter(move |callout| callout.edge == edge)
}

/// The room that callouts take beyond an edge.
pub(super) fn room_beyond(callouts: &[Callout], edge: PanelEdge, metrics: &Metrics) -> f32 {
    let leader = (LEADER_LENGTH + LEADER_CLEARANCE) * metrics.em;
    let label = |callout: &Callout| match edge {
        PanelEdge::Top => LABEL_PITCH * metrics.small_text(),
        PanelEdge::Right => metrics.small_width(&callout.label) + metrics.page_margin(),
    };
    on_edge(callouts, edge).map(|callout| leader + label(callout)).fold(0.0, f32::max)
}

/// The height that the callouts of the right edge need.
pub(super) fn stacked_height(callouts: &[Callout], metrics: &Metrics) -> f32 {
    on_edge(callouts, PanelEdge::Right).count() as f32 * LABEL_PITCH * metrics.small_text()
}

/// Draws the callouts of one edge. If not all have room, the most crowded are left out, and noted.
pub(super) fn draw(scene: &mut Scene, frame: &Frame, callouts: &[Callout], edge: PanelEdge) {
    let rect = frame.rect;
    let em = frame.metrics.em;
    let (start, end) = match edge {
        PanelEdge::Top => (rect.left - OVERRUN_LEFT * em, rect.right()),
        PanelEdge::Right => (rect.top - OVERRUN_ABOVE * em, rect.bottom() + OVERRUN_BELOW * em),
    };
    let mut placed: Vec<_> = on_edge(callouts, edge).map(|callout| place(callout, frame)).collect();
    placed.sort_by(|p, q| p.at.total_cmp(&q.at));

    let mut left_out = Vec::new();
    while placed.iter().map(|one| one.length).sum::<f32>() > end - start {
        let gap_before = |&i: &usize| placed[i].at - placed[i - 1].at;
        let most_crowded = (1..placed.len()).min_by(|i, j| gap_before(i).total_cmp(&gap_before(j)));
        left_out.push(placed.remove(most_crowded.unwrap_or(0)).callout.label.text());
    }
    if !left_out.is_empty() {
        let labels = left_out.join(" ");
        scene.notes.push(format!(
            "labels left out for lack of room: {labels}; draw one --panel, or a larger figure"
        ));
    }
    for (one, centre) in placed.iter().zip(spread(&placed, start, end)) {
        draw_one(scene, frame, one, centre);
    }
}

fn place<'a>(callout: &'a Callout, frame: &Frame) -> Placed<'a> {
    let size = frame.metrics.small_text();
    match callout.edge {
        PanelEdge::Top => {
            let length =
                frame.metrics.small_width(&callout.label) + TOP_LABEL_GAP * frame.metrics.em;
            Placed { callout, at: frame.point(callout.at, 0.0).0, length }
        }
        PanelEdge::Right => {
            Placed { callout, at: frame.point(0.0, callout.at).1, length: LABEL_PITCH * size }
        }
    }
}

/// Draws a leader, and a label that is centred at `centre` along the edge.
fn draw_one(scene: &mut Scene, frame: &Frame, placed: &Placed<'_>, centre: f32) {
    let Callout { edge, ref label, colour, .. } = *placed.callout;
    let rect = frame.rect;
    let em = frame.metrics.em;
    let size = frame.metrics.small_text();
    let pen = Pen { stroke: Stroke::solid(colour), width: frame.metrics.hairline() };
    let (text_at, anchor) = match edge {
        PanelEdge::Top => {
            let y = rect.top - LEADER_LENGTH * em;
            scene.add(Mark::Line((placed.at, rect.top), (centre, y), pen));
            ((centre, y - TOP_LABEL_LIFT * size), Anchor::Middle)
        }
        PanelEdge::Right => {
            let x = rect.right() + (LEADER_LENGTH - LEADER_CLEARANCE) * em;
            scene.add(Mark::Line((rect.right(), placed.at), (x, centre), pen));
            ((x + 2.0 * LEADER_CLEARANCE * em, centre), Anchor::Start)
        }
    };
    scene.write(Text { colour, ..Text::new(label.clone(), text_at, size, anchor) });
}

/// Neighbouring labels that touch, and so move as one.
struct Pool {
    /// The sum of the positions that the pool's labels would have if they could overlap.
    sum: f32,
    count: usize,
}

impl Pool {
    fn mean(&self) -> f32 {
        self.sum / self.count as f32
    }
}

/// The centres between `start` and `end` at which the labels do not overlap, as near to their lines
/// as can be.
///
/// Once the lengths of the earlier labels are subtracted from each position, the positions need
/// only rise. So this is isotonic regression, solved by pooling adjacent violators.
fn spread(labels: &[Placed<'_>], start: f32, end: f32) -> Vec<f32> {
    let mut offsets = Vec::new();
    let mut total_length = 0.0;
    let mut pools: Vec<Pool> = Vec::new();
    for label in labels {
        offsets.push(total_length + label.length / 2.0);
        let mut pool = Pool { sum: label.at - total_length - label.length / 2.0, count: 1 };
        while let Some(earlier) = pools.pop_if(|earlier| earlier.mean() > pool.mean()) {
            pool.sum += earlier.sum;
            pool.count += earlier.count;
        }
        pools.push(pool);
        total_length += label.length;
    }
    let place_of = |pool: &Pool| pool.mean().min(end - total_length).max(start);
    let places = pools.iter().flat_map(|pool| vec![place_of(pool); pool.count]);
    places.zip(offsets).map(|(place, offset)| place + offset).collect()
}
