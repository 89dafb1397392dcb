//! Compares a b-file, a list or a table with the true values, and recognises the usual slips.

use super::Verdict;
use super::survey::Survey;
use crate::count::{counted, grouped, limit};
use crate::error::quoted;
use crate::format::number::{Match, Number};
use crate::format::rows::{Kind, Row, Rows};
use crate::format::{Unreadable, malformed};
use crate::mancala::{self, Ratio, Scientific};
use crate::nimhof::{Game, RowTiles, Window, Zeros};
use crate::oeis::{Sequence, Terms, game_name};
use crate::progress::Progress;

/// The most steps to spend on a file's f(k): a minute or two.
const MOST_WORK: u128 = 100_000_000_000;
/// The farthest that a wrong offset is looked for, and the terms that must show it.
const MOST_SHIFT: i128 = 10;
const SHIFT_TERMS: std::ops::RangeInclusive<usize> = 5..=64;

/// What a file should hold.
#[derive(Clone)]
pub(crate) enum Subject {
    Sequence(Sequence),
    /// The zeros' y by x.
    Zeros(Game),
    /// Rows of `width` values from x = `left`, by y.
    Grid {
        game: Game,
        left: u32,
        width: u32,
    },
}

type Values = Box<dyn Iterator<Item = u128>>;

impl Subject {
    fn offset(&self) -> i128 {
        match self {
            Self::Sequence(sequence) => sequence.offset().into(),
            _ => 0,
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Sequence(sequence) => sequence.to_string(),
            Self::Zeros(game) => format!("the zeros of {}", game_name(game)),
            Self::Grid { game, .. } => format!("the grid of {}", game_name(game)),
        }
    }

    /// The last index that is checked. Each takes up to a minute or so.
    fn last_index(&self) -> u64 {
        match self {
            Self::Sequence(Sequence::Game(_)) => 1_000_000_000,
            Self::Sequence(_) => 1_000_000_000_000_000,
            Self::Zeros(_) => 100_000_000,
            Self::Grid { left, width, .. } => {
                ((1 << 31) / u64::from(left + width)).min(1_000_000) - 1
            }
        }
    }

    /// The memory that a check takes, once it is known to be within the limits.
    pub fn estimate(&self, survey: &Survey) -> Result<u64, Unreadable> {
        let last = survey
            .samples
            .last()
            .map_or(survey.last(), |&k| k.into())
            .max(1) as u64;
        if last > self.last_index() {
            let (name, most) = (self.name(), limit(self.last_index()));
            malformed!(
                "the index {} is past the limit of {most} for checking {name}; check an earlier part",
                grouped(last)
            );
        }
        let dense =
            u128::from(survey.count) * u128::from(mancala::work(survey.last().max(1) as u64));
        if matches!(self, Self::Sequence(Sequence::Ones)) && dense > MOST_WORK {
            malformed!("so many f(k) so far out would take too long to check; split the file");
        }
        let reach = last + 2 * MOST_SHIFT as u64;
        Ok(match self {
            Self::Sequence(sequence) => Terms::estimate(sequence, reach),
            Self::Zeros(game) => Zeros::estimate(game, reach),
            Self::Grid { game, left, width } => {
                let window = Window::new(*left..=left + width - 1, 0..=last as u32)?;
                RowTiles::estimate(game, window.reach())
            }
        })
    }

    /// The true values for the indices `first..=last`.
    fn values(&self, first: i128, last: i128) -> Result<Values, Unreadable> {
        let (first, last) = (first as u64, last as u64);
        Ok(match self {
            Self::Sequence(sequence) => Box::new(sequence.terms(first..=last)?.flatten()),
            Self::Zeros(game) => Box::new(
                Zeros::new(game, last.max(1))?
                    .skip(first as usize)
                    .map(u128::from),
            ),
            Self::Grid { game, left, width } => {
                let window = Window::new(*left..=left + width - 1, first as u32..=last as u32)?;
                let tiles = RowTiles::new(game, window);
                Box::new(
                    tiles
                        .flat_map(|tile| tile.values().to_vec())
                        .map(u128::from),
                )
            }
        })
    }

    /// The subject with its piles exchanged, and what that slip is called.
    fn mirrored(&self) -> Option<(Self, &'static str)> {
        Some(match *self {
            Self::Sequence(Sequence::Game(ref game)) => (
                Self::Sequence(Sequence::Game(game.transposed())),
                "the antidiagonals are read in the other direction; the OEIS reads T(d,0), T(d-1,1), ..., T(0,d)",
            ),
            Self::Sequence(_) => return None,
            Self::Zeros(ref game) => (Self::Zeros(game.transposed()), "x and y are exchanged"),
            Self::Grid {
                ref game,
                left,
                width,
            } => (
                Self::Grid {
                    game: game.transposed(),
                    left,
                    width,
                },
                "the table is transposed: it has a row for each x",
            ),
        })
    }
}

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
            return Ok(verdict.and(rounding).and(self.slip(subject)?));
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
                if kind == Kind::Pi && row.len() > 2 && shift == 0 {
                    judge_reals(&row, Ratio::new(index as u64, truth), &mut tally)?;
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

fn judge_reals(row: &Row<'_>, ratio: Ratio, tally: &mut Tally) -> Result<(), Unreadable> {
    let mut error = Vec::new();
    Scientific(ratio.error()).write(&mut error);
    let written = [ratio.to_string(), String::from_utf8_lossy(&error).into()];
    for (cell, written) in [2, 3].into_iter().zip(written) {
        if row.cell(cell) == written {
            continue;
        }
        let (name, truth) = match cell {
            2 => ("ratio", format!("{ratio:.36}")),
            _ => ("error", format!("{:.36}", ratio.error())),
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
