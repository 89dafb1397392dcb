//! `seq --entry`: the first terms as the fields of an OEIS entry.
//!
//! [`seq`](super) runs this before it writes any terms.

use std::ops::RangeInclusive;

use super::arguments::SeqJob;
use crate::count::counted;
use crate::error::{Refusal, Result, refuse};
use crate::job::commands::driver::Driver;
use crate::job::runtime::context::Context;
use crate::job::runtime::values::{Caching, Values};
use crate::oeis::{Chunk, EntryFields};

/// Refuses `--entry` beside another option that prints.
pub(super) fn check(job: &SeqJob) -> Result<(), Refusal> {
    for (option, is_given) in [("passes", job.passes.is_some()), ("period", job.period)] {
        if job.entry && is_given {
            refuse!(unusable option, "entry" => "--entry and --{option} each print a text of their own; drop one of them");
        }
    }
    Ok(())
}

/// A driver for the terms that the entry shows. Later terms are computed only if none of these is
/// above 1.
pub(super) fn shown_terms(driver: &Driver) -> Driver {
    let (first, last) = driver.indices.clone().into_inner();
    Driver { indices: first..=last.min(first + EntryFields::MAX_TERMS - 1), ..driver.clone() }
}

pub(super) fn fields(driver: &Driver, context: &Context<'_>) -> Result<EntryFields> {
    let scan = |indices: RangeInclusive<u64>, visit: &mut (dyn FnMut(&Chunk) + Send)| {
        let mut terms = Values::new(context, || driver.sequence.terms(indices.clone()));
        terms.scan("terms", Caching::Discard, &mut |chunk| {
            visit(chunk);
            Ok(())
        })
    };
    let first_index = *driver.indices.start();
    let mut terms = Vec::new();
    scan(shown_terms(driver).indices, &mut |chunk| terms.extend(&chunk.terms))?;

    let mut above_one = terms.iter().position(|&term| term > 1).map(|i| first_index + i as u64);
    if above_one.is_none() {
        scan(driver.indices.clone(), &mut |chunk| {
            above_one = above_one.or_else(|| Some(chunk.indexed().find(|&(_, term)| term > 1)?.0));
        })?;
    }
    if above_one.is_none() {
        let terms = counted(driver.count(), "term");
        context.note(format!(
            "in {terms}, none is above 1, so the offset ends in 1; more --terms may change that"
        ));
    }
    let place = above_one.map(|index| index - first_index + 1);
    Ok(EntryFields::new(&driver.sequence, first_index, &terms, place))
}
