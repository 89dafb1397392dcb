//! The colour bar of a heatmap: a *ramp* of the colour map's values, over a separate box for zero.
//!
//! The layout asks for the bar's width at some height, and then has it drawn right of the panels.

use super::axis::{Axis, Scale, Tick};
use super::label::Label;
use super::page::{Ems, Metrics};
use super::ruler::{Side, draw_side_tick};
use super::scene::{Anchor, Mark, Point, Rect, Scene, Text, opaque};
use super::tick_labels::FIRST_GROUPED;
use crate::count::grouped;
use crate::render::{Palette, WHITE};

const RAMP_WIDTH: Ems = Ems { screen: 1.0, print: 0.75 };
/// The width of the ramp, the ticks and the page's margin together.
const WIDTH_WITHOUT_LABELS: Ems = Ems { screen: 2.0, print: 1.5 };
/// The width that the bar's name adds if it stands beside the tick labels.
const NAME_WIDTH: Ems = Ems { screen: 1.7, print: 1.5 };
/// The distance from the middle of a name beside the bar to the edge of the page.
const NAME_INSET: Ems = Ems { screen: 1.0, print: 0.75 };

// The other lengths are in ems.
/// The least height of a bar. A shorter one has no room for its ticks.
const MIN_HEIGHT: f32 = 8.0;
/// The height of the box for zero, with the gap above it.
const ZERO_HEIGHT: f32 = 1.5;
/// The widest name that stands above the ramp in print, where it takes no width.
const MAX_SHORT_NAME: f32 = 1.6;
/// The height that a name above the ramp takes.
const NAME_HEIGHT: f32 = 1.6;
/// The distance from the top of the bar to the middle of a name above the ramp.
const NAME_MIDDLE: f32 = 0.45;
/// The least distance between two ticks at round values.
const TICK_PITCH: f32 = 1.7;
/// The least distance from a round tick to the tick at an end of the ramp.
const END_CLEARANCE: f32 = 1.2;

pub(crate) struct ColourBar<'a> {
    pub palette: &'a Palette,
    /// The greatest value shown.
    pub greatest: u32,
    /// The name of the quantity that the colours show.
    pub name: Label,
}

/// Where the name of a bar stands.
#[derive(PartialEq)]
enum NamePlace {
    Nowhere,
    Above,
    Beside,
}

impl ColourBar<'_> {
    fn name_place(&self, metrics: &Metrics) -> NamePlace {
        match metrics.typeface.width(&self.name, 1.0) {
            0.0 => NamePlace::Nowhere,
            ..=MAX_SHORT_NAME if metrics.is_print => NamePlace::Above,
            _ => NamePlace::Beside,
        }
    }

    fn axis(&self) -> Axis {
        let (low, high) = self.palette.range();
        Axis::new("", Scale::Whole, (f64::from(low) - 0.5, f64::from(high) + 0.5))
    }

    fn ramp_height(&self, height: f32, metrics: &Metrics) -> f32 {
        let name = if self.name_place(metrics) == NamePlace::Above { NAME_HEIGHT } else { 0.0 };
        height - (ZERO_HEIGHT + name) * metrics.em
    }

    /// The bar's ticks: at round values, and at its ends. An end has ≤ or ≥ if values may lie
    /// beyond it.
    fn ticks(&self, height: f32, metrics: &Metrics) -> Vec<Tick> {
        let axis = self.axis();
        let length = self.ramp_height(height, metrics);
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

    /// The width that the bar takes at a height, with the margin of the page.
    pub(super) fn width(&self, height: f32, metrics: &Metrics) -> f32 {
        let labels = self.ticks(height, metrics).into_iter().flat_map(|tick| tick.label);
        let widest = labels.map(|label| metrics.small_width(&label)).fold(0.0, f32::max);
        let is_beside = self.name_place(metrics) == NamePlace::Beside;
        widest
            + metrics.pixels(WIDTH_WITHOUT_LABELS)
            + if is_beside { metrics.pixels(NAME_WIDTH) } else { 0.0 }
    }

    pub(super) fn draw(
        &self,
        scene: &mut Scene,
        (left, top): Point,
        height: f32,
        metrics: &Metrics,
    ) {
        let em = metrics.em;
        let width = metrics.pixels(RAMP_WIDTH);
        let length = self.ramp_height(height, metrics);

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

        match self.name_place(metrics) {
            NamePlace::Nowhere => {}
            NamePlace::Above => {
                let at = (ramp.centre().0, top + NAME_MIDDLE * em);
                scene.write(Text::new(self.name.clone(), at, em, Anchor::Middle));
            }
            NamePlace::Beside => {
                let x = left + self.width(height, metrics) - metrics.pixels(NAME_INSET);
                scene.write(Text::upward(self.name.clone(), (x, top + height / 2.0), em));
            }
        }
    }

    /// The least height of the bar, which leaves room for its ticks and for a name beside them.
    pub(super) fn min_height(&self, metrics: &Metrics) -> f32 {
        metrics.typeface.width(&self.name, metrics.em).max(MIN_HEIGHT * metrics.em)
    }

    /// The image of the ramp, from the greatest value at the top to the least at the bottom.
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
