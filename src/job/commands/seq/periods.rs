//! `seq --period`: the additive periods of some lines, from one grid.

use rayon::prelude::*;

use super::SeqJob;
use crate::error::{Refusal, Result, refuse};
use crate::job::options::outputs::OutputPlan;
use crate::job::runtime::series::{Runs, Series};
use crate::job::runtime::task::Context;
use crate::nimhof::{Band, BandTerms, Game, Line, Period};
use crate::oeis::Sequence;

/// The game, the first line and how many follow it, if periods are wanted.
fn lines(job: &SeqJob) -> Option<(&Game, Line, u32)> {
    let Sequence::Line(game, line) = &job.sequence else {
        return None;
    };
    let more = job.through.zip(line.number()).map_or(0, |(last, first)| last.saturating_sub(first));
    job.period.then_some((game, *line, more))
}

pub(super) fn validate(job: &SeqJob, demand: &OutputPlan) -> Result<(), Refusal> {
    let Some((game, line, more)) = lines(job) else {
        if job.period {
            refuse!("period" => "--period is for a line of a game's grid; name a game, with --row, --column or --diagonal");
        }
        if job.through.is_some() {
            refuse!("row" => "a range of lines has no one list of terms; add --period, or name one line");
        }
        return Ok(());
    };
    if job.from.is_some_and(|from| from > 0) {
        refuse!("from" => "--period counts the preperiod from n = 0; drop --from");
    }
    if job.through.is_some() && (line.number().is_none() || job.through < line.number()) {
        refuse!(line.kind() => "the range of lines is empty; put the smaller end first");
    }
    if more > 0 && (demand.has_pictures() || demand.has_tables()) {
        refuse!("output" => "a range of lines has no one list of terms to write; drop -o, and keep the periods with --json");
    }
    let last = Sequence::Line(game.clone(), line.shifted(more));
    last.validate(&job.indices()).map_err(|error| error.about(line.kind()))
}

pub(super) fn estimate(job: &SeqJob) -> u64 {
    let Some((game, line, more)) = lines(job) else {
        return 0;
    };
    let grid = Band::new(game, line, more, job.indices()).map_or(0, |band| band.peak_bytes());
    u64::from(more > 0) * grid + (4 * u64::from(more + 1) + 32) * (job.terms + 64)
}

pub(super) fn work(job: &SeqJob) -> f64 {
    let band = lines(job).and_then(|(game, line, more)| {
        Band::new(game, line, more, job.indices()).ok().filter(|_| more > 0)
    });
    band.map_or(0.0, |band| band.cpu_nanos())
}

pub(super) fn run(job: &SeqJob, context: &Context<'_>) -> Result<Vec<(Line, Option<Period>)>> {
    let Some((game, line, more)) = lines(job) else {
        return Ok(Vec::new());
    };
    let mut lines: Vec<_> = (0..=more).map(|_| Vec::with_capacity(job.terms as usize)).collect();
    let mut band = Series::new(context, || Ok(Band::new(game, line, more, job.indices())?.terms()));
    band.measure("cells", false, &mut |run| {
        lines.iter_mut().zip(run).for_each(|(line, terms)| line.extend(terms));
        Ok(())
    })?;
    let observe = |(i, terms): (usize, Vec<u32>)| (line.shifted(i as u32), Period::observe(&terms));
    Ok(lines.into_par_iter().enumerate().map(observe).collect())
}

impl Runs for BandTerms {
    type Run = Vec<Vec<u32>>;

    fn advance(&mut self) -> Option<Self::Run> {
        self.advance()
    }

    fn fraction_done(&self) -> f64 {
        self.tiles.fraction_done()
    }

    fn bytes(&self) -> u64 {
        self.tiles.bytes()
    }
}
