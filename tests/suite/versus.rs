//! `grid --versus`.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use crate::support::{A307296, BLACK, Folder, grundy};

const WYTHOFF: &[(usize, usize)] = &[(1, 0), (1, 1), (0, 1)];

#[test]
fn the_report_and_the_picture_are_those_of_the_two_grids() {
    let folder = Folder::new();
    let [first, second] = [A307296, WYTHOFF].map(|rules| grundy(rules, 150, 200));
    let line = "grid A307296 --versus wythoff --window 2..149,3..199";
    let cells = || (3..200).flat_map(|y| (2..150).map(move |x| (x, y)));
    let values = |(x, y): (usize, usize)| [first[y][x], second[y][x]];
    let differing: Vec<_> = cells().filter(|&cell| values(cell)[0] != values(cell)[1]).collect();
    let due = json!({
        "game": "A004481",
        "rules": [[1, 0], [1, 1], [0, 1]],
        "differing": differing.len(),
        "first": {"x": differing[0].0, "y": differing[0].1, "values": values(differing[0])},
        "zeros_differing": differing.iter().filter(|&&cell| values(cell).contains(&0)).count(),
    });
    assert_eq!(folder.json(line, 0)["versus"], due);
    assert!(folder.names(".").is_empty());

    for options in ["", "--transpose"] {
        assert_eq!(folder.json(&format!("{line} {options} -o a.png"), 0)["versus"], due);
        let picture = folder.picture("a.png");
        let mut colours = BTreeMap::<_, BTreeSet<_>>::new();
        for (x, y) in cells() {
            let [value, other] = values((x, y));
            let (across, down) = (x as u32 - 2, y as u32 - 3);
            let pixel = if options.is_empty() { (across, down) } else { (down, across) };
            colours
                .entry((value.cmp(&other), value.min(other) == 0))
                .or_default()
                .insert(picture[pixel].0);
        }
        assert!(colours.values().all(|colours| colours.len() == 1));
        assert_eq!(BTreeSet::from_iter(colours.values()).len(), 6);
        assert!(colours[&(Ordering::Equal, true)].contains(&BLACK));
    }
    folder.run("check a.png").fails(2, "not checked");
}

#[test]
fn games_with_the_same_values_have_no_first_cell() {
    let folder = Folder::new();
    let text = folder.ok("grid nim --versus '1,0 2,1 0,1' --size 300");
    assert_eq!(text, "differing 0\nzeros differing 0\n");
    folder
        .write("jobs.toml", "[[grid]]\ngame = 'nim'\nsize = 2\nversus = [[1, 0], [1, 1], [0, 1]]");
    folder
        .run("run jobs.toml")
        .says(0, &["differing 1\nfirst (1,1): 0 versus 2\nzeros differing 1"]);
}

#[test]
fn options_for_one_game_are_refused() {
    for (options, phrase) in [
        ("-o a.csv", "makes no table"),
        ("--at 1,1", "--at is about one game"),
        ("--colormap gray -o a.png", "--colormap is about one game"),
    ] {
        Folder::new().run(&format!("grid nim --versus wythoff {options}")).fails(2, phrase);
    }
    Folder::new().run("grid nim --versus A130747").fails(2, "not a game");
    Folder::new().run("grid nim --versus [-1000000,1]").fails(2, "--size");
}
