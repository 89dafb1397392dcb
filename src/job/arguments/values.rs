//! Parsers of single values, for clap. An error need not name the option, as clap adds that.

use std::ops::RangeInclusive;

use crate::count::{parse_count, parse_range, parse_signed};
use crate::error::{Result, refuse};
use crate::nimhof::Cell;

/// Parses a count of cells or pixels, or the value of a cell.
pub(in crate::job) fn small_count(text: &str) -> Result<u32> {
    match u32::try_from(parse_count(text)?) {
        Ok(count) => Ok(count),
        Err(_) => refuse!("that is past the limit; use 2,000,000 or less"),
    }
}

/// Parses a count in a comma-separated list. A leading zero is refused, as `1,000` would silently
/// become 1 and 0.
fn listed_count<T>(text: &str, count: fn(&str) -> Result<T>) -> Result<T> {
    if text.trim().len() > 1 && text.trim().starts_with('0') {
        refuse!("commas part the values here; type each without grouping, as in 0,1000");
    }
    count(text)
}

/// Parses `N` or `FIRST..LAST` as a range of counts.
pub(in crate::job) fn range(text: &str) -> Result<RangeInclusive<u64>> {
    parse_range(text, parse_count)
}

pub(in crate::job) fn small_range(text: &str) -> Result<RangeInclusive<u32>> {
    parse_range(text, small_count)
}

/// Parses a range of small counts that is an item of a comma-separated list.
pub(in crate::job) fn listed_range(text: &str) -> Result<RangeInclusive<u32>> {
    parse_range(text, |end| listed_count(end, small_count))
}

/// Parses a position `X,Y`, which may be in brackets.
pub(in crate::job) fn position(text: &str) -> Result<Cell> {
    match coordinates(text)? {
        (x, y) if let (Ok(x), Ok(y)) = (x.try_into(), y.try_into()) => Ok((x, y)),
        _ => refuse!(
            "that is past the limit of any grid; choose a nearer position, or try 'nimsieve zeros' with this --at"
        ),
    }
}

/// Parses `X,Y` into two piles of any size.
pub(in crate::job) fn piles(text: &str) -> Result<(u64, u64)> {
    match coordinates(text)? {
        (x, y) if let (Ok(x), Ok(y)) = (x.try_into(), y.try_into()) => Ok((x, y)),
        _ => refuse!("a pile cannot be negative; choose a position with x and y from 0"),
    }
}

fn coordinates(text: &str) -> Result<(i64, i64)> {
    let coordinate = |text| parse_signed(text, |size| listed_count(size, parse_count));
    let piles: Vec<_> = text.trim().trim_matches(['(', ')', '[', ']']).split(',').collect();
    match piles[..] {
        [x, y] => Ok((coordinate(x)?, coordinate(y)?)),
        _ => refuse!("type the two piles without grouping, as in 1000,25"),
    }
}

/// Parses `NAME=TEXT` into the name and the text.
pub(in crate::job) fn assignment(text: &str) -> Result<(String, String)> {
    match text.split_once('=') {
        Some((name, text)) => Ok((name.into(), text.into())),
        None => refuse!("type a name, = and the text, as in x=n"),
    }
}

/// Parses a font size in points, with or without `pt`.
pub(in crate::job) fn points(text: &str) -> Result<f64> {
    match real(text.trim_end_matches("pt")) {
        Some(points) => Ok(points),
        None => refuse!("type a number of points, as in 8.5"),
    }
}

/// Parses `LOW..HIGH` into the ends of an axis.
pub(in crate::job) fn limits(text: &str) -> Result<RangeInclusive<f64>> {
    match text.split_once("..").map(|(low, high)| (real(low), real(high))) {
        Some((Some(low), Some(high))) => Ok(low..=high),
        _ => refuse!("type the two ends, as in 1.55..1.65"),
    }
}

/// Parses a finite number, which may also be typed as a count.
fn real(text: &str) -> Option<f64> {
    let number = text.trim().replace('−', "-").parse().ok();
    number.or_else(|| Some(parse_count(text).ok()? as f64)).filter(|number| number.is_finite())
}
