//! `nimsieve check` on what nimsieve itself prints, as text and as JSON.

use crate::support::Folder;

/// What `check` must make of an output.
#[derive(Clone, Copy)]
enum Due {
    Agrees,
    /// It is refused as not checked, with these words in the reason.
    NotChecked(&'static str),
    /// It is refused, as it holds no table.
    NoTable,
    /// The command does not print in this form.
    NotPrinted,
}
use Due::{Agrees, NoTable, NotChecked, NotPrinted};

const PROSE: Due = NotChecked("prints with --json");
const NO_TERMS: Due = NotChecked("which terms were asked for");
const SEVERAL: Due = NotChecked("a batch or a gallery");
const ITSELF: Due = NotChecked("about nimsieve itself");
const TYPESET: Due = NotChecked("typeset for a paper");
const FIGURE: Due = NotChecked("a plot or a figure");

/// A command, the options that its text needs, and what is due for its text and for its JSON.
const OUTPUTS: &[(&str, &str, Due, Due)] = &[
    ("grid A307296 --size 70 -o -", "--as A307296", Agrees, NotPrinted),
    ("grid A307296 --size 70 -o - --format txt", "--as A307296", Agrees, NotPrinted),
    ("grid A307296 --size 70 -o - --format tex", "--as A307296", Agrees, NotPrinted),
    ("grid nim --size 9 --figure -o - --format svg", "", FIGURE, NotPrinted),
    ("grid nim --size 9 -o - --format pdf", "", FIGURE, NotPrinted),
    ("grid A307296 --window 9..70,3..50 --summary", "", PROSE, Agrees),
    ("grid A307296 --versus queens --window 9..70,3..50", "", PROSE, Agrees),
    ("grid nim --versus nim --size 9 --summary", "--as nim", PROSE, Agrees),
    ("grid A307296 --at 30,17", "--as A307296", PROSE, Agrees),
    ("grid A307296 --at 3,5", "--as A307296", PROSE, Agrees),
    ("grid nim --at 900,2", "--as nim", PROSE, Agrees),
    ("grid '2,0 0,3 1,1' --at 31,20", "--as '2,0 0,3 1,1'", PROSE, Agrees),
    ("grid wythoff --size 40 --summary --at 7,9", "--as wythoff", PROSE, Agrees),
    ("grid wythoff --size 40 --summary --at 4,7", "--as wythoff", PROSE, Agrees),
    ("seq A130747 --terms 99", "--as A130747", Agrees, NotPrinted),
    ("seq A130747 --terms 99 -o - --format csv", "--as A130747", Agrees, NotPrinted),
    ("seq A130747 --terms 99 -o b.txt", "", NotPrinted, NO_TERMS),
    ("seq A130747 --terms 30 --passes 4", "", PROSE, Agrees),
    ("seq A130747 --from 100 --terms 30 --passes 4", "", PROSE, Agrees),
    ("seq A130747 --from 101 --terms 30 --passes 4", "", PROSE, Agrees),
    ("seq wythoff --row 3..5 --period", "--as wythoff", PROSE, Agrees),
    ("seq wythoff --column 3..13 --period --terms 300", "--as wythoff", PROSE, Agrees),
    ("seq nim --diagonal --period --terms 99", "--as nim", PROSE, Agrees),
    ("seq wythoff --diagonal --period --terms 99", "", PROSE, Agrees),
    ("seq A002491 --entry", "", Agrees, Agrees),
    ("seq '(1,2)-GDWN' --entry", "--as '(1,2)-GDWN'", Agrees, Agrees),
    ("seq '1,0 1,1 0,1 2,-1' --entry", "", Agrees, Agrees),
    ("seq maharaja --column 7 --entry", "", Agrees, Agrees),
    ("seq A307296 --row 7 --entry", "--as A307296 --row 7", Agrees, Agrees),
    ("seq A307296 --triangle --entry", "", Agrees, Agrees),
    ("seq A307296 --zeros --value 3 --entry", "", Agrees, Agrees),
    ("seq maharaja --lower --entry", "", Agrees, Agrees),
    ("seq queens --upper --value 12 --entry", "", Agrees, Agrees),
    ("pi --terms 1234", "", Agrees, Agrees),
    ("pi --terms 1234 -o -", "", Agrees, NotPrinted),
    ("pi --at 1e4 1e9 5 5", "", Agrees, Agrees),
    ("pi --at 1..4 6..9 3 3", "", Agrees, Agrees),
    ("pi --terms 20 --columns k -o -", "--as A002491", NO_TERMS, NotPrinted),
    ("pi --terms 100 --to 1e5 --residual", "", PROSE, Agrees),
    ("pi --terms 150 --to 1e5 --samples 900", "", PROSE, Agrees),
    ("pi --terms 10 --to 1e4 --samples 1e4", "", PROSE, Agrees),
    ("pi --terms 1000 --records", "", PROSE, Agrees),
    ("pi --terms 1e4 --to 1e6 --panel variance -o v.svg", "", PROSE, Agrees),
    ("pi --terms 10 --to 100 --samples 200 --records", "", PROSE, Agrees),
    ("pi --terms 15 --to 1e4 --samples 200 --records", "", PROSE, Agrees),
    ("pi --sieve flavius --terms 1234", "--as A000960", Agrees, Agrees),
    ("pi --sieve flavius --at 1 2 1e9", "--as A000960", Agrees, Agrees),
    ("pi --sieve flavius --terms 150 --to 1e5 --samples 90", "", PROSE, Agrees),
    ("pi --sieve flavius --terms 1000 --records", "--as A000960", PROSE, Agrees),
    ("seq A000960 --terms 30 --passes 4", "", PROSE, Agrees),
    ("seq A000960 --from 100 --terms 30 --passes 4", "", PROSE, Agrees),
    ("zeros A307301 --to 5000", "", PROSE, Agrees),
    ("zeros '(3,5)-GDWN' --to 20000", "", PROSE, Agrees),
    ("zeros wythoff --to 1000 --value 1", "", PROSE, Agrees),
    ("zeros wythoff --to 30", "--as wythoff", Agrees, Agrees),
    ("zeros wythoff --to 30 -o -", "--as wythoff", Agrees, NotPrinted),
    ("zeros wythoff --to 30 --pairs", "--as wythoff", Agrees, Agrees),
    ("zeros wythoff --to 8 --pairs --value 1", "--as wythoff", Agrees, Agrees),
    ("zeros wythoff --to 3 --pairs -o - --format tex", "--as wythoff", Agrees, NotPrinted),
    ("seq nim --terms 3 -o - --format tex", "--as nim", Agrees, NotPrinted),
    ("pi --at 5 -o - --format tex", "", TYPESET, NotPrinted),
    ("board 0", "", PROSE, Agrees),
    ("board 34", "", PROSE, Agrees),
    ("board 20..40", "", Agrees, Agrees),
    ("board 12 --play", "", Agrees, Agrees),
    ("board 50..60 -o -", "", Agrees, NotPrinted),
    ("gallery nim wythoff --size 20 -o g.png", "", NotPrinted, SEVERAL),
    ("run jobs.toml", "", NoTable, SEVERAL),
    ("run --example", "", NoTable, NotPrinted),
    ("list", "", NoTable, ITSELF),
    ("verify", "", NoTable, ITSELF),
    ("check b002491.txt", "", NoTable, ITSELF),
    ("check b002491.txt b002491.txt", "", NoTable, ITSELF),
    ("--help", "", NoTable, NotPrinted),
    ("completions bash", "", NoTable, NotPrinted),
    ("completions zsh", "", NoTable, NotPrinted),
    ("completions fish", "", NoTable, NotPrinted),
    ("completions elvish", "", NoTable, NotPrinted),
    ("completions powershell", "", NoTable, NotPrinted),
];

#[test]
fn every_output_agrees_or_is_refused_as_not_checked() {
    let folder = Folder::new();
    folder.write("b002491.txt", "1 1\n2 2\n");
    folder.write("jobs.toml", "[[pi]]\nterms = 50\nrecords = true\n[[board]]\nstones = 9\n");
    let mut misjudged = Vec::new();
    for &(line, options, text, json) in OUTPUTS {
        for (line, options, due) in [(line, options, text), (&format!("{line} --json"), "", json)] {
            let (status, phrases) = match due {
                Agrees => (0, ["agrees", "read as"]),
                NotChecked(reason) => (2, ["not checked", reason]),
                NoTable => (2, ["error: printed: ", "; "]),
                NotPrinted => continue,
            };
            folder.write("printed", folder.command(line).output().unwrap().stdout);
            let run = folder.run(&format!("check printed {options}"));
            let said = run.out + &run.err;
            if run.status != Some(status) || !phrases.iter().all(|phrase| said.contains(phrase)) {
                misjudged.push(format!("{line}: {said}"));
            }
        }
    }
    assert!(misjudged.is_empty(), "{}", misjudged.concat());

    let help = folder.ok("--help");
    let commands =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    for command in commands.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()) {
        let is_run = OUTPUTS.iter().any(|(line, ..)| line.starts_with(command));
        assert!(is_run || command == "help", "{command} is not among the outputs");
    }
}

