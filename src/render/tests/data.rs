//! Cells, dots, bars and curves lie where their values put them.

use std::collections::BTreeMap;

use super::jobs::scene;
use super::reading::{colour_at, dots, locate, texts};
use crate::render::figure::scene::Mark;

#[test]
fn known_points_lie_where_the_axes_say() {
    for paper in ["", "--width 8.4cm"] {
        // T(3,5) = 0 and T(5,3) = 1 in A307296.
        for origin in ["top-left", "bottom-left", "top-right", "bottom-right"] {
            let scene = scene(format!(
                "grid A307296 --figure --window 2..13,1..9 --origin {origin} {paper}"
            ));
            assert_eq!(colour_at(&scene, locate(&scene, 3.0, 5.0)), [0; 3]);
            assert_eq!(colour_at(&scene, locate(&scene, 5.0, 3.0)), [255, 0, 0]);
        }
        // f(10) = 34.
        let scene = scene(format!("seq A002491 --terms 14 --ylim 20..45 {paper}"));
        assert_eq!(
            colour_at(&scene, locate(&scene, 10.0, 34.0)),
            crate::render::plots::scatter::BLUE.single
        );
        assert_eq!(colour_at(&scene, locate(&scene, 9.0, 37.0)), [255; 3]);
    }
}

#[test]
fn a_highlighted_cell_is_wider_than_a_point() {
    let scene = scene("grid wythoff --highlight 0 --width 8.4cm");
    // The zero (floor(300 phi), floor(300 phi^2)); a point is four pixels.
    let (x, y) = locate(&scene, 485.0, 785.0);
    assert!((-2..=2).all(|step| colour_at(&scene, (x + step as f32, y)) == [0; 3]));
}

#[test]
fn xlim_shows_the_points_between_its_ends() {
    let zoomed = scene("seq A002491 --xlim 7.5..12.5");
    let found = dots(&zoomed, crate::render::plots::scatter::BLUE.single);
    assert!(found.len() == 5 && zoomed.notes.is_empty());
    for ((x, y), (k, f)) in
        found.into_iter().zip([(8.0, 22.0), (9.0, 30.0), (10.0, 34.0), (11.0, 42.0), (12.0, 48.0)])
    {
        let due = locate(&zoomed, k, f);
        assert!((x - due.0).abs() < 2.0 && (y - due.1).abs() < 2.0);
    }
    for line in [
        "seq A002491 --xlim -9..-1",
        "seq wythoff --row 5 --period --ylim 100..200",
        "seq A002491 --xlim 1..20 --ylim 900..999",
        "pi --terms 500 --samples 9 --to 9999 --xlim 1e5..1e6",
        "zeros wythoff --to 20000 --xlim 1e5..1e6",
    ] {
        assert!(scene(line).notes.concat().contains("hides every point"));
    }
}

/// The terms are those that A001950 and A004484 publish. The period of the latter starts at n = 8.
#[test]
fn derived_numbers_lie_where_the_axes_say() {
    let upper = "seq A001950 --terms 5 --panel";
    for (line, due) in [
        (format!("{upper} minus-n"), &[(1.0, 1.0), (2.0, 3.0), (3.0, 4.0), (4.0, 6.0)]),
        (format!("{upper} over-n"), &[(1.0, 2.0), (2.0, 2.5), (3.0, 7.0 / 3.0), (4.0, 2.5)]),
        (format!("{upper} differences"), &[(1.0, 3.0), (2.0, 2.0), (3.0, 3.0), (4.0, 3.0)]),
        ("seq A004484 --period".into(), &[(0.0, 3.0), (1.0, 3.0), (2.0, 3.0), (3.0, 3.0)]),
    ] {
        let scene = scene(&line);
        let found = dots(&scene, crate::render::plots::scatter::BLUE.single);
        assert!(found.len() >= due.len());
        for ((x, y), &(n, number)) in found.into_iter().zip(due) {
            let due = locate(&scene, n, number);
            assert!((x - due.0).abs() < 2.0 && (y - due.1).abs() < 2.0, "{line}: {n}");
        }
    }

    let periodic = scene("seq A004484 --period");
    let start = locate(&periodic, 8.0, 0.0).0;
    let is_start = |mark: &Mark| matches!(mark, Mark::Curve(line, _) if line.iter().all(|it| (it.0 - start).abs() < 2.0));
    assert!(periodic.marks.iter().any(is_start));
    assert!(scene("seq wythoff --diagonal --terms 99 --period").notes[0].contains("no period"));
    assert!(scene("seq nim --terms 1 --panel differences").notes[0].contains("no point"));
}

