//! The plot of a game's zeros: in the plane, and as y/x against log x.

use super::scatter::{DOT, Extent, Scatter};
use super::style::{PlotStyle, VERMILION};
use crate::error::Result;
use crate::nimhof::{Beams, Game, Rule};
use crate::render::Panel;
use crate::render::figure::axis::{Axis, Scale};
use crate::render::figure::callout::{Callout, Edge};
use crate::render::figure::font::Label;
use crate::render::figure::legend::{Legend, Sample, Stroke};
use crate::render::figure::page::Page;
use crate::render::figure::scene::Scene;
use crate::render::figure::spec::{Chart, Screen};
use crate::render::heatmaps::figure::game_title;

const RULE: Stroke = ([105; 3], Some([1.2, 1.8]));
const PREDICTED: Stroke = (VERMILION, Some([4.0, 4.0]));

/// What the axes must hold.
#[derive(Default)]
pub(crate) struct ZerosExtent {
    y: Extent,
    slope: Extent,
}

impl ZerosExtent {
    pub fn include(&mut self, x: u64, y: u64) {
        self.y.include(y as f64);
        if x > 0 {
            self.slope.include(y as f64 / x as f64);
        }
    }
}

pub(crate) struct ZerosPlot {
    scene: Scene,
    panels: Vec<(Panel, Scatter)>,
    predicted: Vec<f64>,
}

impl ZerosPlot {
    pub const PANELS: &[Panel] = &[Panel::Plane, Panel::Slopes];

    pub fn new(
        style: PlotStyle<'_>,
        page: Page,
        (game, value): (&Game, u32),
        last_x: u64,
        extent: &ZerosExtent,
        beams: &Beams,
    ) -> Result<Self> {
        let predicted: Vec<_> = beams.compared().filter_map(|(_, ray)| Some(ray?.slope)).collect();
        let chart = |&panel: &Panel| match panel {
            Panel::Plane => plane(style, game, last_x, extent),
            _ => slopes(style, &predicted, last_x, extent),
        };
        let charts = style.panels().iter().map(chart).collect();
        let (subject, key) = match value {
            0 => ("The losing positions of".into(), "zeros".into()),
            _ => (format!("The cells with the value {value} in"), format!("*T* = {value}")),
        };
        let mut sheet = style.sheet(&format!("{subject} {}", game_title(game)), charts);
        sheet.charts[0].legend.prepend(Sample::Dot(DOT), &key);
        (sheet.columns.0, sheet.shares_x) = (style.panels().len(), false);
        sheet.screen = Screen::Page { usual: (2000, 1300), chosen: style.size };
        let (mut scene, frames) = sheet.lay_out(page)?;

        let mut panels = Vec::new();
        for (&panel, frame) in style.panels().iter().zip(frames) {
            for rule in game.rules().iter().filter(|_| panel == Panel::Plane) {
                frame.draw_line(&mut scene, 0.0, [0.0, rule_slope(*rule)], RULE);
            }
            panels.push((panel, Scatter::new(frame, last_x, panel == Panel::Slopes)));
        }
        Ok(Self { scene, panels, predicted })
    }

    pub fn add(&mut self, x: u64, y: u64) {
        let (x, y) = (x as f64, y as f64);
        for (panel, scatter) in &mut self.panels {
            if *panel == Panel::Plane {
                scatter.add(x, y);
            } else if x > 0.0 {
                scatter.add(libm::log10(x), y / x);
            }
        }
    }

    pub fn finish(mut self) -> Scene {
        for (panel, scatter) in self.panels {
            let frame = scatter.frame.clone();
            scatter.draw(&mut self.scene);
            for &slope in self.predicted.iter().filter(|_| panel == Panel::Slopes) {
                frame.draw_line(&mut self.scene, f64::MIN, [slope, 0.0], PREDICTED);
            }
        }
        self.scene
    }
}

/// Finite even for `[0,1]`, so that its line can be drawn like the others.
fn rule_slope(rule: Rule) -> f64 {
    f64::from(rule.b()) / f64::from(rule.a()).max(1e-30)
}

/// Each rule's direction is named where it leaves the panel.
fn plane(style: PlotStyle<'_>, game: &Game, last_x: u64, extent: &ZerosExtent) -> Chart {
    let x = Axis::around("*x*", Scale::Whole, 0.0, last_x as f64);
    let y = style.y_axis("*y*", Scale::Whole, 0.0, extent.y.high.max(1.0));
    let callout = |&rule: &Rule| {
        let (at_right, at_top) = (x.ends.1 * rule_slope(rule), y.ends.1 / rule_slope(rule));
        let (edge, at) = match y.contains(at_right) {
            true => (Edge::Right, at_right),
            false => (Edge::Top, Some(at_top).filter(|&at| at >= 0.0 && x.contains(at))?),
        };
        Some(Callout { edge, at, label: Label::plain(&rule.to_string()), colour: RULE.0 })
    };
    let callouts = game.rules().iter().filter_map(callout).collect();
    Chart { x, y, legend: Legend::default().with(Sample::Line(RULE), "rules"), callouts }
}

fn slopes(style: PlotStyle<'_>, predicted: &[f64], last_x: u64, extent: &ZerosExtent) -> Chart {
    let mut slope = extent.slope;
    predicted.iter().for_each(|&predicted| slope.include(predicted));
    let x = Axis::around("*x*", Scale::Log, 0.0, libm::log10(last_x as f64));
    let y = style.y_axis("*y*/*x*", Scale::Linear, slope.low, slope.high);
    let callout = |&at: &f64| Callout {
        edge: Edge::Right,
        at,
        label: Label::plain(&format!("{at:.4}")),
        colour: VERMILION,
    };
    let callouts: Vec<_> = predicted.iter().filter(|&&at| y.contains(at)).map(callout).collect();
    let legend = match callouts.is_empty() {
        true => Legend::default(),
        false => Legend::default().with(Sample::Line(PREDICTED), "predicted (a heuristic)"),
    };
    Chart { x, y, legend, callouts }
}
