//! The sequences of a game's zeros for which the last line of the search is not known beforehand:
//! the piles of the pairs, and the inverse of the places.
//!
//! A search must know its last line. So a short one shows how many lines a term takes, and a search
//! that runs out of lines starts again with more.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::kind::{Generator, Kind};
use super::zeros::{CHUNK_BYTES, ColumnSearch, PlacesOfValue};
use crate::count::{counted, grouped};
use crate::error::{Result, refuse};
use crate::nimhof::{Game, PairPicker, ScanBytes, SearchDirection, Zeros};

/// The lines that the estimates allow for each term. A pair of a symmetric game needs at most two.
const USUAL_LINES_PER_TERM: u64 = 2;
/// The lines for each term at which a search gives up, as nothing says that there are more terms.
const MAX_LINES_PER_TERM: u64 = 1000;
/// The lines of the first search. It is over in a millisecond.
const TRIAL_LINES: u64 = 1 << 14;
/// Safety factor on the extrapolated length of the search.
const SPARE_LINES: f64 = 1.5;

/// One of the two piles of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::oeis) enum Pile {
    Smaller,
    Larger,
}

/// What the terms of a search are.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::oeis) enum Sought {
    /// One pile of each position with x <= y, by rank.
    Pile(Pile),
    /// The line in which each place is taken.
    Inverse,
}

pub(in crate::oeis) struct OpenSearch<'a> {
    pub places: PlacesOfValue<'a>,
    pub sought: Sought,
}

/// The line of a place, or `None` while the search has not reached it. A line is below 2^32.
type WaitingLine = Option<u32>;

impl Kind for OpenSearch<'_> {
    fn indices(&self) -> RangeInclusive<u64> {
        0..=Zeros::MAX_X / USUAL_LINES_PER_TERM
    }

    fn validate(&self) -> Result<()> {
        self.places.validate()
    }

    fn fixed_bytes(&self, _last: u64) -> u64 {
        CHUNK_BYTES
    }

    fn scan_bytes(&self, last: u64) -> ScanBytes {
        let PlacesOfValue { game, value } = self.places;
        // The list of waiting lines may have doubled as it grew.
        let waiting = if self.sought == Sought::Inverse { 2 * last } else { 0 };
        let bytes_for = |lines: u64| {
            let search = Zeros::peak_bytes(game, value, lines.clamp(TRIAL_LINES, Zeros::MAX_X));
            search.saturating_add(waiting * size_of::<WaitingLine>() as u64)
        };
        let likely_lines = SPARE_LINES * (USUAL_LINES_PER_TERM * last) as f64;
        ScanBytes {
            likely: bytes_for(likely_lines as u64),
            most: bytes_for(MAX_LINES_PER_TERM * (last + 1)),
        }
    }

    fn cpu_nanos(&self, indices: RangeInclusive<u64>) -> f64 {
        self.places.cpu_nanos(0..=USUAL_LINES_PER_TERM * indices.end())
    }

    fn start(&self, _indices: RangeInclusive<u64>) -> Result<Box<dyn Generator>> {
        Ok(Box::new(RestartingSearch::new(self)))
    }
}

/// Turns the zeros of the lines, in their order, into terms.
struct TermCollector {
    sought: Sought,
    direction: SearchDirection,
    next_index: u64,
    picker: PairPicker,
    /// The lines of the places from `next_index` on, for an inverse.
    waiting: VecDeque<WaitingLine>,
}

impl TermCollector {
    /// Takes the zero of a line, and appends any terms up to `last_index` that it completes.
    fn take(&mut self, line: u64, place: u64, last_index: u64, terms: &mut Vec<u128>) {
        match self.sought {
            Sought::Pile(pile) => {
                let (x, y) = self.direction.orient((line, place));
                if self.picker.take(x, y).is_some_and(|pair| pair.n == self.next_index) {
                    terms.push(if pile == Pile::Smaller { x } else { y }.into());
                    self.next_index += 1;
                }
            }
            Sought::Inverse if (self.next_index..=last_index).contains(&place) => {
                let ahead = (place - self.next_index) as usize;
                self.waiting.resize(self.waiting.len().max(ahead + 1), None);
                self.waiting[ahead] = Some(line as u32);
                while let Some(line) = self.waiting.pop_front_if(|line| line.is_some()).flatten() {
                    terms.push(line.into());
                    self.next_index += 1;
                }
            }
            Sought::Inverse => {}
        }
    }
}

