//! Wrong arguments, and the help.

use crate::support::Folder;

#[test]
fn a_wrong_argument_gets_one_line_and_no_files() {
    let folder = Folder::new();
    for (line, phrase) in [
        ("grid '[1,0] [0,0]'", "[0,0]"),
        ("grid '[0,-2]'", "takes nothing"),
        ("grid '[1,0] [1,-1] [-1,1]'", "[1,-1] and [-1,1]"),
        ("grid -1,1", "\"[-1,1] [1,0]\""),
        ("grid '[1,0] [0,1] [-1000000,1]'", "such as --size "),
        ("grid '[1,0] [-1000000,1]' --at 9,9", "nearer position"),
        ("seq '[1,0] [-1000000,1]' --row 9", "nearer row"),
        ("grid nim --size -5", "negative"),
        ("grid nim --size 0", "from 1 to"),
        ("grid nim --size 1000001x1", "1,000,000"),
        ("grid nim --size 100001", "limit of 10^10; ask for fewer cells, such as --size "),
        ("grid nim --size 1e99", "limit"),
        ("grid '1,0 30000,30001' --size 60000 --summary", "would fit"),
        ("grid wytoff", "did you mean 'Wythoff'"),
        ("grid wythoff nim", "gallery"),
        ("grid A130747", "nimsieve seq"),
        ("grid", "<GAME>"),
        ("grud nim", "'grid'"),
        ("grid nim --sise 4", "'--size'"),
        ("grid nim -o a.jpg", ".png, .csv"),
        ("grid nim -o a.png -o ./a.png", "twice"),
        ("grid nim -o a.svg", "--figure"),
        ("grid nim -o a.tex", "100 cells a side"),
        ("grid nim --size 9 -o a.txt --colormap gray", "only pictures"),
        ("grid nim -o a.csv --transpose", "only pictures"),
        ("grid nim --summary --colormap gray", "only pictures"),
        ("grid nim --colormap virdis", "did you mean 'viridis'"),
        ("grid nim --origin botom-left", "did you mean 'bottom-left'"),
        ("pi --columns k,ration -o a.csv", "did you mean 'ratio'"),
        ("grid nim --colormap none.csv", "cannot read"),
        ("grid nim --scale 2 --fit 9", "one of them"),
        ("grid nim --scale 101", "lower --scale"),
        ("grid nim --scale 9 --figure", "8000"),
        ("grid nim --vmax 0", "--vmax"),
        ("grid nim --highlight 1,000", "grouping"),
        ("grid nim --numbers", "too large"),
        ("grid nim --size 9 --numbers --scale 5", "too small"),
        ("grid nim --title T", "--figure"),
        ("grid nim --size 10 --window 0..10,0..3", "outside"),
        ("seq A000045", "nimsieve list"),
        ("seq A130747 --from 0", "index 1"),
        ("seq A130747 --terms 0", "--terms"),
        ("seq A130747 --terms 1,5", "not a count"),
        ("seq A130747 --from 1e18 --terms 2", "10^18"),
        ("seq nim --terms 10000000002", "10^10"),
        ("seq nim --title T", "only pictures"),
        ("seq nim -o a.npy", ".txt"),
        ("pi --at 1000000000000000001", "10^18"),
        ("pi --at 5 -o a.png", "--at"),
        ("pi --at 1..1e18", "--terms"),
        ("pi --terms 100 --to 1e4 --panel histogram -o a.pdf", "raise --terms"),
        ("pi --panel error,histogram --xlim 1..9 -o a.pdf", "draw that alone"),
        ("pi --at 5 --records", "--records does not go"),
        ("pi --at 7 1..1e6", "1,000,000 k"),
        ("pi --at 0..3", "from 1"),
        ("pi --at 5..3", "smaller end first"),
        ("grid nim -o - --json", "--json"),
        ("seq nim --json", "name a file"),
        ("grid nim -o - -o -", "twice"),
        ("gallery -o -", "--format"),
        ("gallery nim --columns 0", "--columns"),
        ("grid nim --width 8.4", "unit"),
        ("grid nim --dpi 600", "--width"),
        ("grid nim --width 3m", "unit"),
        ("grid nim --width 300cm", "limit"),
        ("pi --terms 10 --width 0.1pt -o z.png", "too small"),
        ("seq A130747 --passes 1 --width 0.01mm -o z.pdf", "too small"),
        ("gallery --width 8cm --height 8.9pt", "--height 8.9pt is too small"),
        ("pi --terms 10 --width 4pt --font-size 4 --dpi 50 -o z.png", "would fit"),
        ("grid nim --size 40 --numbers --width 8cm -o a.pdf", "would fit"),
        ("grid nim --vmin 9 --vmax 9", "below --vmax"),
        ("pi --width 9cm --font-size 0 -o a.pdf", "--font-size"),
        ("pi --panel plane -o a.pdf", "ratio, error"),
        ("pi --ylim 1..2 -o a.pdf", "--panel"),
        ("pi --panel error --ylim 0..1 -o a.pdf", "logarithmic"),
        ("pi --title 円 -o a.pdf", ".svg"),
        ("pi --xlim 0..9 -o a.pdf", "logarithmic"),
        ("seq nim --xlim 9..1 -o a.pdf", "smaller end"),
        ("seq A130747 --passes 2 --xlim 1..9 -o a.pdf", "drop --xlim"),
        ("seq nim --passes 3", "A130747"),
        ("seq nim --row 1 --diagonal", "two views"),
        ("seq A004482 --column 1", "already"),
        ("seq A130747 --row 1", "no game"),
        ("seq nim --row 1e6", "limit"),
        ("seq nim --row 1 --terms 1000001", "999,999"),
        ("seq nim --diagonal --terms 100001", "99,999"),
        ("seq nim --row 0..4", "--period"),
        ("seq nim --row 0..999999 --period --terms 1e6", "limit"),
        ("seq nim --period", "--row"),
        ("zeros nim --value 256", "limit of 255"),
        ("grid nim --at 1,000", "grouping"),
        ("grid nim --at 1e6,0", "limit"),
        ("grid nim --highlight 0..1e9", "at most 8"),
        ("pi -o - --format npy", "--format"),
        ("pi -o a.csv --format csv", "-o -"),
        ("pi --terms 100000001", "10^8"),
        ("pi --terms 2000 --to 1000", "before --terms"),
        ("grid 1,0 0,1 --size 8 --highlight 0,1 2,3", "<GAME>"),
        ("pi --terms 9 --size 8000x300 -o a.pdf", "in place of --size would fit"),
        ("pi --size 50x50 -o a.png", "400x300"),
        ("zeros '1,0 1,1'", "--highlight 0"),
        ("zeros '1,0 1,1' --value 5", "--highlight 5"),
        ("zeros nim --to 1000000001", "10^9"),
        ("zeros '1,0 0,1 9999,9998' --to 1e9", "would fit"),
        ("board 1000000000001", "10^12"),
        ("grid 2-Wythoff", "'2-Wythoff' is not a game that is known by name"),
        ("board 0..1e5", "0..31751 would fit"),
        ("board 1e12 --play", "999999999996..1000000000000 would fit"),
        ("board 9..3", "smaller end first"),
        ("board 3..", "lacks an end"),
        ("board 3 4", "unexpected argument '4'"),
        ("board 9 -o a.txt", ".csv"),
        ("board 9 --colormap gray -o a.png", "many boards"),
        ("board 9 --title T", "only pictures"),
        ("board 900 --width 3cm --height 2cm -o a.pdf", "would fit"),
        ("--threads 0", "from 1 to"),
        ("--out x list", "--out"),
    ] {
        folder.run(line).fails(2, phrase);
        assert!(folder.names("").is_empty(), "{line}");
    }
}

