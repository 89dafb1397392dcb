//! The verdict on a whole file in one reading.

use super::compare::{Comparison, Tally};
use super::gaps::{self, Order};
use super::readings::Reading;
use super::survey::Claims;
use crate::check::{Allowance, Verdict};
use crate::count::{counted, grouped};
use crate::read::claims::Layout;
use crate::read::{Source, Unreadable, malformed};

pub(super) struct Judged {
    pub verdict: Verdict,
    /// Whether the numbers or a slip bear the reading out.
    pub is_borne_out: bool,
    pub lacks_first_term: bool,
}

/// Whether a reading is right often enough to be the one that is meant. After a term that is left
/// out of a list, all are wrong.
pub(super) fn is_near(reading: &Reading, tally: &Tally) -> bool {
    let is_list = matches!(reading.layout, Layout::List { .. });
    tally.compared > 0 && (2 * tally.wrong < tally.compared || is_list && tally.lead >= 10)
}

pub(super) fn judge(
    reading: &Reading,
    source: Source<'_>,
    allowance: &Allowance<'_>,
) -> Result<Judged, Unreadable> {
    let Reading { sample, layout, subject, order, .. } = reading;
    let mut claims = Claims::Streamed(source, sample.syntax, sample.line, layout);
    let survey = &claims.survey(allowance)?;
    if survey.values == 0 {
        malformed!("it has a header but nothing to compare; give a file with terms");
    }
    let comparison = Comparison { claims: &claims, survey, allowance };
    let tally = comparison.tally(subject, 0, false)?;
    let (name, covered) = (subject.name(), gaps::coverage(subject, survey));
    let (first, offset) = (survey.runs[0].first, subject.offset());
    let (bounds, absent) =
        if *order == Order::Consecutive { (None, None) } else { tally.absent.judge(subject) };
    let gap = gaps::first_fault(subject, survey, *order).or(absent);
    let slip = if tally.wrong > 0 || first < offset { comparison.slip(subject)? } else { None };

    let mut lines = Vec::from_iter(gap.iter().map(|gap| format!("differs: {}", gap.message)));
    let rounding = tally.first_rounded.as_ref().map(|first| {
        format!(
            "{} rounded, as by a spreadsheet, first at {}",
            counted(tally.rounded, "value"),
            first.message
        )
    });
    if first < offset {
        lines.push(format!("differs: it starts at index {first}, but {name} starts at {offset}"));
    } else if let Some(fault) = tally.faults.first() {
        lines.push(format!(
            "differs from {name}: {} wrong in {covered}",
            counted(tally.wrong, "number")
        ));
        lines.extend([format!("first at {}", fault.message)].into_iter().chain(rounding));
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
            (first > offset)
                .then(|| format!("it starts at index {first}; a whole file starts at {offset}")),
        );
        lines.extend((tally.shortened > 0).then(|| {
            format!(
                "ratios and errors: {} rounded, and right as far as they go",
                grouped(tally.shortened)
            )
        }));
    }
    let is_borne_out = slip.is_some() || is_near(reading, &tally);
    lines
        .extend(slip.into_iter().chain(bounds).chain([format!("it was read as {}", reading.name)]));
    let verdict = Verdict {
        file: String::new(),
        agrees,
        subject: name,
        read_as: reading.name.clone(),
        compared: survey.places,
        covered,
        wrong: tally.wrong,
        rounded: tally.rounded,
        faults: tally.faults.into_iter().chain(gap).chain(tally.first_rounded).collect(),
        lines,
    };
    Ok(Judged { verdict, is_borne_out, lacks_first_term: first == offset + 1 })
}
