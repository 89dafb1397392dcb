//! The self-test: published terms, identities, and the fast code against its slow twins.

use std::collections::HashMap;
use std::fmt::Debug;
use std::ops::RangeInclusive;

use fearless_simd::Level;
use rayon::prelude::*;

use crate::mancala::{self, Board, Rounding, Sieve, definition as slow};
use crate::nimhof::{
    self, Game, Region, RowTiles, RowsOf, Rule, SearchDirection, Size, Spiral, Triangle, Zeros,
};
use crate::oeis::{CATALOGUE, NAMED_GAMES, Sequence};
use crate::vector;

/// The result of one check. An error says what went wrong.
type TestResult = Result<(), Box<dyn std::error::Error + Send + Sync>>;
type Check = (String, Box<dyn Fn() -> TestResult + Sync>);

/// Runs every check, and returns the name of each with its fault, if it has one.
pub(crate) fn run() -> Vec<(String, Option<String>)> {
    judge(&checks())
}

fn judge(checks: &[Check]) -> Vec<(String, Option<String>)> {
    let judge =
        |(name, check): &Check| (name.clone(), check().err().map(|fault| fault.to_string()));
    checks.par_iter().map(judge).collect()
}

fn checks() -> Vec<Check> {
    let mut checks: Vec<Check> = Vec::new();
    for entry in CATALOGUE {
        let published = entry.published_terms();
        let name = format!("{}: its {} published terms", entry.number(), published.len());
        let check =
            move || same(&first_terms(&entry.sequence(), published.len().max(1))?, &published);
        checks.push((name, Box::new(check)));
    }
    let general = [
        ("the 1s of A130747 stand at f(k)", ones_stand_at_f as fn() -> TestResult),
        ("A082447 counts the 1s of A130747", ones_are_counted),
        ("A130747 and A028920 are each other's ordinal transform", ordinal_transforms),
        ("the sieve against its self-referential definition", sieve_fills_holes),
        ("the sieve against its literal passes", sieve_runs_passes),
        ("Flavius's sieve and F(k) against removing the numbers", flavius_removes),
        ("f(k) by jumps against plain rounding", jumps_round),
        ("f(k) along the hull against plain rounding", hull_rounds),
        ("the boards against playing them out", boards_are_cleared),
    ];
    checks.extend(general.map(|(name, check)| (name.into(), Box::new(check) as _)));
    for (name, level) in vector::levels() {
        checks.push((
            format!("zeros in {name} lanes against the zeros of the grid"),
            Box::new(move || zeros_are_the_grids(level)),
        ));
        checks.push((
            format!("grids in {name} lanes against the mex of all moves"),
            Box::new(move || grids_take_the_mex(level)),
        ));
        checks.push((
            format!("spirals in {name} lanes against the mex of all moves"),
            Box::new(move || spirals_take_the_mex(level)),
        ));
        checks.push((
            format!("f(k) in {name} lanes against plain rounding"),
            Box::new(move || lanes_round(level)),
        ));
    }
    checks
}

fn same<T: PartialEq + Debug>(found: &[T], expected: &[T]) -> TestResult {
    if expected.is_empty() {
        return Err("there was nothing to compare".into());
    }
    match (0..found.len().max(expected.len())).find(|&i| found.get(i) != expected.get(i)) {
        Some(i) => Err(format!("item {i} is {:?}, not {:?}", found.get(i), expected.get(i)).into()),
        None => Ok(()),
    }
}

fn first_terms(sequence: &Sequence, count: usize) -> crate::Result<Vec<u128>> {
    let first = sequence.offset();
    sequence.terms(first..=first + count as u64 - 1)?.collect()
}

const IDENTITY_TERMS: usize = 200_000;

fn ones_stand_at_f() -> TestResult {
    let terms = (1..).zip(first_terms(&Sequence::SIEVE, IDENTITY_TERMS)?);
    let places: Vec<u128> = terms.filter(|&(_, term)| term == 1).map(|(n, _)| n).collect();
    same(&first_terms(&Sequence::ONES, places.len())?, &places)
}

fn ones_are_counted() -> TestResult {
    let count = |ones: &mut u128, term| {
        *ones += u128::from(term == 1);
        Some(*ones)
    };
    let counts: Vec<_> =
        first_terms(&Sequence::SIEVE, IDENTITY_TERMS)?.into_iter().scan(0, count).collect();
    same(&first_terms(&"A082447".parse()?, IDENTITY_TERMS)?, &counts)
}

