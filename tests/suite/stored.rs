//! What users stored in any format version still opens.
//!
//! `tests/stored` has a folder for each version, with files that nimsieve wrote or read then.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::support::Folder;

const VERSIONS: [&str; 5] = ["1", "2", "3", "4", "5"];

/// The colour map, which is neither a table nor results.
const COLOUR_MAP: &str = "four.csv";

/// A temporary copy of a version's folder.
fn copy_of(version: &str) -> Folder {
    let folder = Folder::new();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(version);
    for entry in fs::read_dir(stored).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path("").join(entry.file_name())).unwrap();
    }
    folder
}

fn names_ending(folder: &Folder, extensions: &[&str]) -> Vec<String> {
    let has_extension = |name: &String| extensions.iter().any(|it| name.ends_with(it));
    let names = Vec::from_iter(folder.names("").into_iter().filter(has_extension));
    assert!(!names.is_empty());
    names
}

#[test]
fn job_files_write_what_they_wrote() {
    for version in VERSIONS {
        let folder = copy_of(version);
        folder.ok("run jobs.toml");
        let hashes = folder.text("jobs.sha256");
        assert!(hashes.lines().count() > 1);
        for (name, due) in hashes.lines().skip(1).map(|line| line.split_once(' ').unwrap()) {
            let is_picture = name.ends_with(".png");
            let content =
                if is_picture { folder.picture(name).into_raw() } else { folder.bytes(name) };
            let hash: String =
                Sha256::digest(content).iter().map(|byte| format!("{byte:02x}")).collect();
            assert!(hash.starts_with(due), "{version}: {name}");
        }
    }
}

#[test]
fn tables_and_results_agree() {
    for version in VERSIONS {
        let folder = copy_of(version);
        let mut names = names_ending(&folder, &[".csv", ".txt", ".npy", ".tex", ".json"]);
        names.retain(|name| name != COLOUR_MAP);
        for name in names {
            // The name of this file does not say what it holds.
            let options = if name == "column.txt" { "--as A307296 --column 4" } else { "" };
            folder.run(&format!("check {name} {options}")).says(0, &["agrees"]);
        }
    }
}

#[test]
fn results_of_a_replaced_method_are_named_and_not_compared() {
    copy_of("2").run("check samples.json").says(0, &["the key 'gain'"]);
    copy_of("4").run("check beams.json").says(0, &["the key 'behaviour'"]);
}

/// A bare heatmap must come out pixel for pixel. A figure may be drawn better, but with the same
/// options.
#[test]
fn pictures_are_redrawn_from_their_commands() {
    for version in VERSIONS {
        let folder = copy_of(version);
        for name in names_ending(&folder, &[".png", ".svg"]) {
            let is_png = name.ends_with(".png");
            if let Some(colours) = is_png.then(|| folder.recorded(&name, "Colormap")).flatten() {
                folder.write("colormap.csv", colours);
            }
            let command = command_in(&folder, &name);
            folder.ok(command.strip_prefix("nimsieve ").unwrap());
            let redrawn = command.rsplit(' ').next().unwrap();
            assert_eq!(options_of(&command_in(&folder, redrawn)), options_of(&command));

            let is_figure = ["--figure", "--width"].iter().any(|flag| command.contains(flag));
            if is_png && command.starts_with("nimsieve grid") && !is_figure {
                assert!(folder.picture(redrawn) == folder.picture(&name), "{version}: {name}");
                folder.run(&format!("check {name}")).says(0, &["agrees"]);
            }
        }
    }
}

fn command_in(folder: &Folder, name: &str) -> String {
    if name.ends_with(".png") {
        return folder.recorded(name, "Command").unwrap();
    }
    let svg = folder.text(name);
    let (_, rest) = svg.split_once("<metadata id=\"Command\">").unwrap();
    let (escaped, _) = rest.split_once("</metadata>").unwrap();
    escaped.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

/// The start of a command, and each option with its value, in any order.
fn options_of(command: &str) -> BTreeSet<&str> {
    command.split(" -").collect()
}
