//! The ways in which a file's rows can be read. The true values then tell which way is meant.

use std::rc::Rc;

use super::gaps::Order;
use super::identity::Hints;
use super::subject::Subject;
use crate::format::Column;
use crate::nimhof::{Game, Zeros};
use crate::oeis::Sequence;
use crate::read::array::Array;
use crate::read::claims::{Layout, Place};
use crate::read::header::{Header, label, names_axes};
use crate::read::rows::{Row, Rows, Syntax};
use crate::read::{Source, Unreadable, malformed};

/// The cells that are read to choose a reading.
const SAMPLED_CELLS: usize = 3000;

/// The first rows of a file in one syntax.
pub(super) struct Sample {
    pub syntax: Syntax,
    /// The line from which the file is read.
    pub line: u64,
    pub rows: Vec<Row>,
}

impl Sample {
    /// A fault ends it early, and is met again when the whole file is read.
    pub fn take(source: Source<'_>, syntax: Syntax, line: u64) -> Result<Rc<Self>, Unreadable> {
        let (mut from, mut rows, mut cells) =
            (Rows::new(source.reread(), syntax, line)?, Vec::new(), 0);
        while cells < SAMPLED_CELLS || rows.len() < 3 {
            match from.next() {
                Ok(Some(row)) => rows.push(row.clone()),
                Err(fault) if rows.is_empty() && syntax == Syntax::Npy => return Err(fault),
                _ => break,
            }
            cells += rows[rows.len() - 1].cells.len();
        }
        Ok(Rc::new(Self { syntax, line, rows }))
    }

    /// The columns of the first row's cells.
    fn columns(&self) -> Vec<usize> {
        self.rows
            .iter()
            .take(1)
            .flat_map(Row::filled)
            .map(|(i, _)| i)
            .take(4)
            .collect()
    }

    /// The steps from each number of a column to the next.
    fn steps(&self, column: usize) -> Vec<i128> {
        let numbers: Vec<_> = self
            .rows
            .iter()
            .filter_map(|row| label(row.cell(column)))
            .collect();
        numbers
            .windows(2)
            .map(|pair| pair[1].saturating_sub(pair[0]))
            .collect()
    }
}

#[derive(Clone)]
pub(super) struct Reading {
    pub sample: Rc<Sample>,
    pub layout: Layout,
    pub subject: Subject,
    pub order: Order,
    /// Whether the file plainly has this layout, however wrong its numbers are.
    pub is_sure: bool,
    /// The layout in words.
    pub name: String,
}

/// The readings of one file, the likeliest first.
pub(super) struct Readings<'a> {
    pub sequence: &'a Sequence,
    pub hints: Hints,
    pub found: Vec<Reading>,
}

fn pair(index: usize, value: usize, width: usize) -> Layout {
    Layout::Columns {
        index: Some(index),
        across: None,
        values: vec![(Column::F, value)],
        width,
    }
}

fn triple(x: usize, y: usize, value: usize, width: usize) -> Layout {
    Layout::Columns {
        index: Some(y),
        across: Some(x),
        values: vec![(Column::F, value)],
        width,
    }
}

