//! Migrates stored JSON that has results of a method which has since been replaced.
//!
//! Such a result is neither right nor wrong. It is taken out of the true results, and so is
//! reported as a key that was not compared.

use serde_json::{Map, Value};

use crate::check::names::named_sequence;

pub(super) fn withdraw_replaced_results(stored: &Value, truth: &mut Value) {
    let Some(truth) = truth.as_object_mut() else { return };
    // A game or a view may have gained its A-number since.
    rename_as_stored(stored, truth, "game");
    rename_as_stored(stored, truth, "name");
    if let Some(versus) = truth.get_mut("versus").and_then(Value::as_object_mut) {
        rename_as_stored(&stored["versus"], versus, "game");
    }
    // Format version 2 fitted the gain in another way, and gave no prediction.
    if stored["gain"].is_object() && stored["gain"].get("predicted_per_decade").is_none() {
        truth.remove("gain");
    }
    // Its error of a variance did not fall as the samples neared the whole decade.
    if stored["decades"][0].is_object() && stored["decades"][0].get("predicted_variance").is_none()
    {
        let decades = truth.get_mut("decades").and_then(Value::as_array_mut).into_iter().flatten();
        for decade in decades.filter_map(Value::as_object_mut) {
            decade.remove("std_error");
        }
    }
    // Up to format version 4, a triangle had no example.
    let has_no_example = stored["entry"]["example"].as_array().is_some_and(Vec::is_empty);
    if let Some(example) = truth.get_mut("entry").and_then(|entry| entry.get_mut("example"))
        && has_no_example
    {
        *example = Value::Array(Vec::new());
    }
    // Format versions 3 and 4 gave this verdict in ranges that cannot tell.
    if stored["behaviour"] == "converging" && truth.get("behaviour") == Some(&Value::Null) {
        truth.remove("behaviour");
    }
}

/// Gives a key of the true results the stored name, if the two are names of one sequence.
fn rename_as_stored(stored: &Value, truth: &mut Map<String, Value>, key: &str) {
    let meaning = |name: &Value| named_sequence(name.as_str()?);
    if let Some(name) = truth.get_mut(key)
        && meaning(name).is_some_and(|meant| meaning(&stored[key]) == Some(meant))
    {
        *name = stored[key].clone();
    }
}
