//! The panels of `seq`: term against index. [`plot`](super::plot) draws them.

use std::ops::RangeInclusive;

use super::panel::Panel;
use super::plot::{Content, Layer, PanelEntry, PanelParts, PlotData};
use super::scatter::{BLUE, PointSet, Spacing};
use super::style::{PlotStyle, counted_from};
use crate::mancala::to_f64;
use crate::oeis::Sequence;
use crate::render::figure::axis::{Axis, Scale};
use crate::render::figure::legend::{Legend, Symbol};
use crate::render::figure::spec::{Chart, FigureSpec};

/// The panel `low` shows this percentage of the range of the terms.
const LOW_PERCENT: u128 = 10;
/// With many terms the sieve's rays lie closer, so it shows less.
const LOW_PERCENT_OF_MANY: u128 = 2;
/// From this many terms on, it shows the smaller percentage.
const MANY_TERMS: u64 = 20_000;

pub(crate) struct SeqData {
    pub sequence: Sequence,
    pub indices: RangeInclusive<u64>,
    pub least: u128,
    pub greatest: u128,
}

/// An index and its term.
type Term = (u64, u128);

impl PlotData for SeqData {
    type Point = Term;

    const PANELS: &[PanelEntry<Self>] = &[
        PanelEntry { panel: Panel::All, name: "all", has_log_y: false, make: Self::all_terms },
        PanelEntry { panel: Panel::Low, name: "low", has_log_y: false, make: Self::low_terms },
    ];

    fn figure(&self, style: &PlotStyle, charts: Vec<Chart>) -> FigureSpec<'static> {
        style.figure(&title(&self.sequence), charts)
    }
}

impl SeqData {
    fn all_terms(&self, style: &PlotStyle) -> PanelParts<Term> {
        self.terms_up_to(self.greatest, &self.points().legend_text("every term"), style)
    }

    fn low_terms(&self, style: &PlotStyle) -> PanelParts<Term> {
        let percent =
            if self.points().count < MANY_TERMS { LOW_PERCENT } else { LOW_PERCENT_OF_MANY };
        let part = if style.ylim.is_some() { "terms".into() } else { format!("{percent}%") };
        let rays = if self.sequence == Sequence::Sieve { ": each ray is one pass" } else { "" };
        let highest = self.least + (self.greatest - self.least) * percent / 100;
        self.terms_up_to(highest, &format!("the lowest {part}{rays}"), style)
    }

    fn points(&self) -> PointSet {
        let count = self.indices.end() - self.indices.start() + 1;
        PointSet { count, spacing: Spacing::Even, shades: BLUE }
    }

    fn terms_up_to(&self, highest: u128, key: &str, style: &PlotStyle) -> PanelParts<Term> {
        let [first, last] = [self.indices.start(), self.indices.end()].map(|&n| u128::from(n));
        let (x_name, x_origin) = counted_from("*n*", first, last);
        let x = Axis::around(&x_name, Scale::Whole, above(first, x_origin), above(last, x_origin));

        let (low, high) = match style.ylim {
            Some((low, high)) => (low as u128, high as u128),
            None => (self.least, self.greatest),
        };
        let (y_name, y_origin) = counted_from("*a*(*n*)", low, high);
        let ylim = style.ylim.map(|(low, high)| (low - y_origin as f64, high - y_origin as f64));
        let shifted = PlotStyle { ylim, ..style.clone() };
        let y = shifted.y_axis(
            &y_name,
            Scale::Whole,
            above(self.least, y_origin),
            above(highest, y_origin),
        );

        let legend = Legend::default().with(Symbol::Dot(BLUE.single), key);
        let locate =
            move |&(n, term): &Term| Some((above(n.into(), x_origin), above(term, y_origin)));
        (Chart::new(x, y, legend), Content::of(vec![Layer::new(self.points(), locate)]))
    }
}

/// The difference is taken in integers, as a double could not tell far numbers apart.
fn above(number: u128, origin: u128) -> f64 {
    to_f64(number as i128 - origin as i128)
}

/// The sequence's description, with its variables marked to be set in italics.
fn title(sequence: &Sequence) -> String {
    let description = sequence
        .description()
        .replace("n-th", "*n*-th")
        .replace(" n ", " *n* ")
        .replace("T(", "*T*(")
        .replace("(n,", "(*n*,")
        .replace(",n)", ",*n*)");
    match sequence.entry() {
        Some(entry) => format!("{}: {description}", entry.number()),
        None => description[..1].to_uppercase() + &description[1..],
    }
}
