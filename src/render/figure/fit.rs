//! Fits a figure to its page: how many panels stand side by side, and how large they are.
//!
//! The margins follow from the size of the panels, through their ticks and wrapped text. On a page
//! of a given size the panels also follow from the margins, so the two are found by iteration, in
//! *turns*. In print the text keeps its size and the panels shrink; on the screen the text shrinks.

use std::iter::successors;

use super::axis::shorten_tick_labels;
use super::callout;
use super::compose::compose;
use super::frame::Frame;
use super::label::Label;
use super::layout::FigureLayout;
use super::legend::panel_letter;
use super::page::{MAX_PRINT_HEIGHT_PIXELS, MAX_SIDE_PIXELS, Metrics, Page};
use super::paper::{Length, POINTS_PER_INCH, Paper};
use super::scene::Scene;
use super::spec::{Dimensions, FigureSpec, PanelShape, Room, ScreenSize};
use crate::error::{Result, refuse};
use crate::nimhof::Size;

/// The number of turns before a layout may be accepted. The first turns start from panels that fill
/// the page, so their margins are not yet the true ones.
const SETTLING_TURNS: usize = 2;
/// The most turns that are tried. Margins that have not settled by then never will: the panels
/// shrink without end.
const MAX_TURNS: usize = 12;

/// The size of text on a page of its default size, in pixels.
const DEFAULT_SCREEN_EM: f32 = 36.0;
/// The limit on the scale of text on a narrow page, as a multiple of `width / default width`.
/// Within the limits, text scales with the square root of the page's area.
const MAX_TEXT_PER_WIDTH: f32 = 1.15;
/// The limit on the scale of text on a low page, as a multiple of `height / default height`.
const MAX_TEXT_PER_HEIGHT: f32 = 1.4;
/// The factor by which text that does not fit the screen shrinks at each try.
const TEXT_SHRINK: f32 = 0.9;
/// The number of text sizes that are tried. The last is about a tenth of the first.
const MAX_TEXT_SIZES: usize = 24;

// The sizes of panels, in ems:
/// The width that plots should have side by side. Narrower ones are stacked, if that fits.
const GOOD_PLOT_WIDTH: f32 = 13.0;
/// The width that heatmaps with axes should have side by side.
const GOOD_HEATMAP_WIDTH: f32 = 9.0;
/// The width that heatmaps without axes, and drawings, should have side by side.
const GOOD_THUMBNAIL_WIDTH: f32 = 6.0;
/// The least width of a plot. A narrower one has no room for two ticks.
const MIN_PLOT_WIDTH: f32 = 6.0;
/// The least height of a plot. A lower one has no room for two ticks.
const MIN_PLOT_HEIGHT: f32 = 4.0;
/// The least length of a heatmap's longer side. A shorter one has no room for two ticks.
const MIN_HEATMAP_SIDE: f32 = 5.0;
/// The greatest height of a plot in one row, in two, and in more, which keeps the figure on a page.
const MAX_PLOT_HEIGHTS: [f32; 3] = [21.0, 11.0, 8.0];

/// A plot's height over its width, unless the page's height is set.
const PLOT_ASPECT: f32 = 0.75;
/// A heatmap's greatest height over the width that it may take, unless the page's height is set.
const MAX_HEATMAP_ASPECT: f32 = 1.4;
/// The fraction of its size to which a heatmap may shrink for cells of whole pixels, which are the
/// crispest.
const MIN_WHOLE_CELL_FRACTION: f32 = 0.96;
/// The rounding error that is forgiven when a side is rounded down to whole pixels.
const PIXEL_ROUNDING: f32 = 0.01;

/// The factor by which each page that is tried as a remedy exceeds the last, besides a fixed step.
/// A *remedy* is the larger page that an error message suggests.
const REMEDY_GROWTH: f64 = 1.03;
/// The fixed step by which a remedy's page grows. It is over half of 0.1 inch, so that rounding to
/// one decimal cannot undo the growth.
const REMEDY_STEP_POINTS: f64 = 4.0;
/// The largest page that is tried as a remedy, nearly two metres.
const MAX_REMEDY_POINTS: f64 = 5000.0;
/// The decimals of a remedy's length: one, as the user is to type it.
const REMEDY_DECIMALS: u32 = 1;
/// The decimals of a height that follows from `--size`: in centimetres, a tenth of a millimetre.
const SHAPED_HEIGHT_DECIMALS: u32 = 2;

