//! A list of JSON records, as rows of cells: the `rows`, `pairs` or `boards` of our own results, or
//! a whole file.
//!
//! Unlike the other syntaxes, this one holds the whole file in memory. JSON without keys is read as
//! [`free`](super::free) text.

use std::collections::BTreeMap;
use std::io::Read;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::read::row::{Row, RowStart};
use crate::read::text::decode;
use crate::read::{Source, Unreadable, malformed};

/// The longest document. A search of the OEIS gives far less, and larger tables are better as CSV.
const MAX_BYTES: u64 = 16 << 20;

/// The memory that a byte of a document may take once it is parsed, as in `[0,0,0]`.
const PARSED_BYTES_PER_BYTE: u64 = 32;

/// The keys of a board, in the order of its columns. The last is a list, with a cell for each hole.
const BOARD_KEYS: [&str; 3] = ["stones", "sow", "holes"];

/// A JSON record. Each value keeps its text, so no digit is lost.
type JsonRecord = BTreeMap<String, Box<RawValue>>;

/// The results of a command of ours.
#[derive(Deserialize)]
struct Results {
    #[serde(alias = "pairs", alias = "boards")]
    rows: Vec<Box<RawValue>>,
}

/// Whether the first lines of a file are those of a list of records, or of our results with one.
pub(in crate::read) fn has_records<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let text: String = lines.flat_map(str::split_whitespace).collect();
    let starts_with_name = |key: &str| key.starts_with(char::is_alphabetic);
    text.strip_prefix("[{\"").is_some_and(starts_with_name)
        || (text.starts_with('{')
            && ["rows", "pairs", "boards"]
                .iter()
                .any(|key| text.contains(&format!("\"{key}\":[{{"))))
}

/// Whether the first lines of a file are those of our results: an object with the key `command`.
pub(crate) fn is_results<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    lines.clone().next().is_some_and(|first| first.trim_start().starts_with('{'))
        && lines.any(|line| line.contains("\"command\""))
}

/// The memory that it takes to read a file as JSON.
pub(crate) fn peak_bytes(source: Source<'_>) -> Result<u64, Unreadable> {
    let length = std::io::copy(&mut source.reread().take(MAX_BYTES), &mut std::io::sink())?;
    Ok(length * PARSED_BYTES_PER_BYTE)
}

/// The text of a document.
pub(crate) fn text(from: impl Read) -> Result<String, Unreadable> {
    let mut bytes = Vec::new();
    if decode(from).take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        malformed!(
            "it is past the limit of 16 MiB for JSON; check the same as CSV, or a shorter part"
        );
    }
    Ok(String::from_utf8_lossy(&bytes).into())
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Unreadable> {
    match serde_json::from_str(text) {
        Ok(value) => Ok(value),
        Err(error) => {
            malformed!("it is not one whole JSON document ({error}); save or download it again")
        }
    }
}

/// The keys of the first record, which are the columns of all rows.
pub(in crate::read) fn keys(source: Source<'_>) -> Result<Vec<String>, Unreadable> {
    Ok(JsonRecords::new(source.reread())?.keys)
}

pub(super) struct JsonRecords {
    records: std::iter::Enumerate<std::vec::IntoIter<Box<RawValue>>>,
    keys: Vec<String>,
    /// Whether the records stand in an object, beside other keys.
    pub is_nested: bool,
}

impl JsonRecords {
    pub fn new(from: impl Read) -> Result<Self, Unreadable> {
        let text = text(from)?;
        let is_nested = text.trim_start().starts_with('{');
        let records = if is_nested { parse::<Results>(&text)?.rows } else { parse(&text)? };
        let first = records.first().map(|record| parse::<JsonRecord>(record.get())).transpose()?;
        let first = first.unwrap_or_default();
        let keys = if has_keys(&first, &BOARD_KEYS) {
            BOARD_KEYS.map(String::from).into()
        } else {
            first.into_keys().collect()
        };
        Ok(Self { records: records.into_iter().enumerate(), keys, is_nested })
    }

    /// Reads a record into `row`. Returns whether there was one.
    pub fn read(&mut self, row: &mut Row) -> Result<bool, Unreadable> {
        let Some((item, record)) = self.records.next() else { return Ok(false) };
        let record: JsonRecord = parse(record.get())?;
        if !has_keys(&record, &self.keys) {
            malformed!("item {item} has other keys than the first; give all records the same");
        }
        row.start = RowStart::Record(item as u64);
        for key in &self.keys {
            let text = record[key].get();
            if self.keys == BOARD_KEYS && key == BOARD_KEYS[2] && text.starts_with('[') {
                let holes: Vec<Box<RawValue>> = parse(text)?;
                row.cells.extend(holes.iter().map(|stones| stones.get()));
            } else {
                row.cells.push_field(text);
            }
        }
        Ok(true)
    }
}

/// Whether a record has these keys and no others.
fn has_keys(record: &JsonRecord, keys: &[impl AsRef<str>]) -> bool {
    record.len() == keys.len() && keys.iter().all(|key| record.contains_key(key.as_ref()))
}
