//! The kernel of the spirals: the set of values on each line, and the mex of a cell's lines.
//!
//! ```text
//! for each cell:
//!     value = the least number that is in the set of none of the cell's lines
//!     add value to each of those sets
//! ```
//!
//! A set is a bitset in *words* of 64 values. Most words below a cell's value are full in one of its
//! lines, so each line also marks its full words, and a cell looks at only about three.
//!
//! The cells of a *block* take their turns word by word: all that may fit into one word try it, in
//! their order, before any tries the next. That gives the same values, as a cell's choice within a
//! word depends only on the earlier cells that chose that word. Neighbours use few words between
//! them, so the loops are long and their loads do not wait for each other.

use std::ops::Range;

/// The most cells in a block, which has a bit for each in one `u64`.
pub(super) const BLOCK_CELLS: usize = 64;
/// The values in a word, and the words in a *group*, whose marks are one `u64`.
pub(super) const WORD_BITS: usize = 64;

/// What stands for a value that is not known yet, or that lies past the words that are kept.
pub(super) const UNKNOWN: u32 = u32::MAX;

pub(super) struct LineSets {
    line_count: usize,
    /// The most words that a set has.
    max_words: usize,
    /// The sets, as `words[word][line]`. The same word of neighbouring lines shares a cache line.
    words: Vec<Vec<u64>>,
    /// The marks of the full words, as `full[group][line]`.
    full: Vec<Vec<u64>>,
}

/// Some consecutive cells of a ring.
pub(super) struct Block<'a> {
    /// The positions of the cells in their ring.
    pub positions: Range<usize>,
    /// The lines of each cell in turn.
    pub lines: &'a [u32],
    pub lines_per_cell: usize,
}

impl Block<'_> {
    #[inline(always)]
    fn lines_of(&self, cell: usize) -> impl Iterator<Item = usize> {
        let lines = &self.lines[cell * self.lines_per_cell..][..self.lines_per_cell];
        lines.iter().map(|&line| line as usize)
    }

    /// The bits that any line of a cell has in a list with a `u64` for each line.
    #[inline(always)]
    fn union(&self, cell: usize, by_line: &[u64]) -> u64 {
        self.lines_of(cell).fold(0, |union, line| union | by_line[line])
    }
}

impl LineSets {
    pub fn new(line_count: usize, max_words: usize) -> Self {
        Self { line_count, max_words, words: Vec::new(), full: Vec::new() }
    }

    /// The memory of some sets that have `words` words each.
    pub fn bytes_for(line_count: usize, words: usize) -> u64 {
        let words_and_marks = words + words.div_ceil(WORD_BITS);
        line_count as u64 * (words_and_marks * size_of::<u64>()) as u64
    }

    /// The memory held now.
    pub fn bytes(&self) -> u64 {
        Self::bytes_for(self.line_count, self.words.len())
    }

    /// Gives the cells of a block their values in `ring`, where they must be [`UNKNOWN`].
    ///
    /// `reached(ring, position, word)` is the word of the values that a cell reaches by single
    /// moves.
    #[inline(always)]
    pub fn fill(
        &mut self,
        block: &Block<'_>,
        ring: &mut [u32],
        reached: impl Fn(&[u32], usize, usize) -> u64,
    ) {
        // A set of cells has a bit for each.
        let mut waiting = u64::MAX >> (BLOCK_CELLS - block.positions.len());
        for group in 0..self.max_words.div_ceil(WORD_BITS) {
            if waiting == 0 {
                break;
            }
            let full = grown(&mut self.full, group, self.line_count);
            let mut open_words = [0; BLOCK_CELLS];
            let mut open_for_any = 0;
            for cell in Ones(waiting) {
                open_words[cell] = !block.union(cell, full);
                open_for_any |= open_words[cell];
            }
            for mark in Ones(open_for_any) {
                let word = group * WORD_BITS + mark;
                if waiting == 0 || word >= self.max_words {
                    break;
                }
                let words = grown(&mut self.words, word, self.line_count);
                for cell in Ones(waiting & cells_with(&open_words, mark)) {
                    let on_lines = block.union(cell, words);
                    if on_lines == u64::MAX {
                        continue;
                    }
                    let position = block.positions.start + cell;
                    let free = !(on_lines | reached(ring, position, word));
                    let Some(bit) = Ones(free).next() else { continue };
                    ring[position] = (word * WORD_BITS + bit) as u32;
                    waiting ^= 1 << cell;
                    for line in block.lines_of(cell) {
                        words[line] |= 1 << bit;
                        if words[line] == u64::MAX {
                            full[line] |= 1 << mark;
                        }
                    }
                }
            }
        }
    }
}

/// One of some lists with a `u64` for each line. Empty lists are added until it is there.
#[inline(always)]
fn grown(lists: &mut Vec<Vec<u64>>, index: usize, line_count: usize) -> &mut [u64] {
    while lists.len() <= index {
        lists.push(vec![0; line_count]);
    }
    &mut lists[index][..line_count]
}

/// The set of the cells that have a bit.
#[inline(always)]
fn cells_with(bits_by_cell: &[u64; BLOCK_CELLS], bit: usize) -> u64 {
    let mut cells = 0;
    for (cell, bits) in bits_by_cell.iter().enumerate() {
        cells |= (bits >> bit & 1) << cell;
    }
    cells
}

/// The places of the bits that are set in a number, from the lowest.
struct Ones(u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = (self.0 != 0).then(|| self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some(place as usize)
    }
}
