//! NumPy's `.npy`, as rows of cells.

use std::io::{self, BufReader, Cursor, Read};

use csv::StringRecord;

use crate::error::quoted;
use crate::nimhof::Size;
use crate::read::{Unreadable, malformed};

/// The items of a flat array that make a row.
const FLAT_ROW: u64 = 1 << 12;
/// The most columns of an array of records. Stored by columns, one is turned in memory.
const RECORD: u64 = 3;
const MOST_TURNED_BYTES: u64 = 32 << 20;

pub(crate) struct Array<'a> {
    data: Box<dyn Read + 'a>,
    /// `u`, `i` or `f`.
    kind: char,
    item_bytes: usize,
    is_big_endian: bool,
    /// The items in a row, and those still to come.
    width: u64,
    left: u64,
    pub is_flat: bool,
    /// Whether its rows are the array's columns, as it is stored by those.
    pub is_flipped: bool,
}

fn cut_off(error: io::Error) -> Unreadable {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => {
            Unreadable::Malformed("the array is cut off; save or download it again".into())
        }
        _ => error.into(),
    }
}

impl<'a> Array<'a> {
    pub fn new(from: impl Read + 'a) -> Result<Self, Unreadable> {
        let (mut data, mut start, mut length) = (BufReader::new(from), [0; 8], [0; 4]);
        data.read_exact(&mut start).map_err(cut_off)?;
        data.read_exact(&mut length[..if start[6] == 1 { 2 } else { 4 }]).map_err(cut_off)?;
        let mut header = vec![0; u32::from_le_bytes(length).min(1 << 16) as usize];
        data.read_exact(&mut header).map_err(cut_off)?;
        let header = String::from_utf8_lossy(&header).replace([' ', '\'', '"'], "");
        let field = |key: &str, end: &[char]| {
            header.split_once(key).and_then(|(_, rest)| rest.split(end).next()).unwrap_or_default()
        };

        let descr = field("descr:", &[',', '}']);
        let (kind, item_bytes) = match descr.trim_start_matches(['<', '>', '|', '=']).as_bytes() {
            &[kind @ (b'u' | b'i'), size @ (b'1' | b'2' | b'4' | b'8')]
            | &[kind @ b'f', size @ (b'4' | b'8')] => (kind.into(), usize::from(size - b'0')),
            _ => malformed!(
                "its items are of the type {}; save whole numbers, as with astype(int)",
                quoted(descr)
            ),
        };
        let shape = field("shape:(", &[')']).split_terminator(',').map(str::parse::<u32>);
        let by_columns = field("fortran_order:", &[',', '}']) == "True";
        let (height, width, is_flat) = match shape.collect::<Result<Vec<_>, _>>().as_deref() {
            Ok(&[count]) => (1, count.into(), true),
            Ok(&[height, width])
                if width <= Size::MAX_SIDE && (!by_columns || height <= Size::MAX_SIDE) =>
            {
                (height.into(), width.into(), false)
            }
            _ => malformed!(
                "its shape is not that of a list, or of a table within the limits; save one of those"
            ),
        };
        let left: u64 = height * width;
        let is_turned = by_columns
            && !is_flat
            && width <= RECORD
            && left * item_bytes as u64 <= MOST_TURNED_BYTES;
        let is_flipped = by_columns && !is_flat && !is_turned;
        let data: Box<dyn Read> = if is_turned {
            let mut stored = vec![0; left as usize * item_bytes];
            data.read_exact(&mut stored).map_err(cut_off)?;
            let item = |i: u64| {
                &stored[(i % width * height + i / width) as usize * item_bytes..][..item_bytes]
            };
            Box::new(Cursor::new(Vec::from_iter((0..left).flat_map(item).copied())))
        } else {
            Box::new(data)
        };
        let width = if is_flat {
            FLAT_ROW
        } else if is_flipped {
            height
        } else {
            width
        };
        Ok(Self {
            data,
            kind,
            item_bytes,
            is_big_endian: descr.starts_with('>'),
            width,
            left,
            is_flat,
            is_flipped,
        })
    }

    /// Replaces `cells` with the next row. Returns whether there was one.
    pub fn read(&mut self, cells: &mut StringRecord) -> Result<bool, Unreadable> {
        let count = self.width.min(self.left);
        self.left -= count;
        let mut bytes = vec![0; count as usize * self.item_bytes];
        self.data.read_exact(&mut bytes).map_err(cut_off)?;
        cells.clear();
        let (mut digits, spare) = (itoa::Buffer::new(), 64 - 8 * self.item_bytes);
        for item in bytes.chunks_exact_mut(self.item_bytes) {
            if !self.is_big_endian {
                item.reverse();
            }
            let bits = item.iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            match (self.kind, self.item_bytes) {
                ('u', _) => cells.push_field(digits.format(bits)),
                ('i', _) => cells.push_field(digits.format((bits << spare) as i64 >> spare)),
                (_, 4) => cells.push_field(&f32::from_bits(bits as u32).to_string()),
                _ => cells.push_field(&f64::from_bits(bits).to_string()),
            }
        }
        Ok(count > 0)
    }
}
