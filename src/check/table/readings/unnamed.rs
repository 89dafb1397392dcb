//! The readings that the shape of the rows allows, where no header names the columns.

use std::rc::Rc;

use super::{Reading, Readings, triple};
use crate::check::table::sample::Sample;
use crate::check::table::subject::Subject;
use crate::oeis::Sequence;
use crate::read::claims::{Layout, Place};
use crate::read::header::{label, names_axes};
use crate::read::syntax::Syntax;
use crate::read::syntax::npy::{Array, ArrayOrder};
use crate::read::{Source, Unreadable, malformed};

impl Readings<'_> {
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
        let is_free = matches!(sample.syntax, Syntax::Free | Syntax::Latex);
        // pandas calls its columns 0, 1, 2 unless told otherwise, and numbers the rows before them.
        let counts_up =
            columns.iter().zip(0..).all(|(&i, name)| label(first.cell(i)) == Some(name));
        if let (Syntax::Delimited(b','), true, Some(second)) =
            (sample.syntax, counts_up, rows.get(1))
            && (columns[0] == 1 || second.cell(0) == "0")
        {
            let below = Rc::new(Sample {
                syntax: sample.syntax,
                line: second.location(0).line().unwrap_or(0),
                rows: rows[1..].to_vec(),
            });
            self.add_records(&below, if columns == [1] { &[0, 1] } else { &columns }, false);
        }
        if is_numbers {
            self.add_records(sample, &columns, true);
        }
        if self.is_settled() {
            return Ok(());
        }
        if is_free && is_numbers {
            let is_column = rows.iter().all(|row| row.filled().count() == 1);
            self.add_list(sample, None, rows.len() == 1 || is_column, "a list of terms");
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
                    swapped.into_iter().filter(|reading| !(is_indexed && is_zeros(reading))),
                );
            }
        }
        if let [p, q, r] = columns[..] {
            for (x, y, value, name) in [
                (p, q, r, ["x, y, value", "y, x, value"]),
                (q, r, p, ["value, x, y", "value, y, x"]),
                (p, r, q, ["x, value, y", "y, value, x"]),
            ] {
                self.add_grid(sample, &triple(x, y, value, r + 1), false, false, &|transposed| {
                    format!("rows of {}", name[usize::from(transposed)])
                });
            }
        }
    }

    fn add_matrices(&mut self, sample: &Rc<Sample>, corner: &str, is_flipped: bool) {
        let is_table = matches!(sample.syntax, Syntax::Delimited(b',' | b';' | b'\t'));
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
                    &Layout::Matrix { top, left, corner: Place { index, across: 0 } },
                    has_corner,
                    is_named,
                    &name,
                );
            }
        }
    }

    pub fn add_array(&mut self, source: Source<'_>) -> Result<(), Unreadable> {
        let (array, sample) = (Array::new(source.reread())?, Sample::take(source, Syntax::Npy, 1)?);
        if array.order == ArrayOrder::Flat || self.game().is_none() && sample.columns().len() == 1 {
            self.add_list(&sample, None, true, "a list of terms");
            return Ok(());
        }
        self.add_matrices(&sample, "", array.order == ArrayOrder::ByColumns);
        if array.order == ArrayOrder::ByColumns {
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
