//! The options of a picture of grids, which `grid` and `gallery` share.
//!
//! They are checked into a [`CheckedHeatmap`], whose style `render` draws by. That also says which
//! pages are drawn in memory, and how much memory they take.

use std::ops::RangeInclusive;

use clap::Args;
use serde::Serialize;

use super::lettering::LetteringOptions;
use super::outputs::OutputPlan;
use super::paper::{self, PaperOptions};
use crate::count::require_option_within;
use crate::error::{Refusal, Result, refuse};
use crate::format::Format;
use crate::job::arguments::record::first_given;
use crate::job::arguments::values::{listed_range, small_count};
use crate::nimhof::{Cell, Extent, Game, MAX_CELLS, Size};
use crate::read::colormap::MAX_VALUE;
use crate::render::figure::page::{MAX_SIDE_PIXELS, Page};
use crate::render::heatmaps::arrangement::{Arrangement, Transposition};
use crate::render::heatmaps::style::{Decoration, HeatmapStyle, Resize};
use crate::render::{Background, Colormap, Lettering, Origin, Palette, Rgb, WHITE};

/// The most cells a side for `--numbers`. With more, the numbers are too small to read on any page.
const MAX_NUMBERED_CELLS: u32 = 64;

/// How the cells of a heatmap are drawn.
#[derive(Args, Clone, Debug, Default, Serialize)]
#[command(next_help_heading = "Picture options")]
#[non_exhaustive]
pub struct HeatmapOptions {
    /// The value at the start of the colour map. Default: 1.
    #[arg(long, value_name = "N", value_parser = small_count)]
    pub vmin: Option<u32>,
    /// The value at the end of the colour map. Default: the greatest shown.
    #[arg(long, value_name = "N", value_parser = small_count)]
    pub vmax: Option<u32>,
    /// Where x and y are least: top-left, bottom-left, top-right or bottom-right. Default: top-left,
    /// or bottom-left on a spiral.
    #[arg(long, value_name = "CORNER")]
    pub origin: Option<Origin>,
    /// Draw one row for each x, as the OEIS example tables do, or in a triangle for each k.
    #[arg(long)]
    pub transpose: bool,
    /// Make each cell N by N pixels.
    #[arg(long, value_name = "N", value_parser = small_count)]
    pub scale: Option<u32>,
    /// Reduce the picture to at most N pixels a side, keeping the zeros visible.
    #[arg(long, value_name = "N", value_parser = small_count)]
    pub fit: Option<u32>,
    /// Draw up to 8 values strongly over a faded grid, as in 0..3,7.
    #[arg(long, value_name = "V[,V...]", value_delimiter = ',', value_parser = listed_range)]
    pub highlight: Vec<RangeInclusive<u32>>,
    /// Print the values in the cells, up to 64 a side.
    #[arg(long)]
    pub numbers: bool,
    /// The colour around a shape, as in #808080. Default: white.
    #[arg(long, value_name = "#RRGGBB")]
    pub background: Option<Background>,
}

impl HeatmapOptions {
    pub(in crate::job) fn transposition(&self) -> Transposition {
        if self.transpose { Transposition::Transposed } else { Transposition::Usual }
    }
}

/// All that a job decides about its picture of grids.
pub(in crate::job) struct HeatmapRequest<'a> {
    pub games: Vec<Game>,
    /// The game that the one panel's game is compared with.
    pub versus: Option<&'a Game>,
    /// The position to mark in the one panel, if it lies there.
    pub position: Option<Cell>,
    /// The number of panels side by side.
    pub columns: usize,
    pub extent: Extent,
    pub colormap: Option<&'a Colormap>,
    pub decoration: Decoration,
    pub heatmap: &'a HeatmapOptions,
    pub lettering: &'a LetteringOptions,
    pub paper: PaperOptions,
}

impl<'a> HeatmapRequest<'a> {
    pub fn check(self, outputs: &OutputPlan) -> Result<CheckedHeatmap<'a>, Refusal> {
        let heatmap = self.heatmap;
        let arrangement = Arrangement::new(self.extent, heatmap.transposition());
        // --origin and --transpose also apply to a .txt or .tex table, so with one they need no
        // picture.
        let unturned = HeatmapOptions { origin: None, transpose: false, ..heatmap.clone() };
        let of_pictures_alone = if outputs.has_labelled_grid() { &unturned } else { heatmap };
        outputs.refuse_without_picture(self.colormap.map(|_| "colormap".into()))?;
        outputs.refuse_without_picture(first_given(of_pictures_alone))?;
        self.paper.check(outputs)?;

