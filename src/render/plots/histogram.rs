//! The panel `histogram` of [`pi`](super::pi): the standardised residuals against the normal curve.
//! Its counts have a log scale, on which that curve is a parabola and the tails can be judged.

use libm::log10;

use super::plot::{Content, PanelParts};
use super::shapes::Shape;
use super::style::{PlotStyle, VERMILION, axis};
use crate::count::grouped;
use crate::mancala::{BIN_WIDTH, Histogram, LAST_UNFITTED_K};
use crate::render::Rgb;
use crate::render::figure::axis::Scale;
use crate::render::figure::legend::{Legend, Symbol};
use crate::render::figure::scene::Stroke;
use crate::render::figure::spec::Chart;

const BARS: Rgb = [132, 178, 222];
/// The least reach of the x axis on each side of 0, in standard deviations.
const MIN_REACH: f64 = 4.0;
/// The count at which the y axis starts, so that a bar of one can be seen.
const LEAST_COUNT: f64 = 0.5;
/// The least count at the top of the y axis, so that the axis has two powers of ten.
const MIN_TOP_COUNT: f64 = 10.0;
/// The number of steps of the curve on each side of 0. With more it looks no smoother.
const CURVE_STEPS: i32 = 80;

/// `centred` is the formula of the residual less its predicted mean.
pub(super) fn panel<P>(histogram: &Histogram, centred: &str, style: &PlotStyle) -> PanelParts<P> {
    let ends = histogram.bins().flat_map(|(left, _)| [-left, left + BIN_WIDTH]);
    let reach = ends.fold(MIN_REACH, f64::max);
    let counts = histogram.bins().map(|(_, count)| count as f64);
    let top = counts.fold(histogram.expected(0.0).max(MIN_TOP_COUNT), f64::max);
    let name = format!("${centred}$ / predicted deviation");
    let x = axis(&name, Scale::Linear, (-reach, reach), style.xlim);
    let y = axis("count", Scale::Log, (log10(LEAST_COUNT), log10(top)), style.ylim);

    let bar = |(left, count): (f64, u64)| {
        (Shape::Bar { left, right: left + BIN_WIDTH, top: log10(count as f64) }, BARS)
    };
    let on_curve = |step: i32| {
        let centre = reach * f64::from(step) / f64::from(CURVE_STEPS);
        (centre, log10(histogram.expected(centre)))
    };
    let points = (-CURVE_STEPS..=CURVE_STEPS).map(on_curve).collect();
    let curve = Shape::Curve { points, dashes: &[] };
    let shapes = histogram.bins().map(bar).chain([(curve, VERMILION)]).collect();
    let legend = Legend::default()
        .with(
            "counts",
            Symbol::Swatch(BARS),
            &format!("{} values of $k$ > {LAST_UNFITTED_K}", grouped(histogram.total())),
        )
        .with("normal", Symbol::Line(Stroke::solid(VERMILION)), "normal (a heuristic)");
    (Chart::new(x, y, legend), Content { shapes, ..Content::of(Vec::new()) })
}
