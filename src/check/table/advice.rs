//! Looks for options that fit a table better than those that were given.
//!
//! The options that are tried only add to the given ones, and change only what was a default. A
//! table that has no interpretation at all has declared nothing that could be overruled.

use super::examination::{Examination, Fit, MIN_TELLING_NUMBERS};
use super::findings;
use super::interpretation::{Interpretation, TableFile, ViewBasis};
use super::trials::{MAX_FINALISTS, Trials};
use crate::check::names::{known_subjects, likely_views};
use crate::check::options::Options;
use crate::oeis::{Sequence, View};
use crate::read::claim::Quantity;
use crate::read::header::{Columns, Header};
use crate::read::options::{Basis, Labels, LayoutOptions, Shape};
use crate::read::reading::Content;
use crate::read::table::Table;

/// The sets of column names that are tried, each in every order. An earlier one wins a tie.
const HEADERS: [&[&str]; 5] =
    [&["n", "a"], &["x", "y"], &["x", "y", "value"], &["n", "x", "y"], &["a"]];
/// The most columns that a header is tried for. Five have 60 orders of three names.
const MAX_COLUMNS: usize = 5;

/// The flags to add to the `given` options, if some fit the table better. `current` is its
/// examination, unless that failed.
pub(super) fn find(
    file: &TableFile<'_>,
    given: &Options,
    current: Option<&Examination>,
    trials: &Trials<'_>,
) -> Option<String> {
    let meant = file.interpret(given).ok();
    let search = Search { file, meant: meant.as_ref(), current, trials };
    let with_subject = |subject| Options { subject: Some(subject), ..given.clone() };
    let is_subject_open = given.subject.is_none()
        && meant.as_ref().is_none_or(|meant| meant.subject_basis == Basis::Default);

    let mut best = search.best_of(variations(file, given), 1);
    if is_subject_open && best.is_none() {
        let mentioned = file.clues.mentioned().into_iter().map(with_subject);
        best = search.best_of(mentioned.flat_map(|base| variations(file, &base)).collect(), 1);
    }
    if is_subject_open && best.is_none() {
        let known = known_subjects().map(with_subject).collect();
        best = search.best_of(known, MIN_TELLING_NUMBERS);
        // An entry may nearly fit because the file holds a like view of its game.
        if let Some(entry) = best.as_ref().filter(|best| best.fit().faults > 0)
            && let Some(named) = &entry.meant.options.subject
            && let Some(game) = named.as_pile().as_ref().unwrap_or(named).game()
        {
            let views = variations(file, &with_subject(Sequence::from(game.clone())));
            let beyond_entry = Search { current: Some(entry), ..search };
            best = beyond_entry.best_of(views, MIN_TELLING_NUMBERS).or(best);
        }
    }
    let best = best?;
    let mut options = best.meant.options.clone();
    options.layout.is_sparse |= findings::doubtful_order(&best).is_some();
    Some(options.flags_beyond(given))
}

struct Search<'a> {
    file: &'a TableFile<'a>,
    /// The interpretation under the given options, if there is one.
    meant: Option<&'a Interpretation>,
    current: Option<&'a Examination>,
    trials: &'a Trials<'a>,
}

impl Search<'_> {
    /// The examination under the best of some options, if they make most of the table right, and
    /// fit it better than the given ones.
    fn best_of(&self, options: Vec<Options>, min_numbers: u64) -> Option<Examination> {
        let fit_of_head = |meant: &Interpretation| Some(self.trials.of_head(meant.clone())?.fit());
        let head_to_beat = self.current.and_then(|current| fit_of_head(&current.meant));
        let mut seen = Vec::from_iter(self.meant.cloned());
        let mut heads = Vec::new();
        for other in options.iter().filter_map(|options| self.file.interpret(options).ok()) {
            // Any column is half right as the value of positions, if the others are.
            let has_value_of_positions = other.reading.layout.has(Quantity::ValueAtPosition);
            if has_value_of_positions || seen.iter().any(|earlier| earlier.is_equivalent(&other)) {
                continue;
            }
            seen.push(other.clone());
            // The faults may lie past the head, so a tie there is enough.
            let is_promising = |fit: Fit| {
                fit.is_mostly_right()
                    && fit.numbers >= min_numbers
                    && head_to_beat.is_none_or(|to_beat| fit.fault_share() <= to_beat.fault_share())
            };
            heads.extend(self.trials.of_head(other).filter(|head| is_promising(head.fit())));
        }
        heads.sort_by_key(|head| head.fit().rank());

        let mut best: Option<Examination> = None;
        for head in heads.into_iter().take(MAX_FINALISTS) {
            let to_beat = best.as_ref().map(Examination::fit);
            if to_beat.is_some_and(|fit| fit.faults == 0) {
                break;
            }
            let is_best = |fit: Fit| {
                self.is_better_than_given(fit) && to_beat.is_none_or(|it| fit.rank() < it.rank())
            };
            best = self.trials.of_whole(head).filter(|whole| is_best(whole.fit())).or(best);
        }
        best
    }

    fn is_better_than_given(&self, fit: Fit) -> bool {
        fit.is_mostly_right()
            && match (self.current, self.meant) {
                (Some(current), _) => fit.casts_doubt_on(current.fit()),
                // A cell that cannot be read must not be hidden in a column that is skipped.
                (None, Some(meant)) => fit.skipped_columns <= meant.reading.skipped_count(),
                (None, None) => true,
            }
    }
}

