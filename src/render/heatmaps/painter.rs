//! Turns rows of values into rows of pixels, enlarged or reduced, as they stream by.
//!
//! A job paints a bare heatmap with a [`Painter`], straight into a PNG. An [`inset`](super::inset)
//! paints the cells of a figure with one.

use image::RgbImage;
use palette::{LinSrgb, Srgb};

use super::style::HeatmapStyle;
use super::zoom::Zoom;
use crate::error::{Error, Result};
use crate::nimhof::{Grid, GridRow};
use crate::render::{Colormap, Palette, Rgb, WHITE};

impl Colormap {
    /// A grid's bare heatmap: one pixel a cell, x to the right and y down. Around a
    /// triangle it is white.
    ///
    /// ```
    /// use nimsieve::nimhof::{Grid, Size};
    ///
    /// let grid = Grid::compute(&nimsieve::oeis::game("A307296")?, Size::new(40, 30)?);
    /// let heatmap = nimsieve::render::Colormap::Viridis.paint(&grid)?;
    /// assert_eq!((heatmap.dimensions(), heatmap[(3, 5)].0), ((40, 30), [0, 0, 0]));
    /// # Ok::<(), nimsieve::Error>(())
    /// ```
    pub fn paint(&self, grid: &Grid) -> Result<RgbImage> {
        let window = grid.window();
        let (left, top) = window.corner();
        let palette = Palette::new(self, (None, None), grid.summary().max, &[]);
        let mut image =
            RgbImage::from_pixel(window.size().width(), window.size().height(), WHITE.into());
        for row in grid.numbered_rows() {
            for (x, value) in row.cells() {
                let pixel = (x.abs_diff(left), row.number.abs_diff(top));
                image[pixel].0 = palette.get(value).ok_or_else(|| unlisted(value))?;
            }
        }
        Ok(image)
    }
}

/// The cells under one pixel of a reduced picture.
#[derive(Clone, Copy)]
struct Blend {
    /// The sums of the cells' red, green and blue, in linear light.
    light: [u64; 3],
    cells: u64,
    /// The least value among the cells that must stay visible, or `u32::MAX`.
    standout: u32,
}

const NO_CELLS: Blend = Blend { light: [0; 3], cells: 0, standout: u32::MAX };

/// Full intensity in linear light. Integers keep the sums exact.
const FULL_LIGHT: f32 = 65535.0;

/// A colour in linear light.
fn light_of(colour: Rgb) -> [u64; 3] {
    let light: [f32; 3] = Srgb::from(colour).into_linear().into();
    light.map(|channel| (channel * FULL_LIGHT + 0.5) as u64)
}

/// Paints the rows of one picture, starting from the row of the origin.
pub(crate) struct Painter<'a> {
    style: &'a HeatmapStyle<'a>,
    palette: &'a Palette,
    zoom: Zoom,
    /// The row of pixels being painted.
    pixels: Vec<Rgb>,
    /// Each value as a blend of one cell, and the row of pixels being blended. Both are empty
    /// unless the picture is reduced.
    blend_of: Vec<Option<Blend>>,
    blends: Vec<Blend>,
    rows_blended: u32,
}

impl<'a> Painter<'a> {
    pub fn new(style: &'a HeatmapStyle<'a>, palette: &'a Palette, zoom: Zoom) -> Self {
        let width = zoom.pixels(style.size().width()) as usize;
        let blend = |(value, colour): (u32, &Option<Rgb>)| {
            Some(Blend {
                light: light_of((*colour)?),
                cells: 1,
                standout: if palette.stands_out(value) { value } else { u32::MAX },
            })
        };
        let (blend_of, blends) = match zoom {
            Zoom::Enlarge(_) => Default::default(),
            Zoom::Reduce(_) => {
                ((0..).zip(palette.colours()).map(blend).collect(), vec![NO_CELLS; width])
            }
        };
        let pixels = vec![style.background; width];
        Self { style, palette, zoom, pixels, blend_of, blends, rows_blended: 0 }
    }

