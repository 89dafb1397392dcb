//! What the jobs that draw share: the checks of size and title.

use super::demand::Demand;
use crate::error::{Refusal, Result, refuse};
use crate::format::{Format, png};
use crate::render::font;
use crate::render::sheet::PlotStyle;

/// Below this, text is not legible.
const SMALLEST: (u32, u32) = (400, 300);
/// The longest side of a plot, and of the heatmap in a figure.
pub(super) const LONGEST_SIDE: u32 = 8000;
const LONGEST_TITLE: usize = 200;

pub(super) fn validate(style: PlotStyle<'_>, demand: &Demand) -> Result<(), Refusal> {
    let given = [
        ("size", style.size.is_some()),
        ("title", style.title.is_some()),
    ];
    demand.require_picture(&given)?;
    if let Some(size) = style.size
        && (size.width() < SMALLEST.0
            || size.height() < SMALLEST.1
            || size.longer_side() > LONGEST_SIDE)
    {
        let (width, height) = SMALLEST;
        refuse!(
            "size" => "--size {size} does not suit a plot; choose from {width}x{height} to {LONGEST_SIDE}x{LONGEST_SIDE} pixels"
        );
    }
    validate_title(style.title, demand)
}

pub(super) fn validate_title(title: Option<&str>, demand: &Demand) -> Result<(), Refusal> {
    let Some(title) = title else { return Ok(()) };
    if title.chars().count() > LONGEST_TITLE {
        refuse!("title" => "--title is too long; use at most {LONGEST_TITLE} characters");
    }
    if title.contains(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')) {
        refuse!(
            "title" => "--title has a line break or a control character; type one line, which is wrapped to fit"
        );
    }
    match font::undrawable(title) {
        Some(c) if demand.has(Format::Png) => {
            refuse!(
                "title" => "--title has '{c}', which the built-in font cannot set in a PNG; write an .svg, which keeps any text"
            )
        }
        _ => Ok(()),
    }
}

/// The memory to draw and write `pixels`.
pub(super) fn estimate_drawing(pixels: u64) -> u64 {
    8 * pixels + png::estimate()
}

/// The memory of a plot, if there is one.
pub(super) fn estimate(style: PlotStyle<'_>, demand: &Demand) -> u64 {
    const DENSITIES: u64 = 32 << 20;
    let pixels = style.size.map_or(1600 * 2000, |size| size.area());
    u64::from(demand.has_pictures()) * (DENSITIES + estimate_drawing(pixels))
}
