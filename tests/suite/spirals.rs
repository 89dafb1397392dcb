//! Games on a spiral, in every command.

use image::{Rgb, RgbImage, imageops};

use crate::support::{BLACK, Folder, b_file_terms};

const QUEENS: &str = "'queens on spiral'";
const HEX_ROOK: &str = "'A296339 on hex spiral'";
const KNIGHT: &str = "'1,2<=1 2,1<=1 -1,2<=1 2,-1<=1 on spiral'";

/// The middle of the example in A274641, from its top row.
const QUEENS_EXAMPLE: [[usize; 5]; 5] =
    [[2, 4, 5, 0, 1], [0, 1, 3, 2, 5], [4, 2, 0, 1, 3], [1, 3, 4, 5, 0], [5, 0, 1, 3, 4]];
/// The middle of the example in A274820, from its top row.
const HEX_EXAMPLE: [&[usize]; 5] =
    [&[5, 3, 4], &[3, 1, 2, 0], &[4, 2, 0, 1, 3], &[5, 1, 2, 0], &[3, 4, 6]];

/// A colour for each value, of which only that of 0 is black.
fn colour(value: usize) -> [u8; 3] {
    if value == 0 { BLACK } else { [value as u8, (value >> 8) as u8, 200] }
}

/// Centred rows of cells, `scale` pixels a side.
fn drawn(rows: &[impl AsRef<[usize]>], scale: usize, background: [u8; 3]) -> RgbImage {
    let side = (rows.len() * scale) as u32;
    let mut image = RgbImage::from_pixel(side, side, Rgb(background));
    for (y, row) in rows.iter().map(AsRef::as_ref).enumerate() {
        for (x, &value) in row.iter().enumerate() {
            let cell = RgbImage::from_pixel(scale as u32, scale as u32, Rgb(colour(value)));
            let left = x * scale + (rows.len() - row.len()) * scale / 2;
            imageops::replace(&mut image, &cell, left as i64, (y * scale) as i64);
        }
    }
    image
}

/// The figures are from independent programs, written from the definitions.
#[test]
fn the_summaries_are_the_known_ones() {
    for (game, radius, [max, zeros, sum]) in [
        (QUEENS, 20, [64, 29, 44_903u64]),
        (QUEENS, 500, [1571, 705, 659_323_905]),
        (QUEENS, 4000, [12_624, 5637, 338_209_193_528]),
        ("'A308201 on spiral'", 20, [63, 29, 44_513]),
        ("nim on spiral", 20, [63, 41, 43_640]),
        (KNIGHT, 20, [4, 515, 2024]),
        (HEX_ROOK, 20, [51, 25, 29_222]),
        ("'1,0<=1 0,1<=1 -1,1<=1 on hex spiral'", 20, [2, 421, 1260]),
    ] {
        let expected = format!("max {max}\nzeros {zeros}\nsum {sum}\n");
        // The summary beside a picture is taken from the rows.
        for picture in ["", "-o a.png"].into_iter().take(if radius > 500 { 1 } else { 2 }) {
            let line = format!("grid {game} --radius {radius} --summary {picture}");
            assert_eq!(Folder::new().ok(&line), expected, "{line}");
        }
    }
}

#[test]
fn pictures_and_tables_have_the_published_cells() {
    let folder = Folder::new();
    let row = |value| format!("{value},{}\n", colour(value).map(|it| it.to_string()).join(","));
    folder.write("colours.csv", "value,r,g,b\n".to_owned() + &String::from_iter((0..9).map(row)));
    let draw = |game: &str| folder.draw(&format!("grid {game} --radius 2 --colormap colours.csv"));
    assert!(draw(QUEENS) == drawn(&QUEENS_EXAMPLE, 1, BLACK));
    assert!(draw(HEX_ROOK) == drawn(&HEX_EXAMPLE, 2, [255; 3]));

    folder.ok(&format!("grid {QUEENS} --radius 2 -o a.csv -o a.npy -o a.txt"));
    assert!(folder.text("a.csv").starts_with("y,-2,-1,0,1,2\n-2,5,0,1,3,4\n-1,1,3,4,5,0\n"));
    let rising = QUEENS_EXAMPLE.iter().rev().flatten().map(|&value| value as u8);
    assert!(folder.bytes("a.npy").ends_with(&Vec::from_iter(rising)));
    assert!(folder.text("a.txt").starts_with("  2 |   2   4   5   0   1\n"));
    let hexagon = folder.ok(&format!("grid {HEX_ROOK} --radius 2 -o - --format txt"));
    assert!(hexagon.starts_with(" y=2 |       5   3   4\n y=1 |     3   1   2   0\n"));

    assert!(
        folder.ok(&format!("seq {QUEENS} --entry --terms 25")).contains("   5   0   1   3   4\n")
    );
    assert!(folder.ok(&format!("seq {HEX_ROOK} --entry --terms 19")).contains("     3   4   6\n"));
}