impl Readings<'_> {
    fn add(
        &mut self,
        sample: &Rc<Sample>,
        layout: Layout,
        subject: Subject,
        is_sure: bool,
        name: &str,
    ) {
        let order = if self.hints.is_b_file || matches!(layout, Layout::Matrix { .. }) {
            Order::Consecutive
        } else {
            Order::Free
        };
        self.found.push(Reading {
            sample: sample.clone(),
            layout,
            subject,
            order,
            is_sure,
            name: name.into(),
        });
    }

    /// A b-file that is named as one, or a grid with a header, is read in no other way.
    fn is_settled(&self) -> bool {
        self.found
            .iter()
            .filter(|reading| reading.is_sure)
            .any(|reading| match reading.layout {
                Layout::Matrix { .. } => true,
                _ => self.hints.is_b_file && reading.sample.syntax == Syntax::Blanks,
            })
    }

    /// The game, if the file may hold its grid.
    fn game(&self) -> Option<Game> {
        self.sequence
            .game()
            .filter(|_| matches!(self.sequence, Sequence::Game(_)))
            .cloned()
    }

    /// The sequence itself and, for a game, its zeros: in the order that `zeros_first` says.
    fn sequences(&self, zeros_first: bool, value: Option<i128>) -> Vec<Sequence> {
        let Some(game) = self
            .game()
            .filter(|game| Zeros::require_axes(game).is_ok() && !self.hints.is_b_file)
        else {
            return vec![self.sequence.clone()];
        };
        let mut sequences = vec![self.sequence.clone(), Sequence::Places(game.clone(), 0)];
        sequences.rotate_left(usize::from(zeros_first || self.hints.names_zeros));
        // Column 0 holds each value at that height.
        let value = value
            .and_then(|value| u32::try_from(value).ok())
            .filter(|value| (1..=Zeros::MAX_VALUE).contains(value));
        sequences.extend(value.map(|value| Sequence::Places(game, value)));
        sequences
    }

    fn add_pairs(
        &mut self,
        sample: &Rc<Sample>,
        [index, value, width]: [usize; 3],
        zeros_first: bool,
        is_sure: bool,
        name: &str,
    ) {
        let first = sample
            .rows
            .first()
            .filter(|row| label(row.cell(index)) == Some(0));
        for (i, sequence) in self
            .sequences(zeros_first, first.and_then(|row| label(row.cell(value))))
            .into_iter()
            .enumerate()
        {
            self.add(
                sample,
                pair(index, value, width),
                Subject::Terms(sequence),
                is_sure && i == 0,
                name,
            );
        }
    }

    /// A grid with a row for each y, and unless that is `named`, with one for each x.
    pub fn add_grid(
        &mut self,
        sample: &Rc<Sample>,
        layout: &Layout,
        is_sure: bool,
        is_named: bool,
        name: &dyn Fn(bool) -> String,
    ) {
        let Some(game) = self.game() else { return };
        let turns = if is_named || game.transposed() == game {
            1
        } else {
            2
        };
        for transposed in [false, true].into_iter().take(turns) {
            self.add(
                sample,
                layout.clone(),
                Subject::Grid {
                    game: game.clone(),
                    transposed,
                },
                is_sure && !transposed,
                &name(transposed),
            );
        }
    }

    pub fn add_list(
        &mut self,
        sample: &Rc<Sample>,
        offset: Option<i64>,
        is_sure: bool,
        name: &str,
    ) {
        let first = offset.unwrap_or(self.sequence.offset() as i64);
        for (i, sequence) in self.sequences(false, None).into_iter().enumerate() {
            self.add(
                sample,
                Layout::List { first },
                Subject::Terms(sequence),
                is_sure && i == 0,
                name,
            );
        }
    }

    /// The readings of a table with a header.
    pub fn add_named(
        &mut self,
        sample: &Rc<Sample>,
        header: Header,
        row: &Row,
    ) -> Result<(), Unreadable> {
        // pandas prints the number of each row before the named columns.
        let is_numbered = |first: &Row| {
            sample.syntax == Syntax::Blanks
                && first.cells.len() == row.cells.len() + 1
                && first.cell(0) == "0"
        };
        let shift = usize::from(sample.rows.first().is_some_and(is_numbered));
        let width = row.cells.len() + shift;
        let name = |columns: &[usize]| {
            format!(
                "a table with the columns {}",
                Vec::from_iter(columns.iter().map(|&i| row.cell(i))).join(", ")
            )
        };
        match header {
            Header::Colormap(_) => malformed!(
                "it is a colour map, with no terms to compare; give it to 'nimsieve grid --colormap'"
            ),
            Header::Terms { index, term } => {
                let (layout, name) = (
                    pair(index + shift, term + shift, width),
                    name(&[index, term]),
                );
                self.add(
                    sample,
                    layout.clone(),
                    Subject::Terms(self.sequence.clone()),
                    true,
                    &name,
                );
                if let Some(game) = self.game().filter(|_| self.hints.names_zeros) {
                    self.add(
                        sample,
                        layout,
                        Subject::Terms(Sequence::Places(game, 0)),
                        false,
                        &name,
                    );
                }
            }
            Header::Pi(_) if *self.sequence != Sequence::Ones => {
                malformed!("it is a table of f(k), not of {}; drop --as", self.sequence)
            }
            Header::Pi(columns) => {
                let name = name(&Vec::from_iter(columns.iter().map(|&(_, i)| i)));
                let (index, values): (Vec<_>, _) = columns
                    .into_iter()
                    .map(|(column, i)| (column, i + shift))
                    .partition(|&(column, _)| column == Column::K);
                let layout = Layout::Columns {
                    index: index.first().map(|&(_, i)| i),
                    across: None,
                    values,
                    width,
                };
                self.add(
                    sample,
                    layout,
                    Subject::Terms(Sequence::Ones),
                    !index.is_empty(),
                    &name,
                );
                self.found[0].order = Order::Sampled;
            }
            Header::Plane {
                x,
                y,
                value,
                others,
            } => {
                let is_grid = value.is_some() && self.game().is_some();
                for value in value
                    .map_or(others.clone(), |value| vec![value])
                    .into_iter()
                    .take(8)
                {
                    self.add_grid(
                        sample,
                        &triple(x + shift, y + shift, value + shift, width),
                        is_grid,
                        true,
                        &|_| name(&[x, y, value]),
                    );
                }
                let is_plain = others.is_empty() || self.game().is_none();
                if !is_grid {
                    self.add_pairs(
                        sample,
                        [x + shift, y + shift, width],
                        true,
                        is_plain,
                        &name(&[x, y]),
                    );
                    self.found.retain(|reading| {
                        !matches!(reading.subject, Subject::Terms(Sequence::Game(_)))
                    });
                }
            }
        }
        Ok(())
    }

    /// The readings of rows that have no header, but perhaps the labels of a grid.
    pub fn add_unnamed(&mut self, sample: &Rc<Sample>) -> Result<(), Unreadable> {
        let (columns, rows) = (sample.columns(), &sample.rows);
        let Some(first) = rows.first().filter(|_| !self.is_settled()) else {
            return Ok(());
        };
        let corner = first.filled().next().unwrap_or_default().1;
        if names_axes(corner) && self.game().is_none() {
            malformed!(
                "it shows a grid, but {} is not a game; name the game with --as",
                self.sequence
            );
        }
        let is_numbers = columns.iter().all(|&i| label(first.cell(i)).is_some());
        let is_free = matches!(sample.syntax, Syntax::Free { .. });
        // pandas calls its columns 0, 1, 2 unless told otherwise, and numbers the rows before them.
        let counts_up = columns
            .iter()
            .zip(0..)
            .all(|(&i, name)| label(first.cell(i)) == Some(name));
        if let (Syntax::Csv(b','), true, Some(second)) = (sample.syntax, counts_up, rows.get(1))
            && (columns[0] == 1 || second.cell(0) == "0")
        {
            let below = Rc::new(Sample {
                syntax: sample.syntax,
                line: second.line,
                rows: rows[1..].to_vec(),
            });
            self.add_records(
                &below,
                if columns == [1] { &[0, 1] } else { &columns },
                false,
            );
        }
        if is_numbers {
            self.add_records(sample, &columns, true);
        }
        if self.is_settled() {
            return Ok(());
        }
        if is_free && is_numbers {
            let is_column = rows.iter().all(|row| row.filled().count() == 1);
            self.add_list(
                sample,
                None,
                rows.len() == 1 || is_column,
                "a list of terms",
            );
        }
        if rows.len() > 1 || sample.syntax == Syntax::Npy {
            self.add_matrices(sample, corner, false);
        }
        Ok(())
    }

    /// The readings of two columns as terms, and of three as cells.
    fn add_records(&mut self, sample: &Rc<Sample>, columns: &[usize], may_be_sure: bool) {
        let (rows, first) = (&sample.rows, &sample.rows[0]);
        if let [index, value] = columns[..]
            && (rows.len() > 1 || sample.syntax == Syntax::Blanks || first.is_bracketed)
        {
            let steps = sample.steps(index);
            let is_indexed = 2 * steps.iter().filter(|&&step| step == 1).count() >= steps.len()
                && !first.is_bracketed;
            let rises = 10 * steps.iter().filter(|&&step| step > 0).count() >= 9 * steps.len()
                && self.game().is_none();
            let is_places = matches!(self.sequence, Sequence::Places(..));
            let name = if is_indexed && sample.syntax == Syntax::Blanks {
                "a b-file"
            } else {
                "pairs, the index or x first"
            };
            self.add_pairs(
                sample,
                [index, value, value + 1],
                false,
                may_be_sure && (is_indexed || rises || is_places || self.hints.is_b_file),
                name,
            );
            if !self.hints.is_b_file && (!is_indexed || !is_places) {
                let is_zeros = |reading: &Reading| {
                    matches!(reading.subject, Subject::Terms(Sequence::Places(..)))
                };
                let known = self.found.len();
                self.add_pairs(
                    sample,
                    [value, index, value + 1],
                    false,
                    false,
                    "pairs, the index or x second",
                );
                let swapped = self.found.split_off(known);
                self.found.extend(
                    swapped
                        .into_iter()
                        .filter(|reading| !(is_indexed && is_zeros(reading))),
                );
            }
        }
        if let [p, q, r] = columns[..] {
            for (x, y, value, name) in [
                (p, q, r, ["x, y, value", "y, x, value"]),
                (q, r, p, ["value, x, y", "value, y, x"]),
                (p, r, q, ["x, value, y", "y, value, x"]),
            ] {
                self.add_grid(
                    sample,
                    &triple(x, y, value, r + 1),
                    false,
                    false,
                    &|transposed| format!("rows of {}", name[usize::from(transposed)]),
                );
            }
        }
    }

    fn add_matrices(&mut self, sample: &Rc<Sample>, corner: &str, is_flipped: bool) {
        let is_table = matches!(sample.syntax, Syntax::Csv(b',' | b';' | b'\t'));
        let has_corner = is_table
            && (names_axes(corner)
                || sample.columns().first() == Some(&1)
                    && sample.rows[1..].iter().any(|row| !row.cell(0).is_empty()));
        let is_named = is_table && corner.starts_with(['y', 'Y']);
        // The examples of some entries leave out their first row.
        for (top, left, index) in [
            (true, true, 0),
            (false, false, 0),
            (true, false, 0),
            (false, true, 0),
            (false, false, 1),
        ] {
            let labels = [
                ["without labels", "with labels at the left"],
                ["under a line of labels", "with labels on both sides"],
            ][usize::from(top)][usize::from(left)];
            let name = |transposed: bool| {
                format!(
                    "a grid {labels}, a row for each {}",
                    if transposed != is_flipped { 'x' } else { 'y' }
                )
            };
            if (sample.syntax != Syntax::Npy || !(top || left)) && (!has_corner || top && left) {
                self.add_grid(
                    sample,
                    &Layout::Matrix {
                        top,
                        left,
                        corner: Place { index, across: 0 },
                    },
                    has_corner,
                    is_named,
                    &name,
                );
            }
        }
    }

    pub fn add_array(&mut self, source: Source<'_>) -> Result<(), Unreadable> {
        let (array, sample) = (
            Array::new(source.reread())?,
            Sample::take(source, Syntax::Npy, 1)?,
        );
        if array.is_flat || self.game().is_none() && sample.columns().len() == 1 {
            self.add_list(&sample, None, true, "a list of terms");
            return Ok(());
        }
        self.add_matrices(&sample, "", array.is_flipped);
        if array.is_flipped {
            // Its plain reading comes first.
            self.found
                .chunks_exact_mut(2)
                .filter(|pair| pair[0].layout == pair[1].layout)
                .for_each(<[_]>::reverse);
        } else if sample.columns().len() < 4 {
            self.add_unnamed(&sample)?;
        }
        Ok(())
    }
}
