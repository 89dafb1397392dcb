//! Colour maps as CSV: `value,r,g,b`.

use std::collections::BTreeMap;

use super::decimal::Decimal;
use super::header::Header;
use super::number;
use super::preamble::{self, Head};
use super::row::Row;
use super::syntax::Rows;
use super::{Source, Unreadable, malformed};
use crate::error::quoted;
use crate::format::table::COLORMAP_HEADER;
use crate::nimhof::Size;
use crate::render::ColorTable;

/// T(x,y) <= x + y.
pub(crate) const MAX_VALUE: u32 = 2 * Size::MAX_SIDE;

pub(crate) fn read(source: Source<'_>) -> Result<ColorTable, Unreadable> {
    let Head::Named(Header::Colormap(columns), syntax, header) = preamble::read(source)? else {
        malformed!("it is not a colour map; start it with the header value,r,g,b");
    };
    let mut rows = Rows::new(source.reread(), syntax, header.location(0).line().unwrap_or(0) + 1)?;
    let mut colours = BTreeMap::new();
    while let Some(row) = rows.next()? {
        if row.filled().any(|(i, _)| i >= header.cells.len()) {
            malformed!(
                "line {} has more cells than the header; remove them, or quote numbers that have commas",
                row.location(0).line().unwrap_or(0)
            );
        }
        if number::second_reading(row.cell(columns[0])).is_some() {
            malformed!(
                "line {}: {} may be grouped or have decimals; save the numbers without either",
                row.location(0).line().unwrap_or(0),
                quoted(row.cell(columns[0]))
            );
        }
        let value = within(row, columns, 0, number::parse, MAX_VALUE)?;
        let channel = |i| within(row, columns, i, Decimal::parse, 255).map(|channel| channel as u8);
        let colour = [channel(1)?, channel(2)?, channel(3)?];
        if colours.insert(value, colour).is_some_and(|earlier| earlier != colour) {
            malformed!(
                "line {}: the value {value} has another colour above; keep one",
                row.location(0).line().unwrap_or(0)
            );
        }
    }
    if colours.is_empty() {
        malformed!("it holds no colours; add a row for each value");
    }
    Ok(colours.into_iter().collect())
}

fn within(
    row: &Row,
    columns: [usize; 4],
    i: usize,
    parse: fn(&str) -> Option<Decimal>,
    most: u32,
) -> Result<u32, Unreadable> {
    match row.number(columns[i], parse)?.integer().map(u32::try_from) {
        Some(Ok(number)) if number <= most => Ok(number),
        _ => malformed!(
            "line {}: {} cannot be {}; use a whole number from 0 to {most}",
            row.location(0).line().unwrap_or(0),
            COLORMAP_HEADER[i],
            quoted(row.cell(columns[i]))
        ),
    }
}
