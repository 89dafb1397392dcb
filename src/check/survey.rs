//! The first reading of a table: its indices, before any time is spent on its terms.

use super::Verdict;
use crate::error::quoted;
use crate::format::header::Kind;
use crate::format::number::Number;
use crate::format::rows::{Row, Rows};
use crate::format::{Unreadable, malformed};
use crate::mancala::{MAX_INDEX, next_sample};

/// The indices of a file's rows.
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    pub kind: Kind,
    /// A list has no indices, and counts from 0 here.
    pub first: i128,
    /// How many rows step by 1 from the first.
    pub count: u64,
    /// The indices after those, in a table that `pi --to` extended.
    pub samples: Vec<u64>,
}

impl Survey {
    pub fn last(&self) -> i128 {
        self.first + i128::from(self.count) - 1
    }
}

/// The indices, or the verdict if one is missing or repeated.
pub(crate) fn survey(mut rows: Rows<'_>) -> Result<Result<Survey, Verdict>, Unreadable> {
    let kind = rows.kind;
    let mut survey = Survey {
        kind,
        first: 0,
        count: 0,
        samples: Vec::new(),
    };
    // A leap in a table of Pi is a gap after all, unless only samples follow it.
    let mut leap: Option<Verdict> = None;
    let mut is_closed = false;
    while let Some(row) = rows.next()? {
        let expected = survey.last() + 1;
        let index = match kind {
            Kind::List => expected,
            _ => read_index(&row, (survey.count > 0).then_some(expected))?,
        };
        if survey.count == 0 {
            (survey.first, survey.count) = (index, 1);
            continue;
        }
        if index == expected && leap.is_none() {
            survey.count += 1;
            continue;
        }
        let fault = leap
            .take()
            .unwrap_or_else(|| index_fault(&row, index, expected));
        let previous = survey
            .samples
            .last()
            .copied()
            .or(u64::try_from(expected - 1).ok());
        let (Some(previous @ 1..), Ok(k), true, false) =
            (previous, u64::try_from(index), kind.is_pi(), is_closed)
        else {
            return Ok(Err(fault));
        };
        // The last row is the K of --to, which need not be a sample. Right after consecutive
        // rows, only a long leap passes for it.
        let least = if survey.samples.is_empty() {
            previous + 10 + previous / 100
        } else {
            previous
        };
        is_closed = k != next_sample(previous);
        if is_closed && !(least + 1..next_sample(previous)).contains(&k) {
            return Ok(Err(fault));
        }
        survey.samples.push(k);
        leap = Some(fault);
    }
    if survey.count == 0 {
        malformed!("it has a header but nothing to compare; give a file with terms");
    }
    Ok(Ok(survey))
}

fn read_index(row: &Row<'_>, expected: Option<i128>) -> Result<i128, Unreadable> {
    let (index, text) = (row.integer(0)?, row.cell(0));
    if index.unsigned_abs() > MAX_INDEX.into() {
        malformed!(
            "line {}: the index {} is past the limit of 10^18; correct it",
            row.line,
            quoted(text)
        );
    }
    if Some(index) == expected || !Number::is_ambiguous(text) {
        return Ok(index);
    }
    let with_decimals = row.number(0, Number::decimal)?.integer().unwrap_or(index);
    if expected.is_none() {
        malformed!(
            "line {}: the index {} may be {index} or {with_decimals}; save it without grouping or decimals",
            row.line,
            quoted(text)
        );
    }
    Ok(if Some(with_decimals) == expected {
        with_decimals
    } else {
        index
    })
}

fn index_fault(row: &Row<'_>, index: i128, expected: i128) -> Verdict {
    let previous = expected - 1;
    let fault = match index - expected {
        _ if Number::whole(row.cell(0)).is_some_and(Number::is_scientific) => {
            format!(
                "the index {} is rounded, where {expected} is due",
                quoted(row.cell(0))
            )
        }
        1 => format!("index {expected} is missing: {index} follows {previous}"),
        2.. => format!(
            "indices {expected} to {} are missing: {index} follows {previous}",
            index - 1
        ),
        -1 => format!("index {index} is repeated"),
        _ => format!("index {index} is repeated or out of order: it follows {previous}"),
    };
    Verdict::differs(format!("differs: line {}: {fault}", row.line))
}
