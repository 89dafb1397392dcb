//! The zeros and their beams.

pub(super) mod beams;
mod filling;
pub(super) mod search;
mod taken;
