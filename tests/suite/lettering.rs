//! `--font` and `--label`.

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

/// The texts of a figure's SVG without their tags, and its height.
fn texts(line: &str) -> (Vec<String>, f64) {
    let svg = Folder::new().ok(&format!("{line} -o - --format svg"));
    let without_tags =
        |line: &str| line.split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect();
    let view_box = svg.split_once("viewBox=\"").unwrap().1.split('"').next().unwrap();
    let height = view_box.rsplit(' ').next().unwrap().parse().unwrap();
    (svg.lines().filter(|line| line.starts_with("<text")).map(without_tags).collect(), height)
}

/// The names of a figure's labels, as it lists them when it refuses another.
fn names(line: &str) -> Vec<String> {
    let run = Folder::new().run(&format!("{line} --label nonesuch=1 -o a.svg"));
    run.fails(2, "'nonesuch' is not a label of this figure");
    run.err.trim().rsplit_once("use ").unwrap().1.split(", ").map(String::from).collect()
}

#[test]
fn every_word_of_every_figure_can_be_replaced() {
    for line in [
        "grid wythoff --size 9 --highlight 0,2 --at 4,5",
        "grid nim --versus wythoff --size 9",
        "gallery nim wythoff --size 9",
        "seq A130747 --terms 600",
        "seq A130747 --terms 9 --passes 2",
        "seq A000960 --terms 9 --passes 2",
        "pi --terms 2000 --to 1e5 --samples 20 --records",
        "zeros A307296 --to 5000",
        "pi --terms 2000 --to 1e4 --records --panel residual,histogram",
        "zeros '(3,5)-GDWN' --panel swing",
        "board 10",
        "board 0..9",
        "board 9 --play",
    ] {
        let line = format!("{line} --title '' --width 16cm");
        let names = names(&line);
        let (usual, _) = texts(&line);
        let labels = |text: &str| -> String {
            names.iter().map(|name| format!(" --label {name}={text}")).collect()
        };
        let (bare, _) = texts(&format!("{line}{}", labels("")));
        assert!(!bare.concat().contains(char::is_alphabetic), "{line}: {bare:?}");
        // Axes that share a label show it only at the end of their row or column.
        for name in names.iter().filter(|name| !name.ends_with(".x")) {
            let (replaced, _) = texts(&format!("{line} --label {name}=Ж"));
            assert!(
                replaced.concat().contains('Ж') && !usual.concat().contains('Ж'),
                "{line}: {name}"
            );
        }
    }
}

#[test]
fn a_label_stays_text_and_is_recorded() {
    let folder = Folder::new();
    folder.ok("zeros nim --to 9 --label 'zeros=<b>*an* \\$x$ & =\"円\"' --label X=n -o a.svg");
    let svg = folder.text("a.svg");
    assert!(svg.contains(">&lt;b&gt;*an* $x$ &amp; =\"円\"</text>"));
    assert!(!svg.contains("<b>") && svg.contains("--label 'x=n'"));
    for (labels, phrase) in [
        ("x=円", "write an .svg"),
        ("x", "as in x=n"),
        ("x=a --label X=b", "twice"),
        ("value=G", "use x, y, a"),
    ] {
        folder.run(&format!("zeros nim --to 9 --label {labels} -o a.png")).fails(2, phrase);
    }
    folder.run("grid nim --label x=n").fails(2, "--figure");
}

#[test]
fn variables_are_slanted_and_words_are_not() {
    let svg = Folder::new().ok(
        "zeros nim --to 9 --label x=n --label y=pile --label zeros=𝑃-positions -o - --format svg",
    );
    for part in ["italic\">n<", ">pile</text>", "italic\">P</tspan>"] {
        assert!(svg.contains(part), "{part}");
    }
}

