//! The distances of the zeros from their rays, and the plots of those and of the pairs.

use nimsieve::nimhof::{BeamMeter, Zeros};
use nimsieve::oeis::game;
use serde_json::json;

use crate::support::Folder;

/// The values are from an independent program, for 1 <= x <= 10^5.
#[test]
fn distances_are_the_known_ones() {
    for (rules, due) in [
        ("wythoff", [[-0.381956, -0.000006], [0.000010, 0.618028]]),
        ("'1,0 1,1 0,1 1,-1'", [[-2.887175, 3.977562], [-0.757941, 1.230030]]),
    ] {
        let report = Folder::new().json(&format!("zeros {rules}"), 0);
        for (beam, due) in report["beams"].as_array().unwrap().iter().zip(due) {
            assert_eq!(beam["distance_from"], "predicted");
            for (key, due) in ["least_distance", "greatest_distance"].into_iter().zip(due) {
                assert!((beam[key].as_f64().unwrap() - due).abs() < 5.1e-7, "{rules}: {beam}");
            }
        }
    }
    // The pair of Fibonacci numbers comes nearest to the ray.
    let upper = &Folder::new().json("zeros wythoff", 0)["beams"][1];
    assert_eq!(upper["least_distance_at"], json!({"x": 46368, "y": 75025}));
    Folder::new().run("zeros wythoff").says(0, &["0.000010   (46368,75025)", "predicted slopes"]);
    Folder::new().run("zeros '(3,5)-GDWN'").says(0, &["measured slopes"]);
}

#[test]
fn the_extremes_are_those_of_all_zeros_between_the_rules() {
    let games =
        ["nim", "A307296", "A307297", "A307300", "A307301", "(3,5)-GDWN", "queens", "maharaja"];
    for (name, value, last) in
        games.iter().flat_map(|name| [(name, 0, 70_000), (name, 3, 9000), (name, 1, 7)])
    {
        let game = game(name).unwrap();
        let zeros: Vec<_> = Zeros::of_value(&game, value, last).unwrap().positions().collect();
        let mut meter = BeamMeter::of_value(&game, value, last);
        zeros.iter().for_each(|&(x, y)| meter.add(x, y));
        for (beam, predicted) in meter.finish().compared() {
            let slope = predicted.unwrap_or(beam.measured).slope;
            let distance = |&(x, y): &(u64, u64)| y as f64 - slope * x as f64;
            let is_under = |(a, b): (i64, i64), (x, y): (u64, u64)| a * (y as i64) < b * (x as i64);
            let (lower, upper) = (beam.between.0.step(), beam.between.1.step());
            let own = zeros.iter().filter(|&&zero| !is_under(lower, zero) && is_under(upper, zero));
            let least = own.clone().map(distance).fold(f64::MAX, f64::min);
            let greatest = own.map(distance).fold(f64::MIN, f64::max);
            for (found, due) in [(beam.least_distance, least), (beam.greatest_distance, greatest)] {
                assert!((found.value - due).abs() < 1e-9, "{name}, {value}: {found:?}, not {due}");
                let place = (found.x, found.y);
                assert!(zeros.contains(&place) && distance(&place) == found.value);
            }
        }
    }
}

#[test]
fn each_beam_has_a_chart_of_its_distances() {
    let folder = Folder::new();
    let svg = folder.ok("zeros '1,0 1,1 0,1 1,-1' --panel distance -o - --format svg");
    for phrase in ["1.6180 (predicted)", "0.6180 (predicted)", "−0.758 to 1.23", "−2.89 to 3.98"]
    {
        assert!(svg.contains(phrase), "{phrase}");
    }
    // Wythoff's zeros from x = 3 to 4 are (3,5) and (4,7).
    let svg = folder.ok("zeros wythoff --panel distance --xlim 3..4 -o - --format svg");
    assert!(svg.contains("0.146 to 0.528"));
    folder
        .run("zeros '(1,2) (2,3) (3,5) (5,8)-GDWN' --panel distance -o a.png")
        .says(0, &["only the 8 densest of the 10 beams"]);
    folder.ok("zeros queens --to 1 --value 1 --panel distance,swing -o a.png");
}

#[test]
fn a_plot_of_pairs_has_only_those() {
    let dots = |options: &str| {
        let line = format!("zeros wythoff --to 20 --panel plane {options} -o - --format svg");
        // One dot is in the legend.
        Folder::new().ok(&line).matches("<circle").count() - 1
    };
    // A000201 has 12 terms up to 20.
    assert_eq!((dots(""), dots("--pairs")), (21, 13));
}