impl FigureSpec<'_> {
    /// Draws all but the data, and gives each panel's frame.
    pub fn lay_out(mut self, page: Page) -> Result<(Scene, Vec<Frame>)> {
        if page != Page::Screen && self.shape.is_plot() && self.charts.len() > 1 {
            for (panel, chart) in self.charts.iter_mut().enumerate() {
                chart.letter = Some(Label::plain(&panel_letter(panel)));
            }
        }
        self.relabel();
        match page {
            Page::Screen => Ok(compose(&self, self.fit_screen()?)),
            Page::Paper(paper) => self.lay_out_in_print(paper),
        }
    }

    fn lay_out_in_print(mut self, mut paper: Paper) -> Result<(Scene, Vec<Frame>)> {
        let axes = self.charts.iter_mut().flat_map(|chart| [&mut chart.x, &mut chart.y]);
        shorten_tick_labels(axes.collect());
        // A size in pixels gives a PDF its shape.
        if let ScreenSize::Page { chosen: Some(size), .. } = self.screen_size {
            let width = paper.page_width();
            let aspect = f64::from(size.height()) / f64::from(size.width());
            paper.height = Some(width.with_points(width.points() * aspect, SHAPED_HEIGHT_DECIMALS));
        }
        let Some(layout) = self.fit_paper(&paper) else {
            let remedy = self.larger_page_that_fits(paper);
            refuse!(
                "with {} pt text the figure does not fit on its page; {remedy}",
                paper.text_points()
            );
        };
        let height = layout.page.height;
        if height > MAX_PRINT_HEIGHT_PIXELS as f32 {
            refuse!(
                "the figure would be {height} pixels high, past the limit of {MAX_PRINT_HEIGHT_PIXELS}; lower --dpi, or set --height"
            );
        }
        let (mut scene, frames) = compose(&self, layout);
        scene.paper = Some(paper);
        Ok((scene, frames))
    }

    /// The nearest larger page on which the figure fits, as the remedy in a message.
    fn larger_page_that_fits(&self, paper: Paper) -> String {
        let fits = |width, height| {
            self.fit_paper(&Paper { width: Some(width), height, ..paper }).is_some()
        };
        let Some(width) = growing(paper.page_width()).find(|&width| fits(width, None)) else {
            return "use a smaller --font-size or a shorter --title or --label".into();
        };
        let mut options = format!("--width {width}");
        let mut heights = paper.height.into_iter().flat_map(growing);
        if let Some(height) = heights.find(|&height| fits(width, Some(height))) {
            options += &format!(" --height {height}");
        }
        let max_dpi = (f64::from(MAX_SIDE_PIXELS) * POINTS_PER_INCH / width.points()) as u32;
        if max_dpi < paper.resolution() {
            options += &format!(" --dpi {max_dpi}");
        }
        if matches!(self.screen_size, ScreenSize::Page { chosen: Some(_), .. }) {
            options += " in place of --size";
        }
        format!("{options} would fit")
    }

    /// The layout with the largest text that fits.
    fn fit_screen(&self) -> Result<FigureLayout> {
        let text_scales = successors(Some(1.0), |scale| Some(TEXT_SHRINK * scale));
        match text_scales.take(MAX_TEXT_SIZES).find_map(|scale| self.fit_screen_with(scale)) {
            Some(layout) => Ok(layout),
            None => refuse!("the figure has no room for its labels; make it larger"),
        }
    }

    fn fit_screen_with(&self, text_scale: f32) -> Option<FigureLayout> {
        let columns = self.screen_columns;
        match self.screen_size {
            ScreenSize::Page { default, chosen } => {
                let width = chosen.map_or(default.width, |size| size.width() as f32);
                let height = chosen.map_or(default.height, |size| size.height() as f32);
                let (across, down) = (width / default.width, height / default.height);
                let page_scale = (across * down)
                    .sqrt()
                    .min(MAX_TEXT_PER_WIDTH * across)
                    .min(MAX_TEXT_PER_HEIGHT * down);
                let metrics = &Metrics::screen(
                    text_scale * (DEFAULT_SCREEN_EM * page_scale),
                    self.lettering.typeface(),
                );
                self.fit_page(metrics, columns, Room { width, height: Some(height) })
            }
            ScreenSize::Panel { panel, em, min_width } => {
                let metrics = &Metrics::screen(text_scale * em, self.lettering.typeface());
                // On an endless page no title wraps, so the panels alone decide the width.
                let needed = FigureLayout::new(self, metrics, columns, panel, f32::MAX)?.width();
                let width = needed.max(min_width).ceil();
                let mut layout = FigureLayout::new(self, metrics, columns, panel, width)?;
                layout.page.height = layout.height().ceil();
                Some(layout)
            }
        }
    }

    /// The layout on paper with the most columns that leave the panels a good size; failing that,
    /// with the most that fit.
    fn fit_paper(&self, paper: &Paper) -> Option<FigureLayout> {
        let metrics = &Metrics::print(paper, self.lettering.typeface());
        let page = Room {
            width: paper.pixels(paper.page_width()) as f32,
            height: paper
                .height
                .map(|height| (height.points() * paper.pixels_per_point()).round() as f32),
        };
        let good_width = match self.shape {
            PanelShape::Plot { .. } => GOOD_PLOT_WIDTH,
            PanelShape::Heatmap { has_axes: true, .. } => GOOD_HEATMAP_WIDTH,
            PanelShape::Heatmap { has_axes: false, .. } | PanelShape::Drawing(_) => {
                GOOD_THUMBNAIL_WIDTH
            }
        };
        let is_good = |layout: &FigureLayout| {
            layout.columns == 1 || layout.panel.width >= good_width * metrics.em
        };
        let layouts = || {
            let column_counts = (1..=self.max_print_columns).rev();
            column_counts.filter_map(|columns| self.fit_page(metrics, columns, page))
        };
        layouts().find(is_good).or_else(|| layouts().next())
    }

    /// The layout whose panels take all the room that their margins leave.
    fn fit_page(&self, metrics: &Metrics, columns: usize, page: Room) -> Option<FigureLayout> {
        let rows = self.charts.len().div_ceil(columns);
        let mut room = Room {
            width: page.width / columns as f32,
            height: page.height.map(|height| height / rows as f32),
        };
        for turn in 0..MAX_TURNS {
            let panel = self.panel_within(room, rows, metrics)?;
            let mut layout = FigureLayout::new(self, metrics, columns, panel, page.width)?;
            let spare_width = page.width - layout.width();
            let spare_height = page.height.map(|height| height - layout.height());
            let fits = spare_width >= 0.0 && spare_height.is_none_or(|spare| spare >= 0.0);
            if fits && turn >= SETTLING_TURNS {
                layout.page.height = page.height.unwrap_or(layout.height().ceil());
                return Some(layout);
            }
            room = Room {
                width: panel.width + spare_width / columns as f32,
                height: spare_height.map(|spare| panel.height + spare / rows as f32),
            };
        }
        None
    }

    /// The size of a panel in some room, unless it would be too small to read.
    fn panel_within(&self, room: Room, rows: usize, metrics: &Metrics) -> Option<Dimensions> {
        match self.shape {
            PanelShape::Plot { min_height_ems, max_height_ems } => {
                self.plot_within(room, rows, (min_height_ems, max_height_ems), metrics)
            }
            PanelShape::Heatmap { cells, min_cell_ems, .. } => {
                heatmap_within(room, cells, min_cell_ems * metrics.em, metrics)
            }
            PanelShape::Drawing(height_within) => {
                let room = Room { width: room.width.floor(), height: room.height.map(f32::floor) };
                let own_height = height_within(room, metrics)?.ceil();
                Some(Dimensions { width: room.width, height: room.height.unwrap_or(own_height) })
            }
        }
    }

    fn plot_within(
        &self,
        room: Room,
        rows: usize,
        (min_height_ems, max_height_ems): (f32, f32),
        metrics: &Metrics,
    ) -> Option<Dimensions> {
        let em = metrics.em;
        let height = room.height.unwrap_or_else(|| {
            let cap_for_rows = MAX_PLOT_HEIGHTS[rows.min(MAX_PLOT_HEIGHTS.len()) - 1];
            let max_height = max_height_ems.min(cap_for_rows) * em;
            // Callouts may raise a plot above `max_height`, up to the height of one that stands
            // alone.
            let stacks =
                self.charts.iter().map(|chart| callout::stacked_height(&chart.callouts, metrics));
            let for_callouts = stacks.fold(0.0, f32::max).min(MAX_PLOT_HEIGHTS[0] * em);
            (PLOT_ASPECT * room.width).min(max_height).max(for_callouts).max(min_height_ems * em)
        });
        // One pixel is forgiven, which the last turn may have rounded away.
        let min_height = max_height_ems.min(MIN_PLOT_HEIGHT) * em - 1.0;
        let is_legible = room.width >= MIN_PLOT_WIDTH * em && height >= min_height;
        is_legible.then_some(Dimensions { width: room.width.floor(), height: height.floor() })
    }
}

fn heatmap_within(room: Room, cells: Size, min_cell: f32, metrics: &Metrics) -> Option<Dimensions> {
    let (across, down) = (cells.width() as f32, cells.height() as f32);
    let max_height = room.height.unwrap_or(MAX_HEATMAP_ASPECT * room.width);
    let mut cell = (room.width / across).min(max_height / down);
    if cell.floor() >= (MIN_WHOLE_CELL_FRACTION * cell).max(min_cell) {
        cell = cell.floor();
    }
    let side = |cells: f32| (cells * cell + PIXEL_ROUNDING).floor().max(1.0);
    let is_legible = cell >= min_cell && cell * across.max(down) >= MIN_HEATMAP_SIDE * metrics.em;
    is_legible.then_some(Dimensions { width: side(across), height: side(down) })
}

/// The lengths to try as a remedy: `length`, and ever longer ones in its unit to one decimal.
fn growing(length: Length) -> impl Iterator<Item = Length> {
    let next = |last: &Length| {
        Some(last.with_points(last.points() * REMEDY_GROWTH + REMEDY_STEP_POINTS, REMEDY_DECIMALS))
    };
    successors(Some(length), next).take_while(|length| length.points() < MAX_REMEDY_POINTS)
}
