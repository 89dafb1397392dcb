//! The middle part of the rounding for one g_c(k), done along a convex hull in about √k steps.
//!
//! The rounding adds `d = ceil(q/n)`, and c, to `q` for falling n. The points (n, q/n) lie on a
//! convex curve, and the d are the lowest lattice points on or above it. So they follow the lower
//! convex hull of those points, and along one edge of the hull their sum has a closed form.
//! docs/mathematics.md proves the test of an edge.

/// The number of edges between two reports of progress: some tens of milliseconds.
const REPORT_EDGES: u64 = 1 << 20;

/// An edge of the hull: over `steps` roundings, d gains `rise`. The two have no common factor.
#[derive(Clone, Copy)]
struct Edge {
    steps: u64,
    rise: u64,
}

/// A lattice point on the hull, as `u = 2n + 1`, `v = 4d + 2c + 1` and `w = 2(dn - q)`.
#[derive(Clone, Copy)]
struct Vertex {
    u: u64,
    v: u64,
    w: u64,
}

impl Vertex {
    /// The *lead* of an edge: `rise*u - steps*v`. The products may wrap, as the difference is
    /// small.
    #[inline(always)]
    fn lead(self, edge: Edge) -> i64 {
        edge.rise.wrapping_mul(self.u).wrapping_sub(edge.steps.wrapping_mul(self.v)) as i64
    }

    /// The w at the end of an edge. It is negative if that end lies under the curve.
    #[inline(always)]
    fn slack(self, edge: Edge, lead: i64) -> i64 {
        self.w as i64 + 1 + lead - 3 * (edge.steps * edge.rise) as i64
    }

    #[inline(always)]
    fn passes(self, edge: Edge) -> bool {
        self.slack(edge, self.lead(edge)) >= 0
    }

    #[inline(always)]
    fn past(self, edge: Edge, slack: i64) -> Self {
        Self { u: self.u - 2 * edge.steps, v: self.v + 4 * edge.rise, w: slack as u64 }
    }

    /// Moves along an edge repeatedly, for as long as its end is on or above the curve.
    #[inline(always)]
    fn follow(&mut self, edge: Edge) {
        while let slack @ 0.. = self.slack(edge, self.lead(edge)) {
            *self = self.past(edge, slack);
        }
    }
}

/// Continues the rounding of the number `q*m` until m is `end` or a little less, and returns the
/// new `(q, m)`. `report` is called with the number of edges as they are taken.
pub(super) fn walk(c: u64, (q, m): (u128, u64), end: u64, report: &dyn Fn(u64)) -> (u128, u64) {
    let n = u128::from(m - 1);
    let d = q.div_ceil(n);
    let mut at =
        Vertex { u: 2 * n as u64 + 1, v: 4 * d as u64 + 2 * c + 1, w: 2 * (d * n - q) as u64 };
    // The steeper ancestors of `low` in the Stern-Brocot tree, the nearest last.
    let mut steeper = Vec::new();
    let (mut low, mut high) = (Edge { steps: 1, rise: 0 }, Edge { steps: 0, rise: 1 });
    at.follow(low);
    for edges in 1u64.. {
        if at.u <= 2 * end {
            break;
        }
        while !at.passes(high) {
            (low, high) = (high, steeper.pop().expect("the upright edge passes"));
        }
        // The flattest edge that passes lies between `low`, which fails, and `high`.
        let (mut low_lead, mut high_lead) = (at.lead(low), at.lead(high));
        loop {
            let mediant = Edge { steps: low.steps + high.steps, rise: low.rise + high.rise };
            let lead = low_lead + high_lead;
            if at.slack(mediant, lead) >= 0 {
                steeper.push(high);
                (high, high_lead) = (mediant, lead);
            } else if high_lead > 3 * (high.steps * mediant.rise + high.rise * mediant.steps) as i64
            {
                (low, low_lead) = (mediant, lead);
            } else {
                break;
            }
        }
        (low, high) = (high, steeper.pop().expect("no edge of the hull is upright"));
        at = at.past(low, at.slack(low, high_lead));
        at.follow(low);
        if edges.is_multiple_of(REPORT_EDGES) {
            report(REPORT_EDGES);
        }
    }
    let (n, d) = (at.u / 2, (at.v - 2 * c) / 4);
    (u128::from(d) * u128::from(n) - u128::from(at.w / 2), n + 1)
}
