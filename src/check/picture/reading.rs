//! A picture taken through one [`PixelView`]: the colour of each value, and the cells that lack theirs.

use super::view::PixelView;
use crate::check::verdict::MAX_LISTED;
use crate::nimhof::{Game, RowTiles, Size};
use crate::progress::Progress;
use crate::read::picture::{Colour, Picture};
use crate::read::provenance::Provenance;
use crate::render::ColorTable;

/// A cell with a pixel that is not in the colour of its value.
pub(super) struct WrongCell {
    pub x: u32,
    pub y: u32,
    pub value: u32,
    pub pixel: (u32, u32),
    pub found: Colour,
    /// `None` if the value is mostly black, as only zeros may be.
    pub due: Option<Colour>,
}

pub(crate) struct Reading {
    pub(super) view: PixelView,
    /// Whether the picture records that view.
    pub(super) is_view_recorded: bool,
    /// The commonest colour of each value that occurs.
    pub(super) colours: Vec<Option<Colour>>,
    /// Whether those are the colours of the picture's own command, whatever they are.
    pub(super) are_colours_recorded: bool,
    pub(super) cells: u64,
    /// The cells that differ, those of them that are zeros, and the first.
    pub(super) wrong: u64,
    pub(super) wrong_zeros: u64,
    pub(super) first_wrong: Vec<WrongCell>,
    /// A bit for each pixel of the picture that differs. It is empty in a trial.
    marks: Vec<u64>,
}

/// A cell, counted from the origin of a view.
#[derive(Clone, Copy)]
struct ShownCell {
    column: u32,
    row: u32,
    value: u32,
}

impl Reading {
    /// Reads the cells within `part` of the view's origin. `provenance` is given only with the view
    /// that it records.
    pub(super) fn new(
        picture: &Picture,
        game: &Game,
        view: PixelView,
        part: Size,
        provenance: Option<&Provenance>,
        progress: &dyn Progress,
    ) -> Self {
        let game = view.game_as_shown(game);
        let window = view.part(part);
        let visit_cells = |visit: &mut dyn FnMut(ShownCell)| {
            for tile in RowTiles::new(&game, window) {
                for (row, values) in (tile.top() - window.corner().1..).zip(tile.rows()) {
                    (0..)
                        .zip(values)
                        .for_each(|(column, &value)| visit(ShownCell { column, row, value }));
                }
                progress.advance(tile.values().len() as u64);
            }
        };
        progress.begin("comparing", 2 * part.area());

        // T(x,y) <= x + y.
        let grid = window.bounding_grid();
        let mut votes = vec![Vote::default(); (grid.width() + grid.height()) as usize];
        visit_cells(&mut |cell| {
            let vote = &mut votes[cell.value as usize];
            view.pixels(cell.column, cell.row).for_each(|(x, y)| vote.add(picture.pixel(x, y)));
        });
        let colours: Vec<_> = votes.into_iter().map(|vote| vote.leader).collect();

        let marked_pixels = if part == view.cells.size() { picture.size.area() } else { 0 };
        let mut reading = Self {
            view,
            is_view_recorded: provenance.is_some(),
            are_colours_recorded: provenance
                .is_some_and(|provenance| are_recorded(&colours, provenance)),
            colours,
            cells: part.area(),
            wrong: 0,
            wrong_zeros: 0,
            first_wrong: Vec::new(),
            marks: vec![0; marked_pixels.div_ceil(64) as usize],
        };
        visit_cells(&mut |cell| reading.compare(picture, cell));
        reading
    }

    fn compare(&mut self, picture: &Picture, ShownCell { column, row, value }: ShownCell) {
        let due = match value {
            _ if self.are_colours_recorded => self.colours[value as usize],
            0 => Some(Colour::BLACK),
            _ => self.colours[value as usize].filter(|&colour| colour != Colour::BLACK),
        };
        let mut first_pixel = None;
        for (x, y) in
            self.view.pixels(column, row).filter(|&(x, y)| Some(picture.pixel(x, y)) != due)
        {
            first_pixel.get_or_insert((x, y));
            let position = y as usize * picture.size.width() as usize + x as usize;
            if let Some(word) = self.marks.get_mut(position / 64) {
                *word |= 1 << (position % 64);
            }
        }
        let Some(pixel) = first_pixel else { return };
        self.wrong += 1;
        self.wrong_zeros += u64::from(value == 0);
        if self.first_wrong.len() < MAX_LISTED {
            let (x, y) = self.view.cell(column, row);
            let found = picture.pixel(pixel.0, pixel.1);
            self.first_wrong.push(WrongCell { x, y, value, pixel, found, due });
        }
    }

    /// The share of the cells that differ. It is 0 only if none does.
    pub(super) fn wrong_per_billion(&self) -> u64 {
        (self.wrong * 1_000_000_000).div_ceil(self.cells)
    }

    /// Whether a pixel differs. Pixels are counted row by row.
    pub fn is_marked(&self, position: usize) -> bool {
        self.marks[position / 64] >> (position % 64) & 1 == 1
    }

    pub fn colour_table(&self) -> ColorTable {
        (0..)
            .zip(&self.colours)
            .filter_map(|(value, colour)| Some((value, colour.as_ref()?.rgb())))
            .collect()
    }

    /// Whether nimsieve, which draws in opaque 8-bit colours, can draw these.
    pub fn is_plain(&self) -> bool {
        self.colours.iter().flatten().all(|colour| colour.is_plain())
    }

    /// The options of `nimsieve grid` that lay the cells out as the picture does.
    pub fn options(&self) -> String {
        self.view.options()
    }
}

/// Boyer and Moore's majority vote, so that one stray pixel does not set a value's colour.
#[derive(Clone, Copy, Default)]
struct Vote {
    leader: Option<Colour>,
    lead: u64,
}

impl Vote {
    fn add(&mut self, colour: Colour) {
        if self.lead == 0 {
            self.leader = Some(colour);
        }
        self.lead = if self.leader == Some(colour) { self.lead + 1 } else { self.lead - 1 };
    }
}

/// Whether the colour of each value is the one that a picture's command gives it.
fn are_recorded(colours: &[Option<Colour>], provenance: &Provenance) -> bool {
    let greatest = colours.iter().rposition(Option::is_some).unwrap_or(0);
    let palette = provenance.palette(greatest as u32);
    let is_recorded =
        |value: u32, colour: Colour| colour.is_plain() && Some(colour.rgb()) == palette.get(value);
    (0..).zip(colours).all(|(value, colour)| colour.is_none_or(|colour| is_recorded(value, colour)))
}
