//! The true values at the places that a table has.
//!
//! A [`Plan`] says what the values cost before any is computed. Its [`Truth`] then streams them.

use std::iter::{empty, from_fn, once};
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::subject::Subject;
use super::survey::Survey;
use crate::check::Allowance;
use crate::mancala::Board;
use crate::nimhof::{Game, Region, RowOrder, RowTiles, RowsOf, Window, saturated};
use crate::oeis::{Chunk, Sequence, Terms};
use crate::read::claim::ClaimPlace;
use crate::read::{Unreadable, malformed};

/// The fewest terms of a range that is streamed. A shorter range is too short to share between
/// threads, so such ranges are computed side by side instead.
const MIN_STREAMED_TERMS: u64 = 64;
/// The number of short ranges that are computed at a time: enough for all threads.
const RANGES_AT_ONCE: usize = 64;

/// The memory for each column of a grid: two row-tiles of 32 rows, as 16-byte terms.
const BYTES_PER_COLUMN: u64 = 2 * 32 * 16;

/// The terms of a sequence, or the cells of a window counted row by row.
type Chunks<'a> = Box<dyn Iterator<Item = Result<Chunk, Unreadable>> + 'a>;

pub(super) struct Plan {
    cpu_nanos: f64,
    peak_bytes: u64,
    values: PlannedValues,
}

enum PlannedValues {
    Terms(Sequence, Vec<RangeInclusive<u64>>),
    /// A rectangle of a game's grid, and the number that is added to each value.
    Grid(Game, RowOrder, u32),
    /// Boards, for which no values are streamed, as a board has no single value.
    Boards,
}

impl Plan {
    /// The plan for the places of a survey.
    pub fn new(subject: &Subject, survey: &Survey) -> Result<Self, Unreadable> {
        match (subject, subject.grid_as_read()) {
            (Subject::Terms(sequence), _) => {
                Self::of_terms(sequence, survey.runs.iter().map(|run| run.first..=run.last))
            }
            (_, Some((game, added, rows_of))) => Self::of_grid(game, added, rows_of, survey),
            (_, None) => Self::of_boards(survey),
        }
    }

    /// The plan for some rising ranges of a sequence's indices. Indices before the offset are left
    /// out.
    pub fn of_terms(
        sequence: &Sequence,
        ranges: impl Iterator<Item = RangeInclusive<i64>>,
    ) -> Result<Self, Unreadable> {
        let offset = sequence.offset() as i64;
        let ranges = ranges.filter(|range| *range.end() >= offset);
        let mut ranges: Vec<_> =
            ranges.map(|range| offset.max(*range.start()) as u64..=*range.end() as u64).collect();
        let last = ranges.last().map_or(0, |range| *range.end());
        if !sequence.reaches(last) {
            malformed!("the index {last} is past the limit for {sequence}; check an earlier part");
        }
        // A game computes the terms between the ranges anyway.
        if let (Some(_), Some(first)) = (sequence.game(), ranges.first()) {
            ranges = vec![*first.start()..=last];
        }
        Ok(Self {
            cpu_nanos: ranges.iter().map(|range| Terms::cpu_nanos(sequence, range.clone())).sum(),
            peak_bytes: Terms::fixed_bytes(sequence, last)
                .saturating_add(Terms::scan_bytes(sequence, last).likely),
            values: PlannedValues::Terms(sequence.clone(), ranges),
        })
    }

    fn of_boards(survey: &Survey) -> Result<Self, Unreadable> {
        let most_stones = u64::try_from(*survey.indices().end()).unwrap_or(0);
        Board::require_stones(most_stones)?;
        let holes = Board::hole_count(most_stones);
        Ok(Self {
            cpu_nanos: Board::NANOS_PER_HOLE * holes as f64 * survey.places as f64,
            peak_bytes: 2 * size_of::<u32>() as u64 * holes,
            values: PlannedValues::Boards,
        })
    }

    fn of_grid(
        game: &Game,
        added: u32,
        rows_of: RowsOf,
        survey: &Survey,
    ) -> Result<Self, Unreadable> {
        let (first, last) = survey.indices().into_inner();
        let Ok(as_read) = Window::new(saturated(first)..=saturated(last), survey.rows()) else {
            malformed!(
                "it reaches past the limit of a grid, 10^6 a side and 10^10 cells; check an earlier part"
            );
        };
        let window = if rows_of == RowsOf::Grid { as_read } else { as_read.transposed() };
        let order = Region::from(window).by(rows_of);
        let estimate = RowTiles::estimate(game, order)?;
        Ok(Self {
            cpu_nanos: estimate.cpu_nanos,
            peak_bytes: estimate.bytes.likely
                + BYTES_PER_COLUMN * u64::from(as_read.size().width()),
            values: PlannedValues::Grid(game.clone(), order, added),
        })
    }

