//! The options of a plot, which `seq`, `pi` and `zeros` share, and in part `board`.
//!
//! This module reads flags into [`PlotFields`], and checks those into [`PlotOptions`], whose style
//! `render` draws by. The type `D` is the plot in question, and says which panels there are.

use std::ops::Range;

use super::outputs::{OutputPlan, OutputRequest};
use super::{lettering, outputs, page};
use crate::error::{Refusal, refuse};
use crate::format::metadata::RecordedCommand;
use crate::format::{Format, Product};
use crate::job::flags::flag::{self, Flag, list, push, set, text};
use crate::job::flags::parameter::{Parameter, Takes};
use crate::job::flags::settings::Settings;
use crate::job::requests::plots::PlotFields;
use crate::nimhof::Size;
use crate::render::Panel;
use crate::render::figure::axis::Scale;
use crate::render::figure::page::{MAX_SIDE_PIXELS, Page};
use crate::render::plots::plot::PlotData;
use crate::render::plots::style::{PlotStyle, SCREEN_WIDTH_PIXELS, STACKED_PANEL_PIXELS};

/// The heading of the plot options in the help.
pub(in crate::job) const HEADING: &str = "Plot options";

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

/// The flags that also apply to a figure without panels.
const FIGURE_FLAGS: &[Flag<PlotFields>] = &[Flag {
    name: "size",
    takes: Takes::One("WxH"),
    help: "The plot's size in pixels, from 400x300 to 8000x8000",
    read: |plot, value| set(&mut plot.size, value.parse::<Size>()?),
    write: |plot| text(plot.size),
}];

fn panel_flags<D: PlotData>() -> Vec<Flag<PlotFields>> {
    vec![
        Flag {
            name: "panel",
            takes: Takes::Names(panel_names::<D>),
            help: "The panels to draw",
            read: |plot, value| push(&mut plot.panels, value.parse()?),
            write: |plot| list(&plot.panels),
        },
        Flag {
            name: "xlim",
            takes: Takes::Text("LOW..HIGH"),
            help: "The ends of the x axis; the y axis then fits the points between them",
            read: |plot, value| set(&mut plot.xlim, value.limits()?),
            write: |plot| plot.xlim.map(|(low, high)| format!("{low}..{high}")),
        },
        Flag {
            name: "ylim",
            takes: Takes::Text("LOW..HIGH"),
            help: "The ends of the y axis, for one panel",
            read: |plot, value| set(&mut plot.ylim, value.limits()?),
            write: |plot| plot.ylim.map(|(low, high)| format!("{low}..{high}")),
        },
    ]
}

fn panel_names<D: PlotData>() -> Vec<&'static str> {
    D::named_panels().into_iter().map(|(name, _)| name).collect()
}

/// The parameters of all that is in [`PlotFields`]. `output_help` is the help of `-o`.
pub(in crate::job) fn parameters<D: PlotData>(output_help: &str) -> Vec<Parameter> {
    parameters_with(flag::describe(&panel_flags::<D>(), Some(HEADING)), output_help)
}

/// The parameters of a plot, with `others` in place of those of the panels. `output_help` is the
/// help of `-o`.
pub(in crate::job) fn parameters_with(others: Vec<Parameter>, output_help: &str) -> Vec<Parameter> {
    let own = flag::describe(FIGURE_FLAGS, Some(HEADING));
    [outputs::parameters(output_help), own, others, lettering::parameters(), page::parameters()]
        .concat()
}

pub(in crate::job) fn read<D: PlotData>(settings: &Settings<'_>) -> Result<PlotFields, Refusal> {
    let mut fields = read_without_panels(settings)?;
    flag::read(&panel_flags::<D>(), settings, &mut fields)?;
    Ok(fields)
}

pub(in crate::job) fn read_without_panels(settings: &Settings<'_>) -> Result<PlotFields, Refusal> {
    let (outputs, format) = outputs::read(settings)?;
    let mut fields = PlotFields {
        outputs,
        format,
        paper: page::read(settings)?,
        lettering: lettering::read(settings)?,
        ..PlotFields::default()
    };
    flag::read(FIGURE_FLAGS, settings, &mut fields)?;
    flag::read(lettering::TITLE, settings, &mut fields.title)?;
    Ok(fields)
}

/// The output request of a job that makes `products`. `text_table` is the default format of the
/// output `-`.
pub(in crate::job) fn output_request(
    fields: PlotFields,
    products: &'static [Product],
    text_table: Format,
) -> OutputRequest {
    let PlotFields { outputs: paths, format, paper, .. } = fields;
    OutputRequest { paths, format, paper, products, text_table: Some(text_table) }
}

