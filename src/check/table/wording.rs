//! [`Finding`]s as a [`Verdict`]: its status, its faults and its lines.
//!
//! Scripts read the first line, so it starts with `agrees` or `differs`.

use super::compare::Mismatch;
use super::examination::{Examination, Fit};
use super::findings::{self, Finding};
use super::gaps::positions::Bound;
use super::gaps::{Gap, Missing};
use super::slips::Slip;
use super::subject::Subject;
use super::survey::{Disorder, Occurrence, PlaceRun, Survey};
use crate::check::options::{Strictness, subject_flag, view_flags};
use crate::check::verdict::EXCHANGED;
use crate::check::{Conclusion, Fault, Verdict};
use crate::count::{counted, grouped};
use crate::nimhof::SearchDirection;
use crate::oeis::{Sequence, View};
use crate::read::claim::{BoardQuantity, ClaimPlace, Quantity, Real};
use crate::read::label::GridAxis;

/// The most runs of indices that a verdict lists. More would not fit on a line.
const MAX_NAMED_RUNS: usize = 4;

pub(super) fn verdict(
    examination: &Examination,
    findings: &[Finding],
    strictness: Strictness,
) -> Verdict {
    let Examination { meant, survey, tally, .. } = examination;
    let writer = Writer::of(examination);
    let (faults, remarks): (Vec<_>, Vec<_>) =
        findings.iter().partition(|finding| finding.is_fault(strictness));
    let skipped: Vec<_> = findings
        .iter()
        .filter_map(|finding| {
            if let Finding::Skipped(part) = finding { Some(part.to_string()) } else { None }
        })
        .collect();

    let mut lines = writer.opening(&faults);
    let is_exchange = |finding: &Finding| match finding {
        Finding::Slip(Slip::Mirrored(Subject::Terms(Sequence::Game(_)))) => false,
        other => matches!(other, Finding::ExchangedAxes | Finding::Slip(Slip::Mirrored(_))),
    };
    if findings.iter().any(is_exchange) && !matches!(faults[..], [Finding::ExchangedAxes, ..]) {
        lines[0] += &format!("; {EXCHANGED}");
    }
    // If a file differs, remarks on its late start and its rounded reals would only distract.
    let is_shown = |remark: &&Finding| {
        faults.is_empty() || !matches!(remark, Finding::LateStart(_) | Finding::Abbreviated(_))
    };
    let (notes, remarks): (Vec<_>, Vec<_>) = remarks
        .into_iter()
        .filter(is_shown)
        .partition(|remark| matches!(remark, Finding::LooseForm(_)));
    lines.extend(remarks.into_iter().filter_map(|remark| writer.remark(remark)));

    // The wrong numbers come first among the faults.
    let (wrong, others): (Vec<_>, Vec<_>) =
        faults.iter().partition(|fault| matches!(fault, Finding::Wrong(..)));
    let conclusions = faults.iter().map(|fault| fault.conclusion(strictness));
    let conclusion = conclusions.min().unwrap_or(Conclusion::Agrees);
    let verdict = Verdict {
        subject: meant.subject.name(),
        compared: survey.places,
        covered: writer.coverage(),
        wrong: tally.wrong,
        rounded: tally.rounded,
        faults: wrong
            .into_iter()
            .chain(others)
            .flat_map(|fault| writer.listed_faults(fault))
            .collect(),
        lines,
        ..Verdict::new(conclusion)
    };
    let mut verdict = verdict.with_reading(meant.reading.description.clone(), skipped);
    let notes = notes.into_iter().filter_map(|note| writer.remark(note));
    verdict.lines.extend(notes.map(|note| format!("note: {note}")));
    verdict
}

/// A finding that is a fault, and where it is.
pub(super) fn fault(examination: &Examination, finding: &Finding) -> String {
    Writer::of(examination).listed_faults(finding).swap_remove(0).message
}

