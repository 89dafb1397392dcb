//! The candidates of a file without a header: pairs, triples, a list, and the
//! [`grids`](super::grids).

use super::preview::Preview;
use super::{Assumption, Axes, Basis, Candidate, FileFacts};
use crate::check::table::subject::Subject;
use crate::nimhof::SearchDirection;
use crate::oeis::Sequence;
use crate::read::claim::Quantity;
use crate::read::header::Header;
use crate::read::label::GridAxis;
use crate::read::layout::{Layout, Placing, RecordColumns, SkippedColumns, Table};
use crate::read::row::Row;
use crate::read::syntax::Syntax;
use crate::read::syntax::npy::{Array, ArrayOrder};
use crate::read::{Unreadable, malformed};

/// The possible orders of a row of three. Each has the columns of x, y and the value, counted from
/// 0, then whether x and y are exchanged, and then its description.
const TRIPLES: [([usize; 3], Axes, &str); 6] = [
    ([0, 1, 2], Axes::Usual, "x, y, value"),
    ([1, 0, 2], Axes::Exchanged, "y, x, value"),
    ([1, 2, 0], Axes::Usual, "value, x, y"),
    ([2, 1, 0], Axes::Exchanged, "value, y, x"),
    ([0, 2, 1], Axes::Usual, "x, value, y"),
    ([2, 0, 1], Axes::Exchanged, "y, value, x"),
];

/// The columns that a guess is made of.
struct ChosenColumns<'a> {
    preview: &'a Preview,
    used: &'a [usize],
    /// The columns that are not used, with their names in the verdict.
    skipped: &'a [(usize, String)],
}

