//! `nimsieve check` on pictures drawn here, with other colours and another encoder than ours.

use std::sync::LazyLock;

use image::imageops::{FilterType, flip_horizontal, flip_vertical, resize, rotate90, rotate180};
use image::{DynamicImage, GrayImage, ImageBuffer, Luma, Rgb, RgbImage};

use crate::support::{A307296, BLACK, Folder, Run, grundy};

const WIDTH: u32 = 120;
const HEIGHT: u32 = 90;
static ROWS: LazyLock<Vec<Vec<usize>>> =
    LazyLock::new(|| grundy(A307296, WIDTH as usize, HEIGHT as usize));

fn value(x: u32, y: u32) -> usize {
    ROWS[y as usize][x as usize]
}

fn painted(colour: impl Fn(usize) -> [u8; 3]) -> RgbImage {
    RgbImage::from_fn(WIDTH, HEIGHT, |x, y| {
        Rgb(if value(x, y) == 0 { BLACK } else { colour(value(x, y)) })
    })
}

/// A hue that turns by the golden angle from each value to the next.
fn golden(value: usize) -> [u8; 3] {
    [0.0, 2.1, 4.2].map(|phase| (140.0 + 110.0 * (value as f64 * 2.399_963 + phase).cos()) as u8)
}

fn check(folder: &Folder, picture: impl Into<DynamicImage>, options: &str) -> Run {
    picture.into().save(folder.path("a307296.png")).unwrap();
    folder.run(&format!("check a307296.png {options}"))
}

#[test]
fn any_orientation_is_found_and_redrawn_pixel_for_pixel() {
    let folder = Folder::new();
    let plain = painted(golden);
    for (base, layout) in
        [(flip_horizontal(&rotate90(&plain)), ", transposed"), (plain, "not transposed")]
    {
        for (picture, origin) in [
            (flip_vertical(&base), "bottom-left"),
            (flip_horizontal(&base), "top-right"),
            (rotate180(&base), "bottom-right"),
            (
                resize(&base, 3 * base.width(), 3 * base.height(), FilterType::Nearest),
                "enlarged 3 times",
            ),
            (base, "top-left"),
        ] {
            let run = check(&folder, picture.clone(), "--save-colormap 'my colours.csv'");
            run.says(0, &["agrees with A307296: 10,800 cells", "120 x 90 cells", origin, layout]);
            let says_exchanged = run.out.lines().next().unwrap().ends_with("x and y are exchanged");
            assert_eq!(says_exchanged, layout == ", transposed");
            folder.ok(run.out.lines().find_map(|line| line.strip_prefix("nimsieve ")).unwrap());
            assert!(folder.picture("redrawn.png") == picture, "{origin} {layout}");
        }
    }
}

/// A PNG of 8-bit palette indices, in Adam7 order. No encoder that we have writes one.
fn indexed_and_interlaced() -> Vec<u8> {
    let mut data = Vec::new();
    for (left, top, across, down) in [
        (0, 0, 8, 8),
        (4, 0, 8, 8),
        (0, 4, 4, 8),
        (2, 0, 4, 4),
        (0, 2, 2, 4),
        (1, 0, 2, 2),
        (0, 1, 1, 2),
    ] {
        for y in (top..HEIGHT).step_by(down) {
            data.push(0);
            data.extend((left..WIDTH).step_by(across).map(|x| value(x, y) as u8));
        }
    }
    let mut info = png::Info::with_size(WIDTH, HEIGHT);
    (info.color_type, info.interlaced) = (png::ColorType::Indexed, true);
    info.palette = Some([BLACK].into_iter().chain((1..256).map(golden)).flatten().collect());
    let mut file = Vec::new();
    let mut room = vec![0; 2 * data.len()];
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    let (compressed, _) = zlib_rs::compress_slice(&mut room, &data, Default::default());
    writer.write_chunk(png::chunk::IDAT, compressed).unwrap();
    writer.finish().unwrap();
    file
}

#[test]
fn every_kind_of_png_is_read() {
    let folder = Folder::new();
    let colour = DynamicImage::from(painted(golden));
    let gray = GrayImage::from_fn(WIDTH, HEIGHT, |x, y| Luma([value(x, y) as u8]));
    // In 8 bits, all of this one would be black.
    let deep = ImageBuffer::from_fn(WIDTH, HEIGHT, |x, y| Luma([value(x, y) as u16]));
    let with_alpha = DynamicImage::from(gray.clone()).to_luma_alpha8();
    let kinds: [DynamicImage; 5] = [
        colour.to_rgba8().into(),
        colour.to_rgb16().into(),
        gray.into(),
        deep.into(),
        with_alpha.into(),
    ];
    for picture in kinds {
        check(&folder, picture, "").says(0, &["agrees"]);
    }
    folder.write("theirs.png", indexed_and_interlaced());
    folder.run("check theirs.png --as '1,0 1,1 3,2 0,1'").says(0, &["agrees"]);
}

