//! The words and the font that an author chooses for a figure.

use super::font::Font;
use super::typeface::Typeface;

/// The words and the font of a figure, where they are not to be the usual ones.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Lettering {
    /// The font, if not DejaVu Sans.
    pub font: Option<Font>,
}

impl Lettering {
    pub(crate) fn typeface(&self) -> Typeface {
        Typeface(self.font.clone())
    }
}
