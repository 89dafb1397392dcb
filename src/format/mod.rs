//! Values and drawings as the bytes of a format.

mod columns;
mod figure;
mod formats;
pub(crate) mod metadata;
pub(crate) mod npy;
mod pdf;
pub(crate) mod png;
mod svg;
pub(crate) mod table;

pub use columns::Column;
pub use figure::Figure;
pub use formats::Format;
pub(crate) use formats::Product;

/// A picture's metadata, as keys and texts.
pub(crate) type Metadata = Vec<(&'static str, String)>;

/// The key of the command that makes a picture again.
pub(crate) const COMMAND_KEY: &str = "Command";

/// The key of the colour map file that the command needs.
pub(crate) const COLORMAP_KEY: &str = "Colormap";
