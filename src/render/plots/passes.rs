//! A sieve at work, for `seq --passes`: a row of cells for each pass, and a column for each
//! place.
//!
//! The figure takes its title and its size as the other plots do, but draws a table of
//! [`cells`](super::cells) into the frame.

use super::cells::{CellTable, TableCell};
use super::style::{ONE_PANEL_HEIGHT_PIXELS, PlotStyle, SCREEN_WIDTH_PIXELS, origin_of};
use crate::error::Result;
use crate::mancala::{Place, Sieve};
use crate::render::figure::axis::Axis;

use crate::render::figure::frame::Frame;
use crate::render::figure::legend::{Legend, Symbol};
use crate::render::figure::lettering::usual_names;
use crate::render::figure::page::Page;
use crate::render::figure::scene::{Mark, Rect, Scene};
use crate::render::figure::spec::{Chart, FigureSpec};
use crate::render::{BLACK, Rgb, WHITE};

/// The colour of a place that the row's pass takes.
const TAKEN_NOW: Rgb = [255, 140, 0];
/// The colour of any other place with a number.
const NUMBERED: Rgb = [190, 214, 236];
const EMPTY: Rgb = BLACK;

/// The title of a sieve's figure, and the name and the text of the key of each colour.
fn texts_of(sieve: Sieve) -> (&'static str, [(&'static str, &'static str); 3]) {
    match sieve {
        Sieve::Mancala => (
            "A130747: the Mancala sieve, pass by pass",
            [("written", "written by the pass"), ("earlier", "written earlier"), ("hole", "hole")],
        ),
        Sieve::Flavius => (
            "A000960: Flavius’s sieve, pass by pass",
            [("removed", "removed by the pass"), ("left", "left"), ("earlier", "removed earlier")],
        ),
    }
}

/// The height of a row on the screen.
const ROW_PIXELS: u32 = 64;
/// The height of the title, the legend and the axis on the screen.
const MARGIN_PIXELS: u32 = 290;
/// The least height of the page. On a lower one the text would shrink too far.
const MIN_PAGE_PIXELS: u32 = 380;

/// The least width at which a cell can be seen.
const VISIBLE_CELL_EMS: f32 = 0.12;
/// The limit on widening cells that are too narrow to see. A pass's cells are not widened if they
/// would then fill this fraction of its row.
const MAX_WIDENED_FRACTION: f32 = 0.5;

/// Some consecutive places of the sieve, through its first passes.
pub(crate) struct PassesData<'a> {
    pub sieve: Sieve,
    pub first_place: u64,
    pub places: &'a [Place],
    pub passes: u64,
}

impl PassesData<'_> {
    pub fn label_names(sieve: Sieve) -> Vec<String> {
        [usual_names(1), texts_of(sieve).1.map(|(name, _)| name.into()).into()].concat()
    }

    pub fn draw(&self, style: &PlotStyle, page: Page) -> Result<Scene> {
        let table = self.table();
        let (mut scene, frames) = self.spec(&table, style).lay_out(page)?;
        table.draw(&mut scene, &frames[0]);
        self.widen_narrow_cells(&mut scene, &frames[0], table.cell_size(frames[0].rect));
        Ok(scene)
    }

    fn number_after(&self, pass: u64, column: u32) -> Option<u64> {
        let n = self.first_place + u64::from(column);
        self.sieve.shown_after(pass, n, self.places[column as usize])
    }

    fn table(&self) -> CellTable<'_> {
        let cell = |column: u32, row: u32| {
            let pass = u64::from(row) + 1;
            match [pass - 1, pass].map(|pass| self.number_after(pass, column)) {
                [None, None] => TableCell { colour: EMPTY, number: None },
                [Some(_), number @ Some(_)] => TableCell { colour: NUMBERED, number },
                [before, after] => TableCell { colour: TAKEN_NOW, number: before.or(after) },
            }
        };
        CellTable {
            columns: self.places.len() as u32,
            rows: self.passes as u32,
            cell: Box::new(cell),
            greatest_number: (0..self.places.len() as u32)
                .flat_map(|column| [0, self.passes].map(|pass| self.number_after(pass, column)))
                .flatten()
                .max()
                .unwrap_or(0),
            rule_colour: WHITE,
        }
    }

    fn spec(&self, table: &CellTable<'_>, style: &PlotStyle) -> FigureSpec<'static> {
        let CellTable { columns, rows, .. } = *table;
        let first = u128::from(self.first_place);
        let origin = origin_of(first, first + u128::from(columns));
        let left = (first - origin) as f64 - 0.5;
        let x = Axis::new("place $n$", table.scale(), (left, left + f64::from(columns)))
            .counted_from(origin);
        let y = Axis::new("pass", table.scale(), (f64::from(rows) + 0.5, 0.5));
        let (title, keys) = texts_of(self.sieve);
        let mut legend = Legend::default();
        for ((name, text), colour) in keys.into_iter().zip([TAKEN_NOW, NUMBERED, EMPTY]) {
            legend = legend.with(name, Symbol::Swatch(colour), text);
        }
        let height =
            (MARGIN_PIXELS + ROW_PIXELS * rows).clamp(MIN_PAGE_PIXELS, ONE_PANEL_HEIGHT_PIXELS);
        FigureSpec {
            shape: table.shape(),
            screen_size: style.screen_size(SCREEN_WIDTH_PIXELS, height),
            ..style.figure(title, vec![Chart::new(x, y, legend)])
        }
    }

    /// The places that the passes take, as pairs of a column and a place.
    fn taken(&self) -> impl Iterator<Item = (u32, &Place)> {
        (0..).zip(self.places).filter(|(_, place)| (1..=self.passes).contains(&place.pass))
    }

    fn widen_narrow_cells(
        &self,
        scene: &mut Scene,
        frame: &Frame,
        (cell_width, cell_height): (f32, f32),
    ) {
        let panel = frame.rect;
        let width = VISIBLE_CELL_EMS * frame.metrics.em;
        if cell_width >= width {
            return;
        }
        let mut cells_by_pass = vec![0.0; self.passes as usize + 1];
        for (_, place) in self.taken() {
            cells_by_pass[place.pass as usize] += 1.0;
        }
        for (column, place) in self.taken() {
            if width * cells_by_pass[place.pass as usize] < MAX_WIDENED_FRACTION * panel.width {
                let centre = panel.left + (column as f32 + 0.5) * cell_width;
                let (_, top) = frame.point(0.0, place.pass as f64 - 0.5);
                let left = (centre - width / 2.0).clamp(panel.left, panel.right() - width);
                scene.add(Mark::Fill(Rect::new(left, top, width, cell_height), TAKEN_NOW));
            }
        }
    }
}
