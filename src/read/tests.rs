use std::fs;
use std::path::{Path, PathBuf};

use super::number::{self, Match};

#[test]
fn rounded_numbers_are_told_from_wrong_ones() {
    for (text, truth, expected) in [
        ("3.18E+11", 318_310_503_562, Match::Rounded),
        ("3,18311E+11", 318_310_503_562, Match::Rounded),
        ("3.19E+11", 318_310_503_562, Match::Wrong),
        ("318310503560", 318_310_503_562, Match::Wrong),
        ("318,310,503,562", 318_310_503_562, Match::Exact),
        ("318.310.503.562,00", 318_310_503_562, Match::Exact),
        ("318309886063239000", 318_309_886_063_239_022, Match::Rounded),
        ("318309886063239023", 318_309_886_063_239_022, Match::Wrong),
        ("318\u{a0}310\u{a0}503\u{a0}562", 318_310_503_562, Match::Exact),
        ("1E+06", 1_000_000, Match::Exact),
        ("34.0", 34, Match::Exact),
        ("34.4", 34, Match::Wrong),
        ("−34", 34, Match::Wrong),
    ] {
        assert_eq!(number::compare(text, truth), Some(expected), "{text}");
    }
}

/// All that `read` may import from the rest of the crate: errors, names, limits and plain types.
const IMPORTS: [&str; 16] = [
    "Error",
    "error::quoted",
    "error::{Error, Result}",
    "format::labelled::NO_CELL",
    "format::latex::BLOCK_COMMENT",
    "format::metadata::{COLORMAP_KEY, COMMAND_KEY}",
    "format::table::COLORMAP_HEADER",
    "format::table::{BOARDS_HEADER, COLORMAP_HEADER, HOLE_COLUMN}",
    "mancala::MAX_INDEX",
    "names",
    "nimhof::Size",
    "nimhof::Spiral",
    "nimhof::{Size, Spiral}",
    "read",
    "render::Rgb",
    "render::{ColorTable, Rgb}",
];

fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources_in(&path) } else { vec![path] }).collect()
}

#[test]
fn no_reader_can_compute_a_value() {
    let sources = sources_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/read"));
    assert!(sources.iter().any(|path| path.ends_with("reading/shape.rs")));
    for path in sources.iter().filter(|path| !path.ends_with("tests.rs")) {
        let source = fs::read_to_string(path).unwrap();
        for import in source.split("crate::").skip(1) {
            let is_allowed = IMPORTS.iter().any(|allowed| import.starts_with(allowed));
            assert!(is_allowed, "{}: crate::{}", path.display(), import.lines().next().unwrap());
        }
        assert!(!source.contains("super::super"), "{}", path.display());
    }
}
