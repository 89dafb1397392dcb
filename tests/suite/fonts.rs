//! `--font`.

use crate::support::Folder;

fn with_fonts() -> Folder {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("my fonts")).unwrap();
    folder.write("my fonts/upright.ttf", dejavu::serif::regular());
    folder.write("my fonts/slanted.ttf", dejavu::serif::italic());
    folder
}

fn has(bytes: &[u8], text: &str) -> bool {
    String::from_utf8_lossy(bytes).contains(text)
}

#[test]
fn a_font_is_embedded_and_recorded_without_its_path() {
    let folder = with_fonts();
    let line = "pi --terms 99 --font 'my fonts/upright.ttf,my fonts/slanted.ttf'";
    assert!(folder.draw(line) != folder.draw("pi --terms 99"));
    folder.ok(&format!("{line} -o a.pdf -o a.png -o a.svg"));
    let pdf = folder.bytes("a.pdf");
    assert!(
        has(&pdf, "+DejaVuSerif\n") && has(&pdf, "+DejaVuSerif-Italic") && !has(&pdf, "DejaVuSans")
    );
    assert!(pdf.len() < 40_000 && !has(&pdf, "my fonts"));
    assert!(folder.text("a.svg").contains("font-family=\"'DejaVu Serif', "));
    let command = folder.recorded("a.png", "Command").unwrap();
    assert!(command.contains("DejaVuSerif.ttf,DejaVuSerif-Italic.ttf") && !command.contains('/'));

    // DejaVu Serif has no snowman.
    folder.ok(&format!("{line} --title ☃ -o a.pdf"));
    assert!(has(&folder.bytes("a.pdf"), "+DejaVuSans\n"));
}

#[test]
fn a_font_must_be_one_and_is_never_overwritten() {
    let folder = with_fonts();
    let font = dejavu::serif::regular();
    folder.write("font.png", font);
    folder.write("notes.ttf", "no font");
    folder.write("cut.ttf", &font[..font.len() / 9]);
    folder.write("jobs.toml", "[[pi]]\nterms = 9\nfont = ['font.png']\noutput = 'font.png'");
    for (line, phrase) in [
        ("board 9 --font notes.ttf -o a.pdf", "notes.ttf: it is not a font"),
        ("board 9 --font font.png,cut.ttf -o a.pdf", "cut.ttf: it is not a font"),
        ("board 9 --font none.ttf -o a.pdf", "cannot read none.ttf"),
        ("board 9 --font Arial -o a.pdf", "not a font's name"),
        ("board 9 --font font.png, -o a.pdf", "'' is no file"),
        ("board 9 --font font.png,font.png,font.png -o a.pdf", "too many"),
        ("board 9 --font font.png", "only pictures"),
        ("grid nim --font font.png -o a.png", "--figure"),
        ("board 9 --font font.png -o font.png", "overwrite"),
        ("run jobs.toml --out .", "overwrite"),
    ] {
        folder.run(line).fails(2, phrase);
    }
    assert!(folder.bytes("font.png") == font);
}

/// Where the directory of a font has the record of a table: its tag, checksum, offset and length.
fn record_of(font: &[u8], tag: &str) -> usize {
    (12..).step_by(16).find(|&at| font[at..].starts_with(tag.as_bytes())).unwrap()
}

fn offset_at(font: &[u8], at: usize) -> usize {
    u32::from_be_bytes(font[at..at + 4].try_into().unwrap()) as usize
}

/// DejaVu Serif with one table under another tag. The directory is sorted again.
fn with_table_renamed(tag: &str, new_tag: &str) -> Vec<u8> {
    let mut font = dejavu::serif::regular().to_vec();
    let record = record_of(&font, tag);
    font[record..record + 4].copy_from_slice(new_tag.as_bytes());
    let tables = usize::from(font[5]);
    font[12..12 + 16 * tables].as_chunks_mut::<16>().0.sort();
    font
}

