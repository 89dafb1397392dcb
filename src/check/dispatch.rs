//! Tells which kind a file is, and hands it to the module for that kind.

use std::io::Read;

use super::declaration::Declaration;
use super::picture::{self, ComparedPicture};
use super::{Checker, Verdict, report, table};
use crate::format::npy;
use crate::oeis::Sequence;
use crate::read::picture::is_png;
use crate::read::preamble::Preamble;
use crate::read::report::unchecked::UncheckedOutput;
use crate::read::report::{PrintedReport, ReportedCommand, json, text};
use crate::read::{Source, Unreadable, malformed, syntax};

/// The bytes at the start of a file that tell which kind it is.
const SIGNATURE_BYTES: u64 = 32;

/// The outcome of a check.
pub(crate) struct Checked {
    pub verdict: Verdict,
    /// The pixels and how they were read, if the file is a picture.
    pub picture: Option<ComparedPicture>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FileKind {
    Picture,
    Array,
    Text,
}

impl FileKind {
    /// The kind of a file, by its first bytes. A picture that is not a PNG is refused.
    pub fn of(source: Source<'_>) -> Result<Self, Unreadable> {
        let mut signature = Vec::new();
        source.reread().take(SIGNATURE_BYTES).read_to_end(&mut signature)?;
        if let Some(output) = UncheckedOutput::of_signature(&signature) {
            malformed!("{}", output.reason());
        }
        Ok(if is_png(&signature)? {
            Self::Picture
        } else if signature.starts_with(npy::MAGIC) {
            Self::Array
        } else {
            Self::Text
        })
    }
}

pub(crate) fn is_picture(source: Source<'_>) -> Result<bool, Unreadable> {
    Ok(FileKind::of(source)? == FileKind::Picture)
}

pub(super) fn check(checker: &Checker<'_>) -> Result<Checked, Unreadable> {
    let Checker { source, declaration, allowance, .. } = *checker;
    let verdict = match FileKind::of(source)? {
        FileKind::Picture => {
            let (verdict, picture) = picture::check(checker)?;
            return Ok(Checked { verdict, picture: Some(picture) });
        }
        FileKind::Array => table::check_array(source, declaration, allowance)?,
        FileKind::Text => match Preamble::read(source)? {
            preamble if let Some(output) = UncheckedOutput::of_latex(&preamble) => {
                malformed!("{}", output.reason())
            }
            preamble if declaration.header.is_some() => check_table(checker, &preamble)?,
            preamble if json::is_results(&preamble) => check_results(checker, &preamble)?,
            preamble => check_text(checker, &preamble)?,
        },
    };
    Ok(Checked { verdict, picture: None })
}

fn check_table(checker: &Checker<'_>, preamble: &Preamble) -> Result<Verdict, Unreadable> {
    table::check_text(checker.source, preamble, checker.declaration, checker.allowance)
}

/// Checks a report with `check_whole`. If the report's command is past the limit of work, a table
/// in the report is still checked, and the verdict names the rest as not compared. If the command
/// fails for another reason, the table may show why, but cannot agree.
fn check_report(
    checker: &Checker<'_>,
    preamble: &Preamble,
    printed: PrintedReport,
    check_whole: impl FnOnce(PrintedReport) -> Result<Verdict, Unreadable>,
) -> Result<Verdict, Unreadable> {
    let has_table = match printed.command {
        ReportedCommand::Pi(_) => preamble.is_json(),
        ReportedCommand::WinningMoves { .. } => true,
        _ => false,
    };
    match check_whole(printed) {
        Err(fault) if has_table => {
            let allowance = &checker.allowance.renewed();
            match check_table(&Checker { allowance, ..*checker }, preamble) {
                Ok(rows) if !rows.agrees || checker.allowance.has_run_out() => Ok(rows),
                _ => Err(fault),
            }
        }
        outcome => outcome,
    }
}

/// Checks what a command printed with `--json`.
fn check_results(checker: &Checker<'_>, preamble: &Preamble) -> Result<Verdict, Unreadable> {
    // The true results take as much memory as those of the file.
    checker.allowance.hold(2 * syntax::json::peak_bytes(checker.source)?)?;
    let results = json::read(checker.source)?;
    // The rows of `pi` are checked as a table, which does not name its sieve.
    let own = json::sieve_of(&results).map(Sequence::terms_of);
    let subject =
        checker.declaration.subject.or(own.as_ref().filter(|&own| *own != Sequence::Ones));
    let checker =
        &Checker { declaration: &Declaration { subject, ..*checker.declaration }, ..*checker };
    match (json::recognise(&results), UncheckedOutput::of_json(&results)) {
        (Some(printed), _) => check_report(checker, preamble, printed, |printed| {
            report::check_json(checker, &results, printed)
        }),
        (None, Some(output)) => malformed!("{}", output.reason()),
        (None, None) => check_table(checker, preamble),
    }
}

/// Checks a printed report, or any other text as a table.
fn check_text(checker: &Checker<'_>, preamble: &Preamble) -> Result<Verdict, Unreadable> {
    let outcome = text::recognise(preamble, checker.source).and_then(|printed| match printed {
        Some(printed) => check_report(checker, preamble, printed, |printed| {
            report::check_text(checker, preamble, printed)
        }),
        None => check_table(checker, preamble),
    });
    // Only a file that does not agree is refused as an unchecked output, as a right table may have
    // a line that looks like one.
    let agrees = outcome.as_ref().is_ok_and(|verdict| verdict.agrees);
    match UncheckedOutput::of_text(preamble).filter(|_| !agrees) {
        Some(output) => malformed!("{}", output.reason()),
        None => outcome,
    }
}
