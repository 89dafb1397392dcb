//! The terms of a [`Rounding`], such as the places f(k) of the 1s, and their counting functions.
//!
//! One term comes from [`rounding`](super::rounding), and many neighbours from [`lanes`]. This
//! module picks the faster of the two by their expected times, and shares a range among the
//! threads.

use std::ops::RangeInclusive;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::family::Rounding;
use super::lanes;
use super::limits::validate;
use crate::error::Result;

/// f(k), the place of the k-th 1 in A130747: the sequence A002491.
///
/// ```
/// assert_eq!(nimsieve::mancala::f(10)?, 34);
/// assert_eq!(nimsieve::mancala::f(10_000_000_000)?, 31_830_988_633_423_023_582);
/// # Ok::<(), nimsieve::Error>(())
/// ```
pub fn f(k: u64) -> Result<u128> {
    Rounding::MANCALA.at(k)
}

/// f(k) for a range of k, many times faster than one by one.
///
/// ```
/// assert_eq!(nimsieve::mancala::f_range(1..=6)?, [1, 2, 4, 6, 10, 12]);
/// # Ok::<(), nimsieve::Error>(())
/// ```
pub fn f_range(k: RangeInclusive<u64>) -> Result<Vec<u128>> {
    Rounding::MANCALA.range(k)
}

/// The number of 1s among the first n terms of A130747: the sequence A082447.
///
/// ```
/// assert_eq!(nimsieve::mancala::count_ones(1_000_000)?, 1771);
/// # Ok::<(), nimsieve::Error>(())
/// ```
pub fn count_ones(n: u64) -> Result<u64> {
    Rounding::MANCALA.count_up_to(n)
}

impl Rounding {
    /// The term g_c(k).
    pub fn at(self, k: u64) -> Result<u128> {
        validate(&(k..=k))?;
        Ok(self.single(k))
    }

    fn single(self, k: u64) -> u128 {
        self.at_reporting(k, &|_| ())
    }

    /// The terms for a range of k, many times faster than one by one.
    pub fn range(self, k: RangeInclusive<u64>) -> Result<Vec<u128>> {
        validate(&k)?;
        let (first, last) = k.into_inner();
        let mut values = vec![0; (last - first + 1) as usize];
        let lanes = self.lanes_per_thread(first, last);
        let chunk_length = lanes.unwrap_or(1);
        let level = Level::new();
        values.par_chunks_mut(chunk_length as usize).enumerate().for_each(|(i, chunk)| {
            let first = first + i as u64 * chunk_length;
            let is_filled = lanes.is_some() && self.fill_in_lanes(level, first, chunk);
            if !is_filled {
                (first..).zip(chunk).for_each(|(k, term)| *term = self.single(k));
            }
        });
        Ok(values)
    }

    /// The terms for a range of k by the lanes alone, or `None` where they would not be exact.
    ///
    /// [`range`](Self::range) takes the k one by one where that is faster, so it is no test of the
    /// lanes.
    pub(crate) fn range_in_lanes(self, level: Level, k: RangeInclusive<u64>) -> Option<Vec<u128>> {
        let (first, last) = k.into_inner();
        let lanes = lanes::max_lanes(self, last).max(1) as usize;
        let mut values = vec![0; (last - first + 1) as usize];
        let mut chunks = (first..).step_by(lanes).zip(values.chunks_mut(lanes));
        chunks.all(|(first, chunk)| self.fill_in_lanes(level, first, chunk)).then_some(values)
    }

    /// Sets `values[i]` to g_c(first + i). Returns whether the values are exact.
    fn fill_in_lanes(self, level: Level, first: u64, values: &mut [u128]) -> bool {
        dispatch!(level, simd => lanes::fill(simd, self, first, values))
    }

    /// How many k of `first..=last` a thread computes at a time in lanes, or `None` if one by one
    /// is faster.
    fn lanes_per_thread(self, first: u64, last: u64) -> Option<u64> {
        let share = (last - first + 1).div_ceil(rayon::current_num_threads() as u64);
        let count = share.min(lanes::max_lanes(self, last));
        (count > 0 && lanes::cpu_nanos(self, last, count) < count * self.cpu_nanos(last))
            .then_some(count)
    }

    /// How many terms from k on to compute at a time, so that all threads are busy for a moment.
    pub(crate) fn chunk_length(self, k: u64) -> u64 {
        /// The time of one chunk: long enough to hide the start of the threads, and short enough
        /// for progress to show.
        const NANOS_PER_CHUNK: f64 = 2e8;
        /// A range so long that every thread gets all the lanes that it can take.
        const LONG_RANGE: u64 = 1 << 20;
        let lanes = self.lanes_per_thread(k, k + LONG_RANGE).unwrap_or(1);
        let rounds = (NANOS_PER_CHUNK / self.range_cpu_nanos(k..=k + lanes - 1)) as u64;
        lanes * rounds.max(1) * rayon::current_num_threads() as u64
    }

    /// About how many nanoseconds of one core a range of terms takes.
    pub(crate) fn range_cpu_nanos(self, k: RangeInclusive<u64>) -> f64 {
        /// The number of equal parts at whose middles the cost is sampled. The cost grows smoothly
        /// with k.
        const PARTS: u64 = 16;
        let first = *k.start();
        let count = (k.end() + 1).saturating_sub(first);
        let nanos_per_term = |part: u64| {
            let middle = u128::from(count) * u128::from(2 * part + 1) / u128::from(2 * PARTS);
            let k = first + middle as u64;
            let lanes = count.min(lanes::max_lanes(self, k));
            (self.cpu_nanos(k) as f64).min(lanes::cpu_nanos(self, k, lanes) as f64 / lanes as f64)
        };
        (0..PARTS).map(nanos_per_term).sum::<f64>() * count as f64 / PARTS as f64
    }

    /// The number of k with g_c(k) <= n.
    pub fn count_up_to(self, n: u64) -> Result<u64> {
        validate(&(n..=n))?;
        let mut k = ((n as f64 / self.limit()).sqrt() as u64).max(1);
        while self.single(k) > n.into() {
            k -= 1;
        }
        while self.single(k + 1) <= n.into() {
            k += 1;
        }
        Ok(k)
    }

    /// [`count_up_to`](Self::count_up_to) for each n of a range.
    pub(crate) fn counts_up_to(self, n: RangeInclusive<u64>) -> Result<Vec<u128>> {
        validate(&n)?;
        let mut k = self.count_up_to(*n.start())?;
        let mut next_term = self.single(k + 1);
        let count = |n: u64| {
            if next_term == n.into() {
                k += 1;
                next_term = self.single(k + 1);
            }
            k.into()
        };
        Ok(n.map(count).collect())
    }
}
