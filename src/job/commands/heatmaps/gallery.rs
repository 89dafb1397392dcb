//! `nimsieve gallery`: several games side by side. By default they are the catalogue's first nine.
//!
//! The command takes the picture options of `grid`, and [`picture`] draws its figure.

use super::census::Census;
use super::picture::{self, ScannedGrid, shown_tiles, shown_tiles_estimate};
use crate::count::require_option_within;
use crate::error::{Refusal, Result, refuse};
use crate::format::Product;
use crate::format::metadata::RecordedCommand;
use crate::job::flags::command::Command;
use crate::job::flags::flag::{self, Flag, set, text};
use crate::job::flags::parameter::{Parameter, Takes};
use crate::job::flags::settings::Settings;
use crate::job::options::heatmap::{self, Arrangement, HeatmapOptions};
use crate::job::options::outputs;
use crate::job::options::outputs::{OutputPlan, OutputRequest};
use crate::job::requests::any::Job;
use crate::job::requests::heatmaps::GalleryJob;
use crate::job::results::outcome::{GalleryOutcome, GridOutcome, Outcome};
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Request, Task};
use crate::job::runtime::values::Retention;
use crate::nimhof::{Game, ScanBytes, Size};
use crate::oeis::{self, MAIN_GAMES, game_name};
use crate::render::heatmaps::style::Decoration;

/// The most games in a gallery: one for each letter that can name a panel.
const MAX_GAMES: usize = 26;
/// The most games that stand in one row by default. More games are arranged roughly in a square.
const MAX_SINGLE_ROW: usize = 3;
/// The default side of each grid, in cells. The patterns look alike at every size.
const DEFAULT_SIDE: u32 = 500;
/// The default side for the catalogue, which keeps its picture under 2 MB.
const CATALOGUE_SIDE: u32 = 384;

pub(in crate::job) const COMMAND: Command = Command {
    name: "gallery",
    about: "Draw games side by side: your own with one colour bar, or the catalogue's",
    examples: "\
Examples:
  nimsieve gallery -o games.svg
  nimsieve gallery wythoff \"1,0 1,1 3,2 0,1\" --size 300 --width 16cm -o two.pdf",
    parameters,
    read,
};

const FLAGS: &[Flag<GalleryJob>] = &[Flag {
    name: "columns",
    takes: Takes::One("N"),
    help: "The most panels side by side",
    read: |job, value| set(&mut job.columns, value.small_count()?),
    write: |job| text(job.columns),
}];

fn parameters() -> Vec<Parameter> {
    let games_help = "The games, each as one argument [default: the nine of the main job]";
    [
        vec![Parameter::new("games", Takes::OptionalArguments("GAME"), games_help)],
        heatmap::cell_parameters("500, or 384 for the catalogue"),
        flag::describe(FLAGS, None),
        outputs::parameters("A .png, .svg or .pdf file, or - for standard output; may be repeated [default: out/gallery.png]"),
        heatmap::picture_parameters(),
    ]
    .concat()
}

fn read(settings: &Settings<'_>) -> Result<Job, Refusal> {
    let mut job = GalleryJob::default();
    for name in settings.words("games")? {
        job.games.push(oeis::game(name).map_err(|error| error.about("games"))?);
    }
    flag::read(FLAGS, settings, &mut job)?;
    heatmap::read(settings, &mut job.look)?;
    (job.outputs, job.format) = outputs::read(settings)?;
    if job.outputs.is_empty() {
        job.outputs.push(settings.folders.default_outputs.join("gallery.png"));
    }
    Ok(job.into())
}

impl Request for GalleryJob {
    fn name(&self) -> String {
        "gallery".into()
    }

    fn outputs(&self) -> OutputRequest {
        OutputRequest {
            paths: self.outputs.clone(),
            format: self.format,
            paper: self.look.paper,
            products: &[Product::Picture],
            text_table: None,
        }
    }

    fn to_task(&self, outputs: &OutputPlan) -> Result<Box<dyn Task + '_>, Refusal> {
        if self.games.len() > MAX_GAMES {
            refuse!("games" => "{} games are too many for one figure; give at most {MAX_GAMES}", self.games.len());
        }
        require_option_within("columns", self.columns.unwrap_or(1), 1..=MAX_GAMES as u64)?;
        let is_catalogue = self.games.is_empty();
        let games: Vec<_> = if is_catalogue {
            MAIN_GAMES.into_iter().map(oeis::game).collect::<Result<_>>()?
        } else {
            self.games.clone()
        };
        let columns = match self.columns {
            Some(columns) => games.len().min(columns as usize),
            None if games.len() <= MAX_SINGLE_ROW => games.len(),
            None => (games.len() - 1).isqrt() + 1,
        };
        let decoration = if is_catalogue && !self.look.figure {
            Decoration::Catalogue
        } else {
            Decoration::Panels
        };
        let default_size = Size::square(if is_catalogue { CATALOGUE_SIDE } else { DEFAULT_SIDE })?;
        let options = HeatmapOptions::new(
            &self.look,
            Arrangement { games, versus: None, position: None, columns, decoration, default_size },
            outputs,
        )?;

        let mut command = RecordedCommand::new("gallery");
        self.games.iter().for_each(|game| command.push(game_name(game)));
        flag::record(FLAGS, self, &mut command);
        Ok(Box::new(GalleryTask { options, command }))
    }
}

struct GalleryTask<'a> {
    options: HeatmapOptions<'a>,
    /// The recorded command, with only the gallery's own options so far.
    command: RecordedCommand,
}

impl GalleryTask<'_> {
    fn retention(&self, outputs: &OutputPlan) -> Retention {
        let style = &self.options.style;
        let cells = style.games.len() as u64 * style.cells.size().area();
        if outputs.has_pictures() {
            Retention::for_rescan::<u32>(cells)
        } else {
            Retention::Discard
        }
    }
}

impl Task for GalleryTask<'_> {
    fn work_bytes(&self, outputs: &OutputPlan) -> u64 {
        self.retention(outputs).bytes() + picture::peak_bytes(&self.options, outputs)
    }

    fn scan_bytes(&self, _: &OutputPlan) -> ScanBytes {
        let style = &self.options.style;
        let bytes_of = |game: &Game| shown_tiles_estimate(game, style).bytes;
        ScanBytes::of_largest(style.games.iter().map(bytes_of))
    }

    fn cpu_nanos(&self, outputs: &OutputPlan) -> f64 {
        let style = &self.options.style;
        let nanos_of = |game: &Game| shown_tiles_estimate(game, style).cpu_nanos;
        let scans = 1 + outputs.pages().len();
        scans as f64 * style.games.iter().map(nanos_of).sum::<f64>()
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome> {
        let style = &self.options.style;
        let mut grids = Vec::new();
        for game in &style.games {
            let mut tiles = shown_tiles(game, style, context);
            let mut census = Census::default();
            tiles.scan("cells", self.retention(context.plan), &mut |tile| {
                census.add(tile, style);
                Ok(())
            })?;
            grids.push(ScannedGrid { tiles, census });
        }
        let mut command = self.command.clone();
        self.options.record(&mut command);
        picture::draw(&self.options, &grids, None, &command, context)?;

        let outcome = |(game, grid): (&Game, &ScannedGrid<'_>)| GridOutcome {
            game: game.clone(),
            window: style.cells,
            summary: grid.census.summary,
            position: None,
            versus: None,
            shows_summary: false,
        };
        Ok(Outcome::Gallery(GalleryOutcome {
            games: style.games.iter().zip(&grids).map(outcome).collect(),
        }))
    }
}
