//! Heatmaps in a figure: one game or several, with axes and a colour bar.
//!
//! A [`HeatmapFigure`] turns a [`HeatmapStyle`] into a [`FigureSpec`], has that laid out, and
//! returns an [`Inset`] for each game, for the job to fill with the cells.

use std::ops::RangeInclusive;

use super::inset::Inset;
use super::moves;
use super::style::{Decoration, HeatmapStyle};
use super::versus;
use super::zoom::Zoom;
use crate::error::Result;
use crate::nimhof::{Extent, Game, Position};
use crate::render::Palette;
use crate::render::figure::axis::{Axis, Scale, UnitGroup};
use crate::render::figure::colour_bar::ColourBar;
use crate::render::figure::frame::Frame;
use crate::render::figure::label::Label;
use crate::render::figure::legend::{Legend, Symbol, panel_letter};
use crate::render::figure::lettering::VALUE;
use crate::render::figure::page::{Metrics, NUMBER_CELL_HEIGHT, NUMBER_PADDING, Page};
use crate::render::figure::scene::{Rect, Scene};
use crate::render::figure::spec::{Chart, Dimensions, FigureSpec, PanelShape, ScreenSize};
use crate::render::game_names::{catalogue_name, game_title, rule_list, short_name};

/// The longer side of a single heatmap on the screen, in ems. The text is sized to match.
const EMS_ACROSS_ONE: f32 = 34.0;
/// The longer side of several heatmaps together, in ems. They have more text around them than one.
const EMS_ACROSS_SEVERAL: f32 = 46.0;
/// The least size of text on the screen. Smaller text is not legible.
const MIN_EM_PIXELS: f32 = 14.0;
/// The least width of a page, so that the page of a thin grid has room for its title.
const MIN_PAGE_EMS: f32 = 26.0;

/// The spare room in a numbered cell, so that no rounding drops its number.
const ROUNDING_EMS: f32 = 0.01;

/// A picture of grids whose values have been measured.
pub(crate) struct HeatmapFigure<'a> {
    pub style: &'a HeatmapStyle<'a>,
    /// The palette of each game.
    pub palettes: &'a [Palette],
    /// The greatest value shown.
    pub greatest: u32,
    /// The position to mark, if any. A bare heatmap has no marks.
    pub position: Option<&'a Position>,
}

impl<'a> HeatmapFigure<'a> {
    /// The scene without its cells, and an inset to paint for each game.
    pub fn lay_out(&self, page: Page) -> Result<(Scene, Vec<Inset<'a>>)> {
        let style = self.style;
        let (scene, frames) =
            if style.is_bare_on(page) { self.bare() } else { self.spec(page).lay_out(page)? };
        let inset = |(palette, frame): (&'a Palette, Frame)| {
            let zoom = if page == Page::Screen || style.resize.is_some() {
                style.zoom()
            } else {
                let side = frame.rect.width.max(frame.rect.height);
                Zoom::covering(style.size().longer_side(), side as u32)
            };
            Inset::new(
                frame,
                style,
                palette,
                zoom,
                self.greatest,
                self.position.filter(|_| !style.is_bare_on(page)),
            )
        };
        Ok((scene, self.palettes.iter().zip(frames).map(inset).collect()))
    }

    fn panel(&self) -> Dimensions {
        let (width, height) = self.style.panel_pixels();
        Dimensions { width: width as f32, height: height as f32 }
    }

    /// The scene of a bare heatmap, and one frame that fills it.
    fn bare(&self) -> (Scene, Vec<Frame>) {
        let Dimensions { width, height } = self.panel();
        let typeface = self.style.lettering.typeface();
        let scene = Scene::new(
            width as u32,
            height as u32,
            Label::new(&self.default_title()).text(),
            typeface.clone(),
        );
        let (x, y) = self.axes(None);
        let rect = Rect::new(0.0, 0.0, width, height);
        (scene, vec![Frame { rect, x, y, metrics: Metrics::screen(0.0, typeface) }])
    }

