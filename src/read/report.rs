//! The reports that nimsieve prints: tables of passes, periods, decades, records and beams, and one
//! board.
//!
//! They hold no terms but what a command found. So each is read back to the [`PrintedReport`] that
//! says which command that was, and to the numbers in its rows.

use super::preamble::Preamble;
use super::text::{Piece, TextReader, split_comment};
use super::{Source, Unreadable, malformed};
use crate::count::parse_count;
use crate::nimhof::{Game, Line};

/// The longest row: 10,000 terms of the sieve, or the board of 10^8 stones.
const MAX_ROW_BYTES: usize = 1 << 18;

/// The first words of some lines.
const DECADES_HEADER: [&str; 4] = ["k", "mean", "std", "dev"];
const RECORDS_TITLE: [&str; 3] = ["The", "records", "of"];

/// What a report shows, by the options of its command.
#[derive(Debug)]
pub(crate) enum PrintedReport {
    /// `seq A130747 --passes`.
    Passes { passes: u64, terms: u64 },
    /// `seq --period`. It does not name its game.
    Periods { first: Line, last: Option<u32>, terms: u64 },
    /// `pi` with `--residual`, `--records` or both.
    Pi { terms: u64, to: u64, samples: Option<u64>, has_decades: bool, has_records: bool },
    /// `zeros`.
    Beams { game: Game, value: u32, to: u64 },
    /// `board N`.
    Board { stones: u64 },
}

/// A row of a report's table.
pub(crate) struct PrintedRow {
    pub line: u64,
    /// Its words, without labels and remarks in letters.
    pub cells: Vec<String>,
}

impl PrintedReport {
    /// The report that a file is, if its first lines are those of one.
    pub fn recognise(preamble: &Preamble, source: Source<'_>) -> Result<Option<Self>, Unreadable> {
        let lines: Vec<Vec<_>> =
            preamble.lines.iter().map(|line| line.text.split_whitespace().collect()).collect();
        let header = |start: &[&str]| lines.iter().position(|words| words.starts_with(start));
        // The first pass leaves every other place empty: `1 _ 2 _ 3`.
        let report = if lines.first().is_some_and(|words| words.starts_with(&["1", "_"])) {
            let mut passes = 0;
            visit_rows(source, |_| passes += 1)?;
            Some(Self::Passes { passes, terms: lines[0].len() as u64 })
        } else if let Some(header) = lines
            .iter()
            .position(|words| words.get(1..4) == Some(&["preperiod", "period", "saltus"]))
        {
            periods(&lines[..header], lines[header][0], source)?
        } else if let Some(end) = header(&DECADES_HEADER).or(header(&RECORDS_TITLE)) {
            pi(&lines[..end], &lines[end..])
        } else if let Some(header) = header(&["between", "slope", "density"]) {
            beams(&lines[..header])
        } else if let Some(title) =
            header(&["The", "board", "of"]).filter(|_| header(&["hole", "1"]).is_some())
        {
            lines[title]
                .get(3)
                .and_then(|stones| parse_count(stones).ok())
                .map(|stones| Self::Board { stones })
        } else {
            return Ok(None);
        };
        if report.is_none() {
            malformed!(
                "it is only a part of what nimsieve printed, and does not say what was asked; give all of that"
            );
        }
        Ok(report)
    }
}

/// How many cells the widest row of a report has, if an earlier release printed it. Later ones have
/// added columns at the right.
pub(crate) fn earlier_width(preamble: &Preamble) -> Option<usize> {
    /// The last words of each header that has grown since, and the cells in a row under it.
    const EARLIER_HEADERS: [(&[&str], usize); 3] =
        [(&["least", "greatest"], 5), (&["greatest", "at"], 10), (&["predicted", "density"], 7)];
    preamble.lines.iter().find_map(|line| {
        let words: Vec<_> = line.text.split_whitespace().collect();
        EARLIER_HEADERS.iter().find(|(end, _)| words.ends_with(end)).map(|&(_, cells)| cells)
    })
}

