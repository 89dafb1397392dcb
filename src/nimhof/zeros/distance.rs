//! The least and the greatest distance of a beam's zeros from a ray whose slope is not known yet.
//!
//! Whatever the slope, both are reached at corners of the convex hull of the zeros. So only the
//! corners are kept as the zeros stream by. There are some hundred of them.

use std::ops::Range;

use super::direction::SearchDirection;
use super::sectors::Sectors;

/// The number of zeros that wait before the hull takes them in. So many fit the second-level cache.
const BATCH_ZEROS: usize = 1 << 14;
/// The number of zeros of a batch that are ruled out together.
const BLOCK_ZEROS: usize = 64;
/// The number of heights that are compared side by side, so that the comparisons become vector
/// code.
const LANES: usize = 8;

/// A zero, and its distance from a ray.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Distance {
    /// The distance y - slope * x. It is negative under the ray.
    pub value: f64,
    /// The zero's x.
    pub x: u64,
    /// The zero's y.
    pub y: u64,
}

/// A zero as the number of its line in the search, and its place along that line. Both are whole
/// numbers far below 2^53.
type SearchPoint = (f64, f64);

/// The convex hull of the zeros in each sector.
#[derive(Debug)]
pub(crate) struct SectorHulls {
    direction: SearchDirection,
    hulls: Vec<ConvexHull>,
}

#[derive(Clone, Debug, Default)]
struct ConvexHull {
    corners: Vec<SearchPoint>,
    /// The points that came since the corners were found, by rising line.
    waiting: Vec<SearchPoint>,
    /// The number of points that came before those that wait.
    taken: u64,
}

impl SectorHulls {
    pub fn new(sectors: &Sectors, direction: SearchDirection) -> Self {
        Self { direction, hulls: vec![ConvexHull::default(); sectors.count()] }
    }

    /// The memory of the hulls, most of which is for the zeros that wait.
    pub fn bytes(sectors: &Sectors) -> u64 {
        (sectors.count() * BATCH_ZEROS * size_of::<SearchPoint>()) as u64
    }

    /// Adds a zero. The zeros must come in the order of the search.
    #[inline]
    pub fn add(&mut self, sector: usize, position: (f64, f64)) {
        let hull = &mut self.hulls[sector];
        hull.waiting.push(self.direction.orient(position));
        if hull.waiting.len() == BATCH_ZEROS {
            hull.take_waiting();
        }
    }

    /// The number of zeros in some sectors.
    pub fn count(&self, sectors: Range<usize>) -> u64 {
        self.hulls[sectors].iter().map(|hull| hull.taken + hull.waiting.len() as u64).sum()
    }

    /// The least and the greatest distance from a ray of the zeros in some sectors, if there are
    /// any. Of zeros that are equally far, the first is given.
    pub fn extremes(&self, sectors: Range<usize>, slope: f64) -> Option<[Distance; 2]> {
        let hulls = self.hulls[sectors].iter();
        let mut points: Vec<_> =
            hulls.flat_map(|hull| hull.corners.iter().chain(&hull.waiting)).copied().collect();
        sort(&mut points);
        let mut distances = points.into_iter().map(|point| {
            let (x, y) = self.direction.orient(point);
            Distance { value: y - slope * x, x: x as u64, y: y as u64 }
        });
        let first = distances.next()?;
        Some(distances.fold([first; 2], |[least, greatest], next| {
            // The slope is rounded, which must not part two zeros on a line of that very slope.
            let noise = 2.0 * f64::EPSILON * next.y as f64;
            [
                if next.value < least.value - noise { next } else { least },
                if next.value > greatest.value + noise { next } else { greatest },
            ]
        }))
    }
}

impl ConvexHull {
    /// Takes the waiting points into the hull.
    ///
    /// A point is no corner of the upper side if a point at least as high lies on each side of it,
    /// with heights measured from any line. So a corner is a record of height, seen from one end.
    /// Measured from the chord of the batch, records are rare, and most blocks have none.
    #[inline(never)]
    fn take_waiting(&mut self) {
        let (first, last) = (self.waiting[0], self.waiting[self.waiting.len() - 1]);
        let slope = (last.1 - first.1) / (last.0 - first.0).max(1.0);
        let height = |point: SearchPoint| (point.1 - first.1) - slope * (point.0 - first.0);
        let (blocks, _) = self.waiting.as_chunks::<BLOCK_ZEROS>();
        let blocks: Vec<_> = blocks.iter().map(|block| (block, range_of(block, height))).collect();

        let mut candidates = std::mem::take(&mut self.corners);
        let forwards = blocks.iter().map(|&(block, range)| (block.iter(), range));
        let backwards = blocks.iter().rev().map(|&(block, range)| (block.iter().rev(), range));
        push_records(forwards, height, &mut candidates);
        push_records(backwards, height, &mut candidates);
        sort(&mut candidates);
        candidates.dedup();
        self.corners = [side(candidates.iter()), side(candidates.iter().rev())].concat();
        self.taken += self.waiting.len() as u64;
        self.waiting.clear();
    }
}

/// Sorts points by their lines. They come in a few runs, which a stable sort only merges.
fn sort(points: &mut [SearchPoint]) {
    points.sort_by(|p, q| p.0.total_cmp(&q.0));
}

/// The least and the greatest height in a block.
fn range_of(block: &[SearchPoint; BLOCK_ZEROS], height: impl Fn(SearchPoint) -> f64) -> (f64, f64) {
    // Unlike `min` and `max`, these need not mind a NaN, and are one instruction each.
    let lower = |p: f64, q: f64| if p < q { p } else { q };
    let higher = |p: f64, q: f64| if p > q { p } else { q };
    let (mut lowest, mut highest) = ([f64::MAX; LANES], [f64::MIN; LANES]);
    for points in block.as_chunks::<LANES>().0 {
        for (lane, &point) in points.iter().enumerate() {
            lowest[lane] = lower(lowest[lane], height(point));
            highest[lane] = higher(highest[lane], height(point));
        }
    }
    (lowest.into_iter().fold(f64::MAX, lower), highest.into_iter().fold(f64::MIN, higher))
}

/// Adds to `records` each point that is higher or lower than all before it. Each block of points
/// comes with its range of heights.
fn push_records<'a>(
    blocks: impl Iterator<Item = (impl Iterator<Item = &'a SearchPoint>, (f64, f64))>,
    height: impl Fn(SearchPoint) -> f64,
    records: &mut Vec<SearchPoint>,
) {
    let (mut lowest, mut highest) = (f64::MAX, f64::MIN);
    for (points, (low, high)) in blocks {
        if low >= lowest && high <= highest {
            continue;
        }
        for &point in points {
            let height = height(point);
            if height < lowest || height > highest {
                (lowest, highest) = (lowest.min(height), highest.max(height));
                records.push(point);
            }
        }
    }
}

/// One side of the hull of some sorted points, by Andrew's monotone chain: the corners at which it
/// turns left.
fn side<'a>(points: impl Iterator<Item = &'a SearchPoint>) -> Vec<SearchPoint> {
    // The products can pass 2^53.
    let product = |p: f64, q: f64| i128::from(p as i64) * i128::from(q as i64);
    let turns_left = |p: SearchPoint, q: SearchPoint, r: SearchPoint| {
        product(q.0 - p.0, r.1 - p.1) > product(q.1 - p.1, r.0 - p.0)
    };
    let mut corners = Vec::new();
    for &next in points {
        while corners.last_chunk().is_some_and(|&[p, q]| !turns_left(p, q, next)) {
            corners.pop();
        }
        corners.push(next);
    }
    corners
}
