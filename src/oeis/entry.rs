//! One OEIS entry as a row of data. [`entries`](super::entries) has the rows.

use super::kinds::shifted::Shift;
use super::sequence::{Base, Sequence};
use super::view::View;
use crate::nimhof::{Extent, Game, Shape, Size};

/// An OEIS entry.
#[derive(Debug)]
pub struct Entry {
    number: &'static str,
    offset: u64,
    base: EntryBase,
    shift: Shift,
    description: &'static str,
    name: Option<&'static str>,
    /// The cells a side of the picture that the entry links, and its shape.
    picture: Option<(u32, Shape)>,
    /// Whether the OEIS prints the antidiagonals of the entry's game as the rows of a triangle.
    is_triangle: bool,
}

/// What an entry's terms are taken from. A game is given by its rules.
#[derive(Debug)]
pub(super) enum EntryBase {
    Game(&'static str, View),
    /// The inverse of the permutation that a game's zeros are.
    InverseZeros(&'static str),
    /// A sequence that takes no game to name it.
    Own(Base),
}

pub(super) const fn row(
    number: &'static str,
    offset: u64,
    base: EntryBase,
    shift: Shift,
    description: &'static str,
) -> Entry {
    Entry {
        number,
        offset,
        base,
        shift,
        description,
        name: None,
        picture: None,
        is_triangle: false,
    }
}

impl Entry {
    pub(super) const fn named(mut self, name: &'static str) -> Self {
        self.name = Some(name);
        self
    }

    pub(super) const fn with_picture(self, side: u32) -> Self {
        self.with_shaped_picture(side, Shape::Square)
    }

    pub(super) const fn with_shaped_picture(mut self, side: u32, shape: Shape) -> Self {
        self.picture = Some((side, shape));
        self
    }

    pub(super) const fn triangle(mut self) -> Self {
        self.is_triangle = true;
        self
    }

    /// Whether the entry is a triangle, whose T(n,k) is its game's T(n - k, k).
    pub(crate) fn is_triangle(&self) -> bool {
        self.is_triangle
    }

    /// The A-number.
    pub fn number(&self) -> &'static str {
        self.number
    }

    /// The first index.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// What the entry is, in a few words.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// The common name of an entry that has one. It can be typed in place of the number.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// The entry's game, if it is one.
    pub fn game(&self) -> Option<Game> {
        self.sequence().as_game().cloned()
    }

    /// The entry's sequence.
    pub fn sequence(&self) -> Sequence {
        let game = |rules: &str| rules.parse().expect("the catalogue's rules are valid");
        let base = match self.base {
            EntryBase::Game(rules, view) => Base::View(game(rules), view),
            EntryBase::InverseZeros(rules) => Base::InversePlaces(game(rules), 0),
            EntryBase::Own(ref base) => base.clone(),
        };
        Sequence { base, shift: self.shift }
    }

    /// The size of the picture that a game's entry links, if the entry states one.
    pub fn picture_size(&self) -> Option<Size> {
        Some(self.picture()?.region().window().size())
    }

    /// The shape of that picture. It is the square if there is none.
    pub fn picture_shape(&self) -> Shape {
        self.picture.map_or(Shape::Square, |(_, shape)| shape)
    }

    /// The cells of that picture.
    pub(crate) fn picture(&self) -> Option<Extent> {
        let (side, shape) = self.picture?;
        let size = Size::square(side).ok()?;
        Some(if shape.is_square() { Extent::Size(size) } else { Extent::Triangle(size, shape) })
    }

    /// The first terms, as the OEIS publishes them (CC BY-SA 4.0, OEIS Foundation).
    pub fn published_terms(&self) -> Vec<u128> {
        let lines = include_str!("published.txt").lines();
        let terms = lines.filter_map(|line| line.strip_prefix(self.number)?.strip_prefix(':'));
        terms.flat_map(str::split_whitespace).flat_map(str::parse).collect()
    }
}
