//! The margins around panels of a given size, and the text that is wrapped into them.
//!
//! [`fit`](super::fit) tries a [`FigureLayout`] for several sizes, and [`compose`](super::compose)
//! draws the one that it settles on.
//!
//! ```text
//!                      header: the title, and the legend of all panels
//!                  row head                   row head
//!   margins.left   [ panel ]   column_gap     [ panel ]   margins.right   colour bar
//!                   row_gap
//!                  row head                   row head       (a head holds a panel's legend)
//!                  [ panel ]                  [ panel ]
//!                margins.bottom
//! ```

use super::callout::{self, PanelEdge};
use super::colour_bar::ColourBar;
use super::label::Label;
use super::legend::WrappedLegend;
use super::page::{Ems, Metrics};
use super::ruler::Ruler;
use super::scene::LINE_HEIGHT;
use super::spec::{Chart, Dimensions, FigureSpec};

/// The size of the title.
const TITLE_SIZE: Ems = Ems { screen: 1.1, print: 1.0 };
/// The margins left and right of the title, together.
const TITLE_MARGINS: Ems = Ems { screen: 2.0, print: 0.4 };
/// The factor by which a long title on the screen shrinks at each try, until it fits.
const TITLE_SHRINK: f32 = 0.95;
/// The most times that a title shrinks. It is then under a hundredth of its size, and is given up.
const MAX_TITLE_SHRINKS: usize = 98;
/// The most lines of a title on the screen. More would crowd out the panels.
const MAX_SCREEN_TITLE_LINES: usize = 6;
/// The spaces over and under the title, together.
const TITLE_SPACE: Ems = Ems { screen: 1.2, print: 0.4 };
/// The space at the top of a figure without a title.
const UNTITLED_SPACE: Ems = Ems { screen: 1.2, print: 0.1 };
/// The margin right of the legend of all panels.
const LEGEND_MARGIN: Ems = Ems { screen: 1.0, print: 0.2 };

/// The least margin right of panels with axes, so that the figure looks centred on the screen.
const MIN_RIGHT_MARGIN: Ems = Ems { screen: 1.0, print: 0.0 };
/// The least height of a row head, with room for half of the topmost tick label.
const MIN_HEAD: Ems = Ems { screen: 0.0, print: 0.6 };
/// The least height of a row head if the panels have letters.
const MIN_LETTERED_HEAD: Ems = Ems { screen: 0.0, print: 1.9 };
/// The gap between heatmaps side by side.
const HEATMAP_GAP: Ems = Ems { screen: 1.2, print: 0.8 };
/// The gap from the last heatmap to the colour bar.
const BAR_GAP: Ems = Ems { screen: 1.2, print: 0.7 };
/// The space from the colour bar to the bottom of the page.
const UNDER_BAR: Ems = Ems { screen: 1.0, print: 0.5 };

// The other lengths are in ems.
const ROW_GAP: f32 = 0.7;
/// The gap between plots side by side, besides what their axes and callouts take.
const PLOT_GAP: f32 = 0.5;
/// The least space between the tick labels of two heatmaps.
const TICK_LABEL_GAP: f32 = 0.6;
/// The least space from a tick label to the colour bar.
const BAR_CLEARANCE: f32 = 0.3;

/// The greatest height of a colour bar beside several rows. A longer one would dwarf their panels.
const MAX_SHARED_BAR_HEIGHT: f32 = 24.0;

/// Where everything of a figure goes. Lengths are in pixels.
pub(super) struct FigureLayout {
    pub metrics: Metrics,
    pub columns: usize,
    pub panel: Dimensions,
    /// The size of the page, whose height the caller sets. Spare room is shared between both sides.
    pub page: Dimensions,

    pub title: Title,
    pub legend: WrappedLegend,
    pub panel_legends: Vec<WrappedLegend>,
    /// The rulers of each panel. There are none if the figure has no axes.
    pub rulers: Vec<Rulers>,

    pub header_height: f32,
    pub row_heads: Vec<f32>,
    pub margins: Margins,
    pub column_gap: f32,
    pub row_gap: f32,
    /// The size of the colour bar, or zero by zero if there is none.
    pub bar: Dimensions,
}

pub(super) struct Title {
    pub lines: Vec<Label>,
    pub size: f32,
}

pub(super) struct Rulers {
    pub x: Ruler,
    pub y: Ruler,
}

