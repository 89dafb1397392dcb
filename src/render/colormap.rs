//! Colour maps: from a Sprague-Grundy value to a colour.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use palette::{FromColor, Hsv, IntoColor, Oklab, Oklch, Srgb};

use crate::error::{Error, Result};
use crate::names;

/// Red, green and blue, in sRGB.
pub(crate) type Rgb = [u8; 3];

pub(crate) const BLACK: Rgb = [0; 3];
pub(crate) const WHITE: Rgb = [255; 3];

/// The colours of highlighted values other than zero, in turn. All stand out from a faded grid.
const STRONG: [Rgb; 8] = [
    [213, 30, 0],
    [0, 84, 200],
    [0, 130, 70],
    [160, 30, 170],
    [200, 120, 0],
    [0, 140, 160],
    [120, 70, 30],
    [230, 40, 130],
];

/// How values become colours. A built-in map draws zeros black and nothing else near it, and
/// parses from its name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colormap {
    /// `hue`: once round the saturated hue wheel, from red.
    #[default]
    Hue,
    /// `oklch`: once round a wheel of even lightness and chroma.
    Oklch,
    /// `viridis`, without its darkest part.
    Viridis,
    /// `magma`, without its darkest part.
    Magma,
    /// `gray`: from dark to light.
    Gray,
    /// A colour for each value.
    Table(ColorTable),
}

const NAMED: [(&str, Colormap); 5] = [
    ("hue", Colormap::Hue),
    ("oklch", Colormap::Oklch),
    ("viridis", Colormap::Viridis),
    ("magma", Colormap::Magma),
    ("gray", Colormap::Gray),
];

/// Colours listed value by value, as sRGB. It collects from `(value, [r, g, b])`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ColorTable(BTreeMap<u32, [u8; 3]>);

impl ColorTable {
    /// The values and their colours, by rising value.
    pub fn iter(&self) -> impl Iterator<Item = (u32, [u8; 3])> {
        self.0.iter().map(|(&value, &colour)| (value, colour))
    }
}

impl FromIterator<(u32, [u8; 3])> for ColorTable {
    fn from_iter<I: IntoIterator<Item = (u32, [u8; 3])>>(colours: I) -> Self {
        Self(colours.into_iter().collect())
    }
}

impl Colormap {
    /// The sRGB colour of a value, where `1..=top` spans the map. Only a table may lack one.
    ///
    /// ```
    /// assert_eq!(nimsieve::render::Colormap::Hue.color(1, 100), Some([255, 0, 0]));
    /// ```
    pub fn color(&self, value: u32, top: u32) -> Option<[u8; 3]> {
        let top = top.max(1);
        let step = f64::from(value.clamp(1, top) - 1);
        // A wheel stops one step short, or the top would look like 1.
        let angle = 360.0 * step / f64::from(top);
        let along = |start: f64| start + (1.0 - start) * step / f64::from(top.max(2) - 1);
        Some(match self {
            Self::Table(table) => return table.0.get(&value).copied(),
            _ if value == 0 => BLACK,
            Self::Hue => encode(Hsv::new(angle, 1.0, 1.0)),
            // The greatest chroma that keeps every hue inside sRGB at this lightness.
            Self::Oklch => encode(Oklch::new(0.75, 0.127, angle + 25.0)),
            Self::Viridis => colorous::VIRIDIS.eval_continuous(along(0.18)).into_array(),
            Self::Magma => colorous::MAGMA.eval_continuous(along(0.3)).into_array(),
            Self::Gray => encode(Oklab::new(0.97 * along(0.45), 0.0, 0.0)),
        })
    }
}

fn encode(colour: impl IntoColor<Srgb<f64>>) -> Rgb {
    Srgb::<f64>::from_color(colour.into_color()).into_format().into()
}

/// A colour mixed with much white.
pub(crate) fn faded(colour: Rgb) -> Rgb {
    colour.map(|channel| 255 - (255 - channel) / 5)
}

impl FromStr for Colormap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        names::parse(&text.to_lowercase().replace("grey", "gray"), "a built-in colour map", NAMED)
    }
}

/// A built-in map's name, or `colormap.csv` for a table.
impl fmt::Display for Colormap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(names::name_of(self, NAMED).unwrap_or("colormap.csv"))
    }
}

/// A colour map worked out for the values of one picture.
pub(crate) struct Palette {
    /// By value, up to the greatest that can occur.
    colours: Vec<Option<Rgb>>,
    /// In rising order.
    highlighted: Vec<u32>,
    span: (u32, u32),
}

impl Palette {
    /// The most values that each get a strong colour of their own.
    pub const MOST_HIGHLIGHTS: usize = STRONG.len();

    /// `low` and `top` are the values at the ends of the map.
    pub fn new(
        colormap: &Colormap,
        (low, top): (u32, u32),
        greatest: u32,
        highlight: &[u32],
    ) -> Self {
        let low = low.max(1);
        let top = top.max(low);
        let fade = |colour| {
            if highlight.is_empty() { colour } else { faded(colour) }
        };
        let colour = |value: u32| {
            let step = if value == 0 { 0 } else { value.max(low) - low + 1 };
            colormap.color(step, top - low + 1).map(fade)
        };
        let mut highlighted = highlight.to_vec();
        highlighted.sort_unstable();
        highlighted.dedup();
        let mut palette = Self {
            colours: (0..=greatest.max(top)).map(colour).collect(),
            highlighted,
            span: (low, top),
        };
        for (value, colour) in palette.strong_colours() {
            if let Some(slot) = palette.colours.get_mut(value as usize) {
                *slot = Some(colour);
            }
        }
        palette
    }

    /// `None` for a value that a table leaves out.
    #[inline]
    pub fn get(&self, value: u32) -> Option<Rgb> {
        *self.colours.get(value as usize)?
    }

    /// The values at the ends of the map.
    pub fn span(&self) -> (u32, u32) {
        self.span
    }

    /// The colour of each value from 0 on.
    pub fn colours(&self) -> &[Option<Rgb>] {
        &self.colours
    }

    /// The highlighted values with their colours.
    pub fn strong_colours(&self) -> Vec<(u32, Rgb)> {
        let zero = (self.highlighted.first() == Some(&0)).then_some(BLACK);
        let colours = zero.into_iter().chain(STRONG);
        self.highlighted.iter().copied().zip(colours).collect()
    }

    /// Whether a value must stay visible when the picture is reduced.
    pub fn stands_out(&self, value: u32) -> bool {
        match self.highlighted[..] {
            [] => value == 0,
            _ => self.highlighted.binary_search(&value).is_ok(),
        }
    }
}
