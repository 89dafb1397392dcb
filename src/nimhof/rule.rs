//! One rule of a [`Game`](super::Game).

use std::cmp::Ordering;
use std::fmt;

use crate::error::{Result, refuse};

/// The rule `[a,b]`: a move takes `i*a` from pile x and `i*b` from pile y, for any `i >= 1` that
/// leaves no pile negative. A negative part adds to its pile. A *bounded* rule `[a,b]<=n` allows
/// only `i <= n`.
///
/// Rules are ordered by direction, anticlockwise from the negative y axis, then by length and
/// bound. So `[1,-1]` comes before `[1,0]`, and `[-1,1]` after `[0,1]`.
///
/// ```
/// use nimsieve::nimhof::Rule;
///
/// let antidiagonal = Rule::signed(-1, 1)?;
/// assert_eq!((antidiagonal.step(), antidiagonal.to_string()), ((-1, 1), "[-1,1]".into()));
/// let knight = Rule::new(1, 2)?.at_most(1)?;
/// assert_eq!((knight.bound(), knight.to_string()), (Some(1), "[1,2]<=1".into()));
/// # Ok::<(), nimsieve::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    a: i64,
    b: i64,
    bound: Option<u32>,
}

impl Rule {
    /// `[1,0]`, which takes from pile x alone.
    pub(crate) const ROW: Self = Self { a: 1, b: 0, bound: None };
    /// `[0,1]`, which takes from pile y alone.
    pub(crate) const COLUMN: Self = Self { a: 0, b: 1, bound: None };

    /// The rule `[a,b]`. `[0,0]` is refused.
    pub fn new(a: u32, b: u32) -> Result<Self> {
        Self::signed(a.into(), b.into())
    }

    /// The rule `[a,b]`, one of whose parts may be negative. A rule that takes from neither pile is
    /// refused, and so is a part of 2^32 or more in size.
    pub fn signed(a: i64, b: i64) -> Result<Self> {
        if a <= 0 && b <= 0 {
            refuse!("the rule [{a},{b}] takes nothing, so the game would never end; leave it out");
        }
        if a.unsigned_abs().max(b.unsigned_abs()) > u32::MAX.into() {
            refuse!("the rule [{a},{b}] is too large; keep its parts below 2^32");
        }
        Ok(Self { a, b, bound: None })
    }

    /// Bounds the rule to at most `steps` steps in a move. A bound of 0 is refused.
    pub fn at_most(self, steps: u32) -> Result<Self> {
        let rule = Self { bound: Some(steps), ..self };
        if steps == 0 {
            refuse!(
                "the rule {rule} allows no move; give it a bound of 1 or more, or leave it out"
            );
        }
        Ok(rule)
    }

    /// The parts (a, b) with their signs: one step leads from (x, y) to (x - a, y - b).
    pub fn step(self) -> (i64, i64) {
        (self.a, self.b)
    }

    /// The most steps in a move, if the rule is bounded.
    pub fn bound(self) -> Option<u32> {
        self.bound
    }

    /// The rule with another step, which must take from a pile.
    pub(super) fn with_step(self, (a, b): (i64, i64)) -> Self {
        Self { a, b, ..self }
    }

    /// The rule with its piles exchanged.
    pub(crate) fn transposed(self) -> Self {
        self.with_step((self.b, self.a))
    }

    /// The rule as a spiral has it, where a step goes either way: the step points to rising y, or
    /// else to rising x.
    pub(super) fn either_way(self) -> Self {
        if self.raises_y() { self.with_step((-self.a, -self.b)) } else { self }
    }

    /// The most steps in a move between the cells of a spiral up to a radius.
    pub(super) fn steps_across(self, radius: u32) -> u32 {
        let longer_part = self.a.unsigned_abs().max(self.b.unsigned_abs()) as u32;
        (2 * radius / longer_part).min(self.bound.unwrap_or(u32::MAX))
    }

    /// Whether one move can take these amounts from x and y.
    #[inline]
    pub(super) fn takes(self, (x, y): (i64, i64)) -> bool {
        // Few amounts are in the rule's direction, and this test needs no division.
        if i128::from(x) * i128::from(self.b) != i128::from(y) * i128::from(self.a) {
            return false;
        }
        let (amount, part) = if self.b == 0 { (x, self.a) } else { (y, self.b) };
        amount % part == 0
            && (1..=self.bound.map_or(i64::MAX, i64::from)).contains(&(amount / part))
    }

    pub(crate) fn raises_x(self) -> bool {
        self.a < 0
    }

    pub(crate) fn raises_y(self) -> bool {
        self.b < 0
    }

    /// What each move of a bounded rule takes, shortest first. An unbounded rule has no such list.
    pub(super) fn single_moves(self) -> impl Iterator<Item = (i64, i64)> {
        (1..=self.bound.unwrap_or(0).into()).map(move |i: i64| (i * self.a, i * self.b))
    }

    /// The most steps in a move from (x, y).
    pub(crate) fn most_steps(self, x: u32, y: u32) -> u32 {
        let steps_within = |pile: u32, part: i64| (part > 0).then(|| pile / part as u32);
        let allowed = [steps_within(x, self.a), steps_within(y, self.b), self.bound];
        allowed.into_iter().flatten().min().unwrap_or(0)
    }

    /// Compares the slope of this rule with that of the ray through (x, y). The rule must have no
    /// negative part.
    pub(crate) fn cmp_slope(self, x: u64, y: u64) -> Ordering {
        let (a, b) = (self.a as u64, self.b as u64);
        (u128::from(b) * u128::from(x)).cmp(&(u128::from(y) * u128::from(a)))
    }

    /// The cross product with another rule's step. It is positive if that step lies less than half
    /// a turn anticlockwise from this one.
    pub(super) fn turn_to(self, other: Self) -> i128 {
        i128::from(self.a) * i128::from(other.b) - i128::from(self.b) * i128::from(other.a)
    }

    fn cmp_direction(self, other: Self) -> Ordering {
        let quadrant = |rule: Self| (!rule.raises_y(), rule.raises_x());
        quadrant(self).cmp(&quadrant(other)).then(0.cmp(&self.turn_to(other)))
    }

    pub(super) fn is_parallel_to(self, other: Self) -> bool {
        self.cmp_direction(other).is_eq()
    }

    /// The sum of the sizes of the parts.
    pub(super) fn length(self) -> u64 {
        self.a.unsigned_abs() + self.b.unsigned_abs()
    }

    /// Whether every move of this rule is also a move of `other`.
    pub(super) fn is_covered_by(self, other: Self) -> bool {
        let longest_move =
            |rule: Self| rule.bound.map_or(u64::MAX, |n| u64::from(n) * rule.length());
        self.is_parallel_to(other)
            && self.length().is_multiple_of(other.length())
            && longest_move(self) <= longest_move(other)
    }
}

impl Ord for Rule {
    fn cmp(&self, other: &Self) -> Ordering {
        self.cmp_direction(*other)
            .then((self.length(), self.bound).cmp(&(other.length(), other.bound)))
    }
}

impl PartialOrd for Rule {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{},{}]", self.a, self.b)?;
        self.bound.map_or(Ok(()), |bound| write!(f, "<={bound}"))
    }
}
