//! Each threshold of the table checker and of its readers, with a file on either side of it.

use super::{array, check, status};
use crate::mancala::definition::{by_filling_holes, by_rounding};
use crate::nimhof::{Game, Size, definition};
use crate::oeis::Sequence;

fn wythoff() -> Sequence {
    "wythoff".parse().unwrap()
}

/// The first rows of Wythoff's game.
fn grid(width: u32, height: u32) -> Vec<Vec<u32>> {
    definition::grid(wythoff().game().unwrap(), Size::new(width, height).unwrap())
}

fn lines<T: ToString>(rows: &[Vec<T>]) -> String {
    let line = |row: &Vec<T>| Vec::from_iter(row.iter().map(T::to_string)).join(" ") + "\n";
    rows.iter().map(line).collect()
}

/// The text of a grid in which the last `wrong` values are wrong.
fn spoilt(mut rows: Vec<Vec<u32>>, wrong: usize) -> String {
    rows.iter_mut().flatten().rev().take(wrong).for_each(|value| *value += 5000);
    lines(&rows)
}

fn rows_of_f(ks: impl IntoIterator<Item = u64>) -> String {
    ks.into_iter().map(|k| format!("{k} {}\n", by_rounding(k))).collect()
}

fn read_as(text: &str, subject: &Sequence) -> String {
    check(text, subject).map_or("nothing".into(), |verdict| verdict.read_as)
}

#[test]
fn one_rule_tells_sparse_from_lost_in_every_kind_of_table() {
    let early_and_last = |last: u64| Vec::from_iter((1..=20).chain([last]));
    let sieve = by_filling_holes(99);
    let column = grid(1, 100);
    for (places, due) in [
        // Consecutive places on both sides.
        (vec![1, 2, 71, 72], 1),
        (vec![1, 2, 71], 0),
        (vec![1, 71, 72], 0),
        // Four places beside the gap for each that is missing.
        (vec![1, 3, 4, 5], 1),
        (vec![1, 3, 4], 0),
        (early_and_last(26), 1),
        (early_and_last(27), 0),
        // The table goes on sparsely.
        (vec![2, 3, 4, 6], 1),
        (vec![2, 3, 4, 6, 70], 0),
        (vec![2, 3, 4, 6, 8, 9, 10], 1),
    ] {
        let table = |header: &str, row: &dyn Fn(u64) -> String| {
            format!(
                "{header}\n{}",
                String::from_iter(places.iter().map(|&place| row(place) + "\n"))
            )
        };
        let of_f = |k| format!("{k},{}", by_rounding(k));
        for (text, subject) in [
            (table("k,f", &of_f), Sequence::Ones),
            (table("n,a", &of_f), Sequence::Ones),
            (table("", &of_f), Sequence::Ones),
            (table("n,a", &|n| format!("{n},{}", sieve[n as usize - 1])), Sequence::Sieve),
            (table("y,0", &|y| format!("{y},{}", column[y as usize][0])), wythoff()),
            (table("x,y,value", &|x| format!("{x},0,{x}")), wythoff()),
            (table("x,y", &|x| format!("{x},{x}")), "nim".parse().unwrap()),
        ] {
            assert_eq!(status(&text, &subject), due, "{text}");
        }
    }
}

#[test]
fn only_our_own_columns_excuse_samples_and_a_repeat() {
    for (ks, under_our_columns) in [
        (vec![1, 2, 3, 4, 5, 6, 8, 9], 0),
        (vec![1, 2, 3, 4, 5, 7, 8], 1),
        (vec![5, 5, 70], 0),
        (vec![5, 5, 6], 1),
    ] {
        let rows = rows_of_f(ks);
        assert_eq!(status(format!("k f\n{rows}"), &Sequence::Ones), under_our_columns, "{rows}");
        assert_eq!(status(format!("n a\n{rows}"), &Sequence::Ones), 1, "{rows}");
    }
}

