//! Compares a picture with a game's grid, knowing neither its colours nor its orientation.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::Verdict;
use super::view::View;
use crate::count::{counted, grouped};
use crate::format::picture::{Colour, Picture};
use crate::format::{Unreadable, malformed};
use crate::nimhof::{Game, RowTiles, Size, Window};
use crate::oeis::game_name;
use crate::progress::Progress;
use crate::render::ColorTable;

/// The side of the corner on which every view is tried first.
const TRIAL_SIDE: u64 = 256;
/// Mismatches that are listed.
const LISTED: usize = 5;
/// With fewer colours than this, a wrong value would too often have the right colour.
const FEWEST_COLOURS: usize = 8;

/// A picture read through one view.
pub(crate) struct Reading {
    view: View,
    /// The commonest colour of each value that occurs.
    colours: Vec<Option<Colour>>,
    cells: u64,
    mismatches: u64,
    /// How many of the mismatches are zeros.
    zeros_not_black: u64,
    listed: Vec<String>,
    /// A bit for each pixel of the picture that differs; empty in a trial.
    marks: Vec<u64>,
}

impl Reading {
    /// Reads the cells of `part`, a corner of the view.
    fn new(
        picture: &Picture,
        game: &Game,
        view: View,
        part: Size,
        progress: &dyn Progress,
    ) -> Self {
        let game = if view.transposed {
            game.transposed()
        } else {
            game.clone()
        };
        let (left, top) = view.cells.corner();
        let window = Window::new(
            left..=left + part.width() - 1,
            top..=top + part.height() - 1,
        );
        let window = window.expect("a part of a window is one");
        let each_cell = |visit: &mut dyn FnMut(u32, u32, u32)| {
            for tile in RowTiles::new(&game, window) {
                for (row, values) in (tile.top() - top..).zip(tile.rows()) {
                    (0..)
                        .zip(values)
                        .for_each(|(column, &value)| visit(column, row, value));
                }
                progress.advance(tile.values().len() as u64);
            }
        };
        progress.begin("comparing", 2 * part.area());

        // Boyer and Moore's majority vote, so that one stray pixel does not set a value's colour.
        let reach = window.reach();
        let mut votes = vec![(None, 0u64); (reach.width() + reach.height()) as usize];
        each_cell(&mut |column, row, value| {
            let (leader, lead) = &mut votes[value as usize];
            for (x, y) in view.pixels(column, row) {
                let colour = Some(picture.pixel(x, y));
                *leader = if *lead == 0 { colour } else { *leader };
                *lead = if *leader == colour {
                    *lead + 1
                } else {
                    *lead - 1
                };
            }
        });

        let is_whole = part == view.cells.size();
        let mut reading = Self {
            view,
            colours: votes.into_iter().map(|(leader, _)| leader).collect(),
            cells: part.area(),
            mismatches: 0,
            zeros_not_black: 0,
            listed: Vec::new(),
            marks: vec![
                0;
                if is_whole {
                    picture.size.area().div_ceil(64) as usize
                } else {
                    0
                }
            ],
        };
        each_cell(&mut |column, row, value| reading.judge(picture, column, row, value));
        reading
    }

    fn judge(&mut self, picture: &Picture, column: u32, row: u32, value: u32) {
        let due = match value {
            0 => Some(Colour::BLACK),
            _ => self.colours[value as usize].filter(|&colour| colour != Colour::BLACK),
        };
        let mut first = None;
        for (x, y) in self
            .view
            .pixels(column, row)
            .filter(|&(x, y)| Some(picture.pixel(x, y)) != due)
        {
            first.get_or_insert((x, y));
            let at = y as usize * picture.size.width() as usize + x as usize;
            if let Some(word) = self.marks.get_mut(at / 64) {
                *word |= 1 << (at % 64);
            }
        }
        let Some(pixel) = first else { return };
        self.mismatches += 1;
        self.zeros_not_black += u64::from(value == 0);
        if self.listed.len() < LISTED {
            let (left, top) = self.view.cells.corner();
            let (x, y) = if self.view.transposed {
                (top + row, left + column)
            } else {
                (left + column, top + row)
            };
            let due = match (value, due) {
                (0, _) => "but zeros are black".into(),
                (_, Some(colour)) => format!("but {colour} elsewhere"),
                (_, None) => "but only zeros are black".into(),
            };
            let found = picture.pixel(pixel.0, pixel.1);
            self.listed.push(format!(
                "T({x},{y}) = {value} is {found} at pixel {pixel:?}, {due}"
            ));
        }
    }

    /// The share of the cells that differ, in billionths.
    fn fault(&self) -> u64 {
        (self.mismatches * 1_000_000_000).div_ceil(self.cells)
    }

    pub fn is_marked(&self, pixel: usize) -> bool {
        self.marks[pixel / 64] >> (pixel % 64) & 1 == 1
    }

