//! A picture as read through one [`PixelView`]: the colour of each value, and the cells that do not
//! have their value's colour.

use std::collections::HashSet;

use super::provenance::Provenance;
use super::view::PixelView;
use crate::check::allowance::MemoryWatch;
use crate::check::verdict::MAX_LISTED;
use crate::nimhof::{Game, Size};
use crate::progress::Progress;
use crate::read::Unreadable;
use crate::read::picture::{Colour, Picture};
use crate::render::{ColorTable, Palette};

/// A cell with a pixel that is not in the colour of its value.
pub(super) struct WrongCell {
    pub x: u32,
    pub y: u32,
    pub value: u32,
    pub pixel: (u32, u32),
    pub found: Colour,
    /// The colour that the cell should have. It is `None` if the value has no colour, or if the
    /// value is mostly black, which only zeros may be.
    pub due: Option<Colour>,
}

/// Where the colour of each value comes from.
#[derive(Clone, Copy)]
pub(super) enum Colours<'a> {
    /// The picture itself: a value's colour is the commonest among its cells. A wrong cell can set
    /// the colour of a rare value, so some wrong cells are missed.
    Commonest,
    /// The picture itself, as for `Commonest`, but read in the view that the picture records.
    CommonestAsRecorded(&'a Provenance),
    /// The palette of the command that the picture records.
    Recorded(&'a Palette),
}

pub(crate) struct Reading {
    pub(super) view: PixelView,
    /// Whether `view` is the one that the picture records.
    pub(super) is_view_recorded: bool,
    /// The colour of each value that occurs.
    pub(super) colours: Vec<Option<Colour>>,
    /// Whether the colours are those of the picture's own command.
    pub(super) are_colours_recorded: bool,
    pub(super) cells: u64,
    /// How many cells differ.
    pub(super) wrong: u64,
    /// How many of the cells that differ are zeros.
    pub(super) wrong_zeros: u64,
    pub(super) first_wrong: Vec<WrongCell>,
    /// A bit for each pixel of the picture that differs. A trial has no bits.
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
    /// Reads the cells within `part` of the view's origin.
    pub(super) fn new(
        picture: &Picture,
        game: &Game,
        view: PixelView,
        part: Size,
        source: Colours<'_>,
        progress: &dyn Progress,
        watch: MemoryWatch<'_>,
    ) -> Result<Self, Unreadable> {
        let game = view.game_as_shown(game);
        let window = view.part(part);
        let visit_cells = |visit: &mut dyn FnMut(ShownCell)| -> Result<(), Unreadable> {
            for tile in watch.tiles(&game, window) {
                let tile = tile?;
                for (row, values) in
                    (tile.top().saturating_sub(window.corner().1)..).zip(tile.rows())
                {
                    (0..)
                        .zip(values)
                        .for_each(|(column, &value)| visit(ShownCell { column, row, value }));
                }
                progress.advance(tile.values().len() as u64);
            }
            Ok(())
        };
        progress.begin("comparing", 2 * part.area());

        let mut votes = Vec::new();
        visit_cells(&mut |cell| {
            let value = cell.value as usize;
            if value >= votes.len() {
                votes.resize(value + 1, Vote::default());
            }
            view.pixels(cell.column, cell.row)
                .for_each(|(x, y)| votes[value].add(picture.pixel(x, y)));
        })?;
        let colour_of = |(value, vote): (u32, Vote)| match source {
            Colours::Recorded(palette) => vote.leader.and(palette.get(value)).map(Colour::of),
            Colours::Commonest | Colours::CommonestAsRecorded(_) => vote.leader,
        };
        let colours: Vec<_> = (0..).zip(votes).map(colour_of).collect();

        let marked_pixels = if part == view.cells.size() { picture.size.area() } else { 0 };
        let mut reading = Self {
            view,
            is_view_recorded: !matches!(source, Colours::Commonest),
            are_colours_recorded: match source {
                Colours::Commonest => false,
                Colours::CommonestAsRecorded(provenance) => are_recorded(&colours, provenance),
                Colours::Recorded(_) => true,
            },
            colours,
            cells: part.area(),
            wrong: 0,
            wrong_zeros: 0,
            first_wrong: Vec::new(),
            marks: vec![0; marked_pixels.div_ceil(64) as usize],
        };
        visit_cells(&mut |cell| reading.compare(picture, cell))?;
        Ok(reading)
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

    /// The share of the cells that differ, in billionths. It is 0 only if no cell differs.
    pub(super) fn wrong_per_billion(&self) -> u64 {
        (self.wrong * 1_000_000_000).div_ceil(self.cells)
    }

    /// Whether a pixel differs. Pixels are counted row by row.
    pub fn is_marked(&self, position: usize) -> bool {
        self.marks[position / 64] >> (position % 64) & 1 == 1
    }

    /// Whether no two values have the same colour.
    pub(super) fn has_distinct_colours(&self) -> bool {
        let mut seen = HashSet::new();
        self.colours.iter().flatten().all(|colour| seen.insert(colour))
    }

    pub fn colour_table(&self) -> ColorTable {
        (0..)
            .zip(&self.colours)
            .filter_map(|(value, colour)| Some((value, colour.as_ref()?.rgb())))
            .collect()
    }

    /// Whether all the colours are opaque 8-bit colours, which nimsieve can draw exactly.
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