#[test]
fn an_unwritable_output_gets_one_line_and_no_other_files() {
    let folder = Folder::new();
    folder.write("file", "");
    std::fs::create_dir_all(folder.path("out/A307302.png")).unwrap();
    for line in ["--out file", "", "grid nim --size 20000 -o good.csv -o file/a.png"] {
        folder.run(line).fails(1, "cannot write");
    }
    assert!(folder.names("").iter().eq(["file", "out"]) && folder.names("out").len() == 1);
}

#[test]
fn every_command_has_help_with_examples() {
    let folder = Folder::new();
    let overview = folder.ok("--help");
    let completions = folder.ok("completions zsh");
    for command in [
        "grid",
        "seq",
        "pi",
        "zeros",
        "gallery",
        "board",
        "check",
        "verify",
        "run",
        "list",
        "completions",
    ] {
        assert!(overview.contains(&format!("\n  {command} ")) && completions.contains(command));
        folder.run(&format!("{command} --help")).says(0, &["Examples:", "--threads", "--quiet"]);
    }
    assert_eq!(folder.ok("--version"), format!("nimsieve {}\n", env!("CARGO_PKG_VERSION")));
    assert_eq!(folder.ok("list --threads 1 --quiet").lines().count(), 98);
}

#[test]
fn a_plot_offers_only_its_own_panels() {
    let folder = Folder::new();
    for (command, panels) in [
        ("seq nim", "all, low, minus-n, over-n, differences, less-trend"),
        ("pi", "ratio, error, residual, variance, histogram"),
        ("zeros nim", "plane, slopes, swing, distance"),
    ] {
        folder
            .run(&format!("{command} --panel nonesuch -o a.png"))
            .fails(2, &format!("use {panels}\n"));
        let help = folder
            .ok(&format!("{command} --help"))
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        assert!(help.contains(&format!("[of: {panels}]")), "{help}");
    }
}

#[test]
fn the_short_help_fits_a_screen_and_the_long_one_has_every_option() {
    let folder = Folder::new();
    for command in ["", "grid", "seq", "pi", "zeros", "gallery", "board", "check", "run"] {
        let short = folder.ok(&format!("{command} -h"));
        assert!(short.lines().count() <= 40, "{short}");
    }
    assert!(
        !folder.ok("grid -h").contains("--vmin") && folder.ok("grid --help").contains("--vmin")
    );
}
