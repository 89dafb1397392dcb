//! Whether a printed ratio, error or residual is right.
//!
//! Such a number is right if it is one of these, rounded or cut off at its last printed place:
//!
//! - the true value;
//! - what we print for it, which may have gone through a spreadsheet;
//! - a double within a tolerance, which [`tolerated_doubles`] states.

use std::f64::consts::PI;

use crate::check::Allowance;
use crate::format::{Column, RatioRow};
use crate::mancala::{PrecisePi, Ratio};
use crate::read::Unreadable;
use crate::read::claim::Real;
use crate::read::decimal::Decimal;
use crate::read::number::Match;

/// The significant digits that tell any double from its neighbours. A program that prints doubles
/// briefly prints at most these, and the last need not be the nearest.
const DOUBLE_DIGITS: usize = 17;

/// The most steps from one double to the next by which a ratio may be off. The usual formulas round
/// up to four times, each by half a step at most.
const MAX_ULPS: i64 = 2;

/// The least tolerance of a residual, which covers the error of our own double.
const MIN_RESIDUAL_TOLERANCE: f64 = 1e-13;
/// The greatest tolerance of a residual. With more, a changed digit would too often pass.
const MAX_RESIDUAL_TOLERANCE: f64 = 1e-6;

/// The extra decimals that a true value is computed to, past those that it is compared with. One
/// says how the value rounds, and the others give the nearest double of even a tiny error.
const SPARE_DECIMALS: usize = 48;

/// Compares the numbers of one file. It keeps π and a buffer from one to the next.
#[derive(Default)]
pub(super) struct RealComparer {
    pi: Option<PrecisePi>,
    ours: Vec<u8>,
    /// The true value of the last number to as many decimals as that number has, if that is more
    /// than we print.
    longer: Option<Decimal>,
}

impl RealComparer {
    /// Compares a printed number with its true value. Only our own text is an exact match. Returns
    /// `None` if `text` is not a number.
    pub fn compare(
        &mut self,
        text: &str,
        real: Real,
        ratio: Ratio,
        allowance: &Allowance<'_>,
    ) -> Result<Option<Match>, Unreadable> {
        // The error is costly, and the ratio's column does not use it.
        let (column, error) = match real {
            Real::Ratio => (Column::Ratio, 0.0),
            Real::Error => (Column::Error, ratio.error()),
            Real::Residual => (Column::R, ratio.error()),
        };
        self.ours.clear();
        self.longer = None;
        column.write(&RatioRow { ratio, error, is_sample: false }, &mut self.ours);
        if text.as_bytes() == self.ours {
            return Ok(Some(Match::Exact));
        }
        let Some(found) = Decimal::parse(text) else { return Ok(None) };
        let is_right = self.is_right(&found, real, ratio, allowance)?;
        Ok(Some(if is_right { Match::Rounded } else { Match::Wrong }))
    }

    /// What the number that was compared last should be.
    pub fn expected(&self) -> String {
        self.longer.as_ref().map_or_else(|| self.our_text(), Decimal::to_string)
    }

    fn our_text(&self) -> String {
        String::from_utf8_lossy(&self.ours).into()
    }

    /// Whether a number is right by the rules at the top of this module. The cheapest test comes
    /// first, as a table may have millions of rows.
    fn is_right(
        &mut self,
        found: &Decimal,
        real: Real,
        ratio: Ratio,
        allowance: &Allowance<'_>,
    ) -> Result<bool, Unreadable> {
        let unpadded = found.without_padding();
        let shows = |exact: &Decimal| unpadded.iter().chain([found]).any(|n| n.abbreviates(exact));
        let ours = parsed(&self.our_text());
        if !found.reaches_units() {
            return Ok(false);
        }
        if shows(&ours) {
            return Ok(true);
        }
        let brief_double = (found.significant_digits() <= DOUBLE_DIGITS).then(|| found.double());
        let doubles = tolerated_doubles(real, ratio, found.double());
        if brief_double.is_some_and(|double| doubles.contains(&double)) {
            return Ok(true);
        }

        let decimals = found.decimals() + SPARE_DECIMALS;
        let truth = self.true_value(real, ratio, decimals, allowance)?;
        if shows(&truth) {
            return Ok(true);
        }
        self.longer =
            (found.decimals() > ours.decimals()).then(|| truth.cut_after(found.decimals()));
        let nearest = truth.double();
        let in_full = |double: f64| parsed(&format!("{double:.*}", decimals.min(u16::MAX.into())));
        Ok(brief_double == Some(nearest)
            || doubles.into_iter().chain([nearest]).any(|double| shows(&in_full(double))))
    }

    /// The true value, cut off after at least `decimals` decimals.
    fn true_value(
        &mut self,
        real: Real,
        ratio: Ratio,
        decimals: usize,
        allowance: &Allowance<'_>,
    ) -> Result<Decimal, Unreadable> {
        let from_pi = match real {
            Real::Ratio => {
                let mut text = Vec::new();
                ratio.write_decimals(decimals, &mut text);
                return Ok(parsed(&String::from_utf8_lossy(&text)));
            }
            Real::Error => PrecisePi::error,
            Real::Residual => PrecisePi::residual,
        };
        let pi = match self.pi.take().filter(|pi| pi.decimals() >= decimals) {
            Some(pi) => pi,
            None => {
                // Compute spare decimals, as the next rows may have a few more digits.
                let decimals = decimals + decimals / 4;
                allowance.spend(PrecisePi::cpu_nanos(decimals))?;
                PrecisePi::new(decimals)
            }
        };
        let pi = self.pi.insert(pi);
        allowance.spend(pi.nanos_per_result())?;
        Ok(parsed(&from_pi(pi, ratio)).shifted_right(pi.decimals()))
    }
}

fn parsed(our_text: &str) -> Decimal {
    Decimal::parse(our_text).expect("we print numbers")
}

/// The doubles within the tolerance of a quantity. A residual has too many, so this gives only the
/// one that is nearest to `found`.
fn tolerated_doubles(real: Real, ratio: Ratio, found: f64) -> Vec<f64> {
    let nearest_ratio: f64 = format!("{ratio:.SPARE_DECIMALS$}").parse().expect("we print numbers");
    let step = |ulps| f64::from_bits(nearest_ratio.to_bits().strict_add_signed(ulps));
    let ratios = (-MAX_ULPS..=MAX_ULPS).map(step);
    match real {
        Real::Ratio => ratios.collect(),
        Real::Error => ratios.map(|ratio| ratio - PI).chain([ratio.error()]).collect(),
        Real::Residual => {
            // A residual is the difference of two numbers below k.
            let rounding = MAX_ULPS as f64 * f64::EPSILON * ratio.k() as f64;
            let tolerance = rounding.clamp(MIN_RESIDUAL_TOLERANCE, MAX_RESIDUAL_TOLERANCE);
            let residual = ratio.sieve().residual(ratio.k(), ratio.error());
            vec![found.clamp(residual - tolerance, residual + tolerance)]
        }
    }
}
