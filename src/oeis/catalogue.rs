//! Looks up the catalogue: an entry by its number, its name or its sequence.
//!
//! A [`Sequence`] parses and displays through the catalogue, so every command knows the same names.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::entries::{CATALOGUE, MAHARAJA};
use super::entry::Entry;
use super::kinds::open_search::Pile;
use super::sequence::{Base, Sequence};
use super::view::View;
use crate::error::{Error, Result, quoted, refuse};
use crate::names::{did_you_mean, one_typo_from};
use crate::nimhof::{Game, Spiral};

/// The sequence of each entry.
static SEQUENCES: LazyLock<Vec<Sequence>> =
    LazyLock::new(|| CATALOGUE.iter().map(Entry::sequence).collect());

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

/// The games that are known by a name and whose own values have no entry here.
pub static NAMED_GAMES: &[NamedGame] =
    &[NamedGame { name: "maharaja", heading: "Maharaja Nim", rules: MAHARAJA }];

impl Sequence {
    /// The sequence's entry in the catalogue, if it has one.
    pub fn entry(&self) -> Option<&'static Entry> {
        Some(&CATALOGUE[SEQUENCES.iter().position(|sequence| sequence == self)?])
    }

    /// The view [`View::Lower`] or [`View::Upper`] that has the sequence's terms at the same
    /// indices, if there is one.
    pub(crate) fn as_pile(&self) -> Option<Self> {
        let of_wythoff = |view| Some(Self::of_view(game("wythoff").ok()?, view));
        match (self.view(), &self.base) {
            (Some(View::Lower(_) | View::Upper(_)), _) => Some(self.clone()),
            (_, Base::WythoffPile(Pile::Smaller)) => of_wythoff(View::Lower(0)),
            (_, Base::WythoffPile(Pile::Larger)) => of_wythoff(View::Upper(0)),
            _ => None,
        }
    }

    /// The formula for the n-th term, between dollar signs, in a figure or in LaTeX.
    pub(crate) fn term_symbol(&self) -> &'static str {
        match self.view() {
            Some(View::Lower(_)) => "$a_n$",
            Some(View::Upper(_)) => "$b_n$",
            _ => "$a(n)$",
        }
    }

    /// What the sequence is, in a few words.
    pub fn description(&self) -> String {
        match (self.entry(), &self.base) {
            (Some(entry), _) => entry.description().into(),
            (_, Base::View(game, view)) => view.describe(game),
            (_, Base::InversePlaces(game, value)) => {
                let places = Self::of_view(game.clone(), View::Places(*value));
                format!("the inverse of {}", places.description())
            }
            _ => unreachable!("every other sequence is an entry"),
        }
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
        match (self.entry(), self.as_view()) {
            (Some(entry), _) => f.pad(entry.number()),
            (None, Some((game, View::Antidiagonals))) => game.fmt(f),
            (None, Some((game, View::Line(line)))) => {
                f.pad(&format!("{line} of {}", game_name(game)))
            }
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
        return typed.parse::<Game>().map(Sequence::from);
    }
    if let (name, Some(spiral)) = Spiral::split_off(typed) {
        return Game::on_spiral(spiral, game(name)?.rules().to_vec()).map(Sequence::from);
    }
    if let Some((_, board)) = typed.split_once(" on ") {
        refuse!(
            "a game cannot be played on {}; type 'on spiral' or 'on hex spiral'",
            quoted(board)
        );
    }
    if let Some(named) = NAMED_GAMES.iter().find(|named| named.name.eq_ignore_ascii_case(typed)) {
        return named.rules.parse::<Game>().map(Sequence::from);
    }
    // People drop the A and the leading zeros of A-numbers.
    let digits = |name: &str| name.strip_prefix(['A', 'a']).unwrap_or(name).parse::<u32>().ok();
    let is_meant = |entry: &&Entry| {
        digits(entry.number()) == digits(typed)
            || entry.name().is_some_and(|name| name.eq_ignore_ascii_case(typed))
    };
    if let Some(entry) = CATALOGUE.iter().find(is_meant) {
        return Ok(entry.sequence());
    }
    let guess = match digits(typed) {
        // Most A-numbers are other entries, so only one typo is forgiven.
        Some(number) => {
            let mut numbers: Vec<_> = CATALOGUE.iter().map(Entry::number).collect();
            numbers.sort_by_key(|known| digits(known).map(|known| known.abs_diff(number)));
            one_typo_from(&format!("A{}", typed.trim_start_matches(['A', 'a'])), numbers)
        }
        None => {
            let named = NAMED_GAMES.iter().map(|named| named.name);
            let entries = CATALOGUE.iter().flat_map(|entry| [Some(entry.number()), entry.name()]);
            did_you_mean(typed, entries.flatten().chain(named))
        }
    };
    refuse!(
        "{} is not in the catalogue; {guess}see 'nimsieve list', or type rules such as \"[1,0] [0,1]\"",
        quoted(typed)
    )
}

/// The game with an A-number, a name such as `wythoff` or `queens`, or a rule list, in any letter
/// case. Any of those may be followed by `on spiral` or `on hex spiral`.
///
/// ```
/// use nimsieve::oeis::game;
///
/// assert_eq!(game("a307296")?, game("1,0 3,2 1,1 0,1")?);
/// # Ok::<(), nimsieve::Error>(())
/// ```
pub fn game(text: &str) -> Result<Game> {
    let sequence = find(text)?;
    if let Some(game) = sequence.as_game() {
        return Ok(game.clone());
    }
    let own = sequence.game().map(|game| format!("use its game {}, or ", game_name(game)));
    refuse!(
        "{sequence} is a sequence, not a game; {}try 'nimsieve seq {sequence}'",
        own.unwrap_or_default()
    )
}

pub(crate) fn entry_of_game(game: &Game) -> Option<&'static Entry> {
    Sequence::from(game.clone()).entry()
}

pub(crate) fn named_game(game: &Game) -> Option<&'static NamedGame> {
    let rules = game.to_string();
    NAMED_GAMES.iter().find(|named| named.rules == rules)
}

/// A game's A-number, or else its rules.
pub(crate) fn game_name(game: &Game) -> String {
    entry_of_game(game).map_or_else(|| game.to_string(), |entry| entry.number().into())
}
