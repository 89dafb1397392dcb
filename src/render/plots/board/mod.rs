//! One board, drawn as a board: a store, and a pit with its stones for each hole.
//!
//! [`placement`] finds where the pits go. Sizes here are in *pitches*, the distance from one pit
//! to the next.

mod placement;

use std::f32::consts::TAU;

use self::placement::{Contents, Placement};
use super::style::{PlotStyle, SCREEN_WIDTH_PIXELS, VERMILION};
use crate::count::counted;
use crate::error::Result;
use crate::mancala::Board;
use crate::render::Rgb;
use crate::render::figure::axis::{Axis, Scale};
use crate::render::figure::label::Label;
use crate::render::figure::legend::Legend;
use crate::render::figure::lettering::heading_name;
use crate::render::figure::page::{Metrics, Page};
use crate::render::figure::scene::{Anchor, Mark, Point, Scene, Text};
use crate::render::figure::spec::{Chart, FigureSpec, PanelShape, Room};

/// The name of the label under the store.
const STORE_LABEL: &str = "store";

const WOOD: Rgb = [228, 198, 150];
const PIT: Rgb = [253, 247, 234];
const STORE: Rgb = [176, 134, 84];
const STONE: Rgb = [38, 62, 104];
const TO_SOW: Rgb = VERMILION;

const PIT_RADIUS: f32 = 0.43;
/// The outer radius of the ring around the pit to sow.
const RING_RADIUS: f32 = 0.5;
const STONE_RADIUS: f32 = 0.082;
const CORNER_RADIUS: f32 = 0.3;
/// The most stones that are drawn in a pit. More cannot be counted at a glance, so their pit shows
/// a number.
const MAX_DRAWN_STONES: u32 = 12;
/// The most stones in a pit's outer circle. Any more lie inside it.
const MAX_OUTER_STONES: u32 = 9;
/// The fewest stones of which one lies in the middle of the others.
const MIN_CENTRED_STONES: u32 = 7;
/// The distance between the centres of two neighbouring stones.
const STONE_SPACING: f32 = 0.182;
/// The size of a number in a pit, unless the figure's text is larger, or the number would not fit.
const NUMBER_SIZE: f32 = 0.36;
/// The greatest width of a number in a pit.
const NUMBER_WIDTH: f32 = 0.72;

/// The most holes of a board that is shown whole. More would fill a page.
const MAX_PITS: u32 = 60;
/// The number of holes at each end of a board that is shown in part. The hole to sow is shown too.
const PITS_AT_EACH_END: u32 = 4;

/// The number of pits in a row of the default page on the screen.
const SCREEN_PITS_PER_ROW: usize = 15;
/// The heights that the default page on the screen has for its title, and for each row.
const SCREEN_HEAD_PIXELS: u32 = 190;
const SCREEN_ROW_PIXELS: u32 = 190;

/// What is drawn in the place of one pit: a hole, or an ellipsis.
#[derive(Clone, Copy, PartialEq)]
enum PitSlot {
    Hole {
        hole: u32,
        stones: u32,
    },
    /// An ellipsis for some holes that are left out.
    Dots,
}

pub(crate) fn label_names() -> Vec<String> {
    vec![heading_name(0), STORE_LABEL.into()]
}

pub(crate) fn draw(board: &Board, style: &PlotStyle, page: Page) -> Result<Scene> {
    let slots = slots(board);
    let contents = contents(&slots, style.lettering.label(STORE_LABEL, "store"));
    let height_within =
        |room, metrics: &Metrics| Some(Placement::within(room, &contents, metrics)?.height());
    let (mut scene, frames) =
        FigureSpec { shape: PanelShape::Drawing(&height_within), ..spec(board, &slots, style) }
            .lay_out(page)?;
    let panel = frames[0].rect;
    let metrics = &frames[0].metrics;
    let room = Room { width: panel.width, height: Some(panel.height) };
    let placement = Placement::within(room, &contents, metrics)
        .expect("the panel was fitted to it")
        .centred_in(panel);

    let mut painter = BoardPainter { scene: &mut scene, placement, metrics };
    painter.wood_and_store(contents.store_name.clone());
    for (position, &slot) in slots.iter().enumerate() {
        painter.slot(position, slot, board.sow());
    }
    if slots.contains(&PitSlot::Dots) {
        let holes = counted(board.holes().len() as u64, "hole");
        scene.notes.push(format!(
            "of {holes}, only the first, the last and the one to sow are drawn; a .csv has all"
        ));
    }
    Ok(scene)
}

