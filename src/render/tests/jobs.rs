//! The jobs that the tests draw, as they are typed.

use clap::{Command, FromArgMatches, Subcommand};

use crate::job::Job;
use crate::render::figure::scene::Scene;

pub const CROWDED: &str = "'1,0 0,1 1,1 1,2 2,1 2,3 3,2 3,5 5,3 5,8 8,5'";

/// The options of a page in print.
pub fn printed(width: &str, font_size: f64) -> String {
    format!("--width {width} --font-size {font_size}")
}

/// A job of every kind of figure, each with the options `paper`.
pub fn every_kind(paper: &str) -> Vec<String> {
    let pi = "pi --terms 4000 --to 1e7 --residual";
    let lines = [
        &format!("grid {CROWDED} --figure --size 300x200 --highlight 0..5"),
        "grid A307296 --figure --window 99990..100020,0..20 --vmin 99990",
        "grid wythoff --figure --size 6x5 --numbers",
        "grid nim --figure --size 3x3000",
        "grid nim --figure --size 3000x3",
        "gallery --size 60x40",
        &format!("gallery nim {CROWDED} wythoff '2,0 0,3' 5,69 --size 60x40"),
        "seq A130747 --terms 200000",
        "seq A002491 --from 1e9 --terms 5",
        "seq A130747 --terms 12 --passes 4",
        "seq A130747 --terms 1000 --passes 60",
        &format!("{pi} --panel error --ylim 2e-5..7e-5"),
        &format!("pi --terms 30 --residual --title '{}'", "Wide words ".repeat(18)),
        &format!("{pi} --samples 50"),
        &format!("{pi} --panel variance,histogram"),
        pi,
        &format!("zeros {CROWDED} --to 20000"),
        "zeros '(3,5)-GDWN' --to 20000 --panel swing",
        "zeros A307298 --to 20000 --panel distance",
        "zeros 1,0 0,1 1,9 1,10 1,11 1,12 --to 20000",
        "board 34",
        "board 1000",
        "board 123456789",
        "board 20 --play",
        "board 0..2000",
    ];
    lines.iter().map(|line| format!("{line} {paper}")).collect()
}

pub fn job(line: &str) -> Job {
    let parser = Job::augment_subcommands(Command::new("nimsieve")).no_binary_name(true);
    Job::from_arg_matches(&parser.try_get_matches_from(shlex::Shlex::new(line)).unwrap()).unwrap()
}

pub fn scene(line: impl AsRef<str>) -> Scene {
    let line = line.as_ref();
    job(line).draw(&()).unwrap_or_else(|error| panic!("{line}: {error}")).scene
}