/// How a table was read, and how badly that fits. This is the cause of a doubt, and no verdict.
pub(super) fn misfit(examination: &Examination) -> String {
    let Examination { meant, .. } = examination;
    let findings = findings::of(examination);
    let first = findings.iter().find(|finding| finding.is_fault(Strictness::Lenient));
    let first = first.map(|first| format!(" ({})", fault(examination, first)));
    let Fit { numbers, faults, .. } = examination.fit();
    format!(
        "read as {}, it has {} in {} of {}{}",
        meant.reading.description,
        counted(faults.min(numbers), "fault"),
        counted(numbers, "number"),
        meant.subject.name(),
        first.unwrap_or_default()
    )
}

struct Writer<'a> {
    subject: &'a Subject,
    survey: &'a Survey,
}

impl<'a> Writer<'a> {
    fn of(examination: &'a Examination) -> Self {
        Self { subject: &examination.meant.subject, survey: &examination.survey }
    }

    /// The lines that say whether the file agrees, and if not then why.
    fn opening(&self, faults: &[&Finding]) -> Vec<String> {
        let name = self.subject.name();
        let covered = self.coverage();
        if faults.is_empty() {
            return vec![format!("agrees with {name}: {covered}")];
        }
        let mut about_places = Vec::new();
        let mut about_numbers = Vec::new();
        for &fault in faults {
            let first = self.listed_faults(fault).into_iter().next().unwrap_or_default().message;
            match fault {
                Finding::Wrong(count, _) => {
                    about_numbers.push(format!(
                        "differs from {name}: {} wrong in {covered}",
                        counted(*count, "number")
                    ));
                    about_numbers.push(format!("first at {first}"));
                }
                Finding::Rounded(count, _) => {
                    let rounded = format!(
                        "{} rounded, as by a spreadsheet, first at {first}",
                        counted(*count, "value")
                    );
                    if about_numbers.is_empty() {
                        about_numbers
                            .push(format!("differs from {name} by rounding alone, in {covered}"));
                        about_numbers.push(rounded);
                        about_numbers
                            .push("import such columns as text to keep their digits".into());
                    } else {
                        about_numbers.push(rounded);
                    }
                }
                _ if fault.is_fault(Strictness::Lenient) => {
                    about_places.push(format!("differs: {first}"))
                }
                _ => about_places.push(format!("differs: {first}; --strict does not allow that")),
            }
        }
        if faults.iter().any(|fault| matches!(fault, Finding::EarlyStart(_))) {
            // The file's numbers are most likely shifted, and so all wrong.
            about_numbers.clear();
        } else if about_numbers.is_empty() {
            about_numbers.push(format!("what it has is right for {name}: {covered}"));
        }
        [about_places, about_numbers].concat()
    }

    /// The entries of [`Verdict::faults`] for a finding that is a fault. There is at least one.
    fn listed_faults(&self, finding: &Finding) -> Vec<Fault> {
        let fault = match finding {
            Finding::Wrong(_, first) => {
                return first.iter().map(|mismatch| self.mismatch(mismatch)).collect();
            }
            Finding::Rounded(_, first) => self.mismatch(first),
            Finding::Lost(gap) | Finding::Sparse(gap) => self.gap(gap),
            Finding::EarlyStart(at) => {
                let name = self.subject.name();
                let offset = self.subject.offset();
                self.fault_at(
                    *at,
                    format!("it starts at index {}, but {name} starts at {offset}", at.place.index),
                )
            }
            Finding::Repeated(at) => {
                self.fault_at(*at, format!("{}: {} is repeated", at.location, self.place(at.place)))
            }
            Finding::Misplaced(Disorder { at, previous }) => {
                let place = self.place(at.place);
                self.fault_at(
                    *at,
                    format!(
                        "{}: {place} is out of order: it follows {}",
                        at.location, previous.index
                    ),
                )
            }
            Finding::ExchangedAxes => Fault { message: EXCHANGED.into(), ..Fault::default() },
            other => Fault { message: self.remark(other).unwrap_or_default(), ..Fault::default() },
        };
        vec![fault]
    }

