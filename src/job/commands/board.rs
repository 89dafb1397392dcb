//! `nimsieve board`: the boards of Mancala solitaire that can be cleared, printed, as a table, or
//! drawn. All the boards are held in memory.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use crate::count::{largest_that_fits, limit_text, parse_count, parse_range};
use crate::error::{Refusal, Result, refuse};
use crate::format::latex::LatexTables;
use crate::format::metadata::RecordedCommand;
use crate::format::table::{BYTES_PER_FIELD, TablePart};
use crate::format::{Format, Product};
use crate::job::flags::command::Command;
use crate::job::flags::flag::{self, Flag, set, switch, text};
use crate::job::flags::parameter::{Parameter, Takes};
use crate::job::flags::settings::Settings;
use crate::job::options::heatmap::attach_colormap;
use crate::job::options::outputs::{OutputPlan, OutputRequest};
use crate::job::options::plot::{self, PlotOptions};
use crate::job::requests::any::Job;
use crate::job::requests::board::BoardJob;
use crate::job::requests::plots::PlotFields;
use crate::job::results::outcome::{BoardOutcome, Outcome};
use crate::job::results::tables;
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Request, Task};
use crate::mancala::Board;
use crate::render::Colormap;
use crate::render::plots::board;
use crate::render::plots::boards::{BoardOrder, BoardsData};

/// The limit on the number of boards times the holes of the largest board. At the limit, the text
/// of the boards takes about 50 MB.
const MAX_HOLES: u64 = 10_000_000;
/// The number of rows of numbers in the text of a single board.
const PRINTED_ROWS: u64 = 4;
/// The default colour map of a heatmap of boards. Neighbouring holes differ widely, so a sequential
/// map shows their sizes better than a cyclic one.
const DEFAULT_COLORMAP: Colormap = Colormap::Viridis;

pub(in crate::job) const COMMAND: Command = Command {
    name: "board",
    about: "Show the board of Mancala solitaire that can be cleared, or play it out",
    examples: "\
Examples:
  nimsieve board 34
  nimsieve board 10 --play
  nimsieve board 34 -o slide.pdf
  nimsieve board 0..1000 -o boards.png -o boards.csv",
    parameters,
    read,
};

const FLAGS: &[Flag<BoardJob>] = &[Flag {
    name: "play",
    takes: Takes::Nothing,
    help: "Play the board until it is empty, or the last of a range down to the first",
    read: |job, _| set(&mut job.play, true),
    write: |job| switch(job.play),
}];

const HEATMAP_FLAGS: &[Flag<BoardJob>] = &[Flag {
    name: "colormap",
    takes: Takes::One("NAME|FILE"),
    help: "The colours of many boards, as for grid [default: viridis]",
    read: |job, value| set(&mut job.colormap, value.colormap()?),
    write: |job| text(job.colormap.as_ref()),
}];

fn parameters() -> Vec<Parameter> {
    let output_help = "A .csv, .tex, .png, .svg or .pdf file, or - for standard output; may be repeated [default: print the boards]";
    [
        vec![Parameter::new(
            "stones",
            Takes::Argument("N|A..B"),
            "The stones on the board, or a range for several boards",
        )],
        flag::describe(FLAGS, None),
        plot::parameters_with(flag::describe(HEATMAP_FLAGS, Some(plot::HEADING)), output_help),
    ]
    .concat()
}

fn read(settings: &Settings<'_>) -> Result<Job, Refusal> {
    let typed = settings.words("stones")?.join(" ");
    let stones = parse_range(&typed, parse_count).map_err(|error| error.about("stones"))?;
    let PlotFields { size, title, lettering, paper, outputs, format, .. } =
        plot::read_without_panels(settings)?;
    let mut job =
        BoardJob { size, title, lettering, paper, outputs, format, ..BoardJob::new(stones) };
    flag::read(FLAGS, settings, &mut job)?;
    flag::read(HEATMAP_FLAGS, settings, &mut job)?;
    // A range is played down to its first board, so 5..5 has no move. A `BoardJob` cannot tell 5..5
    // from 5, which is played until it is empty.
    if typed.contains("..") && job.stones.start() == job.stones.end() {
        job.play = false;
    }
    Ok(job.into())
}

impl BoardJob {
    fn plot_fields(&self) -> PlotFields {
        let Self { size, title, lettering, paper, outputs, format, .. } = self.clone();
        PlotFields { size, title, lettering, paper, outputs, format, ..PlotFields::default() }
    }

    /// The number of stones as it is typed on the command line: `N` or `A..B`.
    fn argument(&self) -> String {
        let (first, last) = self.stones.clone().into_inner();
        if first == last { first.to_string() } else { format!("{first}..{last}") }
    }
}

impl Request for BoardJob {
    fn name(&self) -> String {
        format!("board {}", self.argument())
    }

    fn outputs(&self) -> OutputRequest {
        plot::output_request(
            self.plot_fields(),
            &[Product::Records, Product::Printed, Product::Picture],
            Format::Csv,
        )
    }

