//! The kinds of sequence. All that is particular to one stands here, behind the traits in [`kind`].

pub(super) mod boards;
pub(super) mod formula;
pub(super) mod games;
pub(super) mod kind;
pub(super) mod mancala;
pub(super) mod wythoff;
