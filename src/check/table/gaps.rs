//! What a table leaves out: which gaps are faults, and which are its shape.

use super::subject::Subject;
use super::survey::{Run, Span, Survey};
use crate::check::Fault;
use crate::count::{counted, grouped};
use crate::mancala::next_sample;
use crate::oeis::Sequence;
use crate::read::claims::Place;

/// How the rows of a table may stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    /// As in a b-file: every index, once and in turn.
    Consecutive,
    /// In any order, and with the gaps that suit the subject.
    Free,
    /// The same for a table with the header of `pi`, which may end in samples.
    Sampled,
}

fn at(index: i64) -> Place {
    Place { index, across: 0 }
}

/// The first place that is missing, repeated or out of order, if that is a fault.
pub(super) fn first_fault(subject: &Subject, survey: &Survey, order: Order) -> Option<Fault> {
    let fault = |place, line, what: String| {
        let mut fault = subject.fault(place, line, "");
        fault.message = if line > 0 { format!("line {line}: {what}") } else { what };
        fault
    };
    let repeat = survey.repeat.map(|(place, line)| {
        fault(place, line, format!("{} is repeated", subject.fault(place, 0, "").message))
    });
    let gap = |pair: &[Run]| {
        let (previous, next) = (pair[0].last, pair[1].first);
        let what = match next - previous {
            2 => format!("index {} is", previous + 1),
            _ => format!("indices {} to {} are", previous + 1, next - 1),
        };
        fault(at(previous + 1), pair[1].line, format!("{what} missing: {next} follows {previous}"))
    };
    let (runs, first_gap) = (&survey.runs, survey.runs.windows(2).next().map(gap));
    let is_consecutive = 2 * (runs.len() as u64 - 1) < survey.places;
    match subject {
        Subject::Grid { .. } => {
            let (rows, width) = (
                runs[runs.len() - 1].last - runs[0].first + 1,
                survey.across.1 - survey.across.0 + 1,
            );
            let is_scattered =
                order == Order::Free && 5 * survey.places < 2 * rows as u64 * u64::from(width);
            let hole = hole(&survey.spans).map(|(place, line)| {
                fault(
                    place,
                    line,
                    format!("the value at {} is missing", subject.fault(place, 0, "").message),
                )
            });
            repeat.or(first_gap.or(hole).filter(|_| !is_scattered))
        }
        Subject::Terms(Sequence::Places(..)) if order != Order::Consecutive => repeat,
        Subject::Terms(Sequence::Ones) if order == Order::Sampled => repeat
            .filter(|_| is_consecutive && survey.places >= 5)
            .or(lost_row(survey, is_consecutive).map(|i| gap(&runs[i..i + 2]))),
        Subject::Terms(Sequence::Ones) if order == Order::Free && !is_consecutive => None,
        Subject::Terms(_) => {
            let late = |(place, line, before): (Place, _, Place)| {
                fault(
                    place,
                    line,
                    format!(
                        "index {} is repeated or out of order: it follows {}",
                        place.index, before.index
                    ),
                )
            };
            [survey.disorder.map(late), repeat, first_gap]
                .into_iter()
                .flatten()
                .min_by_key(|fault| fault.line)
        }
    }
}

/// The run after which a table of f(k) has lost rows: consecutive rows stand on both sides
/// of the gap. A last row, or the samples of `pi --to`, may lie anywhere.
fn lost_row(survey: &Survey, is_consecutive: bool) -> Option<usize> {
    let runs = &survey.runs;
    let later = || runs[1..].iter().flat_map(|run| run.first..=run.last);
    let last = runs[runs.len() - 1].last;
    let ladder = std::iter::successors(Some(runs[0].last), |&k| {
        (0 < k && k < last).then(|| last.min(next_sample(k as u64) as i64))
    });
    if later().eq(ladder.skip(1)) {
        return None;
    }
    runs.windows(2).position(|pair| {
        let (before, gap, after) = (pair[0].len(), pair[1].first - pair[0].last - 1, pair[1].len());
        let is_sample = survey.first_sample.is_some_and(|first| pair[1].first >= first);
        let is_near = (after > 1 && gap / 100 <= before + after) || before / 20 >= gap;
        !is_sample && pair[1].first < last && is_near && (is_consecutive || before >= 10)
    })
}

