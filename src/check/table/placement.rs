//! Where a grid with no labels at all lies. Nothing in such a file says how it is turned or where
//! it starts, so this is the one thing about a table that its values decide.

use super::examination::Examination;
use super::interpretation::Interpretation;
use super::subject::Subject;
use crate::check::Allowance;
use crate::nimhof::{Game, Grid, Region, RowTiles, Size, Window};
use crate::read::label::GridAxis;
use crate::read::reading::{Content, Placement, Reading};
use crate::read::syntax::npy::ArrayOrder;
use crate::read::table::{Extent, Origin, Table};
use crate::read::{Unreadable, malformed};

/// The side of the grid in which the window of an array is sought. It holds the pictures of all
/// entries, and takes 16 MiB.
const SEARCHED_SIDE: u32 = 2048;

/// Examines a table. A grid without labels is first placed where the fewest of its values are
/// wrong.
pub(super) fn examine(
    table: &Table<'_>,
    meant: Interpretation,
    extent: Extent,
    allowance: &Allowance<'_>,
) -> Result<Examination, Unreadable> {
    if !meant.reading.is_bare_grid() {
        return Examination::new(table, meant, extent, allowance);
    }
    let examine_at = |placement, extent| {
        Examination::new(table, placed(table, &meant, placement), extent, allowance)
    };
    let wrong_in_head = |&placement: &Placement| {
        examine_at(placement, Extent::Head).map_or(u64::MAX, |head| head.tally.wrong)
    };
    let placements = usual_placements(table, &meant);
    let wrong = Vec::from_iter(placements.iter().map(wrong_in_head));
    let fewest = wrong.iter().min();
    // Two placements may differ only past the head.
    let mut tied = placements.into_iter().zip(&wrong).filter(|&(_, wrong)| Some(wrong) == fewest);
    let (first, _) = tied.next().expect("some placement has the fewest");
    let mut best = examine_at(first, extent)?;
    while let Some((placement, _)) = tied.next().filter(|_| best.tally.wrong > 0) {
        best = std::cmp::min_by_key(best, examine_at(placement, extent)?, |it| it.tally.wrong);
    }
    if best.tally.wrong == 0 {
        return Ok(best);
    }

    let Some(window) = find_window(table, &meant, allowance)? else { return Ok(best) };
    let in_window = examine_at(window, extent)?;
    if in_window.tally.wrong == 0 && best.tally.wrong == 1 && best.fit().is_mostly_right() {
        malformed!(
            "it is either a right window of the grid, or its start with one fault, and has too few numbers to tell; check a .csv, which has labels"
        );
    }
    Ok(std::cmp::min_by_key(best, in_window, |it| it.tally.wrong))
}

/// The grid with a row for each y or each x, from the row 0 or, as in the examples of some entries,
/// from the row 1. That of a spiral is centred, and its rows fall or rise.
fn usual_placements(table: &Table<'_>, meant: &Interpretation) -> Vec<Placement> {
    let axes: &[_] = match meant.subject.mirrored() {
        _ if meant.options.layout.is_transposed => &[GridAxis::X],
        Some(_) => &[GridAxis::Y, GridAxis::X],
        None => &[GridAxis::Y],
    };
    let spiral = meant.subject.game().and_then(Game::spiral);
    let usual = Placement::usual(GridAxis::Y, spiral, table.head[0].count());
    let other = match spiral {
        Some(_) => Some(Placement { first_row: -usual.first_row, row_step: 1, ..usual }),
        None if table.origin == Origin::Array(ArrayOrder::ByColumns) => None,
        None => Some(Placement { first_row: 1, ..usual }),
    };
    let on_each_axis = |placement| axes.iter().map(move |&rows| Placement { rows, ..placement });
    [usual].into_iter().chain(other).flat_map(on_each_axis).collect()
}

fn placed(table: &Table<'_>, meant: &Interpretation, placement: Placement) -> Interpretation {
    let Reading { basis, spacing, .. } = meant.reading;
    let mut placed = meant.clone();
    placed.reading = Reading::of_bare_grid(table, placement);
    placed.reading.basis = basis;
    placed.reading.spacing = spacing;
    if let (Subject::Grid { rows, .. }, Content::Grid { rows: read }) =
        (&mut placed.subject, placed.reading.content)
    {
        *rows = read;
    }
    placed.is_exchanged = placement.rows == GridAxis::X && !meant.options.layout.is_transposed;
    placed
}

/// The first window of the grid that starts with the head of an array, if the table is an array
/// and there is such a window.
fn find_window(
    table: &Table<'_>,
    meant: &Interpretation,
    allowance: &Allowance<'_>,
) -> Result<Option<Placement>, Unreadable> {
    let (Origin::Array(_), Some((game, added, rows_of))) =
        (&table.origin, meant.subject.grid_as_read())
    else {
        return Ok(None);
    };
    let value_of = |(_, cell): (usize, &str)| cell.parse::<u32>().ok()?.checked_sub(added);
    let values = table.head.iter().map(|row| row.filled().map(value_of).collect());
    let Some(corner) = values.collect::<Option<Vec<Vec<u32>>>>() else { return Ok(None) };

    let size = Size::square(SEARCHED_SIDE)?;
    let least = if game.spiral().is_some() { -(SEARCHED_SIDE as i32) / 2 } else { 0 };
    let order = Region::from(Window::at_corner((least, least), size)?).by(rows_of);
    let Ok(estimate) = RowTiles::estimate(game, order) else { return Ok(None) };
    allowance.spend(estimate.cpu_nanos)?;
    allowance.reserve(estimate.bytes.likely + size_of::<u32>() as u64 * size.area())?;
    let tiles: Vec<_> = allowance.watch(1).tiles(game, order).collect::<Result<_, _>>()?;
    let grid_rows: Vec<_> = tiles.iter().flat_map(Grid::rows).collect();
    let rows = if meant.options.layout.is_transposed { GridAxis::X } else { GridAxis::Y };
    Ok(grid_rows.windows(corner.len()).zip(least..).find_map(|(grid_rows, first_row)| {
        let starts_at = |&index: &i32| {
            let mut pairs = corner.iter().zip(grid_rows);
            pairs.all(|(values, row)| row[index as usize..].starts_with(values))
        };
        let first_index = least + (0..SEARCHED_SIDE as i32).find(starts_at)?;
        Some(Placement { rows, first_row, first_index, row_step: 1 })
    }))
}