#[test]
fn a_changed_value_in_json_is_found() {
    let folder = Folder::new();
    for (line, right, wrong) in [
        ("pi --terms 100 --records", "high", "low"),
        ("pi --terms 100 --to 1e5 --samples 30", "\"sampled\":true", "\"sampled\":false"),
        ("zeros A307301", "bounded", "swinging"),
        ("zeros wythoff --to 30 --pairs", ",{\"n\":5,\"x\":8,\"y\":13}", ""),
        ("grid A307296 --size 99 --summary", "\"zeros\":", "\"zeros\":1"),
        ("grid A307296 --at 30,17", "\"value\":", "\"value\":1"),
        ("seq A002491 --entry", "10, 12", "10, 13"),
        ("seq A130747 --terms 30 --passes 4", "14", "15"),
        ("seq wythoff --row 3..5 --period", ":27", ":28"),
    ] {
        let printed = folder.ok(&format!("{line} --json"));
        assert!(printed.contains(right), "{printed}");
        folder.write("printed", printed.replacen(right, wrong, 1));
        folder.run("check printed").says(1, &["differs"]);
    }
}

#[test]
fn json_may_be_reformatted_and_its_reals_rounded() {
    let folder = Folder::new();
    let mut results = folder.json("pi --terms 100 --residual", 0);
    results["decades"][0]["mean"] = 0.338.into();
    results["remark"] = 7.into();
    folder.write("pretty.json", format!("{results:#}"));
    folder.run("check pretty.json").says(0, &["not compared: the key 'remark'"]);
    results["decades"][0]["mean"] = 0.339.into();
    folder.write("pretty.json", format!("{results:#}"));
    folder.run("check pretty.json").says(1, &[".decades[0].mean: found 0.339"]);
}

