//! Finds the options that would read a file, when those that were given do not.
//!
//! The start of the file is checked again with `--zeros`, with each `--header` that suits its rows,
//! and with `--as` for each entry of the catalogue.

use std::io::Read;

use super::declaration::Declaration;
use super::dispatch::{self, Checked, FileKind};
use super::{Checker, Verdict};
use crate::oeis::{CATALOGUE, View};
use crate::read::header::Header;
use crate::read::preamble::Preamble;
use crate::read::{Source, Unreadable, text};

/// The most bytes of a text that are tried. They hold some thousand numbers, and any page of an
/// entry.
const TEXT_SAMPLE_BYTES: u64 = 256 << 10;
/// The most lines of a text that are tried. Each entry of the catalogue takes a trial, and the late
/// terms of some are slow. The page of an entry has its terms within these.
const TEXT_SAMPLE_LINES: usize = 1000;
/// The size limit of a picture, an array or JSON that is tried. Such a file cannot be cut short, so
/// it is tried whole. The link images of the entries are well within the limit.
const WHOLE_SAMPLE_BYTES: u64 = 4 << 20;

/// The nanoseconds that one trial may take: enough to look for the window of an array.
const NANOS_PER_TRIAL: f64 = 3e8;
/// The nanoseconds after which no more trials are begun, as the user waits for a refusal.
const MAX_NANOS: f64 = 3e9;

/// The sets of column names that are tried, each in every order. The shorter sets come first, which
/// decides a tie.
const HEADERS: [&[&str]; 5] =
    [&["a"], &["n", "a"], &["x", "y"], &["n", "x", "y"], &["x", "y", "value"]];
/// The most columns that a header is tried for. Five have 60 orders of three names.
const MAX_COLUMNS: usize = 5;

/// The fewest numbers that a trial must compare to count as a near match. Fewer numbers are right
/// in many sequences.
const MIN_COMPARED: u64 = 5;
/// The numbers that a near match must have for each wrong one.
const NUMBERS_PER_WRONG: u64 = 5;

/// Checks a file. If the file is refused for want of options, the error names options that would
/// read it, if there are any.
pub(crate) fn check(checker: &Checker<'_>) -> Result<Checked, Unreadable> {
    dispatch::check(checker).map_err(|fault| match &fault {
        Unreadable::Unclear { cause, .. } => match working_options(checker) {
            Some(options) => Unreadable::Malformed(format!("{cause}; check it with {options}")),
            None => fault,
        },
        _ => fault,
    })
}

/// Finds the options that read the file best. The file must agree with them, or nearly agree.
/// Agreement counts most, then keeping the subject that was given, and then skipping the fewest
/// parts.
fn working_options(checker: &Checker<'_>) -> Option<String> {
    let (sample, widths) = sample_of(checker.source)?;
    let given = *checker.declaration;
    let headers: Vec<_> = widths.into_iter().flat_map(headers_of_width).collect();
    let sequences: Vec<_> = CATALOGUE.iter().map(|entry| entry.sequence()).collect();

    let with_zeros = ("--zeros".into(), Declaration { view: Some(View::Places(0)), ..given });
    let with_headers = headers.iter().map(|(names, header)| {
        (format!("--header {names}"), Declaration { header: Some(header), ..given })
    });
    let with_subjects = sequences.iter().map(|sequence| {
        (format!("--as {sequence}"), Declaration { subject: Some(sequence), ..given })
    });
    let trials = given.view.is_none().then_some(with_zeros).into_iter();

    let mut spent_nanos = 0.0;
    let mut working = Vec::new();
    for (options, declaration) in trials.chain(with_headers).chain(with_subjects) {
        let allowance = &checker.allowance.for_trial(NANOS_PER_TRIAL);
        let trial = Checker { source: &sample, declaration: &declaration, allowance, ..*checker };
        let is_same_subject = declaration.subject == given.subject;
        if let Ok(Checked { verdict, .. }) = dispatch::check(&trial)
            && ((verdict.agrees && is_same_subject) || comes_near(&verdict))
        {
            let demerits = (!verdict.agrees, !is_same_subject, verdict.skipped.len());
            working.push((demerits, options, declaration));
            // The other subjects come last, and none does better than to agree in full.
            if verdict.agrees && verdict.skipped.is_empty() {
                break;
            }
        }
        spent_nanos += allowance.spent_nanos();
        if spent_nanos > MAX_NANOS {
            break;
        }
    }
    let &(least, ref options, declaration) =
        working.iter().min_by_key(|(demerits, ..)| demerits)?;
    // A short report, such as one period, may be true of several games, and then shows none.
    let game_of = |declaration: &Declaration<'_>| declaration.subject?.game().cloned();
    let mut equally_good = working.iter().filter(|(demerits, ..)| *demerits == least);
    if equally_good.any(|(.., other)| game_of(other) != game_of(&declaration)) {
        return None;
    }
    // The fault may lie past the sample.
    let allowance = &checker.allowance.renewed();
    dispatch::check(&Checker { declaration: &declaration, allowance, ..*checker }).ok()?;
    Some(options.clone())
}

