//! How the titles and headings of figures name a game or a sequence.

use crate::nimhof::{Game, Rule, Spiral};
use crate::oeis::{Entry, Sequence, entry_of_game, named_game};

/// The name that papers give a game, such as `Wythoff` or `(3,5)-GDWN`.
fn common_name(game: &Game) -> Option<String> {
    if game.spiral().is_some() {
        let with_piles = Game::from_rules(game.rules().to_vec()).ok()?;
        return Some(common_name(&with_piles)? + place_of(game));
    }
    let listed =
        named_game(game).map(|named| named.heading).or(entry_of_game(game).and_then(Entry::name));
    listed.map(String::from).or_else(|| game.gdwn_name())
}

/// A game's A-number and its common name, as far as it has them.
pub(super) fn catalogue_name(game: &Game) -> Option<String> {
    match (entry_of_game(game).map(Entry::number), common_name(game)) {
        (Some(number), Some(name)) => Some(format!("{number} ({name})")),
        (number, name) => name.or(number.map(String::from)),
    }
}

/// A game's common name, or else its rules.
pub(super) fn short_name(game: &Game) -> String {
    common_name(game).unwrap_or_else(|| rule_list(game))
}

/// A game's rules and any spiral, with the signs of print in place of those of a keyboard.
pub(super) fn rule_list(game: &Game) -> String {
    rules_alone(game) + place_of(game)
}

fn rules_alone(game: &Game) -> String {
    let rules = Vec::from_iter(game.rules().iter().map(Rule::to_string));
    rules.join(" ").replace('-', "−").replace("<=", "≤")
}

/// The words after a game's name or rules that say where it is played.
fn place_of(game: &Game) -> &'static str {
    match game.spiral() {
        None => "",
        Some(Spiral::Square) => " on the square spiral",
        Some(Spiral::Hexagonal) => " on the hexagonal spiral",
    }
}

/// A game's title: its A-number and its common name, as far as it has them, and its rules.
pub(super) fn game_title(game: &Game) -> String {
    let rules = rule_list(game);
    match catalogue_name(game) {
        Some(name) if common_name(game).is_some() => format!("{name}: {}", rules_alone(game)),
        Some(number) => format!("{number}: NimHof {rules}"),
        None => format!("NimHof {rules}"),
    }
}

/// A sequence's title: its A-number, if it has one, and its description with its formulas marked.
pub(super) fn sequence_title(sequence: &Sequence) -> String {
    let mut description = sequence.description();
    if let Some(game) = sequence.game() {
        let name = common_name(game).unwrap_or_else(|| format!("NimHof {}", rule_list(game)));
        description = description.replace(&format!("NimHof {game}"), &name);
    }
    let description = description.replace("n - 1", "n − 1");
    let description = Vec::from_iter(description.split(' ').map(with_formula)).join(" ");
    match sequence.entry() {
        Some(entry) => format!("{}: {description}", entry.number()),
        None => description[..1].to_uppercase() + &description[1..],
    }
}

/// A word of a description, between dollar signs if it is a variable or a term: `n-th`, `T(n,3)`.
fn with_formula(word: &str) -> String {
    let stem = word.trim_end_matches([',', ':']).trim_end_matches("-th");
    let is_variable = matches!(stem, "c" | "k" | "n" | "x" | "y");
    let is_term = stem.starts_with(char::is_alphabetic) && stem.contains(['(', '_']);
    if is_variable || is_term { format!("${stem}${}", &word[stem.len()..]) } else { word.into() }
}