    /// Starts to stream the true values, and charges the plan's work and memory to the allowance.
    pub fn start<'a>(&'a self, allowance: &'a Allowance<'a>) -> Result<Truth<'a>, Unreadable> {
        allowance.spend(self.cpu_nanos)?;
        allowance.reserve(self.peak_bytes)?;
        let chunk = Chunk { first_index: 0, terms: Vec::new() };
        Ok(match &self.values {
            PlannedValues::Terms(sequence, ranges) => Truth {
                chunks: self.terms(sequence, ranges, allowance),
                chunk,
                corner: ClaimPlace::default(),
                width: 0,
            },
            PlannedValues::Boards => {
                Truth { chunks: Box::new(empty()), chunk, corner: ClaimPlace::default(), width: 0 }
            }
            &PlannedValues::Grid(ref game, order, added) => {
                let row = *order.rows().start();
                Truth {
                    chunks: cells(game, order, added, allowance),
                    chunk,
                    corner: ClaimPlace { row, index: (*order.columns(row).start()).into() },
                    width: order.row_length(row) as u64,
                }
            }
        })
    }

    fn terms<'a>(
        &'a self,
        sequence: &'a Sequence,
        ranges: &'a [RangeInclusive<u64>],
        allowance: &'a Allowance<'a>,
    ) -> Chunks<'a> {
        // A game's work lies in the terms before a range, however short that is.
        let is_short = move |range: &RangeInclusive<u64>| {
            range.end() - range.start() < MIN_STREAMED_TERMS && sequence.game().is_none()
        };
        let whole = move |range: &RangeInclusive<u64>| {
            let terms = sequence.terms(range.clone())?.collect::<Result<_, _>>()?;
            Ok(Chunk { first_index: *range.start(), terms })
        };
        let groups = ranges.chunk_by(move |one, next| is_short(one) && is_short(next));
        Box::new(groups.flat_map(|group| group.chunks(RANGES_AT_ONCE)).flat_map(move |group| {
            match group {
                [long] if !is_short(long) => self.stream(sequence, long.clone(), allowance),
                short => Box::new(short.par_iter().map(whole).collect::<Vec<_>>().into_iter()),
            }
        }))
    }

    /// Streams the terms of one range. The cost of some sequences is known only as they run, so it
    /// is charged again after each chunk.
    fn stream<'a>(
        &self,
        sequence: &Sequence,
        range: RangeInclusive<u64>,
        allowance: &'a Allowance<'a>,
    ) -> Chunks<'a> {
        let mut terms = match sequence.terms(range) {
            Ok(terms) => terms,
            Err(error) => return Box::new(once(Err(error.into()))),
        };
        let mut counted_nanos = self.cpu_nanos;
        Box::new(from_fn(move || {
            let chunk = match terms.advance().transpose()? {
                Ok(chunk) => chunk,
                Err(error) => return Some(Err(error.into())),
            };
            let more_nanos = (terms.projected_cpu_nanos().unwrap_or(0.0) - counted_nanos).max(0.0);
            counted_nanos += more_nanos;
            Some(
                allowance
                    .spend(more_nanos)
                    .and_then(|()| allowance.reserve(terms.bytes()))
                    .map(|()| chunk),
            )
        }))
    }
}

fn cells<'a>(game: &Game, order: RowOrder, added: u32, allowance: &'a Allowance<'a>) -> Chunks<'a> {
    let mut cells_done = 0;
    Box::new(allowance.watch(1).tiles(game, order).map(move |tile| {
        let tile = tile?;
        let first_index = cells_done;
        cells_done += tile.values().len() as u64;
        let terms = tile.values().iter().map(|&value| (value + added).into()).collect();
        Ok(Chunk { first_index, terms })
    }))
}

/// The true values, for places that are asked for in order.
pub(super) struct Truth<'a> {
    chunks: Chunks<'a>,
    chunk: Chunk,
    /// The first place of a window. `width` is the length of its rows. Both are 0 for a sequence.
    corner: ClaimPlace,
    width: u64,
}

impl Truth<'_> {
    #[inline]
    pub fn at(&mut self, place: ClaimPlace) -> Result<u128, Unreadable> {
        let key = (u64::from(place.row.abs_diff(self.corner.row)) * self.width)
            .wrapping_add((place.index - self.corner.index) as u64);
        loop {
            if let Some(&value) =
                self.chunk.terms.get(key.wrapping_sub(self.chunk.first_index) as usize)
            {
                return Ok(value);
            }
            let Some(chunk) = self.chunks.next() else {
                malformed!("it changed while it was read; check it again");
            };
            self.chunk = chunk?;
        }
    }
}
