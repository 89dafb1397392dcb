//! The options of a picture of grids, which `grid` and `gallery` share.
//!
//! This module reads [the flags](super::heatmap_flags) into a [`GridJob`], and checks the job into
//! [`HeatmapOptions`], whose style `render` draws by. It records the options in a picture, and for
//! `check` it reads them back. It also says which pages are drawn in memory, and how much memory
//! they take.

use std::slice;

use super::heatmap_flags::{CELL_FLAGS, PICTURE_FLAGS};
use super::outputs::OutputPlan;
use super::{lettering, page};
use crate::check::picture::provenance::Provenance;
use crate::count::{largest_that_fits, require_option_within};
use crate::error::{Refusal, Result, refuse};
use crate::format::metadata::{COLORMAP_KEY, RecordedCommand};
use crate::format::{Format, table};
use crate::job::flags::flag;
use crate::job::flags::parameter::Parameter;
use crate::job::flags::settings::Settings;
use crate::job::memory::budget::Budget;
use crate::job::requests::heatmaps::GridJob;
use crate::nimhof::{Estimate, Game, MAX_CELLS, RowTiles, Size, Window};
use crate::read::colormap::MAX_VALUE;
use crate::render::figure::page::{MAX_SIDE_PIXELS, Page};
use crate::render::heatmaps::style::{Decoration, HeatmapStyle, Resize};
use crate::render::{Colormap, Origin, Palette};

/// The most cells a side for `--numbers`. With more, the numbers are too small to read on any page.
const MAX_NUMBERED_CELLS: u32 = 64;

/// The most work in a size that a refusal suggests, in nanoseconds of one core. A user who follows
/// the advice should not have to wait for minutes.
const MAX_SUGGESTED_NANOS: f64 = 30e9;

/// The parameters that pick the cells. `default_size` is for the help of `--size`.
pub(in crate::job) fn cell_parameters(default_size: &str) -> Vec<Parameter> {
    let mut parameters = flag::describe(CELL_FLAGS, None);
    for size in parameters.iter_mut().filter(|parameter| parameter.name == "size") {
        size.help += &format!(" [default: {default_size}]");
    }
    parameters
}

pub(in crate::job) fn picture_parameters() -> Vec<Parameter> {
    [
        flag::describe(PICTURE_FLAGS, Some("Picture options")),
        lettering::parameters(),
        page::parameters(),
    ]
    .concat()
}

pub(in crate::job) fn read(settings: &Settings<'_>, job: &mut GridJob) -> Result<(), Refusal> {
    flag::read(CELL_FLAGS, settings, job)?;
    flag::read(PICTURE_FLAGS, settings, job)?;
    flag::read(lettering::TITLE, settings, &mut job.title)?;
    job.lettering = lettering::read(settings)?;
    job.paper = page::read(settings)?;
    Ok(())
}

/// Rebuilds how a picture of a game was drawn from its recorded options. Returns `None` unless the
/// picture is a bare heatmap in which every cell shows its own colour.
///
/// `colormap` is the text of the colour map file that the picture has attached.
pub(in crate::job) fn read_back(
    game: Game,
    options: &[String],
    colormap: &str,
) -> Option<Provenance> {
    let parameters = [flag::describe(CELL_FLAGS, None), picture_parameters()].concat();
    let settings = Settings::recorded(options, &parameters, colormap);
    let mut job = GridJob::new(game);
    // A damaged option is passed over. It is only a hint, and the pixels decide the verdict.
    for one in CELL_FLAGS.iter().chain(PICTURE_FLAGS) {
        let _ = flag::read(slice::from_ref(one), &settings, &mut job);
    }
    let is_given = |name| settings.values(name).next().is_some();
    // These flags add to the cells, merge them or fade them.
    let is_bare = !["figure", "width", "numbers", "fit", "highlight"].into_iter().any(is_given);
    let within_limit = |end: Option<u32>| end.filter(|&end| end <= MAX_VALUE);
    is_bare.then(|| Provenance {
        game: job.game,
        corner: job.window.map_or((0, 0), Window::corner),
        origin: job.origin.unwrap_or_default(),
        transposed: job.transpose,
        scale: job.scale.unwrap_or(1),
        colormap: job.colormap.unwrap_or_default(),
        vmin: within_limit(job.vmin),
        vmax: within_limit(job.vmax),
    })
}

