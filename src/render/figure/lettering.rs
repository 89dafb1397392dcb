//! The words and the font that an author chooses for a figure.

use super::font::Font;
use super::label::Label;
use super::typeface::Typeface;

/// The words and the font of a figure, where they are not to be the usual ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lettering {
    /// The title. An empty one leaves the title out.
    pub title: Option<String>,
    /// Pairs of the name of a label, such as `x`, and the text that replaces the label. An empty
    /// text removes the label. A job refuses a name that its figure does not have.
    pub labels: Vec<(String, String)>,
    /// The font, if not DejaVu Sans.
    pub font: Option<Font>,
}

impl Lettering {
    pub(crate) fn typeface(&self) -> Typeface {
        Typeface(self.font.clone())
    }

    /// The user's text for the label of a name, if there is one.
    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        let is_named = |(typed, _): &&(String, String)| typed.trim().eq_ignore_ascii_case(name);
        self.labels.iter().find(is_named).map(|(_, text)| text.trim())
    }

    /// The label of a name: the user's, or else `usual`, which may have formulas.
    pub(crate) fn label(&self, name: &str, usual: &str) -> Label {
        self.text(name).map_or_else(|| Label::new(usual), Label::quantity)
    }
}

/// The name of the colour bar's label.
pub(crate) const VALUE: &str = "value";

/// The names of the axes' labels, and of the headings of some panels: x, y, a, b, ...
pub(crate) fn usual_names(panels: usize) -> Vec<String> {
    ["x", "y"].map(String::from).into_iter().chain((0..panels).map(heading_name)).collect()
}

/// The name of a panel's heading: the panel's letter. The letters x and y are doubled, as they
/// already name the axes.
pub(crate) fn heading_name(panel: usize) -> String {
    match char::from(b'a' + panel as u8) {
        axis @ ('x' | 'y') => format!("{axis}{axis}"),
        letter => letter.into(),
    }
}

/// The name of the label of one panel's axis, such as `b.y`.
pub(crate) fn axis_name(panel: usize, axis: &str) -> String {
    format!("{}.{axis}", heading_name(panel))
}
