//! The names of a table's columns, and what they declare. The names come from the file or from
//! `--header`.

use super::claim::{Quantity, Real};
use super::number;
use super::row::Row;
use crate::format::table::{BOARDS_HEADER, COLORMAP_HEADER, HOLE_COLUMN};

const INDEX_NAMES: [&str; 4] = ["n", "k", "i", "index"];
const TERM_NAMES: [&str; 4] = ["a", "f", "term", "value"];
/// The names of a second index. With one of these beside it, an index is a coordinate, and the
/// table is not one of terms.
const SECOND_INDEX_NAMES: [&str; 5] = ["k", "j", "m", "col", "column"];
/// The names for the value of a cell, beside x and y.
const VALUE_NAMES: [&str; 9] = ["value", "grundy", "t", "g", "sg", "v", "nim", "nimber", "mex"];
/// The names of x and y, which papers call a_n and b_n in a table of pairs.
const COORDINATE_NAMES: [(&str, &str); 2] = [("x", "y"), ("a_n", "b_n")];
/// The columns of a table of f(k) other than `k`, as we write and print them.
const QUANTITY_NAMES: [(&str, Quantity); 7] = [
    ("f", Quantity::Value),
    ("ratio", Quantity::Real(Real::Ratio)),
    ("ratio_text", Quantity::Real(Real::Ratio)),
    ("error", Quantity::Real(Real::Error)),
    ("r", Quantity::Real(Real::Residual)),
    ("digits", Quantity::Digits),
    ("sampled", Quantity::IsSample),
];

/// The most names of a header that runs down the first column: all those of a table of f(k).
pub(super) const MAX_ACROSS_NAMES: usize = QUANTITY_NAMES.len() + 1;

/// What a header declares, with the position of each column that it needs.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Columns {
    /// The terms of a sequence. Without an index column, the terms count from the offset.
    Terms {
        index: Option<usize>,
        term: usize,
    },
    /// A table of f(k).
    Ratios {
        k: Option<usize>,
        quantities: Vec<(Quantity, usize)>,
    },
    /// Cells of a grid if they have a value, and else positions.
    Plane {
        x: usize,
        y: usize,
        value: Option<usize>,
    },
    /// A colour map: the columns of the value, red, green and blue.
    Colormap([usize; 4]),
    Boards(BoardColumns),
}

/// The columns of a table that has a board of Mancala solitaire to a row.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BoardColumns {
    pub stones: usize,
    pub sow: usize,
    /// The columns of the holes that the header names, from hole 1.
    pub holes: Vec<usize>,
    /// The column after the last that has a name. Any cells from there on are further holes, as a
    /// printed header has one name for all holes, and a very long one is read only in part.
    pub further_holes: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Header {
    /// The name of each column as it is written. It is empty for a column without one.
    pub names: Vec<String>,
    pub columns: Columns,
    /// Whether the header is the user's or a default, and not the file's own.
    pub is_given: bool,
}

impl Header {
    /// Recognises a header in the cells of a row. Returns `None` if the names make no table, and an
    /// error with the reason if they are ambiguous.
    pub fn recognise(names: Vec<String>) -> Result<Option<Self>, String> {
        let keys = ColumnKeys::of(&names);
        let columns = keys.columns().or_else(|| keys.index_and_other());
        columns.map(|columns| Self::new(names, &keys, columns)).transpose()
    }

    /// The header that a user gives, with `_` for a column to skip. Each other name must be known.
    pub fn given(names: &[impl AsRef<str>]) -> Result<Self, String> {
        let names = names.iter().map(|name| name.as_ref().trim());
        let names: Vec<_> = names.map(|name| if name == "_" { "" } else { name }.into()).collect();
        let keys = ColumnKeys::of(&names);
        let only_terms = || match keys.named_count() {
            1 => Some(Columns::Terms { index: None, term: keys.find_any(&TERM_NAMES)? }),
            _ => None,
        };
        let Some(columns) = keys.columns().or_else(only_terms) else {
            return Err("these names make no table; name columns such as n,a or x,y,value or k,f,ratio, with _ for one to skip".into());
        };
        let header = Self::new(names, &keys, columns)?;
        match header.unknown_columns().first() {
            Some(&column) => Err(format!(
                "such a table has no column '{}'; correct the name, or put _ to skip the column",
                header.names[column]
            )),
            None => Ok(Self { is_given: true, ..header }),
        }
    }