fn ordinal_transforms() -> TestResult {
    let transform = |terms: &[u128]| {
        let mut counts = HashMap::new();
        let count = |&term| *counts.entry(term).and_modify(|count| *count += 1).or_insert(1);
        terms.iter().map(count).collect::<Vec<u128>>()
    };
    let sieve = first_terms(&Sequence::SIEVE, IDENTITY_TERMS)?;
    let passes = first_terms(&"A028920".parse()?, IDENTITY_TERMS)?;
    same(&transform(&sieve), &passes)?;
    same(&transform(&passes), &sieve)
}

fn sieve_fills_holes() -> TestResult {
    let terms: Vec<_> = mancala::sieve(1..=5000)?.iter().map(|place| place.term).collect();
    same(&terms, &slow::by_filling_holes(5000))
}

fn sieve_runs_passes() -> TestResult {
    let places: Vec<_> =
        mancala::sieve(1..=50_000)?.iter().map(|place| (place.term, place.pass)).collect();
    same(&places, &slow::by_passes(50_000))
}

fn flavius_removes() -> TestResult {
    let removals = slow::by_removing(IDENTITY_TERMS);
    let places = Sieve::Flavius.places(1..=IDENTITY_TERMS as u64)?;
    same(&Vec::from_iter(places.iter().map(|place| place.pass)), &removals)?;
    let survivors: Vec<u128> =
        (1..).zip(removals).filter(|&(_, pass)| pass == 0).map(|(n, _)| n).collect();
    same(&Rounding::FLAVIUS.range(1..=survivors.len() as u64)?, &survivors)
}

/// Compares a method with plain rounding, for each c. `found` gives the terms at `ks`.
fn rounds(
    ks: impl Iterator<Item = u64> + Clone,
    found: impl Fn(Rounding) -> Option<Vec<u128>>,
) -> TestResult {
    (0..=Rounding::MAX_C).try_for_each(|c| {
        let found = found(Rounding::new(c)?).ok_or("the method finds itself inexact")?;
        same(&found, &Vec::from_iter(ks.clone().map(|k| slow::by_rounding_with(c, k))))
    })
}

fn jumps_round() -> TestResult {
    let ks = (1..=1000).chain([65_536, 1_000_000]);
    rounds(ks.clone(), |rounding| ks.clone().map(|k| rounding.at(k).ok()).collect())
}

fn hull_rounds() -> TestResult {
    let ks = (5000..5200).chain([65_536, 1_000_000]);
    rounds(ks.clone(), |rounding| Some(ks.clone().map(|k| rounding.at_by_walking(k)).collect()))?;
    // These k are too large for plain rounding, so the walk and the lanes check each other.
    let far = 10_000_000_000..=10_000_000_199;
    [Rounding::MANCALA, Rounding::FLAVIUS].into_iter().try_for_each(|rounding| {
        let lanes = rounding.range_in_lanes(Level::new(), far.clone()).unwrap_or_default();
        same(lanes.get(199..).unwrap_or_default(), &[rounding.at(*far.end())?])
    })
}

fn boards_are_cleared() -> TestResult {
    const STONES: u64 = 5000;
    let mut holes = Board::new(STONES)?.holes().to_vec();
    for stones in (1..=STONES).rev() {
        let board = Board::new(stones)?;
        same(board.holes(), &holes)?;
        let after = board.sow().and_then(|hole| slow::after_sowing(&holes, hole));
        holes = after.ok_or_else(|| format!("the board of {stones} stones has no move"))?;
    }
    same(&holes, &[0])
}

fn lanes_round(level: Level) -> TestResult {
    [(1..=1500, 1), (999_000..=1_000_001, 499)].into_iter().try_for_each(|(ks, stride)| {
        rounds(ks.clone().step_by(stride), |rounding| {
            Some(rounding.range_in_lanes(level, ks.clone())?.into_iter().step_by(stride).collect())
        })
    })
}

/// The games of the catalogue, those with a name, and those with the rule lists `more`.
fn games(more: &[&str]) -> crate::Result<Vec<Game>> {
    let typed = NAMED_GAMES.iter().map(|named| &named.rules).chain(more).map(|rules| rules.parse());
    CATALOGUE.iter().filter_map(|entry| entry.game().map(Ok)).chain(typed).collect()
}

