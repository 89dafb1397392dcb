//! What the user may choose about any plot.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::names;
use crate::nimhof::Size;
use crate::render::figure::axis::{Axis, Scale};
use crate::render::figure::font::Label;
use crate::render::figure::legend::Legend;
use crate::render::figure::spec::{Chart, FigureSpec, Screen, Shape};
use crate::render::{Paper, Rgb};

/// Colours of guides, distinct from the data and from each other also to colour-blind readers.
pub(super) const VERMILION: Rgb = [213, 94, 0];
pub(super) const GREEN: Rgb = [0, 138, 100];

/// A panel of a plot. It parses from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Panel {
    /// Of the limit: k²/f(k).
    Ratio,
    /// Of the limit: the ratio's distance from π.
    Error,
    /// Of the limit: r(k) = (f(k) - k²/π)/k.
    Residual,
    /// Of the limit: the variance of r(k) in each decade.
    Variance,
    /// Of zeros: y against x.
    Plane,
    /// Of zeros: y/x against log x.
    Slopes,
    /// Of a sequence: every term.
    All,
    /// Of a sequence: the lowest terms, magnified.
    Low,
}

const NAMED: &[(&str, Panel)] = &[
    ("ratio", Panel::Ratio),
    ("error", Panel::Error),
    ("residual", Panel::Residual),
    ("variance", Panel::Variance),
    ("plane", Panel::Plane),
    ("slopes", Panel::Slopes),
    ("all", Panel::All),
    ("low", Panel::Low),
];

impl FromStr for Panel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        names::parse(text, "a panel", NAMED.iter().copied())
    }
}

impl fmt::Display for Panel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(names::name_of(self, NAMED.iter().copied()).expect("every panel has a name"))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct PlotStyle<'a> {
    pub size: Option<Size>,
    pub title: Option<&'a str>,
    pub paper: Paper,
    /// The panels that the user chose, and those drawn if there are none.
    pub chosen: &'a [Panel],
    pub usual: &'static [Panel],
    pub ylim: Option<(f64, f64)>,
}

impl PlotStyle<'_> {
    pub fn panels(&self) -> &[Panel] {
        if self.chosen.is_empty() { self.usual } else { self.chosen }
    }

    /// An axis around the coordinates `low..=high`, unless the user has set its ends.
    pub(super) fn y_axis(&self, label: &str, scale: Scale, low: f64, high: f64) -> Axis {
        match (self.ylim, scale) {
            (None, _) => Axis::around(label, scale, low, high),
            (Some((low, high)), Scale::Log) => {
                Axis::new(label, scale, (libm::log10(low), libm::log10(high)))
            }
            (Some(ends), _) => Axis::new(label, Scale::Linear, ends),
        }
    }

    /// The sheet of a plot whose panels stand in a column on the screen, over one x axis.
    pub(super) fn sheet(&self, title: &str, charts: Vec<Chart>) -> FigureSpec<'static> {
        let count = charts.len();
        let height = if count == 1 { 1100 } else { 500 * (count as u32 + 1) };
        FigureSpec {
            name: Label::math(title),
            title: self.title.map(Label::plain),
            legend: Legend::default(),
            charts,
            bar: None,
            columns: (1, 2 - count % 2),
            shares_x: true,
            shape: Shape::Free { tallest: f32::INFINITY },
            screen: Screen::Page { usual: (1600, height), chosen: self.size },
        }
    }
}
