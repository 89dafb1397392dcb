//! A heatmap as a figure: with a title, axes and a colour bar, or with the values in its cells.

use image::RgbaImage;
use palette::Srgb;
use palette::color_difference::Wcag21RelativeContrast;

use super::axis::{Axis, Scale, Tick};
use super::font::Label;
use super::heatmap::Zoom;
use super::legend::{Legend, Sample};
use super::panel::{FOOT, Panel, gutter, overhang, side_tick, upright_ticks, widest_label};
use super::scene::{Anchor, LINE_HEIGHT, Mark, Rect, Scene, Text, hairline, opaque};
use super::{BLACK, Origin, Palette, Rgb, WHITE};
use crate::count::grouped;
use crate::nimhof::{Game, Window};
use crate::oeis::entry_of_game;

/// A game's A-number and name, if it has them, and its rules.
pub(crate) fn game_title(game: &Game) -> String {
    match entry_of_game(game).map(|entry| (entry.number(), entry.name())) {
        Some((number, Some(name))) => format!("{number} ({name}): {game}"),
        Some((number, None)) => format!("{number}: NimHof {game}"),
        None => format!("NimHof {game}"),
    }
}

/// A painted heatmap, and what it shows.
pub(crate) struct Heatmap<'a> {
    pub game: &'a Game,
    /// The cells, with the picture's columns as its x.
    pub cells: Window,
    pub transposed: bool,
    pub origin: Origin,
    pub zoom: Zoom,
    pub palette: &'a Palette,
    pub image: RgbaImage,
    /// The value at the top of the colour bar.
    pub top: u32,
    /// The greatest value shown.
    pub greatest: u32,
    /// The values to print in the cells, by rows from the origin; or none.
    pub numbers: &'a [u32],
}

impl Heatmap<'_> {
    /// The heatmap alone.
    pub fn bare(self) -> Scene {
        let (width, height) = self.image.dimensions();
        let mut scene = Scene::new(width, height, game_title(self.game));
        self.draw_cells(&mut scene, Rect::new(0.0, 0.0, width as f32, height as f32));
        scene
    }

    /// The heatmap with its title, axes and colour bar.
    pub fn figure(self, title: Option<&str>) -> Scene {
        let (width, height) = (self.image.width() as f32, self.image.height() as f32);
        let em = (width.max(height) / 34.0).max(14.0);
        let (x, y) = self.axes();
        let bar_height = height.max(8.0 * em);
        let bar = Bar::new(self.palette, self.top.max(1), self.greatest, bar_height, em);
        let left = gutter(&y, height, em).max(overhang(&x, width, em));
        let to_bar = (1.2 * em).max(overhang(&x, width, em) * f32::from(bar_height > height));
        let content = left + width + to_bar + bar.width();
        let page = content.max(26.0 * em).ceil();
        let shift = (page - content) / 2.0;

        let title = title.map_or_else(|| Label::plain(&game_title(self.game)), Label::plain);
        let (lines, size) = title.wrap(1.1 * em, page - 2.0 * em, 6);
        let key = |legend: Legend, (value, colour)| {
            legend.with(Sample::Swatch(colour), &format!("*T* = {value}"))
        };
        let legend = self
            .palette
            .strong_colours()
            .into_iter()
            .fold(Legend::default(), key);
        let legend_room = page - left - shift - em;
        let top =
            1.2 * em + lines.len() as f32 * LINE_HEIGHT * size + legend.height(legend_room, em);
        let rect = Rect::new(
            left + shift,
            top + (bar_height - height) / 2.0,
            width,
            height,
        );
        let bottom = (rect.bottom() + FOOT * em).max(top + bar_height + em);

        let mut scene = Scene::new(page as u32, bottom.ceil() as u32, title.text());
        scene.write_lines(lines, (page / 2.0, 0.5 * em), size);
        legend.draw(&mut scene, (rect.left, top), legend_room, em);
        bar.draw(&mut scene, rect.right() + to_bar, top);
        self.draw_cells(&mut scene, rect);
        Panel { rect, x, y, em }.draw_axes(&mut scene, left, true);
        scene
    }

    fn axes(&self) -> (Axis, Axis) {
        let axis = |label: &str, first: u32, pixels: u32, reversed: bool| {
            let low = f64::from(first) - 0.5;
            let high = low + f64::from(pixels) / self.zoom.pixels_per_cell();
            Axis {
                label: Label::math(label),
                scale: Scale::Whole,
                ends: if reversed { (high, low) } else { (low, high) },
            }
        };
        let (across, down) = if self.transposed {
            ("*y*", "*x*")
        } else {
            ("*x*", "*y*")
        };
        let (left, top) = self.cells.corner();
        (
            axis(across, left, self.image.width(), self.origin.is_right()),
            axis(down, top, self.image.height(), !self.origin.is_bottom()),
        )
    }

    fn draw_cells(self, scene: &mut Scene, rect: Rect) {
        scene.add(Mark::Image(rect, self.image));
        let cell = self.zoom.pixels_per_cell() as f32;
        let size = Label::plain(&self.greatest.to_string()).size_within(0.5 * cell, 0.76 * cell);
        let place = |i: usize, length: f32, reversed: bool| {
            let offset = (i as f32 + 0.5) * cell;
            if reversed { length - offset } else { offset }
        };
        for (row, values) in self
            .numbers
            .chunks(self.cells.size().width() as usize)
            .enumerate()
        {
            for (column, value) in values.iter().enumerate() {
                let x = rect.left + place(column, rect.width, self.origin.is_right());
                let y = rect.top + place(row, rect.height, self.origin.is_bottom());
                let colour = legible_on(self.palette.get(*value).unwrap_or(WHITE));
                let text = Text::new(
                    Label::plain(&value.to_string()),
                    (x, y),
                    size,
                    Anchor::Middle,
                );
                scene.write(Text { colour, ..text });
            }
        }
    }
}

