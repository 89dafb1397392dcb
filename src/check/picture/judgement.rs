//! Judges the best [`Reading`] of a picture as a [`PictureFinding`], and makes the verdict from it.

use std::collections::HashMap;

use super::reading::{Reading, WrongCell};
use crate::check::options::Strictness;
use crate::check::verdict::EXCHANGED;
use crate::check::{Conclusion, Fault, Verdict};
use crate::count::{counted, grouped};
use crate::nimhof::Game;
use crate::oeis::game_name;
use crate::read::picture::{Colour, Picture};
use crate::read::{Unreadable, malformed};

/// The fewest colours that tell values apart, unless each value has its own. With fewer, a wrong
/// value would too often have the right colour.
const MIN_COLOURS: usize = 8;
/// The most tenths of the values that may share one colour. With more, a wrong value would too
/// often have the right colour.
const MAX_TENTHS_IN_ONE_COLOUR: usize = 9;

/// The fewest cells that a picture of the game has for each cell that differs. A bug in a program
/// spoils fewer cells than that, and another game or a crop spoils more.
const MIN_CELLS_PER_FAULT: u64 = 5;
/// The number of cells that may differ in a picture of any size, as a tiny picture has few cells to
/// spare.
const MAX_FAULTS_OF_TINY_PICTURE: u64 = 3;

enum PictureFinding {
    Agrees,
    /// The whole picture has one colour.
    Blank,
    /// No cell differs, but all cells that are not zeros have one colour.
    OnlyZeros,
    /// No cell differs, but the colours are too few to show a wrong value.
    FewColours,
    WrongCells,
    /// No cell differs, but some pixels around the cells are not background.
    StrayPixels,
}

/// Whether all wrong cells of a picture are found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WrongCount {
    Exact,
    /// A wrong cell may be hidden, as the colours are not known, or some values share one.
    AtLeast,
}

/// How the values above zero are coloured.
struct Colouring {
    values: usize,
    colours: usize,
    /// The most values that share one colour.
    most_in_one_colour: usize,
    has_black: bool,
}

impl Colouring {
    fn of(reading: &Reading) -> Self {
        let mut values_by_colour = HashMap::<Colour, usize>::new();
        for &colour in reading.colours[1..].iter().flatten() {
            *values_by_colour.entry(colour).or_default() += 1;
        }
        Self {
            values: values_by_colour.values().sum(),
            colours: values_by_colour.len(),
            most_in_one_colour: values_by_colour.values().copied().max().unwrap_or(0),
            has_black: values_by_colour.contains_key(&Colour::BLACK),
        }
    }

    fn is_mostly_one_colour(&self) -> bool {
        10 * self.most_in_one_colour > MAX_TENTHS_IN_ONE_COLOUR * self.values
    }

    fn tells_values_apart(&self) -> bool {
        self.colours == self.values || (self.colours >= MIN_COLOURS && !self.is_mostly_one_colour())
    }
}

/// The number of colours in a picture. Counting may stop once they far outnumber the values of the
/// reading.
fn count_colours(picture: &Picture, reading: &Reading) -> usize {
    picture.count_colours(2 * reading.colours.len() + MIN_COLOURS + 1)
}

/// Refuses a picture that is not a heatmap of the game at all, even in its best reading.
pub(super) fn require_heatmap_of(
    game: &Game,
    picture: &Picture,
    best: &Reading,
) -> Result<(), Unreadable> {
    let Reading { cells, wrong, wrong_zeros, .. } = *best;
    if wrong == 0 {
        return Ok(());
    }
    let colouring = Colouring::of(best);
    let picture_colours = count_colours(picture, best);
    let is_mostly_wrong = wrong > MAX_FAULTS_OF_TINY_PICTURE
        && MIN_CELLS_PER_FAULT * wrong > cells
        && wrong > wrong_zeros;
    // In a figure with wide margins, most values get the colour of the paper.
    let has_margins =
        colouring.is_mostly_one_colour() && picture_colours > 2 * colouring.colours + MIN_COLOURS;
    if picture_colours > 1 && (is_mostly_wrong || has_margins) {
        malformed!(
            "it is not a bare heatmap of {}, as no orientation comes near: it has axes, shows another game, or was cropped or resampled; an exact check needs the original",
            game_name(game)
        );
    }
    Ok(())
}

fn find(reading: &Reading, colouring: &Colouring, picture_colours: usize) -> PictureFinding {
    let is_blank = picture_colours == 1;
    // Some games have nothing but zeros near the origin.
    let is_telling =
        colouring.tells_values_apart() && reading.cells > 1 && (!is_blank || colouring.values == 0);
    match reading.wrong {
        0 if reading.stray_pixels > 0 => PictureFinding::StrayPixels,
        0 if reading.are_colours_recorded || is_telling => PictureFinding::Agrees,
        _ if is_blank => PictureFinding::Blank,
        0 if colouring.colours == 1 => PictureFinding::OnlyZeros,
        0 => PictureFinding::FewColours,
        _ => PictureFinding::WrongCells,
    }
}