        check_colours(heatmap, self.colormap)?;
        let mut style = HeatmapStyle {
            games: self.games,
            versus: self.versus,
            columns: self.columns,
            arrangement,
            background: checked_background(heatmap, arrangement)?,
            decoration: self.decoration,
            lettering: Lettering::default(),
            colormap: self.colormap.unwrap_or(&Colormap::Hue),
            vmin: heatmap.vmin,
            vmax: heatmap.vmax,
            highlight: checked_highlight(heatmap)?,
            origin: heatmap.origin.unwrap_or(arrangement.natural_origin()),
            resize: checked_resize(heatmap)?,
            has_numbers: heatmap.numbers,
            marks_position: self.position.is_some_and(|cell| arrangement.region().contains(cell)),
        };
        style.lettering = self.lettering.check(&style.label_names(), outputs)?;
        let checked = CheckedHeatmap { style };
        if outputs.has_pictures() {
            checked.check_decoration(outputs)?;
            checked.check_pixels(outputs)?;
        }
        Ok(checked)
    }
}

/// The checked options of a picture of grids.
#[derive(Clone)]
pub(in crate::job) struct CheckedHeatmap<'a> {
    pub style: HeatmapStyle<'a>,
}

impl CheckedHeatmap<'_> {
    /// Whether the picture for the screen is a bare heatmap, which goes into its files a row at a
    /// time.
    pub fn paints_row_by_row(&self, outputs: &OutputPlan) -> bool {
        let is_bare = self.style.decoration == Decoration::Bare && !self.style.has_numbers;
        is_bare && !outputs.returns_figure && outputs.pages().contains(&Page::Screen)
    }

    /// The pages that are drawn whole in memory: all but a bare heatmap that is painted row by row.
    pub fn pages_in_memory(&self, outputs: &OutputPlan) -> Vec<Page> {
        let mut pages = outputs.pages();
        pages.retain(|&page| page != Page::Screen || !self.paints_row_by_row(outputs));
        pages
    }

    /// Whether some picture is a figure, and not a bare heatmap with or without numbers.
    pub fn draws_figure(&self, outputs: &OutputPlan) -> bool {
        outputs.pages().into_iter().any(|page| !self.style.is_bare_on(page))
    }

    /// Whether the heatmaps of a page get their pixels from the style's `zoom`. In print they
    /// follow the paper's width instead, unless `--scale` or `--fit` is given.
    pub fn uses_zoom(&self, page: Page) -> bool {
        page == Page::Screen || self.style.resize.is_some()
    }

    /// The memory to draw and write one of the pages in memory.
    pub fn drawing_bytes(&self, page: Page) -> u64 {
        /// The fixed part of the margins on the screen. The margins are at most a third of the
        /// longer side, plus this.
        const BASE_MARGIN_PIXELS: u64 = 300;
        let (width, height) = if self.uses_zoom(page) { self.style.total_pixels() } else { (0, 0) };
        let margin = width.max(height) / 3 + BASE_MARGIN_PIXELS;
        // The page's raster, and the heatmaps' own images. A PDF or an SVG also copies each image,
        // and may enlarge it.
        match page {
            Page::Screen => 2 * paper::raster_bytes((width + margin) * (height + margin)),
            Page::Paper(paper) => {
                4 * paper::raster_bytes(paper::print_pixels(paper).max(width * height))
            }
        }
    }

    /// Refuses a format, a title, labels, a font or `--numbers` that do not suit the picture, such
    /// as a title on a bare heatmap.
    fn check_decoration(&self, outputs: &OutputPlan) -> Result<(), Refusal> {
        let style = &self.style;
        if outputs.has(Format::Svg) && self.paints_row_by_row(outputs) {
            refuse!("output" => "a bare heatmap is pixels alone, and cannot be an .svg; add --figure, or write a .png");
        }
        let has_bare_page = outputs.pages().into_iter().any(|page| style.is_bare_on(page));
        let has_labels = !style.lettering.labels.is_empty();
        for (option, is_given) in
            [("title", style.lettering.title.is_some()), ("label", has_labels)]
        {
            if is_given && has_bare_page {
                refuse!(unusable option => "--{option} needs a figure to stand on; add --figure");
            }
        }
        if style.lettering.font.is_some() && has_bare_page && !style.has_numbers {
            refuse!(unusable "font" => "--font needs a figure with text; add --figure");
        }
        if !style.has_numbers {
            return Ok(());
        }
        if style.size().longer_side() > MAX_NUMBERED_CELLS {
            let option = style.arrangement.extent.cropped(1).option().0;
            refuse!(unusable "numbers" => "the grid is too large for --numbers, which are legible up to {MAX_NUMBERED_CELLS} cells a side; choose a smaller --{option} or a --window");
        }
        match style.resize {
            Some(Resize::Fit(_)) => {
                refuse!(unusable "fit", "numbers" => "--fit merges cells, so it leaves no room for --numbers; drop one of them")
            }
            Some(Resize::Scale(scale)) if scale < style.legible_scale() => {
                refuse!("scale" => "--scale is too small for --numbers; use {} or more", style.legible_scale())
            }
            _ => Ok(()),
        }
    }

    fn check_pixels(&self, outputs: &OutputPlan) -> Result<(), Refusal> {
        let (width, height) = self.style.total_pixels();
        let is_in_memory =
            self.pages_in_memory(outputs).into_iter().any(|page| self.uses_zoom(page));
        if is_in_memory && width.max(height) > MAX_SIDE_PIXELS.into() {
            let option =
                if matches!(self.style.resize, Some(Resize::Fit(_))) { "fit" } else { "scale" };
            refuse!(option => "{width} x {height} pixels are past a figure's limit of {MAX_SIDE_PIXELS} a side; lower --scale or --fit");
        }
        if width.max(height) > Size::MAX_SIDE.into() || width * height > MAX_CELLS {
            refuse!("scale" => "{width} x {height} pixels are past the limit of 10^10, and 10^6 a side; lower --scale");
        }
        Ok(())
    }
}

