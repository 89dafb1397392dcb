//! A refusal of `nimsieve check` names the options that would read the file, and those work.

use std::fmt::Write;

use crate::support::{A307296, Folder, grundy};

/// Asserts that a file is refused with some advice, and has a status once that is followed.
#[track_caller]
fn assert_advice(folder: &Folder, name: &str, options: &str, advice: &str, status: i32) {
    let run = folder.run(&format!("check {name} {options}"));
    run.fails(2, &format!("check it with {advice}\n"));
    let is_replaced = options.split(' ').next() == advice.split(' ').next();
    let kept = if is_replaced { "" } else { options };
    folder.run(&format!("check {name} {kept} {advice}")).says(status, &[]);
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
        ("low gap high year", "A 7 B 1907", 12, "--as wythoff", "--header x,_,y,_"),
        ("low,high", "A,B", 12, "--as wythoff --header n,x,y", "--header x,y"),
    ] {
        folder.write("t.csv", wythoff_pairs(header, row, count));
        let run = folder.run(&format!("check t.csv {options}"));
        run.fails(2, &format!("check it with {advice}\n"));
        let subject = options.split(" --header").next().unwrap();
        folder.run(&format!("check t.csv {subject} {advice}")).says(0, &["the zeros of A004481"]);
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
    folder.write("short.txt", "0 0\n1 2\n");
    assert_advice(&folder, "short.txt", "--as wythoff", "--zeros", 0);
    folder.ok("grid A307300 --size 40 -o ours.png -o array.npy");
    assert_advice(&folder, "array.npy", "--as A130747", "--as A307300", 0);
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
fn options_that_read_only_a_part_of_the_file_are_not_named() {
    let folder = Folder::new();
    folder.write("pairs.csv", wythoff_pairs("n,A,B", "N,A,B", 12));
    folder.run("check pairs.csv").fails(2, "add --as with an A-number or rules");
    folder.write("pairs.csv", wythoff_pairs("rank,low,high", "N,A,B", 50_000) + "1,2,3,4\n");
    folder.run("check pairs.csv --as wythoff").fails(2, "name its columns with --header");
}

#[test]
fn an_array_too_small_to_place_gets_no_verdict() {
    // 1, 0, 3 is column 1 of Nim, and one number from 1, 2, 3 in column 0.
    let folder = Folder::new();
    folder.ok("grid nim --window 1..1,0..2 -o w.npy");
    folder.run("check w.npy --as nim").fails(2, "too few numbers");
}
