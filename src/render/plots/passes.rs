//! The sieve at work, for `seq --passes`: a row of cells for each pass, and a column for each
//! place.
//!
//! It takes its title and its size as the other plots do, but draws its own cells into the frame.

use std::cmp::Ordering;

use image::{Rgba, RgbaImage};

use super::style::{ONE_PANEL_HEIGHT_PIXELS, PlotStyle, SCREEN_WIDTH_PIXELS, counted_from};
use crate::error::Result;
use crate::mancala::Place;
use crate::render::figure::axis::{Axis, Scale};
use crate::render::figure::font::Label;
use crate::render::figure::frame::Frame;
use crate::render::figure::legend::{Legend, Symbol};
use crate::render::figure::page::Page;
use crate::render::figure::scene::{Anchor, Mark, Rect, Scene, Text};
use crate::render::figure::spec::{Chart, FigureSpec, PanelShape};
use crate::render::{BLACK, Rgb, WHITE};

const WRITTEN_NOW: Rgb = [255, 140, 0];
const WRITTEN_EARLIER: Rgb = [190, 214, 236];
const HOLE: Rgb = BLACK;

/// The height of a row in print, where there is room.
const ROW_EMS: f32 = 1.5;
/// The least height of all rows together, which the y axis needs for its label.
const MIN_PANEL_EMS: f32 = 2.0;
/// The height of a row on the screen.
const ROW_PIXELS: u32 = 64;
/// The height of the title, the legend and the axis on the screen.
const MARGIN_PIXELS: u32 = 290;
/// On a lower page the text would shrink too far.
const MIN_PAGE_PIXELS: u32 = 380;

/// A narrower cell cannot be seen.
const VISIBLE_CELL_EMS: f32 = 0.12;
/// Such cells are widened, unless those of their pass would then fill this fraction of its row.
const MAX_WIDENED_FRACTION: f32 = 0.5;

/// Some consecutive places of the sieve, through its first passes.
pub(crate) struct PassesData<'a> {
    pub first_place: u64,
    pub places: &'a [Place],
    pub passes: u64,
}

