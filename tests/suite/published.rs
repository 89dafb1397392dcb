//! The library against published values, and against values computed by independent C programs.

use nimsieve::nimhof::{
    BeamMeter, Beams, Behaviour, Game, Grid, Prediction, RowTiles, Size, Summary, Zeros,
};
use nimsieve::oeis::{CATALOGUE, Sequence, game};
use nimsieve::{mancala, parse_count};
use sha2::{Digest, Sha256};

use crate::support::{Folder, grundy};

#[test]
fn the_published_terms_come_out() {
    assert_eq!(CATALOGUE.len(), 96);
    for entry in CATALOGUE {
        let sequence = entry.sequence();
        let published = entry.published_terms();
        assert!(published.len() >= 30);
        assert_eq!(entry.offset(), sequence.offset());
        assert_eq!(sequence.to_string(), entry.number());
        let indices = sequence.offset()..=sequence.offset() + published.len() as u64 - 1;
        let terms: Vec<_> = sequence.terms(indices).unwrap().map(Result::unwrap).collect();
        assert_eq!(terms, published, "{}", entry.number());
    }
}

#[test]
fn b_files_have_the_hashes_of_the_published_ones() {
    let files = include_str!("b_file_hashes.txt").lines().filter(|line| !line.starts_with('#'));
    let zeros = "zeros queens --to 9999 -o - --format txt";
    assert_eq!(Folder::new().ok(zeros), Folder::new().ok("seq A275895"));
    assert_eq!(files.clone().count(), 49);
    for file in files {
        let [entry, terms, blank_lines, hash] = Vec::from_iter(file.split(' '))[..] else {
            panic!("{file}")
        };
        let ours = Folder::new().ok(&format!("seq {entry} --terms {terms}"));
        let digest = Sha256::digest(ours + &"\n".repeat(blank_lines.parse().unwrap()));
        assert_eq!(
            String::from_iter(digest.iter().map(|byte| format!("{byte:02x}"))),
            hash,
            "{entry}"
        );
    }
}

#[test]
fn the_catalogue_has_the_entries_rules_and_sizes() {
    for (number, slanted, side) in [
        ("A003987", &[][..], 1024),
        ("A004481", &[(1, 1)], 1000),
        ("A307296", &[(1, 1), (3, 2)], 1000),
        ("A307297", &[(2, 1), (3, 3)], 1024),
        ("A307298", &[(1, 1), (1, 2), (2, 3)], 1024),
        ("A307299", &[(1, 1), (1, 2)], 1024),
        ("A307300", &[(2, 2)], 1000),
        ("A307301", &[(3, 1)], 1024),
        ("A307302", &[(3, 3)], 1024),
    ] {
        let entry = CATALOGUE.iter().find(|entry| entry.number() == number).unwrap();
        assert_eq!(entry.picture_size(), Size::square(side).ok());
        let grid = Grid::compute(&entry.game().unwrap(), Size::new(300, 257).unwrap());
        let expected = grundy(&[slanted, &[(1, 0), (0, 1)]].concat(), 300, 257).concat();
        assert!(grid.values().iter().map(|&value| value as usize).eq(expected), "{number}");
    }
}

#[test]
fn three_rule_lists_give_nim() {
    for rules in ["[1,0] [0,1]", "[1,0] [2,1] [0,1]", "[1,0] [3,2] [0,1]"] {
        let grid = Grid::compute(&game(rules).unwrap(), Size::square(1024).unwrap());
        let xor = (0..1024).flat_map(|y| (0..1024).map(move |x| x ^ y));
        assert!(grid.values().iter().copied().eq(xor), "{rules}");
    }
}

#[test]
fn values_above_65535_are_right() {
    for size in [Size::new(100_000, 40).unwrap(), Size::new(40, 100_000).unwrap()] {
        let grid = Grid::compute(&game("nim").unwrap(), size);
        let xor = (0..size.height()).flat_map(|y| (0..size.width()).map(move |x| x ^ y));
        assert!(grid.values().iter().copied().eq(xor), "{size}");
    }
}

