//! The commands' tables and printed results.

use crate::support::{A307296, Folder, grundy};

#[test]
fn grid_names_its_picture_unless_it_only_sums_up() {
    let folder = Folder::new();
    assert_eq!(folder.ok("grid a307296 --summary"), "max 1516\nzeros 761\nsum 624136635\n");
    assert!(folder.names("").is_empty());
    for game in ["Wythoff", "'(0,1) (1,0)'", "[1,0] [5,3]"] {
        folder.ok(&format!("grid {game} --size 8"));
    }
    assert!(folder.names("out").iter().eq(["A003987.png", "A004481.png", "nimhof_1-0_5-3.png"]));
}

#[test]
fn tables_keep_one_layout_in_a_window() {
    let folder = Folder::new();
    folder.ok("grid A307296 --window 70..200,33..99 --transpose --origin bottom-left -o t.csv -o t.npy -o t.png");
    let expected = grundy(A307296, 201, 100);
    let (header, rows) = folder.table("t.csv");
    assert!(header.starts_with("y,70,71,") && header.ends_with(",200"));
    let numbered = |y: usize| [&[y], &expected[y][70..]].concat();
    assert!(rows.into_iter().eq((33..100).map(numbered)));

    let npy = folder.bytes("t.npy");
    assert!(npy.starts_with(
        b"\x93NUMPY\x01\x00\x76\x00{'descr': '<u2', 'fortran_order': False, 'shape': (67, 131), }"
    ));
    let values = expected[33..].iter().flat_map(|row| &row[70..]);
    assert!(
        npy[127] == b'\n'
            && npy[128..].iter().copied().eq(values.flat_map(|&v| (v as u16).to_le_bytes()))
    );
}

#[test]
fn npy_takes_the_smallest_type_that_is_sure_to_fit() {
    let folder = Folder::new();
    for (width, descr, bytes) in
        [(256, "|u1", 1), (257, "<u2", 2), (65_536, "<u2", 2), (65_537, "<u4", 4)]
    {
        folder.ok(&format!("grid nim --size {width}x1 -o row.npy"));
        let npy = folder.bytes("row.npy");
        assert!(String::from_utf8_lossy(&npy[..128]).contains(descr));
        assert_eq!(npy.len(), 128 + width * bytes);
        assert_eq!(npy[npy.len() - bytes..], (width - 1).to_le_bytes()[..bytes]);
    }
}

#[test]
fn parts_of_a_b_file_join_to_the_whole() {
    let folder = Folder::new();
    for (name, offset) in
        [("A130747", 1), ("A002491", 1), ("A028920", 0), ("A082447", 1), ("A307296", 0)]
    {
        let whole = folder.ok(&format!("seq {name} --terms 140,000"));
        let part = |(skipped, terms)| {
            folder.ok(&format!("seq {name} --from {} --terms {terms}", offset + skipped))
        };
        assert!(
            [(0, 1), (1, 2079), (2080, 65_537), (67_617, 72_383)].map(part).concat() == whole,
            "{name}"
        );

        folder.ok(&format!("seq {name} --terms 1.4e5 -o b.txt -o b.csv --threads 3"));
        assert!(
            folder.text("b.txt") == whole
                && folder.text("b.csv") == format!("n,a\n{}", whole.replace(' ', ","))
        );
    }
}

fn words(table: &str) -> Vec<Vec<&str>> {
    table.lines().map(|line| line.split_whitespace().collect()).collect()
}

#[test]
fn pi_prints_the_rows_asked_for_in_their_order() {
    let folder = Folder::new();
    let table = folder.ok("pi --at 10^10 10 1e9");
    let rows = words(&table);
    assert_eq!(
        rows[1],
        ["10000000000", "31830988633423023582", "3.14159265210501425", "-1.484779e-9", "9"]
    );
    assert_eq!((rows[2][1], rows[3][1], rows.len()), ("34", "318309886063239022", 4));
    assert!(folder.names("").is_empty());
}

#[test]
fn pi_goes_on_with_samples() {
    let folder = Folder::new();
    let table = folder.ok("pi --terms 300 --to 10500 -o pi.csv");
    assert!(
        words(&table)
            .iter()
            .map(|row| row[0])
            .eq(["k", "1", "10", "100", "300", "1000", "10000", "10500"])
    );
    let csv = folder.text("pi.csv");
    let ks: Vec<_> = csv.lines().skip(300).map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!((&ks[..4], ks.len()), (&["300", "315", "400", "500"][..], 18));
    assert!(csv.contains("\n10000,31833630,"));
}

#[test]
fn the_residual_has_the_known_statistics() {
    let table = Folder::new().ok("pi --residual");
    let rows = words(&table);
    let figures: Vec<_> = rows[rows.len() - 4..].iter().map(|row| (row[1], row[2])).collect();
    assert_eq!(
        figures,
        [("0.272", "0.316"), ("0.295", "0.382"), ("0.305", "0.442"), ("0.310", "0.494")]
    );
}

