//! Axes: their ranges, and ticks at round numbers whose labels do not collide.

use super::font::{Label, superscript};
use crate::count::grouped;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scale {
    Linear,
    /// Linear, with ticks at whole numbers only.
    Whole,
    /// The axis's coordinate is the common logarithm of the value.
    Log,
}

#[derive(Clone)]
pub(crate) struct Axis {
    /// For [`Label::math`].
    name: String,
    pub scale: Scale,
    /// The coordinates at the left or bottom end, and at the other. Either may be the greater.
    pub ends: (f64, f64),
    /// The power of ten that the tick labels count in.
    unit: i32,
}

pub(crate) struct Tick {
    pub at: f64,
    /// A minor tick has none.
    pub label: Option<Label>,
}

impl Axis {
    pub fn new(name: &str, scale: Scale, ends: (f64, f64)) -> Self {
        Self { name: name.into(), scale, ends, unit: 0 }
    }

    /// An axis a little longer than the coordinates `low..=high`.
    pub fn around(label: &str, scale: Scale, low: f64, high: f64) -> Self {
        let margin = match high - low {
            0.0 if scale == Scale::Log => 0.1,
            0.0 => 0.6,
            span => 0.025 * span,
        };
        Self::new(label, scale, (low - margin, high + margin))
    }

    fn reach(&self) -> f64 {
        self.ends.0.abs().max(self.ends.1.abs())
    }

    /// Moves the zeros of long tick labels into the axis's own label.
    pub fn shorten(&mut self) {
        if self.scale != Scale::Log && self.reach() >= 5e4 {
            self.unit = libm::log10(self.reach() / 2.0).floor() as i32;
        }
    }

    pub fn label(&self) -> Label {
        let (name, unit) = (&self.name, superscript(self.unit.into()));
        Label::math(&match self.unit {
            0 => name.clone(),
            _ if name.contains(" − ") => format!("({name}) / 10{unit}"),
            _ => format!("{name} / 10{unit}"),
        })
    }

    pub fn contains(&self, at: f64) -> bool {
        (0.0..=1.0).contains(&self.fraction(at))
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
        let room = |tick: &Tick| f64::from(tick.label.as_ref().map_or(0.0, &room));
        let are_apart = |p: &Tick, q: &Tick| (p.at - q.at).abs() * per_unit >= room(p).max(room(q));
        // Less than a decade is marked as a linear axis would be.
        let is_linear = self.scale != Scale::Log || high - low < 1.0;
        let mut ticks = Vec::new();
        for round in self.round_ticks(is_linear) {
            if round.len() < 2 && !ticks.is_empty() {
                break;
            }
            ticks = round;
            if ticks.windows(2).all(|pair| are_apart(&pair[0], &pair[1])) {
                break;
            }
        }
        if !is_linear {
            self.add_log_ticks(&mut ticks, per_unit);
        }
        // A label that would still collide with an earlier one is left out.
        for i in 0..ticks.len() {
            if ticks[..i].iter().any(|tick| tick.label.is_some() && !are_apart(tick, &ticks[i])) {
                ticks[i].label = None;
            }
        }
        ticks
    }

    /// Sets of evenly spaced ticks, from the finest that is worth showing to coarser ones.
    fn round_ticks(&self, is_linear: bool) -> impl Iterator<Item = Vec<Tick>> {
        let is_lifted = is_linear && self.scale == Scale::Log;
        let value = |at: f64| if is_lifted { libm::pow(10.0, at) } else { at };
        let (low, high) = (value(self.bounds().0), value(self.bounds().1));
        let (reach, most) = (low.abs().max(high.abs()), if is_linear { 8.5 } else { 13.0 });
        let finest = if is_linear && self.scale != Scale::Whole { i32::MIN } else { 0 };
        let first = (libm::log10((high - low) / most).floor() as i32).max(finest);
        let steps = (first..first + 3).flat_map(|power| [(1, power), (2, power), (5, power)]);
        steps.filter_map(move |(digit, power)| {
            let step = digit as f64 * libm::pow(10.0, power.into());
            let tick = |i: i64| Tick {
                at: if is_lifted { libm::log10(i as f64 * step) } else { i as f64 * step },
                label: Some(Label::math(&match (is_linear, self.unit) {
                    (false, _) => power_of_ten(i * digit * 10i64.pow(power as u32)),
                    (true, 0) => number(i * digit, power, reach),
                    (true, unit) => number(i * digit, power - unit, 1.0),
                })),
            };
            // An end that was typed as a round number keeps its tick.
            let multiples = (low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64;
            ((high - low) / step <= most).then(|| multiples.map(tick).collect())
        })
    }

    /// Minor ticks at the decades, and within them where there is room. A short axis labels some.
    fn add_log_ticks(&self, ticks: &mut Vec<Tick>, decade: f64) {
        let (low, high) = self.bounds();
        let digits = if decade > 90.0 { 1..10 } else { 1..2 };
        for power in low.floor() as i32..=high.ceil() as i32 {
            for digit in digits.clone() {
                let at = f64::from(power) + libm::log10(digit as f64);
                if self.contains(at) && ticks.iter().all(|tick| tick.at != at) {
                    let label = || Label::math(&number(digit, power, libm::pow(10.0, high)));
                    let is_labelled = high - low < 2.2 && [2, 5].contains(&digit);
                    ticks.push(Tick { at, label: is_labelled.then(label) });
                }
            }
        }
    }
}

/// `mantissa` times ten to the `power`, in the style that suits an axis up to `reach`.
fn number(mantissa: i64, power: i32, reach: f64) -> String {
    let sign = if mantissa < 0 { "−" } else { "" };
    let size = u128::from(mantissa.unsigned_abs());
    let is_far = !(1e-3..5e6).contains(&reach);
    if size == 0 && is_far {
        "0".into()
    } else if power < 0 && !is_far {
        let value = size as f64 * libm::pow(10.0, power.into());
        format!("{sign}{value:.*}", -power as usize)
    } else if is_far {
        let digits = size.to_string();
        let leading = format!("{}.{}", &digits[..1], &digits[1..]);
        let leading = leading.trim_end_matches('0').trim_end_matches('.');
        format!("{sign}{leading}×10{}", superscript(i64::from(power) + digits.len() as i64 - 1))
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