#[test]
fn a_formula_stays_text_and_an_unknown_command_is_noted() {
    let folder = Folder::new();
    let line = r"seq nim --terms 9 --label 'y=$b_n^2 - \Omega$' --title 'For \$5: $\foo{n}$'";
    folder.run(&format!("{line} -o a.svg -o a.pdf")).says(0, &[r"\foo is not known"]);
    assert!(
        ["bn2 − Ω", r"For $5: \foo{n}"].iter().all(|due| texts(line).0.contains(&due.to_string()))
    );
    // The subscript goes down, and the exponent goes back and up to stand over it.
    let svg = folder.text("a.svg");
    let span = |text: &str| {
        svg.split("<tspan")
            .find(|span| span.contains(&format!(">{text}<")) && span.contains("dy="))
            .unwrap()
    };
    assert!(span("n").contains("italic") && !span("n").contains("dy=\"-"));
    assert!(span("2").contains("dx=\"-") && span("2").contains("dy=\"-"));
}

#[test]
fn a_tall_formula_stays_on_the_page() {
    let folder = Folder::new();
    let tall = r"'$\sqrt{\frac{x_i^j}{y_j}}$'";
    let line = format!("seq nim --terms 9 --width 9cm --title {tall} --label x={tall}");
    let picture = folder.draw(&line);
    for y in [0, picture.height() - 1] {
        assert!((0..picture.width()).all(|x| picture[(x, y)].0 == [255; 3]), "row {y}");
    }
}

#[test]
fn calligraphic_letters_need_a_font_that_has_them() {
    let line = r"seq nim --terms 9 --title '$\mathcal{P}$ in $\mathbb{N}$'";
    assert!(texts(line).0.contains(&r"\mathcal{P} in ℕ".into()));
    Folder::new().run(&format!("{line} -o a.png")).says(0, &["give a --font that has it"]);
}

#[test]
fn a_game_is_headed_by_its_name() {
    for (game, name) in [
        ("'(5,3)-GDWN'", "(3,5)-GDWN"),
        ("'(1,2) (2,3)-GDWN'", "(1,2)(2,3)-GDWN"),
        ("queens", "Queens"),
        ("maharaja", "Maharaja Nim"),
    ] {
        for command in
            ["grid --size 9 --figure", "gallery --size 9 nim", "zeros --to 9", "seq --row 9"]
        {
            let (texts, _) = texts(&format!("{command} {game}"));
            assert!(texts.concat().contains(name), "{command}: {texts:?}");
        }
    }
    for game in ["1,0 1,1 0,1 3,5", "1,0 0,1 3,5 5,3", "1,0 1,1 0,1 1,3<=1 3,1<=1"] {
        assert!(!texts(&format!("zeros --to 9 '{game}'")).0.concat().contains("GDWN"));
    }
}

#[test]
fn a_label_keeps_what_its_axis_counts_in() {
    let has =
        |line: &str, text: &str| assert!(texts(line).0.iter().any(|found| found == text), "{line}");
    has("seq A002491 --from 1e9 --terms 5 --label x=k", "k − 1,000,000,000");
    has("seq A002491 --from 1e9 --terms 5 --label x=", "+ 1,000,000,000");
    has("zeros nim --panel plane --width 9cm --label x=m", "m / 104");
    has("zeros nim --panel plane --width 9cm --label x=", "100,000");
}

#[test]
fn the_layout_closes_up_without_a_label() {
    let line = "seq nim --terms 30 --width 16cm";
    let height = |options: &str| texts(&format!("{line} {options}")).1;
    assert!(height("--label x=") < height("") - 40.0);
    assert!(height("--label terms=") < height("--label terms=values") - 20.0);
}

#[test]
fn a_job_file_takes_labels_as_a_list_or_a_table() {
    let folder = Folder::new();
    let job = |labels: &str, name: &str| {
        format!("[[pi]]\nterms = 9\nlabel = {labels}\noutput = '{name}'\n")
    };
    folder.write(
        "jobs.toml",
        job("['b.y=e', 'x=n']", "list.svg") + &job("{ b.y = 'e', x = 'n' }", "table.svg"),
    );
    folder.ok("run jobs.toml");
    assert!(
        folder.text("out/list.svg") == folder.text("out/table.svg")
            && folder.text("out/list.svg").contains(">e<")
    );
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
