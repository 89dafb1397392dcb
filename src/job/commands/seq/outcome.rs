//! The outcome of `seq`, with its text and its JSON.

use std::fmt::{self, Display, Formatter};

use serde::{Serialize, Serializer};

use super::tables;
use crate::count::counted;
use crate::job::results::json;
use crate::nimhof::{Line, Period};
use crate::oeis::{CatalogueSearch, EntryFields, Sequence};

/// The terms that were written.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SeqOutcome {
    /// The sequence.
    #[serde(flatten, serialize_with = "json::sequence")]
    pub sequence: Sequence,
    /// The first index.
    #[serde(serialize_with = "json::text")]
    pub from: u64,
    /// The number of terms.
    pub terms: u64,
    /// The terms after each pass of the sieve, if the passes were asked for and not drawn. A hole,
    /// or a number that is removed, is `None`.
    #[serde(serialize_with = "passes_json")]
    pub passes: Option<Vec<Vec<Option<u64>>>>,
    /// Each line with its period, if periods were asked for.
    #[serde(flatten, serialize_with = "periods_json")]
    pub periods: Vec<(Line, Option<Period>)>,
    /// The fields of an OEIS entry, if those were asked for.
    pub entry: Option<EntryFields>,
    /// The entries of the catalogue that have the terms, if the fields were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub catalogue: Option<CatalogueSearch>,
}

impl Display for SeqOutcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.entry {
            Some(fields) => {
                write_entry(f, &self.sequence, fields)?;
                self.catalogue.iter().try_for_each(|search| write!(f, "\n{search}"))
            }
            None if !self.periods.is_empty() => write_periods(f, self),
            None => write_passes(f, self.passes.as_deref().unwrap_or_default()),
        }
    }
}

/// Writes the fields of an OEIS entry. An entry of the catalogue starts with its A-number, so that
/// `check` recognises it.
fn write_entry(f: &mut Formatter<'_>, sequence: &Sequence, fields: &EntryFields) -> fmt::Result {
    if let Some(entry) = sequence.entry() {
        write!(f, "{}: ", entry.number())?;
    }
    write!(f, "{}\n\n{fields}", sequence.description())
}

fn write_periods(f: &mut Formatter<'_>, seq: &SeqOutcome) -> fmt::Result {
    let terms = counted(seq.terms, "term");
    let observed = seq.periods.iter().filter(|(_, period)| period.is_some()).count();
    if observed > 0 {
        writeln!(f, "Observed in {terms}: a(n + period) = a(n) + saltus for n >= preperiod.")?;
        tables::periods(&seq.periods).fmt(f)?;
    }
    if observed < seq.periods.len() {
        let which = if observed > 0 { " of the lines marked -" } else { "" };
        writeln!(f, "No period is observed in {terms}{which}; try more with --terms.")?;
    }
    Ok(())
}

/// Writes a row for each pass of the sieve. Each place keeps its column, which is as wide as its
/// number.
fn write_passes(f: &mut Formatter<'_>, passes: &[Vec<Option<u64>>]) -> fmt::Result {
    let cell = |term: &Option<u64>| term.map_or("_".into(), |term| term.to_string());
    // A number is there from some pass on, or up to some pass.
    let ends = passes.first().into_iter().flatten().zip(passes.last().into_iter().flatten());
    let widths: Vec<_> = ends.map(|(first, last)| cell(&first.or(*last)).len()).collect();
    for row in passes {
        let cells: Vec<_> = row
            .iter()
            .zip(&widths)
            .map(|(term, width)| format!("{:>width$}", cell(term)))
            .collect();
        writeln!(f, "{}", cells.join(" "))?;
    }
    Ok(())
}

/// A list that is made as it is written, so that a long one is never held twice.
struct Lazy<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.clone())
    }
}

fn passes_json<S: Serializer>(
    passes: &Option<Vec<Vec<Option<u64>>>>,
    to: S,
) -> Result<S::Ok, S::Error> {
    fn row(terms: &[Option<u64>]) -> impl Serialize {
        Lazy(terms.iter().map(|term| term.map(|term| term.to_string())))
    }
    passes.as_ref().map(|rows| Lazy(rows.iter().map(|terms| row(terms)))).serialize(to)
}

/// Serialises the list `periods`. If there is only one line, its keys also stand beside the list.
fn periods_json<S: Serializer>(
    periods: &[(Line, Option<Period>)],
    to: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct PeriodKeys<List> {
        #[serde(flatten)]
        only: Option<Observed>,
        periods: List,
    }
    let observed = periods.iter().map(Observed::new);
    let only = observed.clone().next().filter(|_| periods.len() == 1);
    PeriodKeys { only, periods: Lazy(observed) }.serialize(to)
}

/// A line, and its period if it shows one.
#[derive(Serialize)]
struct Observed {
    row: Option<u32>,
    column: Option<u32>,
    preperiod: Option<u64>,
    period: Option<u64>,
    saltus: Option<i64>,
    observed_terms: Option<u64>,
}

impl Observed {
    fn new(&(line, period): &(Line, Option<Period>)) -> Self {
        Self {
            row: line.number().filter(|_| matches!(line, Line::Row(_))),
            column: line.number().filter(|_| matches!(line, Line::Column(_))),
            preperiod: period.map(|seen| seen.preperiod),
            period: period.map(|seen| seen.period),
            saltus: period.map(|seen| seen.saltus),
            observed_terms: period.map(|seen| seen.terms),
        }
    }
}
