//! What rows claim: a place, a value and a line, in one of three layouts.

use super::decimal::Decimal;
use super::header::{label, names_axes};
use super::number;
use super::row::{Row, is_ellipsis};
use super::{Unreadable, malformed};
use crate::error::quoted;
use crate::format::Column;
use crate::mancala::MAX_INDEX;
use crate::nimhof::Size;

/// The index of a term, or the row of a cell and how far across it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub index: i64,
    pub across: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim<'a> {
    pub place: Place,
    /// Which number of a row of a table of f(k) it is. Any plain value is [`Column::F`].
    pub column: Column,
    /// It is a number.
    pub text: &'a str,
    pub line: u64,
    /// Whether it is the first claim about its place in its row.
    pub is_first: bool,
}

pub(crate) type Listener<'a> = &'a mut dyn FnMut(Claim<'_>) -> Result<(), Unreadable>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Layout {
    /// Every number is the next term, from an index on.
    List { first: i64 },
    /// A place and its values to a row, in `width` columns. Without an index, rows count from 1.
    Columns {
        index: Option<usize>,
        across: Option<usize>,
        values: Vec<(Column, usize)>,
        width: usize,
    },
    /// The rows of a grid. Without labels on a side, that side counts from the `corner`.
    Matrix { top: bool, left: bool, corner: Place },
}

/// Reads rows in a layout.
pub(crate) struct Reader<'a> {
    layout: &'a Layout,
    /// The index of the last place.
    last: Option<i64>,
    /// The row of labels over a matrix until it is read, and then the label of each column.
    header: Option<Row>,
    labels: Option<Vec<Option<u32>>>,
    /// The last column that has had a value.
    widest: usize,
    /// The empty columns before a matrix.
    indent: Option<usize>,
    /// A row of dots, which only the end may follow.
    dots: Option<Row>,
}

