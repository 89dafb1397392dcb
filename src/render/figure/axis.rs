//! Axes: their ranges, and ticks at round numbers whose labels do not collide.
//!
//! A plot makes an [`Axis`] before its length is known. The layout then asks it for the ticks that
//! suit each length it tries. A *coordinate* is a value on a linear axis, and its logarithm on a
//! log axis.

use super::label::Label;
use super::tick_labels::{number, power_of_ten, times_power_of_ten};
use crate::count::grouped;

/// The room beyond the data at each end, as a fraction of their span, so that no point is on the
/// frame.
const MARGIN_FRACTION: f64 = 0.025;
/// The room around a single point, in coordinates. It keeps the next whole number off the axis.
const LONE_POINT_MARGIN: f64 = 0.6;
const LONE_POINT_LOG_MARGIN: f64 = 0.1;

/// The magnitude from which the tick labels of a printed axis are too wide, and so count in a power
/// of ten. For example, 60,000 becomes 6 on an axis labelled `x / 10⁴`.
const FIRST_SHORTENED: f64 = 5e4;
/// The least magnitude that every axis of a [`UnitGroup`] must have for the group to count in a
/// power of ten. That power is then at least 10³.
const FIRST_SHORTENED_BESIDE: f64 = 2e3;

/// The most steps between ticks that still look uncluttered. A log axis may have more, as powers of
/// ten have short labels.
const MAX_LINEAR_STEPS: f64 = 8.5;
const MAX_LOG_STEPS: f64 = 13.0;
/// The rounding error, in steps, that is forgiven at an end of an axis. An end that was typed as a
/// round number thus keeps its tick.
const ROUNDING_STEPS: f64 = 1e-9;

/// The length above which a decade has room for ticks at 2 to 9.
const MIN_SUBDIVIDED_DECADE_PIXELS: f64 = 90.0;
/// The number of decades below which a log axis has too few labels, and also gets some at 2 and 5.
const FEW_DECADES: f64 = 2.2;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scale {
    Linear,
    /// A linear scale with ticks at whole numbers only.
    Whole,
    /// A linear scale for the rows or the columns of a table. Each has its label if they all fit.
    Cells,
    /// A log scale: the axis's coordinate is the common logarithm of the value.
    Log,
}

/// A group of a figure's axes whose tick labels all count in one power of ten.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum UnitGroup {
    /// The axes of the piles x and y.
    Piles,
    /// The axis of a sequence's indices, where they are far from its terms in size.
    Indices,
    /// The axis of a sequence's terms, and the axis of its indices where they are near in size.
    Terms,
}

#[derive(Clone)]
pub(crate) struct Axis {
    pub(super) name: Label,
    unit_group: Option<UnitGroup>,
    /// The number at the coordinate 0.
    origin: u128,
    scale: Scale,
    /// The coordinates at the left or bottom end, and at the other. Either may be the greater.
    pub ends: (f64, f64),
    /// The power of ten that the tick labels count in.
    unit_power: i32,
}

pub(super) struct Tick {
    /// The tick's coordinate.
    pub at: f64,
    /// The tick's label. A minor tick has none.
    pub label: Option<Label>,
}

impl Axis {
    /// An axis between the coordinates `ends`. `name` may have formulas.
    pub fn new(name: &str, scale: Scale, ends: (f64, f64)) -> Self {
        Self { name: Label::new(name), unit_group: None, origin: 0, scale, ends, unit_power: 0 }
    }

    /// An axis a little longer than the coordinates `low..=high`.
    pub fn around(name: &str, scale: Scale, low: f64, high: f64) -> Self {
        let margin = match high - low {
            0.0 if scale == Scale::Log => LONE_POINT_LOG_MARGIN,
            0.0 => LONE_POINT_MARGIN,
            span => MARGIN_FRACTION * span,
        };
        Self::new(name, scale, (low - margin, high + margin))
    }

    /// The axis with coordinates that count from a number, which its label then names.
    pub fn counted_from(self, origin: u128) -> Self {
        Self { origin, ..self }
    }

    /// Puts the axis into a group of axes that a reader compares, as for a slope.
    pub fn in_group(self, group: UnitGroup) -> Self {
        Self { unit_group: Some(group), ..self }
    }

