//! `zeros --at`: whether a position loses, and its winning moves.

use serde_json::json;

use crate::support::Folder;

/// `grid` finds the moves from every cell's value, and its engine has a slow twin.
#[test]
fn the_moves_are_those_of_the_grid() {
    let folder = Folder::new();
    let games =
        ["A307296", "queens", "maharaja", "'1,0 0,1 2,-1 2,2 3,3'", "'1,0 0,1 1,1<=3 -1,3<=2'"];
    let positions = [(0, 0), (0, 7), (9, 0), (1, 2), (3, 5), (17, 22), (40, 13), (1500, 2100)];
    for (game, (x, y)) in games.into_iter().flat_map(|game| positions.map(|at| (game, at))) {
        let [zeros, grid] =
            ["zeros", "grid"].map(|name| folder.json(&format!("{name} {game} --at {x},{y}"), 0));
        assert_eq!(zeros["winning_moves"], grid["winning_moves"], "{game} {x},{y}");
        assert_eq!(zeros["loses"], grid["value"] == 0);
        assert!(zeros["value"].is_null());
    }
}

/// Wythoff's pairs are (floor(n phi), floor(n phi) + n), and 10^6 phi is 1618033.98.
#[test]
fn piles_may_be_past_any_grid() {
    let folder = Folder::new();
    folder.run("zeros wythoff --at 1618033,2618033").says(0, &["is a zero"]);
    let far = folder.json("zeros wythoff --at 1618033,1e15", 0);
    assert_eq!(far["winning_moves"], json!([{"x": 1618033, "y": 2618033, "rule": [0, 1]}]));

    let results = folder.ok("zeros wythoff --at 4,5 --json");
    folder.write("a.json", &results);
    folder.run("check a.json").says(0, &["winning moves"]);
    folder.write("a.json", results.replace("false", "true"));
    folder.run("check a.json").says(1, &["loses"]);
}

#[test]
fn what_has_no_meaning_for_a_position_is_refused() {
    for (line, phrase) in [
        ("zeros nim --at 1,2 --to 9", "--to"),
        ("zeros nim --at 1,2 --pairs", "takes no --pairs"),
        ("zeros nim --at 1,2 --value 3", "takes no --value"),
        ("zeros nim --at 1,2 -o a.csv", "takes no --output"),
        ("zeros nim --at -1,2", "cannot be negative"),
        ("zeros nim --at 1,000", "without grouping"),
        ("zeros nim --at 2e9,1", "x past the limit of 10^9"),
        ("zeros queens --at 1,2e9", "y past the limit of 10^9"),
        ("zeros nim --at 1,1e19", "y past the limit of 10^15"),
        ("grid nim --at 1e9,1e9", "'nimsieve zeros'"),
        ("grid nim --at 3000000000,1", "'3000000000,1'"),
    ] {
        Folder::new().run(line).fails(2, phrase);
    }
}
