//! Fits the factors by which the time and the memory of a grid are estimated.
//!
//! `cargo bench --bench fit_costs` measures seeded random games and shapes, on a machine that must
//! be idle, and prints the factors for `src/nimhof/engine/factors.rs`. A number after `--` is that
//! of the cases.

use std::time::Instant;

use nimsieve::nimhof::calibration::{CostFactors, estimate, run};
use nimsieve::nimhof::{Game, Size};
use rayon::{ThreadPool, ThreadPoolBuilder};

const DEFAULT_CASES: usize = 300;
/// The estimated nanoseconds of a case: long enough to time, and to hold some megabytes.
const CASE_NANOS: std::ops::Range<f64> = 1e8..1e9;
/// The most memory that a case is expected to take.
const MAX_CASE_BYTES: f64 = 2e9;

/// What is added to both an estimate and a peak before they are compared. Every job reserves more
/// than this besides its estimate, so smaller differences do not matter.
const BASE_BYTES: f64 = 4e6;

/// How much worse an estimate of memory is when it is too low than when it is too high. A job that
/// is admitted on too low an estimate fails midway.
const LOW_MEMORY_PENALTY: f64 = 50.0;
/// The multiple of the measured peak that an estimate aims at, for what the allocator wastes.
const MEMORY_MARGIN: f64 = 1.1;
/// The weight that keeps a factor at its present value unless the measurements speak against it.
const INERTIA: f64 = 0.002;
/// The ratios by which a factor is changed, from the first round of the search to the last.
const SEARCH_STEPS: [f64; 5] = [1.5, 1.2, 1.08, 1.03, 1.01];

/// The number of cases that are printed for their low estimates.
const LOWEST_CASES: usize = 8;

struct Case {
    game: Game,
    size: Size,
    /// The nanoseconds, if the case ran on one thread. On more, they would include waiting.
    nanos: Option<f64>,
    peak_bytes: f64,
}

/// A linear congruential generator, so that every run has the same cases.
struct Random(u64);

impl Random {
    fn below(&mut self, end: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) % end
    }

    /// A number from 1 to 2^`bits`, whose logarithm is about evenly spread.
    fn spread(&mut self, bits: u64) -> u64 {
        let end = 2 << self.below(bits);
        1 + self.below(end)
    }

    /// Mostly both axes and a few short rules, and some long or many rules.
    fn game(&mut self) -> Option<Game> {
        let axes = ["1,0 0,1", "1,0 0,1", "1,0 0,1", "1,0", "0,1", ""];
        let mut rules = axes[self.below(6) as usize].to_owned();
        let bits = [2, 2, 3, 5, 10][self.below(5) as usize];
        for _ in 0..self.spread(3) {
            rules += &format!(" {},{}", self.spread(bits), self.spread(bits));
        }
        // A third of the games have a rule with a negative part.
        if self.below(3) == 0 {
            let (added, taken) = (self.spread(bits), self.spread(2));
            rules += &[format!(" -{added},{taken}"), format!(" {taken},-{added}")]
                [self.below(2) as usize];
        }
        // A third have bounded rules.
        for _ in 0..[0, 0, self.spread(2)][self.below(3) as usize] {
            rules += &format!(" {},{}<={}", self.spread(bits), self.spread(bits), self.spread(4));
        }
        rules.parse().ok()
    }

    fn size(&mut self) -> Option<Size> {
        let width = self.spread(20) as u32;
        let is_square = self.below(2) == 0;
        Size::new(width, if is_square { width } else { self.spread(20) as u32 }).ok()
    }
}

fn measure(random: &mut Random, pool: &ThreadPool) -> Option<Case> {
    let (game, size) = (random.game()?, random.size()?);
    pool.install(|| {
        let (nanos, bytes) = estimate(&game, size, &CostFactors::FITTED).ok()?;
        if !CASE_NANOS.contains(&nanos) || bytes > MAX_CASE_BYTES {
            return None;
        }
        let start = Instant::now();
        let peak_bytes = run(&game, size).ok()?;
        let nanos = (pool.current_num_threads() == 1).then(|| start.elapsed().as_nanos() as f64);
        Some(Case { game, size, nanos, peak_bytes: peak_bytes as f64 })
    })
}

