//! What only a caller of the library can do.

use nimsieve::job::{
    CheckJob, GalleryJob, GridJob, Job, JobFile, PiJob, SeqJob, VerifyJob, ZerosJob,
};
use nimsieve::nimhof::{Grid, Window};
use nimsieve::render::{Colormap, Length, Origin};
use nimsieve::{Format, oeis};

use crate::support::Folder;

#[test]
fn a_figure_in_memory_is_the_picture_of_the_command() -> nimsieve::Result<()> {
    let game = oeis::game("A307296")?;
    let mut bare = GridJob::new(game.clone());
    bare.size = Some("50x40".parse()?);
    bare.heatmap.origin = Some(Origin::BottomLeft);
    let mut pi = PiJob::default();
    pi.terms = Some(99);
    let mut figure = bare.clone();
    figure.figure = true;
    for (job, line) in [
        (Job::Grid(bare), "grid A307296 --size 50x40 --origin bottom-left"),
        (Job::Grid(figure), "grid A307296 --size 50x40 --origin bottom-left --figure"),
        (Job::Seq(SeqJob::new("A130747".parse()?)), "seq A130747"),
        (Job::Pi(pi), "pi --terms 99"),
        (Job::Zeros(ZerosJob::new(game)), "zeros A307296"),
        (Job::Gallery(GalleryJob::default()), "gallery"),
    ] {
        let folder = Folder::new();
        let figure = job.draw(&())?;
        let mut png = Vec::new();
        assert!(figure.to_image() == folder.draw(line), "{line}");
        figure.write(Format::Png, &mut png).unwrap();
        assert!(png == folder.bytes("drawn.png"), "{line}");
        assert!(figure.write(Format::Csv, png).is_err());
    }
    assert!(Job::from(VerifyJob::default()).draw(&()).is_err());
    Ok(())
}

#[test]
fn a_grid_is_painted_as_the_command_paints_it() -> nimsieve::Result<()> {
    let window: Window = "7..60,3..30".parse()?;
    let grid = Grid::try_compute(&oeis::game("A307298")?, window)?;
    assert_eq!(grid.window(), window);
    let drawn = Folder::new().draw("grid A307298 --window 7..60,3..30 --colormap magma");
    assert!(Colormap::Magma.paint(&grid)? == drawn);
    Ok(())
}

#[test]
fn a_refusal_knows_its_option() {
    let mut grid = GridJob::new(oeis::game("nim").unwrap());
    (grid.figure, grid.heatmap.scale, grid.outputs) = (true, Some(9), vec!["a.png".into()]);
    assert_eq!(Job::Grid(grid).validate().unwrap_err().option.as_deref(), Some("scale"));
}

#[test]
fn a_chain_of_errors_says_the_cause_once() {
    let error = nimsieve::job::read_colormap("missing.csv".as_ref()).unwrap_err();
    let cause = std::error::Error::source(&error).unwrap().to_string();
    assert!(!error.to_string().contains(&cause));
    for line in ["grid nim --colormap missing.csv", "check missing.csv", "run missing.csv"] {
        Folder::new().run(line).fails(2, &cause);
    }
}

#[test]
fn a_job_file_runs_as_the_command_runs_it() -> nimsieve::Result<()> {
    let folder = Folder::new();
    folder.write(
        "jobs.toml",
        "[[pi]]\nat = [10, 100]\n\n[[zeros]]\ngame = 'wythoff'\nto = 7\noutput = 'z.txt'",
    );
    let batch = JobFile::read(folder.path("jobs.toml"), folder.path("ours"))?.run(|_| ());
    assert_eq!(batch.jobs[1].title, "zeros A004481 (line 4)");
    // A002251.
    assert_eq!(folder.text("ours/z.txt"), "0 0\n1 2\n2 1\n3 5\n4 7\n5 3\n6 10\n7 4\n");
    let printed = folder.json("run jobs.toml", 0);
    assert_eq!(serde_json::to_value(&batch).unwrap()["jobs"][0], printed["jobs"][0]);

    let fault = JobFile::parse("[[pi]]\r\nterm = 5", "mine.toml", "out").unwrap_err().to_string();
    assert!(
        fault.starts_with("mine.toml, line 2: unknown key 'term'; did you mean 'terms'?"),
        "{fault}"
    );
    Ok(())
}

#[test]
fn bytes_in_memory_are_checked_as_a_file_is() -> nimsieve::Result<()> {
    let folder = Folder::new();
    folder.ok("grid A307296 --size 40 -o right.png");
    folder.write("b002491.txt", "1 1\n2 2\n3 5\n");
    for (name, found_fault) in [("right.png", false), ("b002491.txt", true)] {
        let report =
            Job::from(CheckJob::of_bytes(name, folder.bytes(name))).run(&mut Vec::new(), &())?;
        assert_eq!(report.found_fault(), found_fault);
        assert_eq!(report.text, folder.run(&format!("check {name}")).out);
    }
    Ok(())
}

#[test]
fn a_length_that_no_page_can_have_is_refused() {
    for width in
        [Length::cm(-1.0), Length::mm(0.0), Length::pt(f64::NAN), Length::inches(f64::INFINITY)]
    {
        let mut pi = PiJob::default();
        pi.paper.width = Some(width);
        pi.outputs = vec!["a.pdf".into()];
        assert_eq!(Job::from(pi).validate().unwrap_err().option.as_deref(), Some("width"));
    }
}

#[test]
fn pairs_keep_their_place_after_some_columns_are_taken() {
    for taken in [1, 2, 4095, 4096, 5000] {
        let mut zeros =
            nimsieve::nimhof::Zeros::new(&nimsieve::oeis::game("wythoff").unwrap(), 9000).unwrap();
        zeros.nth(taken as usize - 1);
        let wythoff =
            (0..).map(|n: u64| (n, (n + (5 * n * n).isqrt()) / 2)).map(|(n, x)| (n, x, x + n));
        let expected =
            wythoff.skip_while(|&(_, x, _)| x < taken).take_while(|&(_, x, _)| x <= 9000);
        assert!(zeros.pairs().map(|pair| (pair.n, pair.x, pair.y)).eq(expected), "after {taken}");
    }
}

#[test]
fn each_kind_of_fault_has_its_conclusion() {
    use nimsieve::job::outcome::Conclusion;

    for (content, conclusion) in [
        ("1 1\n2 2\n", Conclusion::Agrees),
        ("1 1\n3 5\n", Conclusion::Wrong),
        ("10000 3.18E+07\n", Conclusion::Rounded),
        ("1 1\n3 4\n", Conclusion::Misplaced),
        ("1\t1\n", Conclusion::NotStrict),
    ] {
        let mut check = CheckJob::of_bytes("b002491.txt", content);
        check.strict = true;
        let verdict = check.run(&mut std::io::sink(), &()).unwrap().outcome;
        assert_eq!(verdict.conclusion, conclusion, "{content}");
    }
}