impl FileFacts<'_> {
    /// The candidates of a text without a header, which is in one of `syntaxes`.
    pub fn without_header(
        &self,
        syntaxes: &[Syntax],
        first_line: u64,
    ) -> Result<Vec<Candidate>, Unreadable> {
        let previews =
            syntaxes.iter().map(|&syntax| Preview::take(self.source, syntax, first_line));
        let previews = previews.collect::<Result<Vec<_>, _>>()?;
        // In a wrong syntax, separators are left in the cells, which then are no numbers.
        let fewest_strange = previews.iter().map(|preview| preview.strange_cells).min();
        let mut candidates = Vec::new();
        let mut first_fault = None;
        for preview in
            previews.iter().filter(|preview| Some(preview.strange_cells) == fewest_strange)
        {
            match self.guess(preview, &candidates) {
                Ok(more) => candidates.extend(more),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        let has_evident = candidates.iter().any(Candidate::is_evident);
        if let Some(fault) = first_fault.filter(|_| !has_evident) {
            return Err(fault);
        }
        // A b-file of declared zeros by rows gives x for each y. Its lines are not positions (x,y),
        // though they look alike.
        if self.terms().direction() == SearchDirection::Rows
            && candidates.iter().any(|candidate| candidate.is_like_b_file)
        {
            candidates.retain(|candidate| candidate.is_like_b_file);
        }
        if candidates.iter().any(|candidate| candidate.basis == Basis::Declared) {
            candidates.retain(|candidate| candidate.basis == Basis::Declared);
        }
        Ok(candidates)
    }

    /// The candidates of a `.npy` array. `header` is the one that the user gave, if any.
    pub fn of_array(&self, header: Option<&Header>) -> Result<Vec<Candidate>, Unreadable> {
        let order = Array::new(self.source.reread())?.order;
        let preview = Preview::take(self.source, Syntax::Npy, 1)?;
        match (order, header) {
            (ArrayOrder::ByRows, Some(header)) => self.under_header(header, Syntax::Npy, 1),
            (_, Some(_)) => malformed!(
                "--header is for an array with a row for each record; drop it, or save one of those"
            ),
            (ArrayOrder::Flat, None) => Ok(self.lists(&preview, Basis::Declared)),
            (ArrayOrder::ByRows, None) => self.guess(&preview, &[]),
            (ArrayOrder::ByColumns, None) => Ok(self.grids_by_columns(&preview)),
        }
    }

    /// The candidates in one syntax. `earlier` holds the candidates in stricter syntaxes.
    fn guess(
        &self,
        preview: &Preview,
        earlier: &[Candidate],
    ) -> Result<Vec<Candidate>, Unreadable> {
        if preview.has_cut_row {
            return Ok(self.lists(preview, Basis::Shape));
        }
        let used = preview.columns().unwrap_or_default();
        let mut candidates = self.records(&ChosenColumns { preview, used: &used, skipped: &[] });
        if let Some(below) = preview.under_pandas_header() {
            candidates.extend(self.pandas_records(preview, &below));
        }

        // The one line `1 2` is a b-file.
        let looks_like_b_file = earlier.iter().chain(&candidates).any(|pairs| pairs.is_like_b_file);
        let is_one_row = preview.rows.len() == 1 && !looks_like_b_file;
        let is_one_line = is_one_row || preview.is_one_column_of_numbers();
        let is_array = preview.syntax == Syntax::Npy;
        // An array of one row or column may as well be a window of a game's grid.
        let may_be_window = is_array && self.game_without_view().is_some();
        let basis = if is_one_line && !may_be_window { Basis::Shape } else { Basis::Values };
        // A list in a text may be wrapped anywhere.
        if is_one_line || !is_array {
            candidates.extend(self.lists(preview, basis));
        }
        candidates.extend(self.grids(preview)?);
        Ok(candidates)
    }

    /// Builds a guessed candidate of terms. If its subject is a list of positions and the file does
    /// not say so, the candidate gets [`Assumption::Positions`].
    fn guessed(
        &self,
        table: Table,
        subject: Subject,
        basis: Basis,
        description: &str,
    ) -> Candidate {
        let is_declared = subject == self.terms() || self.mentions_zeros;
        let assumption = (!is_declared).then_some(Assumption::Positions);
        Candidate { assumption, ..Candidate::new(table, subject, basis, description) }
    }

    fn lists(&self, preview: &Preview, basis: Basis) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for subject in [self.terms()].into_iter().chain(self.positions(None)) {
            let list = |first: i64, description: &str| {
                let table = preview.table(Layout::List { first });
                self.guessed(table, subject.clone(), basis, description)
            };
            let first = self.stated_offset.unwrap_or(subject.offset());
            candidates.push(list(first, "a list of terms"));
            let second = subject.offset() + 1;
            if self.stated_offset.is_none() && subject.may_start_at(second) {
                candidates.push(list(second, &format!("a list of terms from the index {second}")));
            }
        }
        candidates
    }

    /// The candidates of records under the header 0, 1, 2, ... that pandas writes. `below` holds
    /// the rows of `preview` under that header.
    fn pandas_records(&self, preview: &Preview, below: &Preview) -> Vec<Candidate> {
        let named: Vec<_> = preview.rows[0].filled().map(|(column, _)| column).collect();
        let row_numbers = [(0, "1, with the numbers of the rows".to_owned())];
        self.records(&match named[..] {
            // The numbers of the rows are the index of a series.
            [1] => ChosenColumns { preview: below, used: &[0, 1], skipped: &[] },
            [1, ..] => ChosenColumns { preview: below, used: &named, skipped: &row_numbers },
            _ => ChosenColumns { preview: below, used: &named, skipped: &[] },
        })
    }

    fn records(&self, columns: &ChosenColumns<'_>) -> Vec<Candidate> {
        let Preview { rows, syntax, .. } = columns.preview;
        // The one line `1, 2` is a list.
        let is_pair =
            |row: &Row| row.is_keyed || (*syntax == Syntax::Blanks && !row.cell(0).ends_with(','));
        let may_be_pairs =
            rows.len() > 1 || rows.iter().any(is_pair) || self.terms().placed_value().is_some();
        match *columns.used {
            [first, second] if may_be_pairs => self.pairs(columns, first, second),
            [first, second, third] => self.triples(columns, [first, second, third]),
            _ => Vec::new(),
        }
    }

    fn pairs(&self, columns: &ChosenColumns<'_>, first: usize, second: usize) -> Vec<Candidate> {
        let mut candidates = self.index_first(columns, first, second);
        if !self.is_named_as_b_file {
            candidates.extend(self.index_second(columns, first, second));
        }
        candidates
    }

    fn index_first(
        &self,
        columns: &ChosenColumns<'_>,
        first: usize,
        second: usize,
    ) -> Vec<Candidate> {
        let preview = columns.preview;
        let is_indexed = preview.has_index(first);
        let is_like_b_file = is_indexed && preview.syntax == Syntax::Blanks;
        let candidate = |subject: Subject| {
            let (letter, _) = subject.direction().letters();
            let description = if is_like_b_file {
                "a b-file".into()
            } else {
                format!("pairs, the index or {letter} first")
            };
            // Positions are written with x first, unless they are the terms of a sequence.
            let is_exchanged = subject.direction() == SearchDirection::Rows
                && !is_indexed
                && !self.is_named_as_b_file;
            let is_evident = match subject {
                // A game's terms are small, so a few scattered ones are often right by chance.
                Subject::Terms(Sequence::Game(_)) => preview.counts_by(first, 1),
                // Positions that are declared, or written as such, may come in any order.
                Subject::Terms(Sequence::Places(..))
                    if preview.has_tuples() || subject == self.terms() =>
                {
                    true
                }
                _ => is_indexed || preview.rises(first),
            };
            let guessed = if is_evident { Basis::Shape } else { Basis::Values };
            let basis = if self.is_named_as_b_file { Basis::Declared } else { guessed };
            let table = columns.table(Placing::Index(first), second);
            Candidate {
                spacing: self.spacing(),
                is_like_b_file,
                axes: if is_exchanged { Axes::Exchanged } else { Axes::Usual },
                ..self.guessed(table, subject, basis, &description)
            }
        };
        let mut subjects = self.positions(preview.beside_zero(first, second));
        subjects.insert(if is_indexed { 0 } else { subjects.len() }, self.terms());
        subjects.into_iter().map(candidate).collect()
    }

    fn index_second(
        &self,
        columns: &ChosenColumns<'_>,
        first: usize,
        second: usize,
    ) -> Vec<Candidate> {
        let preview = columns.preview;
        let is_evident = preview.rises(second) && self.game_without_view().is_none();
        let basis = if is_evident { Basis::Shape } else { Basis::Values };
        let mut subjects = vec![self.terms()];
        subjects.extend(self.positions(preview.beside_zero(second, first)));
        // A first column that counts up is the index, or the table of a permutation would pass for
        // that of its inverse.
        if preview.has_index(first) && !preview.has_index(second) && self.sequence.game().is_some()
        {
            subjects.retain(|subject| subject.placed_value().is_some());
        }
        let is_exchanged = |subject: &Subject| {
            subject.placed_value().is_some() && subject.direction() == SearchDirection::Columns
        };
        // A first column that counts up is x. If such positions have x and y exchanged, that is
        // reported as a slip.
        subjects.retain(|subject| !is_exchanged(subject) || !preview.has_index(first));
        let candidate = |subject: Subject| {
            let axes = if is_exchanged(&subject) { Axes::Exchanged } else { Axes::Usual };
            let description =
                format!("pairs, the index or {} second", subject.direction().letters().0);
            let table = columns.table(Placing::Index(second), first);
            Candidate { axes, ..self.guessed(table, subject, basis, &description) }
        };
        subjects.into_iter().map(candidate).collect()
    }

    fn triples(&self, columns: &ChosenColumns<'_>, used: [usize; 3]) -> Vec<Candidate> {
        let Some(game) = self.game_without_view() else { return Vec::new() };
        let first_row = &columns.preview.rows[0];
        let candidate = |(order, axes, names): ([usize; 3], Axes, &str)| {
            let [x, y, value] = order.map(|position| used[position]);
            let subject = Subject::Grid { game: game.clone(), rows: GridAxis::Y };
            let table = columns.table(Placing::Cell { x, y }, value);
            let is_labelled = GridAxis::named_by(first_row.cell(x)).is_some();
            let axes = if is_labelled { Axes::Usual } else { axes };
            Candidate {
                axes,
                ..Candidate::new(table, subject, Basis::Values, format!("rows of {names}"))
            }
        };
        TRIPLES.into_iter().map(candidate).collect()
    }
}

impl ChosenColumns<'_> {
    fn table(&self, placing: Placing, value: usize) -> Table {
        let records = RecordColumns::new(
            placing,
            vec![(Quantity::Value, value)],
            SkippedColumns(self.skipped.to_vec()),
        );
        self.preview.table(Layout::Records(records))
    }
}
