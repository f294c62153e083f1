//! The Hub protocol, version 2, which Fabien Letouzey defined for his engine Scan.
//!
//! [`serve`] is the engine's side, for any rule set. A client can be written with the rest: a
//! [`Line`] in either direction, and Hub's forms of a rule set, a position and a move.

mod level;
mod line;
mod notation;
mod session;
mod thinking;

use std::fmt::Display;
use std::io::{self, BufRead, Write};

use draughts_core::Variant;

pub use line::{LONGEST_LINE, Line, read_line};
pub use notation::{move_text, parse_move, parse_variant, position_text, variant_name};
pub use session::{serve, serve_engine};

/// [`hub::serve`](serve), starting with International draughts.
///
/// ```
/// let mut output = Vec::new();
/// draughts_engine::serve_hub("ping\n".as_bytes(), &mut output)?;
/// assert_eq!(output, b"pong\n");
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If reading or writing fails.
pub fn serve_hub(input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    serve(Variant::INTERNATIONAL, input, output)
}

/// What is wrong with a line or a move. It is short and has no control characters, whatever the
/// other side sent.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(message: impl Display) -> Self {
        let message: String = message.to_string().chars().take(400).collect();
        Self(message.replace(char::is_control, "?"))
    }
}
