//! Values of options that the library does not parse itself.

use std::ops::RangeInclusive;

use nimsieve::{Error, Result, parse_count};

fn invalid<T>(message: &str) -> Result<T> {
    Err(Error::Invalid(message.into()))
}

pub fn small_count(text: &str) -> Result<u32> {
    parse_count(text)?.try_into().or(invalid("that is past the limit; use 2,000,000 or less"))
}

/// A count beside a comma, where `1,000` would silently become 1 and 0.
fn listed(text: &str) -> Result<u32> {
    if text.trim().len() > 1 && text.trim().starts_with('0') {
        return invalid("commas part the values here; type each without grouping, as in 0,1000");
    }
    small_count(text)
}

fn range_of(text: &str, count: fn(&str) -> Result<u32>) -> Result<RangeInclusive<u32>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match count(first)?..=count(last)? {
        range if range.is_empty() => invalid("the range is empty; put the smaller end first"),
        range => Ok(range),
    }
}

/// `N` or `FIRST..LAST`.
pub fn range(text: &str) -> Result<RangeInclusive<u32>> {
    range_of(text, small_count)
}

/// The same as one of several between commas.
pub fn listed_range(text: &str) -> Result<RangeInclusive<u32>> {
    range_of(text, listed)
}

/// `X,Y`, perhaps in brackets.
pub fn position(text: &str) -> Result<(u32, u32)> {
    match text.trim().trim_matches(['(', ')', '[', ']']).split(',').collect::<Vec<_>>()[..] {
        [x, y] => Ok((listed(x)?, listed(y)?)),
        _ => invalid("type the two piles without grouping, as in 1000,25"),
    }
}

fn real(text: &str) -> Option<f64> {
    let number = text.trim().replace('−', "-").parse().ok();
    number.or_else(|| Some(parse_count(text).ok()? as f64)).filter(|number| number.is_finite())
}

pub fn points(text: &str) -> Result<f64> {
    real(text.trim_end_matches("pt")).map_or(invalid("type a number of points, as in 8.5"), Ok)
}

pub fn limits(text: &str) -> Result<(f64, f64)> {
    let ends = text.split_once("..").and_then(|(low, high)| real(low).zip(real(high)));
    ends.map_or(invalid("type the two ends, as in 1.55..1.65"), Ok)
}