/// The checked options of a plot.
#[derive(Clone)]
pub(in crate::job) struct PlotOptions {
    pub style: PlotStyle,
    /// The whole command that makes the plot again.
    pub command: RecordedCommand,
}

impl PlotOptions {
    /// Checks the options of a plot. `default_panels` are drawn if the user chose none. `command`
    /// has the job's own options so far.
    pub fn new<D: PlotData>(
        fields: PlotFields,
        default_panels: &[Panel],
        command: RecordedCommand,
        outputs: &OutputPlan,
    ) -> Result<Self, Refusal> {
        let panel_flags = panel_flags::<D>();
        outputs.refuse_without_picture(flag::first_given(&panel_flags, &fields))?;
        let panels =
            if fields.panels.is_empty() { default_panels } else { &fields.panels }.to_vec();
        check_panels::<D>(&panels)?;
        check_limits::<D>(&fields, &panels)?;
        check_figure(&fields, &D::label_names(&panels), outputs)?;
        Ok(Self::with_panels(fields, panels, &panel_flags, command))
    }

    /// Checks the options of a figure that has no panels to choose from. `label_names` are the
    /// names of the figure's labels.
    pub fn without_panels(
        fields: PlotFields,
        label_names: &[String],
        command: RecordedCommand,
        outputs: &OutputPlan,
    ) -> Result<Self, Refusal> {
        check_figure(&fields, label_names, outputs)?;
        Ok(Self::with_panels(fields, Vec::new(), &[], command))
    }

    fn with_panels(
        fields: PlotFields,
        panels: Vec<Panel>,
        panel_flags: &[Flag<PlotFields>],
        mut command: RecordedCommand,
    ) -> Self {
        flag::record(FIGURE_FLAGS, &fields, &mut command);
        flag::record(lettering::TITLE, &fields.title, &mut command);
        flag::record(panel_flags, &fields, &mut command);
        lettering::record(&fields.lettering, &mut command);
        page::record(&fields.paper, &mut command);
        let style = PlotStyle {
            panels,
            size: fields.size,
            title: fields.title,
            lettering: fields.lettering,
            xlim: fields.xlim,
            ylim: fields.ylim,
        };
        Self { style, command }
    }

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
            Page::Screen => SCREEN_DENSITY_BYTES + page::raster_bytes(screen_pixels),
            // In print the densities have a cell for each pixel, and a PDF rasterises them again.
            Page::Paper(paper) => 3 * page::raster_bytes(page::print_pixels(paper)),
        };
        outputs.pages().into_iter().map(bytes_of).max().unwrap_or(0)
    }
}

fn check_figure(
    fields: &PlotFields,
    label_names: &[String],
    outputs: &OutputPlan,
) -> Result<(), Refusal> {
    outputs.refuse_without_picture(flag::first_given(FIGURE_FLAGS, fields))?;
    check_size(fields)?;
    page::check(&fields.paper, outputs)?;
    lettering::check(&fields.lettering, fields.title.as_deref(), label_names, outputs)
}

fn check_size(fields: &PlotFields) -> Result<(), Refusal> {
    let Some(size) = fields.size else { return Ok(()) };
    if size.width() < MIN_WIDTH_PIXELS
        || size.height() < MIN_HEIGHT_PIXELS
        || size.longer_side() > MAX_SIDE_PIXELS
    {
        refuse!("size" => "--size {size} does not suit a plot; choose from {MIN_WIDTH_PIXELS}x{MIN_HEIGHT_PIXELS} to {MAX_SIDE_PIXELS}x{MAX_SIDE_PIXELS} pixels");
    }
    if fields.paper.width.or(fields.paper.height).is_some() {
        refuse!("size" => "--size counts pixels, and --width and --height are sizes in print; drop --size");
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

fn check_limits<D: PlotData>(fields: &PlotFields, panels: &[Panel]) -> Result<(), Refusal> {
    if fields.ylim.is_some() && panels.len() > 1 {
        refuse!("ylim" => "--ylim zooms one panel; choose it, as in --panel {}", panels[0]);
    }
    for &panel in panels {
        let [x_scale, y_scale] = D::entry(panel).scales;
        for (option, limits, scale) in
            [("xlim", fields.xlim, x_scale), ("ylim", fields.ylim, y_scale)]
        {
            let Some((low, high)) = limits else { continue };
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
