use std::fmt::Display;

/// What is wrong with a line or a move. It is short and has no control characters, whatever the
/// other side sent.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(super) fn new(message: impl Display) -> Self {
        let message: String = message.to_string().chars().take(400).collect();
        Self(message.replace(char::is_control, "?"))
    }
}
