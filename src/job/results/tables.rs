//! The content of each table of results, for the [`text`](super::text) and for LaTeX alike.

use std::fmt::Display;
use std::iter::once;

use super::table::{Flow, Heading, PrintedRows, ResultTable};
use crate::format::latex::Tabular;
use crate::format::table::PAIRS_HEADER;
use crate::mancala::{Board, Decade, Ratio, Record, Sieve};
use crate::nimhof::{Beam, Beams, Distance, Line, Move, Pair, Period, Ray, source_of_slope};
use crate::oeis::Sequence;

/// A heading that is the same in both forms.
const fn word(text: &'static str) -> Heading {
    (text, text)
}

/// The text of a cell: the value, or `-` if it is unknown.
fn or_dash(cell: Option<impl Display>) -> String {
    cell.map_or("-".into(), |cell| cell.to_string())
}

/// A number that is rounded to some decimals, without a minus before a zero.
pub(super) fn with_decimals(number: f64, decimals: u8) -> String {
    let scale = f64::from(10u32.pow(decimals.into()));
    // Adding 0 turns -0 into 0.
    format!("{:.*}", decimals.into(), (scale * number).round() / scale + 0.0)
}

pub(super) fn moves(moves: &[Move]) -> ResultTable<3, impl PrintedRows<3>> {
    let row = |to: &Move| [to.x.to_string(), to.y.to_string(), to.rule.to_string()];
    let headings = [("x", "$x$"), ("y", "$y$"), word("rule")];
    ResultTable { name: "winning moves", headings, rows: moves.iter().map(row), flow: Flow::Down }
}

pub(in crate::job) fn terms(
    sequence: &Sequence,
    terms: &[(u64, u128)],
) -> ResultTable<2, impl PrintedRows<2>> {
    let name = sequence.term_symbol();
    let rows = terms.iter().map(|(n, term)| [n.to_string(), term.to_string()]);
    ResultTable { name: "terms", headings: [("n", "$n$"), ("a", name)], rows, flow: Flow::Across }
}

pub(in crate::job) fn pairs(pairs: &[Pair]) -> ResultTable<3, impl PrintedRows<3>> {
    let [n, x, y] = PAIRS_HEADER;
    let row = |&Pair { n, x, y }: &Pair| [n, x, y].map(|number| number.to_string());
    let headings = [(n, "$n$"), (x, "$a_n$"), (y, "$b_n$")];
    ResultTable { name: "pairs", headings, rows: pairs.iter().map(row), flow: Flow::Across }
}

pub(in crate::job) fn positions(positions: &[(u64, u64)]) -> ResultTable<2, impl PrintedRows<2>> {
    let rows = positions.iter().map(|(x, y)| [x.to_string(), y.to_string()]);
    let headings = [("x", "$x$"), ("y", "$y$")];
    ResultTable { name: "positions", headings, rows, flow: Flow::Across }
}

