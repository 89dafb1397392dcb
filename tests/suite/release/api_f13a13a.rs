//! Programs that use what release f13a13a added. They must compile and pass unchanged.

use std::io;

use nimsieve::job::{BoardJob, CheckJob, GridJob, Job, JobFile, Outcome, PiJob, SeqJob, ZerosJob};
use nimsieve::mancala::{Board, Extreme, Gain, Record};
use nimsieve::nimhof::{Behaviour, Game, Pair, Swing, Zeros};
use nimsieve::oeis::{self, EntryFields, Sequence};
use nimsieve::render::{Colormap, Font, Lettering, Panel};
use nimsieve::{Format, Result};

use super::stored::stored;

fn outcome(job: impl Into<Job>) -> Result<Outcome> {
    Ok(job.into().run(&mut io::sink(), &())?.outcome)
}

#[test]
fn programs_keep_their_boards_and_entries() -> Result<()> {
    let board = Board::new(34)?;
    let holes: &[u32] = board.holes();
    assert_eq!((board.stones(), holes[9], board.sow()), (34u64, 10, Some(10u32)));
    assert_eq!(board.stones_onward().last(), Some(10u64));

    let mut game = BoardJob::new(3..=3);
    game.play = true;
    let Outcome::Board(played) = outcome(game)? else { panic!("not boards") };
    assert!(played.boards.iter().map(Board::stones).eq([3, 2, 1, 0]));

    let mut lower = SeqJob::new(Sequence::LowerWythoff);
    lower.terms = 4;
    lower.entry = true;
    let Outcome::Seq(lower) = outcome(lower)? else { panic!("not a sequence") };
    let fields: EntryFields = lower.entry.unwrap();
    assert_eq!((fields.data(), fields.offset()), ("1, 3, 4, 6".into(), "1,2".into()));
    assert_eq!("A028933".parse::<Sequence>()?, Sequence::Boards);
    Ok(())
}

#[test]
fn programs_keep_their_pairs_records_and_swings() -> Result<()> {
    let wythoff = oeis::game("wythoff")?;
    let Pair { n, x, y, .. } = Zeros::new(&wythoff, 5)?.pairs().last().unwrap();
    assert_eq!((n, x, y), (3u64, 4u64, 7u64));

    let game: Game = "(3,5)-GDWN".parse()?;
    let parts: Vec<(u32, u32)> = game.rules().iter().map(|rule| (rule.a(), rule.b())).collect();
    assert_eq!(parts, [(1, 0), (5, 3), (1, 1), (3, 5), (0, 1)]);
    let mut zeros = ZerosJob::new(game);
    zeros.pairs = true;
    let Outcome::Zeros(zeros) = outcome(zeros)? else { panic!("not zeros") };
    let swing: Option<Swing> = zeros.beams.beams[0].swing;
    assert!(swing.is_some() && zeros.beams.behaviour() == Some(Behaviour::Swinging));
    assert!((zeros.beams.log_period().unwrap() - 1.476).abs() < 0.01 && zeros.pairs.is_some());

    let mut pi = PiJob::default();
    pi.terms = Some(100);
    pi.records = true;
    let Outcome::Pi(pi) = outcome(pi)? else { panic!("not the limit") };
    let Record { ratio, extreme, .. } = pi.records[pi.records.len() - 1];
    assert_eq!((ratio.k(), extreme), (65, Extreme::High));
    assert!((Gain::PREDICTED - 10f64.ln() / 15.0 / std::f64::consts::PI).abs() < 1e-12);
    Ok(())
}

#[test]
fn programs_keep_their_lettering_checks_and_job_files() -> Result<()> {
    let mut lettering = Lettering::default();
    lettering.labels = vec![("x".to_owned(), "m".to_owned())];
    let font = Font::new(dejavu::serif::regular().to_vec())?;
    lettering.font = Some(font.with_italic(dejavu::serif::italic().to_vec())?);
    let mut zeros = ZerosJob::new(oeis::game("nim")?);
    zeros.to = 50;
    zeros.panels = vec![Panel::Plane];
    zeros.xlim = Some((10.0f64, 20.0f64));
    zeros.lettering = lettering;
    let mut svg = Vec::new();
    Job::from(zeros).draw(&())?.write(Format::Svg, &mut svg).unwrap();
    assert!(String::from_utf8_lossy(&svg).contains(">m<"));

    let mut grid = GridJob::new(oeis::game("nim")?);
    grid.size = Some("2".parse()?);
    grid.outputs = vec!["-".into()];
    grid.format = Some(Format::Tex);
    let mut tex = Vec::new();
    Job::from(grid).run(&mut tex, &())?;
    assert!(
        String::from_utf8_lossy(&tex).contains("\\begin{tabular}")
            && "plain".parse::<Colormap>()? == Colormap::Plain
    );

    let mut check = CheckJob::of_bytes("A002491.txt", "7 1 1\n7 2 2\n");
    check.header = ["_", "n", "a"].map(String::from).into();
    check.strict = false;
    let Outcome::Check(verdict) = outcome(check)? else { panic!("not a check") };
    assert!(verdict.agrees && verdict.skipped.len() == 1);

    let jobs = JobFile::read(stored("f13a13a").join("jobs.toml"), "unused")?;
    assert!(matches!(jobs.jobs(), [Job::Board(_), _, _, _, _, Job::Seq(_)]));
    Ok(())
}
