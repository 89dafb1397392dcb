//! Games whose rules have a negative part or a bound, in every command.

use nimsieve::nimhof::{BeamMeter, Grid, Position, Prediction, SearchDirection, Size, Zeros};
use nimsieve::oeis::game;
use serde_json::json;

use crate::support::{Folder, b_file_terms};

const QUEENS: &str = "[1,0] [1,1] [0,1] [-1,1]";
/// The game of A308201, whose moves raise both piles.
const BOTH_WAYS: &str = "1,0 1,1 0,1 -1,1 1,2<=1 2,1<=1 -1,2<=1 2,-1<=1";
const PHI: f64 = 1.618_033_988_749_895;

/// The values of the queens on a square, as `rows[y][x]`, by the mex over all moves.
fn queens(side: usize) -> Vec<Vec<usize>> {
    let mut rows: Vec<Vec<usize>> = Vec::new();
    for y in 0..side {
        let mut row = Vec::new();
        for x in 0..2 * side - y {
            let mut is_reached = vec![false; 8 * side];
            let above =
                (1..=y).flat_map(|i| [x.checked_sub(i), Some(x), Some(x + i)].map(|x| (x, y - i)));
            above.filter_map(|(x, y)| Some(rows[y][x?])).for_each(|value| is_reached[value] = true);
            row.iter().for_each(|&value: &usize| is_reached[value] = true);
            row.push(is_reached.iter().position(|&reached| !reached).unwrap());
        }
        rows.push(row);
    }
    rows.iter().map(|row| row[..side].to_vec()).collect()
}

#[test]
fn the_published_losing_positions_come_out() {
    // Ho, "Greedy Queens and the Golden Ratio".
    let by_row = Zeros::new(&game("queens").unwrap(), 999_999).unwrap();
    assert_eq!(by_row.direction(), SearchDirection::Rows);
    assert_eq!(by_row.positions().last(), Some((1_618_033, 999_999)));

    // Larsson and Wästlund, "Maharaja Nim".
    let pairs = Zeros::new(&game("Maharaja").unwrap(), 14).unwrap().pairs();
    let published =
        [(0, 0), (1, 3), (2, 6), (4, 5), (7, 10), (8, 13), (9, 16), (11, 19), (12, 18), (14, 23)];
    assert_eq!(Vec::from_iter(pairs.map(|pair| (pair.x, pair.y))), published);

    // The knight game of Winning Ways.
    let knights = game("[1,2]<=1 [2,1]<=1 [-1,2]<=1 [2,-1]<=1").unwrap();
    let grid = Grid::compute(&knights, Size::new(301, 203).unwrap());
    for (x, y) in (0..301).flat_map(|x| (0..203).map(move |y| (x, y))) {
        assert_eq!(grid.get(x, y) == Some(0), x % 4 < 2 && y % 4 < 2, "({x},{y})");
    }
}

#[test]
fn the_beams_have_the_golden_slopes_in_both_directions() {
    for name in ["queens", "maharaja", "1,0 1,1 0,1 1,-1"] {
        let game = game(name).unwrap();
        let mut meter = BeamMeter::new(&game, 100_000);
        Zeros::new(&game, 100_000).unwrap().positions().for_each(|(x, y)| meter.add(x, y));
        let beams = meter.finish();
        let Prediction::Rays(rays) = &beams.prediction else { panic!("{name}: {beams:?}") };
        assert_eq!((beams.beams.len(), beams.idle_rules.len()), (2, game.rules().len() - 3));
        for ((beam, ray), slope) in beams.beams.iter().zip(rays).zip([1.0 / PHI, PHI]) {
            let density = slope / (1.0 + slope);
            assert!((ray.slope - slope).abs() + (ray.density - density).abs() < 1e-9);
            let measured = beam.measured;
            assert!((measured.slope - slope).abs() + (measured.density - density).abs() < 1e-3);
        }
    }
}

#[test]
fn a_search_by_rows_keeps_the_meaning_of_x_and_y() {
    let folder = Folder::new();
    let run = folder.run("zeros queens --to 4 -o z.csv -o z.txt -o z.svg");
    run.says(0, &["by rows"]);
    assert_eq!(folder.text("z.csv"), "x,y\n0,0\n2,1\n4,2\n1,3\n3,4\n");
    assert_eq!(folder.text("z.txt"), "0 0\n1 2\n2 4\n3 1\n4 3\n");
    let results = folder.json("zeros queens --to 4 --pairs", 0);
    assert_eq!(results["by"], "rows");
    assert_eq!(results["pairs"][2], json!({"n": 2, "x": 3, "y": 4}));
    assert_eq!(folder.json("zeros maharaja --to 4", 0)["by"], "columns");
}

