//! The sequences that a file is likely to hold, and the words with which nimsieve names any other.

use crate::oeis::{self, CATALOGUE, Entry, NAMED_GAMES, Sequence, View};

/// Every entry of the catalogue, and every other game that has a name.
pub(super) fn known_subjects() -> impl Iterator<Item = Sequence> {
    let games = NAMED_GAMES.iter().filter_map(|game| game.name.parse().ok());
    CATALOGUE.iter().map(Entry::sequence).chain(games)
}

/// The views of a game that a file may hold. Its term at the index 0, `first_term`, is the number
/// of many a view: a row y starts with y, and the places of a value start with that value.
pub(super) fn likely_views(first_term: Option<u32>) -> impl Iterator<Item = View> {
    /// The rows, columns and values up to this one are the usual ones, and are always tried.
    const MAX_USUAL_NUMBER: u32 = 9;
    let numbered = (0..=MAX_USUAL_NUMBER).chain(first_term).flat_map(View::all_with);
    // An earlier view wins a tie, and files of zeros are the commonest.
    std::iter::once(View::Places(0)).chain(numbered)
}

/// The view of a game with a description such as `NimHof [1,0] [0,1], by antidiagonals` or
/// `the row T(n,7) of NimHof [1,0] [0,1]`.
pub(super) fn described_sequence(description: &str) -> Option<Sequence> {
    let (view, rules) = description.split_once("NimHof ")?;
    let rules =
        rules.trim_end().trim_end_matches(", by antidiagonals").trim_end_matches(", cell by cell");
    // A view has these words too, even if the catalogue has since given it others.
    let is_described = |sequence: &Sequence| {
        let as_view = sequence.as_view().map(|(game, view)| view.describe(game));
        [Some(sequence.description()), as_view].contains(&Some(description.trim().into()))
    };
    views_of(rules, view)?.find(is_described)
}

/// The sequence with a name such as `A130747` or `T(n,7) of A307296`, or with a description.
pub(super) fn named_sequence(name: &str) -> Option<Sequence> {
    name.parse().ok().or_else(|| described_sequence(name)).or_else(|| {
        let (line, game) = name.split_once(" of ")?;
        let is_meant = |sequence: &Sequence| matches!(sequence.view(), Some(View::Line(own)) if own.to_string() == line);
        views_of(game, line)?.find(is_meant)
    })
}

/// Each view of a game that some words may describe. A view that takes a number gets theirs.
fn views_of(game: &str, words: &str) -> Option<impl Iterator<Item = Sequence>> {
    let game = Sequence::from(oeis::game(game).ok()?);
    let number = words.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok());
    let views = View::all_with(number.unwrap_or(0)).into_iter();
    Some(views.filter_map(move |view| game.clone().viewed(view).ok()))
}