    /// The greatest absolute coordinate of the axis, or 0 if it cannot count in a power of ten. An
    /// axis without a label cannot, as it has nowhere to state the power.
    fn shortenable_magnitude(&self) -> f64 {
        if matches!(self.scale, Scale::Log | Scale::Cells) || self.name.is_empty() {
            return 0.0;
        }
        self.ends.0.abs().max(self.ends.1.abs())
    }

    pub(super) fn label(&self) -> Label {
        let name = self.name.clone();
        let origin = grouped(self.origin);
        let unit = format!(" / $10^{{{}}}$", self.unit_power);
        match (self.origin, self.unit_power) {
            (0, 0) => name,
            (0, _) if name.text().contains(['+', '−']) => name.in_brackets().followed_by(&unit),
            (0, _) => name.followed_by(&unit),
            _ if name.is_empty() => Label::plain(&format!("+ {origin}")),
            (_, 0) => name.followed_by(&format!(" − {origin}")),
            _ => name.followed_by(&format!(" − {origin}")).in_brackets().followed_by(&unit),
        }
    }

    pub fn contains(&self, at: f64) -> bool {
        (0.0..=1.0).contains(&self.fraction(at))
    }

    /// How far along the axis a coordinate is, from 0 to 1.
    pub fn fraction(&self, at: f64) -> f64 {
        (at - self.ends.0) / (self.ends.1 - self.ends.0)
    }

    /// The least coordinate and the greatest.
    pub fn bounds(&self) -> (f64, f64) {
        (self.ends.0.min(self.ends.1), self.ends.0.max(self.ends.1))
    }

    /// Whether the ticks are at powers of ten. Less than a decade is marked as a linear axis is.
    fn has_decade_ticks(&self) -> bool {
        let (low, high) = self.bounds();
        self.scale == Scale::Log && high - low >= 1.0
    }

    /// The ticks of an axis that is `length` long. `room_for` gives the length that a label needs.
    pub(super) fn ticks(&self, length: f32, room_for: impl Fn(&Label) -> f32) -> Vec<Tick> {
        let (low, high) = self.bounds();
        let pixels_per_unit = f64::from(length) / (high - low);
        let room = |tick: &Tick| f64::from(tick.label.as_ref().map_or(0.0, &room_for));
        let are_apart =
            |p: &Tick, q: &Tick| (p.at - q.at).abs() * pixels_per_unit >= room(p).max(room(q));

        // Take the finest set whose labels are apart, but not a set of a single tick.
        let mut ticks = Vec::new();
        for coarser in self.even_tick_sets() {
            if coarser.len() < 2 && !ticks.is_empty() {
                break;
            }
            ticks = coarser;
            if ticks.windows(2).all(|pair| are_apart(&pair[0], &pair[1])) {
                break;
            }
        }
        if self.has_decade_ticks() {
            self.add_minor_log_ticks(&mut ticks, pixels_per_unit);
        }
        // A label that would still collide with an earlier one is left out.
        for i in 0..ticks.len() {
            if ticks[..i].iter().any(|tick| tick.label.is_some() && !are_apart(tick, &ticks[i])) {
                ticks[i].label = None;
            }
        }
        ticks
    }

    /// A tick for each row or column of a table, if their labels fit. The arguments are as for
    /// [`ticks`](Self::ticks).
    pub(super) fn cell_ticks(
        &self,
        length: f32,
        room_for: impl Fn(&Label) -> f32,
    ) -> Option<Vec<Tick>> {
        let (low, high) = Some(self.bounds()).filter(|_| self.scale == Scale::Cells)?;
        let cell = length / (high - low) as f32;
        let tick = |number: i64| {
            let label = self.tick_label(number, 0, low.abs().max(high.abs()));
            (room_for(&label) <= cell).then_some(Tick { at: number as f64, label: Some(label) })
        };
        (low.ceil() as i64..=high.floor() as i64).map(tick).collect()
    }

