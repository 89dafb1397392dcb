//! What was typed for one command: each value as text, under the name of its parameter.
//!
//! The binary fills in [`Settings`] from a command line, and the parser of job files from a table.
//! `check` makes settings from the command that a picture records.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::parameter::{Parameter, Takes};
use super::value::{Inputs, Value};
use crate::error::{Refusal, Result};

/// The folders that relative paths start from. By default each is the working folder.
#[derive(Clone, Copy, Debug)]
pub struct Folders<'a> {
    /// The folder of the files that are read.
    pub inputs: &'a Path,
    /// The folder of the outputs that the user named.
    pub outputs: &'a Path,
    /// The folder of an output that the user did not name.
    pub default_outputs: &'a Path,
}

impl Default for Folders<'_> {
    fn default() -> Self {
        let here = Path::new("");
        Self { inputs: here, outputs: here, default_outputs: here }
    }
}

/// The values for a command's parameters.
#[derive(Debug)]
pub struct Settings<'a> {
    typed: Vec<(&'static str, OsString)>,
    pub(in crate::job) folders: Folders<'a>,
    inputs: Inputs<'a>,
}

impl<'a> Settings<'a> {
    /// Creates settings with no values yet.
    pub fn new(folders: Folders<'a>) -> Self {
        let inputs = Inputs::Folder { folder: folders.inputs, read: Default::default() };
        Self { typed: Vec::new(), folders, inputs }
    }

    /// Collects the flags among the words of a picture's recorded command, and skips any other
    /// word. `colormap` is the text of the colour map that is attached to the picture.
    pub(in crate::job) fn recorded(
        words: &[String],
        parameters: &[Parameter],
        colormap: &'a str,
    ) -> Self {
        let inputs = Inputs::Attached { colormap };
        let mut settings = Self { typed: Vec::new(), folders: Folders::default(), inputs };
        let mut words = words.iter();
        while let Some(word) = words.next() {
            let is_named = |parameter: &&Parameter| word.strip_prefix("--") == Some(parameter.name);
            let Some(parameter) = parameters.iter().find(is_named) else { continue };
            let value = if matches!(parameter.takes, Takes::Nothing) { None } else { words.next() };
            settings.push(parameter.name, value.map_or("", String::as_str));
        }
        settings
    }

    /// Adds a value for the parameter `name`. The value of a switch is empty.
    pub fn push(&mut self, name: &'static str, value: impl Into<OsString>) {
        self.typed.push((name, value.into()));
    }

    /// The files that were read to make the job.
    pub fn files_read(&self) -> Vec<PathBuf> {
        match &self.inputs {
            Inputs::Folder { read, .. } => read.borrow().clone(),
            Inputs::Attached { .. } => Vec::new(),
        }
    }

    pub(in crate::job) fn values(&self, name: &'static str) -> impl Iterator<Item = Value<'_>> {
        let named = self.typed.iter().filter(move |(flag, _)| *flag == name);
        named.map(move |(_, typed)| Value { flag: name, typed, inputs: &self.inputs })
    }

    /// The words of the command's argument.
    pub(in crate::job) fn words(&self, name: &'static str) -> Result<Vec<&str>, Refusal> {
        let words: Result<_> = self.values(name).map(Value::text).collect();
        words.map_err(|error| error.about(name))
    }
}
