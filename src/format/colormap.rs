//! Colour maps as CSV: `value,r,g,b`.

use std::collections::BTreeMap;
use std::io::Read;

use super::header::Kind;
use super::number::Number;
use super::rows::{Row, Rows};
use super::table::{Sheet, header};
use super::{Unreadable, malformed};
use crate::error::quoted;
use crate::nimhof::Size;
use crate::render::ColorTable;

pub(super) const HEADER: [&str; 4] = ["value", "r", "g", "b"];

/// T(x,y) <= x + y.
pub(crate) const MAX_VALUE: u32 = 2 * Size::MAX_SIDE;

pub(crate) fn encode(table: &ColorTable) -> Vec<u8> {
    let mut sheet = Sheet::new(b',');
    for (value, colour) in table.iter() {
        sheet.number(value);
        colour.into_iter().for_each(|channel| sheet.number(channel));
        sheet.end_row();
    }
    [header(HEADER), sheet.finish()].concat()
}

pub(crate) fn read(from: impl Read) -> Result<ColorTable, Unreadable> {
    let mut rows = Rows::new(from)?;
    if rows.kind != Kind::Colormap {
        malformed!("it is not a colour map; start it with the header value,r,g,b");
    }
    let mut colours = BTreeMap::new();
    while let Some(row) = rows.next()? {
        if Number::is_ambiguous(row.cell(0)) {
            malformed!(
                "line {}: {} may be grouped or have decimals; save the numbers without either",
                row.line,
                quoted(row.cell(0))
            );
        }
        let value = within(&row, 0, Number::whole, MAX_VALUE)?;
        let channel = |i| within(&row, i, Number::decimal, 255).map(|channel| channel as u8);
        let colour = [channel(1)?, channel(2)?, channel(3)?];
        if colours
            .insert(value, colour)
            .is_some_and(|earlier| earlier != colour)
        {
            malformed!(
                "line {}: the value {value} has another colour above; keep one",
                row.line
            );
        }
    }
    if colours.is_empty() {
        malformed!("it holds no colours; add a row for each value");
    }
    Ok(colours.into_iter().collect())
}

fn within(
    row: &Row<'_>,
    i: usize,
    parse: fn(&str) -> Option<Number>,
    most: u32,
) -> Result<u32, Unreadable> {
    match row.number(i, parse)?.integer().map(u32::try_from) {
        Some(Ok(number)) if number <= most => Ok(number),
        _ => malformed!(
            "line {}: {} cannot be {}; use a whole number from 0 to {most}",
            row.line,
            HEADER[i],
            quoted(row.cell(i))
        ),
    }
}
