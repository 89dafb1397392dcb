//! A set of line numbers that skips long runs of members in a few steps.
//!
//! [`search`](super::search) keeps one for each rule: the lines of that rule which hold a zero.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

/// The numbers that are tested at once: the bits of one vector.
pub(super) const WINDOW: usize = 256;

/// A bitset under levels of marks: a mark says that a word of the level below is full.
pub(super) struct TakenLines {
    bits: Vec<u64>,
    marks: Vec<Vec<u64>>,
}

impl TakenLines {
    /// Room for the numbers below `len`. The last word stays empty, so every search ends.
    pub fn new(len: usize) -> Self {
        let bits = vec![0; (len + WINDOW) / 64 + 3];
        let above = |&words: &usize| (words > 2).then_some(words / 64 + 2);
        let marks = std::iter::successors(Some(bits.len() / 64 + 2), above);
        Self { marks: marks.map(|words| vec![0; words]).collect(), bits }
    }

    #[inline(always)]
    pub fn insert(&mut self, mut number: usize) {
        for level in std::iter::once(&mut self.bits).chain(&mut self.marks) {
            let word = &mut level[number / 64];
            *word |= 1 << (number % 64);
            if *word != u64::MAX {
                return;
            }
            number /= 64;
        }
    }

    /// Only for a set that is never skipped through, as the marks stay.
    #[inline(always)]
    pub fn remove(&mut self, number: usize) {
        self.bits[number / 64] &= !(1 << (number % 64));
    }

    /// Which of the [`WINDOW`] numbers from `first` on are members.
    #[inline(always)]
    pub fn window<S: Simd>(&self, simd: S, first: usize) -> u64x4<S> {
        let words = &self.bits[first / 64..first / 64 + 5];
        let shift = first as u32 % 64;
        let (low, high) =
            (u64x4::from_slice(simd, &words[..4]), u64x4::from_slice(simd, &words[1..]));
        // Two shifts, as one of 64 bits would overflow.
        low >> shift | high << 1 << (63 - shift)
    }

    /// Some number from `number` on whose word is not full, with only members before it.
    /// `known` is a run of members. It is tried first, and gives way to any longer one.
    #[inline(always)]
    pub fn skip_full(&self, number: usize, known: &mut Range<usize>) -> usize {
        let is_known = number.wrapping_sub(known.start) < known.end - known.start;
        let next = std::hint::select_unpredictable(is_known, known.end, number);
        if self.bits[next / 64] != u64::MAX {
            return next;
        }
        let start = if is_known { known.start } else { number / 64 * 64 };
        let run = start..self.next_open_word(next) * 64;
        if run.len() > known.len() {
            *known = run.clone();
        }
        run.end
    }

    /// The first word after that of `number` that is not full.
    fn next_open_word(&self, number: usize) -> usize {
        let mut at = number / 64 + 1;
        let mut height = 0;
        loop {
            let clear = !self.marks[height][at / 64] >> (at % 64);
            if clear != 0 {
                at += clear.trailing_zeros() as usize;
                break;
            }
            at = at / 64 + 1;
            height += 1;
        }
        for level in self.marks[..height].iter().rev() {
            at = at * 64 + level[at].trailing_ones() as usize;
        }
        at
    }
}
