//! The headers that name the columns of a table.

use super::number;
use super::row::Row;
use super::{Unreadable, malformed};
use crate::format::Column;
use crate::format::table::COLORMAP_HEADER;

const INDEX_NAMES: [&str; 4] = ["n", "k", "i", "index"];
const TERM_NAMES: [&str; 4] = ["a", "f", "term", "value"];
/// Beside an index, these make it a coordinate.
const SECOND_INDEX_NAMES: [&str; 5] = ["k", "j", "m", "col", "column"];
const VALUE_NAMES: [&str; 8] = ["value", "grundy", "t", "g", "sg", "v", "nim", "nimber"];

/// What a header says, with the column of each cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Header {
    Terms {
        index: usize,
        term: usize,
    },
    /// The columns of a table of f(k).
    Pi(Vec<(Column, usize)>),
    /// x and y, any column with the name of a value, and all others that have names.
    Plane {
        x: usize,
        y: usize,
        value: Option<usize>,
        others: Vec<usize>,
    },
    /// A value, red, green and blue.
    Colormap([usize; 4]),
}

/// Reads a row as a header. `are_words` says that only blanks parted its cells, so that "a" and
/// "n" among others may be just a title.
pub(super) fn recognise(row: &Row, are_words: bool) -> Result<Option<Header>, Unreadable> {
    let name = |cell: &str| {
        cell.split('(').next().unwrap_or_default().trim_matches(['*', '$', ' ']).to_lowercase()
    };
    let is_plain = |cell: &str| {
        cell.split_once('(').is_none_or(|(_, rest)| {
            rest.trim_end_matches([')', '*', '$']).chars().all(|c| "nkxyNKXY, ".contains(c))
        })
    };
    let names: Vec<_> = row
        .filled()
        .take(1000)
        .map(|(i, cell)| (i, if is_plain(cell) { name(cell) } else { cell.into() }))
        .collect();
    let find = |wanted: &str| names.iter().find(|(_, name)| name == wanted).map(|&(i, _)| i);
    let any = |wanted: &[&str]| wanted.iter().find_map(|name| find(name));
    let pi: Vec<_> =
        names.iter().filter_map(|(i, name)| Some((name.parse::<Column>().ok()?, *i))).collect();
    let terms = |index, term| (Header::Terms { index, term }, vec![index, term]);

    let (header, used) = if let [Some(value), Some(r), Some(g), Some(b)] = COLORMAP_HEADER.map(find)
    {
        (Header::Colormap([value, r, g, b]), vec![value, r, g, b])
    } else if find("k").and(find("f")).is_some() || (!pi.is_empty() && pi.len() == names.len()) {
        (Header::Pi(pi.clone()), pi.iter().map(|&(_, i)| i).collect())
    } else if let Some((index, term)) = find("n").zip(find("a")) {
        terms(index, term)
    } else if let Some((x, y)) = find("x").zip(find("y")) {
        let others: Vec<_> =
            names.iter().map(|&(i, _)| i).filter(|i| ![x, y].contains(i)).collect();
        if others.iter().any(|&i| number::parse(row.cell(i)).is_some()) {
            return Ok(None);
        }
        let value = any(&VALUE_NAMES);
        (Header::Plane { x, y, value, others }, [x, y].into_iter().chain(value).collect())
    } else {
        match any(&INDEX_NAMES).zip(any(&TERM_NAMES)) {
            Some((index, term))
                if any(&SECOND_INDEX_NAMES).is_none_or(|second| second == index) =>
            {
                terms(index, term)
            }
            _ => return Ok(None),
        }
    };
    if are_words && used.len() < names.len() {
        return Ok(None);
    }
    let is_repeat = |(i, name): &&(usize, String)| {
        find(name).is_some_and(|first| first != *i && used.contains(&first))
    };
    if let Some((_, name)) = names.iter().find(is_repeat) {
        malformed!(
            "line {}: two columns are named '{name}'; remove one",
            row.location(0).line().unwrap_or(0)
        );
    }
    Ok(Some(header))
}

/// The number in the label of a row or a column, such as `3`, `x=3` or `y3`.
pub(crate) fn label(cell: &str) -> Option<i128> {
    let number = cell
        .strip_prefix(['x', 'y', 'n', 'k', 'X', 'Y'])
        .map_or(cell, |rest| rest.trim_start_matches(['=', '_', ' ']));
    number::integer(number.trim_end_matches(':'))
}

/// Whether the corner of a table names its axes, as `y` and `x\y` do.
pub(crate) fn names_axes(corner: &str) -> bool {
    let letters = corner.to_lowercase().replace(['\\', '/', ' '], "");
    ["x", "y", "xy", "yx", "nk", "kn"].contains(&letters.as_str())
}
