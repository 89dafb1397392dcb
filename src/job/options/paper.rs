//! The options of every figure's size in print, and the memory that its pixels take.
//!
//! They hold for a [`Page::Paper`], which a PDF always has, and any other picture if `--width` is
//! given.

use std::ops::RangeInclusive;

use clap::Args;
use serde::Serialize;

use super::outputs::OutputPlan;
use crate::error::{Refusal, refuse};
use crate::format::{Format, png};
use crate::job::arguments::record::first_given;
use crate::job::arguments::values::{points, small_count};
use crate::render::figure::page::{MAX_PRINT_HEIGHT_PIXELS, MAX_SIDE_PIXELS, Page};
use crate::render::{Length, Paper};

/// The range of `--font-size`: from the smallest text that can be read to the text of a poster.
const FONT_POINTS: RangeInclusive<f64> = 4.0..=72.0;
/// The range of `--dpi`: from a draft to the finest resolution that a printer asks for.
const RESOLUTIONS: RangeInclusive<u32> = 50..=2400;
/// The least side of a page, in ems. This is the side of the smallest panel, without any margin.
const MIN_SIDE_EMS: f64 = 5.0;

/// A figure's size in print. It holds for a PDF, and for any picture if a width is given.
#[derive(Args, Clone, Copy, Debug, Default, Serialize)]
#[command(next_help_heading = "Size in print")]
#[non_exhaustive]
pub struct PaperOptions {
    /// The width in print, as in 8.4cm, 85mm, 3.3in or 240pt. Default for a PDF: 16cm.
    #[arg(long, value_name = "LENGTH", help_heading = None::<&str>)]
    pub width: Option<Length>,
    /// The height of a figure. Default: what suits the width.
    #[arg(long, value_name = "LENGTH")]
    pub height: Option<Length>,
    /// The size of its text. Default: 9.
    #[arg(long, value_name = "POINTS", value_parser = points)]
    pub font_size: Option<f64>,
    /// Pixels to the inch of a PNG, and the least of an image in a PDF or an SVG. Default: 300.
    #[arg(long, value_name = "N", value_parser = small_count)]
    pub dpi: Option<u32>,
}

impl PaperOptions {
    pub(in crate::job) fn paper(self) -> Paper {
        let Self { width, height, font_size, dpi } = self;
        Paper { width, height, font_size, dpi }
    }

    pub(super) fn check(self, outputs: &OutputPlan) -> Result<(), Refusal> {
        // --width is also the line of a .tex table, so with one it needs no picture.
        let width = self.width.filter(|_| !outputs.has(Format::Tex));
        outputs.refuse_without_picture(first_given(&Self { width, ..self }))?;
        if let Some(option) = first_given(&self).filter(|_| outputs.pages().contains(&Page::Screen))
        {
            refuse!(unusable option => "--{option} is for a figure at its size in print; add --width, as in --width 8.4cm");
        }
        check_print_size(&self.paper())
    }
}

fn check_print_size(paper: &Paper) -> Result<(), Refusal> {
    let text_points = paper.text_points();
    if !FONT_POINTS.contains(&text_points) {
        refuse!("font-size" => "--font-size cannot be {text_points}; choose from {} to {} points", FONT_POINTS.start(), FONT_POINTS.end());
    }
    let dpi = paper.resolution();
    if !RESOLUTIONS.contains(&dpi) {
        refuse!("dpi" => "--dpi cannot be {dpi}; choose from {} to {}", RESOLUTIONS.start(), RESOLUTIONS.end());
    }
    for (option, side, max_pixels) in [
        ("width", Some(paper.page_width()), MAX_SIDE_PIXELS),
        ("height", paper.height, MAX_PRINT_HEIGHT_PIXELS),
    ] {
        let Some(side) = side else { continue };
        // This is only a lower bound, so that the layout has some pixels to work with. The layout
        // refuses any page that the figure does not fit.
        if side.points() < text_points || side.points().is_nan() {
            refuse!(option => "--{option} {side} is too small for even one letter of {text_points} pt text; use a size such as 8.4cm");
        }
        if paper.pixels(side) > max_pixels {
            refuse!(option => "at {dpi} dpi the {option} is past the limit of {max_pixels} pixels; lower --{option} or --dpi");
        }
    }
    Ok(())
}

/// Refuses a page on which no figure can be read. The layout would refuse it too, and name a size
/// that fits, but only after the job has begun. In a batch that is too late.
pub(in crate::job) fn require_room_for_figure(paper: &Paper) -> Result<(), Refusal> {
    let text_points = paper.text_points();
    for (option, side) in [("width", paper.width), ("height", paper.height)] {
        if let Some(side) = side.filter(|side| side.points() < MIN_SIDE_EMS * text_points) {
            refuse!(option => "--{option} {side} is too small for any figure with {text_points} pt text; use a size such as 8.4cm");
        }
    }
    Ok(())
}

/// The memory to rasterise this many pixels and write them.
pub(super) fn raster_bytes(pixels: u64) -> u64 {
    /// The memory of a pixel: four bytes in the canvas, three in its copy for the PNG, and one
    /// spare.
    const BYTES_PER_PIXEL: u64 = 8;
    BYTES_PER_PIXEL * pixels + png::peak_bytes()
}

/// An estimate of the pixels of a page in print, before it is laid out. A height that is not set is
/// taken to be 1.5 times the width. Few figures are higher, and the callers' safety factors leave
/// room for them.
pub(super) fn print_pixels(paper: Paper) -> u64 {
    let width = u64::from(paper.pixels(paper.page_width()));
    width * paper.height.map_or(3 * width / 2, |height| paper.pixels(height).into())
}
