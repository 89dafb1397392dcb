//! What the jobs that draw share: the checks of their options, and their memory.

use super::outputs::{OutputPlan, first_given};
use crate::error::{Refusal, refuse};
use crate::format::{Format, png};
use crate::render::figure::page::{MAX_SIDE_PIXELS, Page};
use crate::render::plots::pi::PiData;
use crate::render::plots::plot::PlotData;
use crate::render::plots::style::PlotStyle;
use crate::render::{Panel, Paper, figure::font};

/// Below this, text is not legible.
const SMALLEST: (u32, u32) = (400, 300);
const LONGEST_TITLE: usize = 200;
const FONT_SIZES: std::ops::RangeInclusive<f64> = 4.0..=72.0;
const RESOLUTIONS: std::ops::RangeInclusive<u32> = 50..=2400;

/// `known` are the panels that the plot has.
pub(in crate::job) fn validate(
    style: PlotStyle,
    chosen: &[Panel],
    known: &[(&str, Panel)],
    demand: &OutputPlan,
) -> Result<(), Refusal> {
    demand.require_picture(&[
        ("size", style.size.is_some()),
        ("panel", !chosen.is_empty()),
        ("ylim", style.ylim.is_some()),
    ])?;
    if let Some(size) = style.size {
        let (width, height) = SMALLEST;
        if size.width() < width || size.height() < height || size.longer_side() > MAX_SIDE_PIXELS {
            refuse!("size" => "--size {size} does not suit a plot; choose from {width}x{height} to {MAX_SIDE_PIXELS}x{MAX_SIDE_PIXELS} pixels");
        }
        if demand.paper.width.or(demand.paper.height).is_some() {
            refuse!("size" => "--size counts pixels, and --width and --height are sizes in print; drop --size");
        }
    }
    for (i, panel) in chosen.iter().enumerate() {
        if known.iter().all(|(_, known)| known != panel) {
            let known: Vec<_> = known.iter().map(|&(name, _)| name).collect();
            refuse!("panel" => "--panel {panel} is not in this plot; choose from {}", known.join(", "));
        }
        if chosen[..i].contains(panel) {
            refuse!("panel" => "--panel names {panel} twice; name it once");
        }
    }
    if let Some((low, high)) = style.ylim {
        let reach = low.abs().max(high.abs());
        match &style.panels[..] {
            [first, _, ..] => {
                refuse!("ylim" => "--ylim zooms one panel; choose it, as in --panel {first}")
            }
            _ if low >= high => refuse!("ylim" => "--ylim is empty; put the smaller end first"),
            _ if !(1e-30..1e37).contains(&reach)
                || !(1e-12..).contains(&((high - low) / reach)) =>
            {
                refuse!("ylim" => "--ylim is past what can be drawn; keep it within 1e-30 to 1e36 in size, with ends that differ in 12 digits")
            }
            &[panel] if PiData::has_log_y(panel) && low < 1e-40 => {
                refuse!("ylim" => "the error's axis is logarithmic; give --ylim positive ends, as in 1e-8..1e-2")
            }
            _ => {}
        }
    }
    validate_page(style.title.as_deref(), demand)
}

/// The options of every figure: its title, and its size in print.
pub(in crate::job) fn validate_page(
    title: Option<&str>,
    demand: &OutputPlan,
) -> Result<(), Refusal> {
    let paper = demand.paper;
    let of_print = [
        ("height", paper.height.is_some()),
        ("font-size", paper.font_size.is_some()),
        ("dpi", paper.dpi.is_some()),
    ];
    demand.require_picture(&[("title", title.is_some()), ("width", paper.width.is_some())])?;
    demand.require_picture(&of_print)?;
    if let Some(option) = first_given(&of_print).filter(|_| demand.pages().contains(&Page::Screen))
    {
        refuse!(option => "--{option} is for a figure at its size in print; add --width, as in --width 8.4cm");
    }
    if !FONT_SIZES.contains(&paper.text_points()) {
        refuse!("font-size" => "--font-size cannot be {}; choose from {} to {} points", paper.text_points(), FONT_SIZES.start(), FONT_SIZES.end());
    }
    if !RESOLUTIONS.contains(&paper.resolution()) {
        refuse!("dpi" => "--dpi cannot be {}; choose from {} to {}", paper.resolution(), RESOLUTIONS.start(), RESOLUTIONS.end());
    }
    for (option, side, most) in [
        ("width", Some(paper.page_width()), MAX_SIDE_PIXELS),
        ("height", paper.height, 2 * MAX_SIDE_PIXELS),
    ] {
        if side.is_some_and(|side| paper.pixels(side) > most) {
            refuse!(option => "at {} dpi the {option} is past the limit of {most} pixels; lower --{option} or --dpi", paper.resolution());
        }
    }

    let Some(title) = title else { return Ok(()) };
    if title.chars().count() > LONGEST_TITLE {
        refuse!("title" => "--title is too long; use at most {LONGEST_TITLE} characters");
    }
    if title.contains(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')) {
        refuse!("title" => "--title has a line break or a control character; type one line, which is wrapped to fit");
    }
    match font::undrawable(title) {
        Some(c) if demand.wants_figure || demand.has(Format::Png) || demand.has(Format::Pdf) => {
            refuse!("title" => "--title has '{c}', which the built-in font cannot set; write an .svg, which keeps any text")
        }
        _ => Ok(()),
    }
}

/// The memory to draw and write `pixels`.
pub(in crate::job) fn estimate_drawing(pixels: u64) -> u64 {
    8 * pixels + png::peak_bytes()
}

/// About the most pixels of a page in print.
pub(in crate::job) fn pixels_of(paper: Paper) -> u64 {
    let width = u64::from(paper.pixels(paper.page_width()));
    width * paper.height.map_or(3 * width / 2, |height| paper.pixels(height).into())
}

/// The memory of a plot, if there is one.
pub(in crate::job) fn estimate(style: PlotStyle, demand: &OutputPlan) -> u64 {
    const DENSITIES: u64 = 24 << 20;
    let usual = 1600 * 500 * (style.panels.len() as u64 + 2);
    let of_page = |page| match page {
        Page::Screen => DENSITIES + estimate_drawing(style.size.map_or(usual, |size| size.area())),
        Page::Paper(paper) => 2 * estimate_drawing(pixels_of(paper)),
    };
    demand.pages().into_iter().map(of_page).max().unwrap_or(0)
}
