//! Values of options that the library does not parse itself.

use nimsieve::{Error, Result, parse_count};

fn invalid<T>(message: &str) -> Result<T> {
    Err(Error::Invalid(message.into()))
}

pub fn small_count(text: &str) -> Result<u32> {
    parse_count(text)?
        .try_into()
        .or(invalid("that is past the limit; use 2,000,000 or less"))
}

/// One of several values between commas, where `1,000` would silently become 1 and 0.
pub fn listed_value(text: &str) -> Result<u32> {
    if text.len() > 1 && text.starts_with('0') {
        return invalid("commas part the values here; type each without grouping, as in 0,1000");
    }
    small_count(text)
}

fn real(text: &str) -> Option<f64> {
    let number = text.trim().replace('−', "-").parse().ok();
    number
        .or_else(|| Some(parse_count(text).ok()? as f64))
        .filter(|number| number.is_finite())
}

pub fn points(text: &str) -> Result<f64> {
    real(text.trim_end_matches("pt")).map_or(invalid("type a number of points, as in 8.5"), Ok)
}

pub fn limits(text: &str) -> Result<(f64, f64)> {
    let ends = text
        .split_once("..")
        .and_then(|(low, high)| real(low).zip(real(high)));
    ends.map_or(invalid("type the two ends, as in 1.55..1.65"), Ok)
}
