//! A [`Colormap`] worked out for the values of one picture, with its range and its highlights.
//!
//! The painters of heatmaps and the colour bar look their colours up here.

use super::colormap::Colormap;
use super::colour::{BLACK, Rgb, WHITE, faded};

/// The colours of highlighted values other than zero, or of curves, in turn. All stand out from a
/// faded grid.
pub(super) const STRONG_COLOURS: [Rgb; 8] = [
    [213, 30, 0],
    [0, 84, 200],
    [0, 130, 70],
    [160, 30, 170],
    [200, 120, 0],
    [0, 140, 160],
    [120, 70, 30],
    [230, 40, 130],
];

pub(crate) struct Palette {
    /// The colour of each value, up to the greatest that can occur.
    colours: Vec<Option<Rgb>>,
    /// The highlighted values, in rising order.
    highlighted: Vec<u32>,
    range: (u32, u32),
}

impl Palette {
    /// The most values that each get a strong colour of their own.
    pub const MAX_HIGHLIGHTS: usize = STRONG_COLOURS.len();

    /// The colours of the values up to `greatest`. The map runs from `vmin` to `vmax`, by default
    /// from 1 to `greatest`. A value beyond an end takes that end's colour. If any values are
    /// highlighted, the others are faded, or in a plain map white.
    pub fn new(
        colormap: &Colormap,
        (vmin, vmax): (Option<u32>, Option<u32>),
        greatest: u32,
        highlight: &[u32],
    ) -> Self {
        let low = vmin.unwrap_or(1).max(1);
        let high = vmax.unwrap_or(greatest).max(low);
        let colour_of = |value: u32| {
            let step = if value == 0 { 0 } else { value.max(low) - low + 1 };
            let colour = colormap.color(step, high - low + 1)?;
            Some(match colormap {
                _ if highlight.is_empty() => colour,
                Colormap::Plain => WHITE,
                _ => faded(colour),
            })
        };
        let mut highlighted = highlight.to_vec();
        highlighted.sort_unstable();
        highlighted.dedup();
        let colours = (0..=greatest.max(high)).map(colour_of).collect();
        let mut palette = Self { colours, highlighted, range: (low, high) };
        for (value, colour) in palette.highlights() {
            if let Some(slot) = palette.colours.get_mut(value as usize) {
                *slot = Some(colour);
            }
        }
        palette
    }

    /// A palette for the numbers from 0 of some classes of cells, each with its colour. The classes
    /// `standing_out`, in rising order, stay visible when the picture is reduced.
    pub fn of_classes(classes: &[(u32, Rgb)], standing_out: &[u32]) -> Self {
        let mut colours = vec![None; classes.len()];
        classes.iter().for_each(|&(number, colour)| colours[number as usize] = Some(colour));
        Self { colours, highlighted: standing_out.into(), range: (0, classes.len() as u32 - 1) }
    }

    /// The colour of a value, or `None` for one that a colour table leaves out.
    #[inline]
    pub fn get(&self, value: u32) -> Option<Rgb> {
        *self.colours.get(value as usize)?
    }

    /// The values at the ends of the map.
    pub fn range(&self) -> (u32, u32) {
        self.range
    }

    /// The colour of each value from 0 on.
    pub fn colours(&self) -> &[Option<Rgb>] {
        &self.colours
    }

    /// The highlighted values with their colours. A highlighted zero stays black.
    pub fn highlights(&self) -> Vec<(u32, Rgb)> {
        let zero = (self.highlighted.first() == Some(&0)).then_some(BLACK);
        let colours = zero.into_iter().chain(STRONG_COLOURS);
        self.highlighted.iter().copied().zip(colours).collect()
    }

    /// Whether a value must stay visible when the picture is reduced.
    pub fn stands_out(&self, value: u32) -> bool {
        match self.highlighted[..] {
            [] => value == 0,
            _ => self.highlighted.binary_search(&value).is_ok(),
        }
    }
}
