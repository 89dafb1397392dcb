//! A *ruler* is an axis at a known length: its ticks, and its label broken into lines.
//!
//! The [`layout`](super::layout) asks how much room rulers take, and [`compose`](super::compose)
//! draws them beside their frames.

use super::axis::{Axis, Tick};
use super::frame::Frame;
use super::label::Label;
use super::page::{Ems, Metrics, NUMBER_PADDING};
use super::scene::{Anchor, INK, LINE_HEIGHT, Mark, Point, Rect, Scene, Text};
use crate::render::Rgb;

const GRID_COLOUR: Rgb = [230; 3];

/// The length of a labelled tick, in ems.
const TICK_LENGTH: f32 = 0.3;
/// The length of a minor tick, as a fraction of a labelled one.
const MINOR_TICK_FRACTION: f32 = 0.55;

/// The least space between the tick labels of an x axis, in ems.
const X_LABEL_SPACE: f32 = 0.9;
/// The least space between the labels of a table's columns, which may stand as close as the numbers
/// in them.
const CELL_LABEL_SPACE: f32 = NUMBER_PADDING;
/// The least distance between the labels of a table's rows, in sizes of their text.
const CELL_LABEL_PITCH: f32 = 1.1;
/// The distance from a panel down to the middle of its tick labels, in ems.
const X_TICK_LABEL_DROP: f32 = 1.05;
/// The distance from a panel down to the top of its axis's label, in ems.
const X_LABEL_DROP: f32 = 1.65;
/// The height that an x axis takes under its panel, with one line of label and the page's margin.
const X_AXIS_HEIGHT: Ems = Ems { screen: 3.2, print: 3.1 };

/// The least distance from one tick label of a y axis to the next.
const Y_LABEL_PITCH: Ems = Ems { screen: 1.7, print: 1.45 };
/// The gap from a vertical edge to its tick labels.
const SIDE_LABEL_GAP: Ems = Ems { screen: 0.6, print: 0.55 };
/// The distance from the page's margin to the middle of a y axis's label, in ems.
const Y_LABEL_INSET: f32 = 0.55;
/// The width of a y axis besides its tick labels, with one line of label and the page's margin.
const Y_AXIS_WIDTH: Ems = Ems { screen: 2.5, print: 2.2 };

pub(super) struct Ruler {
    ticks: Vec<Tick>,
    label_lines: Vec<Label>,
    metrics: Metrics,
}

/// The side of a vertical edge on which ticks stand.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Left,
    Right,
}

impl Ruler {
    /// The ruler of an x axis, or `None` if the axis's label does not fit.
    pub fn horizontal(axis: &Axis, length: f32, metrics: &Metrics) -> Option<Self> {
        let room_for = |label: &Label| metrics.small_width(label) + X_LABEL_SPACE * metrics.em;
        let least_room_for =
            |label: &Label| metrics.small_width(label) + CELL_LABEL_SPACE * metrics.em;
        let ticks =
            axis.cell_ticks(length, least_room_for).unwrap_or_else(|| axis.ticks(length, room_for));
        Self::new(axis, ticks, length, metrics)
    }

    /// The ruler of a y axis, or `None` if the axis's label does not fit.
    pub fn vertical(axis: &Axis, length: f32, metrics: &Metrics) -> Option<Self> {
        let cell_ticks = axis.cell_ticks(length, |_| CELL_LABEL_PITCH * metrics.small_text());
        let ticks =
            cell_ticks.unwrap_or_else(|| axis.ticks(length, |_| metrics.pixels(Y_LABEL_PITCH)));
        Self::new(axis, ticks, length, metrics)
    }

    fn new(axis: &Axis, ticks: Vec<Tick>, length: f32, metrics: &Metrics) -> Option<Self> {
        let room = (length + 2.0 * metrics.page_margin()).max(metrics.em);
        Some(Self {
            ticks,
            label_lines: metrics.typeface.wrap(&axis.label(), metrics.em, room)?,
            metrics: metrics.clone(),
        })
    }

    /// The labelled ticks, each as its coordinate and the width of its label.
    pub fn labelled_ticks(&self) -> impl Iterator<Item = (f64, f32)> {
        self.ticks
            .iter()
            .filter_map(|tick| Some((tick.at, self.metrics.small_width(tick.label.as_ref()?))))
    }

    pub fn widest_tick_label(&self) -> f32 {
        self.labelled_ticks().map(|(_, width)| width).fold(0.0, f32::max)
    }

