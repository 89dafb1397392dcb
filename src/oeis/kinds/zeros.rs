//! A game's zeros, or its cells with another value, as a sequence: the place in each line of the
//! search, and one pile of each pair. Each is a [`Kind`], followed by the [`Generator`] that it
//! starts.

use std::ops::RangeInclusive;

use super::kind::{BYTES_PER_TERM, Generator, Kind, MAX_CHUNK_TERMS, widen};
use crate::count::{counted, grouped};
use crate::error::{Result, refuse};
use crate::nimhof::{Game, PairPicker, SearchDirection, Zeros};

/// The y at which each column holds a value, or the x at which each row does.
pub(in crate::oeis) struct PlacesOfValue<'a> {
    pub game: &'a Game,
    pub value: u32,
}

impl Kind for PlacesOfValue<'_> {
    fn description(&self) -> String {
        let direction = SearchDirection::assumed_for(self.game);
        let sought = match self.value {
            0 => "zero".into(),
            value => format!("value {value}"),
        };
        let ((_, place), line) = (direction.letters(), direction.line());
        format!("the {place} of the {sought} in {line} n of NimHof {}", self.game)
    }

    fn indices(&self) -> RangeInclusive<u64> {
        0..=Zeros::MAX_X
    }

    fn validate(&self) -> Result<()> {
        SearchDirection::of(self.game)?;
        Zeros::require_value(self.value)
    }

    fn peak_bytes(&self, last: u64) -> u64 {
        // These terms have half the digits of the longest terms.
        let chunk_bytes = MAX_CHUNK_TERMS * BYTES_PER_TERM / 2;
        Zeros::peak_bytes(self.game, self.value, last).saturating_add(chunk_bytes)
    }

    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64 {
        Zeros::cpu_nanos(self.game, self.value, *indices.end())
    }

    fn start(&self, indices: RangeInclusive<u64>) -> Result<Box<dyn Generator>> {
        Ok(Box::new(ColumnSearch::new(self.game, self.value, (*indices.end()).max(1))?))
    }
}

struct ColumnSearch {
    zeros: Zeros,
    chunk_columns: usize,
}

impl ColumnSearch {
    fn new(game: &Game, value: u32, last_line: u64) -> Result<Self> {
        /// The most rules with which a chunk has its full length. More rules, or a value above 0,
        /// shorten the chunks, so that progress still shows.
        const USUAL_RULES: usize = 4;
        let rules = game.rules().len().max(USUAL_RULES);
        let chunk_columns = USUAL_RULES * MAX_CHUNK_TERMS as usize / rules / (value as usize + 1);
        Ok(Self { zeros: Zeros::of_value(game, value, last_line)?, chunk_columns })
    }
}

impl Generator for ColumnSearch {
    fn first_index(&self, _wanted: u64) -> u64 {
        0
    }

    fn advance(&mut self, _remaining: RangeInclusive<u64>) -> Result<Vec<u128>> {
        Ok(widen(self.zeros.by_ref().take(self.chunk_columns)))
    }

    fn nanos_spent(&self) -> Option<f64> {
        Some(self.zeros.nanos_spent())
    }
}

/// One of the two piles of a pair.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::oeis) enum Pile {
    Smaller,
    Larger,
}

/// One pile of each position with x <= y, by rank.
pub(in crate::oeis) struct PileOfPairs<'a> {
    pub places: PlacesOfValue<'a>,
    pub pile: Pile,
}

/// The lines that the estimates allow for each pair. A symmetric game needs at most two.
const USUAL_LINES_PER_PAIR: u64 = 2;
/// The lines for each pair at which a search gives up, as nothing says that a game has more pairs.
const MAX_LINES_PER_PAIR: u64 = 1000;
/// The lines of the first search, which shows how many the pairs will take. It is over in a
/// millisecond.
const TRIAL_LINES: u64 = 1 << 14;
/// The factor by which a search has room for more lines than the one before it has foretold.
const SPARE_LINES: f64 = 1.5;

