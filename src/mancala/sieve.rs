//! A sieve on any range of places, without the places before it.
//!
//! A range is cut into segments, which are sieved side by side.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::limits::validate;
use super::sieves::Sieve;
use crate::error::Result;

/// The number of places that are sieved together. More share the cost of the late passes, but fit
/// the cache less well.
const SEGMENT_PLACES: usize = 1 << 14;

/// What a sieve does at a place n. Both numbers are 0 at a survivor of Flavius's sieve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The count of the place among those of its pass. It is the number written there, A130747(n).
    pub term: u64,
    /// The pass that takes the place: A028920(n-1), or in Flavius's sieve A278528(n).
    pub pass: u64,
}

/// The Mancala sieve at the places `n`, which count from 1.
///
/// ```
/// let places = nimsieve::mancala::sieve(1..=9)?;
/// let terms: Vec<_> = places.iter().map(|place| place.term).collect();
/// assert_eq!(terms, [1, 1, 2, 1, 3, 1, 4, 2, 5]);
/// # Ok::<(), nimsieve::Error>(())
/// ```
pub fn sieve(n: RangeInclusive<u64>) -> Result<Vec<Place>> {
    Sieve::Mancala.places(n)
}

impl Sieve {
    /// The sieve at the places `n`, which count from 1.
    ///
    /// ```
    /// let places = nimsieve::mancala::Sieve::Flavius.places(1..=7)?;
    /// assert!(places.iter().map(|place| place.pass).eq([0, 1, 0, 1, 2, 1, 0]));
    /// # Ok::<(), nimsieve::Error>(())
    /// ```
    pub fn places(self, n: RangeInclusive<u64>) -> Result<Vec<Place>> {
        validate(&n)?;
        let mut places = vec![Place::default(); (n.end() - n.start() + 1) as usize];
        places.par_chunks_mut(SEGMENT_PLACES).enumerate().for_each(|(i, segment)| {
            fill(self, n.start() - 1 + (i * SEGMENT_PLACES) as u64, segment)
        });
        Ok(places)
    }

    /// The number of empty places that a pass skips before it takes its first.
    fn skipped_by(self, pass: u64) -> u64 {
        match self {
            Self::Mancala => 0,
            Self::Flavius => pass,
        }
    }

    /// The number that stands at the place `n` after a pass, if any does.
    pub(crate) fn shown_after(self, pass: u64, n: u64, place: Place) -> Option<u64> {
        let is_taken = (1..=pass).contains(&place.pass);
        match self {
            Self::Mancala => is_taken.then_some(place.term),
            Self::Flavius => (!is_taken).then_some(n),
        }
    }
}

/// About how many nanoseconds of one core the places `n` take. The factors are measured.
pub(crate) fn sieve_cpu_nanos(n: RangeInclusive<u64>) -> f64 {
    const NANOS_PER_PLACE: f64 = 30.0;
    const NANOS_PER_PASS: f64 = 5.0;
    let count = (n.end() + 1 - n.start()) as f64;
    let last = *n.end() as f64;
    let segment = SEGMENT_PLACES as f64;
    // A segment takes passes until its last hole is filled, which is late.
    let passes = last.sqrt().min(count.min(segment).sqrt() * libm::cbrt(last));
    NANOS_PER_PLACE * count + NANOS_PER_PASS * passes * (count / segment).ceil()
}

/// Sieves one segment, which has `before` places before it.
///
/// The segment's empty places are consecutive among all empty places. So the number of empty places
/// before the segment tells which of them a pass takes.
fn fill(sieve: Sieve, mut before: u64, segment: &mut [Place]) {
    let mut empty: Vec<u16> = (0..segment.len() as u16).collect();
    let mut pass = 0;
    while !empty.is_empty() {
        pass += 1;
        let skipped = sieve.skipped_by(pass);
        if skipped >= before + empty.len() as u64 {
            // Every later pass skips the rest of the segment too.
            return;
        }
        let taken_before = (before + pass - skipped) / (pass + 1);
        let first = (skipped + taken_before * (pass + 1) - before) as usize;
        before -= taken_before;
        let stride = pass as usize + 1;
        let count = empty.len();
        let mut kept = first.min(count);
        for (at, term) in (first..count).step_by(stride).zip(taken_before + 1..) {
            segment[usize::from(empty[at])] = Place { term, pass };
            let survivors = at + 1..(at + stride).min(count);
            empty.copy_within(survivors.clone(), kept);
            kept += survivors.len();
        }
        empty.truncate(kept);
    }
}