#[test]
fn a_few_short_rows_have_lost_cells() {
    for (height, due) in [(6, 1), (5, 0)] {
        let mut rows = grid(7, height);
        rows.iter_mut().rev().take(2).for_each(|row| row.truncate(6));
        assert_eq!(status(lines(&rows), &wythoff()), due, "{height} rows");
    }
    let mut dented = grid(7, 5);
    dented.iter_mut().zip([7, 6, 3, 4, 3]).for_each(|(row, width)| row.truncate(width));
    assert_eq!(check(lines(&dented), &wythoff()).unwrap().faults[0].x, Some(3));
}

#[test]
fn a_guess_at_cells_must_fill_their_rectangle() {
    // An L of 11 cells in 7 by 5 fills 31%, one of 8 in 5 by 4 fills 40%.
    for (width, height, due) in [(7, 5, 2), (5, 4, 0)] {
        let cells = (0..width).map(|x| vec![x, 0, x]).chain((1..height).map(|y| vec![0, y, y]));
        assert_eq!(status(lines(&Vec::from_iter(cells)), &wythoff()), due, "{width} by {height}");
    }
}

#[test]
fn a_guess_must_be_mostly_right() {
    assert_eq!(status(spoilt(grid(6, 6), 17), &wythoff()), 1);
    assert_eq!(status(spoilt(grid(6, 6), 18), &wythoff()), 2);
}

#[test]
fn a_right_start_bears_a_guess_out() {
    assert_eq!(status(spoilt(grid(50, 50), 1500), &wythoff()), 1);
    assert_eq!(status(spoilt(grid(50, 50), 1501), &wythoff()), 2);

    let wrapped = |right: usize| {
        let terms = (1..=40).map(|k| by_rounding(k as u64) + u128::from(k > right));
        lines(&Vec::from_iter(Vec::from_iter(terms).chunks(5).map(<[_]>::to_vec)))
    };
    assert_eq!(status(wrapped(10), &Sequence::Ones), 1);
    assert_eq!(status(wrapped(9), &Sequence::Ones), 2);
}

#[test]
fn only_a_guess_that_fits_displaces_the_shape() {
    // The grid's first column counts up, as the index of a b-file does.
    let with_wrong = |wrong: usize| {
        let mut rows = grid(2, 10);
        rows[..wrong].iter_mut().for_each(|row| row[1] += 50);
        read_as(&lines(&rows), &wythoff())
    };
    assert!(with_wrong(4).starts_with("a grid"), "{}", with_wrong(4));
    assert_eq!(with_wrong(5), "a b-file");
}

#[test]
fn three_numbers_do_not_displace_the_likeliest_layout() {
    // These are zeros, or antidiagonals with a wrong term or two.
    assert_eq!(status("0 0\n1 2\n2 1\n", &wythoff()), 2);
    assert_eq!(status("0 0\n1 2\n2 1\n3 5\n", &wythoff()), 0);
}

#[test]
fn pairs_are_evident_if_their_index_rises_or_counts() {
    let wrong_at = |indices: &[u32]| lines(&Vec::from_iter(indices.iter().map(|&n| vec![n, 7777])));
    for (indices, subject, due) in [
        (&[10, 30, 20, 40][..], Sequence::Sieve, 1),
        (&[10, 30, 20, 40, 35], Sequence::Sieve, 2),
        (&[90, 91, 50], wythoff(), 1),
        (&[90, 91, 50, 20], wythoff(), 2),
    ] {
        assert_eq!(status(wrong_at(indices), &subject), due, "{indices:?}");
    }
}

#[test]
fn half_the_rows_must_be_pairs() {
    let fault = |text: &str| format!("{:?}", check(text, &Sequence::Ones).unwrap_err());
    assert!(fault("7 18\n8 22 9\n").contains("line 2 has a cell outside"));
    assert!(fault("7 18\n8 22 9\n9 30 9\n").contains("not understood"));
}

#[test]
fn a_shifted_offset_is_found_nearby_and_in_enough_terms() {
    for (shift, count, is_found) in [(10, 5, true), (11, 5, false), (1, 4, false)] {
        let rows = (1..=count).map(|n| vec![u128::from(n), by_rounding(n + shift)]);
        let verdict = check(lines(&Vec::from_iter(rows)), &Sequence::Ones).unwrap();
        assert_eq!(verdict.lines.concat().contains("shifted offset"), is_found, "{shift}, {count}");
    }
}

