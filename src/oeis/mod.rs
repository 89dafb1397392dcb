//! The OEIS entries that nimsieve implements, and their terms.
//!
//! A [`Sequence`] is anything with numbered terms, in the OEIS or not, and [`Terms`] streams it
//! from [`nimhof`](crate::nimhof) or [`mancala`](crate::mancala). A [`View`] makes one of a game.
//! The [`CATALOGUE`] gives some
//! sequences their A-numbers and published terms. [`EntryFields`] has terms in the form of an
//! entry, and a [`CatalogueSearch`] finds the entries that have them.

mod catalogue;
mod entries;
mod entry;
mod fields;
mod kinds;
mod matches;
mod selection;
mod sequence;
mod terms;
mod view;

pub use catalogue::{NAMED_GAMES, NamedGame, game};
pub(crate) use catalogue::{entry_of_game, game_name, named_game};
pub use entries::CATALOGUE;
pub(crate) use entries::MAIN_GAMES;
pub use entry::Entry;
pub use fields::EntryFields;
pub use matches::{CatalogueSearch, Match};
pub use selection::Selection;
pub use sequence::Sequence;
pub(crate) use terms::Chunk;
pub use terms::Terms;
pub use view::View;