struct RestartingSearch {
    game: Game,
    value: u32,
    last_line: u64,
    /// The search, once it has begun. The caller sees its memory in [`Generator::bytes`] before
    /// that.
    search: Option<ColumnSearch>,
    next_line: u64,
    collector: TermCollector,
}

impl RestartingSearch {
    fn new(kind: &OpenSearch<'_>) -> Self {
        let PlacesOfValue { game, value } = kind.places;
        Self {
            game: game.clone(),
            value,
            last_line: TRIAL_LINES,
            search: None,
            next_line: 0,
            collector: TermCollector {
                sought: kind.sought,
                direction: SearchDirection::assumed_for(game),
                next_index: 0,
                picker: PairPicker::default(),
                waiting: VecDeque::new(),
            },
        }
    }

    /// Prepares a longer search, which should reach the term `last_index`.
    fn start_again(&mut self, last_index: u64) -> Result<()> {
        let limit = (MAX_LINES_PER_TERM * (last_index + 1)).min(Zeros::MAX_X);
        let found = self.collector.next_index;
        if self.last_line >= limit {
            refuse!(
                "the search ends at the {} {}, with only {}; ask for no more than those",
                self.collector.direction.line(),
                grouped(self.last_line),
                counted(found, "term"),
            );
        }
        let extrapolated = self.last_line as f64 * (last_index + 1) as f64 / found as f64;
        self.last_line = ((SPARE_LINES * extrapolated) as u64).min(limit);
        self.search = None;
        self.next_line = 0;
        self.collector.picker = PairPicker::default();
        Ok(())
    }
}

impl Generator for RestartingSearch {
    fn first_index(&self, _wanted: u64) -> u64 {
        0
    }

    fn advance(&mut self, remaining: RangeInclusive<u64>) -> Result<Vec<u128>> {
        let last_index = *remaining.end();
        if self.next_line > self.last_line {
            return self.start_again(last_index).map(|()| Vec::new());
        }
        let search = match &mut self.search {
            Some(search) => search,
            none => none.insert(ColumnSearch::new(&self.game, self.value, self.last_line)?),
        };
        let mut terms = Vec::new();
        for place in search.zeros.by_ref().take(search.chunk_columns) {
            self.collector.take(self.next_line, place, last_index, &mut terms);
            self.next_line += 1;
            if self.collector.next_index > last_index {
                break;
            }
        }
        Ok(terms)
    }

    fn bytes(&self) -> u64 {
        let waiting = self.collector.waiting.capacity() * size_of::<WaitingLine>();
        Zeros::peak_bytes(&self.game, self.value, self.last_line).saturating_add(waiting as u64)
    }

    fn nanos_spent(&self) -> Option<f64> {
        self.search.as_ref()?.nanos_spent()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No game is known to run out of terms, so the collector is made to wait for a rank in vain.
    #[test]
    fn a_search_that_finds_no_term_gives_up() {
        let places = PlacesOfValue { game: &Game::new([(1, 0), (0, 1)]).unwrap(), value: 0 };
        let mut search =
            RestartingSearch::new(&OpenSearch { places, sought: Sought::Pile(Pile::Larger) });
        assert_eq!(search.advance(0..=2).unwrap(), [0, 1, 2]);
        search.collector.next_index = 1;
        let error = std::iter::repeat_with(|| search.advance(1..=2)).take(9).find_map(Result::err);
        assert!(error.unwrap().to_string().contains("column 16,384, with only 1 term"));
    }
}
