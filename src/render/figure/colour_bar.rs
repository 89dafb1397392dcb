//! The colour bar of a heatmap: a *ramp* of the colour map's values, over a separate box for zero.
//!
//! The layout asks for its width at some height, and then has it drawn right of the panels.

use super::axis::{Axis, Scale, Tick};
use super::font::Label;
use super::page::{Ems, Metrics};
use super::ruler::{Side, draw_side_tick};
use super::scene::{Anchor, Mark, Point, Rect, Scene, Text, opaque};
use super::tick_labels::FIRST_GROUPED;
use crate::count::grouped;
use crate::render::{Palette, WHITE};

const RAMP_WIDTH: Ems = Ems { screen: 1.0, print: 0.75 };
/// The ramp, the ticks and the page's margin. On the screen the bar's name stands beside them too.
const WIDTH_WITHOUT_LABELS: Ems = Ems { screen: 3.7, print: 1.5 };

// The other lengths are in ems.
/// The box for zero, with the gap above it.
const ZERO_HEIGHT: f32 = 1.5;
/// In print the bar's name stands over the ramp, where it takes no width. This is the room for it.
const NAME_HEIGHT: f32 = 1.6;
/// From the top of the bar to the middle of its name.
const NAME_MIDDLE: f32 = 0.45;
/// The least distance between two ticks at round values.
const TICK_PITCH: f32 = 1.7;
/// The least distance from a round tick to the tick at an end of the ramp.
const END_CLEARANCE: f32 = 1.2;

#[derive(Clone, Copy)]
pub(crate) struct ColourBar<'a> {
    pub palette: &'a Palette,
    /// The greatest value shown.
    pub greatest: u32,
}

impl ColourBar<'_> {
    fn axis(&self) -> Axis {
        let (low, high) = self.palette.range();
        Axis::new("", Scale::Whole, (f64::from(low) - 0.5, f64::from(high) + 0.5))
    }

    fn ramp_height(height: f32, metrics: Metrics) -> f32 {
        height - metrics.pixels(Ems { screen: ZERO_HEIGHT, print: ZERO_HEIGHT + NAME_HEIGHT })
    }

    /// Round values, and the ends, which say if values lie beyond them.
    fn ticks(&self, height: f32, metrics: Metrics) -> Vec<Tick> {
        let axis = self.axis();
        let length = Self::ramp_height(height, metrics);
        let (low, high) = self.palette.range();
        let low_end = (low > 1).then_some((low, "≤ "));
        let high_end = (high, if self.greatest > high { "≥ " } else { "" });

        let mut ticks = axis.ticks(length, |_| TICK_PITCH * metrics.em);
        for (value, sign) in low_end.into_iter().chain([high_end]) {
            let at = f64::from(value);
            let distance =
                |tick: &Tick| (axis.fraction(at) - axis.fraction(tick.at)).abs() as f32 * length;
            ticks.retain(|tick| distance(tick) > END_CLEARANCE * metrics.em);
            let number =
                if f64::from(high) < FIRST_GROUPED { value.to_string() } else { grouped(value) };
            ticks.push(Tick { at, label: Some(Label::plain(&format!("{sign}{number}"))) });
        }
        ticks
    }

    /// The room that it takes at a height, with the margin of the page.
    pub(super) fn width(&self, height: f32, metrics: Metrics) -> f32 {
        let labels = self.ticks(height, metrics).into_iter().flat_map(|tick| tick.label);
        let widest = labels.map(|label| label.width(metrics.small_text())).fold(0.0, f32::max);
        widest + metrics.pixels(WIDTH_WITHOUT_LABELS)
    }

    pub(super) fn draw(
        &self,
        scene: &mut Scene,
        (left, top): Point,
        height: f32,
        metrics: Metrics,
    ) {
        let em = metrics.em;
        let width = metrics.pixels(RAMP_WIDTH);
        let length = Self::ramp_height(height, metrics);

        let ramp = Rect::new(left, top + height - ZERO_HEIGHT * em - length, width, length);
        scene.add(self.ramp_image(ramp));
        scene.add_border(ramp, metrics.hairline());
        for tick in self.ticks(height, metrics) {
            let y = ramp.bottom() - self.axis().fraction(tick.at) as f32 * ramp.height;
            draw_side_tick(scene, (ramp.right(), y), tick, Side::Right, metrics);
        }

        let zero = Rect::new(left, (top + height).round() - width.round(), width, width);
        scene.add(Mark::Fill(zero, self.palette.get(0).unwrap_or(WHITE)));
        scene.add_border(zero, metrics.hairline());
        let tick = Tick { at: 0.0, label: Some(Label::plain("0")) };
        draw_side_tick(scene, (zero.right(), zero.centre().1), tick, Side::Right, metrics);

        scene.write(if metrics.is_print {
            let at = (ramp.centre().0, top + NAME_MIDDLE * em);
            Text::new(Label::math("*T*"), at, em, Anchor::Middle)
        } else {
            let at = (left + self.width(height, metrics) - em, top + height / 2.0);
            Text::upward(Label::math("*T*(*x*, *y*)"), at, em)
        });
    }

    /// The colours from the greatest value at the top to the least at the bottom.
    fn ramp_image(&self, ramp: Rect) -> Mark {
        let (low, high) = self.palette.range();
        let rows = ramp.height as u32;
        let colour = |row: u32| {
            let step = u64::from(rows - 1 - row) * u64::from(high - low + 1) / u64::from(rows);
            self.palette.get(low + step as u32).unwrap_or(WHITE)
        };
        let pixels: Vec<_> =
            (0..rows).flat_map(|row| colour(row).repeat(ramp.width as usize)).collect();
        Mark::Image(ramp, opaque(ramp.width as u32, rows, &pixels))
    }
}