/// The cases that ran on one pool of threads.
struct Series {
    pool: ThreadPool,
    cases: Vec<Case>,
}

/// The estimates over the measurements: of the times, and of the memory.
fn ratios(all: &[Series], factors: &CostFactors) -> (Vec<f64>, Vec<f64>) {
    let (mut times, mut memories) = (Vec::new(), Vec::new());
    for Series { pool, cases } in all {
        pool.install(|| {
            for case in cases {
                let (nanos, bytes) =
                    estimate(&case.game, case.size, factors).expect("the case has run");
                times.extend(case.nanos.map(|measured| nanos / measured));
                memories.push((bytes + BASE_BYTES) / (case.peak_bytes + BASE_BYTES));
            }
        });
    }
    (times, memories)
}

/// The mean squared logarithms of the ratios, and of the changes in the factors.
fn loss(all: &[Series], mut factors: CostFactors) -> f64 {
    let (times, memories) = ratios(all, &factors);
    let time_loss = |ratio: &f64| ratio.ln().powi(2);
    let memory_loss = |ratio: &f64| {
        let miss = (ratio / MEMORY_MARGIN).ln();
        if miss < 0.0 { LOW_MEMORY_PENALTY * miss * miss } else { miss * miss }
    };
    let mut present = CostFactors::FITTED;
    let changes = factors.named().into_iter().zip(present.named());
    times.iter().map(time_loss).sum::<f64>() / times.len() as f64
        + memories.iter().map(memory_loss).sum::<f64>() / memories.len() as f64
        + INERTIA * changes.map(|((_, new), (_, old))| (*new / *old).ln().powi(2)).sum::<f64>()
}

/// Changes one factor at a time, by ever smaller steps, while that lowers the loss.
fn fit(all: &[Series]) -> CostFactors {
    let mut best = CostFactors::FITTED;
    let mut least_loss = loss(all, best);
    for step in SEARCH_STEPS {
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) {
            for (factor, ratio) in
                (0..best.named().len()).flat_map(|i| [(i, step), (i, 1.0 / step)])
            {
                let mut tried = best;
                *tried.named()[factor].1 *= ratio;
                let tried_loss = loss(all, tried);
                if tried_loss < least_loss {
                    (best, least_loss, has_improved) = (tried, tried_loss, true);
                }
            }
        }
    }
    best
}

fn print_ratios(title: &str, all: &[Series], factors: &CostFactors) {
    let (times, memories) = ratios(all, factors);
    for (name, mut ratios) in [("time", times), ("memory", memories)] {
        ratios.sort_by(f64::total_cmp);
        let percentiles =
            [0, 5, 50, 95, 100].map(|percent| ratios[(ratios.len() - 1) * percent / 100]);
        println!("{title}, {name}: least, 5%, median, 95% and greatest ratio {percentiles:.2?}");
    }
}

/// Prints the cases whose estimates are lowest, which show what the formulas leave out.
fn print_lowest(all: &[Series], factors: &CostFactors) {
    let (times, memories) = ratios(all, factors);
    let cases = || all.iter().flat_map(|series| &series.cases);
    let timed: Vec<_> =
        times.into_iter().zip(cases().filter(|case| case.nanos.is_some())).collect();
    for (name, mut cases) in
        [("time", timed), ("memory", memories.into_iter().zip(cases()).collect())]
    {
        cases.sort_by(|p, q| p.0.total_cmp(&q.0));
        for (ratio, Case { game, size, peak_bytes, .. }) in cases.iter().take(LOWEST_CASES) {
            println!("{name} {ratio:.2}: {size}, {:.0} MB, {game}", peak_bytes / 1e6);
        }
    }
}

fn main() {
    let count = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(DEFAULT_CASES);
    let mut random = Random(307_296);
    let all = [1, 2].map(|threads| {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
        let attempts = std::iter::repeat_with(|| measure(&mut random, &pool));
        let cases = attempts.flatten().take(count.div_ceil(2)).collect();
        Series { pool, cases }
    });
    print_ratios("present", &all, &CostFactors::FITTED);
    print_lowest(&all, &CostFactors::FITTED);
    let mut fitted = fit(&all);
    print_ratios("fitted", &all, &fitted);
    for (name, value) in fitted.named() {
        println!("        {name}: {value:.2},");
    }
}
