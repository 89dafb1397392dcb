//! Legends. They stand in rows above a panel, where they can hide no data.

use super::Rgb;
use super::font::Label;
use super::panel::SMALL;
use super::scene::{Anchor, LINE_HEIGHT, Mark, Pen, Point, Rect, Scene, Text};

#[derive(Clone, Copy)]
pub(super) enum Sample {
    Dot(Rgb),
    Swatch(Rgb),
    Line(Pen),
}

#[derive(Default)]
pub(super) struct Legend {
    keys: Vec<(Sample, Label)>,
}

impl Legend {
    pub fn with(mut self, sample: Sample, text: &str) -> Self {
        self.keys.push((sample, Label::math(text)));
        self
    }

    /// Where each key goes when rows are `room` wide: its offset, and its row.
    fn places(&self, room: f32, em: f32) -> Vec<(f32, usize)> {
        let (mut x, mut row) = (0.0, 0);
        let place = |(sample, label): &(Sample, Label)| {
            let width = sample.width(em) + label.width(SMALL * em);
            if x > 0.0 && x + width > room {
                (x, row) = (0.0, row + 1);
            }
            let place = (x, row);
            x += width + 1.1 * em;
            place
        };
        self.keys.iter().map(place).collect()
    }

    pub fn height(&self, room: f32, em: f32) -> f32 {
        let last = self.places(room, em).pop();
        last.map_or(0.0, |(_, row)| {
            (row + 1) as f32 * LINE_HEIGHT * SMALL * em + 0.3 * em
        })
    }

    /// Draws the legend with its bottom left corner at a point.
    pub fn draw(&self, scene: &mut Scene, (left, bottom): Point, room: f32, em: f32) {
        let top = bottom - self.height(room, em);
        for ((sample, label), (offset, row)) in self.keys.iter().zip(self.places(room, em)) {
            let (x, y) = (
                left + offset,
                top + (row as f32 + 0.5) * LINE_HEIGHT * SMALL * em,
            );
            scene.add(match *sample {
                Sample::Dot(colour) => Mark::Dots(vec![((x + 0.3 * em, y), 0.18 * em)], colour),
                Sample::Swatch(colour) => {
                    Mark::Fill(Rect::new(x, y - 0.35 * em, 0.7 * em, 0.7 * em), colour)
                }
                Sample::Line(pen) => Mark::Line((x, y), (x + 1.6 * em, y), pen),
            });
            let size = label.size_within(SMALL * em, room - sample.width(em));
            scene.write(Text::new(
                label.clone(),
                (x + sample.width(em), y),
                size,
                Anchor::Start,
            ));
        }
    }
}

impl Sample {
    fn width(self, em: f32) -> f32 {
        match self {
            Self::Dot(_) | Self::Swatch(_) => 0.95 * em,
            Self::Line(_) => 2.0 * em,
        }
    }
}
