//! Tests of each layout. Right data agrees, if need be with the flags that are advised. No file
//! agrees after a value is changed, a row repeated, two columns exchanged or a permutation
//! inverted.

use proptest::collection::vec;
use proptest::prelude::*;
use rayon::prelude::*;

use super::spellings::{ACROSS, CELLS, GRIDS, LISTS, POSITIONS, RATIOS, RecordSpelling, TERMS};
use super::{advice, array, check, check_with, counts, status};
use crate::error::Error;
use crate::mancala::definition::{by_filling_holes, by_rounding};
use crate::nimhof::{Game, Size, definition};
use crate::oeis::{Sequence, View};
use crate::seeded::cases;

/// The damage that is done to a right file: a changed value, a repeated row, or a column that is
/// exchanged with the next. Their positions wrap around.
#[derive(Clone, Copy, Debug)]
struct Damage {
    changed: usize,
    added: u32,
    repeated: usize,
    exchanged: usize,
}

fn damage() -> impl Strategy<Value = Damage> {
    let parts = (any::<[u16; 3]>(), prop_oneof![Just(1), 2..99u32]);
    parts.prop_map(|(positions, added)| {
        let [changed, repeated, exchanged] = positions.map(usize::from);
        Damage { changed, added, repeated, exchanged }
    })
}

fn with_repeat<T: Clone>(rows: &[T], position: usize) -> Vec<T> {
    let position = position % rows.len();
    [&rows[..=position], &rows[position..]].concat()
}

/// A game with `[1,0]` and `[0,1]`, so that no two rows of its grid are alike. A third of the games
/// are Nim, whose rows look most like labels.
fn any_game() -> impl Strategy<Value = Game> {
    let more = vec((1..4u32, 1..4u32), 0..3);
    more.prop_map(|rules| Game::new([rules, vec![(1, 0), (0, 1)]].concat()).unwrap())
}

/// The width and the height of a grid. Most are small. The others exceed the limits on the rows and
/// the cells of a head, the lines of a preamble, and the cells of a line of prose.
fn any_size() -> impl Strategy<Value = (u32, u32)> {
    prop_oneof![
        12 => (5..12u32, 4..12u32),
        3 => (62..72u32, 62..72u32),
        2 => (5..9u32, 125..210u32),
        2 => (253..260u32, 4..12u32),
        1 => (998..1100u32, 4..6u32),
        1 => (200..320u32, 200..320u32),
    ]
}

/// How many rows or terms a file has: mostly few, and else more than a head takes.
fn any_count(least: usize) -> impl Strategy<Value = usize> {
    prop_oneof![12 => least..60, 2 => 125..210usize, 1 => 990..1200usize]
}

/// The numbers of the cells of a square, in any order.
fn shuffled_square() -> impl Strategy<Value = Vec<usize>> {
    let side = prop_oneof![12 => Just(6usize), 2 => Just(15), 1 => Just(66)];
    side.prop_map(|side| Vec::from_iter(0..side * side)).prop_shuffle()
}

/// The numbers that are compared and those that are wrong, with any flags that are advised.
#[track_caller]
fn counts_as_advised(bytes: impl AsRef<[u8]>, subject: &Sequence) -> (u64, u64, bool) {
    let outcome = match check(&bytes, subject) {
        Err(Error::Doubtful { options, .. }) => check_with(&options, &bytes, subject),
        outcome => outcome,
    };
    let text = String::from_utf8_lossy(bytes.as_ref());
    let verdict = outcome.unwrap_or_else(|fault| panic!("{fault} in {text}"));
    (verdict.compared, verdict.wrong, verdict.agrees)
}

/// The grid of a game from the definition, both ways round.
struct TrueGrids {
    game: Game,
    by_rows: Vec<Vec<u32>>,
    by_columns: Vec<Vec<u32>>,
}

impl TrueGrids {
    fn new(game: Game, (width, height): (u32, u32)) -> Self {
        let size = Size::new(width, height).unwrap();
        let [by_rows, by_columns] =
            [&game, &game.transposed()].map(|game| definition::grid(game, size));
        Self { game, by_rows, by_columns }
    }

    fn has_either_way(&self, rows: &[Vec<u32>]) -> bool {
        is_part_of(rows, &self.by_rows) || is_part_of(rows, &self.by_columns)
    }
}

