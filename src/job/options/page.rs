//! The options of every figure's size in print, and the memory that its pixels take.
//! [`heatmap`](super::heatmap) and [`plot`](super::plot) call this module as part of their work.
//!
//! The options are read into a [`Paper`], whose methods fill in the defaults. They hold for a
//! [`Page::Paper`], which a PDF always has, and any other picture if `--width` is given.

use std::ops::RangeInclusive;

use super::outputs::OutputPlan;
use crate::error::{Refusal, refuse};
use crate::format::metadata::RecordedCommand;
use crate::format::{Format, png};
use crate::job::flags::flag::{self, Flag, set, text};
use crate::job::flags::parameter::{Parameter, Takes};
use crate::job::flags::settings::Settings;

use crate::render::figure::page::{MAX_PRINT_HEIGHT_PIXELS, MAX_SIDE_PIXELS, Page};
use crate::render::{Length, Paper};

/// The range of `--font-size`: from the smallest text that can be read to the text of a poster.
const FONT_POINTS: RangeInclusive<f64> = 4.0..=72.0;
/// The range of `--dpi`: from a draft to the finest resolution that a printer asks for.
const RESOLUTIONS: RangeInclusive<u32> = 50..=2400;
/// The least side of a page, in ems. This is the side of the smallest panel, without any margin.
const MIN_SIDE_EMS: f64 = 5.0;

const FLAGS: &[Flag<Paper>] = &[
    Flag {
        name: "width",
        takes: Takes::One("LENGTH"),
        help: "The width of a figure or a .tex table, as in 8.4cm, 85mm, 3.3in or 240pt [default for a PDF: 16cm]",
        read: |paper, value| set(&mut paper.width, value.parse::<Length>()?),
        write: |paper| text(paper.width),
    },
    Flag {
        name: "height",
        takes: Takes::One("LENGTH"),
        help: "Its height [default: what suits the width]",
        read: |paper, value| set(&mut paper.height, value.parse::<Length>()?),
        write: |paper| text(paper.height),
    },
    Flag {
        name: "font-size",
        takes: Takes::One("POINTS"),
        help: "The size of its text [default: 9]",
        read: |paper, value| set(&mut paper.font_size, value.points()?),
        write: |paper| text(paper.font_size),
    },
    Flag {
        name: "dpi",
        takes: Takes::One("N"),
        help: "Pixels to the inch of a PNG, and the least of an image in a PDF or an SVG [default: 300]",
        read: |paper, value| set(&mut paper.dpi, value.small_count()?),
        write: |paper| text(paper.dpi),
    },
];

pub(super) fn parameters() -> Vec<Parameter> {
    flag::describe(FLAGS, Some("Size in print"))
}

pub(super) fn read(settings: &Settings<'_>) -> Result<Paper, Refusal> {
    let mut paper = Paper::default();
    flag::read(FLAGS, settings, &mut paper)?;
    Ok(paper)
}

pub(super) fn record(paper: &Paper, command: &mut RecordedCommand) {
    flag::record(FLAGS, paper, command);
}

pub(super) fn check(paper: &Paper, outputs: &OutputPlan) -> Result<(), Refusal> {
    let given_option = flag::first_given(FLAGS, paper);
    // --width is also the line of a .tex table, so with one it needs no picture.
    let width = paper.width.filter(|_| !outputs.has(Format::Tex));
    outputs.refuse_without_picture(flag::first_given(FLAGS, &Paper { width, ..*paper }))?;
    if let Some(option) = given_option.filter(|_| outputs.pages().contains(&Page::Screen)) {
        refuse!(option => "--{option} is for a figure at its size in print; add --width, as in --width 8.4cm");
    }
    check_print_size(paper)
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
