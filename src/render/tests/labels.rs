//! A figure has the labels that are due, or a note on those that it leaves out.

use super::jobs::{CROWDED, grid, printed, scene, seq, zeros};
use super::legibility::assert_legible;
use super::reading::{has_text, locate, texts};
use crate::job::{GridJob, Job, SeqJob, ZerosJob};
use crate::render::figure::scene::Mark;
use crate::render::{Panel, Paper};

#[test]
fn every_callout_is_tied_to_its_line_or_noted() {
    for height in [None, Some("4.5cm".parse().unwrap())] {
        let job = zeros(CROWDED, Paper { height, ..printed("9cm", 9.0) });
        let scene = scene(Job::Zeros(ZerosJob {
            to: 100_000,
            panels: vec![Panel::Slopes],
            title: Some(String::new()),
            ..job
        }));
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
        assert_eq!((tied + noted, noted > 0), (10, height.is_some()));
    }
}

#[test]
fn axes_of_one_quantity_share_their_multiplier() {
    let paper = printed("8.4cm", 9.0);
    let plane = ZerosJob { to: 100_000, panels: vec![Panel::Plane], ..zeros("(1,2)-GDWN", paper) };
    for (job, labels) in [
        (Job::Zeros(plane), ["x / 10⁴", "y / 10⁴"]),
        (Job::Seq(seq("A001950", 1, 100_000, paper)), ["n / 10⁴", "a(n) / 10⁴"]),
        (Job::Seq(seq("A130747", 1, 300_000, paper)), ["n / 10³", "a(n) / 10³"]),
        (Job::Seq(seq("A002491", 1, 100_000, paper)), ["n / 10⁴", "a(n) / 10⁹"]),
        (Job::Grid(grid("nim", "99990..100020,0..20", paper)), ["x", "y"]),
    ] {
        let scene = scene(job);
        assert!(labels.iter().all(|label| has_text(&scene, label)), "{labels:?}");
    }
}

#[test]
fn a_plot_of_few_terms_needs_no_legend() {
    let terms = SeqJob { panels: vec![Panel::All], ..seq("A130747", 1, 200, Paper::default()) };
    assert!(!has_text(&scene(Job::Seq(terms.clone())), "every term"));
    let both = SeqJob { panels: vec![Panel::All, Panel::Low], ..terms };
    assert!(has_text(&scene(Job::Seq(both)), "every term"));
}

#[test]
fn a_numbered_table_labels_every_row_and_column() {
    for paper in [Paper::default(), printed("16cm", 9.0)] {
        // Nim has no value from 64 to 95 here, so those numbers are labels.
        let scene =
            scene(Job::Grid(GridJob { numbers: true, ..grid("nim", "70..93,64..93", paper) }));
        assert_legible(&scene);
        let count = |number: u32| {
            texts(&scene).iter().filter(|text| text.label.text() == number.to_string()).count()
        };
        assert!((64..70).all(|y| count(y) == 1) && (70..=93).all(|label| count(label) == 2));
    }
}

#[test]
fn numbers_that_are_left_out_are_noted() {
    let notes = |terms| {
        scene(Job::Seq(SeqJob {
            passes: Some(8),
            ..seq("A130747", 1, terms, printed("8.4cm", 9.0))
        }))
        .notes
    };
    assert!(notes(12).is_empty() && notes(30).concat().contains("numbers"));
}
