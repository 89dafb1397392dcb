//! The candidates in which a row of the file is a row of a grid.
//!
//! A grid may have labels at its left, and a line of them above or below. The lines of labels are
//! verified here, so a candidate has only the rows between them.

use std::ops::Range;

use super::preview::Preview;
use super::{Axes, Basis, Candidate, FileFacts, LabelsBelow};
use crate::check::table::subject::Subject;
use crate::nimhof::Game;
use crate::read::label::{self, GridAxis, LabelLine, is_axis_name, names_axes};
use crate::read::layout::{Layout, Matrix, RowLabels, Table};
use crate::read::row::Row;
use crate::read::syntax::{Rows, Syntax};
use crate::read::{Source, Unreadable, unclear};

/// What the rows of a grid have at their left.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Left {
    Labels,
    Nothing,
    /// No labels, and the first row is the row 1, as in the examples of some entries.
    NothingFromOne,
}

/// The labels that a grid has around its values.
#[derive(Clone, Copy)]
struct Labelling<'a> {
    above: Option<&'a LabelLine>,
    /// The line of labels below the values, with the position of its row.
    below: Option<&'a (u64, LabelLine)>,
    left: Left,
}

impl FileFacts<'_> {
    pub(super) fn grids(&self, preview: &Preview) -> Result<Vec<Candidate>, Unreadable> {
        let has_named_corner = preview.rows.first().is_some_and(starts_with_axes);
        let Some(game) = self.game_without_view() else {
            if has_named_corner {
                let subject = self.terms().name();
                unclear!("it shows a grid, but should hold {}", subject; "name a game with --as, and give the file a name that says nothing else");
            }
            return Ok(Vec::new());
        };
        if preview.syntax == Syntax::Npy {
            let bare = [Left::Nothing, Left::NothingFromOne].map(|left| Labelling {
                above: None,
                below: None,
                left,
            });
            return Ok(bare.into_iter().flat_map(|bare| bare.candidates(game, preview)).collect());
        }
        if preview.rows.len() < 2 {
            return Ok(Vec::new());
        }

        let above = match first_label_line(self.source, preview) {
            Err(fault) if has_named_corner => return Err(fault),
            line => line.ok(),
        };
        let below = match self.labels_below {
            LabelsBelow::Sought => last_label_line(self.source, preview)?,
            LabelsBelow::NotSought => None,
        };
        let labellings = labellings(above.as_ref(), below.as_ref());
        Ok(labellings
            .into_iter()
            .flat_map(|labelling| labelling.candidates(game, preview))
            .collect())
    }

    /// The candidates of an array that is stored by columns. Each row that is read from it is a
    /// column of the array.
    pub(super) fn grids_by_columns(&self, preview: &Preview) -> Vec<Candidate> {
        let Some(game) = self.game_without_view() else { return Vec::new() };
        let row_labels = RowLabels::Counted { first: 0 };
        let matrix =
            Matrix { indent: 0, row_labels, first_index: 0, step: 1, labelled_columns: None };
        let candidate = |(array_rows, axes): (GridAxis, Axes)| {
            let subject = Subject::Grid { game: game.clone(), rows: array_rows.other() };
            let description =
                format!("a grid without labels, a row for each {}", array_rows.letter());
            let table = preview.table(Layout::Matrix(matrix.clone()));
            Candidate { axes, ..Candidate::new(table, subject, Basis::Values, description) }
        };
        orientations(game, None).into_iter().map(candidate).collect()
    }
}

fn starts_with_axes(row: &Row) -> bool {
    names_axes(row.cell(row.indent()))
}