/// Some options, and each way to add a view or a layout to them that overrules nothing.
fn variations(file: &TableFile<'_>, base: &Options) -> Vec<Options> {
    let meant = file.interpret(base).ok();
    let view_basis = meant.as_ref().map_or(ViewBasis::Default, |meant| meant.view_basis);
    let first_term = meant.as_ref().and_then(|meant| meant.reading.first_term(file.table));
    let is_allowed = |view: &View| match view_basis {
        _ if base.view.is_some() => false,
        ViewBasis::Declared => false,
        ViewBasis::AnyValue => matches!(view, View::Places(_)),
        ViewBasis::Default => *view != View::Antidiagonals,
    };
    let views = Vec::from_iter(likely_views(first_term).filter(is_allowed));

    let mut all = vec![base.clone()];
    all.extend(views.iter().map(|&view| Options { view: Some(view), ..base.clone() }));
    // The name of a game also stands for the entries that are views of it.
    if let Some(game) = meant.as_ref().and_then(|meant| meant.subject.game())
        && base.subject.is_none()
        && view_basis == ViewBasis::Default
    {
        let entries = known_subjects().filter(|entry| entry.game() == Some(game));
        all.extend(entries.map(|entry| Options { subject: Some(entry), ..base.clone() }));
    }
    let layouts = layouts(file.table, &base.layout, meant.as_ref());
    let zeros = views.iter().find(|&&view| view == View::Places(0));
    for view in [base.view].into_iter().chain(zeros.map(|&zeros| Some(zeros))) {
        let with_layout =
            |layout: &LayoutOptions| Options { view, layout: layout.clone(), ..base.clone() };
        all.extend(layouts.iter().map(with_layout));
    }
    all
}

/// Each other layout that the `given` options and the table itself leave open.
fn layouts(
    table: &Table<'_>,
    given: &LayoutOptions,
    meant: Option<&Interpretation>,
) -> Vec<LayoutOptions> {
    let mut layouts = Vec::new();
    let reading = meant.map(|meant| &meant.reading);
    if reading.is_none_or(|reading| matches!(reading.content, Content::Grid { .. }))
        && table.header.is_none()
    {
        layouts.push(LayoutOptions { is_transposed: true, ..given.clone() });
        if table.is_ragged() {
            layouts.push(LayoutOptions { is_by_antidiagonals: true, ..given.clone() });
        }
    }
    if given.shape.is_some() {
        return layouts;
    }
    let with_shape = |shape| LayoutOptions { shape: Some(shape), ..given.clone() };
    if reading.is_some_and(|reading| reading.basis == Basis::Declared) {
        let is_view_open = meant.is_some_and(|meant| meant.view_basis == ViewBasis::Default);
        // An index that counts up may still be the x of positions, whose header declares a view.
        let positions =
            Header::given(&["x", "y"]).ok().filter(|_| is_view_open && table.header.is_none());
        layouts.extend(positions.map(Shape::Columns).map(with_shape));
        return layouts;
    }
    if table.header.is_none() {
        let grids = Labels::NAMED.map(|(_, labels)| with_shape(Shape::Grid(labels)));
        let turned = grids.clone().map(|grid| LayoutOptions { is_transposed: true, ..grid });
        layouts.extend(grids.into_iter().chain(turned).chain([with_shape(Shape::List)]));
    }
    let exchanges_axes = |header: &Header| {
        let axes = |header: &Header| match header.columns {
            Columns::Plane { x, y, .. } => Some((x, y)),
            _ => None,
        };
        let own = table.header.as_ref().and_then(axes);
        own.zip(axes(header)).is_some_and(|(own, other)| own != other)
    };
    let headers = headers_of_width(table.width()).filter(|header| !exchanges_axes(header));
    layouts.extend(headers.map(|header| with_shape(Shape::Columns(header))));
    layouts
}

/// Each way to put the names of one of the [`HEADERS`] over `width` columns.
fn headers_of_width(width: usize) -> impl Iterator<Item = Header> {
    let place = |rows: Vec<Vec<&'static str>>, &name: &&'static str| {
        let in_each_free_column = |row: &Vec<&'static str>| {
            let free = (0..row.len()).filter(|&column| row[column] == "_");
            Vec::from_iter(
                free.map(|column| [&row[..column], &[name], &row[column + 1..]].concat()),
            )
        };
        rows.iter().flat_map(in_each_free_column).collect()
    };
    let sets = HEADERS.into_iter().filter(move |_| width <= MAX_COLUMNS);
    let rows = sets.flat_map(move |names| names.iter().fold(vec![vec!["_"; width]], place));
    rows.filter_map(|names| Header::given(&names).ok())
}
