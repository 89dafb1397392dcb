//! What the jobs that draw share: the checks of size and title, and writing a scene.

use std::path::PathBuf;

use rayon::prelude::*;

use super::output::Format;
use super::recipe::Recipe;
use super::task::Context;
use crate::error::{Result, refuse};
use crate::format::{png, svg};
use crate::render::scene::Scene;
use crate::render::sheet::PlotStyle;
use crate::render::{font, raster};

/// Below this, text is not legible.
const SMALLEST: (u32, u32) = (400, 300);
/// The longest side of a plot, and of the heatmap in a figure.
pub(super) const LONGEST_SIDE: u32 = 8000;
const LONGEST_TITLE: usize = 200;

/// The most points that are kept, 128 MiB of them, so as not to compute them again for a plot.
pub(super) const MOST_KEPT: u64 = 1 << 24;

pub(super) fn validate(style: PlotStyle<'_>, outputs: &[PathBuf]) -> Result<()> {
    let given = [
        ("--size", style.size.is_some()),
        ("--title", style.title.is_some()),
    ];
    require_picture(&given, outputs)?;
    if let Some(size) = style.size
        && (size.width() < SMALLEST.0
            || size.height() < SMALLEST.1
            || size.longer_side() > LONGEST_SIDE)
    {
        let (width, height) = SMALLEST;
        refuse!(
            "--size {size} does not suit a plot; choose from {width}x{height} to {LONGEST_SIDE}x{LONGEST_SIDE} pixels"
        );
    }
    validate_title(style.title, outputs)
}

/// Refuses the first of some flags that is given, if no output is a picture.
pub(super) fn require_picture(given: &[(&str, bool)], outputs: &[PathBuf]) -> Result<()> {
    match given.iter().find(|(_, is_given)| *is_given) {
        Some((flag, _)) if !Format::any(outputs, &Format::PICTURES) => {
            refuse!(
                "{flag} changes only pictures, and no output is one; add a .png output, or drop {flag}"
            )
        }
        _ => Ok(()),
    }
}

pub(super) fn validate_title(title: Option<&str>, outputs: &[PathBuf]) -> Result<()> {
    let Some(title) = title else { return Ok(()) };
    if title.chars().count() > LONGEST_TITLE {
        refuse!("--title is too long; use at most {LONGEST_TITLE} characters");
    }
    if title.contains(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')) {
        refuse!(
            "--title has a line break or a control character; type one line, which is wrapped to fit"
        );
    }
    match font::undrawable(title) {
        Some(c) if Format::any(outputs, &[Format::Png]) => {
            refuse!(
                "--title has '{c}', which the built-in font cannot set in a PNG; write an .svg, which keeps any text"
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
pub(super) fn estimate(style: PlotStyle<'_>, outputs: &[PathBuf]) -> u64 {
    const DENSITIES: u64 = 32 << 20;
    let pixels = style.size.map_or(1600 * 2000, |size| size.area());
    u64::from(Format::any(outputs, &Format::PICTURES)) * (DENSITIES + estimate_drawing(pixels))
}

/// Writes a scene to every output that is a picture.
pub(super) fn write(context: &Context<'_>, scene: &Scene, recipe: &Recipe) -> Result<()> {
    Format::PICTURES.par_iter().try_for_each(|&format| {
        let (mut pixels, metadata) = (None, recipe.metadata(format));
        context.outputs_in(&[format]).try_for_each(|output| {
            output.write(|file| match format {
                Format::Svg => svg::write(file, scene, &metadata),
                _ => png::write(
                    file,
                    scene.width,
                    pixels.get_or_insert_with(|| raster::draw(scene)),
                    &metadata,
                ),
            })
        })
    })
}