#[test]
fn values_past_x_plus_y_are_not_cut_off() {
    let (folder, expected) = (Folder::new(), queens(125));
    let greatest = *expected.iter().flatten().max().unwrap();
    assert!(greatest > 255);
    folder.ok("grid queens --size 125 -o q.npy -o q.csv -o q.png");
    let array = folder.bytes("q.npy");
    let values =
        array[128..].chunks(2).map(|item| usize::from(item[0]) + 256 * usize::from(item[1]));
    assert!(values.eq(expected.concat()));
    assert!(folder.table("q.csv").1.iter().map(|row| &row[1..]).eq(&expected));
    // These pictures are painted before the greatest value is known.
    for colours in ["--colormap plain", "--vmax 100"] {
        let picture = folder.draw(&format!("grid queens --size 125 {colours}"));
        let is_black = picture.pixels().map(|pixel| pixel.0 == [0; 3]);
        assert!(is_black.eq(expected.iter().flatten().map(|&value| value == 0)), "{colours}");
    }
}

#[test]
fn windows_lines_and_positions_are_parts_of_the_grid() {
    let (folder, rows) = (Folder::new(), queens(150));
    for (game, is_transposed) in [(QUEENS, false), ("[1,-1] [1,0] [1,1] [0,1]", true)] {
        let value = |x: usize, y: usize| if is_transposed { rows[x][y] } else { rows[y][x] };
        let terms =
            |view: &str| b_file_terms(&folder.ok(&format!("seq '{game}' {view} --terms 150")));
        assert!(terms("--row 70").into_iter().eq((0..150).map(|n| value(n, 70))));
        assert!(terms("--column 3").into_iter().eq((0..150).map(|n| value(3, n))));
        assert!(terms("--diagonal").into_iter().eq((0..150).map(|n| value(n, n))));
        let window =
            folder.json(&format!("grid '{game}' --window 70..149,5..99 --summary --at 3,140"), 0);
        let sum: usize = (70..150).flat_map(|x| (5..100).map(move |y| value(x, y))).sum();
        assert_eq!(
            (&window["sum"], &window["value"]),
            (&json!(sum.to_string()), &json!(value(3, 140)))
        );
    }
    // From (0,3), the antidiagonal leads to the queen at (2,1), outside the grid up to (0,3).
    let position = Position::new(&game("queens").unwrap(), 0, 3).unwrap();
    let wins = position.winning_moves.iter().map(|win| (win.x, win.y, win.rule.step()));
    assert_eq!(Vec::from_iter(wins), [(0, 0, (0, 1)), (2, 1, (-1, 1))]);
}

#[test]
fn every_output_is_checked_and_a_changed_one_differs() {
    let folder = Folder::new();
    for game in ["queens", "maharaja", BOTH_WAYS, "[1,0]<=3 [0,1]<=3 [-1,1]<=2"] {
        let files = "t.csv t.npy t.txt t.png";
        folder.ok(&format!("grid '{game}' --size 90x70 -o {}", files.replace(' ', " -o ")));
        folder.ok(&format!("grid '{game}' --window 9..80,40..99 -o w.csv -o w.npy"));
        folder.ok(&format!("grid '{game}' --window 9..80,40..99 --transpose -o w.png"));
        folder.ok(&format!("seq '{game}' --terms 3000 -o s.txt"));
        for (name, options) in [("at", "--at 30,17"), ("far", "--at 2,40"), ("json", "--at 9,9")] {
            folder.write(name, folder.ok(&format!("grid '{game}' {options} --json")));
        }
        let all = format!("{files} w.csv w.npy w.png s.txt at far json");
        folder.run(&format!("check {all} --as '{game}'")).says(0, &["agrees"]);
        // A picture and JSON say what they hold.
        folder.run("check t.png w.png json").says(0, &["agrees"]);
        folder.run("check s.txt --as wythoff").fails(2, "give any view");
        for name in ["t.csv", "json"] {
            folder.run(&format!("check {name} --as wythoff")).says(1, &["differs"]);
        }
    }
}

#[test]
fn positions_by_rows_are_checked_in_any_order() {
    let folder = Folder::new();
    folder.ok("zeros queens --to 300 -o z.csv -o z.txt");
    folder.ok("zeros queens --to 300 --pairs -o pairs.csv");
    for (name, options) in [("pairs", "--pairs"), ("json", "--json")] {
        folder.write(name, folder.ok(&format!("zeros queens --to 300 {options}")));
    }
    let rows = queens(100);
    let zero = |x: usize| Some((x, rows.iter().position(|row| row[x] == 0)?));
    let by_column = String::from_iter((0..50).filter_map(zero).map(|(x, y)| format!("{x},{y}\n")));
    folder.write("columns.csv", format!("x,y\n{by_column}"));
    folder.write("bare.csv", &by_column);
    folder.run("check z.txt --as queens").advises("--zeros", "b-file");
    folder.run("check z.txt --as queens --zeros").says(0, &["agrees"]);
    folder.run_as_advised("check bare.csv --as queens").says(0, &["the zeros of A274528"]);
    for name in ["z.csv", "pairs.csv", "pairs", "json", "columns.csv"] {
        let said = folder.ok(&format!("check {name} --as queens"));
        assert!(said.starts_with("agrees") && !said.contains("exchanged"), "{name}: {said}");
    }
    folder.run("check pairs.csv --as queens").says(0, &["with y >= x"]);

    folder.run("check z.csv --as queens").says(0, &["the columns x, y"]);

    folder.write("wrong.csv", folder.text("z.csv").replace("\n8,5\n", "\n9,5\n"));
    folder.run("check wrong.csv --as queens").says(1, &["index 5: found 9, expected 8"]);
    folder.write("lost.csv", folder.text("z.csv").replace("\n8,5\n", "\n"));
    folder.run("check lost.csv --as queens").advises("--sparse", "the position (8,5)");
}

