//! Checks a file of numbers.
//!
//! 1. [`candidates`] lists the ways in which the file may be meant. Each is a layout with a subject,
//!    and is declared or guessed.
//! 2. [`ranking`] picks one, by an [`examination`] of each: first of the file's start, and then of
//!    all of it. An examination makes a [`survey`] of the places, [`compare`]s the numbers with the
//!    [`truth`], and looks for [`gaps`].
//! 3. [`findings`] are what the examination of the best shows, and [`wording`] makes the verdict of them.
//!
//! docs/checking.md states the rules.

mod candidates;
mod claims;
mod compare;
mod examination;
mod findings;
mod gaps;
mod ranking;
mod reals;
mod slips;
mod subject;
mod survey;
#[cfg(test)]
mod tests;
mod truth;
mod wording;

use self::candidates::{Candidate, Context};
use self::examination::Examination;
use self::findings::Finding;
use self::truth::Plan;
use super::declaration::{Declaration, says_zeros};
use super::{Allowance, Verdict};
use crate::oeis::Sequence;
use crate::read::claim::Place;
use crate::read::entry::{Entries, Entry};
use crate::read::header::{Columns, Header};
use crate::read::preamble::{Preamble, Start};
use crate::read::skipped::Part;
use crate::read::syntax::{Syntax, json};
use crate::read::{Source, Unreadable, b_file, malformed};

/// `preamble` is that of the text.
pub(crate) fn check_text(
    source: Source<'_>,
    preamble: &Preamble,
    declaration: &Declaration<'_>,
    allowance: &Allowance<'_>,
) -> Result<Verdict, Unreadable> {
    Checker { source, declaration, allowance }.check_text(preamble)
}

/// For a `.npy` file.
pub(crate) fn check_array(
    source: Source<'_>,
    declaration: &Declaration<'_>,
    allowance: &Allowance<'_>,
) -> Result<Verdict, Unreadable> {
    Checker { source, declaration, allowance }.check_array()
}

/// Computes a sequence up to an index, only to be refused if that takes too much.
pub(crate) fn afford(
    sequence: &Sequence,
    last: u64,
    allowance: &Allowance<'_>,
) -> Result<(), Unreadable> {
    let last = i64::try_from(last).unwrap_or(i64::MAX);
    Plan::of_terms(sequence, std::iter::once(last..=last))?
        .start(allowance)?
        .at(Place::of_term(last))?;
    Ok(())
}

struct Checker<'a> {
    source: Source<'a>,
    declaration: &'a Declaration<'a>,
    allowance: &'a Allowance<'a>,
}

impl<'a> Checker<'a> {
    fn check_text(&self, preamble: &Preamble) -> Result<Verdict, Unreadable> {
        if preamble.is_json() {
            self.allowance.reserve(json::peak_bytes(self.source)?)?;
        }
        let opening: Vec<_> = preamble.opening().collect();
        let start = match self.declaration.header {
            Some(header) => preamble.start_under(header.clone())?,
            None => preamble.start(self.source)?,
        };
        match start {
            Start::Entries => self.check_entry(&opening),
            Start::Named { header, syntax, first_line } => {
                let context = self.context(implied_by(&header), &opening)?;
                let candidates = context.under_header(&header, syntax, first_line)?;
                self.verdict(&self.choose(&candidates)?, Vec::new())
            }
            Start::Unnamed { syntaxes, first_line, doubtful_title } => {
                let candidates =
                    self.context(None, &opening)?.without_header(&syntaxes, first_line)?;
                let examination = self.choose(&candidates)?;
                match doubtful_title {
                    // That line could be the one row which is lacking.
                    Some(line) if examination.rows_lacking_at_start() == 1 => {
                        Err(line.not_a_title())
                    }
                    _ => self.verdict(&examination, Vec::new()),
                }
            }
        }
    }

