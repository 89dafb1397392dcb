//! The numbers that a panel of [`seq`](super::seq) derives from the terms, such as a(n) − n.
//!
//! They are computed in integers, as doubles could not tell large terms apart. Only a number's
//! distance from the origin of its axis becomes a double.

use std::fmt;

use super::style::axis;
use crate::count::{greatest_common_divisor, grouped};
use crate::mancala::to_f64;
use crate::nimhof::Period;
use crate::render::figure::axis::{Axis, Scale};

/// The exact decimal places of a quotient. They leave room in an `i128` for a quotient of 10^20.
const QUOTIENT_DECIMALS: u32 = 18;
/// The ratio of some numbers to their range above which their axis gets an origin. Their tick
/// labels would otherwise need more than six digits.
const MAX_SIZE_PER_SPREAD: i128 = 100_000;

#[derive(Clone, Copy)]
pub(super) enum Derivation {
    MinusN,
    OverN,
    Differences,
    /// a(n) less a line through the origin, whose slope is in its lowest terms.
    LessTrend {
        rise: i128,
        run: i128,
    },
}

impl Derivation {
    /// Takes away the line that rises by the saltus in each period.
    pub fn less_trend(Period { saltus, period, .. }: Period) -> Self {
        let divisor = i128::from(greatest_common_divisor(saltus.unsigned_abs(), period));
        Self::LessTrend { rise: i128::from(saltus) / divisor, run: i128::from(period) / divisor }
    }

    /// The decimal places of the derived numbers.
    fn decimals(self) -> u32 {
        match self {
            Self::MinusN | Self::Differences | Self::LessTrend { run: 1, .. } => 0,
            Self::OverN | Self::LessTrend { .. } => QUOTIENT_DECIMALS,
        }
    }

    /// The formula without dollar signs, for the `term` a(n), a_n or b_n.
    fn formula(self, term: &str) -> String {
        let term = term.trim_matches('$');
        match self {
            Self::MinusN => format!("{term} - n"),
            Self::OverN => format!("{term}/n"),
            Self::Differences => {
                format!("{} - {term}", term.replace("(n)", "(n+1)").replace("_n", "_{n+1}"))
            }
            Self::LessTrend { rise: 0, .. } => term.into(),
            Self::LessTrend { rise, run } => {
                let sign = if rise < 0 { '+' } else { '-' };
                let factor = if rise.abs() == 1 { String::new() } else { rise.abs().to_string() };
                let divisor = if run == 1 { String::new() } else { format!("/{run}") };
                format!("{term} {sign} {factor}n{divisor}")
            }
        }
    }
}

/// Derives the numbers of terms that come in the order of their indices.
#[derive(Clone)]
pub(super) struct Deriver {
    derivation: Derivation,
    previous: Option<i128>,
}

impl Deriver {
    pub fn new(derivation: Derivation) -> Self {
        Self { derivation, previous: None }
    }

    /// Takes a term. Returns any number that is now known, after the index that it belongs to.
    pub fn take(&mut self, n: u64, term: u128) -> Option<(u64, Derived)> {
        let (index, term) = (i128::from(n), term as i128);
        let previous = self.previous.replace(term);
        let decimals = self.derivation.decimals();
        match self.derivation {
            Derivation::MinusN => Some((n, Derived::whole(term - index))),
            Derivation::OverN => (n > 0).then(|| (n, Derived::quotient(term, index, decimals))),
            Derivation::Differences => {
                previous.map(|previous| (n - 1, Derived::whole(term - previous)))
            }
            Derivation::LessTrend { rise, run } => {
                Some((n, Derived::quotient(term * run - index * rise, run, decimals)))
            }
        }
    }
}

/// A derived number: whole `units` of its last decimal place, and the `rest` of such a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Derived {
    units: i128,
    rest: f64,
}

impl Derived {
    fn whole(units: i128) -> Self {
        Self { units, rest: 0.0 }
    }

    fn quotient(dividend: i128, divisor: i128, decimals: u32) -> Self {
        let one = 10i128.pow(decimals);
        let remainder = dividend.rem_euclid(divisor) * one;
        Self {
            units: dividend.div_euclid(divisor) * one + remainder / divisor,
            rest: to_f64(remainder % divisor) / to_f64(divisor),
        }
    }
}

/// The derived numbers that a panel shows: how many, the least and the greatest.
pub(super) struct DerivedExtent {
    pub deriver: Deriver,
    pub count: u64,
    ends: Option<(Derived, Derived)>,
}

