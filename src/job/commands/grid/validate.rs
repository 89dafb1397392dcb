//! The limits of a grid job, and the options that make no sense together.

use super::GridJob;
use super::picture::Picture;
use crate::count::{grouped, limit_text, require_option};
use crate::error::{Refusal, Result, refuse};
use crate::format::Format;
use crate::job::options::outputs::OutputPlan;
use crate::job::options::plot;
use crate::nimhof::Size;
use crate::read::colormap::MAX_VALUE;
use crate::render::figure::page::{MAX_SIDE_PIXELS, Page};
use crate::render::heatmaps::style::Decoration;
use crate::render::{Colormap, Palette};

/// The most cells computed, and the most pixels drawn.
const MAX_CELLS: u64 = 10_000_000_000;
const MOST_NUMBERS_A_SIDE: u32 = 64;
const MOST_HIGHLIGHTS: usize = Palette::MAX_HIGHLIGHTS;

pub(in crate::job) fn validate(picture: &Picture<'_>, demand: &OutputPlan) -> Result<(), Refusal> {
    let job = picture.look;
    if let Some((x, y)) = job.at {
        if job.up_to_position().is_none_or(|cells| cells.size().area() > MAX_CELLS) {
            refuse!("at" => "--at {x},{y} is past the limit of a grid, 10^6 a side and 10^10 cells; choose a nearer position");
        }
        if let Some(size) = job.size.filter(|size| x >= size.width() || y >= size.height()) {
            refuse!("at" => "--at {x},{y} lies outside --size {size}; drop --size");
        }
    }
    let reach = job.cells().bounding_grid();
    if reach.area() > MAX_CELLS {
        refuse!(
            if job.window.is_some() { "window" } else { "size" } => "{} cells are past the limit of {}; --size 100000 is the largest square",
            grouped(reach.area()),
            limit_text(MAX_CELLS)
        );
    }
    if let Some((window, size)) = job.window.zip(job.size)
        && (reach.width() > size.width() || reach.height() > size.height())
    {
        refuse!("window" => "--window {window} reaches outside --size {size}; drop --size, or move the window");
    }
    let given = [
        ("colormap", job.colormap.is_some()),
        ("vmin", job.vmin.is_some()),
        ("vmax", job.vmax.is_some()),
        ("origin", job.origin.is_some()),
        ("transpose", job.transpose),
        ("scale", job.scale.is_some()),
        ("fit", job.fit.is_some()),
        ("highlight", !job.highlight.is_empty()),
        ("figure", job.figure),
        ("numbers", job.numbers),
    ];
    demand.require_picture(&given)?;
    plot::validate_page(job.title.as_deref(), demand)?;
    if demand.has_pictures() {
        validate_colours(job)?;
        validate_text(picture, demand)?;
        validate_pixels(picture, demand)?;
    }
    Ok(())
}

fn validate_colours(job: &GridJob) -> Result<(), Refusal> {
    // Zeros are black whatever the map, so a --vmin of 0 is one of 1.
    for (option, end) in [("vmin", job.vmin.map(|vmin| vmin.max(1))), ("vmax", job.vmax)] {
        let Some(end) = end else { continue };
        require_option(option, end, MAX_VALUE.into())?;
        if matches!(job.colormap, Some(Colormap::Table(_))) {
            refuse!(option => "--{option} does not go with a colour map file, which fixes each value's colour; drop one of them");
        }
    }
    if job.vmin.zip(job.vmax).is_some_and(|(vmin, vmax)| vmin >= vmax) {
        refuse!("vmin" => "--vmin must lie below --vmax; lower it");
    }
    if job.highlight.len() > MOST_HIGHLIGHTS {
        refuse!(
            "highlight" => "--highlight has too many values; give at most {MOST_HIGHLIGHTS}, or use a colour map file"
        );
    }
    Ok(())
}

fn validate_text(picture: &Picture<'_>, demand: &OutputPlan) -> Result<(), Refusal> {
    let job = picture.look;
    if demand.has(Format::Svg) && picture.streams(demand) {
        refuse!(
            "output" => "a bare heatmap is pixels alone, and cannot be an .svg; add --figure, or write a .png"
        );
    }
    if job.title.is_some()
        && picture.decoration == Decoration::Bare
        && demand.pages().contains(&Page::Screen)
    {
        refuse!("title" => "--title needs a figure to stand on; add --figure");
    }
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
    if job.scale.is_some_and(|scale| scale < picture.style().legible_scale()) {
        refuse!(
            "scale" => "--scale is too small for --numbers; use {} or more",
            picture.style().legible_scale()
        );
    }
    Ok(())
}

fn validate_pixels(picture: &Picture<'_>, demand: &OutputPlan) -> Result<(), Refusal> {
    let job = picture.look;
    if job.scale.is_some() && job.fit.is_some() {
        refuse!("scale" => "--scale enlarges and --fit reduces; use one of them");
    }
    let longest = u64::from(Size::MAX_SIDE);
    for (flag, factor) in [("scale", job.scale), ("fit", job.fit)] {
        require_option(flag, factor.unwrap_or(1), longest)?;
    }
    let (width, height) = picture.pixels();
    let is_figure = picture
        .scene_pages(demand)
        .iter()
        .any(|&page| page == Page::Screen || job.scale.or(job.fit).is_some());
    if is_figure && width.max(height) > MAX_SIDE_PIXELS.into() {
        refuse!(
            if job.fit.is_some() { "fit" } else { "scale" } => "{width} x {height} pixels are past a figure's limit of {MAX_SIDE_PIXELS} a side; lower --scale or --fit"
        );
    }
    if width.max(height) > longest || width * height > MAX_CELLS {
        refuse!(
            "scale" => "{width} x {height} pixels are past the limit of 10^10, and 10^6 a side; lower --scale"
        );
    }
    Ok(())
}
