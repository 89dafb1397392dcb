//! `--shape`: triangles as pictures and tables, and the check of anyone's.

use image::{Rgb, RgbImage, imageops};

use crate::support::{A307296, BLACK, Folder, grundy};

const WHITE: [u8; 3] = [255; 3];
const SHAPES: [&str; 3] = ["corner", "right", "isosceles"];

/// The first antidiagonals of A307296, whose row n has T(n - k, k) at k.
fn triangle(side: usize) -> Vec<Vec<usize>> {
    let rows = grundy(A307296, side, side);
    (0..side).map(|n| (0..=n).map(|k| rows[k][n - k]).collect()).collect()
}

/// A colour for each value, of which only that of 0 is black.
fn colour(value: usize) -> [u8; 3] {
    if value == 0 { BLACK } else { [value as u8, (value >> 8) as u8, 200] }
}

/// A triangle in a shape, drawn cell by cell.
fn drawn(triangle: &[Vec<usize>], shape: &str, scale: usize, background: [u8; 3]) -> RgbImage {
    let side = triangle.len();
    let pixels = (side * scale) as u32;
    let mut image = RgbImage::from_pixel(pixels, pixels, Rgb(background));
    for (n, row) in triangle.iter().enumerate() {
        for (k, &value) in row.iter().enumerate() {
            let (left, top) = match shape {
                "corner" => ((n - k) * scale, k * scale),
                "right" => (k * scale, n * scale),
                _ => (k * scale + (side - 1 - n) * scale / 2, n * scale),
            };
            let cell = RgbImage::from_pixel(scale as u32, scale as u32, Rgb(colour(value)));
            imageops::replace(&mut image, &cell, left as i64, top as i64);
        }
    }
    image
}

fn folder_with_colours() -> Folder {
    let folder = Folder::new();
    let row = |value| format!("{value},{}\n", colour(value).map(|it| it.to_string()).join(","));
    folder.write("colours.csv", "value,r,g,b\n".to_owned() + &String::from_iter((0..600).map(row)));
    folder
}

fn transposed(image: &RgbImage) -> RgbImage {
    imageops::flip_horizontal(&imageops::rotate90(image))
}

#[test]
fn each_cell_stands_in_its_place() {
    let (folder, triangle) = (folder_with_colours(), triangle(150));
    for (shape, natural_scale) in SHAPES.into_iter().zip([1, 1, 2]) {
        let line = format!("grid A307296 --size 150 --shape {shape} --colormap colours.csv");
        let expected = drawn(&triangle, shape, natural_scale, WHITE);
        assert!(folder.draw(&line) == expected, "{shape}");
        let turned = folder.draw(&format!("{line} --origin bottom-right"));
        assert!(turned == imageops::rotate180(&expected), "{shape}");
        for scale in [3, 4] {
            let enlarged = folder.draw(&format!("{line} --scale {scale} --background '#102030'"));
            assert!(enlarged == drawn(&triangle, shape, scale, [16, 32, 48]), "{shape}");
        }
        if shape != "isosceles" {
            assert!(folder.draw(&format!("{line} --transpose")) == transposed(&expected));
        }
    }
}

#[test]
fn a_reduced_shape_keeps_its_zeros_and_its_background() {
    let (folder, triangle) = (Folder::new(), triangle(150));
    for shape in SHAPES {
        let whole = drawn(&triangle, shape, 1, WHITE);
        let reduced = folder.draw(&format!("grid A307296 --size 150 --shape {shape} --fit 40"));
        assert_eq!(reduced.dimensions(), (38, 38));
        for (x, y, pixel) in reduced.enumerate_pixels() {
            let cells = imageops::crop_imm(&whole, 4 * x, 4 * y, 4, 4).to_image();
            assert_eq!(pixel.0 == BLACK, cells.pixels().any(|cell| cell.0 == BLACK), "{shape}");
            assert_eq!(pixel.0 == WHITE, cells.pixels().all(|cell| cell.0 == WHITE), "{shape}");
        }
    }
}

#[test]
fn the_colours_and_the_summary_span_the_shape_and_a_csv_stays_square() {
    let folder = Folder::new();
    let values = triangle(90).concat();
    let (greatest, sum) = (values.iter().max().unwrap(), values.iter().sum::<usize>());
    for shape in SHAPES {
        let line = format!("grid A307296 --size 90 --shape {shape}");
        assert!(folder.draw(&line) == folder.draw(&format!("{line} --vmax {greatest}")));
        for outputs in ["", "-o a.png -o a.csv"] {
            let summary = folder.ok(&format!("{line} --summary {outputs}"));
            assert!(summary.starts_with(&format!("max {greatest}\n")), "{summary}");
            assert!(summary.ends_with(&format!("sum {sum}\n")), "{summary}");
        }
        let rows = folder.table("a.csv").1;
        assert!(rows.iter().map(|row| &row[1..]).eq(&grundy(A307296, 90, 90)));

        folder.write("results.json", folder.ok(&format!("{line} --summary --at 99,3 --json")));
        folder.run("check results.json").says(0, &["agrees"]);
    }
}

