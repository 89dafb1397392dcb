//! Computes one f(k), in integers, in about √k steps.
//!
//! Write the running number of the rounding as `q*m`. A rounding is `m -= 1; q += ceil(q/m)`. While
//! that increment stays `d`, `s = q + d*m` is constant, so a whole run of roundings is the one
//! *jump* `s += floor((s + d - 1) / 2d)`. When runs get short, a walk along a [convex
//! hull](super::hull) takes over. When its edges get short, single roundings finish.

use super::hull;

/// The number of steps between two reports of progress: some tens of milliseconds.
const REPORT_STEPS: u64 = 1 << 24;

/// The increment at which jumps give way to roundings, if there is no walk between them.
/// Any choice gives the same f(k); with this one the runs are about one rounding long.
pub(super) fn turn(k: u64) -> u64 {
    let root = libm::cbrt(k as f64);
    ((0.43 * root * root) as u64).max(1)
}

/// The first k at which the walk saves time.
pub(super) const FIRST_WALK: u64 = 1_000_000;

/// The increment at which the walk begins, and the m at which it ends. Any choice gives the same
/// f(k); with these, an edge takes about as long as the jumps or the roundings that it spans.
fn walk_bounds(k: u64) -> (u64, u64) {
    (3 * k.isqrt() / 10, 7 * k.isqrt())
}

/// The measured time of one jump or one rounding.
const NANOS_PER_STEP: u64 = 2;
/// The measured time of one edge of the hull.
const NANOS_PER_EDGE: u64 = 30;

/// About how many nanoseconds f(k) takes. The factors are measured.
pub(crate) fn cpu_nanos(k: u64) -> u64 {
    if k < FIRST_WALK { 3 * turn(k) * NANOS_PER_STEP + 100 } else { 44 * k.isqrt() }
}

/// The `(q, m)` at the end of the run with increment `d` and invariant `s`.
pub(super) fn end_of_run(s: u128, d: u64) -> (u128, u64) {
    let d = u128::from(d);
    let m = (s + d - 1) / (2 * d);
    (s - d * m, m as u64)
}

/// Computes f(k) for `k >= 1`. `report` is called with each part of [`cpu_nanos`] as it is done.
pub(crate) fn f_reporting(k: u64, report: &dyn Fn(u64)) -> u128 {
    f_by((k >= FIRST_WALK).then(|| walk_bounds(k)), k, report)
}

/// f(k) with a walk even where that saves no time, so that plain rounding can check it.
pub(crate) fn f_walking(k: u64) -> u128 {
    f_by(Some((k.isqrt() / 8 + 1, 4 * k.isqrt())), k, &|_| ())
}

/// Computes f(k). `walk` has the bounds of the walk along the hull, if there is to be one.
fn f_by(walk: Option<(u64, u64)>, k: u64, report_nanos: &dyn Fn(u64)) -> u128 {
    let report = &|steps| report_nanos(steps * NANOS_PER_STEP);
    let turn = walk.map_or_else(|| turn(k), |(start, _)| start);
    // The dividend s + d - 1 gains 1 a jump besides the quotient, and the divisor 2d gains 2.
    let dividend = Chain::<1, 2>::run(u128::from(k) + 1, 2, turn - 1, report);
    let (mut q, mut m) = end_of_run(dividend + 1 - u128::from(turn), turn);
    if let Some((_, end)) = walk {
        (q, m) = hull::walk(q, m, end, &|edges| report_nanos(edges * NANOS_PER_EDGE));
    }
    if m == 1 {
        return q;
    }
    // The dividend q + m - 1 and the divisor m both lose 1 a rounding. The last one doubles q.
    2 * Chain::<-1, -1>::run(q + u128::from(m) - 2, m - 1, m - 2, report)
}

/// The recurrence `x += x/n + X_STEP; n += N_STEP`.
struct Chain<const X_STEP: i64, const N_STEP: i64>;

impl<const X_STEP: i64, const N_STEP: i64> Chain<X_STEP, N_STEP> {
    const WEIGHT: i64 = 1 - N_STEP;

    /// `x` after `count` steps.
    fn run(x: u128, n: u64, mut count: u64, report: &dyn Fn(u64)) -> u128 {
        let mut n = n as i64;
        let (mut quotient, mut remainder) = divide(x as i128, n);
        while count > 0 {
            let batch = count.min(REPORT_STEPS);
            let last = n + N_STEP * batch as i64;
            while n != last {
                Self::coast(&mut quotient, &mut remainder, &mut n, last);
            }
            count -= batch;
            report(batch);
        }
        (quotient * i128::from(n) + i128::from(remainder)) as u128
    }

    /// Takes one step with a division, and then as many as it can without one.
    ///
    /// With `x = quotient*n + remainder`, the next x is `quotient*n' + remainder + surplus`, where
    /// `surplus = WEIGHT*quotient + X_STEP = gain*n' + rest`. The gain stays the same for long
    /// stretches, in which a step is a comparison and a few additions.
    #[inline(always)]
    fn coast(quotient: &mut i128, remainder: &mut i64, n: &mut i64, last: i64) {
        let weight = i128::from(Self::WEIGHT);
        let mut next = *n + N_STEP;
        let (gain, rest) = divide(weight * *quotient + i128::from(X_STEP), next);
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
        *quotient = (gain * i128::from(next) + i128::from(rest - X_STEP)) / weight;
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
