use num_bigint::BigInt;
use proptest::prelude::*;

use super::*;
use crate::seeded::{cases, on_threads};
use crate::vector;

/// g_c(k) by jumps with plain divisions, for k that plain rounding would take minutes to reach.
fn by_plain_jumps(rounding: Rounding, k: u64) -> u128 {
    let c = u128::from(rounding.c());
    let (mut s, mut d) = ((1 + c) * u128::from(k) + 1, 1);
    loop {
        let m = (s + d - 1) / (2 * d + c);
        if m <= 2 * d {
            return (1..m).rev().fold(s - (d + c) * m, |q, m| q + q.div_ceil(m) + c);
        }
        (s, d) = (s + m, d + 1);
    }
}

/// Any member of the family. Half are the two that have a sieve.
fn any_rounding() -> impl Strategy<Value = Rounding> {
    prop_oneof![0..=1u8, 2..=Rounding::MAX_C].prop_map(|c| Rounding::new(c).unwrap())
}

/// The term and the pass at one place, by following it through the passes.
fn by_following(n: u64) -> (u64, u64) {
    let (mut before, mut pass) = (n - 1, 1);
    while before % (pass + 1) != 0 {
        (before, pass) = (before - before / (pass + 1) - 1, pass + 1);
    }
    (before / (pass + 1) + 1, pass)
}

const DECIMALS: u32 = 70;

/// π times 10^70, nearly, by Machin's formula.
fn scaled_pi() -> BigInt {
    let arccot = |x: u32| -> BigInt {
        let term =
            |i: u32| BigInt::from(10).pow(DECIMALS) / BigInt::from(x).pow(2 * i + 1) / (2 * i + 1);
        (0..60).map(|i| if i % 2 == 0 { term(i) } else { -term(i) }).sum()
    };
    16 * arccot(5) - 4 * arccot(239)
}