/// The room that axes and callouts take around the panels.
pub(super) struct Margins {
    pub left: f32,
    /// The left margin of the panels that are not first in their row.
    pub inner_left: f32,
    pub right: f32,
    pub bottom: f32,
    /// How far a tick label of an x axis reaches past the side of its panel.
    overhang: f32,
}

impl FigureLayout {
    /// The layout for panels of a size on a page of a width, if all text can be wrapped to fit.
    pub fn new(
        spec: &FigureSpec<'_>,
        metrics: &Metrics,
        columns: usize,
        panel: Dimensions,
        page_width: f32,
    ) -> Option<Self> {
        let em = metrics.em;
        let rulers_of = |chart: &Chart| {
            let x = Ruler::horizontal(&chart.x, panel.width, metrics)?;
            let y = Ruler::vertical(&chart.y, panel.height, metrics)?;
            Some(Rulers { x, y })
        };
        let charts_with_axes = spec.charts.iter().filter(|_| spec.shape.has_axes());
        let rulers = charts_with_axes.map(rulers_of).collect::<Option<Vec<_>>>()?;
        let margins = Margins::new(spec, &rulers, metrics, columns, panel);

        // The legend of a plot may run on over its callouts.
        let overrun =
            if spec.shape.is_plot() { margins.right - metrics.page_margin() } else { 0.0 };
        let wrap = |chart: &Chart| chart.legend.wrap(panel.width + overrun, metrics);
        let panel_legends = spec.charts.iter().map(wrap).collect::<Option<Vec<_>>>()?;

        let column_gap = if spec.shape.is_plot() {
            margins.right + margins.inner_left + PLOT_GAP * em
        } else {
            metrics.pixels(HEATMAP_GAP).max(2.0 * margins.overhang + TICK_LABEL_GAP * em)
        };
        let own_x_axis = if spec.shares_x { 0.0 } else { margins.bottom - metrics.page_margin() };
        let mut layout = Self {
            metrics: metrics.clone(),
            columns,
            panel,
            page: Dimensions { width: page_width, height: 0.0 },
            title: Title::wrap(
                spec.lettering
                    .title
                    .as_deref()
                    .map(Label::new)
                    .as_ref()
                    .unwrap_or(&spec.default_title),
                metrics,
                page_width,
            )?,
            legend: WrappedLegend::default(),
            row_heads: row_heads(spec, &panel_legends, metrics, columns),
            panel_legends,
            rulers,
            header_height: 0.0,
            margins,
            column_gap,
            row_gap: ROW_GAP * em + own_x_axis,
            bar: Dimensions { width: 0.0, height: 0.0 },
        };
        // The bar follows the height of the rows, and the header the width of all the rest.
        if let Some(bar) = &spec.colour_bar {
            layout.add_colour_bar(bar);
        }
        layout.add_header(spec)?;
        Some(layout)
    }

    fn add_colour_bar(&mut self, bar: &ColourBar<'_>) {
        let em = self.metrics.em;
        let max_height = self.panel.height.max(MAX_SHARED_BAR_HEIGHT * em);
        let height = self.rows_height().min(max_height).max(bar.min_height(&self.metrics));
        self.bar = Dimensions { width: bar.width(height, &self.metrics), height };
        self.margins.right = self.metrics.pixels(BAR_GAP);
        // A bar that is taller than the panels passes the labels under them.
        if height > self.rows_height() {
            let label_widths = self.rulers.iter().map(|rulers| rulers.x.widest_tick_label());
            let clearance = label_widths.fold(0.0, f32::max) / 2.0 + BAR_CLEARANCE * em;
            self.margins.right = self.margins.right.max(clearance);
        }
    }

    fn add_header(&mut self, spec: &FigureSpec<'_>) -> Option<()> {
        let legend_left = self.margins.left + (self.page.width - self.width()).max(0.0) / 2.0;
        let legend_room = self.page.width - legend_left - self.metrics.pixels(LEGEND_MARGIN);
        self.legend = spec.legend.wrap(legend_room, &self.metrics)?;
        let space = if self.title.lines.is_empty() { UNTITLED_SPACE } else { TITLE_SPACE };
        let title_height = self.title.lines.len() as f32 * LINE_HEIGHT * self.title.size;
        self.header_height =
            self.metrics.pixels(space) + title_height + self.legend.height(&self.metrics);
        Some(())
    }

    /// The width that the whole figure needs.
    pub fn width(&self) -> f32 {
        self.right_of_panels(self.margins.left) + self.bar.width
    }

