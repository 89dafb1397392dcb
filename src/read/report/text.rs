//! Recognises the command that printed a report, and splits the report into rows and sentences of
//! words.

use super::{PiReport, PrintedReport, ReportedCommand};
use crate::count::parse_count;
use crate::mancala::Sieve;
use crate::nimhof::{Game, Line, Move};
use crate::oeis::Sequence;
use crate::read::preamble::Preamble;
use crate::read::text::{Piece, TextReader, split_comment};
use crate::read::{Source, Unreadable, malformed};

/// The longest row: 10,000 terms of the sieve, or the board of 10^8 stones.
const MAX_ROW_BYTES: usize = 1 << 18;

const DECADES_HEADER: [&str; 4] = ["k", "mean", "std", "dev"];
const RECORDS_TITLE: [&str; 3] = ["The", "records", "of"];
const GAIN_SENTENCE: [&str; 3] = ["The", "variance", "gains"];
/// The first words of the lines of `grid --summary`, which does not say what size it sums up.
const SUMMARY_WORDS: [&str; 3] = ["max", "zeros", "sum"];

/// The starts of the sentences that state a result. Any other sentence may be the user's own.
const STATEMENTS: [&str; 10] = [
    "The beams of",
    "The rule [",
    "The prediction is a heuristic",
    "No prediction:",
    "Observed up to x",
    "Observed in",
    "No period is observed",
    "The variance gains",
    "The records of r",
    "No fewer stones",
];

/// A line of a report that is compared.
pub(crate) struct PrintedLine {
    pub number: u64,
    pub kind: LineKind,
    pub words: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineKind {
    /// A row of a table.
    Row,
    /// A sentence that states a result.
    Statement,
}

/// The words of some lines.
type Lines<'a> = [Vec<&'a str>];

