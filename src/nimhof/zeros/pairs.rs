//! The losing positions as papers list them: those with x <= y, by rank.

use super::search::Zeros;

/// A position with x <= y, the (a_n, b_n) of papers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Pair {
    /// The rank: how many such positions have a smaller x, or in a search by rows a smaller y.
    pub n: u64,
    /// The smaller pile.
    pub x: u64,
    /// The larger pile.
    pub y: u64,
}

/// Picks the pairs out of all positions, as they stream by in the order of the search.
#[derive(Default)]
pub(crate) struct PairPicker {
    next_rank: u64,
}

impl PairPicker {
    pub fn take(&mut self, x: u64, y: u64) -> Option<Pair> {
        let pair = (x <= y).then_some(Pair { n: self.next_rank, x, y })?;
        self.next_rank += 1;
        Some(pair)
    }
}

impl Zeros {
    /// The positions with x <= y that are left, each with its rank among all.
    ///
    /// ```
    /// let zeros = nimsieve::nimhof::Zeros::new(&nimsieve::oeis::game("wythoff")?, 5)?;
    /// let pairs: Vec<_> = zeros.pairs().map(|pair| (pair.n, pair.x, pair.y)).collect();
    /// assert_eq!(pairs, [(0, 0, 0), (1, 1, 2), (2, 3, 5), (3, 4, 7)]);
    /// # Ok::<(), nimsieve::Error>(())
    /// ```
    pub fn pairs(self) -> impl Iterator<Item = Pair> {
        let mut picker = PairPicker { next_rank: self.pairs_handed_out() };
        self.positions().filter_map(move |(x, y)| picker.take(x, y))
    }
}
