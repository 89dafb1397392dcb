//! Values and drawings as the bytes of a format.
//!
//! A job hands each [`table::TablePart`] here as it is computed, and each drawing as a [`Figure`].
//! [`formats`] lists what every [`Format`] can hold. Nothing here opens a file.

mod columns;
mod figure;
mod formats;
pub(crate) mod labelled;
pub(crate) mod latex;
mod latex_width;
pub(crate) mod metadata;
pub(crate) mod npy;
mod pdf;
pub(crate) mod png;
mod svg;
pub(crate) mod table;

pub use columns::Column;
pub(crate) use columns::RatioRow;
pub use figure::Figure;
pub(crate) use formats::ContentKind;
pub use formats::Format;