    /// The line of a finding that is not a fault, if the finding has a line of its own.
    fn remark(&self, finding: &Finding) -> Option<String> {
        Some(match finding {
            Finding::LateStart(least) => self.late_start(*least),
            Finding::LooseForm(loosenesses) => {
                let ways: Vec<_> = loosenesses.iter().map(ToString::to_string).collect();
                format!(
                    "it is not in the OEIS's own form for a b-file, as it has {}",
                    ways.join(", ")
                )
            }
            Finding::Abbreviated(count) => format!(
                "ratios and errors: {} rounded, and right as far as they go",
                grouped(*count)
            ),
            Finding::Slip(slip) => self.slip(slip),
            Finding::Bounded(bounds) => {
                let conditions: Vec<_> = bounds
                    .iter()
                    .map(|&bound| condition(bound, self.subject.direction()))
                    .collect();
                format!("it holds the positions with {}", conditions.join(", "))
            }
            _ => return None,
        })
    }

    fn late_start(&self, least: ClaimPlace) -> String {
        match self.subject {
            Subject::Grid { rows, .. } if least.row == 0 => {
                format!(
                    "it starts at {} = {}; a whole grid starts at 0",
                    rows.other().letter(),
                    least.index
                )
            }
            Subject::Grid { .. } => {
                format!("it starts at index {}; a whole file starts at 0", least.row)
            }
            terms => format!(
                "it starts at index {}; a whole file starts at {}",
                least.index,
                terms.offset()
            ),
        }
    }

    fn slip(&self, slip: &Slip) -> String {
        let first = self.survey.runs[0].first;
        match slip {
            Slip::Mirrored(Subject::Terms(Sequence::Game(_))) => "the values are right, but the antidiagonals are read in the other direction; the OEIS reads T(d,0), T(d-1,1), ..., T(0,d)".into(),
            Slip::Mirrored(Subject::Grid { .. }) => "the values are right, but the table is transposed: x and y are exchanged".into(),
            Slip::Mirrored(Subject::Terms(other)) if other.entry().is_some() => {
                format!("the values are right, but x and y are exchanged, as in {other}")
            }
            Slip::Mirrored(_) => "the values are right, but x and y are exchanged".into(),
            Slip::Other(other) => {
                let options = match (other.entry(), other.as_view()) {
                    (None, Some((_, View::Antidiagonals))) => "no view".into(),
                    (None, Some((_, view))) => view_flags(view),
                    _ => subject_flag(other),
                };
                format!("these are the terms of {other}; to check them as that, use {options}")
            }
            Slip::Offset { shift } => format!(
                "the terms are right, but at a shifted offset: term n holds a(n{shift:+}), so the first index should be {}, not {first}",
                first + shift
            ),
        }
    }

    fn mismatch(&self, mismatch: &Mismatch) -> Fault {
        let Mismatch { at, quantity, found, expected } = mismatch.clone();
        let what = quantity_name(quantity);
        let part = match quantity {
            Quantity::Board(BoardQuantity::Hole(hole)) => format!(", hole {hole}"),
            Quantity::Board(BoardQuantity::Beyond(hole)) => format!(", past hole {hole}"),
            _ => String::new(),
        };
        let message = format!(
            "{}, {}{part}: found {what}{found}, expected {expected}",
            at.location,
            self.place(at.place)
        );
        Fault { found: Some(found), expected: Some(expected), ..self.fault_at(at, message) }
    }

