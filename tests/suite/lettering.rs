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
