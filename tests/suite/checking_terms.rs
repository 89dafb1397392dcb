//! `nimsieve check` on b-files, lists and tables.

use crate::support::{A307296, Folder, Run, grundy};

fn check(name: &str, content: impl AsRef<[u8]>) -> Run {
    let folder = Folder::new();
    folder.write(name, content);
    folder.run(&format!("check '{name}'"))
}

fn b_file(first: i64, terms: impl IntoIterator<Item = impl ToString>) -> String {
    (first..).zip(terms).map(|(n, term)| format!("{n} {}\n", term.to_string())).collect()
}

const SIEVE: [u8; 16] = [1, 1, 2, 1, 3, 1, 4, 2, 5, 1, 6, 1, 7, 3, 8, 2];

#[test]
fn right_terms_agree() {
    let loose = format!(
        "\u{feff}# A130747\r\n\r\n{}\n\n",
        b_file(1, SIEVE).replace(' ', "\t").replace('\n', " \r\n")
    );
    check("b130747.txt", loose).says(0, &["agrees with A130747: 16 terms"]);
    check("A130747 (1).txt", "1, 1, 2, 1, 3,\n1, 4, 2 (list; graph; refs)").says(0, &["8 terms"]);
    check("B130747.TXT", b_file(9, &SIEVE[8..])).says(0, &["starts at index 9"]);
    check("b002251.txt", b_file(0, [0, 2, 1])).says(0, &["zeros of A004481"]);
    check("nim.csv", ",0,1,2\n0,0,1,2\n1,1,0,3\n").says(0, &["6 values"]);
    check("wythoff-zeros.txt", b_file(0, [0, 2, 1, 5, 7])).says(0, &["zeros of A004481"]);
}

#[test]
fn the_first_fault_is_named() {
    let right = b_file(1, SIEVE);
    for (from, to, phrase) in [
        ("\n7 4\n", "\n\n7 5\n", "line 8, index 7: found 5, expected 4"),
        ("\n7 4\n", "\n7 −4\n", "found −4"),
        ("\n7 4\n", "\n", "line 7: index 7 is missing"),
        ("\n7 4\n", "\n7 4\n7 4\n", "line 8: index 7 is repeated"),
        ("\n16 2\n", "\n16 99999999999999999999999999999999999999999999\n", "index 16"),
    ] {
        check("b130747.txt", right.replace(from, to)).says(1, &[phrase]);
    }
}

#[test]
fn the_usual_slips_are_recognised() {
    check("b130747.txt", b_file(0, SIEVE)).says(1, &["shifted offset", "should be 1, not 0"]);
    check("b130747.txt", b_file(1, &SIEVE[2..])).says(1, &["a(n+2)"]);
    let rows = &grundy(A307296, 30, 30);
    let backwards = (0..30).flat_map(|d| (0..=d).map(move |x| rows[d - x][x]));
    check("b307296.txt", b_file(0, backwards)).says(1, &["index 39", "other direction"]);
    let run = check("b130747.txt", b_file(0, SIEVE).replace("15 2", "15 3"));
    assert!(run.status == Some(1) && !run.out.contains("terms are right"), "{}", run.out);
}

