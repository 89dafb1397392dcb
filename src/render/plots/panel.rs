//! The public names of the panels. What each shows stands in the table of its plot.

/// A panel of a plot. It parses from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Panel {
    /// Of the limit: k²/f(k).
    Ratio,
    /// Of the limit: the ratio's distance from π.
    Error,
    /// Of the limit: r(k) = (f(k) - k²/π)/k.
    Residual,
    /// Of the limit: the variance of r(k) in each decade.
    Variance,
    /// Of zeros: y against x.
    Plane,
    /// Of zeros: y/x against log x.
    Slopes,
    /// Of a sequence: every term.
    All,
    /// Of a sequence: the lowest terms, magnified.
    Low,
    /// Of the limit: r(k), standardised by a heuristic law, against the normal curve.
    Histogram,
    /// Of zeros: each beam's y/x, less its slope, against log x.
    Swing,
}
