//! Colour maps as CSV with the header `value,r,g,b`, saved in any way that a table may be.

use std::collections::BTreeMap;

use super::decimal::Decimal;
use super::header::{Columns, Header};
use super::preamble::Preamble;
use super::row::{Row, not_a_number};
use super::start::{Flow, Start};
use super::syntax::Rows;
use super::{Source, Unreadable, malformed, number};
use crate::error::quoted;
use crate::format::table::COLORMAP_HEADER;
use crate::nimhof::Size;
use crate::render::{ColorTable, Rgb};

/// The greatest value that a colour map can name. No grid has a greater one unless its game has a
/// negative part, as T(x,y) <= x + y.
pub(crate) const MAX_VALUE: u32 = 2 * Size::MAX_SIDE;

pub(crate) fn read(source: Source<'_>) -> Result<ColorTable, Unreadable> {
    let preamble = Preamble::read(source)?;
    let start = if preamble.is_json() { None } else { Some(Start::find(source, &preamble, None)?) };
    let Some(Start {
        header: Some(Header { names, columns: Columns::Colormap(columns), .. }),
        flow: Flow::Down,
        syntaxes,
        first_line,
        ..
    }) = start
    else {
        malformed!("it is not a colour map; start it with the header value,r,g,b");
    };
    let mut rows = Rows::new(source.reread(), syntaxes[0], first_line)?;
    let mut colours = BTreeMap::new();
    while let Some(row) = rows.next()? {
        let location = row.location(0);
        if row.filled().any(|(column, _)| column >= names.len()) {
            malformed!(
                "{location} has more cells than the header; remove them, or quote numbers that have commas"
            );
        }
        let (value, colour) = read_row(row, columns)?;
        if colours.insert(value, colour).is_some_and(|earlier| earlier != colour) {
            malformed!("{location}: the value {value} has another colour above; keep one");
        }
    }
    if colours.is_empty() {
        malformed!("it holds no colours; add a row for each value");
    }
    Ok(colours.into_iter().collect())
}

/// Reads the value and the colour in one row. `columns` has the column of each name in
/// [`COLORMAP_HEADER`].
fn read_row(row: &Row, columns: [usize; 4]) -> Result<(u32, Rgb), Unreadable> {
    let location = row.location(0);
    let cells = columns.map(|column| row.cell(column));
    if number::second_reading(cells[0]).is_some() {
        malformed!(
            "{location}: {} may be grouped or have decimals; save the numbers without either",
            quoted(cells[0])
        );
    }
    let within = |position: usize, parse: fn(&str) -> Option<Decimal>, max: u32| {
        let cell = cells[position];
        let number = parse(cell).ok_or_else(|| not_a_number(cell, location))?;
        match number.integer().map(u32::try_from) {
            Some(Ok(number)) if number <= max => Ok(number),
            _ => malformed!(
                "{location}: {} cannot be {}; use a whole number from 0 to {max}",
                COLORMAP_HEADER[position],
                quoted(cell)
            ),
        }
    };
    // A channel is too small to have thousands, so a point or a comma in it starts a fraction.
    let channel =
        |position| within(position, Decimal::parse, u8::MAX.into()).map(|level| level as u8);
    Ok((within(0, number::parse, MAX_VALUE)?, [channel(1)?, channel(2)?, channel(3)?]))
}