impl PassesData<'_> {
    pub fn draw(&self, style: &PlotStyle, page: Page) -> Result<Scene> {
        let (mut scene, frames) = self.spec(style).lay_out(page)?;
        let frame = &frames[0];
        scene.add(Mark::Image(frame.rect, self.cell_image(frame.rect)));
        self.widen_narrow_cells(&mut scene, frame);

        let greatest = self.written_by(self.passes, frame).map(|(_, place)| place.term).max();
        let widest = Label::plain(&greatest.unwrap_or(0).to_string());
        if let Some(size) = frame.metrics.number_size(&widest, self.cell_size(frame.rect)) {
            self.rule_cells(&mut scene, frame);
            self.write_numbers(&mut scene, frame, size);
        }
        Ok(scene)
    }

    fn spec(&self, style: &PlotStyle) -> FigureSpec<'static> {
        let (columns, rows) = self.columns_and_rows();
        let first = u128::from(self.first_place);
        let (name, origin) = counted_from("place *n*", first, first + u128::from(columns));
        let left = (first - origin) as f64 - 0.5;
        let x = Axis::new(&name, Scale::Whole, (left, left + f64::from(columns)));
        let y = Axis::new("pass", Scale::Whole, (f64::from(rows) + 0.5, 0.5));
        let legend = Legend::default()
            .with(Symbol::Swatch(WRITTEN_NOW), "written by the pass")
            .with(Symbol::Swatch(WRITTEN_EARLIER), "written earlier")
            .with(Symbol::Swatch(HOLE), "hole");
        let height =
            (MARGIN_PIXELS + ROW_PIXELS * rows).clamp(MIN_PAGE_PIXELS, ONE_PANEL_HEIGHT_PIXELS);
        FigureSpec {
            shape: PanelShape::Plot { max_height_ems: (ROW_EMS * rows as f32).max(MIN_PANEL_EMS) },
            screen_size: style.screen_size(SCREEN_WIDTH_PIXELS, height),
            ..style
                .figure("A130747: the Mancala sieve, pass by pass", vec![Chart::new(x, y, legend)])
        }
    }

    fn columns_and_rows(&self) -> (u32, u32) {
        (self.places.len() as u32, self.passes as u32)
    }

    fn cell_size(&self, panel: Rect) -> (f32, f32) {
        let (columns, rows) = self.columns_and_rows();
        (panel.width / columns as f32, panel.height / rows as f32)
    }

    /// The places that are filled after a pass, each with its x coordinate.
    fn written_by(&self, pass: u64, frame: &Frame) -> impl Iterator<Item = (f64, &Place)> {
        let first_x = frame.x.ends.0 + 0.5;
        let places = (0..).zip(self.places).map(move |(i, place)| (first_x + f64::from(i), place));
        places.filter(move |(_, place)| place.pass <= pass)
    }

    /// The cells are enlarged here, as some viewers would blur them.
    fn cell_image(&self, panel: Rect) -> RgbaImage {
        let (columns, rows) = self.columns_and_rows();
        let cell_width = (panel.width as u32 / columns).max(1);
        let cell_height = (panel.height as u32 / rows).max(1);
        RgbaImage::from_fn(columns * cell_width, rows * cell_height, |x, y| {
            let place = self.places[(x / cell_width) as usize];
            let pass = u64::from(y / cell_height + 1);
            let [r, g, b] = match place.pass.cmp(&pass) {
                Ordering::Less => WRITTEN_EARLIER,
                Ordering::Equal => WRITTEN_NOW,
                Ordering::Greater => HOLE,
            };
            Rgba([r, g, b, u8::MAX])
        })
    }

    fn widen_narrow_cells(&self, scene: &mut Scene, frame: &Frame) {
        let panel = frame.rect;
        let (cell_width, cell_height) = self.cell_size(panel);
        let width = VISIBLE_CELL_EMS * frame.metrics.em;
        if cell_width >= width {
            return;
        }
        let mut cells_by_pass = vec![0.0; self.passes as usize + 1];
        for (_, place) in self.written_by(self.passes, frame) {
            cells_by_pass[place.pass as usize] += 1.0;
        }
        for (x, place) in self.written_by(self.passes, frame) {
            if width * cells_by_pass[place.pass as usize] < MAX_WIDENED_FRACTION * panel.width {
                let (centre, top) = frame.point(x, place.pass as f64 - 0.5);
                let left = (centre - width / 2.0).clamp(panel.left, panel.right() - width);
                scene.add(Mark::Fill(Rect::new(left, top, width, cell_height), WRITTEN_NOW));
            }
        }
    }

    /// Draws white lines between the cells.
    fn rule_cells(&self, scene: &mut Scene, frame: &Frame) {
        let panel = frame.rect;
        let (columns, rows) = self.columns_and_rows();
        let (cell_width, cell_height) = self.cell_size(panel);
        let line = frame.metrics.hairline();
        for i in 1..columns {
            let left = panel.left + i as f32 * cell_width - line / 2.0;
            scene.add(Mark::Fill(Rect::new(left, panel.top, line, panel.height), WHITE));
        }
        for i in 1..rows {
            let top = panel.top + i as f32 * cell_height - line / 2.0;
            scene.add(Mark::Fill(Rect::new(panel.left, top, panel.width, line), WHITE));
        }
    }

    fn write_numbers(&self, scene: &mut Scene, frame: &Frame, size: f32) {
        for pass in 1..=self.passes {
            for (x, place) in self.written_by(pass, frame) {
                let number = Label::plain(&place.term.to_string());
                scene.write(Text::new(number, frame.point(x, pass as f64), size, Anchor::Middle));
            }
        }
    }
}
