//! Each threshold of the table checker and of its readers, with a file on either side of it.

use super::{advice, array, check, check_with, status};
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
fn one_rule_tells_sparse_from_doubtful_in_every_kind_of_table() {
    let sieve = by_filling_holes(99);
    for (places, due) in [
        (&[1, 2, 71, 72][..], "--sparse"),
        (&[1, 3, 4], "--sparse"),
        (&[2, 3, 4, 6, 8, 9, 10], "--sparse"),
        (&[1, 2, 71], ""),
        (&[2, 3, 4, 6, 70], ""),
    ] {
        let table = |header: &str, row: &dyn Fn(u64) -> String| {
            let rows = places.iter().map(|&place| row(place) + "\n");
            format!("{header}\n{}", String::from_iter(rows))
        };
        let of_f = |k| format!("{k},{}", by_rounding(k));
        for (text, subject) in [
            (table("k,f", &of_f), Sequence::ONES),
            (table("n,a", &of_f), Sequence::ONES),
            (table("", &of_f), Sequence::ONES),
            (table("n,a", &|n| format!("{n},{}", sieve[n as usize - 1])), Sequence::SIEVE),
            (table("y,0", &|y| format!("{y},{y}")), wythoff()),
            (table("x,y,value", &|x| format!("{x},0,{x}")), wythoff()),
            (table("x,y", &|x| format!("{x},{x}")), "nim".parse().unwrap()),
        ] {
            assert_eq!(advice(&text, &subject), due, "{text}");
            assert!(check_with(due, &text, &subject).unwrap().agrees, "{text}");
        }
    }
}

#[test]
fn a_gap_between_the_runs_of_a_b_file_is_a_fault() {
    assert_eq!(status(rows_of_f([1, 2, 3, 5, 6]), &Sequence::ONES), 1);
    assert_eq!(status(rows_of_f([1, 2, 3, 50]), &Sequence::ONES), 0);
}

#[test]
fn only_a_table_of_f_may_repeat_an_index() {
    for (ks, under_k_and_f) in [([5, 5, 70], 0), ([5, 5, 6], 2)] {
        let rows = rows_of_f(ks);
        assert_eq!(status(format!("k f\n{rows}"), &Sequence::ONES), under_k_and_f, "{rows}");
        assert_eq!(status(format!("n a\n{rows}"), &Sequence::ONES), 1, "{rows}");
    }
}

#[test]
fn a_default_is_in_doubt_if_most_numbers_are_wrong() {
    assert_eq!(status(spoilt(grid(6, 6), 18), &wythoff()), 1);
    assert_eq!(status(spoilt(grid(6, 6), 19), &wythoff()), 2);
    let declared = check_with("--labels none", spoilt(grid(6, 6), 19), &wythoff());
    assert_eq!(declared.unwrap().wrong, 19);
}

#[test]
fn a_few_right_numbers_do_not_outweigh_more() {
    // The rows are also three right cells, with the value first.
    let knights = "2,1 1,2".parse().unwrap();
    assert_eq!(status("0,0,0\n0,0,2\n0,1,1\n", &knights), 1);
    // These are three zeros, or two right terms of three.
    assert_eq!(status("0 0\n1 2\n2 1\n", &wythoff()), 2);
}

#[test]
fn five_numbers_justify_skipping_a_column() {
    let noted =
        |count| String::from_iter((1..=count).map(|k| format!("{k},77,{}\n", by_rounding(k))));
    assert_eq!(advice(noted(5), &Sequence::ONES), "--header n,_,a");
    assert_eq!(advice(noted(4), &Sequence::ONES), "");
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
fn a_shifted_offset_is_found_nearby_and_in_enough_terms() {
    for (shift, count, is_found) in [(10, 5, true), (11, 5, false), (1, 4, false)] {
        let rows = (1..=count).map(|n| vec![u128::from(n), by_rounding(n + shift)]);
        let verdict = check(lines(&Vec::from_iter(rows)), &Sequence::ONES).unwrap();
        assert_eq!(verdict.lines.concat().contains("shifted offset"), is_found, "{shift}, {count}");
    }
}

#[test]
fn digits_may_stray_only_within_what_a_double_or_a_spreadsheet_keeps() {
    let of_ratio = |ratio: &str| status(format!("k,ratio\n4,{ratio}\n"), &Sequence::ONES);
    // Both are read as the double nearest to 8/3.
    assert_eq!([of_ratio("2.6666666666666664"), of_ratio("2.66666666666666641")], [0, 1]);
    assert_eq!([of_ratio("2.666666666666670"), of_ratio("2.666666666666700")], [0, 1]);
}

#[test]
fn a_window_is_sought_in_the_first_2048_columns() {
    // With the one rule [1,0], T(x,y) = x.
    let game = Sequence::from(Game::new([(1, 0)]).unwrap());
    for (first, due) in [(2044, 0), (2045, 2)] {
        let window = array("4, 4", "False", (0..16).map(|cell| first + cell % 4));
        assert_eq!(status(window, &game), due);
    }
}

#[test]
fn a_title_is_not_too_long_and_not_mostly_numbers() {
    let under = |title: &str| status(format!("{title}\n{}", rows_of_f(1..=5)), &Sequence::ONES);
    assert_eq!([under(&"words\n".repeat(50)), under(&"words\n".repeat(51))], [0, 2]);
    // Three letters make a word, and without one half may not be numbers.
    assert_eq!([under("abc 7"), under("ab 7"), under("ab cd 7")], [0, 2, 0]);
    // Three numbers make data, if they are over two thirds of the cells.
    assert_eq!([under("abc 7 7"), under("abc 7 7 7"), under("abc def 7 7 7 7")], [0, 2, 0]);
}

#[test]
fn most_words_of_a_header_between_blanks_are_known() {
    let is_header = |header: &str, more: &str| {
        read_as(&format!("{header}\n1 1 {more}\n2 2 {more}\n"), &Sequence::ONES)
            .contains("columns n, a")
    };
    assert!(is_header("n a note", "7") && !is_header("n a long note", "7 7"));
}

#[test]
fn the_terms_of_a_page_are_in_its_first_200_lines() {
    let page = |above: usize| format!("{}1, 2, 4, 6\nOffset 1\n", "words\n".repeat(above));
    assert_eq!([status(page(198), &Sequence::ONES), status(page(199), &Sequence::ONES)], [0, 2]);
}

#[test]
fn a_key_has_at_most_two_cells() {
    let cells = "(0, 0): 0\n(1, 0): 1\n(0, 1): 1\n(1, 1): 2\n";
    assert_eq!([status(cells, &wythoff()), status("0 1 2: 3\n1 2 0: 4\n", &wythoff())], [0, 2]);
}

#[test]
fn a_list_may_be_longer_than_any_row_or_piece() {
    let game = Sequence::from(Game::new([(9999, 9999)]).unwrap());
    for separator in [",", ", ", " "] {
        let verdict = check(format!("0{separator}").repeat(1_100_000) + "7", &game).unwrap();
        assert_eq!((verdict.compared, verdict.wrong), (1_100_001, 1));
    }
    let padded = format!("{}, ", "0".repeat(99)).repeat(200_000);
    assert_eq!(check(padded, &game).unwrap().compared, 200_000);
}
