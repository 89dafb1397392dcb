//! The k at which f is sampled, past those that are all taken.
//!
//! The job `pi` computes f at these k, and `check` knows them in a table that it reads.

use std::collections::BTreeSet;

use super::residual::{Decades, decade_end};

/// The first sample past `k`. The samples are Renard's R10 series, ten to a decade.
pub(crate) fn next_sample(k: u64) -> u64 {
    const HUNDREDTHS: [u128; 9] = [125, 160, 200, 250, 315, 400, 500, 630, 800];
    let decade = 10u128.pow(k.ilog10());
    let mut samples = HUNDREDTHS.iter().map(|step| decade * step / 100);
    let next = samples.find(|&sample| sample > k.into());
    u64::try_from(next.unwrap_or(decade * 10)).unwrap_or(u64::MAX)
}

/// Draws `count` different k from each decade of `after + 1..=last`, or all k of a decade that has
/// no more. The samples are uniform in the decade, come in rising order, and are the same on every
/// run.
pub(crate) fn random_samples(after: u64, last: u64, count: u64) -> Vec<u64> {
    let mut samples = Vec::new();
    let mut first = after + 1;
    while first <= last {
        let end = decade_end(first).min(last);
        let size = end - first + 1;
        // Each decade has its own seed, so its samples do not depend on the other decades.
        let mut state = first;
        let mut chosen = BTreeSet::new();
        // Floyd's algorithm for drawing without replacement.
        for top in size.saturating_sub(count)..size {
            let drawn = ((u128::from(split_mix(&mut state)) * u128::from(top + 1)) >> 64) as u64;
            if !chosen.insert(first + drawn) {
                chosen.insert(first + top);
            }
        }
        samples.extend(chosen);
        first = end + 1;
    }
    samples
}

/// Returns a filter that thins the random samples to an even density in log k. Call it on each
/// sample in turn.
///
/// Samples are uniform in k, so along log k they are ten times as dense at the end of a decade as
/// at its start. The filter keeps all at the start, and 26% of the whole decade. `per_decade` is
/// the number of samples that were asked for in each decade.
pub(crate) fn even_in_log(decades: &Decades, per_decade: u64) -> impl FnMut(u64) -> bool {
    // `owed` sums the fraction that is to be kept at each sample. A sample is kept when the sum
    // reaches 1.
    let mut owed = 0.5;
    move |k| {
        let Some(decade) = decades.all.iter().find(|decade| k <= decade.last) else { return false };
        let spacing = (decade.last - decade.first + 1) as f64 / decade.count as f64;
        let wanted_spacing = 9.0 * k as f64 / per_decade as f64;
        owed += (spacing / wanted_spacing).min(1.0);
        let is_kept = owed >= 1.0;
        owed -= f64::from(is_kept);
        is_kept
    }
}

/// The next number of the generator SplitMix64. It is written out here, so that the samples never
/// change with the version of a library.
pub(super) fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let stir = |bits: u64, shift: u32, factor: u64| (bits ^ bits >> shift).wrapping_mul(factor);
    let bits = stir(stir(*state, 30, 0xbf58_476d_1ce4_e5b9), 27, 0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
