//! The plot of a sequence: term against index.

use std::ops::RangeInclusive;

use super::axis::{Axis, Scale};
use super::legend::{Legend, Sample};
use super::scatter::{DOT, Scatter};
use super::scene::Scene;
use super::sheet::{PlotStyle, Sheet};
use crate::count::grouped;
use crate::oeis::Sequence;

pub(crate) struct SeqPlot {
    sheet: Sheet,
    /// What is taken from each index and term before it is drawn.
    origin: (u128, u128),
    /// Each with the greatest term that it shows.
    scatters: Vec<(Scatter, u128)>,
}

/// An axis for whole numbers. If they are close together and far from 0, it counts from the least.
fn axis(name: &str, low: u128, high: u128) -> (Axis, u128) {
    let origin = if low > 1_000_000 && high - low < low / 100 {
        low
    } else {
        0
    };
    let label = match origin {
        0 => name.to_owned(),
        _ => format!("{name} − {}", grouped(origin)),
    };
    let axis = Axis::around(
        &label,
        Scale::Whole,
        (low - origin) as f64,
        (high - origin) as f64,
    );
    (axis, origin)
}

impl SeqPlot {
    /// For the terms at `indices`, which all lie in `values`.
    pub fn new(
        style: PlotStyle<'_>,
        sequence: &Sequence,
        indices: RangeInclusive<u64>,
        values: RangeInclusive<u128>,
    ) -> Self {
        let (first, last) = indices.into_inner();
        let (least, greatest) = values.into_inner();
        let count = last - first + 1;
        let (x, x_origin) = axis("*n*", first.into(), last.into());
        let (y, y_origin) = axis("*a*(*n*)", least, greatest);
        let key = Scatter::describe(count, "every term");
        let mut charts = vec![(y, Legend::default().with(Sample::Dot(DOT), &key))];
        let mut ceilings = vec![greatest];
        // The sieve's later passes crowd along the axis, so a second panel magnifies them.
        if *sequence == Sequence::Sieve && count >= 500 {
            let factor = if count < 20_000 { 10 } else { 50 };
            let ceiling = greatest / factor;
            let key = format!(
                "the lowest {}%, magnified: each ray is one pass",
                100 / factor
            );
            charts.push((
                axis("*a*(*n*)", 0, ceiling).0,
                Legend::default().with(Sample::Dot(DOT), &key),
            ));
            ceilings.push(ceiling);
        }
        let description = sequence
            .description()
            .replace("n-th", "*n*-th")
            .replace(" n ", " *n* ");
        let title = match sequence.to_string() {
            number if number.starts_with('A') => format!("{number}: {description}"),
            _ => description,
        };
        let usual = (1600, if charts.len() > 1 { 1500 } else { 1100 });
        let mut sheet = Sheet::new(style, usual, &title);
        let panels = sheet.stack(&x, charts).into_iter();
        Self {
            sheet,
            origin: (x_origin, y_origin),
            scatters: panels
                .map(|panel| Scatter::new(panel, count, false))
                .zip(ceilings)
                .collect(),
        }
    }

    pub fn add(&mut self, index: u64, term: u128) {
        let narrow = |wide: u128| i64::try_from(wide).map_or_else(|_| wide as f64, |n| n as f64);
        let (x, y) = (
            narrow(u128::from(index) - self.origin.0),
            narrow(term - self.origin.1),
        );
        for (scatter, _) in self
            .scatters
            .iter_mut()
            .filter(|(_, ceiling)| term <= *ceiling)
        {
            scatter.add(x, y);
        }
    }

    pub fn finish(self) -> Scene {
        let mut scene = self.sheet.scene;
        self.scatters
            .into_iter()
            .for_each(|(scatter, _)| scatter.draw(&mut scene));
        scene
    }
}
