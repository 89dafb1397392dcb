//! What a file claims to be, by its name or its metadata.

use std::str::FromStr;

use crate::nimhof::{Game, Line, Window, Zeros};
use crate::oeis::{self, Sequence};
use crate::read::picture::Header;
use crate::read::{Unreadable, colormap, malformed};
use crate::render::{Colormap, Origin, Palette};

/// What the user and the file's name say that it holds.
pub(crate) struct Claimant<'a> {
    pub name: &'a str,
    pub subject: Option<&'a Sequence>,
    pub line: Option<Line>,
    pub zeros: bool,
}

/// What the name suggests about the layout.
#[derive(Clone, Copy)]
pub(super) struct Hints {
    /// It is that of the sequence's b-file.
    pub is_b_file: bool,
    pub names_zeros: bool,
}

impl Claimant<'_> {
    /// By `--as`, else by the name and the `content`, which must agree.
    pub fn identify(&self, content: Option<Sequence>) -> Result<Sequence, Unreadable> {
        let sequence = match (self.subject, from_name(self.name), content) {
            (Some(subject), ..) => subject.clone(),
            (_, Ok(Some(named)), Some(content)) if named != content => {
                malformed!(
                    "its name says {named}, but its content says {content}; choose with --as"
                )
            }
            (_, _, Some(sequence)) | (_, Ok(Some(sequence)), _) => sequence,
            (_, Ok(None), None) => malformed!(
                "its name does not say what it holds; add --as with an A-number or rules"
            ),
            (_, Err(fault), None) => return Err(fault),
        };
        Ok(match (sequence, self.line) {
            (sequence, Some(line)) => sequence.along(line)?,
            (Sequence::Game(game), _) if self.zeros => {
                Zeros::require_axes(&game).map(|()| Sequence::Places(game, 0))?
            }
            (other, _) if self.zeros && !matches!(other, Sequence::Places(..)) => {
                malformed!("--zeros needs a game, and {other} is none; drop --zeros")
            }
            (sequence, _) => sequence,
        })
    }

    pub(super) fn hints(&self, sequence: &Sequence) -> Hints {
        let name = self.name.to_lowercase();
        let names_zeros = words(&name).any(|word| word == "zeros") || name.contains("002251");
        let is_named = |entry: &oeis::Entry| name.starts_with(&entry.number().replace('A', "b"));
        Hints {
            is_b_file: sequence.entry().is_some_and(is_named)
                && !(names_zeros && matches!(sequence, Sequence::Game(_))),
            names_zeros,
        }
    }
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_alphanumeric())
}

/// The sequence in a name such as `b130747.txt`, `A307296 (1).csv` or `wythoff.png`.
fn from_name(name: &str) -> Result<Option<Sequence>, Unreadable> {
    let mut found: Vec<Sequence> = Vec::new();
    for word in words(name) {
        let digits = word
            .strip_prefix(['a', 'A', 'b', 'B'])
            .and_then(|rest| rest.get(..6));
        let sequence = match digits.filter(|digits| digits.bytes().all(|b| b.is_ascii_digit())) {
            Some(digits) => Some(format!("A{digits}").parse()?),
            None if word.bytes().all(|b| b.is_ascii_alphabetic()) => word.parse().ok(),
            None => None,
        };
        found.extend(sequence.filter(|sequence| !found.contains(sequence)));
    }
    // A game beside one of its views names the view.
    let viewed: Vec<_> = found
        .iter()
        .filter(|view| !matches!(view, Sequence::Game(_)))
        .filter_map(Sequence::game)
        .cloned()
        .collect();
    found.retain(|sequence| !matches!(sequence, Sequence::Game(game) if viewed.contains(game)));
    if let [first, second, ..] = &found[..] {
        malformed!("its name mentions both {first} and {second}; choose with --as");
    }
    Ok(found.pop())
}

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
            options.windows(2).find(|pair| pair[0] == flag)?[1]
                .parse()
                .ok()
        }
        let [_, command, options @ ..] = &header.command[..] else {
            return Ok(None);
        };
        let has = |flag: &str| options.iter().any(|word| word == flag);
        let is_altered = ["--figure", "--width", "--numbers", "--fit", "--highlight"]
            .into_iter()
            .any(has);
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
    pub(super) fn palette(&self, greatest: u32) -> Option<Palette> {
        let span = (self.span.0.unwrap_or(1), self.span.1.unwrap_or(greatest));
        Some(Palette::new(self.colormap.as_ref()?, span, greatest, &[]))
    }
}
