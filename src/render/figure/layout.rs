//! The margins around panels of a given size, and the drawing of all that stands in them.

use super::callout::{self, Edge};
use super::font::Label;
use super::frame::{Frame, Ruler};
use super::legend::{Rows, letter};
use super::page::Metrics;
use super::scene::{Anchor, LINE_HEIGHT, Rect, Scene, Text};
use super::spec::{Chart, FigureSpec, Shape};
use crate::render::Paper;

/// The spaces around panels of one size, and the text that is wrapped into them.
pub(crate) struct Layout {
    metrics: Metrics,
    pub columns: usize,
    pub panel: (f32, f32),
    /// The x and y rulers of each panel that has axes, and each panel's legend.
    rulers: Vec<(Ruler, Ruler)>,
    legends: Vec<Rows>,
    title: (Vec<Label>, f32),
    legend: Rows,
    /// The gutter, the gap between columns, the gap after the last, and the width of the bar.
    across: [f32; 4],
    /// The gutter of the later columns.
    inner: f32,
    /// The room for the title and the legend, and over each row.
    top: f32,
    heads: Vec<f32>,
    /// The gap between rows, and the room under the last.
    gap: f32,
    foot: f32,
    bar_height: f32,
    pub page: (f32, f32),
}

impl Layout {
    pub fn width(&self) -> f32 {
        let [left, gap, right, bar] = self.across;
        left + self.columns as f32 * (self.panel.0 + gap) - gap + right + bar
    }

    /// From the top of the first panel to the bottom of the last.
    fn body(&self) -> f32 {
        let later_rows: f32 =
            self.heads[1..].iter().map(|head| self.gap + head + self.panel.1).sum();
        self.panel.1 + later_rows
    }

    pub fn height(&self) -> f32 {
        let (body, bar) = (self.body(), self.bar_height.max(self.body()));
        let under_bar = self.metrics.ems(1.0, 0.5);
        let top = self.top + self.heads[0];
        ((top + (bar - body) / 2.0).round() + body + self.foot).max(top + bar + under_bar)
    }
}

