//! What every job needs in order to run.
//!
//! A command implements the traits in [`task`]. [`admission`] checks a job, sets its memory aside
//! in the [`budget`](super::memory::budget), opens its outputs and runs it. The running task gets
//! a [`context`] to write to, and streams its [`values`] through that.

pub(super) mod admission;
pub(super) mod context;
pub(super) mod task;
pub(super) mod values;
