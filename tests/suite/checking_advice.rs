//! A check without a verdict ends with the options that would give one, and those work.

use std::fmt::Write;

use crate::support::{A307296, Folder, grundy};

/// Asserts that a file is refused with some advice, and has a status once that is followed.
#[track_caller]
fn assert_advice(folder: &Folder, name: &str, options: &str, advice: &str, status: i32) {
    folder.run(&format!("check {name} {options}")).advises(advice, name);
    folder.run(&format!("check {name} {options} {advice}")).says(status, &[]);
}

/// Wythoff's pairs under a header. `N`, `A` and `B` in `row` stand for n, a_n and b_n.
fn wythoff_pairs(header: &str, row: &str, count: u64) -> String {
    let mut text = format!("{header}\n");
    for n in 0..count {
        let a = (n + (5 * n * n).isqrt()) / 2;
        let cells = [('N', n), ('A', a), ('B', a + n)];
        let filled = cells
            .iter()
            .fold(row.to_owned(), |row, (name, number)| row.replace(*name, &number.to_string()));
        writeln!(text, "{filled}").unwrap();
    }
    text
}

#[test]
fn the_header_that_reads_a_table_is_named() {
    let folder = Folder::new();
    for (header, row, count, options, advice) in [
        ("n,A,B", "N,A,B", 12, "--as wythoff", "--header n,x,y"),
        ("n,A,B", "N,A,B", 50_000, "--as wythoff --zeros", "--header n,x,y"),
        ("small;rank;big", "A;N;B", 12, "--as wythoff", "--header x,n,y"),
        ("low gap high year", "A 777 B 1907", 12, "--as wythoff", "--header x,_,y,_"),
        ("low,high", "A,B", 12, "--as wythoff", "--zeros"),
    ] {
        folder.write("t.csv", wythoff_pairs(header, row, count));
        folder.run(&format!("check t.csv {options}")).advises(advice, "t.csv");
        folder.run(&format!("check t.csv {options} {advice}")).says(0, &["the zeros of A004481"]);
    }
    folder.write("t.csv", wythoff_pairs("n,A,B", "N,A,B", 12).replace(",13", ",14"));
    assert_advice(&folder, "t.csv", "--as wythoff", "--header n,x,y", 1);
}

#[test]
fn the_entry_that_a_file_holds_is_named() {
    let folder = Folder::new();
    let row = |cells: &Vec<usize>| format!("{cells:?}\n");
    folder.write("grid.txt", String::from_iter(grundy(A307296, 300, 300).iter().map(row)));
    assert_advice(&folder, "grid.txt", "", "--as A307296", 0);
    folder.write("list.txt", "1, 2, 4, 6, 10, 12, 18, 22");
    assert_advice(&folder, "list.txt", "", "--as A002491", 0);
    folder.ok("seq wythoff --upper --terms 30 -o piles.txt");
    assert_advice(&folder, "piles.txt", "", "--as A004481 --upper", 0);
    folder.write("short.txt", "0 0\n1 2\n2 1\n3 5\n");
    assert_advice(&folder, "short.txt", "--as wythoff", "--zeros", 0);
    folder.ok("grid A307300 --size 40 -o ours.png -o array.npy");
    assert_advice(&folder, "array.npy", "", "--as A307300", 0);
    folder.picture("ours.png").save(folder.path("theirs.png")).unwrap();
    assert_advice(&folder, "theirs.png", "", "--as A307300", 0);
}

#[test]
fn no_options_are_named_if_none_read_the_file() {
    let folder = Folder::new();
    folder.write("primes.txt", "2, 3, 5, 7, 11, 13, 17, 19, 23");
    folder.run("check primes.txt").fails(2, "add --as with an A-number or rules");
}

#[test]
fn options_that_read_only_the_start_of_the_file_are_not_named() {
    let folder = Folder::new();
    folder.write("pairs.csv", wythoff_pairs("rank,low,high", "N,A,B", 50_000) + "1,2,3,4\n");
    let run = folder.run("check pairs.csv --as wythoff");
    run.fails(2, "--header");
    assert_eq!(run.advice(), None);
}

#[test]
fn advice_is_quoted_for_a_shell() {
    let folder = Folder::new();
    folder.write("a307296.json", folder.ok("seq '1,0 0,1 2,5' --entry"));
    assert_advice(&folder, "a307296.json", "", "--as '[1,0] [2,5] [0,1]'", 0);
}

#[test]
fn the_layout_of_a_grid_is_named() {
    let folder = Folder::new();
    let rows = grundy(A307296, 9, 9);
    let line = |label: usize, cells: Vec<usize>| format!("{label}: {cells:?}\n");
    let column = |x: usize| line(x, rows.iter().map(|row| row[x]).collect());
    folder.write("A307296.txt", String::from_iter((0..9).map(column)).replace(['[', ']'], ""));
    assert_advice(&folder, "A307296.txt", "", "--transpose", 0);
    let terms = (0..9).flat_map(|d| (0..=d).map(move |y| (d - y, y))).map(|(x, y)| rows[y][x]);
    let wrapped =
        Vec::from_iter(terms).chunks(5).map(|terms| format!("{terms:?}\n")).collect::<String>();
    folder.write("A307296.txt", wrapped.replace(['[', ']', ','], ""));
    assert_advice(&folder, "A307296.txt", "", "--list", 0);
}

#[test]
fn an_array_too_small_to_place_gets_no_verdict() {
    // 1, 0, 3 is column 1 of Nim, and one number from 1, 2, 3 in column 0.
    let folder = Folder::new();
    folder.ok("grid nim --window 1..1,0..2 -o w.npy");
    folder.run("check w.npy --as nim").fails(2, "too few numbers");
}
