//! The readings that a header allows.

use std::rc::Rc;

use super::{Readings, pair, triple};
use crate::check::table::gaps::Order;
use crate::check::table::sample::Sample;
use crate::check::table::subject::Subject;
use crate::format::Column;
use crate::oeis::Sequence;
use crate::read::claims::Layout;
use crate::read::header::Header;
use crate::read::row::Row;
use crate::read::syntax::Syntax;
use crate::read::{Unreadable, malformed};

impl Readings<'_> {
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
                && first.width() == row.width() + 1
                && first.cell(0) == "0"
        };
        let shift = usize::from(sample.rows.first().is_some_and(is_numbered));
        let width = row.width() + shift;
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
                let (layout, name) =
                    (pair(index + shift, term + shift, width), name(&[index, term]));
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
                self.add(sample, layout, Subject::Terms(Sequence::Ones), !index.is_empty(), &name);
                self.found[0].order = Order::Sampled;
            }
            Header::Plane { x, y, value, others } => {
                let is_grid = value.is_some() && self.game().is_some();
                for value in value.map_or(others.clone(), |value| vec![value]).into_iter().take(8) {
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
}
