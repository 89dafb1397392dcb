//! `nimsieve board`, against the rules of the game and the published boards.

use serde_json::json;

use crate::support::{BLACK, Folder};

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

#[test]
fn the_board_of_34_shows_the_rounding_chain() {
    let printed = Folder::new().ok("board 34");
    let lines: Vec<_> = printed.lines().collect();
    assert_eq!(words(lines[2]).join(" "), "stones 0 1 1 2 0 2 4 6 8 10");
    assert_eq!((words(lines[3]), lines[3].len()), (vec!["sow", "10"], lines[1].len()));
    assert_eq!(words(lines[4]).join(" "), "and beyond 34 34 33 32 30 30 28 24 18 10");
    assert!(printed.contains("f(10) = 34"));
    assert!(!Folder::new().ok("board 35").contains("f("));
}

#[test]
fn a_game_follows_the_rules_until_the_board_is_empty() {
    let printed = Folder::new().ok("board 250 --play");
    let rows: Vec<Vec<usize>> = printed
        .lines()
        .skip(1)
        .map(|line| words(line).iter().map(|word| word.parse().unwrap_or(0)).collect())
        .collect();
    let mut holes = rows[0][2..].to_vec();
    assert_eq!((rows.len(), holes.iter().sum::<usize>()), (251, 250));
    for (row, stones) in rows.iter().zip((0..=250).rev()) {
        let mut shown = row[2..].to_vec();
        shown.resize(holes.len(), 0);
        assert_eq!((row[0], &shown), (stones, &holes));
        if let Some(sown) = row[1].checked_sub(1) {
            assert_eq!(std::mem::take(&mut holes[sown]), row[1]);
            holes[..sown].iter_mut().for_each(|stones| *stones += 1);
        }
    }
    assert!(holes.iter().all(|&stones| stones == 0));
}

#[test]
fn boards_come_as_csv_as_json_and_from_a_job_file() {
    let folder = Folder::new();
    let table =
        "stones,sow,hole1,hole2,hole3\n0,,0,0,0\n1,1,1,0,0\n2,2,0,2,0\n3,1,1,2,0\n4,3,0,1,3\n";
    assert_eq!(folder.ok("board 0..4 -o -"), table);
    folder.write(
        "jobs.toml",
        "[[board]]\nstones = '0..4'\noutput = 'b.csv'\n[[board]]\nstones = 1\nplay = true",
    );
    let played =
        json!([{"stones": 1, "holes": [1], "sow": 1}, {"stones": 0, "holes": [0], "sow": null}]);
    assert_eq!(folder.json("run jobs.toml", 0)["jobs"][1]["boards"], played);
    assert_eq!(folder.text("out/b.csv"), table);
}

#[test]
fn a_drawn_board_has_its_stones() {
    let svg = |stones: &str| Folder::new().ok(&format!("board {stones} -o - --format svg"));
    let circles = |svg: &str, colour: &str| -> usize {
        let start = format!("<g fill=\"{colour}\">");
        svg.split(&start)
            .skip(1)
            .map(|group| group.split_once("</g>").unwrap().0.matches("<circle").count())
            .sum()
    };
    let (stone, ring) = ("#263e68", "#d55e00");
    assert_eq!([stone, ring].map(|colour| circles(&svg("34"), colour)), [34, 1]);
    assert_eq!([stone, ring].map(|colour| circles(&svg("0"), colour)), [0, 0]);
    // The 14 stones in the last hole of f(14) = 60 are a number.
    assert_eq!((circles(&svg("60"), stone), svg("60").matches(">14<").count()), (46, 2));
    Folder::new().run("board 1e12 -o large.png").says(0, &["1,772,452 holes", "are drawn"]);
}

#[test]
fn many_boards_are_a_heatmap_with_black_zeros() {
    let folder = Folder::new();
    let svg = folder.ok("board 0..4 -o - --format svg");
    let in_cells = svg
        .rsplit_once("<image")
        .unwrap()
        .1
        .lines()
        .filter_map(|line| line.strip_suffix("</text>")?.rsplit_once('>'));
    assert!(in_cells.map(|(_, number)| number).eq("0 1 0 2 1 2 0 1 3".split(' ')));
    // Of their 15 cells, 3 are zeros and one has 3 stones.
    let picture = folder.draw("board 0..4");
    // Text is black too, but has no stroke this wide.
    let area = |colour: [u8; 3]| {
        picture
            .as_chunks::<3>()
            .0
            .windows(40)
            .filter(|run| run.iter().all(|pixel| *pixel == colour))
            .count() as f64
    };
    let [zeros, threes] = [area(BLACK), area([253, 231, 37])];
    assert!(zeros > 20_000.0 && (2.5..3.7).contains(&(zeros / threes)), "{zeros} {threes}");
}

#[test]
fn a_range_of_one_board_is_played_down_to_itself() {
    let folder = Folder::new();
    assert_eq!(folder.ok("board 5..5 --play -o -"), "stones,sow,hole1,hole2,hole3\n5,1,1,1,3\n");
    assert_eq!(folder.ok("board 5 --play -o -").lines().count(), 7);
}
