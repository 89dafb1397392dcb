//! The reading of a table with a record in each row, from the names of its columns.

use super::shape::{counts_up, pandas_header_rows};
use super::{Content, END, Expected, Reading, Spacing, SubjectKind};
use crate::error::quoted;
use crate::read::claim::Quantity;
use crate::read::header::{BoardColumns, Columns, Header};
use crate::read::label::{self, GridAxis};
use crate::read::layout::{BoardRows, Layout, Placing, RecordColumns, SkippedColumns};
use crate::read::options::Basis;
use crate::read::row::Row;
use crate::read::syntax::Syntax;
use crate::read::syntax::npy::ArrayOrder;
use crate::read::table::{Origin, Table};
use crate::read::{Unreadable, malformed};

/// A header, and the first rows under it. Columns are numbered as in the header.
struct NamedRows<'a> {
    header: &'a Header,
    rows: &'a [Row],
    /// The number of columns before those that the header names.
    margin: usize,
}

pub(super) fn reading(
    table: &Table<'_>,
    expected: &Expected<'_>,
    header: &Header,
) -> Result<Reading, Unreadable> {
    if table.origin == Origin::Array(ArrayOrder::ByColumns) {
        malformed!("it has too many columns to be stored by columns; save it in C order");
    }
    let header_rows = pandas_header_rows(table);
    let rows = &table.head[header_rows..];
    let margin = if header.is_given {
        header.margin(&rows[0])
    } else {
        // pandas prints the number of each row before the named columns.
        let is_wider = rows[0].width() == header.names.len() + 1;
        usize::from(table.syntax == Syntax::Blanks && is_wider && rows[0].cell(0) == "0")
    };
    let named = NamedRows { header, rows, margin };
    let placing = |index: Option<usize>| {
        index.map_or(Placing::Counted { first: expected.offset }, Placing::Index)
    };
    let mut reading = match &header.columns {
        &Columns::Terms { index, term } => {
            named.records(Content::Terms, placing(index), &[(Quantity::Value, term)])
        }
        Columns::Ratios { k, quantities } => {
            named.records(Content::Ratios, placing(*k), quantities)
        }
        &Columns::Plane { x, y, value } => named.under_x_and_y(expected, (x, y), value),
        Columns::Boards(columns) => named.boards(columns),
        Columns::Colormap(_) => malformed!(
            "it is a colour map, with no terms to compare; give it to 'nimsieve grid --colormap'"
        ),
    };
    if header_rows > 0 {
        reading.data_rows = header_rows as u64..END;
        reading.description += ", under a line that numbers them";
    }
    // Only `pi` has the column `digits`, in a table of the k that were asked for.
    if reading.layout.has(Quantity::Digits) {
        reading.spacing = Spacing::Sparse;
    }
    let is_bare = table.header.is_none() && table.syntax == Syntax::Blanks && header_rows == 0;
    let has_index_first = header.columns == Columns::Terms { index: Some(0), term: 1 };
    if is_bare && has_index_first && header.names.len() == 2 && counts_up(rows, 0) {
        reading.is_like_b_file = true;
        reading.description = "a b-file".into();
    }
    Ok(reading)
}

