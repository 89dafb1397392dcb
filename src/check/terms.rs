//! Compares a b-file, a list or a table with the true values, and recognises the usual slips.

use super::Verdict;
use super::subject::{MOST_SHIFT, Subject};
use super::survey::Survey;
use crate::count::{counted, grouped};
use crate::error::quoted;
use crate::format::header::Kind;
use crate::format::number::{Match, Number};
use crate::format::rows::{Row, Rows};
use crate::format::{Unreadable, malformed};
use crate::mancala::{self, Ratio, Scientific};
use crate::progress::Progress;

/// How many of the first terms are searched for a wrong offset. Too few would fit by chance.
const SHIFT_TERMS: std::ops::RangeInclusive<usize> = 5..=64;

/// Some numbers of one kind, and the first of them.
#[derive(Default)]
struct Finding {
    count: u64,
    first: String,
}

impl Finding {
    fn note(&mut self, describe: impl FnOnce() -> String) {
        if self.count == 0 {
            self.first = describe();
        }
        self.count += 1;
    }
}

#[derive(Default)]
struct Tally {
    terms: u64,
    wrong: Finding,
    rounded: Finding,
    /// Ratios and errors with fewer digits than we write. That is no fault.
    shortened: u64,
}

pub(crate) struct Comparison<'a> {
    /// Reads the file from its start.
    pub open: &'a dyn Fn() -> Result<Rows<'a>, Unreadable>,
    pub survey: Survey,
    pub progress: &'a dyn Progress,
}

impl Comparison<'_> {
    pub fn verdict(mut self, subject: &Subject) -> Result<Verdict, Unreadable> {
        let (name, offset) = (subject.name(), subject.offset());
        if self.survey.kind == Kind::List {
            self.survey.first = offset;
        }
        let first = self.survey.first;
        if first < offset {
            let line =
                format!("differs: it starts at index {first}, but {name} starts at {offset}");
            return Ok(Verdict::differs(line).and(self.slip(subject)?));
        }
        let Tally {
            terms,
            wrong,
            rounded,
            shortened,
        } = self.tally(subject, 0, false)?;
        let last = self
            .survey
            .samples
            .last()
            .map_or(self.survey.last(), |&k| k.into());
        let compared = match subject {
            Subject::Grid { left, width, .. } => {
                format!(
                    "{}, x = {left}..{}, y = {first}..{last}",
                    counted(terms, "value"),
                    left + width - 1
                )
            }
            _ => format!("{}, indices {first}..{last}", counted(terms, "term")),
        };
        let rounding = (rounded.count > 0).then(|| {
            format!(
                "{} rounded, as by a spreadsheet, first at {}",
                counted(rounded.count, "value"),
                rounded.first
            )
        });
        if wrong.count > 0 {
            let summary = format!(
                "differs from {name}: {} wrong in {compared}",
                counted(wrong.count, "number")
            );
            let verdict = Verdict::differs(summary).and([format!("first at {}", wrong.first)]);
            let as_list = (self.survey.kind == Kind::List).then(|| {
                "it was read as a list of terms, having no indices and no known header".into()
            });
            return Ok(verdict.and(rounding).and(self.slip(subject)?.or(as_list)));
        }
        if rounding.is_some() {
            let summary = format!("differs from {name} by rounding alone, in {compared}");
            let remedy = "import such columns as text to keep their digits".into();
            return Ok(Verdict::differs(summary).and(rounding).and([remedy]));
        }
        let late = (first > offset)
            .then(|| format!("it starts at index {first}; a whole file starts at {offset}"));
        let short = (shortened > 0).then(|| {
            format!(
                "ratios and errors: {} rounded, and right as far as they go",
                grouped(shortened)
            )
        });
        Ok(Verdict::agrees(format!("agrees with {name}: {compared}"))
            .and(late)
            .and(short))
    }

    /// Compares row i with the true values at index i + `shift`.
    fn tally(
        &self,
        subject: &Subject,
        shift: i128,
        stop_at_fault: bool,
    ) -> Result<Tally, Unreadable> {
        let Survey {
            kind,
            first,
            count,
            ref samples,
        } = self.survey;
        let indices = (first..=self.survey.last()).chain(samples.iter().map(|&k| k.into()));
        let dense = subject.values(first + shift, self.survey.last() + shift)?;
        let mut truths = dense.chain(samples.iter().flat_map(|&k| mancala::f(k)));
        let (mut rows, mut tally) = ((self.open)()?, Tally::default());
        self.progress.begin("comparing", count);
        for index in indices {
            let Some(row) = rows.next()? else {
                malformed!("it changed while it was read; check it again");
            };
            let cells = match kind {
                Kind::List => 0..1,
                Kind::Grid { .. } => 1..row.len(),
                _ => 1..2,
            };
            for (cell, truth) in cells.zip(&mut truths) {
                let describe = || {
                    let place = match kind {
                        Kind::Grid { left, .. } => {
                            format!("x = {}, y = {index}", left as usize + cell - 1)
                        }
                        _ => format!("index {index}"),
                    };
                    format!(
                        "line {}, {place}: found {}, expected {truth}",
                        row.line,
                        shown(row.cell(cell))
                    )
                };
                tally.terms += 1;
                match judge(&row, cell, truth)? {
                    Match::Exact => {}
                    Match::Rounded => tally.rounded.note(describe),
                    Match::Wrong => tally.wrong.note(describe),
                }
                if let (
                    Kind::Pi {
                        has_ratio,
                        has_error,
                    },
                    0,
                ) = (kind, shift)
                {
                    judge_reals(
                        &row,
                        Ratio::new(index as u64, truth),
                        [has_ratio, has_error],
                        &mut tally,
                    )?;
                }
            }
            if stop_at_fault && tally.wrong.count > 0 {
                break;
            }
            if index % 256 == 0 {
                self.progress.advance(256);
            }
        }
        Ok(tally)
    }

    /// The usual slip, if any, that explains the whole file.
    fn slip(&self, subject: &Subject) -> Result<Option<String>, Unreadable> {
        let explains = |subject: &Subject, shift| {
            Ok::<_, Unreadable>(self.tally(subject, shift, true)?.wrong.count == 0)
        };
        if let Some((mirrored, slip)) = subject.mirrored()
            && self.survey.first >= subject.offset()
            && explains(&mirrored, 0)?
        {
            return Ok(Some(format!("the values are right, but {slip}")));
        }
        for shift in self.likely_shifts(subject)? {
            if explains(subject, shift)? {
                let (first, sign) = (self.survey.first, if shift < 0 { '-' } else { '+' });
                return Ok(Some(format!(
                    "the terms are right, but at a shifted offset: term n holds a(n{sign}{}), so the first index should be {}, not {first}",
                    shift.abs(),
                    first + shift
                )));
            }
        }
        Ok(None)
    }

    /// The shifts that suit the first few terms, nearest first.
    fn likely_shifts(&self, subject: &Subject) -> Result<Vec<i128>, Unreadable> {
        let Survey {
            kind,
            first,
            ref samples,
            ..
        } = self.survey;
        let (mut rows, mut found) = ((self.open)()?, Vec::new());
        while let Some(row) = rows.next()?.filter(|_| found.len() < *SHIFT_TERMS.end()) {
            found.push(row.number(usize::from(kind != Kind::List), Number::whole)?);
        }
        if !SHIFT_TERMS.contains(&found.len())
            || matches!(kind, Kind::Grid { .. })
            || !samples.is_empty()
        {
            return Ok(Vec::new());
        }
        let low = (first - MOST_SHIFT).max(subject.offset());
        let count = 2 * MOST_SHIFT as usize + found.len();
        let truths: Vec<_> = subject
            .values(low, low + count as i128 - 1)?
            .take(count)
            .collect();
        let suits = |truths: &[u128]| {
            found
                .iter()
                .zip(truths)
                .all(|(n, &t)| n.against_whole(t) != Match::Wrong)
        };
        let starts = (low..)
            .zip(truths.windows(found.len()))
            .filter(|(_, truths)| suits(truths));
        let mut shifts: Vec<_> = starts
            .map(|(start, _)| start - first)
            .filter(|&shift| shift != 0)
            .collect();
        shifts.sort_by_key(|shift| shift.abs());
        Ok(shifts)
    }
}

