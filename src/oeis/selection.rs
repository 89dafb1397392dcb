//! The entries and the named games that some words or rules select, as `list` shows them.

use super::catalogue::{NAMED_GAMES, NamedGame, entry_of_game};
use super::entries::CATALOGUE;
use super::entry::Entry;
use crate::nimhof::Game;

/// Names that people use, with the text that the catalogue has in their place. All are in lower
/// case.
const SYNONYMS: [(&[&str], &str); 8] = [
    (&["tchoukaillon", "tchoukaitlon", "solitaire"], "mancala"),
    (&["josephus", "flavius josephus"], "flavius"),
    (&["nimhoff", "linear nimhoff", "grundy", "sprague-grundy"], "nimhof"),
    (&["xor", "nim-sum", "nimsum"], "a003987"),
    (&["sudoku"], "a269526"),
    (&["greedy", "greedy queens"], "a065188"),
    (&["beatty"], "losing pair"),
    (&["p-position", "p-positions"], "zero"),
];

/// What a search by words and rules has found.
///
/// ```
/// let selection = nimsieve::oeis::Selection::of(&["0,1 1,1 1,0".into(), "diagonal T".into()]);
/// assert_eq!(selection.entries[0].number(), "A047708");
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Selection {
    /// The entries, in the order of the catalogue.
    pub entries: Vec<&'static Entry>,
    /// The named games that have no entry.
    pub games: Vec<&'static NamedGame>,
    /// What the user should know of the result.
    pub notes: Vec<String>,
}

impl Selection {
    /// Selects what matches every word. The words that are rules name one game, in any order. If
    /// no entry is of that game, those of its transpose are taken, or else of games with more rules.
    pub fn of(words: &[String]) -> Self {
        let is_rules = |word: &&str| word.contains(',') && !word.starts_with(char::is_alphabetic);
        let (rules, others): (Vec<_>, Vec<_>) =
            words.iter().map(String::as_str).partition(is_rules);
        let mut selection = match rules.join(" ").parse::<Game>() {
            Ok(game) => Self::near(&game, &others),
            Err(_) => Self::matching(&[rules, others].concat(), |_| true),
        };
        if selection.is_empty() {
            selection
                .notes
                .push("no entry has that in its number, name, rules or description".into());
        }
        selection
    }

    /// Whether nothing was found.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.games.is_empty()
    }

    fn near(game: &Game, words: &[&str]) -> Self {
        let transposed = game.transposed();
        let has_rules_of = |game: &Game, other: Option<&Game>| {
            other.is_some_and(|other| game.rules().iter().all(|it| other.rules().contains(it)))
        };
        let selections = [
            Self::matching(words, |other| other == Some(game)),
            Self::matching(words, |other| other == Some(&transposed))
                .noting(format!("no entry has the rules {game}; these have the piles exchanged")),
            Self::matching(words, |other| has_rules_of(game, other)).noting(format!(
                "no entry has just the rules {game}; these have them among theirs"
            )),
            Self::matching(words, |other| has_rules_of(&transposed, other)).noting(format!(
                "no entry has the rules {game}; these have {transposed} among theirs"
            )),
        ];
        let mut selection = selections.into_iter().find(|it| !it.is_empty()).unwrap_or_default();
        selection.notes.extend(game.reading_note());
        selection
    }

    /// Selects what has every word, and whose game, if any, is wanted.
    fn matching(words: &[&str], is_wanted: impl Fn(Option<&Game>) -> bool) -> Self {
        let entries = CATALOGUE.iter().filter(|entry| {
            words.iter().all(|word| entry.matches(word)) && is_wanted(entry.sequence().game())
        });
        let games = NAMED_GAMES.iter().filter(|named| {
            words.iter().all(|word| named.matches(word))
                && is_wanted(named.rules.parse().ok().as_ref())
        });
        Self { entries: entries.collect(), games: games.collect(), notes: Vec::new() }
    }

    fn noting(self, note: String) -> Self {
        Self { notes: vec![note], ..self }
    }
}

impl NamedGame {
    /// Whether the game's heading or its rules have a word, in any letter case.
    pub fn matches(&self, word: &str) -> bool {
        [self.heading, self.rules].into_iter().any(|text| has_word(text, word))
    }
}

impl Entry {
    /// Whether a word is in the entry's number, its description, or the name of its game, in any
    /// letter case. The descriptions of the entries that it mentions are searched too.
    ///
    /// ```
    /// let found = nimsieve::oeis::CATALOGUE.iter().find(|entry| entry.matches("flavius"));
    /// assert_eq!(found.unwrap().number(), "A000960");
    /// ```
    pub fn matches(&self, word: &str) -> bool {
        let name = self.sequence().game().and_then(entry_of_game).and_then(Self::name);
        let mentioned =
            CATALOGUE.iter().filter(|other| self.description().contains(other.number()));
        let descriptions = mentioned.chain([self]).map(Self::description);
        descriptions.chain([self.number()]).chain(name).any(|text| has_word(text, word))
    }
}

fn has_word(text: &str, word: &str) -> bool {
    let word = word.trim().to_lowercase().replace('’', "'");
    let word = word.strip_suffix("'s").unwrap_or(&word);
    let synonym = SYNONYMS.iter().find(|(others, _)| others.contains(&word));
    text.to_lowercase().contains(synonym.map_or(word, |(_, ours)| ours))
}