impl Kind for PileOfPairs<'_> {
    fn description(&self) -> String {
        let pile = if self.pile == Pile::Smaller { "smaller pile a_n" } else { "larger pile b_n" };
        let pair = match self.places.value {
            0 => "losing pair".into(),
            value => format!("pair with the value {value}"),
        };
        format!("the {pile} of the n-th {pair} of NimHof {}", self.places.game)
    }

    fn indices(&self) -> RangeInclusive<u64> {
        0..=Zeros::MAX_X / USUAL_LINES_PER_PAIR
    }

    fn validate(&self) -> Result<()> {
        self.places.validate()
    }

    fn peak_bytes(&self, last: u64) -> u64 {
        let lines = SPARE_LINES * (USUAL_LINES_PER_PAIR * last) as f64;
        self.places.peak_bytes((lines as u64).clamp(TRIAL_LINES, Zeros::MAX_X))
    }

    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64 {
        self.places.cpu_nanos(0..=USUAL_LINES_PER_PAIR * indices.end())
    }

    fn start(&self, _indices: RangeInclusive<u64>) -> Result<Box<dyn Generator>> {
        let PlacesOfValue { game, value } = self.places;
        Ok(Box::new(PairSearch {
            game: game.clone(),
            value,
            pile: self.pile,
            last_line: TRIAL_LINES,
            search: None,
            next_line: 0,
            picker: PairPicker::default(),
            pairs_given: 0,
        }))
    }
}

/// A search for some number of pairs. A search must know its last line, and the pairs do not tell
/// it. So one that runs out of lines starts again with more.
struct PairSearch {
    game: Game,
    value: u32,
    pile: Pile,
    last_line: u64,
    /// The search, once it has begun. The caller sees its memory in [`Generator::bytes`] before that.
    search: Option<ColumnSearch>,
    next_line: u64,
    picker: PairPicker,
    pairs_given: u64,
}

impl PairSearch {
    /// Prepares a longer search, which should reach the pair with the rank `last_rank`.
    fn start_again(&mut self, last_rank: u64) -> Result<()> {
        let limit = (MAX_LINES_PER_PAIR * (last_rank + 1)).min(Zeros::MAX_X);
        if self.last_line >= limit {
            refuse!(
                "the search ends at the {} {}, with only {}; ask for fewer terms",
                SearchDirection::assumed_for(&self.game).line(),
                grouped(self.last_line),
                counted(self.pairs_given, "pair"),
            );
        }
        let foretold = self.last_line as f64 * (last_rank + 1) as f64 / self.pairs_given as f64;
        self.last_line = ((SPARE_LINES * foretold) as u64).min(limit);
        self.search = None;
        self.next_line = 0;
        self.picker = PairPicker::default();
        Ok(())
    }
}

impl Generator for PairSearch {
    fn first_index(&self, _wanted: u64) -> u64 {
        0
    }

    fn advance(&mut self, remaining: RangeInclusive<u64>) -> Result<Vec<u128>> {
        if self.next_line > self.last_line {
            return self.start_again(*remaining.end()).map(|()| Vec::new());
        }
        let search = match &mut self.search {
            Some(search) => search,
            none => none.insert(ColumnSearch::new(&self.game, self.value, self.last_line)?),
        };
        let direction = search.zeros.direction();
        let mut piles = Vec::new();
        for place in search.zeros.by_ref().take(search.chunk_columns) {
            let (x, y) = direction.orient((self.next_line, place));
            self.next_line += 1;
            if self.picker.take(x, y).is_some_and(|pair| pair.n == self.pairs_given) {
                piles.push(if self.pile == Pile::Smaller { x } else { y }.into());
                self.pairs_given += 1;
                if self.pairs_given > *remaining.end() {
                    break;
                }
            }
        }
        Ok(piles)
    }

    fn bytes(&self) -> u64 {
        Zeros::peak_bytes(&self.game, self.value, self.last_line)
    }

    fn nanos_spent(&self) -> Option<f64> {
        self.search.as_ref()?.nanos_spent()
    }
}
