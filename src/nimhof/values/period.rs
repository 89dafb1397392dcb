//! Finds an additive period in some terms. `seq --period` looks for one in the lines of a grid.

/// An additive period: T(n + period) = T(n) + saltus from the preperiod on. The period is observed
/// in some terms, and not proved.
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
    /// The least n from which the period holds, counting the first term as n = 0.
    pub preperiod: u64,
    /// The least period.
    pub period: u64,
    /// The amount by which the terms grow in one period.
    pub saltus: i64,
    /// The number of terms that show the period: those from the preperiod on.
    pub terms: u64,
}

impl Period {
    /// Finds the least period of the last half of the terms. Returns `None` unless the period fits
    /// into that half three times. At least 17 terms are needed.
    pub fn observe(terms: &[u32]) -> Option<Self> {
        /// The fewest differences in which a period is sought. Among fewer, a short period is too
        /// often chance.
        const MIN_DIFFERENCES: usize = 8;
        /// The number of times that a period must fit. Two repeats may be chance.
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
