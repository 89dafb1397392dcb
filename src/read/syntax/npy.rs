//! NumPy's `.npy`, as rows of cells.

use std::io::{self, BufReader, Cursor, Read};

use crate::error::quoted;
use crate::nimhof::Size;
use crate::read::row::{Row, RowStart};
use crate::read::{Unreadable, malformed};

/// The number of items of a flat array that make a row. Any number would do.
const FLAT_ROW_ITEMS: u64 = 1 << 12;

/// The longest header that is read. NumPy's own limit is 10,000.
const MAX_HEADER_BYTES: u32 = 1 << 16;

/// The most columns of an array that may hold records, such as all the columns of a table of f(k).
/// If such an array is stored by columns, it is reordered into rows in memory.
const MAX_RECORD_COLUMNS: u64 = 8;
/// The largest array that is reordered into rows. This is half the memory that a check starts with.
const MAX_REORDERED_BYTES: u64 = 32 << 20;

/// What the rows of an [`Array`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ArrayOrder {
    /// The array has one dimension, and each row is a part of it.
    Flat,
    ByRows,
    ByColumns,
}

#[derive(Clone, Copy)]
enum ItemKind {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy)]
struct ItemType {
    kind: ItemKind,
    bytes: usize,
    is_big_endian: bool,
}

pub(crate) struct Array<'a> {
    data: Box<dyn Read + 'a>,
    item: ItemType,
    pub order: ArrayOrder,
    row_items: u64,
    total_items: u64,
    read_items: u64,
}

impl<'a> Array<'a> {
    /// Reads the header.
    pub fn new(from: impl Read + 'a) -> Result<Self, Unreadable> {
        let mut data = BufReader::new(from);
        let header = read_header(&mut data).map_err(cut_off)?.replace([' ', '\'', '"'], "");
        let field = |key: &str, ends: &[char]| {
            header.split_once(key).and_then(|(_, rest)| rest.split(ends).next()).unwrap_or_default()
        };
        let item = ItemType::parse(field("descr:", &[',', '}']))?;
        let is_by_columns = field("fortran_order:", &[',', '}']) == "True";
        let shape = field("shape:(", &[')']).split_terminator(',').map(str::parse::<u32>);
        let shape = shape.collect::<Result<Vec<_>, _>>().unwrap_or_default();
        let (order, row_items, total_items) = match shape[..] {
            [count] => (ArrayOrder::Flat, FLAT_ROW_ITEMS, count.into()),
            [height, width] if is_by_columns => {
                (ArrayOrder::ByColumns, height.into(), u64::from(height) * u64::from(width))
            }
            [height, width] => {
                (ArrayOrder::ByRows, width.into(), u64::from(height) * u64::from(width))
            }
            _ => malformed!("its shape is not that of a list or of a table; save one of those"),
        };
        let mut array =
            Self { data: Box::new(data), item, order, row_items, total_items, read_items: 0 };
        if order == ArrayOrder::ByColumns {
            array = array.with_records_in_rows()?;
        }
        if array.row_items > Size::MAX_SIDE.into() {
            malformed!("it is past the limit of 10^6 cells a side; save a smaller part, by rows");
        }
        Ok(array)
    }

    /// An array that is stored by columns, put into rows if it is narrow and small enough.
    fn with_records_in_rows(mut self) -> Result<Self, Unreadable> {
        let height = self.row_items;
        let width = self.total_items / height.max(1);
        let item_bytes = self.item.bytes;
        if width > MAX_RECORD_COLUMNS || self.total_items * item_bytes as u64 > MAX_REORDERED_BYTES
        {
            return Ok(self);
        }
        let mut by_rows = vec![0; self.total_items as usize * item_bytes];
        for column in 0..width {
            for row in 0..height {
                let start = (row * width + column) as usize * item_bytes;
                self.data.read_exact(&mut by_rows[start..start + item_bytes]).map_err(cut_off)?;
            }
        }
        let data = Box::new(Cursor::new(by_rows).chain(self.data));
        Ok(Self { data, order: ArrayOrder::ByRows, row_items: width, ..self })
    }

