//! What a picture records about itself: above all, the command that makes it again.
//!
//! A job builds the [`RecordedCommand`] from its options. The writers of PNG, SVG and PDF store the
//! [`Metadata`], and `read/picture` finds it again by the keys here.

use std::fmt::Display;

use super::formats::Format;
use crate::render::plots::style::PlotStyle;
use crate::render::{Panel, Paper};

/// A picture's metadata, as keys and texts.
pub(crate) type Metadata = Vec<(&'static str, String)>;

/// The key of the command that makes a picture again.
pub(crate) const COMMAND_KEY: &str = "Command";

/// The key of the colour map file that the command needs.
pub(crate) const COLORMAP_KEY: &str = "Colormap";

/// What every picture records.
pub(crate) fn software() -> Metadata {
    vec![("Software", "nimsieve".into())]
}

/// Only what decides the picture goes in: no date, path or thread count.
#[derive(Clone)]
pub(crate) struct RecordedCommand {
    words: Vec<String>,
    /// Further metadata that the command needs.
    pub attachments: Metadata,
}

impl RecordedCommand {
    pub fn new(command: &str) -> Self {
        Self { words: vec!["nimsieve".into(), command.into()], attachments: Vec::new() }
    }

    pub fn argument(mut self, value: impl Display) -> Self {
        self.words.push(value.to_string());
        self
    }

    pub fn option(self, flag: &str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.argument(flag).argument(value),
            None => self,
        }
    }

    pub fn flag(self, flag: &str, is_set: bool) -> Self {
        if is_set { self.argument(flag) } else { self }
    }

    /// An option whose values are parted by commas, unless it has none.
    pub fn list(self, flag: &str, values: &[impl Display]) -> Self {
        let values: Vec<_> = values.iter().map(ToString::to_string).collect();
        self.option(flag, (!values.is_empty()).then(|| values.join(",")))
    }

    pub fn style(self, style: PlotStyle, panels: &[Panel], paper: Paper) -> Self {
        self.option("--size", style.size)
            .option("--title", style.title)
            .list("--panel", panels)
            .option("--ylim", style.ylim.map(|(low, high)| format!("{low}..{high}")))
            .paper(paper)
    }

    pub fn paper(self, paper: Paper) -> Self {
        self.option("--width", paper.width)
            .option("--height", paper.height)
            .option("--font-size", paper.font_size)
            .option("--dpi", paper.dpi)
    }

    pub fn metadata(&self, format: Format) -> Metadata {
        let words: Vec<_> = self.words.iter().map(|word| shell_word(word)).collect();
        let command = format!("{} -o figure.{format}", words.join(" "));
        [software(), vec![(COMMAND_KEY, command)], self.attachments.clone()].concat()
    }
}

/// A word as a POSIX shell must be given it.
pub(crate) fn shell_word(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.into(), Into::into)
}