/// Whether each of some rows, which may be ragged, starts its row of a grid.
fn is_part_of(rows: &[Vec<u32>], grid: &[Vec<u32>]) -> bool {
    grid.iter().zip(rows).all(|(whole, row)| whole.starts_with(row))
}

/// The `P`, the `Q` and the `V` of a row.
type Record = (u64, String, u128);

fn spell_records(rows: &[Record], [start, row, between, end, _]: RecordSpelling) -> String {
    let spell_row = |(p, q, v): &Record| {
        row.replace('P', &p.to_string()).replace('Q', q).replace('V', &v.to_string())
    };
    format!("{start}{}{end}", Vec::from_iter(rows.iter().map(spell_row)).join(between))
}

/// Asserts that records agree, and no longer do after the damage.
fn assert_records(
    rows: &[Record],
    spelling: RecordSpelling,
    subject: &Sequence,
    damage: Damage,
) -> Result<(), TestCaseError> {
    let [.., flags] = spelling;
    let count = rows.len() as u64;
    let text = spell_records(rows, spelling);
    prop_assert!(check_with(flags, &text, subject).unwrap().agrees, "{}", text);
    prop_assert_eq!(counts_as_advised(&text, subject), (count, 0, true), "{}", text);

    let text = spell_records(&with_repeat(rows, damage.repeated), spelling);
    prop_assert_ne!(status(&text, subject), 0, "{}", text);

    let mut changed = rows.to_vec();
    changed[damage.changed % rows.len()].2 += u128::from(damage.added);
    let text = spell_records(&changed, spelling);
    let (_, wrong, agrees) = counts_as_advised(&text, subject);
    prop_assert_eq!((wrong, agrees), (1, false), "{}", text);
    Ok(())
}

/// The records with their `P` and their `V` exchanged.
fn exchanged(rows: &[Record]) -> Vec<Record> {
    Vec::from_iter(rows.iter().map(|(p, q, v)| (*v as u64, q.clone(), u128::from(*p))))
}

/// The first terms of a permutation of the whole numbers, as records.
fn records_of(terms: &[usize]) -> Vec<Record> {
    Vec::from_iter((0..).zip(terms).map(|(n, &term)| (n, String::new(), term as u128)))
}

/// Writes a grid as text in one of the [`GRIDS`]. Each of `rows` comes with its label.
fn spell_grid(
    rows: &[(usize, Vec<u32>)],
    [start, open, between, close, apart, end]: [&str; 6],
) -> String {
    let join = |cells: &[u32]| Vec::from_iter(cells.iter().map(u32::to_string)).join(between);
    let row =
        |(y, cells): &(usize, Vec<u32>)| open.replace('Y', &y.to_string()) + &join(cells) + close;
    let labels = join(&Vec::from_iter(0..rows[0].1.len() as u32));
    start.replace('X', &labels)
        + &Vec::from_iter(rows.iter().map(row)).join(apart)
        + &end.replace('X', &labels)
}

fn assert_grid(
    mut rows: Vec<Vec<u32>>,
    spelling: [&str; 6],
    truth: &TrueGrids,
    damage: Damage,
) -> Result<(), TestCaseError> {
    let game = &truth.game;
    let subject = &Sequence::from(game.clone());
    let labelled = |rows: &[Vec<u32>]| Vec::from_iter(rows.iter().cloned().enumerate());
    let cells: usize = rows.iter().map(Vec::len).sum();
    let case = format!("{game}, {} x {}, {spelling:?}, {damage:?}", rows[0].len(), rows.len());
    let text = spell_grid(&labelled(&rows), spelling);
    let flags = if is_part_of(&rows, &truth.by_rows) { "" } else { &advice(&text, subject) };
    prop_assert!(["", "--transpose"].contains(&flags), "{}: {}", flags, case);
    let verdict = check_with(flags, &text, subject).unwrap();
    prop_assert_eq!((verdict.compared, verdict.agrees), (cells as u64, true), "{}", case);

    // The row 0 twice is the same file as a line of labels over the grid.
    let repeated = with_repeat(&labelled(&rows), 1 + damage.repeated % (rows.len() - 1));
    prop_assert_ne!(status(spell_grid(&repeated, spelling), subject), 0, "{}", case);

    let column = damage.exchanged % (rows[rows.len() - 1].len() - 1);
    let mut swapped = rows.clone();
    swapped.iter_mut().for_each(|row| row.swap(column, column + 1));
    prop_assert_ne!(status(spell_grid(&labelled(&swapped), spelling), subject), 0, "{}", case);

    *rows.iter_mut().flatten().nth(damage.changed % cells).unwrap() += damage.added;
    let text = spell_grid(&labelled(&rows), spelling);
    if !truth.has_either_way(&rows) {
        prop_assert_eq!(counts_as_advised(&text, subject), (cells as u64, 1, false), "{}", case);
    }
    Ok(())
}

