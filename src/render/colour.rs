//! A colour as all of `render` passes it around.

use palette::Srgb;
use palette::color_difference::Wcag21RelativeContrast;

/// Red, green and blue, in sRGB.
pub(crate) type Rgb = [u8; 3];

pub(crate) const BLACK: Rgb = [0; 3];
pub(crate) const WHITE: Rgb = [255; 3];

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
