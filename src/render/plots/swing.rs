//! The panel `swing` of [`zeros`](super::zeros): each beam's y/x, less its slope, against log x.
//!
//! The curves are means over short ranges of x, as single zeros would bury a faint swing in noise.

use libm::log10;

use super::extent::Extent;
use super::plot::{Content, PanelParts};
use super::shapes::Shape;
use super::style::{PlotStyle, axis};
use crate::nimhof::{Beam, Profiles, SWING_SPAN, Sectors};
use crate::render::figure::axis::Scale;
use crate::render::figure::legend::{Legend, Symbol};
use crate::render::figure::scene::Stroke;
use crate::render::figure::spec::Chart;
use crate::render::palette::STRONG_COLOURS;

/// The number of bins of a profile: enough for a dozen points in the shortest period that is shown.
pub(crate) const BINS: usize = 8192;
/// The most points of a curve. More would be closer than its line is wide.
const MAX_POINTS: usize = 300;
/// The number of periods that are shown, unless the user sets the ends of the axis.
const SHOWN_PERIODS: f64 = 6.0;

/// The dashes of each curve in turn, by which the curves differ also without their colours.
const DASHES: [&[f32]; STRONG_COLOURS.len()] = [
    &[],
    &[5.0, 2.0],
    &[1.2, 1.5],
    &[6.0, 1.5, 1.2, 1.5],
    &[2.8, 2.8],
    &[11.0, 2.0],
    &[1.2, 1.2, 1.2, 4.0],
    &[5.0, 1.3, 1.2, 1.3, 1.2, 1.3],
];

/// The profiles for a job to fill: between the user's limits, or else over the last two decades.
/// `None` if the limits hold no columns.
pub(crate) fn empty_profiles(
    sectors: &Sectors,
    last_x: u64,
    style: &PlotStyle,
) -> Option<Profiles> {
    let last_x = last_x as f64;
    let (first, last) = style
        .xlim
        .map_or((last_x / SWING_SPAN, last_x), |(low, high)| (low.max(1.0), high.min(last_x)));
    (first < last).then(|| Profiles::new(sectors, (first, last), BINS))
}

pub(super) fn panel<P>(
    beams: &[Beam],
    log_period: Option<f64>,
    profiles: Option<&Profiles>,
    last_x: u64,
    style: &PlotStyle,
) -> PanelParts<P> {
    let span =
        log_period.map_or(SWING_SPAN, |period| libm::pow(period, SHOWN_PERIODS).min(SWING_SPAN));
    let first_x = style.xlim.map_or((last_x as f64 / span).max(1.0), |(low, _)| low);
    let mut extent = Extent::default();
    // Zeros may lie exactly on their ray, so the axis always holds a step of 1 in y at the last x.
    let least_reach = 1.0 / last_x.max(1) as f64;
    extent.include(least_reach);
    extent.include(-least_reach);
    let mut shapes = Vec::new();
    let mut legend = Legend::default().with("beams", Symbol::None, "slopes:");
    let strokes = STRONG_COLOURS.into_iter().zip(DASHES).cycle();
    for (beam, (colour, dashes)) in beams.iter().zip(strokes) {
        let slope = beam.measured.slope;
        let pieces = profiles
            .into_iter()
            .flat_map(|profiles| profiles.pieces(beam.sector, first_x, MAX_POINTS));
        for piece in pieces {
            let points: Vec<_> =
                piece.into_iter().map(|(x, y_over_x)| (log10(x), y_over_x - slope)).collect();
            points.iter().for_each(|&(_, y)| extent.include(y));
            shapes.push((Shape::Curve { points, dashes }, colour));
        }
        legend =
            legend.with("", Symbol::Line(Stroke::dashed(colour, dashes)), &beam.settled_slope());
    }

    let x = axis("$x$", Scale::Log, (log10(first_x), log10(last_x as f64)), style.xlim);
    let y = axis("$y/x$ − slope", Scale::Linear, extent.ends(), style.ylim);
    if let Some(period) = log_period {
        legend = legend.with("period", Symbol::None, &format!("observed period: ×{period:.4}"));
    }
    (Chart::new(x, y, legend), Content { shapes, ..Content::of(Vec::new()) })
}