pub(super) fn verdict(
    picture: &Picture,
    game: &Game,
    reading: &Reading,
    count: WrongCount,
    strictness: Strictness,
) -> Verdict {
    let colouring = Colouring::of(reading);
    let picture_colours = count_colours(picture, reading);
    let finding = find(reading, &colouring, picture_colours);
    let may_be_more_wrong = reading.wrong > 0 && count == WrongCount::AtLeast;
    let is_exchanged = reading.view.exchanges_axes() && !reading.is_view_recorded;
    let is_refused = is_exchanged && strictness == Strictness::Strict;

    let name = game_name(game);
    let cells = counted(reading.cells, "cell");
    let pixels = format!("{} x {} pixels", picture.size.width(), picture.size.height());
    let layout = format!("{pixels}: {}", reading.view);
    let shades = format!(
        "{} for {} above zero",
        counted(colouring.colours as u64, "colour"),
        counted(colouring.values as u64, "value")
    );
    let wrong_cells = reading.first_wrong.iter().map(|cell| fault(cell, reading));
    let faults: Vec<_> = wrong_cells.chain(stray_fault(picture, reading)).collect();
    let mut lines = match finding {
        PictureFinding::Agrees if is_refused => {
            vec![format!("differs from {name} in its orientation alone"), layout, shades]
        }
        PictureFinding::Agrees => {
            let is_black =
                reading.colours[0].is_none_or(|zero| zero == Colour::BLACK) && !colouring.has_black;
            let how = if is_black {
                "exactly the zeros black"
            } else if reading.are_colours_recorded {
                "in the colours that it records"
            } else {
                "each value in one colour"
            };
            vec![format!("agrees with {name}: {cells} compared, {how}"), layout, shades]
        }
        PictureFinding::Blank => {
            vec![format!("differs from {name}: the picture is blank, {pixels} of one colour")]
        }
        PictureFinding::OnlyZeros => vec![
            format!("does not confirm {name}: only the zeros are drawn, and they are right"),
            layout,
            shades,
        ],
        PictureFinding::FewColours => vec![
            format!(
                "does not confirm {name}: no cell differs, but the colours hardly tell the values apart"
            ),
            layout,
            shades,
        ],
        PictureFinding::StrayPixels => vec![
            format!("differs from {name} outside its {cells}, of which none differs"),
            layout,
            faults[0].message.clone(),
        ],
        PictureFinding::WrongCells => {
            let at_least = if may_be_more_wrong { "at least " } else { "" };
            let wrong = grouped(reading.wrong);
            let mut lines = vec![format!("differs from {name} in {at_least}{wrong} of {cells}")];
            if reading.wrong == reading.wrong_zeros {
                lines.push("only zeros differ, by not being black; every other cell fits".into());
            }
            lines.extend([layout, counted(picture_colours as u64, "colour")]);
            lines.extend(faults.iter().map(|fault| fault.message.clone()));
            lines
        }
    };
    if is_exchanged && !matches!(finding, PictureFinding::Blank) {
        lines[0] += &format!("; {EXCHANGED}");
    }
    let exchange = is_refused.then(|| Fault { message: EXCHANGED.into(), ..Fault::default() });
    let conclusion = match finding {
        PictureFinding::Agrees if is_refused => Conclusion::NotStrict,
        PictureFinding::Agrees => Conclusion::Agrees,
        PictureFinding::OnlyZeros | PictureFinding::FewColours => Conclusion::Unconfirmed,
        PictureFinding::StrayPixels => Conclusion::Misplaced,
        PictureFinding::Blank | PictureFinding::WrongCells => Conclusion::Wrong,
    };
    Verdict {
        subject: name,
        read_as: format!("a heatmap of {}", reading.view),
        compared: reading.cells,
        covered: format!("{cells}, {}", reading.view.coverage()),
        wrong: reading.wrong,
        may_be_more_wrong,
        faults: faults.into_iter().chain(exchange).collect(),
        lines,
        ..Verdict::new(conclusion)
    }
}

/// The fault of the pixels that are neither cells nor background, if there are any.
fn stray_fault(picture: &Picture, reading: &Reading) -> Option<Fault> {
    let (pixel, background) = reading.first_stray.zip(reading.background)?;
    let found = picture.pixel(pixel.0, pixel.1);
    Some(Fault {
        found: Some(found.to_string()),
        expected: Some(background.to_string()),
        message: format!(
            "the background is {background} but for {}, first {found} at pixel {pixel:?}",
            counted(reading.stray_pixels, "pixel")
        ),
        ..Fault::default()
    })
}

fn fault(cell: &WrongCell, reading: &Reading) -> Fault {
    let WrongCell { x, y, value, pixel, found, due } = *cell;
    let reason = match (value, due) {
        (0, Some(Colour::BLACK)) => "but zeros are black".into(),
        (_, Some(colour)) if reading.are_colours_recorded => format!("but its colour is {colour}"),
        (_, None) if reading.are_colours_recorded => "but that value has no colour".into(),
        (_, Some(colour)) => format!("but {colour} elsewhere"),
        (_, None) => "but only zeros are black".into(),
    };
    Fault {
        x: Some(x),
        y: Some(y),
        found: Some(found.to_string()),
        expected: due.map(|due| due.to_string()),
        message: format!("T({x},{y}) = {value} is {found} at pixel {pixel:?}, {reason}"),
        ..Fault::default()
    }
}
