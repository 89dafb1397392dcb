//! A framed panel: it maps coordinates to pixels, and draws its axes and lines.

use super::Rgb;
use super::axis::{Axis, Tick};
use super::font::Label;
use super::scene::{Anchor, INK, Mark, Pen, Point, Rect, Scene, Text, hairline};

/// The size of tick labels, and the length of ticks, in ems.
pub(super) const SMALL: f32 = 0.88;
const TICK: f32 = 0.3;
/// The room under a panel for tick labels and the axis's label, in ems.
pub(super) const FOOT: f32 = 3.2;

const GRID: Rgb = [230; 3];

#[derive(Clone)]
pub(super) struct Panel {
    pub rect: Rect,
    pub x: Axis,
    pub y: Axis,
    /// The size of the text.
    pub em: f32,
}

pub(super) fn upright_ticks(axis: &Axis, length: f32, em: f32) -> Vec<Tick> {
    axis.ticks(length, |_| 1.7 * em)
}

pub(super) fn widest_label(ticks: &[Tick], em: f32) -> f32 {
    let labels = ticks.iter().flat_map(|tick| &tick.label);
    labels
        .map(|label| label.width(SMALL * em))
        .fold(0.0, f32::max)
}

/// The room left of a panel of this height, for its y axis.
pub(super) fn gutter(y: &Axis, height: f32, em: f32) -> f32 {
    widest_label(&upright_ticks(y, height, em), em) + 2.5 * em
}

/// The room beside a panel of about this width, for the x axis's last label.
pub(super) fn overhang(x: &Axis, width: f32, em: f32) -> f32 {
    widest_label(&level_ticks(x, width, em), em) / 2.0 + 0.3 * em
}

fn level_ticks(axis: &Axis, length: f32, em: f32) -> Vec<Tick> {
    axis.ticks(length, |label| label.width(SMALL * em) + 0.9 * em)
}

impl Panel {
    pub fn point(&self, x: f64, y: f64) -> Point {
        (
            self.rect.left + self.x.fraction(x) as f32 * self.rect.width,
            self.rect.bottom() - self.y.fraction(y) as f32 * self.rect.height,
        )
    }

    /// Faint lines at the labelled ticks.
    pub fn draw_grid(&self, scene: &mut Scene) {
        let (rect, width) = (self.rect, hairline(self.em));
        let is_major = |tick: &Tick| tick.label.is_some();
        for tick in level_ticks(&self.x, rect.width, self.em)
            .into_iter()
            .filter(is_major)
        {
            let x = self.point(tick.at, 0.0).0 - width / 2.0;
            scene.add(Mark::Fill(Rect::new(x, rect.top, width, rect.height), GRID));
        }
        for tick in upright_ticks(&self.y, rect.height, self.em)
            .into_iter()
            .filter(is_major)
        {
            let y = self.point(0.0, tick.at).1 - width / 2.0;
            scene.add(Mark::Fill(Rect::new(rect.left, y, rect.width, width), GRID));
        }
    }

    /// The frame and both axes. The y axis's label stands `gutter` left of the frame, and the x
    /// axis is labelled only if `with_foot`.
    pub fn draw_axes(&self, scene: &mut Scene, gutter: f32, with_foot: bool) {
        let (rect, em) = (self.rect, self.em);
        scene.frame(rect, hairline(em));
        for tick in level_ticks(&self.x, rect.width, em) {
            let x = self.point(tick.at, 0.0).0;
            let (width, length) = (hairline(em), tick_length(&tick, em));
            scene.add(Mark::Fill(
                Rect::new(x - width / 2.0, rect.bottom(), width, length),
                INK,
            ));
            if let Some(label) = tick.label.filter(|_| with_foot) {
                scene.write(Text::new(
                    label,
                    (x, rect.bottom() + 1.05 * em),
                    SMALL * em,
                    Anchor::Middle,
                ));
            }
        }
        if with_foot {
            let at = (rect.centre().0, rect.bottom() + 2.3 * em);
            let size = self.x.label.size_within(em, rect.width + 2.0 * em);
            scene.write(Text::new(self.x.label.clone(), at, size, Anchor::Middle));
        }
        for tick in upright_ticks(&self.y, rect.height, em) {
            side_tick(
                scene,
                (rect.left, self.point(0.0, tick.at).1),
                tick,
                em,
                Anchor::End,
            );
        }
        let size = self.y.label.size_within(em, rect.height + 1.5 * em);
        let at = (rect.left - gutter + 0.95 * em, rect.centre().1);
        scene.write(Text::upward(self.y.label.clone(), at, size));
    }

    /// Draws the part of `y = intercept + slope * x` from `x = from` on that lies in the panel.
    /// Returns its right end.
    pub fn draw_line(
        &self,
        scene: &mut Scene,
        from: f64,
        [intercept, slope]: [f64; 2],
        pen: Pen,
    ) -> Option<Point> {
        let ((left, mut right), (bottom, top)) = (self.x.bounds(), self.y.bounds());
        let mut left = left.max(from);
        if slope != 0.0 {
            let (p, q) = ((bottom - intercept) / slope, (top - intercept) / slope);
            (left, right) = (left.max(p.min(q)), right.min(p.max(q)));
        } else if !(bottom..=top).contains(&intercept) {
            return None;
        }
        let [start, end] = [left, right].map(|x| self.point(x, intercept + slope * x));
        (left < right).then(|| {
            scene.add(Mark::Line(start, end, pen));
            end
        })
    }

    /// Writes notes right of the frame at their heights, leaving out any that would collide.
    pub fn annotate(&self, scene: &mut Scene, mut notes: Vec<(f32, Label)>, colour: Rgb) {
        notes.sort_by(|p, q| p.0.total_cmp(&q.0));
        let (size, mut free) = (SMALL * self.em, f32::MIN);
        for (wanted, label) in notes {
            let y = wanted.max(free);
            if y - wanted < size {
                let at = (self.rect.right() + 0.3 * self.em, y);
                scene.write(Text {
                    colour,
                    ..Text::new(label, at, size, Anchor::Start)
                });
                free = y + 1.1 * size;
            }
        }
    }
}

fn tick_length(tick: &Tick, em: f32) -> f32 {
    hairline(em) + TICK * em * if tick.label.is_some() { 1.0 } else { 0.55 }
}

/// A tick on an upright edge: to the left if its label is anchored at the end, else to the right.
pub(super) fn side_tick(scene: &mut Scene, (x, y): Point, tick: Tick, em: f32, anchor: Anchor) {
    let (width, length) = (hairline(em), tick_length(&tick, em).round());
    let (left, label_x) = match anchor {
        Anchor::End => (x - length, x - 0.6 * em),
        _ => (x, x + 0.6 * em),
    };
    scene.add(Mark::Fill(
        Rect::new(left, y - width / 2.0, length, width),
        INK,
    ));
    if let Some(label) = tick.label {
        scene.write(Text::new(label, (label_x, y), SMALL * em, anchor));
    }
}
