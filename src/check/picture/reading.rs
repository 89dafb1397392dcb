//! A picture as read through one [`PixelView`]: the colour of each value, and the cells that do not
//! have their value's colour.

use std::collections::HashSet;

use super::provenance::Provenance;
use super::view::{PixelView, Twist};
use crate::check::allowance::MemoryWatch;
use crate::check::verdict::MAX_LISTED;
use crate::format::metadata::shell_word;
use crate::nimhof::{Game, Region};
use crate::oeis::{Entry, entry_of_game, game_name};
use crate::progress::Progress;
use crate::read::Unreadable;
use crate::read::picture::{Colour, Picture};
use crate::render::{Background, ColorTable, Palette, WHITE};

/// A cell with a pixel that is not in the colour of its value.
pub(super) struct WrongCell {
    pub x: i32,
    pub y: i32,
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
    /// Whether the zeros may have any colour, and other values may be black.
    allows_coloured_zeros: bool,
    pub(super) cells: u64,
    /// How many cells differ.
    pub(super) wrong: u64,
    /// How many of the cells that differ are zeros.
    pub(super) wrong_zeros: u64,
    pub(super) first_wrong: Vec<WrongCell>,
    /// The commonest colour around the cells, if they do not fill the picture.
    pub(super) background: Option<Colour>,
    /// How many pixels around the cells have another colour.
    pub(super) stray_pixels: u64,
    pub(super) first_stray: Option<(u32, u32)>,
    /// A bit for each pixel of the picture that differs. A trial has no bits.
    marks: Vec<u64>,
}

/// A cell, by its place in the arrangement of a view.
#[derive(Clone, Copy)]
struct ShownCell {
    column: i32,
    row: i32,
    value: u32,
}

impl Reading {
    /// Reads the cells of a `part` of the view. If that is all of it, reads the background too.
    pub(super) fn new(
        picture: &Picture,
        game: &Game,
        view: PixelView,
        part: Region,
        source: Colours<'_>,
        progress: &dyn Progress,
        watch: MemoryWatch<'_>,
    ) -> Result<Self, Unreadable> {
        let game = view.game_as_shown(game);
        let order = part.by(view.arrangement.order.rows_of);
        let visit_cells = |visit: &mut dyn FnMut(ShownCell)| -> Result<(), Unreadable> {
            for tile in watch.tiles(&game, order) {
                let tile = tile?;
                for row in tile.numbered_rows() {
                    for (column, value) in row.cells() {
                        visit(ShownCell { column, row: row.number, value });
                    }
                }
                progress.advance(tile.values().len() as u64);
            }
            Ok(())
        };
        progress.begin("comparing", 2 * part.cells());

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

        let is_whole = part == view.arrangement.region();
        let marked_pixels = if is_whole { picture.size.area() } else { 0 };
        let mut reading = Self {
            view,
            is_view_recorded: !matches!(source, Colours::Commonest),
            are_colours_recorded: match source {
                Colours::Commonest => false,
                Colours::CommonestAsRecorded(provenance) => are_recorded(&colours, provenance),
                Colours::Recorded(_) => true,
            },
            allows_coloured_zeros: entry_of_game(&game).is_some_and(Entry::has_coloured_zeros),
            colours,
            cells: part.cells(),
            wrong: 0,
            wrong_zeros: 0,
            first_wrong: Vec::new(),
            background: None,
            stray_pixels: 0,
            first_stray: None,
            marks: vec![0; marked_pixels.div_ceil(64) as usize],
        };
        visit_cells(&mut |cell| reading.compare(picture, cell))?;
        if is_whole {
            reading.compare_background(picture);
        }
        Ok(reading)
    }

    fn compare_background(&mut self, picture: &Picture) {
        let view = self.view;
        let pixels = || view.arrangement.order.rows().flat_map(|row| view.background_pixels(row));
        self.background = Vote::among(pixels().map(|(x, y)| picture.pixel(x, y)));
        let background = self.background;
        for pixel in pixels().filter(|&(x, y)| Some(picture.pixel(x, y)) != background) {
            self.stray_pixels += 1;
            self.first_stray.get_or_insert(pixel);
            self.mark(picture, pixel);
        }
    }

    fn mark(&mut self, picture: &Picture, (x, y): (u32, u32)) {
        let position = y as usize * picture.size.width() as usize + x as usize;
        if let Some(word) = self.marks.get_mut(position / 64) {
            *word |= 1 << (position % 64);
        }
    }

    fn compare(&mut self, picture: &Picture, ShownCell { column, row, value }: ShownCell) {
        let due = match value {
            _ if self.are_colours_recorded || self.allows_coloured_zeros => {
                self.colours[value as usize]
            }
            0 => Some(Colour::BLACK),
            _ => self.colours[value as usize].filter(|&colour| colour != Colour::BLACK),
        };
        let mut first_pixel = None;
        let view = self.view;
        for pixel in view.pixels(column, row).filter(|&(x, y)| Some(picture.pixel(x, y)) != due) {
            first_pixel.get_or_insert(pixel);
            self.mark(picture, pixel);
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

    /// The share of the cells that differ, in billionths. Stray pixels count as the cells that
    /// they would fill. The share is 0 only if nothing differs.
    pub(super) fn wrong_per_billion(&self) -> u64 {
        let stray_cells = self.stray_pixels.div_ceil(u64::from(self.view.scale).pow(2));
        ((self.wrong + stray_cells) * 1_000_000_000).div_ceil(self.cells)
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
        self.colours.iter().flatten().chain(&self.background).all(|colour| colour.is_plain())
    }

    /// The arguments of `nimsieve grid` that lay out the cells of a game as the picture does.
    pub fn arguments(&self, game: &Game) -> String {
        let game = shell_word(&game_name(&self.view.game_as_shown(game)));
        let mut arguments = format!("{game} {}", self.view.options());
        // A background that is not opaque shows the paper.
        let opaque = self.background.filter(|colour| colour.is_opaque()).map(Colour::rgb);
        if let Some(colour) = opaque.filter(|&colour| colour != WHITE) {
            arguments += &format!(" --background '{}'", Background(colour));
        }
        arguments
    }

    /// Whether the picture's columns are the rows that `nimsieve grid` would draw.
    pub fn has_upright_rows(&self) -> bool {
        self.view.twist == Twist::UprightRows
    }
}

/// Boyer and Moore's majority vote, so that one stray pixel does not set a value's colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Vote {
    leader: Option<Colour>,
    lead: u64,
}

impl Vote {
    /// The colour that most of some colours have, if one has the majority.
    pub fn among(colours: impl Iterator<Item = Colour>) -> Option<Colour> {
        let mut vote = Self::default();
        colours.for_each(|colour| vote.add(colour));
        vote.leader
    }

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
