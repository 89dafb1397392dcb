//! The colour bar: the values of the colour map, over a separate box for zero.

use super::axis::{Axis, Scale, Tick};
use super::font::Label;
use super::frame::side_tick;
use super::page::Metrics;
use super::scene::{Anchor, Mark, Rect, Scene, Text, opaque};
use crate::count::grouped;
use crate::render::{Palette, WHITE};

/// The height of the box for zero, with the gap above it, in ems.
const ZERO: f32 = 1.5;

#[derive(Clone, Copy)]
pub(crate) struct ColourBar<'a> {
    pub palette: &'a Palette,
    /// The greatest value shown.
    pub greatest: u32,
}

impl ColourBar<'_> {
    fn axis(&self) -> Axis {
        let (low, top) = self.palette.span();
        Axis::new("", Scale::Whole, (f64::from(low) - 0.5, f64::from(top) + 0.5))
    }

    /// In print the bar's name stands over it, where it takes no width.
    fn ramp_height(height: f32, metrics: Metrics) -> f32 {
        height - metrics.ems(ZERO, ZERO + 1.6)
    }

    /// Round values, and the ends, which say if values lie beyond them.
    fn ticks(&self, height: f32, metrics: Metrics) -> Vec<Tick> {
        let (axis, length, (low, top)) =
            (self.axis(), Self::ramp_height(height, metrics), self.palette.span());
        let mut ticks = axis.ticks(length, |_| 1.7 * metrics.em);
        let ends = [
            (low > 1).then_some((low, "≤ ")),
            Some((top, if self.greatest > top { "≥ " } else { "" })),
        ];
        for (value, sign) in ends.into_iter().flatten() {
            let at = f64::from(value);
            ticks.retain(|tick| {
                (axis.fraction(at) - axis.fraction(tick.at)).abs() as f32 * length
                    > 1.2 * metrics.em
            });
            let number = if top < 10_000 { value.to_string() } else { grouped(value) };
            ticks.push(Tick { at, label: Some(Label::plain(&format!("{sign}{number}"))) });
        }
        ticks
    }

    /// The room that it takes, with the margin of the page.
    pub fn width(&self, height: f32, metrics: Metrics) -> f32 {
        let labels = self.ticks(height, metrics).into_iter().flat_map(|tick| tick.label);
        labels.map(|label| label.width(metrics.small)).fold(0.0, f32::max) + metrics.ems(3.7, 1.5)
    }

    pub fn draw(&self, scene: &mut Scene, (left, top): (f32, f32), height: f32, metrics: Metrics) {
        let (em, side, (low, last)) = (metrics.em, metrics.ems(1.0, 0.75), self.palette.span());
        let length = Self::ramp_height(height, metrics);
        let ramp = Rect::new(left, top + height - ZERO * em - length, side, length);
        let rows = ramp.height as u32;
        let colour = |row: u32| {
            let step = u64::from(rows - 1 - row) * u64::from(last - low + 1) / u64::from(rows);
            self.palette.get(low + step as u32).unwrap_or(WHITE)
        };
        let pixels: Vec<_> =
            (0..rows).flat_map(|row| colour(row).repeat(ramp.width as usize)).collect();
        scene.add(Mark::Image(ramp, opaque(ramp.width as u32, rows, &pixels)));
        scene.frame(ramp, metrics.hairline());
        for tick in self.ticks(height, metrics) {
            let y = ramp.bottom() - self.axis().fraction(tick.at) as f32 * ramp.height;
            side_tick(scene, (ramp.right(), y), tick, metrics, Anchor::Start);
        }
        let zero = Rect::new(left, (top + height).round() - side.round(), side, side);
        scene.add(Mark::Fill(zero, self.palette.get(0).unwrap_or(WHITE)));
        scene.frame(zero, metrics.hairline());
        let tick = Tick { at: 0.0, label: Some(Label::plain("0")) };
        side_tick(scene, (zero.right(), zero.centre().1), tick, metrics, Anchor::Start);
        scene.write(match metrics.is_print {
            true => Text::new(
                Label::math("*T*"),
                (ramp.centre().0, top + 0.45 * em),
                em,
                Anchor::Middle,
            ),
            false => Text::upward(
                Label::math("*T*(*x*, *y*)"),
                (left + self.width(height, metrics) - em, top + height / 2.0),
                em,
            ),
        });
    }
}
