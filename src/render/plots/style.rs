//! What the user has chosen about a plot, and the look that all plots share.
//!
//! `job/options/plot` makes a [`PlotStyle`] from a job's fields, and checks it.

use super::panel::Panel;

use crate::nimhof::Size;
use crate::render::figure::axis::{Axis, Scale};
use crate::render::figure::label::Label;
use crate::render::figure::legend::Legend;
use crate::render::figure::spec::{Chart, Dimensions, FigureSpec, PanelShape, ScreenSize};
use crate::render::{Lettering, Rgb};

/// Colours of guides, distinct from the data and from each other also to colour-blind readers.
pub(super) const VERMILION: Rgb = [213, 94, 0];
pub(super) const GREEN: Rgb = [0, 138, 100];

/// The default width on the screen.
pub(crate) const SCREEN_WIDTH_PIXELS: u32 = 1600;
/// The default height of a plot with one panel.
pub(super) const ONE_PANEL_HEIGHT_PIXELS: u32 = 1100;
/// The default height of each of several stacked panels. The page has one such height more, for the
/// title and the axis.
pub(crate) const STACKED_PANEL_PIXELS: u32 = 500;

/// The greatest first number at which an axis always counts from 0. Numbers up to a million are
/// short enough to stand at the ticks as they are.
const MAX_PLAIN_START: u128 = 1_000_000;
/// The ratio of an axis's first number to its range above which it counts from that number. Numbers
/// that are over 100 times their range share their first digits.
const MIN_START_PER_SPREAD: u128 = 100;

#[derive(Clone)]
pub(crate) struct PlotStyle {
    /// The size in pixels that the user has chosen.
    pub size: Option<Size>,
    pub lettering: Lettering,
    /// The panels to draw, all among the `PlotData::PANELS` of the plot. There is at least one if
    /// the plot has any.
    pub panels: Vec<Panel>,
    /// The values at the ends of the axes.
    pub xlim: Option<(f64, f64)>,
    pub ylim: Option<(f64, f64)>,
}

impl PlotStyle {
    /// Whether a point at an x is between the ends that the user has set, if any.
    pub fn shows_x(&self, x: f64) -> bool {
        self.xlim.is_none_or(|(low, high)| (low..=high).contains(&x))
    }

    /// A figure whose panels stand in a column on the screen, over one x axis.
    pub(super) fn figure(&self, default_title: &str, charts: Vec<Chart>) -> FigureSpec<'static> {
        let count = charts.len() as u32;
        let height =
            if count == 1 { ONE_PANEL_HEIGHT_PIXELS } else { STACKED_PANEL_PIXELS * (count + 1) };
        FigureSpec {
            default_title: Label::new(default_title),
            axis_names: ["x", "y"],
            lettering: self.lettering.clone(),
            legend: Legend::default(),
            charts,
            colour_bar: None,
            screen_columns: 1,
            // An odd number in two columns would leave a hole.
            max_print_columns: if count.is_multiple_of(2) { 2 } else { 1 },
            shares_x: true,
            shape: PanelShape::Plot { min_height_ems: 0.0, max_height_ems: f32::INFINITY },
            screen_size: self.screen_size(SCREEN_WIDTH_PIXELS, height),
        }
    }

    /// A page of this many pixels, unless the user has chosen another.
    pub(super) fn screen_size(&self, width: u32, height: u32) -> ScreenSize {
        let default = Dimensions { width: width as f32, height: height as f32 };
        ScreenSize::Page { default, chosen: self.size }
    }
}

/// An axis around the coordinates of the `data`, unless the user has set `limits` for its ends.
///
/// On a log scale the coordinates are logarithms already, and the limits are not.
pub(super) fn axis(name: &str, scale: Scale, data: (f64, f64), limits: Option<(f64, f64)>) -> Axis {
    /// The least distance between limits for an axis of whole numbers. Closer limits may hold too
    /// few whole numbers for ticks.
    const MIN_WHOLE_SPAN: f64 = 2.0;
    match (limits, scale) {
        (None, _) => Axis::around(name, scale, data.0, data.1),
        (Some((low, high)), Scale::Log) => {
            Axis::new(name, scale, (libm::log10(low), libm::log10(high)))
        }
        (Some((low, high)), _) if high - low < MIN_WHOLE_SPAN => {
            Axis::new(name, Scale::Linear, (low, high))
        }
        (Some(ends), _) => Axis::new(name, scale, ends),
    }
}

/// The number that an axis for the whole numbers `low..=high` counts from.
///
/// Large numbers that lie close together are shown as offsets from `low`, as in
/// `n − 1,000,000,000`. Their tick labels would otherwise differ only in the last of many digits.
pub(super) fn origin_of(low: u128, high: u128) -> u128 {
    if low > MAX_PLAIN_START && high - low < low / MIN_START_PER_SPREAD { low } else { 0 }
}
