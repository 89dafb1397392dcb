//! [`Finding`]s as a [`Verdict`]: its status, its faults and its lines.
//!
//! Scripts read the first line, so it starts with `agrees` or `differs`.

mod faults;
mod remarks;

use super::examination::{Examination, Fit};
use super::findings::{self, Finding};
use super::subject::Subject;
use super::survey::{PlaceRun, Survey};
use super::systematic::SystematicError;
use crate::check::options::Strictness;
use crate::check::verdict::EXCHANGED;
use crate::check::{Conclusion, Verdict};
use crate::count::{counted, grouped};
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
        Finding::SystematicError(SystematicError::Mirrored(Subject::Terms(other)))
            if other.as_game().is_some() =>
        {
            false
        }
        other => matches!(
            other,
            Finding::ExchangedAxes | Finding::SystematicError(SystematicError::Mirrored(_))
        ),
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
