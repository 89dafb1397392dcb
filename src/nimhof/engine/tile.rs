//! Fills a tile word by word.
//!
//! Each line has a bitset of the values seen on it, and a *word* is 32 bits of that. For each word
//! that some cell may still take, the word of all the tile's lines is copied together,
//! [`sweep`](super::sweep) gives out its values, and the copy is written back.
//!
//! [`wavefront`](super::wavefront) says which tile, and the lines come from each rule's
//! [`LineRing`]. [`seen`](super::seen) has a diagram of the terms *class*, *rank*, *run*, *block*
//! and *shelf*.

use std::ops::Range;
use std::sync::MutexGuard;

use fearless_simd::Simd;

use super::coordinates::RowSpans;
use super::geometry::{TILE_DEPTH, TileValues};
use super::ring::{LineRing, Shelf};
use super::seen::{BLOCK_RUNS, Block, GROUP_WORDS, LANES, Run, SparePages, Word};
use super::singles::{FinishedTiles, SingleMoves};
use super::strips::StripCutter;
use super::sweep::{Cells, Seen};
use crate::vector::CACHE_LINE_BYTES;

/// The words in a row that no cell takes, after which a tile looks at its rows before each further
/// word. That look costs most games more than it saves, and they seldom have so many.
const MAX_USELESS_WORDS: u32 = 12;

/// A block that the tile's lines run through.
struct BorrowedBlock {
    /// The block's shelf among those that the tile has locked, and its place on that shelf.
    shelf: usize,
    block: usize,
    /// Where its first run goes in the tile's copy, counted in runs.
    at: usize,
    /// The runs from there to its next one.
    step: usize,
}

impl BorrowedBlock {
    #[inline(always)]
    fn block<'s>(&self, shelves: &'s mut [MutexGuard<'_, Shelf>]) -> &'s mut Block {
        &mut shelves[self.shelf].blocks[self.block]
    }
}

/// The working memory for filling tiles, one after another.
pub(super) struct TileFiller<'a> {
    /// The lines of each unbounded rule. If the game has `[1,0]`, that is the first.
    rules: &'a [LineRing],
    /// The index of a rule `[a,0]`, if there is one.
    along_rows: Option<usize>,
    /// The cells that are computed. A tile may reach past them.
    computed: &'a RowSpans,
    finished: &'a FinishedTiles,
    /// `None` if the game has no bounded rule.
    singles: Option<SingleMoves>,
    cells: Cells,
    shelves: Vec<MutexGuard<'a, Shelf>>,
    sources: Vec<BorrowedBlock>,
    /// Which of the sources belong to each rule.
    by_rule: Vec<Range<usize>>,
    /// The current word of the sources. The part of each block is ordered by class, then by shelf,
    /// then by lane, so that the lines of a class are in order of rank.
    copy: Vec<Word>,
    /// `starts[t * rules + r]` is where in the copy the lines of rule r begin for antidiagonal t.
    starts: Vec<u32>,
    /// The addresses of the next word's runs. They are only prefetched, and never read.
    upcoming: Vec<*const Run>,
    spare: SparePages,
    /// The change in the memory that the lines hold.
    pub bytes_gained: isize,
}

impl<'a> TileFiller<'a> {
    pub fn new(
        rules: &'a [LineRing],
        finished: &'a FinishedTiles,
        cutter: &'a StripCutter,
    ) -> Self {
        let singles = &cutter.plan.singles;
        Self {
            rules,
            along_rows: rules.iter().position(|lines| lines.numbering.b == 0),
            computed: &cutter.computed,
            finished,
            singles: (!singles.is_empty()).then(|| SingleMoves::new(singles)),
            cells: Cells::new(),
            shelves: Vec::new(),
            sources: Vec::new(),
            by_rule: Vec::new(),
            copy: Vec::new(),
            starts: vec![0; TILE_DEPTH * rules.len()],
            upcoming: Vec::new(),
            spare: SparePages::default(),
            bytes_gained: 0,
        }
    }

