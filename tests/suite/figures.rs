//! The options of pictures, pixel by pixel where that is possible.

use std::collections::HashSet;

use image::imageops::{crop_imm, flip_horizontal, flip_vertical, rotate90};
use palette::{FromColor, Oklab, Oklch, Srgb};

use crate::support::{A307296, BLACK, Folder, grundy};

#[test]
fn pictures_are_turned_cropped_and_enlarged() {
    let folder = Folder::new();
    // Large enough that turning it upside down takes a scratch file.
    let draw = |options: &str| folder.draw(&format!("grid A307296 --size 1500x1100 {options}"));
    let plain = draw("");
    assert!(draw("--origin bottom-left") == flip_vertical(&plain));
    assert!(draw("--origin top-right") == flip_horizontal(&plain));
    assert!(draw("--transpose") == flip_horizontal(&rotate90(&plain)));
    assert!(draw("--transpose -o also.csv --origin top-right") == rotate90(&plain));

    let part = draw("--vmax 3000 --window 40..99,1000..1020 --scale 3");
    let whole = draw("--vmax 3000");
    let cells = crop_imm(&whole, 40, 1000, 60, 21).to_image();
    assert_eq!(part.dimensions(), (180, 63));
    assert!(part.enumerate_pixels().all(|(x, y, pixel)| pixel == cells.get_pixel(x / 3, y / 3)));
    assert!(folder.names("").iter().eq(["also.csv", "drawn.png"]));
}

#[test]
fn two_passes_draw_what_one_does() {
    let folder = Folder::new();
    // Nim's greatest value is known, and this grid is too large to be kept between passes.
    assert!(
        folder.draw("grid nim --size 8192x2100")
            == folder.draw("grid nim --size 8192x2100 --vmax 8191")
    );
    folder
        .run("grid nim --size 4 --vmax 2 -o n.png -q")
        .says(0, &["note: 4 cells above --vmax", "greatest value is 3"]);
}

#[test]
fn a_reduction_averages_light_and_keeps_the_zeros() {
    let folder = Folder::new();
    let (full, small) = (
        folder.draw("grid A307296 --size 203x101"),
        folder.draw("grid A307296 --size 203x101 --fit 60"),
    );
    assert_eq!(small.dimensions(), (51, 26));
    for (x, y, pixel) in small.enumerate_pixels() {
        let block = crop_imm(&full, 4 * x, 4 * y, 4, 4).to_image();
        assert_eq!(pixel.0 == BLACK, block.pixels().any(|cell| cell.0 == BLACK));
        for channel in (0..3).filter(|_| pixel.0 != BLACK) {
            let linear = |v: f64| {
                if v <= 0.04045 { v / 12.92 } else { ((v + 0.055) / 1.055).powf(2.4) }
            };
            let light = block.pixels().map(|cell| linear(f64::from(cell[channel]) / 255.0));
            let mean = light.sum::<f64>() / block.pixels().len() as f64;
            let [low, high] =
                [-1.0, 1.0].map(|step| linear((f64::from(pixel[channel]) + step) / 255.0));
            assert!(low < mean && mean < high, "at ({x}, {y})");
        }
    }
}

fn oklab(rgb: [u8; 3]) -> Oklab {
    Oklab::from_color(Srgb::from(rgb).into_format::<f32>())
}

#[test]
fn only_zero_is_near_black_in_any_colour_map() {
    let folder = Folder::new();
    for name in ["hue", "oklch", "viridis", "magma", "gray"] {
        // Along Nim's first row, T(x,0) = x.
        let row = folder.draw(&format!("grid nim --size 1000x1 --colormap {name}"));
        let colours: Vec<_> = row.pixels().map(|pixel| pixel.0).collect();
        assert!(
            colours[0] == BLACK && colours[1..].iter().all(|&rgb| oklab(rgb).l > 0.38),
            "{name}"
        );
        assert!(colours.iter().collect::<HashSet<_>>().len() > 150, "{name}");
        if name == "oklch" {
            let is_even = |colour: Oklch| {
                (colour.l - 0.75).abs() < 0.004 && (colour.chroma - 0.127).abs() < 0.004
            };
            assert!(colours[1..].iter().all(|&rgb| is_even(Oklch::from_color(oklab(rgb)))));
        }
    }
}

#[test]
fn a_colour_map_file_gives_each_value_its_colour() {
    let folder = Folder::new();
    folder.write("map.csv", "value,r,g,b\n0,9,9,9\n1,1,2,3\n");
    assert_eq!(
        folder.draw("grid nim --size 2 --colormap map.csv").into_raw(),
        [9, 9, 9, 1, 2, 3, 1, 2, 3, 9, 9, 9]
    );
    folder
        .run("grid nim --size 3 --colormap map.csv -o short.png")
        .fails(2, "no row for the value 2");
    for (rows, phrase) in [
        ("0,0,0,256", "line 2: b"),
        ("0,0.5,0,0", "line 2: r"),
        ("0,0,0,0\n0,1,1,1", "line 3"),
        ("", "no colours"),
    ] {
        folder.write("map.csv", format!("value,r,g,b\n{rows}"));
        folder.run("grid nim --colormap map.csv -o short.png").fails(2, phrase);
    }
    assert!(folder.names("").iter().eq(["drawn.png", "map.csv"]));
}