/// Black or white, whichever has the greater contrast.
fn legible_on(ground: Rgb) -> Rgb {
    let colour = |rgb: Rgb| Srgb::from(rgb).into_format::<f64>();
    let contrast = |ink: Rgb| colour(ground).relative_contrast(colour(ink));
    if contrast(BLACK) >= contrast(WHITE) {
        BLACK
    } else {
        WHITE
    }
}

/// The colour bar: the values from 1 up, over a separate box for zero.
struct Bar<'a> {
    palette: &'a Palette,
    last: u32,
    axis: Axis,
    ticks: Vec<Tick>,
    height: f32,
    em: f32,
}

impl<'a> Bar<'a> {
    /// The height of the box for zero, with the gap above it, in ems.
    const ZERO: f32 = 1.5;

    fn new(palette: &'a Palette, last: u32, greatest: u32, height: f32, em: f32) -> Self {
        let top = f64::from(last);
        let axis = Axis {
            label: Label::math("*T*(*x*, *y*)"),
            scale: Scale::Whole,
            ends: (0.5, top + 0.5),
        };
        let length = height - Self::ZERO * em;
        let mut ticks = upright_ticks(&axis, length, em);
        ticks.retain(|tick| (top - tick.at) / top * f64::from(length) > f64::from(1.2 * em));
        let beyond = if greatest > last { "≥ " } else { "" };
        let number = if top < 1e4 {
            top.to_string()
        } else {
            grouped(last)
        };
        let label = Some(Label::plain(&format!("{beyond}{number}")));
        ticks.push(Tick { at: top, label });
        Self {
            palette,
            last,
            axis,
            ticks,
            height,
            em,
        }
    }

    fn width(&self) -> f32 {
        widest_label(&self.ticks, self.em) + 3.7 * self.em
    }

    fn draw(self, scene: &mut Scene, left: f32, top: f32) {
        let em = self.em;
        let label_at = (left + self.width() - em, top + self.height / 2.0);
        let ramp = Rect::new(left, top, em, self.height - Self::ZERO * em);
        let rows = ramp.height as u32;
        let colour = |row: u32| {
            let value = 1 + u64::from(rows - 1 - row) * u64::from(self.last) / u64::from(rows);
            self.palette.get(value as u32).unwrap_or(WHITE)
        };
        let pixels: Vec<_> = (0..rows)
            .flat_map(|row| colour(row).repeat(ramp.width as usize))
            .collect();
        scene.add(Mark::Image(ramp, opaque(ramp.width as u32, rows, &pixels)));
        scene.frame(ramp, hairline(em));
        for tick in self.ticks {
            let y = ramp.bottom() - self.axis.fraction(tick.at) as f32 * ramp.height;
            side_tick(scene, (ramp.right(), y), tick, em, Anchor::Start);
        }
        let zero = Rect::new(left, (top + self.height).round() - em.round(), em, em);
        scene.add(Mark::Fill(zero, self.palette.get(0).unwrap_or(WHITE)));
        scene.frame(zero, hairline(em));
        let label = Some(Label::plain("0"));
        side_tick(
            scene,
            (zero.right(), zero.centre().1),
            Tick { at: 0.0, label },
            em,
            Anchor::Start,
        );
        scene.write(Text::upward(self.axis.label, label_at, em));
    }
}
