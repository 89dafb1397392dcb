//! Additive periods, as far as some terms show them. `seq --period` asks this of the lines of a
//! grid.

/// What some terms show: T(n + period) = T(n) + saltus from the preperiod on. It is observed,
/// and not proved.
///
/// ```
/// use nimsieve::nimhof::Period;
///
/// let terms: Vec<u32> = (0..100).map(|n| n ^ 2).collect(); // Row 2 of Nim: n XOR 2.
/// let seen = Period::observe(&terms).unwrap();
/// assert_eq!((seen.preperiod, seen.period, seen.saltus), (0, 4, 4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The least n from which it holds, counting the first term as n = 0.
    pub preperiod: u64,
    /// The least period.
    pub period: u64,
    /// What a period adds.
    pub saltus: i64,
    /// How many terms show it: those from the preperiod on.
    pub terms: u64,
}

impl Period {
    /// The least period of the last half of the terms, if it fits there three times. It takes at
    /// least 17 terms.
    pub fn observe(terms: &[u32]) -> Option<Self> {
        /// Among fewer differences than this, a short period is too often chance.
        const MIN_DIFFERENCES: usize = 8;
        /// Two repeats may be chance too.
        const MIN_REPEATS: usize = 3;
        // An additive period of the terms is a plain period of their differences. The least of
        // those is the number of differences less their longest border.
        let gain = |from: usize, to: usize| i64::from(terms[to]) - i64::from(terms[from]);
        let differences: Vec<_> =
            (terms.len() / 2 + 1..terms.len()).map(|n| gain(n - 1, n)).collect();
        let period = differences.len() - longest_border(&differences);
        if differences.len() < MIN_DIFFERENCES.max(MIN_REPEATS * period) {
            return None;
        }
        let last_start = terms.len() - 1 - period;
        let saltus = gain(last_start, last_start + period);
        let preperiod =
            (0..last_start).rfind(|&n| gain(n, n + period) != saltus).map_or(0, |n| n + 1);
        Some(Self {
            preperiod: preperiod as u64,
            period: period as u64,
            saltus,
            terms: (terms.len() - preperiod) as u64,
        })
    }
}

/// The length of the longest proper prefix that is also a suffix: the prefix function's last value.
fn longest_border(items: &[i64]) -> usize {
    let mut borders = vec![0; items.len()];
    for i in 1..items.len() {
        let mut length = borders[i - 1];
        while length > 0 && items[i] != items[length] {
            length = borders[length - 1];
        }
        borders[i] = length + usize::from(items[i] == items[length]);
    }
    borders.pop().unwrap_or(0)
}