#[test]
fn large_grids_have_the_known_summaries() {
    for (side, expected) in
        [(4096, (6253, 3104, 42_964_353_743)), (8192, (12_358, 6216, 343_838_177_044))]
    {
        let mut summary = Summary::default();
        let tiles = RowTiles::new(&game("A307296").unwrap(), Size::square(side).unwrap());
        tiles.for_each(|tile| summary.merge(tile.summary()));
        assert_eq!((summary.max, summary.zeros, summary.sum), expected);
    }
}

#[test]
fn f_has_the_known_values() {
    for (k, f) in [
        ("1e4", 31_833_630),
        ("9e5", 257_830_375_062),
        ("1e9", 318_309_886_063_239_022),
        ("1e10", 31_830_988_633_423_023_582),
        ("1e12", 318_309_886_183_767_909_313_542),
    ] {
        assert_eq!(mancala::f(parse_count(k).unwrap()).unwrap(), f);
    }
}

#[test]
fn the_self_test_passes() {
    let report = Folder::new().ok("verify");
    assert!(report.lines().count() >= 22 && report.lines().all(|line| line.starts_with("ok ")));
    for identity in ["stand at f(k)", "A082447 counts", "ordinal transform", "self-referential"] {
        assert!(report.contains(identity), "{identity}");
    }
}

const GDWN: &str = "[1,0] [2,1] [1,1] [1,2] [0,1]";

fn zeros(name: &str, last_x: u64) -> impl Iterator<Item = (u64, u64)> + use<> {
    (0..).zip(Zeros::new(&game(name).unwrap(), last_x).unwrap())
}

#[test]
fn wythoffs_zeros_have_their_closed_form() {
    let ys: Vec<_> = zeros("wythoff", 2_000_000).map(|(_, y)| y).collect();
    for n in 0..=750_000u64 {
        let lower = (n + (5 * n * n).isqrt()) / 2;
        assert_eq!((ys[lower as usize], ys[(lower + n) as usize]), (lower + n, lower));
    }
}

/// Project Euler, problem 665.
#[test]
fn gdwn_has_the_published_sums() {
    for (most, sum) in [(10, 21), (100, 1164), (1000, 117_002)] {
        let counted = zeros(GDWN, most).filter(|&(x, y)| x <= y && x + y <= most);
        assert_eq!(counted.map(|(x, y)| x + y).sum::<u64>(), sum);
    }
}

fn beams(name: &str, last_x: u64) -> Beams {
    let mut meter = BeamMeter::new(&game(name).unwrap(), last_x);
    zeros(name, last_x).for_each(|(x, y)| meter.add(x, y));
    meter.finish()
}