#[test]
fn a_position_has_its_moves_to_earlier_zeros() {
    let folder = Folder::new();
    // The zero at (-2,1) comes after (-1,1), and is no move.
    let results = folder.json(&format!("grid {QUEENS} --at -1,1"), 0);
    let moves = serde_json::json!([{"x": 0, "y": 0, "rule": [-1, 1]}]);
    assert_eq!((&results["value"], &results["winning_moves"]), (&1.into(), &moves));
    folder.run(&format!("grid {QUEENS} --at 2,-1")).says(0, &["(2,-1) is a zero"]);
}

#[test]
fn the_cells_of_a_value_are_those_of_the_terms() {
    let folder = Folder::new();
    for (game, value) in [(QUEENS, 0), (QUEENS, 200), (HEX_ROOK, 64), (KNIGHT, 3)] {
        let terms = b_file_terms(&folder.ok(&format!("seq {game} --terms 6e5")));
        let cells = Vec::from_iter((0..terms.len()).filter(|&cell| terms[cell] == value));
        let line = format!("seq {game} --zeros --value {value} --terms {}", cells.len());
        assert!(cells.len() > 100 && b_file_terms(&folder.ok(&line)) == cells, "{line}");
    }
    let line = format!("seq {KNIGHT} --zeros --value 7 -o a.txt");
    folder.run(&line).fails(1, "1,000 rings without the value 7");
}

#[test]
fn a_spiral_is_named_alike_in_job_files_and_recorded_commands() {
    let folder = Folder::new();
    let job =
        "[[grid]]\ngame = '1,0 2,1 0,1 on hex spiral'\nradius = 9\nat = [-3, 2]\nfigure = true";
    folder.write("jobs.toml", format!("{job}\noutput = 'a.png'"));
    folder.ok("run jobs.toml");
    let command = folder.recorded("out/a.png", "Command").unwrap();
    folder.ok(command.strip_prefix("nimsieve ").unwrap());
    assert!(folder.bytes("figure.png") == folder.bytes("out/a.png"), "{command}");
    folder.ok("grid 1,0 2,1 0,1 on hex spiral --radius 3");
    assert!(folder.path("out/nimhof_1-0_2-1_0-1_on_hex_spiral.png").exists());
}

#[test]
fn what_has_no_meaning_on_a_spiral_is_refused() {
    for (line, phrase) in [
        ("zeros 'nim on spiral'", "beams"),
        ("seq 'nim on spiral' --row 1", "runs both ways"),
        ("seq 'nim on spiral' --upper", "runs both ways"),
        ("seq 'nim on spiral' --terms 400040002", "past the limit"),
        ("seq 'nim on spiral' --zeros --terms 1e6", "past the limit"),
        ("seq '1,0<=1 on spiral' --zeros --value 3", "at most 2 moves"),
        ("grid 'nim on spiral' --size 9", "--radius"),
        ("grid 'nim on spiral' --shape right", "drop --shape"),
        ("grid 'nim on spiral' --radius 10001", "10,000"),
        ("grid 'nim on spiral' --at 0,-10001", "10,000"),
        ("grid 'nim on spiral' --window -10001..0,0..1", "10,000"),
        ("grid 'queens on hex'", "'on hex spiral'"),
        ("seq A274641 --period", "drop --period"),
        ("grid 'nim on spiral' --radius 50 -o a.txt", "smaller --radius"),
        ("grid 'nim on spiral' --versus nim", "different cells"),
        ("grid 'nim on hex spiral' -o a.csv", "hexagon"),
        ("grid nim --radius 9", "on spiral"),
        ("gallery 'nim on spiral' 'nim on hex spiral'", "different cells"),
    ] {
        Folder::new().run(line).fails(2, phrase);
    }
}

#[test]
fn check_reads_all_that_we_write_of_a_spiral() {
    let folder = Folder::new();
    for (game, line, names) in [
        (QUEENS, "grid --radius 40", "a.csv a.npy a.txt a.tex a.png"),
        (QUEENS, "grid --radius 9 --transpose --origin top-right", "a.txt a.tex a.png"),
        (QUEENS, "grid --window -30..-9,-4..50", "a.csv a.npy a.txt a.png"),
        (HEX_ROOK, "grid --radius 40", "a.txt a.tex a.png"),
        (HEX_ROOK, "grid --radius 9 --transpose --origin top-left", "a.txt a.tex a.png"),
        (HEX_ROOK, "grid --window -3..2,1..4 --origin top-right", "a.txt a.tex a.png"),
        (HEX_ROOK, "grid --window -9..3,-2..7", "a.png"),
        (HEX_ROOK, "seq", "a.txt a.csv"),
    ] {
        let outputs = String::from_iter(names.split(' ').map(|name| format!(" -o {name}")));
        let results = folder.ok(&format!("{line} {game} {outputs} --json"));
        for name in names.split(' ') {
            let check = |game| folder.run(&format!("check {name} --as {game} --strict"));
            check(game).says(0, &["agrees"]);
            assert_ne!(check("'nim on spiral'").status, Some(0), "{line}: {name}");
            assert_ne!(check("queens").status, Some(0), "{line}: {name}");
        }
        if line != "seq" {
            folder.write("results.json", &results);
            folder.run("check results.json").says(0, &["agrees"]);
            folder.write("results.json", results.replace("\"max\":", "\"max\":1"));
            folder.run("check results.json").says(1, &[".max"]);
        }
    }
    folder.ok(&format!("seq {QUEENS} --zeros --terms 99 -o a.txt"));
    folder.run(&format!("check a.txt --as {QUEENS} --zeros")).says(0, &["99 terms"]);
    folder.write("entry", folder.ok("seq '1,0 3,1 on hex spiral' --entry"));
    folder.run("check entry").says(0, &["on hex spiral"]);
}