#[test]
fn the_rows_of_json_past_the_limit_of_work_are_still_checked() {
    let folder = Folder::new();
    let printed = folder.ok("pi --terms 100 --records --json");
    folder.write("far.json", printed.replace("\"terms\":100", "\"terms\":100000000"));
    folder.run("check far.json").says(0, &["3 terms", "not compared: the keys other"]);
}

#[test]
fn json_past_the_limit_of_size_is_told_so() {
    let folder = Folder::new();
    folder.write("boards.json", folder.ok("board 0..30000 --json"));
    let run = folder.run("check boards.json");
    run.fails(2, "past the limit of 16 MiB");
    assert!(!run.err.contains("download"), "{}", run.err);
}

#[test]
fn a_verdict_does_not_depend_on_the_threads() {
    let folder = Folder::new();
    folder.write("printed", folder.ok("zeros A307296 --to 1e6 --json"));
    assert_eq!(folder.ok("check printed --threads 1"), folder.ok("check printed --threads 256"));
}

#[test]
fn what_is_printed_is_accepted_until_a_number_is_changed() {
    let folder = Folder::new();
    for (line, options, number) in [
        ("pi --at 1e4 1e9 5 5", "", "31833630"),
        ("pi --terms 1234", "", "3.139"),
        ("pi --terms 100 --to 1e5 --json", "", "318570"),
        ("pi --terms 100 --to 1e5 --residual --json", "", "31833630"),
        ("board 20..40", "", " 8"),
        ("board 12 --play", "", " 0"),
        ("board 50..60 -o -", "", ",11"),
        ("board 12 --play --json", "", "2,4,6"),
        ("zeros wythoff --to 30 --pairs", "--as wythoff", "47"),
        ("zeros wythoff --to 30 --pairs --json", "--as wythoff", "\"y\":47"),
        ("zeros wythoff --to 30 --pairs -o -", "--as wythoff", "\n17"),
    ] {
        let printed = folder.ok(line);
        folder.write("printed", &printed);
        folder.run(&format!("check printed {options}")).says(0, &["agrees"]);
        assert!(printed.contains(number), "{printed}");
        folder.write("printed", printed.replacen(number, &format!("{number}7"), 1));
        folder.run(&format!("check printed {options}")).says(1, &["1 number wrong"]);
    }
}

