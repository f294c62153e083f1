//! The files, as `docs/tablebases.md` describes them. What a format means never changes.
//!
//! - [`header`] is the start of a file, and its name.
//! - [`coder`] turns bits into bytes, and [`model`] a block's values into bits.
//! - [`reader`] and [`writer`] do the rest. How the writer [tunes](tuning) its model may change.

mod coder;
mod header;
mod model;
mod reader;
mod tuning;
mod writer;

pub use header::Side;
pub(crate) use header::{EXTENSIONS, file_name};
pub use reader::Ending;
pub(crate) use writer::write;
