//! Checks a file of OEIS entries: each that is in the catalogue, or the one that `--as` names.

use super::names::described_sequence;
use super::{Checker, Verdict, table};
use crate::oeis::Sequence;
use crate::read::entry::{Entries, EntryText};
use crate::read::naming::{Clues, FileName};
use crate::read::skipped::Part;
use crate::read::table::Table;
use crate::read::{Unreadable, malformed};

/// Checks the entries of a file. `opening` holds its first comments and its first line.
pub(super) fn check(checker: &Checker<'_>, opening: &[String]) -> Result<Verdict, Unreadable> {
    let entries = Entries::read(checker.source, &|number| number.parse::<Sequence>().is_ok())?;
    let given = &checker.options.subject;
    let is_wanted = |entry: &&EntryText| {
        entries.count == 1 || sequence_of(entry).is_some_and(|own| given.iter().all(|g| *g == own))
    };
    let wanted = Vec::from_iter(entries.kept.iter().filter(is_wanted));
    let mut skipped = vec![Part::RestOfEntry];
    skipped.extend((entries.count > wanted.len()).then_some(Part::OtherEntries));

    // A file's name cannot declare several entries.
    let file_name = if wanted.len() > 1 { FileName::default() } else { checker.file_name };
    let check_one = |entry: &EntryText| {
        // What `seq --entry` prints for a game starts with its description.
        let described = || described_sequence(opening.first()?);
        let own = sequence_of(entry).or_else(described);
        // If the entry's A-number is not in the catalogue, the message names it.
        let opening = &Vec::from_iter(entry.number.iter().chain(opening).cloned());
        let clues = Clues { file_name, own, implied: &[], opening };
        table::check(checker, &Table::of_entry(entry)?, clues, &skipped)
    };
    let verdicts = wanted.into_iter().map(check_one).collect::<Result<_, _>>()?;
    match (Verdict::of_all(verdicts), given) {
        (Some(verdict), _) => Ok(verdict),
        (None, Some(subject)) => {
            malformed!("it has no terms of the entry {subject}; name one that it has with --as")
        }
        (None, None) => malformed!("it has no terms of an entry of ours; see 'nimsieve list'"),
    }
}

fn sequence_of(entry: &EntryText) -> Option<Sequence> {
    entry.number.as_ref()?.parse().ok()
}