/// Attaches a colour map that came from a file to the recorded command, which names that file.
pub(in crate::job) fn attach_colormap(colormap: &Colormap, command: &mut RecordedCommand) {
    if let Colormap::Table(colours) = colormap {
        command.attach(COLORMAP_KEY, String::from_utf8_lossy(&table::colormap(colours)).into());
    }
}

/// What a command decides about its picture, besides the options that both commands share.
pub(in crate::job) struct Arrangement<'a> {
    pub games: Vec<Game>,
    /// The game that the one panel's game is compared with.
    pub versus: Option<&'a Game>,
    /// The position to mark in the one panel, if it lies there.
    pub position: Option<(u32, u32)>,
    /// The number of panels side by side.
    pub columns: usize,
    pub decoration: Decoration,
    /// The size of the grid, unless the job has a size or a window.
    pub default_size: Size,
}

/// The checked options of a picture of grids.
#[derive(Clone)]
pub(in crate::job) struct HeatmapOptions<'a> {
    pub style: HeatmapStyle<'a>,
    /// The job, kept only to record the options as they were given.
    job: &'a GridJob,
}

impl<'a> HeatmapOptions<'a> {
    /// Checks the cells and the picture options of `job`. Its game and outputs are ignored, as the
    /// other arguments supply them.
    pub fn new(
        job: &'a GridJob,
        arrangement: Arrangement<'a>,
        outputs: &OutputPlan,
    ) -> Result<Self, Refusal> {
        let Arrangement { games, versus, position, columns, decoration, default_size } =
            arrangement;
        let computed: Vec<_> = games.iter().chain(versus).cloned().collect();
        let cells = checked_cells(job, &computed, default_size)?;
        // --origin and --transpose also apply to a .txt or .tex table, so with one they need no
        // picture.
        let unturned = GridJob { origin: None, transpose: false, ..job.clone() };
        let of_pictures_alone = if outputs.has_labelled_grid() { &unturned } else { job };
        outputs.refuse_without_picture(flag::first_given(PICTURE_FLAGS, of_pictures_alone))?;
        page::check(&job.paper, outputs)?;

        check_colours(job)?;
        let style = HeatmapStyle {
            games,
            versus,
            columns,
            cells,
            decoration,
            title: job.title.as_deref(),
            lettering: &job.lettering,
            colormap: job.colormap.as_ref().unwrap_or(&Colormap::Hue),
            vmin: job.vmin,
            vmax: job.vmax,
            highlight: &job.highlight,
            origin: job.origin.unwrap_or_default(),
            is_transposed: job.transpose,
            resize: checked_resize(job)?,
            has_numbers: job.numbers,
            marks_position: position.is_some_and(|(x, y)| cells.contains(x, y)),
        };
        lettering::check(&job.lettering, style.title, &style.label_names(), outputs)?;
        let options = Self { style, job };
        if outputs.has_pictures() {
            options.check_decoration(outputs)?;
            options.check_pixels(outputs)?;
        }
        Ok(options)
    }

