//! Figures are read back from their scenes, as a reader would: by their text and their ticks.

use std::collections::BTreeMap;

use super::figure::scene::{Mark, Point, Scene, Text};
use super::{Panel, Paper};
use crate::job::{BoardJob, GalleryJob, GridJob, Job, PiJob, SeqJob, ZerosJob};
use crate::oeis::game;

const CROWDED: &str = "1,0 0,1 1,1 1,2 2,1 2,3 3,2 3,5 5,3 5,8 8,5";

fn printed(width: &str, font_size: f64) -> Paper {
    Paper { width: Some(width.parse().unwrap()), font_size: Some(font_size), ..Paper::default() }
}

fn grid(name: &str, cells: &str, paper: Paper) -> GridJob {
    let mut grid = GridJob::new(game(name).unwrap());
    grid.window = Some(cells.parse().unwrap());
    grid.figure = true;
    grid.paper = paper;
    grid
}

fn seq(name: &str, from: u64, terms: u64, paper: Paper) -> SeqJob {
    SeqJob { from: Some(from), terms, paper, ..SeqJob::new(name.parse().unwrap()) }
}

fn zeros(rules: &str, paper: Paper) -> ZerosJob {
    ZerosJob { to: 20_000, paper, ..ZerosJob::new(game(rules).unwrap()) }
}

fn every_kind(paper: Paper) -> Vec<Job> {
    let gallery = |games: &[&str]| GalleryJob {
        games: games.iter().map(|name| game(name).unwrap()).collect(),
        look: GridJob { figure: false, ..grid("nim", "0..59,0..39", paper) },
        ..GalleryJob::default()
    };
    let pi = PiJob {
        terms: Some(4000),
        to: Some(10_000_000),
        residual: true,
        paper,
        ..PiJob::default()
    };
    vec![
        Job::Grid(GridJob {
            highlight: vec![0, 1, 2, 3, 4, 5],
            ..grid(CROWDED, "0..299,0..199", paper)
        }),
        Job::Grid(GridJob { vmin: Some(99_990), ..grid("A307296", "99990..100020,0..20", paper) }),
        Job::Grid(GridJob { numbers: true, ..grid("wythoff", "0..5,0..4", paper) }),
        Job::Grid(grid("nim", "0..2,0..2999", paper)),
        Job::Grid(grid("nim", "0..2999,0..2", paper)),
        Job::Gallery(gallery(&[])),
        Job::Gallery(gallery(&["nim", CROWDED, "wythoff", "2,0 0,3", "5,69"])),
        Job::Seq(seq("A130747", 1, 200_000, paper)),
        Job::Seq(seq("A002491", 1_000_000_000, 5, paper)),
        Job::Seq(SeqJob { passes: Some(4), ..seq("A130747", 1, 12, paper) }),
        Job::Seq(SeqJob { passes: Some(60), ..seq("A130747", 1, 1000, paper) }),
        Job::Pi(PiJob { panels: vec![Panel::Error], ylim: Some((2e-5, 7e-5)), ..pi.clone() }),
        Job::Pi(PiJob {
            terms: Some(30),
            to: None,
            title: Some("Wide words ".repeat(18)),
            ..pi.clone()
        }),
        Job::Pi(PiJob { samples: Some(50), ..pi.clone() }),
        Job::Pi(PiJob { panels: vec![Panel::Variance, Panel::Histogram], ..pi.clone() }),
        Job::Pi(pi),
        Job::Zeros(zeros(CROWDED, paper)),
        Job::Zeros(ZerosJob { panels: vec![Panel::Swing], ..zeros("(3,5)-GDWN", paper) }),
        Job::Zeros(zeros("1,0 0,1 1,9 1,10 1,11 1,12", paper)),
        Job::Board(BoardJob { paper, ..BoardJob::new(34..=34) }),
        Job::Board(BoardJob { paper, ..BoardJob::new(1000..=1000) }),
        Job::Board(BoardJob { paper, ..BoardJob::new(123_456_789..=123_456_789) }),
        Job::Board(BoardJob { paper, play: true, ..BoardJob::new(20..=20) }),
        Job::Board(BoardJob { paper, ..BoardJob::new(0..=2000) }),
    ]
}