#[test]
fn our_tables_agree_also_after_a_spreadsheet() {
    let folder = Folder::new();
    for (line, name) in [
        ("grid A307296 --window 5..60,3..40", "A307296 (1).csv"),
        ("seq A028920 --terms 500", "a028920.csv"),
        ("pi --terms 500 --to 123456", "pi.csv"),
        ("zeros A307298 --to 500", "A307298.csv"),
    ] {
        folder.ok(&format!("{line} -o ours.csv"));
        let ours = folder.text("ours.csv");
        check(name, &ours).says(0, &["agrees"]);
        let european =
            ours.to_uppercase().replace(',', ";").replace('.', ",").replace('\n', "\r\n;\r\n");
        let saved = format!("\u{feff}My table;\r\n{european}");
        check(name, saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
            .says(0, &["agrees"]);

        let mut lines: Vec<_> = ours.lines().map(String::from).collect();
        lines[20] = lines[20].replacen(',', ",9", 1);
        check(name, lines.join("\n")).says(1, &["line 21"]);
        lines.remove(20);
        check(name, lines.join("\n")).advises("--sparse", "line 21");
    }
}

#[test]
fn rounding_is_reported_as_such() {
    let row = |cells: &str| check("pi.csv", format!("k,f,ratio,error\n1000000,{cells}\n"));
    row("318310503562,3.141586560322919,-6.093267e-6").says(0, &["agrees"]);
    row("318310503562,3.14158656,-6.09E-06").says(0, &["2 rounded"]);
    row("3.18E+11,3.14158656,-6.09E-06").says(1, &["rounded", "3.18E+11", "expected 318310503562"]);
    row("318310503562,3.141586560322917,-6.093267e-6").says(1, &["the ratio"]);
    check("pi.csv", "k,f,ratio\n3,4,9.99\n").says(1, &["the ratio"]);
    check("pi.csv", "Error,K,F\n-0.89,3,4\n").says(0, &["1 rounded"]);
    row("318310503562,3.14158656,6.09E-06").says(1, &["the error"]);
}

/// The digits are mpmath's, and the doubles Python's.
#[test]
fn a_real_is_right_to_its_last_place_or_as_a_double() {
    for (column, right, wrong) in [
        ("ratio", "2.6666666666666661", "2.6666666666666652"),
        ("ratio", "2.66666666666666651864", "2.66666666666666651865"),
        (
            "ratio",
            "2.666666666666666666666666666666666666666666667",
            "2.666666666666666666666666666666666666666666567",
        ),
        ("ratio", "2.66", "2.65"),
        ("ratio", "2,66666666666667000", "2,66666666666700000"),
        ("error", "-0.4749259869231266", "-0.4749259869231268"),
        (
            "error",
            "-0.474925986923126571795976716612836217530502732708",
            "-0.474925986923126571795976716612836217530502732709",
        ),
        ("error", "-0", "1"),
        ("r", "0.2267604552648985", "0.2267604552649985"),
        (
            "r",
            "0.22676045526483731384892989301988510372432283",
            "0.22676045526483731384892989301988510372432285",
        ),
    ] {
        let with = |number: &str| check("pi.csv", format!("k;f;{column}\n4;6;{number}\n"));
        with(right).says(0, &["agrees"]);
        with(wrong).says(1, &[&format!("found the {column} ")]);
    }
}

#[test]
fn a_long_real_is_corrected_to_as_many_places() {
    check("A002491.csv", "k,error\n4,-0.47492598692312657179597771\n")
        .says(1, &["expected -0.47492598692312657179597671"]);
}

#[test]
fn what_cannot_be_compared_never_passes() {
    for (name, content, phrase) in [
        ("b130747.txt", "", "no terms"),
        ("b130747.txt", "# 1 1\n\n", "no terms"),
        ("A130747.csv", "n,a\n", "nothing to compare"),
        ("terms.txt", "1 1\n", "--as"),
        ("b000045.txt", "0 0\n", "not in the catalogue"),
        ("A130747-A002491.txt", "1 1\n", "both"),
        ("b130747.txt", "1 1\n2 one\n", "line 2"),
        ("b130747.txt", "1 1\n2 1 3\n", "line 2"),
        ("A130747.csv", "n,a\n1,1\n2,#REF!\n", "line 3"),
        ("A130747.csv", "n,a\n#DIV/0!,1\n2,1\n", "line 2"),
        ("A307296.csv", "y,NaN,1\n0,0,1\n", "lack 0"),
        ("A307296.csv", "y,,1\n0,9,1\n", "outside the table"),
        ("b130747.txt", "1 l\n2 1\n3 2\n", "line 1"),
        ("b130747.txt", "l 7\n2 1\n3 2\n", "line 1"),
        ("b130747.txt", "one 1\n2 1\n3 2\n", "line 1"),
        ("A130747.txt", "l, 1, 2, 1,\n3, 1, 4\n", "line 1"),
        ("wythoff.csv", "ca. 0,1,2,3\n1,2,0,4\n2,0,1,5\n", "'ca. 0' is not a number"),
        ("wythoff.csv", "ca. 0\t1\t2\n1\t2\t0\n2\t0\t1\n", "'ca. 0' is not a number"),
        ("wythoff.csv", "y,0,1,2\n0,0,1,\n1,1,2,\n", "no values"),
        ("wythoff.csv", "O,1,2,3\n1,2,0,4\n2,0,1,5\n", "line 1"),
        ("wythoff.csv", "9,8,7,6\n5,5,5,5\n7,7,7,7\n", "give its layout"),
        ("wythoff.txt", "[[0 1 ... 8 9]\n [1 2 ... 6 10]]", "leaves numbers out"),
        ("A130747.csv", "n,a,note\n1,1,\"open\n2,7,\n", "never closed"),
        (
            "b130747.txt",
            "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
            "Git LFS",
        ),
        ("b002491.txt", "999999999999999999 5\n", "limit"),
        ("b307296.txt", "9000000000 5\n", "limit"),
        ("A307296.csv", "y,999999,1000000\n0,5,5\n", "limit of a grid"),
        ("b130747.txt", &"1".repeat(17 << 20), "16 MiB"),
    ] {
        check(name, content).fails(2, phrase);
    }
    Folder::new().run("check b130747.txt").fails(2, "cannot read");
}

#[test]
fn whatever_is_not_compared_is_named() {
    for (content, part) in [
        ("Table 7\n1 1\n2 2\n", "the title (line 1)"),
        ("1 1\n# 2 7\n2 2\n", "comments (first in line 2)"),
        ("n,a,twice\n1,1,7\n2,2,7\n", "the column 'twice'"),
        (",n,a\n7,1,1\n7,2,2\n", "the column 1"),
        ("k,f,sampled\n1,1,0\n2,2,0\n", "the column 'sampled'"),
        ("1    1\n2    2\nName: 7, dtype: int64\n", "prompts and notes (first in line 3)"),
        (
            "\\begin{matrix} 1 & 2 & 4 \\end{matrix}\n\\caption{7 terms}\n",
            "markup (first in line 2)",
        ),
        ("A002491\n1, 2, 4\nOFFSET 1,7\n", "its examples"),
    ] {
        check("A002491.txt", content).says(0, &["\nnot compared: ", part]);
    }
    assert!(!check("A002491.txt", "# A002491\nn,a,note\n1,1,\n").out.contains("not compared"));
}

#[test]
fn csv_is_read_as_csv() {
    for content in
        ["#,n,a\n7,1,1\n8,2,1\n", "note,n,a\n\"row #1\",1,1\n\"two\nlines\",2,1 # so, \"it is\n"]
    {
        check("A130747.csv", content).says(0, &["2 terms", "the columns n, a"]);
    }
    check("A130747.csv", "note,n,a\n\"a\n\nb\",1,1\n\n,2,5\n").says(1, &["line 6, index 2"]);
    check("A130747.txt", "a(1) = 1\na(2)=1, a(3) = 2\n").says(0, &["3 terms"]);
}

#[test]
fn bytes_that_are_no_text_do_harm_only_in_a_number() {
    check("A002491.csv", b"Zo\xe9's\nn;a\n100;3234 # \xa0\n").says(0, &["1 term"]);
    check("A002491.csv", b"n;a\n100;3\xa0234\n").fails(2, "line 2 has bytes that are not UTF-8");
}

#[test]
fn an_entry_gives_its_name_and_its_offset() {
    check("saved", "%S A028920 1,2,1,\n%T A028920 3,1,4\n%O A028920 0,2")
        .says(0, &["A028920: 6 terms, indices 0..5"]);
    check("saved", "%S A028920 1,2,1,3,1,4\n%O A028920 1,2").says(1, &["should be 0, not 1"]);
    check("A130747.txt", "A000027 ,1,2,\nA000040 ,2,3,").fails(2, "no terms of an entry of ours");
}

#[test]
fn losing_positions_may_be_half_or_bounded_but_not_holed() {
    let zeros = |content: &str| check("wythoff zeros.txt", content);
    zeros("{{4, 7}, {0, 0}, {3, 5}, {1, 2}}").says(0, &["4 terms", "x <= y"]);
    zeros("[[0 0]\n [1 2]\n [2 1]\n [3 5]\n [5 3]]").says(0, &["y <= 5"]);
    zeros(",0,1\n0,0,0\n1,1,2\n2,2,1\n3,3,5\n").says(0, &["4 terms"]);
    check("A307296 zeros.txt", "x,y\n0,0\n2,1\n6,3\n8,4\n12,6\n13,8\n19,10\n")
        .says(0, &["y <= 10"]);
    zeros("(0,0) (1,2) (4,7) (6,10)").advises("--sparse", "(3,5)");
    zeros("x,y\n0,0\n1,2\n2,1\n3,5\n5,3\n6,10\n").advises("--sparse", "(4,7)");
    zeros("(0,0) (1,2) (3,5) (4,8) (6,10)").says(1, &["found 8, expected 7"]);
}

#[test]
fn a_gap_hides_nothing() {
    check("pi.csv", "k,f\n1000,318570\n10,34\n").says(0, &["indices 10 and 1000"]);
    check("A002491.txt", "10 34\n100 3236\n1000 318570\n")
        .says(1, &["1 number wrong", "expected 3234"]);
    let holed = b_file(1, SIEVE).replace("7 4\n", "").replace("16 2", "16 3");
    check("b130747.txt", holed).says(1, &["index 7 is missing", "index 16: found 3"]);
    let folder = Folder::new();
    let table = folder.ok("pi --terms 1000 -o -");
    let without = |lost: std::ops::Range<usize>| {
        Vec::from_iter(
            table.lines().enumerate().filter(|(k, _)| !lost.contains(k)).map(|(_, row)| row),
        )
        .join("\n")
    };
    check("pi.csv", without(801..1000)).says(0, &["801 terms, indices 1..800 and 1000"]);
    for lost in [2..3, 7..8, 101..125, 998..999] {
        check("pi.csv", without(lost)).advises("--sparse", "missing");
    }
}

#[test]
fn arrays_are_read_in_any_type_and_order() {
    let rows = grundy(A307296, 9, 7);
    let array = |descr: &str, fortran_order: &str, item: fn(usize) -> Vec<u8>| {
        let by_columns = fortran_order == "True";
        let header = format!(
            "{{'descr': '{descr}', 'fortran_order': {fortran_order}, 'shape': (7, 9), }}\n"
        );
        let items = (0..63)
            .flat_map(|i| item(if by_columns { rows[i % 7][i / 7] } else { rows[i / 9][i % 9] }));
        [
            b"\x93NUMPY\x01\x00",
            &[header.len() as u8, 0][..],
            header.as_bytes(),
            &Vec::from_iter(items),
        ]
        .concat()
    };
    let doubles = array("<f8", "False", |value| (value as f64).to_le_bytes().into());
    for file in [&doubles, &array(">i2", "True", |value| (value as i16).to_be_bytes().into())] {
        check("A307296.npy", file).says(0, &["63 values, x = 0..8, y = 0..6", "a row for each y"]);
    }
    check("A307296.npy", &doubles[..doubles.len() - 3]).fails(2, "cut off");
    // Up to 8 columns may be records, which are put into rows.
    for (columns, status) in [(8, 0), (9, 2)] {
        let mut records = array("|u1", "True", |_| vec![]);
        let shape = records.windows(4).position(|bytes| bytes == b"7, 9").unwrap();
        records.splice(shape..shape + 4, format!("3, {columns}").bytes());
        records.extend([1, 2, 3, 1, 2, 4].into_iter().chain([0; 21]).take(3 * columns));
        let folder = Folder::new();
        folder.write("A002491.npy", records);
        let names = format!("n,a{}", ",_".repeat(columns - 2));
        folder.run(&format!("check A002491.npy --header {names}")).says(status, &[]);
    }
    // As a window it would be right at x = 488, y = 793.
    let mut small = array("|u1", "False", |_| vec![]);
    let shape = small.windows(4).position(|bytes| bytes == b"7, 9").unwrap();
    small.splice(shape..shape + 4, *b"2, 2");
    check("A307296.npy", [small, vec![0, 1, 1, 3]].concat()).fails(2, "too few numbers");
    check("A307296.npy", doubles.repeat(2)).fails(2, "more follows");
    for (descr, name) in
        [("<c16", "complex128"), ("|b1", "bool"), ("<f2", "float16"), ("<U3", "strings")]
    {
        check("A307296.npy", array(descr, "False", |_| vec![0])).fails(2, name);
    }

    assert_eq!(rows.concat().iter().position(|&value| value == 12), Some(5 * 9 + 8));
    let with_12_as = |item: fn(usize) -> Vec<u8>| check("A307296.npy", array("<f8", "False", item));
    let run =
        with_12_as(|value| if value == 12 { f64::NAN } else { value as f64 }.to_le_bytes().into());
    run.fails(2, "row 5, column 8: 'NaN' is not a number; correct it\n");
    let run =
        with_12_as(|value| if value == 12 { 12.5 } else { value as f64 }.to_le_bytes().into());
    run.says(1, &["first at row 5, column 8, x = 8, y = 5: found 12.5"]);
}

#[test]
fn several_files_get_a_verdict_each_and_the_worst_status() {
    let folder = Folder::new();
    folder.write("right", "1, 1, 2");
    folder.write("wrong", "1, 1, 3");
    folder.run("check right wrong --as A130747").says(1, &["right: agrees", "wrong: differs"]);
    let all = folder.json("check wrong none right --as A130747", 2);
    assert!(
        all["checks"][0]["faults"][0]["expected"] == "2"
            && all["checks"][1]["agrees"].is_null()
            && all["checks"][2]["agrees"] == true
    );
}

#[test]
fn work_that_cannot_be_foreseen_is_counted_too() {
    let rules = (1..9).flat_map(|a| (1..9).map(move |b| format!("{a},{b} "))).take(62);
    let folder = Folder::new();
    folder.write("far", "4000000 5\n");
    folder
        .run(&format!("check far --zeros --as '1,0 0,1 {}'", String::from_iter(rules)))
        .fails(2, "limit");
}

#[test]
fn no_other_reading_excuses_a_fault() {
    let folder = Folder::new();
    let table = folder.ok("grid A307296 --size 12 -o -");
    let rows: Vec<_> = table.lines().collect();
    check("b004481.txt", b_file(0, 0..40)).says(1, &["b-file"]);
    check("A307296.csv", folder.ok("grid '1,0 1,1 2,3 0,1' --size 12 -o -"))
        .says(1, &["transposed"]);
    check("A307296.csv", [&rows[..3], &rows[11..]].concat().join("\n"))
        .advises("--sparse", "missing");
    check("A307296.csv", rows[..12].join("\n") + "\n11,").fails(2, "line 13");
    check("A307296.csv", table.trim_end().rsplit_once(',').unwrap().0)
        .says(1, &["x = 11, y = 11 is missing"]);
    check("wythoff.txt", "[[1,2,3],[1,2,0,4],[2,0,1,5],[3,4,5,6]]")
        .advises("--labels top-left", "without labels");
    check("pi.csv", "k,sampled\n1,0\n").fails(2, "nothing to compare");
    for title in ["%Sieve terms", "OFFSET 1", "Table 1"] {
        check("b130747.txt", format!("{title}\n{}", b_file(1, SIEVE))).says(0, &["16 terms"]);
    }
}

#[test]
fn a_rank_is_verified() {
    let folder = Folder::new();
    for (rows, status, phrase) in [
        ("0,0,0 1,1,2 2,3,5 3,4,7", 0, "columns x, y, n\n"),
        ("10,16,26 40,64,104", 0, "agrees"),
        ("1,0,0 2,1,2 3,3,5 4,4,7", 0, "counts the rows from 1"),
        ("1,0,0 1,1,2 2,3,5 3,4,7", 1, "found the row number 1, expected 2"),
        ("0,0,0 1,1,2 3,3,5 3,4,7", 1, "found the rank 3, expected 2"),
        ("10,16,26 41,64,104", 1, "found the rank 41, expected 40"),
        ("7,0,0 7,1,2 7,2,1", 0, "not compared: the column 'n'"),
    ] {
        folder.write("wythoff.csv", format!("n,x,y {rows}").replace(' ', "\n"));
        folder.run("check wythoff.csv").says(status, &[phrase]);
    }
}

#[test]
fn a_table_of_boards_has_every_stone() {
    let folder = Folder::new();
    for (rows, status, phrase) in [
        ("2,2,0,2,0 3,1,1,2,0 4,3,0,1,3", 0, "3 boards, of 2..4 stones"),
        ("2,2,0,2,0 3,2,1,2,0", 1, "the board of 3: found the hole to sow 2, expected 1"),
        ("2,,0,2,0", 1, "the hole to sow"),
        ("4,3,0,1", 1, "past hole 2: found 0, expected 3"),
        ("2,2,0,2,0 2,2,0,2,0", 1, "repeated"),
        ("1,1,1 2,2,0,2 4,3,0,1,3 5,1,1,1,3", 2, "try: --sparse"),
        ("4,3,0,,3", 2, "lacks a number"),
        ("1e13,1,1", 2, "10^12"),
    ] {
        folder
            .write("boards.csv", format!("stones,sow,hole1,hole2,hole3 {rows}").replace(' ', "\n"));
        folder.run("check boards.csv").says(status, &[phrase]);
    }
}
