//! Why a command stopped, and the exit code that says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// What every command returns.
pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The input was read and is wrong: exit 1.
    Wrong(String),
    /// Bad arguments, or a file that cannot be read or written: exit 2.
    Unusable(String),
    /// Whoever was reading standard output has gone: exit 0, quietly.
    PipeClosed,
}

impl Failure {
    pub fn wrong(cause: impl Display) -> Self {
        Self::Wrong(cause.to_string())
    }

    pub fn unusable(cause: impl Display) -> Self {
        Self::Unusable(cause.to_string())
    }

    pub fn report(self) -> ExitCode {
        let (code, message) = match self {
            Self::Wrong(message) => (1, message),
            Self::Unusable(message) => (2, message),
            Self::PipeClosed => return ExitCode::SUCCESS,
        };
        // If standard error is closed too, the exit code is all that is left to say it with.
        let message = crate::printable::printable_lines(message);
        let _ = writeln!(anstream::stderr(), "error: {message}");
        ExitCode::from(code)
    }
}

/// The end of a command that prints and then judges. A closed pipe does not hide the verdict.
pub fn after_printing(printed: Result, verdict: Result) -> Result {
    match printed {
        Ok(()) | Err(Failure::PipeClosed) => verdict.and(printed),
        Err(failure) => Err(failure),
    }
}

/// For the standard streams. An error about a file should name the file instead.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::unusable(error),
        }
    }
}