impl PrintedRow {
    /// The row that a line is, if one of its first two words has a digit, or all after them are
    /// numbers. No sentence is like that.
    pub fn of(text: &str, line: u64) -> Option<Self> {
        let mut cells: Vec<_> = split_comment(text).0.split_whitespace().collect();
        let (label, rest) = cells.split_at(cells.len().min(2));
        let is_row = label.iter().any(|word| word.contains(char::is_numeric))
            || (!rest.is_empty() && rest.iter().all(|word| word.parse::<u64>().is_ok()));
        cells.retain(|word| !word.chars().all(char::is_alphabetic));
        is_row.then(|| Self { line, cells: cells.into_iter().map(Into::into).collect() })
    }
}

/// Gives each row of a report's tables to a visitor.
pub(crate) fn visit_rows(
    source: Source<'_>,
    mut visit: impl FnMut(PrintedRow),
) -> Result<(), Unreadable> {
    let mut reader = TextReader::new(source.reread());
    while reader.advance()? {
        let Piece { text, line, .. } = &reader.piece;
        if text.len() > MAX_ROW_BYTES {
            malformed!(
                "line {line} is past the limit of 256 KiB for a printed row; give its text as it was, or a large board as CSV"
            );
        }
        PrintedRow::of(text, *line).into_iter().for_each(&mut visit);
    }
    Ok(())
}

/// `kind` is the name of the first column.
fn periods(
    title: &[Vec<&str>],
    kind: &str,
    source: Source<'_>,
) -> Result<Option<PrintedReport>, Unreadable> {
    let terms = title
        .iter()
        .find_map(|words| parse_count(words.strip_prefix(&["Observed", "in"])?.first()?).ok());
    let mut first = None;
    let mut last = None;
    visit_rows(source, |row| {
        last = row.cells.first().and_then(|cell| cell.parse::<u32>().ok());
        first = first.or(last);
    })?;
    let line = match kind {
        "row" => first.map(Line::Row),
        "column" => first.map(Line::Column),
        _ => Some(Line::Diagonal),
    };
    Ok(line.zip(terms).map(|(line, terms)| PrintedReport::Periods {
        first: line,
        last: last.filter(|_| last != first),
        terms,
    }))
}

/// `ratios` are the lines of the first table, and `rows` all later ones.
fn pi(ratios: &[Vec<&str>], rows: &[Vec<&str>]) -> Option<PrintedReport> {
    /// The position of `count` in the header.
    const COUNT_COLUMN: usize = 5;
    /// The fewest that can be asked for. A decade of one k shows fewer.
    const MIN_SAMPLES: u64 = 2;
    let to = ratios.iter().rev().find_map(|words| words.first()?.parse().ok())?;
    let mut terms = 0;
    let mut samples = None;
    for words in rows {
        let Some((first, last)) = words.first().and_then(|range| range.split_once("..")) else {
            continue;
        };
        // A decade is cut in two where the terms end and the samples start.
        let is_after_whole_decade =
            first == "1" || (terms > 1 && 10u64.pow(u64::ilog10(terms)) == terms);
        if samples.is_none() && is_after_whole_decade && !words.contains(&"sampled") {
            terms = last.parse().ok()?;
        } else {
            samples = samples.max(Some(MIN_SAMPLES.max(words.get(COUNT_COLUMN)?.parse().ok()?)));
        }
    }
    let records_title = rows.iter().find(|words| words.starts_with(&RECORDS_TITLE));
    if let Some(title) = records_title {
        terms = title.last()?.trim_end_matches(':').parse().ok()?;
    }
    let has_decades = rows[0].starts_with(&DECADES_HEADER);
    Some(PrintedReport::Pi {
        terms,
        to,
        samples,
        has_decades,
        has_records: records_title.is_some(),
    })
}

/// From `The beams of the value 1 in [1,0] [0,1], measured over x = 6..10:`.
fn beams(title: &[Vec<&str>]) -> Option<PrintedReport> {
    let sentence =
        title.iter().find_map(|words| words.strip_prefix(&["The", "beams", "of"]))?.join(" ");
    let (subject, range) = sentence.split_once(", measured over")?;
    let of_value = subject.strip_prefix("the value ").and_then(|rest| rest.split_once(" in "));
    let (value, rules) = of_value.unwrap_or(("0", subject));
    let to = range.trim_end_matches(':').rsplit_once("..")?.1.parse().ok()?;
    Some(PrintedReport::Beams { game: rules.parse().ok()?, value: value.parse().ok()?, to })
}