    fn check_array(&self) -> Result<Verdict, Unreadable> {
        let header = self.declaration.header;
        let context = self.context(header.and_then(implied_by), &[])?;
        let mut candidates = context.of_array(header)?;
        // The search for a window takes time, and must not explain away one wrong number.
        let plain = ranking::choose(&candidates, self.source, self.allowance)?;
        if let Some(plain) = plain.filter(|plain| header.is_some() || plain.corrections() <= 1) {
            return self.verdict(&plain, Vec::new());
        }
        candidates.extend(context.window_of_array(self.allowance)?);
        self.verdict(&self.choose(&candidates)?, Vec::new())
    }

    fn check_entry(&self, opening: &[&str]) -> Result<Verdict, Unreadable> {
        let entries = Entries::read(self.source, &|number| number.parse::<Sequence>().is_ok())?;
        let sequence_of = |entry: &Entry| entry.number.as_ref()?.parse::<Sequence>().ok();
        let known: Vec<_> = entries.kept.iter().filter_map(sequence_of).collect();
        let only_entry = entries.kept.first().filter(|_| entries.count == 1);
        // If that number is not in the catalogue, the message names it.
        let only_number = only_entry.and_then(|entry| entry.number.as_deref());
        let opening: Vec<_> = only_number.iter().chain(opening).copied().collect();
        let content = if let [only] = &known[..] { Some(only.clone()) } else { None };
        let context = self.context(content, &opening)?;

        let is_own = |entry: &&Entry| sequence_of(entry).as_ref() == Some(&context.sequence);
        let Some(entry) = entries.kept.iter().find(is_own).or(only_entry) else {
            malformed!(
                "it has no terms of the entry {}; name one that it has with --as",
                context.sequence
            );
        };
        // The blank lines keep the numbers of the lines as they are in the file.
        let terms = "\n".repeat(entry.line as usize - 1) + &entry.terms;
        let checker = Checker { source: &terms, ..*self };
        let mut skipped = vec![Part::RestOfEntry];
        skipped.extend((entries.count > 1).then_some(Part::OtherEntries));
        checker.verdict(&checker.choose(&[context.of_entry(entry)])?, skipped)
    }

    fn context(
        &self,
        content: Option<Sequence>,
        opening: &[&str],
    ) -> Result<Context<'a>, Unreadable> {
        Ok(Context {
            source: self.source,
            sequence: self.declaration.viewed(self.declaration.sequence(content, opening)?)?,
            is_b_file: self.declaration.is_b_file(),
            mentions_zeros: opening.iter().any(|line| says_zeros(line)),
        })
    }

    fn choose<'c>(&self, candidates: &'c [Candidate]) -> Result<Examination<'c>, Unreadable>
    where
        'a: 'c,
    {
        let is_array = |candidate: &Candidate| candidate.table.syntax == Syntax::Npy;
        match ranking::choose(candidates, self.source, self.allowance)? {
            Some(examination) => Ok(examination),
            None if candidates.iter().any(is_array) => malformed!(
                "no way of reading the array comes near the true values, nor is it a window in the first {} rows and columns; check the name given with --as, name its columns with --header, or give a far window as CSV",
                candidates::SEARCHED_SIDE
            ),
            None => malformed!(
                "its layout is not understood: no way of reading all its rows comes near the true values; check the name given with --as, or name its columns with --header, such as n,a or x,y,value"
            ),
        }
    }

    /// `skipped` are the parts of the file that the examination never saw.
    fn verdict(
        &self,
        examination: &Examination<'_>,
        skipped: Vec<Part>,
    ) -> Result<Verdict, Unreadable> {
        let mut findings = findings::of(examination, self.allowance);
        if examination.candidate.is_like_b_file || self.declaration.is_b_file() {
            let loosenesses = b_file::loosenesses(self.source)?;
            findings.extend((!loosenesses.is_empty()).then_some(Finding::LooseForm(loosenesses)));
        }
        findings.extend(examination.skipped.iter().cloned().chain(skipped).map(Finding::Skipped));
        Ok(wording::verdict(examination, &findings, self.declaration.strictness))
    }
}

/// The sequence that a header implies.
fn implied_by(header: &Header) -> Option<Sequence> {
    matches!(header.columns, Columns::Ratios { .. }).then_some(Sequence::Ones)
}
