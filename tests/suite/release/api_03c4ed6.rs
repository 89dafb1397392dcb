//! Programs as they were written against release 03c4ed6. They must compile and pass unchanged.

use nimsieve::job::{CheckJob, GalleryJob, GridJob, Job, PiJob, Report, SeqJob, ZerosJob};
use nimsieve::nimhof::{BeamMeter, Grid, Prediction, RowTiles, Size, Window, Zeros};
use nimsieve::render::{ColorTable, Colormap, Origin};
use nimsieve::{Error, Progress, mancala, oeis};

use super::stored::{copy_of, stored};

struct Listener;

impl Progress for Listener {
    fn begin(&self, _stage: &str, _total: u64) {}

    fn advance(&self, _units: u64) {}
}

fn run(job: Job) -> (Report, String) {
    let mut streamed = Vec::new();
    let report = job.run(&mut streamed, &Listener).unwrap();
    (report, String::from_utf8(streamed).unwrap())
}

#[test]
fn programs_keep_their_jobs() -> nimsieve::Result<()> {
    let (folder, game) = (copy_of("03c4ed6"), oeis::game("A307296")?);
    let mut grid = GridJob::new(game.clone());
    (grid.size, grid.window, grid.summary) = (Some(Size::square(1000)?), None, true);
    (grid.colormap, grid.origin) = (Some(Colormap::Gray), Some(Origin::BottomLeft));
    (grid.vmax, grid.scale, grid.fit) = (Some(9u32), None, Some(50u32));
    (grid.transpose, grid.figure, grid.numbers) = (true, true, false);
    (grid.highlight, grid.title) = (vec![0u32], Some("T".into()));
    grid.outputs = vec![folder.path(&(grid.file_stem() + ".png"))];
    let (report, _) = run(Job::Grid(grid.clone()));
    assert_eq!(report.text, "max 1516\nzeros 761\nsum 624136635\n");
    assert_eq!(report.files[0].path, folder.path("A307296.png"));
    assert!(report.files[0].bytes > 0 && !report.notes.is_empty() && !report.found_fault);
    grid.scale = Some(2);
    assert!(matches!(Job::Grid(grid).validate(), Err(Error::Invalid(_))));

    let mut seq = SeqJob::new("A002491".parse()?);
    (seq.terms, seq.from, seq.size, seq.title) = (2u64, Some(9u64), None, None);
    assert_eq!(run(Job::Seq(seq)).1, "9 30\n10 34\n");

    let mut pi = PiJob::default();
    (pi.terms, pi.to, pi.at, pi.residual) = (Some(9u64), Some(100u64), Vec::new(), true);
    assert_eq!(run(Job::Pi(pi)).0.last_ratio.map(|r| r.f()), Some(3234));

    let mut check = CheckJob::new(folder.path("A307296.csv"));
    (check.subject, check.zeros) = (Some("nim".parse()?), false);
    assert!(run(Job::Check(check)).0.found_fault);
    let missing = Job::Check(CheckJob::new(folder.path("none")));
    let failure = missing.run(&mut Vec::new(), &());
    assert!(matches!(failure, Err(Error::Read { .. })));

    let jobs = [Job::Zeros(ZerosJob::new(game)), Job::Gallery(GalleryJob::default())];
    assert!(jobs.iter().map(Job::name).eq(["zeros A307296", "gallery"]));
    let reports = nimsieve::job::run_all(&jobs, |_| ());
    assert!(reports[0].as_ref().unwrap().text.contains("1.62542") && reports[1].is_ok());
    Ok(())
}

#[test]
fn programs_keep_their_mathematics() -> nimsieve::Result<()> {
    let game = oeis::game("wythoff")?;
    let grid: Grid = Grid::compute(&game, Window::new(1..=2, 3..=3)?);
    assert_eq!((grid.top(), grid.values()), (3, &[4u32, 5][..]));
    assert_eq!(RowTiles::new(&game, Size::new(2, 2)?).count(), 1);
    let mut meter = BeamMeter::new(&game, 5000);
    (0..).zip(Zeros::new(&game, 5000)?).for_each(|(x, y)| meter.add(x, y));
    assert!(matches!(meter.finish().prediction, Prediction::Rays(_)));
    assert_eq!((mancala::f(10)?, mancala::count_ones(34)?), (34u128, 10u64));
    assert!(matches!(Zeros::new(&game, 0), Err(Error::Invalid(_))));
    assert_eq!(oeis::CATALOGUE[9].number(), "A130747");
    assert_eq!(oeis::CATALOGUE[..26].iter().flat_map(|e| e.game()).count(), 9);

    let table: ColorTable = [(0, [0, 0, 0]), (1, [230, 159, 0])].into_iter().collect();
    let read = nimsieve::job::read_colormap(&stored("03c4ed6").join("four.csv"))?;
    assert!(matches!(read, Colormap::Table(four) if four.iter().take(2).eq(table.iter())));
    Ok(())
}
