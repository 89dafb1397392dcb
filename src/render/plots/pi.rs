//! The panels of `pi`: the ratio, its error, the residual, and the residual's variance, all against
//! log k, and a [`histogram`]. [`plot`](super::plot) draws them.

use std::f64::consts::PI;

use libm::log10;

use super::extent::Extent;
use super::histogram;
use super::panel::Panel;
use super::plot::{Content, Layer, PanelEntry, PanelParts, PlotData};
use super::scatter::{BLUE, PointSet, PointSpacing, Shades};
use super::shapes::Shape;
use super::style::{GREEN, PlotStyle, VERMILION, axis};
use crate::count::grouped;
use crate::mancala::{
    Decade, Decades, Extreme, Gain, Histogram, LAST_UNFITTED_K, Law, Records, Sieve, SieveFormulas,
};
use crate::oeis::Sequence;
use crate::render::figure::axis::{Axis, Scale};
use crate::render::figure::frame::Guide;
use crate::render::figure::legend::{Legend, Symbol};
use crate::render::figure::marker::Marker;
use crate::render::figure::scene::{INK, Stroke};
use crate::render::figure::spec::{Chart, FigureSpec};

/// The colours of the samples.
const PURPLE: Shades = Shades { single: [176, 70, 170], densest: [70, 10, 75] };
/// The strokes of the guides, here and below. Dashes and gaps are in widths of the line.
const LIMIT: Stroke = Stroke::dashed(VERMILION, &[4.0, 4.0]);
const PROVED: Stroke = Stroke::dashed(GREEN, &[5.0, 2.5]);
const UNPROVED: Stroke = Stroke::dashed(INK, &[1.2, 1.8]);
const FIT: Stroke = Stroke::solid(VERMILION);
const LAW: Stroke = Stroke::dashed(INK, &[5.0, 2.5]);

/// The room under the ratios and over them, as fractions of their range. The room keeps the limit's
/// line clear of the frame.
const RATIO_MARGINS: [f64; 2] = [0.02, 0.045];
/// The least range of the ratios that the margins are computed from, as a double cannot tell much
/// closer ratios apart.
const MIN_RATIO_SPAN: f64 = 1e-10;
/// The logarithm of the error at which both of its guides start, at k = 1. This is also the top of
/// the axis, and is high enough that the steeper guide still passes above the data.
const GUIDES_LOG_ERROR_AT_1: f64 = 1.6;
/// The slope of the guide for the proved order of the error, which is O(k^(-2/3)).
const PROVED_SLOPE: f64 = -2.0 / 3.0;
/// The end of the variance's axis, as a multiple of the top of the highest error bar.
const VARIANCE_HEADROOM: f64 = 1.05;

/// The point of one k in the plot.
pub(crate) struct PiPoint {
    k: u64,
    log_k: f64,
    /// The error: the ratio less π.
    error: f64,
}

impl PiPoint {
    pub fn new(k: u64, error: f64) -> Self {
        Self { k, log_k: log10(k as f64), error }
    }
}

/// What the axes must hold, and how many points of each set are shown.
#[derive(Default)]
pub(crate) struct PiExtent {
    consecutive: u64,
    samples: u64,
    error: Extent,
    absolute_error: Extent,
    residual: Extent,
}

impl PiData {
    /// Counts a k that is shown, and widens the extents to hold it.
    pub fn include(&mut self, k: u64, error: f64) {
        let extent = &mut self.extent;
        if k <= self.last_consecutive {
            extent.consecutive += 1
        } else {
            extent.samples += 1
        }
        extent.error.include(error);
        extent.absolute_error.include(error.abs());
        extent.residual.include(self.sieve.residual(k, error));
    }
}

pub(crate) struct PiData {
    pub sieve: Sieve,
    /// The last of the consecutive k. Every k up to it is a point, and the later ones are samples.
    pub last_consecutive: u64,
    pub last_k: u64,
    pub extent: PiExtent,
    pub decades: Decades,
    pub histogram: Histogram,
    /// The records to mark on the residual. There are none unless they were asked for.
    pub records: Records,
}

impl PlotData for PiData {
    type Datum = PiPoint;

