//! Finds the text, places and colours in a scene.

use crate::render::figure::scene::{Mark, Point, Scene, Text};

pub fn texts(scene: &Scene) -> Vec<&Text> {
    let texts = scene.marks.iter().filter_map(|mark| match mark {
        Mark::Text(text) => Some(text),
        _ => None,
    });
    texts.collect()
}

pub fn has_text(scene: &Scene, wanted: &str) -> bool {
    texts(scene).iter().any(|text| text.label.text() == wanted)
}

/// Where the tick labels of a figure with one panel say that a point is.
pub fn locate(scene: &Scene, x: f32, y: f32) -> Point {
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
    use crate::render::figure::scene::Anchor::{End, Middle};
    (along(Middle, x, |text| text.at.0), along(End, y, |text| text.at.1 - 0.36 * text.size))
}

pub fn colour_at(scene: &Scene, (x, y): Point) -> [u8; 3] {
    crate::render::figure::raster::draw(scene)[(x as u32, y as u32)].0
}

/// The centres of all dots of a colour, except the dot in the legend.
pub fn dots(scene: &Scene, colour: [u8; 3]) -> Vec<Point> {
    let of_data = scene.marks.iter().filter_map(|mark| match mark {
        Mark::Dots(dots, found) if *found == colour && dots.len() > 1 => Some(dots),
        _ => None,
    });
    of_data.flatten().map(|&(centre, _)| centre).collect()
}
