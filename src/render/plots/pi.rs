//! The panels of `pi`: k²/f(k), its error, the residual, and the variance of that, all against log
//! k. [`plot`](super::plot) draws them.

use std::f64::consts::PI;

use libm::log10;

use super::extent::Extent;
use super::panel::Panel;
use super::plot::{Content, Estimate, Layer, PanelEntry, PanelParts, PlotData};
use super::scatter::{BLUE, PointSet, Shades, Spacing};
use super::style::{GREEN, PlotStyle, VERMILION};
use crate::count::grouped;
use crate::mancala::{Decade, Decades, LAST_UNFITTED_K, residual};
use crate::render::figure::axis::{Axis, Scale};
use crate::render::figure::frame::Guide;
use crate::render::figure::legend::{Legend, Symbol};
use crate::render::figure::scene::{INK, Stroke};
use crate::render::figure::spec::{Chart, FigureSpec};

/// The colours of the samples.
const PURPLE: Shades = Shades { single: [176, 70, 170], densest: [70, 10, 75] };
/// The guides. Dashes and gaps are in widths of the line.
const LIMIT: Stroke = Stroke::dashed(VERMILION, 4.0, 4.0);
const PROVED: Stroke = Stroke::dashed(GREEN, 5.0, 2.5);
const UNPROVED: Stroke = Stroke::dashed(INK, 1.2, 1.8);
const FIT: Stroke = Stroke::solid(VERMILION);

const DEFINITION_OF_R: &str = "*r*(*k*) = (*f*(*k*) − *k*²/π)/*k*";

/// The room under the least ratio and over π, so that the limit's line stands clear of the frame.
const RATIO_MARGINS: (f64, f64) = (0.05, 0.1);
/// The logarithm of the error at which both of its guides start, at k = 1. It is the top of the
/// axis too, and so high that the steeper guide still passes above the data.
const GUIDES_LOG_ERROR_AT_1: f64 = 1.6;
/// The variance's axis ends at this many times the top of the highest error bar.
const VARIANCE_HEADROOM: f64 = 1.05;

/// One k.
pub(crate) struct PiPoint {
    k: u64,
    log_k: f64,
    /// k²/f(k) − π.
    error: f64,
}

impl PiPoint {
    pub fn new(k: u64, error: f64) -> Self {
        Self { k, log_k: log10(k as f64), error }
    }
}

/// What the axes must hold.
#[derive(Default)]
pub(crate) struct PiExtent {
    last_k: u64,
    count: u64,
    error: Extent,
    absolute_error: Extent,
    residual: Extent,
}

impl PiExtent {
    /// Takes in a k past the ones before.
    pub fn include(&mut self, k: u64, error: f64) {
        self.last_k = k;
        self.count += 1;
        self.error.include(error);
        self.absolute_error.include(error.abs());
        self.residual.include(residual(k, error));
    }
}

pub(crate) struct PiData {
    /// Every k up to this is a point. The later ones are samples.
    pub last_consecutive: u64,
    pub extent: PiExtent,
    pub decades: Decades,
}

impl PlotData for PiData {
    type Point = PiPoint;

    const PANELS: &[PanelEntry<Self>] = &[
        PanelEntry {
            panel: Panel::Ratio,
            name: "ratio",
            has_log_y: false,
            make: Self::ratio_panel,
        },
        PanelEntry { panel: Panel::Error, name: "error", has_log_y: true, make: Self::error_panel },
        PanelEntry {
            panel: Panel::Residual,
            name: "residual",
            has_log_y: false,
            make: Self::residual_panel,
        },
        PanelEntry {
            panel: Panel::Variance,
            name: "variance",
            has_log_y: false,
            make: Self::variance_panel,
        },
    ];

    fn figure(&self, style: &PlotStyle, charts: Vec<Chart>) -> FigureSpec<'static> {
        let every_k = format!("every *k* ≤ {}", grouped(self.last_consecutive));
        let mut legend = Legend::default()
            .with(Symbol::Dot(BLUE.single), &self.consecutive().legend_text(&every_k));
        if self.samples().count > 0 {
            legend = legend.with(Symbol::Dot(PURPLE.single), "samples");
        }
        let title = "The Mancala sieve: *k*²/*f*(*k*) tends to π, where *f* = A002491";
        FigureSpec { legend, ..style.figure(title, charts) }
    }
}