impl DerivedExtent {
    pub fn new(derivation: Derivation) -> Self {
        Self { deriver: Deriver::new(derivation), count: 0, ends: None }
    }

    pub fn derivation(&self) -> Derivation {
        self.deriver.derivation
    }

    pub fn include(&mut self, number: Derived) {
        let (least, greatest) = self.ends.get_or_insert((number, number));
        if number < *least {
            *least = number;
        }
        if number > *greatest {
            *greatest = number;
        }
        self.count += 1;
    }

    /// The origin for an axis of the numbers. It is 0 unless they are large and close together.
    pub fn origin(&self) -> AxisOrigin {
        let decimals = self.derivation().decimals();
        let (least, greatest) = self.ends.unwrap_or_default();
        let spread = if least == greatest {
            10i128.pow(decimals)
        } else {
            (greatest.units - least.units).max(1)
        };
        // The origin keeps only the digits that lie above the spread.
        let rounded = least.units - least.units.rem_euclid(10i128.pow(spread.ilog10() + 1));
        let is_needed = least.units.abs() / spread > MAX_SIZE_PER_SPREAD;
        AxisOrigin { units: if is_needed { rounded } else { 0 }, decimals }
    }

    /// The axis of the numbers less an origin, which it calls c.
    pub fn axis(&self, term: &str, origin: AxisOrigin, limits: Option<(f64, f64)>) -> Axis {
        let (least, greatest) = self.ends.unwrap_or_default();
        let less_origin = if origin.units == 0 { "" } else { " - c" };
        let name = format!("${}{less_origin}$", self.derivation().formula(term));
        let scale = if origin.decimals == 0 { Scale::Whole } else { Scale::Linear };
        axis(&name, scale, (origin.distance_to(least), origin.distance_to(greatest)), limits)
    }
}

/// The number at the coordinate 0 of an axis, in `units` of its last decimal place. It may be too
/// long for the axis's label.
#[derive(Clone, Copy)]
pub(super) struct AxisOrigin {
    pub units: i128,
    pub decimals: u32,
}

impl AxisOrigin {
    /// The coordinate of a derived number.
    pub fn distance_to(self, number: Derived) -> f64 {
        (to_f64(number.units - self.units) + number.rest) / 10u64.pow(self.decimals) as f64
    }
}

impl fmt::Display for AxisOrigin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.units < 0 { "−" } else { "" };
        let (size, one) = (self.units.unsigned_abs(), 10u128.pow(self.decimals));
        let fraction = format!(".{:0width$}", size % one, width = self.decimals as usize);
        let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
        write!(f, "{sign}{}{fraction}", grouped(size / one))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn derived(derivation: Derivation, first: u64, terms: &[u128]) -> Vec<(u64, i128)> {
        let mut deriver = Deriver::new(derivation);
        let numbers = (first..).zip(terms).filter_map(|(n, &term)| deriver.take(n, term));
        numbers.map(|(n, number)| (n, number.units)).collect()
    }

    /// As doubles, the three terms would be equal.
    #[test]
    fn large_terms_keep_their_last_digits() {
        let (n, a) = (10u64.pow(18), 3 * 10u128.pow(36));
        let terms = [a, a + 7, a + 2];
        assert_eq!(derived(Derivation::Differences, n, &terms), [(n, 7), (n + 1, -5)]);
        let rest = a as i128 - i128::from(n);
        let expected = [(n, rest), (n + 1, rest + 6), (n + 2, rest)];
        assert_eq!(derived(Derivation::MinusN, n, &terms), expected);
        assert_eq!(derived(Derivation::OverN, n, &[a + 7]), [(n, a as i128 + 7)]);
    }

    #[test]
    fn a_quotient_starts_at_one() {
        let ratios = derived(Derivation::OverN, 0, &[0, 2, 5, 7]);
        let one = 10i128.pow(18);
        assert_eq!(ratios, [(1, 2 * one), (2, 5 * one / 2), (3, 7 * one / 3)]);
    }

    #[test]
    fn a_line_less_its_trend_repeats() {
        let trend = Derivation::less_trend(Period { preperiod: 0, period: 4, saltus: 2, terms: 6 });
        let half = 10i128.pow(18) / 2;
        let numbers = derived(trend, 0, &[0, 0, 2, 1, 2, 2]).into_iter().map(|(_, it)| it / half);
        assert_eq!(Vec::from_iter(numbers), [0, -1, 2, -1, 0, -1]);
        assert_eq!(trend.formula("$a(n)$"), "a(n) - n/2");
    }
}
