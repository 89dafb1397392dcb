//! Decimal numbers of any length, as they are printed.
//!
//! A [`Decimal`] remembers its last printed place, so `check` can ask whether it is another number
//! with fewer digits. [`number`](super::number) reads the numbers that should be whole.

use std::fmt;
use std::iter::repeat_n;

/// The significant digits that a spreadsheet keeps. It shows zeros after them.
const SPREADSHEET_DIGITS: usize = 15;

/// A decimal number: `digits` times ten to the `last_place`. 2.50 and 2.5 are not equal, though
/// they have the same value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Decimal {
    /// Whether the number is below zero. This is never set for zero.
    is_negative: bool,
    /// The digits, in ASCII and without leading zeros, so zero has none.
    digits: Vec<u8>,
    last_place: i64,
}

impl Decimal {
    /// Reads a number that may have an exponent, and a fraction after a point or a comma.
    pub fn parse(text: &str) -> Option<Self> {
        // A leading apostrophe, or ="...", is how people keep a spreadsheet from rounding.
        let text = text.trim_start_matches(['\'', '=']).trim_matches('"');
        let after_minus = text.strip_prefix(['-', '−']);
        let unsigned = after_minus.or(text.strip_prefix('+')).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let exponent = match exponent.strip_prefix('−') {
            Some(size) => -i64::from(size.parse::<u16>().ok()?),
            None => exponent.parse::<i16>().ok()?.into(),
        };
        let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let digits: Vec<u8> = digits().skip_while(|&digit| digit == b'0').collect();
        let is_negative = after_minus.is_some() && !digits.is_empty();
        Some(Self { is_negative, digits, last_place: exponent - fraction.len() as i64 })
    }

    /// The number divided by ten to the `places`, with the same digits.
    pub fn shifted_right(self, places: usize) -> Self {
        Self { last_place: self.last_place - places as i64, ..self }
    }

    /// The number of digits after the point.
    pub fn decimals(&self) -> usize {
        usize::try_from(-self.last_place).unwrap_or(0)
    }

    /// Whether the digits go as far as the units. Those of `3e5` do not.
    pub fn reaches_units(&self) -> bool {
        self.last_place <= 0
    }

    pub fn cut_after(&self, decimals: usize) -> Self {
        self.cut_at(-(decimals as i64))
    }

    pub fn significant_digits(&self) -> usize {
        self.digits.len()
    }

    /// The number as an integer, if it is whole and fits.
    pub fn integer(&self) -> Option<i128> {
        let whole = self.cut_at(0);
        let append =
            |size: i128, digit: &u8| size.checked_mul(10)?.checked_add((digit - b'0').into());
        let size = whole.digits.iter().try_fold(0, append)?;
        let has_fraction = self.digits.iter().skip(whole.digits.len()).any(|&digit| digit != b'0');
        (!has_fraction).then_some(if self.is_negative { -size } else { size })
    }

    /// The nearest double.
    pub fn double(&self) -> f64 {
        let sign = if self.is_negative { "-" } else { "" };
        let digits = String::from_utf8_lossy(&self.digits);
        format!("{sign}0{digits}e{}", self.last_place).parse().unwrap_or(f64::NAN)
    }

    /// Whether this number is `exact`, rounded or cut off at this number's last place.
    pub fn abbreviates(&self, exact: &Self) -> bool {
        let cut = exact.cut_at(self.last_place);
        let may_round_up = exact.digit_at(self.last_place - 1) >= b'5';
        *self == cut
            || (may_round_up
                && self.is_negative == exact.is_negative
                && self.digits == incremented(cut.digits))
    }

    /// The number without the zeros that a spreadsheet shows past its significant digits, or `None`
    /// if it has no such zeros.
    pub fn without_padding(&self) -> Option<Self> {
        let padding = self.digits.get(SPREADSHEET_DIGITS..)?;
        let is_padded = !padding.is_empty() && padding.iter().all(|&digit| digit == b'0');
        is_padded.then(|| self.cut_at(self.last_place + padding.len() as i64))
    }

    /// The number cut off, or filled up with zeros, so that its last place is `last_place`.
    fn cut_at(&self, last_place: i64) -> Self {
        let length = if self.digits.is_empty() { 0 } else { self.first_place() + 1 - last_place };
        let length = usize::try_from(length).unwrap_or(0);
        let zeros = repeat_n(b'0', length.saturating_sub(self.digits.len()));
        let digits = self.digits.iter().copied().take(length).chain(zeros).collect();
        Self { is_negative: self.is_negative && length > 0, digits, last_place }
    }

    fn first_place(&self) -> i64 {
        self.last_place + self.digits.len() as i64 - 1
    }

    fn digit_at(&self, place: i64) -> u8 {
        let position = usize::try_from(self.first_place() - place).ok();
        position.and_then(|position| self.digits.get(position)).copied().unwrap_or(b'0')
    }
}

/// Displays the number without an exponent.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_negative { "-" } else { "" })?;
        for place in (self.last_place.min(0)..=self.first_place().max(0)).rev() {
            write!(
                f,
                "{}{}",
                if place == -1 { "." } else { "" },
                char::from(self.digit_at(place))
            )?;
        }
        Ok(())
    }
}

impl From<u128> for Decimal {
    fn from(whole: u128) -> Self {
        let digits = itoa::Buffer::new().format(whole).trim_start_matches('0').into();
        Self { is_negative: false, digits, last_place: 0 }
    }
}

/// The digits of the next whole number.
fn incremented(mut digits: Vec<u8>) -> Vec<u8> {
    for digit in digits.iter_mut().rev() {
        if *digit < b'9' {
            *digit += 1;
            return digits;
        }
        *digit = b'0';
    }
    digits.insert(0, b'1');
    digits
}
