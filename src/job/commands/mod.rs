//! The commands of jobs.

pub(super) mod check;
pub(super) mod gallery;
pub(super) mod grid;
pub(super) mod pi;
pub(super) mod seq;
pub(super) mod verify;
pub(super) mod zeros;
