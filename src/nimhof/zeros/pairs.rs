//! The losing positions as papers list them: those with x <= y, by rank.

use super::search::Zeros;

/// A position with x <= y, the (a_n, b_n) of papers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pair {
    /// The rank: how many such positions have a smaller x.
    pub n: u64,
    /// The smaller pile.
    pub x: u64,
    /// The larger pile.
    pub y: u64,
}

/// Picks the pairs out of the positions of all columns, as they stream by from x = 0.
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
    /// The positions with x <= y in the columns that are left, each with its rank among all.
    ///
    /// ```
    /// let zeros = nimsieve::nimhof::Zeros::new(&nimsieve::oeis::game("wythoff")?, 5)?;
    /// let pairs: Vec<_> = zeros.pairs().map(|pair| (pair.n, pair.x, pair.y)).collect();
    /// assert_eq!(pairs, [(0, 0, 0), (1, 1, 2), (2, 3, 5), (3, 4, 7)]);
    /// # Ok::<(), nimsieve::Error>(())
    /// ```
    pub fn pairs(self) -> impl Iterator<Item = Pair> {
        let (first_x, next_rank) = self.next_x_and_rank();
        let mut picker = PairPicker { next_rank };
        (first_x..).zip(self).filter_map(move |(x, y)| picker.take(x, y))
    }
}