    /// Adds the options that decide the picture to a command.
    pub fn record(&self, command: &mut RecordedCommand) {
        // The size is always spelt out, and the defaults never are.
        let mut job = self.job.clone();
        job.size = job.window.is_none().then(|| self.style.cells.size());
        job.colormap.take_if(|colormap| *colormap == Colormap::default());
        job.origin.take_if(|origin| *origin == Origin::default());
        flag::record(CELL_FLAGS, &job, command);
        flag::record(PICTURE_FLAGS, &job, command);
        flag::record(lettering::TITLE, &job.title, command);
        lettering::record(&job.lettering, command);
        page::record(&job.paper, command);
        attach_colormap(self.style.colormap, command);
    }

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
            Page::Screen => 2 * page::raster_bytes((width + margin) * (height + margin)),
            Page::Paper(paper) => {
                4 * page::raster_bytes(page::print_pixels(paper).max(width * height))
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
        for (option, is_given) in [("title", style.title.is_some()), ("label", has_labels)] {
            if is_given && has_bare_page {
                refuse!(option => "--{option} needs a figure to stand on; add --figure");
            }
        }
        if style.lettering.font.is_some() && has_bare_page && !style.has_numbers {
            refuse!("font" => "--font needs a figure with text; add --figure");
        }
        if !style.has_numbers {
            return Ok(());
        }
        if style.cells.size().longer_side() > MAX_NUMBERED_CELLS {
            refuse!("numbers" => "the grid is too large for --numbers, which are legible up to {MAX_NUMBERED_CELLS} cells a side; choose a smaller --size or a --window");
        }
        match style.resize {
            Some(Resize::Fit(_)) => {
                refuse!("fit" => "--fit merges cells, so it leaves no room for --numbers; drop one of them")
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

fn checked_cells(job: &GridJob, games: &[Game], default_size: Size) -> Result<Window, Refusal> {
    let cells = job.window.unwrap_or(job.size.unwrap_or(default_size).into());
    if let Err(error) = estimates_within_limits(games, cells) {
        // Half of the memory is left for the pictures and tables.
        let max_bytes = Budget::available().bytes / 2;
        let is_easy = |estimate: &Estimate| {
            estimate.bytes.most <= max_bytes && estimate.cpu_nanos <= MAX_SUGGESTED_NANOS
        };
        let fits = |side| {
            let square = Size::from_counts(side, side);
            let estimates = square.and_then(|square| estimates_within_limits(games, square.into()));
            estimates.is_ok_and(|estimates| estimates.iter().all(is_easy))
        };
        let side = largest_that_fits(Size::MAX_SIDE.into(), fits).unwrap_or(1);
        let option = if job.window.is_some() { "window" } else { "size" };
        refuse!(option => "{error}, such as --size {side}");
    }
    let computed = cells.bounding_grid();
    if let Some(size) = job.size
        && (computed.width() > size.width() || computed.height() > size.height())
    {
        refuse!("window" => "--window {cells} reaches outside --size {size}; drop --size, or move the window");
    }
    Ok(cells)
}

/// The cost of some cells in each of some games. Cells past a limit are refused.
fn estimates_within_limits(games: &[Game], cells: Window) -> Result<Vec<Estimate>> {
    let estimate = |game: &Game| {
        // A transposed picture is computed from the transposed game.
        RowTiles::estimate(&game.transposed(), cells.transposed())?;
        RowTiles::estimate(game, cells)?.within_limit()
    };
    games.iter().map(estimate).collect()
}

fn check_colours(job: &GridJob) -> Result<(), Refusal> {
    // Zeros are black whatever the map, so a --vmin of 0 is allowed, and is drawn as 1.
    for (option, end) in [("vmin", job.vmin.map(|vmin| vmin.max(1))), ("vmax", job.vmax)] {
        let Some(end) = end else { continue };
        require_option_within(option, end, 1..=MAX_VALUE.into())?;
        if matches!(job.colormap, Some(Colormap::Plain | Colormap::Table(_))) {
            refuse!(option => "--{option} does not go with the plain colour map or a file of one, which fixes each value's colour; drop one of them");
        }
    }
    if job.vmin.zip(job.vmax).is_some_and(|(vmin, vmax)| vmin >= vmax) {
        refuse!("vmin" => "--vmin must lie below --vmax; lower it");
    }
    if job.highlight.len() > Palette::MAX_HIGHLIGHTS {
        refuse!("highlight" => "--highlight has too many values; give at most {}, or use a colour map file", Palette::MAX_HIGHLIGHTS);
    }
    Ok(())
}

fn checked_resize(job: &GridJob) -> Result<Option<Resize>, Refusal> {
    let max = Size::MAX_SIDE.into();
    match (job.scale, job.fit) {
        (Some(_), Some(_)) => {
            refuse!("scale" => "--scale enlarges and --fit reduces; use one of them")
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