    /// The values of the tile that starts at row `top` and antidiagonal `first`.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, top: usize, first: usize) -> &TileValues {
        self.open_cells(top, first);
        if self.cells.any_open() {
            self.borrow_lines(top, first);
            if let Some(singles) = &mut self.singles {
                singles.fetch(self.finished, top, first);
            }
        }
        let mut group = 0;
        // The rows that have an open cell are found only after many words of no use.
        let (mut useless_words, mut open_rows) = (0, None);
        while self.cells.any_open() {
            let mut candidates = !self.exhausted_words(group);
            while candidates != 0 && self.cells.any_open() {
                // With no candidate left this gives the first word of the next group, to prefetch.
                let word = |marks: u64| group * GROUP_WORDS + marks.trailing_zeros() as usize;
                let current = word(candidates);
                candidates &= candidates - 1;
                if open_rows.as_ref().is_some_and(|rows| self.is_full_on(rows, current)) {
                    continue;
                }
                if self.assign_word(simd, current, word(candidates)) {
                    (useless_words, open_rows) = (0, None);
                } else {
                    useless_words += 1;
                    if useless_words == MAX_USELESS_WORDS {
                        open_rows = Some(self.cells.open_rows());
                    }
                }
            }
            group += 1;
        }
        self.shelves.clear();
        let values = self.cells.decode();
        if self.singles.is_some() {
            self.finished.insert(top, first, values);
        }
        values
    }

    /// Opens the cells that are computed.
    #[inline(always)]
    fn open_cells(&mut self, top: usize, first: usize) {
        // The antidiagonals on which a row has such a cell, both counted from the tile's first.
        let antidiagonals = |lane: usize| {
            let columns = self.computed.columns(top + lane);
            let within = |x: usize| (x + top + lane).saturating_sub(first).min(TILE_DEPTH) as u32;
            within(columns.start)..within(columns.end)
        };
        // The cells are a convex set, so the first and the last row decide.
        if [0, LANES - 1].into_iter().all(|lane| antidiagonals(lane).len() == TILE_DEPTH) {
            self.cells.open_all();
        } else {
            self.cells.open_only(&std::array::from_fn(antidiagonals));
        }
    }

    /// Locks the tile's lines, and lays out the copy so that each antidiagonal's are contiguous.
    fn borrow_lines(&mut self, top: usize, first: usize) {
        self.sources.clear();
        self.by_rule.clear();
        let mut runs = 0;
        for rule in 0..self.rules.len() {
            let first_source = self.sources.len();
            runs = self.borrow_lines_of(rule, top, first, runs);
            self.by_rule.push(first_source..self.sources.len());
        }
        // The spare run leaves room to align the copy.
        self.copy.resize((runs + 1) * LANES, 0);
    }

    /// Locks and lays out the lines of one rule. The copy has `runs` runs so far, and the new
    /// number is returned.
    #[inline(always)]
    fn borrow_lines_of(&mut self, rule: usize, top: usize, first: usize, mut runs: usize) -> usize {
        let ring = &self.rules[rule];
        let numbering = &ring.numbering;
        let numbers = numbering.shelves(top, first..first + TILE_DEPTH);
        let first_locked = self.shelves.len();
        for number in numbers.clone() {
            self.shelves.push(ring.lock(number, &mut self.bytes_gained));
        }
        // Between a shelf's number and its index among the locked ones.
        let index_of = |number: usize| first_locked + number - numbers.start;
        let number_of = |index: usize| numbers.start + index - first_locked;

        let first_source = self.sources.len();
        // Each of the first antidiagonals has a class of its own. The later ones repeat those.
        for t in 0..numbering.period.min(TILE_DEPTH) {
            let (class, rank) = numbering.line(top, first + t);
            let block = class / BLOCK_RUNS;
            // A block has a source for each of its shelves, and the first is on the lowest.
            let known =
                self.sources[first_source..].iter().position(|source| source.block == block);
            let lowest = known.map_or(self.sources.len(), |i| first_source + i);
            if known.is_none() {
                let needed = numbering.shelves_of_block(top, first, t);
                let step = needed.len();
                let source =
                    |(at, number)| BorrowedBlock { shelf: index_of(number), block, at, step };
                self.sources.extend((runs..).zip(needed).map(source));
                runs += step * numbering.runs_in(block);
            }
            let BorrowedBlock { shelf, at, step, .. } = self.sources[lowest];
            let first_run_of_class = at + class % BLOCK_RUNS * step;
            let lowest_rank = number_of(shelf) * LANES;
            let mut start = first_run_of_class * LANES + rank - lowest_rank;
            let mut antidiagonal = t;
            while antidiagonal < TILE_DEPTH {
                self.starts[antidiagonal * self.rules.len() + rule] = start as u32;
                // One period later the rank is b lower. Only the last, unused start can wrap.
                start = start.wrapping_sub(numbering.b);
                antidiagonal += numbering.period;
            }
        }
        runs
    }

    /// Marks the words of a group that no cell can take, being full on all lines of some rule.
    #[inline(always)]
    fn exhausted_words(&mut self, group: usize) -> u64 {
        let mut exhausted = 0;
        for sources in &self.by_rule {
            let mut full = u64::MAX;
            for source in &self.sources[sources.clone()] {
                full &= source.block(&mut self.shelves).seek(group);
            }
            exhausted |= full;
            if exhausted == u64::MAX {
                break;
            }
        }
        exhausted
    }

    /// Whether a word is full on the lines that run along some rows, so that no cell of those rows
    /// can take it. This matters if a rule has a large negative part: the rows of a tile are then
    /// at very different x, and many words lie between their values.
    #[inline(always)]
    fn is_full_on(&mut self, rows: &Run, word: usize) -> bool {
        let Some(rule) = self.along_rows else { return false };
        let mut sources = self.sources[self.by_rule[rule].clone()].iter();
        sources.all(|source| source.block(&mut self.shelves).is_full_on(rows, word))
    }

    /// Gives the values of `word` to the cells that can take them, and prefetches the word `next`.
    /// Returns false if no cell could take one.
    #[inline(always)]
    fn assign_word<S: Simd>(&mut self, simd: S, word: usize, next: usize) -> bool {
        // The copy starts on a cache line, so that no vector spans two. The `%` is for the
        // `usize::MAX` that `align_offset` may return.
        let to_cache_line = self.copy.as_ptr().align_offset(CACHE_LINE_BYTES) % LANES;
        let (copy, _) = self.copy[to_cache_line..].as_chunks_mut();
        self.upcoming.clear();
        for source in &self.sources {
            let block = source.block(&mut self.shelves);
            block.read(word, &mut copy[source.at..], source.step);
            self.upcoming
                .extend(block.page(next).unwrap_or_default().iter().map(std::ptr::from_ref));
        }
        let seen = Seen {
            lines: copy.as_flattened_mut(),
            starts: &self.starts,
            upcoming: &self.upcoming,
            singles: self.singles.as_mut(),
            has_rows: self.rules.first().is_some_and(|lines| lines.numbering.is_rows()),
        };
        let has_changed = self.cells.sweep(simd, word as u32, seen);
        if has_changed {
            for source in &self.sources {
                let block = source.block(&mut self.shelves);
                self.bytes_gained +=
                    block.write(word, &copy[source.at..], source.step, &mut self.spare);
            }
        }
        has_changed
    }
}
