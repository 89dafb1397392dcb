//! Whole numbers as people type them, as messages show them, and as limits bound them.
//!
//! Every other module may use this one.

use std::ops::RangeInclusive;

use crate::error::{Refusal, Result, quoted, refuse};

/// Reads a count typed as `1000000`, `1_000_000`, `1,000,000`, `1e6`, `2.5e6` or `10^6`.
///
/// ```
/// assert_eq!(nimsieve::parse_count("2.5e6")?, 2_500_000);
/// assert!(nimsieve::parse_count("1,5").is_err());
/// # Ok::<(), nimsieve::Error>(())
/// ```
pub fn parse_count(text: &str) -> Result<u64> {
    let typed = text.trim();
    let value = if let Some((base, exponent)) = typed.split_once('^') {
        let power = |(base, exponent): (u128, u128)| base.saturating_pow(capped_exponent(exponent));
        digits(base).zip(digits(exponent)).map(power)
    } else if let Some((mantissa, exponent)) = typed.split_once(['e', 'E']) {
        scientific(mantissa, exponent.strip_prefix('+').unwrap_or(exponent))
    } else {
        digits(typed.strip_suffix(".0").unwrap_or(typed))
    };
    match value.map(u64::try_from) {
        Some(Ok(count)) => Ok(count),
        Some(Err(_)) => refuse!("{} is past every limit; use 10^18 or less", quoted(typed)),
        None => refuse!(
            "{} is not a count; type a whole number such as 1000000, 1,000,000, 1e6 or 10^6",
            quoted(typed)
        ),
    }
}

pub(crate) fn greatest_common_divisor(m: u64, n: u64) -> u64 {
    if n == 0 { m } else { greatest_common_divisor(n, m % n) }
}

/// Reads a count that may have a minus before it. `count` parses the rest.
pub(crate) fn parse_signed(text: &str, count: impl Fn(&str) -> Result<u64>) -> Result<i64> {
    let (sign, size) = match text.trim().strip_prefix(['-', '−']) {
        Some(size) => (-1, size),
        None => (1, text),
    };
    Ok(sign * i64::try_from(count(size)?).unwrap_or(i64::MAX))
}

/// Reads `N` or `FIRST..LAST`. `count` parses each end.
pub(crate) fn parse_range<T: Ord>(
    text: &str,
    count: fn(&str) -> Result<T>,
) -> Result<RangeInclusive<T>> {
    let ends = text.split_once("..");
    if ends.is_some_and(|(first, last)| first.trim().is_empty() || last.trim().is_empty()) {
        refuse!("the range lacks an end; give both, as in 3..12");
    }
    let (first, last) = ends.unwrap_or((text, text));
    let range = count(first)?..=count(last)?;
    if range.is_empty() {
        refuse!("the range is empty; put the smaller end first");
    }
    Ok(range)
}

/// Reads digits, which may be grouped by commas or underscores. Commas must group by threes, or
/// `1,5` would pass for 15.
fn digits(text: &str) -> Option<u128> {
    let mut groups = text.split(',');
    let first = groups.next()?;
    let is_grouped_rightly = !text.contains(',')
        || (first.len() <= 3 && !first.starts_with('0') && groups.all(|group| group.len() == 3));
    let well_formed = |group: &str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    let append = |n: u128, digit: u8| n.saturating_mul(10).saturating_add((digit - b'0').into());
    (is_grouped_rightly && text.split([',', '_']).all(well_formed))
        .then(|| text.bytes().filter(u8::is_ascii_digit).fold(0, append))
}

/// The whole number that a mantissa and an exponent make, if they make one.
fn scientific(mantissa: &str, exponent: &str) -> Option<u128> {
    if mantissa.contains([',', '_']) {
        return None;
    }
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = digits(exponent)?.checked_sub(fraction.len() as u128)?;
    let value = digits(&format!("{whole}{fraction}"))?;
    Some(value.saturating_mul(10u128.saturating_pow(capped_exponent(zeros))))
}

/// An exponent, capped at the bits of a `u128`. Every base but 0 and 1 has saturated by then.
fn capped_exponent(exponent: u128) -> u32 {
    exponent.min(u128::BITS.into()) as u32
}

/// A number with commas between its thousands, such as `1,234,567`.
pub(crate) fn grouped(count: impl Into<u128>) -> String {
    let digits = count.into().to_string();
    let mut text = String::new();
    for (i, digit) in digits.chars().enumerate() {
        if i > 0 && (digits.len() - i).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count with its noun, such as `1 term` or `2,000 terms`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(count))
}

/// A number of bytes as text, such as `300 MiB` or `1.5 GiB`.
pub(crate) fn size_text(bytes: u64) -> String {
    const MIB: u64 = 1 << 20;
    const GIB: u64 = 1 << 30;
    const TIB: u64 = 1 << 40;
    match bytes {
        ..GIB => format!("{} MiB", bytes / MIB),
        GIB..TIB => format!("{:.1} GiB", bytes as f64 / GIB as f64),
        TIB.. => format!("{:.1} TiB", bytes as f64 / TIB as f64),
    }
}

/// The total number of digits of all the numbers in a range.
pub(crate) fn digits_in(numbers: RangeInclusive<u64>) -> u64 {
    // A number has a digit for each power of ten that it reaches.
    let count_reaching =
        |power| (numbers.end() + 1).saturating_sub(10u64.pow(power).max(*numbers.start()));
    (0..u64::MAX.ilog10()).map(count_reaching).fold(0, u64::saturating_add)
}

/// A limit as the docs write it: `10^18` for a large power of ten.
pub(crate) fn limit_text(count: u64) -> String {
    /// The least exponent that is written as a power. From there on, a reader would have to count
    /// the zeros.
    const FIRST_POWER: u32 = 7;
    match count.checked_ilog10() {
        Some(power @ FIRST_POWER..) if 10u64.pow(power) == count => format!("10^{power}"),
        _ => grouped(count),
    }
}

/// Refuses a `value` that is not `allowed`.
pub(crate) fn require_within(what: &str, value: u64, allowed: RangeInclusive<u64>) -> Result<()> {
    if !allowed.contains(&value) {
        let (min, max) = allowed.into_inner();
        refuse!("{what} cannot be {}; choose from {min} to {}", grouped(value), limit_text(max));
    }
    Ok(())
}

/// Refuses an option's `value` that is not `allowed`.
pub(crate) fn require_option_within(
    option: &'static str,
    value: impl Into<u64>,
    allowed: RangeInclusive<u64>,
) -> Result<(), Refusal> {
    require_within(&format!("--{option}"), value.into(), allowed)
        .map_err(|error| error.about(option))
}

/// The largest number in `1..=max` that fits, by binary search. All numbers below one that fits
/// must fit too.
pub(crate) fn largest_that_fits(max: u64, fits: impl Fn(u64) -> bool) -> Option<u64> {
    // Most often everything fits, which one try shows.
    let (mut low, mut high) = if max > 0 && fits(max) { (max, max) } else { (0, max) };
    while low < high {
        let middle = high - (high - low) / 2;
        if fits(middle) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    (low > 0).then_some(low)
}
