//! `nimsieve board`: the boards of Mancala solitaire that can be cleared, printed, as a table, or
//! drawn. All the boards are held in memory.

pub(super) mod arguments;
pub(super) mod outcome;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use rayon::prelude::*;

use self::arguments::{BoardJob, Stones};
use self::outcome::{BoardOutcome, latex_table};
use crate::count::{largest_that_fits, limit_text};
use crate::error::{Refusal, Result, refuse};
use crate::format::latex::LatexTables;
use crate::format::table::{BYTES_PER_FIELD, TablePart};
use crate::format::{ContentKind, Format};
use crate::job::arguments::record;
use crate::job::options::outputs::{OutputPlan, OutputRequest};
use crate::job::options::plot::{CheckedPlot, PlotOptions, PlotRequest};
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Arguments, BoxedTask, Task};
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

impl Arguments for BoardJob {
    type Outcome = BoardOutcome;

    fn title(&self) -> String {
        format!("board {}", self.stones)
    }

    fn output_request(&self) -> OutputRequest {
        OutputRequest {
            paths: self.outputs.clone(),
            format: self.format,
            paper: self.paper.paper(),
            contents: &[ContentKind::Records, ContentKind::Printed, ContentKind::Picture],
            text_table: Some(Format::Csv),
        }
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.lettering.inputs().chain(self.colormap.as_ref().and_then(Colormap::file)).collect()
    }

    fn to_task(&self, outputs: &OutputPlan) -> Result<BoxedTask<'_, BoardOutcome>, Refusal> {
        let stones = checked_stones(self)?;
        outputs.require_short_latex("stones", holes_in(stones.clone()), "holes")?;
        outputs.refuse_without_picture(self.colormap.as_ref().map(|_| "colormap".into()))?;
        let is_single = stones.start() == stones.end();
        if self.colormap.is_some() && is_single {
            refuse!(unusable "colormap" => "--colormap is for the heatmap of many boards; drop it, or name a range");
        }
        let colormap = self.colormap.as_ref().unwrap_or(&DEFAULT_COLORMAP);
        let order = if self.play { BoardOrder::Played } else { BoardOrder::Rising };
        let label_names =
            if is_single { board::label_names() } else { BoardsData::label_names(colormap, order) };
        let plot = &PlotOptions { size: self.size, ..PlotOptions::default() };
        let request = PlotRequest { plot, lettering: &self.lettering, paper: self.paper };
        let style = request.check_without_panels(&label_names, outputs)?;
        let mut command = record::command("board", self);
        record::attach_colormap(self.colormap.as_ref(), &mut command);
        let plot = CheckedPlot { style, command };
        Ok(Box::new(BoardTask { stones, order, colormap, plot }))
    }
}

/// Checks a job's range of stones, and returns the stones of all boards to compute. With `--play`,
/// these include the boards that the game passes through.
fn checked_stones(job: &BoardJob) -> Result<RangeInclusive<u64>, Refusal> {
    let (first, last) = match job.stones.clone() {
        Stones::One(stones) if job.play => (0, stones),
        Stones::One(stones) => (stones, stones),
        Stones::Range(stones) => stones.into_inner(),
    };
    if first > last {
        refuse!("stones" => "the range of stones is empty; put the smaller end first");
    }
    Board::require_stones(last).map_err(|error| error.about("stones"))?;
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
    plot: CheckedPlot,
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
    type Outcome = BoardOutcome;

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

    fn execute(&self, context: &Context<'_>) -> Result<BoardOutcome> {
        let mut boards: Vec<_> =
            self.stones.clone().into_par_iter().map(Board::new).collect::<Result<_>>()?;
        if self.order == BoardOrder::Played {
            boards.reverse();
        }
        context.write_tables(TablePart::Boards(&boards))?;
        context.write_latex(|| LatexTables::in_blocks([latex_table(&boards)]))?;
        let CheckedPlot { style, command } = &self.plot;
        context.write_pictures(&context.plan.pages(), command, &|page| match &boards[..] {
            [single] => board::draw(single, style, page),
            boards => {
                BoardsData { boards, order: self.order, colormap: self.colormap }.draw(style, page)
            }
        })?;
        Ok(BoardOutcome { boards, is_printed: Self::is_printed(context.plan) })
    }
}
