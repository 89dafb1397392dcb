//! The plot of k²/f(k), its error, and the residual.

use std::f64::consts::PI;

use libm::log10;

use super::axis::{Axis, Scale};
use super::legend::{Legend, Sample, Stroke};
use super::page::Page;
use super::scatter::{DOT, Extent, Scatter};
use super::scene::{INK, Scene};
use super::sheet::Chart;
use super::style::{GREEN, PlotStyle, VERMILION};
use super::{Panel, Rgb};
use crate::count::grouped;
use crate::error::Result;
use crate::mancala::residual;

/// The colour of a sample, and of the densest samples.
const SAMPLE: (Rgb, Rgb) = ([176, 70, 170], [70, 10, 75]);
const LIMIT: Stroke = (VERMILION, Some([4.0, 4.0]));
const PROVED: Stroke = (GREEN, Some([5.0, 2.5]));
const UNPROVED: Stroke = (INK, Some([1.2, 1.8]));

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
    /// A point's height, from k and its error.
    height: fn(u64, f64) -> f64,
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
    pub const PANELS: &[Panel] = &[Panel::Ratio, Panel::Error, Panel::Residual];

    /// For every k up to `terms`, and then samples.
    pub fn new(style: PlotStyle<'_>, page: Page, terms: u64, extent: &PiExtent) -> Result<Self> {
        let every = Scatter::describe(terms, &format!("every *k* ≤ {}", grouped(terms)));
        let mut points = Legend::default().with(Sample::Dot(DOT), &every);
        if extent.last > terms {
            points = points.with(Sample::Dot(SAMPLE.0), "samples");
        }
        let x = Axis::around("*k*", Scale::Log, 0.0, log10(extent.last as f64));
        let (mut charts, mut series) = (Vec::new(), Vec::new());
        for panel in style.panels() {
            let (y, legend, shown) = describe(*panel, style, extent);
            charts.push(Chart::new(x.clone(), y, legend));
            series.push(shown);
        }
        let mut sheet = style.sheet(
            "The Mancala sieve: *k*²/*f*(*k*) tends to π, where *f* = A002491",
            charts,
        );
        sheet.legend = points;
        let (scene, frames) = sheet.lay_out(page)?;
        let scatters = frames.into_iter().map(|frame| {
            let mut samples = Scatter::new(frame.clone(), extent.count - terms, false);
            samples.colours = SAMPLE;
            [Scatter::new(frame, terms, true), samples]
        });
        Ok(Self {
            scene,
            terms,
            panels: series.into_iter().zip(scatters).collect(),
        })
    }

    pub fn add(&mut self, k: u64, error: f64) {
        let x = log10(k as f64);
        for (series, scatters) in &mut self.panels {
            scatters[usize::from(k > self.terms)].add(x, (series.height)(k, error));
        }
    }

    pub fn finish(mut self) -> Scene {
        for (series, scatters) in self.panels {
            let frame = scatters[0].frame.clone();
            scatters
                .into_iter()
                .for_each(|scatter| scatter.draw(&mut self.scene));
            for (from, line, stroke) in series.guides {
                frame.draw_line(&mut self.scene, from, line, stroke);
            }
        }
        self.scene
    }
}

fn describe(panel: Panel, style: PlotStyle<'_>, extent: &PiExtent) -> (Axis, Legend, Series) {
    let PiExtent {
        error,
        size,
        residual: r,
        ..
    } = extent;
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
                height: |_, error| PI + error,
                guides: vec![(f64::MIN, [PI, 0.0], LIMIT)],
            },
        ),
        Panel::Error => (
            style.y_axis(
                "|*k*²/*f*(*k*) − π|",
                Scale::Log,
                log10(size.low).floor(),
                GUIDE_START,
            ),
            legend
                .with(Sample::Line(PROVED), "slope −2/3 (proved order)")
                .with(Sample::Line(UNPROVED), "slope −1 (not proved)"),
            Series {
                height: |_, error| log10(error.abs()),
                guides: vec![
                    (0.0, [GUIDE_START, -2.0 / 3.0], PROVED),
                    (0.0, [GUIDE_START, -1.0], UNPROVED),
                ],
            },
        ),
        Panel::Residual => (
            style.y_axis("*r*(*k*)", Scale::Linear, r.low, r.high),
            legend.with(Sample::None, "*r*(*k*) = (*f*(*k*) − *k*²/π)/*k*"),
            Series {
                height: residual,
                guides: Vec::new(),
            },
        ),
        Panel::Plane | Panel::Slopes | Panel::All | Panel::Low => {
            unreachable!("the panels were validated")
        }
    }
}
