//! The plot of a sequence: term against index.

use std::ops::RangeInclusive;

use super::scatter::{DOT, Scatter};
use super::style::PlotStyle;
use crate::count::grouped;
use crate::error::Result;
use crate::mancala::to_f64;
use crate::oeis::Sequence;
use crate::render::Panel;
use crate::render::figure::axis::{Axis, Scale};
use crate::render::figure::legend::{Legend, Sample};
use crate::render::figure::page::Page;
use crate::render::figure::scene::Scene;
use crate::render::figure::spec::Chart;

pub(crate) struct SeqPlot {
    scene: Scene,
    /// What is taken from each index and term before it is drawn.
    origin: (u128, u128),
    scatters: Vec<Scatter>,
}

/// The name of an axis for whole numbers, and what it counts from: the least, if they are close
/// together and far from 0.
pub(super) fn counted_from(name: &str, low: u128, high: u128) -> (String, u128) {
    match low > 1_000_000 && high - low < low / 100 {
        true => (format!("{name} − {}", grouped(low)), low),
        false => (name.into(), 0),
    }
}

impl SeqPlot {
    pub const PANELS: &[Panel] = &[Panel::All, Panel::Low];

    /// For the terms at `indices`, which all lie in `values`.
    pub fn new(
        mut style: PlotStyle<'_>,
        page: Page,
        sequence: &Sequence,
        indices: RangeInclusive<u64>,
        values: RangeInclusive<u128>,
    ) -> Result<Self> {
        let ((first, last), (least, greatest)) = (indices.into_inner(), values.into_inner());
        let count = last - first + 1;
        let (name, x_origin) = counted_from("*n*", first.into(), last.into());
        let [left, right] = [first, last].map(|n| (u128::from(n) - x_origin) as f64);
        let x = Axis::around(&name, Scale::Whole, left, right);

        let shown = style.ylim.map_or((least, greatest), |(low, high)| (low as u128, high as u128));
        let (name, y_origin) = counted_from("*a*(*n*)", shown.0, shown.1);
        style.ylim = style.ylim.map(|(low, high)| (low - y_origin as f64, high - y_origin as f64));
        let factor = if count < 20_000 { 10 } else { 50 };
        let chart = |&panel: &Panel| {
            let (key, high) = match panel {
                Panel::Low => {
                    // The sieve's later passes crowd along the axis.
                    let rays =
                        if *sequence == Sequence::Sieve { ": each ray is one pass" } else { "" };
                    let share = style.ylim.map_or(format!("{}%", 100 / factor), |_| "terms".into());
                    (format!("the lowest {share}{rays}"), least + (greatest - least) / factor)
                }
                _ => (Scatter::describe(count, "every term"), greatest),
            };
            let y =
                style.y_axis(&name, Scale::Whole, above(least, y_origin), above(high, y_origin));
            Chart::new(x.clone(), y, Legend::default().with(Sample::Dot(DOT), &key))
        };
        let charts = style.panels().iter().map(chart).collect();
        let (scene, frames) = style.sheet(&title(sequence), charts).lay_out(page)?;
        let scatters = frames.into_iter().map(|frame| Scatter::new(frame, count, false)).collect();
        Ok(Self { scene, origin: (x_origin, y_origin), scatters })
    }

    pub fn add(&mut self, index: u64, term: u128) {
        let (x, y) = (above(index.into(), self.origin.0), above(term, self.origin.1));
        self.scatters.iter_mut().for_each(|scatter| scatter.add(x, y));
    }

    pub fn finish(mut self) -> Scene {
        self.scatters.into_iter().for_each(|scatter| scatter.draw(&mut self.scene));
        self.scene
    }
}

fn above(number: u128, origin: u128) -> f64 {
    to_f64(number as i128 - origin as i128)
}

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
