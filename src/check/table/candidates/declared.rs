//! The candidates of a file that says what its numbers are: by a header, or by being an entry.
//!
//! A header `x,y` still leaves open which value its positions have, and whether another column
//! holds the values of cells. A column `n` beside them may be a rank, or count the rows.

use super::preview::Preview;
use super::{Assumption, Basis, Candidate, FileFacts};
use crate::check::table::gaps::terms::Spacing;
use crate::check::table::subject::Subject;
use crate::error::quoted;
use crate::nimhof::SearchDirection;
use crate::oeis::Sequence;
use crate::read::claim::Quantity;
use crate::read::entry::EntryText;
use crate::read::header::{Columns, Header};
use crate::read::label::{self, GridAxis};
use crate::read::layout::{BoardRows, Layout, Placing, RecordColumns, SkippedColumns, Table};
use crate::read::row::Row;
use crate::read::syntax::Syntax;
use crate::read::{Unreadable, malformed, unclear};

/// The most columns with unknown names that are tried as the values of cells. Each takes a trial.
const MAX_VALUE_COLUMNS: usize = 8;

/// A header, and the rows under it.
struct NamedTable<'a> {
    header: &'a Header,
    preview: Preview,
    /// The number of columns before those that the header names.
    margin: usize,
}

impl FileFacts<'_> {
    pub fn of_entry(&self, entry: &EntryText) -> Candidate {
        let first = entry.offset.unwrap_or(self.terms().offset());
        let table = Table {
            syntax: Syntax::Free,
            first_line: 1,
            data_rows: 0..Table::END,
            layout: Layout::List { first },
        };
        let description = match &entry.number {
            Some(number) => format!("the terms of the entry {number}"),
            None => "the terms of an entry".into(),
        };
        Candidate::new(table, self.terms(), Basis::Declared, description)
    }

    pub fn under_header(
        &self,
        header: &Header,
        syntax: Syntax,
        first_line: u64,
    ) -> Result<Vec<Candidate>, Unreadable> {
        let table = NamedTable::new(header, Preview::take(self.source, syntax, first_line)?);
        let placing = |index: Option<usize>| {
            index.map_or(Placing::Counted { first: self.terms().offset() }, Placing::Index)
        };
        match header.columns.clone() {
            Columns::Terms { index, term } => {
                let candidate =
                    table.candidate(self.terms(), placing(index), &[(Quantity::Value, term)]);
                Ok(vec![Candidate { spacing: self.spacing(), ..candidate }])
            }
            Columns::Ratios { .. } if self.sequence.sieve().is_none() => {
                unclear!("it is a table of f(k), not of {}", self.sequence; "drop --as, or name its columns with --header")
            }
            Columns::Ratios { k, quantities } => {
                let candidate = table.candidate(self.terms(), placing(k), &quantities);
                // Without a column k, only right numbers can show that the rows are every k from 1
                // on.
                let basis = if k.is_some() { Basis::Declared } else { Basis::Values };
                let is_printed =
                    quantities.iter().any(|&(quantity, _)| quantity == Quantity::Digits);
                let spacing = if self.is_named_as_b_file {
                    Spacing::Consecutive
                } else if is_printed {
                    Spacing::Chosen
                } else {
                    Spacing::Sampled
                };
                Ok(vec![Candidate { basis, spacing, ..candidate }])
            }
            Columns::Plane { x, y, value } => {
                let by_x = self.under_x_and_y(&table, x, y, value)?;
                let Some(pile) = self.pile_by_rank(&table, x, y) else { return Ok(by_x) };
                // An entry's index may still be x, and its term y, if right numbers show that.
                let is_view = pile.subject == self.terms();
                let by_x = by_x.into_iter().filter(|_| !is_view);
                let guesses = by_x.map(|candidate| Candidate { basis: Basis::Values, ..candidate });
                Ok([pile].into_iter().chain(guesses).collect())
            }
            Columns::Boards { .. } if self.sequence != Sequence::Boards => {
                malformed!("it is a table of boards, not of {}; drop --as", self.sequence)
            }
            Columns::Boards(columns) => {
                let mut skipped = table.skipped(&header.used_columns(), 0);
                skipped.0.retain(|&(column, _)| column < columns.further_holes);
                let table = table.preview.table(Layout::Boards(BoardRows { columns, skipped }));
                Ok(vec![Candidate::new(
                    table,
                    Subject::Boards,
                    Basis::Declared,
                    "a board to a row",
                )])
            }
            Columns::Colormap(_) => malformed!(
                "it is a colour map, with no terms to compare; give it to 'nimsieve grid --colormap'"
            ),
        }
    }

    /// The candidate of a table of pairs with their ranks, if the subject is one of their piles.
    fn pile_by_rank(&self, table: &NamedTable<'_>, x: usize, y: usize) -> Option<Candidate> {
        let rank = table.header.rank_column()?;
        let pile = self.sequence.as_pile()?;
        let column = if matches!(pile, Sequence::Lower(..)) { x } else { y };
        let quantities = [(Quantity::Value, column)];
        Some(table.candidate(Subject::Terms(pile), Placing::Index(rank), &quantities))
    }

    fn under_x_and_y(
        &self,
        table: &NamedTable<'_>,
        x: usize,
        y: usize,
        value: Option<usize>,
    ) -> Result<Vec<Candidate>, Unreadable> {
        let pairs = |subject: Subject| {
            let (index, term) = subject.direction().orient((x, y));
            let mut quantities = vec![(Quantity::Value, term)];
            let mut numberings = vec![None];
            if subject.placed_value().is_some() {
                quantities.extend(value.map(|value| (Quantity::ValueAtPosition, value)));
                numberings = table.numberings(x, y);
            }
            numberings.into_iter().map(move |numbering| {
                let quantities: Vec<_> = quantities.iter().copied().chain(numbering).collect();
                let candidate =
                    table.candidate(subject.clone(), Placing::Index(index), &quantities);
                Candidate { spacing: self.spacing(), ..candidate }
            })
        };
        let Some(game) = self.game_without_view() else { return Ok(pairs(self.terms()).collect()) };
        let cells = |value: usize| {
            let subject = Subject::Grid { game: game.clone(), rows: GridAxis::Y };
            table.candidate(subject, Placing::Cell { x, y }, &[(Quantity::Value, value)])
        };
        if let Some(value) = value {
            return Ok(vec![cells(value)]);
        }

        let header = table.header;
        let mut others = header.unused_columns();
        others.retain(|&column| header.is_unknown(column));
        if others.is_empty() {
            SearchDirection::of(game)?;
        }
        let (index, term) = SearchDirection::assumed_for(game).orient((x, y));
        let term_at_zero = table.preview.beside_zero(table.margin + index, table.margin + term);
        let as_cells = others.into_iter().take(MAX_VALUE_COLUMNS).map(cells);
        let as_positions = self.positions(term_at_zero).into_iter().flat_map(pairs);
        Ok(as_positions.chain(as_cells).collect())
    }
}

