//! The options of a plot, which `seq`, `pi` and `zeros` share, and in part `board`.
//!
//! They are checked into a [`PlotStyle`], which `render` draws by. The type `D` is the plot in
//! question, and says which panels there are.

use std::ops::{Range, RangeInclusive};

use clap::{Arg, Args};
use serde::Serialize;

use super::lettering::LetteringOptions;
use super::outputs::OutputPlan;
use super::paper::{self, PaperOptions};
use crate::error::{Refusal, refuse};
use crate::format::metadata::RecordedCommand;
use crate::job::arguments::record::first_given;
use crate::job::arguments::values::limits;
use crate::names;
use crate::nimhof::Size;
use crate::render::Panel;
use crate::render::figure::axis::Scale;
use crate::render::figure::page::{MAX_SIDE_PIXELS, Page};
use crate::render::plots::plot::PlotData;
use crate::render::plots::style::{PlotStyle, SCREEN_WIDTH_PIXELS, STACKED_PANEL_PIXELS};

/// The least width and, below, the least height of a plot. On a smaller plot the text is not
/// legible.
const MIN_WIDTH_PIXELS: u32 = 400;
const MIN_HEIGHT_PIXELS: u32 = 300;

/// The absolute values that the larger end of an axis can have. They fit an `f32`.
const AXIS_MAGNITUDES: Range<f64> = 1e-30..1e37;
/// The least end of a log axis, far below any error that can be computed.
const MIN_LOG_AXIS_END: f64 = 1e-40;
/// The least span of an axis, as a fraction of its numbers. A double still tells its pixels apart.
const MIN_AXIS_SPAN: f64 = 1e-12;

/// The memory of a plot's densities on the screen, where the number of their cells is limited.
const SCREEN_DENSITY_BYTES: u64 = 24 << 20;

/// The size of a plot on the screen, its panels, and the ends of its axes.
#[derive(Args, Clone, Debug, Default, Serialize)]
#[command(next_help_heading = "Plot options")]
#[non_exhaustive]
pub struct PlotOptions {
    /// The plot's size in pixels, from 400x300 to 8000x8000.
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// The panels to draw, if not the usual ones.
    #[arg(long = "panel", value_name = "NAME[,NAME]", value_delimiter = ',')]
    pub panels: Vec<Panel>,
    /// The ends of the x axis; the y axis then fits the points between them.
    #[arg(long, value_name = "LOW..HIGH", value_parser = limits, allow_hyphen_values = true)]
    pub xlim: Option<RangeInclusive<f64>>,
    /// The ends of the y axis, for one panel.
    #[arg(long, value_name = "LOW..HIGH", value_parser = limits, allow_hyphen_values = true)]
    pub ylim: Option<RangeInclusive<f64>>,
}

/// Narrows the option `--panel` to the panels of one plot.
pub(in crate::job) fn only_panels_of<D: PlotData>(option: Arg) -> Arg {
    let parse = |text: &str| names::parse(text, "a panel of this plot", D::named_panels());
    option
        .help(format!("The panels to draw [of: {}]", panel_names::<D>().join(", ")))
        .value_parser(parse)
}

fn panel_names<D: PlotData>() -> Vec<&'static str> {
    D::named_panels().into_iter().map(|(name, _)| name).collect()
}

/// All the options of a job that decide how its plot is drawn.
#[derive(Clone, Copy)]
pub(in crate::job) struct PlotRequest<'a> {
    pub plot: &'a PlotOptions,
    pub lettering: &'a LetteringOptions,
    pub paper: PaperOptions,
}

impl PlotRequest<'_> {
    /// Checks the options. `default_panels` are drawn if the user chose none.
    pub fn check<D: PlotData>(
        self,
        default_panels: &[Panel],
        outputs: &OutputPlan,
    ) -> Result<PlotStyle, Refusal> {
        outputs.refuse_without_picture(first_given(self.plot))?;
        let chosen = &self.plot.panels;
        let panels = if chosen.is_empty() { default_panels } else { chosen }.to_vec();
        check_panels::<D>(&panels)?;
        check_limits::<D>(self.plot, &panels)?;
        let style = self.check_without_panels(&D::label_names(&panels), outputs)?;
        Ok(PlotStyle { panels, ..style })
    }

    /// Checks the options of a figure that has no panels to choose from. `label_names` are the
    /// names of the figure's labels.
    pub fn check_without_panels(
        self,
        label_names: &[String],
        outputs: &OutputPlan,
    ) -> Result<PlotStyle, Refusal> {
        let PlotOptions { size, xlim, ylim, .. } = self.plot.clone();
        outputs.refuse_without_picture(first_given(self.plot))?;
        check_size(size, self.paper)?;
        self.paper.check(outputs)?;
        Ok(PlotStyle {
            panels: Vec::new(),
            size,
            lettering: self.lettering.check(label_names, outputs)?,
            xlim: xlim.map(RangeInclusive::into_inner),
            ylim: ylim.map(RangeInclusive::into_inner),
        })
    }
}

