//! `nimsieve zeros`: the losing position of every column, and the *beams*, the rays along which
//! those lie.
//!
//! The y of the positions, indexed by x, form a sequence, [`View::Places`], which the [`Driver`]
//! computes. The beams are fitted on the way. With `--value`, the cells with that value take the
//! place of the zeros throughout. In a search by rows, the sequence is the x, indexed by y.

use super::driver::Driver;
use crate::count::{digits_in, limit_text, require_option_within};
use crate::error::{Refusal, Result, refuse};
use crate::format::latex::LatexTables;
use crate::format::metadata::RecordedCommand;
use crate::format::table::{PAIRS_HEADER, TablePart, ZEROS_HEADER};
use crate::format::{Format, Product};
use crate::job::flags::command::Command;
use crate::job::flags::flag::{self, Flag, set, switch, text};
use crate::job::flags::parameter::{Parameter, Takes};
use crate::job::flags::settings::Settings;
use crate::job::options::game;
use crate::job::options::outputs::{OutputPlan, OutputRequest};
use crate::job::options::plot::{self, PlotOptions};
use crate::job::requests::any::Job;
use crate::job::requests::plots::ZerosJob;
use crate::job::results::outcome::{Outcome, PrintedZeros, ZerosOutcome};
use crate::job::results::tables;
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Request, Suggestion, Task};
use crate::nimhof::{
    BeamMeter, Beams, Game, PairPicker, Profiles, SearchDirection, SectorHulls, Sectors, Zeros,
};
use crate::oeis::{Chunk, Sequence, View, game_name};
use crate::render::Panel;
use crate::render::plots::swing;
use crate::render::plots::zeros::{Selection, ZerosData, ZerosExtent};

/// The limit of `--to` when pairs are printed. Printed pairs are held until the end, and up to this
/// x they take some hundred megabytes.
const MAX_PRINTED_X: u64 = 10_000_000;
/// The memory of one printed pair: as a value, and as a line of text.
const BYTES_PER_PRINTED_PAIR: u64 = 52;

pub(in crate::job) const COMMAND: Command = Command {
    name: "zeros",
    about: "Find a game's losing positions far beyond any grid, and measure their beams",
    examples: "\
Examples:
  nimsieve zeros A307296 --to 1e6 -o beams.png
  nimsieve zeros \"(1,2)-GDWN\" --to 30 --pairs
  nimsieve zeros wythoff --to 10000 -o b002251.txt",
    parameters,
    read,
};

const FLAGS: &[Flag<ZerosJob>] = &[
    Flag {
        name: "to",
        takes: Takes::One("X"),
        help: "The last column, or the last row if a rule raises x [default: 100000]",
        read: |job, value| set(&mut job.to, value.count()?),
        write: |job| text(Some(job.to)),
    },
    Flag {
        name: "value",
        takes: Takes::One("G"),
        help: "Find the cells with this value instead, up to 255 [default: 0]",
        read: |job, value| set(&mut job.value, value.small_count()?),
        write: |job| text((job.value > 0).then_some(job.value)),
    },
    Flag {
        name: "pairs",
        takes: Takes::Nothing,
        help: "List the positions with x <= y by rank, as n,x,y: printed, or in a .csv or .tex; a plot then shows only those",
        read: |job, _| set(&mut job.pairs, true),
        write: |job| switch(job.pairs),
    },
];

fn parameters() -> Vec<Parameter> {
    [
        game::parameters("An A-number, a name such as wythoff or queens, or rules that include [1,0] and [0,1]"),
        flag::describe(FLAGS, None),
        plot::parameters::<ZerosData>("A .csv, .txt (b-file), .tex (the printed table), .png, .svg or .pdf file, or - for standard output; may be repeated [default: none]"),
    ]
    .concat()
}

fn read(settings: &Settings<'_>) -> Result<Job, Refusal> {
    let mut job = ZerosJob::with_plot_fields(plot::read::<ZerosData>(settings)?);
    job.game = game::read(settings)?;
    flag::read(FLAGS, settings, &mut job)?;
    Ok(job.into())
}

impl Request for ZerosJob {
    fn name(&self) -> String {
        format!("zeros {}", game_name(&self.game))
    }

    fn outputs(&self) -> OutputRequest {
        let products: &[_] = if self.pairs {
            &[Product::Records, Product::Printed, Product::Picture]
        } else {
            &[Product::Terms, Product::Printed, Product::Picture]
        };
        plot::output_request(self.plot_fields(), products, Format::Csv)
    }

