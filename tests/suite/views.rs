//! Lines of the grid, their periods, the places of a value, and single positions.

use serde_json::json;

use crate::support::{A307296, Folder, b_file_terms, grundy};

#[test]
fn views_are_those_of_the_grid() {
    let folder = Folder::new();
    let rows = grundy(A307296, 60, 130);
    let view =
        |options: &str| b_file_terms(&folder.ok(&format!("seq A307296 --terms 60 {options}")));
    assert_eq!(view("--row 5"), rows[5]);
    assert!(view("--column 5").into_iter().eq((0..60).map(|n| rows[n][5])));
    assert!(view("--diagonal").into_iter().eq((0..60).map(|n| rows[n][n])));
    let places = b_file_terms(&folder.ok("zeros A307296 --value 7 --to 59 -o - --format txt"));
    assert!(places.len() == 60 && places.iter().enumerate().all(|(x, &y)| rows[y][x] == 7));
    assert!(
        folder.draw("grid nim --size 9 --highlight 0..2,5")
            == folder.draw("grid nim --size 9 --highlight 0,1,2,5")
    );
}

#[test]
fn positions_and_the_triangle_are_views() {
    let folder = Folder::new();
    let rows = &grundy(A307296, 150, 300);
    let view = |options: &str| b_file_terms(&folder.ok(&format!("seq A307296 {options}")));
    let triangle = (0..150).flat_map(|x| (0..=x).map(move |y| rows[y][x]));
    assert!(view("--triangle --terms 11325").into_iter().eq(triangle));
    for value in [0, 4] {
        let y_of = |x: usize| rows.iter().position(|row| row[x] == value).unwrap();
        let pairs = (0..150).map(|x| (x, y_of(x))).filter(|(x, y)| x <= y).skip(7).take(60);
        let (lower, upper): (Vec<_>, Vec<_>) = pairs.unzip();
        let options = format!("--value {value} --from 7 --terms 60");
        assert_eq!(view(&format!("--lower {options}")), lower);
        assert_eq!(view(&format!("--upper {options}")), upper);
        assert!(view(&format!("--zeros {options}")).into_iter().eq((7..67).map(y_of)));
    }
    assert!(folder.ok("seq wythoff --zeros --entry").starts_with("A002251: "));
}

/// The search for pairs starts again after its first 16,384 lines.
#[test]
fn long_lists_of_piles_are_those_of_the_pairs() {
    let folder = Folder::new();
    for (view, entry) in [("lower", "A000201"), ("upper", "A001950")] {
        let searched = folder.ok(&format!("seq wythoff --{view} --from 1 --terms 2e5"));
        assert!(searched == folder.ok(&format!("seq {entry} --terms 2e5")));
    }
    // In the second game, only every twelfth column has a pair.
    for game in ["queens", "'1,0 0,1 2,3 1,3<=2 1,4' --value 5"] {
        folder.ok(&format!("zeros {game} --to 1e5 --pairs -o pairs.csv"));
        let (_, pairs) = folder.table("pairs.csv");
        for (view, column) in [("lower", 1), ("upper", 2)] {
            let piles =
                b_file_terms(&folder.ok(&format!("seq {game} --{view} --terms {}", pairs.len())));
            assert!(piles.into_iter().eq(pairs.iter().map(|pair| pair[column])), "{game}");
        }
    }
}

#[test]
fn check_takes_every_view() {
    let folder = Folder::new();
    let views =
        ["--triangle", "--zeros", "--lower", "--upper", "--zeros --value 2", "--upper --value 2"];
    for written in views {
        folder.ok(&format!("seq maharaja {written} --terms 99 -o terms.txt"));
        for view in views {
            let run = folder.run(&format!("check terms.txt --as maharaja {view} --strict"));
            run.says(i32::from(view != written), &[]);
        }
    }
    folder.ok("zeros maharaja --pairs --to 30 -o pairs.csv");
    for (view, other) in [("lower", "'y'"), ("upper", "'x'")] {
        folder
            .run(&format!("check pairs.csv --as maharaja --{view}"))
            .says(0, &["not compared", other]);
        folder.write("wrong.csv", folder.text("pairs.csv").replace("4,7,10", "4,6,11"));
        folder.run(&format!("check wrong.csv --as maharaja --{view}")).says(1, &["1 number wrong"]);
    }
    for (from, status) in [(1, 0), (2, 1)] {
        folder.ok(&format!("seq A000201 --from {from} --terms 99 -o b000201.txt"));
        folder.run("check b000201.txt --as wythoff --lower --strict").says(status, &[]);
    }
}

