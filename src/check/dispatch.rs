//! Tells which kind a file is, and hands it to the module for that kind.

use std::io::Read;

use super::picture::{self, ComparedPicture};
use super::report::command::{self, ReportedCommand};
use super::{Checker, Verdict, entries, report, table};
use crate::format::npy;
use crate::oeis::Sequence;
use crate::read::header::Header;
use crate::read::naming::Clues;
use crate::read::picture::is_png;
use crate::read::preamble::Preamble;
use crate::read::syntax::json;
use crate::read::table::Table;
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
enum FileKind {
    Picture,
    Array,
    Text,
}

impl FileKind {
    /// The kind of a file, by its first bytes. A picture that is not a PNG is refused.
    fn of(source: Source<'_>) -> Result<Self, Unreadable> {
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

pub(crate) fn check(checker: &Checker<'_>) -> Result<Checked, Unreadable> {
    let verdict = match FileKind::of(checker.source)? {
        FileKind::Picture => {
            let (verdict, picture) = picture::check(checker)?;
            return Ok(Checked { verdict, picture: Some(picture) });
        }
        FileKind::Array => {
            table::check(checker, &Table::of_array(checker.source)?, checker.clues(None), &[])?
        }
        FileKind::Text => check_text(checker, &Preamble::read(checker.source)?)?,
    };
    Ok(Checked { verdict, picture: None })
}

fn check_text(checker: &Checker<'_>, preamble: &Preamble) -> Result<Verdict, Unreadable> {
    if preamble.is_json() {
        checker.allowance.reserve(json::peak_bytes(checker.source)?)?;
    }
    if let Some(output) = UncheckedOutput::of_latex(preamble) {
        malformed!("{}", output.reason());
    }
    if checker.options.layout.shape.is_some() {
        check_table(checker, preamble, None)
    } else if json::is_results(preamble.texts()) {
        check_results(checker, preamble)
    } else if preamble.has_entries() {
        entries::check(checker, &preamble.opening())
    } else if let Some(output) = UncheckedOutput::of_text(preamble) {
        malformed!("{}", output.reason())
    } else {
        check_table(checker, preamble, None)
    }
}

/// Checks a text as a table. `own` is the subject that the text records.
fn check_table(
    checker: &Checker<'_>,
    preamble: &Preamble,
    own: Option<Sequence>,
) -> Result<Verdict, Unreadable> {
    let given = checker.options.layout.header();
    let table = Table::of_text(checker.source, preamble, given)?;
    let implied = given.or(table.header.as_ref()).map_or(&[][..], Header::implied_subjects);
    let clues = Clues { implied, opening: &preamble.opening(), ..checker.clues(own) };
    table::check(checker, &table, clues, &[])
}

/// Checks what a command printed with `--json`.
fn check_results(checker: &Checker<'_>, preamble: &Preamble) -> Result<Verdict, Unreadable> {
    // The true results take as much memory as those of the file.
    checker.allowance.hold(2 * json::peak_bytes(checker.source)?)?;
    let results = json::parse(&json::text(checker.source.reread())?)?;
    let sieve = command::sieve_of(&results).map(Sequence::terms_of);
    let Some(report) = command::recognise(&results) else {
        return match UncheckedOutput::of_json(&results) {
            Some(output) => malformed!("{}", output.reason()),
            None => check_table(checker, preamble, sieve),
        };
    };
    let has_rows = matches!(report.command, ReportedCommand::Pi(_));
    match report::check(checker, &results, report) {
        // The rows of `pi` may be within the limit of work, though its statistics are not.
        Err(_) if has_rows && checker.allowance.has_run_out() => {
            let allowance = &checker.allowance.renewed();
            check_table(&Checker { allowance, ..*checker }, preamble, sieve)
        }
        outcome => outcome,
    }
}
