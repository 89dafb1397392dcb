//! `-o -`, and checks of what comes through a pipe.

use crate::support::Folder;

#[test]
fn a_pipe_carries_the_bytes_of_a_file() {
    for (line, format, extension) in [
        ("grid A307296 --size 70 --summary", "", "csv"),
        ("grid A307296 --size 70", "--format npy", "npy"),
        ("grid A307296 --size 70 --origin bottom-left", "--format png", "png"),
        ("seq A130747 --terms 99", "", "txt"),
        ("seq A130747 --terms 99", "--format svg", "svg"),
        ("pi --at 1e9 10", "", "csv"),
        ("zeros wythoff --to 99", "--format txt", "txt"),
    ] {
        let folder = Folder::new();
        let results = folder.ok(&format!("{line} -o file.{extension}"));
        let piped = folder.command(&format!("{line} -o - {format}")).output().unwrap();
        assert!(piped.stdout == folder.bytes(&format!("file.{extension}")), "{line}");
        assert_eq!(String::from_utf8(piped.stderr).unwrap(), results);
        assert_eq!(folder.names("").len(), 1);
    }
}

#[test]
fn a_closed_pipe_costs_no_other_output() {
    let folder = Folder::new();
    let run = folder.shell("nimsieve seq A130747 --terms 1e6 -q -o - -o all.txt | head -1");
    assert_eq!((run.out.as_str(), run.err.as_str()), ("1 1\n", ""));
    assert!(folder.text("all.txt").ends_with("\n1000000 83334\n"));
}

#[test]
fn check_reads_pipes() {
    let folder = Folder::new();
    for (script, phrase) in [
        ("nimsieve seq A130747 --terms 7e5 | nimsieve check - --as A130747", "700,000 terms"),
        ("nimsieve grid A307296 --size 50 -o - --format png | nimsieve check -", "2,500 cells"),
        (
            "mkfifo b002491.txt; nimsieve seq A002491 > b002491.txt & nimsieve check b002491.txt",
            "10,000 terms",
        ),
    ] {
        folder.shell(script).says(0, &["agrees", phrase]);
    }
    folder.shell("echo 1 1 | nimsieve check -").fails(2, "--as");
    folder.shell("yes | nimsieve check - --as nim").fails(2, "standard input");
}