#[test]
fn random_samples_lie_evenly_along_a_log_axis() {
    let line = "pi --terms 100 --to 1e6 --samples 800 --panel residual";
    let xs: Vec<_> = dots(&scene(line), [176, 70, 170]).iter().map(|&(x, _)| x).collect();
    // Each of the four decades in quarters. Without thinning, the last has 5.6 times the first.
    let (first, span) = (xs[0], xs[xs.len() - 1] - xs[0] + 0.01);
    let mut counts = [0; 4];
    xs.iter().for_each(|x| counts[(16.0 * (x - first) / span) as usize % 4] += 1);
    assert!(counts.iter().all(|count| (175..235).contains(count)), "{counts:?}");
}

#[test]
fn the_histogram_counts_the_standardised_residuals() {
    use std::f64::consts::PI;
    let mut counts = BTreeMap::new();
    for k in 101..=3000u32 {
        let (k, f) = (f64::from(k), crate::mancala::definition::by_rounding(k.into()) as f64);
        let deviation = (k.ln() / (15.0 * PI) - 0.033).sqrt();
        let standardised = ((f - k * k / PI) / k - 1.0 / PI) / deviation;
        *counts.entry((4.0 * standardised).floor() as i32).or_insert(0.0) += 1f32;
    }
    // With these limits, a bar's height is a third of the panel's for each power of ten.
    let scene = scene("pi --terms 3000 --panel histogram --ylim 0.5..500");
    let fills = |colour: [u8; 3]| {
        scene.marks.iter().filter_map(move |mark| match mark {
            Mark::Fill(rect, found) if *found == colour => Some(*rect),
            _ => None,
        })
    };
    let panel_height = fills([0; 3]).map(|border| border.height).fold(0.0, f32::max);
    // The first fill of this colour is the swatch in the legend.
    let bars: Vec<_> = fills([132, 178, 222]).skip(1).collect();
    assert_eq!(bars.len(), counts.len());
    for (bar, count) in bars.iter().zip(counts.values()) {
        assert!((bar.height - panel_height * (2.0 * count).log10() / 3.0).abs() < 1.0);
    }
}

#[test]
fn the_swing_shows_its_periods() {
    // This game repeats after a factor of 1.476 in x, which goes 5.9 times into a decade.
    let scene = scene("zeros '(3,5)-GDWN' --to 1e6 --panel swing --xlim 1e5..1e6");
    let mut pieces_by_dashes = BTreeMap::<_, Vec<_>>::new();
    for mark in &scene.marks {
        if let Mark::Curve(points, pen) = mark {
            pieces_by_dashes.entry(format!("{:?}", pen.stroke.dashes)).or_default().push(points);
        }
    }
    assert_eq!(pieces_by_dashes.len(), 4);
    // Each beam swings by more than a thousandth, so its slope has at most two decimals.
    let words = Vec::from_iter(texts(&scene).iter().map(|text| text.label.text()));
    let slopes = words.iter().skip_while(|word| *word != "slopes:").skip(1).take(4);
    assert_eq!(
        slopes.filter(|slope| slope.parse::<f64>().is_ok() && slope.len() <= 4).count(),
        4,
        "{words:?}"
    );
    // Some beams pause in each period, and some never do.
    let piece_counts: Vec<_> = pieces_by_dashes.values().map(Vec::len).collect();
    assert!(piece_counts.contains(&1) && piece_counts.iter().any(|&count| count >= 6));
    for pieces in pieces_by_dashes.values() {
        let heights = || pieces.iter().copied().flatten().map(|&(_, y)| y);
        let (top, bottom) = (heights().fold(f32::MAX, f32::min), heights().fold(0.0, f32::max));
        // Whether the curve is in the top or the bottom fifth of its range, each time that this
        // changes.
        let mut ends: Vec<_> = heights()
            .map(|y| (y - top) / (bottom - top))
            .filter(|part| !(0.2..0.8).contains(part))
            .map(|part| part < 0.5)
            .collect();
        ends.dedup();
        assert!((11..=13).contains(&ends.len()), "{}", ends.len());
    }
}