#[test]
fn highlighted_values_are_dark_and_the_rest_pale() {
    let picture = Folder::new().draw("grid A307296 --size 90 --highlight 0,5,17");
    for (pixel, value) in picture.pixels().zip(grundy(A307296, 90, 90).concat()) {
        let lightness = oklab(pixel.0).l;
        assert!(if [0, 5, 17].contains(&value) { lightness < 0.66 } else { lightness > 0.84 });
    }
}

#[test]
fn numbers_are_the_values_in_a_contrasting_ink() {
    let folder = Folder::new();
    folder.ok("grid A307296 --size 9x7 --numbers -o n.svg");
    let svg = folder.text("n.svg");
    let texts: Vec<_> =
        svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit_once('>')).collect();
    assert!(
        texts
            .iter()
            .map(|text| text.1.parse::<usize>().unwrap())
            .eq(grundy(A307296, 9, 7).concat())
    );
    assert!(texts.iter().filter(|text| text.1 == "0").all(|text| text.0.contains("#ffffff")));
}

const PICTURES: &[&str] = &[
    "grid '1,0 5,3' --size 30x20 --colormap magma --vmax 40 --origin bottom-left --transpose --scale 2 --figure",
    "grid A307296 --window 3..12,5..9 --numbers --highlight 0,3 --figure --title '-it'\\''s <π> & \"Ж\"'",
    "grid nim --size 1 --figure",
    "grid queens --size 4 --at 0,3 --figure",
    "pi --terms 300 --records",
    "pi --sieve flavius --terms 300",
    "seq A000960 --terms 40 --passes 5",
    "grid queens --versus '1,0 5,3' --size 40x30 --transpose --figure",
    "grid wythoff --size 9000x3 --fit 500 --figure",
    "seq A130747 --terms 2",
    "seq '1,0 0,1 2,5' --column 3 --terms 50",
    "zeros wythoff --value 2 --to 50",
    "seq A130747 --terms 30 --passes 4 --width 3.3in --dpi 150",
    "gallery nim '1,0 2,5' --size 40 --vmin 3 --columns 1 --width 85mm --font-size 7.5",
    "pi --terms 99 --panel residual --ylim -0.5..1e0 --width 240pt --height 2in",
    "seq A130747 --terms 30000 --size 3000x300",
    "seq A002491 --from 1e9 --terms 3 --title ''",
    "seq '1,0 2,5' --terms 1 --size 400x2000",
    "seq maharaja --upper --value 2 --terms 50",
    "pi --terms 1",
    "pi --terms 5000 --to 1e6 --residual --size 400x300",
    "zeros nim --to 1",
    "zeros A307298 --to 20000 --size 900x600 --title Beams",
    "gallery",
    "board 34 --size 800x600",
    "zeros nim --to 1 --panel swing",
    "zeros queens --to 999 --pairs --panel plane,distance",
    "pi --terms 101 --panel histogram --xlim -1..1",
    "zeros wythoff --to 999 --xlim 10..5e2 --label 'b=-it is' --label rules= --width 9cm",
    "gallery nim wythoff --size 9 --colormap plain --highlight 1 --label value=G --label a=Nim",
    "board 12 --play --colormap gray --width 8.4cm",
    "board 1e9..1000000002",
];

#[test]
fn every_picture_records_the_command_that_makes_it_again() {
    for line in PICTURES {
        let folder = Folder::new();
        folder.ok(&format!("{line} -o first.png -o first.svg --threads 3"));
        let in_png = folder.recorded("first.png", "Command").unwrap();
        let svg = folder.text("first.svg");
        let in_svg =
            svg.split_once("<metadata id=\"Command\">").unwrap().1.split('<').next().unwrap();
        let in_svg = in_svg.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
        for (command, extension) in [(in_png, "png"), (in_svg, "svg")] {
            assert!(!command.contains("first") && !command.contains("threads"), "{command}");
            folder.ok(command.strip_prefix("nimsieve ").unwrap());
            assert!(
                folder.bytes(&format!("figure.{extension}"))
                    == folder.bytes(&format!("first.{extension}")),
                "{command}"
            );
        }
    }
}

#[test]
fn a_figure_has_ink_but_none_on_its_edge() {
    let folder = Folder::new();
    let long_title = format!("pi --terms 9 --title '{}'", "Wide words ".repeat(18));
    for line in PICTURES.iter().copied().chain([long_title.as_str()]) {
        let picture = folder.draw(line);
        assert!(picture.pixels().filter(|pixel| pixel.0 != [255; 3]).count() > 2000, "{line}");
        let (right, bottom) = (picture.width() - 1, picture.height() - 1);
        let mut edge = picture
            .enumerate_pixels()
            .filter(|&(x, y, _)| x == 0 || y == 0 || x == right || y == bottom);
        assert!(edge.all(|(.., pixel)| pixel.0 == [255; 3]), "{line}");
    }
}

