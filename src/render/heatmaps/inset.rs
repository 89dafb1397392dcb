//! The cells of a heatmap in a frame: their pixels, their numbers, and dots on those that must be
//! seen.
//!
//! [`figure`](super::figure) makes an [`Inset`] for each game. The job paints the grid into it, a
//! row-tile at a time, and then draws it into the scene.

use std::collections::BTreeMap;

use super::moves::{self, Shading};
use super::painter::Painter;
use super::style::{Decoration, HeatmapStyle};
use super::zoom::Zoom;
use crate::error::Result;
use crate::nimhof::{Grid, Position};
use crate::render::colour::legible_on;
use crate::render::figure::frame::Frame;
use crate::render::figure::label::Label;
use crate::render::figure::scene::{Anchor, Mark, Point, Rect, Scene, TABLE_RULE, Text, opaque};
use crate::render::{BLACK, Palette, Rgb, WHITE};

/// The width of the dot on a zero: 1.1 points with 9 point text.
const ZERO_DOT_EMS: f32 = 0.12;
/// The width of the dot in a colour, as on a highlighted cell: 1.8 points with 9 point text.
const HIGHLIGHT_DOT_EMS: f32 = 0.2;
/// The width from which a cell can be seen without a dot, as a fraction of a dot's width.
const VISIBLE_CELL_DOTS: f32 = 0.8;
/// The greatest fraction of the frame that dots may fill. Cells that would need more can be seen
/// without dots.
const MAX_DOTTED_FRACTION: f32 = 0.15;
/// The least side of a frame, in dots, that is assumed for [`MAX_DOTTED_FRACTION`]. Otherwise the
/// first few dots would fill a thin frame.
const MIN_FRAME_DOTS: f32 = 20.0;

pub(crate) struct Inset<'a> {
    frame: Frame,
    style: &'a HeatmapStyle<'a>,
    position: Option<&'a Position>,
    shading: Option<Shading>,
    palette: &'a Palette,
    painter: Painter<'a>,
    pixel_rows: Vec<Vec<u8>>,
    /// The size of the numbers, if they are printed.
    number_size: Option<f32>,
    numbers: Vec<Text>,
    has_border: bool,
    /// The dots, or `None` where the cells need none.
    dots: Option<Dots>,
}

/// Dots on the cells that stand out.
struct Dots {
    width: f32,
    /// The value and the centre of one dot for each square of half a dot's width. More would not
    /// show.
    by_square: BTreeMap<(u32, u32), (u32, Point)>,
}

impl<'a> Inset<'a> {
    /// An inset without cells yet. `greatest` is the greatest value of the figure, whose number
    /// must fit into a cell.
    pub(super) fn new(
        frame: Frame,
        style: &'a HeatmapStyle<'a>,
        palette: &'a Palette,
        zoom: Zoom,
        greatest: u32,
        position: Option<&'a Position>,
    ) -> Self {
        let cell = style.cell_side(&frame);
        let has_black_dots = style.highlight.is_empty() && style.versus.is_none();
        let dot_ems = if has_black_dots { ZERO_DOT_EMS } else { HIGHLIGHT_DOT_EMS };
        let dot_width = frame.metrics.em * dot_ems;
        let needs_dots = cell < VISIBLE_CELL_DOTS * dot_width;
        let has_border = match style.decoration {
            Decoration::Bare => frame.metrics.is_print,
            Decoration::Figure | Decoration::Panels => true,
            // White cells on a white page need one even without axes.
            Decoration::Catalogue => style.is_plain(),
        };
        let number_size =
            frame.metrics.number_size(&Label::plain(&greatest.to_string()), (cell, cell));
        Self {
            frame,
            palette,
            painter: Painter::new(style, palette, zoom),
            style,
            position,
            shading: position.and_then(|position| Shading::new(style, position)),
            pixel_rows: Vec::new(),
            number_size: number_size.filter(|_| style.has_numbers),
            numbers: Vec::new(),
            has_border,
            dots: needs_dots.then(|| Dots { width: dot_width, by_square: BTreeMap::new() }),
        }
    }

    /// Takes the next rows of cells.
    pub fn paint(&mut self, tile: &Grid) -> Result<()> {
        for row in tile.numbered_rows() {
            self.painter.paint(row, |pixels| {
                self.pixel_rows.push(pixels.to_vec());
                Ok(())
            })?;
            if self.shading.is_some() || self.number_size.is_some() {
                row.cells().for_each(|(column, value)| self.annotate((column, row.number), value));
            }
            let centre = |column| self.style.centre(&self.frame, (column, row.number));
            if let Some(dots) = &mut self.dots {
                for (column, value) in
                    row.cells().filter(|&(_, value)| self.palette.stands_out(value))
                {
                    dots.add(value, centre(column));
                }
            }
            self.dots.take_if(|dots| dots.crowd(self.frame.rect));
        }
        Ok(())
    }

