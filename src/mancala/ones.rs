//! The places f(k) of the 1s, A002491, and their counting function, A082447.

use std::f64::consts::PI;
use std::ops::RangeInclusive;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::rounding::{f_reporting, steps};
use super::{lanes, validate};
use crate::error::Result;

/// The k that a thread takes at a time: whole groups of lanes at every vector width.
const BATCH: usize = 13 * 8 * 4;

/// f(k), the place of the k-th 1 in A130747: the sequence A002491.
///
/// ```
/// assert_eq!(nimsieve::mancala::f(10)?, 34);
/// assert_eq!(nimsieve::mancala::f(10_000_000_000)?, 31_830_988_633_423_023_582);
/// # Ok::<(), nimsieve::Error>(())
/// ```
pub fn f(k: u64) -> Result<u128> {
    validate(&(k..=k))?;
    Ok(single(k))
}

fn single(k: u64) -> u128 {
    f_reporting(k, &|_| ())
}

/// f(k) for a range of k, many times faster than one by one.
///
/// ```
/// assert_eq!(nimsieve::mancala::f_range(1..=6)?, [1, 2, 4, 6, 10, 12]);
/// # Ok::<(), nimsieve::Error>(())
/// ```
pub fn f_range(k: RangeInclusive<u64>) -> Result<Vec<u128>> {
    f_range_at(Level::new(), k)
}

pub(crate) fn f_range_at(level: Level, k: RangeInclusive<u64>) -> Result<Vec<u128>> {
    validate(&k)?;
    let (first, last) = k.into_inner();
    let mut values = vec![0; (last - first + 1) as usize];
    let in_lanes = (last.min(lanes::LAST_K) + 1).saturating_sub(first);
    let (low, high) = values.split_at_mut(in_lanes as usize);
    if !low.is_empty() {
        let factors = lanes::factors(first + in_lanes);
        low.par_chunks_mut(BATCH)
            .enumerate()
            .for_each(|(i, batch)| {
                let first = first + (i * BATCH) as u64;
                dispatch!(level, simd => lanes::fill(simd, &factors, first, batch));
            });
    }
    let high = high.par_iter_mut().enumerate();
    high.for_each(|(i, f)| *f = single(first + in_lanes + i as u64));
    Ok(values)
}

/// The cost of f(k) within a range, in about the time of one integer step.
pub(crate) fn work(k: u64) -> u64 {
    steps(k).div_ceil(if k <= lanes::LAST_K { 32 } else { 1 })
}

/// The number of 1s among the first n terms of A130747: the sequence A082447.
///
/// ```
/// assert_eq!(nimsieve::mancala::count_ones(1_000_000)?, 1771);
/// # Ok::<(), nimsieve::Error>(())
/// ```
pub fn count_ones(n: u64) -> Result<u64> {
    validate(&(n..=n))?;
    let mut k = ((PI * n as f64).sqrt() as u64).max(1);
    while single(k) > n.into() {
        k -= 1;
    }
    while single(k + 1) <= n.into() {
        k += 1;
    }
    Ok(k)
}

/// [`count_ones`] for each n of a range.
pub(crate) fn count_ones_over(n: RangeInclusive<u64>) -> Result<Vec<u128>> {
    validate(&n)?;
    let mut k = count_ones(*n.start())?;
    let mut next_one = single(k + 1);
    let count = |n: u64| {
        if next_one == n.into() {
            k += 1;
            next_one = single(k + 1);
        }
        k.into()
    };
    Ok(n.map(count).collect())
}
