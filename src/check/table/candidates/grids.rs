//! The candidates in which a row of the file is a row of a grid.
//!
//! A grid may have labels at its left, and a line of them above or below. Those lines are verified
//! here, so a candidate has only the rows between them.

use std::ops::Range;

use super::preview::Preview;
use super::{Axes, Basis, Candidate, Context};
use crate::check::table::subject::Subject;
use crate::nimhof::Game;
use crate::read::label::{self, Axis, ColumnLabels, LabelLine, is_axis_name, names_axes};
use crate::read::layout::{Layout, Matrix, RowLabels, Table};
use crate::read::row::Row;
use crate::read::syntax::{Rows, Syntax};
use crate::read::{Source, Unreadable, malformed};

/// What a grid has around its values.
#[derive(Clone, Copy)]
struct Frame<'a> {
    above: Option<&'a LabelLine>,
    below: Option<&'a (u64, LabelLine)>,
    row_labels: RowLabels,
}

const FROM_ZERO: RowLabels = RowLabels::Counted { first: 0 };
/// The examples of some entries leave out their first row.
const FROM_ONE: RowLabels = RowLabels::Counted { first: 1 };

impl Context<'_> {
    pub(super) fn grids(&self, preview: &Preview) -> Result<Vec<Candidate>, Unreadable> {
        let Some(first) = preview.rows.first() else { return Ok(Vec::new()) };
        let has_named_corner = names_axes(first.cell(first.indent()));
        let Some(game) = self.open_game() else {
            if has_named_corner {
                let subject = self.terms().name();
                malformed!(
                    "it shows a grid, but should hold {subject}; name a game with --as, and give the file a name that says nothing else"
                );
            }
            return Ok(Vec::new());
        };
        let bare = |row_labels| Frame { above: None, below: None, row_labels };
        if preview.syntax == Syntax::Npy {
            return Ok([FROM_ZERO, FROM_ONE]
                .into_iter()
                .flat_map(|labels| in_frame(game, preview, bare(labels)))
                .collect());
        }
        if preview.rows.len() == 1 {
            return Ok(Vec::new());
        }

        let above = match first_label_line(self.source, preview) {
            Err(fault) if has_named_corner => return Err(fault),
            line => line.ok(),
        };
        let is_pairs = preview.rows.iter().all(|row| row.filled().count() <= 2);
        // It takes a pass over the file, and a long grid under named axes hardly has a second line.
        let may_have_below = !is_pairs && (preview.is_whole || !has_named_corner);
        let below = if may_have_below { last_label_line(self.source, preview)? } else { None };
        let (above, below) = (above.as_ref(), below.as_ref());
        let mut frames = Vec::new();
        for below in [None].into_iter().chain(below.map(Some)) {
            if above.is_some() {
                frames.push(Frame { above, below, row_labels: RowLabels::AtLeft });
            }
            frames.push(Frame { above: None, below, row_labels: FROM_ZERO });
            if above.is_some() {
                frames.push(Frame { above, below, row_labels: FROM_ZERO });
            }
            frames.push(Frame { above: None, below, row_labels: RowLabels::AtLeft });
        }
        frames.push(bare(FROM_ONE));
        // A line of labels with a 0 in its corner may as well be the row 0 with its label.
        frames.sort_by_key(|frame| frame.above.is_some_and(|line| line.corner == "0"));
        Ok(frames.into_iter().flat_map(|frame| in_frame(game, preview, frame)).collect())
    }

    /// For an array that is stored by columns, so that its rows as they are read are each an x.
    pub(super) fn grids_by_columns(&self, preview: &Preview) -> Vec<Candidate> {
        let Some(game) = self.open_game() else { return Vec::new() };
        let matrix =
            Matrix { indent: 0, row_labels: FROM_ZERO, first_index: 0, labelled_columns: None };
        let candidate = |(array_rows, axes): (Axis, Axes)| {
            let subject = Subject::Grid { game: game.clone(), rows: array_rows.other() };
            let description =
                format!("a grid without labels, a row for each {}", array_rows.letter());
            let table = preview.table(Layout::Matrix(matrix.clone()));
            Candidate { axes, ..Candidate::new(table, subject, Basis::Values, description) }
        };
        orientations(game, None).into_iter().map(candidate).collect()
    }
}

