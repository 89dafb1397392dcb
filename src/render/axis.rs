//! Axes: their ranges, and ticks at round numbers whose labels do not collide.

use super::font::Label;
use crate::count::grouped;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scale {
    Linear,
    /// Linear, with ticks at whole numbers only.
    Whole,
    /// The axis's coordinate is the common logarithm of the value.
    Log,
}

#[derive(Clone)]
pub(super) struct Axis {
    pub label: Label,
    pub scale: Scale,
    /// The coordinates at the left or bottom end, and at the other. Either may be the greater.
    pub ends: (f64, f64),
}

pub(super) struct Tick {
    pub at: f64,
    /// A minor tick has none.
    pub label: Option<Label>,
}

impl Axis {
    /// An axis a little longer than the coordinates `low..=high`.
    pub fn around(label: &str, scale: Scale, low: f64, high: f64) -> Self {
        let margin = match high - low {
            0.0 if scale == Scale::Log => 0.1,
            0.0 => 0.6,
            span => 0.025 * span,
        };
        Self {
            label: Label::math(label),
            scale,
            ends: (low - margin, high + margin),
        }
    }

    /// How far along the axis a coordinate is, from 0 to 1.
    pub fn fraction(&self, at: f64) -> f64 {
        (at - self.ends.0) / (self.ends.1 - self.ends.0)
    }

    pub fn bounds(&self) -> (f64, f64) {
        (self.ends.0.min(self.ends.1), self.ends.0.max(self.ends.1))
    }

    /// The ticks of an axis `length` long, on which a label needs the length `room` gives.
    pub fn ticks(&self, length: f32, room: impl Fn(&Label) -> f32) -> Vec<Tick> {
        let (low, high) = self.bounds();
        let per_unit = f64::from(length) / (high - low);
        let finest = match self.scale {
            Scale::Linear => -30,
            Scale::Whole | Scale::Log => 0,
        };
        let most = if self.scale == Scale::Log { 13.0 } else { 8.5 };
        let first = (libm::log10((high - low) / most).floor() as i32).max(finest);
        let mut best = Vec::new();
        for (digit, power) in (first..first + 3).flat_map(|p| [(1, p), (2, p), (5, p)]) {
            let step = digit as f64 * libm::pow(10.0, power.into());
            let multiples = (low / step).ceil() as i64..=(high / step).floor() as i64;
            if (high - low) / step > most {
                continue;
            }
            let reach = low.abs().max(high.abs());
            let tick = |i: i64| Tick {
                at: i as f64 * step,
                label: Some(Label::plain(&match self.scale {
                    Scale::Log => power_of_ten(i * digit * 10i64.pow(power as u32)),
                    _ => number(i * digit, power, reach),
                })),
            };
            let ticks: Vec<_> = multiples.map(tick).collect();
            if ticks.is_empty() {
                best.truncate(1);
                break;
            }
            let needed = ticks
                .iter()
                .flat_map(|t| &t.label)
                .map(&room)
                .fold(0.0, f32::max);
            best = ticks;
            if step * per_unit >= needed.into() {
                break;
            }
        }
        if self.scale == Scale::Log {
            self.add_log_ticks(&mut best, per_unit as f32, room);
        }
        best
    }

    /// Minor ticks at the decades, and within them where there is room. A short axis labels some.
    fn add_log_ticks(&self, ticks: &mut Vec<Tick>, decade: f32, room: impl Fn(&Label) -> f32) {
        let (low, high) = self.bounds();
        let room = room(&Label::plain("0"));
        let digits = if decade > 2.0 * room { 1..10 } else { 1..2 };
        for power in low.floor() as i32..=high.ceil() as i32 {
            for digit in digits.clone() {
                let at = f64::from(power) + libm::log10(digit as f64);
                let is_labelled =
                    high - low < 2.2 && decade > 10.0 * room && [2, 5].contains(&digit);
                if (low..=high).contains(&at) && ticks.iter().all(|tick| tick.at != at) {
                    let label = is_labelled
                        .then(|| Label::plain(&number(digit, power, libm::pow(10.0, high))));
                    ticks.push(Tick { at, label });
                }
            }
        }
    }
}

/// `mantissa` times ten to the `power`, in the style that suits an axis up to `reach`.
fn number(mantissa: i64, power: i32, reach: f64) -> String {
    let sign = if mantissa < 0 { "−" } else { "" };
    let size = u128::from(mantissa.unsigned_abs());
    if power < 0 {
        let value = size as f64 * libm::pow(10.0, power.into());
        format!("{sign}{value:.*}", -power as usize)
    } else if reach >= 5e6 && size > 0 {
        let digits = size.to_string();
        let leading = format!("{}.{}", &digits[..1], &digits[1..]);
        let leading = leading.trim_end_matches('0').trim_end_matches('.');
        format!(
            "{sign}{leading}×10{}",
            superscript(i64::from(power) + digits.len() as i64 - 1)
        )
    } else {
        match size * 10u128.pow(power as u32) {
            small if reach < 1e4 => format!("{sign}{small}"),
            value => format!("{sign}{}", grouped(value)),
        }
    }
}

fn power_of_ten(exponent: i64) -> String {
    match exponent {
        0 => "1".into(),
        1 => "10".into(),
        _ => format!("10{}", superscript(exponent)),
    }
}

fn superscript(number: i64) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |c: char| c.to_digit(10).map_or('⁻', |digit| DIGITS[digit as usize]);
    number.to_string().chars().map(raise).collect()
}