/// The possible labellings of a file, the commonest first. `above` and `below` are its first and
/// last rows, if those can be lines of labels.
fn labellings<'a>(
    above: Option<&'a LabelLine>,
    below: Option<&'a (u64, LabelLine)>,
) -> Vec<Labelling<'a>> {
    // `0 0 1 2` may as well be the row 0 with its label, so it is taken for labels last.
    let zero_corner = above.filter(|line| line.corner == "0");
    let above = above.filter(|line| line.corner != "0");
    let labelling = |above, below, left| Labelling { above, below, left };
    let mut all = Vec::new();
    for below in [None].into_iter().chain(below.map(Some)) {
        all.extend(above.map(|_| labelling(above, below, Left::Labels)));
        all.push(labelling(None, below, Left::Nothing));
        all.extend(above.map(|_| labelling(above, below, Left::Nothing)));
        all.push(labelling(None, below, Left::Labels));
    }
    all.push(labelling(None, None, Left::NothingFromOne));
    all.extend(zero_corner.map(|_| labelling(zero_corner, None, Left::Labels)));
    all
}

/// The axes that a grid's rows may be on, each with whether that exchanges x and y.
fn orientations(game: &Game, declared: Option<GridAxis>) -> Vec<(GridAxis, Axes)> {
    match declared {
        Some(axis) => vec![(axis, Axes::Usual)],
        None if game.transposed() == *game => vec![(GridAxis::Y, Axes::Usual)],
        None => vec![(GridAxis::Y, Axes::Usual), (GridAxis::X, Axes::Exchanged)],
    }
}

impl Labelling<'_> {
    /// The candidates of a grid with this labelling. There are none if the labelling does not suit
    /// the rows, or if its labels contradict each other.
    fn candidates(self, game: &Game, preview: &Preview) -> Vec<Candidate> {
        let data_rows = self.data_rows(preview);
        let position = data_rows.start as usize;
        let Some(first) = preview.rows.get(position) else { return Vec::new() };
        if data_rows.is_empty() || !self.suits(first, preview.widths[position]) {
            return Vec::new();
        }
        let named_axes = self.named_row_axes(preview, first);
        let declared = named_axes.first().copied();
        if named_axes.iter().any(|&axis| Some(axis) != declared) {
            return Vec::new();
        }
        let basis =
            if declared.is_some() { Basis::Declared } else { self.basis_of_guess(preview, first) };
        // A b-file with a(n) = n would pass for the column x = 0.
        let label_cells = usize::from(self.left == Left::Labels);
        let is_one_column = preview.rows.iter().all(|row| row.filled().count() <= label_cells + 1);
        if is_one_column && basis == Basis::Values && preview.syntax != Syntax::Npy {
            return Vec::new();
        }

        let candidate = |(rows, axes): (GridAxis, Axes)| {
            let layout = Layout::Matrix(self.matrix(first, rows));
            let table = Table { data_rows: data_rows.clone(), ..preview.table(layout) };
            let description =
                format!("a grid {}, a row for each {}", self.description(), rows.letter());
            let subject = Subject::Grid { game: game.clone(), rows };
            Candidate { axes, ..Candidate::new(table, subject, basis, description) }
        };
        orientations(game, declared).into_iter().map(candidate).collect()
    }

    fn lines(&self) -> impl Iterator<Item = &LabelLine> {
        self.above.into_iter().chain(self.below.map(|(_, line)| line))
    }

    fn data_rows(&self, preview: &Preview) -> Range<u64> {
        let first = match self.above {
            Some(_) if is_axis_name(&preview.rows[1]) => 2,
            Some(_) => 1,
            None => 0,
        };
        first..self.below.map_or(Table::END, |&(row, _)| row)
    }

    /// Whether the lines of labels suit each other and the first row of values.
    fn suits(&self, first: &Row, used_width: usize) -> bool {
        let are_alike = self
            .above
            .zip(self.below)
            .is_none_or(|(above, (_, below))| above.labels == below.labels);
        let are_in_line = if self.left == Left::Labels {
            self.lines().all(|line| line.suits_labelled(first, used_width))
                && self.above.is_none_or(|line| !line.may_lack_zero(first))
        } else {
            self.lines().all(|line| line.corner.is_empty() && line.first_column == first.indent())
        };
        are_alike && are_in_line
    }

    fn matrix(&self, first: &Row, rows: GridAxis) -> Matrix {
        let labels = self.lines().next().map(|line| line.labels);
        Matrix {
            indent: first.indent(),
            row_labels: match self.left {
                Left::Labels => RowLabels::AtLeft(rows),
                Left::Nothing => RowLabels::Counted { first: 0 },
                Left::NothingFromOne => RowLabels::Counted { first: 1 },
            },
            first_index: labels.map_or(0, |labels| labels.first),
            step: labels.map_or(1, |labels| labels.step),
            labelled_columns: labels.map(|labels| labels.count),
        }
    }

    /// The axis of the rows according to each label, corner or line that names an axis.
    fn named_row_axes(&self, preview: &Preview, first: &Row) -> Vec<GridAxis> {
        let mut axes: Vec<_> = self.lines().filter_map(|line| Some(line.axis?.other())).collect();
        if self.left != Left::Labels {
            return axes;
        }
        // With a letter on the next cell too, the two are a cell's x and y.
        let row_label = first.cell(first.indent());
        if label::value(row_label).is_some()
            && GridAxis::named_by(first.cell(first.indent() + 1)).is_none()
        {
            axes.extend(GridAxis::named_by(row_label));
        }
        // pandas puts the name of the columns in the corner, and that of the rows in the next line.
        match preview.rows.get(1).filter(|row| self.above.is_some() && is_axis_name(row)) {
            Some(row) => axes.extend(
                Some(row.cell(row.indent()))
                    .filter(|name| names_axes(name))
                    .and_then(GridAxis::named_by),
            ),
            None => axes.extend(self.lines().filter_map(|line| line.row_axis(preview.syntax))),
        }
        axes
    }

    /// The basis of a labelling that is guessed. Labels on two sides are evident from the shape, if
    /// the labels at the left are consecutive or the corner names axes.
    fn basis_of_guess(&self, preview: &Preview, first: &Row) -> Basis {
        // The last row of values may be consecutive by chance, but hardly from 0.
        let has_line =
            self.above.is_some() || self.below.is_some_and(|(_, line)| line.labels.first == 0);
        let counts = preview.counts_by(first.indent(), 1) || preview.counts_by(first.indent(), -1);
        let has_named_corner = self.lines().any(|line| names_axes(&line.corner));
        let is_evident = self.left == Left::Labels && has_line && (counts || has_named_corner);
        if is_evident { Basis::Shape } else { Basis::Values }
    }

    fn description(&self) -> &'static str {
        match (self.above, self.below, self.left) {
            (Some(_), _, Left::Labels) => "with labels on both sides",
            (None, Some(_), Left::Labels) => "with labels at the left and below",
            (None, None, Left::Labels) => "with labels at the left",
            (Some(_), _, _) => "under a line of labels",
            (None, Some(_), _) => "over a line of labels",
            (None, None, _) => "without labels",
        }
    }
}