    fn new(names: Vec<String>, keys: &ColumnKeys, columns: Columns) -> Result<Self, String> {
        let header = Self { names, columns, is_given: false };
        let is_repeated = |&column: &usize| keys.0[column + 1..].contains(&keys.0[column]);
        match header.used_columns().into_iter().find(is_repeated) {
            Some(column) => Err(format!("two columns are named '{}'; remove one", keys.0[column])),
            None => Ok(header),
        }
    }

    /// The columns that the header's table is made of.
    pub fn used_columns(&self) -> Vec<usize> {
        match &self.columns {
            Columns::Terms { index, term } => index.iter().chain([term]).copied().collect(),
            Columns::Ratios { k, quantities } => {
                let mut used: Vec<_> =
                    quantities.iter().map(|&(_, column)| column).chain(*k).collect();
                used.sort_unstable();
                used
            }
            Columns::Plane { x, y, value } => [*x, *y].into_iter().chain(*value).collect(),
            Columns::Colormap(columns) => columns.to_vec(),
            Columns::Boards(boards) => [&[boards.stones, boards.sow], &boards.holes[..]].concat(),
        }
    }

    /// The unused columns whose names are not understood. The name of an index is understood: its
    /// column holds a rank, or numbers the rows.
    pub fn unknown_columns(&self) -> Vec<usize> {
        let used = self.used_columns();
        let is_unknown = |column: &usize| {
            let key = key(&self.names[*column]);
            !used.contains(column) && !key.is_empty() && !INDEX_NAMES.contains(&key.as_str())
        };
        (0..self.names.len()).filter(is_unknown).collect()
    }

    /// The A-numbers of which a table with this header can be, the default first.
    pub fn implied_subjects(&self) -> &'static [&'static str] {
        let has = |wanted: &str| self.names.iter().any(|name| name == wanted);
        match self.columns {
            // Beside a small k, the capital is not just the style of the header.
            Columns::Ratios { .. } if has("k") && has("F(k)") => &["A000960", "A002491"],
            Columns::Ratios { .. } => &["A002491", "A000960"],
            Columns::Boards(_) => &["A028933"],
            _ => &[],
        }
    }

    /// The names as `--header` takes them.
    pub fn typed(&self) -> String {
        let names = self.names.iter().map(|name| if name.is_empty() { "_" } else { name });
        Vec::from_iter(names).join(",")
    }

    /// The number of empty cells that a row has before the named columns, as in a spreadsheet whose
    /// table does not start in the column A.
    pub fn margin(&self, row: &Row) -> usize {
        row.indent().min(row.width().saturating_sub(self.names.len()))
    }

    /// Whether a row has a number in each column that is used, and nothing past the last.
    pub fn suits(&self, row: &Row) -> bool {
        let margin = self.margin(row);
        row.used_width() <= margin + self.names.len()
            && self.used_columns().iter().all(|column| number::is_number(row.cell(margin + column)))
    }

    /// The column `n`, which beside x and y is a rank.
    pub fn rank_column(&self) -> Option<usize> {
        self.names.iter().position(|name| key(name) == "n")
    }
}

/// A name as it is looked up: in lower case, and without arguments as in `a(n)` or `T(x,y)`.
fn key(name: &str) -> String {
    let name = name.trim_matches(['*', '$', ':', ' ']).to_lowercase();
    let is_arguments = |text: &str| text.chars().all(|c| "nkxy, )".contains(c));
    match name.split_once('(') {
        Some((function, arguments)) if is_arguments(arguments) => function.trim_end().into(),
        _ => name,
    }
}

/// The key of each column.
struct ColumnKeys(Vec<String>);

