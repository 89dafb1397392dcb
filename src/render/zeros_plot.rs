//! The plot of a game's zeros: in the plane, and as y/x against log x.

use super::Rgb;
use super::axis::{Axis, Scale};
use super::font::Label;
use super::legend::{Legend, Sample};
use super::panel::{FOOT, Panel, SMALL, gutter};
use super::scatter::{DOT, Extent, Scatter};
use super::scene::{Anchor, Mark, Pen, Rect, Scene, Text};
use super::sheet::{PlotStyle, Sheet, VERMILION};
use crate::nimhof::{Game, Prediction, Rule};

const RULE: Rgb = [105; 3];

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
    plane: Scatter,
    slopes: Scatter,
    predicted: Vec<f64>,
    pen: Pen,
}

impl ZerosPlot {
    pub fn new(
        style: PlotStyle<'_>,
        game: &Game,
        last_x: u64,
        extent: &ZerosExtent,
        prediction: &Prediction,
    ) -> Self {
        let title = format!(
            "The losing positions of {}",
            super::figure::game_title(game)
        );
        let sheet = Sheet::new(style, (2000, 1300), &title);
        let (rule_pen, pen) = (
            sheet.pen(RULE, Some([1.2, 1.8])),
            sheet.pen(VERMILION, Some([4.0, 4.0])),
        );
        let Sheet { mut scene, em, top } = sheet;
        let predicted = match prediction {
            Prediction::Rays(rays) => rays.iter().map(|ray| ray.slope).collect(),
            _ => Vec::new(),
        };
        let mut legend = Legend::default()
            .with(Sample::Dot(DOT), &Scatter::describe(last_x, "zeros"))
            .with(Sample::Line(rule_pen), "rules");
        if !predicted.is_empty() {
            legend = legend.with(Sample::Line(pen), "predicted slopes (a heuristic)");
        }

        let width = scene.width as f32;
        let legend_room = width - 7.0 * em;
        let legend_bottom = top + legend.height(legend_room, em);
        let top = legend_bottom + 1.2 * em;
        let height = scene.height as f32 - top - FOOT * em;
        let (x, y) = (last_x as f64, extent.y.high.max(1.0));
        let (plane, left) = plane_panel(x, y, Rect::new(0.0, top, 0.3 * width, height), em);
        legend.draw(
            &mut scene,
            (left.min(6.0 * em), legend_bottom),
            legend_room,
            em,
        );

        let mut slope = extent.slope;
        predicted
            .iter()
            .for_each(|&predicted| slope.include(predicted));
        let y = Axis::around("*y*/*x*", Scale::Linear, slope.low, slope.high);
        let label_widths = game
            .rules()
            .iter()
            .map(|&rule| rule_label(rule).width(SMALL * em));
        let second_gutter = gutter(&y, height, em);
        let second = plane.rect.right()
            + label_widths.fold(0.0, f32::max).min(5.0 * em)
            + 0.6 * em
            + second_gutter;
        let notes = if predicted.is_empty() {
            1.4 * em
        } else {
            4.2 * em
        };
        let slopes = Panel {
            rect: Rect::new(second, top, width - second - notes, height),
            x: Axis::around("*x*", Scale::Log, 0.0, libm::log10(x)),
            y,
            em,
        };
        for (panel, gutter) in [(&plane, left), (&slopes, second_gutter)] {
            panel.draw_grid(&mut scene);
            panel.draw_axes(&mut scene, gutter, true);
        }
        draw_rules(&mut scene, &plane, game, rule_pen);
        Self {
            scene,
            plane: Scatter::new(plane, last_x, false),
            slopes: Scatter::new(slopes, last_x, true),
            predicted,
            pen,
        }
    }

    pub fn add(&mut self, x: u64, y: u64) {
        let (x, y) = (x as f64, y as f64);
        self.plane.add(x, y);
        if x > 0.0 {
            self.slopes.add(libm::log10(x), y / x);
        }
    }

    pub fn finish(mut self) -> Scene {
        let panel = self.slopes.panel.clone();
        self.plane.draw(&mut self.scene);
        self.slopes.draw(&mut self.scene);
        let draw = |&slope: &f64| {
            let end = panel.draw_line(&mut self.scene, f64::MIN, [slope, 0.0], self.pen)?;
            Some((end.1, Label::plain(&format!("{slope:.4}"))))
        };
        let notes = self.predicted.iter().filter_map(draw).collect();
        panel.annotate(&mut self.scene, notes, VERMILION);
        self.scene
    }
}

/// A panel at equal scale, as high as `most` and no wider, and its gutter. An axis with room to
/// spare runs on past the data.
fn plane_panel(x: f64, y: f64, most: Rect, em: f32) -> (Panel, f32) {
    let width = (most.height * (x / y) as f32)
        .clamp(0.6 * most.width, most.width)
        .round();
    let per_pixel = 1.05 * (x / f64::from(width)).max(y / f64::from(most.height));
    let margin = 0.015 * per_pixel * f64::from(width);
    let axis = |label: &str, length: f32| Axis {
        label: Label::math(label),
        scale: Scale::Whole,
        ends: (-margin, per_pixel * f64::from(length) - margin),
    };
    let (x, y) = (axis("*x*", width), axis("*y*", most.height));
    let left = gutter(&y, most.height, em);
    let rect = Rect::new(left, most.top, width, most.height);
    (Panel { rect, x, y, em }, left)
}

fn rule_label(rule: Rule) -> Label {
    Label::plain(&rule.to_string())
}

/// Each rule's direction, named where it leaves the panel.
fn draw_rules(scene: &mut Scene, panel: &Panel, game: &Game, pen: Pen) {
    let (size, mut beside, mut free) = (SMALL * panel.em, Vec::new(), f32::MIN);
    for &rule in game.rules().iter().rev() {
        let (a, b) = (f64::from(rule.a()), f64::from(rule.b()));
        let (across, up) = (panel.x.ends.1 / a, panel.y.ends.1 / b);
        let end = panel.point(a * across.min(up), b * across.min(up));
        scene.add(Mark::Line(panel.point(0.0, 0.0), end, pen));
        let label = rule_label(rule);
        let half = label.width(size) / 2.0;
        if across < up && half <= 2.5 * panel.em {
            beside.push((end.1, label));
        } else if across >= up && end.0 - half > free {
            free = end.0 + half;
            let text = Text::new(label, (end.0, end.1 - 0.7 * panel.em), size, Anchor::Middle);
            scene.write(Text {
                colour: RULE,
                ..text
            });
        }
    }
    panel.annotate(scene, beside, RULE);
}