fn scene(job: Job) -> Scene {
    job.draw(&()).unwrap_or_else(|error| panic!("{job:?}: {error}")).scene
}

fn texts(scene: &Scene) -> Vec<&Text> {
    let texts = scene.marks.iter().filter_map(|mark| match mark {
        Mark::Text(text) => Some(text),
        _ => None,
    });
    texts.collect()
}

/// Left, top, right and bottom, from the font's ascent and descent.
fn bounds(text: &Text, scene: &Scene) -> [f32; 4] {
    let (x, y) = text.at;
    let start = text.anchor_offset(&scene.typeface);
    let length = scene.typeface.width(&text.label, text.size);
    let (up, down) = (0.76 * text.size, 0.24 * text.size);
    if text.is_upward {
        [x - up, y + start - length, x + down, y + start]
    } else {
        [x - start, y - up, x - start + length, y + down]
    }
}

fn assert_legible(scene: &Scene) {
    let texts = texts(scene);
    let name = (&scene.title, scene.width);
    assert!(texts.len() >= 5, "{name:?} is blank");
    for (i, text) in texts.iter().enumerate() {
        let [left, top, right, bottom] = bounds(text, scene);
        let words = text.label.text();
        let is_inside = left >= 0.0
            && top >= 0.0
            && right <= scene.width as f32
            && bottom <= scene.height as f32;
        assert!(is_inside, "{name:?} clips '{words}'");
        for other in &texts[..i] {
            let [l, t, r, b] = bounds(other, scene);
            let is_apart = r <= left || right <= l || b <= top || bottom <= t;
            assert!(is_apart, "in {name:?}, '{words}' overlaps '{}'", other.label.text());
        }
    }
}

#[test]
fn printed_text_has_its_size_and_is_whole_and_apart() {
    for (width, page_points, font_size) in [("8.4cm", 238.11, 9.0), ("6.5in", 468.0, 10.5)] {
        for scene in every_kind(printed(width, font_size)).into_iter().map(scene) {
            assert_legible(&scene);
            let points = |text: &&Text| f64::from(text.size) * page_points / f64::from(scene.width);
            assert!(texts(&scene).iter().all(|text| (points(text) - font_size).abs() < 0.01));
        }
    }
}

/// A figure is often shown 800 pixels wide, as in a README. Its text must be legible there too.
#[test]
fn text_on_the_screen_is_large_enough_whole_and_apart() {
    const SHOWN_PIXELS: f32 = 800.0;
    const MIN_TEXT_PIXELS: f32 = 10.0;
    for scene in every_kind(Paper::default()).into_iter().map(scene) {
        assert_legible(&scene);
        let reduction = (SHOWN_PIXELS / scene.width as f32).min(1.0);
        for text in texts(&scene) {
            let size = text.size * reduction;
            assert!(
                size >= MIN_TEXT_PIXELS,
                "in {:?}, '{}' has {size}",
                scene.title,
                text.label.text()
            );
        }
    }
}

#[test]
fn what_cannot_fit_is_refused_with_a_width_that_does() {
    for (i, job) in every_kind(printed("2cm", 11.0)).into_iter().enumerate() {
        let message = job.draw(&()).unwrap_err().to_string();
        let offered = message.split_once("--width ").unwrap().1.strip_suffix(" would fit");
        assert_legible(&scene(every_kind(printed(offered.unwrap(), 11.0)).swap_remove(i)));
    }
}