    fn spec(&self, page: Page) -> FigureSpec<'a> {
        let style = self.style;
        let (x, y) = self.axes((page == Page::Screen).then(|| style.zoom()));
        let chart = |(i, game)| Chart::new(x.clone(), y.clone(), self.heading(i, game));
        let palette = &self.palettes[0];
        let has_axes = style.decoration != Decoration::Catalogue;
        let formula = if page == Page::Screen { style.arrangement.value_formula() } else { "T" };
        let name = Label::new(&format!("${formula}$"));
        FigureSpec {
            default_title: Label::new(&self.default_title()),
            axis_names: if style.arrangement.is_transposed() { ["y", "x"] } else { ["x", "y"] },
            lettering: style.lettering.clone(),
            legend: self.legend(),
            charts: style.games.iter().enumerate().map(chart).collect(),
            colour_bar: style.has_colour_bar().then_some(ColourBar {
                palette,
                greatest: self.greatest,
                name,
            }),
            screen_columns: style.columns,
            max_print_columns: style.columns,
            shares_x: true,
            shape: PanelShape::Heatmap {
                cells: style.size(),
                min_cell_ems: self.min_cell_ems(),
                has_axes,
            },
            screen_size: self.screen_size(),
        }
    }

    fn legend(&self) -> Legend {
        if self.style.versus.is_some() {
            return versus::legend();
        }
        let mut legend = Legend::default();
        for (value, colour) in self.palettes[0].highlights() {
            let name = self.style.lettering.label(VALUE, "$T$");
            let text = if name.is_empty() { value.to_string() } else { format!(" = {value}") };
            legend = legend.with_label(
                &value.to_string(),
                Symbol::Swatch(colour),
                name.followed_by(&text),
            );
        }
        match self.position {
            Some(position) => moves::with_keys(legend, position, self.style),
            None => legend,
        }
    }

    /// The heading over the panel of a game.
    fn heading(&self, panel: usize, game: &Game) -> Legend {
        let lines = match self.style.decoration {
            Decoration::Bare | Decoration::Figure => Vec::new(),
            Decoration::Panels => vec![format!("{} {}", panel_letter(panel), short_name(game))],
            Decoration::Catalogue => {
                catalogue_name(game).into_iter().chain([rule_list(game)]).collect()
            }
        };
        lines.iter().fold(Legend::default(), |legend, line| legend.with("", Symbol::Heading, line))
    }

    fn default_title(&self) -> String {
        let value = self.style.arrangement.value_formula();
        match self.style.decoration {
            _ if let Some(other) = self.style.versus => versus::title(&self.style.games[0], other),
            Decoration::Bare | Decoration::Figure => game_title(&self.style.games[0]),
            Decoration::Panels if self.style.is_plain() && !self.style.has_numbers => {
                format!("NimHof: the zeros of ${value}$")
            }
            Decoration::Panels => format!("NimHof: the Sprague-Grundy values ${value}$"),
            Decoration::Catalogue => self.catalogue_title(),
        }
    }

    /// The title of the catalogue. The catalogue has no axes, so its title says what they would.
    fn catalogue_title(&self) -> String {
        let arrangement = self.style.arrangement;
        let cells = arrangement.region().window();
        let side = cells.size().width();
        let ends = |range: RangeInclusive<i32>| format!("{}..{}", range.start(), range.end());
        let range = match arrangement.extent {
            Extent::Triangle(_, shape) if shape.has_numbered_rows() => format!("$n$ < {side}"),
            Extent::Triangle(..) => format!("$x + y$ < {side}"),
            _ if cells.corner() == (0, 0) && side == cells.size().height() => {
                format!("$x$, $y$ < {side}")
            }
            _ => format!("$x$ = {}, $y$ = {}", ends(cells.x()), ends(cells.y())),
        };
        let corner = self.style.origin.to_string().replace('-', " ");
        let across = if arrangement.is_transposed() {
            format!(", ${}$ across", arrangement.letters().0)
        } else {
            String::new()
        };
        let value = arrangement.value_formula();
        format!("NimHof: ${value}$ for {range}, from the {corner}{across}; zeros are black")
    }

    fn min_cell_ems(&self) -> f32 {
        if self.style.has_numbers { self.cell_ems_for(self.greatest) } else { 0.0 }
    }

    /// The side of a cell that has room for a number.
    fn cell_ems_for(&self, number: impl ToString) -> f32 {
        let text = Label::plain(&number.to_string().replace('-', "−"));
        let width = self.style.lettering.typeface().width(&text, 1.0);
        (width + NUMBER_PADDING).max(NUMBER_CELL_HEIGHT) + ROUNDING_EMS
    }

    fn screen_size(&self) -> ScreenSize {
        let style = self.style;
        let panel = self.panel();
        let (width, height) = style.total_pixels();
        let ems_across = if style.games.len() > 1 { EMS_ACROSS_SEVERAL } else { EMS_ACROSS_ONE };
        let mut em = width.max(height) as f32 / ems_across;
        if style.has_numbers {
            // Make the text small enough for each row and column to have its label.
            let window = style.arrangement.region().window();
            let ends = [window.corner(), window.far_corner()].map(|(x, y)| [x, y]).concat();
            let label_ems = ends.into_iter().map(|end| self.cell_ems_for(end)).fold(0.0, f32::max);
            em = em.min(style.zoom().pixels_per_cell() as f32 / label_ems);
        }
        let em = em.max(MIN_EM_PIXELS);
        ScreenSize::Panel { panel, em, min_width: MIN_PAGE_EMS * em }
    }

    /// The horizontal axis and the vertical one. At a `zoom` they span whole pixels, the last of
    /// which may have room for a few more cells than there are.
    fn axes(&self, zoom: Option<Zoom>) -> (Axis, Axis) {
        let ends = |first: f64, cells: u32| {
            let length = match zoom {
                Some(zoom) => zoom.pixels(cells) as f64 / zoom.pixels_per_cell(),
                None => cells.into(),
            };
            let low = first - 0.5;
            (low, low + length)
        };
        let reversed = |(low, high)| (high, low);
        let style = self.style;
        let (left, top) = style.arrangement.least_centre();
        let across = ends(left, style.size().width());
        let down = ends(top, style.size().height());
        let across = if style.origin.is_right() { reversed(across) } else { across };
        let down = if style.origin.is_bottom() { down } else { reversed(down) };
        let (name_across, name_down) = style.arrangement.axis_formulas();
        let scale = if style.has_numbers { Scale::Cells } else { Scale::Whole };
        let axis = |name, ends| Axis::new(name, scale, ends).in_group(UnitGroup::Piles);
        (axis(&name_across, across), axis(&name_down, down))
    }
}
