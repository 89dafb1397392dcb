//! The catalogue: A-numbers, rules, picture sizes and published terms.
//!
//! A [`Sequence`] parses and displays through the catalogue, so every command knows the same names.

use std::fmt;
use std::str::FromStr;

use super::sequence::Sequence;
use crate::error::{Error, Result, quoted, refuse};
use crate::names::did_you_mean;
use crate::nimhof::{Game, Line, Size};

/// An OEIS entry.
#[derive(Debug)]
pub struct Entry {
    number: &'static str,
    subject: EntryKind,
}

#[derive(Debug)]
enum EntryKind {
    Game {
        name: Option<&'static str>,
        /// The rules besides `[1,0]` and `[0,1]`.
        slanted: &'static [(u32, u32)],
        /// The cells a side of the picture that the entry links.
        side: u32,
    },
    /// A sequence that takes no game to name it.
    Fixed(Sequence),
    /// A line of Wythoff's game, or with `None` its zeros.
    Wythoff(Option<Line>),
}

const fn nimhof(
    number: &'static str,
    name: Option<&'static str>,
    slanted: &'static [(u32, u32)],
    side: u32,
) -> Entry {
    let subject = EntryKind::Game { name, slanted, side };
    Entry { number, subject }
}

const fn fixed(number: &'static str, sequence: Sequence) -> Entry {
    let subject = EntryKind::Fixed(sequence);
    Entry { number, subject }
}

const fn wythoff(number: &'static str, line: Option<Line>) -> Entry {
    let subject = EntryKind::Wythoff(line);
    Entry { number, subject }
}

/// Every entry: the nine games, the sieve's sequences, views of Wythoff's game, and the Mancala
/// boards. Each keeps its position from one release to the next.
pub static CATALOGUE: &[Entry] = &[
    nimhof("A003987", Some("Nim"), &[], 1024),
    nimhof("A004481", Some("Wythoff"), &[(1, 1)], 1000),
    nimhof("A307296", None, &[(1, 1), (3, 2)], 1000),
    nimhof("A307297", None, &[(2, 1), (3, 3)], 1024),
    nimhof("A307298", None, &[(1, 1), (1, 2), (2, 3)], 1024),
    nimhof("A307299", None, &[(1, 1), (1, 2)], 1024),
    nimhof("A307300", None, &[(2, 2)], 1000),
    nimhof("A307301", None, &[(3, 1)], 1024),
    nimhof("A307302", None, &[(3, 3)], 1024),
    fixed("A130747", Sequence::Sieve),
    fixed("A002491", Sequence::Ones),
    fixed("A028920", Sequence::Passes),
    fixed("A082447", Sequence::OnesCount),
    wythoff("A004482", Some(Line::Row(1))),
    wythoff("A004483", Some(Line::Row(2))),
    wythoff("A004484", Some(Line::Row(3))),
    wythoff("A004485", Some(Line::Row(4))),
    wythoff("A004486", Some(Line::Row(5))),
    wythoff("A004487", Some(Line::Row(6))),
    wythoff("A047708", Some(Line::Diagonal)),
    wythoff("A002251", None),
    fixed("A000201", Sequence::LowerWythoff),
    fixed("A001950", Sequence::UpperWythoff),
    fixed("A028933", Sequence::Boards),
    fixed("A028932", Sequence::ReversedBoards),
    fixed("A007952", Sequence::FullestBoards),
];

/// A game that is known by a name.
#[derive(Debug)]
#[non_exhaustive]
pub struct NamedGame {
    /// The name as it is typed.
    pub name: &'static str,
    /// The name as a figure is headed.
    pub heading: &'static str,
    /// The rules, as a [`Game`] displays them.
    pub rules: &'static str,
}

/// The games that are known by a name and have no entry here.
pub static NAMED_GAMES: &[NamedGame] = &[
    NamedGame { name: "queens", heading: "Queens", rules: "[1,0] [1,1] [0,1] [-1,1]" },
    NamedGame {
        name: "maharaja",
        heading: "Maharaja Nim",
        rules: "[1,0] [2,1]<=1 [1,1] [1,2]<=1 [0,1]",
    },
];

