//! Full disks, limits, signals, pipes, links and odd names.

use std::ffi::OsStr;
use std::fs;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use nimsieve::job::{CheckJob, GridJob, Job, SeqJob, run_all};
use nimsieve::nimhof::Size;
use nimsieve::oeis;
use proptest::sample::select;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use rustix::process::{Pid, Signal, kill_process};

use crate::support::{BINARY, Folder, Run};

const EVERY_FORMAT: [(&str, &str); 8] = [
    ("grid A307296 --size 300", "f.png"),
    ("grid A307296 --size 300", "f.csv"),
    ("grid A307296 --size 300", "f.npy"),
    ("grid A307296 --size 30 --figure", "f.svg"),
    ("seq A130747", "f.txt"),
    ("pi --terms 999", "f.csv"),
    ("pi --terms 999", "f.png"),
    ("zeros nim --to 999", "f.csv"),
];

#[test]
fn a_size_limit_anywhere_in_any_format_keeps_the_older_file() {
    for (line, name) in EVERY_FORMAT {
        let folder = Folder::new();
        folder.ok(&format!("{line} -o {name}"));
        let length = folder.bytes(name).len();
        folder.write(name, "older");
        for limit in [0, length / 2, length - 13, length - 1] {
            // util-linux's prlimit counts in bytes, where the shell's ulimit counts in blocks.
            let run = folder.shell(&format!("prlimit --fsize={limit} nimsieve {line} -o {name}"));
            run.fails(1, "file size limit");
            assert!(
                folder.text(name) == "older" && folder.names("").len() == 1,
                "{line} at {limit}"
            );
        }
    }
}

#[test]
fn a_full_disk_is_reported() {
    let folder = Folder::new();
    for (line, name) in EVERY_FORMAT {
        let _ = symlink("/dev/full", folder.path(name));
        folder.run(&format!("{line} -o {name}")).fails(1, "free some space");
    }
    for line in ["seq nim --terms 3", "list", "--help"] {
        folder.shell(&format!("nimsieve {line} > /dev/full")).fails(1, "free some space");
    }
}

/// Starts a job of many minutes, and waits until it has written something.
fn start_long_job(folder: &Folder, launcher: &[&str]) -> Child {
    let mut command = Command::new(launcher[0]);
    command.args(&launcher[1..]).args([BINARY, "seq", "A002491", "--terms", "1e7", "-o", "f.txt"]);
    let child = command
        .current_dir(folder.path(""))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_for_bytes(folder, 1);
    child
}

