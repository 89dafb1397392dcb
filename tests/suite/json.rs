//! `--json`.

use serde_json::{Value, json};

use crate::support::Folder;

#[test]
fn a_grid_names_what_was_asked_and_made() {
    let folder = Folder::new();
    let found = folder.json("grid A307296 --highlight 9999 -o 'a \"b\".png'", 0);
    let expected = json!({
        "command": "grid", "game": "A307296", "rules": [[1, 0], [3, 2], [1, 1], [0, 1]],
        "size": {"width": 1000, "height": 1000}, "window": "0..999,0..999",
        "max": 1516, "zeros": 761, "sum": "624136635",
        "notes": ["no cell has the value 9999 to highlight"],
        "files": [{"path": "a \"b\".png", "bytes": folder.bytes("a \"b\".png").len()}],
    });
    assert_eq!(found, expected);
}

#[test]
fn large_integers_are_strings() {
    let folder = Folder::new();
    let row = &folder.json("pi --at 10 1e10", 0)["rows"][1];
    assert!(row["k"] == "10000000000" && row["f"] == "31830988633423023582");
    assert!((row["error"].as_f64().unwrap() + 1.485e-9).abs() < 1e-12);
    assert_eq!(
        folder.json("seq A130747 --from 1e17 --terms 2 -o b.txt", 0)["from"],
        "100000000000000000"
    );
}

#[test]
fn an_unknown_prediction_is_null() {
    let beam = |to| Folder::new().json(&format!("zeros wythoff --to {to}"), 0)["beams"][1].clone();
    assert_eq!(beam(50)["predicted_slope"], Value::Null);
    for key in ["slope", "predicted_slope"] {
        assert!((beam(50_000)[key].as_f64().unwrap() - 1.618_034).abs() < 1e-4);
    }
}

#[test]
fn every_command_that_reports_prints_one_line() {
    let folder = Folder::new();
    folder.write("b130747.txt", "1 1\n2 5\n");
    folder.write("jobs.toml", "[[pi]]\nat = 10\n[[seq]]\nname = 'nim'\noutput = 'a.txt/b.txt'");
    std::fs::create_dir(folder.path("out")).unwrap();
    folder.write("out/a.txt", "");
    assert_eq!(folder.json("check b130747.txt", 1)["agrees"], false);
    assert_eq!(folder.json("verify", 0)["agrees"], true);
    assert_eq!(folder.json("list", 0)["entries"][2]["entry"], "A307296");
    assert_eq!(folder.json("gallery", 0)["games"][0]["max"], 511);
    let batch = folder.json("run jobs.toml", 1);
    assert!(batch["jobs"][0]["rows"][0]["f"] == "34" && batch["jobs"][1]["failed"] == true);
    folder.run("grid nim --size 0 --json").fails(2, "from 1 to");
}

#[test]
fn a_fit_that_is_drawn_is_among_the_results() {
    let folder = Folder::new();
    let results = folder.json("pi --terms 1e4 --panel variance -o v.svg", 0);
    let gain = results["gain"]["per_decade"].as_f64().unwrap();
    assert!(folder.text("v.svg").contains(&format!("fit: {gain:.3} ")));
    assert_eq!(results["decades"].as_array().unwrap().len(), 4);
}

#[test]
fn a_gain_has_only_its_listed_keys() {
    let results = Folder::new().json("pi --terms 200 --to 1e4 --samples 5", 0);
    assert!(results["gain"].as_object().unwrap().keys().eq([
        "per_decade",
        "predicted_per_decade",
        "std_error"
    ]));
}