    fn to_task(&self, outputs: &OutputPlan) -> Result<Box<dyn Task + '_>, Refusal> {
        let direction = match SearchDirection::of(&self.game) {
            Ok(direction) => direction,
            Err(error) => {
                refuse!("game" => "{error}, or see the cells with: nimsieve grid \"{}\" --highlight {}", self.game, self.value)
            }
        };
        Zeros::require_value(self.value).map_err(|error| error.about("value"))?;
        require_option_within("to", self.to, 1..=Zeros::MAX_X)?;
        let listing = match (self.pairs, outputs.has_tables()) {
            (false, _) => Listing::All,
            (true, true) => Listing::PairsInTables,
            (true, false) => Listing::PairsInOutcome,
        };
        if self.pairs {
            outputs.require_short_latex(
                "to",
                self.to,
                &format!("{}s, which --to sets", direction.line()),
            )?;
        }
        if listing == Listing::PairsInOutcome && self.to > MAX_PRINTED_X {
            refuse!("to" => "--pairs without a table end at --to {}; write more with -o pairs.csv, or with -o -", limit_text(MAX_PRINTED_X));
        }

        let mut command = RecordedCommand::new("zeros");
        command.push(game_name(&self.game));
        flag::record(FLAGS, self, &mut command);
        let driver = Driver {
            sequence: Sequence::of_view(self.game.clone(), View::Places(self.value)),
            indices: 0..=self.to,
            plot: PlotOptions::new::<ZerosData>(
                self.plot_fields(),
                &[Panel::Plane, Panel::Slopes],
                command,
                outputs,
            )?,
        };
        Ok(Box::new(ZerosTask { game: &self.game, direction, value: self.value, listing, driver }))
    }
}

/// Which positions are listed, and where.
#[derive(Clone, Copy, PartialEq)]
enum Listing {
    /// The position of every column or row, written to any tables.
    All,
    PairsInTables,
    PairsInOutcome,
}

struct ZerosTask<'a> {
    game: &'a Game,
    direction: SearchDirection,
    value: u32,
    listing: Listing,
    driver: Driver,
}

impl ZerosTask<'_> {
    /// Whether the range is too short to measure beams.
    fn is_too_short(&self) -> bool {
        *self.driver.indices.end() < Beams::MIN_COLUMNS
    }

    /// What is printed. `positions` are those of a range that is too short.
    fn printed(&self, positions: Vec<(u64, u64)>, context: &Context<'_>) -> PrintedZeros {
        match self.listing {
            Listing::All if !self.is_too_short() => PrintedZeros::Beams,
            _ if !context.plan.outputs.is_empty() => PrintedZeros::NoTable,
            Listing::All => {
                context.note(format!("beams are measured from --to {} on", Beams::MIN_COLUMNS));
                PrintedZeros::Positions(positions)
            }
            Listing::PairsInTables | Listing::PairsInOutcome => PrintedZeros::Pairs,
        }
    }

    fn draws_swing(&self) -> bool {
        self.driver.plot.style.panels.contains(&Panel::Swing)
    }
}

