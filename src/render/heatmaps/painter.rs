//! Turns rows of values into rows of pixels, enlarged or reduced, as they stream by.
//!
//! A job paints a bare heatmap with a [`Painter`], straight into a PNG. An [`inset`](super::inset)
//! paints the cells of a figure with one.

use image::RgbImage;
use palette::{LinSrgb, Srgb};

use super::origin::Origin;
use super::zoom::Zoom;
use crate::error::{Error, Result};
use crate::nimhof::{Grid, Size};
use crate::render::{BLACK, Colormap, Palette, Rgb};

impl Colormap {
    /// A grid's bare heatmap: one pixel a cell, x to the right and y down.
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
        let size = grid.window().size();
        let greatest = grid.summary().max;
        let palette = Palette::new(self, (None, None), greatest, &[]);
        let mut image = RgbImage::new(size.width(), size.height());
        for (pixel, &value) in image.pixels_mut().zip(grid.values()) {
            pixel.0 = palette.get(value).ok_or_else(|| unlisted(value))?;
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

/// Paints the rows of one picture, starting from the row of the origin.
pub(crate) struct Painter<'a> {
    palette: &'a Palette,
    zoom: Zoom,
    is_mirrored: bool,
    rows_left: u32,
    /// The row of pixels being painted.
    pixels: Vec<Rgb>,
    /// Each value as a blend of one cell, and the row of pixels being blended. Both are empty
    /// unless the picture is reduced.
    blend_of: Vec<Option<Blend>>,
    blends: Vec<Blend>,
    rows_blended: u32,
}

impl<'a> Painter<'a> {
    pub fn new(palette: &'a Palette, cells: Size, zoom: Zoom, origin: Origin) -> Self {
        let width = zoom.pixels(cells.width()) as usize;
        let blend = |(value, colour): (u32, &Option<Rgb>)| {
            let light: [f32; 3] = Srgb::from((*colour)?).into_linear().into();
            Some(Blend {
                light: light.map(|channel| (channel * FULL_LIGHT + 0.5) as u64),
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
        Self {
            palette,
            zoom,
            is_mirrored: origin.is_right(),
            rows_left: cells.height(),
            pixels: vec![BLACK; width],
            blend_of,
            blends,
            rows_blended: 0,
        }
    }

    /// Takes the next row of values, and gives `emit` any rows of pixels that it completes.
    pub fn paint(&mut self, row: &[u32], mut emit: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        self.rows_left -= 1;
        let repeats = match self.zoom {
            Zoom::Enlarge(1) => {
                for (pixel, &value) in self.pixels.iter_mut().zip(row) {
                    *pixel = self.palette.get(value).ok_or_else(|| unlisted(value))?;
                }
                1
            }
            Zoom::Enlarge(factor) => {
                for (pixels, &value) in self.pixels.chunks_exact_mut(factor as usize).zip(row) {
                    pixels.fill(self.palette.get(value).ok_or_else(|| unlisted(value))?);
                }
                factor
            }
            Zoom::Reduce(factor) => {
                self.blend(row, factor as usize)?;
                if self.rows_blended < factor && self.rows_left > 0 {
                    return Ok(());
                }
                self.resolve();
                1
            }
        };
        if self.is_mirrored {
            self.pixels.reverse();
        }
        (0..repeats).try_for_each(|_| emit(self.pixels.as_flattened()))
    }

    /// Adds a row of cells to the pixels that are being blended.
    fn blend(&mut self, row: &[u32], factor: usize) -> Result<()> {
        self.rows_blended += 1;
        for (blend, values) in self.blends.iter_mut().zip(row.chunks(factor)) {
            for &value in values {
                let cell = self.blend_of[value as usize].ok_or_else(|| unlisted(value))?;
                blend.light = std::array::from_fn(|i| blend.light[i] + cell.light[i]);
                blend.cells += 1;
                blend.standout = blend.standout.min(cell.standout);
            }
        }
        Ok(())
    }

    /// Turns the blends into pixels: the colour of a value that stands out, or else the mean.
    fn resolve(&mut self) {
        self.rows_blended = 0;
        for (pixel, blend) in self.pixels.iter_mut().zip(&mut self.blends) {
            let mean = blend.light.map(|sum| sum as f32 / blend.cells as f32 / FULL_LIGHT);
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