impl<'a> NamedTable<'a> {
    fn new(header: &'a Header, preview: Preview) -> Self {
        let preview = preview.under_pandas_header().filter(|_| header.is_given).unwrap_or(preview);
        let width = header.names.len();
        let margin = match preview.rows.first() {
            Some(first) if header.is_given => header.margin(first),
            // pandas prints the number of each row before the named columns.
            Some(first) if preview.syntax == Syntax::Blanks => {
                usize::from(first.width() == width + 1 && first.cell(0) == "0")
            }
            _ => 0,
        };
        Self { header, preview, margin }
    }

    /// The possible meanings of a column `n` in a list of positions with x <= y: their rank, as in
    /// our own table, or a count of the rows. In any other list the column is skipped.
    fn numberings(&self, x: usize, y: usize) -> Vec<Option<(Quantity, usize)>> {
        let is_ordered = |row: &Row| {
            label::value(row.cell(self.margin + x)) <= label::value(row.cell(self.margin + y))
        };
        let is_of_pairs = self.preview.rows.iter().all(is_ordered);
        match self.header.rank_column().filter(|_| is_of_pairs) {
            Some(n) => [Quantity::Rank, Quantity::RowNumber(0), Quantity::RowNumber(1)]
                .map(|quantity| Some((quantity, n)))
                .into(),
            None => vec![None],
        }
    }

    /// The columns to skip: those of the `margin`, and those of the header that are not `used`.
    fn skipped(&self, used: &[usize], margin: usize) -> SkippedColumns {
        let names = &self.header.names;
        let name = |column: usize| match column.checked_sub(margin).map(|named| &names[named]) {
            Some(name) if !name.is_empty() => quoted(name),
            _ => (column + 1).to_string(),
        };
        let is_skipped =
            |column: &usize| column.checked_sub(margin).is_none_or(|named| !used.contains(&named));
        let columns = (0..margin + names.len()).filter(is_skipped);
        SkippedColumns(columns.map(|column| (column, name(column))).collect())
    }

    /// Builds the candidate that reads the columns of `placing` and `quantities`, and skips all
    /// others. The columns are numbered as in the header, without the margin.
    fn candidate(
        &self,
        subject: Subject,
        placing: Placing,
        quantities: &[(Quantity, usize)],
    ) -> Candidate {
        let Self { header, margin, .. } = *self;
        let compared = quantities.iter().filter(|&&(quantity, _)| quantity != Quantity::IsSample);
        let used: Vec<_> =
            placing.columns().into_iter().chain(compared.map(|&(_, column)| column)).collect();
        let skipped = self.skipped(&used, margin);
        let moved = quantities.iter().map(|&(quantity, column)| (quantity, margin + column));
        let records = RecordColumns::new(placing.moved_right(margin), moved.collect(), skipped);

        let mut names: Vec<_> = used.iter().map(|&column| header.names[column].as_str()).collect();
        if subject.direction() == SearchDirection::Rows && names.len() > 1 {
            // The index comes first among the used columns, but x is named before y.
            names.swap(0, 1);
        }
        let mut description = format!("a table with the columns {}", names.join(", "));
        if let Some((Quantity::RowNumber(first), _)) = quantities.last() {
            description += &format!(", the last of which counts the rows from {first}");
        }
        let is_unknown = |column: usize| !used.contains(&column) && header.is_unknown(column);
        let assumption =
            (0..header.names.len()).any(is_unknown).then_some(Assumption::UnknownColumnIsIdle);
        let table = self.preview.table(Layout::Records(records));
        Candidate { assumption, ..Candidate::new(table, subject, Basis::Declared, description) }
    }
}
