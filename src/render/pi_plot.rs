//! The plot of k²/f(k), its error, and the residual.

use std::f64::consts::PI;

use libm::log10;

use super::Rgb;
use super::axis::{Axis, Scale};
use super::legend::{Legend, Sample};
use super::scatter::{DOT, Extent, Scatter};
use super::scene::{INK, Mark, Pen, Scene};
use super::sheet::{GREEN, PlotStyle, Sheet, VERMILION};
use crate::count::grouped;
use crate::mancala::residual;

const SAMPLE: Rgb = [150, 40, 150];

/// The logarithm of the guides' height at k = 1. From there both pass just above the data.
const GUIDE_START: f64 = 1.6;

/// What the axes must hold.
#[derive(Default)]
pub(crate) struct PiExtent {
    error: Extent,
    size: Extent,
    residual: Extent,
}

impl PiExtent {
    pub fn include(&mut self, k: u64, error: f64) {
        self.error.include(error);
        self.size.include(error.abs());
        self.residual.include(residual(k, error));
    }
}

pub(crate) struct PiPlot {
    sheet: Sheet,
    /// The ratio, the error, and perhaps the residual.
    scatters: Vec<Scatter>,
    /// Lines over the data, by panel.
    guides: Vec<(usize, [f64; 2], Pen)>,
    /// k and its error.
    samples: Vec<(u64, f64)>,
}

/// A point's height in each panel.
fn height(panel: usize, k: u64, error: f64) -> f64 {
    match panel {
        0 => PI + error,
        1 => log10(error.abs()),
        _ => residual(k, error),
    }
}

impl PiPlot {
    /// For every k up to `terms`, and then `samples`.
    pub fn new(
        style: PlotStyle<'_>,
        terms: u64,
        samples: Vec<(u64, f64)>,
        extent: &PiExtent,
        with_residual: bool,
    ) -> Self {
        let usual = (1600, if with_residual { 2000 } else { 1500 });
        let mut sheet = Sheet::new(
            style,
            usual,
            "The Mancala sieve: *k*²/*f*(*k*) tends to π, where *f* = A002491",
        );
        let limit = sheet.pen(VERMILION, Some([4.0, 4.0]));
        let proved = sheet.pen(GREEN, Some([5.0, 2.5]));
        let unproved = sheet.pen(INK, Some([1.2, 1.8]));

        let every = format!("every *k* ≤ {}", grouped(terms));
        let mut data = Legend::default().with(Sample::Dot(DOT), &Scatter::describe(terms, &every));
        if !samples.is_empty() {
            data = data.with(Sample::Dot(SAMPLE), "samples");
        }
        let PiExtent {
            error,
            size,
            residual,
        } = extent;
        let mut charts = vec![
            (
                Axis::around(
                    "*k*²/*f*(*k*)",
                    Scale::Linear,
                    PI + error.low - 0.05,
                    PI + error.high.max(0.0) + 0.1,
                ),
                data.with(Sample::Line(limit), "π = 3.14159…"),
            ),
            (
                Axis::around(
                    "|*k*²/*f*(*k*) − π|",
                    Scale::Log,
                    log10(size.low).floor(),
                    GUIDE_START,
                ),
                Legend::default()
                    .with(Sample::Line(proved), "slope −2/3 (proved order)")
                    .with(Sample::Line(unproved), "slope −1 (not proved)"),
            ),
        ];
        if with_residual {
            let axis = Axis::around(
                "(*f*(*k*) − *k*²/π)/*k*",
                Scale::Linear,
                residual.low,
                residual.high,
            );
            let key = "residual *r*(*k*); whether it stays bounded is open";
            charts.push((axis, Legend::default().with(Sample::Dot(DOT), key)));
        }
        let last = samples.last().map_or(terms, |&(k, _)| k);
        let panels = sheet.stack(
            &Axis::around("*k*", Scale::Log, 0.0, log10(last as f64)),
            charts,
        );
        Self {
            sheet,
            scatters: panels
                .into_iter()
                .map(|panel| Scatter::new(panel, terms, true))
                .collect(),
            guides: vec![
                (0, [PI, 0.0], limit),
                (1, [GUIDE_START, -2.0 / 3.0], proved),
                (1, [GUIDE_START, -1.0], unproved),
            ],
            samples,
        }
    }

    pub fn add(&mut self, k: u64, error: f64) {
        let x = log10(k as f64);
        for (i, scatter) in self.scatters.iter_mut().enumerate() {
            scatter.add(x, height(i, k, error));
        }
    }

    pub fn finish(self) -> Scene {
        let Sheet { mut scene, em, .. } = self.sheet;
        for (i, scatter) in self.scatters.into_iter().enumerate() {
            let panel = scatter.panel.clone();
            scatter.draw(&mut scene);
            let dot = |&(k, error): &(u64, f64)| {
                (panel.point(log10(k as f64), height(i, k, error)), 0.13 * em)
            };
            scene.add(Mark::Dots(self.samples.iter().map(dot).collect(), SAMPLE));
            for &(_, line, pen) in self.guides.iter().filter(|guide| guide.0 == i) {
                panel.draw_line(&mut scene, if i == 0 { f64::MIN } else { 0.0 }, line, pen);
            }
        }
        scene
    }
}
