//! The numbers at the ticks of an [`axis`](super::axis), as text for a mathematical label.

use std::ops::Range;

use crate::count::grouped;

/// The range of an axis's greatest number in which it has plain labels. Outside it, labels are
/// written as in 2×10⁷, as plain numbers would have more zeros than a reader can count.
const PLAIN_MAGNITUDES: Range<f64> = 1e-3..5e6;
/// The magnitude from which digits are grouped by threes. Four digits stand ungrouped, as in most
/// journals.
pub(super) const FIRST_GROUPED: f64 = 1e4;

/// `mantissa` times ten to the `power`, in the style that suits an axis up to `magnitude`.
pub(super) fn number(mantissa: i64, power: i32, magnitude: f64) -> String {
    let sign = if mantissa < 0 { "−" } else { "" };
    let digits = u128::from(mantissa.unsigned_abs());
    if !PLAIN_MAGNITUDES.contains(&magnitude) {
        return if digits == 0 {
            "0".into()
        } else {
            format!("{sign}{}", scientific(digits, power))
        };
    }
    if power < 0 {
        let value = digits as f64 * libm::pow(10.0, power.into());
        return format!("{sign}{value:.*}", -power as usize);
    }
    let value = digits * 10u128.pow(power as u32);
    if magnitude < FIRST_GROUPED {
        format!("{sign}{value}")
    } else {
        format!("{sign}{}", grouped(value))
    }
}

/// `digits` times ten to the `power`, as in 2.5×10⁷.
fn scientific(digits: u128, power: i32) -> String {
    let digits = digits.to_string();
    let mantissa = format!("{}.{}", &digits[..1], &digits[1..]);
    let mantissa = mantissa.trim_end_matches('0').trim_end_matches('.');
    format!("{mantissa}×$10^{{{}}}$", i64::from(power) + digits.len() as i64 - 1)
}

pub(super) fn power_of_ten(exponent: i64) -> String {
    match exponent {
        0 => "1".into(),
        1 => "10".into(),
        _ => format!("$10^{{{exponent}}}$"),
    }
}

/// A digit times a power of ten, in the style of the powers beside it: 50, or 5×10⁴.
pub(super) fn times_power_of_ten(digit: i64, power: i32) -> String {
    match power {
        0 | 1 => number(digit, power, 1.0),
        _ => scientific(digit.unsigned_abs().into(), power),
    }
}