    /// The room that a vertical ruler takes left of its panel.
    pub fn width(&self) -> f32 {
        self.widest_tick_label() + self.metrics.pixels(Y_AXIS_WIDTH) + self.room_of_further_lines()
    }

    /// The room that a horizontal ruler takes under its panel.
    pub fn height(&self) -> f32 {
        self.metrics.pixels(X_AXIS_HEIGHT) + self.room_of_further_lines()
    }

    /// The room for the lines of the axis's label after the first. It is negative if there is no
    /// label.
    fn room_of_further_lines(&self) -> f32 {
        (self.label_lines.len() as f32 - 1.0) * LINE_HEIGHT * self.metrics.em
    }

    /// The ruler with its ticks but no text, for a panel that shares the axis of its neighbour.
    pub fn without_text(mut self) -> Self {
        // An empty label keeps a major tick at its length.
        for label in self.ticks.iter_mut().flat_map(|tick| &mut tick.label) {
            *label = Label::default();
        }
        self.label_lines.clear();
        self
    }

    pub fn draw_below(self, scene: &mut Scene, frame: &Frame) {
        let em = self.metrics.em;
        let width = self.metrics.hairline();
        let bottom = frame.rect.bottom();
        for tick in self.ticks {
            let (x, _) = frame.point(tick.at, 0.0);
            let length = tick_length(&tick, &self.metrics);
            scene.add(Mark::Fill(Rect::new(x - width / 2.0, bottom, width, length), INK));
            if let Some(label) = text_of(tick) {
                let at = (x, bottom + X_TICK_LABEL_DROP * em);
                scene.write(Text::new(label, at, self.metrics.small_text(), Anchor::Middle));
            }
        }
        scene.write_lines(
            self.label_lines,
            (frame.rect.centre().0, bottom + X_LABEL_DROP * em),
            em,
        );
    }

    /// Draws the ruler left of a frame. The axis's label stands at the far side of `room`, so that
    /// the labels of several panels line up.
    pub fn draw_left(self, scene: &mut Scene, frame: &Frame, room: f32) {
        let em = self.metrics.em;
        let left = frame.rect.left;
        for tick in self.ticks {
            let (_, y) = frame.point(0.0, tick.at);
            draw_side_tick(scene, (left, y), tick, Side::Left, &self.metrics);
        }
        for (i, line) in self.label_lines.into_iter().enumerate() {
            let inset = (Y_LABEL_INSET + i as f32 * LINE_HEIGHT) * em;
            let x = left - room + self.metrics.page_margin() + inset;
            scene.write(Text::upward(line, (x, frame.rect.centre().1), em));
        }
    }
}

/// Draws faint lines across a panel at the labelled ticks.
pub(super) fn draw_grid(scene: &mut Scene, frame: &Frame, x_ruler: &Ruler, y_ruler: &Ruler) {
    let rect = frame.rect;
    let width = frame.metrics.hairline();
    for (at, _) in x_ruler.labelled_ticks() {
        let x = frame.point(at, 0.0).0 - width / 2.0;
        scene.add(Mark::Fill(Rect::new(x, rect.top, width, rect.height), GRID_COLOUR));
    }
    for (at, _) in y_ruler.labelled_ticks() {
        let y = frame.point(0.0, at).1 - width / 2.0;
        scene.add(Mark::Fill(Rect::new(rect.left, y, rect.width, width), GRID_COLOUR));
    }
}

/// Draws a tick and its label at a point of a vertical edge.
pub(super) fn draw_side_tick(
    scene: &mut Scene,
    (x, y): Point,
    tick: Tick,
    side: Side,
    metrics: &Metrics,
) {
    let width = metrics.hairline();
    let length = tick_length(&tick, metrics).round();
    let gap = metrics.pixels(SIDE_LABEL_GAP);
    let (left, label_x, anchor) = match side {
        Side::Left => (x - length, x - gap, Anchor::End),
        Side::Right => (x, x + gap, Anchor::Start),
    };
    scene.add(Mark::Fill(Rect::new(left, y - width / 2.0, length, width), INK));
    if let Some(label) = text_of(tick) {
        scene.write(Text::new(label, (label_x, y), metrics.small_text(), anchor));
    }
}

/// The length of a tick. A tick starts inside the panel's border, and so is a hairline longer than
/// it looks.
fn tick_length(tick: &Tick, metrics: &Metrics) -> f32 {
    let fraction = if tick.label.is_some() { 1.0 } else { MINOR_TICK_FRACTION };
    metrics.hairline() + TICK_LENGTH * metrics.em * fraction
}

fn text_of(tick: Tick) -> Option<Label> {
    tick.label.filter(|label| *label != Label::default())
}
