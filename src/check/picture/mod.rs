//! Compares a picture with a game's grid, knowing not its colours, its shape or its orientation.
//!
//! Each [`view`] lays the pixels over the cells in one way, and [`candidates`] lists the likely
//! ones. A [`reading`] takes the picture through a view and counts the cells that differ. This
//! module finds the best reading, and [`judgement`] says what it shows.

mod candidates;
mod judgement;
pub(crate) mod provenance;
mod reading;
mod view;

use rayon::prelude::*;

use self::candidates::{likely_views, recorded_view};
use self::judgement::WrongCount;
use self::provenance::Provenance;
use self::reading::Colours;
pub(crate) use self::reading::Reading;
use self::view::PixelView;
use super::names::known_subjects;
use super::options::subject_flag;
use super::{Allowance, Checker, Verdict};
use crate::nimhof::{Game, RowOrder, RowTiles};
use crate::oeis::{Sequence, game_name};
use crate::read::options::LayoutOptions;
use crate::read::picture::{Picture, Png};
use crate::read::{Unreadable, malformed};

/// The side of the part at the origin, in cells, on which every view is tried first. Orientations
/// differ well within it, and it takes about a millisecond.
const TRIAL_SIDE: u64 = 256;

/// The fewest cells for each one that differs at which the view that a picture records is believed.
/// With more wrong, an editor may have turned the picture and kept its metadata.
const CELLS_PER_RECORDED_FAULT: u64 = 100;

/// The fewest cells for each one in a wrong colour at which the colours that a picture records are
/// believed. With more wrong, an editor may have changed the colours and kept the metadata.
const CELLS_PER_RECOLOURED: u64 = 5;

/// The nanoseconds that the search for a picture's game may take, as the user waits for a refusal.
const ADVICE_NANOS: f64 = 3e9;

/// A picture that has been compared with its game.
pub(crate) struct ComparedPicture {
    pub picture: Picture,
    pub game: Game,
    /// The reading that suits the picture best.
    pub reading: Reading,
}

pub(super) fn check(checker: &Checker<'_>) -> Result<(Verdict, ComparedPicture), Unreadable> {
    let Checker { source, options, allowance, commands, .. } = *checker;
    if options.view.is_some() || options.layout != LayoutOptions::default() {
        malformed!("a view or a layout is for a table, and this is a picture; drop such options");
    }
    let png = Png::open(source)?;
    let provenance = commands.provenance(&png.info)?;
    let recorded_game =
        provenance.as_ref().map(|provenance| Sequence::from(provenance.game.clone()));
    let clues = checker.clues(recorded_game);
    let game = options.named(&clues).and_then(|(named, _)| match named.as_game() {
        Some(game) => Ok(game.clone()),
        None => malformed!("it shows a grid, but {named} is not a game; name the game with --as"),
    });
    // Hold memory for the pixels, and for three readings, which each have a bit for each pixel.
    allowance.hold(png.info.bytes + 3 * png.info.size.area() / 8)?;
    let picture = png.decode()?;
    allowance.allow_for(picture.size.area());

    let game = game.map_err(|fault| match options.subject {
        Some(_) => fault,
        None => with_advice(fault, &picture, provenance.as_ref(), clues.mentioned(), allowance),
    })?;
    let search = ViewSearch { picture: &picture, game: &game, allowance };
    let best = search.best_reading(provenance.as_ref())?;
    judgement::require_heatmap_of(&game, &picture, &best)?;
    let recounted = provenance.as_ref().map(|provenance| search.recount(&best, provenance));
    let reading = recounted.transpose()?.flatten().unwrap_or(best);
    // Another game may have another value in a cell, and the same colour.
    let is_of_game = provenance.is_some_and(|provenance| provenance.game == game);
    let count = if reading.are_colours_recorded && (is_of_game || reading.has_distinct_colours()) {
        WrongCount::Exact
    } else {
        WrongCount::AtLeast
    };
    let verdict = judgement::verdict(&picture, &game, &reading, count, checker.strictness);
    Ok((verdict, ComparedPicture { picture, game, reading }))
}

/// Adds to the fault of a picture that names no game the `--as` of the game that fits it best, if
/// one does. The games that the picture's name has `mentioned` are tried first.
fn with_advice(
    fault: Unreadable,
    picture: &Picture,
    provenance: Option<&Provenance>,
    mentioned: Vec<Sequence>,
    allowance: &Allowance<'_>,
) -> Unreadable {
    let wrong_cells = |subject: &Sequence, allowance: &Allowance<'_>| {
        let game = subject.as_game()?;
        let best = ViewSearch { picture, game, allowance }.best_reading(provenance).ok()?;
        judgement::require_heatmap_of(game, picture, &best).ok().map(|()| best.wrong)
    };
    let best_of = |subjects: Vec<Sequence>, allowance: &Allowance<'_>| {
        let fit = |subject: Sequence| Some((wrong_cells(&subject, allowance)?, subject));
        subjects.into_iter().filter_map(fit).min_by_key(|&(wrong, _)| wrong)
    };
    let of_any = || best_of(known_subjects().collect(), &allowance.for_trial(ADVICE_NANOS));
    match best_of(mentioned, allowance).or_else(of_any) {
        Some((_, game)) => {
            Unreadable::Advised { cause: fault.to_string(), options: subject_flag(&game) }
        }
        None => fault,
    }
}

