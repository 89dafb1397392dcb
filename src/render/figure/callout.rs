//! Labels outside a panel for the lines that end on its edge. Each is tied to its line by a
//! leader, so it may move along the edge to keep clear of the others.

use super::font::Label;
use super::frame::Frame;
use super::page::Metrics;
use super::scene::{Anchor, Mark, Pen, Scene, Text};
use crate::render::Rgb;

/// The room for leaders, in ems.
const LEADER: f32 = 0.9;
/// The height of a label with the space to the next, in its sizes.
const PITCH: f32 = 1.25;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edge {
    Top,
    Right,
}

#[derive(Clone)]
pub(crate) struct Callout {
    pub edge: Edge,
    /// The coordinate at which the line meets the edge.
    pub at: f64,
    pub label: Label,
    pub colour: Rgb,
}

/// The room that callouts take beyond an edge.
pub(crate) fn room(callouts: &[Callout], edge: Edge, metrics: Metrics) -> f32 {
    let extent = |callout: &Callout| match edge {
        Edge::Top => PITCH * metrics.small,
        Edge::Right => callout.label.width(metrics.small) + metrics.pad,
    };
    let on_edge = callouts.iter().filter(|callout| callout.edge == edge);
    on_edge.map(|callout| (LEADER + 0.1) * metrics.em + extent(callout)).fold(0.0, f32::max)
}

/// The height that the callouts of the right edge need.
pub(crate) fn length(callouts: &[Callout], metrics: Metrics) -> f32 {
    let on_edge = callouts.iter().filter(|callout| callout.edge == Edge::Right);
    on_edge.count() as f32 * PITCH * metrics.small
}

/// Draws the callouts of one edge. If not all have room, the most crowded are left out, and noted.
pub(crate) fn draw(scene: &mut Scene, frame: &Frame, callouts: &[Callout], edge: Edge) {
    let (rect, Metrics { em, small, .. }) = (frame.rect, frame.metrics);
    let (start, end) = match edge {
        Edge::Top => (rect.left - 1.2 * em, rect.right()),
        Edge::Right => (rect.top - 0.5 * em, rect.bottom() + 0.4 * em),
    };
    let on_edge = callouts.iter().filter(|callout| callout.edge == edge);
    let mut placed: Vec<_> = on_edge
        .map(|callout| match edge {
            Edge::Top => {
                (frame.point(callout.at, 0.0).0, callout.label.width(small) + 0.3 * em, callout)
            }
            Edge::Right => (frame.point(0.0, callout.at).1, PITCH * small, callout),
        })
        .collect();
    placed.sort_by(|p, q| p.0.total_cmp(&q.0));
    let mut left_out = Vec::new();
    while placed.iter().map(|&(_, length, _)| length).sum::<f32>() > end - start {
        let gap = |&i: &usize| placed[i].0 - placed[i - 1].0;
        let crowded = (1..placed.len()).min_by(|i, j| gap(i).total_cmp(&gap(j)));
        left_out.push(placed.remove(crowded.unwrap_or(0)).2.label.text());
    }
    if !left_out.is_empty() {
        let labels = left_out.join(" ");
        scene.notes.push(format!(
            "labels left out for lack of room: {labels}; draw one --panel, or a larger figure"
        ));
    }

    let wanted: Vec<_> = placed.iter().map(|&(at, length, _)| (at, length)).collect();
    for (&(at, _, callout), centre) in placed.iter().zip(spread(&wanted, start, end)) {
        let (label, colour) = (callout.label.clone(), callout.colour);
        let (from, to, text) = match edge {
            Edge::Top => {
                let y = rect.top - LEADER * em;
                (
                    (at, rect.top),
                    (centre, y),
                    Text::new(label, (centre, y - 0.7 * small), small, Anchor::Middle),
                )
            }
            Edge::Right => {
                let x = rect.right() + (LEADER - 0.1) * em;
                (
                    (rect.right(), at),
                    (x, centre),
                    Text::new(label, (x + 0.2 * em, centre), small, Anchor::Start),
                )
            }
        };
        scene.add(Mark::Line(
            from,
            to,
            Pen { colour, width: frame.metrics.hairline(), dashes: None },
        ));
        scene.write(Text { colour, ..text });
    }
}

/// The centres nearest to those `wanted` at which things of the given lengths do not overlap.
/// Things that touch are pooled, and a pool sits at the mean of what its members want.
fn spread(wanted: &[(f32, f32)], start: f32, end: f32) -> Vec<f32> {
    // With the lengths before each thing taken out, the places need only rise.
    let (mut offsets, mut total, mut pools) = (Vec::new(), 0.0, Vec::<(f32, usize)>::new());
    for &(at, length) in wanted {
        offsets.push(total + length / 2.0);
        let mut pool = (at - total - length / 2.0, 1);
        while let Some((sum, count)) =
            pools.pop_if(|last| last.0 / last.1 as f32 > pool.0 / pool.1 as f32)
        {
            pool = (pool.0 + sum, pool.1 + count);
        }
        pools.push(pool);
        total += length;
    }
    let places = pools
        .iter()
        .flat_map(|&(sum, count)| vec![(sum / count as f32).min(end - total).max(start); count]);
    places.zip(offsets).map(|(place, offset)| place + offset).collect()
}
