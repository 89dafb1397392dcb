//! Programs that use what release 419605f added. They must compile and pass unchanged.

use std::error::Error as _;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use nimsieve::job::outcome::{Fault, Verdict};
use nimsieve::job::{CheckJob, Column, GalleryJob, GridJob, Job, Outcome, PiJob, SeqJob, ZerosJob};
use nimsieve::nimhof::{Grid, Line, Period, Position, Size, Zeros};
use nimsieve::oeis::{self, Sequence};
use nimsieve::render::{Colormap, Length, Panel, Paper};
use nimsieve::{Figure, Format, Refusal, Result};

use super::stored::stored;

fn outcome(job: Job) -> Result<Outcome> {
    Ok(job.run(&mut io::sink(), &())?.outcome)
}

#[test]
fn programs_keep_their_outcomes() -> Result<()> {
    let mut grid = GridJob::new(oeis::game("nim")?);
    grid.at = Some((5u32, 3u32));
    let Outcome::Grid(grid) = outcome(Job::Grid(grid))? else { panic!("not a grid") };
    assert_eq!((grid.window.size(), grid.summary.max), (Size::new(6, 4)?, 7));
    assert_eq!(grid.position, Some(Position::new(&grid.game, 5, 3)?));

    let mut rows = SeqJob::new("nim".parse::<Sequence>()?.along(Line::Row(1))?);
    rows.period = true;
    rows.through = Some(2u32);
    let Outcome::Seq(rows) = outcome(Job::Seq(rows))? else { panic!("not a sequence") };
    let (line, period): (Line, Option<Period>) = rows.periods[1];
    assert_eq!((line.kind(), line.number(), period.unwrap().saltus), ("row", Some(2), 4));

    let mut sieve = SeqJob::new(Sequence::Sieve);
    sieve.terms = 3;
    sieve.passes = Some(1u64);
    let Outcome::Seq(sieve) = outcome(Job::Seq(sieve))? else { panic!("not a sequence") };
    assert_eq!(sieve.passes, Some(vec![vec![Some(1u64), None, Some(2)]]));

    let mut pi = PiJob::default();
    pi.terms = Some(1000);
    pi.to = Some(100_000);
    pi.samples = Some(40u64);
    let Outcome::Pi(pi) = outcome(Job::Pi(pi))? else { panic!("not the limit") };
    assert_eq!((pi.rows[1].f(), pi.decades[4].count), (34, 40));
    assert!(pi.decades[4].is_sampled() && pi.gain.unwrap().standard_error > 0.0);

    let mut ones = ZerosJob::new(oeis::game("nim")?);
    ones.value = 1u32;
    let Outcome::Zeros(ones) = outcome(Job::Zeros(ones))? else { panic!("not zeros") };
    assert!((ones.beams.beams[0].measured.slope - 1.0).abs() < 1e-6);
    assert!(Zeros::of_value(&ones.game, 1, 3)?.eq([1, 0, 3, 2]));

    let mut check = CheckJob::new(stored("419605f").join("column.txt"));
    check.subject = Some("nim".parse()?);
    check.line = Some(Line::Column(4));
    let Outcome::Check(Verdict { agrees, faults, .. }) = outcome(Job::Check(check))? else {
        panic!("not a check")
    };
    let Fault { line, index, .. } = &faults[0];
    assert!(!agrees && line.is_some() && index.is_some());
    Ok(())
}

#[test]
fn programs_keep_their_figures() -> Result<()> {
    let mut paper = Paper::default();
    paper.width = Some("4in".parse::<Length>()?);
    paper.height = Some("216pt".parse()?);
    paper.font_size = Some(8.0f64);
    paper.dpi = Some(100u32);

    let mut zeros = ZerosJob::new(oeis::game("wythoff")?);
    zeros.to = 500;
    zeros.paper = paper;
    zeros.panels = vec![Panel::Slopes];
    zeros.ylim = Some((0.5f64, 2.0f64));
    let mut gallery = GalleryJob::default();
    gallery.games = vec![oeis::game("nim")?, oeis::game("wythoff")?];
    gallery.columns = Some(2u32);
    gallery.look.paper = paper;
    gallery.look.vmin = Some(1u32);
    for job in [Job::Zeros(zeros), Job::Gallery(gallery)] {
        let figure: Figure = job.draw(&())?;
        let image: image::RgbImage = figure.to_image();
        assert_eq!((figure.dimensions(), image.dimensions()), ((400, 300), (400, 300)));
        let mut pdf = Vec::new();
        figure.write(Format::Pdf, &mut pdf).unwrap();
        assert!(pdf.starts_with(b"%PDF") && figure.notes().is_empty());
    }

    let grid = Grid::try_compute(&oeis::game("nim")?, Size::square(2)?)?;
    assert_eq!(Colormap::Hue.paint(&grid)?[(1, 0)].0, [255, 0, 0]);
    assert_eq!(("low".parse::<Panel>()?, Panel::Ratio.to_string()), (Panel::Low, "ratio".into()));
    Ok(())
}

#[test]
fn programs_keep_their_streams_and_refusals() -> Result<()> {
    let mut pi = PiJob::default();
    pi.at = vec![10];
    pi.columns = vec![Column::K, "f".parse()?];
    pi.outputs = vec!["-".into()];
    pi.format = Format::of(Path::new("a.CSV"));
    let job = Job::Pi(pi.clone());
    assert!(job.streams().is_some_and(Format::is_text) && job.outputs().is_empty());
    assert!(job.expected_time() < Duration::from_secs(1));
    let mut streamed = Vec::new();
    let report = job.run(&mut streamed, &())?;
    assert_eq!(streamed, b"k,f\n10,34\n");
    assert_eq!(serde_json::to_value(&report).unwrap()["rows"][0]["f"], "34");

    let input: PathBuf = stored("419605f").join("samples.csv");
    pi.outputs = vec![input.clone()];
    pi.format = None;
    let Refusal { option, error, .. } = Job::Pi(pi).guard(&[input]).unwrap_err();
    assert_eq!((option, error.about("at").option), (Some("output"), Some("at")));

    assert_eq!(nimsieve::job::read_text(&stored("419605f").join("four.csv"), 5)?, "value");
    let missing = nimsieve::job::read_text(Path::new("missing"), 5).unwrap_err();
    let cause = missing.source().and_then(|source| source.downcast_ref::<io::Error>());
    assert_eq!(cause.map(io::Error::kind), Some(io::ErrorKind::NotFound));
    Ok(())
}
