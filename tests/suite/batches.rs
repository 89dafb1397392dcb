//! `nimsieve run`.

use crate::support::Folder;

const JOBS: &str = r#"
[[grid]]
game = [[1, 0], [3, 5], [0, 1]]
size = 200
colormap = "viridis"
highlight = [0, 3]
transpose = true
figure = false
output = ["deep/g.png", "g.npy"]

[[seq]]
name = "A130747"
terms = 1e3
from = "1,000"
output = "s.txt"

[[pi]]
at = [10, 1_000]

[[zeros]]
game = "wythoff"
to = 2000
title = "-Zürich-"
output = ["z.svg"]
"#;

#[test]
fn keys_do_what_flags_do() {
    let folder = Folder::new();
    folder.ok("grid '1,0 3,5 0,1' --size 200 --colormap viridis --highlight 0,3 --transpose -o deep/g.png -o g.npy");
    folder.ok("seq A130747 --terms 1000 --from 1000 -o s.txt");
    folder.ok("zeros wythoff --to 2000 --title -Zürich- -o z.svg");
    let windows = format!("\u{feff}{}", JOBS.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (content, out) in
        [(JOBS.into(), "plain"), (windows.into_bytes(), "marked"), (utf16, "wide")]
    {
        folder.write("jobs.toml", content);
        folder.run(&format!("run jobs.toml --out {out}")).says(0, &["318570", "1.61803"]);
        for name in ["deep/g.png", "g.npy", "s.txt", "z.svg"] {
            assert!(folder.bytes(name) == folder.bytes(&format!("{out}/{name}")), "{out}/{name}");
        }
    }
}

#[test]
fn a_fault_is_reported_with_its_line_before_any_work() {
    let folder = Folder::new();
    for (from, to, phrase) in [
        ("colormap =", "colourmap =", "line 5: unknown key 'colourmap'; did you mean 'colormap'?"),
        ("viridis", "plasma", "line 5: 'colormap': 'plasma'"),
        ("size = 200", "size = 0", "line 4"),
        ("size = 200", "font-size = 8\nfont_size = 9", "set twice"),
        ("size = 200", "size = -200", "line 4"),
        ("size = 200", "size = 2e5", "line 4"),
        ("size = 200", "size = [1, 2]", "line 4: size takes one value"),
        ("size = 200", "size = ", "line 4"),
        ("transpose = true", "transpose = \"yes\"", "line 7"),
        ("[3, 5]", "[0, 0]", "line 3"),
        ("g.npy", "g.doc", "line 9"),
        ("g.npy", "../g.npy", "line 9: the output '../g.npy' leaves"),
        ("g.npy", "/g.npy", "leaves"),
        ("g.npy", "-", "line 9: a job file cannot write to standard output"),
        ("figure = false", "figure = true\nscale = 99", "line 9: 19800 x"),
        ("z.svg", "./deep/x/../g.png", "line 24: "),
        ("output = \"s.txt\"", "", "line 11: the job has no output"),
        ("name = \"A130747\"", "", "line 11: the job has no name"),
        ("to = 2000", "to = 2e9", "line 22"),
        ("[[pi]]", "[[pie]]", "line 17: unknown table"),
        ("[[pi]]", "[pi]", "[[pi]]"),
        (JOBS, "", "no jobs"),
    ] {
        folder.write("jobs.toml", JOBS.replace(from, to));
        folder.run("run jobs.toml").fails(2, phrase);
        assert!(folder.names("").iter().eq(["jobs.toml"]), "{to}");
    }
}

#[test]
fn any_spelling_of_a_value_will_do() {
    let folder = Folder::new();
    for size in ["+64", "0x40", "0b100_0000", "6.4e+1", "64.0"] {
        folder.write("jobs.toml", format!("[[grid]]\ngame = [\n  [1, +0], # rows\n  [0, 0o1],\n]\nsummary = true\nsize = {size}"));
        folder.run("run jobs.toml").says(0, &["grid A003987", "zeros 64"]);
    }
}

#[test]
fn a_failed_job_stops_no_other() {
    let folder = Folder::new();
    folder.write("jobs.toml", JOBS);
    std::fs::create_dir_all(folder.path("out/s.txt")).unwrap();
    folder
        .run("run jobs.toml")
        .says(1, &["seq A130747 (line 11): cannot write", "1 of 4 jobs failed"]);
    assert!(folder.names("out").iter().eq(["deep", "g.npy", "s.txt", "z.svg"]));
}

#[test]
fn a_colour_map_is_found_beside_the_job_file() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("paper")).unwrap();
    folder.write("paper/map.csv", "value,r,g,b\n0,1,2,3\n");
    folder.write("paper/jobs.toml", "[[grid]]\ngame = 'nim'\nsize = 1\ncolormap = 'map.csv'");
    folder.ok("run paper/jobs.toml");
    assert_eq!(folder.picture("out/A003987.png").into_raw(), [1, 2, 3]);
}

/// Asserts that a job file is refused at a line, after a sound job that must then write nothing.
#[track_caller]
fn assert_refused_before_any_work(job: &str, line: usize, phrase: &str) {
    let folder = Folder::new();
    folder.write("jobs.toml", format!("[[board]]\nstones = 3\noutput = 'a.csv'\n{job}"));
    let run = folder.run("run jobs.toml");
    run.fails(2, &format!("line {line}: "));
    run.says(2, &[phrase]);
    assert_eq!(folder.names("").len(), 1);
}