/// Where the tick labels of a figure with one panel say that a point is.
fn locate(scene: &Scene, x: f32, y: f32) -> Point {
    let along = |anchor, wanted: f32, place: fn(&Text) -> f32| {
        let labels =
            texts(scene).into_iter().filter(|text| text.anchor == anchor && !text.is_upward);
        let ticks: Vec<(f32, f32)> = labels
            .filter_map(|text| {
                Some((text.label.text().replace(',', "").parse().ok()?, place(text)))
            })
            .collect();
        let (first, last) = (ticks[0], ticks[ticks.len() - 1]);
        first.1 + (wanted - first.0) / (last.0 - first.0) * (last.1 - first.1)
    };
    use super::figure::scene::Anchor::{End, Middle};
    (along(Middle, x, |text| text.at.0), along(End, y, |text| text.at.1 - 0.36 * text.size))
}

fn colour_at(scene: &Scene, (x, y): Point) -> [u8; 3] {
    crate::render::figure::raster::draw(scene)[(x as u32, y as u32)].0
}

#[test]
fn known_points_lie_where_the_axes_say() {
    for paper in [Paper::default(), printed("8.4cm", 9.0)] {
        // T(3,5) = 0 and T(5,3) = 1 in A307296.
        for origin in crate::render::Origin::ALL {
            let scene = scene(Job::Grid(GridJob {
                origin: Some(origin),
                ..grid("A307296", "2..13,1..9", paper)
            }));
            assert_eq!(colour_at(&scene, locate(&scene, 3.0, 5.0)), [0; 3]);
            assert_eq!(colour_at(&scene, locate(&scene, 5.0, 3.0)), [255, 0, 0]);
        }
        // f(10) = 34.
        let scene =
            scene(Job::Seq(SeqJob { ylim: Some((20.0, 45.0)), ..seq("A002491", 1, 14, paper) }));
        assert_eq!(
            colour_at(&scene, locate(&scene, 10.0, 34.0)),
            super::plots::scatter::BLUE.single
        );
        assert_eq!(colour_at(&scene, locate(&scene, 9.0, 37.0)), [255; 3]);
    }
}

#[test]
fn a_highlighted_cell_is_wider_than_a_point() {
    let scene = scene(Job::Grid(GridJob {
        highlight: vec![0],
        ..grid("wythoff", "0..999,0..999", printed("8.4cm", 9.0))
    }));
    // The zero (floor(300 phi), floor(300 phi^2)); a point is four pixels.
    let (x, y) = locate(&scene, 485.0, 785.0);
    assert!((-2..=2).all(|step| colour_at(&scene, (x + step as f32, y)) == [0; 3]));
}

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
            if let (None, Ok(slope)) = (pen.stroke.dashes, text.label.text().parse()) {
                assert!((locate(&scene, 1.0, slope).1 - from.1).abs() < 1.5);
                assert!((text.at.1 - 0.36 * text.size - to.1).abs() < 1.0);
                tied += 1;
            }
        }
        let noted = scene.notes.concat().matches('.').count();
        assert_eq!((tied + noted, noted > 0), (10, height.is_some()));
    }
}