fn checked_background(options: &HeatmapOptions, arrangement: Arrangement) -> Result<Rgb, Refusal> {
    if options.background.is_some() && arrangement.is_filled() {
        refuse!(unusable "background" => "--background lies around a shape, and these cells fill the picture; drop it");
    }
    Ok(options.background.map_or(WHITE, |background| background.0))
}

fn check_colours(options: &HeatmapOptions, colormap: Option<&Colormap>) -> Result<(), Refusal> {
    // Zeros are black whatever the map, so a --vmin of 0 is allowed, and is drawn as 1.
    for (option, end) in [("vmin", options.vmin.map(|vmin| vmin.max(1))), ("vmax", options.vmax)] {
        let Some(end) = end else { continue };
        require_option_within(option, end, 1..=MAX_VALUE.into())?;
        if matches!(colormap, Some(Colormap::Plain | Colormap::Table(_))) {
            refuse!(unusable option, "colormap" => "--{option} does not go with the plain colour map or a file of one, which fixes each value's colour; drop one of them");
        }
    }
    if options.vmin.zip(options.vmax).is_some_and(|(vmin, vmax)| vmin >= vmax) {
        refuse!("vmin" => "--vmin must lie below --vmax; lower it");
    }
    Ok(())
}

fn checked_highlight(options: &HeatmapOptions) -> Result<Vec<u32>, Refusal> {
    // One value past the limit is enough for the refusal, and a whole range could fill the memory.
    let ranges = options.highlight.iter().cloned();
    let values: Vec<_> = ranges.flatten().take(Palette::MAX_HIGHLIGHTS + 1).collect();
    if values.len() > Palette::MAX_HIGHLIGHTS {
        refuse!("highlight" => "--highlight has too many values; give at most {}, or use a colour map file", Palette::MAX_HIGHLIGHTS);
    }
    Ok(values)
}

fn checked_resize(options: &HeatmapOptions) -> Result<Option<Resize>, Refusal> {
    let max = Size::MAX_SIDE.into();
    match (options.scale, options.fit) {
        (Some(_), Some(_)) => {
            refuse!(unusable "scale", "fit" => "--scale enlarges and --fit reduces; use one of them")
        }
        (Some(scale), None) => {
            require_option_within("scale", scale, 1..=max).map(|()| Some(Resize::Scale(scale)))
        }
        (None, Some(side)) => {
            require_option_within("fit", side, 1..=max).map(|()| Some(Resize::Fit(side)))
        }
        (None, None) => Ok(None),
    }
}
