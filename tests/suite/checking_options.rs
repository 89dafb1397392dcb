//! The options of `nimsieve check` for a layout, and `--strict`.

use crate::support::{A307296, Folder, Run, grundy};

fn check(name: &str, content: impl AsRef<[u8]>, options: &str) -> Run {
    let folder = Folder::new();
    folder.write(name, content);
    folder.run(&format!("check {name} {options}"))
}

#[test]
fn a_header_can_be_given() {
    let ranked = "| rank | low | high |\n|--|--|--|\n| 0 | 0 | 0 |\n| 1 | 1 | 2 |\n| 2 | 3 | 5 |\n| 3 | 4 | 7 |\n";
    check("wythoff.md", ranked, "").fails(2, "--header");
    check("wythoff.md", ranked, "--header _,x,y")
        .says(0, &["zeros of A004481: 4 terms", "not compared: the column 1"]);
    check("wythoff.md", ranked.replace('7', "8"), "--header _,x,y").says(1, &["line 6"]);

    let bare = "1 1 1.000\n2 2 2.000\n3 4 2.250\n4 6 2.667\n";
    check("A002491.txt", bare, "").fails(2, "--header");
    check("data.txt", bare, "--header K,f,ratio").says(0, &["A002491: 4 terms"]);
    check("data.txt", bare.replace("667", "668"), "--header k,f,ratio").says(1, &["the ratio"]);
}

#[test]
fn a_given_header_replaces_that_of_the_file() {
    for (content, names) in [
        ("a,n\n1,1\n2,2\n3,4\n", "n,a"),
        (",0,1\n0,1,1\n1,2,2\n2,3,4\n", "_,n,a"),
        ("Stones\n;;\n;hole;stones;note\n;1;1;the first\n;2;2;\n;3;4;a, b\n", "n,a,_"),
        ("seen 1\nseen 2\nseen 4\n", "_,a"),
        ("[(1, 9, 1), (2, 9, 2),\n (3, 9, 4)]", "n,_,a"),
        ("[\n[1, 1],\n[2, 2],\n[3, 4]\n]", "n,a"),
        ("[\n [\n  1,\n  1\n ],\n [\n  2,\n  2\n ],\n [\n  3,\n  4\n ]\n]", "n,a"),
        (
            "\\begin{tabular}{rr}\nhole & stones \\\\\n1 & 1 \\\\\n2 & 2 \\\\\n3 & 4\n\\end{tabular}",
            "n,a",
        ),
    ] {
        let options = format!("--header {names}");
        check("A002491.txt", content, &options).says(0, &["3 terms, indices 1..3"]);
        check("A002491.txt", content.replace('4', "5"), &options).says(1, &["found 5, expected 4"]);
    }
}

#[test]
fn a_header_that_does_not_suit_is_refused() {
    for (content, names, phrase) in [
        ("1 1\n", "n", "make no table"),
        ("1 1 1.0\n", "k,f,ratoi", "no column 'ratoi'"),
        ("1 1 1\n", "n,a,a", "two columns"),
        ("1 1 1\n2 2 2\n", "n,a", "line 1 has a cell outside"),
        ("1 1\n2 2 2\n", "n,a", "line 2"),
        ("1 l\n2 2\n", "n,a", "line 1"),
    ] {
        check("A002491.txt", content, &format!("--header {names}")).fails(2, phrase);
    }
    let folder = Folder::new();
    folder.ok("grid nim --size 9 -o nim.png");
    folder.run("check nim.png --header n,a").fails(2, "picture");
}

#[test]
fn the_labels_of_a_grid_can_be_given() {
    // With the one rule [1,1], T(x,y) is the smaller of x and y.
    for (content, labels) in [
        ("0 0 0\n0 1 1\n", "none"),
        ("4 0 1 2\n5 0 1 2\n", "left"),
        ("4 5 6\n0 0 0\n1 1 1\n", "top"),
        ("0 0 0\n1 1 1\n4 5 6\n", "bottom"),
        ("4 5 6\n4 4 4 4\n5 4 5 5\n", "top-left"),
        ("4 4 4 4\n5 4 5 5\n4 5 6\n", "bottom-left"),
    ] {
        check("t.txt", content, &format!("--as 1,1 --labels {labels}")).says(0, &["6 values"]);
    }
}

