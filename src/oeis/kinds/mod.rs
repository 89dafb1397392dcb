//! The kinds of sequence. The code that is particular to each is here, behind the traits in
//! [`kind`].

pub(super) mod boards;
pub(super) mod formula;
pub(super) mod games;
pub(super) mod kind;
pub(super) mod mancala;
pub(super) mod open_search;
pub(super) mod shifted;
pub(super) mod spirals;
pub(super) mod wythoff;
pub(super) mod zeros;
