//! Tells which kind a file is, and hands it to the module for that kind.

use std::io::Read;

use super::declaration::Declaration;
use super::picture::{self, ComparedPicture};
use super::report::command::{self, ReportedCommand};
use super::{Checker, Verdict, report, table};
use crate::format::npy;
use crate::oeis::Sequence;
use crate::read::picture::is_png;
use crate::read::preamble::Preamble;
use crate::read::syntax::json;
use crate::read::unchecked::UncheckedOutput;
use crate::read::{Source, Unreadable, malformed};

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
            preamble if json::is_results(preamble.texts()) => check_results(checker, &preamble)?,
            preamble if let Some(output) = UncheckedOutput::of_text(&preamble) => {
                malformed!("{}", output.reason())
            }
            preamble => check_table(checker, &preamble)?,
        },
    };
    Ok(Checked { verdict, picture: None })
}

fn check_table(checker: &Checker<'_>, preamble: &Preamble) -> Result<Verdict, Unreadable> {
    table::check_text(checker.source, preamble, checker.declaration, checker.allowance)
}

/// Checks what a command printed with `--json`.
fn check_results(checker: &Checker<'_>, preamble: &Preamble) -> Result<Verdict, Unreadable> {
    // The true results take as much memory as those of the file.
    checker.allowance.hold(2 * json::peak_bytes(checker.source)?)?;
    let results = json::parse(&json::text(checker.source.reread())?)?;
    // The rows of `pi` are checked as a table, which does not name its sieve.
    let own = command::sieve_of(&results).map(Sequence::terms_of);
    let subject =
        checker.declaration.subject.or(own.as_ref().filter(|&own| *own != Sequence::Ones));
    let checker =
        &Checker { declaration: &Declaration { subject, ..*checker.declaration }, ..*checker };
    let Some(report) = command::recognise(&results) else {
        return match UncheckedOutput::of_json(&results) {
            Some(output) => malformed!("{}", output.reason()),
            None => check_table(checker, preamble),
        };
    };
    let has_rows = matches!(report.command, ReportedCommand::Pi(_));
    match report::check(checker, &results, report) {
        // The rows of `pi` may be within the limit of work, though its statistics are not.
        Err(_) if has_rows && checker.allowance.has_run_out() => {
            let allowance = &checker.allowance.renewed();
            check_table(&Checker { allowance, ..*checker }, preamble)
        }
        outcome => outcome,
    }
}
