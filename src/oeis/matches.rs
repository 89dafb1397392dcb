//! The entries of the catalogue that have the terms of a sequence, whatever it is called.
//!
//! The first terms are compared with those that each entry publishes. An entry that has them all is
//! then computed, and compared further.

use std::fmt;

use super::entries::CATALOGUE;
use super::entry::Entry;
use super::sequence::Sequence;
use crate::count::counted;

/// The fewest terms that make a match. Many games have their first 21 terms in common, and each
/// entry publishes 40 or more.
const MIN_TERMS: usize = 25;
/// The fewest terms from which no match is missed. An entry's offset and a shift of the index may
/// leave out three.
const MIN_SEARCHED_TERMS: u64 = MIN_TERMS as u64 + 3;
/// The number of terms that are compared with published ones. No entry publishes many more.
const FIRST_TERMS: u64 = 128;
/// The most terms that are compared. Most b-files have so many.
const MAX_TERMS: u64 = 10_000;
/// The most first terms that may be left out, as an entry may not count them.
const MAX_SKIPPED_TERMS: u64 = 10;

/// The differences between the indices of two entries of one sequence, the likeliest first.
const INDEX_SHIFTS: [i64; 5] = [0, 1, -1, 2, -2];
/// The differences between their terms: some count from 0, and some from 1.
const TERM_SHIFTS: [i64; 3] = [0, -1, 1];

/// An entry b with a(n) = b(n + `index_shift`) + `added` for the first terms of a sequence a.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Match {
    /// The entry.
    pub entry: &'static Entry,
    /// What is added to the index.
    pub index_shift: i64,
    /// What is added to the entry's term.
    pub added: i64,
    /// Whether a is read from the game with its piles exchanged.
    pub is_transposed: bool,
    /// The first n that was compared.
    pub from: u64,
    /// The number of terms that agree from there on.
    pub agreeing: u64,
    /// The first n at which the two differ, if any was found.
    pub first_difference: Option<u64>,
}

/// What a search of the catalogue has found. It displays as a paragraph under a heading.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CatalogueSearch {
    /// The number of first terms that were compared with each entry.
    pub compared: u64,
    /// The entries other than the sequence's own that have those terms.
    pub matches: Vec<Match>,
    has_own_entry: bool,
}

impl CatalogueSearch {
    /// Searches for up to `count` terms of a sequence. `from` is the first index that the user
    /// cares about.
    pub(crate) fn new(sequence: &Sequence, from: u64, count: u64) -> Self {
        let first = from.min(sequence.offset() + MAX_SKIPPED_TERMS);
        let count = count.min(MAX_TERMS);
        let asymmetric =
            sequence.as_game().filter(|game| game.spiral().is_none() && !game.is_symmetric());
        let transposed = asymmetric.map(|game| Sequence::from(game.transposed()));
        let own = Comparison::new(sequence, first, count);
        let other = transposed.as_ref().map(|sequence| Comparison::new(sequence, first, count));

        let own_entry = sequence.entry().map(Entry::number);
        let mut matches = Vec::new();
        for entry in CATALOGUE.iter().filter(|entry| own_entry != Some(entry.number())) {
            let exchanged = other.as_ref().and_then(|other| other.match_with(entry));
            let exchanged = exchanged.map(|found| Match { is_transposed: true, ..found });
            // Of two that agree equally far, the last is taken.
            let both = exchanged.into_iter().chain(own.match_with(entry));
            matches.extend(both.max_by_key(|found| found.agreeing));
        }
        matches.sort_by_key(|it| (it.first_difference.is_some(), it.is_transposed, it.added != 0));
        Self { compared: own.start.len() as u64, matches, has_own_entry: own_entry.is_some() }
    }
}

/// Some terms of a sequence that are compared with entries.
struct Comparison<'a> {
    sequence: &'a Sequence,
    first: u64,
    count: u64,
    /// The first of the terms.
    start: Vec<u128>,
}

impl<'a> Comparison<'a> {
    fn new(sequence: &'a Sequence, first: u64, count: u64) -> Self {
        let start = terms_of(sequence, first, count.min(FIRST_TERMS)).collect();
        Self { sequence, first, count, start }
    }

    fn match_with(&self, entry: &'static Entry) -> Option<Match> {
        let published = entry.published_terms();
        let mut shifts = TERM_SHIFTS.iter().flat_map(|&added| INDEX_SHIFTS.map(|it| (it, added)));
        shifts.find_map(|(index_shift, added)| {
            // The comparison starts at the first n for which both have a term.
            let first = self.first.max(entry.offset().saturating_add_signed(-index_shift));
            let first_in_entry = first.saturating_add_signed(index_shift);
            let agree =
                |&(own, other): &(u128, u128)| other.checked_add_signed(added.into()) == Some(own);

            let own = self.start.iter().copied().skip((first - self.first) as usize);
            let other = published.iter().copied().skip((first_in_entry - entry.offset()) as usize);
            let pairs = Vec::from_iter(own.zip(other));
            if pairs.len() < MIN_TERMS || !pairs.iter().all(agree) {
                return None;
            }

            let count = self.count - (first - self.first);
            let other = terms_of(&entry.sequence(), first_in_entry, count);
            let mut pairs = terms_of(self.sequence, first, count).zip(other).peekable();
            let agreeing = std::iter::from_fn(|| pairs.next_if(agree)).count() as u64;
            let first_difference = pairs.next().map(|_| first + agreeing);
            Some(Match {
                entry,
                index_shift,
                added,
                is_transposed: false,
                from: first,
                agreeing,
                first_difference,
            })
        })
    }
}

/// Up to `count` terms from an index on. They end early where a search gives up.
fn terms_of(sequence: &Sequence, first: u64, count: u64) -> impl Iterator<Item = u128> + use<> {
    sequence.terms(first..=first + count - 1).into_iter().flatten().map_while(Result::ok)
}

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let index = match self.index_shift {
            0 => "n".into(),
            shift => format!("n{shift:+}"),
        };
        let added = match self.added {
            0 => String::new(),
            ..0 => format!(" - {}", -self.added),
            added => format!(" + {added}"),
        };
        let condition = if self.is_transposed { "With the game transposed, " } else { "" };
        write!(f, "{condition}a(n) = {}({index}){added} ", self.entry.number())?;
        let terms = counted(self.agreeing, "term");
        let from = self.from;
        match self.first_difference {
            None => write!(f, "in all {terms} compared, n = {from}..{}.", from + self.agreeing - 1),
            Some(n) => write!(f, "in the first {terms} from n = {from}, but not at n = {n}."),
        }
    }
}

impl fmt::Display for CatalogueSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "IN THE CATALOGUE")?;
        self.matches.iter().try_for_each(|found| writeln!(f, "{found}"))?;
        if self.matches.iter().any(|found| found.first_difference.is_none()) {
            return Ok(());
        }
        if self.compared < MIN_SEARCHED_TERMS {
            return writeln!(
                f,
                "Not searched in full: that takes {MIN_SEARCHED_TERMS} terms or more."
            );
        }
        let terms = counted(self.compared, "term");
        let other = if self.has_own_entry { "other " } else { "" };
        writeln!(
            f,
            "No {other}entry has these terms, even shifted. The first {terms} were compared with published ones."
        )?;
        writeln!(
            f,
            "Only the {} entries of nimsieve's catalogue were searched, and not the OEIS.",
            CATALOGUE.len()
        )
    }
}
