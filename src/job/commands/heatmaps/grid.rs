//! `nimsieve grid`: one game's values as tables, a picture, a summary, and the moves from a
//! position.
//!
//! A checked job becomes the task of [`one_game`](super::one_game), or that of [`versus`].

use super::one_game::GridTask;
use super::versus::{self, VersusTask};
use crate::error::{Refusal, refuse};
use crate::format::labelled::{self, ZeroStyle};
use crate::format::metadata::RecordedCommand;
use crate::format::{Format, Product};
use crate::job::flags::command::Command;
use crate::job::flags::flag::{self, Flag, not_recorded, set};
use crate::job::flags::parameter::{Parameter, Takes};
use crate::job::flags::settings::Settings;
use crate::job::options::heatmap::{self, Arrangement, HeatmapOptions};
use crate::job::options::outputs::{OutputPlan, OutputRequest};
use crate::job::options::{game, outputs};
use crate::job::requests::any::Job;
use crate::job::requests::heatmaps::GridJob;
use crate::job::runtime::task::{Request, Task};
use crate::nimhof::{Estimate, Game, Size, UnorderedCells, Window};
use crate::oeis::{self, entry_of_game, game_name};
use crate::render::heatmaps::style::Decoration;

/// The default side of the grid, for a game that has no picture in the OEIS. A307296's picture has
/// this side.
const DEFAULT_SIDE: u32 = 1000;

pub(in crate::job) const COMMAND: Command = Command {
    name: "grid",
    about: "Compute a game's Sprague-Grundy values, as a heatmap, a figure or a table",
    examples: "\
Examples:
  nimsieve grid A307296
  nimsieve grid \"[1,0] [5,3] [0,1]\" --size 2000x1000 -o mine.png -o mine.npy
  nimsieve grid wythoff --size 16 --figure --numbers -o table.svg
  nimsieve grid A307296 --width 8.4cm -o paper.pdf
  nimsieve grid A307296 --at 999,500
  nimsieve grid A307296 --versus wythoff --figure -o versus.png",
    parameters,
    read,
};

const FLAGS: &[Flag<GridJob>] = &[
    Flag {
        name: "summary",
        takes: Takes::Nothing,
        help: "Print the greatest value, the number of zeros and the sum; write only what -o names",
        read: |job, _| set(&mut job.summary, true),
        write: not_recorded,
    },
    Flag {
        name: "at",
        takes: Takes::OneOrArray("X,Y"),
        help: "Print this position's value and its winning moves, and mark them in a figure; write only what -o names",
        read: |job, value| set(&mut job.at, value.position()?),
        write: |job| job.at.map(|(x, y)| format!("{x},{y}")),
    },
    Flag {
        name: "versus",
        takes: Takes::OneOrArray("GAME"),
        help: "Print how the values differ from this game's, and draw where; write only what -o names",
        read: |job, value| set(&mut job.versus, value.parse_with(oeis::game)?),
        write: |job| job.versus.as_ref().map(game_name),
    },
    Flag {
        name: "bold-zeros",
        takes: Takes::Nothing,
        help: "Set the zeros of a .tex table in bold",
        read: |job, _| set(&mut job.bold_zeros, true),
        write: not_recorded,
    },
];

fn parameters() -> Vec<Parameter> {
    [
        game::parameters("An A-number, a name such as wythoff or queens, or rules such as \"[1,0] [3,2]<=1 [-1,1]\""),
        heatmap::cell_parameters("that of the OEIS picture, or 1000"),
        outputs::parameters("A .png, .csv, .npy, .txt, .tex, .svg or .pdf file, or - for standard output; may be repeated [default: a PNG in out/]"),
        flag::describe(FLAGS, None),
        heatmap::picture_parameters(),
    ]
    .concat()
}

fn read(settings: &Settings<'_>) -> Result<Job, Refusal> {
    let mut job = GridJob::new(game::read(settings)?);
    flag::read(FLAGS, settings, &mut job)?;
    heatmap::read(settings, &mut job)?;
    (job.outputs, job.format) = outputs::read(settings)?;
    if job.outputs.is_empty() && !job.summary && job.at.is_none() && job.versus.is_none() {
        job.outputs.push(settings.folders.default_outputs.join(job.file_stem() + ".png"));
    }
    Ok(job.into())
}

impl Request for GridJob {
    fn name(&self) -> String {
        format!("grid {}", game_name(&self.game))
    }

    fn outputs(&self) -> OutputRequest {
        OutputRequest {
            paths: self.outputs.clone(),
            format: self.format,
            paper: self.paper,
            products: &[Product::Grid, Product::LabelledGrid, Product::Picture],
            text_table: Some(Format::Csv),
        }
    }

    fn to_task(&self, outputs: &OutputPlan) -> Result<Box<dyn Task + '_>, Refusal> {
        versus::check(self, outputs)?;
        if self.bold_zeros && !outputs.has(Format::Tex) {
            refuse!("bold-zeros" => "--bold-zeros changes only LaTeX, and no output is that; add a .tex output, or drop --bold-zeros");
        }
        let up_to_position =
            self.at.map(|at| checked_cells_up_to(&self.game, at, self.size)).transpose()?;
        // If nothing else is asked, the grid ends at the position.
        let wants_only_position = !self.summary && self.outputs.is_empty();
        let default_size = match up_to_position {
            Some(cells) if wants_only_position => cells.size(),
            _ => {
                let published = entry_of_game(&self.game).and_then(|entry| entry.picture_size());
                published.unwrap_or(Size::square(DEFAULT_SIDE)?)
            }
        };
        let decoration = if self.figure { Decoration::Figure } else { Decoration::Bare };
        let arrangement = Arrangement {
            games: vec![self.game.clone()],
            versus: self.versus.as_ref(),
            position: self.at,
            columns: 1,
            decoration,
            default_size,
        };
        let options = HeatmapOptions::new(self, arrangement, outputs)?;
        if outputs.has_labelled_grid()
            && options.style.cells.size().longer_side() > labelled::MAX_SIDE
        {
            refuse!("size" => "a .txt or .tex table is for reading, and has at most {} cells a side; use a smaller --size or a --window, or write a .csv", labelled::MAX_SIDE);
        }
        let mut command = RecordedCommand::new("grid");
        command.push(game_name(&self.game));
        let marked =
            self.at.filter(|_| options.style.marks_position && options.draws_figure(outputs));
        flag::record(FLAGS, &Self { at: marked, ..self.clone() }, &mut command);
        options.record(&mut command);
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
            up_to_position,
            zero_style: if self.bold_zeros { ZeroStyle::Bold } else { ZeroStyle::Plain },
            shows_summary: self.summary,
        }))
    }
}

/// The cells from the origin to a position.
fn checked_cells_up_to(
    game: &Game,
    (x, y): (u32, u32),
    size: Option<Size>,
) -> Result<Window, Refusal> {
    let Ok(cells) = Window::new(0..=x, 0..=y) else {
        refuse!("at" => "--at {x},{y} is past the limit of a grid, 10^6 a side; choose a nearer position");
    };
    if let Err(error) = UnorderedCells::estimate(game, cells).and_then(Estimate::within_limit) {
        refuse!("at" => "--at {x},{y} is too far out: {error}, with a nearer position");
    }
    if let Some(size) = size.filter(|size| x >= size.width() || y >= size.height()) {
        refuse!("at" => "--at {x},{y} lies outside --size {size}; drop --size");
    }
    Ok(cells)
}
