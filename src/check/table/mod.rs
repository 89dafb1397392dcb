//! Checks a file of numbers.
//!
//! 1. [`candidates`] lists the ways in which the file may be meant. Each is a layout with a
//!    subject, and is declared or guessed.
//! 2. [`ranking`] picks one, by an [`examination`] of each: first of the file's start, and then of
//!    all of it. An examination makes a [`survey`] of the places, [`compare`]s the numbers with the
//!    [`truth`], and looks for [`gaps`]. [`doubt`] refuses a file that two candidates explain.
//! 3. [`findings`] are what the examination of the best shows, and [`wording`] makes the verdict.
//!
//! docs/checking.md states the rules.

mod boards;
mod candidates;
mod claims;
mod compare;
mod doubt;
mod examination;
mod findings;
mod gaps;
mod ranking;
mod ranks;
mod reals;
mod slips;
mod subject;
mod survey;
#[cfg(test)]
mod tests;
mod truth;
mod wording;

use self::candidates::{Assumption, Candidate, FileFacts, LabelsBelow};
use self::examination::Examination;
use self::findings::Finding;
use self::truth::Plan;
use super::declaration::{Declaration, says_zeros};
use super::names::described_sequence;
use super::{Allowance, Verdict};
use crate::oeis::Sequence;
use crate::read::claim::ClaimPlace;
use crate::read::entry::{Entries, EntryText};
use crate::read::header::{Columns, Header};
use crate::read::layout::{Layout, Table};
use crate::read::preamble::start::Start;
use crate::read::preamble::{Preamble, TextLine};
use crate::read::skipped::Part;
use crate::read::syntax::{Syntax, json};
use crate::read::{Source, Unreadable, b_file, malformed, unclear};

/// The fewest numbers with which an array that is one correction from the grid's start is taken for
/// that start. With fewer, a right window comes so near by chance.
const MIN_ARRAY_NUMBERS: u64 = 4;

/// Checks a text file of numbers. `preamble` holds the first lines of the text.
pub(crate) fn check_text(
    source: Source<'_>,
    preamble: &Preamble,
    declaration: &Declaration<'_>,
    allowance: &Allowance<'_>,
) -> Result<Verdict, Unreadable> {
    TableChecker { source, declaration, allowance }.check_text(preamble)
}

/// Checks a `.npy` file.
pub(crate) fn check_array(
    source: Source<'_>,
    declaration: &Declaration<'_>,
    allowance: &Allowance<'_>,
) -> Result<Verdict, Unreadable> {
    TableChecker { source, declaration, allowance }.check_array()
}

/// Fails if computing a sequence up to the index `last` takes more than the allowance. The sequence
/// is really computed to find that out.
pub(crate) fn require_affordable(
    sequence: &Sequence,
    last: u64,
    allowance: &Allowance<'_>,
) -> Result<(), Unreadable> {
    let last = i64::try_from(last).unwrap_or(i64::MAX);
    Plan::of_terms(sequence, std::iter::once(last..=last))?
        .start(allowance)?
        .at(ClaimPlace::of_term(last))?;
    Ok(())
}

struct TableChecker<'a> {
    source: Source<'a>,
    declaration: &'a Declaration<'a>,
    allowance: &'a Allowance<'a>,
}

