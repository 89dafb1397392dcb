//! What the results of all commands share: the [`report`] around an outcome, a [`table`] as text
//! and as LaTeX, and the [`json`] of the library's types.

pub(super) mod json;
pub(super) mod moves;
pub(super) mod report;
pub(super) mod table;
