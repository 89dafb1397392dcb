//! `nimsieve grid`: one game's values as tables, a picture, a summary, and the moves from a
//! position.
//!
//! A checked job becomes the task of [`one_game`], or that of [`versus`].

pub(super) mod arguments;
mod one_game;
pub(super) mod outcome;
mod versus;

use std::path::{Path, PathBuf};

use self::arguments::GridJob;
use self::one_game::{AskedPosition, GridTask};
use self::outcome::GridOutcome;
use self::versus::VersusTask;
use crate::error::{Refusal, refuse};
use crate::format::labelled::{self, ZeroStyle};
use crate::format::{ContentKind, Format};
use crate::job::arguments::record;
use crate::job::options::cells::{CellOptions, require_within_limits};
use crate::job::options::heatmap::HeatmapRequest;
use crate::job::options::outputs::{OutputPlan, OutputRequest};
use crate::job::runtime::task::{Arguments, BoxedTask};
use crate::nimhof::{
    Cell, Estimate, Extent, Game, Position, SearchDirection, Size, Spiral, UnorderedCells, Window,
};
use crate::oeis::{Entry, entry_of_game, game_name, named_game};
use crate::render::Colormap;
use crate::render::heatmaps::style::{Decoration, HeatmapStyle};

/// The default side of the grid, for a game that has no picture in the OEIS. A307296's picture has
/// this side.
const DEFAULT_SIDE: u32 = 1000;

/// The longest stem of a file's name. File systems allow 255 bytes, and some limit the whole path.
const MAX_STEM_BYTES: usize = 120;

impl Arguments for GridJob {
    type Outcome = GridOutcome;

    fn title(&self) -> String {
        format!("grid {}", game_name(&self.game))
    }

    fn games(&self) -> Vec<&Game> {
        [&self.game].into_iter().chain(&self.versus).collect()
    }

    fn output_request(&self) -> OutputRequest {
        OutputRequest {
            paths: self.outputs.clone(),
            format: self.format,
            paper: self.paper.paper(),
            contents: &[ContentKind::Grid, ContentKind::LabelledGrid, ContentKind::Picture],
            text_table: Some(Format::Csv),
        }
    }

    fn add_default_output(&mut self, folder: &Path) {
        if self.outputs.is_empty() && !self.summary && self.at.is_none() && self.versus.is_none() {
            self.outputs.push(folder.join(file_stem(&self.game) + ".png"));
        }
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.lettering.inputs().chain(self.colormap.as_ref().and_then(Colormap::file)).collect()
    }

    fn to_task(&self, outputs: &OutputPlan) -> Result<BoxedTask<'_, GridOutcome>, Refusal> {
        versus::check(self, outputs)?;
        if self.bold_zeros && !outputs.has(Format::Tex) {
            refuse!(unusable "bold-zeros" => "--bold-zeros changes only LaTeX, and no output is that; add a .tex output, or drop --bold-zeros");
        }
        let position = self.at.map(|at| self.checked_position(at)).transpose()?;
        let extent = self.checked_extent(position, outputs)?;
        let decoration = if self.figure { Decoration::Figure } else { Decoration::Bare };
        let request = HeatmapRequest {
            games: vec![self.game.clone()],
            versus: self.versus.as_ref(),
            position: self.at,
            columns: 1,
            extent,
            colormap: self.colormap.as_ref(),
            decoration,
            heatmap: &self.heatmap,
            lettering: &self.lettering,
            paper: self.paper,
        };
        outputs.refuse_without_picture(self.figure.then(|| "figure".into()))?;
        let options = request.check(outputs)?;
        if outputs.has_labelled_grid() {
            check_labelled_grid(&options.style)?;
        }
        // The recorded command spells out the size, and has the position only if that is marked.
        let CellOptions { size, window, shape, radius } = extent.into();
        let at = self.at.filter(|_| options.style.marks_position && options.draws_figure(outputs));
        let mut command =
            record::command("grid", &Self { size, window, shape, radius, at, ..self.clone() });
        record::attach_colormap(self.colormap.as_ref(), &mut command);
        if let Some(other) = &self.versus {
            let games = [&self.game, other];
            return Ok(Box::new(VersusTask {
                games,
                options,
                command,
                shows_summary: self.summary,
            }));
        }
        Ok(Box::new(GridTask {
            game: &self.game,
            command,
            options,
            position,
            has_unasked_shape: shape != self.shape.filter(|shape| !shape.is_square()),
            zero_style: if self.bold_zeros { ZeroStyle::Bold } else { ZeroStyle::Plain },
            shows_summary: self.summary,
        }))
    }
}

