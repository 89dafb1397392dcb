//! The *profile* of a beam: its y/x along log x, as the means over equal bins. It is filled as the
//! zeros stream by, and its memory does not grow with x.

use std::ops::{Range, RangeInclusive};

use super::sectors::Sectors;

/// The number of columns without a zero at which a beam counts as broken. Even a beam with a zero
/// in only every 50th column seldom misses so many by chance.
const MIN_GAP_COLUMNS: f64 = 300.0;

/// The sums of x and of y over some zeros. Their ratio is the mean of y/x, without a division for
/// each zero.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bin {
    x: f64,
    y: f64,
}

impl Bin {
    pub fn slope(self) -> Option<f64> {
        (self.x > 0.0).then(|| self.y / self.x)
    }

    fn merged(bins: &[Self]) -> Self {
        Self { x: bins.iter().map(|bin| bin.x).sum(), y: bins.iter().map(|bin| bin.y).sum() }
    }
}

/// The profiles of all sectors of a game.
#[derive(Debug)]
pub(crate) struct Profiles {
    columns: RangeInclusive<u64>,
    /// The natural logarithms of the first x, and of the factor from one bin to the next.
    log_first: f64,
    log_width: f64,
    bins_per_sector: usize,
    bins: Vec<Bin>,
    /// The bin of the latest zero, and its columns. The next zero is usually in the same bin.
    current: (usize, Range<u64>),
}

impl Profiles {
    /// Empty profiles over the x from `first` to `last`, which are positive.
    pub fn new(sectors: &Sectors, (first, last): (f64, f64), bins_per_sector: usize) -> Self {
        Self {
            columns: first.ceil() as u64..=last as u64,
            log_first: libm::log(first),
            log_width: libm::log(last / first) / bins_per_sector as f64,
            bins_per_sector,
            bins: vec![Bin::default(); bins_per_sector * sectors.count()],
            current: (0, 0..0),
        }
    }

    pub fn bytes(sectors: &Sectors, bins_per_sector: usize) -> u64 {
        (size_of::<Bin>() * bins_per_sector * sectors.count()) as u64
    }

    /// Adds a position to the bin of `x`. A search by rows may give the position's y for that.
    #[inline]
    pub fn add(&mut self, sector: usize, x: u64, position: (f64, f64)) {
        if !self.current.1.contains(&x) {
            if !self.columns.contains(&x) {
                return;
            }
            let place = (libm::log(x as f64) - self.log_first) / self.log_width;
            let bin = (place as usize).min(self.bins_per_sector - 1);
            let end = (self.x_at(bin as f64 + 1.0).ceil() as u64).min(self.columns.end() + 1);
            self.current = (bin, x..end);
        }
        let bin = &mut self.bins[sector * self.bins_per_sector + self.current.0];
        bin.x += position.0;
        bin.y += position.1;
    }

    /// The unbroken pieces of a sector's profile from `from_x` on. Together they have at most
    /// `count` points, each an x and a y/x.
    pub fn pieces(&self, sector: usize, from_x: f64, count: usize) -> Vec<Vec<(f64, f64)>> {
        let first = (((libm::log(from_x) - self.log_first) / self.log_width) as usize)
            .min(self.bins_per_sector - 1);
        let bins = &self.of_sector(sector)[first..];
        let bins_per_point = bins.len().div_ceil(count);
        let mut pieces: Vec<Vec<_>> = Vec::new();
        let mut empty_columns = 0.0;
        for (start, bins) in (first..).step_by(bins_per_point).zip(bins.chunks(bins_per_point)) {
            let (start, width) = (start as f64, bins.len() as f64);
            let Some(slope) = Bin::merged(bins).slope() else {
                empty_columns += self.x_at(start + width) - self.x_at(start);
                continue;
            };
            let point = (self.x_at(start + width / 2.0), slope);
            match pieces.last_mut().filter(|_| empty_columns < MIN_GAP_COLUMNS) {
                Some(piece) => piece.push(point),
                None => pieces.push(vec![point]),
            }
            empty_columns = 0.0;
        }
        pieces
    }

    pub fn of_sector(&self, sector: usize) -> &[Bin] {
        &self.bins[sector * self.bins_per_sector..][..self.bins_per_sector]
    }

    /// The x that lies `bins` bins from the start.
    fn x_at(&self, bins: f64) -> f64 {
        libm::exp(self.log_first + bins * self.log_width)
    }
}