/// The values are those of the example in A274650.
#[test]
fn tables_for_reading_have_the_shape() {
    let folder = Folder::new();
    let table = |options: &str, format: &str| {
        folder.ok(&format!("grid A274650 --size 3 --shape {options} -o - --format {format}"))
    };
    for (options, lines) in [
        ("corner", &["y\\x |  0  1  2", "  0 |  0  1  3", "  1 |  2  0", "  2 |  1"][..]),
        ("right", &["n\\k |  0  1  2", "  0 |  0", "  1 |  1  2", "  2 |  3  0  1"]),
        (
            "right --transpose",
            &["k\\n |  0  1  2", "  0 |  0  1  3", "  1 |  *  2  0", "  2 |  *  *  1"],
        ),
        ("isosceles", &["n=0 |       0", "n=1 |     1   2", "n=2 |   3   0   1"]),
    ] {
        let text = table(options, "txt");
        assert_eq!(Vec::from_iter(text.lines().filter(|line| !line.starts_with('-'))), lines);
    }
    assert!(table("right", "tex").contains("0 & 0 \\\\\n1 & 1 & 2 \\\\\n2 & 3 & 0 & 1 \\\\"));
    assert!(table("isosceles", "tex").contains("$n=1$ &  & 1 &  & 2 \\\\"));
}

#[test]
fn options_that_make_no_shape_are_refused() {
    for (options, phrase) in [
        ("--shape right --size 9x8", "one number"),
        ("--shape right --window 0..5,0..5", "drop one"),
        ("--shape right -o a.csv", "drop --shape"),
        ("--shape rigth", "did you mean 'right'"),
        ("--background 808080", "fill the picture"),
        ("--shape right --background grün", "six hex digits"),
        ("--window -1..3,0..3", "negative"),
        ("--at -1,3", "negative"),
    ] {
        Folder::new().run(&format!("grid A307296 {options}")).fails(2, phrase);
    }
}

#[test]
fn check_finds_the_shape_and_redraws_it() {
    let (folder, triangle) = (Folder::new(), triangle(40));
    let reversed: Vec<_> = triangle.iter().map(|row| row.iter().rev().copied().collect()).collect();
    let pictures = [
        drawn(&triangle, "corner", 1, WHITE),
        imageops::rotate90(&drawn(&triangle, "corner", 3, BLACK)),
        drawn(&triangle, "right", 1, colour(5)),
        transposed(&drawn(&triangle, "right", 2, WHITE)),
        drawn(&reversed, "right", 1, [128; 3]),
        drawn(&triangle, "isosceles", 1, WHITE),
        imageops::flip_vertical(&drawn(&triangle, "isosceles", 2, BLACK)),
        imageops::flip_horizontal(&drawn(&triangle, "isosceles", 5, [9; 3])),
    ];
    for picture in pictures {
        picture.save(folder.path("a307296.png")).unwrap();
        let verdict = folder.ok("check a307296.png --save-colormap found.csv");
        assert!(verdict.contains("820 cells") && verdict.contains("pixel for pixel:"), "{verdict}");
        folder.ok(verdict.lines().last().unwrap().strip_prefix("nimsieve ").unwrap());
        assert!(folder.picture("redrawn.png") == picture, "{verdict}");
        folder.ok("check redrawn.png");
    }
    transposed(&drawn(&triangle, "isosceles", 2, WHITE)).save(folder.path("a307296.png")).unwrap();
    folder.run("check a307296.png").says(0, &["isosceles", "rows and columns exchanged"]);
}

#[test]
fn check_finds_a_wrong_cell_or_a_stray_pixel_in_a_shape() {
    let folder = Folder::new();
    let mut wrong = triangle(300);
    let right = wrong.clone();
    wrong[290][7] += 1;
    for shape in SHAPES {
        drawn(&wrong, shape, 2, WHITE).save(folder.path("a307296.png")).unwrap();
        folder.run("check a307296.png").says(1, &["in at least 1 of 45,150 cells", "T(283,7)"]);

        let mut picture = drawn(&right, shape, 2, WHITE);
        picture.put_pixel(599, 100, Rgb([1, 2, 3]));
        picture.save(folder.path("a307296.png")).unwrap();
        folder.run("check a307296.png").says(1, &["1 pixel, first #010203 at pixel (599, 100)"]);
    }
}

