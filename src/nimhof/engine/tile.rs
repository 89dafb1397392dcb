//! Fills a tile word by word: it fetches a word of the tile's lines, sweeps, and puts it back.
//!
//! [`wavefront`](super::wavefront) says which tile. The lines come from each rule's [`LineRing`], and
//! [`sweep`](super::sweep) does the work on the copy. [`seen`](super::seen) explains the terms.

use std::ops::Range;
use std::sync::MutexGuard;

use fearless_simd::Simd;

use super::ring::{LineRing, Shelf, TILE_DEPTH};
use super::seen::{BLOCK_RUNS, Block, GROUP_WORDS, LANES, Run, SparePages, Word};
use super::sweep::{Cells, Seen};
use crate::nimhof::Size;
use crate::vector::CACHE_LINE_BYTES;

/// A block that the tile's lines run through.
struct Source {
    /// Its shelf among those that the tile has locked, and its place on that shelf.
    shelf: usize,
    block: usize,
    /// Where its first run goes in the tile's copy, and the distance to the next.
    at: usize,
    step: usize,
}

impl Source {
    #[inline(always)]
    fn block<'s>(&self, shelves: &'s mut [MutexGuard<'_, Shelf>]) -> &'s mut Block {
        &mut shelves[self.shelf].blocks[self.block]
    }
}

/// The working memory for filling tiles, one after another.
pub(super) struct Tile<'a> {
    rules: &'a [LineRing],
    size: Size,
    cells: Cells,
    shelves: Vec<MutexGuard<'a, Shelf>>,
    sources: Vec<Source>,
    /// Which of the sources belong to each rule.
    by_rule: Vec<Range<usize>>,
    /// The current word of the sources, with each class's lines in order of rank.
    copy: Vec<Word>,
    /// These two are what [`Seen`] hands to the kernel.
    starts: Vec<u32>,
    upcoming: Vec<*const Run>,
    spare: SparePages,
    /// The change in the memory that the lines hold.
    pub bytes: isize,
}

impl<'a> Tile<'a> {
    pub fn new(rules: &'a [LineRing], size: Size) -> Self {
        Self {
            rules,
            size,
            cells: Cells::new(),
            shelves: Vec::new(),
            sources: Vec::new(),
            by_rule: Vec::new(),
            copy: Vec::new(),
            starts: vec![0; TILE_DEPTH * rules.len()],
            upcoming: Vec::new(),
            spare: SparePages::default(),
            bytes: 0,
        }
    }

    /// The values of the tile that starts at row `top` and antidiagonal `first`, by antidiagonal.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, top: usize, first: usize) -> &[Run; TILE_DEPTH] {
        self.open_cells(top, first);
        if self.cells.any_open() {
            self.borrow_lines(top, first);
        }
        let mut group = 0;
        while self.cells.any_open() {
            let mut candidates = !self.exhausted_words(group);
            while candidates != 0 && self.cells.any_open() {
                let word = |marks: u64| group * GROUP_WORDS + marks.trailing_zeros() as usize;
                let current = word(candidates);
                candidates &= candidates - 1;
                self.assign_word(simd, current, word(candidates));
            }
            group += 1;
        }
        self.shelves.clear();
        self.cells.decode()
    }

    /// Opens the cells that lie in the grid.
    #[inline(always)]
    fn open_cells(&mut self, top: usize, first: usize) {
        let (width, height) = (self.size.width() as usize, self.size.height() as usize);
        let rows = |t: usize| {
            let past = first + t + 1;
            past.saturating_sub(width + top)..past.min(height).saturating_sub(top).min(LANES)
        };
        if rows(0) == (0..LANES) && rows(TILE_DEPTH - 1) == (0..LANES) {
            self.cells.open_all();
        } else {
            self.cells.open_only(rows);
        }
    }

    /// Locks the tile's lines, and lays them out so that each antidiagonal's are contiguous.
    fn borrow_lines(&mut self, top: usize, first: usize) {
        self.sources.clear();
        self.by_rule.clear();
        let mut runs = 0;
        for (r, lines) in self.rules.iter().enumerate() {
            let numbering = &lines.numbering;
            let shelves = numbering.shelves(top, first..first + TILE_DEPTH);
            let first_shelf = self.shelves.len();
            let first_source = self.sources.len();
            for number in shelves.clone() {
                self.shelves.push(lines.lock(number, &mut self.bytes));
            }
            for t in 0..numbering.period.min(TILE_DEPTH) {
                let (class, rank) = numbering.line(top, first + t);
                let block = class / BLOCK_RUNS;
                let mut known = self.sources[first_source..].iter();
                let (at, step, lowest) = match known.find(|source| source.block == block) {
                    Some(source) => {
                        (source.at, source.step, source.shelf - first_shelf + shelves.start)
                    }
                    None => {
                        let met = numbering.shelves_of_block(top, first, t);
                        let at = runs;
                        let step = met.len();
                        runs += step * numbering.runs_in(block);
                        self.sources.extend((0..step).map(|i| Source {
                            shelf: first_shelf + met.start - shelves.start + i,
                            block,
                            at: at + i,
                            step,
                        }));
                        (at, step, met.start)
                    }
                };
                let mut start = (at + class % BLOCK_RUNS * step) * LANES + rank - lowest * LANES;
                let mut visit = t;
                while visit < TILE_DEPTH {
                    self.starts[visit * self.rules.len() + r] = start as u32;
                    start = start.wrapping_sub(numbering.b);
                    visit += numbering.period;
                }
            }
            self.by_rule.push(first_source..self.sources.len());
        }
        // The spare run leaves room to align the copy.
        self.copy.resize((runs + 1) * LANES, 0);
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

    /// Gives the values of `word` to the cells that can take them, and prefetches the word `next`.
    #[inline(always)]
    fn assign_word<S: Simd>(&mut self, simd: S, word: usize, next: usize) {
        // The copy starts on a cache line, so that no vector spans two.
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
            has_rows: self.rules.first().is_some_and(|lines| lines.numbering.is_rows()),
        };
        if self.cells.sweep(simd, word as u32, seen) {
            for source in &self.sources {
                let block = source.block(&mut self.shelves);
                self.bytes += block.write(word, &copy[source.at..], source.step, &mut self.spare);
            }
        }
    }
}
