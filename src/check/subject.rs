//! What a file of terms should hold, and how far that is checked.

use super::survey::Survey;
use crate::count::{grouped, limit};
use crate::format::{Unreadable, malformed};
use crate::mancala;
use crate::nimhof::{Game, RowTiles, Window, Zeros};
use crate::oeis::{Sequence, Terms, game_name};

/// The most steps to spend on a file's f(k): a minute or two.
const MOST_WORK: u128 = 100_000_000_000;
/// The farthest that a wrong offset is looked for.
pub(super) const MOST_SHIFT: i128 = 10;

/// What a file should hold.
#[derive(Clone)]
pub(crate) enum Subject {
    Sequence(Sequence),
    /// The zeros' y by x.
    Zeros(Game),
    /// Rows of `width` values from x = `left`, by y.
    Grid {
        game: Game,
        left: u32,
        width: u32,
    },
}

type Values = Box<dyn Iterator<Item = u128>>;

impl Subject {
    pub fn offset(&self) -> i128 {
        match self {
            Self::Sequence(sequence) => sequence.offset().into(),
            _ => 0,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Sequence(sequence) => sequence.to_string(),
            Self::Zeros(game) => format!("the zeros of {}", game_name(game)),
            Self::Grid { game, .. } => format!("the grid of {}", game_name(game)),
        }
    }

    /// The last index that is checked. Each takes up to a minute or so.
    fn last_index(&self) -> u64 {
        match self {
            Self::Sequence(Sequence::Game(_)) => 1_000_000_000,
            Self::Sequence(_) => 1_000_000_000_000_000,
            Self::Zeros(_) => 100_000_000,
            Self::Grid { left, width, .. } => {
                ((1 << 31) / u64::from(left + width)).min(1_000_000) - 1
            }
        }
    }

    /// The memory that a check takes, once it is known to be within the limits.
    pub fn estimate(&self, survey: &Survey) -> Result<u64, Unreadable> {
        let last = survey
            .samples
            .last()
            .map_or(survey.last(), |&k| k.into())
            .max(1) as u64;
        if last > self.last_index() {
            let (name, most) = (self.name(), limit(self.last_index()));
            malformed!(
                "the index {} is past the limit of {most} for checking {name}; check an earlier part",
                grouped(last)
            );
        }
        let dense =
            mancala::range_work(survey.first.max(1) as u64..=survey.last().max(1) as u64) as u128;
        if matches!(self, Self::Sequence(Sequence::Ones)) && dense > MOST_WORK {
            malformed!("so many f(k) so far out would take too long to check; split the file");
        }
        let reach = last + 2 * MOST_SHIFT as u64;
        Ok(match self {
            Self::Sequence(sequence) => Terms::estimate(sequence, reach),
            Self::Zeros(game) => Zeros::estimate(game, 0, reach),
            Self::Grid { game, left, width } => {
                let window = Window::new(*left..=left + width - 1, 0..=last as u32)?;
                RowTiles::estimate(game, window.reach())
            }
        })
    }

    /// The true values for the indices `first..=last`.
    pub fn values(&self, first: i128, last: i128) -> Result<Values, Unreadable> {
        let (first, last) = (first as u64, last as u64);
        Ok(match self {
            Self::Sequence(sequence) => Box::new(sequence.terms(first..=last)?.flatten()),
            Self::Zeros(game) => Box::new(
                Zeros::new(game, last.max(1))?
                    .skip(first as usize)
                    .map(u128::from),
            ),
            Self::Grid { game, left, width } => {
                let window = Window::new(*left..=left + width - 1, first as u32..=last as u32)?;
                let tiles = RowTiles::new(game, window);
                Box::new(
                    tiles
                        .flat_map(|tile| tile.values().to_vec())
                        .map(u128::from),
                )
            }
        })
    }

    /// The subject with its piles exchanged, and what that slip is called.
    pub fn mirrored(&self) -> Option<(Self, &'static str)> {
        Some(match *self {
            Self::Sequence(Sequence::Game(ref game)) => (
                Self::Sequence(Sequence::Game(game.transposed())),
                "the antidiagonals are read in the other direction; the OEIS reads T(d,0), T(d-1,1), ..., T(0,d)",
            ),
            Self::Sequence(_) => return None,
            Self::Zeros(ref game) => (Self::Zeros(game.transposed()), "x and y are exchanged"),
            Self::Grid {
                ref game,
                left,
                width,
            } => (
                Self::Grid {
                    game: game.transposed(),
                    left,
                    width,
                },
                "the table is transposed: it has a row for each x",
            ),
        })
    }
}
