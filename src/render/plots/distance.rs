//! The panel `distance` of [`zeros`](super::zeros): for each beam, y - slope * x against log x.
//!
//! Each beam has a chart of its own, as the bands of two beams would hide each other. Over log x, a
//! bounded band keeps its width for decades, and a growing one opens like a trumpet.

use libm::log10;

use super::panel::Panel;
use super::plot::{Content, Layer, PanelParts};
use super::scatter::{BLUE, PointSet, PointSpacing};
use super::style::{PlotStyle, VERMILION, axis};
use crate::nimhof::{Beam, Ray, SectorHulls, Sectors, source_of_slope};
use crate::render::figure::axis::Scale;
use crate::render::figure::frame::Guide;
use crate::render::figure::legend::{Legend, Symbol};
use crate::render::figure::scene::Stroke;
use crate::render::figure::spec::Chart;

const EXTREME: Stroke = Stroke::dashed(VERMILION, &[4.0, 4.0]);
/// The least height of the y axis, for zeros that lie exactly on their ray.
const MIN_SPAN: f64 = 0.5;

/// The beams of a search, and the zeros of each sector that are shown.
pub(super) struct DistancePanels<'a> {
    /// Each beam with its predicted ray.
    pub beams: Vec<(Beam, Option<Ray>)>,
    pub sectors: Sectors,
    pub shown: &'a SectorHulls,
    pub last_x: f64,
    /// The formulas for x and for y.
    pub names: [&'static str; 2],
}

impl DistancePanels<'_> {
    /// The panels of the densest beams, from the steepest down.
    pub fn make(mut self, style: &PlotStyle) -> Vec<PanelParts<(f64, f64)>> {
        if self.beams.is_empty() {
            // A few columns may hold no beam, but a figure needs a panel.
            return vec![(
                self.chart((0.0, 0.0), Legend::default(), style),
                Content::of(Vec::new()),
            )];
        }
        self.beams.sort_by(|(p, _), (q, _)| q.measured.density.total_cmp(&p.measured.density));
        self.beams.truncate(Panel::MAX_DISTANCE_CHARTS);
        self.beams.sort_by_key(|(beam, _)| std::cmp::Reverse(beam.sector));
        self.beams.iter().map(|(beam, predicted)| self.panel(beam, *predicted, style)).collect()
    }

    fn panel(
        &self,
        beam: &Beam,
        predicted: Option<Ray>,
        style: &PlotStyle,
    ) -> PanelParts<(f64, f64)> {
        let slope = predicted.unwrap_or(beam.measured).slope;
        let own_sectors = beam.sectors(&self.sectors);
        let extremes = self.shown.extremes(own_sectors.clone(), slope);
        let [least, greatest] = extremes.unwrap_or_default().map(|distance| distance.value);

        let digits = predicted.map_or_else(|| beam.settled_slope(), |_| format!("{slope:.4}"));
        let ray = format!("$m$ ≈ {digits} ({})", source_of_slope(predicted));
        let mut legend = Legend::default().with("slope", Symbol::None, &ray);
        let mut guides_under = Vec::new();
        if extremes.is_some() {
            let range = format!("${}$ to ${}$", rounded(least), rounded(greatest));
            legend = legend.with("extremes", Symbol::Line(EXTREME), &range);
            guides_under.extend([least, greatest].map(|at| Guide::horizontal(at, EXTREME)));
        }

        let count = self.shown.count(own_sectors.clone());
        let sectors = self.sectors.clone();
        let locate = move |&(x, y): &(f64, f64)| {
            let sector = sectors.find(x as u64, y as u64)?;
            own_sectors.contains(&sector).then(|| (log10(x), y - slope * x))
        };
        let points = PointSet { count, spacing: PointSpacing::Crowding, shades: BLUE };
        let content = Content { guides_under, ..Content::of(vec![Layer::new(points, locate)]) };
        (self.chart((least, greatest), legend, style), content)
    }

    fn chart(&self, (least, greatest): (f64, f64), legend: Legend, style: &PlotStyle) -> Chart {
        let padding = (MIN_SPAN - (greatest - least)).max(0.0) / 2.0;
        let [x_name, y_name] = self.names;
        let x = axis(&format!("${x_name}$"), Scale::Log, (0.0, log10(self.last_x)), style.xlim);
        let name = format!("${y_name} - m{x_name}$");
        let y = axis(&name, Scale::Linear, (least - padding, greatest + padding), style.ylim);
        Chart::new(x, y, legend)
    }
}

/// A distance with three decimals, less one for each digit before the point.
fn rounded(distance: f64) -> String {
    let decimals = (3.0 - log10(distance.abs().max(0.5))).max(0.0) as usize;
    let text = format!("{distance:.decimals$}");
    if text.parse() == Ok(0.0) { "0".into() } else { text }
}