fn spec(board: &Board, slots: &[PitSlot], style: &PlotStyle) -> FigureSpec<'static> {
    let mut title = format!("Mancala solitaire with {}", counted(board.stones(), "stone"));
    if let Some(hole) = board.sow() {
        title += &format!(": sow hole {hole}");
    }
    let no_axis = || Axis::new("", Scale::Linear, (0.0, 1.0));
    let rows = slots.len().div_ceil(SCREEN_PITS_PER_ROW) as u32;
    FigureSpec {
        screen_size: style
            .screen_size(SCREEN_WIDTH_PIXELS, SCREEN_HEAD_PIXELS + SCREEN_ROW_PIXELS * rows),
        ..style.figure(&title, vec![Chart::new(no_axis(), no_axis(), Legend::default())])
    }
}

fn slots(board: &Board) -> Vec<PitSlot> {
    let last = board.holes().len() as u32;
    let sow = board.sow();
    let is_shown = |hole: u32| {
        last <= MAX_PITS
            || hole <= PITS_AT_EACH_END
            || hole > last - PITS_AT_EACH_END
            || Some(hole) == sow
    };
    let mut slots = Vec::new();
    for (hole, &stones) in (1..).zip(board.holes()) {
        if is_shown(hole) {
            slots.push(PitSlot::Hole { hole, stones });
        } else if slots.last() != Some(&PitSlot::Dots) {
            slots.push(PitSlot::Dots);
        }
    }
    slots
}

fn contents(slots: &[PitSlot], store_name: Label) -> Contents {
    // The last hole has the longest number, and no hole has more stones than that.
    let last = slots
        .iter()
        .filter_map(|slot| if let PitSlot::Hole { hole, .. } = slot { Some(*hole) } else { None });
    Contents { pits: slots.len(), widest_number: number(last.max().unwrap_or(1)), store_name }
}

fn number(count: u32) -> Label {
    Label::plain(&count.to_string())
}

struct BoardPainter<'a> {
    scene: &'a mut Scene,
    placement: Placement,
    metrics: &'a Metrics,
}

impl BoardPainter<'_> {
    fn wood_and_store(&mut self, store_name: Label) {
        let pitch = self.placement.pitch;
        self.scene.add_rounded(self.placement.wood(), CORNER_RADIUS * pitch, WOOD);
        let store = self.placement.store(PIT_RADIUS);
        self.scene.add_rounded(store, store.width.min(store.height) / 2.0 - 1.0, STORE);
        self.write(store_name, self.placement.store_label_centre(), self.metrics.em);
    }

    fn slot(&mut self, position: usize, slot: PitSlot, sow: Option<u32>) {
        let pitch = self.placement.pitch;
        let em = self.metrics.em;
        let centre = self.placement.pit_centre(position);
        let PitSlot::Hole { hole, stones } = slot else {
            return self.write(Label::plain("…"), centre, em);
        };
        if Some(hole) == sow {
            self.scene.add(Mark::Dots(vec![(centre, RING_RADIUS * pitch)], TO_SOW));
        }
        self.scene.add(Mark::Dots(vec![(centre, PIT_RADIUS * pitch)], PIT));
        if stones <= MAX_DRAWN_STONES {
            let stone = |(x, y): Point| {
                ((centre.0 + x * pitch, centre.1 + y * pitch), STONE_RADIUS * pitch)
            };
            self.scene.add(Mark::Dots(heap(stones).map(stone).collect(), STONE));
        } else {
            let size = self.metrics.typeface.size_within(
                &number(stones),
                NUMBER_SIZE * pitch,
                NUMBER_WIDTH * pitch,
            );
            let size = if self.metrics.is_print { em } else { size.max(em) };
            self.scene.write(Text {
                colour: STONE,
                ..Text::new(number(stones), centre, size, Anchor::Middle)
            });
        }
        self.write(number(hole), self.placement.label_centre(position), em);
    }

    fn write(&mut self, label: Label, centre: Point, size: f32) {
        self.scene.write(Text::new(label, centre, size, Anchor::Middle));
    }
}

/// Where some stones lie around the centre of their pit: in a circle, with any others inside it.
fn heap(stones: u32) -> impl Iterator<Item = Point> {
    let inner = if stones < MIN_CENTRED_STONES {
        0
    } else {
        stones.saturating_sub(MAX_OUTER_STONES).max(1)
    };
    let inner_radius = circle_radius(inner);
    let clearance = if inner > 0 { inner_radius + STONE_SPACING } else { 0.0 };
    let outer = stones - inner;
    circle(inner, inner_radius).chain(circle(outer, circle_radius(outer).max(clearance)))
}

/// The radius of the least circle on which some stones are apart.
fn circle_radius(stones: u32) -> f32 {
    if stones < 2 { 0.0 } else { STONE_SPACING / 2.0 / libm::sinf(TAU / 2.0 / stones as f32) }
}

fn circle(stones: u32, radius: f32) -> impl Iterator<Item = Point> {
    (0..stones).map(move |i| {
        // The bottom of the circle lies between two stones, so that they seem to rest there.
        let angle = TAU * (i as f32 + 0.5) / stones as f32;
        (radius * libm::sinf(angle), radius * libm::cosf(angle))
    })
}