    fn to_task(&self, outputs: &OutputPlan) -> Result<Box<dyn Task + '_>, Refusal> {
        let stones = checked_stones(self)?;
        outputs.require_short_latex("stones", holes_in(stones.clone()), "holes")?;
        outputs.refuse_without_picture(flag::first_given(HEATMAP_FLAGS, self))?;
        let is_single = stones.start() == stones.end();
        if self.colormap.is_some() && is_single {
            refuse!("colormap" => "--colormap is for the heatmap of many boards; drop it, or name a range");
        }
        let colormap = self.colormap.as_ref().unwrap_or(&DEFAULT_COLORMAP);
        let mut command = RecordedCommand::new("board");
        command.push(self.argument());
        flag::record(FLAGS, self, &mut command);
        flag::record(HEATMAP_FLAGS, self, &mut command);
        attach_colormap(colormap, &mut command);
        let order = if self.play { BoardOrder::Played } else { BoardOrder::Rising };
        let label_names =
            if is_single { board::label_names() } else { BoardsData::label_names(colormap, order) };
        let plot = PlotOptions::without_panels(self.plot_fields(), &label_names, command, outputs)?;
        Ok(Box::new(BoardTask { stones, order, colormap, plot }))
    }
}

/// Checks a job's range of stones, and returns the stones of all boards to compute. With `--play`,
/// these include the boards that the game passes through.
fn checked_stones(job: &BoardJob) -> Result<RangeInclusive<u64>, Refusal> {
    let (first, last) = job.stones.clone().into_inner();
    if first > last {
        refuse!("stones" => "the range of stones is empty; put the smaller end first");
    }
    Board::require_stones(last).map_err(|error| error.about("stones"))?;
    let first = if job.play && first == last { 0 } else { first };
    if holes_in(first..=last) > MAX_HOLES {
        // Suggest a smaller range: the first moves with `--play`, and else the first boards.
        let some = |boards: u64| {
            if job.play { last + 1 - boards..=last } else { first..=first + boards - 1 }
        };
        let boards = largest_that_fits(last - first, |boards| holes_in(some(boards)) <= MAX_HOLES);
        let (from, to) = some(boards.unwrap_or(1)).into_inner();
        refuse!("stones" => "the boards of {first} to {last} stones are past the limit of {} holes in all; {from}..{to} would fit", limit_text(MAX_HOLES));
    }
    Ok(first..=last)
}

/// The total number of holes of some boards, if each had as many as the largest.
fn holes_in(stones: RangeInclusive<u64>) -> u64 {
    (stones.end() - stones.start() + 1).saturating_mul(Board::hole_count(*stones.end()))
}

struct BoardTask<'a> {
    stones: RangeInclusive<u64>,
    order: BoardOrder,
    colormap: &'a Colormap,
    plot: PlotOptions,
}

impl BoardTask<'_> {
    /// Whether the boards are printed. They are not if they go to an output.
    fn is_printed(outputs: &OutputPlan) -> bool {
        !outputs.has_pictures() && !outputs.has_tables()
    }

    fn is_single(&self) -> bool {
        self.stones.start() == self.stones.end()
    }
}

impl Task for BoardTask<'_> {
    fn work_bytes(&self, outputs: &OutputPlan) -> u64 {
        // A table's header is as long as three rows, and its text may have doubled as it grew.
        let fields = holes_in(self.stones.clone()) + 3 * Board::hole_count(*self.stones.end());
        let table_bytes =
            if outputs.has_tables() { 2 * BYTES_PER_FIELD as u64 * fields } else { 0 };
        table_bytes + self.plot.drawing_bytes(outputs)
    }

    fn report_bytes(&self, outputs: &OutputPlan) -> u64 {
        let stones = *self.stones.end();
        let width = |number: u64| u64::from(number.max(1).ilog10()) + 3;
        let printed_bytes = if self.is_single() {
            PRINTED_ROWS * width(stones)
        } else {
            width(Board::hole_count(stones))
        };
        let text_bytes = if Self::is_printed(outputs) { printed_bytes } else { 0 };
        holes_in(self.stones.clone()) * (size_of::<u32>() as u64 + text_bytes)
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome> {
        let mut boards: Vec<_> =
            self.stones.clone().into_par_iter().map(Board::new).collect::<Result<_>>()?;
        if self.order == BoardOrder::Played {
            boards.reverse();
        }
        context.write_tables(TablePart::Boards(&boards))?;
        context.write_latex(|| LatexTables::in_blocks([tables::boards(&boards)]))?;
        let PlotOptions { style, command } = &self.plot;
        context.write_pictures(&context.plan.pages(), command, &|page| match &boards[..] {
            [single] => board::draw(single, style, page),
            boards => {
                BoardsData { boards, order: self.order, colormap: self.colormap }.draw(style, page)
            }
        })?;
        Ok(Outcome::Board(BoardOutcome { boards, is_printed: Self::is_printed(context.plan) }))
    }
}
