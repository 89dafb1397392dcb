//! The groups of options that several commands share.
//!
//! Each group is a struct that a job holds as a field. Its module also checks it, into the value
//! that the job's task then uses. [`outputs`] checks the outputs, which each job declares itself.

pub(super) mod cells;
pub(super) mod heatmap;
pub(super) mod lettering;
pub(super) mod outputs;
pub(super) mod paper;
pub(super) mod plot;
pub(super) mod view;
