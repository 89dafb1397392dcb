//! The command that one of our own heatmaps records.

use std::str::FromStr;

use super::picture::Header;
use super::{Unreadable, colormap, malformed};
use crate::nimhof::{Game, Window};
use crate::oeis;
use crate::render::{Colormap, Origin, Palette};

/// What the command in one of our own heatmaps says.
pub(crate) struct Provenance {
    pub game: Game,
    /// The least x and y shown.
    pub corner: (u32, u32),
    pub origin: Origin,
    pub transposed: bool,
    pub scale: u32,
    colormap: Option<Colormap>,
    span: (Option<u32>, Option<u32>),
}

impl Provenance {
    /// Reads a picture's recorded command, if it has one. Pictures other than bare heatmaps are refused.
    pub fn of(header: &Header) -> Result<Option<Self>, Unreadable> {
        fn value<T: FromStr>(options: &[String], flag: &str) -> Option<T> {
            options.windows(2).find(|pair| pair[0] == flag)?[1].parse().ok()
        }
        let [_, command, options @ ..] = &header.command[..] else {
            return Ok(None);
        };
        let has = |flag: &str| options.iter().any(|word| word == flag);
        let is_altered =
            ["--figure", "--width", "--numbers", "--fit", "--highlight"].into_iter().any(has);
        let (Some(game), "grid", false) = (options.first(), command.as_str(), is_altered) else {
            malformed!(
                "it is a plot, a figure, or reduced or highlighted; an exact check needs a bare heatmap"
            );
        };
        let colormap = match &header.colormap {
            Some(text) => colormap::read(&text).ok().map(Colormap::Table),
            None if has("--colormap") => value(options, "--colormap"),
            None => Some(Colormap::Hue),
        };
        let end = |flag| value(options, flag).filter(|&end| end <= colormap::MAX_VALUE);
        Ok(Some(Self {
            game: oeis::game(game)?,
            corner: value(options, "--window").map_or((0, 0), Window::corner),
            origin: value(options, "--origin").unwrap_or_default(),
            transposed: has("--transpose"),
            scale: value(options, "--scale").unwrap_or(1),
            colormap,
            span: (end("--vmin"), end("--vmax")),
        }))
    }

    /// The colours that the command gives to values up to `greatest`.
    pub fn palette(&self, greatest: u32) -> Option<Palette> {
        let span = (self.span.0.unwrap_or(1), self.span.1.unwrap_or(greatest));
        Some(Palette::new(self.colormap.as_ref()?, span, greatest, &[]))
    }
}
