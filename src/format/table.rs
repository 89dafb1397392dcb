//! Tables as bytes: CSV, b-files, `.npy`, the [`labelled`](super::labelled) grids, and
//! [`latex`](super::latex).
//!
//! A job hands over one [`TablePart`] after another, for each of its outputs. Rows are formatted in
//! parallel, as *pieces* that the job writes in order.

use csv::{ByteRecord, QuoteStyle, Writer, WriterBuilder};
use rayon::prelude::*;

use super::labelled::LabelledGrid;
use super::latex::LatexFile;
use super::npy::Npy;
use super::{Column, Format, RatioRow};
use crate::mancala::Board;
use crate::nimhof::{Grid, Pair, SearchDirection, Window};
use crate::oeis::Chunk;
use crate::render::ColorTable;

pub(crate) const TERMS_HEADER: [&str; 2] = ["n", "a"];
pub(crate) const ZEROS_HEADER: [&str; 2] = ["x", "y"];
/// The first columns of a table of boards. Each later one is [`HOLE_COLUMN`] and a hole's number.
pub(crate) const BOARDS_HEADER: [&str; 2] = ["stones", "sow"];
pub(crate) const HOLE_COLUMN: &str = "hole";
pub(crate) const PAIRS_HEADER: [&str; 3] = ["n", "x", "y"];
pub(crate) const COLORMAP_HEADER: [&str; 4] = ["value", "r", "g", "b"];

/// The number of fields in a piece: enough to be worth a thread's turn, and few enough that a chunk
/// of terms makes several pieces.
const FIELDS_PER_PIECE: usize = 1 << 14;
/// The room for a usual field and its delimiter.
pub(crate) const BYTES_PER_FIELD: usize = 12;

/// What a table must know of a grid before its first row.
#[derive(Clone, Copy)]
pub(crate) struct TabledGrid {
    pub window: Window,
    /// A value that no cell exceeds.
    pub value_bound: u32,
}

impl TabledGrid {
    pub fn npy(self) -> Npy {
        Npy::new(self.window, self.value_bound)
    }
}