impl Entry {
    /// The A-number.
    pub fn number(&self) -> &'static str {
        self.number
    }

    /// The common name of a game that has one.
    pub fn name(&self) -> Option<&'static str> {
        match self.subject {
            EntryKind::Game { name, .. } => name,
            EntryKind::Fixed(_) | EntryKind::Wythoff(_) => None,
        }
    }

    /// The entry's game, if it is one.
    pub fn game(&self) -> Option<Game> {
        match self.sequence() {
            Sequence::Game(game) => Some(game),
            _ => None,
        }
    }

    /// The entry's sequence.
    pub fn sequence(&self) -> Sequence {
        let with_axes = |slanted: &[(u32, u32)]| {
            Game::new([slanted, &[(1, 0), (0, 1)]].concat())
                .expect("the catalogue's rules are valid")
        };
        match self.subject {
            EntryKind::Game { slanted, .. } => Sequence::Game(with_axes(slanted)),
            EntryKind::Fixed(ref sequence) => sequence.clone(),
            EntryKind::Wythoff(Some(line)) => Sequence::Line(with_axes(&[(1, 1)]), line),
            EntryKind::Wythoff(None) => Sequence::Places(with_axes(&[(1, 1)]), 0),
        }
    }

    /// The size of the picture that a game's entry links.
    pub fn picture_size(&self) -> Option<Size> {
        match self.subject {
            EntryKind::Game { side, .. } => Size::square(side).ok(),
            EntryKind::Fixed(_) | EntryKind::Wythoff(_) => None,
        }
    }

    /// The first terms, as the OEIS publishes them (CC BY-SA 4.0, OEIS Foundation).
    pub fn published_terms(&self) -> Vec<u128> {
        let lines = include_str!("published.txt").lines();
        let terms = lines.filter_map(|line| line.strip_prefix(self.number)?.strip_prefix(':'));
        terms.flat_map(str::split_whitespace).flat_map(str::parse).collect()
    }
}

impl Sequence {
    /// The sequence's entry in the catalogue, if it has one.
    pub fn entry(&self) -> Option<&'static Entry> {
        CATALOGUE.iter().find(|entry| entry.sequence() == *self)
    }
}

impl FromStr for Sequence {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        find(text)
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.entry(), self) {
            (Some(entry), _) => f.pad(entry.number()),
            (None, Self::Game(game)) => game.fmt(f),
            (None, Self::Line(game, line)) => f.pad(&format!("{line} of {}", game_name(game))),
            (None, _) => f.pad(&self.description()),
        }
    }
}

/// The sequence with a name, an A-number or a rule list.
fn find(text: &str) -> Result<Sequence> {
    let typed = text.trim();
    /// A number with fewer digits is more likely half a rule than an A-number without its A.
    const MIN_BARE_DIGITS: usize = 4;
    let is_bare_number = typed.len() >= MIN_BARE_DIGITS && typed.parse::<u32>().is_ok();
    if !typed.starts_with(char::is_alphabetic) && !is_bare_number {
        return Ok(Sequence::Game(typed.parse()?));
    }
    if let Some(named) = NAMED_GAMES.iter().find(|named| named.name.eq_ignore_ascii_case(typed)) {
        return Ok(Sequence::Game(named.rules.parse()?));
    }
    // People drop the A and the leading zeros of A-numbers.
    let digits = |name: &str| name.strip_prefix(['A', 'a']).unwrap_or(name).parse::<u32>().ok();
    let is_meant = |entry: &&Entry| {
        digits(entry.number) == digits(typed)
            || entry.name().is_some_and(|name| name.eq_ignore_ascii_case(typed))
    };
    match CATALOGUE.iter().find(is_meant) {
        Some(entry) => Ok(entry.sequence()),
        None => refuse!(
            "{} is not in the catalogue; {}see 'nimsieve list', or type rules such as \"[1,0] [0,1]\"",
            quoted(typed),
            did_you_mean(
                typed,
                CATALOGUE
                    .iter()
                    .flat_map(|e| [Some(e.number), e.name()])
                    .flatten()
                    .chain(NAMED_GAMES.iter().map(|named| named.name))
            )
        ),
    }
}

/// The game with an A-number, a name such as `wythoff` or `queens`, or a rule list, in any letter
/// case.
///
/// ```
/// use nimsieve::oeis::game;
///
/// assert_eq!(game("a307296")?, game("1,0 3,2 1,1 0,1")?);
/// # Ok::<(), nimsieve::Error>(())
/// ```
pub fn game(text: &str) -> Result<Game> {
    match find(text)? {
        Sequence::Game(game) => Ok(game),
        other => refuse!("{other} is a sequence, not a game; try 'nimsieve seq {other}'"),
    }
}

pub(crate) fn entry_of_game(game: &Game) -> Option<&'static Entry> {
    CATALOGUE.iter().find(|e| e.game().as_ref() == Some(game))
}

pub(crate) fn named_game(game: &Game) -> Option<&'static NamedGame> {
    let rules = game.to_string();
    NAMED_GAMES.iter().find(|named| named.rules == rules)
}

/// A game's A-number, or else its rules.
pub(crate) fn game_name(game: &Game) -> String {
    entry_of_game(game).map_or_else(|| game.to_string(), |entry| entry.number.into())
}