/// The first row of a file as a line of labels. The preview has only its first cells.
fn first_label_line(source: Source<'_>, preview: &Preview) -> Result<LabelLine, Unreadable> {
    let mut rows = Rows::new(source.reread(), preview.syntax, preview.first_line)?;
    LabelLine::read(rows.next()?.unwrap_or(&preview.rows[0]))
}

/// The last row of a file and its position, if it is a line of labels. The name of its axis may
/// follow it.
fn last_label_line(
    source: Source<'_>,
    preview: &Preview,
) -> Result<Option<(u64, LabelLine)>, Unreadable> {
    let mut rows = Rows::new(source.reread(), preview.syntax, preview.first_line)?;
    let mut last = None;
    for position in 0.. {
        match rows.next() {
            Ok(Some(row)) if is_axis_name(row) => {}
            Ok(Some(row)) => last = LabelLine::read(row).ok().map(|line| (position, line)),
            Ok(None) => break,
            // The examination will meet the same error, and report it.
            Err(_) => return Ok(None),
        }
    }
    // Three kinds of last row are not taken for labels. A single number is more likely the tip of a
    // triangle. A row with the corner 0 is more likely the row 0 once more. Two numbers under pairs
    // are more likely another pair.
    let is_pairs = preview.rows.iter().all(|row| row.filled().count() <= 2);
    let is_likely = |line: &LabelLine| line.labels.count > 1 && line.corner != "0" && !is_pairs;
    Ok(last.filter(|(_, line)| is_likely(line) || names_axes(&line.corner)))
}
