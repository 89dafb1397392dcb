//! A panel in its place: it maps coordinates to pixels, and draws its axes and lines.

use super::axis::{Axis, Tick};
use super::font::Label;
use super::legend::Stroke;
use super::page::Metrics;
use super::scene::{Anchor, INK, LINE_HEIGHT, Mark, Point, Rect, Scene, Text};
use crate::render::Rgb;

/// The length of ticks, in ems.
const TICK: f32 = 0.3;
const GRID: Rgb = [230; 3];

#[derive(Clone)]
pub(crate) struct Frame {
    pub rect: Rect,
    pub x: Axis,
    pub y: Axis,
    pub metrics: Metrics,
}

/// The ticks and the label of an axis of some length.
pub(crate) struct Ruler {
    pub ticks: Vec<Tick>,
    lines: Vec<Label>,
    metrics: Metrics,
}

impl Ruler {
    /// For a y axis. `None` if the axis's label does not fit.
    pub fn upright(axis: &Axis, length: f32, metrics: Metrics) -> Option<Self> {
        Self::new(axis, axis.ticks(length, |_| metrics.ems(1.7, 1.45)), length, metrics)
    }

    /// For an x axis.
    pub fn level(axis: &Axis, length: f32, metrics: Metrics) -> Option<Self> {
        let ticks = axis.ticks(length, |label| label.width(metrics.small) + 0.9 * metrics.em);
        Self::new(axis, ticks, length, metrics)
    }

    fn new(axis: &Axis, ticks: Vec<Tick>, length: f32, metrics: Metrics) -> Option<Self> {
        let lines = axis.label().wrap(metrics.em, (length + 2.0 * metrics.pad).max(metrics.em))?;
        Some(Self { ticks, lines, metrics })
    }

    /// The labelled ticks, each with its coordinate and the width of its label.
    pub fn labels(&self) -> impl Iterator<Item = (f64, f32)> {
        self.ticks
            .iter()
            .filter_map(|tick| Some((tick.at, tick.label.as_ref()?.width(self.metrics.small))))
    }

    pub fn widest(&self) -> f32 {
        self.labels().map(|(_, width)| width).fold(0.0, f32::max)
    }

    fn more_lines(&self) -> f32 {
        self.lines.len().saturating_sub(1) as f32 * LINE_HEIGHT * self.metrics.em
    }

    /// The room that it takes left of a panel, with the margin.
    pub fn gutter(&self) -> f32 {
        self.widest() + self.metrics.ems(2.5, 2.2) + self.more_lines()
    }

    /// The room that it takes under a panel, with the margin.
    pub fn foot(&self) -> f32 {
        self.metrics.ems(3.2, 3.1) + self.more_lines()
    }
}

impl Frame {
    pub fn point(&self, x: f64, y: f64) -> Point {
        (
            self.rect.left + self.x.fraction(x) as f32 * self.rect.width,
            self.rect.bottom() - self.y.fraction(y) as f32 * self.rect.height,
        )
    }

    /// Faint lines at the labelled ticks.
    pub fn draw_grid(&self, scene: &mut Scene, x: &Ruler, y: &Ruler) {
        let (rect, width) = (self.rect, self.metrics.hairline());
        for (at, _) in x.labels() {
            let x = self.point(at, 0.0).0 - width / 2.0;
            scene.add(Mark::Fill(Rect::new(x, rect.top, width, rect.height), GRID));
        }
        for (at, _) in y.labels() {
            let y = self.point(0.0, at).1 - width / 2.0;
            scene.add(Mark::Fill(Rect::new(rect.left, y, rect.width, width), GRID));
        }
    }

    /// The ticks under the panel, and if it `is_labelled` their text.
    pub fn draw_x_axis(&self, scene: &mut Scene, ruler: Ruler, is_labelled: bool) {
        let (rect, Metrics { em, small, .. }, width) =
            (self.rect, self.metrics, self.metrics.hairline());
        for tick in ruler.ticks {
            let (x, length) = (self.point(tick.at, 0.0).0, tick_length(&tick, self.metrics));
            scene.add(Mark::Fill(Rect::new(x - width / 2.0, rect.bottom(), width, length), INK));
            if let Some(label) = tick.label.filter(|_| is_labelled) {
                scene.write(Text::new(
                    label,
                    (x, rect.bottom() + 1.05 * em),
                    small,
                    Anchor::Middle,
                ));
            }
        }
        if is_labelled {
            scene.write_lines(ruler.lines, (rect.centre().0, rect.bottom() + 1.65 * em), em);
        }
    }

    /// The ticks left of the panel, and their text if there is a `gutter` for it.
    pub fn draw_y_axis(&self, scene: &mut Scene, ruler: Ruler, gutter: Option<f32>) {
        let (rect, Metrics { em, pad, .. }) = (self.rect, self.metrics);
        for mut tick in ruler.ticks {
            if gutter.is_none() && tick.label.is_some() {
                tick.label = Some(Label::default());
            }
            side_tick(
                scene,
                (rect.left, self.point(0.0, tick.at).1),
                tick,
                self.metrics,
                Anchor::End,
            );
        }
        let Some(gutter) = gutter else { return };
        for (i, line) in ruler.lines.into_iter().enumerate() {
            let x = rect.left - gutter + pad + (0.55 + i as f32 * LINE_HEIGHT) * em;
            scene.write(Text::upward(line, (x, rect.centre().1), em));
        }
    }

    /// Draws the part of `y = intercept + slope * x` from `x = from` on that lies in the panel.
    pub fn draw_line(
        &self,
        scene: &mut Scene,
        from: f64,
        [intercept, slope]: [f64; 2],
        (colour, dashes): Stroke,
    ) {
        let ((left, mut right), (bottom, top)) = (self.x.bounds(), self.y.bounds());
        let mut left = left.max(from);
        if slope != 0.0 {
            let (p, q) = ((bottom - intercept) / slope, (top - intercept) / slope);
            (left, right) = (left.max(p.min(q)), right.min(p.max(q)));
        }
        if left < right && (slope != 0.0 || self.y.contains(intercept)) {
            let [start, end] = [left, right].map(|x| self.point(x, intercept + slope * x));
            scene.add(Mark::Line(start, end, self.metrics.pen(colour, dashes)));
        }
    }
}

fn tick_length(tick: &Tick, metrics: Metrics) -> f32 {
    metrics.hairline() + TICK * metrics.em * if tick.label.is_some() { 1.0 } else { 0.55 }
}

/// A tick on an upright edge: to the left if its label is anchored at the end, else to the right.
pub(crate) fn side_tick(
    scene: &mut Scene,
    (x, y): Point,
    tick: Tick,
    metrics: Metrics,
    anchor: Anchor,
) {
    let (width, length) = (metrics.hairline(), tick_length(&tick, metrics).round());
    let gap = metrics.ems(0.6, 0.55);
    let (left, label_x) = if anchor == Anchor::End { (x - length, x - gap) } else { (x, x + gap) };
    scene.add(Mark::Fill(Rect::new(left, y - width / 2.0, length, width), INK));
    if let Some(label) = tick.label.filter(|label| *label != Label::default()) {
        scene.write(Text::new(label, (label_x, y), metrics.small, anchor));
    }
}