impl<'a> TableChecker<'a> {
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
            Start::WithHeader { header, syntax, first_line } => {
                let facts = self.facts(implied_by(&header, self.declaration), &opening)?;
                let candidates = facts.under_header(&header, syntax, first_line)?;
                self.verdict(&self.choose(&candidates)?, Vec::new())
            }
            Start::WithoutHeader { syntaxes, first_line, doubtful_title } => {
                let facts = FileFacts {
                    stated_offset: preamble.offset_above(first_line),
                    ..self.facts(None, &opening)?
                };
                self.check_without_header(facts, &syntaxes, first_line, doubtful_title.as_ref())
            }
        }
    }

    fn check_without_header(
        &self,
        facts: FileFacts<'_>,
        syntaxes: &[Syntax],
        first_line: u64,
        doubtful_title: Option<&TextLine>,
    ) -> Result<Verdict, Unreadable> {
        let check = |candidates: &[Candidate]| {
            let examination = self.choose(candidates)?;
            match doubtful_title {
                // The table starts one row late, so the doubtful title is probably its first row,
                // damaged.
                Some(line) if examination.rows_lacking_at_start() == 1 => Err(line.not_a_title()),
                _ => self.verdict(&examination, Vec::new()),
            }
        };
        let outcome = facts.without_header(syntaxes, first_line).and_then(|usual| check(&usual));
        if outcome.as_ref().is_ok_and(|verdict| verdict.agrees) {
            return outcome;
        }
        let facts = FileFacts { labels_below: LabelsBelow::Sought, ..facts };
        let all = facts.without_header(syntaxes, first_line)?;
        let ends_early = |candidate: &Candidate| candidate.table.data_rows.end != Table::END;
        if all.iter().any(ends_early) { check(&all) } else { outcome }
    }

    fn check_array(&self) -> Result<Verdict, Unreadable> {
        let header = self.declaration.header;
        let facts =
            self.facts(header.and_then(|header| implied_by(header, self.declaration)), &[])?;
        let mut candidates = facts.of_array(header)?;
        // Try the origin first. A small array with one wrong number is often also a right window,
        // somewhere far from the origin.
        let is_grid = |candidate: &&Candidate| matches!(candidate.table.layout, Layout::Matrix(_));
        let grids: Vec<_> = candidates.iter().filter(is_grid).cloned().collect();
        for at_origin in [&candidates, &grids] {
            let best = ranking::choose(at_origin, self.source, self.allowance)?.best;
            if let Some(best) = best.filter(|best| header.is_some() || best.corrections() <= 1) {
                if header.is_none()
                    && best.corrections() == 1
                    && best.tally.compared < MIN_ARRAY_NUMBERS
                    && facts.window_of_array(self.allowance)?.is_some()
                {
                    malformed!(
                        "it is either a right window of the grid, or its start with one fault, and has too few numbers to tell; check a .csv, which has labels"
                    );
                }
                return self.verdict(&best, Vec::new());
            }
        }
        candidates.extend(facts.window_of_array(self.allowance)?);
        self.verdict(&self.choose(&candidates)?, Vec::new())
    }

    fn check_entry(&self, opening: &[&str]) -> Result<Verdict, Unreadable> {
        let entries = Entries::read(self.source, &|number| number.parse::<Sequence>().is_ok())?;
        let sequence_of = |entry: &EntryText| entry.number.as_ref()?.parse::<Sequence>().ok();
        let mut known: Vec<_> = entries.kept.iter().filter_map(sequence_of).collect();
        // Beside an early entry, a newer one is left out, so stored files keep their subject.
        if known.iter().any(Sequence::is_early_entry) {
            known.retain(Sequence::is_early_entry);
        }
        let only_entry = entries.kept.first().filter(|_| entries.count == 1);
        // If the entry's A-number is not in the catalogue, the message names it.
        let only_number = only_entry.and_then(|entry| entry.number.as_deref());
        let opening: Vec<_> = only_number.iter().chain(opening).copied().collect();
        let implied = match &known[..] {
            [only] => Some(only.clone()),
            // What `seq --entry` prints for a game starts with its description.
            [] if self.declaration.view.is_none() => {
                opening.first().copied().and_then(described_sequence)
            }
            _ => None,
        };
        let facts = self.facts(implied, &opening)?;

        let is_own = |entry: &&EntryText| sequence_of(entry).as_ref() == Some(&facts.sequence);
        let Some(entry) = entries.kept.iter().find(is_own).or(only_entry) else {
            unclear!("it has no terms of the entry {}", facts.sequence; "name one that it has with --as");
        };
        // The blank lines keep the numbers of the lines as they are in the file.
        let terms = "\n".repeat(entry.line as usize - 1) + &entry.terms;
        let checker = TableChecker { source: &terms, ..*self };
        let mut skipped = vec![Part::RestOfEntry];
        skipped.extend((entries.count > 1).then_some(Part::OtherEntries));
        checker.verdict(&checker.choose(&[facts.of_entry(entry)])?, skipped)
    }

    fn facts(
        &self,
        implied: Option<Sequence>,
        opening: &[&str],
    ) -> Result<FileFacts<'a>, Unreadable> {
        Ok(FileFacts {
            source: self.source,
            sequence: self.declaration.viewed(self.declaration.sequence(implied, opening)?)?,
            is_named_as_b_file: self.declaration.is_b_file(),
            stated_offset: None,
            labels_below: LabelsBelow::NotSought,
            mentions_zeros: opening.iter().any(|line| says_zeros(line)),
        })
    }

    fn choose<'c>(&self, candidates: &'c [Candidate]) -> Result<Examination<'c>, Unreadable>
    where
        'a: 'c,
    {
        let choice = ranking::choose(candidates, self.source, self.allowance)?;
        doubt::require_no_rival(&choice, self.source, self.allowance)?;
        let is_array = |candidate: &Candidate| candidate.table.syntax == Syntax::Npy;
        let has_unknown_column =
            |candidate: &Candidate| candidate.assumption == Some(Assumption::UnknownColumnIsIdle);
        match choice.best {
            Some(examination) => Ok(examination),
            None if candidates.iter().any(is_array) => unclear!(
                "no way of reading the array comes near the true values, nor is it a window in the first {} rows and columns",
                candidates::window::SEARCHED_SIDE;
                "check the name given with --as, name its columns with --header, or give a far window as CSV"
            ),
            None if candidates.iter().any(has_unknown_column) => unclear!(
                "its header has a column that is not understood, and the others are mostly wrong";
                "check the name given with --as, or name its columns with --header, with _ for one to skip"
            ),
            None => unclear!(
                "its layout is not understood: no way of reading all its rows comes near the true values";
                "check the name given with --as, add --zeros if it holds those, or name its columns with --header"
            ),
        }
    }

    /// Makes the verdict of an examination. `skipped` lists the parts of the file that the
    /// examination never saw.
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

/// The sequence that a header implies. Both sieves have one header, so the file's name may
/// tell them apart.
fn implied_by(header: &Header, declaration: &Declaration<'_>) -> Option<Sequence> {
    match header.columns {
        Columns::Ratios { .. } => {
            let named = declaration.sequence(None, &[]).ok();
            named.filter(|named| named.sieve().is_some()).or(Some(Sequence::Ones))
        }
        Columns::Boards { .. } => Some(Sequence::Boards),
        _ => None,
    }
}
