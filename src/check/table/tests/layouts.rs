//! Tests of each layout: right data agrees, and no file agrees after one value is changed or a row
//! is repeated.

use proptest::collection::vec;
use proptest::prelude::*;
use rayon::prelude::*;

use super::{array, check, counts, status};
use crate::mancala::definition::{by_filling_holes, by_rounding};
use crate::nimhof::{Game, Size, definition};
use crate::oeis::Sequence;
use crate::seeded::cases;

/// Ways to write a grid. Each has the text before the rows, before each row, between cells, after
/// each row, between rows and after all rows. `X` stands for the labels of the columns, and `Y` for
/// the label of a row.
const GRIDS: &[[&str; 6]] = &[
    ["", "", ",", "", "\n", "\n"],
    ["# T(x,y)\n", " ", "  ", "", "\n", ""],
    ["", "", ".000e+00 ", ".000e+00", "\n", "\n"],
    ["X\n", "", ",", "", "\n", "\n"],
    [",X\n", "Y,", ",", "", "\n", "\n"],
    ["   X\n", "Y  ", "  ", "", "\n", "\n\n[6 rows x 6 columns]"],
    ["k X\nn\n", "Y ", " ", "", "\n", ""],
    ["Table 2\n\nx/y | X\n----+----\n", " Y | ", " ", ", ...", "\n", "\n ..."],
    ["Array begins:\n", "n=Y: ", ", ", ";", "\n", ""],
    ["|   | X |\n|--:|:--|\n", "| **Y** | ", " | ", " |", "\n", "\n"],
    [
        "\\begin{tabular}{r|*{9}{r}}\n\\toprule\n$n \\backslash k$ & X \\\\ \\cline{2-7}\n",
        "\\textbf{Y} & ",
        " & ",
        " \\\\[2pt]",
        "\n",
        "\n\\end{tabular}",
    ],
    ["$$\\begin{pmatrix}", "", "&", "", "\\\\", "\\end{pmatrix}$$"],
    ["[", "[", " ", "]", "\n ", "]"],
    ["T = np.array([", "[", ".,\n ", ".]", ",\n", "], dtype=float32)"],
    ["grid = [\n", "  (", ", ", "),", "\n", "\n]"],
    ["[", "[np.int64(", "), np.int64(", ")]", ", ", "]"],
    ["", "[", ", ", "]", "\n", "\n"],
    ["In[1]:= Table[g[x, y], {y, 0, 5}]\nOut[1]= {", "{", ", ", "}", ", \\\n>  ", "}"],
    ["[", "array([", ", ", "], dtype=uint8)", ", ", "]"],
    ["\\pmatrix{\n", " ", "&", "\\cr", "\n", "}"],
    ["%3 = [", "", ", ", "", "; ", "]"],
    ["", "", " ", "", "; ", ""],
    ["", "Y | ", " ", "", "\n", "\n  +------\n    X\n  across\n"],
    ["│ │ X │\n╞═╪═╡\n", "│ Y │ ", " │ ", " │", "\n", "\n└─┴─┘"],
    ["", "\"", "\";\"", "\"", "\r\n", ""],
    ["  X\n", "Y ", " ", "", "\n", "\n  X\n"],
    [",X\n", "Y,", ",", "", "\n", "\n,X\n"],
    ["n\\k X\n", "Y ", " ", "", "\n", "\nn\\k X\n"],
];

/// Ways to write a list. Each has the text before the terms, between them and after them.
const LISTS: &[[&str; 3]] = &[
    ["", ", ", ""],
    ["", "\n", "\n"],
    ["TERMS = [", ",\n", ",]"],
    ["Out[12]= {", ", ", "}"],
    ["%1 = [", ", ", "]~"],
    ["A130747: ", " ", " ..."],
    ["%I A130747 #7\n%S A130747 ", ",", "\n%N A130747 The 1 name, 2.\n%O A130747 1,3"],
    ["# dump\nA000027 ,1,2,3,\nA130747 ,", ",", ",\nA200000 ,7,"],
    [
        "{\"count\": 1, \"results\": [{\"number\": 130747, \"offset\": \"1,3\", \"data\": \"",
        ",",
        "\"}]}",
    ],
    [
        "Search: 1\nA130747\tA sieve, in 2 words.\n4\n",
        ", ",
        "\n(list; graph; refs)\nOFFSET\t1,3\nCOMMENTS\n1, 2, 3",
    ],
    ["", ",\t", " (list; graph; refs)"],
];