fn of_any_size(most_digits: u32) -> impl Strategy<Value = u64> {
    (1..=most_digits).prop_flat_map(|digits| 1..10u64.pow(digits))
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn any_range_is_the_rounding(g in any_rounding(), first in of_any_size(4), count in 1..700u64, threads in 1..5usize) {
        let ks = first..=first + count - 1;
        let expected: Vec<_> = ks.clone().map(|k| definition::by_rounding_with(g.c(), k)).collect();
        prop_assert!(ks.clone().map(|k| g.at(k).unwrap()).eq(expected.iter().copied()));
        prop_assert!(on_threads(threads, || g.range(ks.clone()).unwrap()) == expected);
        for (name, level) in vector::levels() {
            prop_assert!(g.range_in_lanes(level, ks.clone()).as_ref() == Some(&expected), "in {name} lanes");
        }
    }

    #[test]
    fn far_terms_are_those_of_plain_jumps(g in any_rounding(), k in of_any_size(11)) {
        prop_assert_eq!([g.at(k).unwrap(), g.range(k..=k).unwrap()[0]], [by_plain_jumps(g, k); 2]);
    }

    #[test]
    fn any_range_of_the_sieve_is_the_passes(first in 1..20_000usize, count in 1..40_000usize, threads in 1..5usize) {
        let found = on_threads(threads, || sieve(first as u64..=(first + count - 1) as u64).unwrap());
        let found: Vec<_> = found.iter().map(|place| (place.term, place.pass)).collect();
        prop_assert!(found == definition::by_passes(first + count - 1)[first - 1..]);
    }

    #[test]
    fn any_range_of_flaviuss_sieve_is_the_removals(first in 1..20_000usize, count in 1..40_000usize, threads in 1..5usize) {
        let found = on_threads(threads, || Sieve::Flavius.places(first as u64..=(first + count - 1) as u64).unwrap());
        prop_assert!(found.iter().map(|place| &place.pass).eq(&definition::by_removing(first + count - 1)[first - 1..]));
    }

    #[test]
    fn far_survivors_are_where_the_rounding_says(k in of_any_size(6)) {
        let [survivor, next] = [k, k + 1].map(|k| Rounding::FLAVIUS.at(k).unwrap() as u64);
        let places = Sieve::Flavius.places(survivor..=next.min(survivor + 999)).unwrap();
        prop_assert!((survivor..).zip(places).all(|(n, place)| (place.pass == 0) == (n == survivor || n == next)));
    }

    #[test]
    fn far_places_follow_the_passes(first in of_any_size(18)) {
        let ns = first..=MAX_INDEX.min(first + 200);
        for (n, place) in ns.clone().zip(sieve(ns).unwrap()) {
            prop_assert_eq!((place.term, place.pass), by_following(n));
        }
    }

    #[test]
    fn the_count_steps_up_at_each_term(g in any_rounding(), k in of_any_size(6)) {
        let place = definition::by_rounding_with(g.c(), k + 1) as u64;
        let expected = [k.into(), u128::from(k) + 1];
        prop_assert_eq!(g.counts_up_to(place - 1..=place).unwrap(), expected);
        prop_assert_eq!(g.count_up_to(place).unwrap(), k + 1);
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    /// Any term near its leading order serves this test, so k can go up to the limit.
    #[test]
    fn ratios_keep_their_precision(k in of_any_size(18), residual in -2.0..3.0f64, sieve in prop::sample::select(&Sieve::ALL[..])) {
        let one = BigInt::from(10).pow(DECIMALS);
        let k = k.max(10);
        let square = BigInt::from(k).pow(2);
        let leading = if sieve == Sieve::Mancala { &square * &one / scaled_pi() } else { &square * scaled_pi() / &one / 4 };
        let f: BigInt = leading + (residual * k as f64) as i128;
        let ratio = Ratio::new(sieve, k, u128::try_from(&f).unwrap());
        prop_assert!((sieve.residual(k, ratio.error()) - residual).abs() < 2.0 / k as f64 + 1e-9);

        let exact: BigInt = if sieve == Sieve::Mancala { &square * &one / &f } else { 4 * &f * &one / &square };
        let error: f64 = format!("{}e-{DECIMALS}", &exact - scaled_pi()).parse().unwrap();
        prop_assert!((ratio.error() / error - 1.0).abs() < 1e-9);
        let digits = exact.to_string();
        prop_assert_eq!(format!("{ratio:.40}"), format!("{}.{}", &digits[..1], &digits[1..41]));
        let same = digits.chars().zip(scaled_pi().to_string().chars()).take_while(|(p, q)| p == q).count();
        prop_assert_eq!(ratio.agreeing_digits(), same);

        let mut text = Vec::new();
        Scientific(error).write(&mut text);
        prop_assert_eq!(String::from_utf8(text).unwrap(), format!("{error:.6e}"));
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn the_walk_is_the_rounding(g in any_rounding(), k in 1000..60_000u64) {
        prop_assert_eq!(g.at_by_walking(k), definition::by_rounding_with(g.c(), k));
    }

    #[test]
    fn terms_are_those_of_plain_jumps_where_the_walk_begins(g in any_rounding(), step in 0..200u64) {
        let k = (rounding::FIRST_WALK as f64 / g.ratio_to_f().sqrt()) as u64 - 100 + step;
        prop_assert_eq!(g.at(k).unwrap(), by_plain_jumps(g, k));
    }

    #[test]
    fn lanes_are_the_plain_jumps(g in any_rounding(), first in of_any_size(8), count in 1..300usize, pick in 0..300usize) {
        for (name, level) in vector::levels() {
            let found = g.range_in_lanes(level, first..=first + count as u64 - 1).unwrap();
            prop_assert!(found[pick % count] == by_plain_jumps(g, first + (pick % count) as u64), "in {name} lanes");
        }
    }
}

#[test]
fn lanes_are_exact_where_a_term_passes_a_power_of_two() {
    let roundings = [0, 1, Rounding::MAX_C].map(|c| Rounding::new(c).unwrap());
    for (g, bits) in roundings.into_iter().flat_map(|g| [49, 51, 53, 63, 64].map(|bits| (g, bits)))
    {
        let k = (2f64.powi(bits) / g.limit()).sqrt() as u64;
        let ks = k - 100..=k + 100;
        let expected: Vec<_> = ks.clone().step_by(25).map(|k| by_plain_jumps(g, k)).collect();
        assert!(expected[0] < 1 << bits && expected[8] > 1 << bits);
        for (name, level) in vector::levels() {
            let found = g.range_in_lanes(level, ks.clone()).unwrap();
            assert!(found.iter().step_by(25).eq(&expected), "at 2^{bits} in {name} lanes");
        }
    }
}

/// The expected values are from a C program that jumps with plain divisions.
#[test]
fn far_f_is_known() {
    assert_eq!(f(10u64.pow(12)).unwrap(), 318_309_886_183_767_909_313_542);
    assert_eq!(f(10u64.pow(15)).unwrap(), 318_309_886_183_790_419_880_326_879_078);
    // This k is too large for the lanes.
    let k = 10u64.pow(14);
    assert_eq!(f_range(k..=k + 1).unwrap()[0], 3_183_098_861_838_133_815_227_401_062);
}

/// The expected values are from a C program that jumps with plain divisions.
#[test]
fn far_survivors_are_known() {
    for (power, due) in [
        (6, 785_398_402_527),
        (10, 78_539_816_338_074_791_029),
        (12, 785_398_163_397_277_417_369_729),
    ] {
        assert_eq!(Rounding::FLAVIUS.at(10u64.pow(power)).unwrap(), due);
    }
}

#[test]
fn the_limits_are_the_squared_ratios_of_gammas() {
    for c in 0..=Rounding::MAX_C {
        let half = f64::from(c) / 2.0;
        let due = (libm::tgamma(half + 1.0) / libm::tgamma(half + 0.5)).powi(2);
        let g = Rounding::new(c).unwrap();
        assert!((g.limit() / due - 1.0).abs() < 1e-13);
        assert!((g.at(1_000_000_000).unwrap() as f64 / 1e18 / due - 1.0).abs() < 1e-8);
    }
    assert!(Rounding::new(Rounding::MAX_C + 1).is_err());
}

#[test]
fn samples_are_distinct_and_even() {
    let samples = random_samples(95, 250_000, 4000);
    assert!(samples.is_sorted_by(|p, q| p < q) && samples[..905].iter().copied().eq(96..=1000));
    for (low, high) in [(1000, 10_000), (10_000, 100_000), (100_000, 250_000)] {
        let within = |low, high| samples.iter().filter(|&&k| low < k && k <= high).count();
        assert_eq!(within(low, high), 4000);
        assert!(within(low, (low + high) / 2).abs_diff(2000) < 130);
    }
}

#[test]
fn indices_past_the_limits_are_refused() {
    assert!(f(0).is_err() && f(MAX_INDEX + 1).is_err());
    assert!(sieve(0..=5).is_err() && sieve(1..=MAX_INDEX).is_err() && count_ones(0).is_err());
}

/// Whether any order of moves clears a board.
fn can_be_cleared(holes: &[u32]) -> bool {
    let mut moves =
        (1..=holes.len() as u32).filter_map(|hole| definition::after_sowing(holes, hole));
    holes.iter().all(|&stones| stones == 0) || moves.any(|after| can_be_cleared(&after))
}

#[test]
fn no_other_board_can_be_cleared() {
    // A hole with more stones than its number can never be sown, so these are all boards that
    // stand a chance within 7 holes.
    let mut boards = vec![Vec::new()];
    for hole in 1..=7 {
        let with_hole = |board: &Vec<u32>| {
            Vec::from_iter((0..=hole).map(|stones| [&board[..], &[stones]].concat()))
        };
        boards = boards.iter().flat_map(with_hole).collect();
    }
    boards.retain(|holes| can_be_cleared(holes));
    boards.sort_by_key(|holes| holes.iter().sum::<u32>());
    // f(8) = 22.
    assert_eq!(boards.len(), 22);
    for (stones, holes) in (0..).zip(boards) {
        let mut found = Board::new(stones).unwrap().holes().to_vec();
        found.resize(7, 0);
        assert_eq!(found, holes);
    }
}

#[test]
fn a_move_on_a_large_board_leaves_the_next_one() {
    for stones in [123_456_789, 318_310_503_562, Board::MAX_STONES] {
        let board = Board::new(stones).unwrap();
        let hole = board.sow().unwrap();
        assert_eq!(u64::from(hole), by_following(stones).1);
        assert_eq!(board.holes().len() as u64, Board::hole_count(stones));
        let after = definition::after_sowing(board.holes(), hole).unwrap();
        assert!(after == Board::new(stones - 1).unwrap().holes());
    }
    assert!(Board::new(Board::MAX_STONES + 1).is_err());
}

#[test]
fn the_board_of_f_shows_the_rounding() {
    let chain = [10, 18, 24, 28, 30, 30, 32, 33, 34, 34];
    assert!(Board::new(34).unwrap().stones_onward().eq(chain.into_iter().rev()));
}
