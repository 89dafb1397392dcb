//! Compares the results of `--json` with the true ones, value for value.
//!
//! The file need not have every key. A list must have all its items.

use serde_json::Value;

use crate::check::verdict::MAX_LISTED;
use crate::check::{Conclusion, Fault, Verdict};
use crate::count::counted;
use crate::error::quoted;
use crate::read::decimal::Decimal;

/// The keys that hold no lasting result: they tell of files, are prose that may be reworded, or
/// change as the catalogue grows.
const OTHER_KEYS: [&str; 4] = ["files", "notes", "description", "catalogue"];

/// The relative error of a double that has been printed and parsed again.
const PARSING_ERROR: f64 = 4.0 * f64::EPSILON;

/// Compares a file's results with the true ones, and returns the verdict. `subject` says what the
/// results are about.
pub(super) fn verdict(results: &Value, truth: &Value, subject: String) -> Verdict {
    let mut comparer = JsonComparer::default();
    comparer.add("", results, truth);
    let JsonComparer { compared, wrong, first_wrong, first_misshapen, skipped } = comparer;
    let covered = counted(compared, "value");

    let mut lines = Vec::new();
    lines.extend(first_misshapen.iter().map(|fault| format!("differs: {}", fault.message)));
    let conclusion = if let Some(first) = first_wrong.first() {
        lines.push(format!(
            "differs from {subject}: {} wrong in {covered}",
            counted(wrong, "number")
        ));
        lines.push(format!("first at {}", first.message));
        Conclusion::Wrong
    } else if first_misshapen.is_some() {
        Conclusion::Misplaced
    } else {
        lines.push(format!("agrees with {subject}: {covered}"));
        Conclusion::Agrees
    };
    let verdict = Verdict {
        subject,
        compared,
        covered,
        wrong,
        faults: first_wrong.into_iter().chain(first_misshapen).collect(),
        lines,
        ..Verdict::new(conclusion)
    };
    verdict.with_reading("the JSON that nimsieve printed".into(), skipped)
}

#[derive(Default)]
struct JsonComparer {
    compared: u64,
    wrong: u64,
    first_wrong: Vec<Fault>,
    /// The fault of the first list that has too many or too few items.
    first_misshapen: Option<Fault>,
    skipped: Vec<String>,
}

impl JsonComparer {
    /// Compares the values at a path such as `.decades[2].mean`.
    fn add(&mut self, path: &str, found: &Value, truth: &Value) {
        match (found, truth) {
            (Value::Object(found), Value::Object(truth)) => {
                for (key, value) in found {
                    match truth.get(key) {
                        _ if OTHER_KEYS.contains(&key.as_str()) => {}
                        Some(due) => self.add(&format!("{path}.{key}"), value, due),
                        None => self.skip(key),
                    }
                }
            }
            (Value::Array(found), Value::Array(truth)) => {
                if found.len() != truth.len() {
                    let items = counted(found.len() as u64, "item");
                    let message = format!("{path} has {items}, not {}", truth.len());
                    self.first_misshapen.get_or_insert(Fault { message, ..Fault::default() });
                }
                for (item, (found, due)) in found.iter().zip(truth).enumerate() {
                    self.add(&format!("{path}[{item}]"), found, due);
                }
            }
            _ => {
                self.compared += 1;
                if !is_right(found, truth) {
                    self.add_wrong(path, &text_of(found), text_of(truth));
                }
            }
        }
    }

    fn add_wrong(&mut self, path: &str, found: &str, expected: String) {
        self.wrong += 1;
        if self.first_wrong.len() < MAX_LISTED {
            let found = quoted(found).trim_matches('\'').to_owned();
            self.first_wrong.push(Fault {
                message: format!("{path}: found {found}, expected {expected}"),
                found: Some(found),
                expected: Some(expected),
                ..Fault::default()
            });
        }
    }

    fn skip(&mut self, key: &str) {
        let part = format!("the key {}", quoted(key));
        if self.skipped.len() < MAX_LISTED && !self.skipped.contains(&part) {
            self.skipped.push(part);
        }
    }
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
