//! The candidate of an array that holds a window of a grid. An array does not record where its
//! window lies, so the window is found by its values.

use super::preview::Preview;
use super::{Basis, Candidate, FileFacts};
use crate::check::Allowance;
use crate::check::table::subject::Subject;
use crate::nimhof::{Grid, RowTiles, Size};
use crate::read::Unreadable;
use crate::read::label::GridAxis;
use crate::read::layout::{Layout, Matrix, RowLabels};
use crate::read::syntax::Syntax;
use crate::read::syntax::npy::{Array, ArrayOrder};

/// The side of the grid that is searched. It holds the pictures of all entries, and takes 16 MiB.
pub(in crate::check::table) const SEARCHED_SIDE: u32 = 2048;

impl FileFacts<'_> {
    /// The candidate of the first window of the grid that starts with the array's first cells, if
    /// there is such a window.
    pub fn window_of_array(
        &self,
        allowance: &Allowance<'_>,
    ) -> Result<Option<Candidate>, Unreadable> {
        let (game, rows) = match (self.game_without_view(), Array::new(self.source.reread())?.order)
        {
            (Some(game), ArrayOrder::ByRows) => (game, GridAxis::Y),
            (Some(game), ArrayOrder::ByColumns) => (game, GridAxis::X),
            _ => return Ok(None),
        };
        let preview = Preview::take(self.source, Syntax::Npy, 1)?;
        let values = preview
            .rows
            .iter()
            .map(|row| row.filled().map(|(_, cell)| cell.parse().ok()).collect());
        let Some(corner) = values.collect::<Option<Vec<Vec<u32>>>>() else { return Ok(None) };

        let as_stored = if rows == GridAxis::X { game.transposed() } else { game.clone() };
        let size = Size::square(SEARCHED_SIDE)?;
        let Ok(estimate) = RowTiles::estimate(&as_stored, size.into()) else { return Ok(None) };
        allowance.spend(estimate.cpu_nanos)?;
        allowance.reserve(estimate.peak_bytes + size_of::<u32>() as u64 * size.area())?;
        let found = find(&corner, &Grid::try_compute(&as_stored, size)?);

        Ok(found.map(|(first_index, first)| {
            let row_labels = RowLabels::Counted { first };
            let table = preview.table(Layout::Matrix(Matrix {
                indent: 0,
                row_labels,
                first_index,
                step: 1,
                labelled_columns: None,
            }));
            let subject = Subject::Grid { game: game.clone(), rows };
            Candidate::new(
                table,
                subject,
                Basis::Values,
                "a window without labels, found by its values",
            )
        }))
    }
}

/// The first column and row at which a grid has some rows of values.
fn find(corner: &[Vec<u32>], grid: &Grid) -> Option<(u32, u32)> {
    let rows: Vec<_> = grid.rows().collect();
    rows.windows(corner.len().max(1)).zip(0..).find_map(|(rows, y)| {
        let starts_at = |&x: &u32| {
            corner.iter().zip(rows).all(|(values, row)| row[x as usize..].starts_with(values))
        };
        (0..SEARCHED_SIDE).find(starts_at).map(|x| (x, y))
    })
}
