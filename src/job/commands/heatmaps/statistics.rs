//! What the first scan learns about a grid: its summary, and what the colours of its picture will
//! hide.

use std::ops::Range;

use crate::count::counted;
use crate::nimhof::{Grid, Summary};
use crate::render::heatmaps::style::HeatmapStyle;

#[derive(Default)]
pub(in crate::job) struct GridStatistics {
    pub summary: Summary,
    below_vmin: u64,
    above_vmax: u64,
    /// The values to highlight that some cell has.
    highlights_found: Vec<u32>,
}

impl GridStatistics {
    pub fn add(&mut self, tile: &Grid, style: &HeatmapStyle<'_>) {
        let count = |range: Range<u32>| {
            tile.values().iter().filter(|value| range.contains(value)).count() as u64
        };
        self.summary.merge(tile.summary());
        self.below_vmin += style.vmin.map_or(0, |vmin| count(1..vmin));
        self.above_vmax += style.vmax.map_or(0, |vmax| count(vmax + 1..u32::MAX));
        for value in &style.highlight {
            if !self.highlights_found.contains(value) && tile.values().contains(value) {
                self.highlights_found.push(*value);
            }
        }
    }

    /// The statistics of several grids together.
    pub fn total<'a>(parts: impl Iterator<Item = &'a Self>) -> Self {
        let mut total = Self::default();
        for part in parts {
            total.summary.merge(part.summary);
            total.below_vmin += part.below_vmin;
            total.above_vmax += part.above_vmax;
            total.highlights_found.extend(&part.highlights_found);
        }
        total
    }

    /// The notes about the picture: cells outside the range of the colour map, and values to
    /// highlight that no cell has.
    pub fn notes(&self, style: &HeatmapStyle<'_>) -> Vec<String> {
        let mut notes = Vec::new();
        if self.below_vmin > 0 {
            notes
                .push(format!("{} below --vmin took its colour", counted(self.below_vmin, "cell")));
        }
        if self.above_vmax > 0 {
            let cells = counted(self.above_vmax, "cell");
            notes.push(format!(
                "{cells} above --vmax took its colour; the greatest value is {}",
                self.summary.max
            ));
        }
        for value in style.highlight.iter().filter(|value| !self.highlights_found.contains(value)) {
            notes.push(format!("no cell has the value {value} to highlight"));
        }
        notes
    }
}
