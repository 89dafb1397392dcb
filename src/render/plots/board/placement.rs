//! Where the store and the pits of a board go: in as few rows as leave them legible.
//!
//! ```text
//!  ( store )  (pit) (pit) (pit) (pit)
//!  (       )    1     2     3     4
//!  (       )  (pit) (pit) (pit)
//!    store      5     6     7
//! ```

use crate::render::figure::label::Label;
use crate::render::figure::page::Metrics;
use crate::render::figure::scene::{Point, Rect};
use crate::render::figure::spec::Room;

// In ems:
/// The least pitch. In a smaller pit, a dozen stones run together.
const MIN_PITCH: f32 = 2.1;
/// The pitch that is large enough: no further row is begun for a larger one.
const GOOD_PITCH: f32 = 2.8;
/// The greatest pitch. A larger pit would dwarf its number.
const MAX_PITCH: f32 = 5.5;
/// The room for the number under a pit.
const LABEL_HEIGHT: f32 = 1.5;
/// The distance from a pit down to the middle of its number, which is nearer to it than to the next
/// row.
const LABEL_DROP: f32 = 0.55;
/// The width of the wood around the store and the pits.
const RIM: f32 = 0.35;
/// The room beside the name of the store.
const STORE_PADDING: f32 = 0.5;

/// The least pitch, as a multiple of the width of the longest number, which may stand in a pit.
const PITCH_PER_NUMBER_WIDTH: f32 = 1.4;

/// What a board must find room for.
pub(super) struct Contents {
    pub pits: usize,
    pub widest_number: Label,
    pub store_name: Label,
}

/// The positions of a board's store and pits. Lengths are in pixels.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    columns: usize,
    rows: usize,
    /// The distance from one pit to the next.
    pub pitch: f32,
    store_width: f32,
    em: f32,
    /// The top left corner of the wood.
    corner: Point,
}

impl Placement {
    /// Places a board in some room. Returns `None` if the pits would be too small in any number of
    /// rows.
    pub fn within(room: Room, contents: &Contents, metrics: &Metrics) -> Option<Self> {
        let em = metrics.em;
        let min_pitch = (MIN_PITCH * em)
            .max(PITCH_PER_NUMBER_WIDTH * metrics.typeface.width(&contents.widest_number, em));
        let name_width = metrics.typeface.width(&contents.store_name, em) + STORE_PADDING * em;
        let width = room.width - 2.0 * RIM * em;
        let height = room.height.unwrap_or(f32::INFINITY) - 2.0 * RIM * em;
        let in_rows = |rows: usize| {
            let columns = contents.pits.div_ceil(rows);
            // The store is as wide as a pit, or as its name if that is wider.
            let across = (width / (columns + 1) as f32).min((width - name_width) / columns as f32);
            let down = height / rows as f32 - LABEL_HEIGHT * em;
            // Whole pixels, so that the pits come out alike.
            let pitch = across.min(down).min(min_pitch.max(MAX_PITCH * em)).floor();
            let store_width = pitch.max(name_width);
            let placement = Self { columns, rows, pitch, store_width, em, corner: (0.0, 0.0) };
            (pitch >= min_pitch.floor()).then_some(placement)
        };
        let legible = || (1..=contents.pits).filter_map(in_rows);
        // Where the height is given, further rows cost nothing, and may leave the pits a better
        // size.
        let is_good =
            |placement: &Self| room.height.is_none() || placement.pitch >= GOOD_PITCH * em;
        legible().find(is_good).or_else(|| legible().min_by(|p, q| q.pitch.total_cmp(&p.pitch)))
    }

    pub fn centred_in(self, panel: Rect) -> Self {
        let (x, y) = panel.centre();
        Self { corner: (x - self.width() / 2.0, y - self.height() / 2.0), ..self }
    }

    fn width(&self) -> f32 {
        self.store_width + self.columns as f32 * self.pitch + 2.0 * RIM * self.em
    }

    fn row_height(&self) -> f32 {
        self.pitch + LABEL_HEIGHT * self.em
    }

    pub fn height(&self) -> f32 {
        self.rows as f32 * self.row_height() + 2.0 * RIM * self.em
    }

    pub fn wood(&self) -> Rect {
        Rect::new(self.corner.0, self.corner.1, self.width(), self.height())
    }

    /// The rectangle of the store. It spans all rows, and keeps the same distance from the pits as
    /// they have from each other. `pit_radius` is in pitches.
    pub fn store(&self, pit_radius: f32) -> Rect {
        let inset = RIM * self.em + (0.5 - pit_radius) * self.pitch;
        let width = self.store_width - (1.0 - 2.0 * pit_radius) * self.pitch;
        let height = self.height() - LABEL_HEIGHT * self.em - 2.0 * inset;
        Rect::new(self.corner.0 + inset, self.corner.1 + inset, width, height)
    }

    pub fn store_label_centre(&self) -> Point {
        let (_, y) = self.label_centre((self.rows - 1) * self.columns);
        (self.corner.0 + RIM * self.em + self.store_width / 2.0, y)
    }

    /// The centre of the pit at a position, counted from 0.
    pub fn pit_centre(&self, position: usize) -> Point {
        let (row, column) = (position / self.columns, position % self.columns);
        let inset = RIM * self.em + self.pitch / 2.0;
        (
            self.corner.0 + inset + self.store_width + column as f32 * self.pitch,
            self.corner.1 + inset + row as f32 * self.row_height(),
        )
    }

    pub fn label_centre(&self, position: usize) -> Point {
        let (x, y) = self.pit_centre(position);
        (x, y + self.pitch / 2.0 + LABEL_DROP * self.em)
    }
}
