//! A colour as all of `render` passes it around.

use std::fmt;
use std::str::FromStr;

use palette::Srgb;
use palette::color_difference::Wcag21RelativeContrast;

use crate::error::{Error, Result, quoted, refuse};

/// Red, green and blue, in sRGB.
pub(crate) type Rgb = [u8; 3];

pub(crate) const BLACK: Rgb = [0; 3];
pub(crate) const WHITE: Rgb = [255; 3];

/// The colour around the cells of a picture, as red, green and blue in sRGB. It parses from
/// `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Background(pub [u8; 3]);

impl FromStr for Background {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // palette slices the text by bytes.
        match text.is_ascii().then(|| text.trim().parse::<Srgb<u8>>()) {
            Some(Ok(colour)) => Ok(Self(colour.into())),
            _ => refuse!("{} is not a colour; type six hex digits, as in '#808080'", quoted(text)),
        }
    }
}

impl fmt::Display for Background {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

/// A colour mixed with four parts of white. A pattern still shows in faded colours, and any strong
/// colour stands out from them.
pub(crate) fn faded(colour: Rgb) -> Rgb {
    colour.map(|channel| 255 - (255 - channel) / 5)
}

/// The text colour for a background: black or white, whichever has the greater contrast.
pub(super) fn legible_on(background: Rgb) -> Rgb {
    let colour = |rgb: Rgb| Srgb::from(rgb).into_format::<f64>();
    let contrast = |ink: Rgb| colour(background).relative_contrast(colour(ink));
    if contrast(BLACK) >= contrast(WHITE) { BLACK } else { WHITE }
}