#[cfg(unix)]
#[test]
fn a_recorded_command_and_a_job_file_draw_the_same_picture() {
    let folder = Folder::new();
    for (typed, listed) in [("−1,1", "[[-1,1]]"), ("[2,-1] [1,2] ≤ 3", "[[2,-1],[1,2,3]]")] {
        let picture = folder.draw(&format!("grid '{typed}' --size 70"));
        let command = folder.recorded("drawn.png", "Command").unwrap();
        folder.shell(&command).says(0, &[]);
        assert_eq!(folder.picture("figure.png"), picture);

        let rules = &folder.json(&format!("grid '{typed}' --size 1 --summary"), 0)["rules"];
        assert_eq!(rules.to_string(), listed);
        folder
            .write("j.toml", format!("[[grid]]\ngame = '{listed}'\nsize = 70\noutput = ['j.png']"));
        folder.ok("run j.toml");
        assert_eq!(folder.picture("out/j.png"), picture);
    }
}

#[test]
fn a_refusal_names_the_cause() {
    let folder = Folder::new();
    for (line, phrase) in [
        ("grid '[1,0]<=0'", "bound of 1 or more"),
        ("grid '[1,0]<=200 [0,1]<=57'", "257, past the limit of 256"),
        ("grid '[1,0]<=n'", "no bound for [1,0]"),
        ("grid '[-2,1]<=1 [1,0] [1,-1]<=1'", "[1,-1]<=1 and [-2,1]<=1"),
        ("grid queen", "Queens"),
        ("grid queens --size 1e5", "14,999,950,000 cells"),
        ("gallery nim '[-9000,1]'", "such as --size"),
        ("seq '[-1000000,1]' --terms 100", "limit of 14 "),
        ("seq queens --column 0 --terms 1e6", "past the limit"),
        ("zeros '[1,0]<=3 [0,1]'", "nimsieve grid"),
        (&format!("zeros '{BOTH_WAYS}'"), "neither by columns nor by rows"),
    ] {
        folder.run(line).fails(2, phrase);
    }
}

#[test]
fn the_size_that_a_refusal_suggests_is_admitted() {
    let folder = Folder::new();
    let refusal = folder.run("grid '[-1000000,1]' --summary").err;
    let size = refusal.trim().rsplit(' ').next().unwrap();
    // With this rule alone, T(x,y) = y.
    let side: u64 = size.parse().unwrap();
    let results = folder.json(&format!("grid '[-1000000,1]' --summary --size {size}"), 0);
    assert_eq!(results["sum"], (side * side * (side - 1) / 2).to_string());
    assert!(side > 1);
}

#[test]
fn pairs_that_lost_their_highest_position_are_not_taken_for_bounded_ones() {
    let folder = Folder::new();
    for (game, to, lost_rank) in [("queens", 60, 22), ("maharaja", 13, 7)] {
        folder.ok(&format!("zeros {game} --to {to} --pairs -o pairs.csv"));
        let pairs = folder.text("pairs.csv");
        let kept = pairs.lines().filter(|row| !row.starts_with(&format!("{lost_rank},")));
        folder.write("lost.csv", Vec::from_iter(kept).join("\n"));
        folder.run(&format!("check pairs.csv --as {game}")).says(0, &[]);
        folder.run(&format!("check lost.csv --as {game}")).advises("--sparse", "missing");
    }
}

#[test]
fn a_rule_with_three_numbers_is_never_read_in_silence() {
    let folder = Folder::new();
    let (piles, note) = ("'[[1,0,1],[0,1,1],[1,1,1]]'", "three piles are not covered");
    folder.write("a.txt", "0 0\n1 1\n2 1\n");
    folder.write("jobs.toml", "[[seq]]\nname = [[1, 0, 1], [0, 1, 1], [1, 1, 1]]\nentry = true");
    for line in [
        format!("grid {piles} --size 3 --summary"),
        format!("grid nim --versus {piles} --size 3"),
        format!("seq {piles} --terms 3"),
        format!("gallery nim {piles} --size 3 -o a.png"),
        format!("check a.txt --as {piles}"),
        "run jobs.toml".into(),
    ] {
        folder.run(&line).says(0, &[note, "read as [1,0]<=1 [1,1]<=1 [0,1]<=1"]);
    }
    for refused in [piles, "'[[1,0,0],[0,1,0],[0,0,1]]'", "'(1,0,1) (0,1,1)'", "'1,0,1 0,1,1'"] {
        folder.run(&format!("zeros {refused}")).fails(2, note);
    }
    assert!(folder.json("seq '1,0<=1 0,1' --entry", 0)["notes"].as_array().unwrap().is_empty());
}
