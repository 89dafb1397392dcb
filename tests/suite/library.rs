//! What only a caller of the library can do.

use nimsieve::job::{GalleryJob, GridJob, Job, PiJob, SeqJob, ZerosJob};
use nimsieve::nimhof::{Grid, Window};
use nimsieve::render::{Colormap, Origin};
use nimsieve::{Format, oeis};

use crate::support::Folder;

#[test]
fn a_figure_in_memory_is_the_picture_of_the_command() -> nimsieve::Result<()> {
    let game = oeis::game("A307296")?;
    let (mut bare, mut pi) = (GridJob::new(game.clone()), PiJob::default());
    (bare.size, bare.origin, pi.terms) =
        (Some("50x40".parse()?), Some(Origin::BottomLeft), Some(99));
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
        let (folder, figure, mut png) = (Folder::new(), job.draw(&())?, Vec::new());
        assert!(figure.to_image() == folder.draw(line), "{line}");
        figure.write(Format::Png, &mut png).unwrap();
        assert!(png == folder.bytes("drawn.png"), "{line}");
        assert!(figure.write(Format::Csv, png).is_err());
    }
    assert!(Job::Verify.draw(&()).is_err());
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
    (grid.figure, grid.scale, grid.outputs) = (true, Some(9), vec!["a.png".into()]);
    assert_eq!(Job::Grid(grid).examine().unwrap_err().option, Some("scale"));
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
