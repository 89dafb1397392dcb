//! Compares the results of `--json` with the true ones, value for value.
//!
//! The file need not have every key, as earlier releases had fewer. A list must have all its items.

use serde_json::Value;

use super::tally::{ReportDescription, ReportTally};
use crate::check::Verdict;
use crate::check::verdict::MAX_LISTED;
use crate::count::counted;
use crate::error::quoted;
use crate::read::decimal::Decimal;

/// The keys that hold no result: they tell of files, or are prose that may be reworded.
const OTHER_KEYS: [&str; 3] = ["files", "notes", "description"];

/// The relative error of a double that has been printed and parsed again.
const PARSING_ERROR: f64 = 4.0 * f64::EPSILON;

/// Compares a file's results with the true ones, and returns the verdict. `subject` says what the
/// results are about.
pub(super) fn compare(results: &Value, truth: &Value, subject: String) -> Verdict {
    let mut comparer = JsonComparer::default();
    comparer.add("", results, truth);
    let JsonComparer { tally, skipped } = comparer;
    let covered = counted(tally.cells, "value");
    let read_as = "the JSON that nimsieve printed";
    tally.verdict(ReportDescription { subject, read_as, covered, skipped })
}

#[derive(Default)]
struct JsonComparer {
    tally: ReportTally,
    skipped: Vec<String>,
}

impl JsonComparer {
    /// Compares the values at a path such as `.decades[2].mean`.
    fn add(&mut self, path: &str, found: &Value, truth: &Value) {
        match (found, truth) {
            (Value::Object(found), Value::Object(truth)) => {
                for (key, value) in found {
                    match truth.get(key).filter(|_| !is_superseded(key, value)) {
                        _ if OTHER_KEYS.contains(&key.as_str()) => {}
                        Some(due) => self.add(&format!("{path}.{key}"), value, due),
                        None => self.skip(key),
                    }
                }
            }
            (Value::Array(found), Value::Array(truth)) => {
                if found.len() != truth.len() {
                    let items = counted(found.len() as u64, "item");
                    self.tally
                        .add_misshapen(None, format!("{path} has {items}, not {}", truth.len()));
                }
                for (item, (found, due)) in found.iter().zip(truth).enumerate() {
                    self.add(&format!("{path}[{item}]"), found, due);
                }
            }
            _ => {
                self.tally.cells += 1;
                if !is_right(found, truth) {
                    self.tally.add_wrong(path, None, &text_of(found), &text_of(truth));
                }
            }
        }
    }

    fn skip(&mut self, key: &str) {
        let part = format!("the key {}", quoted(key));
        if self.skipped.len() < MAX_LISTED && !self.skipped.contains(&part) {
            self.skipped.push(part);
        }
    }
}

/// Whether a value is a gain from a release that fitted it in another way, and gave no prediction.
fn is_superseded(key: &str, value: &Value) -> bool {
    key == "gain" && value.is_object() && value.get("predicted_per_decade").is_none()
}

/// A value as it is written, without the quotes of a string.
fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

/// Whether a value is the true one. Another program may have rounded a real.
fn is_right(found: &Value, truth: &Value) -> bool {
    let decimal = |value: &Value| Decimal::parse(&value.to_string());
    match found.as_f64().zip(truth.as_f64()) {
        Some((real, due)) if truth.is_f64() => {
            (real - due).abs() <= PARSING_ERROR * due.abs()
                || decimal(found).zip(decimal(truth)).is_some_and(|(found, truth)| {
                    found.reaches_units() && found.abbreviates(&truth)
                })
        }
        Some((whole, due)) => whole == due,
        None => text_of(found) == text_of(truth),
    }
}
