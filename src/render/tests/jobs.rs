//! The jobs that the tests draw.

use crate::job::{BoardJob, GalleryJob, GridJob, Job, PiJob, SeqJob, ZerosJob};
use crate::oeis::game;
use crate::render::figure::scene::Scene;
use crate::render::{Panel, Paper};

pub const CROWDED: &str = "1,0 0,1 1,1 1,2 2,1 2,3 3,2 3,5 5,3 5,8 8,5";

pub fn printed(width: &str, font_size: f64) -> Paper {
    Paper { width: Some(width.parse().unwrap()), font_size: Some(font_size), ..Paper::default() }
}

pub fn grid(name: &str, cells: &str, paper: Paper) -> GridJob {
    let mut grid = GridJob::new(game(name).unwrap());
    grid.window = Some(cells.parse().unwrap());
    grid.figure = true;
    grid.paper = paper;
    grid
}

pub fn seq(name: &str, from: u64, terms: u64, paper: Paper) -> SeqJob {
    SeqJob { from: Some(from), terms, paper, ..SeqJob::new(name.parse().unwrap()) }
}

pub fn zeros(rules: &str, paper: Paper) -> ZerosJob {
    ZerosJob { to: 20_000, paper, ..ZerosJob::new(game(rules).unwrap()) }
}

pub fn every_kind(paper: Paper) -> Vec<Job> {
    let gallery = |games: &[&str]| GalleryJob {
        games: games.iter().map(|name| game(name).unwrap()).collect(),
        look: GridJob { figure: false, ..grid("nim", "0..59,0..39", paper) },
        ..GalleryJob::default()
    };
    let pi = PiJob {
        terms: Some(4000),
        to: Some(10_000_000),
        residual: true,
        paper,
        ..PiJob::default()
    };
    vec![
        Job::Grid(GridJob {
            highlight: vec![0, 1, 2, 3, 4, 5],
            ..grid(CROWDED, "0..299,0..199", paper)
        }),
        Job::Grid(GridJob { vmin: Some(99_990), ..grid("A307296", "99990..100020,0..20", paper) }),
        Job::Grid(GridJob { numbers: true, ..grid("wythoff", "0..5,0..4", paper) }),
        Job::Grid(grid("nim", "0..2,0..2999", paper)),
        Job::Grid(grid("nim", "0..2999,0..2", paper)),
        Job::Gallery(gallery(&[])),
        Job::Gallery(gallery(&["nim", CROWDED, "wythoff", "2,0 0,3", "5,69"])),
        Job::Seq(seq("A130747", 1, 200_000, paper)),
        Job::Seq(seq("A002491", 1_000_000_000, 5, paper)),
        Job::Seq(SeqJob { passes: Some(4), ..seq("A130747", 1, 12, paper) }),
        Job::Seq(SeqJob { passes: Some(60), ..seq("A130747", 1, 1000, paper) }),
        Job::Pi(PiJob { panels: vec![Panel::Error], ylim: Some((2e-5, 7e-5)), ..pi.clone() }),
        Job::Pi(PiJob {
            terms: Some(30),
            to: None,
            title: Some("Wide words ".repeat(18)),
            ..pi.clone()
        }),
        Job::Pi(PiJob { samples: Some(50), ..pi.clone() }),
        Job::Pi(PiJob { panels: vec![Panel::Variance, Panel::Histogram], ..pi.clone() }),
        Job::Pi(pi),
        Job::Zeros(zeros(CROWDED, paper)),
        Job::Zeros(ZerosJob { panels: vec![Panel::Swing], ..zeros("(3,5)-GDWN", paper) }),
        Job::Zeros(ZerosJob { panels: vec![Panel::Distance], ..zeros("A307298", paper) }),
        Job::Zeros(zeros("1,0 0,1 1,9 1,10 1,11 1,12", paper)),
        Job::Board(BoardJob { paper, ..BoardJob::new(34..=34) }),
        Job::Board(BoardJob { paper, ..BoardJob::new(1000..=1000) }),
        Job::Board(BoardJob { paper, ..BoardJob::new(123_456_789..=123_456_789) }),
        Job::Board(BoardJob { paper, play: true, ..BoardJob::new(20..=20) }),
        Job::Board(BoardJob { paper, ..BoardJob::new(0..=2000) }),
    ]
}

pub fn scene(job: Job) -> Scene {
    job.draw(&()).unwrap_or_else(|error| panic!("{job:?}: {error}")).scene
}
