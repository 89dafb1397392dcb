//! How the titles and headings of figures name a game.

use crate::nimhof::Game;
use crate::oeis::entry_of_game;

/// A game's A-number and its common name, as far as it has them.
pub(super) fn catalogue_name(game: &Game) -> Option<String> {
    let entry = entry_of_game(game)?;
    Some(match entry.name() {
        Some(name) => format!("{} ({name})", entry.number()),
        None => entry.number().into(),
    })
}

/// A game's rules, with the signs of print in place of those of a keyboard.
pub(super) fn rule_list(game: &Game) -> String {
    game.to_string().replace('-', "−").replace("<=", "≤")
}

/// A game's title: its A-number and its common name, as far as it has them, and its rules.
pub(super) fn game_title(game: &Game) -> String {
    let rules = rule_list(game);
    let has_common_name = entry_of_game(game).is_some_and(|entry| entry.name().is_some());
    match catalogue_name(game) {
        Some(name) if has_common_name => format!("{name}: {rules}"),
        Some(number) => format!("{number}: NimHof {rules}"),
        None => format!("NimHof {rules}"),
    }
}
