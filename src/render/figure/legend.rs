//! Legends and headings. They stand in rows above a panel, where they can hide no data.

use super::font::Label;
use super::page::Metrics;
use super::scene::{Anchor, LINE_HEIGHT, Mark, Point, Rect, Scene, Text};
use crate::render::Rgb;

/// A guide's colour, and the lengths of its dashes and gaps in widths of the pen.
pub(crate) type Stroke = (Rgb, Option<[f32; 2]>);

#[derive(Clone, Copy)]
pub(crate) enum Sample {
    /// Text alone.
    None,
    /// Text that starts a row.
    Heading,
    Dot(Rgb),
    Swatch(Rgb),
    Line(Stroke),
}

#[derive(Clone, Default)]
pub(crate) struct Legend {
    keys: Vec<(Sample, Label)>,
}

/// A legend broken into rows: each line of a key with its offset and its row.
#[derive(Default)]
pub(crate) struct Rows(Vec<(Sample, Label, f32, usize)>);

impl Legend {
    pub fn with(mut self, sample: Sample, text: &str) -> Self {
        self.keys.push((sample, Label::math(text)));
        self
    }

    pub fn prepend(&mut self, sample: Sample, text: &str) {
        self.keys.insert(0, (sample, Label::math(text)));
    }

    /// Its rows, if it can be broken into rows that are `room` wide.
    pub fn wrap(&self, room: f32, metrics: Metrics) -> Option<Rows> {
        let (mut rows, mut x, mut row) = (Vec::new(), 0.0, 0);
        for &(sample, ref label) in &self.keys {
            let indent = sample.width(metrics.em);
            for (i, line) in label.wrap(metrics.small, room - indent)?.into_iter().enumerate() {
                let width = indent + line.width(metrics.small);
                if x > 0.0 && (i > 0 || matches!(sample, Sample::Heading) || x + width > room) {
                    (x, row) = (0.0, row + 1);
                }
                rows.push(if i == 0 {
                    (sample, line, x, row)
                } else {
                    (Sample::None, line, indent, row)
                });
                x += if i > 0 { room } else { width + metrics.ems(1.1, 0.8) };
            }
        }
        Some(Rows(rows))
    }
}

/// (a), (b), ..., (z).
pub(crate) fn letter(panel: usize) -> String {
    format!("({})", char::from(b'a' + panel as u8))
}

impl Rows {
    pub fn height(&self, metrics: Metrics) -> f32 {
        let height = |&(.., row): &(_, _, _, usize)| {
            (row + 1) as f32 * LINE_HEIGHT * metrics.small + 0.3 * metrics.em
        };
        self.0.last().map_or(0.0, height)
    }

    /// Draws the rows with their top left corner at a point.
    pub fn draw(self, scene: &mut Scene, (left, top): Point, metrics: Metrics) {
        let em = metrics.em;
        for (sample, label, offset, row) in self.0 {
            let (x, y) = (left + offset, top + (row as f32 + 0.5) * LINE_HEIGHT * metrics.small);
            scene.marks.extend(match sample {
                Sample::None | Sample::Heading => None,
                Sample::Dot(colour) => {
                    Some(Mark::Dots(vec![((x + 0.3 * em, y), 0.18 * em)], colour))
                }
                Sample::Swatch(colour) => {
                    Some(Mark::Fill(Rect::new(x, y - 0.35 * em, 0.7 * em, 0.7 * em), colour))
                }
                Sample::Line((colour, dashes)) => {
                    Some(Mark::Line((x, y), (x + 1.6 * em, y), metrics.pen(colour, dashes)))
                }
            });
            scene.write(Text::new(label, (x + sample.width(em), y), metrics.small, Anchor::Start));
        }
    }
}

impl Sample {
    fn width(self, em: f32) -> f32 {
        match self {
            Self::None | Self::Heading => 0.0,
            Self::Dot(_) | Self::Swatch(_) => 0.95 * em,
            Self::Line(_) => 2.0 * em,
        }
    }
}