    const PANELS: &[PanelEntry<Self>] = &[
        PanelEntry {
            panel: Panel::Ratio,
            name: "ratio",
            scales: [Scale::Log, Scale::Linear],
            keys: &["limit"],
            make: |data, style| vec![data.ratio_panel(style)],
        },
        PanelEntry {
            panel: Panel::Error,
            name: "error",
            scales: [Scale::Log; 2],
            keys: &["proved", "unproved"],
            make: |data, style| vec![data.error_panel(style)],
        },
        PanelEntry {
            panel: Panel::Residual,
            name: "residual",
            scales: [Scale::Log, Scale::Linear],
            keys: &["definition", "highs", "lows"],
            make: |data, style| vec![data.residual_panel(style)],
        },
        PanelEntry {
            panel: Panel::Variance,
            name: "variance",
            scales: [Scale::Log, Scale::Linear],
            keys: &["definition", "fit", "law"],
            make: |data, style| vec![data.variance_panel(style)],
        },
        PanelEntry {
            panel: Panel::Histogram,
            name: "histogram",
            scales: [Scale::Linear, Scale::Log],
            keys: &["counts", "normal"],
            make: |data, style| {
                vec![histogram::panel(
                    &data.histogram,
                    data.sieve.formulas().centred_residual,
                    style,
                )]
            },
        },
    ];
    const KEYS: &[&str] = &["every", "samples"];

    fn figure(&self, style: &PlotStyle, charts: Vec<Chart>) -> FigureSpec<'static> {
        let every_k = format!("every $k$ ≤ {}", grouped(self.last_consecutive));
        let has_points =
            style.panels.iter().any(|panel| !matches!(panel, Panel::Variance | Panel::Histogram));
        let every_k = if has_points { self.consecutive().legend_text(&every_k) } else { every_k };
        let mut legend = Legend::default();
        if style.panels != [Panel::Histogram] {
            legend = legend.with("every", Symbol::Dot(BLUE.single), &every_k);
            if self.last_k > self.last_consecutive {
                legend = legend.with("samples", Symbol::Dot(PURPLE.single), "samples");
            }
        }
        let SieveFormulas { name, letter, ratio, .. } = self.sieve.formulas();
        let entry = Sequence::terms_of(self.sieve);
        let title = format!("{name}: ${ratio}$ tends to $π$, where ${letter}$ = {entry}");
        let shares_x = !style.panels.contains(&Panel::Histogram);
        FigureSpec { legend, shares_x, ..style.figure(&title, charts) }
    }
}

impl PiData {
    fn ratio_panel(&self, style: &PlotStyle) -> PanelParts<PiPoint> {
        let (least, greatest) = self.extent.error.ends();
        let (least, greatest) = (least.min(0.0), greatest.max(0.0));
        let [under, over] =
            RATIO_MARGINS.map(|fraction| fraction * (greatest - least).max(MIN_RATIO_SPAN));
        let y = axis(
            &format!("${}$", self.sieve.formulas().ratio),
            Scale::Linear,
            (PI + least - under, PI + greatest + over),
            style.ylim,
        );
        let legend = Legend::default().with("limit", Symbol::Line(LIMIT), "$π = 3.14159…$");
        let guides_over = vec![Guide::horizontal(PI, LIMIT)];
        (
            self.chart(y, legend, style),
            Content { guides_over, ..self.points(|point| PI + point.error) },
        )
    }

    fn error_panel(&self, style: &PlotStyle) -> PanelParts<PiPoint> {
        let low = log10(self.extent.absolute_error.ends().0).floor();
        let first_log_k = style.xlim.map_or(0.0, |(first, _)| log10(first).max(0.0));
        let high = GUIDES_LOG_ERROR_AT_1 + PROVED_SLOPE * first_log_k;
        let name = format!("$|{} - π|$", self.sieve.formulas().ratio);
        let y = axis(&name, Scale::Log, (low.min(high - 1.0), high), style.ylim);
        let legend = Legend::default()
            .with("proved", Symbol::Line(PROVED), "slope −2/3 (proved order)")
            .with("unproved", Symbol::Line(UNPROVED), "slope −1 (not proved)");
        let guide =
            |slope, stroke| Guide { intercept: GUIDES_LOG_ERROR_AT_1, slope, from_x: 0.0, stroke };
        let guides_over = vec![guide(PROVED_SLOPE, PROVED), guide(-1.0, UNPROVED)];
        (
            self.chart(y, legend, style),
            Content { guides_over, ..self.points(|point| log10(point.error.abs())) },
        )
    }