/// Recognises a report from the first lines of a text. Returns `None` if the text is not a report.
pub(crate) fn recognise(
    preamble: &Preamble,
    source: Source<'_>,
) -> Result<Option<PrintedReport>, Unreadable> {
    let lines: Vec<Vec<_>> =
        preamble.lines.iter().map(|line| line.text.split_whitespace().collect()).collect();
    let starting = |start: &[&str]| lines.iter().position(|words| words.starts_with(start));
    let after_one = |rest: &[&str]| {
        lines.iter().position(|words| words.get(1..).is_some_and(|words| words.starts_with(rest)))
    };
    let of = |sequence, command| PrintedReport { sequence, command };

    let report = if let Some((sieve, from)) =
        lines.first().and_then(|words| first_sieved_place(words))
    {
        let mut passes = 0;
        visit_lines(source, |_| passes += 1)?;
        let command = ReportedCommand::Passes { from, terms: lines[0].len() as u64, passes };
        Some(of(Some(Sequence::with_passes_of(sieve)), command))
    } else if let Some(header) = after_one(&["preperiod", "period", "saltus"]) {
        periods(&lines[..header], lines[header][0], source)?.map(|command| of(None, command))
    } else if let Some(end) = starting(&DECADES_HEADER).or(starting(&RECORDS_TITLE)) {
        let command = pi(&lines[..end], &lines[end..]).map(ReportedCommand::Pi);
        // The sentence above the second table defines the residual, whose first word has the term.
        let is_defined = |sieve: &Sieve| {
            let first_word = sieve.formulas().residual.plain.split(' ').next();
            lines.iter().flatten().any(|&word| Some(word) == first_word)
        };
        let sieve = Sieve::ALL.into_iter().find(is_defined).unwrap_or_default();
        command.map(|command| of(Some(Sequence::terms_of(sieve)), command))
    } else if let Some(header) = starting(&["between", "slope", "density"]) {
        beams(&lines[..header])
    } else if let Some(title) = starting(&["The", "board", "of"])
        && starting(&["hole", "1"]).is_some()
    {
        let stones = lines[title].get(3).and_then(|stones| parse_count(stones).ok());
        stones.map(|stones| of(Some(Sequence::Boards), ReportedCommand::Board { stones }))
    } else if let Some(line) = after_one(&["is", "a", "zero:"]) {
        losing_position(lines[line][0]).map(|command| of(None, command))
    } else if let Some(title) = starting(&["winning", "moves,", "to:"]) {
        // Moves that do not say enough for a report are still a table of zeros.
        return Ok(winning_moves(&lines[..title], &lines[title..]).map(|command| of(None, command)));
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

/// How many numbers the widest row of a report has, if an earlier release printed the report. Later
/// releases have added columns at the right.
pub(crate) fn earlier_width(preamble: &Preamble) -> Option<usize> {
    /// The last words of each header that later releases have extended, and how many numbers a row
    /// under it has.
    const EARLIER_HEADERS: [(&[&str], usize); 4] = [
        (&["least", "greatest"], 5),
        (&["greatest", "at"], 10),
        (&["predicted", "density"], 7),
        (&["log-period", "amplitude"], 10),
    ];
    preamble.lines.iter().find_map(|line| {
        let words: Vec<_> = line.text.split_whitespace().collect();
        EARLIER_HEADERS.iter().find(|(end, _)| words.ends_with(end)).map(|&(_, cells)| cells)
    })
}

impl PrintedLine {
    /// The row or the statement that a line of text is, if it is either. A row has a digit in one
    /// of its first two words, or only numbers after them, or starts with an empty place of a
    /// sieve. No sentence is like that.
    pub fn of(text: &str, number: u64) -> Option<Self> {
        let words: Vec<_> = split_comment(text).0.split_whitespace().collect();
        let (label, rest) = words.split_at(words.len().min(2));
        let is_row = label.iter().any(|word| word.contains(char::is_numeric))
            || (!rest.is_empty() && rest.iter().all(|word| word.parse::<u64>().is_ok()))
            || label.first() == Some(&"_");
        let kind = if is_row && !SUMMARY_WORDS.contains(&label[0]) {
            LineKind::Row
        } else if STATEMENTS.iter().any(|start| words.join(" ").starts_with(start)) {
            LineKind::Statement
        } else {
            return None;
        };
        Some(Self { number, kind, words: words.into_iter().map(Into::into).collect() })
    }
}

/// Gives each row and each statement of a report to a visitor.
pub(crate) fn visit_lines(
    source: Source<'_>,
    mut visit: impl FnMut(PrintedLine),
) -> Result<(), Unreadable> {
    let mut reader = TextReader::new(source.reread());
    while reader.advance()? {
        let Piece { text, line, .. } = &reader.piece;
        if text.len() > MAX_ROW_BYTES {
            malformed!(
                "line {line} is past the limit of 256 KiB for a printed row; give its text as it was, or a large board as CSV"
            );
        }
        PrintedLine::of(text, *line).into_iter().for_each(&mut visit);
    }
    Ok(())
}

/// The sieve and the place of the first word, if a line shows a sieve after its first pass. That
/// pass leaves every second place empty. The Mancala sieve has n at the place 2n - 1, as in
/// `1 _ 2 _ 3`, and Flavius's has the place itself, as in `1 _ 3 _ 5`.
fn first_sieved_place(words: &[&str]) -> Option<(Sieve, u64)> {
    let empty_before = match *words {
        ["_", _, ..] => 1,
        [_, "_", ..] => 0,
        _ => return None,
    };
    let number_at = |position: usize| words.get(position)?.parse::<u64>().ok();
    let first = number_at(empty_before)?;
    let (sieve, place) = match number_at(empty_before + 2) {
        Some(next) if next.checked_sub(first) == Some(2) => (Sieve::Flavius, first),
        _ => (Sieve::Mancala, first.checked_mul(2)?.checked_sub(1)?),
    };
    Some((sieve, place.checked_sub(empty_before as u64)?))
}

/// The command of a table of periods. `kind` is the name of its first column.
fn periods(
    title: &Lines<'_>,
    kind: &str,
    source: Source<'_>,
) -> Result<Option<ReportedCommand>, Unreadable> {
    let terms = title
        .iter()
        .find_map(|words| parse_count(words.strip_prefix(&["Observed", "in"])?.first()?).ok());
    let mut first = None;
    let mut last = None;
    visit_lines(source, |line| {
        if line.kind == LineKind::Row {
            last = line.words[0].parse::<u32>().ok();
            first = first.or(last);
        }
    })?;
    let line = match kind {
        "row" => first.map(Line::Row),
        "column" => first.map(Line::Column),
        _ => Some(Line::Diagonal),
    };
    Ok(line.zip(terms).map(|(line, terms)| ReportedCommand::Periods {
        first: line,
        last: last.filter(|_| last != first),
        terms,
    }))
}

/// Infers the options of `pi` from its report. `ratios` are the lines of the report's first table,
/// and `later` are all lines after those.
fn pi(ratios: &Lines<'_>, later: &Lines<'_>) -> Option<PiReport> {
    /// The position of `count` in the header.
    const COUNT_COLUMN: usize = 5;
    /// The fewest samples that can be asked for. A decade of one k shows fewer.
    const MIN_SAMPLES: u64 = 2;
    let to: u64 = ratios.iter().rev().find_map(|words| words.first()?.parse().ok())?;
    let stated_terms: Option<u64> =
        match later.iter().find(|words| words.starts_with(&RECORDS_TITLE)) {
            Some(title) => Some(title.last()?.trim_end_matches(':').parse().ok()?),
            None => None,
        };
    let mut terms = 0;
    let mut samples = None;
    for words in later {
        let Some((first, last)) = words.first().and_then(|range| range.split_once("..")) else {
            continue;
        };
        let last = last.parse().ok()?;
        // Samples may take all k of a decade. Only the records then tell them from terms.
        let is_of_terms = match stated_terms {
            Some(stated) => last <= stated,
            None => {
                // A decade is cut in two where the terms end and the samples start.
                let is_after_whole_decade =
                    first == "1" || (terms > 1 && 10u64.pow(u64::ilog10(terms)) == terms);
                samples.is_none() && is_after_whole_decade && !words.contains(&"sampled")
            }
        };
        if is_of_terms {
            terms = last;
        } else {
            samples = samples.max(Some(MIN_SAMPLES.max(words.get(COUNT_COLUMN)?.parse().ok()?)));
        }
    }
    let terms = stated_terms.unwrap_or(terms);
    Some(PiReport {
        terms,
        to: (to > terms).then_some(to),
        samples,
        has_decades: later[0].starts_with(&DECADES_HEADER),
        has_gain: later.iter().any(|words| words.starts_with(&GAIN_SENTENCE)),
        has_records: stated_terms.is_some(),
    })
}

/// The report under a title such as `The beams of the value 1 in [1,0] [0,1], measured over
/// x = 6..10:`.
fn beams(title: &Lines<'_>) -> Option<PrintedReport> {
    let sentence =
        title.iter().find_map(|words| words.strip_prefix(&["The", "beams", "of"]))?.join(" ");
    let (subject, range) = sentence.split_once(", measured over")?;
    let of_value = subject.strip_prefix("the value ").and_then(|rest| rest.split_once(" in "));
    let (value, rules) = of_value.unwrap_or(("0", subject));
    let to = range.trim_end_matches(':').rsplit_once("..")?.1.parse().ok()?;
    Some(PrintedReport {
        sequence: Some(Sequence::Game(rules.parse().ok()?)),
        command: ReportedCommand::Zeros { value: value.parse().ok()?, to, has_pairs: false },
    })
}

/// The command that asks about a position such as `(3,5)`.
fn losing_position(position: &str) -> Option<ReportedCommand> {
    let (x, y) = position.trim_matches(['(', ')']).split_once(',')?;
    Some(ReportedCommand::Grid {
        window: None,
        at: Some((x.parse().ok()?, y.parse().ok()?)),
        versus: None,
    })
}

/// The command of a report of winning moves. Its value is in the lines `above`, and its first move
/// is in the `table`, under the title and the header.
fn winning_moves(above: &Lines<'_>, table: &Lines<'_>) -> Option<ReportedCommand> {
    let ["value", value] = above.last()?[..] else { return None };
    let [x, y, rule] = table.get(2)?[..] else { return None };
    let rule = *rule.parse::<Game>().ok()?.rules().first()?;
    let first = Move { x: x.parse().ok()?, y: y.parse().ok()?, rule };
    Some(ReportedCommand::WinningMoves { value: value.parse().ok()?, first })
}
