//! Compares a picture with a game's grid, knowing neither its colours nor its orientation.

mod view;

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::verdict::MAX_LISTED;
use super::{Allowance, Fault, Verdict};
use crate::count::{counted, grouped};
use crate::nimhof::{Game, RowTiles, Size};
use crate::oeis::game_name;
use crate::progress::Progress;
use crate::read::picture::{Colour, Picture};
use crate::read::provenance::Provenance;
use crate::read::{Unreadable, malformed};
use crate::render::ColorTable;
use view::{View, scales};

/// The side of the corner on which every view is tried first.
const TRIAL_SIDE: u64 = 256;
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
    listed: Vec<Fault>,
    /// Whether the colours are those of the picture's own command, whatever they are.
    is_as_recorded: bool,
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
        record: Option<&Provenance>,
        progress: &dyn Progress,
    ) -> Self {
        let (game, window, top) = (view.turn(game), view.part(part), view.cells.corner().1);
        let each_cell = |visit: &mut dyn FnMut(u32, u32, u32)| {
            for tile in RowTiles::new(&game, window) {
                for (row, values) in (tile.top() - top..).zip(tile.rows()) {
                    (0..).zip(values).for_each(|(column, &value)| visit(column, row, value));
                }
                progress.advance(tile.values().len() as u64);
            }
        };
        progress.begin("comparing", 2 * part.area());

        // Boyer and Moore's majority vote, so that one stray pixel does not set a value's colour.
        let reach = window.bounding_grid();
        let mut votes = vec![(None, 0u64); (reach.width() + reach.height()) as usize];
        each_cell(&mut |column, row, value| {
            let (leader, lead) = &mut votes[value as usize];
            for (x, y) in view.pixels(column, row) {
                let colour = Some(picture.pixel(x, y));
                *leader = if *lead == 0 { colour } else { *leader };
                *lead = if *leader == colour { *lead + 1 } else { *lead - 1 };
            }
        });

        let is_whole = part == view.cells.size();
        let colours: Vec<_> = votes.into_iter().map(|(leader, _)| leader).collect();
        let greatest = colours.iter().rposition(Option::is_some).unwrap_or(0);
        let is_as_recorded =
            record.map(|record| record.palette(greatest as u32)).is_some_and(|palette| {
                (0..).zip(&colours).all(|(value, colour)| {
                    colour.is_none_or(|colour: Colour| {
                        colour.is_plain() && Some(colour.rgb()) == palette.get(value)
                    })
                })
            });
        let mut reading = Self {
            view,
            colours,
            is_as_recorded,
            cells: part.area(),
            mismatches: 0,
            zeros_not_black: 0,
            listed: Vec::new(),
            marks: vec![0; if is_whole { picture.size.area().div_ceil(64) as usize } else { 0 }],
        };
        each_cell(&mut |column, row, value| reading.judge(picture, column, row, value));
        reading
    }

    fn judge(&mut self, picture: &Picture, column: u32, row: u32, value: u32) {
        let due = match value {
            _ if self.is_as_recorded => self.colours[value as usize],
            0 => Some(Colour::BLACK),
            _ => self.colours[value as usize].filter(|&colour| colour != Colour::BLACK),
        };
        let mut first = None;
        for (x, y) in
            self.view.pixels(column, row).filter(|&(x, y)| Some(picture.pixel(x, y)) != due)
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
        if self.listed.len() < MAX_LISTED {
            let (left, top) = self.view.cells.corner();
            let (x, y) = if self.view.transposed {
                (top + row, left + column)
            } else {
                (left + column, top + row)
            };
            let reason = match (value, due) {
                (0, Some(Colour::BLACK)) => "but zeros are black".into(),
                (_, Some(colour)) => format!("but {colour} elsewhere"),
                (_, None) => "but only zeros are black".into(),
            };
            let found = picture.pixel(pixel.0, pixel.1);
            let message = format!("T({x},{y}) = {value} is {found} at pixel {pixel:?}, {reason}");
            let (found, expected) = (Some(found.to_string()), due.map(|due| due.to_string()));
            self.listed.push(Fault {
                x: Some(x),
                y: Some(y),
                found,
                expected,
                message,
                ..Fault::default()
            });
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
        self.colours.iter().flatten().all(|colour| colour.is_plain())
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
    record: Option<&Provenance>,
    allowance: &Allowance<'_>,
) -> Result<(Verdict, Reading), Unreadable> {
    allowance.allow_for(picture.size.area());
    // Each reading goes through the cells twice, and as many are under way as there are threads.
    let afford = |views: &[View], side: u64| {
        let reaches = views.iter().map(|view| {
            (view.turn(game), view.part(view.cells.size().cropped(side)).bounding_grid())
        });
        let (work, bytes): (Vec<_>, Vec<_>) = reaches
            .map(|(game, reach)| {
                (RowTiles::cpu_nanos(&game, reach), RowTiles::peak_bytes(&game, reach))
            })
            .unzip();
        allowance.reserve(
            bytes.into_iter().max().unwrap_or(0)
                * views.len().min(rayon::current_num_threads()) as u64,
        )?;
        allowance.spend(2.0 * work.into_iter().sum::<f64>())
    };
    let read = |view: View, record| {
        afford(&[view], u64::MAX).map(|()| {
            Reading::new(picture, game, view, view.cells.size(), record, allowance.progress)
        })
    };
    let recorded = record.and_then(|record| View::recorded(picture, record));
    let mut best = recorded.map(|view| read(view, record)).transpose()?;

    if best.as_ref().is_none_or(|best| 100 * best.mismatches > best.cells) {
        // Any enlargement would explain a blank picture.
        let scales = if count_colours(picture, 2) == 1 { vec![1] } else { scales(picture) };
        let views =
            View::candidates(picture, record.map_or((0, 0), |record| record.corner), scales);
        afford(&views, TRIAL_SIDE)?;
        let trial = |view: &View| {
            Reading::new(picture, game, *view, view.cells.size().cropped(TRIAL_SIDE), None, &())
                .fault()
        };
        let faults: Vec<_> = views.par_iter().map(trial).collect();
        let least = faults.iter().copied().min();
        for (view, _) in views.into_iter().zip(faults).filter(|&(_, fault)| Some(fault) == least) {
            best = best.into_iter().chain([read(view, None)?]).min_by_key(Reading::fault);
            if best.as_ref().is_some_and(|best| best.mismatches == 0) {
                break;
            }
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
    let mut values_by_colour = HashMap::<Colour, usize>::new();
    reading.colours[1..]
        .iter()
        .flatten()
        .for_each(|&colour| *values_by_colour.entry(colour).or_default() += 1);
    let (colours, values) = (values_by_colour.len(), values_by_colour.values().sum::<usize>());
    let commonest = values_by_colour.values().copied().max().unwrap_or(0);
    let tells_apart =
        colours == values || (colours >= FEWEST_COLOURS && commonest * 10 <= values * 9);

    let (cells, wrong) = (counted(reading.cells, "cell"), reading.mismatches);
    let layout = format!("{width} x {height} pixels: {}", reading.view);
    let shades = format!(
        "{} for {} above zero",
        counted(colours as u64, "colour"),
        counted(values as u64, "value")
    );
    let is_telling = tells_apart && reading.cells > 1 && (in_picture > 1 || values == 0);
    let agrees = wrong == 0 && (reading.is_as_recorded || is_telling);
    let lines = if agrees {
        let is_black = reading.colours[0].is_none_or(|zero| zero == Colour::BLACK)
            && !values_by_colour.contains_key(&Colour::BLACK);
        let how =
            if is_black { "exactly the zeros black" } else { "in the colours that it records" };
        vec![format!("agrees with {name}: {cells} compared, {how}"), layout, shades]
    } else if in_picture == 1 {
        vec![format!(
            "differs from {name}: the picture is blank, {width} x {height} pixels of one colour"
        )]
    } else if wrong == 0 {
        let why = match colours {
            1 => "only the zeros are drawn, and they are right",
            _ => "no cell differs, but the colours hardly tell the values apart",
        };
        vec![format!("does not confirm {name}: {why}"), layout, shades]
    } else if (wrong > 3 && 5 * wrong > reading.cells && wrong > reading.zeros_not_black)
        || (10 * commonest > 9 * values && in_picture > 2 * colours + 8)
    {
        malformed!(
            "it is not a bare heatmap of {name}, as no orientation comes near: it has axes, shows another game, or was cropped or resampled; an exact check needs the original"
        );
    } else {
        let mut lines = vec![format!("differs from {name} in {} of {cells}", grouped(wrong))];
        lines.extend(
            (wrong == reading.zeros_not_black)
                .then(|| "only zeros differ, by not being black; every other cell fits".into()),
        );
        lines.extend([layout, counted(in_picture as u64, "colour")]);
        lines.into_iter().chain(reading.listed.iter().map(|fault| fault.message.clone())).collect()
    };
    let window = reading.view.window();
    Ok(Verdict {
        agrees,
        subject: name.into(),
        read_as: format!("a heatmap of {}", reading.view),
        compared: reading.cells,
        covered: format!("{cells}, the window {window}"),
        wrong,
        faults: reading.listed.clone(),
        lines,
        ..Verdict::default()
    })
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
