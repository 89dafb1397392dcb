use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::seeded::{cases, on_threads};
use crate::{parse_count, vector};

/// Mostly short rules, and some whose periods straddle a block's and a tile's.
fn rules(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<(u32, u32)>> {
    let part = || prop_oneof![8 => 0..4u32, 3 => 4..12u32, 2 => 28..42u32, 1 => 60..140u32];
    vec((part(), part()).prop_filter("a rule moves", |&rule| rule != (0, 0)), count)
}

/// A few rules of which some have a negative part. All lower `p*x + q*y`, so their game ends.
fn signed_rules() -> impl Strategy<Value = Vec<Rule>> {
    let part = || prop_oneof![8 => -2..4i64, 3 => -6..9i64, 1 => -40..70i64];
    let weights = prop_oneof![4 => (1..4i64, 1..4i64), 1 => (5..12i64, 5..12i64)];
    (weights, vec((part(), part()), 1..7)).prop_map(|((p, q), steps)| {
        let lowering = steps.into_iter().map(|(a, b)| match (p * a + q * b).signum() {
            0 => (a + 1, b),
            sign => (sign * a, sign * b),
        });
        lowering.map(|(a, b)| Rule::signed(a, b).unwrap()).collect()
    })
}

/// Gives some of the rules a bound: none, a few or all of them.
fn with_bounds(rules: impl Strategy<Value = Vec<Rule>>) -> impl Strategy<Value = Vec<Rule>> {
    let bound = prop_oneof![3 => Just(1), 2 => 2..5u32, 1 => 5..20u32];
    let share = prop_oneof![2 => Just(0.0), 2 => Just(0.4), 1 => Just(1.0)];
    (rules, share, vec((0.0..1.0, bound), 12)).prop_map(|(rules, share, draws)| {
        let bounded = |(rule, (draw, bound)): (Rule, (f64, u32))| {
            if draw < share { rule.at_most(bound).unwrap() } else { rule }
        };
        rules.into_iter().zip(draws).map(bounded).collect()
    })
}

fn any_game() -> impl Strategy<Value = Game> {
    let plain = rules(1..11).prop_map(|rules| Game::new(rules).unwrap().rules().to_vec());
    let axes = proptest::sample::subsequence(vec![Rule::ROW, Rule::COLUMN], 0..=2);
    let rules =
        (prop_oneof![plain, signed_rules()], axes).prop_map(|(rules, axes)| [rules, axes].concat());
    with_bounds(rules).prop_map(|rules| Game::from_rules(rules).unwrap())
}

fn side() -> impl Strategy<Value = u32> {
    prop_oneof![1..4u32, 31..34u32, 63..66u32, 127..130u32, 1..200u32]
}

fn streamed(game: &Game, window: Window, level: fearless_simd::Level) -> Vec<u32> {
    let tiles = RowTiles::at_level(game, Region::from(window).by(RowsOf::Grid), level).unwrap();
    tiles.flat_map(|tile| tile.values().to_vec()).collect()
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn no_grid_holds_more_than_its_bound(game in any_game(), width in side(), height in side()) {
        let window = Region::from(Size::new(width, height).unwrap());
        let bound = RowTiles::estimate(&game, window.by(RowsOf::Grid)).unwrap().bytes.most;
        let mut tiles = RowTiles::new(&game, window);
        while tiles.advance().is_some() {
            prop_assert!(tiles.bytes() <= bound, "{} is past {}", tiles.bytes(), bound);
        }
    }

    #[test]
    fn tiles_take_the_mex(game in any_game(), width in side(), height in side(), threads in 1..6usize) {
        let size = Size::new(width, height).unwrap();
        let expected = definition::grid(&game, size).concat();
        for (name, level) in vector::levels() {
            let found = on_threads(threads, || streamed(&game, size.into(), level));
            prop_assert!(found == expected, "in {name} lanes");
        }
    }

    #[test]
    fn triangles_read_the_grid(game in any_game(), side in side(), threads in 1..6usize) {
        let square = Size::square(side).unwrap();
        let rows = &definition::grid(&game, square);
        let cells = (0..side as usize).flat_map(|n| (0..=n).map(move |y| (n, y)));
        for (triangle, expected) in [
            (Triangle::Antidiagonals, Vec::from_iter(cells.clone().map(|(d, y)| rows[y][d - y]))),
            (Triangle::UpToDiagonal, Vec::from_iter(cells.map(|(x, y)| rows[y][x]))),
        ] {
            for (name, level) in vector::levels() {
                let read = || triangle.rows(&game, side - 1, level).unwrap().flatten().collect::<Vec<_>>();
                prop_assert!(on_threads(threads, read) == expected, "in {name} lanes");
            }
        }
    }

    #[test]
    fn antidiagonals_come_in_every_order(game in any_game(), side in side(), crop in 1..200u64) {
        let rows = definition::grid(&game, Size::square(side).unwrap());
        let region = Region::antidiagonals(side).unwrap().cropped(crop);
        let square = (0..side as i32).flat_map(|y| (0..side as i32).map(move |x| (x, y)));
        let cells = square.filter(|&(x, y)| x + y < side as i32 && x.max(y) < crop as i32);
        let expected = BTreeSet::from_iter(cells.map(|(x, y)| ((x, y), rows[y as usize][x as usize])));
        prop_assert_eq!(region.cells(), expected.len() as u64);
        for order in [RowsOf::Grid, RowsOf::TransposedGrid, RowsOf::Antidiagonals].map(|it| region.by(it)) {
            let mut found = BTreeSet::new();
            for tile in RowTiles::in_order(&game, order).unwrap() {
                for row in tile.numbered_rows() {
                    found.extend(row.cells().map(|(column, value)| (order.cell(column, row.number), value)));
                }
            }
            prop_assert!(found == expected, "{:?}", order.rows_of);
        }
        let chunks = UnorderedCells::new(&game, region).unwrap();
        let sum: u64 = expected.iter().map(|&(_, value)| u64::from(value)).sum();
        prop_assert_eq!(chunks.map(|chunk| chunk.summary().sum).sum::<u64>(), sum);
    }

    #[test]
    fn a_comparison_is_that_of_the_two_grids(game in any_game(), other in any_game(), width in side(), height in side(), left in 0..40, top in 0..40) {
        let window = Window::at_corner((left, top), Size::new(width, height).unwrap()).unwrap();
        let grids = [&game, &other].map(|game| definition::grid(game, window.bounding_grid()));
        let cells = window.y().flat_map(|y| window.x().map(move |x| (x, y)));
        let cells = cells.map(|(x, y)| (x, y, grids.each_ref().map(|rows| rows[y as usize][x as usize])));
        let differing: Vec<_> = cells.filter(|(.., [value, other])| value != other).collect();
        let found = Comparison::new(&game, &other, window).unwrap();
        prop_assert_eq!(found.differing, differing.len() as u64);
        prop_assert_eq!(found.first.map(|cell| (cell.x, cell.y, cell.values)), differing.first().copied());
        prop_assert_eq!(found.zeros_differing, differing.iter().filter(|(.., values)| values.contains(&0)).count() as u64);
    }

    #[test]
    fn lines_are_those_of_the_grid(game in any_game(), number in 0..70u32, more in 0..3u32, first in 0..70u32, count in 0..40u32) {
        let rows = definition::grid(&game, Size::square(110).unwrap());
        for (line, more) in [(Line::Row(number), more), (Line::Column(number), more), (Line::Diagonal, 0)] {
            let mut terms = Band::new(&game, line, more, first.into()..=(first + count).into()).unwrap().terms();
            let runs: Vec<_> = std::iter::from_fn(|| terms.advance()).collect();
            for i in 0..=more {
                let cell = |n: u32| match line {
                    Line::Row(y) => rows[(y + i) as usize][n as usize],
                    Line::Column(x) => rows[n as usize][(x + i) as usize],
                    Line::Diagonal => rows[n as usize][n as usize],
                };
                let found = runs.iter().flat_map(|run| run[i as usize].clone());
                prop_assert!(found.eq((first..=first + count).map(cell)), "{line} and {i} more");
            }
        }
    }

    #[test]
    fn winning_moves_reach_every_zero_in_reach(game in any_game(), x in 0..80u32, y in 0..80u32) {
        let from = (x as usize, y as usize);
        let mut values = definition::KnownValues::default();
        let reached = game.rules().iter().flat_map(|&rule| definition::moves(rule, from));
        let zeros: BTreeSet<_> = reached.filter(|&to| values.value(&game, to) == 0).collect();
        let position = Position::new(&game, x, y).unwrap();
        let mut found = Vec::new();
        for win in &position.winning_moves {
            let to = (win.x as usize, win.y as usize);
            prop_assert!(definition::moves(win.rule, from).any(|reached| reached == to));
            found.push(to);
        }
        prop_assert!(found.is_sorted_by_key(|&(_, y)| y));
        found.sort();
        prop_assert_eq!((position.value, found), (values.value(&game, from), Vec::from_iter(zeros)));
    }

    #[test]
    fn a_window_is_a_part_of_the_grid(game in any_game(), x in 0..90, y in 0..90, more in 0..40) {
        let window = Window::new(x..=x + more, y..=y + more / 2).unwrap();
        let rows = definition::grid(&game, window.bounding_grid());
        let grid = Grid::compute(&game, window);
        for (x, y) in window.y().flat_map(|y| window.x().map(move |x| (x, y))) {
            prop_assert_eq!(grid.get(x, y), Some(rows[y as usize][x as usize]));
        }
        prop_assert_eq!(grid.values().len() as u64, window.size().area());
        prop_assert_eq!(grid.get(x + more + 1, y), None);

        let values = || grid.values().iter().copied();
        let mut summary = Summary::default();
        UnorderedCells::new(&game, window.into()).unwrap().for_each(|chunk| summary.merge(chunk.summary()));
        prop_assert_eq!(summary.sum, values().map(u64::from).sum::<u64>());
        prop_assert_eq!(summary.zeros, values().filter(|&value| value == 0).count() as u64);
        prop_assert_eq!(Some(summary.max), values().max());
        prop_assert!(summary.max <= game.value_bound(window.into()));
    }
}

proptest! {
    #![proptest_config(cases(40))]

    /// Long enough for lines to leave the ring, and for values to pass a group of words.
    #[test]
    fn long_grids_take_the_mex(game in any_game(), long in 2100..4300u32, short in 1..12u32, threads in 1..5usize) {
        for size in [Size::new(long, short).unwrap(), Size::new(short, long).unwrap()] {
            // Along a pile from which a move adds to the other, the definition takes too long.
            let spreads = |rule: &Rule| if size.width() == long { rule.raises_y() } else { rule.raises_x() };
            if game.rules().iter().any(spreads) {
                continue;
            }
            let found = on_threads(threads, || Grid::compute(&game, size));
            prop_assert!(found.values() == definition::grid(&game, size).concat(), "at {size}");
        }
    }

    /// Games with one kind of negative part and with bounds, in both directions.
    #[test]
    fn a_search_finds_the_value_in_each_line(rules in with_bounds(signed_rules()), is_transposed: bool, last in 1..260u32, value in prop_oneof![Just(0), 1..9u32]) {
        let rules = rules.into_iter().filter(|rule| !rule.raises_x());
        let by_columns = Game::from_rules(rules.chain([Rule::ROW, Rule::COLUMN])).unwrap();
        let has_rows = is_transposed && by_columns.rules()[0].raises_y();
        let game = if has_rows { by_columns.transposed() } else { by_columns.clone() };
        let direction = if has_rows { SearchDirection::Rows } else { SearchDirection::Columns };
        let (width, height) = direction.orient((last + 1, 7 * last + 120 + value));
        let grid = Grid::compute(&game, Size::new(width, height).unwrap());
        let in_line = |line| (0..).map(|place| direction.orient((line, place))).find(|&(x, y)| grid.get(x, y).unwrap() == value);
        let expected: Vec<_> = (0..=last).filter_map(in_line).map(|(x, y)| (x.into(), y.into())).collect();
        for (name, level) in vector::levels() {
            let found = Zeros::at_level(&game, value, last.into(), level).unwrap();
            prop_assert!(found.positions().eq(expected.iter().copied()), "in {name} lanes");
        }
        // Past a batch of columns, only the definition of a zero is affordable.
        let far = definition::zeros(&by_columns, 4300).into_iter().map(|y| y as u64);
        prop_assert!(Zeros::new(&game, 4299).unwrap().eq(far));
    }

    #[test]
    fn zeros_and_other_values_are_those_of_the_grid(rules in rules(0..5), twins in 0..4u32, last_x in 1..900u32, value in prop_oneof![Just(0), 1..9u32, 60..256u32]) {
        let game = Game::new([&rules[..], &[(1, 0), (0, 1), (twins + 1, twins + 1)]].concat()).unwrap();
        let grid = Grid::compute(&game, Size::new(last_x + 1, 7 * last_x + value + 1).unwrap());
        let zero = |x| grid.rows().position(|row| row[x] == value).map(|y| y as u64);
        let expected: Vec<_> = (0..=last_x as usize).map(zero).collect();
        for (name, level) in vector::levels() {
            let found = Zeros::at_level(&game, value, last_x.into(), level).unwrap();
            prop_assert!(found.map(Some).eq(expected.iter().copied()), "in {name} lanes");
        }
    }
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn typed_rule_lists_are_read(game in any_game(), style in 0..9usize, signs in 0..3usize) {
        let (pair, between, whole) = [
            ("[a,b]", ", ", "L"),
            ("(a,b)", " ", "L"),
            ("a,b", " ", "L"),
            ("a,b", ";", "L"),
            ("a,b", ", ", "L"),
            ("a, b", "; ", " L; "),
            ("[a, b]", ",\n", "[L]"),
            ("{a b}", "", "\"L\""),
            ("[a,b]", " and ", "L."),
        ][style];
        let (minus, at_most) = [("-", "<="), ("−", "≤"), ("–", " <= ")][signs];
        let typed = |rule: &Rule| {
            let (a, b) = rule.step();
            let pair = pair.replace('a', &a.to_string()).replace('b', &b.to_string());
            pair.replace('-', minus) + &rule.bound().map_or(String::new(), |n| format!("{at_most}{n}"))
        };
        let text = whole.replace('L', &game.rules().iter().map(typed).collect::<Vec<_>>().join(between));
        prop_assert_eq!(text.parse::<Game>().ok(), Some(game.clone()), "{}", text);
        let json = serde_json::to_string_pretty(game.rules()).unwrap();
        prop_assert_eq!(json.parse::<Game>().ok(), Some(game), "{}", json);
    }

    #[test]
    fn typed_counts_are_read(digits in 1..100_000u64, zeros in 0..13u32) {
        let count = digits * 10u64.pow(zeros);
        let grouped = crate::count::grouped(count);
        let scientific = [format!("{digits}e{zeros}"), format!("{count:E}")];
        for text in [count.to_string(), grouped.replace(',', "_"), grouped].iter().chain(&scientific) {
            prop_assert_eq!(parse_count(text).ok(), Some(count), "{}", text);
        }
        prop_assert_eq!(parse_count(&format!("10^{zeros}")).ok(), Some(10u64.pow(zeros)));
    }

    #[test]
    fn what_is_read_displays_as_the_same(text in r"[0-9,;.^ex_ \[\]()≤-]{0,14}|[0-9,]{1,6}\.\.[0-9,]{1,9}\.\.[0-9]{1,7}|\PC{0,9}") {
        fn holds<T: std::str::FromStr<Err = crate::Error> + ToString + PartialEq>(text: &str) -> bool {
            match text.parse::<T>() {
                Ok(value) => value.to_string().parse().ok() == Some(value),
                Err(error) => !error.to_string().contains('\n'),
            }
        }
        prop_assert!(holds::<Game>(&text) && holds::<Size>(&text) && holds::<Window>(&text));
    }
}

#[test]
fn doubtful_input_is_refused() {
    for text in [
        "", "1,5", "1,00", "1.5", "1.25e1", "-3", "1e", "e6", "1e20", "2^64", "0,100", "1 000",
        "0x10",
    ] {
        assert!(parse_count(text).is_err(), "{text}");
    }
    for text in [
        "",
        "[]",
        "[0,0]",
        "[-1,0]",
        "[1,-1] [-1,1]",
        "[1,--1]",
        "[1,-]",
        "1,0,3,2",
        "1 0 3 2",
        "[1,0",
        "[1,0)",
        "[1,0] 3",
        "1.5,2",
        "[1,2,3]",
        "[1,0]<=0",
        "[1,0]<=257",
        "[1,0]<=",
        "<=3",
        "[1,0]<3",
        "[1,0]<=-1",
        "[1,0]<=2<=3",
        "[1,0]<=2 3",
        "[[1,0,2]<=3]",
    ] {
        assert!(text.parse::<Game>().is_err(), "{text}");
    }
    for text in ["5..4,0..1", "0..9", "0..1,100,200..300", "0..1e6,0..1"] {
        assert!(text.parse::<Window>().is_err(), "{text}");
    }
    assert_eq!("0..1,999,0..9".parse::<Window>().unwrap().x(), 0..=1999);
}