/// Tests each spelling at each size, as the random cases need not meet every pair.
#[test]
fn grids_of_every_size() {
    let sizes = [(6, 205), (260, 5), (1010, 4), (130, 130)];
    for (rules, (width, height)) in ["1,0 0,1", "1,0 3,2 1,1 0,1"].iter().cycle().zip(sizes) {
        let truth = TrueGrids::new(rules.parse().unwrap(), (width, height));
        let near_end = (width * height - 2) as usize;
        let damage = Damage {
            changed: near_end,
            added: 1,
            repeated: height as usize - 3,
            exchanged: near_end,
        };
        GRIDS.par_iter().for_each(|&spelling| {
            assert_grid(truth.by_rows.clone(), spelling, &truth, damage).unwrap();
        });
    }
}

/// Tests an unknown layout: a line of labels, and then the rows from the last to the first, without
/// labels of their own.
#[test]
fn a_right_grid_in_an_unknown_layout_is_not_called_wrong() {
    for (width, height) in [(12, 12), (10, 3), (70, 70), (1010, 6)] {
        let nim = Game::new([(1, 0), (0, 1)]).unwrap();
        let rows = definition::grid(&nim, Size::new(width, height).unwrap());
        let upwards = Vec::from_iter(rows.into_iter().enumerate().rev());
        let text = spell_grid(&upwards, ["X\n", "", " ", "", "\n", "\n"]);
        assert_eq!(status(text, &Sequence::from(nim)), 2, "{width} x {height}");
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn grids(
        game in any_game(), (width, height) in any_size(), spelling in 0..GRIDS.len(),
        [is_turned, is_ragged] in any::<[bool; 2]>(), damage in damage(),
    ) {
        let truth = TrueGrids::new(game, (width, height));
        let mut rows = if is_turned { truth.by_columns.clone() } else { truth.by_rows.clone() };
        if is_ragged {
            rows.iter_mut().enumerate().for_each(|(y, cells)| cells.truncate(width as usize - 3.min(y)));
        }
        assert_grid(rows, GRIDS[spelling], &truth, damage)?;
    }

    #[test]
    fn lists_and_entries(spelling in 0..LISTS.len(), count in any_count(5), damage in damage()) {
        let [start, between, end] = LISTS[spelling];
        let spell = |terms: &[u64]| format!("{start}{}{end}", Vec::from_iter(terms.iter().map(u64::to_string)).join(between));
        let mut terms = by_filling_holes(count);
        prop_assert_eq!(counts(spell(&terms), &Sequence::SIEVE), (count as u64, 0, true));
        prop_assert_ne!(status(spell(&with_repeat(&terms, damage.repeated)), &Sequence::SIEVE), 0);
        terms[damage.changed % count] += u64::from(damage.added);
        prop_assert_eq!(counts(spell(&terms), &Sequence::SIEVE), (count as u64, 1, false));
    }

    #[test]
    fn terms(spelling in 0..TERMS.len(), skipped in prop_oneof![Just(0), 0..99usize], count in any_count(5), damage in damage()) {
        let terms = (1..).zip(by_filling_holes(skipped + count)).skip(skipped);
        let rows = Vec::from_iter(terms.map(|(n, term)| (n, String::new(), term.into())));
        assert_records(&rows, TERMS[spelling], &Sequence::SIEVE, damage)?;
        let text = spell_records(&exchanged(&rows), TERMS[spelling]);
        let [.., flags] = TERMS[spelling];
        prop_assert!(!check_with(flags, &text, &Sequence::SIEVE).is_ok_and(|it| it.agrees), "{}", text);
    }

    #[test]
    fn terms_across(spelling in 0..ACROSS.len(), count in any_count(5), per_block in 3..40usize, damage in damage()) {
        let [start, indices, terms, between, line_end, end] = ACROSS[spelling];
        let spell = |rows: &[(u64, u64)]| {
            let block = |rows: &[(u64, u64)]| {
                let (ns, values): (Vec<_>, Vec<_>) = rows.iter().map(|(n, a)| (n.to_string(), a.to_string())).unzip();
                [indices, &ns.join(between), line_end, terms, &values.join(between), line_end].concat()
            };
            format!("{start}{}{end}", String::from_iter(rows.chunks(per_block).map(block)))
        };
        let mut rows = Vec::from_iter((1..).zip(by_filling_holes(count)));
        prop_assert_eq!(counts(spell(&rows), &Sequence::SIEVE), (count as u64, 0, true));
        prop_assert_eq!(status(spell(&with_repeat(&rows, damage.repeated)), &Sequence::SIEVE), 1);
        rows[damage.changed % count].1 += u64::from(damage.added);
        prop_assert_eq!(counts(spell(&rows), &Sequence::SIEVE), (count as u64, 1, false));
    }

    #[test]
    fn inverse_permutations(game in any_game(), count in any_count(6), spelling in 0..TERMS.len() + POSITIONS.len()) {
        let terms = records_of(&definition::zeros(&game, count));
        let inverse = records_of(&definition::zeros(&game.transposed(), count));
        let zeros = Sequence::from(game).viewed(View::Places(0)).unwrap();
        let spelling = [TERMS, POSITIONS].concat()[spelling];
        // The inverse with its term first is a table of the permutation itself.
        if inverse != terms && spelling[4] != "--header a,n" {
            let text = spell_records(&inverse, spelling);
            prop_assert_ne!(status(&text, &zeros), 0, "{}", text);
            let list = Vec::from_iter(inverse.iter().map(|(.., term)| term.to_string())).join(", ");
            prop_assert_eq!(status(list, &zeros), 1);
        }
    }

    #[test]
    fn ratios(spelling in 0..RATIOS.len(), first in 1..999u64, count in any_count(2), damage in damage()) {
        let row = |k: u64| (k, ((k * k) as f64 / by_rounding(k) as f64).to_string(), by_rounding(k));
        assert_records(&Vec::from_iter((first..first + count as u64).map(row)), RATIOS[spelling], &Sequence::ONES, damage)?;
    }

    #[test]
    fn cells(game in any_game(), order in shuffled_square(), spelling in 0..CELLS.len(), damage in damage()) {
        let side = order.len().isqrt();
        let grid = definition::grid(&game, Size::square(side as u32).unwrap());
        let row = |&cell: &usize| ((cell % side) as u64, (cell / side).to_string(), grid[cell / side][cell % side].into());
        assert_records(&Vec::from_iter(order.iter().map(row)), CELLS[spelling], &Sequence::from(game), damage)?;
    }

    #[test]
    fn positions(game in any_game(), count in any_count(6), spelling in 0..POSITIONS.len(), damage in damage()) {
        let rows = records_of(&definition::zeros(&game, count));
        assert_records(&rows, POSITIONS[spelling], &Sequence::from(game), damage)?;
    }
}

proptest! {
    // There are fewer cases here, as each array with a fault is sought as a window.
    #![proptest_config(cases(10))]

    #[test]
    fn arrays(game in any_game(), (width, height) in any_size(), is_by_columns: bool, damage in damage()) {
        let truth = TrueGrids::new(game.clone(), (width, height));
        let rows = truth.by_rows.clone();
        let (width, height) = (width as usize, height as usize);
        let subject = &Sequence::from(game.clone());
        let save = |rows: &[Vec<u32>]| {
            let shape = format!("{}, {width}", rows.len());
            if is_by_columns {
                array(&shape, "True", (0..width).flat_map(|x| rows.iter().map(move |row| row[x])))
            } else {
                array(&shape, "False", rows.concat())
            }
        };
        prop_assert_eq!(counts(save(&rows), subject), ((width * height) as u64, 0, true));
        prop_assert_ne!(status(save(&with_repeat(&rows, damage.repeated)), subject), 0);
        let mut swapped = rows.clone();
        let column = damage.exchanged % (width - 1);
        swapped.iter_mut().for_each(|row| row.swap(column, column + 1));
        prop_assert_ne!(status(save(&swapped), subject), 0);
        let mut changed = rows;
        changed[damage.changed % height][damage.changed % width] += damage.added;
        let wrong = u64::from(!truth.has_either_way(&changed));
        prop_assert_eq!(counts(save(&changed), subject), ((width * height) as u64, wrong, wrong == 0));
    }
}