#[test]
fn wrong_cells_are_counted_named_and_marked() {
    let folder = Folder::new();
    let mut picture = painted(golden);
    // The first of all cells with the value 1, and a zero.
    picture.put_pixel(1, 0, Rgb(golden(2)));
    picture.put_pixel(3, 5, Rgb([0, 0, 1]));
    let run = check(&folder, picture.clone(), "--diff diff.png --save-colormap c.csv");
    run.says(1, &["in at least 2 of 10,800 cells", "T(1,0) = 1", "T(3,5) = 0"]);
    let diff = folder.picture("diff.png");
    let marked = diff.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [255, 0, 0]);
    assert!(marked.map(|(x, y, _)| (x, y)).eq([(1, 0), (3, 5)]));
    assert!(folder.names("").iter().eq(["a307296.png", "diff.png"]));

    let mut enlarged = resize(&painted(golden), 2 * WIDTH, 2 * HEIGHT, FilterType::Nearest);
    enlarged.put_pixel(101, 101, Rgb(BLACK));
    check(&folder, enlarged, "").says(1, &["in at least 1 of 10,800 cells", "T(50,50)"]);
    check(&folder, painted(golden), "--as wythoff").fails(2, "not a bare heatmap");
    let mut framed = RgbImage::from_pixel(2 * WIDTH, 2 * HEIGHT, Rgb([255; 3]));
    image::imageops::overlay(&mut framed, &painted(golden), 50, 30);
    check(&folder, framed, "").fails(2, "not a bare heatmap");
    check(&folder, picture, "--diff ./a307296.png").fails(2, "overwrite");
}

#[test]
fn pictures_that_show_too_little_do_not_pass() {
    let folder = Folder::new();
    check(&folder, RgbImage::new(WIDTH, HEIGHT), "").says(1, &["blank"]);
    check(&folder, RgbImage::new(1, 1), "").says(1, &["blank"]);
    check(&folder, painted(|_| [255; 3]), "").says(1, &["only the zeros"]);
    check(&folder, painted(|value| golden(value % 2)), "").says(1, &["hardly tell"]);
}

#[test]
fn each_threshold_has_a_picture_on_either_side() {
    let folder = Folder::new();
    // The colours: at least 8, and none for over nine tenths of the values.
    check(&folder, painted(|value| golden(value % 8)), "").says(0, &["8 colours"]);
    check(&folder, painted(|value| golden(value % 7)), "").says(1, &["hardly tell"]);
    let values = ROWS.iter().flatten().max().unwrap();
    let own_up_to = |last: usize| painted(|value| golden(if value <= last { value } else { 0 }));
    check(&folder, own_up_to(values / 10 + 1), "").says(0, &["agrees"]);
    check(&folder, own_up_to(values / 10 - 1), "").says(1, &["hardly tell"]);

    // A fifth of the cells may differ, or three of a tiny picture.
    let with_black = |mut picture: RgbImage, cells: usize, step: usize| {
        let coloured = picture.pixels_mut().filter(|pixel| pixel.0 != BLACK);
        coloured.step_by(step).take(cells).for_each(|pixel| pixel.0 = BLACK);
        picture
    };
    check(&folder, with_black(painted(golden), 2000, 5), "").says(1, &["differs"]);
    check(&folder, with_black(painted(golden), 2600, 4), "").fails(2, "no orientation");
    let tiny = image::imageops::crop_imm(&painted(golden), 0, 0, 10, 1).to_image();
    check(&folder, with_black(tiny.clone(), 3, 1), "").says(1, &["in at least 3 of 10 cells"]);
    check(&folder, with_black(tiny, 4, 1), "").fails(2, "no orientation");

    // A tenth of the changes of colour may lie inside the cells of an enlargement.
    // Two stray pixels make four such changes, and the edges of the cells have about 43,000.
    let with_strays = |cells: usize| {
        let mut enlarged = resize(&painted(golden), 2 * WIDTH, 2 * HEIGHT, FilterType::Nearest);
        for cell in (0..WIDTH * HEIGHT).step_by(7).take(cells) {
            let (x, y) = (2 * (cell % WIDTH), 2 * (cell / WIDTH));
            enlarged.put_pixel(x, y, Rgb([9; 3]));
            enlarged.put_pixel(x + 1, y + 1, Rgb([9; 3]));
        }
        enlarged
    };
    check(&folder, with_strays(1100), "").says(1, &["enlarged 2 times"]);
    check(&folder, with_strays(1300), "").fails(2, "no orientation");
}

