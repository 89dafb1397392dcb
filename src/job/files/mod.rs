//! The file system: the only code of the library that opens, names or replaces a file.

pub(super) mod identity;
pub(super) mod input;
pub(super) mod output;
pub(super) mod paths;
pub(super) mod temporary;