/// The candidates of a grid in a frame: none if the frame does not suit the rows.
fn in_frame(game: &Game, preview: &Preview, frame: Frame<'_>) -> Vec<Candidate> {
    let data_rows = frame.data_rows(preview);
    let Some(first) = preview.rows.get(data_rows.start as usize).filter(|_| !data_rows.is_empty())
    else {
        return Vec::new();
    };
    let Some(matrix) = frame.matrix(first) else { return Vec::new() };
    let is_at_left = frame.row_labels == RowLabels::AtLeft;
    // The last row of values may be consecutive by chance, but hardly from 0.
    let has_label_line =
        frame.above.is_some() || (frame.below.is_some() && matrix.first_index == 0);

    let declared = frame.declared_axis(preview, first);
    let counts = || preview.counts_by(matrix.indent, 1) || preview.counts_by(matrix.indent, -1);
    let has_corner = frame.above.is_some_and(|line| names_axes(&line.corner));
    let basis = match declared {
        Some(_) => Basis::Declared,
        None if is_at_left && has_label_line && (has_corner || counts()) => Basis::Shape,
        None => Basis::Values,
    };
    // Any b-file of n by n would pass for the column x = 0.
    let is_one_column =
        preview.rows.iter().all(|row| row.filled().count() <= 1 + usize::from(is_at_left));
    if is_one_column
        && basis != Basis::Declared
        && preview.syntax != Syntax::Npy
        && frame.above.is_none_or(|_| !is_at_left)
    {
        return Vec::new();
    }

    let table = Table { data_rows, ..preview.table(Layout::Matrix(matrix)) };
    let candidate = |(rows, axes): (Axis, Axes)| {
        let description =
            format!("a grid {}, a row for each {}", frame.description(), rows.letter());
        let subject = Subject::Grid { game: game.clone(), rows };
        Candidate { axes, ..Candidate::new(table.clone(), subject, basis, description) }
    };
    orientations(game, declared).into_iter().map(candidate).collect()
}

/// The axes that the rows may be on.
fn orientations(game: &Game, declared: Option<Axis>) -> Vec<(Axis, Axes)> {
    match declared {
        Some(axis) => vec![(axis, Axes::Usual)],
        None if game.transposed() == *game => vec![(Axis::Y, Axes::Usual)],
        None => vec![(Axis::Y, Axes::Usual), (Axis::X, Axes::Exchanged)],
    }
}

impl Frame<'_> {
    fn data_rows(&self, preview: &Preview) -> Range<u64> {
        let first = match self.above {
            Some(_) if is_axis_name(&preview.rows[1]) => 2,
            Some(_) => 1,
            None => 0,
        };
        first..self.below.map_or(Table::END, |&(row, _)| row)
    }

    /// The layout, if the lines of labels suit each other and the first row of values.
    fn matrix(&self, first: &Row) -> Option<Matrix> {
        let indent = first.indent();
        let lines: Vec<_> =
            self.above.into_iter().chain(self.below.map(|(_, line)| line)).collect();
        let suits = |line: &&LabelLine| match self.row_labels {
            RowLabels::AtLeft => line.suits_labelled(first),
            RowLabels::Counted { .. } => line.corner.is_empty() && line.first_column == indent,
        };
        let labels: Option<ColumnLabels> = lines.first().map(|line| line.labels);
        lines.iter().all(|line| suits(line) && Some(line.labels) == labels).then(|| Matrix {
            indent,
            row_labels: self.row_labels,
            first_index: labels.map_or(0, |labels| labels.first),
            labelled_columns: labels.map(|labels| labels.count),
        })
    }

    /// The axis of the rows, if a label or the corner names it.
    fn declared_axis(&self, preview: &Preview, first: &Row) -> Option<Axis> {
        let by_columns = self.above.and_then(|line| line.axis).map(Axis::other);
        if self.row_labels != RowLabels::AtLeft {
            return by_columns;
        }
        let indent = first.indent();
        // With a letter on the next cell too, it is a cell's x and y.
        let is_alone = Axis::named_by(first.cell(indent + 1)).is_none();
        let by_label = Axis::named_by(first.cell(indent))
            .filter(|_| is_alone && label::value(first.cell(indent)).is_some());
        let name_line = preview.rows.get(1).filter(|row| self.above.is_some() && is_axis_name(row));
        let by_name_line = name_line
            .map(|row| row.cell(row.indent()))
            .filter(|name| names_axes(name))
            .and_then(Axis::named_by);
        let by_corner = self.above.and_then(|line| line.row_axis(preview.syntax));
        by_label.or(by_name_line).or(by_corner).or(by_columns)
    }

    fn description(&self) -> &'static str {
        match (self.above, self.below, self.row_labels) {
            (Some(_), _, RowLabels::AtLeft) => "with labels on both sides",
            (None, Some(_), RowLabels::AtLeft) => "with labels at the left and below",
            (None, None, RowLabels::AtLeft) => "with labels at the left",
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
            // The examination will meet it again.
            Err(_) => return Ok(None),
        }
    }
    // One label is more likely the tip of a triangle, and a corner 0 the row 0 once more.
    Ok(last.filter(|(_, line)| line.labels.count > 1 && line.corner != "0"))
}