#[test]
fn an_svg_names_the_face_of_each_letter() {
    let folder = Folder::new();
    folder.write("bold.ttf", dejavu::serif::bold());
    folder.write("narrow.ttf", dejavu::serif_condensed::italic());
    let svg =
        folder.ok("seq nim --terms 9 --font bold.ttf,narrow.ttf --title 'a ☃' -o - --format svg");
    let tag_before = |end: &str| svg.split_once(end).unwrap().0.rsplit_once('<').unwrap().1;
    for (end, attributes) in [
        (">\n<title>", &["family=\"'DejaVu Serif', ", "weight=\"700\""][..]),
        (">n</tspan>", &["'DejaVu Serif Condensed'", "weight=\"400\"", "semi-condensed", "italic"]),
        (">☃</tspan>", &["family=\"'DejaVu Sans', ", "weight=\"400\""]),
    ] {
        let tag = tag_before(end);
        assert!(attributes.iter().all(|attribute| tag.contains(attribute)), "{tag}");
    }
}

#[test]
fn an_accent_looks_the_same_when_it_is_typed_apart() {
    let folder = Folder::new();
    let drawn =
        |word: &str| folder.draw(&format!("seq nim --terms 9 --title {word} --label x={word}"));
    assert!(drawn("E\u{301}rdo\u{30b}s") == drawn("Érdős"));
}

#[test]
fn the_path_of_a_font_may_hold_commas() {
    let folder = Folder::new();
    folder.write("Serif[wdth,wght].ttf", dejavu::serif::regular());
    folder.write("a,b,c.ttf", dejavu::serif::italic());
    for (paths, recorded) in [
        ("a,b,c.ttf", "--font DejaVuSerif-Italic.ttf "),
        ("Serif[wdth,wght].ttf,a,b,c.ttf", "DejaVuSerif.ttf,DejaVuSerif-Italic.ttf"),
    ] {
        folder.ok(&format!("board 3 --font {paths} -o a.png"));
        assert!(folder.recorded("a.png", "Command").unwrap().contains(recorded));
    }
}

#[test]
fn a_font_that_cannot_be_embedded_is_refused_with_the_cause() {
    let folder = Folder::new();
    // The flags for subsets and outlines need version 2 of the table, which has 96 bytes.
    let mut font = dejavu::serif::regular().to_vec();
    let record = record_of(&font, "OS/2");
    let licence = offset_at(&font, record + 8);
    font[record + 15] = 96;
    font[licence + 1] = 2;
    for (bits, cause) in [(2u16, "embedding it"), (0x100, "a subset"), (0x200, "its outlines")] {
        let mut restricted = font.clone();
        restricted[licence + 8..licence + 10].copy_from_slice(&bits.to_be_bytes());
        folder.write("font.ttf", restricted);
        folder.run("board 3 --font font.ttf -o a.pdf").fails(2, cause);
        folder.ok("board 3 --font font.ttf -o a.png");
    }
    // Bit 0 is reserved. Up to version 2, a bit that allows overrules the one that restricts.
    for (version, bits, status) in
        [(2, 0b1, 0), (2, 0b110, 0), (3, 0b110, 2), (3, 0b11, 2), (3, 0b1001, 0)]
    {
        font[licence + 1] = version;
        font[licence + 9] = bits;
        folder.write("font.ttf", &font);
        folder.run("board 3 --font font.ttf -o a.pdf").says(status, &[]);
    }
    for (tag, cause) in [("CFF2", "damaged"), ("EBDT", "no outlines")] {
        folder.write("font.ttf", with_table_renamed("glyf", tag));
        folder.run("board 3 --font font.ttf -o a.pdf").fails(2, cause);
    }
}

