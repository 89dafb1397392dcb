//! A figure has the labels that are due, or a note on those that it leaves out.

use super::jobs::{CROWDED, scene};
use super::legibility::assert_legible;
use super::reading::{has_text, locate, texts};
use crate::render::figure::scene::Mark;

#[test]
fn every_callout_is_tied_to_its_line_or_noted() {
    for height in ["", "--height 4.5cm"] {
        let scene =
            scene(format!("zeros {CROWDED} --panel slopes --title '' --width 9cm {height}"));
        let mut tied = 0;
        for pair in scene.marks.windows(2) {
            let [Mark::Line(from, to, pen), Mark::Text(text)] = pair else {
                continue;
            };
            if let ([], Ok(slope)) = (pen.stroke.dashes, text.label.text().parse()) {
                assert!((locate(&scene, 1.0, slope).1 - from.1).abs() < 1.5);
                assert!((text.at.1 - 0.36 * text.size - to.1).abs() < 1.0);
                tied += 1;
            }
        }
        let noted = scene.notes.concat().matches('.').count();
        assert_eq!((tied + noted, noted > 0), (10, !height.is_empty()));
    }
}

#[test]
fn axes_of_one_quantity_share_their_multiplier() {
    for (line, labels) in [
        ("zeros '(1,2)-GDWN' --panel plane", ["x / 10⁴", "y / 10⁴"]),
        ("seq A001950 --terms 1e5", ["n / 10⁴", "a(n) / 10⁴"]),
        ("seq A130747 --terms 3e5", ["n / 10³", "a(n) / 10³"]),
        ("seq A002491 --terms 1e5", ["n / 10⁴", "a(n) / 10⁹"]),
        ("grid nim --window 99990..100020,0..20", ["x", "y"]),
    ] {
        let scene = scene(format!("{line} --width 8.4cm"));
        assert!(labels.iter().all(|label| has_text(&scene, label)), "{labels:?}");
    }
}

#[test]
fn a_plot_of_few_terms_needs_no_legend() {
    assert!(!has_text(&scene("seq A130747 --terms 200 --panel all"), "every term"));
    assert!(has_text(&scene("seq A130747 --terms 200 --panel all,low"), "every term"));
}

#[test]
fn a_numbered_table_labels_every_row_and_column() {
    for paper in ["", "--width 16cm"] {
        // Nim has no value from 64 to 95 here, so those numbers are labels.
        let scene = scene(format!("grid nim --figure --numbers --window 70..93,64..93 {paper}"));
        assert_legible(&scene);
        let count = |number: u32| {
            texts(&scene).iter().filter(|text| text.label.text() == number.to_string()).count()
        };
        assert!((64..70).all(|y| count(y) == 1) && (70..=93).all(|label| count(label) == 2));
    }
}

#[test]
fn numbers_that_are_left_out_are_noted() {
    let notes =
        |terms| scene(format!("seq A130747 --terms {terms} --passes 8 --width 8.4cm")).notes;
    assert!(notes(12).is_empty() && notes(30).concat().contains("numbers"));
}
