//! The panels of `seq`: term against index. [`plot`](super::plot) draws them.

use std::ops::RangeInclusive;

use super::panel::Panel;
use super::plot::{Content, Layer, PanelEntry, PanelParts, PlotData};
use super::scatter::{BLUE, PointSet, PointSpacing};
use super::style::{PlotStyle, axis, origin_of};
use crate::mancala::to_f64;
use crate::oeis::Sequence;
use crate::render::figure::axis::{Axis, Scale, UnitGroup};
use crate::render::figure::legend::{Legend, Symbol};
use crate::render::figure::spec::{Chart, FigureSpec};
use crate::render::game_names::sequence_title;

/// The percentage of the range of the terms that the panel `low` shows.
const LOW_PERCENT: u128 = 10;
/// The percentage that the panel `low` shows of many terms, where the sieve's rays lie closer.
const LOW_PERCENT_OF_MANY: u128 = 2;
/// The number of terms from which the panel `low` shows [`LOW_PERCENT_OF_MANY`].
const MANY_TERMS: u64 = 20_000;
/// The greatest factor between the greatest term and the last index at which one power of ten suits
/// both axes.
const MAX_SLOPE: u128 = 100;

pub(crate) struct SeqData {
    pub sequence: Sequence,
    pub indices: RangeInclusive<u64>,
    pub extent: SeqExtent,
}

/// The terms that are shown: how many, the least and the greatest.
#[derive(Default)]
pub(crate) struct SeqExtent {
    count: u64,
    least: u128,
    greatest: u128,
}

impl SeqExtent {
    #[inline]
    pub fn include(&mut self, term: u128) {
        self.least = if self.count == 0 { term } else { self.least.min(term) };
        self.greatest = self.greatest.max(term);
        self.count += 1;
    }
}

/// An index and its term.
type Term = (u64, u128);

impl PlotData for SeqData {
    type Datum = Term;

    const PANELS: &[PanelEntry<Self>] = &[
        PanelEntry {
            panel: Panel::All,
            name: "all",
            scales: [Scale::Whole; 2],
            keys: &["terms"],
            make: |data, style| vec![data.all_terms(style)],
        },
        PanelEntry {
            panel: Panel::Low,
            name: "low",
            scales: [Scale::Whole; 2],
            keys: &["lowest"],
            make: |data, style| vec![data.low_terms(style)],
        },
    ];
    const KEYS: &[&str] = &[];

    fn figure(&self, style: &PlotStyle, charts: Vec<Chart>) -> FigureSpec<'static> {
        style.figure(&sequence_title(&self.sequence), charts)
    }
}

impl SeqData {
    fn all_terms(&self, style: &PlotStyle) -> PanelParts<Term> {
        // The key tells this panel from another, or explains its shades. Else it says nothing new.
        let is_needed = style.panels.len() > 1 || self.points().has_shades();
        let text = if is_needed { self.points().legend_text("every term") } else { String::new() };
        self.terms_up_to(self.extent.greatest, key("terms", &text), style)
    }

    fn low_terms(&self, style: &PlotStyle) -> PanelParts<Term> {
        let percent =
            if self.points().count < MANY_TERMS { LOW_PERCENT } else { LOW_PERCENT_OF_MANY };
        let part = if style.ylim.is_some() { "terms".into() } else { format!("{percent}%") };
        let rays = if self.sequence == Sequence::SIEVE { ": each ray is one pass" } else { "" };
        let SeqExtent { least, greatest, .. } = self.extent;
        let highest = least + (greatest - least) * percent / 100;
        self.terms_up_to(highest, key("lowest", &format!("the lowest {part}{rays}")), style)
    }

    fn points(&self) -> PointSet {
        PointSet { count: self.extent.count, spacing: PointSpacing::Even, shades: BLUE }
    }

    fn terms_up_to(&self, highest: u128, legend: Legend, style: &PlotStyle) -> PanelParts<Term> {
        let SeqExtent { least, greatest, .. } = self.extent;
        let [first, last] = [self.indices.start(), self.indices.end()].map(|&n| u128::from(n));
        let (x, x_origin) = whole_axis("$n$", (first, last), (first, last), style.xlim);
        let (y, y_origin) = whole_axis(
            self.sequence.term_symbol(),
            (least, highest),
            (least, greatest),
            style.ylim,
        );
        // Terms that grow as the index does lie along rays, whose slopes a reader will want.
        let has_rays = (last / MAX_SLOPE..=last * MAX_SLOPE).contains(&greatest);
        let x = x.in_group(if has_rays { UnitGroup::Terms } else { UnitGroup::Indices });
        let y = y.in_group(UnitGroup::Terms);

        let locate =
            move |&(n, term): &Term| Some((above(n.into(), x_origin), above(term, y_origin)));
        (Chart::new(x, y, legend), Content::of(vec![Layer::new(self.points(), locate)]))
    }
}

fn key(name: &str, text: &str) -> Legend {
    Legend::default().with(name, Symbol::Dot(BLUE.single), text)
}

/// An axis around the numbers that are `shown`, and the origin that it counts from. The origin
/// follows from the numbers of `all` panels, so that their axes agree.
fn whole_axis(
    name: &str,
    shown: (u128, u128),
    all: (u128, u128),
    limits: Option<(f64, f64)>,
) -> (Axis, u128) {
    let (low, high) = limits.map_or(all, |(low, high)| (low as u128, high as u128));
    let origin = origin_of(low, high);
    let limits = limits.map(|(low, high)| (low - origin as f64, high - origin as f64));
    let data = (above(shown.0, origin), above(shown.1, origin));
    (axis(name, Scale::Whole, data, limits).counted_from(origin), origin)
}

/// The distance of `number` above `origin`. The difference is taken in integers, as a double could
/// not tell large numbers apart.
fn above(number: u128, origin: u128) -> f64 {
    to_f64(number as i128 - origin as i128)
}
