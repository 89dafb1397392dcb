//! Chooses among the readings of a file, by how well each fits the true values.

use std::cmp::Reverse;

use super::compare::{Comparison, Tally};
use super::judgement::{Judged, is_near, judge};
use super::readings::Reading;
use super::subject::Subject;
use super::survey::{Claims, hold};
use crate::check::Allowance;
use crate::check::allowance::TRIFLE;
use crate::nimhof::{Grid, RowTiles, Size};
use crate::read::claims::{Layout, Place, Reader};
use crate::read::syntax::Syntax;
use crate::read::{Source, Unreadable, malformed};

/// The numbers that a reading must have to displace the likeliest one.
const FEWEST_CLAIMS: u64 = 4;
/// The side of the grid in which an array's window is looked for, as it records none.
const SEARCHED_SIDE: u32 = 2048;

pub(super) struct Chooser<'a> {
    pub source: Source<'a>,
    pub allowance: &'a Allowance<'a>,
}

impl Chooser<'_> {
    /// The verdict in the reading that suits the file best.
    pub fn choose(&self, readings: Vec<Reading>) -> Result<Judged, Unreadable> {
        let sure = readings.iter().position(|reading| reading.is_sure);
        let (mut trials, mut is_legible) = (Vec::new(), false);
        for (i, reading) in readings.iter().enumerate().filter(|_| readings.len() > 1) {
            // Only a good fit displaces the layout that the file plainly has.
            let is_enough = |tally: &Tally| {
                sure.is_none_or(|sure| sure == i)
                    || (tally.compared >= FEWEST_CLAIMS && 5 * tally.wrong <= tally.compared)
            };
            let trial = self.try_out(reading);
            is_legible |= trial.as_ref().is_some_and(|tally| tally.compared >= 4 * FEWEST_CLAIMS);
            trials.extend(
                trial
                    .filter(|tally| is_near(reading, tally) && is_enough(tally))
                    .map(|tally| (i, tally)),
            );
        }
        trials.sort_by_key(|(i, tally)| {
            (1000 * tally.wrong / tally.compared, Some(*i) != sure, Reverse(tally.compared))
        });

        let most = trials.iter().map(|(_, tally)| tally.compared).max().unwrap_or(0);
        let (mut best, mut fault, mut tried) = (None::<Judged>, None, Vec::<&Reading>::new());
        for (i, trial) in &trials {
            let reading = &readings[*i];
            let is_same = |other: &&Reading| {
                (&other.layout, &other.subject) == (&reading.layout, &reading.subject)
            };
            if best.as_ref().is_some_and(|best| best.verdict.wrong <= trial.wrong)
                || tried.iter().any(is_same)
            {
                continue;
            }
            match self.judge(reading) {
                Ok(judged) => {
                    tried.push(reading);
                    best =
                        best.into_iter().chain([judged]).min_by_key(|judged| judged.verdict.wrong);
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
        let list = readings.iter().find(|reading| matches!(reading.layout, Layout::List { .. }));
        match window.as_ref().or(list).or(readings.first()).map(|reading| self.judge(reading)) {
            Some(Ok(judged)) if judged.is_borne_out => Ok(judged),
            Some(Err(fault)) if !is_legible => Err(fault),
            _ if readings.first().is_some_and(|reading| reading.sample.syntax == Syntax::Npy) => {
                malformed!(
                    "the array comes near no window in the first {SEARCHED_SIDE} rows and columns; check the name given with --as, or give a far window as CSV"
                )
            }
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
                if held.len() < 10_000 { Ok(()) } else { malformed!("enough") }
            })
        });
        let (mut claims, allowance) =
            (Claims::Held(held), &Allowance::new(self.allowance.reserve, &()));
        let survey = &claims.survey(allowance).ok().filter(|survey| survey.places > 0)?;
        // Any b-file of n by n would pass for the column x = 0.
        let is_sliver =
            matches!(reading.layout, Layout::Matrix { .. }) && survey.across.0 == survey.across.1;
        if is_sliver && !reading.is_sure && reading.sample.syntax != Syntax::Npy {
            return None;
        }
        let work = reading.subject.plan(survey, 0).ok().filter(|plan| plan.work < TRIFLE)?.work;
        self.allowance.spend(work, survey.claims).ok()?;
        Comparison { claims: &claims, survey, allowance }.tally(&reading.subject, 0, false).ok()
    }

    /// The reading of an array as the first window in which the grid has its first rows.
    fn locate(&self, reading: &Reading) -> Option<Reading> {
        let (Subject::Grid { game, transposed: false }, Syntax::Npy) =
            (&reading.subject, reading.sample.syntax)
        else {
            return None;
        };
        let rows = reading
            .sample
            .rows
            .iter()
            .map(|row| row.filled().map(|(_, cell)| cell.parse().ok()).collect());
        let rows: Vec<Vec<u32>> = rows.collect::<Option<_>>()?;
        let (width, size) = (rows.first()?.len(), Size::square(SEARCHED_SIDE).ok()?);
        self.allowance.spend(RowTiles::cpu_nanos(game, size), 0).ok()?;
        (self.allowance.reserve)(RowTiles::peak_bytes(game, size) + 4 * size.area()).ok()?;
        let grid = Grid::try_compute(game, size).ok()?;
        let grid: Vec<_> = grid.rows().collect();
        let mut corners = (0..grid.len())
            .flat_map(|y| (0..(grid.len() + 1).saturating_sub(width)).map(move |x| (x, y)));
        let (x, y) = corners.find(|&(x, y)| {
            rows.iter().zip(&grid[y..]).all(|(row, cells)| cells[x..].starts_with(row))
                && y + rows.len() <= grid.len()
        })?;
        let layout = Layout::Matrix {
            top: false,
            left: false,
            corner: Place { index: y as i64, across: x as u32 },
        };
        Some(Reading {
            layout,
            name: "a window without labels, found by its values".into(),
            ..reading.clone()
        })
    }

    fn judge(&self, reading: &Reading) -> Result<Judged, Unreadable> {
        judge(reading, self.source, self.allowance)
    }
}
