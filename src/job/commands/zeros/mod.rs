//! `nimsieve zeros`: the losing position of every column, and the *beams*, the rays along which
//! those lie.
//!
//! The y of the positions, indexed by x, form a sequence, [`View::Places`], which the [`Driver`]
//! computes. The beams are fitted on the way. With `--value`, the cells with that value take the
//! place of the zeros throughout. In a search by rows, the sequence is the x, indexed by y.
//!
//! With `--at` a different task runs, from [`position`].

pub(super) mod arguments;
pub(super) mod outcome;
mod position;
mod tables;

use std::path::PathBuf;

use self::arguments::ZerosJob;
use self::outcome::{PrintedZeros, ZerosOutcome};
use self::position::PositionTask;
use super::driver::Driver;
use crate::count::{digits_in, limit_text, require_option_within};
use crate::error::{Refusal, Result, refuse};
use crate::format::latex::LatexTables;
use crate::format::table::{PAIRS_HEADER, TablePart, ZEROS_HEADER};
use crate::format::{ContentKind, Format};
use crate::job::arguments::record;
use crate::job::options::outputs::{OutputPlan, OutputRequest};
use crate::job::options::plot::{CheckedPlot, PlotRequest};
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Arguments, BoxedTask, Suggestion, Task};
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

impl Arguments for ZerosJob {
    type Outcome = ZerosOutcome;

    fn title(&self) -> String {
        format!("zeros {}", game_name(&self.game))
    }

    fn games(&self) -> Vec<&Game> {
        vec![&self.game]
    }

    fn output_request(&self) -> OutputRequest {
        let contents: &[_] = if self.pairs {
            &[ContentKind::Records, ContentKind::Printed, ContentKind::Picture]
        } else {
            &[ContentKind::Terms, ContentKind::Printed, ContentKind::Picture]
        };
        OutputRequest {
            paths: self.outputs.clone(),
            format: self.format,
            paper: self.paper.paper(),
            contents,
            text_table: Some(Format::Csv),
        }
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.lettering.inputs().collect()
    }

    fn to_task(&self, outputs: &OutputPlan) -> Result<BoxedTask<'_, ZerosOutcome>, Refusal> {
        let value = self.value.unwrap_or(0);
        let direction = match SearchDirection::of(&self.game) {
            Ok(direction) => direction,
            Err(error) => {
                refuse!("game" => "{error}, or see the cells with: nimsieve grid \"{}\" --highlight {value}", self.game)
            }
        };
        Zeros::require_value(value).map_err(|error| error.about("value"))?;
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

        let request =
            PlotRequest { plot: &self.plot, lettering: &self.lettering, paper: self.paper };
        let style = request.check::<ZerosData>(&[Panel::Plane, Panel::Slopes], outputs)?;
        if let Some(at) = self.at {
            return Ok(Box::new(PositionTask::check(self, at, direction)?));
        }
        let driver = Driver {
            sequence: Sequence::of_view(self.game.clone(), View::Places(value)),
            indices: 0..=self.to,
            plot: CheckedPlot { style, command: record::command("zeros", self) },
        };
        Ok(Box::new(ZerosTask { game: &self.game, direction, value, listing, driver }))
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
    type Outcome = ZerosOutcome;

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

    fn execute(&self, context: &Context<'_>) -> Result<ZerosOutcome> {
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
        Ok(ZerosOutcome {
            game: data.game,
            direction,
            to: last_line,
            value: self.value,
            beams: data.beams,
            pairs: (self.listing == Listing::PairsInOutcome).then_some(held_pairs),
            position: None,
            printed: self.printed(held_positions, context),
        })
    }
}

/// The (x, y) of each term of a chunk. A term is at most about the number of rules times its
/// index, so it fits a `u64`.
fn cells(direction: SearchDirection, chunk: &Chunk) -> impl Iterator<Item = (u64, u64)> {
    chunk.indexed().map(move |(line, place)| direction.orient((line, place as u64)))
}