#[test]
fn copies_need_the_original() {
    let folder = Folder::new();
    check(&folder, resize(&painted(golden), 157, 118, FilterType::Triangle), "")
        .fails(2, "needs the original");
    let whole = folder.bytes("a307296.png");
    folder.write("a307296.png", &whole[..whole.len() / 2]);
    folder.run("check a307296.png").fails(2, "damaged");
    folder.write("a307296.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF\0");
    folder.run("check a307296.jpg").fails(2, "JPEG");

    let mut huge = Vec::new();
    drop(png::Encoder::new(&mut huge, 16_385, 16_384).write_header());
    folder.write("a307296.png", huge);
    folder.run("check a307296.png").fails(2, "2^28");
}

#[test]
fn our_own_pictures_name_themselves() {
    let folder = Folder::new();
    folder.ok("grid '1,0 2,5 0,2' --window 30..99,10..59 --transpose --scale 2 --colormap viridis -o mine.png");
    folder.run("check mine.png").says(0, &["agrees with [1,0] [2,5] [0,2]: 3,500 cells"]);
    folder.ok("grid nim --size 50 -o a307296.png");
    folder.run("check a307296.png").fails(2, "--as");
    folder.ok("grid nim --size 50 --figure -o figure.png");
    folder.run("check figure.png").fails(2, "bare heatmap");
}

/// The pixels of a copy by `--diff` that are marked.
fn marked(folder: &Folder) -> usize {
    folder.picture("diff.png").pixels().filter(|pixel| pixel.0 == [255, 0, 0]).count()
}

#[test]
fn recorded_colours_give_the_exact_count() {
    let folder = Folder::new();
    let wythoff = [(1, 0), (1, 1), (0, 1)];
    for (side, more) in [(12, [(3, 4), (4, 3)]), (70, [(45, 46), (46, 45)])] {
        let [drawn, due] = [&[&wythoff[..], &more].concat(), &wythoff[..]]
            .map(|rules| grundy(rules, side, side).concat());
        let differing = drawn.iter().zip(&due).filter(|(drawn, due)| drawn != due).count();
        let [(a, b), (c, d)] = more;
        folder.ok(&format!("grid '1,0 1,1 0,1 {a},{b} {c},{d}' --size {side} -o ours.png"));
        let run = folder.run("check ours.png --as wythoff --diff diff.png");
        run.says(1, &[&format!("differs from A004481 in {differing} of")]);
        assert_eq!(marked(&folder), differing);

        folder.picture("ours.png").save(folder.path("theirs.png")).unwrap();
        let verdict = folder.json("check theirs.png --as wythoff --diff diff.png", 1);
        assert!(verdict["may_be_more_wrong"] == true && marked(&folder) <= differing);
        assert!(verdict["lines"].to_string().matches("at least").count() == 2, "{verdict}");
    }
}

#[test]
fn a_wrong_cell_with_a_value_of_its_own_is_found_by_the_recorded_colours() {
    let folder = Folder::new();
    let mut picture = folder.draw("grid A307296 --size 120x90");
    let greatest = ROWS.iter().flatten().max().unwrap();
    let is_greatest = |(x, y, _): &(u32, u32, &mut Rgb<u8>)| value(*x, *y) == *greatest;
    picture
        .enumerate_pixels_mut()
        .filter(is_greatest)
        .for_each(|(_, _, pixel)| pixel.0 = [9, 9, 9]);
    let save_with_command = |picture: &RgbImage| {
        let file = std::fs::File::create(folder.path("edited.png")).unwrap();
        let mut encoder = png::Encoder::new(file, WIDTH, HEIGHT);
        encoder.set_color(png::ColorType::Rgb);
        encoder
            .add_itxt_chunk("Command".into(), folder.recorded("drawn.png", "Command").unwrap())
            .unwrap();
        encoder.write_header().unwrap().write_image_data(picture).unwrap();
    };
    save_with_command(&picture);
    let cells = ROWS.iter().flatten().filter(|&value| value == greatest).count();
    folder.run("check edited.png").says(1, &[&format!("in {cells} of 10,800 cells")]);
    save_with_command(&painted(golden));
    folder.run("check edited.png").says(0, &["exactly the zeros black"]);
}