#[test]
fn a_view_that_makes_no_sense_is_refused() {
    for (line, phrase) in [
        ("seq wythoff --lower --upper", "two views"),
        ("seq wythoff --row 1 --value 1", "add --zeros"),
        ("seq A130747 --upper", "name a game"),
        ("seq '1,0 1,1' --lower", "lacks [0,1]"),
        ("seq nim --upper --value 256", "limit of 255"),
        ("seq nim --upper --from 1e9", "past the limit"),
        ("seq nim --triangle --period", "--row"),
    ] {
        Folder::new().run(line).fails(2, phrase);
    }
}

/// The periods are from another program, on 200,000 terms.
#[test]
fn periods_are_the_known_ones() {
    let folder = Folder::new();
    for (game, known) in [
        (
            "wythoff",
            [
                (0, 3),
                (0, 3),
                (8, 6),
                (9, 12),
                (27, 24),
                (37, 12),
                (92, 24),
                (277, 48),
                (382, 96),
                (771, 192),
            ],
        ),
        (
            "A307296",
            [
                (0, 3),
                (0, 3),
                (21, 3),
                (24, 18),
                (25, 36),
                (73, 36),
                (89, 72),
                (329, 144),
                (461, 144),
                (798, 288),
            ],
        ),
    ] {
        let found = folder.json(&format!("seq {game} --row 0..16 --period"), 0);
        for (y, (preperiod, period)) in [1, 2, 3, 4, 5, 6, 7, 11, 13, 16].into_iter().zip(known) {
            let expected = json!({"row": y, "column": null, "preperiod": preperiod, "period": period, "saltus": period, "observed_terms": 10_000 - preperiod});
            assert_eq!(found["periods"][y], expected);
        }
    }
    folder.run("seq A004484 --period").says(0, &["Observed", "  3          8       6       6"]);
    folder.run("seq wythoff --row 16 --period --terms 900").says(0, &["No period", "--terms"]);
    assert!(folder.json("seq A047708 --period --terms 500", 0)["period"].is_null());
}

#[test]
fn a_position_has_its_value_and_winning_moves() {
    let folder = Folder::new();
    // Wythoff's zeros include (3,5) and (4,7); T(4,5) = 6.
    folder.write("jobs.toml", "[[grid]]\ngame = 'wythoff'\nat = [4, 5]");
    let found = &folder.json("run jobs.toml", 0)["jobs"][0];
    let moves = json!([{"x": 1, "y": 2, "rule": [1, 1]}, {"x": 3, "y": 5, "rule": [1, 0]}]);
    assert!(found["value"] == 6 && found["winning_moves"] == moves);
    folder.run("grid wythoff --at 4,7").says(0, &["value 0", "every move loses"]);
    folder.run("grid A307296 --at 999,500 --summary").says(0, &["max 1516", "value 800"]);
    assert_eq!(folder.names("").len(), 1);
}

#[test]
fn pairs_are_the_positions_with_x_up_to_y_by_rank() {
    let folder = Folder::new();
    let rows = grundy(A307296, 61, 200);
    for value in [0, 3] {
        let y_of = |x: usize| rows.iter().position(|row| row[x] == value).unwrap();
        let pairs = (0..=60).map(|x| (x, y_of(x))).filter(|(x, y)| x <= y);
        let expected: Vec<_> = pairs.enumerate().map(|(n, (x, y))| vec![n, x, y]).collect();
        let line = format!("zeros A307296 --to 60 --value {value} --pairs");

        folder.ok(&format!("{line} -o pairs.csv"));
        assert_eq!(folder.table("pairs.csv"), ("n,x,y".into(), expected.clone()));
        let numbers = |line: &str| {
            line.split_whitespace().map(|word| word.parse().unwrap()).collect::<Vec<usize>>()
        };
        assert_eq!(folder.ok(&line).lines().skip(1).map(numbers).collect::<Vec<_>>(), expected);
        let [n, x, y] = expected[7][..] else { unreachable!() };
        assert_eq!(folder.json(&line, 0)["pairs"][7], serde_json::json!({"n": n, "x": x, "y": y}));
    }
}