    fn gap(&self, gap: &Gap) -> Fault {
        let Gap { first, missing, location, .. } = *gap;
        let range = |one: &str, many: &str, first: i64, next: i64| {
            let which = if next == first + 1 {
                format!("{one} {first} is")
            } else {
                format!("{many} {first} to {} are", next - 1)
            };
            format!("{which} missing: {next} follows {}", first - 1)
        };
        let what = match missing {
            Missing::Terms { next } => range("index", "indices", first.index, next),
            Missing::Rows { next } => range("the row", "the rows", first.row.into(), next.into()),
            Missing::Cell => format!("the value at {} is missing", self.place(first)),
            Missing::Position { y } => {
                let (x, y) = self.subject.direction().orient((first.index as u128, y));
                format!("index {} is missing, the position ({x},{y})", first.index)
            }
        };
        let expected =
            if let Missing::Position { y } = missing { Some(y.to_string()) } else { None };
        Fault {
            expected,
            ..self.fault_at(Occurrence { place: first, location }, format!("{location}: {what}"))
        }
    }

    fn fault_at(&self, at: Occurrence, message: String) -> Fault {
        let cell = self.subject.cell(at.place);
        Fault {
            line: at.location.line(),
            index: cell.is_none().then(|| at.place.index.to_string()),
            x: cell.map(|(x, _)| x),
            y: cell.map(|(_, y)| y),
            message,
            ..Fault::default()
        }
    }

    fn place(&self, place: ClaimPlace) -> String {
        match self.subject.cell(place) {
            Some((x, y)) => format!("x = {x}, y = {y}"),
            None if *self.subject == Subject::Boards => format!("the board of {}", place.index),
            None => format!("index {}", place.index),
        }
    }

    /// The words that say how many places the table has, and which.
    fn coverage(&self) -> String {
        let Survey { runs, places, .. } = self.survey;
        let (first, last) = self.survey.indices().into_inner();
        if let Subject::Grid { rows, .. } = self.subject {
            let down = format!("{}..{}", self.survey.rows().start(), self.survey.rows().end());
            let across = format!("{first}..{last}");
            let (x, y) = if *rows == GridAxis::X { (down, across) } else { (across, down) };
            let area = self.survey.area();
            let part =
                if *places < area { format!(" of the {} in", grouped(area)) } else { ",".into() };
            return format!("{}{part} x = {x}, y = {y}", counted(*places, "value"));
        }
        let named = |run: &PlaceRun| {
            if run.len() == 1 {
                run.first.to_string()
            } else {
                format!("{}..{}", run.first, run.last)
            }
        };
        let indices = match &runs[..] {
            [_] => format!("{first}..{last}"),
            [earlier @ .., end] if runs.len() <= MAX_NAMED_RUNS => {
                format!(
                    "{} and {}",
                    Vec::from_iter(earlier.iter().map(named)).join(", "),
                    named(end)
                )
            }
            _ => format!(
                "{} and {} more up to {last}",
                named(&runs[0]),
                grouped(places - runs[0].len())
            ),
        };
        if *self.subject == Subject::Boards {
            return format!("{}, of {indices} stones", counted(*places, "board"));
        }
        format!("{}, indices {indices}", counted(*places, "term"))
    }
}

/// The words before a wrong number that name its quantity. There are none for a term or a cell.
fn quantity_name(quantity: Quantity) -> &'static str {
    match quantity {
        Quantity::Real(Real::Ratio) => "the ratio ",
        Quantity::Real(Real::Error) => "the error ",
        Quantity::Real(Real::Residual) => "the r ",
        Quantity::Digits => "the digits ",
        Quantity::ValueAtPosition => "the value ",
        Quantity::Rank => "the rank ",
        Quantity::RowNumber(_) => "the row number ",
        Quantity::Board(BoardQuantity::Sow) => "the hole to sow ",
        Quantity::Value | Quantity::IsSample | Quantity::Board(_) => "",
    }
}

fn condition(bound: Bound, direction: SearchDirection) -> String {
    let (index, term) = direction.letters();
    match bound {
        Bound::AboveDiagonal => format!("{index} <= {term}"),
        Bound::BelowDiagonal => format!("{index} >= {term}"),
        Bound::MaxY(max) => format!("{term} <= {max}"),
        Bound::MaxSum(sum) => format!("x + y <= {sum}"),
    }
}
