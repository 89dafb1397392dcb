//! `seq --period`: the additive periods of some neighbouring lines, all from one grid.
//!
//! [`seq`](super) runs this before it writes any terms. The lines are held whole in memory, as a
//! period is sought from their ends.

use rayon::prelude::*;

use super::arguments::SeqJob;
use crate::error::{Refusal, Result, refuse};
use crate::job::options::outputs::OutputPlan;
use crate::job::runtime::context::Context;
use crate::job::runtime::values::{Caching, Values};
use crate::nimhof::{Band, Game, Line, Period, ScanBytes};
use crate::oeis::{Sequence, View, game_name};
use crate::render::Panel;

/// The memory for each term of a line while its period is sought, and while it comes as a chunk.
const SEARCH_BYTES_PER_TERM: u64 = 64;
/// The memory of a line besides its terms: its place in the list of lines, and in a chunk.
const BYTES_PER_LINE: u64 = 256;
/// The memory of a line's period, as a value and as a row of text.
const REPORT_BYTES_PER_LINE: u64 = 128;

/// The lines whose periods are wanted.
#[derive(Clone)]
pub(super) struct Periods {
    game: Game,
    first_line: Line,
    further_lines: u32,
}

impl Periods {
    /// Checks `--period` and its range of lines. Returns `None` if the job asks for no periods.
    pub fn check(
        job: &SeqJob,
        sequence: &Sequence,
        outputs: &OutputPlan,
    ) -> Result<Option<Self>, Refusal> {
        if !job.period {
            if job.view.last_line().is_some() {
                refuse!("row" => "a range of lines has no one list of terms; add --period, or name one line");
            }
            if job.plot.panels.contains(&Panel::LessTrend) {
                refuse!(unusable "panel" => "the panel less-trend takes its trend from the period; add --period, or try minus-n");
            }
            return Ok(None);
        }
        if sequence.game().and_then(Game::spiral).is_some() {
            refuse!(unusable "period" => "--period is for a line of a game's grid, and a spiral has no such views; drop --period");
        }
        let Some((game, View::Line(first_line))) = sequence.as_view() else {
            let game = sequence
                .game()
                .map_or("a game".into(), |game| format!("the game {}", game_name(game)));
            refuse!(unusable "period" => "--period is for a line of a game's grid; name {game}, with --row, --column or --diagonal");
        };
        if job.from.is_some_and(|from| from > 0) {
            refuse!(unusable "from" => "--period counts the preperiod from n = 0; drop --from");
        }
        let further_lines = match (first_line.number(), job.view.last_line()) {
            (_, None) => 0,
            (Some(first), Some(last)) if first <= last => last - first,
            _ => {
                refuse!(first_line.kind() => "the range of lines is empty; put the smaller end first")
            }
        };
        if further_lines > 0 && (outputs.has_pictures() || outputs.has_data()) {
            refuse!("output" => "a range of lines has no one list of terms to write; keep the periods in a .tex, or with --json");
        }
        outputs.require_short_latex(first_line.kind(), u64::from(further_lines) + 1, "lines")?;
        let last_line =
            Sequence::of_view(game.clone(), View::Line(first_line.shifted(further_lines)));
        last_line.validate(&(0..=job.terms - 1)).map_err(|error| error.about(first_line.kind()))?;
        Ok(Some(Self { game: game.clone(), first_line, further_lines }))
    }

    fn line_count(&self) -> u64 {
        u64::from(self.further_lines) + 1
    }

    fn band(&self, terms: u64) -> Result<Band> {
        Band::new(&self.game, self.first_line, self.further_lines, 0..=terms - 1)
    }

    /// The peak memory of finding the periods in `terms` terms of each line, besides the scan.
    pub fn work_bytes(&self, terms: u64) -> u64 {
        let lines = self.line_count() * (terms * size_of::<u32>() as u64 + BYTES_PER_LINE);
        lines + SEARCH_BYTES_PER_TERM * terms
    }

    pub fn scan_bytes(&self, terms: u64) -> ScanBytes {
        self.band(terms).map(|band| band.estimate().bytes).unwrap_or_default()
    }

    pub fn report_bytes(&self) -> u64 {
        REPORT_BYTES_PER_LINE * self.line_count()
    }

    pub fn cpu_nanos(&self, terms: u64) -> f64 {
        self.band(terms).map_or(0.0, |band| band.estimate().cpu_nanos)
    }

    /// Returns each line with the period, if any, that its first `terms` terms show.
    pub fn find(&self, terms: u64, context: &Context<'_>) -> Result<Vec<(Line, Option<Period>)>> {
        let mut lines: Vec<_> =
            (0..self.line_count()).map(|_| Vec::with_capacity(terms as usize)).collect();
        let mut band = Values::new(context, || Ok(self.band(terms)?.terms()));
        band.scan("cells", Caching::Discard, &mut |chunk| {
            lines.iter_mut().zip(chunk).for_each(|(line, terms)| line.extend(terms));
            Ok(())
        })?;
        let observe = |(i, terms): (usize, Vec<u32>)| {
            (self.first_line.shifted(i as u32), Period::observe(&terms))
        };
        Ok(lines.into_par_iter().enumerate().map(observe).collect())
    }
}
