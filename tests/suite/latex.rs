//! The tables that `-o FILE.tex` writes. `tests/typeset.py` gives them to pdflatex.

use crate::support::Folder;

/// The cells of each block of a command's LaTeX, row by row.
fn blocks(line: &str) -> Vec<Vec<Vec<String>>> {
    let text = Folder::new().ok(&format!("{line} -o - --format tex"));
    let rows = |block: &str| {
        let rows = block.lines().filter_map(|line| line.strip_suffix(r" \\"));
        rows.map(|row| row.split(" & ").map(String::from).collect()).collect()
    };
    text.split(r"\begin{tabular}").skip(1).map(rows).collect()
}

/// A row of a table that runs across the page, joined from all its blocks.
fn across(line: &str, heading: &str) -> String {
    let rows = blocks(line).into_iter().flatten().filter(|row| row[0] == heading);
    Vec::from_iter(rows.flat_map(|row| row[1..].to_vec())).join(",")
}

#[test]
fn pairs_and_terms_run_across_the_page_in_blocks() {
    let published = |number: &str, count: usize| {
        let entry = number.parse::<nimsieve::oeis::Sequence>().unwrap().entry().unwrap();
        Vec::from_iter(entry.published_terms()[..count].iter().map(u128::to_string)).join(",")
    };
    let pairs = "zeros wythoff --to 64 --pairs";
    let lengths = Vec::from_iter(blocks(pairs).iter().map(|block| block[0].len()));
    assert!(
        lengths.len() == 3 && lengths.iter().all(|length| (13..=17).contains(length)),
        "{lengths:?}"
    );
    assert_eq!(blocks("seq nim --row 5 --terms 3 --period")[0][1], ["5", "--", "--", "--", "--"]);
    assert_eq!(across(pairs, "$a_n$"), format!("0,{}", published("A000201", 40)));
    assert_eq!(across(pairs, "$b_n$"), format!("0,{}", published("A001950", 40)));
    assert_eq!(across("seq A002491 --terms 50", "$a(n)$"), published("A002491", 50));
    assert_eq!(across("seq wythoff --upper --from 7 --terms 2", "$n$"), "7,8");
    assert_eq!(across("board 34", "and beyond"), "34,34,33,32,30,30,28,24,18,10");
    assert_eq!(across("seq A130747 --terms 4 --passes 2", "2"), r"1,1,2,$\cdot$");
    assert_eq!(across("zeros wythoff", r"$\min (y - mx)$"), "$-0.381956$,0.000010");
    assert_eq!(across("zeros wythoff", "between"), r"$[1,0]\ [1,1]$,$[1,1]\ [0,1]$");
}

#[test]
fn a_shorter_line_has_more_blocks_of_the_same_terms() {
    let [wide, narrow] = ["seq A130747 --terms 100", "seq A130747 --terms 100 --width 6cm"];
    assert!(blocks(narrow).len() >= 2 * blocks(wide).len());
    assert_eq!(across(narrow, "$a(n)$"), across(wide, "$a(n)$"));
    Folder::new().run("seq A130747 --height 6cm -o a.tex").fails(2, "only pictures");
}

#[test]
fn other_tables_run_down_the_page() {
    assert_eq!(
        blocks("pi --at 1e4")[0][1],
        ["10000", "31833630", "3.141331981304048", r"$-2.606723 \times 10^{-4}$", "4"]
    );
    assert_eq!(blocks("seq wythoff --row 3..4 --period")[0][2], ["4", "9", "12", "12", "9991"]);
    assert_eq!(blocks("board 6 --play")[0][2], ["5", "1", "1", "1", "3", ""]);
    // A page can break between two blocks.
    assert!(blocks("board 0..41").iter().map(Vec::len).eq([41, 3]));

    let text = Folder::new().ok("pi --terms 1000 --residual --records -o - --format tex");
    assert!(["ratios", "decades", "records", "101--1000"].iter().all(|part| text.contains(part)));
}

#[test]
fn a_second_table_is_written_as_before() {
    let folder = Folder::new();
    for (line, other) in
        [("zeros queens --to 99 --pairs", "csv"), ("seq nim --row 3 --period", "txt")]
    {
        let alone =
            [other, "tex"].map(|format| folder.ok(&format!("{line} -o - --format {format}")));
        folder.ok(&format!("{line} -o both.{other} -o both.tex"));
        assert_eq!([other, "tex"].map(|format| folder.text(&format!("both.{format}"))), alone);
    }
}

#[test]
fn only_the_zeros_of_a_grid_are_bold() {
    let folder = Folder::new();
    let line = "grid nim --size 2 --bold-zeros";
    assert_eq!(blocks(line)[0][1..], [["0", r"\textbf{0}", "1"], ["1", "1", r"\textbf{0}"]]);
    folder.ok(&format!("{line} -o nim.tex"));
    folder.run("check nim.tex").says(0, &["4 values"]);
    folder.run(&format!("{line} -o nim.txt")).fails(2, "add a .tex");
}

#[test]
fn a_large_table_is_noted_and_a_long_one_refused() {
    let folder = Folder::new();
    folder.run("grid wythoff --size 20 -o a.tex").says(0, &["its line has 345"]);
    folder.run("grid wythoff --size 12 --width 229pt -o a.tex").says(0, &["its line has 229"]);
    folder.run("grid wythoff --size 3x45 -o a.tex").says(0, &["46 lines"]);
    assert!(!folder.run("grid wythoff --size 20x44 --width 20cm -o a.tex").err.contains("note"));
    assert!(!folder.run("grid wythoff --size 12 -o a.tex").err.contains("note"));
    folder.ok("seq nim -o a.tex");
    folder.ok("zeros nim --to 1e6 -o a.tex");
    for line in [
        "seq nim --terms 10001",
        "seq nim --row 0..10000 --period",
        "seq A130747 --terms 5001 --passes 2",
        "zeros nim --pairs",
        "pi --at 1..10001",
        "board 0..1000",
    ] {
        folder.run(&format!("{line} -o a.tex")).fails(2, "limited to 10,000");
    }
}
