//! The ways in which a file's rows can be read. The true values then tell which way is meant.

mod named;
mod unnamed;

use std::rc::Rc;

use super::gaps::Order;
use super::sample::Sample;
use super::subject::Subject;
use crate::check::declaration::Hints;
use crate::format::Column;
use crate::nimhof::{Game, Zeros};
use crate::oeis::Sequence;
use crate::read::claims::Layout;
use crate::read::header::label;
use crate::read::syntax::Syntax;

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
    Layout::Columns { index: Some(index), across: None, values: vec![(Column::F, value)], width }
}

fn triple(x: usize, y: usize, value: usize, width: usize) -> Layout {
    Layout::Columns { index: Some(y), across: Some(x), values: vec![(Column::F, value)], width }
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
        self.found.iter().filter(|reading| reading.is_sure).any(|reading| match reading.layout {
            Layout::Matrix { .. } => true,
            _ => self.hints.is_b_file && reading.sample.syntax == Syntax::Blanks,
        })
    }

    /// The game, if the file may hold its grid.
    fn game(&self) -> Option<Game> {
        self.sequence.game().filter(|_| matches!(self.sequence, Sequence::Game(_))).cloned()
    }

    /// The sequence itself and, for a game, its zeros: in the order that `zeros_first` says.
    fn sequences(&self, zeros_first: bool, value: Option<i128>) -> Vec<Sequence> {
        let Some(game) = self.game().filter(|game| {
            Zeros::require_row_and_column_rules(game).is_ok() && !self.hints.is_b_file
        }) else {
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
        let first = sample.rows.first().filter(|row| label(row.cell(index)) == Some(0));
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
        let turns = if is_named || game.transposed() == game { 1 } else { 2 };
        for transposed in [false, true].into_iter().take(turns) {
            self.add(
                sample,
                layout.clone(),
                Subject::Grid { game: game.clone(), transposed },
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
}
