//! The plot of k²/f(k), its error, the residual, and the variance of that.

use std::f64::consts::PI;

use libm::log10;

use super::scatter::{DOT, Extent, Scatter};
use super::style::{GREEN, PlotStyle, VERMILION};
use crate::count::grouped;
use crate::error::Result;
use crate::mancala::{Decade, Decades, residual};
use crate::render::figure::axis::{Axis, Scale};
use crate::render::figure::frame::Frame;
use crate::render::figure::legend::{Legend, Sample, Stroke};
use crate::render::figure::page::Page;
use crate::render::figure::scene::{INK, Mark, Scene};
use crate::render::figure::spec::Chart;
use crate::render::{Panel, Rgb};

/// The colour of a sample, and of the densest samples.
const SAMPLE: (Rgb, Rgb) = ([176, 70, 170], [70, 10, 75]);
const LIMIT: Stroke = (VERMILION, Some([4.0, 4.0]));
const PROVED: Stroke = (GREEN, Some([5.0, 2.5]));
const FIT: Stroke = (VERMILION, None);
const UNPROVED: Stroke = (INK, Some([1.2, 1.8]));

const DEFINITION: &str = "*r*(*k*) = (*f*(*k*) − *k*²/π)/*k*";

/// The logarithm of the guides' height at k = 1. From there both pass just above the data.
const GUIDE_START: f64 = 1.6;

/// What the axes must hold.
#[derive(Default)]
pub(crate) struct PiExtent {
    last: u64,
    count: u64,
    error: Extent,
    size: Extent,
    residual: Extent,
}

impl PiExtent {
    pub fn include(&mut self, k: u64, error: f64) {
        (self.last, self.count) = (k, self.count + 1);
        self.error.include(error);
        self.size.include(error.abs());
        self.residual.include(residual(k, error));
    }
}

/// What one panel shows.
struct Series {
    /// A point's height, from k and its error, if it shows the points.
    height: Option<fn(u64, f64) -> f64>,
    /// Lines over the data: where each starts, its intercept and slope, and its stroke.
    guides: Vec<(f64, [f64; 2], Stroke)>,
}

pub(crate) struct PiPlot {
    scene: Scene,
    terms: u64,
    /// Each panel with its points of every k, and of the samples.
    panels: Vec<(Series, [Scatter; 2])>,
}

impl PiPlot {
    pub const PANELS: &[Panel] = &[Panel::Ratio, Panel::Error, Panel::Residual, Panel::Variance];

    /// For every k up to `terms`, and then samples.
    pub fn new(
        style: PlotStyle<'_>,
        page: Page,
        terms: u64,
        extent: &PiExtent,
        decades: &Decades,
    ) -> Result<Self> {
        let every = Scatter::describe(terms, &format!("every *k* ≤ {}", grouped(terms)));
        let mut points = Legend::default().with(Sample::Dot(DOT), &every);
        if extent.last > terms {
            points = points.with(Sample::Dot(SAMPLE.0), "samples");
        }
        let x = Axis::around("*k*", Scale::Log, 0.0, log10(extent.last as f64));
        let (mut charts, mut series) = (Vec::new(), Vec::new());
        for panel in style.panels() {
            let (y, legend, shown) = describe(*panel, style, extent, decades);
            charts.push(Chart::new(x.clone(), y, legend));
            series.push(shown);
        }
        let mut sheet =
            style.sheet("The Mancala sieve: *k*²/*f*(*k*) tends to π, where *f* = A002491", charts);
        sheet.legend = points;
        let (mut scene, frames) = sheet.lay_out(page)?;
        for (_, frame) in
            style.panels().iter().zip(&frames).filter(|(panel, _)| **panel == Panel::Variance)
        {
            decades.all.iter().for_each(|decade| draw_variance(&mut scene, frame, decade));
        }
        let scatters = frames.into_iter().map(|frame| {
            let mut samples = Scatter::new(frame.clone(), extent.count - terms, false);
            samples.colours = SAMPLE;
            [Scatter::new(frame, terms, true), samples]
        });
        Ok(Self { scene, terms, panels: series.into_iter().zip(scatters).collect() })
    }