impl ColumnKeys {
    fn of(names: &[String]) -> Self {
        Self(names.iter().map(|name| key(name)).collect())
    }

    fn named_count(&self) -> usize {
        self.0.iter().filter(|key| !key.is_empty()).count()
    }

    fn find(&self, wanted: &str) -> Option<usize> {
        self.0.iter().position(|key| key == wanted)
    }

    fn find_any(&self, wanted: &[&str]) -> Option<usize> {
        wanted.iter().find_map(|name| self.find(name))
    }

    fn columns(&self) -> Option<Columns> {
        if let [Some(value), Some(r), Some(g), Some(b)] =
            COLORMAP_HEADER.map(|name| self.find(name))
        {
            return Some(Columns::Colormap([value, r, g, b]));
        }
        if let Some(boards) = self.boards() {
            return Some(boards);
        }
        if let Some(ratios) = self.ratios() {
            return Some(ratios);
        }
        if let Some((index, term)) = self.find("n").zip(self.find("a")) {
            return Some(Columns::Terms { index: Some(index), term });
        }
        let coordinates = |&(x, y): &(&str, &str)| self.find(x).zip(self.find(y));
        if let Some((x, y)) = COORDINATE_NAMES.iter().find_map(coordinates) {
            return (!self.has_labels()).then(|| Columns::Plane {
                x,
                y,
                value: self.find_any(&VALUE_NAMES),
            });
        }
        Some(Columns::Terms { index: Some(self.only_index()?), term: self.find_any(&TERM_NAMES)? })
    }

    /// Whether any name is a number. Beside numbers, a letter names an axis of a grid.
    fn has_labels(&self) -> bool {
        self.0.iter().any(|key| number::parse(key).is_some())
    }

    fn only_index(&self) -> Option<usize> {
        let index = self.find_any(&INDEX_NAMES)?;
        self.find_any(&SECOND_INDEX_NAMES).is_none_or(|second| second == index).then_some(index)
    }

    /// The columns of a header such as `n,q_n`, in which the first name that is no index is that of
    /// the terms.
    fn index_and_other(&self) -> Option<Columns> {
        let is_other = |key: &String| !key.is_empty() && !INDEX_NAMES.contains(&key.as_str());
        let term = self.0.iter().position(is_other).filter(|_| !self.has_labels())?;
        Some(Columns::Terms { index: Some(self.only_index()?), term })
    }

    /// The columns of a table of boards, if this is one. Such a table has `stones` and `sow`, and
    /// either `holes` or `hole1`, `hole2` and so on.
    fn boards(&self) -> Option<Columns> {
        let [stones, sow] = BOARDS_HEADER.map(|name| self.find(name));
        let (stones, sow) = stones.zip(sow)?;
        let numbered = (1..).map_while(|hole| self.find(&format!("{HOLE_COLUMN}{hole}")));
        let holes: Vec<_> = self.find("holes").into_iter().chain(numbered).collect();
        let has_all_holes =
            holes.len() == self.0.iter().filter(|key| key.starts_with(HOLE_COLUMN)).count();
        let further_holes = self.0.iter().rposition(|key| !key.is_empty())? + 1;
        has_all_holes.then_some(Columns::Boards(BoardColumns { stones, sow, holes, further_holes }))
    }

    /// The columns of a table of f(k), if this is one. Such a table has `k` and `f`, or else only
    /// columns that a table of f(k) can have.
    fn ratios(&self) -> Option<Columns> {
        // In a table other than ours, `digits` may be the digits of f.
        let has_our_digits = self.find("ratio").and(self.find("error")).is_some();
        let quantities: Vec<_> = QUANTITY_NAMES
            .into_iter()
            .filter(|&(_, quantity)| quantity != Quantity::Digits || has_our_digits)
            .filter_map(|(name, quantity)| Some((quantity, self.find(name)?)))
            .collect();
        let k = self.find("k");
        let has_only_own =
            !quantities.is_empty() && quantities.len() + k.iter().len() == self.named_count();
        (has_only_own || k.and(self.find("f")).is_some())
            .then_some(Columns::Ratios { k, quantities })
    }
}
