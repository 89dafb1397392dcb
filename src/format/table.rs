//! Writes CSV tables and b-files. Rows are formatted in parallel, as pieces to be written in order.

use csv::{ByteRecord, QuoteStyle, Writer, WriterBuilder};
use rayon::prelude::*;

use super::npy::Npy;
use super::{Column, Format};
use crate::mancala::Ratio;
use crate::nimhof::{Grid, Window};
use crate::render::ColorTable;

pub(crate) const TERMS_HEADER: [&str; 2] = ["n", "a"];
pub(crate) const ZEROS_HEADER: [&str; 2] = ["x", "y"];
pub(crate) const COLORMAP_HEADER: [&str; 4] = ["value", "r", "g", "b"];

/// Fields in a piece.
const PIECE: usize = 1 << 14;

/// Some of a table, in no format yet.
pub(crate) enum TablePart<'a> {
    /// The names of the columns. A b-file has none.
    Header(&'a [&'a str]),
    /// Terms from an index on.
    Terms(u64, &'a [u128]),
    /// Some columns of ratios with their errors, and whether they are samples.
    Ratios(&'a [Column], &'a [(Ratio, f64)], bool),
    GridHeader(Window),
    /// Some rows of a window.
    GridRows(Window, &'a Grid),
}

impl TablePart<'_> {
    /// The bytes, in pieces. A format that does not hold the part gets none.
    pub fn encode(&self, format: Format) -> Vec<Vec<u8>> {
        match (format, self) {
            (Format::Csv, &Self::Header(names)) => vec![header(names)],
            (Format::Csv, &Self::Terms(first, terms)) => term_rows(b',', first, terms),
            (Format::Csv, &Self::Ratios(columns, ratios, are_samples)) => {
                pi_rows(columns, ratios, are_samples)
            }
            (Format::Csv, &Self::GridHeader(window)) => vec![grid_header(window)],
            (Format::Csv, &Self::GridRows(_, tile)) => grid_rows(tile),
            (Format::BFile, &Self::Terms(first, terms)) => term_rows(b' ', first, terms),
            (Format::Npy, &Self::GridHeader(window)) => vec![Npy::new(window).header()],
            (Format::Npy, &Self::GridRows(window, tile)) => {
                vec![Npy::new(window).encode(tile.values())]
            }
            (Format::BFile | Format::Npy | Format::Png | Format::Svg | Format::Pdf, _) => {
                Vec::new()
            }
        }
    }
}

/// Rows of numbers on their way into memory.
struct RowWriter {
    writer: Writer<Vec<u8>>,
    row: ByteRecord,
    cell: Vec<u8>,
}

impl RowWriter {
    pub fn new(delimiter: u8) -> Self {
        let mut builder = WriterBuilder::new();
        builder.delimiter(delimiter).quote_style(QuoteStyle::Never);
        Self {
            writer: builder.from_writer(Vec::with_capacity(PIECE * 12)),
            row: ByteRecord::new(),
            cell: Vec::new(),
        }
    }

    pub fn text(&mut self, field: &[u8]) {
        self.row.push_field(field);
    }

    #[inline]
    pub fn number(&mut self, field: impl Into<u128>) {
        let (field, mut digits) = (field.into(), itoa::Buffer::new());
        self.text(match u64::try_from(field) {
            Ok(narrow) => digits.format(narrow).as_bytes(),
            Err(_) => digits.format(field).as_bytes(),
        });
    }

    pub fn end_row(&mut self) {
        let written = self.writer.write_byte_record(&self.row);
        written.expect("rows have one length, and memory takes any");
        self.row.clear();
    }

    pub fn finish(self) -> Vec<u8> {
        self.writer.into_inner().expect("memory takes any row")
    }
}

fn header<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Vec<u8> {
    let mut rows = RowWriter::new(b',');
    names.into_iter().for_each(|name| rows.text(name.as_ref().as_bytes()));
    rows.end_row();
    rows.finish()
}

/// `y`, and then each x.
fn grid_header(window: Window) -> Vec<u8> {
    header(std::iter::once("y".into()).chain(window.x().map(|x| x.to_string())))
}

/// Formats `items` in parallel; `row` is given each with its position.
fn pieces<T: Sync>(
    delimiter: u8,
    items: &[T],
    fields: usize,
    row: impl Fn(&mut RowWriter, usize, &T) + Sync,
) -> Vec<Vec<u8>> {
    let rows_per_piece = PIECE.div_ceil(fields);
    let piece = |(i, items): (usize, &[T])| {
        let mut rows = RowWriter::new(delimiter);
        for (position, item) in (i * rows_per_piece..).zip(items) {
            row(&mut rows, position, item);
            rows.end_row();
        }
        rows.finish()
    };
    items.par_chunks(rows_per_piece).enumerate().map(piece).collect()
}

fn grid_rows(tile: &Grid) -> Vec<Vec<u8>> {
    let rows: Vec<_> = tile.rows().collect();
    let fields = rows.first().map_or(0, |row| row.len()) + 1;
    pieces(b',', &rows, fields, |rows, i, row| {
        rows.number(tile.top() + i as u32);
        row.iter().for_each(|&value| rows.number(value));
    })
}

fn term_rows(delimiter: u8, first: u64, terms: &[u128]) -> Vec<Vec<u8>> {
    pieces(delimiter, terms, 2, |rows, i, &term| {
        rows.number(first + i as u64);
        rows.number(term);
    })
}

fn pi_rows(columns: &[Column], ratios: &[(Ratio, f64)], are_samples: bool) -> Vec<Vec<u8>> {
    pieces(b',', ratios, columns.len(), |rows, _, &ratio| {
        for column in columns {
            rows.cell.clear();
            column.write(ratio, are_samples, &mut rows.cell);
            rows.row.push_field(&rows.cell);
        }
    })
}

pub(crate) fn colormap(table: &ColorTable) -> Vec<u8> {
    let mut rows = RowWriter::new(b',');
    for (value, colour) in table.iter() {
        rows.number(value);
        colour.into_iter().for_each(|channel| rows.number(channel));
        rows.end_row();
    }
    [header(COLORMAP_HEADER), rows.finish()].concat()
}
