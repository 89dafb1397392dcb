//! The tables of `seq`, for its text and for LaTeX alike.

use std::iter::once;

use crate::format::latex::Tabular;
use crate::job::results::table::{Flow, PrintedRows, ResultTable, or_dash, word};
use crate::nimhof::{Line, Period};
use crate::oeis::Sequence;

pub(super) fn terms(
    sequence: &Sequence,
    terms: &[(u64, u128)],
) -> ResultTable<2, impl PrintedRows<2>> {
    let name = sequence.term_symbol();
    let rows = terms.iter().map(|(n, term)| [n.to_string(), term.to_string()]);
    ResultTable { name: "terms", headings: [("n", "$n$"), ("a", name)], rows, flow: Flow::Across }
}

/// The table of the periods of one line or more.
pub(super) fn periods(periods: &[(Line, Option<Period>)]) -> ResultTable<5, impl PrintedRows<5>> {
    let row = |&(line, period): &(Line, Option<Period>)| {
        [
            line.number().map_or(line.to_string(), |number| number.to_string()),
            or_dash(period.map(|seen| seen.preperiod)),
            or_dash(period.map(|seen| seen.period)),
            or_dash(period.map(|seen| seen.saltus)),
            or_dash(period.map(|seen| seen.terms)),
        ]
    };
    let (line, _) = periods[0];
    let name = match line {
        Line::Row(_) => "row $y$",
        Line::Column(_) => "column $x$",
        Line::Diagonal => "diagonal",
    };
    let headings = [
        (line.kind(), name),
        word("preperiod"),
        word("period"),
        word("saltus"),
        word("terms observed"),
    ];
    ResultTable { name: "periods", headings, rows: periods.iter().map(row), flow: Flow::Down }
}

/// The LaTeX table of a sieve after each pass. Its places start at `first_place`.
pub(super) fn passes(first_place: u64, passes: &[Vec<Option<u64>>]) -> (&'static str, Tabular) {
    let places = (first_place..).take(passes[0].len()).map(|place| place.to_string());
    let cell = |term: &Option<u64>| term.map_or(r"$\cdot$".into(), |term| term.to_string());
    let row = |(pass, terms): (u64, &Vec<_>)| {
        once(pass.to_string()).chain(terms.iter().map(cell)).collect()
    };
    let header = once(r"pass $\backslash$ $n$".into()).chain(places).collect();
    ("passes", Tabular { header, rows: (1..).zip(passes).map(row).collect() })
}