fn shown(cell: &str) -> String {
    quoted(cell).trim_matches('\'').into()
}

/// `1.000` may be grouped or have decimals; either reading may be the right one.
fn judge(row: &Row<'_>, cell: usize, truth: u128) -> Result<Match, Unreadable> {
    Ok(
        match row.number(cell, Number::whole)?.against_whole(truth) {
            Match::Wrong => {
                Number::decimal(row.cell(cell)).map_or(Match::Wrong, |n| n.against_whole(truth))
            }
            right => right,
        },
    )
}

/// Compares whichever of the ratio and the error are `present`.
fn judge_reals(
    row: &Row<'_>,
    ratio: Ratio,
    present: [bool; 2],
    tally: &mut Tally,
) -> Result<(), Unreadable> {
    let mut error = Vec::new();
    Scientific(ratio.error()).write(&mut error);
    let columns = [
        ("ratio", ratio.to_string()),
        ("error", String::from_utf8_lossy(&error).into()),
    ];
    let columns = columns
        .into_iter()
        .zip(present)
        .filter_map(|(column, is_present)| is_present.then_some(column));
    for (cell, (name, written)) in (2..).zip(columns) {
        if row.cell(cell) == written {
            continue;
        }
        let truth = match name {
            "ratio" => format!("{ratio:.36}"),
            _ => format!("{:.36}", ratio.error()),
        };
        let found = row.number(cell, Number::decimal)?;
        let ours = Number::decimal(&written).zip(Number::decimal(&truth));
        match ours.map_or(Match::Wrong, |(written, truth)| {
            found.against_real(written, truth)
        }) {
            Match::Exact => {}
            Match::Rounded => tally.shortened += 1,
            Match::Wrong => tally.wrong.note(|| {
                let found = shown(row.cell(cell));
                format!(
                    "line {}, index {}: found the {name} {found}, expected {written}",
                    row.line,
                    ratio.k()
                )
            }),
        }
    }
    Ok(())
}