/// Whether a file has no fault but a few wrong numbers.
fn comes_near(verdict: &Verdict) -> bool {
    verdict.compared >= MIN_COMPARED
        && verdict.faults.len() as u64 <= verdict.wrong
        && NUMBERS_PER_WRONG * verdict.wrong <= verdict.compared
}

/// The start of a file that is tried, and the numbers of columns that its table may have.
fn sample_of(source: Source<'_>) -> Option<(Vec<u8>, Vec<usize>)> {
    let all_widths = 1..=MAX_COLUMNS;
    let widths = match FileKind::of(source).ok()? {
        FileKind::Picture => Vec::new(),
        FileKind::Array => all_widths.collect(),
        FileKind::Text => {
            let preamble = Preamble::read(source).ok()?;
            if !preamble.is_json() {
                let widths = preamble.row_widths();
                let start = start_of_text(source)?;
                let lines = start.split_inclusive(|&byte| byte == b'\n').take(TEXT_SAMPLE_LINES);
                return Some((
                    lines.flatten().copied().collect(),
                    all_widths.filter(|width| widths.contains(width)).collect(),
                ));
            }
            Vec::new()
        }
    };
    let mut bytes = Vec::new();
    source.reread().take(WHOLE_SAMPLE_BYTES + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() as u64 <= WHOLE_SAMPLE_BYTES).then_some((bytes, widths))
}

/// The start of a text, cut at the end of a line. If that start has no line break, it is cut at the
/// end of a number.
fn start_of_text(source: Source<'_>) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    text::decode(source.reread()).take(TEXT_SAMPLE_BYTES).read_to_end(&mut bytes).ok()?;
    if bytes.len() as u64 == TEXT_SAMPLE_BYTES {
        let last_of = |marks: &[u8]| bytes.iter().rposition(|byte| marks.contains(byte));
        bytes.truncate(last_of(b"\r\n").or(last_of(b", \t;"))?);
    }
    Some(bytes)
}

/// Each way to put the names of one of the [`HEADERS`] over `width` columns, as the text of
/// `--header` and as the parsed header.
fn headers_of_width(width: usize) -> impl Iterator<Item = (String, Header)> {
    let place = |rows: Vec<Vec<String>>, name: &&str| -> Vec<Vec<String>> {
        let in_each_free_column = |row: &Vec<String>| {
            let free = (0..row.len()).filter(|&column| row[column] == "_");
            let named = |column| [&row[..column], &[name.to_string()], &row[column + 1..]].concat();
            Vec::from_iter(free.map(named))
        };
        rows.iter().flat_map(in_each_free_column).collect()
    };
    let rows = HEADERS
        .into_iter()
        .flat_map(move |names| names.iter().fold(vec![vec!["_".into(); width]], place));
    rows.filter_map(|names| Some((names.join(","), Header::given(&names).ok()?)))
}
