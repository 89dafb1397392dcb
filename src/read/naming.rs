//! What a file is said to hold, by its name and by its own words.
//!
//! The subject is any type `S` that parses from a name, so nothing here can ask for its terms.

use std::fmt::Display;
use std::str::FromStr;

use super::options::Basis;
use super::{Unreadable, malformed};
use crate::Error;

/// The digits of an A-number, and of the name of a b-file.
const NUMBER_DIGITS: usize = 6;

const ZEROS_WORDS: [&str; 2] = ["zeros", "zeroes"];

/// The name of a file, without its folder.
#[derive(Clone, Copy, Default)]
pub(crate) struct FileName<'a>(pub &'a str);

impl FileName<'_> {
    /// Whether the file is named as a b-file, such as `b130747.txt`.
    pub fn is_b_file(self) -> bool {
        self.0.starts_with(['b', 'B']) && a_number(self.0).is_some()
    }

    pub fn says_zeros(self) -> bool {
        says_zeros(self.0)
    }

    /// The subject that the name declares: by an A-number as in `A307296 (1).csv`, or by being a
    /// game's own name as in `wythoff.png` and `wythoff-zeros.txt`.
    pub fn subject<S: Subject>(self) -> Result<Option<S>, Unreadable> {
        let numbers = words(self.0).filter_map(a_number).map(|number| number.parse());
        let numbered = only_one(numbers.collect::<Result<_, _>>()?, "its name")?;
        // The stem ends at the extension, or at the number that a browser gives to a copy.
        let stem = self.0.split(['.', '(']).next().unwrap_or_default();
        let is_view = |word: &str| says_zeros(word) || word.eq_ignore_ascii_case("pairs");
        Ok(match Vec::from_iter(words(stem).filter(|word| !is_view(word)))[..] {
            [word] => numbered.or_else(|| named(word)),
            _ => numbered,
        })
    }
}

/// A sequence or a game, as far as a reader needs to know it.
pub(crate) trait Subject: FromStr<Err = Error> + Display + PartialEq + Clone {}

impl<S: FromStr<Err = Error> + Display + PartialEq + Clone> Subject for S {}

/// All that a file says of its subject.
pub(crate) struct Clues<'a, S> {
    pub file_name: FileName<'a>,
    /// The subject that the file records, as an entry, our pictures and our JSON do.
    pub own: Option<S>,
    /// The A-numbers that the file's header allows, the default first.
    pub implied: &'a [&'a str],
    /// The file's first comments, and its first line.
    pub opening: &'a [String],
}

impl<S: Subject> Clues<'_, S> {
    /// The subject, if no option gives it.
    pub fn subject(&self) -> Result<(S, Basis), Unreadable> {
        let declared = match (self.file_name.subject::<S>(), self.own.clone()) {
            (Ok(Some(named)), Some(own)) if named != own => {
                malformed!("its name says {named}, but its content says {own}; choose with --as")
            }
            (_, Some(own)) => Some(own),
            (named, None) => named?,
        };
        if let Some(subject) = declared {
            return Ok((subject, Basis::Declared));
        }
        let subject = match self.implied {
            [] => self.in_opening()?,
            [first, ..] => {
                let is_mentioned =
                    |implied: &&&str| self.numbers().any(|number| number == **implied);
                Some(self.implied.iter().find(is_mentioned).unwrap_or(first).parse()?)
            }
        };
        match subject {
            Some(subject) => Ok((subject, Basis::Default)),
            None => malformed!(
                "neither its name nor its first line says what it holds; add --as with an A-number or rules"
            ),
        }
    }

    /// Each subject that the file mentions anywhere, which advice tries first.
    pub fn mentioned(&self) -> Vec<S> {
        let texts = [self.file_name.0].into_iter().chain(self.implied.iter().copied());
        let texts = texts.chain(self.opening.iter().map(String::as_str));
        let mut subjects = Vec::from_iter(self.own.clone());
        for word in texts.flat_map(words) {
            let subject = a_number(word).map_or_else(|| named(word), |number| number.parse().ok());
            subjects.extend(subject.filter(|subject| !subjects.contains(subject)));
        }
        subjects
    }

    /// Whether the file's name or its opening has the word "zeros".
    pub fn say_zeros(&self) -> bool {
        self.file_name.says_zeros() || self.opening.iter().any(|line| says_zeros(line))
    }

    fn numbers(&self) -> impl Iterator<Item = String> {
        self.opening.iter().flat_map(|line| words(line)).filter_map(a_number)
    }

    /// The first A-number that starts a line of the opening, or else the only one of ours in it.
    fn in_opening(&self) -> Result<Option<S>, Unreadable> {
        if let Some(number) = self.opening.iter().find_map(|line| a_number(words(line).next()?)) {
            return Ok(Some(number.parse()?));
        }
        only_one(self.numbers().filter_map(|number| number.parse().ok()).collect(), "its opening")
    }
}

fn says_zeros(text: &str) -> bool {
    words(text).any(|word| ZEROS_WORDS.iter().any(|zeros| word.eq_ignore_ascii_case(zeros)))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The subject that has a word such as `wythoff` as its name.
fn named<S: Subject>(word: &str) -> Option<S> {
    word.chars().all(char::is_alphabetic).then(|| word.parse().ok())?
}

/// The A-number that a word such as `a130747` or `b130747` starts with.
fn a_number(word: &str) -> Option<String> {
    let digits = word.strip_prefix(['a', 'A', 'b', 'B'])?.get(..NUMBER_DIGITS)?;
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| format!("A{digits}"))
}

/// The one subject that all `mentions` name, or an error if they name two.
fn only_one<S: Subject>(mentions: Vec<S>, place: &str) -> Result<Option<S>, Unreadable> {
    let mut mentions = mentions.into_iter();
    let Some(first) = mentions.next() else { return Ok(None) };
    match mentions.find(|other| *other != first) {
        Some(second) => malformed!("{place} mentions both {first} and {second}; choose with --as"),
        None => Ok(Some(first)),
    }
}