impl FigureSpec<'_> {
    /// The plan for panels of a size on a page of a `width`, if all text can be wrapped to fit.
    pub fn plan(
        &self,
        metrics: Metrics,
        columns: usize,
        panel: (f32, f32),
        width: f32,
    ) -> Option<Layout> {
        let Metrics { em, pad, .. } = metrics;
        let (is_plot, has_axes) = match self.shape {
            Shape::Free { .. } => (true, true),
            Shape::Cells { has_axes, .. } => (false, has_axes),
        };
        let (mut left, mut right, mut foot, mut overhang, mut widest) = (pad, pad, pad, 0f32, 0f32);
        let mut rulers = Vec::new();
        for chart in self.charts.iter().filter(|_| has_axes) {
            let (x, y) = (
                Ruler::level(&chart.x, panel.0, metrics)?,
                Ruler::upright(&chart.y, panel.1, metrics)?,
            );
            for (at, label) in x.labels() {
                let along = chart.x.fraction(at) as f32 * panel.0;
                overhang = overhang.max(label / 2.0 - along.min(panel.0 - along));
            }
            left = left.max(y.gutter()).max(overhang + pad);
            right = right.max(callout::room(&chart.callouts, Edge::Right, metrics));
            (foot, widest) = (foot.max(x.foot()), widest.max(x.widest()));
            rulers.push((x, y));
        }
        right = right.max(overhang + pad).max(metrics.ems(f32::from(has_axes), 0.0));
        let inner = rulers.iter().enumerate().filter(|(i, _)| i % columns > 0);
        let inner = inner.map(|(_, (_, y))| y.gutter()).fold(0.0, f32::max);
        let between = if is_plot {
            right + inner + 0.5 * em
        } else {
            metrics.ems(1.2, 0.8).max(2.0 * overhang + 0.6 * em)
        };

        let wrap = |chart: &Chart| {
            chart.legend.wrap(panel.0 + if is_plot { right - pad } else { 0.0 }, metrics)
        };
        let legends = self.charts.iter().map(wrap).collect::<Option<Vec<_>>>()?;
        let head = |(chart, legend): (&Chart, &Rows)| {
            legend.height(metrics) + callout::room(&chart.callouts, Edge::Top, metrics)
        };
        let heads: Vec<_> = self.charts.iter().zip(&legends).map(head).collect();
        // In print, room for half a tick label, or for the letter of a panel.
        let least_head = metrics.ems(0.0, if is_plot && self.charts.len() > 1 { 1.9 } else { 0.6 });
        let mut plan = Layout {
            metrics,
            columns,
            panel,
            rulers,
            legends,
            title: self.wrap_title(metrics, width)?,
            legend: Rows::default(),
            inner,
            across: [left, between, right, 0.0],
            top: 0.0,
            heads: heads
                .chunks(columns)
                .map(|row| row.iter().copied().fold(least_head, f32::max))
                .collect(),
            gap: 0.7 * em + if self.shares_x { 0.0 } else { foot - pad },
            foot,
            bar_height: 0.0,
            page: (width, 0.0),
        };
        if let Some(bar) = self.bar {
            plan.bar_height = plan.body().min(panel.1.max(24.0 * em)).max(8.0 * em);
            // A bar that is taller than the panels passes the labels under them.
            let clearance =
                if plan.bar_height > plan.body() { widest / 2.0 + 0.3 * em } else { 0.0 };
            plan.across[2] = metrics.ems(1.2, 0.7).max(clearance);
            plan.across[3] = bar.width(plan.bar_height, metrics);
        }
        let legend_left = left + (width - plan.width()).max(0.0) / 2.0;
        plan.legend = self.legend.wrap(width - legend_left - metrics.ems(1.0, 0.2), metrics)?;
        let title = plan.title.0.len() as f32 * LINE_HEIGHT * plan.title.1;
        plan.top = metrics.ems(1.2, if title > 0.0 { 0.4 } else { 0.1 })
            + title
            + plan.legend.height(metrics);
        Some(plan)
    }

    /// The lines of the title, and their size.
    fn wrap_title(&self, metrics: Metrics, width: f32) -> Option<(Vec<Label>, f32)> {
        let (title, room) =
            (self.title.as_ref().unwrap_or(&self.name), width - metrics.ems(2.0, 0.4));
        let sizes = std::iter::successors(Some(metrics.ems(1.1, 1.0)), |size| Some(0.95 * size));
        let (tries, most_lines) = if metrics.is_print { (1, usize::MAX) } else { (99, 6) };
        let wrap =
            |size| Some((title.wrap(size, room).filter(|lines| lines.len() <= most_lines)?, size));
        let (lines, size) = sizes.take(tries).find_map(wrap)?;
        // As many lines, but of even length.
        let even = (10..20).find_map(|part| {
            title.wrap(size, room * part as f32 / 20.0).filter(|even| even.len() == lines.len())
        });
        Some((even.unwrap_or(lines), size))
    }

    pub fn draw(&self, plan: Layout, paper: Option<Paper>) -> (Scene, Vec<Frame>) {
        let (metrics, columns, [gutter, between, right, _]) =
            (plan.metrics, plan.columns, plan.across);
        let (body, slack) = (plan.body(), (plan.page.1 - plan.height()) / 2.0);
        let left = gutter + (plan.page.0 - plan.width()) / 2.0;
        let name =
            self.title.iter().chain([&self.name]).map(Label::text).find(|text| !text.is_empty());
        let mut scene =
            Scene::new(plan.page.0 as u32, plan.page.1 as u32, name.unwrap_or_default());
        scene.paper = paper;
        scene.write_lines(
            plan.title.0,
            (plan.page.0 / 2.0, slack + metrics.ems(0.5, 0.1)),
            plan.title.1,
        );
        let legend_top = slack + plan.top - plan.legend.height(metrics);
        plan.legend.draw(&mut scene, (left, legend_top), metrics);

        let mut top = slack + plan.top + (plan.bar_height - body).max(0.0) / 2.0;
        if let Some(bar) = self.bar {
            let x = left + columns as f32 * (plan.panel.0 + between) - between + right;
            bar.draw(
                &mut scene,
                (x, top + plan.heads[0] + (body - plan.bar_height) / 2.0),
                plan.bar_height,
                metrics,
            );
        }
        let is_plot = matches!(self.shape, Shape::Free { .. });
        let (mut rulers, mut frames) = (plan.rulers.into_iter(), Vec::new());
        for (i, (chart, legend)) in self.charts.iter().zip(plan.legends).enumerate() {
            let (row, column) = (i / columns, i % columns);
            if column == 0 && row > 0 {
                top += plan.heads[row - 1] + plan.panel.1 + plan.gap;
            }
            let x = left + column as f32 * (plan.panel.0 + between);
            let rect = Rect::new(x, top + plan.heads[row], plan.panel.0, plan.panel.1);
            let frame = Frame { rect, x: chart.x.clone(), y: chart.y.clone(), metrics };
            legend.draw(&mut scene, (rect.left, top), metrics);
            let gutter = if column == 0 { gutter } else { plan.inner };
            if is_plot && metrics.is_print && self.charts.len() > 1 {
                let at = (rect.left - gutter + metrics.pad, top + LINE_HEIGHT * metrics.em / 2.0);
                scene.write(Text::new(Label::plain(&letter(i)), at, metrics.em, Anchor::Start));
            }
            if let Some((x, y)) = rulers.next() {
                if is_plot {
                    frame.draw_grid(&mut scene, &x, &y);
                }
                scene.frame(rect, metrics.hairline());
                frame.draw_x_axis(
                    &mut scene,
                    x,
                    !self.shares_x || i + columns >= self.charts.len(),
                );
                frame.draw_y_axis(&mut scene, y, (is_plot || column == 0).then_some(gutter));
            }
            for edge in [Edge::Top, Edge::Right] {
                callout::draw(&mut scene, &frame, &chart.callouts, edge);
            }
            frames.push(frame);
        }
        (scene, frames)
    }
}