    pub fn colour_table(&self) -> ColorTable {
        (0..)
            .zip(&self.colours)
            .filter_map(|(value, colour)| Some((value, colour.as_ref()?.rgb())))
            .collect()
    }

    /// Whether nimsieve, which draws in opaque 8-bit colours, can draw these.
    pub fn is_plain(&self) -> bool {
        self.colours
            .iter()
            .flatten()
            .all(|colour| colour.is_plain())
    }

    /// The options of `nimsieve grid` that lay the cells out as the picture does.
    pub fn options(&self) -> String {
        self.view.options()
    }
}

/// The verdict, and the reading that suits the picture best.
pub(crate) fn compare(
    picture: &Picture,
    game: &Game,
    corner: (u32, u32),
    progress: &dyn Progress,
) -> Result<(Verdict, Reading), Unreadable> {
    let views = View::candidates(picture, corner);
    let trial = |view: &View| {
        Reading::new(
            picture,
            game,
            *view,
            view.cells.size().cropped(TRIAL_SIDE),
            &(),
        )
        .fault()
    };
    let faults: Vec<_> = views.par_iter().map(trial).collect();
    let least = faults.iter().copied().min();
    let mut best: Option<Reading> = None;
    for (view, _) in views
        .into_iter()
        .zip(faults)
        .filter(|&(_, fault)| Some(fault) == least)
    {
        let reading = Reading::new(picture, game, view, view.cells.size(), progress);
        let is_exact = reading.mismatches == 0;
        best = best.into_iter().chain([reading]).min_by_key(Reading::fault);
        if is_exact {
            break;
        }
    }
    let Some(reading) = best else {
        malformed!("its window is past the limit of a grid; check another picture");
    };
    Ok((judge(picture, &game_name(game), &reading)?, reading))
}

fn judge(picture: &Picture, name: &str, reading: &Reading) -> Result<Verdict, Unreadable> {
    let (width, height) = (picture.size.width(), picture.size.height());
    let in_picture = count_colours(picture, reading.colours.len() + 1);
    if in_picture == 1 {
        return Ok(Verdict::differs(format!(
            "differs from {name}: the picture is blank, {width} x {height} pixels of one colour"
        )));
    }
    let layout = format!("{width} x {height} pixels: {}", reading.view);
    if reading.mismatches > 0 {
        let is_mostly_wrong = reading.mismatches * 5 > reading.cells;
        // A grid has fewer values than its width and height together.
        if is_mostly_wrong && in_picture > reading.colours.len() {
            malformed!(
                "it has more colours than the grid has values, as a resampled picture or a screenshot does; an exact check needs the original"
            );
        }
        let summary = format!(
            "differs from {name} in {} of {}",
            grouped(reading.mismatches),
            counted(reading.cells, "cell")
        );
        let hint = "no orientation fits: it shows another game, or it was cropped or resampled; an exact check needs the original";
        let only_zeros = (reading.mismatches == reading.zeros_not_black)
            .then(|| "only zeros differ, by not being black; every other cell fits".into());
        let verdict = Verdict::differs(summary)
            .and(only_zeros)
            .and([layout, counted(in_picture as u64, "colour")]);
        return Ok(verdict
            .and(reading.listed.clone())
            .and(is_mostly_wrong.then(|| hint.into())));
    }

    let mut values_by_colour = HashMap::<Colour, usize>::new();
    reading.colours[1..]
        .iter()
        .flatten()
        .for_each(|&colour| *values_by_colour.entry(colour).or_default() += 1);
    let (colours, values) = (
        values_by_colour.len(),
        values_by_colour.values().sum::<usize>(),
    );
    let commonest = values_by_colour.values().copied().max().unwrap_or(0);
    let shades = format!(
        "{} for {} above zero",
        counted(colours as u64, "colour"),
        counted(values as u64, "value")
    );
    let verdict = if colours == values
        || (colours >= FEWEST_COLOURS && commonest * 10 <= values * 9)
    {
        Verdict::agrees(format!(
            "agrees with {name}: {} compared, exactly the zeros black",
            counted(reading.cells, "cell")
        ))
    } else if colours == 1 {
        Verdict::differs(format!(
            "does not confirm {name}: only the zeros are drawn, and they are right"
        ))
    } else {
        Verdict::differs(format!(
            "does not confirm {name}: no cell differs, but the colours hardly tell the values apart"
        ))
    };
    Ok(verdict.and([layout, shades]))
}

/// The number of colours, counted no further than a row past `enough`.
fn count_colours(picture: &Picture, enough: usize) -> usize {
    let mut colours = HashSet::new();
    for y in 0..picture.size.height() {
        colours.extend((0..picture.size.width()).map(|x| picture.pixel(x, y)));
        if colours.len() >= enough {
            break;
        }
    }
    colours.len()
}
