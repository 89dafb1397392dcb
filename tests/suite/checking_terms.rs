//! `nimsieve check` on b-files, lists and tables.

use crate::support::{A307296, Folder, Run, grundy};

fn check(name: &str, content: impl AsRef<[u8]>) -> Run {
    let folder = Folder::new();
    folder.write(name, content);
    folder.run(&format!("check '{name}'"))
}

fn b_file(first: i64, terms: impl IntoIterator<Item = impl ToString>) -> String {
    (first..)
        .zip(terms)
        .map(|(n, term)| format!("{n} {}\n", term.to_string()))
        .collect()
}

const SIEVE: [u8; 16] = [1, 1, 2, 1, 3, 1, 4, 2, 5, 1, 6, 1, 7, 3, 8, 2];

#[test]
fn right_terms_agree() {
    let loose = format!(
        "\u{feff}# A130747\r\n\r\n{}\n\n",
        b_file(1, SIEVE).replace(' ', "\t").replace('\n', " \r\n")
    );
    check("b130747.txt", loose).says(0, &["agrees with A130747: 16 terms"]);
    check(
        "A130747 (1).txt",
        "1, 1, 2, 1, 3,\n1, 4, 2 (list; graph; refs)",
    )
    .says(0, &["8 terms"]);
    check("B130747.TXT", b_file(9, &SIEVE[8..])).says(0, &["starts at index 9"]);
    check("b002251.txt", b_file(0, [0, 2, 1])).says(0, &["zeros of A004481"]);
    check("nim.csv", ",0,1,2\n0,0,1,2\n1,1,0,3\n").says(0, &["6 values"]);
    check("wythoff-zeros.txt", b_file(0, [0, 2, 1, 5, 7])).says(0, &["zeros of A004481"]);
}

#[test]
fn the_first_fault_is_named() {
    let right = b_file(1, SIEVE);
    for (from, to, phrase) in [
        (
            "\n7 4\n",
            "\n\n7 5\n",
            "line 8, index 7: found 5, expected 4",
        ),
        ("\n7 4\n", "\n7 −4\n", "found −4"),
        ("\n7 4\n", "\n", "line 7: index 7 is missing"),
        ("\n7 4\n", "\n7 4\n7 4\n", "line 8: index 7 is repeated"),
        (
            "\n16 2\n",
            "\n16 99999999999999999999999999999999999999999999\n",
            "index 16",
        ),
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
    assert!(
        run.status == Some(1) && !run.out.contains("terms are right"),
        "{}",
        run.out
    );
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
        let european = ours
            .to_uppercase()
            .replace(',', ";")
            .replace('.', ",")
            .replace('\n', "\r\n;\r\n");
        let saved = format!("\u{feff}My table;\r\n{european}");
        check(
            name,
            saved
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>(),
        )
        .says(0, &["agrees"]);

        let mut lines: Vec<_> = ours.lines().map(String::from).collect();
        lines[20] = lines[20].replacen(',', ",9", 1);
        check(name, lines.join("\n")).says(1, &["line 21"]);
        lines.remove(20);
        check(name, lines.join("\n")).says(1, &["line 21", "is missing"]);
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
        ("A307296.csv", "y,NaN,1\n0,0,1\n", "lacks x = 0"),
        ("A307296.csv", "y,,1\n0,9,1\n", "outside the table"),
        ("b130747.txt", "1 l\n2 1\n3 2\n", "line 1"),
        ("A307296.csv", "x,0,1\n0,0,1\n", "transpose"),
        ("b130747.txt", "1 1\0\n", "not text"),
        ("b002491.txt", "999999999999999999 5\n", "limit"),
        ("b307296.txt", "1000000001 5\n", "limit"),
        ("b130747.txt", &"1".repeat(17 << 20), "16 MiB"),
    ] {
        check(name, content).fails(2, phrase);
    }
    Folder::new()
        .run("check b130747.txt")
        .fails(2, "cannot read");
}
