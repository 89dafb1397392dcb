//! A table of coloured cells that fills a panel, with their numbers if those fit.
//!
//! Unlike the cells of a game's heatmap, these cells take the shape of the panel. The sieve's
//! [`passes`](super::passes) are such a table, and so are many [`boards`](super::boards).

use std::ops::Range;

use image::{Rgba, RgbaImage};

use crate::render::Rgb;
use crate::render::colour::legible_on;
use crate::render::figure::axis::Scale;
use crate::render::figure::frame::Frame;
use crate::render::figure::label::Label;
use crate::render::figure::scene::{Anchor, Mark, Rect, Scene, Text};
use crate::render::figure::spec::PanelShape;
use crate::render::heatmaps::zoom::Zoom;

/// The height of a row in print, where there is room.
const ROW_EMS: f32 = 1.5;
/// The height that a row keeps for its numbers, even if the panel gets higher than a plot's.
const NUMBERED_ROW_EMS: f32 = 1.25;
/// The most rows of a table with numbers. More would not fit on a sheet of paper.
const MAX_NUMBERED_ROWS: u32 = 50;
/// The most columns of a table with numbers. More would not fit on a sheet of paper.
const MAX_NUMBERED_COLUMNS: u32 = 64;
/// The least height of all rows together, which the y axis needs for its label.
const MIN_PANEL_EMS: f32 = 2.0;

#[derive(Clone, Copy)]
pub(super) struct TableCell {
    pub colour: Rgb,
    pub number: Option<u64>,
}

pub(super) struct CellTable<'a> {
    pub columns: u32,
    pub rows: u32,
    /// The cell in a column and a row, counted from 0 at the top left.
    pub cell: Box<dyn Fn(u32, u32) -> TableCell + 'a>,
    pub greatest_number: u64,
    /// The colour of the lines between numbered cells.
    pub rule_colour: Rgb,
}

impl CellTable<'_> {
    /// Whether some page of a usual size has room for the table's numbers.
    pub fn may_have_numbers(&self) -> bool {
        self.rows <= MAX_NUMBERED_ROWS && self.columns <= MAX_NUMBERED_COLUMNS
    }

    /// The scale of both axes.
    pub fn scale(&self) -> Scale {
        if self.may_have_numbers() { Scale::Cells } else { Scale::Whole }
    }

    pub fn shape(&self) -> PanelShape<'static> {
        let rows = self.rows as f32;
        PanelShape::Plot {
            min_height_ems: if self.may_have_numbers() { NUMBERED_ROW_EMS * rows } else { 0.0 },
            max_height_ems: (ROW_EMS * rows).max(MIN_PANEL_EMS),
        }
    }

    /// The width and the height of a cell.
    pub fn cell_size(&self, panel: Rect) -> (f32, f32) {
        (panel.width / self.columns as f32, panel.height / self.rows as f32)
    }

    pub fn draw(&self, scene: &mut Scene, frame: &Frame) {
        scene.add(Mark::Image(frame.rect, self.image(frame.rect)));
        frame.draw_border(scene);
        let widest = Label::plain(&self.greatest_number.to_string());
        if let Some(size) = frame.metrics.number_size(&widest, self.cell_size(frame.rect)) {
            scene.add_rules(
                frame.rect,
                (self.columns, self.rows),
                frame.metrics.hairline(),
                self.rule_colour,
            );
            self.write_numbers(scene, frame.rect, size);
        } else {
            scene.notes.push("the cells are too small for their numbers, which are left out; draw fewer, or a larger figure".into());
        }
    }

    /// The image of the cells. They are enlarged here, as some viewers would blur them. Where the
    /// cells far outnumber the pixels, a pixel is the mean of several.
    fn image(&self, panel: Rect) -> RgbaImage {
        let across = Zoom::covering(self.columns, panel.width as u32);
        let down = Zoom::covering(self.rows, panel.height as u32);
        let (width, height) = (across.pixels(self.columns), down.pixels(self.rows));
        let mut image = RgbaImage::new(width as u32, height as u32);
        let mut last_rows = 0..0;
        let mut line = Vec::new();
        for (y, pixels) in (0..).zip(image.rows_mut()) {
            let rows = down.cells_at(y, self.rows);
            if rows != last_rows {
                let colour_at =
                    |x| self.mean_colour(across.cells_at(x, self.columns), rows.clone());
                line = (0..width as u32).map(colour_at).collect();
                last_rows = rows;
            }
            pixels.zip(&line).for_each(|(pixel, &[r, g, b])| *pixel = Rgba([r, g, b, u8::MAX]));
        }
        image
    }

    fn mean_colour(&self, columns: Range<u32>, rows: Range<u32>) -> Rgb {
        let count = (columns.len() * rows.len()) as u64;
        let mut sums = [0; 3];
        for row in rows {
            for column in columns.clone() {
                let colour = (self.cell)(column, row).colour;
                sums = std::array::from_fn(|i| sums[i] + u64::from(colour[i]));
            }
        }
        sums.map(|sum| ((sum + count / 2) / count) as u8)
    }

    fn write_numbers(&self, scene: &mut Scene, panel: Rect, size: f32) {
        let (cell_width, cell_height) = self.cell_size(panel);
        for row in 0..self.rows {
            for column in 0..self.columns {
                let TableCell { colour, number: Some(number) } = (self.cell)(column, row) else {
                    continue;
                };
                let x = panel.left + (column as f32 + 0.5) * cell_width;
                let y = panel.top + (row as f32 + 0.5) * cell_height;
                let text =
                    Text::new(Label::plain(&number.to_string()), (x, y), size, Anchor::Middle);
                scene.write(Text { colour: legible_on(colour), ..text });
            }
        }
    }
}
