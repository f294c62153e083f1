//! The rules that a file's untagged games are taken to have. A survey of the file decides them.

use draughts_core::Variant;

/// The rules of each family, with the family that most games belong to first.
#[derive(Debug)]
pub(crate) struct Guess(pub(crate) Vec<Choice>);

#[derive(Debug)]
pub(crate) struct Choice {
    pub(crate) family: usize,
    pub(crate) rules: Variant,
    /// Its games, whether other games name it, and its set-ups.
    pub(crate) support: (u64, bool, u64),
    /// The warning that says so.
    pub(crate) message: String,
}
