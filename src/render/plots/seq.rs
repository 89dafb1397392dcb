//! The panels of `seq`: the terms, or numbers [`derived`](super::derived) from them, against the
//! index. [`plot`](super::plot) draws them.

use std::ops::RangeInclusive;

use super::derived::{Derivation, DerivedExtent, Deriver};
use super::panel::Panel;
use super::plot::{Content, Layer, PanelEntry, PanelParts, PlotData};
use super::scatter::{BLUE, PointSet, PointSpacing};
use super::shapes::Shape;
use super::style::{PlotStyle, VERMILION, axis, origin_of};
use crate::count::grouped;
use crate::mancala::to_f64;
use crate::nimhof::Period;
use crate::oeis::Sequence;
use crate::render::Rgb;
use crate::render::figure::axis::{Axis, Scale, UnitGroup};
use crate::render::figure::legend::{Legend, Symbol};
use crate::render::figure::scene::Stroke;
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

/// The periods that the panel `less-trend` shows when it stands alone. More would blur the pattern.
const SHOWN_PERIODS: u64 = 6;
/// The fewest terms that it shows then, so that a short period is seen to last.
const MIN_SHOWN_TERMS: u64 = 40;
/// The line at the start of the period.
const PERIOD_START: (Rgb, &[f32]) = (VERMILION, &[4.0, 4.0]);

pub(crate) struct SeqData {
    pub sequence: Sequence,
    /// The indices along the x axis.
    indices: RangeInclusive<u64>,
    period: Option<Period>,
    extent: SeqExtent,
    /// The chosen panels that show derived numbers.
    derived: Vec<(Panel, DerivedExtent)>,
}

/// The terms that are shown: how many, the least and the greatest.
#[derive(Default)]
struct SeqExtent {
    count: u64,
    least: u128,
    greatest: u128,
}

impl SeqExtent {
    #[inline]
    fn include(&mut self, term: u128) {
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
        PanelEntry {
            panel: Panel::MinusN,
            name: "minus-n",
            scales: [Scale::Whole; 2],
            keys: &["terms", "origin"],
            make: |data, style| vec![data.derived_numbers(Panel::MinusN, style)],
        },
        PanelEntry {
            panel: Panel::OverN,
            name: "over-n",
            scales: [Scale::Whole, Scale::Linear],
            keys: &["terms", "origin"],
            make: |data, style| vec![data.derived_numbers(Panel::OverN, style)],
        },
        PanelEntry {
            panel: Panel::Differences,
            name: "differences",
            scales: [Scale::Whole; 2],
            keys: &["terms", "origin"],
            make: |data, style| vec![data.derived_numbers(Panel::Differences, style)],
        },
        PanelEntry {
            panel: Panel::LessTrend,
            name: "less-trend",
            scales: [Scale::Whole, Scale::Linear],
            keys: &["terms", "origin", "period"],
            make: |data, style| vec![data.less_trend(style)],
        },
    ];
    const KEYS: &[&str] = &[];

    fn figure(&self, style: &PlotStyle, charts: Vec<Chart>) -> FigureSpec<'static> {
        style.figure(&sequence_title(&self.sequence), charts)
    }

    fn notes(&self, style: &PlotStyle) -> Vec<String> {
        let mut notes = Vec::new();
        if style.panels.contains(&Panel::LessTrend) && self.period.is_none() {
            notes.push("no period is observed, so the plot shows the terms themselves".into());
        }
        if style.xlim.is_none() && self.derived.iter().any(|(_, extent)| extent.count == 0) {
            notes.push("one term gives a panel no point; ask for more --terms".into());
        }
        notes
    }
}

