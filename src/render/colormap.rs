//! Colour maps: from a Sprague-Grundy value to a colour.
//!
//! A map knows nothing of a picture. A [`Palette`](super::Palette) works it out for the values of
//! one.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use palette::{FromColor, Hsv, IntoColor, Oklab, Oklch, Srgb};

use super::colour::{BLACK, Rgb, WHITE};
use crate::error::{Error, Result};
use crate::names;

/// The lightness of the `oklch` wheel.
const OKLCH_LIGHTNESS: f64 = 0.75;
/// The greatest chroma that keeps every hue of [`OKLCH_LIGHTNESS`] inside sRGB.
const OKLCH_CHROMA: f64 = 0.127;
/// The hue of red in degrees, where the `oklch` wheel starts, as `hue` does.
const OKLCH_RED: f64 = 25.0;

/// The fractions of the ramps that are left out at their dark ends, which would pass for a zero.
const VIRIDIS_START: f64 = 0.18;
const MAGMA_START: f64 = 0.3;
const GRAY_START: f64 = 0.45;
/// The lightness at which `gray` ends, so that it stands out from a white page.
const GRAY_END: f64 = 0.97;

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
    /// `plain`: white for all but the zeros. Its figure has no colour bar.
    Plain,
}

const NAMED: [(&str, Colormap); 6] = [
    ("hue", Colormap::Hue),
    ("oklch", Colormap::Oklch),
    ("viridis", Colormap::Viridis),
    ("magma", Colormap::Magma),
    ("gray", Colormap::Gray),
    ("plain", Colormap::Plain),
];

/// Colours listed value by value, as sRGB. It collects from `(value, [r, g, b])`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ColorTable {
    colours: BTreeMap<u32, [u8; 3]>,
    /// The file that the table was read from, which no output may replace.
    pub(crate) file: Option<PathBuf>,
}

impl ColorTable {
    /// The values and their colours, by rising value.
    pub fn iter(&self) -> impl Iterator<Item = (u32, [u8; 3])> {
        self.colours.iter().map(|(&value, &colour)| (value, colour))
    }
}

impl FromIterator<(u32, [u8; 3])> for ColorTable {
    fn from_iter<I: IntoIterator<Item = (u32, [u8; 3])>>(colours: I) -> Self {
        Self { colours: colours.into_iter().collect(), file: None }
    }
}

impl Colormap {
    /// The file that the colours were read from, if any.
    pub(crate) fn file(&self) -> Option<PathBuf> {
        if let Self::Table(table) = self { table.file.clone() } else { None }
    }

    /// The sRGB colour of a value, where `1..=top` spans the map. Only a table may return `None`.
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
            Self::Table(table) => return table.colours.get(&value).copied(),
            _ if value == 0 => BLACK,
            Self::Plain => WHITE,
            Self::Hue => to_rgb(Hsv::new(angle, 1.0, 1.0)),
            Self::Oklch => to_rgb(Oklch::new(OKLCH_LIGHTNESS, OKLCH_CHROMA, angle + OKLCH_RED)),
            Self::Viridis => colorous::VIRIDIS.eval_continuous(along(VIRIDIS_START)).into_array(),
            Self::Magma => colorous::MAGMA.eval_continuous(along(MAGMA_START)).into_array(),
            Self::Gray => to_rgb(Oklab::new(GRAY_END * along(GRAY_START), 0.0, 0.0)),
        })
    }
}

fn to_rgb(colour: impl IntoColor<Srgb<f64>>) -> Rgb {
    Srgb::<f64>::from_color(colour.into_color()).into_format().into()
}

impl FromStr for Colormap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        names::parse(&text.to_lowercase().replace("grey", "gray"), "a built-in colour map", NAMED)
    }
}

/// Writes a built-in map's name, or `colormap.csv` for a table.
impl fmt::Display for Colormap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(names::name_of(self, NAMED).unwrap_or("colormap.csv"))
    }
}