impl PiData {
    fn ratio_panel(&self, style: &PlotStyle) -> PanelParts<PiPoint> {
        let low = PI + self.extent.error.low - RATIO_MARGINS.0;
        let high = PI + self.extent.error.high.max(0.0) + RATIO_MARGINS.1;
        let y = style.y_axis("*k*²/*f*(*k*)", Scale::Linear, low, high);
        let legend = Legend::default().with(Symbol::Line(LIMIT), "π = 3.14159…");
        let guides_over = vec![Guide::horizontal(PI, LIMIT)];
        (self.chart(y, legend), Content { guides_over, ..self.points(|point| PI + point.error) })
    }

    fn error_panel(&self, style: &PlotStyle) -> PanelParts<PiPoint> {
        let low = log10(self.extent.absolute_error.low).floor();
        let y = style.y_axis("|*k*²/*f*(*k*) − π|", Scale::Log, low, GUIDES_LOG_ERROR_AT_1);
        let legend = Legend::default()
            .with(Symbol::Line(PROVED), "slope −2/3 (proved order)")
            .with(Symbol::Line(UNPROVED), "slope −1 (not proved)");
        let guide =
            |slope, stroke| Guide { intercept: GUIDES_LOG_ERROR_AT_1, slope, from_x: 0.0, stroke };
        let guides_over = vec![guide(-2.0 / 3.0, PROVED), guide(-1.0, UNPROVED)];
        (
            self.chart(y, legend),
            Content { guides_over, ..self.points(|point| log10(point.error.abs())) },
        )
    }

    fn residual_panel(&self, style: &PlotStyle) -> PanelParts<PiPoint> {
        let Extent { low, high } = self.extent.residual;
        let y = style.y_axis("*r*(*k*)", Scale::Linear, low, high);
        let legend = Legend::default().with(Symbol::None, DEFINITION_OF_R);
        (self.chart(y, legend), self.points(|point| residual(point.k, point.error)))
    }

    /// A dot for each decade, with a bar of one standard error each way if it is from samples.
    fn variance_panel(&self, style: &PlotStyle) -> PanelParts<PiPoint> {
        let estimate = |decade: &Decade| Estimate {
            x: decade.mean_log_k(),
            y: decade.variance(),
            error: decade.standard_error(),
            colour: if decade.is_sampled() { PURPLE.single } else { BLUE.single },
        };
        let estimates: Vec<_> = self.decades.all.iter().map(estimate).collect();
        let tops = estimates.iter().map(|estimate| estimate.y + estimate.error.unwrap_or(0.0));
        let high = VARIANCE_HEADROOM * tops.fold(0.0, f64::max);
        let y = style.y_axis("variance of *r*", Scale::Linear, 0.0, high);

        let mut legend = Legend::default();
        if !style.panels.contains(&Panel::Residual) {
            legend = legend.with(Symbol::None, DEFINITION_OF_R);
        }
        let mut content = Content { estimates, ..Content::of(Vec::new()) };
        // The straight line that is fitted to the variance.
        if let Some(gain) = self.decades.gain() {
            let key = format!("fit: {:.3} ± {:.3} a decade", gain.slope, gain.standard_error);
            legend = legend.with(Symbol::Line(FIT), &key.replace('-', "−"));
            let fit = Guide {
                intercept: gain.intercept,
                slope: gain.slope,
                from_x: log10(LAST_UNFITTED_K as f64),
                stroke: FIT,
            };
            content.guides_over.push(fit);
        }
        (self.chart(y, legend), content)
    }

    fn chart(&self, y: Axis, legend: Legend) -> Chart {
        let x = Axis::around("*k*", Scale::Log, 0.0, log10(self.extent.last_k as f64));
        Chart::new(x, y, legend)
    }

    fn consecutive(&self) -> PointSet {
        PointSet { count: self.last_consecutive, spacing: Spacing::Crowding, shades: BLUE }
    }

    fn samples(&self) -> PointSet {
        let count = self.extent.count - self.last_consecutive;
        PointSet { count, spacing: Spacing::Even, shades: PURPLE }
    }

    /// Two layers, the consecutive k and the samples, with y = `height(point)`.
    fn points(&self, height: fn(&PiPoint) -> f64) -> Content<PiPoint> {
        let layer = |set, ks: std::ops::RangeInclusive<u64>| {
            Layer::new(set, move |point: &PiPoint| {
                ks.contains(&point.k).then(|| (point.log_k, height(point)))
            })
        };
        Content::of(vec![
            layer(self.consecutive(), 1..=self.last_consecutive),
            layer(self.samples(), self.last_consecutive + 1..=u64::MAX),
        ])
    }
}
