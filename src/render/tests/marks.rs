//! Markers stand on the places that they point out.

use super::jobs::scene;
use super::reading::locate;
use crate::render::WHITE;
use crate::render::figure::scene::{Mark, Point, Scene};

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
    let figure = scene("grid wythoff --at 4,5 --size 10x8 --figure");
    assert_at(&figure, &markers(&figure, 4), &[(4.0, 5.0)]);
    assert_at(&figure, &markers(&figure, 32), &[(1.0, 2.0), (3.0, 5.0)]);

    let turned = scene("grid wythoff --at 4,5 --window 2..9,0..7 --transpose --figure");
    assert_at(&turned, &markers(&turned, 32), &[(5.0, 3.0)]);
    assert!(turned.notes.concat().contains("(1,2) leads out"));

    let bare = scene("grid wythoff --at 4,5 --size 10x8");
    assert_eq!(bare.marks.len(), 1);
}

#[test]
fn the_cells_that_a_move_reaches_are_shaded() {
    let shaded = |line: &str, cells: &[(i32, i32)]| {
        let figure = scene(format!("{line} --colormap plain --figure"));
        let is_shaded = |&(x, y): &(i32, i32)| {
            let (left, top) = locate(&figure, x as f32, y as f32);
            figure.marks.iter().any(|mark| {
                matches!(mark, Mark::Fill(rect, _) if rect.width == rect.height
                    && (rect.left + rect.width / 2.0 - left).abs() < 2.0
                    && (rect.top + rect.height / 2.0 - top).abs() < 2.0)
            })
        };
        Vec::from_iter(cells.iter().copied().filter(is_shaded))
    };
    let square = Vec::from_iter((0..5).flat_map(|y| (0..5).map(move |x| (x, y))));
    // The two zeros in reach, (1,2) and (2,1), stay black.
    let reached = [(1, 0), (3, 0), (3, 1), (0, 2), (2, 2)];
    assert_eq!(shaded("grid wythoff --at 3,2 --size 5", &square), reached);
    // Of the neighbours of (1,1) on the spiral, only (0,0) and (1,0) come earlier.
    assert_eq!(shaded("grid A274641 --at 1,1 --window 0..4,0..4", &square), [(1, 0)]);
    assert_eq!(shaded("grid wythoff --at 3,2 --size 300", &square), []);
}

#[test]
fn the_line_of_a_diagonal_move_starts_at_the_corner_of_the_box() {
    let figure = scene("grid wythoff --at 7,9 --size 12 --figure");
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
    // The legend has a second triangle.
    assert_eq!(markers(&scene("pi --records --panel residual"), 3).len(), 1 + 19 + 16);
}

/// The holes are A028920(5) down to A028920(0).
#[test]
fn the_holes_sown_are_marked() {
    let figure = scene("board 6 --play");
    let due = [(4.0, 6.0), (1.0, 5.0), (3.0, 4.0), (1.0, 3.0), (2.0, 2.0), (1.0, 1.0)];
    let boxes = markers(&figure, 4);
    let step = (boxes[2].0 - boxes[4].0, boxes[1].1 - boxes[0].1);
    let places = boxes.iter().map(|at| {
        (1.0 + ((at.0 - boxes[5].0) / step.0).round(), 1.0 + ((boxes[5].1 - at.1) / step.1).round())
    });
    assert_eq!(Vec::from_iter(places), due);
}
