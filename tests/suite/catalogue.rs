//! The catalogue: shifted entries, `list WORD`, and entries as the names of games and of files.

use nimsieve::nimhof::Zeros;
use nimsieve::oeis::{CATALOGUE, Sequence, game};

use crate::support::Folder;

fn terms(name: &str, first: u64, last: u64) -> Vec<u128> {
    name.parse::<Sequence>().unwrap().terms(first..=last).unwrap().map(Result::unwrap).collect()
}

#[test]
fn every_entry_is_checked_by_the_name_of_its_file() {
    let folder = Folder::new();
    for entry in CATALOGUE {
        let name = entry.number().replace('A', "b") + ".txt";
        let mut terms = entry.published_terms();
        for status in [0, 1] {
            let rows = (entry.offset()..).zip(&terms).map(|(n, term)| format!("{n} {term}\n"));
            folder.write(&name, String::from_iter(rows));
            folder.run(&format!("check {name} --strict")).says(status, &[]);
            terms[20] += 1;
        }
    }
}

#[test]
fn later_terms_come_out_without_the_earlier_ones() {
    for entry in CATALOGUE {
        let first = entry.offset() + 17;
        assert_eq!(terms(entry.number(), first, first + 9), entry.published_terms()[17..27]);
        assert!(entry.offset() == 0 || entry.sequence().terms(0..=5).is_err());
    }
    assert_eq!(
        terms("A278484", 999_999_999_999, 999_999_999_999),
        [785_398_163_397_277_417_369_728]
    );
}

/// The entry's own definition: the least k with x(k) = 0, where x(1) = n and x(k) = k
/// floor(x(k-1)/k).
#[test]
fn a073047_is_what_its_entry_defines() {
    let steps = |n: u128| {
        let xs = (2..).scan(n, |x, k| Some((k, std::mem::replace(x, *x / k * k) / k)));
        xs.into_iter().find(|&(_, quotient)| quotient == 0).unwrap().0
    };
    assert!(terms("A073047", 1, 100_000).into_iter().eq((1..=100_000).map(steps)));
}

#[test]
fn the_queens_by_column_invert_those_by_row() {
    let by_row: Vec<_> = Zeros::new(&game("queens").unwrap(), 400_000).unwrap().collect();
    let by_column = terms("A275896", 0, 200_000);
    assert!(
        by_column.len() == 200_001
            && by_column.iter().zip(0..).all(|(&y, x)| by_row[y as usize] == x)
    );
}

#[test]
fn a_description_that_gives_rules_gives_those_of_its_game() {
    for entry in CATALOGUE.iter().filter(|entry| entry.description().contains('[')) {
        let rules = format!("NimHof {}", entry.sequence().game().unwrap());
        let (_, rest) = entry.description().split_once(&rules).unwrap();
        assert!(!rest.contains('['), "{}", entry.number());
    }
}

#[test]
fn an_entry_names_its_game_and_a_shifted_one_says_which() {
    let folder = Folder::new();
    for (entry, side) in [("A274528", 500), ("A296339", 512), ("A288530", 1000)] {
        folder.ok(&format!("grid {entry}"));
        assert_eq!(folder.picture(&format!("out/{entry}.png")).dimensions(), (side, side));
        folder.run(&format!("check out/{entry}.png")).says(0, &[entry]);
    }
    assert_eq!(folder.ok("zeros A274528 --to 99"), folder.ok("zeros queens --to 99"));
    for line in ["grid A269526", "zeros A065189", "seq A274315 --row 1"] {
        folder.run(line).fails(2, "its game A274528");
    }
}

#[test]
fn list_keeps_the_entries_that_have_every_word() {
    let listed = |words: &str| {
        let text = Folder::new().ok(&format!("list {words}"));
        Vec::from_iter(text.lines().skip(1).map(|row| row.split(' ').next().unwrap().to_owned()))
    };
    let queens = listed("Queens");
    assert!(queens.len() == 21 && queens[0] == "A274528" && queens.contains(&"A065189".into()));
    assert!(listed("wythoff").contains(&"A004482".into()));
    assert!(listed("mancala").contains(&"A002491".into()));
    assert_eq!(listed("a000960"), ["A000960"]);
    assert_eq!(listed("maharaja diagonal T"), ["A308201", "A274630", "A274633"]);
    assert_eq!(listed("'maharaja nim'"), ["A307281", "maharaja"]);
    assert_eq!(listed("Tchoukaillon"), listed("mancala"));
    assert!(listed("Josephus").contains(&"A000960".into()));
    assert_eq!(listed("\"Wythoff's\""), listed("wythoff"));
    assert_eq!(listed("1,3"), ["A307301"]);
    assert_eq!(listed("beatty"), ["A000201", "A001950"]);
    assert_eq!(listed("0,1 1,1 3,2 1,0"), ["A307296"]);
    assert_eq!(listed("'(0,1) (1,0)' row"), ["A004442", "A004443", "A004444"]);
    assert_eq!(listed("'1,2<=1 2,1<=1 0,1 1,1 1,0'"), ["A307281", "maharaja"]);
    Folder::new().run("list 1,0 1,1 2,1 0,1").says(0, &["A307299", "piles exchanged"]);
    Folder::new().run("list 3,3").says(0, &["A307297", "A307302", "among theirs"]);
    assert_eq!(Folder::new().json("list 27848", 0)["entries"][0]["entry"], "A278484");
    Folder::new().run("list nonesuch").says(0, &["no entry has"]);
}

#[test]
fn another_number_is_offered_only_for_one_slip() {
    for (typed, offered) in [
        ("A307269", Some("A307296")),
        ("A30730", Some("A307300")),
        ("A004488", Some("A004487")),
        ("A000045", None),
        ("A000959", None),
    ] {
        let run = Folder::new().run(&format!("seq {typed}"));
        run.fails(2, "is not in the catalogue");
        assert_eq!(
            run.err.split_once("did you mean '").map(|(_, rest)| &rest[..7]),
            offered,
            "{typed}"
        );
    }
}

#[test]
fn no_entry_is_preferred_to_another() {
    let folder = Folder::new();
    folder.write("terms.txt", "# The terms of A002491; compare A000960.\n1 1\n2 2\n3 4\n");
    folder.run("check terms.txt").advises("--as A002491", "mentions both");
    folder.write("stripped", "A000960 ,1,3,7,13,19,\nA002491 ,1,2,4,6,10,\n");
    folder.run("check stripped").says(0, &["agrees with A000960", "agrees with A002491"]);
    folder.write("stripped", "A000960 ,1,3,7,13,20,\nA002491 ,1,2,4,6,10,\n");
    folder.run("check stripped").says(1, &["differs from A000960", "agrees with A002491"]);
    folder.run("check stripped --as A002491").says(0, &["agrees with A002491", "not compared"]);
}

#[test]
fn a_permutation_does_not_pass_for_its_inverse() {
    let folder = Folder::new();
    for pair in [["A275895", "A275896"], ["A065188", "A065189"], ["A004482", "A004483"]] {
        for [written, other] in [pair, [pair[1], pair[0]]] {
            folder.ok(&format!("seq {written} --terms 999 -o terms.txt"));
            folder.run(&format!("check terms.txt --as {other}")).says(1, &["differs"]);
        }
    }
}
