//! The one layout of all figures: the size of the panels on a page.
//!
//! The margins follow from the size of the panels, through their ticks and wrapped text. On a page
//! of a given size the panels also follow from the margins, so the two are found by turns.

use super::callout;
use super::frame::Frame;
use super::layout::Layout;
use super::page::{MAX_SIDE_PIXELS, Metrics, Page};
use super::scene::Scene;
use super::spec::{FigureSpec, Screen, Shape};
use crate::error::{Result, refuse};
use crate::render::{Length, Paper};

impl FigureSpec<'_> {
    /// Draws all but the data, and gives each panel's frame.
    pub fn lay_out(mut self, page: Page) -> Result<(Scene, Vec<Frame>)> {
        let Page::Paper(mut paper) = page else {
            return Ok(self.draw(self.fit_screen()?, None));
        };
        for chart in &mut self.charts {
            chart.x.shorten();
            chart.y.shorten();
        }
        if let Screen::Page { chosen: Some(size), .. } = self.screen {
            let (width, shape) =
                (paper.page_width(), f64::from(size.height()) / f64::from(size.width()));
            paper.height = Some(width.with_points(width.points() * shape, 2));
        }
        match self.fit_paper(&paper) {
            Some(plan) if plan.page.1 > 2.0 * MAX_SIDE_PIXELS as f32 => {
                refuse!(
                    "the figure would be {} pixels high, past the limit of {}; lower --dpi, or set --height",
                    plan.page.1,
                    2 * MAX_SIDE_PIXELS
                )
            }
            Some(plan) => Ok(self.draw(plan, Some(paper))),
            None => refuse!(
                "with {} pt text the figure does not fit on its page; {}",
                paper.text_size(),
                self.remedy(paper)
            ),
        }
    }

    /// The nearest larger page on which the figure fits.
    fn remedy(&self, paper: Paper) -> String {
        let larger = |length: Length| {
            let next = |length: &Length| Some(length.with_points(length.points() * 1.03 + 4.0, 1));
            std::iter::successors(Some(length), next).take_while(|length| length.points() < 5000.0)
        };
        let fits = |width, height| {
            self.fit_paper(&Paper { width: Some(width), height, ..paper }).is_some()
        };
        let Some(width) = larger(paper.page_width()).find(|&width| fits(width, None)) else {
            return "use a smaller --font-size or a shorter --title".into();
        };
        let dpi = (f64::from(MAX_SIDE_PIXELS) * 72.0 / width.points()) as u32;
        let dpi = if dpi < paper.resolution() { format!(" --dpi {dpi}") } else { String::new() };
        match paper
            .height
            .and_then(|height| larger(height).find(|&height| fits(width, Some(height))))
        {
            Some(height) => format!("--width {width} --height {height}{dpi} would fit"),
            None => format!("--width {width}{dpi} would fit"),
        }
    }

    /// On the screen it is the text that gives way.
    fn fit_screen(&self) -> Result<Layout> {
        let columns = self.columns.0;
        let fit = |shrink: f32| match self.screen {
            Screen::Page { usual, chosen } => {
                let (width, height) = chosen.map_or(usual, |size| (size.width(), size.height()));
                let (across, down) =
                    (width as f32 / usual.0 as f32, height as f32 / usual.1 as f32);
                let em = 36.0 * (across * down).sqrt().min(1.15 * across).min(1.4 * down);
                self.fit_page(
                    Metrics::screen(shrink * em),
                    columns,
                    width as f32,
                    Some(height as f32),
                )
            }
            Screen::Panel { size, em, least } => {
                let metrics = Metrics::screen(shrink * em);
                let width =
                    self.plan(metrics, columns, size, f32::MAX)?.width().max(least.0).ceil();
                let mut plan = self.plan(metrics, columns, size, width)?;
                plan.page.1 = plan.height().max(least.1).ceil();
                Some(plan)
            }
        };
        match std::iter::successors(Some(1.0), |shrink| Some(0.9 * shrink)).take(24).find_map(fit) {
            Some(plan) => Ok(plan),
            None => refuse!("the figure has no room for its labels; make it larger"),
        }
    }

    /// As many columns as leave the panels a good size, or else as fit at all.
    fn fit_paper(&self, paper: &Paper) -> Option<Layout> {
        let (metrics, width) = (Metrics::print(paper), paper.pixels(paper.page_width()) as f32);
        let height = paper.height.map(|height| (height.points() * paper.scale()).round() as f32);
        let plans = || {
            (1..=self.columns.1)
                .rev()
                .filter_map(|columns| self.fit_page(metrics, columns, width, height))
        };
        let good = match self.shape {
            Shape::Free { .. } => 13.0,
            Shape::Cells { has_axes: true, .. } => 9.0,
            Shape::Cells { has_axes: false, .. } => 6.0,
        };
        let is_good = |plan: &Layout| plan.columns == 1 || plan.panel.0 >= good * metrics.em;
        plans().find(is_good).or_else(|| plans().next())
    }

    fn fit_page(
        &self,
        metrics: Metrics,
        columns: usize,
        width: f32,
        height: Option<f32>,
    ) -> Option<Layout> {
        let rows = self.charts.len().div_ceil(columns);
        let most = (width / columns as f32, height.map(|height| height / rows as f32));
        let mut panel = self.panel_within(most, rows, metrics)?;
        for turn in 0..12 {
            let mut plan = self.plan(metrics, columns, panel, width)?;
            let spare = (width - plan.width(), height.map(|height| height - plan.height()));
            if turn > 1 && spare.0 >= 0.0 && spare.1.is_none_or(|spare| spare >= 0.0) {
                plan.page.1 = height.unwrap_or(plan.height().ceil());
                return Some(plan);
            }
            let room = (
                panel.0 + spare.0 / columns as f32,
                spare.1.map(|spare| panel.1 + spare / rows as f32),
            );
            panel = self.panel_within(room, rows, metrics)?;
        }
        None
    }

    /// The size of a panel in some room, unless it would be too small to read.
    fn panel_within(
        &self,
        (width, height): (f32, Option<f32>),
        rows: usize,
        metrics: Metrics,
    ) -> Option<(f32, f32)> {
        let em = metrics.em;
        match self.shape {
            Shape::Free { tallest } => {
                let usual = [21.0, 11.0, 8.0][rows.min(3) - 1];
                let callouts =
                    self.charts.iter().map(|chart| callout::length(&chart.callouts, metrics));
                let callouts = callouts.fold(0.0, f32::max).min(21.0 * em);
                let height =
                    height.unwrap_or((0.75 * width).min(tallest.min(usual) * em).max(callouts));
                (width >= 6.0 * em && height >= tallest.min(4.0) * em - 1.0)
                    .then_some((width.floor(), height.floor()))
            }
            Shape::Cells { size, least, .. } => {
                let (across, down) = (size.width() as f32, size.height() as f32);
                let cell = (width / across).min(height.unwrap_or(1.4 * width) / down);
                // Whole pixels make the crispest cells, and are worth a little room.
                let is_whole = cell.floor() >= (0.96 * cell).max(least * em);
                let cell = if is_whole { cell.floor() } else { cell };
                let side = |cells: f32| (cells * cell + 0.01).floor().max(1.0);
                (cell >= least * em && cell * across.max(down) >= 5.0 * em)
                    .then_some((side(across), side(down)))
            }
        }
    }
}