impl Task for ZerosTask<'_> {
    fn work_bytes(&self, outputs: &OutputPlan) -> u64 {
        let sectors = Sectors::of(self.game);
        let profile_bytes =
            if self.draws_swing() { Profiles::bytes(&sectors, swing::BINS) } else { 0 };
        // A plot may have hulls of its own, beside those of the meter.
        let hull_bytes = (1 + u64::from(outputs.has_pictures())) * SectorHulls::bytes(&sectors);
        self.driver.work_bytes(outputs).saturating_add(profile_bytes + hull_bytes)
    }

    fn report_bytes(&self, _: &OutputPlan) -> u64 {
        let pairs = if self.listing == Listing::PairsInOutcome { self.driver.count() } else { 0 };
        BYTES_PER_PRINTED_PAIR * pairs
    }

    fn cpu_nanos(&self, outputs: &OutputPlan) -> f64 {
        self.driver.cpu_nanos(outputs)
    }

    /// Returns 1, as each column of the search depends on the one before.
    fn max_threads(&self) -> usize {
        1
    }

    fn min_table_bytes(&self, _: Format) -> u64 {
        if self.listing != Listing::All {
            // How many columns have a pair is not known beforehand.
            return 0;
        }
        // No two columns have the same y, so all the y together have at least as many digits as the
        // x.
        let digits = 2 * digits_in(self.driver.indices.clone());
        // Each row also has a delimiter and a line break.
        digits + 2 * self.driver.count()
    }

    fn suggest_smaller(&self, outputs: &OutputPlan, max_bytes: u64) -> Option<Suggestion> {
        let fits = |driver| Self { driver, ..*self }.surely_fits(outputs, max_bytes);
        let columns = self.driver.most_terms_that_fit(fits)?;
        // The columns run from 0 to `--to`, which must be at least 1.
        (columns > 1).then(|| Suggestion { option: "to", value: (columns - 1).to_string() })
    }

    fn execute(&self, context: &Context<'_>) -> Result<Outcome> {
        let (direction, sectors) = (self.direction, Sectors::of(self.game));
        let last_line = *self.driver.indices.end();
        let has_plot = context.plan.has_pictures();
        let style = &self.driver.plot.style;
        let selection =
            if self.listing == Listing::All { Selection::All } else { Selection::Pairs };
        let mut meter = BeamMeter::of_value(self.game, self.value, last_line);
        let mut extent = ZerosExtent::default();
        let mut profiles =
            self.draws_swing().then(|| swing::empty_profiles(&sectors, last_line, style)).flatten();
        let mut hulls = SectorHulls::new(&sectors, direction);
        let draws_beams = self.draws_swing() || style.panels.contains(&Panel::Distance);
        let mut show = |(x, y)| {
            extent.include(x, y);
            if draws_beams && let Some(sector) = sectors.find(x, y) {
                let position = (x as f64, y as f64);
                hulls.add(sector, position);
                profiles.iter_mut().for_each(|profiles| profiles.add(sector, x, position));
            }
        };
        let mut picker = PairPicker::default();
        let has_latex = context.plan.has(Format::Tex);
        let mut held_pairs = Vec::new();
        let mut held_positions = Vec::new();
        let header: &[_] = if self.listing == Listing::All { &ZEROS_HEADER } else { &PAIRS_HEADER };
        context.write_tables(TablePart::Header(header))?;
        let scanned =
            self.driver.scan(&format!("{}s", direction.line()), context, &mut |chunk| {
                cells(direction, chunk).for_each(|(x, y)| meter.add(x, y));
                if self.is_too_short() {
                    held_positions.extend(cells(direction, chunk));
                }
                if has_plot {
                    let is_shown = |&(x, y): &_| selection.holds((x, y)) && style.shows_x(x as f64);
                    cells(direction, chunk).filter(is_shown).for_each(&mut show);
                }
                let pairs = cells(direction, chunk).filter_map(|(x, y)| picker.take(x, y));
                match self.listing {
                    Listing::All => context.write_tables(TablePart::Positions(direction, chunk)),
                    Listing::PairsInTables => {
                        let pairs = Vec::from_iter(pairs);
                        held_pairs.extend(pairs.iter().filter(|_| has_latex));
                        context.write_tables(TablePart::Pairs(&pairs))
                    }
                    Listing::PairsInOutcome => {
                        held_pairs.extend(pairs);
                        Ok(())
                    }
                }
            })?;

        let data = ZerosData {
            game: self.game.clone(),
            value: self.value,
            direction,
            last_line,
            extent,
            beams: meter.finish(),
            profiles,
            hulls,
            selection,
        };
        context.write_latex(|| {
            LatexTables::in_blocks([match selection {
                Selection::All if self.is_too_short() => {
                    tables::positions(&held_positions).typeset()
                }
                Selection::All => tables::beams(&data.beams).typeset(),
                Selection::Pairs => tables::pairs(&held_pairs).typeset(),
            }])
        })?;
        scanned.draw_plot(&data, |chunk| {
            let shown = cells(direction, chunk).filter(|&cell| selection.holds(cell));
            shown.map(|(x, y)| (x as f64, y as f64)).collect()
        })?;
        Ok(Outcome::Zeros(ZerosOutcome {
            game: data.game,
            direction,
            to: last_line,
            value: self.value,
            beams: data.beams,
            pairs: (self.listing == Listing::PairsInOutcome).then_some(held_pairs),
            printed: self.printed(held_positions, context),
        }))
    }
}

/// The (x, y) of each term of a chunk. A term is at most about the number of rules times its
/// index, so it fits a `u64`.
fn cells(direction: SearchDirection, chunk: &Chunk) -> impl Iterator<Item = (u64, u64)> {
    chunk.indexed().map(move |(line, place)| direction.orient((line, place as u64)))
}