/// Waits until a temporary file has so many bytes, and returns how many.
fn wait_for_bytes(folder: &Folder, least: u64) -> u64 {
    for _ in 0..6000 {
        let temporary = folder.names("").into_iter().find(|name| name.ends_with(".tmp"));
        let length = temporary.map_or(0, |name| fs::metadata(folder.path(&name)).unwrap().len());
        if length >= least {
            return length;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("the job writes nothing");
}

#[test]
fn a_signal_leaves_the_older_file() {
    for signal in [
        Signal::INT,
        Signal::TERM,
        Signal::HUP,
        Signal::QUIT,
        Signal::XCPU,
        Signal::ALARM,
        Signal::USR1,
        Signal::USR2,
        Signal::KILL,
    ] {
        let folder = Folder::new();
        folder.write("f.txt", "older");
        // The tests themselves may have been started with signals ignored.
        let mut child =
            start_long_job(&folder, &["prlimit", "--core=0", "env", "--default-signal"]);
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!(folder.text("f.txt"), "older");
        // A hangup is caught only at a terminal.
        let is_caught = signal != Signal::KILL && signal != Signal::HUP;
        assert_eq!(folder.names("").len(), if is_caught { 1 } else { 2 });
    }
}

#[test]
fn nohup_outlives_a_hangup() {
    let folder = Folder::new();
    let mut child = start_long_job(&folder, &["nohup"]);
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    wait_for_bytes(&folder, wait_for_bytes(&folder, 1) + 3_000_000);
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut command = Folder::new().command("seq A130747 --terms 1e10");
    let mut child =
        command.current_dir("/").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut start = [0; 8];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((&start, run.status, run.err.as_str()), (b"1 1\n2 1\n", Some(0), ""));
}

#[test]
fn two_runs_into_one_file_leave_one_of_them_whole() {
    let folder = Folder::new();
    let lines = ["seq A130747 --terms 5e5", "seq A028920 --terms 5e5"];
    let children =
        lines.map(|line| folder.command(&format!("{line} -q -o new/f.txt")).spawn().unwrap());
    assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    assert!(lines.map(|line| folder.ok(line)).contains(&folder.text("new/f.txt")));
    assert_eq!(folder.names("new").len(), 1);
}

#[test]
fn outputs_get_the_usual_permissions_and_follow_links() {
    let folder = Folder::new();
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    let script =
        "umask 027; ln -s 'a b/c/real.txt' link.txt; nimsieve seq nim --terms 2 -o link.txt";
    folder.shell(script).says(0, &[]);
    assert_eq!((folder.text("a b/c/real.txt").as_str(), mode("link.txt")), ("0 0\n1 1\n", 0o640));
    folder.shell("chmod 604 link.txt; nimsieve seq nim --terms 1 -o link.txt").says(0, &[]);
    assert_eq!((folder.text("a b/c/real.txt").as_str(), mode("link.txt")), ("0 0\n", 0o604));
    assert!(folder.path("link.txt").is_symlink());

    let name = OsStr::from_bytes(b"\xff b130747.txt");
    for line in ["seq A130747 -o", "check"] {
        Run::from(folder.command(line).arg(name).output().unwrap()).says(0, &[]);
    }
}

#[test]
fn under_a_memory_limit_the_size_that_is_offered_fits() {
    let folder = Folder::new();
    let limited =
        |line: &str| folder.shell(&format!("ulimit -v 150000; nimsieve --threads 2 {line}"));
    // The zeros of a long rule take much memory in few columns, which keeps the test short.
    for (command, too_much) in [
        ("grid A307298 -o f.png", "--size 30000"),
        ("seq '1,0 0,1 1,1000' -o f.txt", "--terms 1e10"),
        ("zeros '1,0 0,1 999,998'", "--to 1e9"),
        ("seq A130747 --from 1e17 --terms 10000 --json > f.json", "--passes 1000"),
    ] {
        let refusal = limited(&format!("{command} {too_much}"));
        refusal.fails(2, "ulimit");
        let offered =
            refusal.err.rsplit_once("; ").unwrap().1.strip_suffix(" would fit\n").unwrap();
        limited(&format!("{command} {offered}")).says(0, &[]);
    }
    limited("--out main").says(0, &["done"]);
    limited("seq A307296 --from 1e9").fails(2, "without --from would fit");
    limited("grid A307298 --size 30000 --at 29999,0 --summary").fails(2, "ask for less");
}

#[test]
fn the_size_that_is_offered_for_a_negative_part_fits() {
    let folder = Folder::new();
    let mut runner = TestRunner::deterministic();
    let outputs = select(&["--summary", "-o f.png", "--transpose -o f.png"][..]);
    let cases = (1..=300, 1..4, 0..4, 500_000..700_000, outputs);
    for case in 0..8 {
        let (added, taken, other, kibibytes, output) =
            cases.new_tree(&mut runner).unwrap().current();
        let rules = match case % 2 {
            0 => format!("-{added},{taken} 1,{other}"),
            _ => format!("{taken},-{added} {other},1"),
        };
        let command = format!("ulimit -v {kibibytes}; nimsieve grid '1,0 0,1 {rules}' {output}");
        // The first size may be past the limit on cells, whose advice is worded otherwise.
        let refusal = folder.shell(&format!("{command} --size 2e4"));
        refusal.fails(2, "--size");
        let offered = refusal.err.rsplit_once("--size ").unwrap().1.split_whitespace().next();
        folder.shell(&format!("{command} --size {}", offered.unwrap())).says(0, &[]);
    }
}

#[test]
fn a_scan_that_outgrows_its_estimate_stops_before_the_allocator_fails() {
    let folder = Folder::new();
    let game = "'[1,0] [0,1] [-100,1]'";
    folder.write("cell.csv", "x,y,value\n699,699,0\n");
    let limited =
        |line: &str| folder.shell(&format!("ulimit -v 200000; nimsieve --threads 2 {line}"));
    for options in ["--summary", "--at 699,699", "-o f.png", "--versus nim"] {
        limited(&format!("grid {game} --size 700 {options}")).fails(1, "ulimit");
    }
    limited(&format!("seq {game} --diagonal --terms 700 -o f.txt")).fails(1, "ulimit");
    limited(&format!("check cell.csv --as {game}")).fails(2, "ulimit");
    assert_eq!(folder.names("").len(), 1);
}

#[test]
fn small_jobs_run_under_any_modest_limit() {
    let folder = Folder::new();
    for kibibytes in (100_000..260_000).step_by(8000) {
        let line = "nimsieve --threads 2 grid nim --size 100 -o f.png";
        folder.shell(&format!("ulimit -v {kibibytes}; {line}")).says(0, &[]);
    }
}

#[test]
fn a_job_that_is_stopped_on_its_way_has_failed_and_was_not_refused() {
    let folder = Folder::new();
    let line = "ulimit -v 500000; nimsieve --threads 2 seq '[1,0] [0,1] [-10,1]' --column 0";
    folder.shell(&format!("{line} > printed")).fails(1, "standard output was cut short");
    assert!(folder.text("printed").starts_with("0 0\n"));
}

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::new();
    let map = "value,r,g,b\n0,0,0,0\n";
    folder.write("f.csv", map);
    folder.ok("grid nim --size 9 -o a.png");
    let picture = folder.bytes("a.png");
    let jobs = "[[seq]]\nname = 'nim'\noutput = 'f.csv'\n[[grid]]\ngame = 'nim'\nsize = 1\ncolormap = 'f.csv'";
    folder.write("jobs.toml", jobs);
    folder.write("own.txt", "[[seq]]\nname = 'nim'\noutput = 'own.txt'");
    // A second name for one file is what a disk that ignores case makes.
    fs::hard_link(folder.path("a.png"), folder.path("A.png")).unwrap();
    for line in [
        "grid nim --size 1 --colormap f.csv -o f.csv -o f.png",
        "grid nim --size 1 --colormap f.csv -o new/../f.csv -o f.png",
        "grid nim --size 1 --colormap f.csv -o f.png -o - >> f.csv",
        "run jobs.toml --out .",
        "run own.txt --out .",
        "check a.png --diff A.png",
        "check - --diff a.png < a.png",
    ] {
        folder.shell(&format!("nimsieve {line}")).fails(2, "would overwrite the input");
    }
    assert!(
        folder.text("f.csv") == map
            && folder.bytes("a.png") == picture
            && folder.names("").len() == 5
    );
}

#[test]
fn a_link_to_an_open_file_adds_to_it() {
    let folder = Folder::new();
    let script = "echo first > log; ln -s /dev/stdout out.txt; ln -s /dev/fd/7 seven.txt
        nimsieve -q seq nim --terms 1 -o out.txt >> log; nimsieve -q seq nim --terms 2 -o seven.txt 7>> log";
    folder.shell(script).says(0, &[]);
    assert_eq!(folder.text("log"), "first\n0 0\n0 0\n1 1\n");
}

#[test]
fn a_fifo_whose_reader_leaves_ends_the_run_quietly() {
    let run = Folder::new()
        .shell("mkfifo f.txt; head -1 f.txt & nimsieve seq A130747 --terms 1e9 -o f.txt");
    assert_eq!((run.status, run.out.as_str(), run.err.as_str()), (Some(0), "1 1\n", ""));
}

#[test]
fn a_huge_job_is_refused_or_announced() {
    let folder = Folder::new();
    folder.run("seq A130747 --from 1e17 --terms 1e12 -o big.txt").fails(2, "TiB");
    folder
        .shell("nimsieve -q seq A002491 --terms 1e12 | head -1")
        .says(0, &["1 1", "will take about", "years"]);
    assert!(folder.names("").is_empty());
}

#[test]
fn under_a_memory_limit_work_is_done_or_refused() {
    let folder = Folder::new();
    let tall = |name| {
        format!(
            "[[grid]]\ngame = '1,0 0,1 1,1000'\nsize = '100x50000'\nfit = 100\noutput = '{name}.png'\n"
        )
    };
    folder.write("jobs.toml", tall("a") + &tall("b"));
    folder.write("tall.csv", "y,299\n299999,5\n");
    let limited = |limit: &str, line: &str| {
        folder.shell(&format!("ulimit {limit}; nimsieve --threads 2 {line}"))
    };
    limited("-v 450000", "run jobs.toml").says(0, &["a.png", "b.png"]);
    limited("-v 400000", "check tall.csv --as '1,0 0,1 1,1000'").fails(2, "memory");
    limited("-v 400000", "grid 1,0 0,1 1,1000 --size 100x1000000 --summary").fails(2, "would fit");
    limited("-v 900000", "grid 1,0 0,1 1,30000 --size 2x60000 --summary").says(0, &["max"]);
    limited("-d 200000", "grid nim --size 100").says(0, &[]);
}

#[test]
fn no_two_jobs_write_one_file() {
    let folder = Folder::new();
    fs::create_dir(folder.path("out")).unwrap();
    symlink("a.png", folder.path("out/b.png")).unwrap();
    symlink(".", folder.path("out/here")).unwrap();
    for second in ["b.png", "here/a.png", "new/../a.png"] {
        let table = |output| format!("[[grid]]\ngame = 'nim'\nsize = 2\noutput = '{output}'\n");
        folder.write("jobs.toml", table("a.png") + &table(second));
        folder.run("run jobs.toml").fails(2, "also the output of line 4");
        assert!(!folder.path("out/a.png").exists());

        let job = |output, side| {
            let mut grid = GridJob::new(oeis::game("nim").unwrap());
            grid.size = Size::square(side).ok();
            grid.outputs = vec![folder.path("out").join(output)];
            Job::from(grid)
        };
        let results = run_all(&[job("a.png", 2), job(second, 3)], |_| ());
        assert!(results[1].as_ref().unwrap_err().to_string().contains("output of job 1"));
        assert_eq!(folder.picture("out/a.png").width(), 2);
        fs::remove_file(folder.path("out/a.png")).unwrap();
    }
}

#[test]
fn no_job_replaces_the_input_of_another() {
    let folder = Folder::new();
    folder.write("b002491.txt", "1 1\n");
    let mut seq = SeqJob::new("nim".parse().unwrap());
    seq.outputs = vec![folder.path("b002491.txt")];
    let results = run_all(&[seq.into(), CheckJob::new(folder.path("b002491.txt")).into()], |_| ());
    assert!(results[0].as_ref().unwrap_err().to_string().contains("would overwrite the input"));
    assert!(!results[1].as_ref().unwrap().found_fault());
}

#[test]
fn under_a_memory_limit_large_results_are_printed_or_refused() {
    let folder = Folder::new();
    let limited = |line: &str| {
        folder.shell(&format!("ulimit -v 150000; nimsieve --threads 2 {line} > printed"))
    };
    limited("seq A130747 --terms 10000 --passes 200 --json").says(0, &[]);
    assert!(folder.text("printed").ends_with("\"files\":[]}\n"));

    // Each fits alone, but their results add up.
    folder.write("jobs.toml", "[[seq]]\nname = 'A130747'\nterms = 10000\npasses = 100\n".repeat(8));
    limited("run jobs.toml").says(1, &["(line 29): with the results of the jobs before it"]);
    assert!(folder.text("printed").starts_with("seq A130747 (line 1)\n"));
}

#[test]
fn under_a_memory_limit_no_job_file_aborts() {
    let folder = Folder::new();
    folder.write("font.ttf", dejavu::sans::regular());
    let with_font = |i| format!("[[board]]\nstones = 1\nfont = 'font.ttf'\noutput = '{i}.svg'\n");
    let texts = [
        format!("[[pi]]\nat = [{}]", "1,".repeat(500_000)),
        format!("pi = [{}]", "{a.a.a.a.a.a.a.a = 1},".repeat(9000)),
        format!("pi = [{}]", "{},".repeat(40_000)),
        "[[pi]]\nat = '1..1e6'\n".repeat(40),
        (0..300).map(with_font).collect(),
    ];
    for text in texts {
        folder.write("jobs.toml", text);
        folder.shell("ulimit -v 150000; nimsieve --threads 2 run jobs.toml").fails(2, "memory");
    }
}