#[test]
fn options_of_layout_that_contradict_are_refused() {
    for (options, phrase) in [
        ("--list --header n,a", "two layouts"),
        ("--list --labels top", "two layouts"),
        ("--list --transpose", "for a grid"),
        ("--labels right", "bottom-left"),
        ("--transpose", "a row for each y"),
        ("--labels none", "line 1"),
    ] {
        check("wythoff.csv", "y,0,1\n0,0,1\n1,1,2\n", options).fails(2, phrase);
    }
}

#[test]
fn sparse_excuses_no_gap_of_a_b_file_or_under_strict() {
    let content = "1 1\n2 2\n5 10\n6 12\n";
    check("A002491.txt", content, "--sparse").says(0, &["indices 1..2 and 5..6"]);
    check("A002491.txt", content, "--sparse --strict").says(1, &["3 to 4 are missing"]);
    check("A002491.csv", content.replace(' ', ","), "--strict").says(1, &["3 to 4 are missing"]);
    check("b002491.txt", content, "--sparse").says(1, &["3 to 4 are missing"]);
}

#[test]
fn strict_refuses_what_is_else_only_noted() {
    let rows = grundy(A307296, 7, 7);
    let line = |x: usize| rows.iter().map(|row| format!("{} ", row[x])).collect::<String>() + "\n";
    let by_columns: String = (0..7).map(line).collect();
    for (name, content, phrase) in [
        ("A002491.csv", "n,a\n1,1\n2,2\n10,34\n", "indices 3 to 9 are missing"),
        ("A002491.csv", "n,a\n2,2\n3,4\n", "starts at index 2"),
        ("wythoff.csv", "y,1,2\n0,1,2\n1,2,0\n", "starts at x = 1"),
        ("A307296.txt", &by_columns, "x and y are exchanged"),
        ("b002491.txt", "\u{feff}1 1\n", "byte order mark"),
        ("b002491.txt", "1 1\r\n", "CRLF"),
        ("b002491.txt", "1 1\r2 2\r", "in CR"),
        ("b002491.txt", "1 1", "no LF"),
        ("b002491.txt", "1 1\n\n\n", "blank lines"),
        ("b002491.txt", "1 1\n\n2 2\n", "blank lines"),
        ("b002491.txt", "1\t1\n", "tabs"),
        ("b002491.txt", "# Zoé\n1 1\n", "ASCII"),
        ("b002491.txt", "1 1 # one\n", "not just an index and a term"),
        ("b002491.txt", "1 01\n", "plain digits"),
        ("b002491.txt", "1, 2, 4\n", "not just an index and a term"),
        ("A002491.txt", "1  1\n2  2\n", "extra spaces"),
    ] {
        check(name, content, "").says(0, &["agrees"]);
        let run = check(name, content, "--strict");
        run.says(1, &[]);
        assert!(run.out.lines().next().unwrap().contains(phrase), "{}", run.out);
    }
    check("b002491.txt", "1\t1\n", "").says(0, &["note: ", "tabs"]);
}

#[test]
fn strict_accepts_whole_files() {
    for (name, content) in [
        ("b002491.txt", "# A002491\n1 1\n2 2\n3 4\n"),
        ("A002491.csv", "n,a\r\n1,1\r\n2,2"),
        ("wythoff-zeros.txt", "(0,0) (1,2) (3,5) (4,7)"),
        ("wythoff.txt", "0 1 2\n1 2\n2\n"),
    ] {
        check(name, content, "--strict").says(0, &["agrees"]);
    }
    let folder = Folder::new();
    folder.ok("grid A307296 --size 30 --transpose -o A307296.png");
    folder.run("check A307296.png --strict").says(0, &["agrees"]);
    // Saved again, it no longer records that it is transposed.
    folder.picture("A307296.png").save(folder.path("A307296.png")).unwrap();
    folder.run("check A307296.png --strict").says(1, &["x and y are exchanged"]);
}

#[test]
fn strict_accepts_the_blank_last_line_that_the_oeis_asks_for() {
    let run = check("b002491.txt", "1 1\n2 2\n\n", "--strict");
    run.says(0, &["agrees"]);
    assert!(!run.out.contains("note"), "{}", run.out);
}

#[test]
fn wrong_ranks_are_not_blamed_on_another_value() {
    let run = check("wythoff.csv", "n,x,y\n7,0,0\n8,1,2\n9,3,5\n", "");
    run.says(1, &["the rank 7"]);
    assert!(!run.out.contains("places of the value"), "{}", run.out);
}
