//! The limits of a grid job, and the options that make no sense together.

use super::GridJob;
use crate::count::{grouped, limit, require_option};
use crate::error::{Refusal, Result, refuse};
use crate::format::Format;
use crate::format::colormap::MAX_VALUE;
use crate::job::demand::Demand;
use crate::job::plot::{self, LONGEST_SIDE};
use crate::nimhof::Size;
use crate::render::{Colormap, Palette};

/// The most cells computed, and the most pixels drawn.
const MOST_CELLS: u64 = 10_000_000_000;
const MOST_NUMBERS_A_SIDE: u32 = 64;
const MOST_HIGHLIGHTS: usize = Palette::MOST_HIGHLIGHTS;

pub(super) fn validate(job: &GridJob, demand: &Demand) -> Result<(), Refusal> {
    let reach = job.cells().reach();
    if reach.area() > MOST_CELLS {
        refuse!(
            if job.window.is_some() { "window" } else { "size" } => "{} cells are past the limit of {}; --size 100000 is the largest square",
            grouped(reach.area()),
            limit(MOST_CELLS)
        );
    }
    if let Some((window, size)) = job.window.zip(job.size)
        && (reach.width() > size.width() || reach.height() > size.height())
    {
        refuse!("window" => "--window {window} reaches outside --size {size}; drop --size, or move the window");
    }
    let given = [
        ("colormap", job.colormap.is_some()),
        ("vmax", job.vmax.is_some()),
        ("origin", job.origin.is_some()),
        ("transpose", job.transpose),
        ("scale", job.scale.is_some()),
        ("fit", job.fit.is_some()),
        ("highlight", !job.highlight.is_empty()),
        ("figure", job.figure),
        ("numbers", job.numbers),
        ("title", job.title.is_some()),
    ];
    demand.require_picture(&given)?;
    if demand.has_pictures() {
        validate_colours(job)?;
        validate_text(job, demand)?;
        validate_pixels(job, demand)?;
    }
    Ok(())
}

fn validate_colours(job: &GridJob) -> Result<(), Refusal> {
    if let Some(vmax) = job.vmax {
        require_option("vmax", vmax, MAX_VALUE.into())?;
        if matches!(job.colormap, Some(Colormap::Table(_))) {
            refuse!(
                "vmax" => "--vmax does not go with a colour map file, which fixes each value's colour; drop one of them"
            );
        }
    }
    if job.highlight.len() > MOST_HIGHLIGHTS {
        refuse!(
            "highlight" => "--highlight has too many values; give at most {MOST_HIGHLIGHTS}, or use a colour map file"
        );
    }
    Ok(())
}

fn validate_text(job: &GridJob, demand: &Demand) -> Result<(), Refusal> {
    if demand.has(Format::Svg) && !job.is_scene(demand) {
        refuse!(
            "output" => "a bare heatmap is pixels alone, and cannot be an .svg; add --figure, or write a .png"
        );
    }
    if job.title.is_some() && !job.figure {
        refuse!("title" => "--title needs a figure to stand on; add --figure");
    }
    plot::validate_title(job.title.as_deref(), demand)?;
    if !job.numbers {
        return Ok(());
    }
    if job.cells().size().longer_side() > MOST_NUMBERS_A_SIDE {
        refuse!(
            "numbers" => "the grid is too large for --numbers, which are legible up to {MOST_NUMBERS_A_SIDE} cells a side; choose a smaller --size or a --window"
        );
    }
    if job.fit.is_some() {
        refuse!("fit" => "--fit merges cells, so it leaves no room for --numbers; drop one of them");
    }
    if job.scale.is_some_and(|scale| scale < job.legible_scale()) {
        refuse!(
            "scale" => "--scale is too small for --numbers; use {} or more",
            job.legible_scale()
        );
    }
    Ok(())
}

fn validate_pixels(job: &GridJob, demand: &Demand) -> Result<(), Refusal> {
    if job.scale.is_some() && job.fit.is_some() {
        refuse!("scale" => "--scale enlarges and --fit reduces; use one of them");
    }
    let longest = u64::from(Size::MAX_SIDE);
    for (flag, factor) in [("scale", job.scale), ("fit", job.fit)] {
        require_option(flag, factor.unwrap_or(1), longest)?;
    }
    let (width, height) = job.pixels();
    if job.is_scene(demand) && width.max(height) > LONGEST_SIDE.into() {
        refuse!(
            if job.fit.is_some() { "fit" } else { "scale" } => "{width} x {height} pixels are past a figure's limit of {LONGEST_SIDE} a side; lower --scale or --fit"
        );
    }
    if width.max(height) > longest || width * height > MOST_CELLS {
        refuse!(
            "scale" => "{width} x {height} pixels are past the limit of 10^10, and 10^6 a side; lower --scale"
        );
    }
    Ok(())
}
