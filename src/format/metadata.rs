//! What a picture records about itself: above all, the command that makes it again.
//!
//! A job builds the [`RecordedCommand`] from its options. The writers of PNG, SVG and PDF store the
//! [`Metadata`], and `read/picture` finds it again by the keys here.

use std::fmt::Display;

use super::formats::Format;

/// A picture's metadata, as keys and texts.
pub(crate) type Metadata = Vec<(&'static str, String)>;

/// The key of the command that makes a picture again.
pub(crate) const COMMAND_KEY: &str = "Command";

/// The key of the colour map file that the command needs.
pub(crate) const COLORMAP_KEY: &str = "Colormap";

/// The metadata that every picture has: the name of the software.
pub(crate) fn software() -> Metadata {
    vec![("Software", "nimsieve".into())]
}

/// The command that makes a picture again. It holds only what decides the picture: no date, path or
/// thread count.
#[derive(Clone)]
pub(crate) struct RecordedCommand {
    words: Vec<String>,
    attachments: Metadata,
}

impl RecordedCommand {
    pub fn new(command: &str) -> Self {
        Self { words: vec!["nimsieve".into(), command.into()], attachments: Vec::new() }
    }

    /// Adds a word as it is. It is quoted when the command is written.
    pub fn push(&mut self, word: impl Display) {
        self.words.push(word.to_string());
    }

    /// Adds the content of a file that the command names.
    pub fn attach(&mut self, key: &'static str, content: String) {
        self.attachments.push((key, content));
    }

    pub fn metadata(&self, format: Format) -> Metadata {
        let words: Vec<_> = self.words.iter().map(|word| shell_word(word)).collect();
        let command = format!("{} -o figure.{format}", words.join(" "));
        [software(), vec![(COMMAND_KEY, command)], self.attachments.clone()].concat()
    }
}

/// Quotes a word for a POSIX shell, where that is needed.
pub(crate) fn shell_word(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.into(), Into::into)
}
