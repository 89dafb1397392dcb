//! The catalogue's games side by side.

use image::RgbImage;

use super::font::Label;
use super::scene::{Anchor, Mark, Rect, Scene, Text, opaque};
use crate::nimhof::Game;
use crate::oeis::Entry;

/// Cells a side, at one pixel each. The patterns look alike at every size, and this keeps the
/// file under 2 MB.
pub(crate) const SIDE: u32 = 384;
const COLUMNS: u32 = 3;
const GAP: u32 = 30;
const HEADING: u32 = 66;
const TITLE: u32 = 80;

pub(crate) fn gallery(games: &[(&Entry, Game)], heatmaps: Vec<RgbImage>) -> Scene {
    let (across, down) = (SIDE + GAP, HEADING + SIDE + GAP / 2);
    let rows = (games.len() as u32).div_ceil(COLUMNS);
    let title = Label::math(&format!(
        "NimHof: *T*(*x*, *y*) for *x*, *y* < {SIDE}, from the top left; zeros are black"
    ));
    let mut scene = Scene::new(
        COLUMNS * across + GAP,
        TITLE + rows * down + GAP / 2,
        title.text(),
    );
    scene.write(Text::new(
        title,
        (scene.width as f32 / 2.0, 44.0),
        32.0,
        Anchor::Middle,
    ));
    for (i, ((entry, game), pixels)) in (0..).zip(games.iter().zip(heatmaps)) {
        let (left, top) = (
            GAP + i % COLUMNS * across,
            TITLE + i / COLUMNS * down + HEADING,
        );
        let rect = Rect::new(left as f32, top as f32, SIDE as f32, SIDE as f32);
        let name = entry
            .name()
            .map_or_else(String::new, |name| format!(" ({name})"));
        for (text, above, size) in [
            (format!("{}{name}", entry.number()), 48.0, 27.0),
            (game.to_string(), 18.0, 23.0),
        ] {
            scene.write(Text::new(
                Label::plain(&text),
                (rect.centre().0, rect.top - above),
                size,
                Anchor::Middle,
            ));
        }
        scene.add(Mark::Image(rect, opaque(SIDE, SIDE, &pixels)));
    }
    scene
}
