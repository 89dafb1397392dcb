//! Whole numbers as people and spreadsheets write them: grouped, with decimals, or rounded.

use super::decimal::Decimal;

/// The characters that may stand between thousands.
const GROUP_MARKS: [char; 7] = [',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// How a number in a file compares with the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Match {
    Exact,
    /// The number is right as far as its digits go.
    Rounded,
    Wrong,
}

/// Reads a number that should be whole, and so may be grouped in thousands.
pub(crate) fn parse(text: &str) -> Option<Decimal> {
    match GROUP_MARKS.into_iter().find_map(|mark| ungrouped(text, mark)) {
        Some(digits) => Decimal::parse(&digits),
        None => Decimal::parse(text),
    }
}

/// The value of a number in plain digits, as nearly all are. The number may end in `.0`, or in the
/// comma that separates it from the next.
#[inline]
fn plain(text: &str) -> Option<u64> {
    /// The most digits that are sure to fit a `u64`.
    const MAX_DIGITS: usize = u64::MAX.ilog10() as usize;
    let digits = match text.as_bytes() {
        [digits @ .., b','] | [digits @ .., b'.', b'0'] | digits => digits,
    };
    let append = |value: u64, digit: &u8| {
        digit.is_ascii_digit().then(|| value * 10 + u64::from(digit - b'0'))
    };
    (1..=MAX_DIGITS).contains(&digits.len()).then(|| digits.iter().try_fold(0, append))?
}

#[inline]
pub(crate) fn is_number(text: &str) -> bool {
    plain(text).is_some() || parse(text).is_some()
}

/// The value of a number, if it is whole and fits.
#[inline]
pub(crate) fn integer(text: &str) -> Option<i128> {
    match plain(text) {
        Some(value) => Some(value.into()),
        None => parse(text)?.integer(),
    }
}

/// The other value of an ambiguous whole number, in which its point or comma starts a fraction.
/// `1.000` is usually read as 1000, and its second reading is 1.
pub(crate) fn second_reading(text: &str) -> Option<i128> {
    let with_fraction = Decimal::parse(text)?.integer()?;
    (integer(text)? != with_fraction).then_some(with_fraction)
}

/// Compares a text with a whole number, in whichever reading of the text matches best. Returns
/// `None` if the text is not a number.
#[inline]
pub(crate) fn compare(text: &str, truth: u128) -> Option<Match> {
    if plain(text).is_some_and(|value| truth == value.into()) {
        return Some(Match::Exact);
    }
    compare_digits(text, truth)
}

fn compare_digits(text: &str, truth: u128) -> Option<Match> {
    let exact = Decimal::from(truth);
    let judge = |found: Decimal| {
        if found.integer() == Some(truth as i128) {
            Match::Exact
        } else if found.without_padding().unwrap_or(found).abbreviates(&exact) {
            Match::Rounded
        } else {
            Match::Wrong
        }
    };
    [parse(text), Decimal::parse(text)].into_iter().flatten().map(judge).min()
}

/// The digits of a number that has `mark` between its thousands, and at most zeros as decimals.
fn ungrouped(text: &str, mark: char) -> Option<String> {
    let point = if mark == '.' { ',' } else { '.' };
    let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));
    let (first, groups) = whole.split_once(mark)?;
    let is_group = |group: &str| group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit());
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups.split(mark).all(is_group)
        && fraction.bytes().all(|digit| digit == b'0');
    is_grouped.then(|| whole.replace(mark, ""))
}