impl GridJob {
    fn checked_position(&self, cell: Cell) -> Result<AskedPosition, Refusal> {
        let (x, y) = cell;
        if (x < 0 || y < 0) && self.game.spiral().is_none() {
            refuse!("at" => "--at {x},{y} has a negative pile; choose a position with x and y from 0");
        }
        let or_zeros = match SearchDirection::of(&self.game) {
            Ok(_) => ", or get just the winning moves from 'nimsieve zeros' with this --at",
            Err(_) => "",
        };
        let Ok(region) = Position::region(&self.game, cell) else {
            let limit = if self.game.spiral().is_some() {
                "a spiral, the radius 10,000"
            } else {
                "a grid, 10^6 a side"
            };
            refuse!("at" => "--at {x},{y} is past the limit of {limit}; choose a nearer position{or_zeros}");
        };
        let estimate = UnorderedCells::estimate(&self.game, region);
        if let Err(error) = estimate.and_then(Estimate::within_limit) {
            refuse!("at" => "--at {x},{y} is too far out: {error}, with a nearer position{or_zeros}");
        }
        let square = self
            .size
            .filter(|_| self.shape.unwrap_or_default().is_square() && self.game.spiral().is_none());
        if let Some(size) = square.filter(|&size| !Window::from(size).contains(cell)) {
            refuse!(unusable "at", "size" => "--at {x},{y} lies outside --size {size}; drop --size");
        }
        Ok(AskedPosition { cell, region })
    }

    /// The cells of a job that chooses none.
    fn default_extent(
        &self,
        position: Option<AskedPosition>,
        outputs: &OutputPlan,
    ) -> Result<Extent, Refusal> {
        // If nothing else is asked, the cells end at the position.
        let last = position.filter(|_| !self.summary && self.outputs.is_empty());
        let linked = entry_of_game(&self.game).and_then(Entry::picture);
        let draws_link_picture = outputs.has_pictures() && self.versus.is_none();
        Ok(match (last, linked, self.game.spiral()) {
            (Some(last), _, Some(spiral)) => Extent::Radius(spiral.ring_of(last.cell), spiral),
            (Some(last), _, None) => Extent::Size(last.region.window().size()),
            (_, Some(Extent::Triangle(square, _)), _) if !draws_link_picture => {
                Extent::Size(square)
            }
            (_, Some(linked), _) => linked,
            (_, None, Some(spiral)) => Extent::Radius(DEFAULT_SIDE / 2, spiral),
            (_, None, None) => Extent::Size(Size::square(DEFAULT_SIDE)?),
        })
    }

    fn checked_extent(
        &self,
        position: Option<AskedPosition>,
        outputs: &OutputPlan,
    ) -> Result<Extent, Refusal> {
        let default = self.default_extent(position, outputs)?;
        let takes_shape = outputs.has_pictures()
            || outputs.has_labelled_grid()
            || self.summary
            || self.versus.is_some();
        if !self.shape.unwrap_or_default().is_square() && !takes_shape {
            refuse!(unusable "shape" => "--shape changes pictures, .txt and .tex tables and the summary, and the job has none; add one, or drop --shape");
        }
        if self.game.spiral() == Some(Spiral::Hexagonal) && outputs.has_whole_grid() {
            refuse!("output" => "the rows of a hexagon make no columns for a .csv or a .npy; write a .txt, or list the values with 'nimsieve seq'");
        }
        let games = Vec::from_iter([&self.game].into_iter().chain(&self.versus));
        let chosen = CellOptions {
            size: self.size,
            window: self.window,
            shape: self.shape,
            radius: self.radius,
        };
        let extent = chosen.check(&games, default)?;
        if let (Extent::Triangle(square, _), true) = (extent, outputs.has_whole_grid()) {
            require_within_limits(&games, Extent::Size(square))?;
        }
        Ok(extent)
    }
}

/// Refuses a `.txt` or `.tex` table that could not be read.
fn check_labelled_grid(style: &HeatmapStyle) -> Result<(), Refusal> {
    let arrangement = style.arrangement.for_table();
    if arrangement.size().longer_side() > labelled::MAX_SIDE {
        let option = arrangement.extent.cropped(1).option().0;
        let has_csv = arrangement.extent.spiral() != Some(Spiral::Hexagonal);
        let or_csv = if has_csv { ", or write a .csv" } else { "" };
        refuse!(option => "a .txt or .tex table is for reading, and has at most {} cells a side; use a smaller --{option} or a --window{or_csv}", labelled::MAX_SIDE);
    }
    if arrangement.is_staggered() && style.origin.is_right() {
        refuse!("origin" => "centred rows have no labels over them, so a .txt or .tex table could not show that they run from the right; choose top-left or bottom-left");
    }
    Ok(())
}

/// A file name for the game without an extension: `A307296`, `maharaja`, or
/// `nimhof_1-0_5-3_0-1`.
fn file_stem(game: &Game) -> String {
    let name = named_game(game).map(|named| named.name);
    if let Some(name) = name.or(entry_of_game(game).map(Entry::number)) {
        return name.into();
    }
    // A dash joins the parts, so `m` stands for a minus.
    let part = |part: i64| part.to_string().replace('-', "m");
    let rules = game.rules().iter().map(|rule| {
        let (a, b) = rule.step();
        let bound = rule.bound().map_or(String::new(), |bound| format!("le{bound}"));
        format!("_{}-{}{bound}", part(a), part(b))
    });
    let spiral = game.spiral().map(|spiral| format!("_on_{spiral}").replace(' ', "_"));
    let stem = format!("nimhof{}", String::from_iter(rules.chain(spiral)));
    match stem.get(..MAX_STEM_BYTES) {
        // A checksum stands for the rules that are cut off.
        Some(start) => format!("{start}_{:08x}", zlib_rs::crc32::crc32(0, stem.as_bytes())),
        None => stem,
    }
}
