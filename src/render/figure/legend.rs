//! Legends and headings. They stand in rows above a panel, where they can hide no data.
//!
//! A plot lists its keys in a [`Legend`]. The layout wraps that to a width, as a [`WrappedLegend`].

use super::label::Label;
use super::lettering::Lettering;
use super::marker::Marker;
use super::page::{Ems, Metrics};
use super::scene::{Anchor, LINE_HEIGHT, Mark, Point, Rect, Scene, Stroke, Text};
use crate::render::{Rgb, WHITE};

/// The gap between two keys of a row.
const KEY_GAP: Ems = Ems { screen: 1.1, print: 0.8 };

// The other lengths are in ems.
/// The gap under the last row.
const BOTTOM_GAP: f32 = 0.3;
/// The distance from the start of a key to the centre of its dot.
const DOT_CENTRE: f32 = 0.3;
/// The sizes of the three symbols.
const DOT_RADIUS: f32 = 0.18;
const SWATCH_SIDE: f32 = 0.7;
const LINE_LENGTH: f32 = 1.6;
/// The distance from the start of a key to its text, after a dot, a swatch or a marker.
const SHORT_INDENT: f32 = 0.95;
/// The distance from the start of a key to its text, after a line.
const LONG_INDENT: f32 = 2.0;

/// What stands before the text of a key.
#[derive(Clone, Copy)]
pub(crate) enum Symbol {
    None,
    /// No symbol, and the text starts a new row.
    Heading,
    Dot(Rgb),
    Swatch(Rgb),
    Line(Stroke),
    Marker(Marker, Rgb),
}

impl Symbol {
    fn indent(self, em: f32) -> f32 {
        match self {
            Self::None | Self::Heading => 0.0,
            Self::Dot(_) | Self::Swatch(_) | Self::Marker(..) => SHORT_INDENT * em,
            Self::Line(_) => LONG_INDENT * em,
        }
    }

    /// Draws the symbol, starting at `x` and centred on `y`.
    fn draw(self, scene: &mut Scene, (x, y): Point, metrics: &Metrics) {
        let em = metrics.em;
        match self {
            Self::None | Self::Heading => {}
            Self::Dot(colour) => {
                scene.add(Mark::Dots(vec![((x + DOT_CENTRE * em, y), DOT_RADIUS * em)], colour));
            }
            Self::Swatch(colour) => {
                let side = SWATCH_SIDE * em;
                let rect = Rect::new(x, y - side / 2.0, side, side);
                scene.add(Mark::Fill(rect, colour));
                if colour == WHITE {
                    scene.add_border(rect, metrics.hairline());
                }
            }
            Self::Marker(marker, colour) => {
                scene.marks.extend(marker.marks(
                    (x + DOT_CENTRE * em, y),
                    (0.0, 0.0),
                    colour,
                    metrics,
                ));
            }
            Self::Line(stroke) => {
                scene.add(Mark::Line((x, y), (x + LINE_LENGTH * em, y), metrics.pen(stroke)));
            }
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Legend {
    keys: Vec<Key>,
}

#[derive(Clone)]
struct Key {
    /// The name by which a user replaces the key's label. A heading has none.
    name: String,
    symbol: Symbol,
    label: Label,
}

impl Legend {
    /// The legend with one more key, whose text may have formulas.
    pub fn with(self, name: &str, symbol: Symbol, text: &str) -> Self {
        self.with_label(name, symbol, Label::new(text))
    }

    pub fn with_label(mut self, name: &str, symbol: Symbol, label: Label) -> Self {
        self.keys.push(Key { name: name.into(), symbol, label });
        self
    }

    /// Puts a heading first in the legend, in place of any that it has.
    pub(super) fn set_heading(&mut self, label: Label) {
        self.keys.retain(|key| !matches!(key.symbol, Symbol::Heading));
        self.keys.insert(0, Key { name: String::new(), symbol: Symbol::Heading, label });
    }

    pub(super) fn relabel(&mut self, lettering: &Lettering) {
        for key in &mut self.keys {
            if let Some(text) = lettering.text(&key.name) {
                key.label = Label::quantity(text);
            }
        }
    }

    /// Breaks the keys into rows that are `room` wide, and leaves out keys without text. Returns
    /// `None` if some word is wider.
    pub(super) fn wrap(&self, room: f32, metrics: &Metrics) -> Option<WrappedLegend> {
        let mut entries = Vec::new();
        let mut row = 0;
        let mut used = 0.0;
        for &Key { symbol, ref label, .. } in &self.keys {
            let indent = symbol.indent(metrics.em);
            let mut lines =
                metrics.typeface.wrap(label, metrics.small_text(), room - indent)?.into_iter();
            let Some(text) = lines.next() else { continue };
            let width = indent + metrics.small_width(&text);
            if used > 0.0 && (matches!(symbol, Symbol::Heading) || used + width > room) {
                row += 1;
                used = 0.0;
            }
            entries.push(KeyLine { symbol, text, row, left: used });
            used += width + metrics.pixels(KEY_GAP);
            // The further lines of a long key have their rows to themselves.
            for text in lines {
                row += 1;
                used = room;
                entries.push(KeyLine { symbol: Symbol::None, text, row, left: indent });
            }
        }
        Some(WrappedLegend(entries))
    }
}

/// A legend broken into rows.
#[derive(Default)]
pub(super) struct WrappedLegend(Vec<KeyLine>);

/// One line of a key, in its place.
struct KeyLine {
    symbol: Symbol,
    text: Label,
    row: usize,
    left: f32,
}

impl WrappedLegend {
    pub fn height(&self, metrics: &Metrics) -> f32 {
        let Some(last) = self.0.last() else { return 0.0 };
        (last.row + 1) as f32 * LINE_HEIGHT * metrics.small_text() + BOTTOM_GAP * metrics.em
    }

    /// Draws the rows with their top left corner at a point.
    pub fn draw(self, scene: &mut Scene, (left, top): Point, metrics: &Metrics) {
        let size = metrics.small_text();
        for entry in self.0 {
            let x = left + entry.left;
            let y = top + (entry.row as f32 + 0.5) * LINE_HEIGHT * size;
            entry.symbol.draw(scene, (x, y), metrics);
            let at = (x + entry.symbol.indent(metrics.em), y);
            scene.write(Text::new(entry.text, at, size, Anchor::Start));
        }
    }
}

/// The letter of a panel in brackets: (a), (b), ..., (z).
pub(crate) fn panel_letter(panel: usize) -> String {
    format!("({})", char::from(b'a' + panel as u8))
}
