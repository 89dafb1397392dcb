//! What a table should hold, and its true values at the places that it has.

use rayon::prelude::*;

use super::survey::{Run, Survey};
use crate::check::{Allowance, Fault};
use crate::error::Result;
use crate::nimhof::{Game, RowTiles, Window};
use crate::oeis::{Sequence, Terms, game_name};
use crate::read::claims::Place;
use crate::read::{Unreadable, malformed};

/// Runs of up to this many terms are computed side by side, this many at a time.
const SHORT: u64 = 64;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Subject {
    Terms(Sequence),
    /// A place's index is its y, or if the grid is `transposed` its x.
    Grid {
        game: Game,
        transposed: bool,
    },
}

/// Values with the key of the first.
type Chunks<'a> = Box<dyn Iterator<Item = Result<(u64, Vec<u128>), Unreadable>> + 'a>;

impl Subject {
    pub fn offset(&self) -> i64 {
        match self {
            Self::Terms(sequence) => sequence.offset() as i64,
            Self::Grid { .. } => 0,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Terms(Sequence::Places(game, 0)) => format!("the zeros of {}", game_name(game)),
            Self::Terms(Sequence::Places(game, value)) => {
                format!("the places of the value {value} in {}", game_name(game))
            }
            Self::Terms(sequence) => sequence.to_string(),
            Self::Grid { game, .. } => format!("the grid of {}", game_name(game)),
        }
    }

    /// A fault at a place, whose message goes on with `what`.
    pub fn fault(&self, place: Place, line: u64, what: &str) -> Fault {
        let mut fault = Fault { line: (line > 0).then_some(line), ..Fault::default() };
        let at = match *self {
            Self::Terms(_) => format!("index {}", fault.index.insert(place.index.to_string())),
            Self::Grid { transposed, .. } => {
                let (row, across) = (place.index as u32, place.across);
                let (x, y) = if transposed { (row, across) } else { (across, row) };
                (fault.x, fault.y) = (Some(x), Some(y));
                format!("x = {x}, y = {y}")
            }
        };
        fault.message =
            fault.line.map_or(format!("{at}{what}"), |line| format!("line {line}, {at}{what}"));
        fault
    }

    /// The subject with its piles exchanged, if that is another, and what the slip is called.
    pub fn mirrored(&self) -> Option<(Self, &'static str)> {
        let (mirrored, slip) = match self {
            Self::Terms(Sequence::Game(game)) => (
                Self::Terms(Sequence::Game(game.transposed())),
                "the antidiagonals are read in the other direction; the OEIS reads T(d,0), T(d-1,1), ..., T(0,d)",
            ),
            Self::Terms(Sequence::Line(game, line)) => {
                (Self::Terms(Sequence::Line(game.transposed(), *line)), "x and y are exchanged")
            }
            Self::Terms(Sequence::Places(game, value)) => {
                (Self::Terms(Sequence::Places(game.transposed(), *value)), "x and y are exchanged")
            }
            Self::Grid { game, transposed } if game.transposed() != *game => (
                Self::Grid { game: game.clone(), transposed: !transposed },
                "the table is transposed: x and y are exchanged",
            ),
            Self::Terms(_) | Self::Grid { .. } => return None,
        };
        (mirrored != *self).then_some((mirrored, slip))
    }

    /// The way to the true values at the places of a survey, `shift` further on.
    pub fn plan(&self, survey: &Survey, shift: i64) -> Result<Plan, Unreadable> {
        let shifted = |run: &Run| ((run.first + shift).max(self.offset()), run.last + shift);
        let runs = survey.runs.iter().map(shifted).filter(|(first, last)| first <= last);
        let mut runs: Vec<_> = runs.map(|(first, last)| (first as u64, last as u64)).collect();
        let (first, last) =
            (runs.first().map_or(0, |run| run.0), runs.last().map_or(0, |run| run.1));
        Ok(match self {
            Self::Terms(sequence) => {
                if last > sequence.max_index() {
                    malformed!(
                        "the index {last} is past the limit for {}; check an earlier part",
                        self.name()
                    );
                }
                // A game computes what lies between anyway.
                if sequence.game().is_some() && !runs.is_empty() {
                    runs = vec![(first, last)];
                }
                let work = runs
                    .iter()
                    .map(|&(first, last)| Terms::cpu_nanos(sequence, first..=last))
                    .sum();
                Plan {
                    work,
                    bytes: Terms::peak_bytes(sequence, last),
                    way: Way::Terms(sequence.clone(), runs),
                }
            }
            Self::Grid { game, transposed } => {
                let game = if *transposed { game.transposed() } else { game.clone() };
                let narrow = |index: u64| u32::try_from(index).unwrap_or(u32::MAX);
                let window =
                    Window::new(survey.across.0..=survey.across.1, narrow(first)..=narrow(last))?;
                let reach = window.bounding_grid();
                let bytes =
                    RowTiles::peak_bytes(&game, reach) + 64 * 16 * u64::from(window.size().width());
                Plan {
                    work: RowTiles::cpu_nanos(&game, reach),
                    bytes,
                    way: Way::Grid(game, window),
                }
            }
        })
    }
}