/// The table of the periods of one line or more.
pub(in crate::job) fn periods(
    periods: &[(Line, Option<Period>)],
) -> ResultTable<5, impl PrintedRows<5>> {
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

/// The heading of a sieve's terms: f(k) or F(k).
fn term_heading(sieve: Sieve) -> Heading {
    let [term, ..] = sieve.formulas().headings;
    (term.trim_matches('$'), term)
}

pub(in crate::job) fn ratios(
    sieve: Sieve,
    ratios: &[Ratio],
) -> ResultTable<5, impl PrintedRows<5>> {
    let decimals = ratios.iter().map(|ratio| ratio.decimals()).max().unwrap_or(0);
    let row = move |ratio: &Ratio| {
        [
            ratio.k().to_string(),
            ratio.f().to_string(),
            format!("{ratio:.decimals$}"),
            format!("{:+.6e}", ratio.error()),
            ratio.agreeing_digits().to_string(),
        ]
    };
    let [_, ratio, error] = sieve.formulas().headings;
    let term = term_heading(sieve);
    let headings = [("k", "$k$"), term, ("ratio", ratio), ("error", error), word("digits")];
    ResultTable { name: "ratios", headings, rows: ratios.iter().map(row), flow: Flow::Down }
}

pub(in crate::job) fn records(
    sieve: Sieve,
    records: &[Record],
) -> ResultTable<4, impl PrintedRows<4>> {
    let row = |Record { ratio, residual, extreme }: &Record| {
        [
            ratio.k().to_string(),
            ratio.f().to_string(),
            format!("{residual:.5}"),
            extreme.name().into(),
        ]
    };
    let headings = [("k", "$k$"), term_heading(sieve), ("r", "$r(k)$"), word("record")];
    ResultTable { name: "records", headings, rows: records.iter().map(row), flow: Flow::Down }
}

/// The columns of [`decades`] that test the law, which LaTeX keeps together in its first block.
pub(in crate::job) const LAW_COLUMNS: [&str; 4] =
    ["mean", "variance", "std error", "predicted variance"];

pub(in crate::job) fn decades(decades: &[Decade]) -> ResultTable<12, impl PrintedRows<12>> {
    let rounded = |number: f64| format!("{number:.3}");
    let row = move |decade: &Decade| {
        let (least, least_at) = decade.least;
        let (greatest, greatest_at) = decade.greatest;
        [
            format!("{}..{}", decade.first, decade.last),
            rounded(decade.mean),
            rounded(decade.variance().sqrt()),
            rounded(least),
            rounded(greatest),
            decade.count.to_string(),
            rounded(decade.variance()),
            or_dash(decade.standard_error().map(rounded)),
            least_at.to_string(),
            greatest_at.to_string(),
            if decade.is_sampled() { "sampled" } else { "" }.into(),
            or_dash(decade.predicted_variance().map(rounded)),
        ]
    };
    let headings = [
        ("k", "$k$"),
        ("mean", r"$\bar r$"),
        ("std dev", r"$\sigma$"),
        ("least", r"$\min r$"),
        ("greatest", r"$\max r$"),
        word("count"),
        ("variance", r"$\sigma^2$"),
        ("std error", "its error"),
        ("least at", r"$k$ of $\min r$"),
        ("greatest at", r"$k$ of $\max r$"),
        ("", "remark"),
        ("predicted variance", "heuristic"),
    ];
    ResultTable { name: "decades", headings, rows: decades.iter().map(row), flow: Flow::Down }
}

fn between(beam: &Beam) -> String {
    format!("{} {}", beam.between.0, beam.between.1)
}

fn place_of(Distance { x, y, .. }: Distance) -> String {
    format!("({x},{y})")
}

/// The extreme distances of [`beams`] with a row for each, which is narrow enough to print.
pub(super) fn distances(beams: &Beams) -> ResultTable<4, impl PrintedRows<4>> {
    let rows_of = |beam: &Beam| {
        let extremes = [("least", beam.least_distance), ("greatest", beam.greatest_distance)];
        extremes.map(|(name, distance)| {
            [between(beam), name.into(), with_decimals(distance.value, 6), place_of(distance)]
        })
    };
    let headings = ["between", "extreme", "distance", "at"].map(word);
    let rows = beams.beams.iter().flat_map(rows_of);
    ResultTable { name: "distances", headings, rows, flow: Flow::Down }
}

/// All that is known of each beam.
pub(in crate::job) fn beams(beams: &Beams) -> ResultTable<15, impl PrintedRows<15>> {
    let rounded = |number: f64| format!("{number:.5}");
    let row = |(beam, predicted): (&Beam, Option<Ray>)| {
        [
            between(beam),
            rounded(beam.measured.slope),
            rounded(beam.measured.density),
            format!("{:.1}", beam.scatter),
            or_dash(predicted.map(|ray| rounded(ray.slope))),
            or_dash(predicted.map(|ray| rounded(ray.density))),
            if beam.settled { "" } else { "not settled" }.into(),
            or_dash(beam.growth.map(|growth| with_decimals(growth, 2))),
            or_dash(beam.swing.map(|swing| format!("{:.4}", swing.log_period))),
            or_dash(beam.swing.map(|swing| format!("{:.1e}", swing.amplitude))),
            with_decimals(beam.least_distance.value, 6),
            place_of(beam.least_distance),
            with_decimals(beam.greatest_distance.value, 6),
            place_of(beam.greatest_distance),
            source_of_slope(predicted).into(),
        ]
    };
    let headings = [
        word("between"),
        ("slope", "slope $m$"),
        ("density", "density $d$"),
        word("scatter"),
        ("predicted slope", "predicted $m$"),
        ("predicted density", "predicted $d$"),
        ("", "remark"),
        word("growth"),
        word("log-period"),
        word("amplitude"),
        ("least distance", r"$\min (y - mx)$"),
        ("least at", "at $(x,y)$"),
        ("greatest distance", r"$\max (y - mx)$"),
        ("greatest at", "at $(x,y)$"),
        ("from slope", "with $m$ as"),
    ];
    let rows = Vec::from_iter(beams.compared().map(row)).into_iter();
    ResultTable { name: "beams", headings, rows, flow: Flow::Across }
}

/// The LaTeX table of one board, with a column for each hole, or of several, with a row for each.
pub(in crate::job) fn boards(boards: &[Board]) -> (&'static str, Tabular) {
    if let [board] = boards {
        let holes = (1..).zip(board.holes()).zip(board.stones_onward());
        let row = |((hole, stones), onward): ((u32, &u32), u64)| {
            let sow = if board.sow() == Some(hole) { r"$\uparrow$" } else { "" };
            vec![hole.to_string(), stones.to_string(), sow.into(), onward.to_string()]
        };
        let header = ["hole $i$", "stones $h_i$", "sow", "and beyond"].map(String::from).into();
        return ("board", Tabular { header, rows: holes.map(row).collect() }.transposed());
    }
    let holes = boards.iter().map(|board| board.holes().len()).max().unwrap_or(0);
    let names = (1..=holes).map(|hole| format!("$h_{{{hole}}}$"));
    let row = |board: &Board| {
        let start = [
            board.stones().to_string(),
            board.sow().map_or(String::new(), |hole| hole.to_string()),
        ];
        start.into_iter().chain(board.holes().iter().map(u32::to_string)).collect()
    };
    let header = ["stones $n$", "sow"].map(String::from).into_iter().chain(names).collect();
    ("boards", Tabular { header, rows: boards.iter().map(row).collect() })
}

/// The LaTeX table of a sieve after each pass. Its places start at `first_place`.
pub(in crate::job) fn passes(
    first_place: u64,
    passes: &[Vec<Option<u64>>],
) -> (&'static str, Tabular) {
    let places = (first_place..).take(passes[0].len()).map(|place| place.to_string());
    let cell = |term: &Option<u64>| term.map_or(r"$\cdot$".into(), |term| term.to_string());
    let row = |(pass, terms): (u64, &Vec<_>)| {
        once(pass.to_string()).chain(terms.iter().map(cell)).collect()
    };
    let header = once(r"pass $\backslash$ $n$".into()).chain(places).collect();
    ("passes", Tabular { header, rows: (1..).zip(passes).map(row).collect() })
}