#[test]
fn an_entry_is_drawn_as_its_link_picture_unless_it_is_given_cells() {
    let folder = Folder::new();
    for (entry, shape, side) in
        [("A308201", "corner", 1000), ("A274650", "right", 1000), ("A296339", "right", 512)]
    {
        let linked = folder.draw(&format!("grid {entry}"));
        let command = format!("nimsieve grid {entry} --size {side}x{side} --shape {shape}");
        assert_eq!(folder.recorded("drawn.png", "Command"), Some(command + " -o figure.png"));
        let white = linked.pixels().filter(|pixel| pixel.0 == WHITE).count();
        assert_eq!(white, side * (side - 1) / 2);
        assert!(folder.ok(&format!("list {entry}")).contains(&format!("{shape} {side}")));
        let square = folder.draw(&format!("grid {entry} --size {side}"));
        assert!(square.pixels().all(|pixel| pixel.0 != WHITE));
    }
    // An independent program found these two greatest values.
    folder.run("grid A308201 --summary -o a.png").says(0, &["max 1295", "link picture"]);
    folder.run("grid A308201 --summary").says(0, &["max 2116"]);
}

#[test]
fn a_triangle_has_its_rows_as_an_example() {
    let folder = Folder::new();
    let example = "Triangle T(n,k) begins:\n   0;\n   1,  2;\n   3,  0,  1;\n";
    assert!(folder.ok("seq A274650 --entry").contains(example));
    assert!(
        folder.ok("seq A274651 --entry").contains("begins:\n   1;\n   2,  3;\n   4,  1,  2;\n")
    );
    assert!(folder.ok("seq A317205 --entry").contains("begin:\n   0;\n   1,  2;\n   2,  0,  1;\n"));
}

#[test]
fn check_reads_the_table_of_every_shape() {
    let folder = Folder::new();
    let turns = ["", "--transpose", "--origin bottom-left", "--origin bottom-right"];
    for (shape, turn) in SHAPES.into_iter().flat_map(|shape| turns.map(|turn| (shape, turn))) {
        let grid = format!("grid A307296 --size 12 --shape {shape} {turn} -o a.txt -o a.tex");
        if (shape, turn) == ("isosceles", "--origin bottom-right") {
            folder.run(&grid).fails(2, "choose top-left or bottom-left");
            continue;
        }
        folder.ok(&grid);
        for name in ["a.txt", "a.tex"] {
            folder.run(&format!("check {name} --as A307296")).says(0, &["78 values"]);
        }
    }
}

#[test]
fn a_shape_that_lost_the_last_cell_of_a_row_differs() {
    let folder = Folder::new();
    for (game, cells, row) in [
        ("wythoff", "--size 7 --shape corner", "  3 |"),
        ("wythoff", "--size 7 --shape right", "  4 |"),
        ("A274820", "--radius 3", " y=0 |"),
        ("A274820", "--radius 3", "y=-1 |"),
    ] {
        let table = folder.ok(&format!("grid {game} {cells} -o - --format txt"));
        let line = table.lines().find(|line| line.starts_with(row)).unwrap();
        folder.write("a.txt", table.replace(line, line.rsplit_once(' ').unwrap().0));
        folder.run(&format!("check a.txt --as {game}")).says(1, &["is missing"]);
    }
}

/// The labels n and k are also those of an array, whose first antidiagonals the OEIS often prints.
#[test]
fn shrinking_rows_are_no_triangle() {
    let folder = Folder::new();
    for corner in ["n\\k", "k\\n"] {
        folder.write("a.txt", format!("{corner} 0 1 2 3\n0 0 1 2 3\n1 1 2 0\n2 2 0\n3 3\n"));
        folder.run("check a.txt --as wythoff").says(0, &["10 values", "a grid"]);
    }
}

/// The rows are those of the example in A274650.
#[test]
fn an_entry_that_is_a_triangle_is_read_as_one() {
    let folder = Folder::new();
    let rows = "0;\n1, 2;\n3, 0, 1;\n2, 4, 3, 5;\n5, 1, 0, 2, 3;\n";
    folder.write("A274650.txt", rows);
    folder.run("check A274650.txt").says(0, &["15 values", "a triangle"]);
    folder.write("A274650.txt", rows.replace("5, 1", "5, 3"));
    folder.run("check A274650.txt").says(1, &["x = 3, y = 1: found 3, expected 1"]);
    folder.write("A274650.txt", rows.replace("0, 1;", "0, 1, 7;"));
    folder.run("check A274650.txt").fails(2, "line 3 has a cell outside");
    // The lower half of the array, as the entry's example gives it when read by columns.
    folder.write("A274650.txt", "0;\n2, 0;\n1, 3, 0;\n");
    folder.run_as_advised("check A274650.txt").says(0, &["6 values", "a row for each y"]);
}
