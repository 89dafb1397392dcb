//! Reads numbers as spreadsheets write them, and tells a rounded one from a wrong one.

use super::text::REPLACEMENT;

/// A decimal number: `digits` times ten to the `exponent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    negative: bool,
    /// It saturates, and is then no number that we compute.
    digits: u128,
    exponent: i32,
}

/// How a number in a file compares with the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Match {
    Exact,
    /// Right as far as its digits go.
    Rounded,
    Wrong,
}

/// The significant digits that a spreadsheet keeps.
const SPREADSHEET_DIGITS: u32 = 15;

impl Number {
    /// Reads a number that may have a fraction, after a point or a comma.
    pub fn decimal(text: &str) -> Option<Self> {
        // A leading apostrophe, or ="...", is how people keep a spreadsheet from rounding.
        let text = text.trim_start_matches(['\'', '=']).trim_matches('"');
        let unsigned = text.strip_prefix(['-', '−']);
        let text = unsigned.or(text.strip_prefix('+')).unwrap_or(text);
        let (mantissa, power) = match text.split_once(['e', 'E']) {
            Some((mantissa, power)) => {
                (mantissa, Some(power.replace('−', "-").parse::<i16>().ok()?))
            }
            None => (text, None),
        };
        let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        let fraction = fraction
            .get(..36)
            .filter(|_| fraction.bytes().all(|b| b.is_ascii_digit()))
            .unwrap_or(fraction);
        let mut digits = whole.chars().chain(fraction.chars());
        let append =
            |n: u128, c: char| Some(n.saturating_mul(10).saturating_add(c.to_digit(10)?.into()));
        (whole.len() + fraction.len() > 0).then_some(Self {
            negative: unsigned.is_some(),
            digits: digits.try_fold(0, append)?,
            exponent: i32::from(power.unwrap_or(0)) - fraction.len().min(99) as i32,
        })
    }

    /// Reads a number that should be whole, and so may be grouped in thousands.
    pub fn whole(text: &str) -> Option<Self> {
        if let Ok(small) = text.parse::<u64>() {
            return Some(Self { negative: false, digits: small.into(), exponent: 0 });
        }
        let ungrouped = [',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’', REPLACEMENT]
            .into_iter()
            .find_map(|mark| {
                let (first, rest) = text.split_once(mark)?;
                let (rest, _) = rest
                    .split_once(if mark == '.' { ",0" } else { ".0" })
                    .filter(|(_, zeros)| zeros.bytes().all(|b| b == b'0'))
                    .unwrap_or((rest, ""));
                let is_group =
                    |group: &str| group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit());
                let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
                (leads && rest.split(mark).all(is_group))
                    .then(|| format!("{first}{}", rest.replace(mark, "")))
            });
        Self::decimal(ungrouped.as_deref().unwrap_or(text))
    }

    /// Whether a text such as `1.000` is a whole number both with a fraction and as grouped.
    pub fn is_ambiguous(text: &str) -> bool {
        let [whole, decimal] = [Self::whole(text), Self::decimal(text)].map(|n| n?.integer());
        whole.zip(decimal).is_some_and(|(whole, decimal)| whole != decimal)
    }

    /// The number in units of ten to the `-decimals`, if it is a whole number of them.
    fn scaled(self, decimals: i32) -> Option<i128> {
        let shift = self.exponent + decimals;
        let factor = 10u128.checked_pow(shift.unsigned_abs())?;
        let size = match shift {
            0.. => self.digits.checked_mul(factor)?,
            _ => self.digits.is_multiple_of(factor).then_some(self.digits / factor)?,
        };
        i128::try_from(size).ok().map(|size| if self.negative { -size } else { size })
    }

    pub fn integer(self) -> Option<i128> {
        self.scaled(0)
    }

    /// The number without the zeros that a spreadsheet puts after the digits it keeps.
    fn unpadded(mut self) -> Self {
        while self.digits >= 10u128.pow(SPREADSHEET_DIGITS) && self.digits.is_multiple_of(10) {
            (self.digits, self.exponent) = (self.digits / 10, self.exponent + 1);
        }
        self
    }

    /// Compares with a true value that is given in units of ten to the `-decimals`.
    fn compare(self, truth: i128, decimals: i32) -> Match {
        let Some(miss) = self.scaled(decimals).map(|found| found.abs_diff(truth)) else {
            return Match::Wrong;
        };
        let kept = self.unpadded();
        let unit = u32::try_from(kept.exponent + decimals)
            .ok()
            .and_then(|power| 10u128.checked_pow(power));
        // Spreadsheets round what they show, but cut off what they read.
        let is_cut = kept.digits.checked_ilog10() == Some(SPREADSHEET_DIGITS - 1);
        match unit {
            _ if miss == 0 => Match::Exact,
            Some(unit) if miss <= unit / 2 || is_cut && miss < unit => Match::Rounded,
            _ => Match::Wrong,
        }
    }

    pub fn against_whole(self, truth: u128) -> Match {
        self.compare(truth as i128, 0)
    }

    /// Compares with a real number, given as we write it and to 36 decimals or so.
    pub fn against_real(self, written: Self, truth: Self) -> Match {
        const DECIMALS: i32 = 36;
        let against = |other: Self| other.scaled(DECIMALS).map(|n| self.compare(n, DECIMALS));
        // A program that went through `f64` may write other last digits for the same double.
        let double = |n: Self| format!("{}e{}", n.digits, n.exponent).parse::<f64>().ok();
        match (against(written), against(truth)) {
            (Some(Match::Exact), _) => Match::Exact,
            (Some(Match::Rounded), _) | (_, Some(Match::Exact | Match::Rounded)) => Match::Rounded,
            _ if self.negative == written.negative && double(self) == double(written) => {
                Match::Rounded
            }
            _ => Match::Wrong,
        }
    }
}
