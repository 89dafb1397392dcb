//! Checks a file of numbers: what it should hold, and the ways in which it can be read.

mod choice;
mod compare;
mod gaps;
mod judgement;
mod readings;
mod reals;
mod sample;
mod slips;
mod subject;
mod survey;
#[cfg(test)]
mod tests;

use std::io::Read;

use crate::check::declaration::Claimant;
use crate::check::{Allowance, Verdict};
use crate::format::npy;
use crate::oeis::Sequence;
use crate::read::header::Header;
use crate::read::preamble::{self, Head};
use crate::read::syntax::Syntax;
use crate::read::{Source, Unreadable, entry, malformed};
use choice::Chooser;
use readings::Readings;
use sample::Sample;

pub(crate) fn check(
    source: Source<'_>,
    claimant: &Claimant<'_>,
    allowance: &Allowance<'_>,
) -> Result<Verdict, Unreadable> {
    let mut start = Vec::new();
    source.reread().take(npy::MAGIC.len() as u64).read_to_end(&mut start)?;
    let head = if start == npy::MAGIC { None } else { Some(preamble::read(source)?) };
    if let Some(Head::Entries) = head {
        return check_entry(source, claimant, allowance);
    }
    let content = matches!(head, Some(Head::Named(Header::Pi(_), ..))).then_some(Sequence::Ones);
    let sequence = &claimant.identify(content)?;
    let mut readings = Readings { sequence, hints: claimant.hints(sequence), found: Vec::new() };
    let mut doubtful = None;
    match head {
        Some(Head::Named(header, syntax, row)) => readings.add_named(
            &Sample::take(source, syntax, row.location(0).line().unwrap_or(0) + 1)?,
            header,
            &row,
        )?,
        Some(Head::Unnamed { line, syntaxes, above }) => {
            doubtful = above;
            syntaxes.into_iter().try_for_each(|syntax| {
                readings.add_unnamed(&Sample::take(source, syntax, line)?)
            })?;
        }
        _ => readings.add_array(source)?,
    }
    let judged = Chooser { source, allowance }.choose(readings.found)?;
    match doubtful {
        // The line above could be the one row that is lacking.
        Some((line, text)) if judged.lacks_first_term => Err(preamble::not_a_title(line, &text)),
        _ => Ok(judged.verdict),
    }
}

fn check_entry(
    source: Source<'_>,
    claimant: &Claimant<'_>,
    allowance: &Allowance<'_>,
) -> Result<Verdict, Unreadable> {
    let (entries, count) = entry::read(source, &|number| number.parse::<Sequence>().is_ok())?;
    let of = |entry: &entry::Entry| entry.number.as_ref()?.parse::<Sequence>().ok();
    let known: Vec<_> = entries.iter().filter_map(of).collect();
    let sequence = &match (&known[..], entries.first().and_then(|entry| entry.number.as_ref())) {
        ([only], _) => claimant.identify(Some(only.clone()))?,
        ([], Some(number)) if count == 1 => claimant.identify(None).or_else(|_| number.parse())?,
        _ => claimant.identify(None)?,
    };
    let own = entries.iter().find(|entry| of(entry).as_ref() == Some(sequence));
    let Some(entry) = own.or(entries.first().filter(|_| count == 1)) else {
        malformed!("it has no terms of the entry {sequence}; name one that it has with --as");
    };
    let text = "\n".repeat(entry.line as usize - 1) + &entry.terms;
    let source: Source<'_> = &text;
    let mut readings = Readings { sequence, hints: claimant.hints(sequence), found: Vec::new() };
    let name =
        format!("the terms of the entry {}", entry.number.as_deref().unwrap_or("that it shows"));
    let offset = entry.offset.map(|offset| offset.clamp(-(1 << 60), 1 << 60));
    readings.add_list(&Sample::take(source, Syntax::Free, 1)?, offset, true, &name);
    readings.found.truncate(1);
    Ok(Chooser { source, allowance }.choose(readings.found)?.verdict)
}