    /// Gives the cell in a column and a row any shade, and any number.
    fn annotate(&mut self, (column, row): (i32, i32), value: u32) {
        let centre = self.style.centre(&self.frame, (column, row));
        let cell = self.style.arrangement.order.cell(column, row);
        let mut colour = self.palette.get(value).unwrap_or(WHITE);
        if let Some(shading) = self.shading.as_mut().filter(|it| it.covers(cell, colour)) {
            // A number says what the colour would, unless the value is highlighted.
            let is_needed = self.number_size.is_none() || self.style.highlight.contains(&value);
            let kept_colour = Some(colour).filter(|&colour| is_needed && colour != WHITE);
            shading.add(centre, kept_colour);
            colour = kept_colour.unwrap_or(shading.colour);
        }
        if let Some(size) = self.number_size {
            let number = Text::new(Label::plain(&value.to_string()), centre, size, Anchor::Middle);
            self.numbers.push(Text { colour: legible_on(colour), ..number });
        }
    }

    pub fn draw(mut self, scene: &mut Scene) {
        if self.style.origin.is_bottom() {
            self.pixel_rows.reverse();
        }
        let width = (self.pixel_rows[0].len() / size_of::<Rgb>()) as u32;
        let height = self.pixel_rows.len() as u32;
        let pixels = std::mem::take(&mut self.pixel_rows).concat();
        scene.add(Mark::Image(self.frame.rect, opaque(width, height, &pixels)));
        if let Some(shading) = &self.shading {
            shading.draw(scene, self.style.cell_side(&self.frame));
        }
        if self.has_border {
            self.frame.draw_border(scene);
        }
        if self.style.has_numbers && self.style.is_plain() {
            self.draw_rules(scene);
        }
        scene.marks.extend(self.numbers.into_iter().map(Mark::Text));
        if let Some(dots) = self.dots {
            dots.draw(scene, self.palette);
        }
        if let Some(position) = self.position {
            moves::draw(scene, &self.frame, self.style, position);
        }
    }

    /// Draws the lines of a table between the cells, and around them where no border does.
    fn draw_rules(&self, scene: &mut Scene) {
        let Self { frame, style, .. } = self;
        let width = frame.metrics.hairline();
        if style.arrangement.is_filled() {
            let cells = (style.size().width(), style.size().height());
            return scene.add_rules(frame.rect, cells, width, TABLE_RULE);
        }
        let order = style.arrangement.order;
        let cell = style.cell_side(frame);
        for row in order.rows() {
            let (first, last) = order.columns(row).into_inner();
            let [(one_end, y), (other_end, _)] =
                [first, last].map(|column| style.centre(frame, (column, row)));
            let cells = order.row_length(row) as u32;
            let left = one_end.min(other_end) - cell / 2.0;
            let rect = Rect::new(left, y - cell / 2.0, cells as f32 * cell, cell);
            scene.add_rules(rect, (cells, 1), width, TABLE_RULE);
            // An outline stands outside its rectangle, and this one should lie on the cells' edges.
            let inner = Rect::new(
                rect.left + width / 2.0,
                rect.top + width / 2.0,
                rect.width - width,
                rect.height - width,
            );
            scene.add_outline(inner, width, TABLE_RULE);
        }
    }
}

impl Dots {
    fn add(&mut self, value: u32, (x, y): Point) {
        let square = ((2.0 * x / self.width) as u32, (2.0 * y / self.width) as u32);
        self.by_square.entry(square).or_insert((value, (x, y)));
    }

    /// Whether the dots are so many that they would hide the picture.
    fn crowd(&self, frame: Rect) -> bool {
        let min_side = self.width * MIN_FRAME_DOTS;
        let area = frame.width.max(min_side) * frame.height.max(min_side);
        self.by_square.len() as f32 * self.width * self.width / 4.0 > MAX_DOTTED_FRACTION * area
    }

    fn draw(self, scene: &mut Scene, palette: &Palette) {
        let mut by_value = BTreeMap::<u32, Vec<_>>::new();
        for (value, centre) in self.by_square.into_values() {
            by_value.entry(value).or_default().push((centre, self.width / 2.0));
        }
        for (value, dots) in by_value {
            scene.add(Mark::Dots(dots, palette.get(value).unwrap_or(BLACK)));
        }
    }
}
