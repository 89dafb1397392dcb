//! `--label`, titles and their formulas.

use crate::support::Folder;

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
