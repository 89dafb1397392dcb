//! Parsers of the values that name a file: a colour map, or a font. Each file is read as its name
//! is parsed, so that it may be a pipe.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, Command};

use crate::error::{Result, refuse};
use crate::job::files::input::{parse_colormap, read_colormap, read_font};
use crate::render::{Colormap, Font};

/// Where the files are that values name.
#[derive(Clone)]
pub(in crate::job) enum Files {
    /// On the disk, with relative paths from this folder.
    In(PathBuf),
    /// Attached to the picture whose recorded command is being read. Such a command must not reach
    /// the disk.
    Attached { colormap: String },
}

impl Files {
    pub fn in_working_folder() -> Self {
        Self::In(PathBuf::new())
    }

    /// Makes a command find its files here.
    pub fn serve(&self, command: Command) -> Command {
        command.mut_args(|option: Arg| match option.get_long() {
            Some("colormap") => option.value_parser(self.clone().colormap_parser()),
            Some("font") => option.value_parser(self.clone().font_parser()),
            _ => option,
        })
    }

    pub fn colormap_parser(self) -> impl TypedValueParser<Value = Colormap> {
        PathBufValueParser::new().try_map(move |typed| self.colormap(&typed))
    }

    pub fn font_parser(self) -> impl TypedValueParser<Value = Font> {
        PathBufValueParser::new().try_map(move |typed| self.font(&typed))
    }

    /// Parses the name of a built-in colour map, or reads a file if the value looks like a path.
    fn colormap(&self, typed: &Path) -> Result<Colormap> {
        if let Some(name) = typed.to_str().filter(|name| !name.contains(['.', '/', '\\'])) {
            return name.parse();
        }
        match self {
            Self::In(folder) => read_colormap(&folder.join(typed)),
            Self::Attached { colormap } => parse_colormap(&colormap.as_str(), typed),
        }
    }

    /// Reads `FILE` or `FILE,ITALIC`.
    fn font(&self, typed: &Path) -> Result<Font> {
        let Self::In(folder) = self else { refuse!("a picture does not hold its font") };
        let paths = split_paths(typed, folder);
        let is_name =
            |path: &&PathBuf| path.is_dir() || (path.extension().is_none() && !path.exists());
        if let Some(name) = paths.iter().find(is_name) {
            refuse!(
                "'{}' is no file; give the path of a .ttf or an .otf, not a font's name",
                name.display()
            );
        }
        match &paths[..] {
            [upright] => read_font(upright, None),
            [upright, italic] => read_font(upright, Some(italic)),
            _ => refuse!("those are too many files; give the upright font, and at most its italic"),
        }
    }
}

/// Splits a value at its commas into paths from `folder`. A comma within the name of a file that
/// exists does not split.
fn split_paths(typed: &Path, folder: &Path) -> Vec<PathBuf> {
    let Some(mut rest) = typed.to_str() else { return vec![folder.join(typed)] };
    let mut paths = Vec::new();
    loop {
        let mut ends = rest.match_indices(',').map(|(at, _)| at).chain([rest.len()]);
        let first_end = ends.clone().next().unwrap_or_default();
        let end = ends.rfind(|&end| folder.join(&rest[..end]).is_file()).unwrap_or(first_end);
        paths.push(folder.join(&rest[..end]));
        let Some(after_comma) = rest.get(end + 1..) else { return paths };
        rest = after_comma;
    }
}