pub(super) struct Plan {
    /// In nanoseconds of one core.
    pub work: f64,
    bytes: u64,
    way: Way,
}

enum Way {
    Terms(Sequence, Vec<(u64, u64)>),
    Grid(Game, Window),
}

impl Plan {
    /// Counts its work and its memory against the allowance of a file of so many numbers.
    pub fn start<'a>(
        &'a self,
        allowance: &'a Allowance<'a>,
        numbers: u64,
    ) -> Result<Truth<'a>, Unreadable> {
        allowance.spend(self.work, numbers)?;
        (allowance.reserve)(self.bytes)?;
        let (chunks, origin, pitch): (Chunks<'a>, _, _) = match &self.way {
            Way::Terms(sequence, runs) => {
                let is_short =
                    |run: &(u64, u64)| run.1 - run.0 < SHORT && sequence.game().is_none();
                let groups = runs
                    .chunk_by(move |p, q| is_short(p) && is_short(q))
                    .flat_map(|group| group.chunks(SHORT as usize));
                let chunks = groups.flat_map(move |group| -> Chunks<'a> {
                    if !is_short(&group[0]) {
                        return self.stream(sequence, group[0], allowance, numbers);
                    }
                    let terms = |&(first, last): &(u64, u64)| {
                        Ok((first, sequence.terms(first..=last)?.flatten().collect()))
                    };
                    Box::new(group.par_iter().map(terms).collect::<Vec<_>>().into_iter())
                });
                (Box::new(chunks), 0, 1)
            }
            Way::Grid(game, window) => {
                let (mut tiles, width) =
                    (RowTiles::new(game, *window), u64::from(window.size().width()));
                let chunks = std::iter::from_fn(move || {
                    let tile = tiles.advance()?;
                    let values = tile.values().iter().map(|&value| value.into()).collect();
                    Some(
                        (allowance.reserve)(tiles.bytes())
                            .map(|()| (u64::from(tile.top()) * width, values))
                            .map_err(Into::into),
                    )
                });
                (Box::new(chunks), window.corner().0, width)
            }
        };
        Ok(Truth { chunks, origin, pitch, first: 0, values: Vec::new() })
    }

    fn stream<'a>(
        &self,
        sequence: &Sequence,
        (first, last): (u64, u64),
        allowance: &'a Allowance<'a>,
        numbers: u64,
    ) -> Chunks<'a> {
        let (mut terms, mut counted) = match sequence.terms(first..=last) {
            Ok(terms) => (terms, self.work),
            Err(error) => return Box::new(std::iter::once(Err(error.into()))),
        };
        Box::new(std::iter::from_fn(move || {
            let chunk = terms.advance()?;
            let more = (terms.projected_cpu_nanos().unwrap_or(0.0) - counted).max(0.0);
            counted += more;
            let afforded = allowance
                .spend(more, numbers)
                .and_then(|()| Ok((allowance.reserve)(terms.bytes())?));
            Some(afforded.map(|()| (chunk.first_index, chunk.terms)))
        }))
    }
}

/// The true values, for places that are asked for in order.
pub(super) struct Truth<'a> {
    chunks: Chunks<'a>,
    /// A place's key is `index * pitch + across - origin`.
    origin: u32,
    pitch: u64,
    first: u64,
    values: Vec<u128>,
}

impl Truth<'_> {
    pub fn at(&mut self, place: Place) -> Result<u128, Unreadable> {
        let key = (place.index as u64)
            .wrapping_mul(self.pitch)
            .wrapping_add(place.across.wrapping_sub(self.origin).into());
        loop {
            if let Some(&value) = self.values.get(key.wrapping_sub(self.first) as usize) {
                return Ok(value);
            }
            let Some(chunk) = self.chunks.next() else {
                malformed!("it changed while it was read; check it again");
            };
            (self.first, self.values) = chunk?;
        }
    }
}
