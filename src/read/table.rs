//! A file of numbers as rows of cells, below its title and its header.
//!
//! A [`Table`] does not depend on what its file should hold. It keeps its first rows, the *head*,
//! which show its shape and on which other readings are tried. Later rows are read anew each time.

use std::cell::OnceCell;

use super::claim::Stop;
use super::entry::EntryText;
use super::header::Header;
use super::label::{self, is_axis_name};
use super::preamble::Preamble;
use super::row::{Row, is_ellipsis};
use super::skipped::Part;
use super::start::{Flow, Start};
use super::syntax::npy::{Array, ArrayOrder};
use super::syntax::{Rows, Syntax};
use super::text::TextLine;
use super::{Source, Unreadable, malformed};
use crate::format::labelled::NO_CELL;

/// The most rows of a head. They cover all of a `.txt` or `.tex` grid that nimsieve writes.
const MAX_HEAD_ROWS: usize = 128;
/// The number of cells that end a head of wide rows early.
const MAX_HEAD_CELLS: usize = 1 << 14;
/// The fewest rows of a head. They reach two rows of values under a line of labels.
const MIN_HEAD_ROWS: usize = 3;

/// How much of a table is gone through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Head,
    Whole,
}

/// What kind of file a table comes from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    Text,
    /// The terms of an entry, with its A-number if the file gives that.
    Entry(Option<String>),
    Array(ArrayOrder),
}

pub(crate) struct Table<'a> {
    pub source: Source<'a>,
    pub origin: Origin,
    /// The file's own header.
    pub header: Option<Header>,
    /// The first index of a list, if the file states it.
    pub offset: Option<i64>,
    /// The last line of the title if it has a number, and so could be a first row that is damaged.
    pub doubtful_title: Option<TextLine>,
    pub(super) syntax: Syntax,
    first_line: u64,
    flow: Flow,
    /// The first rows. There is at least one.
    pub head: Vec<Row>,
    /// Whether the table is no larger than a head.
    pub(super) is_small: bool,
    last_row: OnceCell<Option<(u64, Row)>>,
}

impl<'a> Table<'a> {
    /// Opens a text. `given` is the header that the user gave, which helps to find the first row.
    pub fn of_text(
        source: Source<'a>,
        preamble: &Preamble,
        given: Option<&Header>,
    ) -> Result<Self, Unreadable> {
        let Start { first_line, syntaxes, header, flow, doubtful_title } =
            Start::find(source, preamble, given)?;
        let open = |syntax| {
            let mut table = Self {
                header: header.clone(),
                offset: preamble.offset_above(first_line),
                doubtful_title: doubtful_title.clone(),
                first_line,
                flow: flow.clone(),
                ..Self::new(source, Origin::Text, syntax)
            };
            let outcome = table.read_head();
            (table, outcome)
        };
        // In a wrong syntax, separators are left in the cells, which then are no numbers.
        let misfits = |(table, outcome): &(Self, Result<(), Unreadable>)| {
            table.misfits(given) + usize::from(outcome.is_err())
        };
        let mut best = open(syntaxes[0]);
        for &syntax in &syntaxes[1..] {
            if misfits(&best) == 0 {
                break;
            }
            best = std::cmp::min_by_key(best, open(syntax), misfits);
        }
        let (table, outcome) = best;
        outcome.and_then(|()| table.require_rows())
    }

    pub fn of_array(source: Source<'a>) -> Result<Self, Unreadable> {
        let order = Array::new(source.reread())?.order;
        let mut table = Self::new(source, Origin::Array(order), Syntax::Npy);
        table.read_head()?;
        table.require_rows()
    }

    pub fn of_entry(entry: &'a EntryText) -> Result<Self, Unreadable> {
        let origin = Origin::Entry(entry.number.clone());
        let mut table = Self { offset: entry.offset, ..Self::new(entry, origin, Syntax::Free) };
        table.read_head()?;
        table.require_rows()
    }

    fn new(source: Source<'a>, origin: Origin, syntax: Syntax) -> Self {
        Self {
            source,
            origin,
            header: None,
            offset: None,
            doubtful_title: None,
            syntax,
            first_line: 1,
            flow: Flow::Down,
            head: Vec::new(),
            is_small: false,
            last_row: OnceCell::new(),
        }
    }

    /// The number of columns that the rows have, from the first that is filled to the last.
    pub fn width(&self) -> usize {
        // The first row may be a header that is one cell short.
        let row = self.head.get(1).unwrap_or(&self.head[0]);
        row.used_width().saturating_sub(row.indent())
    }

    /// Whether the rows after the first differ in how many numbers they have.
    pub fn is_ragged(&self) -> bool {
        self.head[1..].windows(2).any(|pair| label::count(&pair[0]) != label::count(&pair[1]))
    }

    /// Gives the visitor each row of an extent. Returns the parts of the file that were skipped.
    pub(super) fn visit_rows(
        &self,
        extent: Extent,
        mut visit: impl FnMut(&Row) -> Result<(), Stop>,
    ) -> Result<Vec<Part>, Stop> {
        if extent == Extent::Head {
            return self.head.iter().try_for_each(visit).map(|()| Vec::new());
        }
        let mut rows = self.rows()?;
        while let Some(row) = rows.next()? {
            visit(row)?;
        }
        Ok(rows.skipped())
    }

    /// The last row with its position from 0, not counting the name of an axis. It is `None` if a
    /// row cannot be read, which is reported when the rows are compared.
    pub(super) fn last_row(&self) -> Option<&(u64, Row)> {
        let find = || {
            let mut rows = self.rows().ok()?;
            let mut last = None;
            for position in 0.. {
                match rows.next().ok()? {
                    Some(row) if is_axis_name(row) => {}
                    Some(row) => last = Some((position, row.clone())),
                    None => break,
                }
            }
            last
        };
        self.last_row.get_or_init(find).as_ref()
    }

    fn rows(&self) -> Result<Rows<'a>, Unreadable> {
        let rows = Rows::new(self.source.reread(), self.syntax, self.first_line)?;
        Ok(match &self.flow {
            Flow::Down => rows,
            Flow::Across(names) => rows.across(names.clone()),
        })
    }

    fn read_head(&mut self) -> Result<(), Unreadable> {
        let mut rows = self.rows()?;
        let mut cells = 0;
        while self.head.len() < MIN_HEAD_ROWS
            || (self.head.len() < MAX_HEAD_ROWS && cells < MAX_HEAD_CELLS)
        {
            let Some(row) = rows.next()? else {
                self.is_small = cells < MAX_HEAD_CELLS;
                break;
            };
            // Only a list has so long a row, and its start says as much as all of it.
            if row.is_cut() {
                self.head.push(row.first_cells(MAX_HEAD_CELLS));
                break;
            }
            cells += row.width();
            self.head.push(row.clone());
        }
        Ok(())
    }

    fn require_rows(self) -> Result<Self, Unreadable> {
        if self.head.is_empty() {
            malformed!("it has nothing to compare; give a file with terms");
        }
        Ok(self)
    }

    /// How many rows of the head do not suit a given header, or without one how many cells are
    /// neither whole numbers nor labels.
    fn misfits(&self, given: Option<&Header>) -> usize {
        let is_strange =
            |cell: &str| label::value(cell).is_none() && !is_ellipsis(cell) && cell != NO_CELL;
        let of_row = |row: &Row| match given {
            Some(header) => usize::from(!header.suits(row)),
            None => row.filled().filter(|(_, cell)| is_strange(cell)).count(),
        };
        self.head.iter().map(of_row).sum()
    }
}