#[test]
fn check_reads_the_tables_of_others() {
    let folder = Folder::new();
    let line = |row: &[usize]| Vec::from_iter(row.iter().map(usize::to_string)).join(" ") + "\n";
    let square = String::from_iter(QUEENS_EXAMPLE.iter().map(|row| line(row)));
    let hexagon = String::from_iter(HEX_EXAMPLE.map(line));
    let cells = "x,y,value\n-2,2,2\n-1,2,4\n-2,1,0\n-1,1,1\n";
    for (game, text, (right, wrong), place) in [
        (QUEENS, &square[..], ("5 0 1 3", "5 9 1 3"), "x = -1, y = -2"),
        (HEX_ROOK, &hexagon, ("3 4 6", "3 9 6"), "x = 1, y = -2"),
        (QUEENS, cells, ("-2,1,0", "-2,1,9"), "x = -2, y = 1"),
    ] {
        folder.write("a.txt", text);
        folder.run(&format!("check a.txt --as {game}")).says(0, &["agrees"]);
        folder.write("a.txt", text.replace(right, wrong));
        folder.run(&format!("check a.txt --as {game}")).says(1, &["1 number wrong", place]);
    }
    folder.write("a.txt", "x,y\n0,0\n2,-1\n1,2\n");
    folder.run(&format!("check a.txt --as {QUEENS}")).fails(2, "add a column of values");
}

#[test]
fn check_redraws_the_pictures_of_others() {
    let folder = Folder::new();
    let square = drawn(&QUEENS_EXAMPLE, 3, BLACK);
    for (game, picture) in [
        (QUEENS, imageops::flip_vertical(&square)),
        (QUEENS, imageops::rotate90(&square)),
        // The first 16 cells.
        (QUEENS, imageops::crop_imm(&square, 3, 0, 12, 12).to_image()),
        (HEX_ROOK, drawn(&HEX_EXAMPLE, 2, BLACK)),
        (HEX_ROOK, imageops::flip_vertical(&drawn(&HEX_EXAMPLE, 6, [7; 3]))),
    ] {
        picture.save(folder.path("a.png")).unwrap();
        let verdict = folder.ok(&format!("check a.png --as {game} --save-colormap found.csv"));
        folder.ok(verdict.lines().last().unwrap().strip_prefix("nimsieve ").unwrap());
        assert!(folder.picture("redrawn.png") == picture, "{verdict}");
    }
    let mut picture = folder.draw(&format!("grid {QUEENS} --radius 300"));
    picture.put_pixel(10, 20, Rgb(BLACK));
    picture.save(folder.path("a.png")).unwrap();
    folder.run(&format!("check a.png --as {QUEENS}")).says(1, &["1 of 361,201", "T(-290,280)"]);
}

#[test]
fn an_entry_is_drawn_at_the_radius_of_its_link_picture() {
    let folder = Folder::new();
    for (entry, radius, scale) in
        [("A274641", 500, 1), ("A307282", 500, 1), ("A308896", 511, 1), ("A274820", 200, 2)]
    {
        folder.ok(&format!("grid {entry}"));
        let side = scale * (2 * radius + 1);
        assert_eq!(folder.picture(&format!("out/{entry}.png")).dimensions(), (side, side));
        folder.run(&format!("check out/{entry}.png")).says(0, &[entry]);
        assert!(folder.ok(&format!("list {entry}")).contains(&format!("radius {radius}")));
    }
    assert_eq!(folder.json(&format!("grid {QUEENS} --at 0,0"), 0)["game"], "A274641");
}

#[test]
fn zeros_may_be_red_where_the_link_picture_has_them_so() {
    let folder = Folder::new();
    for (entry, cells, status) in
        [("A308896", "--radius 30", 0), ("A361154", "--size 81", 0), ("A307282", "--radius 30", 1)]
    {
        let mut picture = folder.draw(&format!("grid {entry} {cells} --colormap viridis"));
        picture.pixels_mut().filter(|it| it.0 == BLACK).for_each(|it| it.0 = [255, 0, 0]);
        picture.save(folder.path("a.png")).unwrap();
        folder.run(&format!("check a.png --as {entry}")).says(status, &[]);
        picture.put_pixel(3, 0, Rgb([255, 0, 1]));
        picture.save(folder.path("a.png")).unwrap();
        folder.run(&format!("check a.png --as {entry}")).says(1, &[]);
    }
}