    /// Reads cells into `row`. Returns whether there were any.
    pub(super) fn read(&mut self, row: &mut Row) -> Result<bool, Unreadable> {
        let count = self.row_items.min(self.total_items - self.read_items);
        if count == 0 {
            if self.data.read(&mut [0])? > 0 {
                malformed!("more follows the array; save each array in a file of its own");
            }
            return Ok(false);
        }
        let ordinal = (self.read_items / self.row_items) as u32;
        row.start = match self.order {
            ArrayOrder::Flat => RowStart::Item(self.read_items),
            ArrayOrder::ByRows => RowStart::ArrayRow(ordinal),
            ArrayOrder::ByColumns => RowStart::ArrayColumn(ordinal),
        };
        self.read_items += count;
        let mut bytes = vec![0; count as usize * self.item.bytes];
        self.data.read_exact(&mut bytes).map_err(cut_off)?;
        bytes.chunks_exact(self.item.bytes).for_each(|item| self.item.push_cell(item, row));
        Ok(true)
    }
}

/// Reads the text of the header, which follows the magic string, the version and the header's
/// length.
fn read_header(from: &mut impl Read) -> io::Result<String> {
    let mut start = [0; 8];
    from.read_exact(&mut start)?;
    let [.., major_version, _] = start;
    let mut length = [0; 4];
    from.read_exact(&mut length[..if major_version == 1 { 2 } else { 4 }])?;
    let mut header = vec![0; u32::from_le_bytes(length).min(MAX_HEADER_BYTES) as usize];
    from.read_exact(&mut header)?;
    Ok(String::from_utf8_lossy(&header).into())
}

fn cut_off(error: io::Error) -> Unreadable {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => {
            Unreadable::Malformed("the array is cut off; save or download it again".into())
        }
        _ => error.into(),
    }
}

impl ItemType {
    /// Parses a type code of NumPy's, such as `<u2`.
    fn parse(descriptor: &str) -> Result<Self, Unreadable> {
        let code = descriptor.trim_start_matches(['<', '>', '|', '=']);
        let (letter, size) = code.split_at_checked(1).unwrap_or_default();
        let bytes = size.parse::<u8>().map_or(0, usize::from);
        let kind = match (letter, bytes) {
            ("u", 1 | 2 | 4 | 8) => ItemKind::Unsigned,
            ("i", 1 | 2 | 4 | 8) => ItemKind::Signed,
            ("f", 4 | 8) => ItemKind::Float,
            ("[", _) => malformed!(
                "its items are records with named fields; save a plain array, as numpy.column_stack makes"
            ),
            _ => malformed!(
                "its items are {}; save whole numbers, as with astype(int)",
                type_name(letter, bytes)
                    .unwrap_or_else(|| format!("of the type {}", quoted(descriptor)))
            ),
        };
        Ok(Self { kind, bytes, is_big_endian: descriptor.starts_with('>') })
    }

    fn push_cell(self, item: &[u8], row: &mut Row) {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian {
            item.iter().fold(0, append)
        } else {
            item.iter().rfold(0, append)
        };
        let unused_bits = 64 - 8 * self.bytes;
        let mut digits = itoa::Buffer::new();
        let cells = &mut row.cells;
        match (self.kind, self.bytes) {
            (ItemKind::Unsigned, _) => cells.push_field(digits.format(bits)),
            (ItemKind::Signed, _) => {
                cells.push_field(digits.format((bits << unused_bits) as i64 >> unused_bits))
            }
            (ItemKind::Float, 4) => cells.push_field(&f32::from_bits(bits as u32).to_string()),
            (ItemKind::Float, _) => cells.push_field(&f64::from_bits(bits).to_string()),
        }
    }
}

/// What NumPy calls a type that is not read.
fn type_name(letter: &str, bytes: usize) -> Option<String> {
    Some(match letter {
        "f" => format!("of the type float{}", 8 * bytes),
        "c" => format!("of the type complex{}", 8 * bytes),
        "b" => "of the type bool".into(),
        "M" => "of the type datetime64".into(),
        "m" => "of the type timedelta64".into(),
        "O" => "Python objects".into(),
        "S" | "U" => "strings".into(),
        _ => return None,
    })
}
