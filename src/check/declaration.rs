//! What a file is said to hold: by the options, by its name, and by its own words.
//!
//! What is settled here is never overruled. The options come first, then the name, then the text.

use crate::nimhof::Game;
use crate::oeis::{Sequence, View};
use crate::read::header::Header;
use crate::read::{Unreadable, unclear};

/// The digits of an A-number, and of the name of a b-file.
const NUMBER_DIGITS: usize = 6;

/// Whether a file must be whole and in good form, as well as right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strictness {
    Lenient,
    Strict,
}

#[derive(Clone, Copy)]
pub(crate) struct Declaration<'a> {
    pub file_name: &'a str,
    pub subject: Option<&'a Sequence>,
    pub view: Option<View>,
    pub header: Option<&'a Header>,
    pub strictness: Strictness,
}

impl Declaration<'_> {
    /// The sequence or the game that the file should hold. `content` is the sequence that the
    /// file's format implies, and `opening` holds the file's first comments and its first line.
    pub fn sequence(
        &self,
        content: Option<Sequence>,
        opening: &[&str],
    ) -> Result<Sequence, Unreadable> {
        if let Some(subject) = self.subject {
            return Ok(subject.clone());
        }
        match (in_name(self.file_name), content) {
            (Ok(Some(named)), Some(content)) if named != content => {
                unclear!("its name says {}, but its content says {}", named, content; "choose with --as")
            }
            (_, Some(sequence)) | (Ok(Some(sequence)), None) => Ok(sequence),
            (Err(fault), None) => Err(fault),
            (Ok(None), None) => match in_opening(opening)? {
                Some(mentioned) => Ok(mentioned),
                None => {
                    unclear!("neither its name nor its first line says what it holds"; "add --as with an A-number or rules")
                }
            },
        }
    }

    /// Applies to a game the view that the options or the file's name give, such as its zeros or a
    /// row. Without a view, the sequence is returned as it is.
    pub fn viewed(&self, sequence: Sequence) -> Result<Sequence, Unreadable> {
        match (self.view, sequence) {
            (Some(view), sequence) if sequence.as_view().is_some_and(|(_, own)| own == view) => {
                Ok(sequence)
            }
            (Some(View::Places(0)), places @ Sequence::Places(..)) => Ok(places),
            (Some(view), sequence) => Ok(sequence.viewed(view)?),
            (None, game @ Sequence::Game(_)) if says_zeros(self.file_name) => {
                Ok(game.viewed(View::Places(0))?)
            }
            (None, Sequence::Game(game)) => {
                let named = in_name(self.file_name).ok().flatten();
                Ok(named.filter(|view| view.game() == Some(&game)).unwrap_or(Sequence::Game(game)))
            }
            (None, other) => Ok(other),
        }
    }

    /// Whether the file is named as a b-file, such as `b130747.txt`.
    pub fn is_b_file(&self) -> bool {
        self.file_name.starts_with(['b', 'B']) && a_number(self.file_name).is_some()
    }
}

/// Whether a name or a line has the word "zeros" or "zeroes".
pub(super) fn says_zeros(text: &str) -> bool {
    words(text).any(|word| ["zeros", "zeroes"].iter().any(|zeros| word.eq_ignore_ascii_case(zeros)))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// The A-number that a word such as `a130747` or `b130747` starts with.
fn a_number(word: &str) -> Option<String> {
    let digits = word.strip_prefix(['a', 'A', 'b', 'B'])?.get(..NUMBER_DIGITS)?;
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| format!("A{digits}"))
}

/// The sequence in a name such as `b130747.txt`, `A307296 (1).csv` or `wythoff.png`.
fn in_name(name: &str) -> Result<Option<Sequence>, Unreadable> {
    let mut found = Vec::new();
    for word in words(name) {
        match a_number(word) {
            Some(number) => found.push(number.parse()?),
            None if word.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
                found.extend(word.parse().ok())
            }
            None => {}
        }
    }
    only_one(found, "its name")
}

/// The sequence that a file's opening lines name: the first A-number that starts a line, or else
/// the only one that they mention.
fn in_opening(lines: &[&str]) -> Result<Option<Sequence>, Unreadable> {
    if let Some(number) = lines.iter().find_map(|line| a_number(words(line).next()?)) {
        return Ok(Some(number.parse()?));
    }
    let numbers = lines.iter().flat_map(|line| words(line)).filter_map(a_number);
    let mut mentions: Vec<Sequence> = numbers.filter_map(|number| number.parse().ok()).collect();
    // After an early entry, a newer one is a cross-reference, so stored files keep their subject.
    if mentions.first().is_some_and(Sequence::is_early_entry) {
        mentions.retain(Sequence::is_early_entry);
    }
    only_one(mentions, "its opening")
}

/// The one sequence that all `mentions` name, or an error if they name two. A game and one of its
/// views together name the view.
fn only_one(mentions: Vec<Sequence>, place: &str) -> Result<Option<Sequence>, Unreadable> {
    let is_viewed = |game: &Game| {
        mentions.iter().any(|view| !matches!(view, Sequence::Game(_)) && view.game() == Some(game))
    };
    let mut named = mentions
        .iter()
        .filter(|mention| !matches!(mention, Sequence::Game(game) if is_viewed(game)));
    let first = named.next();
    if let Some((first, second)) = first.zip(named.find(|&other| Some(other) != first)) {
        unclear!("{} mentions both {} and {}", place, first, second; "choose with --as");
    }
    Ok(first.cloned())
}