#[test]
fn samples_carry_the_statistics_on() {
    let folder = Folder::new();
    let line = "pi --to 1e8 --residual --samples 3000";
    let found = folder.json(&format!("{line} --columns r,k -o r.csv"), 0);
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    let (whole, sampled) = (&found["decades"][5], &found["decades"][7]);
    assert!(
        whole["greatest_at"] == "913973"
            && whole["least_at"] == "469476"
            && whole["std_error"].is_null()
    );
    assert!((number(&whole["variance"]) - 0.244).abs() < 5e-4 && sampled["count"] == 3000);
    // The variance there is 0.348, from 20,000 other samples.
    assert!((number(&sampled["variance"]) - 0.348).abs() < 3.0 * number(&sampled["std_error"]));
    assert!((number(&found["gain"]["per_decade"]) - 0.05).abs() < 0.004);

    let table = folder.text("r.csv");
    assert!(table.starts_with("r,k,sampled\n0.6816901138,1,0\n") && table.contains("\n3.17693"));
    let last: Vec<f64> = table
        .lines()
        .rev()
        .take(3000)
        .map(|row| row.split(',').next().unwrap().parse().unwrap())
        .collect();
    let mean = last.iter().sum::<f64>() / 3000.0;
    let variance = last.iter().map(|r| (r - mean).powi(2)).sum::<f64>() / 2999.0;
    assert!((variance - number(&sampled["variance"])).abs() < 1e-8 && table.ends_with(",1\n"));

    let small = "pi --terms 1000 --to 1e6 --samples 500";
    let text = folder.ok(small);
    assert!(
        text.matches("sampled").count() == 3
            && text.contains("evidence")
            && text.contains(" 318310503562 ")
    );
    assert_eq!(text, folder.ok(&format!("{small} --threads 1")));
}

#[test]
fn zeros_come_as_a_table_and_a_b_file() {
    let folder = Folder::new();
    folder.ok("zeros wythoff --to 6 -o z.csv -o z.txt");
    // A002251.
    assert_eq!(folder.text("z.txt"), "0 0\n1 2\n2 1\n3 5\n4 7\n5 3\n6 10\n");
    assert_eq!(folder.text("z.csv"), format!("x,y\n{}", folder.text("z.txt").replace(' ', ",")));
}

#[test]
fn named_k_may_be_ranges() {
    let printed = Folder::new().ok("pi --at 3..6 10 1e1..11 --columns k,f -o -");
    assert_eq!(printed, "k,f\n3,4\n4,6\n5,10\n6,12\n10,34\n10,34\n11,42\n");
}

#[test]
fn a_table_for_reading_is_turned_as_a_picture_is() {
    let table = |options: &str| {
        Folder::new().ok(&format!("grid A307296 --window 3..5,9..10 -o - {options}"))
    };
    let rows = grundy(A307296, 6, 11);
    assert_eq!([&rows[9][3..], &rows[10][3..]], [[12, 13, 0], [13, 14, 8]]);
    let lines = |lines: &[&str]| lines.join("\n") + "\n";
    assert_eq!(
        table("--format txt"),
        lines(&[
            r"y\x |   3   4   5",
            "----+------------",
            "  9 |  12  13   0",
            " 10 |  13  14   8"
        ])
    );
    assert_eq!(
        table("--format tex --transpose --origin bottom-right"),
        lines(&[
            r"\par\medskip",
            r"\noindent\begin{tabular}{r|rr}",
            r"5 & 8 & 0 \\",
            r"4 & 14 & 13 \\",
            r"3 & 13 & 12 \\",
            r"\hline",
            r"$x \backslash y$ & 10 & 9 \\",
            r"\end{tabular}%",
            r"\par\medskip",
        ])
    );
}

#[test]
fn the_heuristic_law_stands_beside_the_variance() {
    let folder = Folder::new();
    let found = folder.json("pi --residual", 0);
    let decades = found["decades"].as_array().unwrap();
    assert!(decades[0]["predicted_variance"].is_null());
    // The mean of ln(k)/(15 Pi) - 0.033 over each decade, and the variances from a program in C.
    for (power, variance) in [(4, 0.1462), (5, 0.1956), (6, 0.2438)] {
        let ks = 10u32.pow(power - 1) + 1..=10u32.pow(power);
        let mean_ln = ks.clone().map(|k| f64::from(k).ln()).sum::<f64>() / ks.count() as f64;
        let predicted = decades[power as usize - 1]["predicted_variance"].as_f64().unwrap();
        assert!((predicted - (mean_ln / (15.0 * std::f64::consts::PI) - 0.033)).abs() < 1e-7);
        assert!((predicted - variance).abs() < 0.002);
    }
    let text = folder.ok("pi --terms 1000 --to 1e5 --samples 50");
    let last = text.lines().last().unwrap();
    assert!(last.starts_with("The variance gains") && last.contains("predicts a gain of 0.0489"));
}

#[test]
fn the_records_to_a_million_are_the_known_ones() {
    let found = Folder::new().json("pi --records --to 1e8", 0);
    for (kind, count, last_k, last_r) in
        [("high", 19, "913973", 3.17693), ("low", 16, "469476", -1.89804)]
    {
        let records: Vec<_> = found["records"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|record| record["kind"] == kind)
            .collect();
        let last = records[records.len() - 1];
        assert!(records.len() == count && records[0]["k"] == "1" && last["k"] == last_k);
        let [k, f] = ["k", "f"].map(|key| last[key].as_str().unwrap().parse::<f64>().unwrap());
        for r in [last["r"].as_f64().unwrap(), (f - k * k / std::f64::consts::PI) / k] {
            assert!((r - last_r).abs() < 6e-6);
        }
    }
}
