//! What a file claims to be, by its name or its metadata.

use crate::format::{Unreadable, malformed};
use crate::nimhof::{Game, Window};
use crate::oeis::{self, Sequence};

/// The digits of the entry that lists Wythoff's zeros.
const WYTHOFF_ZEROS: &str = "002251";

/// Whether a file's name says that it holds a game's zeros.
pub(crate) fn names_zeros(name: &str) -> bool {
    name.to_lowercase().contains("zeros") || name.contains(WYTHOFF_ZEROS)
}

/// The sequence in a name such as `b130747.txt`, `A307296 (1).csv` or `wythoff.png`.
pub(crate) fn from_name(name: &str) -> Result<Option<Sequence>, Unreadable> {
    let mut found: Vec<Sequence> = Vec::new();
    for word in name.split(|c: char| !c.is_ascii_alphanumeric()) {
        let digits = word
            .strip_prefix(['a', 'A', 'b', 'B'])
            .and_then(|rest| rest.get(..6));
        let sequence = match digits.filter(|digits| digits.bytes().all(|b| b.is_ascii_digit())) {
            Some(WYTHOFF_ZEROS) => Some("wythoff".parse()?),
            Some(digits) => Some(format!("A{digits}").parse()?),
            None if word.bytes().all(|b| b.is_ascii_alphabetic()) => word.parse().ok(),
            None => None,
        };
        found.extend(sequence.filter(|sequence| !found.contains(sequence)));
    }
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
}

/// Reads the words of a recorded command. Pictures other than bare heatmaps are refused.
pub(crate) fn from_command(words: &[String]) -> Result<Option<Provenance>, Unreadable> {
    let [_, command, options @ ..] = words else {
        return Ok(None);
    };
    let alters_cells =
        |word: &String| ["--figure", "--numbers", "--fit", "--highlight"].contains(&word.as_str());
    let (Some(game), "grid", false) = (
        options.first(),
        command.as_str(),
        options.iter().any(alters_cells),
    ) else {
        malformed!(
            "it is a plot, a figure, or reduced or highlighted; an exact check needs a bare heatmap"
        );
    };
    let window = options.windows(2).find(|pair| pair[0] == "--window");
    let window = window.map(|pair| pair[1].parse::<Window>()).transpose()?;
    Ok(Some(Provenance {
        game: oeis::game(game)?,
        corner: window.map_or((0, 0), Window::corner),
    }))
}
