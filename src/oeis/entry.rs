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
    picture: Option<LinkPicture>,
    /// Whether the OEIS prints the antidiagonals of the entry's game as the rows of a triangle.
    is_triangle: bool,
    /// Whether the caption of the link picture gives the zeros a colour other than black.
    has_coloured_zeros: bool,
}

/// The cells of the picture that an entry links.
#[derive(Clone, Copy, Debug)]
enum LinkPicture {
    /// So many cells a side, in a shape.
    Side(u32, Shape),
    /// A spiral up to a radius.
    Radius(u32),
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
        has_coloured_zeros: false,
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
        self.picture = Some(LinkPicture::Side(side, shape));
        self
    }

    pub(super) const fn with_radius(mut self, radius: u32) -> Self {
        self.picture = Some(LinkPicture::Radius(radius));
        self
    }

    pub(super) const fn triangle(mut self) -> Self {
        self.is_triangle = true;
        self
    }

    pub(super) const fn with_coloured_zeros(mut self) -> Self {
        self.has_coloured_zeros = true;
        self
    }

    pub(crate) fn has_coloured_zeros(&self) -> bool {
        self.has_coloured_zeros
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

    /// The shape of that picture. It is the square for a spiral, and if there is no picture.
    pub fn picture_shape(&self) -> Shape {
        self.picture().map_or(Shape::Square, Extent::shape)
    }

    /// The radius of that picture, if it shows a spiral.
    pub fn picture_radius(&self) -> Option<u32> {
        if let LinkPicture::Radius(radius) = self.picture? { Some(radius) } else { None }
    }

    /// The cells of that picture.
    pub(crate) fn picture(&self) -> Option<Extent> {
        Some(match self.picture? {
            LinkPicture::Side(side, Shape::Square) => Extent::Size(Size::square(side).ok()?),
            LinkPicture::Side(side, shape) => Extent::Triangle(Size::square(side).ok()?, shape),
            LinkPicture::Radius(radius) => Extent::Radius(radius, self.game()?.spiral()?),
        })
    }

    /// The first terms, as the OEIS publishes them (CC BY-SA 4.0, OEIS Foundation).
    pub fn published_terms(&self) -> Vec<u128> {
        let lines = include_str!("published.txt").lines();
        let terms = lines.filter_map(|line| line.strip_prefix(self.number)?.strip_prefix(':'));
        terms.flat_map(str::split_whitespace).flat_map(str::parse).collect()
    }
}
