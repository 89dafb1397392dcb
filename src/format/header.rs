//! The headers of the tables that are read.

use csv::StringRecord;

use super::number::Number;
use super::table::{PI_HEADER, TERMS_HEADER, ZEROS_HEADER};
use super::{Unreadable, colormap, malformed};
use crate::nimhof::Size;

/// What a file holds, which fixes the cells of its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An index and a term: a b-file, or a table `n,a`.
    Terms,
    /// A term.
    List,
    /// x and y.
    Zeros,
    /// k and f, and then those of the ratio and the error that the table has.
    Pi { has_ratio: bool, has_error: bool },
    /// y, and then the values from x = `left` on.
    Grid { left: u32, width: u32 },
    /// A value, red, green and blue.
    Colormap,
}

impl Kind {
    pub fn is_pi(self) -> bool {
        matches!(self, Self::Pi { .. })
    }
}

/// A table's kind, and the column of each cell that the kind states.
type Header = (Kind, Vec<usize>);

/// Reads the `cells` of a `line` as a header. `filled` are the columns that are not empty, and
/// `are_words` says that only blanks parted them.
pub(super) fn recognise(
    cells: &StringRecord,
    filled: Vec<usize>,
    line: u64,
    are_words: bool,
) -> Result<Option<Header>, Unreadable> {
    let is_named = |column: usize, name: &str| {
        let cell = &cells[column];
        let stem = ["(n)", "(k)", "(N)", "(K)"]
            .iter()
            .find_map(|end| cell.strip_suffix(end));
        stem.unwrap_or(cell).eq_ignore_ascii_case(name)
    };
    let [k, f, ratio, error] = PI_HEADER;
    let pi = |has_ratio, has_error| Kind::Pi {
        has_ratio,
        has_error,
    };
    let named = [
        (pi(true, true), &PI_HEADER[..]),
        (pi(true, false), &[k, f, ratio]),
        (pi(false, true), &[k, f, error]),
        (pi(false, false), &[k, f]),
        (Kind::Terms, &TERMS_HEADER),
        (Kind::Zeros, &ZEROS_HEADER),
        (Kind::Colormap, &colormap::HEADER),
    ];
    for (kind, names) in named {
        let find = |name: &&str| {
            filled
                .iter()
                .copied()
                .find(|&column| is_named(column, name))
        };
        // Among words, "a" and "n" may be just a title.
        let stands_alone = !are_words || filled.len() == names.len();
        let Some(columns) = names
            .iter()
            .map(find)
            .collect::<Option<Vec<_>>>()
            .filter(|_| stands_alone)
        else {
            continue;
        };
        let is_repeated = |name: &&&str| {
            filled
                .iter()
                .filter(|&&column| is_named(column, name))
                .count()
                > 1
        };
        if let Some(name) = names.iter().find(is_repeated) {
            malformed!("line {line}: two columns are named '{name}'; remove one");
        }
        return Ok(Some((kind, columns)));
    }
    of_grid(cells, filled, line)
}

/// `y,0,1,...`, or the same with `y\x` or, as pandas writes it, nothing in the corner.
fn of_grid(
    cells: &StringRecord,
    mut filled: Vec<usize>,
    line: u64,
) -> Result<Option<Header>, Unreadable> {
    let x = |column: &usize| Number::whole(&cells[*column])?.integer();
    let is_unnamed = filled.len() > 2
        && filled[0] == 1
        && filled.iter().zip(0..).all(|(c, at)| x(c) == Some(at));
    if is_unnamed {
        filled.insert(0, 0);
    }
    let corner = filled
        .first()
        .map_or(String::new(), |&first| cells[first].to_lowercase());
    let mut lefts = (0..)
        .zip(filled.iter().skip(1))
        .filter_map(|(i, c)| Some(x(c)?.saturating_sub(i)));
    let left = match (corner.as_str(), lefts.next()) {
        ("" | "y" | "y\\x" | "y/x", Some(left)) => left,
        ("x" | "x\\y" | "x/y", Some(_)) => malformed!(
            "line {line}: the table has a row for each x; transpose it, to the header y,0,1,..."
        ),
        _ => return Ok(None),
    };
    let width = filled.len() as i128 - 1;
    if left < 0 || left > i128::from(Size::MAX_SIDE) - width {
        malformed!("line {line}: x is past the limit; keep it from 0 to 999,999");
    }
    if let Some((_, expected)) = filled[1..]
        .iter()
        .zip(left..)
        .find(|&(c, at)| x(c) != Some(at))
    {
        malformed!("line {line}: the header lacks x = {expected}; keep the columns in order");
    }
    let (left, width) = (left as u32, width as u32);
    Ok(Some((Kind::Grid { left, width }, filled)))
}