    /// Where the right margin ends, if the first panel starts at `left`.
    pub fn right_of_panels(&self, left: f32) -> f32 {
        let panels_and_gaps = self.columns as f32 * (self.panel.width + self.column_gap);
        left + panels_and_gaps - self.column_gap + self.margins.right
    }

    /// The distance from the top of the first panel to the bottom of the last.
    pub fn rows_height(&self) -> f32 {
        let later_rows =
            self.row_heads[1..].iter().map(|head| self.row_gap + head + self.panel.height);
        self.panel.height + later_rows.sum::<f32>()
    }

    /// The height that the whole figure needs. Panels lower than the bar are centred beside it.
    pub fn height(&self) -> f32 {
        let top = self.header_height + self.row_heads[0];
        let rows = self.rows_height();
        let bar = self.bar.height.max(rows);
        let under_panels = (top + (bar - rows) / 2.0).round() + rows + self.margins.bottom;
        under_panels.max(top + bar + self.metrics.pixels(UNDER_BAR))
    }
}

impl Margins {
    fn new(
        spec: &FigureSpec<'_>,
        rulers: &[Rulers],
        metrics: &Metrics,
        columns: usize,
        panel: Dimensions,
    ) -> Self {
        let edge = metrics.page_margin();
        let mut margins =
            Self { left: edge, inner_left: 0.0, right: edge, bottom: edge, overhang: 0.0 };
        for (i, (chart, Rulers { x, y })) in spec.charts.iter().zip(rulers).enumerate() {
            for (at, label_width) in x.labelled_ticks() {
                let from_left = chart.x.fraction(at) as f32 * panel.width;
                let from_side = from_left.min(panel.width - from_left);
                margins.overhang = margins.overhang.max(label_width / 2.0 - from_side);
            }
            margins.left = margins.left.max(y.width());
            if i % columns > 0 {
                margins.inner_left = margins.inner_left.max(y.width());
            }
            let callouts = callout::room_beyond(&chart.callouts, PanelEdge::Right, metrics);
            margins.right = margins.right.max(callouts);
            margins.bottom = margins.bottom.max(x.height());
        }
        margins.left = margins.left.max(margins.overhang + edge);
        margins.right = margins.right.max(margins.overhang + edge);
        if spec.shape.has_axes() {
            margins.right = margins.right.max(metrics.pixels(MIN_RIGHT_MARGIN));
        }
        margins
    }
}

/// The room over each row of panels, for their legends and callouts.
fn row_heads(
    spec: &FigureSpec<'_>,
    legends: &[WrappedLegend],
    metrics: &Metrics,
    columns: usize,
) -> Vec<f32> {
    let head = |(chart, legend): (&Chart, &WrappedLegend)| {
        let least =
            metrics.pixels(if chart.letter.is_some() { MIN_LETTERED_HEAD } else { MIN_HEAD });
        least.max(
            legend.height(metrics) + callout::room_beyond(&chart.callouts, PanelEdge::Top, metrics),
        )
    };
    let heads: Vec<_> = spec.charts.iter().zip(legends).map(head).collect();
    heads.chunks(columns).map(|row| row.iter().copied().fold(0.0, f32::max)).collect()
}

impl Title {
    /// Breaks a title into lines that fit the page. Returns `None` if some word is wider than the
    /// page.
    fn wrap(text: &Label, metrics: &Metrics, page_width: f32) -> Option<Self> {
        let room = page_width - metrics.pixels(TITLE_MARGINS);
        let at_size = |size| Some(Self { lines: metrics.typeface.wrap(text, size, room)?, size });
        let full_size = metrics.pixels(TITLE_SIZE);
        let title = if metrics.is_print {
            at_size(full_size)?
        } else {
            let sizes = std::iter::successors(Some(full_size), |size| Some(TITLE_SHRINK * size));
            let mut titles = sizes.take(MAX_TITLE_SHRINKS + 1).filter_map(at_size);
            titles.find(|title| title.lines.len() <= MAX_SCREEN_TITLE_LINES)?
        };
        // Even out the lines: take the narrowest width, from half of `room` up, that needs no more
        // lines.
        let narrower = (10..20).map(|twentieths| room * twentieths as f32 / 20.0);
        let mut wrappings =
            narrower.filter_map(|room| metrics.typeface.wrap(text, title.size, room));
        let even = wrappings.find(|lines| lines.len() == title.lines.len());
        Some(Self { lines: even.unwrap_or(title.lines), size: title.size })
    }
}
