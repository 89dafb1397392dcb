use std::collections::{BTreeSet, HashMap};

use proptest::collection::vec;
use proptest::prelude::*;

use super::plan::SpiralPlan;
use super::rings::Rings;
use crate::nimhof::{
    Game, Position, Region, RowTiles, RowsOf, Rule, Spiral, UnorderedCells, Window, definition,
};
use crate::seeded::cases;
use crate::vector;

/// Games with short rules, which have lines, and with long or bounded ones, which have single moves.
fn any_game() -> impl Strategy<Value = Game> {
    let part = || prop_oneof![8 => -2..3i64, 3 => -9..10i64, 1 => -90..90i64];
    let bound = prop_oneof![3 => Just(None), 1 => (1..5u32).prop_map(Some), 1 => Just(Some(36))];
    let rule = (part(), part(), bound).prop_filter_map("a rule moves", |(a, b, bound)| {
        let rule = Rule::signed(a, b).ok()?;
        bound.map_or(Ok(rule), |bound| rule.at_most(bound)).ok()
    });
    let spiral = prop_oneof![Just(Spiral::Square), Just(Spiral::Hexagonal)];
    (spiral, vec(rule, 1..8)).prop_map(|(spiral, rules)| Game::on_spiral(spiral, rules).unwrap())
}

/// Radii whose sides are shorter than a block, and some whose sides are longer.
fn radius() -> impl Strategy<Value = u32> {
    prop_oneof![3 => 0..20u32, 1 => 31..34u32, 1 => 63..67u32]
}

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn rings_take_the_mex(game in any_game(), radius in radius(), small in 0..70u32) {
        let spiral = game.spiral().unwrap();
        let expected = definition::spiral(&game, spiral, radius);
        let plan = SpiralPlan::new(&game, spiral, radius);
        for (name, level) in vector::levels() {
            let mut rings = Rings::new(plan.clone(), level);
            let found = Vec::from_iter(rings.by_ref().flat_map(|chunk| Vec::from_iter(chunk.cells())));
            prop_assert!(found == expected, "in {name} lanes");
            prop_assert!(rings.bytes() <= plan.estimate().bytes.most);
        }
        let rings = Rings::new(plan.up_to_value(small), fearless_simd::Level::new());
        let found = rings.flat_map(|chunk| chunk.values).map(|value| value.min(small + 1));
        prop_assert!(found.eq(expected.iter().map(|&(_, value)| value.min(small + 1))));

        for (number, &(cell, _)) in (0..).zip(&expected) {
            prop_assert_eq!(spiral.number_of(cell), number);
            prop_assert_eq!(spiral.ring_of_number(number), spiral.ring_of(cell));
        }
    }

    #[test]
    fn a_window_is_a_part_of_the_spiral(game in any_game(), x in -9..5, y in -9..5, more in 0..9) {
        let values = HashMap::<_, _>::from_iter(definition::spiral(&game, game.spiral().unwrap(), 24));
        let window = Window::new(x..=x + more, y..=y + more / 2).unwrap();
        let expected: Vec<_> = window.y().flat_map(|y| window.x().map(move |x| (x, y))).map(|cell| values[&cell]).collect();
        let tiles = RowTiles::new(&game, window);
        prop_assert_eq!(&Vec::from_iter(tiles.flat_map(|tile| tile.values().to_vec())), &expected);
        let mut by_x = RowTiles::in_order(&game, Region::from(window).by(RowsOf::TransposedGrid)).unwrap();
        prop_assert_eq!(by_x.next().unwrap().get(x, y + more / 2), Some(values[&(x, y + more / 2)]));

        let chunks = UnorderedCells::new(&game, window.into()).unwrap();
        prop_assert_eq!(chunks.map(|chunk| chunk.summary().sum).sum::<u64>(), expected.iter().map(|&value| u64::from(value)).sum::<u64>());
        prop_assert!(expected.iter().all(|&value| value <= game.value_bound(window.into())));
    }

    #[test]
    fn winning_moves_reach_every_earlier_zero_in_reach(game in any_game(), number in 0..900usize) {
        let cells = definition::spiral(&game, game.spiral().unwrap(), 18);
        let (from, value) = cells[number];
        let earlier = HashMap::<_, _>::from_iter(cells[..number].iter().copied());
        let reached = game.rules().iter().flat_map(|&rule| definition::spiral_moves(rule, from, 18));
        let zeros = BTreeSet::from_iter(reached.filter(|to| earlier.get(to) == Some(&0)));
        let position = Position::new(&game, from.0, from.1).unwrap();
        let mut found = Vec::new();
        for win in &position.winning_moves {
            let cell = (win.x as i32, win.y as i32);
            prop_assert!(definition::spiral_moves(win.rule, from, 18).any(|to| to == cell));
            found.push(cell);
        }
        found.sort();
        prop_assert_eq!((position.value, found), (value, Vec::from_iter(zeros)));
    }

    #[test]
    fn a_game_displays_as_it_is_typed(game in any_game()) {
        prop_assert_eq!(game.to_string().parse::<Game>().unwrap(), game);
    }
}

#[test]
fn opposite_rules_are_one_rule() {
    let game = |text: &str| text.parse::<Game>().unwrap();
    let queens = game("[1,0] [1,1] [0,1] [-1,1] on spiral");
    assert_eq!(game("-1,0 -1,-1 0,-1 1,-1 -1,1 ON the square Spiral"), queens);
    assert_eq!(game("[[1,0],[1,1],[0,1],[1,-1]] on spiral"), queens);
    assert_ne!(game("[1,0] [1,1] [0,1] [-1,1] on hex spiral"), queens);
    for text in
        ["on spiral", "[0,0] on spiral", "[1,0] on round spiral", "[1,0] on spiral on spiral"]
    {
        assert!(text.parse::<Game>().is_err(), "{text}");
    }
}
