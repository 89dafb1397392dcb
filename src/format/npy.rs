//! NumPy's `.npy`, version 1.0: a header, then the values row by row. [`table`](super::table)
//! writes a grid with it.

use crate::nimhof::Window;

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";
const VERSION: &[u8] = &[1, 0];

/// The encoder of a window as `.npy`. It uses the smallest unsigned type that is sure to hold the
/// window's values.
#[derive(Clone, Copy)]
pub(crate) struct Npy {
    window: Window,
    pub item_bytes: usize,
}

impl Npy {
    pub fn new(window: Window, value_bound: u32) -> Self {
        let item_bytes = match value_bound {
            ..=0xff => 1,
            0x100..=0xffff => 2,
            _ => 4,
        };
        Self { window, item_bytes }
    }

    pub fn header(self) -> Vec<u8> {
        /// The length of the header: a multiple of 64, so that the values are aligned for mapping.
        const HEADER_BYTES: usize = 128;
        let size = self.window.size();
        // Single bytes have no order, and the others are little-endian.
        let order = if self.item_bytes == 1 { '|' } else { '<' };
        let fields = format!(
            "{{'descr': '{order}u{}', 'fortran_order': False, 'shape': ({}, {}), }}",
            self.item_bytes,
            size.height(),
            size.width()
        );
        let rest = HEADER_BYTES - MAGIC.len() - VERSION.len() - size_of::<u16>();
        let padded = format!("{fields:0$}\n", rest - 1);
        [MAGIC, VERSION, &(rest as u16).to_le_bytes(), padded.as_bytes()].concat()
    }

    pub fn encode(self, values: &[u32]) -> Vec<u8> {
        let values = values.iter().copied();
        match self.item_bytes {
            1 => values.map(|value| value as u8).collect(),
            2 => values.flat_map(|value| (value as u16).to_le_bytes()).collect(),
            _ => values.flat_map(u32::to_le_bytes).collect(),
        }
    }
}
