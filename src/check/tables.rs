//! Checks a file of numbers: finds how it is to be read, compares it, and explains a slip.

use std::cmp::Reverse;
use std::io::Read;

use super::allowance::TRIFLE;
use super::compare::{Comparison, Tally, judge_whole};
use super::gaps::{self, Order};
use super::identity::Claimant;
use super::readings::{Reading, Readings, Sample};
use super::subject::Subject;
use super::survey::{Claims, Survey, hold};
use super::{Allowance, Verdict};
use crate::count::{counted, grouped};
use crate::format::Column;
use crate::nimhof::{Grid, RowTiles, Size};
use crate::oeis::Sequence;
use crate::read::claims::{Layout, Place, Reader};
use crate::read::head::{self, Head};
use crate::read::header::Header;
use crate::read::number::Match;
use crate::read::rows::Syntax;
use crate::read::{Source, Unreadable, array, entry, malformed};

/// The farthest that a wrong offset is looked for, and in how many terms. Too few would fit by chance.
const MOST_SHIFT: i64 = 10;
const SHIFT_TERMS: std::ops::RangeInclusive<usize> = 5..=64;
/// The numbers that a reading must have to displace the likeliest one.
const FEWEST_CLAIMS: u64 = 4;
/// The side of the grid in which an array's window is looked for, as it records none.
const SEARCHED_SIDE: u32 = 2048;

pub(crate) fn check(
    source: Source<'_>,
    claimant: &Claimant<'_>,
    allowance: &Allowance<'_>,
) -> Result<Verdict, Unreadable> {
    let mut start = Vec::new();
    source
        .reread()
        .take(array::MAGIC.len() as u64)
        .read_to_end(&mut start)?;
    let head = if start == array::MAGIC {
        None
    } else {
        Some(head::read(source)?)
    };
    if let Some(Head::Entries) = head {
        return check_entry(source, claimant, allowance);
    }
    let content = matches!(head, Some(Head::Named(Header::Pi(_), ..))).then_some(Sequence::Ones);
    let sequence = &claimant.identify(content)?;
    let mut readings = Readings {
        sequence,
        hints: claimant.hints(sequence),
        found: Vec::new(),
    };
    let mut doubtful = None;
    match head {
        Some(Head::Named(header, syntax, row)) => {
            readings.add_named(&Sample::take(source, syntax, row.line + 1)?, header, &row)?
        }
        Some(Head::Unnamed {
            line,
            syntaxes,
            above,
        }) => {
            doubtful = above;
            syntaxes.into_iter().try_for_each(|syntax| {
                readings.add_unnamed(&Sample::take(source, syntax, line)?)
            })?;
        }
        _ => readings.add_array(source)?,
    }
    let judged = Judge { source, allowance }.choose(readings.found)?;
    match doubtful {
        // The line above could be the one row that is lacking.
        Some((line, text)) if judged.lacks_first_term => Err(head::not_a_title(line, &text)),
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
    let sequence = &match (
        &known[..],
        entries.first().and_then(|entry| entry.number.as_ref()),
    ) {
        ([only], _) => claimant.identify(Some(only.clone()))?,
        ([], Some(number)) if count == 1 => claimant.identify(None).or_else(|_| number.parse())?,
        _ => claimant.identify(None)?,
    };
    let own = entries
        .iter()
        .find(|entry| of(entry).as_ref() == Some(sequence));
    let Some(entry) = own.or(entries.first().filter(|_| count == 1)) else {
        malformed!("it has no terms of the entry {sequence}; name one that it has with --as");
    };
    let text = "\n".repeat(entry.line as usize - 1) + &entry.terms;
    let source: Source<'_> = &text;
    let mut readings = Readings {
        sequence,
        hints: claimant.hints(sequence),
        found: Vec::new(),
    };
    let name = format!(
        "the terms of the entry {}",
        entry.number.as_deref().unwrap_or("that it shows")
    );
    let offset = entry.offset.map(|offset| offset.clamp(-(1 << 60), 1 << 60));
    readings.add_list(
        &Sample::take(source, Syntax::Free { is_latex: false }, 1)?,
        offset,
        true,
        &name,
    );
    readings.found.truncate(1);
    Ok(Judge { source, allowance }.choose(readings.found)?.verdict)
}

struct Judge<'a> {
    source: Source<'a>,
    allowance: &'a Allowance<'a>,
}