/// How a plot is drawn, and the command that it records.
#[derive(Clone)]
pub(in crate::job) struct CheckedPlot {
    pub style: PlotStyle,
    pub command: RecordedCommand,
}

impl CheckedPlot {
    /// The memory to draw and write the plot, if there is one. Its pages are drawn one at a time.
    pub fn drawing_bytes(&self, outputs: &OutputPlan) -> u64 {
        /// The height of a figure without panels, at most, as a number of a plot's panels.
        const PANELS_OF_A_TABLE: usize = 4;
        // The height of two more panels is enough for the title and the axis of any plot.
        let panels = if self.style.panels.is_empty() {
            PANELS_OF_A_TABLE
        } else {
            Panel::most_charts(&self.style.panels)
        };
        let default_height = u64::from(STACKED_PANEL_PIXELS) * (panels as u64 + 2);
        let screen_pixels =
            self.style.size.map_or(u64::from(SCREEN_WIDTH_PIXELS) * default_height, Size::area);
        let bytes_of = |page| match page {
            Page::Screen => SCREEN_DENSITY_BYTES + paper::raster_bytes(screen_pixels),
            // In print the densities have a cell for each pixel, and a PDF rasterises them again.
            Page::Paper(paper) => 3 * paper::raster_bytes(paper::print_pixels(paper)),
        };
        outputs.pages().into_iter().map(bytes_of).max().unwrap_or(0)
    }
}

fn check_size(size: Option<Size>, paper: PaperOptions) -> Result<(), Refusal> {
    let Some(size) = size else { return Ok(()) };
    if size.width() < MIN_WIDTH_PIXELS
        || size.height() < MIN_HEIGHT_PIXELS
        || size.longer_side() > MAX_SIDE_PIXELS
    {
        refuse!(unusable "size" => "--size {size} does not suit a plot; choose from {MIN_WIDTH_PIXELS}x{MIN_HEIGHT_PIXELS} to {MAX_SIDE_PIXELS}x{MAX_SIDE_PIXELS} pixels");
    }
    if paper.width.or(paper.height).is_some() {
        refuse!(unusable "size", "width", "height" => "--size counts pixels, and --width and --height are sizes in print; drop --size");
    }
    Ok(())
}

fn check_panels<D: PlotData>(panels: &[Panel]) -> Result<(), Refusal> {
    for (i, panel) in panels.iter().enumerate() {
        if D::named_panels().iter().all(|(_, known)| known != panel) {
            refuse!("panel" => "--panel {panel} is not in this plot; choose from {}", panel_names::<D>().join(", "));
        }
        if panels[..i].contains(panel) {
            refuse!("panel" => "--panel names {panel} twice; name it once");
        }
    }
    Ok(())
}

fn check_limits<D: PlotData>(options: &PlotOptions, panels: &[Panel]) -> Result<(), Refusal> {
    if options.ylim.is_some() && panels.len() > 1 {
        refuse!(unusable "ylim" => "--ylim zooms one panel; choose it, as in --panel {}", panels[0]);
    }
    for &panel in panels {
        let [x_scale, y_scale] = D::entry(panel).scales;
        for (option, limits, scale) in
            [("xlim", &options.xlim, x_scale), ("ylim", &options.ylim, y_scale)]
        {
            let Some((low, high)) = limits.clone().map(RangeInclusive::into_inner) else {
                continue;
            };
            check_span(option, low, high)?;
            if scale == Scale::Log && low < MIN_LOG_AXIS_END {
                refuse!(option => "that axis of the panel {panel} is logarithmic; give --{option} ends above 0");
            }
        }
    }
    Ok(())
}

fn check_span(option: &'static str, low: f64, high: f64) -> Result<(), Refusal> {
    if low >= high {
        refuse!(option => "--{option} is empty; put the smaller end first");
    }
    // Ranges, unlike comparisons, also refuse an end that is not a number.
    let magnitude = low.abs().max(high.abs());
    if !AXIS_MAGNITUDES.contains(&magnitude)
        || !(MIN_AXIS_SPAN..).contains(&((high - low) / magnitude))
    {
        refuse!(option => "--{option} is past what can be drawn; keep it within 1e-30 to 1e36 in size, with ends that differ in 12 digits");
    }
    Ok(())
}
