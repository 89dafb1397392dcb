//! Rule lists as people type or paste them, with brackets or without. This is how a [`Game`]
//! parses.

use std::str::FromStr;

use super::{Game, Rule, Spiral};
use crate::error::{Error, Result, quoted, refuse};

const REMEDY: &str = "write each rule as a pair, as in \"[1,0] [3,2] [0,1]\", with any bound after it, as in \"[1,2]<=1\"";

/// What a user is told of a rule with three numbers.
const THIRD_NUMBER: &str =
    "three piles are not covered, so a rule's third number can only be a bound";

const BRACKETS: [char; 6] = ['[', '(', '{', ']', ')', '}'];

/// What stands between a rule and its bound.
const AT_MOST: &str = "<=";

/// The hyphen, the minus and the en dash, which text from a paper has in place of each other.
const DASHES: [char; 3] = ['-', '−', '–'];
/// The rules to which (p,q)-GDWN, Larsson's Generalized Diagonal Wythoff Nim, adds `[p,q]` and
/// `[q,p]`.
const WYTHOFF: &str = "[1,0] [1,1] [0,1]";

/// A word with fewer letters is more likely a typo in a rule than the name of a game.
const MIN_NAME_LETTERS: usize = 3;

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().trim_matches(['"', '\'', '“', '”', '‘', '’']);
        let text = text.trim_end_matches('.').replace(" and ", " ");
        let (text, spiral) = Spiral::split_off(&text);
        match game(text, spiral) {
            parsed if !has_three_numbers(text) => parsed,
            Ok(game) => Ok(game.typed_with_three_numbers()),
            Err(error) => refuse!("{THIRD_NUMBER}, and {error}"),
        }
    }
}

fn game(text: &str, spiral: Option<Spiral>) -> Result<Game> {
    let Some(pairs) = strip_gdwn(text) else {
        return Game::played_on(spiral, rules(text, spiral)?);
    };
    // Making them a game first refuses an empty list.
    let pairs = Game::played_on(spiral, rules(pairs, spiral)?)?;
    let mirrored = pairs.rules().iter().flat_map(|&rule| [rule, rule.transposed()]);
    Game::played_on(spiral, mirrored.chain(rules(WYTHOFF, spiral)?).collect())
}

/// Whether any rule of a list is typed with three numbers, as one for three piles would be.
fn has_three_numbers(text: &str) -> bool {
    let is_triple = |group: &str| {
        let parts = parts(group);
        parts.len() == 3
            && parts.into_iter().all(|part| is_integer(part.trim_start_matches(DASHES)))
    };
    if text.contains(BRACKETS) {
        return text.split(BRACKETS).any(is_triple);
    }
    bare(text).iter().any(|group| is_triple(group))
}

impl Game {
    /// How the game was read, if it was typed in a way that may have meant something else.
    pub(crate) fn reading_note(&self) -> Option<String> {
        self.has_three_numbers().then(|| format!("{THIRD_NUMBER}; the game was read as {self}"))
    }

    /// The game's name as a GDWN, such as `(3,5)-GDWN`, if it is one.
    pub(crate) fn gdwn_name(&self) -> Option<String> {
        let steps = self.rules().iter().rev().map(|rule| rule.step());
        let pairs: String =
            steps.filter(|&(p, q)| 0 < p && p < q).map(|(p, q)| format!("({p},{q})")).collect();
        let name = format!("{pairs}-GDWN");
        name.parse().is_ok_and(|named: Self| named == *self).then_some(name)
    }
}

/// What stands before `-GDWN`, in any letter case.
fn strip_gdwn(text: &str) -> Option<&str> {
    const NAME: &str = "GDWN";
    let (pairs, name) = text.split_at_checked(text.len().checked_sub(NAME.len())?)?;
    name.eq_ignore_ascii_case(NAME).then(|| pairs.trim_end().trim_end_matches(DASHES))
}

