//! Convex sets of cells, such as a window, a triangle of antidiagonals, or all that they depend on.
//!
//! A [`Polygon`] has exact sides, which decide whether it holds a cell. Its corners are floats, and
//! serve for estimates and for bounds.

use std::ops::{Neg, RangeInclusive};

use super::Region;
use crate::count::greatest_common_divisor;

/// A bound on the rounding error of a linear form at a corner. Coefficients and coordinates are
/// below 2^23 each, which leaves a double 7 bits after the point.
const ROUNDING: f64 = 0.25;

/// A position (x, y), or a step from one to another.
pub(super) type Piles = (i64, i64);

/// The function `p*x + q*y` of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LinearForm {
    pub p: i64,
    pub q: i64,
}

impl LinearForm {
    pub const X: Self = Self { p: 1, q: 0 };
    pub const Y: Self = Self { p: 0, q: 1 };
    /// x + y, the number of an antidiagonal.
    pub const SUM: Self = Self { p: 1, q: 1 };
    /// x - y, which is 0 on the diagonal.
    pub const DIFFERENCE: Self = Self { p: 1, q: -1 };

    pub fn at(self, (x, y): Piles) -> i64 {
        self.p * x + self.q * y
    }

    /// This form plus `times` another.
    pub fn plus(self, times: i64, other: Self) -> Self {
        Self { p: self.p + times * other.p, q: self.q + times * other.q }
    }

    pub fn times(self, factor: i64) -> Self {
        Self { p: factor * self.p, q: factor * self.q }
    }

    fn at_corner(self, (x, y): (f64, f64)) -> f64 {
        self.p as f64 * x + self.q as f64 * y
    }
}

impl Neg for LinearForm {
    type Output = Self;

    fn neg(self) -> Self {
        self.times(-1)
    }
}

/// The positions at which a form is at most `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HalfPlane {
    pub form: LinearForm,
    pub max: i64,
}

/// The cells in a convex polygon, with its boundary.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Polygon {
    sides: Vec<HalfPlane>,
    /// The corners, in order around the polygon.
    corners: Vec<(f64, f64)>,
}

impl Polygon {
    pub fn rectangle(x: RangeInclusive<i64>, y: RangeInclusive<i64>) -> Self {
        let ((left, right), (top, bottom)) = (x.into_inner(), y.into_inner());
        let (x, y) = (LinearForm::X, LinearForm::Y);
        let sides = [(-x, -left), (x, right), (-y, -top), (y, bottom)];
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        Self {
            sides: sides.map(|(form, max)| HalfPlane { form, max }).into(),
            corners: corners.map(|(x, y)| (x as f64, y as f64)).into(),
        }
    }

    /// The part of the polygon in which `form` is at most `max`.
    pub fn cut(mut self, form: LinearForm, max: i64) -> Self {
        // A side that takes no cell away would only slow down `contains`.
        if self.range(form).is_some_and(|range| *range.end() <= max) {
            return self;
        }
        let excess = |corner| form.at_corner(corner) - max as f64;
        let mut corners = Vec::new();
        for (from, to) in self.edges() {
            if excess(from) <= 0.0 {
                corners.push(from);
            }
            if excess(from) * excess(to) < 0.0 {
                let part = excess(from) / (excess(from) - excess(to));
                corners.push((from.0 + part * (to.0 - from.0), from.1 + part * (to.1 - from.1)));
            }
        }
        self.corners = corners;
        self.sides.push(HalfPlane { form, max });
        self
    }

    /// The part of the polygon in which `form` lies in `range`.
    pub fn band(&self, form: LinearForm, range: RangeInclusive<i64>) -> Self {
        self.clone().cut(form, *range.end()).cut(-form, -range.start())
    }

    pub fn sides(&self) -> &[HalfPlane] {
        &self.sides
    }

    pub fn contains(&self, cell: Piles) -> bool {
        self.sides.iter().all(|side| side.form.at(cell) <= side.max)
    }

    /// The whole numbers that a form takes on the polygon, or `None` if the polygon is empty. The
    /// range covers every cell, and its ends are exact at corners that are cells.
    pub fn range(&self, form: LinearForm) -> Option<RangeInclusive<i64>> {
        let least = self.at_corners(form).reduce(f64::min)?;
        let greatest = self.at_corners(form).reduce(f64::max)?;
        Some((least - ROUNDING).ceil() as i64..=(greatest + ROUNDING).floor() as i64)
    }

    /// The end of a form's [`range`](Self::range), or 0 if the polygon is empty.
    pub fn max(&self, form: LinearForm) -> i64 {
        self.range(form).map_or(0, |range| *range.end())
    }

    /// The length of a form's [`range`](Self::range).
    pub fn extent(&self, form: LinearForm) -> usize {
        self.range(form).map_or(0, |range| (range.end() + 1 - range.start()) as usize)
    }

    /// The greatest extent of `along` over any `count` consecutive values of `across`.
    pub fn widest(&self, along: LinearForm, across: LinearForm, count: usize) -> usize {
        // The extent is concave in the band's place, and bends only where an edge of the band
        // meets a corner. Rounding the place outwards keeps the result an upper bound.
        let more = count as f64 - 1.0;
        let starts = self.at_corners(across).flat_map(|at| [at, at - more]);
        let bands = starts.map(|start| start.floor() as i64..=(start + more).ceil() as i64);
        bands.map(|band| self.band(across, band).extent(along)).max().unwrap_or(0)
    }

    /// The number of cells, by Pick's theorem. It is exact if all corners are cells.
    pub fn cells(&self) -> u64 {
        if self.corners.is_empty() {
            return 0;
        }
        let twice_area: f64 = self.edges().map(|(from, to)| from.0 * to.1 - from.1 * to.0).sum();
        let length = |from: f64, to: f64| (to - from).abs().round() as u64;
        let on_boundary = self
            .edges()
            .map(|(from, to)| greatest_common_divisor(length(from.0, to.0), length(from.1, to.1)));
        (twice_area.abs().round() as u64 + on_boundary.sum::<u64>()) / 2 + 1
    }

    pub fn at_corners(&self, form: LinearForm) -> impl Iterator<Item = f64> {
        self.corners.iter().map(move |&corner| form.at_corner(corner))
    }

    fn edges(&self) -> impl Iterator<Item = ((f64, f64), (f64, f64))> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }
}

impl From<Region> for Polygon {
    fn from(region: Region) -> Self {
        let widen = |range: RangeInclusive<i32>| (*range.start()).into()..=(*range.end()).into();
        let window = region.window();
        Self::rectangle(widen(window.x()), widen(window.y()))
            .band(LinearForm::SUM, widen(region.sums()))
    }
}