    fn residual_panel(&self, style: &PlotStyle) -> PanelParts<PiPoint> {
        let y = axis("$r(k)$", Scale::Linear, self.extent.residual.ends(), style.ylim);
        let mut legend = self.definition();
        let sieve = self.sieve;
        let mut content = self.points(move |point| sieve.residual(point.k, point.error));
        let kinds = [
            (Extreme::High, Marker::UpTriangle, VERMILION, "highs"),
            (Extreme::Low, Marker::DownTriangle, GREEN, "lows"),
        ];
        for (extreme, marker, colour, name) in
            kinds.into_iter().filter(|_| !self.records.all.is_empty())
        {
            legend = legend.with(name, Symbol::Marker(marker, colour), &format!("record {name}"));
            for record in self.records.all.iter().filter(|record| record.extreme == extreme) {
                let (x, y) = (log10(record.ratio.k() as f64), record.residual);
                content.shapes.push((Shape::Marked { x, y, marker }, colour));
            }
        }
        (self.chart(y, legend, style), content)
    }

    /// The panel of the variance: a dot for each decade, with a bar of one standard error each way
    /// if the decade is sampled.
    fn variance_panel(&self, style: &PlotStyle) -> PanelParts<PiPoint> {
        let estimate = |decade: &Decade| {
            let shape = Shape::Estimate {
                x: decade.mean_log_k(),
                y: decade.variance(),
                error: decade.standard_error(),
            };
            (shape, if decade.is_sampled() { PURPLE.single } else { BLUE.single })
        };
        let shapes = self.decades.all.iter().map(estimate).collect();
        let last_k = style.xlim.map_or(self.last_k as f64, |(_, last)| last);
        let shown = self
            .decades
            .all
            .iter()
            .filter(|decade| style.shows_x(libm::exp10(decade.mean_log_k())));
        let tops = shown.map(|decade| decade.variance() + decade.standard_error().unwrap_or(0.0));
        let law = Law::of(self.sieve);
        let high = VARIANCE_HEADROOM * tops.fold(law.variance(log10(last_k)).max(0.0), f64::max);
        let y = axis("variance of $r$", Scale::Linear, (0.0, high), style.ylim);

        let is_defined = style.panels.contains(&Panel::Residual);
        let mut legend = if is_defined { Legend::default() } else { self.definition() };
        let mut content = Content { shapes, ..Content::of(Vec::new()) };
        // The straight line that is fitted to the variance.
        if let Some(gain) = Gain::fit(&self.decades.all) {
            let key = format!("fit: {:.3} ± {:.3} a decade", gain.slope, gain.standard_error);
            legend = legend.with("fit", Symbol::Line(FIT), &key.replace('-', "−"));
            let fit = Guide {
                intercept: gain.intercept,
                slope: gain.slope,
                from_x: log10(LAST_UNFITTED_K as f64),
                stroke: FIT,
            };
            content.guides_over.push(fit);
        }
        let from_x = log10(Law::LAST_UNPREDICTED_K as f64);
        content.guides_under.push(Guide {
            intercept: law.intercept,
            slope: law.gain,
            from_x,
            stroke: LAW,
        });
        legend = legend.with(
            "law",
            Symbol::Line(LAW),
            &format!("heuristic: ${} - {:.3}$", self.sieve.formulas().growth.drawn, -law.intercept),
        );
        (self.chart(y, legend, style), content)
    }

    /// A legend that defines the residual.
    fn definition(&self) -> Legend {
        let text = format!("$r(k) = {}$", self.sieve.formulas().residual.drawn);
        Legend::default().with("definition", Symbol::None, &text)
    }

    fn chart(&self, y: Axis, legend: Legend, style: &PlotStyle) -> Chart {
        let x = axis("$k$", Scale::Log, (0.0, log10(self.last_k as f64)), style.xlim);
        Chart::new(x, y, legend)
    }

    fn consecutive(&self) -> PointSet {
        PointSet { count: self.extent.consecutive, spacing: PointSpacing::Crowding, shades: BLUE }
    }

    fn samples(&self) -> PointSet {
        PointSet { count: self.extent.samples, spacing: PointSpacing::Even, shades: PURPLE }
    }

    /// Two layers, the consecutive k and the samples, with y = `height(point)`.
    fn points(&self, height: impl Fn(&PiPoint) -> f64 + Copy + Send + 'static) -> Content<PiPoint> {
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