    pub fn add(&mut self, k: u64, error: f64) {
        let x = log10(k as f64);
        for (series, scatters) in &mut self.panels {
            if let Some(height) = series.height {
                scatters[usize::from(k > self.terms)].add(x, height(k, error));
            }
        }
    }

    pub fn finish(mut self) -> Scene {
        for (series, scatters) in self.panels {
            let frame = scatters[0].frame.clone();
            scatters.into_iter().for_each(|scatter| scatter.draw(&mut self.scene));
            for (from, line, stroke) in series.guides {
                frame.draw_line(&mut self.scene, from, line, stroke);
            }
        }
        self.scene
    }
}

fn describe(
    panel: Panel,
    style: PlotStyle<'_>,
    extent: &PiExtent,
    decades: &Decades,
) -> (Axis, Legend, Series) {
    let PiExtent { error, size, residual: r, .. } = extent;
    let legend = Legend::default();
    match panel {
        Panel::Ratio => (
            style.y_axis(
                "*k*²/*f*(*k*)",
                Scale::Linear,
                PI + error.low - 0.05,
                PI + error.high.max(0.0) + 0.1,
            ),
            legend.with(Sample::Line(LIMIT), "π = 3.14159…"),
            Series {
                height: Some(|_, error| PI + error),
                guides: vec![(f64::MIN, [PI, 0.0], LIMIT)],
            },
        ),
        Panel::Error => (
            style.y_axis("|*k*²/*f*(*k*) − π|", Scale::Log, log10(size.low).floor(), GUIDE_START),
            legend
                .with(Sample::Line(PROVED), "slope −2/3 (proved order)")
                .with(Sample::Line(UNPROVED), "slope −1 (not proved)"),
            Series {
                height: Some(|_, error| log10(error.abs())),
                guides: vec![
                    (0.0, [GUIDE_START, -2.0 / 3.0], PROVED),
                    (0.0, [GUIDE_START, -1.0], UNPROVED),
                ],
            },
        ),
        Panel::Residual => (
            style.y_axis("*r*(*k*)", Scale::Linear, r.low, r.high),
            legend.with(Sample::None, DEFINITION),
            Series { height: Some(residual), guides: Vec::new() },
        ),
        Panel::Variance => {
            let top = |decade: &Decade| decade.variance() + decade.standard_error().unwrap_or(0.0);
            let gain = decades.gain();
            let legend = if style.panels().contains(&Panel::Residual) {
                legend
            } else {
                legend.with(Sample::None, DEFINITION)
            };
            let key = gain.map(|gain| {
                format!("fit: {:.3} ± {:.3} a decade", gain.slope, gain.standard_error)
                    .replace('-', "−")
            });
            (
                style.y_axis(
                    "variance of *r*",
                    Scale::Linear,
                    0.0,
                    1.05 * decades.all.iter().map(top).fold(0.0, f64::max),
                ),
                key.iter().fold(legend, |legend, key| legend.with(Sample::Line(FIT), key)),
                Series {
                    height: None,
                    guides: Vec::from_iter(
                        gain.map(|gain| (2.0, [gain.intercept, gain.slope], FIT)),
                    ),
                },
            )
        }
        Panel::Plane | Panel::Slopes | Panel::All | Panel::Low => {
            unreachable!("the panels were validated")
        }
    }
}

/// A dot, with a bar of one standard error each way if it is from samples.
fn draw_variance(scene: &mut Scene, frame: &Frame, decade: &Decade) {
    let (at, variance, em) = (decade.mean_log_k(), decade.variance(), frame.metrics.em);
    if !frame.y.contains(variance) {
        return;
    }
    let colour = if decade.is_sampled() { SAMPLE.0 } else { DOT };
    if let Some(error) = decade.standard_error() {
        let ((low, high), pen) = (frame.y.bounds(), frame.metrics.pen(colour, None));
        let ends =
            [variance - error, variance + error].map(|end| frame.point(at, end.clamp(low, high)));
        scene.add(Mark::Line(ends[0], ends[1], pen));
        for (x, y) in ends {
            scene.add(Mark::Line((x - 0.25 * em, y), (x + 0.25 * em, y), pen));
        }
    }
    scene.add(Mark::Dots(vec![(frame.point(at, variance), 0.18 * em)], colour));
}
