//! The public structs that say what a job is to do. They are plain data, and anything may be in
//! them.
//!
//! Their fields are released, so they only grow. [`commands`](super::commands) fills them in from
//! flags, and turns them into checked tasks.

pub(super) mod any;
pub(super) mod board;
pub(super) mod check;
pub(super) mod heatmaps;
pub(super) mod plots;
mod shared_fields;
