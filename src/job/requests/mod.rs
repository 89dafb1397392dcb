//! The public structs that say what a job is to do. They are plain data, and their fields are not
//! checked yet.
//!
//! The fields are public API, so fields may be added but not removed. [`commands`](super::commands)
//! fills in the structs from flags, and turns them into checked tasks.

pub(super) mod any;
pub(super) mod board;
pub(super) mod check;
pub(super) mod heatmaps;
pub(super) mod plots;
mod shared_fields;
