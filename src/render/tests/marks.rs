//! Markers stand on the places that they point out.

use super::jobs::{grid, scene};
use super::reading::locate;
use crate::job::{BoardJob, GridJob, Job, PiJob};
use crate::render::figure::scene::{Mark, Point, Scene};
use crate::render::{Panel, Paper, WHITE};

/// The centres of the markers with some number of corners, but for the one in the legend.
fn markers(scene: &Scene, corners: usize) -> Vec<Point> {
    let centres = scene.marks.iter().filter_map(|mark| match mark {
        Mark::Curve(points, pen) if points.len() == corners + 2 && pen.stroke.colour != WHITE => {
            let sum = points[..corners].iter().fold((0.0, 0.0), |p, q| (p.0 + q.0, p.1 + q.1));
            Some((sum.0 / corners as f32, sum.1 / corners as f32))
        }
        _ => None,
    });
    centres.skip(1).collect()
}

#[track_caller]
fn assert_at(scene: &Scene, found: &[Point], places: &[(f32, f32)]) {
    assert_eq!(found.len(), places.len());
    for (found, &(x, y)) in found.iter().zip(places) {
        let due = locate(scene, x, y);
        assert!((found.0 - due.0).abs() < 2.0 && (found.1 - due.1).abs() < 2.0, "({x},{y})");
    }
}

#[test]
fn a_position_and_its_winning_moves_are_marked() {
    let job = GridJob { at: Some((4, 5)), ..grid("wythoff", "0..9,0..7", Paper::default()) };
    let figure = scene(Job::Grid(job.clone()));
    assert_at(&figure, &markers(&figure, 4), &[(4.0, 5.0)]);
    assert_at(&figure, &markers(&figure, 32), &[(1.0, 2.0), (3.0, 5.0)]);

    let window = Some("2..9,0..7".parse().unwrap());
    let turned = scene(Job::Grid(GridJob { transpose: true, window, ..job.clone() }));
    assert_at(&turned, &markers(&turned, 32), &[(5.0, 3.0)]);
    assert!(turned.notes.concat().contains("(1,2) leads out"));

    let bare = scene(Job::Grid(GridJob { figure: false, ..job }));
    assert_eq!(bare.marks.len(), 1);
}

#[test]
fn the_line_of_a_diagonal_move_starts_at_the_corner_of_the_box() {
    let job = GridJob { at: Some((7, 9)), ..grid("wythoff", "0..11,0..11", Paper::default()) };
    let figure = scene(Job::Grid(job));
    let curves = figure.marks.iter().filter_map(|mark| match mark {
        Mark::Curve(points, _) => Some(points),
        _ => None,
    });
    let corner = curves.clone().rfind(|points| points.len() == 6).unwrap()[0];
    let is_at_corner = |point: Point| (point.0 - corner.0).hypot(point.1 - corner.1) < 1.0;
    assert!(curves.filter(|points| points.len() == 2).any(|line| is_at_corner(line[0])));
}

/// Up to 10^6 the residual has 19 record highs and 16 record lows, by an independent program.
#[test]
fn the_records_are_marked() {
    let job = PiJob { records: true, panels: vec![Panel::Residual], ..PiJob::default() };
    // The legend has a second triangle.
    assert_eq!(markers(&scene(Job::Pi(job)), 3).len(), 1 + 19 + 16);
}

/// The holes are A028920(5) down to A028920(0).
#[test]
fn the_holes_sown_are_marked() {
    let figure = scene(Job::Board(BoardJob { play: true, ..BoardJob::new(6..=6) }));
    let due = [(4.0, 6.0), (1.0, 5.0), (3.0, 4.0), (1.0, 3.0), (2.0, 2.0), (1.0, 1.0)];
    let boxes = markers(&figure, 4);
    let step = (boxes[2].0 - boxes[4].0, boxes[1].1 - boxes[0].1);
    let places = boxes.iter().map(|at| {
        (1.0 + ((at.0 - boxes[5].0) / step.0).round(), 1.0 + ((boxes[5].1 - at.1) / step.1).round())
    });
    assert_eq!(Vec::from_iter(places), due);
}
