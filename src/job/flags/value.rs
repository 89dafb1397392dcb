//! One value as it was typed, and the ways in which a [`Flag`](super::flag::Flag) can read it.
//!
//! An error here names the flag and the value, so the parsers themselves need not.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::count::{parse_count, parse_range};
use crate::error::{Error, Result, quoted, refuse};
use crate::job::files::input::{parse_colormap, read_colormap, with_font_file};
use crate::render::{Colormap, Font};

#[derive(Clone, Copy)]
pub(in crate::job) struct Value<'a> {
    pub(super) flag: &'static str,
    pub(super) typed: &'a OsStr,
    pub(super) inputs: &'a Inputs<'a>,
}

/// Where to find the files that values name.
#[derive(Debug)]
pub(super) enum Inputs<'a> {
    /// The files are on the disk. `read` lists those that were read, as no output may replace them.
    Folder { folder: &'a Path, read: RefCell<Vec<PathBuf>> },
    /// The file is attached to the picture whose recorded command is being read. Such a command
    /// must not reach the disk.
    Attached { colormap: &'a str },
}

impl<'a> Value<'a> {
    pub fn path(self) -> &'a Path {
        Path::new(self.typed)
    }

    pub fn text(self) -> Result<&'a str> {
        match self.typed.to_str() {
            Some(text) => Ok(text),
            None => refuse!(
                "{} is not UTF-8 text; type it again",
                quoted(&self.typed.to_string_lossy())
            ),
        }
    }

    pub(super) fn split_at_commas(self) -> Result<impl Iterator<Item = Self>> {
        Ok(self.text()?.split(',').map(move |item| Self { typed: item.as_ref(), ..self }))
    }

    /// Splits the value into paths at its commas. A comma within the name of a file that exists
    /// does not split.
    pub fn split_paths(self) -> Vec<Self> {
        let (Inputs::Folder { folder, .. }, Some(mut rest)) = (self.inputs, self.typed.to_str())
        else {
            return vec![self];
        };
        let mut paths = Vec::new();
        loop {
            let mut ends = rest.match_indices(',').map(|(at, _)| at).chain([rest.len()]);
            let first_end = ends.clone().next().unwrap_or_default();
            let end = ends.rfind(|&end| folder.join(&rest[..end]).is_file()).unwrap_or(first_end);
            paths.push(Self { typed: rest[..end].as_ref(), ..self });
            let Some(after_comma) = rest.get(end + 1..) else { return paths };
            rest = after_comma;
        }
    }

    pub fn parse_with<T>(self, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let text = self.text()?;
        let flag = self.flag;
        parse(text).map_err(|error| {
            Error::Invalid(format!("invalid value {} for --{flag}: {error}", quoted(text)))
        })
    }

    /// Parses the value as any type of the crate that implements `FromStr`.
    pub fn parse<T: FromStr<Err = Error>>(self) -> Result<T> {
        self.parse_with(str::parse)
    }

    pub fn count(self) -> Result<u64> {
        self.parse_with(parse_count)
    }

    /// Parses a count of cells or pixels, or the value of a cell.
    pub fn small_count(self) -> Result<u32> {
        self.parse_with(small_count)
    }

    /// Parses `N` or `FIRST..LAST` as a range of small counts.
    pub fn range(self) -> Result<RangeInclusive<u32>> {
        self.parse_with(|text| parse_range(text, small_count))
    }

    /// Parses `N` or `FIRST..LAST` as a range of counts of any size.
    pub fn wide_range(self) -> Result<RangeInclusive<u64>> {
        self.parse_with(|text| parse_range(text, parse_count))
    }

    /// Parses a range of small counts that is an item of a comma-separated list.
    pub fn listed_range(self) -> Result<RangeInclusive<u32>> {
        self.parse_with(|text| parse_range(text, listed_count))
    }

    /// Parses a position `X,Y`, which may be in brackets.
    pub fn position(self) -> Result<(u32, u32)> {
        self.parse_with(|text| {
            let piles: Vec<_> = text.trim().trim_matches(['(', ')', '[', ']']).split(',').collect();
            match piles[..] {
                [x, y] => Ok((listed_count(x)?, listed_count(y)?)),
                _ => refuse!("type the two piles without grouping, as in 1000,25"),
            }
        })
    }

    /// Parses `NAME=TEXT` into the name and the text.
    pub fn assignment(self) -> Result<(String, String)> {
        self.parse_with(|text| match text.split_once('=') {
            Some((name, text)) => Ok((name.into(), text.into())),
            None => refuse!("type a name, = and the text, as in x=n"),
        })
    }

    /// Parses a font size in points, with or without `pt`.
    pub fn points(self) -> Result<f64> {
        self.parse_with(|text| match real(text.trim_end_matches("pt")) {
            Some(points) => Ok(points),
            None => refuse!("type a number of points, as in 8.5"),
        })
    }

    /// Parses `LOW..HIGH` into two real numbers.
    pub fn limits(self) -> Result<(f64, f64)> {
        self.parse_with(|text| {
            match text.split_once("..").map(|(low, high)| (real(low), real(high))) {
                Some((Some(low), Some(high))) => Ok((low, high)),
                _ => refuse!("type the two ends, as in 1.55..1.65"),
            }
        })
    }

    /// Parses the name of a built-in colour map, or reads a colour map file if the value looks like
    /// a path.
    pub fn colormap(self) -> Result<Colormap> {
        if let Some(name) = self.typed.to_str().filter(|name| !name.contains(['.', '/', '\\'])) {
            return name.parse();
        }
        match self.inputs {
            Inputs::Folder { folder, read } => {
                let path = folder.join(self.typed);
                read.borrow_mut().push(path.clone());
                read_colormap(&path)
            }
            Inputs::Attached { colormap } => parse_colormap(colormap, self.path()),
        }
    }

    /// Reads the font file that the value names. The file is the italic of `upright` if that is
    /// given, and else an upright font.
    pub fn font(self, upright: Option<Font>) -> Result<Font> {
        let Inputs::Folder { folder, read } = self.inputs else {
            refuse!("a picture does not hold its font")
        };
        if upright.as_ref().is_some_and(|font| font.italic().is_some()) {
            refuse!("--font has too many files; give the upright font, and at most its italic");
        }
        let path = folder.join(self.typed);
        if path.is_dir() || (path.extension().is_none() && !path.exists()) {
            refuse!(
                "'{}' is no file; give the path of a .ttf or an .otf, not a font's name",
                self.typed.display()
            );
        }
        read.borrow_mut().push(path.clone());
        with_font_file(&path, |bytes| match upright {
            Some(font) => font.with_italic(bytes),
            None => Font::new(bytes),
        })
    }
}

fn small_count(text: &str) -> Result<u32> {
    match u32::try_from(parse_count(text)?) {
        Ok(count) => Ok(count),
        Err(_) => refuse!("that is past the limit; use 2,000,000 or less"),
    }
}

/// Parses a count in a comma-separated list. A leading zero is refused, as `1,000` would silently
/// become 1 and 0.
fn listed_count(text: &str) -> Result<u32> {
    if text.trim().len() > 1 && text.trim().starts_with('0') {
        refuse!("commas part the values here; type each without grouping, as in 0,1000");
    }
    small_count(text)
}

/// Parses a finite number, which may also be typed as a count.
fn real(text: &str) -> Option<f64> {
    let number = text.trim().replace('−', "-").parse().ok();
    number.or_else(|| Some(parse_count(text).ok()? as f64)).filter(|number| number.is_finite())
}
