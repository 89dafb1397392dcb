//! Checks a table of numbers.
//!
//! 1. An [`interpretation`] says what the table holds, and how it is read. No value is computed
//!    for that. Only a grid without labels then gets its [`placement`] from its values.
//! 2. An [`examination`] makes a [`survey`] of the places, [`compare`]s the numbers with the
//!    [`truth`], and looks for [`gaps`].
//! 3. If it finds a fault, [`trials`] of other options may give [`advice`] in place of a verdict,
//!    or name a [`systematic`] error.
//! 4. [`wording`] makes the verdict from the examination's [`findings`].
//!
//! docs/checking.md states the rules.

mod advice;
mod boards;
mod claims;
mod compare;
mod examination;
mod findings;
mod gaps;
mod interpretation;
mod placement;
mod ranks;
mod reals;
mod subject;
mod survey;
mod systematic;
#[cfg(test)]
mod tests;
mod trials;
mod truth;
mod wording;

use self::examination::Examination;
use self::findings::Finding;
use self::interpretation::TableFile;
use self::systematic::SystematicError;
use self::trials::Trials;
use self::truth::Plan;
use super::options::Strictness;
use super::{Allowance, Checker, Verdict};
use crate::oeis::Sequence;
use crate::read::claim::ClaimPlace;
use crate::read::naming::Clues;
use crate::read::skipped::Part;
use crate::read::table::{Extent, Table};
use crate::read::{Unreadable, b_file, malformed};

/// Checks a table. `skipped` lists the parts of its file that are not in the table.
pub(super) fn check(
    checker: &Checker<'_>,
    table: &Table<'_>,
    clues: Clues<'_, Sequence>,
    skipped: &[Part],
) -> Result<Verdict, Unreadable> {
    let Checker { options, allowance, .. } = *checker;
    let file = &TableFile { table, clues };
    let outcome = file
        .interpret(options)
        .and_then(|meant| placement::examine(table, meant, Extent::Whole, allowance));
    let trials = &Trials::new(table, allowance);
    let examination = match outcome {
        Ok(examination) => examination,
        Err(fault @ Unreadable::Io(_)) => return Err(fault),
        Err(fault) => {
            let Some(options) = advice::find(file, options, None, trials) else {
                return Err(fault);
            };
            return Err(Unreadable::Advised { cause: fault.to_string(), options });
        }
    };

    let mut systematic_error = None;
    if examination.fit().faults > 0 {
        if let Some(options) = advice::find(file, options, Some(&examination), trials) {
            let cause = format!("{}; other options fit it better", wording::misfit(&examination));
            return Err(Unreadable::Advised { cause, options });
        }
        systematic_error = systematic::find(&examination, trials);
    }
    require_no_doubt(table, &examination, systematic_error.as_ref(), checker.strictness)?;

    let mut findings = findings::of(&examination);
    findings.extend(systematic_error.map(Finding::SystematicError));
    if examination.meant.reading.is_like_b_file || checker.file_name.is_b_file() {
        let loosenesses = b_file::loosenesses(checker.source)?;
        findings.extend((!loosenesses.is_empty()).then_some(Finding::LooseForm(loosenesses)));
    }
    findings.extend(examination.skipped.iter().chain(skipped).cloned().map(Finding::Skipped));
    Ok(wording::verdict(&examination, &findings, checker.strictness))
}

/// Refuses a table that no other options fit better, but whose reading is in doubt all the same.
fn require_no_doubt(
    table: &Table<'_>,
    examination: &Examination,
    systematic_error: Option<&SystematicError>,
    strictness: Strictness,
) -> Result<(), Unreadable> {
    // The table starts one row late, so the last line of its title is probably its first row.
    if let Some(line) = &table.doubtful_title
        && examination.rows_lacking_at_start() == 1
    {
        return Err(line.not_a_title());
    }
    let defaults = examination.meant.defaults();
    if examination.fit().is_mostly_wrong() && systematic_error.is_none() && !defaults.is_empty() {
        malformed!(
            "{}; for a verdict, give {}",
            wording::misfit(examination),
            defaults.join(", and ")
        );
    }
    match findings::doubtful_order(examination) {
        // A strict check allows no gap, whether it is meant or not.
        Some(Finding::Lost(_)) if strictness == Strictness::Strict => Ok(()),
        Some(finding) => Err(Unreadable::Advised {
            cause: format!(
                "{}; correct that, and use --sparse only if it is meant",
                wording::fault(examination, &finding)
            ),
            options: "--sparse".into(),
        }),
        None => Ok(()),
    }
}

/// Fails if computing a sequence up to the index `last` takes more than the allowance. The sequence
/// is really computed to find that out.
pub(crate) fn require_affordable(
    sequence: &Sequence,
    last: u64,
    allowance: &Allowance<'_>,
) -> Result<(), Unreadable> {
    let last = i64::try_from(last).unwrap_or(i64::MAX);
    Plan::of_terms(sequence, std::iter::once(last..=last))?
        .start(allowance)?
        .at(ClaimPlace::of_term(last))?;
    Ok(())
}
