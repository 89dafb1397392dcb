//! The OEIS entries that nimsieve implements, and their terms.

mod catalogue;
mod sequence;
mod terms;

pub use catalogue::{CATALOGUE, Entry, game};
pub(crate) use catalogue::{entry_of_game, game_name};
pub use sequence::Sequence;
pub use terms::Terms;