#[test]
fn a_report_that_no_command_prints_is_refused() {
    let folder = Folder::new();
    for (line, options, right, wrong, phrase) in [
        ("pi --terms 100 --residual --json", "", "\"to\":null", "\"to\":7", "cannot lie before"),
        ("seq wythoff --row 3..5 --period --json", "--as wythoff --row 6", "", "", "T(n,6)"),
        ("seq wythoff --row 3..5 --period --json", "--as wythoff --diagonal", "", "", "T(n,n)"),
        ("zeros A307296 --json", "", "\"to\":100000", "\"to\":1000000000", "limit"),
    ] {
        folder.write("printed", folder.ok(line).replacen(right, wrong, 1));
        folder.run(&format!("check printed {options}")).fails(2, phrase);
    }
}

#[test]
fn a_report_is_held_to_the_view_that_is_declared() {
    let folder = Folder::new();
    for (line, options, status) in [
        ("seq A275895 --entry", "queens", 0),
        ("seq A275895 --entry", "queens --zeros", 0),
        ("seq A275895 --entry", "A275896", 2),
        ("seq A274528 --entry", "A269526", 2),
        ("seq A274615 --entry", "A274619", 2),
        ("seq maharaja --lower --entry", "maharaja --lower", 0),
        ("seq maharaja --lower --entry", "maharaja --upper", 2),
        ("seq queens --row 2..4 --period", "queens --row 3", 0),
        ("seq queens --row 2 --period", "A274615", 0),
        ("seq queens --row 2 --period", "A274614", 0),
        ("seq queens --row 2 --period", "A274619", 2),
        ("seq queens --row 2 --period", "queens --zeros", 2),
        ("seq queens --column 2 --period", "A274615", 2),
        ("seq wythoff --column 1 --period", "A004482", 0),
        ("seq wythoff --column 1 --period", "A047708", 2),
        ("zeros queens --to 1000", "A065189", 0),
        ("zeros queens --to 1000", "A295563", 2),
        ("zeros queens --to 1000 --value 2", "queens --zeros", 2),
        ("zeros queens --to 1000 --value 2", "queens --zeros --value 2", 0),
        ("zeros queens --to 1000 --value 2", "queens --zeros --value 1", 2),
        ("zeros queens --to 1000 --value 2", "A275895", 2),
        ("zeros queens --to 30 --pairs --value 2", "queens --upper --value 2", 0),
        ("zeros queens --to 30 --pairs --value 2", "queens --upper", 2),
        ("grid wythoff --at 4,5", "wythoff --zeros", 0),
        ("grid wythoff --size 9 --summary", "A004482", 2),
    ] {
        folder.write("printed", folder.ok(&format!("{line} --json")));
        let run = folder.run(&format!("check printed --as {options}"));
        assert_eq!(run.status, Some(status), "{line} as {options}: {}{}", run.out, run.err);
    }
    folder.write("printed", folder.ok("zeros queens --to 1000 --value 2 --json"));
    folder.run("check printed").says(0, &["the beams of the value 2 in A274528"]);
}

#[test]
fn a_stored_verdict_that_the_range_cannot_tell_is_left_out() {
    let folder = Folder::new();
    let json = folder.ok("zeros A307296 --json");
    for (verdict, status, phrase) in
        [("converging", 0, "behaviour"), ("swinging", 1, "expected null")]
    {
        folder.write(
            "a.json",
            json.replace("\"behaviour\":null", &format!("\"behaviour\":\"{verdict}\"")),
        );
        folder.run("check a.json").says(status, &[phrase]);
    }
}
