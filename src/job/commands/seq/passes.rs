//! `seq --passes`: a sieve at work, printed or drawn.
//!
//! [`seq`](super) makes this task in place of its own. The places are few, and are all held in
//! memory.

use super::arguments::SeqJob;
use super::outcome::SeqOutcome;
use super::tables;
use crate::count::{largest_that_fits, require_option_within};
use crate::error::{Refusal, Result, refuse};
use crate::format::latex::LatexTables;
use crate::job::commands::driver::Driver;
use crate::job::options::outputs::OutputPlan;
use crate::job::runtime::context::Context;
use crate::job::runtime::task::{Suggestion, Task};
use crate::mancala::Sieve;
use crate::oeis::Sequence;
use crate::render::plots::passes::PassesData;

/// The limits of `--passes` and, below, of `--terms` with it. No page shows more rows, or more
/// cells in a row.
const MAX_PASSES: u64 = 1000;
const MAX_TERMS: u64 = 10_000;

/// The memory of one drawn cell, in the image and in its encodings. A cell is one place after one
/// pass.
const BYTES_PER_DRAWN_CELL: u64 = 32;

pub(super) struct PassesTask {
    /// The places to show, and how to draw them. This task does not scan with the driver.
    pub driver: Driver,
    pub sieve: Sieve,
    pub passes: u64,
}

impl PassesTask {
    /// Checks `--passes` against a job's other options. Returns the sieve and the number of passes,
    /// if the job asks for them.
    pub fn check(
        job: &SeqJob,
        sequence: &Sequence,
        outputs: &OutputPlan,
    ) -> Result<Option<(Sieve, u64)>, Refusal> {
        let Some(passes) = job.passes else { return Ok(None) };
        let Some(sieve) =
            Sieve::ALL.into_iter().find(|&sieve| Sequence::with_passes_of(sieve) == *sequence)
        else {
            refuse!(unusable "passes" => "--passes shows how a sieve works, and {sequence} has no passes; use seq A130747 or seq A000960");
        };
        if outputs.has_data() {
            refuse!("output" => "--passes is printed or drawn, and makes no table of terms; name a picture or a .tex, or drop -o");
        }
        for (option, is_given) in [
            ("panel", !job.plot.panels.is_empty()),
            ("xlim", job.plot.xlim.is_some()),
            ("ylim", job.plot.ylim.is_some()),
        ] {
            if is_given {
                refuse!(unusable option => "--passes draws one panel of its own; drop --{option}");
            }
        }
        require_option_within("passes", passes, 1..=MAX_PASSES)?;
        require_option_within("terms", job.terms, 1..=MAX_TERMS)?;
        outputs.require_short_latex("terms", passes * job.terms, "places in all passes")?;
        Ok(Some((sieve, passes)))
    }

    fn cells(&self) -> u64 {
        self.passes * self.driver.count()
    }
}

impl Task for PassesTask {
    type Outcome = SeqOutcome;

    fn work_bytes(&self, outputs: &OutputPlan) -> u64 {
        let drawn_cells = if outputs.has_pictures() { self.cells() } else { 0 };
        self.driver.work_bytes(outputs) + BYTES_PER_DRAWN_CELL * drawn_cells
    }

    fn report_bytes(&self, outputs: &OutputPlan) -> u64 {
        // No term has more digits than its place, and a blank follows it.
        let text_bytes = u64::from(self.driver.indices.end().ilog10()) + 2;
        let printed_cells = if outputs.has_pictures() { 0 } else { self.cells() };
        (size_of::<Option<u64>>() as u64 + text_bytes) * printed_cells
    }

    fn suggest_smaller(&self, outputs: &OutputPlan, max_bytes: u64) -> Option<Suggestion> {
        let fits = |passes| {
            Self { driver: self.driver.clone(), passes, ..*self }.surely_fits(outputs, max_bytes)
        };
        let passes = largest_that_fits(self.passes, fits)?;
        Some(Suggestion { option: "passes", value: passes.to_string() })
    }

    fn execute(&self, context: &Context<'_>) -> Result<SeqOutcome> {
        let Driver { sequence, indices, plot } = &self.driver;
        let places = self.sieve.places(indices.clone())?;
        let data = PassesData {
            sieve: self.sieve,
            first_place: *indices.start(),
            places: &places,
            passes: self.passes,
        };
        context.write_pictures(&context.plan.pages(), &plot.command, &|page| {
            data.draw(&plot.style, page)
        })?;

        let row_after = |pass| {
            let numbered = indices.clone().zip(&places);
            numbered.map(|(n, &place)| self.sieve.shown_after(pass, n, place)).collect()
        };
        let rows = || Vec::from_iter((1..=self.passes).map(row_after));
        context
            .write_latex(|| LatexTables::in_blocks([tables::passes(data.first_place, &rows())]))?;
        let is_printed = !context.plan.has_pictures();
        Ok(SeqOutcome {
            sequence: sequence.clone(),
            from: data.first_place,
            terms: self.driver.count(),
            passes: is_printed.then(rows),
            periods: Vec::new(),
            entry: None,
            catalogue: None,
        })
    }
}