impl NamedRows<'_> {
    /// The reading of cells, of positions, or of one pile of each pair.
    fn under_x_and_y(
        &self,
        expected: &Expected<'_>,
        (x, y): (usize, usize),
        value: Option<usize>,
    ) -> Reading {
        let column_of = |axis: GridAxis| if axis == GridAxis::X { x } else { y };
        if let Some(value) = value.or_else(|| self.unnamed_values(x, y))
            && expected.has_grid()
        {
            let content = Content::Grid { rows: GridAxis::Y };
            return self.records(
                content,
                Placing::Cell { x, y, least: expected.least_coordinate() },
                &[(Quantity::Value, value)],
            );
        }
        let rank = self.header.rank_column();
        if let (SubjectKind::Pile { axis, .. }, Some(rank)) = (expected.kind, rank) {
            let quantities = [(Quantity::Value, column_of(axis))];
            return self.records(Content::Pile, Placing::Index(rank), &quantities);
        }

        let index_axis = expected.index_axis.unwrap_or(GridAxis::X);
        let (index, term) = (column_of(index_axis), column_of(index_axis.other()));
        let mut quantities = vec![(Quantity::Value, term)];
        if expected.index_axis.is_some() {
            quantities.extend(value.map(|value| (Quantity::ValueAtPosition, value)));
            quantities.extend(rank.and_then(|rank| self.numbering(rank, (x, y), index)));
        }
        let content = match expected.kind {
            _ if expected.spiral.is_some() => Content::Positions { value: 0 },
            SubjectKind::Game if expected.says_zeros => Content::Positions { value: 0 },
            SubjectKind::Game => Content::Positions { value: self.placed_value(index, term) },
            _ => Content::Terms,
        };
        self.records(content, Placing::Index(index), &quantities)
    }

    fn number(&self, row: &Row, column: usize) -> Option<i128> {
        label::value(row.cell(self.margin + column))
    }

    /// The last column of numbers with an unknown name, if the rows are cells. Unlike positions,
    /// cells mostly share their x or their y with an earlier row.
    fn unnamed_values(&self, x: usize, y: usize) -> Option<usize> {
        let repeats = |column| {
            let numbers = Vec::from_iter(self.rows.iter().map(|row| self.number(row, column)));
            (0..numbers.len()).filter(|&row| numbers[..row].contains(&numbers[row])).count()
        };
        let has_numbers = |&column: &usize| self.number(&self.rows[0], column).is_some();
        let values = self.header.unknown_columns().into_iter().rfind(has_numbers);
        values.filter(|_| 2 * (repeats(x) + repeats(y)) > self.rows.len())
    }

    /// The value that some positions have. The line with the index 0 counts up from 0 in any game
    /// that has positions, so the place of a value in that line is the value itself.
    fn placed_value(&self, index: usize, term: usize) -> u32 {
        let first = self.rows.iter().find(|row| self.number(row, index) == Some(0));
        let value = first.and_then(|row| u8::try_from(self.number(row, term)?).ok());
        value.unwrap_or(0).into()
    }

    /// What a column `n` holds beside pairs with x <= y. It is their rank, unless it gives the
    /// first pair the number 1, or a later pair the number 0. Beside other positions it is skipped.
    fn numbering(
        &self,
        n: usize,
        (x, y): (usize, usize),
        index: usize,
    ) -> Option<(Quantity, usize)> {
        let is_pair = |row: &Row| self.number(row, x) <= self.number(row, y);
        let first = &self.rows[0];
        let quantity = match (self.number(first, n), self.number(first, index)) {
            (Some(1), Some(0)) => Quantity::RowNumber(1),
            (Some(0), Some(1..)) => Quantity::RowNumber(0),
            _ => Quantity::Rank,
        };
        self.rows.iter().all(is_pair).then_some((quantity, n))
    }

    fn boards(&self, columns: &BoardColumns) -> Reading {
        let mut skipped = self.skipped(&self.header.used_columns(), 0);
        skipped.0.retain(|&(column, _)| column < columns.further_holes);
        let layout = Layout::Boards(BoardRows { columns: columns.clone(), skipped });
        let reading = Reading::of_layout(Content::Boards, layout, "a board to a row".into());
        Reading { basis: Basis::Declared, ..reading }
    }

    /// The reading of the columns of `placing` and `quantities`, which skips all others.
    fn records(
        &self,
        content: Content,
        placing: Placing,
        quantities: &[(Quantity, usize)],
    ) -> Reading {
        let Self { header, margin, .. } = *self;
        let compared = quantities.iter().filter(|&&(quantity, _)| quantity != Quantity::IsSample);
        let mut used = placing.columns();
        used.extend(compared.map(|&(_, column)| column));
        let usual_order = header.used_columns();
        used.sort_by_key(|column| usual_order.iter().take_while(|usual| *usual != column).count());
        let moved = quantities.iter().map(|&(quantity, column)| (quantity, margin + column));
        let skipped = self.skipped(&used, margin);
        let records = RecordColumns::new(placing.moved_right(margin), moved.collect(), skipped);

        let names: Vec<_> = used.iter().map(|&column| header.names[column].as_str()).collect();
        let mut description = format!("a table with the columns {}", names.join(", "));
        if let Some((Quantity::RowNumber(first), _)) = quantities.last() {
            description += &format!(", of which n counts the rows from {first}");
        }
        let reading = Reading::of_layout(content, Layout::Records(records), description);
        // A column with an unknown name may be the one that matters, and an `n` may be no rank.
        let has_rank = content == Content::Pile || reading.layout.has(Quantity::Rank);
        let is_settled = header.unknown_columns().is_empty() && !has_rank;
        let basis = if is_settled && !header.is_given { Basis::Declared } else { Basis::Default };
        Reading { basis, ..reading }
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
}
