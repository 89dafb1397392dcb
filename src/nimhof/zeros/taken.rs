//! The lines of one rule that already hold a zero, as a set that skips long runs of members
//! quickly.
//!
//! [`search`](super::search) numbers each rule's lines so that the cells of a column lie on
//! consecutive ones, and keeps a [`TakenLines`] for each rule. To find a column's zero it skips the
//! numbers that are taken, and then tests the next few of all rules at once.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

const WORD_BITS: usize = u64::BITS as usize;
/// The number of words in a vector.
const VECTOR_WORDS: usize = 4;
/// How many line numbers are tested at once.
pub(super) const VECTOR_BITS: usize = VECTOR_WORDS * WORD_BITS;

/// A bitset under a tree of *layers*. A bit of the first layer says that a word of the bitset is
/// full, and a bit of a higher layer that a word of the layer below it is.
pub(super) struct TakenLines {
    bits: Vec<u64>,
    layers: Vec<Vec<u64>>,
}

impl TakenLines {
    /// An empty set with room for the numbers below `len`.
    pub fn new(len: usize) -> Self {
        // One word is added for rounding up, and one that stays empty, so that every search ends.
        let words_for = |bits: usize| bits / WORD_BITS + 2;
        // A vector may be read from any number, and takes one more word if it starts within one.
        let bits = vec![0; words_for(len + VECTOR_BITS) + 1];
        // The top layer is the first whose bits fit one word.
        let length_above = |&words: &usize| (words > words_for(0)).then_some(words_for(words));
        let lengths = std::iter::successors(Some(words_for(bits.len())), length_above);
        Self { layers: lengths.map(|words| vec![0; words]).collect(), bits }
    }

    #[inline(always)]
    pub fn insert(&mut self, number: usize) {
        let mut bit = number;
        for words in std::iter::once(&mut self.bits).chain(&mut self.layers) {
            let word = &mut words[bit / WORD_BITS];
            *word |= 1 << (bit % WORD_BITS);
            if *word != u64::MAX {
                return;
            }
            // The word is now full, which the layer above must say.
            bit /= WORD_BITS;
        }
    }

    /// Removes a number from the bitset. The layers are not updated, so never call
    /// [`skip_full`](Self::skip_full) afterwards. The search removes only the few cells of one
    /// column that lower values have taken.
    #[inline(always)]
    pub fn remove(&mut self, number: usize) {
        self.bits[number / WORD_BITS] &= !(1 << (number % WORD_BITS));
    }

    /// Which of the [`VECTOR_BITS`] numbers from `first` on are members. `first` is the lowest bit
    /// of the first lane.
    #[inline(always)]
    pub fn members_from<S: Simd>(&self, simd: S, first: usize) -> u64x4<S> {
        let words = &self.bits[first / WORD_BITS..][..VECTOR_WORDS + 1];
        let shift = (first % WORD_BITS) as u32;
        let low = u64x4::from_slice(simd, &words[..VECTOR_WORDS]);
        let high = u64x4::from_slice(simd, &words[1..]);
        // In two steps, since a single shift by 64 would overflow when `shift` is 0.
        (low >> shift) | ((high << 1) << (u64::BITS - 1 - shift))
    }

    /// Skips members from `number` on, at least past all full words. Every number that is skipped
    /// is a member, but the result may be one too.
    ///
    /// `longest_run` is the caller's note of a run of members, which spares the walk through the
    /// layers when `number` lies in it. It is replaced if a longer run is found.
    #[inline(always)]
    pub fn skip_full(&self, number: usize, longest_run: &mut Range<usize>) -> usize {
        // `longest_run.contains(&number)` without branches, as the CPU cannot predict the answer.
        let is_in_run =
            number.wrapping_sub(longest_run.start) < longest_run.end - longest_run.start;
        let next = std::hint::select_unpredictable(is_in_run, longest_run.end, number);
        if self.bits[next / WORD_BITS] != u64::MAX {
            return next;
        }
        let start = if is_in_run { longest_run.start } else { number / WORD_BITS * WORD_BITS };
        let run = start..self.open_word_after(next / WORD_BITS) * WORD_BITS;
        if run.len() > longest_run.len() {
            *longest_run = run.clone();
        }
        run.end
    }

    /// The first word of the bitset after `word` that is not full.
    fn open_word_after(&self, word: usize) -> usize {
        // A bit of the current layer, which is also the index of a word of the layer below.
        let mut bit = word + 1;
        let mut layer = 0;
        // Climb until some word has a clear bit from there on.
        loop {
            let clear_bits = (!self.layers[layer][bit / WORD_BITS]) >> (bit % WORD_BITS);
            if clear_bits != 0 {
                bit += clear_bits.trailing_zeros() as usize;
                break;
            }
            bit = bit / WORD_BITS + 1;
            layer += 1;
        }
        // Descend, each time to the first clear bit of the word that is not full.
        for words in self.layers[..layer].iter().rev() {
            bit = bit * WORD_BITS + words[bit].trailing_ones() as usize;
        }
        bit
    }
}
