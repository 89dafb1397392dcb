//! `seq --entry`: the fields of an OEIS entry.

use nimsieve::oeis::CATALOGUE;

use crate::support::{A307296, Folder, grundy};

fn field<'a>(text: &'a str, heading: &str) -> &'a str {
    text.lines().skip_while(|line| *line != heading).nth(1).unwrap()
}

#[test]
fn data_has_the_published_terms_and_is_read_back() {
    let folder = Folder::new();
    for entry in CATALOGUE {
        let text = folder.ok(&format!("seq {} --entry", entry.number()));
        let data = field(&text, "DATA");
        assert!((254..=260).contains(&data.len()), "{text}");
        let published = entry.published_terms();
        assert!(data.split(", ").zip(&published).all(|(term, due)| term == due.to_string()));
        let above_one = published.iter().position(|&term| term > 1).unwrap() + 1;
        assert_eq!(field(&text, "OFFSET"), format!("{},{above_one}", entry.sequence().offset()));

        folder.write("entry", &text);
        folder.run("check entry").says(0, &[&format!("{} terms", data.split(", ").count())]);
        folder.write("entry", text.replace(data, &format!("{data}1")));
        folder.run("check entry").says(1, &["1 number wrong"]);
    }
}

#[test]
fn a_game_has_its_first_antidiagonals_as_an_example() {
    let folder = Folder::new();
    let rows = grundy(A307296, 13, 13);
    let expected: Vec<Vec<_>> =
        (0..13).map(|d| (0..=d).map(|y| rows[y][d - y]).collect()).collect();
    let fields = &folder.json("seq A307296 --entry", 0)["entry"];
    assert_eq!(
        (&fields["offset"], &fields["example"]),
        (&"0,4".into(), &serde_json::json!(expected))
    );
    assert!(folder.ok("seq A307296 --entry").contains("\n   3,  0,  0,  3;\n"));
    assert!(!folder.ok("seq A307296 --row 3 --entry").contains("EXAMPLE"));
}

#[test]
fn any_sequence_has_an_entry() {
    let folder = Folder::new();
    for (subject, options, offset) in [
        ("'(1,2)-GDWN'", "", "0,4"),
        ("A307296 --column 7", "", "0,1"),
        ("A002491", "--from 1e10", "10000000000,1"),
        ("nim", "--terms 1", "0,1"),
        // The first 2 is T(10,18), on the antidiagonal 28.
        ("5,9", "", "0,425"),
    ] {
        let text = folder.ok(&format!("seq {subject} {options} --entry"));
        assert_eq!(field(&text, "OFFSET"), offset, "{subject}");
        folder.write("entry", text);
        folder.run(&format!("check entry --as {subject}")).says(0, &["agrees"]);
    }
    folder.run("seq nim --diagonal --entry").says(0, &["0,1", "in 10,000 terms, none is above 1"]);
    folder.run("seq A130747 --entry --passes 2").fails(2, "drop one");
}

/// The rule [2,1] adds no value to Nim. The shifts are formulas in the entries.
#[test]
fn the_entries_that_have_the_terms_are_named() {
    for (subject, line) in [
        ("'1,0 2,1 0,1'", "a(n) = A003987(n) in all 10,000 terms compared, n = 0..9999."),
        ("wythoff --upper --from 1", "a(n) = A001950(n) in all 10,000 terms compared"),
        ("wythoff --upper --terms 50", "a(n) = A001950(n) in all 49 terms compared, n = 1..49."),
        ("'1,0 1,1 2,1 0,1'", "With the game transposed, a(n) = A307299(n) in all 10,000"),
        ("queens", "a(n) = A269526(n+1) - 1 in all 10,000"),
        ("A065188 --from 1000", "a(n) = A275895(n-1) + 1 in all 10,000"),
        ("nim --column 1", "a(n) = A004442(n) in all"),
    ] {
        let text = Folder::new().ok(&format!("seq {subject} --entry"));
        assert!(text.contains(line) && !text.contains("were searched"), "{text}");
    }
    let found = &Folder::new().json("seq '1,0 1,1 2,1 0,1' --entry", 0)["catalogue"]["matches"][0];
    assert_eq!((&found["entry"], &found["transposed"]), (&"A307299".into(), &true.into()));
}

#[test]
fn a_sequence_that_only_starts_like_an_entry_is_not_called_known() {
    let [nim, other] =
        [&[(1, 0), (0, 1)][..], &[(1, 0), (22, 22), (0, 1)]].map(|rules| grundy(rules, 100, 100));
    let mut cells = (0..100).flat_map(|d| (0..=d).map(move |y| (d - y, y)));
    let first = cells.position(|(x, y)| nim[y][x] != other[y][x]).unwrap();
    let difference =
        &Folder::new().json("seq '1,0 22,22 0,1' --entry", 0)["catalogue"]["matches"][0];
    assert_eq!(difference["first_difference"], first);

    let scope = "Only the 96 entries of nimsieve's catalogue were searched";
    let run = |options: &str| Folder::new().run(&format!("seq {options} --entry"));
    run("'1,0 22,22 0,1'").says(0, &["A003987(n) in the first", "but not at n =", scope]);
    run("'1,0 1,1 2,5 0,1'").says(0, &["No entry has these terms", "The first 128 terms", scope]);
    run("A130747").says(0, &["No other entry", scope]);
    run("'1,0 2,1 0,1' --terms 20").says(0, &["Not searched"]);
    // A001950 lacks the first of these terms.
    run("wythoff --upper --terms 25").says(0, &["Not searched"]);
    run("wythoff --upper --terms 28").says(0, &["A001950(n) in all 27 terms"]);
}