impl<'a> Reader<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self { layout, last: None, header: None, labels: None, widest: 0, indent: None, dots: None }
    }

    pub fn take(&mut self, row: &Row, listen: Listener<'_>) -> Result<(), Unreadable> {
        let is_blank = |i: &usize| row.cell(*i).is_empty() || is_ellipsis(row.cell(*i));
        let Some(last) = (0..row.cells.len()).rfind(|i| !is_blank(i)) else {
            self.dots = Some(row.clone());
            return Ok(());
        };
        if let Some(dots) = &self.dots {
            dots.filled().try_for_each(|(i, _)| dots.number(i, number::parse).map(drop))?;
        }
        let mut claim = |place, column, i: usize, is_first| {
            row.number(i, if column == Column::F { number::parse } else { Decimal::parse })?;
            listen(Claim {
                place,
                column,
                text: row.cell(i),
                line: row.location(i).line().unwrap_or(0),
                is_first,
            })
        };
        let cells = row.filled().map(|(i, _)| i).take_while(|&i| i <= last);
        match *self.layout {
            Layout::List { first } => {
                for i in cells {
                    claim(Place { index: self.count_from(first), across: 0 }, Column::F, i, true)?;
                }
            }
            Layout::Columns { index, across, ref values, width } => {
                if last >= width {
                    return Err(stray(row, last));
                }
                let index = match index {
                    Some(i) => self.read_index(row, i)?,
                    None => self.count_from(1),
                };
                let across = across.map_or(Ok(0), |i| coordinate(row, i))?;
                for (nth, &(column, i)) in values.iter().enumerate() {
                    claim(Place { index, across }, column, i, nth == 0)?;
                }
            }
            Layout::Matrix { top, left, corner } => {
                if top && self.labels.is_none() && !self.read_labels(row, left)? {
                    return Ok(());
                }
                let indent = *self.indent.get_or_insert(row.filled().next().unwrap_or_default().0);
                let index = if left {
                    coordinate(row, indent)?.into()
                } else {
                    self.count_from(corner.index)
                };
                if left && last == indent {
                    row.number(indent + 1, number::parse)?;
                }
                for i in cells.filter(|&i| !left || i != indent) {
                    let column = i.checked_sub(indent + usize::from(left));
                    self.widest = self.widest.max(column.unwrap_or(0));
                    let across = match &self.labels {
                        Some(labels) => column.and_then(|column| *labels.get(column)?),
                        None => column.map(|column| corner.across + column as u32),
                    };
                    claim(
                        Place { index, across: across.ok_or_else(|| stray(row, i))? },
                        Column::F,
                        i,
                        true,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Refuses a label over no values, once all rows are taken.
    pub fn finish(self) -> Result<(), Unreadable> {
        let unused = self.labels.iter().flatten().skip(self.widest + 1).flatten().next();
        match unused.zip(self.header.as_ref()) {
            Some((label, header)) => malformed!(
                "line {}: the column {label} has no values; complete or remove it",
                header.location(0).line().unwrap_or(0)
            ),
            None => Ok(()),
        }
    }

    fn count_from(&mut self, first: i64) -> i64 {
        *self.last.insert(self.last.map_or(first, |last| last.saturating_add(1)))
    }

    /// `1.000` may be 1 or 1000, which the index before it tells.
    fn read_index(&mut self, row: &Row, i: usize) -> Result<i64, Unreadable> {
        let (line, text) = (row.location(0).line().unwrap_or(0), row.cell(i));
        let Some(mut index) = row
            .number(i, number::parse)?
            .integer()
            .filter(|index| index.unsigned_abs() <= MAX_INDEX.into())
        else {
            malformed!(
                "line {line}: the index {} is not whole, or past the limit of 10^18; correct it",
                quoted(text)
            );
        };
        let due = self.last.map(|last| i128::from(last) + 1);
        if Some(index) != due && number::second_reading(text).is_some() {
            let with_decimals = row.number(i, Decimal::parse)?.integer().unwrap_or(index);
            match due {
                None => malformed!(
                    "line {line}: the index {} may be {index} or {with_decimals}; save it without grouping or decimals",
                    quoted(text)
                ),
                Some(due) if due == with_decimals => index = due,
                Some(_) => {}
            }
        }
        Ok(*self.last.insert(index as i64))
    }

    /// Takes rows until the first of values, which shows how the labels stand over them. Returns
    /// whether `row` is that one.
    fn read_labels(&mut self, row: &Row, left: bool) -> Result<bool, Unreadable> {
        let Some(header) = &self.header else {
            self.header = Some(row.clone());
            return Ok(false);
        };
        // pandas gives the name of the rows a line of its own.
        if row.filled().count() == 1
            && row.filled().all(|(_, cell)| cell.chars().all(char::is_alphabetic))
        {
            return Ok(false);
        }
        let indent = row.filled().next().unwrap_or_default().0;
        let is_word = |i: &usize| !header.cell(*i).is_empty() && label(header.cell(*i)).is_none();
        let is_numbered =
            header.cells.len() == row.cells.len() && label(header.cell(indent + 1)) == Some(0);
        let first = match left && (label(header.cell(indent)).is_none() || is_numbered) {
            true if header.cells.len() > row.cells.len() => {
                (indent + 1..).find(|i| !is_word(i)).unwrap_or_default()
            }
            true => indent + 1,
            false => indent,
        };
        // A first row whose 0 is lost or damaged must not pass for the labels from 1 on.
        let corner = String::from_iter((indent..first).map(|i| header.cell(i)));
        let may_start_late =
            !left || (first > indent && (corner.is_empty() || names_axes(&corner)));
        let (mut labels, mut due) = (Vec::new(), (!may_start_late).then_some(0));
        for cell in (first..header.cells.len()).map(|i| header.cell(i)) {
            let found = label(cell).and_then(|x| u32::try_from(x).ok());
            if !cell.is_empty()
                && !is_ellipsis(cell)
                && (found.is_none() || due.is_some_and(|due| found != Some(due)))
            {
                malformed!(
                    "line {}: the header lacks x = {}; keep the columns in order",
                    header.location(0).line().unwrap_or(0),
                    due.unwrap_or(0)
                );
            }
            due = found.map(|x| x.saturating_add(1)).or(due);
            labels.push(found);
        }
        self.labels = Some(labels);
        Ok(true)
    }
}

fn coordinate(row: &Row, i: usize) -> Result<u32, Unreadable> {
    match label(row.cell(i)).map(u32::try_from) {
        Some(Ok(coordinate)) if coordinate < Size::MAX_SIDE => Ok(coordinate),
        _ => malformed!(
            "line {}: {} is no x or y from 0 to 999,999; correct it",
            row.location(0).line().unwrap_or(0),
            quoted(row.cell(i))
        ),
    }
}

fn stray(row: &Row, i: usize) -> Unreadable {
    let (line, cell) = (row.location(i).line().unwrap_or(0), quoted(row.cell(i)));
    Unreadable::Malformed(format!(
        "line {line} has a cell outside the table's columns, {cell}; remove it, or quote numbers that have commas"
    ))
}
