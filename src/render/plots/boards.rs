//! Many boards as a heatmap: a row for each, and a column for each hole. It is a table of
//! [`cells`](super::cells).

use super::cells::{CellTable, TableCell};
use super::style::{ONE_PANEL_HEIGHT_PIXELS, PlotStyle, SCREEN_WIDTH_PIXELS, origin_of};
use crate::error::{Result, refuse};
use crate::mancala::Board;
use crate::render::figure::axis::Axis;
use crate::render::figure::colour_bar::ColourBar;
use crate::render::figure::frame::Frame;
use crate::render::figure::label::Label;
use crate::render::figure::legend::{Legend, Symbol};
use crate::render::figure::lettering::{VALUE, usual_names};
use crate::render::figure::marker::{MIN_REACH, Marker};
use crate::render::figure::page::Page;
use crate::render::figure::scene::{Mark, Point, Rect, Scene, TABLE_RULE};
use crate::render::figure::spec::{Chart, FigureSpec};
use crate::render::{Colormap, Palette, Rgb, WHITE};

/// The colour that marks a hole that is sown. The default colour map has no red.
const SOWN: Rgb = [230, 30, 30];

/// The width and the height of a cell on the screen, if it can have a number.
const CELL_PIXELS: (u32, u32) = (80, 52);
/// The room around the cells on the screen: the width of the axis and the colour bar, and the
/// height of the title and the axis.
const MARGIN_PIXELS: (u32, u32) = (420, 260);
/// The least width and height of the page. A smaller one has no room for the title and the colour
/// bar.
const MIN_PAGE_PIXELS: (u32, u32) = (1000, 600);

/// The boards of consecutive numbers of stones. There are at least two.
pub(crate) struct BoardsData<'a> {
    pub boards: &'a [Board],
    pub order: BoardOrder,
    pub colormap: &'a Colormap,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BoardOrder {
    /// By rising number of stones.
    Rising,
    /// As a game is played, by falling number of stones.
    Played,
}

impl BoardsData<'_> {
    pub fn label_names(colormap: &Colormap, order: BoardOrder) -> Vec<String> {
        usual_names(1)
            .into_iter()
            .chain((order == BoardOrder::Played).then(|| "sown".into()))
            .chain((*colormap != Colormap::Plain).then(|| VALUE.into()))
            .collect()
    }

    pub fn draw(&self, style: &PlotStyle, page: Page) -> Result<Scene> {
        let holes = self.boards.iter().map(|board| board.holes().len() as u32).max().unwrap_or(1);

        let greatest = self.boards.iter().flat_map(Board::holes).copied().max().unwrap_or(0);
        let palette = Palette::new(self.colormap, (None, None), greatest, &[]);
        if let Some(stones) = palette.colours().iter().position(Option::is_none) {
            refuse!(
                "the colour map has no row for the value {stones}, and a hole may hold up to {greatest} stones; add one"
            );
        }
        let is_plain = *self.colormap == Colormap::Plain;
        let cell = |column: u32, row: u32| {
            let stones = self.boards[row as usize].holes().get(column as usize).copied();
            let colour = stones.and_then(|stones| palette.get(stones)).unwrap_or(WHITE);
            TableCell { colour, number: stones.map(u64::from) }
        };
        let table = CellTable {
            columns: holes,
            rows: self.boards.len() as u32,
            cell: Box::new(cell),
            greatest_number: greatest.into(),
            rule_colour: if is_plain { TABLE_RULE } else { WHITE },
        };
        let bar =
            ColourBar { palette: &palette, greatest, name: Label::plain("stones in the hole") };
        let spec =
            FigureSpec { colour_bar: (!is_plain).then_some(bar), ..self.spec(&table, style) };
        let (mut scene, frames) = spec.lay_out(page)?;
        table.draw(&mut scene, &frames[0]);
        if self.order == BoardOrder::Played {
            self.mark_sown_holes(&mut scene, &frames[0], table.cell_size(frames[0].rect));
        }
        Ok(scene)
    }

    /// Marks the hole that is sown in each row: with a box, or by its colour if the cells are too
    /// small.
    fn mark_sown_holes(&self, scene: &mut Scene, frame: &Frame, (width, height): (f32, f32)) {
        let Frame { rect, metrics, .. } = frame;
        let centres = self.boards.iter().enumerate().filter_map(|(row, board)| {
            Some((
                rect.left + (board.sow()? as f32 - 0.5) * width,
                rect.top + (row as f32 + 0.5) * height,
            ))
        });
        let reach = (width / 2.0, height / 2.0);
        if reach.0.min(reach.1) >= MIN_REACH * metrics.em {
            scene.marks.extend(centres.flat_map(|at| Marker::Box.marks(at, reach, SOWN, metrics)));
        } else {
            let fill = |(x, y): Point| {
                Mark::Fill(Rect::new(x - reach.0, y - reach.1, width, height), SOWN)
            };
            scene.marks.extend(centres.map(fill));
        }
    }

    fn spec(&self, table: &CellTable<'_>, style: &PlotStyle) -> FigureSpec<'static> {
        let first = self.boards[0].stones();
        let last = self.boards[self.boards.len() - 1].stones();
        let origin = origin_of(first.min(last).into(), first.max(last).into());
        let (half_row, title, legend) = match self.order {
            BoardOrder::Rising => {
                (0.5, "Mancala solitaire: the boards that can be cleared", Legend::default())
            }
            BoardOrder::Played => {
                let key = if table.may_have_numbers() {
                    Symbol::Marker(Marker::Box, SOWN)
                } else {
                    Symbol::Swatch(SOWN)
                };
                (
                    -0.5,
                    "Mancala solitaire, move by move",
                    Legend::default().with("sown", key, "the hole sown"),
                )
            }
        };
        let [top, bottom] = [first, last].map(|stones| (u128::from(stones) - origin) as f64);
        let x = Axis::new("hole", table.scale(), (0.5, f64::from(table.columns) + 0.5));
        let y = Axis::new("stones in all", table.scale(), (bottom + half_row, top - half_row))
            .counted_from(origin);
        let (width, height) = if table.may_have_numbers() {
            (
                MARGIN_PIXELS.0 + CELL_PIXELS.0 * table.columns,
                MARGIN_PIXELS.1 + CELL_PIXELS.1 * table.rows,
            )
        } else {
            (SCREEN_WIDTH_PIXELS, ONE_PANEL_HEIGHT_PIXELS)
        };
        FigureSpec {
            shape: table.shape(),
            screen_size: style.screen_size(
                width.clamp(MIN_PAGE_PIXELS.0, SCREEN_WIDTH_PIXELS),
                height.max(MIN_PAGE_PIXELS.1),
            ),
            ..style.figure(title, vec![Chart::new(x, y, legend)])
        }
    }
}