/// Games with random short rules, of which some have a negative part and some a bound. The rules
/// lower `p*x + q*y`, so each game ends. All have `[1,0]` and `[0,1]`.
fn random_games(count: usize) -> crate::Result<Vec<Game>> {
    // A linear congruential generator, so that every run has the same games.
    let mut state = 307_296u64;
    let mut draw = |range: RangeInclusive<i64>| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        range.start() + (state >> 33) as i64 % (range.end() - range.start() + 1)
    };
    let mut game = || {
        let (p, q) = (draw(1..=3), draw(1..=3));
        let mut rules = vec![Rule::ROW, Rule::COLUMN];
        while rules.len() < 5 {
            let (a, b, bound) = (draw(-3..=4), draw(-3..=4), draw(-3..=3));
            if p * a + q * b > 0 {
                let rule = Rule::signed(a, b)?;
                rules.push(if bound > 0 { rule.at_most(bound as u32)? } else { rule });
            }
        }
        Game::from_rules(rules)
    };
    (0..count).map(|_| game()).collect()
}

/// The number of random games in each test. With it, `verify` still takes only seconds.
const RANDOM_GAMES: usize = 12;

fn grids_take_the_mex(level: Level) -> TestResult {
    let size = Size::new(131, 100)?;
    let odd_games = [
        "[2,0] [0,3] [7,5] [40,41]",
        "[1,0]<=16 [0,1]<=16 [40,41]<=2",
        "[1,0] [0,1] [-1,1] [2,-1] [-1,2]<=1",
    ];
    let games = [games(&odd_games)?, random_games(RANDOM_GAMES)?].concat();
    for game in games.into_iter().filter(|game| game.spiral().is_none()) {
        let rows = nimhof::definition::grid(&game, size);
        let tiles = RowTiles::at_level(&game, Region::from(size).by(RowsOf::Grid), level)?;
        same(&tiles.flat_map(|tile| tile.values().to_vec()).collect::<Vec<_>>(), &rows.concat())?;
        let cells = (0..100).flat_map(|d| (0..=d).map(move |y| (d - y, y)));
        let expected: Vec<_> = cells.map(|(x, y)| rows[y][x]).collect();
        same(
            &Triangle::Antidiagonals.rows(&game, 99, level)?.flatten().collect::<Vec<_>>(),
            &expected,
        )?;
    }
    Ok(())
}

/// Checks the spirals of the catalogue, and random rules on both spirals.
fn spirals_take_the_mex(level: Level) -> TestResult {
    /// A radius at which a side of the square spiral takes two blocks of the kernel.
    const RADIUS: u32 = 34;
    let mut games = games(&["[1,0] [2,2] [0,1]<=3 [20,-21] on spiral"])?;
    for (game, spiral) in random_games(2)?.iter().zip([Spiral::Square, Spiral::Hexagonal]) {
        games.push(Game::on_spiral(spiral, game.rules().to_vec())?);
    }
    for game in games {
        let Some(spiral) = game.spiral() else { continue };
        let mut cells = nimhof::definition::spiral(&game, spiral, RADIUS);
        cells.sort_by_key(|&((x, y), _)| (y, x));
        let tiles = RowTiles::at_level(&game, spiral.within(RADIUS)?.by(RowsOf::Grid), level)?;
        let found = Vec::from_iter(tiles.flat_map(|tile| tile.values().to_vec()));
        same(&found, &Vec::from_iter(cells.into_iter().map(|(_, value)| value)))?;
    }
    Ok(())
}

fn zeros_are_the_grids(level: Level) -> TestResult {
    for game in [games(&[])?, random_games(RANDOM_GAMES)?].concat() {
        let Ok(direction) = SearchDirection::of(&game) else { continue };
        let mut values = nimhof::definition::KnownValues::default();
        let mut zero = |line: usize| {
            let is_zero =
                |&place: &usize| values.value(&game, direction.orient((line, place))) == 0;
            (0..).find(is_zero).map(|place| place as u64)
        };
        let found: Vec<_> = Zeros::at_level(&game, 0, 99, level)?.map(Some).collect();
        same(&found, &(0..100).map(&mut zero).collect::<Vec<_>>())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_short_or_empty_result_fails_the_run() {
        for (found, expected) in [(&[1, 3][..], &[1, 2][..]), (&[1], &[1, 2]), (&[], &[])] {
            let checks: [Check; 2] = [
                ("right".into(), Box::new(|| same(&[1], &[1]))),
                ("wrong".into(), Box::new(move || same(found, expected))),
            ];
            let faults = judge(&checks);
            assert!(faults[0].1.is_none() && faults[1].1.is_some());
        }
    }
}
