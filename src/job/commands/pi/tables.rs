//! The tables of `pi`, for its text and for LaTeX alike.

use crate::job::results::table::{Flow, Heading, PrintedRows, ResultTable, or_dash, word};
use crate::mancala::{Decade, Ratio, Record, Sieve};

/// The heading of a sieve's terms: f(k) or F(k).
fn term_heading(sieve: Sieve) -> Heading {
    let [term, ..] = sieve.formulas().headings;
    (term.trim_matches('$'), term)
}

pub(super) fn ratios(sieve: Sieve, ratios: &[Ratio]) -> ResultTable<5, impl PrintedRows<5>> {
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

pub(super) fn records(sieve: Sieve, records: &[Record]) -> ResultTable<4, impl PrintedRows<4>> {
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
pub(super) const LAW_COLUMNS: [&str; 4] = ["mean", "variance", "std error", "predicted variance"];

pub(super) fn decades(decades: &[Decade]) -> ResultTable<12, impl PrintedRows<12>> {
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
