//! The plots.

pub(crate) mod passes;
pub(crate) mod pi;
pub(crate) mod scatter;
pub(crate) mod seq;
pub(crate) mod style;
pub(crate) mod zeros;