#[test]
fn wythoffs_pairs_are_a000201_and_a001950() {
    let folder = Folder::new();
    // More than one chunk of columns.
    folder.ok("zeros wythoff --to 200000 --pairs -o pairs.csv");
    let (_, pairs) = folder.table("pairs.csv");
    for (name, column) in [("A000201", 1), ("A001950", 2)] {
        folder.ok(&format!("seq {name} --terms {} -o terms.csv", pairs.len() - 1));
        let listed = pairs[1..].iter().map(|pair| vec![pair[0], pair[column]]);
        assert!(listed.eq(folder.table("terms.csv").1), "{name}");
    }
    folder.run("zeros wythoff --to 1e8 --pairs").fails(2, "-o pairs.csv");
}

#[test]
fn wythoffs_table_of_pairs_is_checked_as_either_entry() {
    let folder = Folder::new();
    let pairs = "1,1,2\n2,3,5\n3,4,7\n4,6,10\n5,8,13\n";
    for entry in ["A000201", "A001950"] {
        for first_row in ["", "0,0,0\n"] {
            let table = format!("n,x,y\n{first_row}{pairs}");
            folder.write("pairs.csv", &table);
            folder.run(&format!("check pairs.csv --as {entry} --strict")).says(0, &[]);
            folder.write("pairs.csv", table.replace("6,10", "7,11"));
            folder.run(&format!("check pairs.csv --as {entry}")).says(1, &["1 number wrong"]);
            folder.write("pairs.csv", table.replace("\n2,", "\nn/a,"));
            folder.run(&format!("check pairs.csv --as {entry}")).fails(2, "not a number");
        }
    }
    folder.write("terms.csv", "n,x,y\n0,1,2\n1,2,5\n2,3,7\n3,4,10\n4,5,13\n");
    folder.run_as_advised("check terms.csv --as A001950").says(0, &["agrees with A001950"]);
}

#[test]
fn a_list_of_piles_may_leave_out_the_first_pair() {
    let folder = Folder::new();
    for (list, status, phrase) in [
        ("0, 3, 6, 5, 10, 13, 16, 19, 18, 23", 0, "indices 0..9"),
        ("3, 6, 5, 10, 13, 16, 19, 18, 23", 0, "from the index 1"),
        ("3, 6, 5, 10, 13, 16, 18, 18, 23", 1, "1 number wrong"),
        ("6, 5, 10, 13, 16, 19, 18, 23", 1, "shifted offset"),
        ("Offset: 0\n3, 6, 5, 10, 13, 16, 19, 18, 23", 1, "shifted offset"),
    ] {
        folder.write("list.txt", list);
        folder.run("check list.txt --as maharaja --upper").says(status, &[phrase]);
    }
}

#[test]
fn the_view_that_explains_a_wrong_file_is_named() {
    let folder = Folder::new();
    for (written, declared, hint, corrected) in [
        ("maharaja --upper", "maharaja --lower", "--upper", "maharaja --upper"),
        ("maharaja", "maharaja --triangle", "no view, not even in the file's name", "maharaja"),
        ("queens --triangle", "queens --zeros", "--triangle", "queens --triangle"),
        ("A274316", "A274315", "--as A274316", "A274316"),
        (
            "queens --zeros --value 2",
            "queens --zeros",
            "--zeros --value 2",
            "queens --zeros --value 2",
        ),
    ] {
        folder.ok(&format!("seq {written} --terms 99 -o terms.txt"));
        let run = folder.run(&format!("check terms.txt --as {declared}"));
        run.says(1, &[&format!("to check them as that, use {hint}\n")]);
        folder.run(&format!("check terms.txt --as {corrected}")).says(0, &[]);
    }
    folder.ok("seq A275896 --terms 99 -o terms.txt");
    folder.run("check terms.txt --as queens --zeros").says(1, &["exchanged, as in A275896"]);
    // The hint needs every term, and not only the first.
    let terms = folder.ok("seq maharaja --upper --terms 99") + "99 1\n";
    folder.write("terms.txt", terms);
    let run = folder.run("check terms.txt --as maharaja --lower");
    run.says(1, &[]);
    assert!(!run.out.contains("--upper"), "{}", run.out);
    // A view that was not given is advised, also for a file with a fault.
    folder.run("check terms.txt --as maharaja").advises("--upper", "b-file");
}

#[test]
fn a_plot_of_the_larger_pile_calls_it_b() {
    let folder = Folder::new();
    folder.ok("seq maharaja --upper --terms 50 --title '' -o upper.svg");
    let svg = folder.text("upper.svg");
    assert!(svg.contains(">b<") && !svg.contains(">a<"), "{svg}");
}
