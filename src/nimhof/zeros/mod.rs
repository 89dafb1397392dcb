//! The losing positions of a game, and the beams along which they lie. No grid is computed.
//!
//! [`search`] finds the zero of each column, keeping the lines that hold one in [`taken`].
//! [`meter`] fits [`beams`] to that stream of zeros, and asks [`filling`] for the rays that a
//! heuristic predicts. It also finds the [`swing`] in each beam's [`profile`], and the extremes of
//! the zeros' [`distance`] from its ray. [`pairs`] lists the zeros as papers do.

pub(super) mod beams;
pub(super) mod direction;
pub(super) mod distance;
mod filling;
pub(super) mod meter;
pub(super) mod pairs;
pub(super) mod profile;
pub(super) mod ray;
mod recent;
pub(super) mod search;
pub(super) mod sectors;
pub(super) mod swing;
mod taken;