/// A way to write records: the text before the rows, of each row, between rows, and after them. `P`
/// and `Q` stand for the place, and `V` for the value.
type RecordSpelling = [&'static str; 4];

const TERMS: &[RecordSpelling] = &[
    ["", "P V", "\n", "\n"],
    ["n,a\n", "P,V", "\n", ""],
    ["term;note;index\n", "V;seen 3 times;P", "\n", ""],
    ["", "V\tP", "\n", ""],
    ["", "a(P) = V", ", ", "."],
    ["{", "P: V", ", ", "}"],
    ["[", "(P, V)", ",\n", "]"],
    ["| n | a(n) |\n|--|--|\n", "| P | **V** |", "\n", ""],
    ["\\begin{tabular}{rr}\n$n$ & $a(n)$ \\\\\n", "P & V", " \\\\\n", "\n\\end{tabular}"],
    ["[", "{\"n\": P, \"a\": V}", ",\n", "]"],
];

/// Ways to write a table of f(k). `Q` is k²/f(k) as a double.
const RATIOS: &[RecordSpelling] = &[
    ["k,f\n", "P,V", "\n", ""],
    ["k,f,ratio\n", "P,V,Q", "\n", ""],
    ["ratio  f(k)  k\n", "Q  V  P", "\n", ""],
    ["{\"command\":\"pi\",\"rows\":[", "{\"k\":\"P\",\"f\":\"V\",\"ratio\":Q}", ",", "]}"],
];

const CELLS: &[RecordSpelling] = &[
    ["x,y,grundy\n", "P,Q,V", "\n", ""],
    ["sg;y;x\n", "V;Q;P", "\n", ""],
    ["x,y,mex\n", "P,Q,V", "\n", ""],
    ["", "Q P V", "\n", ""],
    ["", "V,P,Q", "\n", ""],
    ["", "y=Q x=P V", "\n", ""],
    ["", "T(P,Q) = V", "\n", ""],
    ["{", "(P, Q): V", ", ", "}"],
];

const POSITIONS: &[RecordSpelling] = &[
    ["x,y\n", "P,V", "\n", ""],
    ["y x note\n", "V P 7", "\n", ""],
    ["", "P V", "\n", ""],
    ["", "(P,V)", " ", ""],
    ["{", "{P, V}", ", ", "}"],
];

/// The damage that is done to a right file: one changed value and one repeated row. Their positions
/// wrap around.
#[derive(Clone, Copy, Debug)]
struct Damage {
    changed: usize,
    added: u32,
    repeated: usize,
}

fn damage() -> impl Strategy<Value = Damage> {
    let parts = (0..99_999usize, prop_oneof![Just(1), 2..99u32], 0..99_999usize);
    parts.prop_map(|(changed, added, repeated)| Damage { changed, added, repeated })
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

/// The width and the height of a grid. Most are small. The others exceed the limits on the claims
/// of a trial, the rows and the cells of a preview, the lines of a preamble, and the cells of a
/// line of prose.
fn any_size() -> impl Strategy<Value = (u32, u32)> {
    prop_oneof![
        12 => (5..12u32, 4..12u32),
        3 => (62..72u32, 62..72u32),
        2 => (5..9u32, 125..210u32),
        2 => (253..260u32, 4..12u32),
        1 => (998..1100u32, 4..6u32),
    ]
}

/// How many rows or terms a file has: mostly few, and else more than a trial or a preview takes.
fn any_count(least: usize) -> impl Strategy<Value = usize> {
    prop_oneof![12 => least..60, 2 => 125..210usize, 1 => 4090..4200usize]
}

/// The numbers of the cells of a square, in any order.
fn shuffled_square() -> impl Strategy<Value = Vec<usize>> {
    let side = prop_oneof![12 => Just(6usize), 2 => Just(15), 1 => Just(66)];
    side.prop_map(|side| Vec::from_iter(0..side * side)).prop_shuffle()
}

/// Whether the one changed number of a file is found.
fn is_found_out(text: impl AsRef<[u8]>, subject: &Sequence) -> bool {
    check(text, subject).is_ok_and(|verdict| verdict.wrong == 1)
}

/// Whether some rows, which may be ragged, are right in a game with either axis across.
fn is_right_either_way(rows: &[Vec<u32>], game: &Game) -> bool {
    let size = Size::new(rows[0].len() as u32, rows.len() as u32).unwrap();
    [game.clone(), game.transposed()].iter().any(|game| {
        definition::grid(game, size).iter().zip(rows).all(|(truth, row)| truth.starts_with(row))
    })
}

/// Asserts that records agree, and no longer do after the damage. Each row is its `P`, its `Q` and
/// its `V`.
fn assert_records(
    rows: &[(u64, String, u128)],
    [start, row, between, end]: RecordSpelling,
    subject: &Sequence,
    damage: Damage,
) -> Result<(), TestCaseError> {
    let spell = |rows: &[(u64, String, u128)]| {
        let spell_row = |(p, q, v): &(u64, String, u128)| {
            row.replace('P', &p.to_string()).replace('Q', q).replace('V', &v.to_string())
        };
        format!("{start}{}{end}", Vec::from_iter(rows.iter().map(spell_row)).join(between))
    };
    let text = spell(rows);
    prop_assert_eq!(counts(&text, subject), (rows.len() as u64, 0, true), "{}", text);

    let text = spell(&with_repeat(rows, damage.repeated));
    prop_assert_eq!(status(&text, subject), 1, "{}", text);

    let mut changed = rows.to_vec();
    changed[damage.changed % rows.len()].2 += u128::from(damage.added);
    let text = spell(&changed);
    prop_assert!(is_found_out(&text, subject), "{}", text);
    Ok(())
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
    game: &Game,
    damage: Damage,
) -> Result<(), TestCaseError> {
    let subject = &Sequence::Game(game.clone());
    let labelled = |rows: &[Vec<u32>]| Vec::from_iter(rows.iter().cloned().enumerate());
    let cells: usize = rows.iter().map(Vec::len).sum();
    let case = format!("{game}, {} x {}, {spelling:?}, {damage:?}", rows[0].len(), rows.len());
    let text = spell_grid(&labelled(&rows), spelling);
    prop_assert_eq!(counts(&text, subject), (cells as u64, 0, true), "{}", case);

    // The row 0 twice is the same file as a line of labels over the grid.
    let repeated = with_repeat(&labelled(&rows), 1 + damage.repeated % (rows.len() - 1));
    prop_assert_ne!(status(spell_grid(&repeated, spelling), subject), 0, "{}", case);

    *rows.iter_mut().flatten().nth(damage.changed % cells).unwrap() += damage.added;
    let text = spell_grid(&labelled(&rows), spelling);
    if is_right_either_way(&rows, game) {
        prop_assert_eq!(status(&text, subject), 0, "{}", case);
    } else {
        prop_assert!(is_found_out(&text, subject), "{}", case);
    }
    Ok(())
}

/// Tests each spelling at each size, as the random cases need not meet every pair.
#[test]
fn grids_of_every_size() {
    let sizes = [(70, 70), (6, 205), (260, 5), (1010, 4), (600, 130)];
    for (rules, (width, height)) in
        ["1,0 0,1", "1,0 3,2 1,1 0,1"].iter().cycle().zip(sizes.repeat(2))
    {
        let game: Game = rules.parse().unwrap();
        let rows = definition::grid(&game, Size::new(width, height).unwrap());
        let near_end = (width * height - 2) as usize;
        let damage = Damage { changed: near_end, added: 1, repeated: height as usize - 3 };
        GRIDS.par_iter().for_each(|&spelling| {
            assert_grid(rows.clone(), spelling, &game, damage).unwrap();
        });
    }
}

/// Tests an unknown layout: a line of labels, and then the rows from the last to the first, without
/// labels of their own.
#[test]
fn a_right_grid_in_an_unknown_layout_is_not_called_wrong() {
    for (width, height) in [(12, 12), (10, 3), (70, 70), (1010, 6)] {
        let nim = Game::nim();
        let rows = definition::grid(&nim, Size::new(width, height).unwrap());
        let upwards = Vec::from_iter(rows.into_iter().enumerate().rev());
        let text = spell_grid(&upwards, ["X\n", "", " ", "", "\n", "\n"]);
        assert_eq!(status(text, &Sequence::Game(nim)), 2, "{width} x {height}");
    }
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn grids(
        game in any_game(), (width, height) in any_size(), spelling in 0..GRIDS.len(),
        [is_turned, is_ragged] in any::<[bool; 2]>(), damage in damage(),
    ) {
        let shown = if is_turned { game.transposed() } else { game.clone() };
        let mut rows = definition::grid(&shown, Size::new(width, height).unwrap());
        if is_ragged {
            rows.iter_mut().enumerate().for_each(|(y, cells)| cells.truncate(width as usize - 3.min(y)));
        }
        assert_grid(rows, GRIDS[spelling], &game, damage)?;
    }

    #[test]
    fn lists_and_entries(spelling in 0..LISTS.len(), count in any_count(5), damage in damage()) {
        let [start, between, end] = LISTS[spelling];
        let spell = |terms: &[u64]| format!("{start}{}{end}", Vec::from_iter(terms.iter().map(u64::to_string)).join(between));
        let mut terms = by_filling_holes(count);
        prop_assert_eq!(counts(spell(&terms), &Sequence::Sieve), (count as u64, 0, true));
        prop_assert_ne!(status(spell(&with_repeat(&terms, damage.repeated)), &Sequence::Sieve), 0);
        terms[damage.changed % count] += u64::from(damage.added);
        prop_assert_eq!(counts(spell(&terms), &Sequence::Sieve), (count as u64, 1, false));
    }

    #[test]
    fn terms(spelling in 0..TERMS.len(), skipped in prop_oneof![Just(0), 0..99usize], count in any_count(5), damage in damage()) {
        let terms = (1..).zip(by_filling_holes(skipped + count)).skip(skipped);
        let rows = Vec::from_iter(terms.map(|(n, term)| (n, String::new(), term.into())));
        assert_records(&rows, TERMS[spelling], &Sequence::Sieve, damage)?;
    }

    #[test]
    fn ratios(spelling in 0..RATIOS.len(), first in 1..999u64, count in any_count(2), damage in damage()) {
        let row = |k: u64| (k, ((k * k) as f64 / by_rounding(k) as f64).to_string(), by_rounding(k));
        assert_records(&Vec::from_iter((first..first + count as u64).map(row)), RATIOS[spelling], &Sequence::Ones, damage)?;
    }

    #[test]
    fn cells(game in any_game(), order in shuffled_square(), spelling in 0..CELLS.len(), damage in damage()) {
        let side = order.len().isqrt();
        let grid = definition::grid(&game, Size::square(side as u32).unwrap());
        let row = |&cell: &usize| ((cell % side) as u64, (cell / side).to_string(), grid[cell / side][cell % side].into());
        assert_records(&Vec::from_iter(order.iter().map(row)), CELLS[spelling], &Sequence::Game(game), damage)?;
    }

    #[test]
    fn positions(game in any_game(), count in any_count(6), spelling in 0..POSITIONS.len(), damage in damage()) {
        let zeros = (0..).zip(definition::zeros(&game, count));
        let rows = Vec::from_iter(zeros.map(|(x, y)| (x, String::new(), y as u128)));
        assert_records(&rows, POSITIONS[spelling], &Sequence::Game(game), damage)?;
    }
}

proptest! {
    // There are fewer cases here, as each array with a repeated row is sought as a window.
    #![proptest_config(cases(40))]

    #[test]
    fn arrays(game in any_game(), (width, height) in any_size(), is_by_columns: bool, damage in damage()) {
        let rows = definition::grid(&game, Size::new(width, height).unwrap());
        let (width, height) = (width as usize, height as usize);
        let subject = &Sequence::Game(game.clone());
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
        let mut changed = rows;
        changed[damage.changed % height][damage.changed % width] += damage.added;
        prop_assert_eq!(is_found_out(save(&changed), subject), !is_right_either_way(&changed, &game));
    }
}