#[test]
fn digits_may_stray_only_within_what_a_double_or_a_spreadsheet_keeps() {
    let of_ratio = |ratio: &str| status(format!("k,ratio\n4,{ratio}\n"), &Sequence::Ones);
    // Both are read as the double nearest to 8/3.
    assert_eq!([of_ratio("2.6666666666666664"), of_ratio("2.66666666666666641")], [0, 1]);
    assert_eq!([of_ratio("2.666666666666670"), of_ratio("2.666666666666700")], [0, 1]);
}

#[test]
fn eight_unknown_columns_are_tried_as_values() {
    let rows = grid(3, 3);
    for (others, due) in [(7, 0), (8, 2)] {
        let names: String = (0..others).map(|other| format!("note{other},")).collect();
        let cell = |cell: usize| {
            format!(
                "{},{},{}{}\n",
                cell % 3,
                cell / 3,
                "77,".repeat(others),
                rows[cell / 3][cell % 3]
            )
        };
        assert_eq!(
            status(format!("x,y,{names}mex\n{}", String::from_iter((0..9).map(cell))), &wythoff()),
            due
        );
    }
}

#[test]
fn a_window_is_sought_in_the_first_2048_columns() {
    // With the one rule [1,0], T(x,y) = x.
    let game = Sequence::Game(Game::new([(1, 0)]).unwrap());
    for (first, due) in [(2044, 0), (2045, 2)] {
        let window = array("4, 4", "False", (0..16).map(|cell| first + cell % 4));
        assert_eq!(status(window, &game), due);
    }
}

#[test]
fn a_title_is_not_too_long_and_not_mostly_numbers() {
    let under = |title: &str| status(format!("{title}\n{}", rows_of_f(1..=5)), &Sequence::Ones);
    assert_eq!([under(&"words\n".repeat(50)), under(&"words\n".repeat(51))], [0, 2]);
    // Three letters make a word, and without one half may not be numbers.
    assert_eq!([under("abc 7"), under("ab 7"), under("ab cd 7")], [0, 2, 0]);
    // Three numbers make data, if they are over two thirds of the cells.
    assert_eq!([under("abc 7 7"), under("abc 7 7 7"), under("abc def 7 7 7 7")], [0, 2, 0]);
}

#[test]
fn most_words_of_a_header_between_blanks_are_known() {
    let is_header = |header: &str, more: &str| {
        read_as(&format!("{header}\n1 1 {more}\n2 2 {more}\n"), &Sequence::Ones)
            .contains("columns n, a")
    };
    assert!(is_header("n a note", "7") && !is_header("n a long note", "7 7"));
}

#[test]
fn the_terms_of_a_page_are_in_its_first_200_lines() {
    let page = |above: usize| format!("{}1, 2, 4, 6\nOffset 1\n", "words\n".repeat(above));
    assert_eq!([status(page(198), &Sequence::Ones), status(page(199), &Sequence::Ones)], [0, 2]);
}

#[test]
fn a_key_has_at_most_two_cells() {
    let cells = "0 0: 0\n1 0: 1\n0 1: 1\n1 1: 2\n";
    assert_eq!([status(cells, &wythoff()), status("0 1 2: 3\n1 2 0: 4\n", &wythoff())], [0, 2]);
}

#[test]
fn a_list_may_be_longer_than_any_row_or_piece() {
    let game = Sequence::Game(Game::new([(9999, 9999)]).unwrap());
    for separator in [",", ", ", " "] {
        let verdict = check(format!("0{separator}").repeat(1_100_000) + "7", &game).unwrap();
        assert_eq!((verdict.compared, verdict.wrong), (1_100_001, 1));
    }
    let padded = format!("{}, ", "0".repeat(99)).repeat(200_000);
    assert_eq!(check(padded, &game).unwrap().compared, 200_000);
}
