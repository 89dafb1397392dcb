//! Measures the beams of Wythoff's game with one more rule, for every such rule up to [4,4].
//!
//! `cargo run --release --example survey`

use nimsieve::job::{Job, Outcome, ZerosJob, run_all};
use nimsieve::nimhof::Game;

fn main() -> nimsieve::Result<()> {
    let mut jobs = Vec::new();
    for rule in (1..=4).flat_map(|a| (1..=4).map(move |b| (a, b))) {
        let game = Game::new([(1, 0), (1, 1), (0, 1), rule])?;
        jobs.push(Job::from(ZerosJob::new(game)));
    }
    for report in run_all(&jobs, |_| ()) {
        if let Outcome::Zeros(zeros) = report?.outcome {
            let slopes = zeros.beams.beams.iter().map(|beam| beam.measured.slope);
            println!("{:24} {:.4?}", zeros.game, Vec::from_iter(slopes));
        }
    }
    Ok(())
}