struct ViewSearch<'a> {
    picture: &'a Picture,
    game: &'a Game,
    allowance: &'a Allowance<'a>,
}

impl ViewSearch<'_> {
    /// The reading in the view that the picture records, if it is nearly right, or else the best
    /// reading in any view.
    fn best_reading(&self, provenance: Option<&Provenance>) -> Result<Reading, Unreadable> {
        let read_as_recorded = |provenance| {
            let view = recorded_view(self.picture, self.game, provenance)?;
            Some(self.read(view, Colours::CommonestAsRecorded(provenance)))
        };
        let recorded = provenance.and_then(read_as_recorded).transpose()?;
        match recorded {
            Some(reading) if CELLS_PER_RECORDED_FAULT * reading.wrong <= reading.cells => {
                Ok(reading)
            }
            recorded => self.best(provenance, recorded),
        }
    }

    /// Reads the picture again in the colours that it records, which finds every wrong cell.
    /// Returns `None` if `best` has those colours already or is right in another view, or if the
    /// picture has been recoloured.
    fn recount(
        &self,
        best: &Reading,
        provenance: &Provenance,
    ) -> Result<Option<Reading>, Unreadable> {
        let is_settled = best.are_colours_recorded || (best.wrong == 0 && !best.is_view_recorded);
        let Some(view) = recorded_view(self.picture, self.game, provenance).filter(|_| !is_settled)
        else {
            return Ok(None);
        };
        // The colours run up to the greatest value of the game that was drawn.
        let drawn = ViewSearch { game: &provenance.game, ..*self };
        drawn.afford(&[view], u64::MAX)?;
        let mut greatest = 0;
        for tile in self.allowance.watch(1).tiles(drawn.game, view.arrangement.order) {
            greatest = greatest.max(tile?.summary().max);
        }
        let palette = provenance.palette(greatest);
        let as_drawn = drawn.read(view, Colours::Recorded(&palette))?;
        if CELLS_PER_RECOLOURED * as_drawn.wrong > as_drawn.cells {
            Ok(None)
        } else if drawn.game == self.game {
            Ok(Some(as_drawn))
        } else {
            drop(as_drawn);
            self.read(view, Colours::Recorded(&palette)).map(Some)
        }
    }

    /// Tries all likely views, and returns the best reading, or `best` if none beats it.
    fn best(
        &self,
        provenance: Option<&Provenance>,
        mut best: Option<Reading>,
    ) -> Result<Reading, Unreadable> {
        let Self { picture, game, .. } = *self;
        let views = likely_views(picture, game, provenance);
        self.afford(&views, TRIAL_SIDE)?;
        let watch = self.allowance.watch(side_by_side(&views));
        let try_out = |view: &PixelView| {
            let part = view.arrangement.region().cropped(TRIAL_SIDE);
            let reading = Reading::new(picture, game, *view, part, Colours::Commonest, &(), watch)?;
            Ok(reading.wrong_per_billion())
        };
        let trials: Vec<_> = views.par_iter().map(try_out).collect::<Result<_, Unreadable>>()?;
        let fewest = trials.iter().copied().min();
        for (view, _) in views.into_iter().zip(trials).filter(|&(_, trial)| Some(trial) == fewest) {
            best = best
                .into_iter()
                .chain([self.read(view, Colours::Commonest)?])
                .min_by_key(Reading::wrong_per_billion);
            if best.as_ref().is_some_and(|best| best.wrong_per_billion() == 0) {
                break;
            }
        }
        match best {
            Some(reading) => Ok(reading),
            None => {
                malformed!(
                    "its size and its outline fit no picture of {}; check a bare heatmap of that game",
                    game_name(game)
                )
            }
        }
    }

    fn read(&self, view: PixelView, colours: Colours<'_>) -> Result<Reading, Unreadable> {
        self.afford(&[view], u64::MAX)?;
        Reading::new(
            self.picture,
            self.game,
            view,
            view.arrangement.region(),
            colours,
            self.allowance.progress,
            self.allowance.watch(1),
        )
    }

    /// Charges the allowance for reading some views in parallel, each up to `side` cells from its
    /// origin.
    fn afford(&self, views: &[PixelView], side: u64) -> Result<(), Unreadable> {
        let mut cpu_nanos = 0.0;
        let mut peak_bytes = 0;
        for view in views {
            let game = view.game_as_shown(self.game);
            let RowOrder { region, rows_of } = view.arrangement.order;
            let estimate = RowTiles::estimate(&game, region.cropped(side).by(rows_of))?;
            // A reading goes through its cells twice.
            cpu_nanos += 2.0 * estimate.cpu_nanos;
            peak_bytes = peak_bytes.max(estimate.bytes.likely);
        }
        self.allowance.reserve(peak_bytes * side_by_side(views) as u64)?;
        self.allowance.spend(cpu_nanos)
    }
}

/// How many of some views are read at the same time.
fn side_by_side(views: &[PixelView]) -> usize {
    views.len().min(rayon::current_num_threads())
}