struct Judged {
    verdict: Verdict,
    /// Whether the numbers or a slip bear the reading out.
    is_borne_out: bool,
    lacks_first_term: bool,
}

/// Whether a reading is right often enough to be the one that is meant. After a term that is left
/// out of a list, all are wrong.
fn is_near(reading: &Reading, tally: &Tally) -> bool {
    let is_list = matches!(reading.layout, Layout::List { .. });
    tally.compared > 0 && (2 * tally.wrong < tally.compared || is_list && tally.lead >= 10)
}

impl Judge<'_> {
    /// The verdict in the reading that suits the file best.
    fn choose(&self, mut readings: Vec<Reading>) -> Result<Judged, Unreadable> {
        let sure = readings.iter().position(|reading| reading.is_sure);
        let mut trials = Vec::new();
        for (i, reading) in readings.iter().enumerate().filter(|_| readings.len() > 1) {
            // Only a good fit displaces the layout that the file plainly has.
            let is_enough = |tally: &Tally| {
                sure.is_none_or(|sure| sure == i)
                    || (tally.compared >= FEWEST_CLAIMS && 5 * tally.wrong <= tally.compared)
            };
            trials.extend(
                self.try_out(reading)
                    .filter(|tally| is_near(reading, tally) && is_enough(tally))
                    .map(|tally| (i, tally)),
            );
        }
        trials.sort_by_key(|(i, tally)| {
            (
                1000 * tally.wrong / tally.compared,
                Some(*i) != sure,
                Reverse(tally.compared),
            )
        });

        let most = trials
            .iter()
            .map(|(_, tally)| tally.compared)
            .max()
            .unwrap_or(0);
        let (mut best, mut fault, mut tried) = (None::<Judged>, None, Vec::<&Reading>::new());
        for (i, trial) in &trials {
            let reading = &readings[*i];
            let is_same = |other: &&Reading| {
                (&other.layout, &other.subject) == (&reading.layout, &reading.subject)
            };
            if best
                .as_ref()
                .is_some_and(|best| best.verdict.wrong <= trial.wrong)
                || tried.iter().any(is_same)
            {
                continue;
            }
            match self.judge(reading) {
                Ok(judged) => {
                    tried.push(reading);
                    best = best
                        .into_iter()
                        .chain([judged])
                        .min_by_key(|judged| judged.verdict.wrong);
                }
                Err(error) if Some(*i) == sure && best.is_none() && trial.compared >= most => {
                    return Err(error);
                }
                Err(error) => drop(fault.get_or_insert(error)),
            }
        }
        if let Some(result) = best.map(Ok).or(fault.map(Err)) {
            return result;
        }

        // None comes near.
        if let Some(sure) = sure {
            return self.judge(&readings[sure]);
        }
        let window = readings.first().and_then(|reading| self.locate(reading));
        readings.sort_by_key(|reading| !matches!(reading.layout, Layout::List { .. }));
        match window
            .as_ref()
            .or(readings.first())
            .map(|reading| self.judge(reading))
        {
            Some(Ok(judged)) if judged.is_borne_out => Ok(judged),
            Some(Err(fault)) => Err(fault),
            _ => malformed!(
                "its layout is not understood: no way of reading its rows comes near the true values; check the name given with --as, or add a header such as n,a or x,y,value"
            ),
        }
    }

    /// Compares the first rows, as far as they can be read, if that costs next to nothing.
    fn try_out(&self, reading: &Reading) -> Option<Tally> {
        let (mut reader, mut held) = (Reader::new(&reading.layout), Vec::new());
        let _ = reading.sample.rows.iter().try_for_each(|row| {
            reader.take(row, &mut |claim| {
                held.push(hold(claim));
                if held.len() < 10_000 {
                    Ok(())
                } else {
                    malformed!("enough")
                }
            })
        });
        let (mut claims, allowance) = (
            Claims::Held(held),
            &Allowance::new(self.allowance.reserve, &()),
        );
        let survey = &claims
            .survey(allowance)
            .ok()
            .filter(|survey| survey.places > 0)?;
        let work = reading
            .subject
            .plan(survey, 0)
            .ok()
            .filter(|plan| plan.work < TRIFLE)?
            .work;
        self.allowance.spend(work, survey.claims).ok()?;
        Comparison {
            claims: &claims,
            survey,
            allowance,
        }
        .tally(&reading.subject, 0, false)
        .ok()
    }

    /// The reading of an array as the first window in which the grid has its first rows.
    fn locate(&self, reading: &Reading) -> Option<Reading> {
        let (
            Subject::Grid {
                game,
                transposed: false,
            },
            Syntax::Npy,
        ) = (&reading.subject, reading.sample.syntax)
        else {
            return None;
        };
        let rows = reading
            .sample
            .rows
            .iter()
            .map(|row| row.cells.iter().map(|cell| cell.parse().ok()).collect());
        let rows: Vec<Vec<u32>> = rows.collect::<Option<_>>()?;
        let (width, size) = (rows.first()?.len(), Size::square(SEARCHED_SIDE).ok()?);
        self.allowance.spend(RowTiles::work(game, size), 0).ok()?;
        (self.allowance.reserve)(RowTiles::estimate(game, size) + 4 * size.area()).ok()?;
        let grid = Grid::try_compute(game, size).ok()?;
        let grid: Vec<_> = grid.rows().collect();
        let mut corners = (0..grid.len())
            .flat_map(|y| (0..(grid.len() + 1).saturating_sub(width)).map(move |x| (x, y)));
        let (x, y) = corners.find(|&(x, y)| {
            rows.iter()
                .zip(&grid[y..])
                .all(|(row, cells)| cells[x..].starts_with(row))
                && y + rows.len() <= grid.len()
        })?;
        let layout = Layout::Matrix {
            top: false,
            left: false,
            corner: Place {
                index: y as i64,
                across: x as u32,
            },
        };
        Some(Reading {
            layout,
            name: "a window without labels, found by its values".into(),
            ..reading.clone()
        })
    }

    fn judge(&self, reading: &Reading) -> Result<Judged, Unreadable> {
        let Reading {
            sample,
            layout,
            subject,
            order,
            ..
        } = reading;
        let mut claims = Claims::Streamed(self.source, sample.syntax, sample.line, layout);
        let survey = &claims.survey(self.allowance)?;
        if survey.places == 0 {
            malformed!("it has a header but nothing to compare; give a file with terms");
        }
        let comparison = Comparison {
            claims: &claims,
            survey,
            allowance: self.allowance,
        };
        let tally = comparison.tally(subject, 0, false)?;
        let (name, covered) = (subject.name(), gaps::coverage(subject, survey));
        let (first, offset) = (survey.runs[0].first, subject.offset());
        let (bounds, absent) = if *order == Order::Consecutive {
            (None, None)
        } else {
            tally.absent.judge(subject)
        };
        let gap = gaps::first_fault(subject, survey, *order).or(absent);
        let slip = if tally.wrong > 0 || first < offset {
            self.slip(&comparison, subject)?
        } else {
            None
        };

        let mut lines = Vec::from_iter(gap.iter().map(|gap| format!("differs: {}", gap.message)));
        let rounding = tally.first_rounded.as_ref().map(|first| {
            format!(
                "{} rounded, as by a spreadsheet, first at {}",
                counted(tally.rounded, "value"),
                first.message
            )
        });
        if first < offset {
            lines.push(format!(
                "differs: it starts at index {first}, but {name} starts at {offset}"
            ));
        } else if let Some(fault) = tally.faults.first() {
            lines.push(format!(
                "differs from {name}: {} wrong in {covered}",
                counted(tally.wrong, "number")
            ));
            lines.extend(
                [format!("first at {}", fault.message)]
                    .into_iter()
                    .chain(rounding),
            );
        } else if let Some(rounding) = rounding {
            let remedy = "import such columns as text to keep their digits".into();
            lines.extend([
                format!("differs from {name} by rounding alone, in {covered}"),
                rounding,
                remedy,
            ]);
        } else if gap.is_some() {
            lines.push(format!("what it has is right for {name}: {covered}"));
        }
        let agrees = lines.is_empty();
        if agrees {
            lines.push(format!("agrees with {name}: {covered}"));
            lines.extend(
                (first > offset).then(|| {
                    format!("it starts at index {first}; a whole file starts at {offset}")
                }),
            );
            lines.extend((tally.shortened > 0).then(|| {
                format!(
                    "ratios and errors: {} rounded, and right as far as they go",
                    grouped(tally.shortened)
                )
            }));
        }
        let is_borne_out = slip.is_some() || is_near(reading, &tally);
        lines.extend(
            slip.into_iter()
                .chain(bounds)
                .chain([format!("it was read as {}", reading.name)]),
        );
        let verdict = Verdict {
            file: String::new(),
            agrees,
            subject: name,
            read_as: reading.name.clone(),
            compared: survey.places,
            covered,
            wrong: tally.wrong,
            rounded: tally.rounded,
            faults: tally
                .faults
                .into_iter()
                .chain(gap)
                .chain(tally.first_rounded)
                .collect(),
            lines,
        };
        Ok(Judged {
            verdict,
            is_borne_out,
            lacks_first_term: first == offset + 1,
        })
    }

    /// The usual slip, if any, that explains the whole file and can be afforded.
    fn slip(
        &self,
        comparison: &Comparison<'_>,
        subject: &Subject,
    ) -> Result<Option<String>, Unreadable> {
        let explains = |subject: &Subject, shift| {
            comparison
                .tally(subject, shift, true)
                .is_ok_and(|tally| tally.wrong == 0)
        };
        let first = comparison.survey.runs[0].first;
        let mirrored = subject.mirrored().filter(|(mirrored, _)| {
            first >= subject.offset() && comparison.survey.places > 1 && explains(mirrored, 0)
        });
        if let Some((_, slip)) = mirrored {
            return Ok(Some(format!("the values are right, but {slip}")));
        }
        let shift = self
            .likely_shifts(comparison, subject)?
            .into_iter()
            .find(|&shift| explains(subject, shift));
        Ok(shift.map(|shift| format!("the terms are right, but at a shifted offset: term n holds a(n{shift:+}), so the first index should be {}, not {first}", first + shift)))
    }

    /// The shifts that suit the first few terms, nearest first.
    fn likely_shifts(
        &self,
        comparison: &Comparison<'_>,
        subject: &Subject,
    ) -> Result<Vec<i64>, Unreadable> {
        let (&[run], Subject::Terms(_)) = (&comparison.survey.runs[..], subject) else {
            return Ok(Vec::new());
        };
        let found = std::cell::RefCell::new(Vec::new());
        let is_short = || found.borrow().len() < *SHIFT_TERMS.end();
        comparison.claims.each(&is_short, &mut |claim| {
            if claim.column == Column::F && is_short() {
                found.borrow_mut().push(claim.text.to_owned());
            }
            Ok(())
        })?;
        let (found, low) = (
            found.into_inner(),
            (run.first - MOST_SHIFT).max(subject.offset()),
        );
        let high = low + 2 * MOST_SHIFT + found.len() as i64 - 1;
        // A wrong file must not take much longer than a right one.
        let most = (subject.plan(comparison.survey, 0)?.work / 2.0).max(TRIFLE / 4.0);
        let plan = subject
            .plan(&Survey::of_range(low, high), 0)
            .ok()
            .filter(|plan| plan.work < most && SHIFT_TERMS.contains(&found.len()));
        let Some(mut truth) = plan
            .as_ref()
            .and_then(|plan| plan.start(self.allowance, comparison.survey.claims).ok())
        else {
            return Ok(Vec::new());
        };
        let truths: Vec<_> = (low..=high)
            .map_while(|index| truth.at(Place { index, across: 0 }).ok())
            .collect();
        let suits = |truths: &[u128]| {
            found
                .iter()
                .zip(truths)
                .all(|(text, &truth)| judge_whole(text, truth) != Match::Wrong)
        };
        let starts = (low..)
            .zip(truths.windows(found.len()))
            .filter(|(_, truths)| suits(truths));
        let mut shifts: Vec<_> = starts
            .map(|(start, _)| start - run.first)
            .filter(|&shift| shift != 0)
            .collect();
        shifts.sort_by_key(|shift| shift.abs());
        Ok(shifts)
    }
}
