//! The public names of the panels. What each shows stands in the table of its plot.

/// A panel of a plot. It parses from its name in lower case, with a dash between two words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Panel {
    /// A panel of `pi`: k²/f(k).
    Ratio,
    /// A panel of `pi`: the ratio's distance from π.
    Error,
    /// A panel of `pi`: r(k) = (f(k) - k²/π)/k.
    Residual,
    /// A panel of `pi`: the variance of r(k) in each decade.
    Variance,
    /// A panel of `zeros`: y against x.
    Plane,
    /// A panel of `zeros`: y/x against log x.
    Slopes,
    /// A panel of `seq`: every term.
    All,
    /// A panel of `seq`: the lowest terms, magnified.
    Low,
    /// A panel of `pi`: r(k), standardised by a heuristic law, against the normal curve.
    Histogram,
    /// A panel of `zeros`: each beam's y/x, less its slope, against log x.
    Swing,
    /// A panel of `zeros`, drawn once for each beam: the zeros' distance from its ray, against log
    /// x.
    Distance,
    /// A panel of `seq`: a(n) - n.
    MinusN,
    /// A panel of `seq`: a(n)/n.
    OverN,
    /// A panel of `seq`: a(n+1) - a(n).
    Differences,
    /// A panel of `seq --period`: a(n) less its trend, and the start of the period.
    LessTrend,
}

impl Panel {
    /// The most beams that get a chart of their distances. More charts would not fit on a page.
    pub(super) const MAX_DISTANCE_CHARTS: usize = 8;

    /// The most charts that some panels make together.
    pub(crate) fn most_charts(panels: &[Self]) -> usize {
        let charts = |&panel| if panel == Self::Distance { Self::MAX_DISTANCE_CHARTS } else { 1 };
        panels.iter().map(charts).sum()
    }
}
