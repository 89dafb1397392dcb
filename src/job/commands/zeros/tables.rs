//! The tables of `zeros`, for its text and for LaTeX alike.

use crate::format::table::PAIRS_HEADER;
use crate::job::results::table::{Flow, PrintedRows, ResultTable, or_dash, with_decimals, word};
use crate::nimhof::{Beam, Beams, Distance, Pair, Ray, source_of_slope};

pub(super) fn pairs(pairs: &[Pair]) -> ResultTable<3, impl PrintedRows<3>> {
    let [n, x, y] = PAIRS_HEADER;
    let row = |&Pair { n, x, y }: &Pair| [n, x, y].map(|number| number.to_string());
    let headings = [(n, "$n$"), (x, "$a_n$"), (y, "$b_n$")];
    ResultTable { name: "pairs", headings, rows: pairs.iter().map(row), flow: Flow::Across }
}

pub(super) fn positions(positions: &[(u64, u64)]) -> ResultTable<2, impl PrintedRows<2>> {
    let rows = positions.iter().map(|(x, y)| [x.to_string(), y.to_string()]);
    let headings = [("x", "$x$"), ("y", "$y$")];
    ResultTable { name: "positions", headings, rows, flow: Flow::Across }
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
pub(super) fn beams(beams: &Beams) -> ResultTable<15, impl PrintedRows<15>> {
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
