//! The ways in which a picture may lay out a grid: from which corner, transposed or not, and how
//! much enlarged.

use std::fmt;

use super::provenance::Provenance;
use crate::nimhof::{Game, Size, Window};
use crate::read::picture::Picture;
use crate::render::Origin;

/// The tenths of the changes of colour that must lie on the edges of cells for an enlargement to be
/// likely. The rest may be stray pixels.
const MIN_TENTHS_ON_EDGES: u64 = 9;

/// One way to read a picture's pixels as cells.
#[derive(Clone, Copy)]
pub(super) struct PixelView {
    pub origin: Origin,
    pub transposed: bool,
    pub scale: u32,
    /// The cells that are shown, with x counting the picture's columns.
    pub cells: Window,
}

impl PixelView {
    /// Every view worth trying, the plainest first. `corner` is the least x and y shown.
    pub fn candidates(picture: &Picture, corner: (u32, u32), scales: Vec<u32>) -> Vec<Self> {
        let mut views = Vec::new();
        for scale in scales {
            let columns = picture.size.width() / scale;
            let rows = picture.size.height() / scale;
            for (transposed, (left, top)) in [(false, corner), (true, (corner.1, corner.0))] {
                let cells = Window::new(left..=left + columns - 1, top..=top + rows - 1);
                let view =
                    |cells| Origin::ALL.map(|origin| Self { origin, transposed, scale, cells });
                views.extend(cells.into_iter().flat_map(view));
            }
        }
        views
    }

    /// The view that one of our own pictures records, if the picture still has it.
    pub fn recorded(picture: &Picture, provenance: &Provenance) -> Option<Self> {
        let divides = |side: u32| side.is_multiple_of(provenance.scale);
        let scale = (divides(picture.size.width()) && divides(picture.size.height()))
            .then_some(provenance.scale)?;
        let mut views = Self::candidates(picture, provenance.corner, vec![scale]).into_iter();
        views.find(|view| {
            (view.origin, view.transposed) == (provenance.origin, provenance.transposed)
        })
    }

    /// The game whose rows are the picture's rows: `game`, transposed if the view is.
    pub fn game_as_shown(self, game: &Game) -> Game {
        if self.transposed { game.transposed() } else { game.clone() }
    }

    /// The part of this view that has the given size and starts at its origin.
    pub fn part(self, size: Size) -> Window {
        let (left, top) = self.cells.corner();
        Window::new(left..=left + size.width() - 1, top..=top + size.height() - 1)
            .expect("a part of a window is one")
    }

    /// The cells as a window on the game's own grid.
    pub fn window(self) -> Window {
        if self.transposed { self.cells.transposed() } else { self.cells }
    }

    /// The x and the y of the cell in a column and a row, both counted from the origin.
    pub fn cell(self, column: u32, row: u32) -> (u32, u32) {
        let (left, top) = self.cells.corner();
        if self.transposed { (top + row, left + column) } else { (left + column, top + row) }
    }

    /// The pixels of the cell in a column and a row, both counted from the origin.
    #[inline]
    pub fn pixels(self, column: u32, row: u32) -> impl Iterator<Item = (u32, u32)> {
        let size = self.cells.size();
        let x =
            if self.origin.is_right() { size.width() - 1 - column } else { column } * self.scale;
        let y = if self.origin.is_bottom() { size.height() - 1 - row } else { row } * self.scale;
        (y..y + self.scale).flat_map(move |y| (x..x + self.scale).map(move |x| (x, y)))
    }

    /// The options of `nimsieve grid` that give this view.
    pub fn options(self) -> String {
        let window = self.window();
        let mut options = match window.corner() {
            (0, 0) => format!("--size {}", window.size()),
            _ => format!("--window {window}"),
        };
        if self.origin != Origin::default() {
            options += &format!(" --origin {}", self.origin);
        }
        if self.transposed {
            options += " --transpose";
        }
        if self.scale > 1 {
            options += &format!(" --scale {}", self.scale);
        }
        options
    }
}

impl fmt::Display for PixelView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size: Size = self.window().size();
        write!(f, "{} x {} cells, origin {}, ", size.width(), size.height(), self.origin)?;
        f.write_str(if self.transposed {
            "transposed (y across)"
        } else {
            "not transposed (x across)"
        })?;
        match self.scale {
            1 => Ok(()),
            scale => write!(f, ", enlarged {scale} times"),
        }
    }
}

/// The enlargements that explain the changes of colour. There may be several, as some games have
/// blocks of equal values.
pub(super) fn likely_scales(picture: &Picture) -> Vec<u32> {
    let (width, height) = (picture.size.width(), picture.size.height());
    // How often the colour changes at each x, added to how often it does at each y.
    let mut changes = vec![0u64; picture.size.longer_side() as usize];
    for y in 0..height {
        for x in 0..width {
            let colour = picture.pixel(x, y);
            changes[x as usize] += u64::from(colour != picture.pixel(x.saturating_sub(1), y));
            changes[y as usize] += u64::from(colour != picture.pixel(x, y.saturating_sub(1)));
        }
    }
    let all: u64 = changes.iter().sum();
    // Any enlargement would explain a blank picture.
    if all == 0 {
        return vec![1];
    }
    let divides = |scale: &u32| width.is_multiple_of(*scale) && height.is_multiple_of(*scale);
    let explains = |scale: &u32| {
        10 * changes.iter().step_by(*scale as usize).sum::<u64>() >= MIN_TENTHS_ON_EDGES * all
    };
    (1..=width.min(height)).filter(divides).filter(explains).collect()
}
