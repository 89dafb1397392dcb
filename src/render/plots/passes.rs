//! The sieve at work: a row for each pass, and a column for each place.

use image::{Rgba, RgbaImage};

use super::seq::counted_from;
use super::style::PlotStyle;
use crate::error::Result;
use crate::mancala::Place;
use crate::render::figure::axis::{Axis, Scale};
use crate::render::figure::font::Label;
use crate::render::figure::legend::{Legend, Sample};
use crate::render::figure::page::Page;
use crate::render::figure::scene::{Anchor, Mark, Rect, Scene, Text};
use crate::render::figure::spec::{Chart, Screen, Shape};
use crate::render::{BLACK, Rgb, WHITE};

const WRITTEN: Rgb = [255, 140, 0];
const EARLIER: Rgb = [190, 214, 236];
/// The height of a row where there is room, in ems.
const ROW: f32 = 1.5;

/// `places` start at the place `first`.
pub(crate) fn draw(
    style: PlotStyle<'_>,
    page: Page,
    first: u64,
    places: &[Place],
    passes: u64,
) -> Result<Scene> {
    let (count, rows) = (places.len() as u32, passes as u32);
    let (name, origin) = counted_from("place *n*", first.into(), (first + u64::from(count)).into());
    let left = (first - origin as u64) as f64;
    let x = Axis::new(&name, Scale::Whole, (left - 0.5, left + f64::from(count) - 0.5));
    let y = Axis::new("pass", Scale::Whole, (f64::from(rows) + 0.5, 0.5));
    let keys = [(WRITTEN, "written by the pass"), (EARLIER, "written earlier"), (BLACK, "hole")];
    let legend = keys
        .into_iter()
        .fold(Legend::default(), |legend, (colour, key)| legend.with(Sample::Swatch(colour), key));
    let mut sheet =
        style.sheet("A130747: the Mancala sieve, pass by pass", vec![Chart::new(x, y, legend)]);
    sheet.shape = Shape::Free { tallest: (ROW * rows as f32).max(2.0) };
    sheet.screen =
        Screen::Page { usual: (1600, (290 + 64 * rows).clamp(380, 1100)), chosen: style.size };
    let (mut scene, frames) = sheet.lay_out(page)?;
    let (frame, rect) = (&frames[0], frames[0].rect);

    // Enlarged here, as some viewers would blur the cells.
    let (wide, tall) = ((rect.width as u32 / count).max(1), (rect.height as u32 / rows).max(1));
    let image = RgbaImage::from_fn(count * wide, rows * tall, |x, y| {
        let [r, g, b] = match places[(x / wide) as usize].pass.cmp(&u64::from(y / tall + 1)) {
            std::cmp::Ordering::Less => EARLIER,
            std::cmp::Ordering::Equal => WRITTEN,
            std::cmp::Ordering::Greater => BLACK,
        };
        Rgba([r, g, b, 255])
    });
    scene.add(Mark::Image(rect, image));

    let cell = (rect.width / count as f32, rect.height / rows as f32);
    // A place too narrow to see is widened where it is written, unless its pass writes many.
    let least = 0.12 * frame.metrics.em;
    let mut counts = vec![0.0; rows as usize + 1];
    places
        .iter()
        .filter(|place| place.pass <= passes)
        .for_each(|place| counts[place.pass as usize] += 1.0);
    for (i, place) in (0..).zip(places).filter(|(_, place)| cell.0 < least && place.pass <= passes)
    {
        if 2.0 * least * counts[place.pass as usize] < rect.width {
            let (x, y) = frame.point(left + f64::from(i), place.pass as f64 - 0.5);
            scene.add(Mark::Fill(
                Rect::new(
                    (x - least / 2.0).clamp(rect.left, rect.right() - least),
                    y,
                    least,
                    cell.1,
                ),
                WRITTEN,
            ));
        }
    }

    let written = || (0..).zip(places).filter(|(_, place)| place.pass <= passes);
    let widest =
        Label::plain(&written().map(|(_, place)| place.term).max().unwrap_or(0).to_string());
    let Some(size) = frame.metrics.number_size(&widest, cell) else {
        return Ok(scene);
    };
    let line = frame.metrics.hairline();
    for i in 1..count {
        scene.add(Mark::Fill(
            Rect::new(rect.left + i as f32 * cell.0 - line / 2.0, rect.top, line, rect.height),
            WHITE,
        ));
    }
    for i in 1..rows {
        scene.add(Mark::Fill(
            Rect::new(rect.left, rect.top + i as f32 * cell.1 - line / 2.0, rect.width, line),
            WHITE,
        ));
    }
    for pass in 1..=passes {
        for (i, place) in written().filter(|(_, place)| place.pass <= pass) {
            let at = frame.point(left + f64::from(i), pass as f64);
            scene.write(Text::new(Label::plain(&place.term.to_string()), at, size, Anchor::Middle));
        }
    }
    Ok(scene)
}
