//! The k at which f is sampled, past those that are all taken.
//!
//! The job `pi` computes f at these k, and `check` knows them in a table that it reads.

use std::collections::BTreeSet;

/// The first sample past `k`. The samples are Renard's R10 series, ten to a decade.
pub(crate) fn next_sample(k: u64) -> u64 {
    const HUNDREDTHS: [u128; 9] = [125, 160, 200, 250, 315, 400, 500, 630, 800];
    let decade = 10u128.pow(k.ilog10());
    let mut samples = HUNDREDTHS.iter().map(|step| decade * step / 100);
    let next = samples.find(|&sample| sample > k.into());
    u64::try_from(next.unwrap_or(decade * 10)).unwrap_or(u64::MAX)
}

/// `count` different k from each decade of `after + 1..=last`, or all of one that has no more.
/// They are uniform in the decade, come in rising order, and are the same on every run.
pub(crate) fn random_samples(after: u64, last: u64, count: u64) -> Vec<u64> {
    let mut samples = Vec::new();
    let mut first = after + 1;
    while first <= last {
        let end = super::residual::decade_end(first).min(last);
        let size = end - first + 1;
        // Each decade has its own seed, so its samples do not depend on the other decades.
        let mut state = first;
        let mut chosen = BTreeSet::new();
        // Floyd's way to draw without replacement.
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

/// SplitMix64. It is spelt out because the samples must outlast any version of a library.
fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let stir = |bits: u64, shift: u32, factor: u64| (bits ^ bits >> shift).wrapping_mul(factor);
    let bits = stir(stir(*state, 30, 0xbf58_476d_1ce4_e5b9), 27, 0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