fn rules(text: &str, spiral: Option<Spiral>) -> Result<Vec<Rule>> {
    // A name such as 2-Wythoff starts with a digit, and its dash is no minus.
    if text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() >= MIN_NAME_LETTERS) {
        refuse!(
            "{} is not a game that is known by name; see 'nimsieve list', or if its moves are multiples of some rules, {REMEDY}",
            quoted(text)
        );
    }
    let text = text.replace(DASHES, "-").replace(['≤', '⩽'], AT_MOST);
    let text = &text.split(AT_MOST).map(str::trim).collect::<Vec<_>>().join(AT_MOST);
    let groups = if text.contains(BRACKETS) { bracketed(text)? } else { bare(text) };
    groups.iter().map(|group| rule(group, spiral)).collect()
}

fn is_separator(c: char) -> bool {
    c == ',' || c == ';' || c.is_whitespace()
}

fn parts(text: &str) -> Vec<&str> {
    text.split(is_separator).filter(|part| !part.is_empty()).collect()
}

/// The contents of the innermost brackets, each with its bound, and anything stray between them.
fn bracketed(text: &str) -> Result<Vec<String>> {
    let mut groups = Vec::new();
    let mut awaited = Vec::new();
    let mut group = String::new();
    for c in text.chars() {
        match c {
            // JSON has a bound as a third number, within the brackets of the whole list.
            ']' if awaited == [']', ']'] && parts(&group).len() == 3 => {
                let parts = parts(&group);
                group = format!("{},{}{AT_MOST}{}", parts[0], parts[1], parts[2]);
                awaited.pop();
            }
            '[' => awaited.push(']'),
            '(' => awaited.push(')'),
            '{' => awaited.push('}'),
            ']' | ')' | '}' if awaited.pop() == Some(c) => {}
            ']' | ')' | '}' => refuse!("{} has a stray '{c}'; {REMEDY}", quoted(text)),
            _ => {
                group.push(c);
                continue;
            }
        }
        groups.push(std::mem::take(&mut group));
    }
    if let Some(closer) = awaited.pop() {
        refuse!("{} lacks a closing '{closer}'; {REMEDY}", quoted(text));
    }
    groups.push(group);
    groups.retain(|group| !group.chars().all(is_separator));
    Ok(groups.chunk_by(|_, next| next.starts_with(AT_MOST)).map(<[String]>::concat).collect())
}

/// Without brackets, a comma joins the parts of a rule, and blanks or semicolons part the rules.
fn bare(text: &str) -> Vec<String> {
    let mut groups = Vec::new();
    for clause in text.split(';') {
        let words = parts(clause);
        if words.len() == 2 {
            groups.push(words.join(","));
            continue;
        }
        // In "1,0, 3,2" every word is a pair already. In "1, 0 3, 2" the blanks at commas must go.
        let joins_pairs = |word: &str| word.trim_matches(',').contains(',');
        let clause = if clause.split_whitespace().all(joins_pairs) {
            clause.to_owned()
        } else {
            clause.split(',').map(str::trim).collect::<Vec<_>>().join(",")
        };
        groups.extend(clause.split_whitespace().map(str::to_owned));
    }
    groups
}

/// The rule whose parts and bound are in `group`.
fn rule(group: &str, spiral: Option<Spiral>) -> Result<Rule> {
    let (pair, bound) = match group.split_once(AT_MOST) {
        Some((pair, bound)) => (pair, Some(bound.trim_matches(is_separator))),
        None => (group, None),
    };
    let rule = match parts(pair)[..] {
        [a, b] if is_integer(a) && is_integer(b) => match (a.parse::<i64>(), b.parse::<i64>()) {
            // On a spiral a step goes either way, so it need not take from a pile.
            (Ok(a @ ..=0), Ok(b @ ..=0)) if spiral.is_some() => {
                Rule::signed(a.saturating_neg(), b.saturating_neg())?
            }
            (Ok(a), Ok(b)) => Rule::signed(a, b)?,
            _ => refuse!("the rule {} is too large; keep its parts below 2^32", quoted(group)),
        },
        _ => refuse!("{} is not a rule; {REMEDY}", quoted(group.trim())),
    };
    let Some(bound) = bound else { return Ok(rule) };
    match bound.parse() {
        Ok(steps) => rule.at_most(steps),
        Err(_) => refuse!(
            "{} is no bound for {rule}; use a number from 1 to {}",
            quoted(bound),
            Game::MAX_TOTAL_BOUND
        ),
    }
}

fn is_integer(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit())
}