impl SeqData {
    /// The data before any term is included. `period` is any that the terms show.
    pub fn new(
        sequence: Sequence,
        mut indices: RangeInclusive<u64>,
        period: Option<Period>,
        style: &PlotStyle,
    ) -> Self {
        if let (Some(seen), [Panel::LessTrend], None) = (period, &style.panels[..], style.xlim) {
            let shown = (seen.preperiod + SHOWN_PERIODS * seen.period).max(2 * seen.preperiod);
            indices = 0..=shown.max(MIN_SHOWN_TERMS).min(*indices.end());
        }
        let with_extent = |&panel: &Panel| {
            let derivation = match panel {
                Panel::MinusN => Derivation::MinusN,
                Panel::OverN => Derivation::OverN,
                Panel::Differences => Derivation::Differences,
                Panel::LessTrend => Derivation::less_trend(period?),
                _ => return None,
            };
            Some((panel, DerivedExtent::new(derivation)))
        };
        let derived = style.panels.iter().filter_map(with_extent).collect();
        Self { sequence, indices, period, extent: SeqExtent::default(), derived }
    }

    /// Measures the next term.
    #[inline]
    pub fn include(&mut self, (n, term): Term, style: &PlotStyle) {
        let is_shown = |n: u64| n <= *self.indices.end() && style.shows_x(n as f64);
        if is_shown(n) {
            self.extent.include(term);
        }
        for (_, extent) in &mut self.derived {
            if let Some((_, number)) = extent.deriver.take(n, term).filter(|&(n, _)| is_shown(n)) {
                extent.include(number);
            }
        }
    }

    fn derived_numbers(&self, panel: Panel, style: &PlotStyle) -> PanelParts<Term> {
        let (_, extent) = self.derived.iter().find(|(it, _)| *it == panel).expect("it was chosen");
        let (x, x_origin) = self.index_axis(style);
        let mut origin = extent.origin();
        if style.ylim.is_some() {
            origin.units = 0;
        }
        let y = extent.axis(self.sequence.term_symbol(), origin, style.ylim);
        let points = PointSet { count: extent.count, ..self.points() };
        let text =
            if points.has_shades() { points.legend_text("every $n$") } else { String::new() };
        let constant = if origin.units == 0 { String::new() } else { format!("$c$ = {origin}") };
        let legend = key("terms", &text).with("origin", Symbol::None, &constant);

        let (mut deriver, last) = (Deriver::new(extent.derivation()), *self.indices.end());
        let locate = move |&(n, term): &Term| {
            let (n, number) = deriver.take(n, term).filter(|&(n, _)| n <= last)?;
            Some((above(n.into(), x_origin), origin.distance_to(number)))
        };
        (Chart::new(x, y, legend), Content::of(vec![Layer::new(points, locate)]))
    }

    fn less_trend(&self, style: &PlotStyle) -> PanelParts<Term> {
        let Some(Period { preperiod, period, .. }) = self.period else {
            return self.all_terms(style);
        };
        let (mut chart, mut content) = self.derived_numbers(Panel::LessTrend, style);
        let (colour, dashes) = PERIOD_START;
        let x = above(preperiod.into(), self.index_axis(style).1);
        content.shapes.push((Shape::Upright { x, dashes }, colour));
        let text = format!("observed period {} from $n$ = {}", grouped(period), grouped(preperiod));
        chart.legend =
            chart.legend.with("period", Symbol::Line(Stroke::dashed(colour, dashes)), &text);
        (chart, content)
    }

    /// The axis of n, which all panels share, and the origin that it counts from.
    fn index_axis(&self, style: &PlotStyle) -> (Axis, u128) {
        let [first, last] = [self.indices.start(), self.indices.end()].map(|&n| u128::from(n));
        let (axis, origin) = whole_axis("$n$", (first, last), (first, last), style.xlim);
        // Terms that grow as the index does lie along rays, whose slopes a reader will want.
        let has_rays = (last / MAX_SLOPE..=last * MAX_SLOPE).contains(&self.extent.greatest);
        (axis.in_group(if has_rays { UnitGroup::Terms } else { UnitGroup::Indices }), origin)
    }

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
        let (x, x_origin) = self.index_axis(style);
        let (y, y_origin) = whole_axis(
            self.sequence.term_symbol(),
            (least, highest),
            (least, greatest),
            style.ylim,
        );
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
