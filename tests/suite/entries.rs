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