/// A cell that a grid lacks: inside a row, in a row that is shorter than both its neighbours, or
/// in one of a few short rows. Rows that taper are a ragged table.
fn hole(spans: &[Span]) -> Option<(Place, u64)> {
    let lacks = |span: &Span, (first, last): (u32, u32)| {
        let across = span
            .hole
            .or((first < span.across.0).then_some(first))
            .or((span.across.1 < last).then_some(span.across.1 + 1))?;
        Some((Place { index: span.index, across }, span.line))
    };
    let inside = spans.iter().find_map(|span| lacks(span, span.across));
    let shared = |p: &Span, q: &Span| (p.across.0.max(q.across.0), p.across.1.min(q.across.1));
    let dip = || spans.windows(3).find_map(|three| lacks(&three[1], shared(&three[0], &three[2])));
    let widest = spans.iter().map(|span| span.across).max_by_key(|(first, last)| last - first)?;
    let short: Vec<_> = spans.iter().filter(|span| span.across != widest).collect();
    let tapers = short.len() > 1 && short.windows(2).all(|pair| pair[0].across != pair[1].across);
    let are_few = 3 * short.len() <= spans.len() && !tapers;
    inside.or_else(dip).or_else(|| lacks(short.first().filter(|_| are_few)?, widest))
}

/// How many places there are, and exactly which.
pub(super) fn coverage(subject: &Subject, survey: &Survey) -> String {
    let (runs, count) = (&survey.runs, survey.places);
    let (first, last) = (runs[0].first, runs[runs.len() - 1].last);
    if let Subject::Grid { transposed, .. } = subject {
        let (down, across) =
            (format!("{first}..{last}"), format!("{}..{}", survey.across.0, survey.across.1));
        let (x, y) = if *transposed { (down, across) } else { (across, down) };
        let area = (last - first + 1) as u64 * u64::from(survey.across.1 - survey.across.0 + 1);
        let part = if count < area { format!(" of the {} in", grouped(area)) } else { ",".into() };
        return format!("{}{part} x = {x}, y = {y}", counted(count, "value"));
    }
    let show = |run: &Run| {
        if run.len() == 1 { run.first.to_string() } else { format!("{}..{}", run.first, run.last) }
    };
    let indices = match &runs[..] {
        [_] => format!("{first}..{last}"),
        [earlier @ .., end] if earlier.len() < 4 => {
            format!("{} and {}", Vec::from_iter(earlier.iter().map(show)).join(", "), show(end))
        }
        _ => format!(
            "{} and {} more up to {last}",
            show(&runs[0]),
            grouped(count - runs[0].len() as u64)
        ),
    };
    format!("{}, indices {indices}", counted(count, "term"))
}

/// The columns that a list of losing positions leaves out. It may hold just one side of the
/// diagonal, or just those of a bounded grid.
#[derive(Default)]
pub(super) struct Absent {
    /// Whether it has a position with y < x, and one with y > x.
    sides: [bool; 2],
    /// Its greatest x, y and x + y.
    reach: [u128; 3],
    /// The first absent positions on each side of the diagonal, and on it.
    lacked: [Vec<(u128, u128, u64)>; 3],
}

impl Absent {
    pub fn present(&mut self, x: u128, y: u128) {
        self.sides = [self.sides[0] || y < x, self.sides[1] || y > x];
        self.reach = [x, self.reach[1].max(y), self.reach[2].max(x + y)];
    }

    /// `line` is that of the next position.
    pub fn absent(&mut self, x: u128, y: u128, line: u64) {
        /// Enough to find one inside any bound that the present ones set.
        const KEPT: usize = 1 << 16;
        let side = &mut self.lacked[if y == x { 2 } else { usize::from(y > x) }];
        if side.len() < KEPT || y <= self.reach[1] && side.len() < 2 * KEPT {
            side.push((x, y, line));
        }
    }

    /// Which positions it holds if not all, and the first that it should have and lacks.
    pub fn judge(&self, subject: &Subject) -> (Option<String>, Option<Fault>) {
        let is_due = |side: &usize| *side == 2 || self.sides[*side] || !self.sides[1 - side];
        let mut due: Vec<_> =
            (0..3).filter(is_due).flat_map(|side| self.lacked[side].clone()).collect();
        due.sort_unstable();
        let [last_x, last_y, sum] = self.reach;
        let is_inside = |&&(x, y, _): &&(u128, u128, u64)| y <= last_y && x + y <= sum;
        let is_bounded = due.len() > 1 || last_y <= last_x;
        let lacking = due.iter().find(is_inside).or(due.first().filter(|_| !is_bounded));
        let fault = lacking.map(|&(x, y, line)| Fault {
            expected: Some(y.to_string()),
            message: format!("line {line}: index {x} is missing, the position ({x},{y})")
                .replace("line 0: ", ""),
            ..subject.fault(at(x as i64), line, "")
        });
        let half = (0..2).find(|side| !is_due(side) && !self.lacked[*side].is_empty());
        let bounds = [
            half.map(|side| ["x <= y", "x >= y"][side].into()),
            (!due.is_empty()).then(|| format!("y <= {last_y}")),
            due.iter().any(|&(_, y, _)| y <= last_y).then(|| format!("x + y <= {sum}")),
        ];
        let bounds = Vec::from_iter(bounds.into_iter().flatten()).join(", ");
        (
            Some(format!("it holds the positions with {bounds}"))
                .filter(|_| !bounds.is_empty() && fault.is_none()),
            fault,
        )
    }
}
