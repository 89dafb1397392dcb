//! Computes one g_c(k), in integers, in about √k steps.
//!
//! Write the running number of the rounding as `q*m`. A rounding is `m -= 1; q += ceil(q/m) + c`.
//! While that ceiling stays `d`, `s = q + (d + c)*m` is constant, so a whole run of roundings is
//! the one *jump* `s += floor((s + d - 1) / (2d + c))`. When runs get short, a walk along a [convex
//! hull](super::hull) takes over. When its edges get short, single roundings finish.

use super::family::Rounding;
use super::hull;

/// The number of steps between two reports of progress: some tens of milliseconds.
const REPORT_STEPS: u64 = 1 << 24;

/// The first k at which the walk saves time for f.
pub(super) const FIRST_WALK: u64 = 1_000_000;

/// The measured time of one jump or one rounding.
const NANOS_PER_STEP: u64 = 2;
/// The measured time of one edge of the hull.
const NANOS_PER_EDGE: u64 = 30;

/// The ceiling d at which a walk along the hull begins, and the m at which it ends.
#[derive(Clone, Copy)]
struct WalkBounds {
    first_ceiling: u64,
    last_m: u64,
}

impl Rounding {
    /// The ceiling at which jumps give way to roundings, if there is no walk between them.
    /// Any choice gives the same result; with this one the runs are about one rounding long.
    pub(super) fn turn(self, k: u64) -> u64 {
        let root = libm::cbrt(self.index_in_f(k) as f64);
        ((0.43 * root * root) as u64).max(1)
    }

    /// About how many nanoseconds g_c(k) takes. The factors are measured.
    pub(crate) fn cpu_nanos(self, k: u64) -> u64 {
        match self.index_in_f(k) {
            ..FIRST_WALK => 3 * self.turn(k) * NANOS_PER_STEP + 100,
            index => 44 * index.isqrt(),
        }
    }

    /// The invariant s of the first run.
    pub(super) fn first_sum(self, k: u64) -> u128 {
        (1 + u128::from(self.c)) * u128::from(k) + 1
    }

    /// The `(q, m)` at the end of the run with the ceiling `d` and the invariant `s`.
    pub(super) fn end_of_run(self, s: u128, d: u64) -> (u128, u64) {
        let (c, d) = (u128::from(self.c), u128::from(d));
        let m = (s + d - 1) / (2 * d + c);
        (s - (d + c) * m, m as u64)
    }

    /// Computes g_c(k) for `k >= 1`. `report` is called with each part of
    /// [`cpu_nanos`](Self::cpu_nanos) as it is done.
    pub(crate) fn at_reporting(self, k: u64, report: &dyn Fn(u64)) -> u128 {
        let index = self.index_in_f(k);
        // Any bounds give the same result. With these, an edge takes about as long as the jumps or
        // the roundings that it spans.
        let walk = WalkBounds { first_ceiling: 3 * index.isqrt() / 10, last_m: 7 * index.isqrt() };
        self.compute(k, (index >= FIRST_WALK).then_some(walk), report)
    }

    /// g_c(k) with a walk even where that saves no time, so that plain rounding can check it.
    pub(crate) fn at_by_walking(self, k: u64) -> u128 {
        let root = self.index_in_f(k).isqrt();
        self.compute(k, Some(WalkBounds { first_ceiling: root / 8 + 1, last_m: 4 * root }), &|_| ())
    }

    fn compute(self, k: u64, walk: Option<WalkBounds>, report_nanos: &dyn Fn(u64)) -> u128 {
        let report = &|steps| report_nanos(steps * NANOS_PER_STEP);
        let c = u64::from(self.c);
        let turn = walk.map_or_else(|| self.turn(k), |walk| walk.first_ceiling);
        // The dividend s + d - 1 gains 1 a jump besides the quotient, and the divisor 2d + c gains
        // 2.
        let dividend = Chain::<2> { x_step: 1 }.run(self.first_sum(k), 2 + c, turn - 1, report);
        let (mut q, mut m) = self.end_of_run(dividend + 1 - u128::from(turn), turn);
        if let Some(WalkBounds { last_m, .. }) = walk {
            (q, m) = hull::walk(c, (q, m), last_m, &|edges| report_nanos(edges * NANOS_PER_EDGE));
        }
        if m == 1 {
            return q;
        }
        // The dividend q + m - 1 gains c - 1 a rounding besides the quotient, and the divisor m
        // loses 1. The last rounding doubles q, and adds c.
        let roundings = Chain::<-1> { x_step: c as i64 - 1 };
        2 * roundings.run(q + u128::from(m) - 2, m - 1, m - 2, report) + u128::from(c)
    }
}

/// The recurrence `x += x/n + x_step; n += N_STEP`.
#[derive(Clone, Copy)]
struct Chain<const N_STEP: i64> {
    x_step: i64,
}

impl<const N_STEP: i64> Chain<N_STEP> {
    const WEIGHT: i64 = 1 - N_STEP;

    /// `x` after `count` steps.
    fn run(self, x: u128, n: u64, mut count: u64, report: &dyn Fn(u64)) -> u128 {
        let mut n = n as i64;
        let (mut quotient, mut remainder) = divide(x as i128, n);
        while count > 0 {
            let batch = count.min(REPORT_STEPS);
            let last = n + N_STEP * batch as i64;
            while n != last {
                self.coast(&mut quotient, &mut remainder, &mut n, last);
            }
            count -= batch;
            report(batch);
        }
        (quotient * i128::from(n) + i128::from(remainder)) as u128
    }

    /// Takes one step with a division, and then as many as it can without one.
    ///
    /// With `x = quotient*n + remainder`, the next x is `quotient*n' + remainder + surplus`, where
    /// `surplus = WEIGHT*quotient + x_step = gain*n' + rest`. The gain stays the same for long
    /// stretches, in which a step is a comparison and a few additions.
    #[inline(always)]
    fn coast(self, quotient: &mut i128, remainder: &mut i64, n: &mut i64, last: i64) {
        let weight = i128::from(Self::WEIGHT);
        let mut next = *n + N_STEP;
        let (gain, rest) = divide(weight * *quotient + i128::from(self.x_step), next);
        if gain.abs() > i128::from(next) {
            let carry = i64::from(*remainder + rest >= next);
            *quotient += gain + i128::from(carry);
            (*remainder, *n) = (*remainder + rest - carry * next, next);
            return;
        }
        let drift = gain as i64 * (Self::WEIGHT - N_STEP);
        // `excess` and `lack` are kept less the divisor, so that a sign tells whether the remainder
        // carries.
        let (mut excess, mut lack) = (*remainder + rest - next, rest - next);
        let r = loop {
            let no_carry = excess >> 63;
            let n = next;
            let sum = lack + drift + Self::WEIGHT - N_STEP;
            let r = excess + (no_carry & n);
            lack = sum + Self::WEIGHT * no_carry;
            next = n + N_STEP;
            if n == last || (!lack) as u64 >= next as u64 {
                break r;
            }
            excess = r + lack;
        };
        let rest = lack + next;
        *quotient = (gain * i128::from(next) + i128::from(rest - self.x_step)) / weight;
        (*remainder, *n) = (r, next - N_STEP);
    }
}

/// Floor division with its remainder, in 64 bits where `x` fits.
#[inline(always)]
fn divide(x: i128, n: i64) -> (i128, i64) {
    match i64::try_from(x) {
        Ok(x) => (x.div_euclid(n).into(), x.rem_euclid(n)),
        Err(_) => {
            let quotient = x.div_euclid(n.into());
            (quotient, (x - quotient * i128::from(n)) as i64)
        }
    }
}