#[test]
fn cff2_outlines_are_refused_only_in_a_pdf() {
    /// The glyphs up to those of ASCII.
    const GLYPHS: u16 = 100;
    /// A square: `100 100 rmoveto 500 500 -500 hlineto`.
    const SQUARE: [u8; 10] = [239, 239, 21, 248, 136, 248, 136, 252, 136, 6];
    // The header, a dictionary with the offsets of the variations and the glyphs, no subroutines.
    let mut table = vec![2, 0, 5, 0, 4, 139 + 13, 24, 139 + 37, 17, 0, 0, 0, 0];
    // The variations: one set, with no regions.
    table.extend([0, 22, 0, 1, 0, 0, 0, 12, 0, 1, 0, 0, 0, 16].into_iter().chain([0; 10]));
    table.extend(u32::from(GLYPHS).to_be_bytes());
    table.push(2);
    table.extend((0..=GLYPHS).flat_map(|glyph| (1 + glyph * SQUARE.len() as u16).to_be_bytes()));
    table.extend(SQUARE.repeat(GLYPHS.into()));
    let mut font = with_table_renamed("glyf", "CFF2");
    let start = offset_at(&font, record_of(&font, "CFF2") + 8);
    font[start..start + table.len()].copy_from_slice(&table);

    let folder = Folder::new();
    folder.write("squares.otf", font);
    let drawn = |title| folder.draw(&format!("board 3 --font squares.otf --title {title}"));
    // These digits are equally wide, and the last title has a blank in place of one.
    assert!(drawn("111") == drawn("234") && drawn("111") != drawn("1\u{2007}1"));
    folder.ok("board 3 --font squares.otf -o a.svg");
    folder.run("board 3 --font squares.otf -o a.pdf").fails(2, "CFF2 outlines");
}

#[test]
fn an_svg_has_the_exact_name_of_a_family() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes));
    let (own, odd) = (utf16("DejaVu Serif"), utf16("M+ é_1.'\"<&\\"));
    let mut font = dejavu::serif::regular().to_vec();
    while let Some(at) = font.windows(own.len()).position(|bytes| bytes == own) {
        font[at..at + own.len()].copy_from_slice(&odd);
    }
    let folder = Folder::new();
    folder.write("odd.ttf", font);
    let svg = folder.ok("board 3 --font odd.ttf -o - --format svg");
    assert!(svg.contains(r#"font-family="'M+ é_1.\'&quot;&lt;&amp;\\', "#), "{svg}");
}

#[test]
fn a_file_of_several_faces_gets_a_note() {
    let folder = Folder::new();
    folder.write("variable.ttf", with_table_renamed("FFTM", "fvar"));
    folder
        .run("board 3 --font variable.ttf -o a.png")
        .says(0, &["note: DejaVuSerif is a variable"]);

    // A collection has a header of 20 bytes for two faces, which here share all tables.
    let mut font = dejavu::serif::regular().to_vec();
    for at in (0..usize::from(font[5])).map(|table| 12 + 16 * table + 8) {
        let moved = offset_at(&font, at) as u32 + 20;
        font[at..at + 4].copy_from_slice(&moved.to_be_bytes());
    }
    folder.write("two.ttc", [b"ttcf\0\x01\0\0\0\0\0\x02\0\0\0\x14\0\0\0\x14", &font[..]].concat());
    folder
        .run("board 3 --font two.ttc -o a.pdf")
        .says(0, &["2 faces", "first is used: DejaVuSerif"]);
}

#[test]
fn a_script_that_cannot_be_set_is_named() {
    let folder = Folder::new();
    folder.run("board 3 --title क -o a.png").fails(2, "Devanagari script, which the fonts lack");
    folder.run("board 3 --title א -o a.png").fails(2, "Hebrew script, which runs from right");
}

#[test]
fn a_pdf_describes_a_font_by_its_own_metrics() {
    let folder = with_fonts();
    folder.ok("board 3 --font 'my fonts/upright.ttf' -o a.pdf");
    let font = dejavu::serif::regular();
    let header = offset_at(font, record_of(font, "hhea") + 8);
    let pdf = String::from_utf8_lossy(&folder.bytes("a.pdf")).into_owned();
    for (key, at) in [("/Ascent ", header + 4), ("/Descent ", header + 6)] {
        let units = f64::from(i16::from_be_bytes([font[at], font[at + 1]]));
        let stated: f64 = pdf.split(key).nth(1).unwrap().lines().next().unwrap().parse().unwrap();
        assert!((stated - 1000.0 * units / 2048.0).abs() < 0.01, "{key}{stated}");
    }
}