#[test]
fn no_output_is_the_folder_of_another() {
    assert_refused_before_any_work("[[pi]]\noutput = 'A.csv/b.csv'", 5, "inside or around");
    let folder = Folder::new();
    for outputs in ["-o a.csv -o a.csv/b.csv", "-o a.csv/in/b.csv -o ./a.csv"] {
        folder.run(&format!("board 3 {outputs}")).fails(2, "a folder for the other");
        assert!(folder.names("").is_empty());
    }
    folder.ok("board 3 -o in/a.csv -o in/b.csv");
}

#[test]
fn an_empty_list_of_k_is_refused() {
    assert_refused_before_any_work("[[pi]]\nat = []\noutput = 'b.csv'", 5, "at is empty");
}

#[test]
fn a_page_too_small_for_any_figure_is_refused() {
    let job = "[[pi]]\nterms = 9\noutput = 'b.pdf'\n";
    assert_refused_before_any_work(&format!("{job}width = '1cm'"), 7, "too small for any figure");
    assert_refused_before_any_work(&format!("{job}font-size = 24\nwidth = '4cm'"), 8, "24 pt");
}

#[test]
fn a_fault_names_keys_and_not_flags() {
    let job = "[[grid]]\ngame = 'nim'\nscale = 2\nfit = 9";
    assert_refused_before_any_work(job, 6, "'scale' enlarges and 'fit' reduces");
    assert_refused_before_any_work("[[pi]]\nterms = 'many'", 5, "'terms': 'many' is not a count");
}

/// Each job has the keys that it should get from the defaults, and then its own.
#[test]
fn a_default_goes_to_the_jobs_that_can_use_it() {
    let defaults = "[defaults]\nwidth = '9cm'\nfont_size = 8\ntitle = 'T'\nsize = 12\ngame = 'nim'
        colormap = 'viridis'\npanel = 'error'\nto = 2000\nrow = 2\nlabel = { x = 'u', terms = 'all' }\n";
    let print = "width = '9cm'\nfont-size = 8\ntitle = 'T'";
    let heatmap = "game = 'nim'\nsize = 12\ncolormap = 'viridis'";
    let jobs = [
        ("grid", format!("{print}\n{heatmap}\nlabel.x = 'u'"), "figure = true", "a.png"),
        ("grid", "game = 'nim'\nsize = 12".into(), "", "b.csv"),
        (
            "grid",
            format!("{print}\ncolormap = 'viridis'\nlabel.x = 'u'"),
            "game = 'A274641'\nradius = 3",
            "c.png",
        ),
        (
            "seq",
            format!("{print}\nrow = 2\nlabel.terms = 'all'"),
            "name = 'nim'\nlabel.x = 'v'",
            "d.svg",
        ),
        (
            "pi",
            "title = 'T'\npanel = 'error'\nto = 2000\nlabel.x = 'u'".into(),
            "terms = 99\nsize = 500",
            "e.png",
        ),
        ("pi", String::new(), "at = 5", "f.csv"),
        ("grid", heatmap.into(), "width = false", "h.png"),
        ("seq", String::new(), "name = 'A002491'\nterms = 5", "i.txt"),
        ("seq", "row = 2".into(), "name = 'nim'", "j.txt"),
        ("zeros", "game = 'nim'\nto = 2000".into(), "", "g.csv"),
    ];
    let [mut short, mut long] = [defaults.to_owned(), String::new()];
    for (command, due, own, output) in &jobs {
        short += &format!("[[{command}]]\n{own}\noutput = '{output}'\n");
        long += &format!("[[{command}]]\n{due}\n{own}\noutput = '{output}'\n");
    }
    let folder = Folder::new();
    // The order of labels shows in a recorded command.
    folder.write(
        "long.toml",
        long.replace(
            "label.terms = 'all'\nname = 'nim'\nlabel.x = 'v'",
            "name = 'nim'\nlabel = ['x=v', 'terms=all']",
        ),
    );
    folder.write("short.toml", short + "[[zeros]]\nat = [3, 4]");
    folder.ok("run long.toml --out long");
    assert!(folder.ok("run short.toml --out short").contains("winning moves"));
    for (.., name) in jobs {
        assert!(
            folder.bytes(&format!("short/{name}")) == folder.bytes(&format!("long/{name}")),
            "{name}"
        );
    }
}

#[test]
fn a_default_that_is_wrong_or_of_no_use_is_a_fault() {
    let jobs =
        "[[grid]]\ngame = 'nim'\nsize = 9\nfigure = true\noutput = 'a.png'\n[[board]]\nstones = 3";
    for (defaults, phrase) in [
        ("[defaults]\nwidht = '9cm'", "line 2: unknown key 'widht'; did you mean 'width'"),
        ("[defaults]\nwidth = '9cn'", "line 2: no job can use the default 'width': "),
        ("[defaults]\nterms = 5", "line 2: no job can use the default 'terms', as none"),
        ("[defaults]\nfont-size = 8", "line 2: no job can use the default 'font-size': "),
        (
            "[defaults]\nlabel = { x = 'a', z = 'b' }",
            "line 2: no job can use the default 'label=z'",
        ),
        ("[defaults]\nwidth = '9cm'\nfont-size = 400", "line 3: 'font-size' cannot be 400"),
        ("[defaults]\nvmax = 0", "(for the job of line 3)"),
        ("[[defaults]]\nwidth = '9cm'", "line 1: start the defaults with [defaults]"),
        ("[default]\nwidth = '9cm'", "did you mean 'defaults'"),
    ] {
        let folder = Folder::new();
        folder.write("jobs.toml", format!("{defaults}\n{jobs}"));
        folder.run("run jobs.toml").fails(2, phrase);
    }
}
