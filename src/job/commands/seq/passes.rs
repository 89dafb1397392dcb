//! `seq A130747 --passes`: the sieve at work.

use super::SeqJob;
use crate::count::require_option;
use crate::error::{Refusal, Result, refuse};
use crate::job::options::outputs::{OutputPlan, first_given};
use crate::job::runtime::task::Context;
use crate::mancala::{self, Place};
use crate::oeis::Sequence;
use crate::render::plots::passes::PassesData;

const MOST_PASSES: u64 = 1000;
const MOST_TERMS: u64 = 10_000;

pub(super) fn validate(job: &SeqJob, demand: &OutputPlan) -> Result<(), Refusal> {
    let Some(passes) = job.passes else {
        return Ok(());
    };
    if job.sequence != Sequence::Sieve {
        refuse!("passes" => "--passes shows how A130747 is built, and {} has no passes; use seq A130747", job.sequence);
    }
    if demand.has_tables() {
        refuse!("output" => "--passes is printed or drawn, and makes no table; name a picture, or drop -o");
    }
    if let Some(option) =
        first_given(&[("panel", !job.panels.is_empty()), ("ylim", job.ylim.is_some())])
    {
        refuse!(option => "--passes draws one panel of its own; drop --{option}");
    }
    require_option("passes", passes, MOST_PASSES)?;
    require_option("terms", job.terms, MOST_TERMS)
}

/// Draws the passes, or else returns the places after each.
pub(super) fn run(
    job: &SeqJob,
    passes: u64,
    context: &Context<'_>,
) -> Result<Option<Vec<Vec<Option<u64>>>>> {
    let (places, first) = (mancala::sieve(job.indices())?, *job.indices().start());
    let draw =
        |page| PassesData { first_place: first, places: &places, passes }.draw(&job.style(), page);
    context.draw(&context.demand.pages(), &job.recipe(), &draw)?;
    let after = |pass| {
        places.iter().map(|place: &Place| (place.pass <= pass).then_some(place.term)).collect()
    };
    Ok((!context.demand.has_pictures()).then(|| (1..=passes).map(after).collect()))
}
