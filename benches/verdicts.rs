//! Counts how often the verdict of `zeros` at its default range is overturned in a longer one.
//!
//! `cargo bench --bench verdicts` gives the figures in docs/mathematics.md.

use std::collections::{BTreeMap, BTreeSet};

use nimsieve::nimhof::{BeamMeter, Behaviour, Game, Zeros};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rayon::prelude::*;

const GAMES: usize = 400;
const DEFAULT_COLUMNS: u64 = 100_000;
const LONG_COLUMNS: u64 = 10_000_000;

/// Both axes and up to three rules with parts up to 3, 5, 8 or 20. Half of the games also have
/// [1,1], half are symmetric, and some have a negative part or a bound.
fn rules() -> impl Strategy<Value = String> {
    let greatest_part = prop_oneof![Just(3), Just(5), Just(8), Just(20)];
    let steps = greatest_part.prop_flat_map(|most| vec((1..=most, 1..=most), 1..=3));
    let other = prop_oneof![6 => "", 1 => "[1-3],-[1-3]", 1 => "[1-4],[0-4]<=[1-3]"];
    (steps, any::<bool>(), any::<bool>(), other).prop_map(
        |(steps, has_diagonal, is_symmetric, other)| {
            let mut rules = format!("1,0 0,1 {other}");
            for (a, b) in steps.into_iter().chain(has_diagonal.then_some((1, 1))) {
                rules += &format!(" {a},{b}");
                if is_symmetric {
                    rules += &format!(" {b},{a}");
                }
            }
            rules
        },
    )
}

fn verdict(game: &Game, last_x: u64) -> Option<Behaviour> {
    let mut meter = BeamMeter::new(game, last_x);
    let zeros = Zeros::new(game, last_x).expect("the game has both axes");
    zeros.positions().for_each(|(x, y)| meter.add(x, y));
    meter.finish().behaviour()
}

fn main() {
    let mut runner = TestRunner::deterministic();
    let mut games = BTreeSet::new();
    while games.len() < GAMES {
        let typed = rules().new_tree(&mut runner).expect("no case is rejected").current();
        games.insert(typed.parse::<Game>().expect("the rules are valid").to_string());
    }
    let verdicts_of = |rules: &String| {
        let game = rules.parse().expect("a game is read as it displays");
        (verdict(&game, DEFAULT_COLUMNS), verdict(&game, LONG_COLUMNS))
    };
    let mut counts = BTreeMap::new();
    for verdicts in games.par_iter().map(verdicts_of).collect::<Vec<_>>() {
        *counts.entry(verdicts).or_insert(0) += 1;
    }
    println!("games: the verdict at {DEFAULT_COLUMNS} columns, and at {LONG_COLUMNS}");
    for ((first, later), count) in counts {
        println!("{count:5}: {first:?}, {later:?}");
    }
}