/// A part of a table, in no format yet.
pub(crate) enum TablePart<'a> {
    /// The names of the columns. A b-file has none.
    Header(&'a [&'a str]),
    Terms(&'a Chunk),
    /// The positions of a search, each as x,y in a CSV, and as an index and a term in a b-file.
    Positions(SearchDirection, &'a Chunk),
    Pairs(&'a [Pair]),
    /// Some columns of some rows of the table of f(k).
    Ratios(&'a [Column], &'a [RatioRow]),
    GridHeader(TabledGrid),
    /// Some rows of a window.
    GridRows(TabledGrid, &'a Grid),
    LabelledGrid(&'a LabelledGrid<'a>),
    Latex(&'a LatexFile),
    /// A whole table of boards, with its header.
    Boards(&'a [Board]),
}

impl TablePart<'_> {
    /// The part's bytes in a format, in pieces. There are none if the format does not hold the
    /// part.
    pub fn encode(&self, format: Format) -> Vec<Vec<u8>> {
        match (format, self) {
            (Format::Csv, &Self::Header(names)) => vec![header(names)],
            (Format::Csv, &Self::Terms(chunk)) => term_rows(b',', chunk),
            (Format::Csv, &Self::Positions(direction, chunk)) => position_rows(direction, chunk),
            (Format::Csv, &Self::Pairs(pairs)) => pair_rows(pairs),
            (Format::Csv, &Self::Ratios(columns, ratios)) => ratio_rows(columns, ratios),
            (Format::Csv, &Self::GridHeader(grid)) => vec![grid_header(grid.window)],
            (Format::Csv, &Self::GridRows(_, tile)) => grid_rows(tile),
            (Format::Csv, &Self::Boards(boards)) => board_rows(boards),
            (Format::BFile, &(Self::Terms(chunk) | Self::Positions(_, chunk))) => {
                term_rows(b' ', chunk)
            }
            (Format::Npy, &Self::GridHeader(grid)) => vec![grid.npy().header()],
            (Format::Npy, &Self::GridRows(grid, tile)) => {
                vec![grid.npy().encode(tile.values())]
            }
            (Format::BFile, Self::LabelledGrid(grid)) => vec![grid.text().into()],
            (Format::Tex, Self::Latex(file)) => vec![file.text.clone().into()],
            _ => Vec::new(),
        }
    }
}

/// A writer of rows of numbers into memory.
struct RowWriter {
    writer: Writer<Vec<u8>>,
    row: ByteRecord,
    /// Room to put one field together.
    cell: Vec<u8>,
}

impl RowWriter {
    pub fn new(delimiter: u8) -> Self {
        let mut builder = WriterBuilder::new();
        builder.delimiter(delimiter).quote_style(QuoteStyle::Never);
        Self {
            writer: builder.from_writer(Vec::with_capacity(FIELDS_PER_PIECE * BYTES_PER_FIELD)),
            row: ByteRecord::new(),
            cell: Vec::new(),
        }
    }

    pub fn text(&mut self, field: &[u8]) {
        self.row.push_field(field);
    }

    #[inline]
    pub fn number(&mut self, field: impl Into<u128>) {
        let field = field.into();
        let mut digits = itoa::Buffer::new();
        // 64 bits are formatted much faster.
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
    let mut writer = RowWriter::new(b',');
    names.into_iter().for_each(|name| writer.text(name.as_ref().as_bytes()));
    writer.end_row();
    writer.finish()
}

/// The CSV header of a grid: `y`, and then each x.
fn grid_header(window: Window) -> Vec<u8> {
    header(std::iter::once("y".into()).chain(window.x().map(|x| x.to_string())))
}

/// Formats each item as a row of `fields` fields, in parallel. `row` is given the item's position
/// too.
fn pieces<T: Sync>(
    delimiter: u8,
    items: &[T],
    fields: usize,
    row: impl Fn(&mut RowWriter, usize, &T) + Sync,
) -> Vec<Vec<u8>> {
    let rows_per_piece = FIELDS_PER_PIECE.div_ceil(fields);
    let piece = |(i, items): (usize, &[T])| {
        let mut writer = RowWriter::new(delimiter);
        for (position, item) in (i * rows_per_piece..).zip(items) {
            row(&mut writer, position, item);
            writer.end_row();
        }
        writer.finish()
    };
    items.par_chunks(rows_per_piece).enumerate().map(piece).collect()
}

fn grid_rows(tile: &Grid) -> Vec<Vec<u8>> {
    let rows: Vec<_> = tile.numbered_rows().collect();
    let fields = rows.first().map_or(0, |row| row.values.len()) + 1;
    pieces(b',', &rows, fields, |writer, _, row| {
        writer.text(itoa::Buffer::new().format(row.number).as_bytes());
        row.values.iter().for_each(|&value| writer.number(value));
    })
}

fn term_rows(delimiter: u8, chunk: &Chunk) -> Vec<Vec<u8>> {
    pieces(delimiter, &chunk.terms, 2, |writer, i, &term| {
        writer.number(chunk.first_index + i as u64);
        writer.number(term);
    })
}

fn position_rows(direction: SearchDirection, chunk: &Chunk) -> Vec<Vec<u8>> {
    pieces(b',', &chunk.terms, ZEROS_HEADER.len(), |writer, i, &term| {
        let (x, y) = direction.orient((chunk.first_index + i as u64, term as u64));
        writer.number(x);
        writer.number(y);
    })
}

fn pair_rows(pairs: &[Pair]) -> Vec<Vec<u8>> {
    pieces(b',', pairs, PAIRS_HEADER.len(), |writer, _, &Pair { n, x, y }| {
        [n, x, y].into_iter().for_each(|number| writer.number(number));
    })
}

fn ratio_rows(columns: &[Column], rows: &[RatioRow]) -> Vec<Vec<u8>> {
    pieces(b',', rows, columns.len(), |writer, _, row| {
        for column in columns {
            writer.cell.clear();
            column.write(row, &mut writer.cell);
            writer.row.push_field(&writer.cell);
        }
    })
}

/// A CSV table of boards, with its header. Every row has as many holes as the largest board. The
/// empty board's `sow` is blank.
fn board_rows(boards: &[Board]) -> Vec<Vec<u8>> {
    let holes = boards.iter().map(|board| board.holes().len()).max().unwrap_or(0);
    let hole_names = (1..=holes).map(|hole| format!("{HOLE_COLUMN}{hole}"));
    let mut table = vec![header(BOARDS_HEADER.map(String::from).into_iter().chain(hole_names))];
    table.extend(pieces(b',', boards, BOARDS_HEADER.len() + holes, |writer, _, board| {
        writer.number(board.stones());
        match board.sow() {
            Some(hole) => writer.number(hole),
            None => writer.text(b""),
        }
        let padded = board.holes().iter().copied().chain(std::iter::repeat(0));
        padded.take(holes).for_each(|stones| writer.number(stones));
    }));
    table
}

/// The bytes of a colour map file.
pub(crate) fn colormap(table: &ColorTable) -> Vec<u8> {
    let mut writer = RowWriter::new(b',');
    for (value, colour) in table.iter() {
        writer.number(value);
        colour.into_iter().for_each(|channel| writer.number(channel));
        writer.end_row();
    }
    [header(COLORMAP_HEADER), writer.finish()].concat()
}