#[test]
fn beams_are_measured_and_predicted() {
    for (name, known) in [
        ("A307296", &[(0.57668, 0.26996), (0.71123, 0.10461), (1.62542, 0.62542)][..]),
        ("A307297", &[(0.49152, 0.01696), (0.85731, 0.42332), (1.18657, 0.55971)]),
        (
            "A307298",
            &[(0.60826, 0.39174), (1.37337, 0.19763), (1.59731, 0.16234), (2.24829, 0.24829)],
        ),
        ("A307300", &[(0.78078, 0.43845), (1.28078, 0.56155)]),
        ("A307301", &[(1.0, 1.0)]),
        (GDWN, &[(0.44489, 0.11021), (0.67668, 0.25913), (1.47780, 0.38294), (2.24773, 0.24773)]),
    ] {
        for last_x in [10_000, 100_000] {
            let found = beams(name, last_x);
            let Prediction::Rays(rays) = &found.prediction else {
                panic!("{name} to {last_x}: {found:?}")
            };
            assert_eq!((found.beams.len(), rays.len()), (known.len(), known.len()));
            for ((beam, ray), (slope, density)) in found.beams.iter().zip(rays).zip(known) {
                assert!(
                    (ray.slope - slope).abs() < 6e-6 && (ray.density - density).abs() < 6e-6,
                    "{name}"
                );
                assert!(
                    (beam.measured.slope - slope).abs() < 1e-3
                        && (beam.measured.density - density).abs() < 5e-3,
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn idle_rules_are_named_and_fluctuation_gets_no_prediction() {
    let idle = |name| Game::from_rules(beams(name, 50_000).idle_rules).ok();
    assert_eq!(idle("A307301"), game("[3,1]").ok());
    assert_eq!(idle("[1,0] [1,1] [2,2] [0,1]"), game("[2,2]").ok());
    assert_eq!(idle("A307296"), None);
    let folder = Folder::new();
    folder.run("zeros A307301").says(0, &["The rule [3,1] makes no beam.", "heuristic"]);
    folder.run("zeros '1,0 5,3 1,1 3,5 0,1'").says(0, &["not settled", "No prediction"]);
}

#[test]
fn gdwn_is_known_by_its_name() {
    for name in ["(1,2)-GDWN", "(2, 1)–gdwn", "1,2-GDWN", "[1,2] GDWN"] {
        assert_eq!(game(name).unwrap(), game(GDWN).unwrap(), "{name}");
    }
    assert_eq!(game("(1,2)(2,3)-GDWN").unwrap(), game("1,0 0,1 1,1 1,2 2,1 2,3 3,2").unwrap());
    assert!(game("(1,-2)-GDWN").unwrap_err().to_string().contains("need not end"));
    assert!(game("-GDWN").is_err() && game("(1)-GDWN").is_err());
}

#[test]
fn the_boards_may_be_listed_from_any_index() {
    let terms = |name: &str, first: u64, last: u64| -> Vec<u128> {
        name.parse::<Sequence>().unwrap().terms(first..=last).unwrap().map(Result::unwrap).collect()
    };
    for name in ["A028933", "A028932"] {
        let whole = terms(name, 0, 200_009);
        for first in (0..400).chain((400..200_000).step_by(997)) {
            assert_eq!(terms(name, first, first + 9), whole[first as usize..][..10], "{first}");
        }
    }
    // Far out, the board is found by adding up the lengths of all before it.
    let stones = 3_000_000;
    let first = 1 + terms("A082447", 1, stones - 1).iter().sum::<u128>() as u64;
    let holes = mancala::Board::new(stones).unwrap().holes().to_vec();
    assert!(
        terms("A028933", first, first + 99)
            .into_iter()
            .eq(holes[..100].iter().map(|&hole| u128::from(hole)))
    );
}

/// The first digits of φ = 1.618033988749894848204... and of φ².
#[test]
fn wythoffs_pairs_are_exact_far_out() {
    let term = |name| Folder::new().ok(&format!("seq {name} --from 1e18 --terms 1"));
    assert_eq!(term("A000201"), "1000000000000000000 1618033988749894848\n");
    assert_eq!(term("A001950"), "1000000000000000000 2618033988749894848\n");
}

/// The figures are from an independent program, to x = 10^7.
#[test]
fn beams_have_the_known_growth_and_period() {
    for (name, least, greatest, period, behaviour) in [
        ("wythoff", 0.0, 0.0, None, Behaviour::Bounded),
        ("A307299", 0.0, 0.0, None, Behaviour::Bounded),
        ("A307296", 0.27, 0.45, Some(1.160), Behaviour::Converging),
        (GDWN, 0.53, 0.61, Some(1.3832), Behaviour::Converging),
        ("(2,3)-GDWN", 0.85, 1.03, Some(1.0887), Behaviour::Swinging),
        ("(31,50)-GDWN", 1.00, 1.03, Some(1.0342), Behaviour::Swinging),
    ] {
        let found = beams(name, 10_000_000);
        assert_eq!(found.behaviour(), Some(behaviour), "{name}");
        for beam in &found.beams {
            assert!((least - 0.01..greatest + 0.01).contains(&beam.growth.unwrap()), "{name}");
            assert_eq!(beam.settled, behaviour != Behaviour::Swinging, "{name}");
            let miss =
                beam.swing.zip(period).map(|(swing, period)| (swing.log_period - period).abs());
            assert!(beam.swing.is_some() == period.is_some() && miss < Some(6e-4), "{name}");
        }
    }
}

#[test]
fn a_swing_is_measured_and_noise_has_none() {
    let measure = |y_of: &mut dyn FnMut(f64) -> f64| {
        let mut meter = BeamMeter::new(&game("nim").unwrap(), 1_000_000);
        (1..=1_000_000).for_each(|x| meter.add(x, y_of(x as f64).round() as u64));
        meter.finish().beams[0]
    };
    let cosine =
        measure(&mut |x| x * (2.0 + 0.01 * (std::f64::consts::TAU * x.ln() / 1.25f64.ln()).cos()));
    let swing = cosine.swing.unwrap();
    assert!((swing.log_period - 1.25).abs() < 1e-4 && (swing.amplitude - 0.01).abs() < 1e-4);
    assert!((cosine.growth.unwrap() - 1.0).abs() < 0.02 && !cosine.settled);

    for mut state in 1..20u64 {
        let noise = measure(&mut |x| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            2.0 * x + x.sqrt() * ((state >> 40) as f64 / f64::from(1 << 24) - 0.5)
        });
        assert!((noise.growth.unwrap() - 0.5).abs() < 0.02 && noise.swing.is_none());
    }
}

#[test]
fn the_last_line_says_what_was_measured() {
    let folder = Folder::new();
    for (line, behaviour, phrase) in [
        ("'(2,4)-GDWN'", Some("bounded"), "so far is 124.21 from its ray"),
        ("A307296 --to 1e7", Some("converging"), "x^0.45, so y/x has been converging"),
        ("'(3,5)-GDWN' --to 1e6", Some("swinging"), "a factor of 1.47"),
        ("'(2,3)-GDWN'", None, "cannot tell whether y/x converges; try --to 1e7"),
        ("wythoff --to 9999", None, "too short to measure how the scatter grows; try --to 1e5"),
        ("'1,0 0,1 1000,1000'", None, "try --to 1e7"),
    ] {
        let text = folder.ok(&format!("zeros {line}"));
        assert!(text.lines().last().unwrap().contains(phrase), "{text}");
        assert!(text.lines().all(|line| line.len() <= 100), "{text}");
        assert_eq!(folder.json(&format!("zeros {line}"), 0)["behaviour"].as_str(), behaviour);
    }
}

#[test]
fn a_short_range_lists_its_positions_unless_an_output_has_them() {
    let folder = Folder::new();
    assert_eq!(folder.ok("zeros wythoff --to 4"), "x  y\n0  0\n1  2\n2  1\n3  5\n4  7\n");
    for options in ["--to 4 -o f.txt", "--pairs -o f.csv", "--pairs -o f.png"] {
        assert_eq!(folder.ok(&format!("zeros wythoff {options}")), "", "{options}");
    }
}

#[test]
fn a_long_rule_that_is_just_setting_in_is_no_growth() {
    let folder = Folder::new();
    for line in ["'1,0 0,1 1000,1000'", "'1,0 0,1 300,300'", "nim --value 255 --to 10000"] {
        assert!(folder.json(&format!("zeros {line}"), 0)["behaviour"].is_null(), "{line}");
    }
    assert_eq!(folder.json("zeros '1,0 0,1 1000,1000'", 0)["prediction"], "heuristic");
    assert_eq!(beams("1,0 0,1 1000,1000", 2_000_000).behaviour(), Some(Behaviour::Bounded));
}

#[test]
fn a_game_has_a_period_only_if_all_its_swings_repeat_after_it() {
    let period_of = |shallow: f64, steep: f64| {
        let mut meter = BeamMeter::new(&game("wythoff").unwrap(), 300_000);
        for x in 1..=300_000 {
            // The steep beam is the denser.
            let (slope, period) = if x % 3 == 0 { (0.5, shallow) } else { (2.0, steep) };
            let turns = (x as f64).ln() / period.ln();
            let y = x as f64 * (slope + 0.01 * (std::f64::consts::TAU * turns).cos());
            meter.add(x, y.round() as u64);
        }
        meter.finish().log_period().map(|period| format!("{period:.3}"))
    };
    assert_eq!(period_of(1.44, 1.2).as_deref(), Some("1.440"));
    assert_eq!(period_of(1.1, 1.331).as_deref(), Some("1.331"));
    assert_eq!(period_of(1.3, 1.2), None);
    // Over two decades, these part from 1.2 by 0.4 and 0.6 cycles.
    assert_eq!(period_of(1.2035, 1.2).as_deref(), Some("1.200"));
    assert_eq!(period_of(1.2053, 1.2), None);
}
