//! The main job: every file, decoded and compared with the values.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use nimsieve::nimhof::Grid;
use nimsieve::oeis::CATALOGUE;

use crate::support::{A307296, BLACK, Folder, grundy};

/// Runs the main job once for all checks, so that its folder is removed at the end.
#[test]
fn the_main_job_writes_what_it_promises() {
    let folder = Folder::new();
    let summary = folder.ok("");
    let names = folder.names("out");
    assert_eq!(names.len(), 17);
    assert!(names.iter().all(|name| summary.contains(name)), "{summary}");
    assert!(
        summary.contains("3.141586560322919")
            && summary.contains("-6.093267e-6")
            && summary.contains("done in")
    );

    heatmaps_show_the_values(&folder);
    tables_hold_the_values(&folder);
    assert!(folder.bytes("out/pi.svg").len() < 1_000_000);
    for name in ["A307296.png", "pi.png", "A130747.png", "gallery.png", "A307296-zeros.png"] {
        let committed =
            std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("out").join(name)).unwrap();
        assert!(committed.len() < 2_000_000);
        assert!(
            committed == folder.bytes(&format!("out/{name}")),
            "{name} is stale; run cargo run --release"
        );
    }

    folder.write("jobs.toml", folder.ok("run --example"));
    for (line, out) in
        [("--out one --threads 1 --quiet", "one"), ("run jobs.toml --out five --threads 5", "five")]
    {
        folder.ok(line);
        assert_eq!(folder.names(out), names);
        for name in &names {
            assert!(
                folder.bytes(&format!("{out}/{name}")) == folder.bytes(&format!("out/{name}")),
                "{out}/{name}"
            );
        }
    }
}

fn heatmaps_show_the_values(folder: &Folder) {
    for entry in &CATALOGUE[..9] {
        let Some((game, size)) = entry.game().zip(entry.picture_size()) else {
            continue;
        };
        let picture = folder.picture(&format!("out/{}.png", entry.number()));
        assert_eq!(picture.dimensions(), (size.width(), size.height()));
        let mut colours = HashMap::new();
        for (pixel, &value) in picture.pixels().zip(Grid::compute(&game, size).values()) {
            assert_eq!(*colours.entry(value).or_insert(pixel.0), pixel.0);
            assert_eq!(value == 0, pixel.0 == BLACK);
        }
        // The saturated wheel has 1530 colours.
        assert_eq!(
            colours.values().collect::<HashSet<_>>().len(),
            colours.len().min(1531),
            "{}",
            entry.number()
        );
    }
}

fn tables_hold_the_values(folder: &Folder) {
    let (header, rows) = folder.table("out/A307296.csv");
    assert!(header.split(',').eq(["y".into()].into_iter().chain((0..1000).map(|x| x.to_string()))));
    assert!(rows.iter().map(|row| row[0]).eq(0..1000));
    assert!(
        rows.iter().map(|row| &row[1..]).eq(grundy(A307296, 1000, 1000).iter().map(Vec::as_slice))
    );
    assert_eq!([rows[500][1000], rows[999][501], rows[999][1000]], [800, 810, 791]);

    let (header, rows) = folder.table("out/A130747.csv");
    assert!(header == "n,a" && rows.iter().map(|row| row[0]).eq(1..=1_000_000));
    assert_eq!(rows.iter().map(|row| row[1]).sum::<usize>(), 144_934_737_699);

    let text = folder.text("out/pi.csv");
    let (header, rows) = text.split_once('\n').unwrap();
    assert_eq!((header, rows.lines().count()), ("k,f,ratio,error", 1_000_000));
    let mut sum = 0;
    for (k, line) in (1..).zip(rows.lines()) {
        let cells: Vec<f64> = line.split(',').map(|cell| cell.parse().unwrap()).collect();
        let ratio = cells[0] * cells[0] / cells[1];
        assert!(cells[0] == f64::from(k) && (cells[2] - ratio).abs() < 2e-15, "{line}");
        assert!(
            (cells[3] - (ratio - std::f64::consts::PI)).abs() < 1e-15 + 1e-6 * cells[3].abs(),
            "{line}"
        );
        sum += cells[1] as u64;
    }
    assert_eq!(sum, 106_103_609_936_439_109);
}