    /// Takes the next row of values, and gives `emit` any rows of pixels that it completes.
    pub fn paint(
        &mut self,
        row: GridRow<'_>,
        mut emit: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let repeats = match self.zoom {
            Zoom::Enlarge(factor) => {
                self.enlarge(row, factor)?;
                factor
            }
            Zoom::Reduce(factor) => {
                self.blend(row, factor as usize)?;
                let is_last = row.number == *self.style.arrangement.order.rows().end();
                if self.rows_blended < factor && !is_last {
                    return Ok(());
                }
                self.resolve();
                1
            }
        };
        if self.style.origin.is_right() {
            self.pixels.reverse();
        }
        (0..repeats).try_for_each(|_| emit(self.pixels.as_flattened()))
    }

    /// Paints each cell of a row `factor` pixels wide, with the background on both sides.
    fn enlarge(&mut self, row: GridRow<'_>, factor: u32) -> Result<()> {
        let indent = self.style.arrangement.indent_pixels(row.first_column, row.number, factor);
        let (before, rest) = self.pixels.split_at_mut(indent as usize);
        let (cells, after) = rest.split_at_mut(row.values.len() * factor as usize);
        before.fill(self.style.background);
        after.fill(self.style.background);
        let colour_of = |value| self.palette.get(value).ok_or_else(|| unlisted(value));
        // The usual case gets a loop of its own, as it may have a billion cells.
        if factor == 1 {
            for (pixel, &value) in cells.iter_mut().zip(row.values) {
                *pixel = colour_of(value)?;
            }
        } else {
            for (pixels, &value) in cells.chunks_exact_mut(factor as usize).zip(row.values) {
                pixels.fill(colour_of(value)?);
            }
        }
        Ok(())
    }

    /// Adds a row of cells to the pixels that are being blended.
    fn blend(&mut self, row: GridRow<'_>, factor: usize) -> Result<()> {
        self.rows_blended += 1;
        let indent = self.style.arrangement.indent_pixels(row.first_column, row.number, 1) as usize;
        // The row may start in the middle of a pixel.
        let (first, rest) = row.values.split_at(row.values.len().min(factor - indent % factor));
        let values_by_pixel = std::iter::once(first).chain(rest.chunks(factor));
        for (blend, values) in self.blends[indent / factor..].iter_mut().zip(values_by_pixel) {
            for &value in values {
                let cell = self.blend_of[value as usize].ok_or_else(|| unlisted(value))?;
                blend.light = std::array::from_fn(|i| blend.light[i] + cell.light[i]);
                blend.cells += 1;
                blend.standout = blend.standout.min(cell.standout);
            }
        }
        Ok(())
    }

    /// Turns the blends into pixels: the colour of a value that stands out, or else the mean of the
    /// cells and of any background between them.
    fn resolve(&mut self) {
        let rows = u64::from(std::mem::take(&mut self.rows_blended));
        let (width, background) = (self.style.size().width(), light_of(self.style.background));
        for (x, (pixel, blend)) in (0..).zip(self.pixels.iter_mut().zip(&mut self.blends)) {
            let room = rows * self.zoom.cells_at(x, width).len() as u64;
            let sum = |i: usize| blend.light[i] + (room - blend.cells) * background[i];
            let mean: [f32; 3] = std::array::from_fn(|i| sum(i) as f32 / room as f32 / FULL_LIGHT);
            let average = || Srgb::<u8>::from_linear(LinSrgb::from(mean)).into();
            *pixel = self.palette.get(blend.standout).unwrap_or_else(average);
            *blend = NO_CELLS;
        }
    }
}

#[cold]
fn unlisted(value: u32) -> Error {
    Error::Invalid(format!(
        "the colour map has no row for the value {value}, which the grid holds; add one, or draw a smaller grid"
    ))
}
