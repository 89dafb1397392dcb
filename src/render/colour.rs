//! A colour as all of `render` passes it around.

/// Red, green and blue, in sRGB.
pub(crate) type Rgb = [u8; 3];

pub(crate) const BLACK: Rgb = [0; 3];
pub(crate) const WHITE: Rgb = [255; 3];

/// One part of a colour in four of white: its pattern still shows, and any strong colour stands
/// out.
pub(crate) fn faded(colour: Rgb) -> Rgb {
    colour.map(|channel| 255 - (255 - channel) / 5)
}