    /// Sets of ticks at the multiples of 1, 2 or 5 times a power of ten, from the finest that is
    /// worth showing to coarser ones.
    fn even_tick_sets(&self) -> impl Iterator<Item = Vec<Tick>> {
        // On a short log axis it is the values that are round, and not the coordinates.
        let is_short_log = self.scale == Scale::Log && !self.has_decade_ticks();
        let to_number = |at: f64| if is_short_log { libm::pow(10.0, at) } else { at };
        let to_coordinate =
            move |number: f64| if is_short_log { libm::log10(number) } else { number };
        let (low, high) = (to_number(self.bounds().0), to_number(self.bounds().1));
        let magnitude = low.abs().max(high.abs());

        let max_steps = if self.has_decade_ticks() { MAX_LOG_STEPS } else { MAX_LINEAR_STEPS };
        let mut finest_power = libm::log10((high - low) / max_steps).floor() as i32;
        if self.has_decade_ticks() || matches!(self.scale, Scale::Whole | Scale::Cells) {
            finest_power = finest_power.max(0);
        }
        // Three powers further, a step is longer than the axis.
        let powers = finest_power..finest_power + 3;
        let steps = powers.flat_map(|power| [(1, power), (2, power), (5, power)]);
        steps.filter_map(move |(digit, power)| {
            let step = digit as f64 * libm::pow(10.0, power.into());
            let tick = |i: i64| Tick {
                at: to_coordinate(i as f64 * step),
                label: Some(self.tick_label(i * digit, power, magnitude)),
            };
            let first = (low / step - ROUNDING_STEPS).ceil() as i64;
            let last = (high / step + ROUNDING_STEPS).floor() as i64;
            ((high - low) / step <= max_steps).then(|| (first..=last).map(tick).collect())
        })
    }

    /// The label for `mantissa` times ten to the `power`, among numbers up to `magnitude`.
    fn tick_label(&self, mantissa: i64, power: i32, magnitude: f64) -> Label {
        Label::new(&if self.has_decade_ticks() {
            power_of_ten(mantissa * 10i64.pow(power as u32))
        } else if self.scale == Scale::Log && magnitude >= FIRST_SHORTENED {
            number(mantissa, power, f64::INFINITY)
        } else if self.unit_power == 0 {
            number(mantissa, power, magnitude)
        } else {
            number(mantissa, power - self.unit_power, 1.0)
        })
    }

    /// Adds minor ticks at the decades, and within them where there is room. A short axis labels
    /// some.
    fn add_minor_log_ticks(&self, ticks: &mut Vec<Tick>, decade_pixels: f64) {
        let (low, high) = self.bounds();
        let last_digit = if decade_pixels > MIN_SUBDIVIDED_DECADE_PIXELS { 9 } else { 1 };
        for power in low.floor() as i32..=high.ceil() as i32 {
            for digit in 1..=last_digit {
                let at = f64::from(power) + libm::log10(digit as f64);
                if self.contains(at) && ticks.iter().all(|tick| tick.at != at) {
                    let label = || Label::new(&times_power_of_ten(digit, power));
                    let is_labelled = high - low < FEW_DECADES && [2, 5].contains(&digit);
                    ticks.push(Tick { at, label: is_labelled.then(label) });
                }
            }
        }
    }
}

/// Moves the zeros of long tick labels into the labels of their axes. Axes of one group all count
/// in the least power of ten that suits any of them, or a slope of 2 could look like one of 0.2.
pub(super) fn shorten_tick_labels(axes: Vec<&mut Axis>) {
    let all: Vec<_> =
        axes.iter().map(|axis| (axis.unit_group, axis.shortenable_magnitude())).collect();
    for axis in axes {
        let alike = all.iter().filter(|(group, _)| group.is_some() && *group == axis.unit_group);
        let magnitudes = alike.map(|&(_, magnitude)| magnitude);
        let own = axis.shortenable_magnitude();
        let least = magnitudes.clone().fold(own, f64::min);
        if magnitudes.fold(own, f64::max) >= FIRST_SHORTENED && least >= FIRST_SHORTENED_BESIDE {
            // The labels of the axis with the least magnitude then reach a number from 2 to 20.
            axis.unit_power = libm::log10(least / 2.0).floor() as i32;
        }
    }
}
