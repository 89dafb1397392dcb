//! The page of a plot: its title, and its panels in a column.

use super::Rgb;
use super::axis::Axis;
use super::font::Label;
use super::legend::Legend;
use super::panel::{FOOT, Panel, gutter, overhang};
use super::scene::{LINE_HEIGHT, Pen, Rect, Scene};
use crate::nimhof::Size;

/// Colours of guides, distinct from the data and from each other also to colour-blind readers.
pub(super) const VERMILION: Rgb = [213, 94, 0];
pub(super) const GREEN: Rgb = [0, 138, 100];

/// What the user may choose about any plot.
#[derive(Clone, Copy, Default)]
pub(crate) struct PlotStyle<'a> {
    pub size: Option<Size>,
    pub title: Option<&'a str>,
}

pub(super) struct Sheet {
    pub scene: Scene,
    /// The size of the text.
    pub em: f32,
    /// Where the title ends.
    pub top: f32,
}

impl Sheet {
    /// `usual` is the size at which text is 36 pixels high: 5.5 points in a column of 3.4 inches
    /// for a width of 1600, as in matplotlib's defaults.
    pub fn new(style: PlotStyle<'_>, usual: (u32, u32), usual_title: &str) -> Self {
        let (width, height) = style
            .size
            .map_or(usual, |size| (size.width(), size.height()));
        let (across, down) = (
            width as f32 / usual.0 as f32,
            height as f32 / usual.1 as f32,
        );
        let em = 36.0 * (across * down).sqrt().min(1.15 * across).min(1.4 * down);
        let title = style
            .title
            .map_or_else(|| Label::math(usual_title), Label::plain);
        let mut scene = Scene::new(width, height, title.text());
        let (lines, size) = title.wrap(1.15 * em, width as f32 - 2.0 * em, 3);
        let top = 0.9 * em + lines.len() as f32 * LINE_HEIGHT * size;
        scene.write_lines(lines, (width as f32 / 2.0, 0.5 * em), size);
        Self { scene, em, top }
    }

    /// The pen for a guide.
    pub fn pen(&self, colour: Rgb, dashes: Option<[f32; 2]>) -> Pen {
        let width = (self.em / 12.0).max(1.0);
        Pen {
            colour,
            width,
            dashes,
        }
    }

    /// Lays out and draws panels one under another, aligned, over one x axis.
    pub fn stack(&mut self, x: &Axis, charts: Vec<(Axis, Legend)>) -> Vec<Panel> {
        let (width, em) = (self.scene.width as f32, self.em);
        let right = width - overhang(x, width * 0.8, em).max(em);
        let gap = 0.7 * em;
        let mut left = 0.0;
        let mut height = 0.0;
        // The gutter depends on the ticks, those on the height, and that on the legends' rows.
        for _ in 0..3 {
            let legends: f32 = charts
                .iter()
                .map(|(_, l)| l.height(right - left, em) + gap)
                .sum();
            let room = self.scene.height as f32 - self.top - FOOT * em - legends + gap;
            height = room / charts.len() as f32;
            left = charts
                .iter()
                .map(|(y, _)| gutter(y, height, em))
                .fold(left, f32::max);
        }
        let (mut top, count) = (self.top, charts.len());
        let draw = |(i, (y, legend)): (usize, (Axis, Legend))| {
            top += legend.height(right - left, em);
            legend.draw(&mut self.scene, (left, top), right - left, em);
            let rect = Rect::new(left, top, right - left, height);
            let panel = Panel {
                rect,
                x: x.clone(),
                y,
                em,
            };
            panel.draw_grid(&mut self.scene);
            panel.draw_axes(&mut self.scene, left, i + 1 == count);
            top += height + gap;
            panel
        };
        charts.into_iter().enumerate().map(draw).collect()
    }
}