fn has_text(scene: &Scene, wanted: &str) -> bool {
    texts(scene).iter().any(|text| text.label.text() == wanted)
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

/// The centres of all dots of a colour, but that in the legend.
fn dots(scene: &Scene, colour: [u8; 3]) -> Vec<Point> {
    let of_data = scene.marks.iter().filter_map(|mark| match mark {
        Mark::Dots(dots, found) if *found == colour && dots.len() > 1 => Some(dots),
        _ => None,
    });
    of_data.flatten().map(|&(centre, _)| centre).collect()
}

#[test]
fn xlim_shows_the_points_between_its_ends() {
    let job = |xlim| SeqJob { xlim: Some(xlim), ..seq("A002491", 1, 10_000, Paper::default()) };
    let zoomed = scene(Job::Seq(job((7.5, 12.5))));
    let found = dots(&zoomed, super::plots::scatter::BLUE.single);
    assert!(found.len() == 5 && zoomed.notes.is_empty());
    for ((x, y), (k, f)) in
        found.into_iter().zip([(8.0, 22.0), (9.0, 30.0), (10.0, 34.0), (11.0, 42.0), (12.0, 48.0)])
    {
        let due = locate(&zoomed, k, f);
        assert!((x - due.0).abs() < 2.0 && (y - due.1).abs() < 2.0);
    }
    let pi = PiJob {
        terms: Some(500),
        samples: Some(9),
        to: Some(9999),
        xlim: Some((1e5, 1e6)),
        ..PiJob::default()
    };
    let above = SeqJob { ylim: Some((900.0, 999.0)), ..job((1.0, 20.0)) };
    let beams = ZerosJob { xlim: Some((1e5, 1e6)), ..zeros("wythoff", Paper::default()) };
    for job in [Job::Seq(job((-9.0, -1.0))), Job::Seq(above), Job::Pi(pi), Job::Zeros(beams)] {
        assert!(scene(job).notes.concat().contains("hides every point"));
    }
}

#[test]
fn random_samples_lie_evenly_along_a_log_axis() {
    let job = PiJob {
        terms: Some(100),
        to: Some(1_000_000),
        samples: Some(800),
        panels: vec![Panel::Residual],
        ..PiJob::default()
    };
    let xs: Vec<_> = dots(&scene(Job::Pi(job)), [176, 70, 170]).iter().map(|&(x, _)| x).collect();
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
    let job = PiJob {
        terms: Some(3000),
        panels: vec![Panel::Histogram],
        ylim: Some((0.5, 500.0)),
        ..PiJob::default()
    };
    let scene = scene(Job::Pi(job));
    let fills = |colour: [u8; 3]| {
        scene.marks.iter().filter_map(move |mark| match mark {
            Mark::Fill(rect, found) if *found == colour => Some(*rect),
            _ => None,
        })
    };
    let panel_height = fills([0; 3]).map(|border| border.height).fold(0.0, f32::max);
    // The first is the swatch in the legend.
    let bars: Vec<_> = fills([132, 178, 222]).skip(1).collect();
    assert_eq!(bars.len(), counts.len());
    for (bar, count) in bars.iter().zip(counts.values()) {
        assert!((bar.height - panel_height * (2.0 * count).log10() / 3.0).abs() < 1.0);
    }
}

#[test]
fn the_swing_shows_its_periods() {
    // This game repeats after a factor of 1.476 in x, which goes 5.9 times into a decade.
    let job = ZerosJob {
        to: 1_000_000,
        panels: vec![Panel::Swing],
        xlim: Some((1e5, 1e6)),
        ..zeros("(3,5)-GDWN", Paper::default())
    };
    let scene = scene(Job::Zeros(job));
    let mut pieces_by_colour = BTreeMap::<_, Vec<_>>::new();
    for mark in &scene.marks {
        if let Mark::Curve(points, colour, _) = mark {
            pieces_by_colour.entry(*colour).or_default().push(points);
        }
    }
    assert_eq!(pieces_by_colour.len(), 4);
    // Some beams pause in each period, and some never do.
    let piece_counts: Vec<_> = pieces_by_colour.values().map(Vec::len).collect();
    assert!(piece_counts.contains(&1) && piece_counts.iter().any(|&count| count >= 6));
    for pieces in pieces_by_colour.values() {
        let heights = || pieces.iter().copied().flatten().map(|&(_, y)| y);
        let (top, bottom) = (heights().fold(f32::MAX, f32::min), heights().fold(0.0, f32::max));
        // Whether it is in the top or the bottom fifth of its range, each time that this changes.
        let mut ends: Vec<_> = heights()
            .map(|y| (y - top) / (bottom - top))
            .filter(|part| !(0.2..0.8).contains(part))
            .map(|part| part < 0.5)
            .collect();
        ends.dedup();
        assert!((11..=13).contains(&ends.len()), "{}", ends.len());
    }
}
