//! Text has its size, lies within the figure, and overlaps no other text.

use super::jobs::{every_kind, job, printed, scene};
use super::reading::texts;
use crate::render::figure::scene::{Scene, Text};

/// The left, top, right and bottom of a text, from the font's ascent and descent.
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

pub fn assert_legible(scene: &Scene) {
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
        for scene in every_kind(&printed(width, font_size)).into_iter().map(scene) {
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
    for scene in every_kind("").into_iter().map(scene) {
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
    for (i, line) in every_kind(&printed("2cm", 11.0)).into_iter().enumerate() {
        let message = job(&line).draw(&()).unwrap_err().to_string();
        let offered = message.split_once("--width ").unwrap().1.strip_suffix(" would fit");
        assert_legible(&scene(every_kind(&printed(offered.unwrap(), 11.0)).swap_remove(i)));
    }
}