#[test]
fn a_title_stays_text_in_svg() {
    let folder = Folder::new();
    folder.ok("pi --terms 9 --title '<b>*a* & \"円周率\"</b>' -o pi.svg");
    let svg = folder.text("pi.svg");
    assert!(
        svg.contains(">&lt;b&gt;*a* &amp; \"円周率\"&lt;/b&gt;</text>") && !svg.contains("<b>")
    );
    folder.run("pi --terms 9 --title 円周率 -o pi.png").fails(2, "write an .svg");
}

#[test]
fn a_picture_states_its_size_in_print() {
    let folder = Folder::new();
    let line = "grid wythoff --size 50 --width 2.5in --height 6cm --dpi 200";
    folder.ok(&format!("{line} -o a.png -o a.svg -o a.pdf"));
    let reader =
        png::Decoder::new(std::io::Cursor::new(folder.bytes("a.png"))).read_info().unwrap();
    let info = reader.info();
    let svg = folder.text("a.svg");
    assert_eq!((info.size(), info.pixel_dims.unwrap().xppu), ((500, 472), 7874));
    assert!(svg.contains(r#"width="2.5in" height="6cm""#));
    assert!(String::from_utf8_lossy(&folder.bytes("a.pdf")).contains("/MediaBox [0 0 180 170.07"));
    folder.ok(&format!("{line} -o b.pdf --threads 1"));
    assert!(folder.bytes("a.pdf") == folder.bytes("b.pdf"));
}

#[test]
fn a_pdf_changes_no_other_output() {
    let folder = Folder::new();
    for line in ["grid A307296 --size 90 --vmax 99", "pi --terms 5000"] {
        assert!(folder.draw(line) == folder.draw(&format!("{line} -o a.pdf")));
    }
}

#[test]
fn exponents_are_raised_plain_digits() {
    let svg = Folder::new().ok("pi --terms 1000 -o - --format svg");
    let drawn = svg.split_once("</title>").unwrap().1;
    assert!(drawn.contains(">3</tspan>") && !drawn.contains(['²', '³', '⁻']));
}

#[test]
fn vmin_starts_the_colour_map() {
    let folder = Folder::new();
    // Along Nim's first row, T(x,0) = x.
    let (near, far) = (
        folder.draw("grid nim --window 1..90,0..0"),
        folder.draw("grid nim --window 5001..5090,0..0 --vmin 5001"),
    );
    assert!(near == far);
    folder.run("grid nim --size 4 --vmin 3 -o n.png").says(0, &["8 cells below --vmin"]);
}

#[test]
fn a_gallery_is_headed_by_what_it_shows() {
    let svg = |options: &str| {
        Folder::new().ok(&format!("gallery nim wythoff --size 9 {options} -o - --format svg"))
    };
    assert!(svg("--colormap plain").contains("NimHof: the zeros of"));
    assert!(svg("").contains("NimHof: the Sprague-Grundy values"));
}

#[test]
fn a_gallery_has_one_colour_for_one_value() {
    let folder = Folder::new();
    folder.write("jobs.toml", "[[gallery]]\ngames = ['nim', [[1, 0], [1, 1], [0, 1]]]\nsize = 4\nfont_size = 8\nwidth = '9cm'\noutput = 'g.svg'");
    folder.ok("run jobs.toml");
    let svg = folder.text("out/g.svg");
    assert!(svg.contains("(a) Nim") && svg.contains("(b) Wythoff"));
    // Nim has the values 0 to 3 here, and Wythoff's game 0 to 6.
    let picture = folder.draw("gallery nim wythoff --size 4");
    let mut areas = std::collections::HashMap::new();
    picture.pixels().for_each(|pixel| *areas.entry(pixel.0).or_insert(0) += 1);
    assert_eq!(
        areas.iter().filter(|&(&rgb, &area)| rgb != [255; 3] && area >= 150 * 150).count(),
        7
    );
}

#[test]
fn the_passes_are_those_of_the_entry() {
    assert_eq!(
        Folder::new().ok("seq A130747 --terms 10 --passes 3"),
        "1 _ 2 _ 3 _ 4 _ 5 _\n1 1 2 _ 3 _ 4 2 5 _\n1 1 2 1 3 _ 4 2 5 _\n"
    );
}

#[test]
fn a_plain_picture_inks_only_the_zeros_or_the_highlights() {
    let folder = Folder::new();
    for (options, inked) in [("", &[0][..]), ("--highlight 2,5", &[2, 5])] {
        let picture = folder.draw(&format!("grid A307296 --size 60 --colormap plain {options}"));
        for (pixel, value) in picture.pixels().zip(grundy(A307296, 60, 60).concat()) {
            assert_eq!(pixel.0 != [255; 3], inked.contains(&value));
        }
    }
    let svg = folder
        .ok("grid nim --size 9x7 --colormap plain --numbers --figure --scale 40 -o - --format svg");
    // One image, so no colour bar; and a line between any two columns or rows.
    assert_eq!((svg.matches("<image").count(), svg.matches("#8c8c8c").count()), (1, 8 + 6));
    folder.run("grid nim --colormap plain --vmax 9").fails(2, "plain");
}
