//! What can go wrong.

use std::io;
use std::path::{Path, PathBuf};

use draughts_core::Variant;

/// Why tables could not be built, read or trusted. An error about a file names it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or a folder cannot be read or written.
    #[error("{message}")]
    #[non_exhaustive]
    Io {
        /// The file or the folder.
        path: PathBuf,
        /// The kind of the system's error.
        kind: io::ErrorKind,
        /// The whole message.
        message: String,
    },
    /// A file is damaged, cut short, of a later format, or not what its name says.
    #[error("{}: {reason}", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is the matter with it.
        reason: String,
    },
    /// A build has put another file in its place since the folder was opened.
    #[error("{} has been replaced since the tables were opened: open them again", path.display())]
    #[non_exhaustive]
    Replaced {
        /// The file.
        path: PathBuf,
    },
    /// A table that others rest on is not there, or lacks the distances that they have.
    #[error("{} is missing or has no distances, and others rest on it: build again", path.display())]
    #[non_exhaustive]
    Missing {
        /// Where it should be.
        path: PathBuf,
    },
    /// A file is whole, but what it says does not follow from the moves.
    #[error("{} is wrong: {reason}", path.display())]
    #[non_exhaustive]
    Wrong {
        /// The file.
        path: PathBuf,
        /// The position and its two values.
        reason: String,
    },
    /// A folder has no table for some rules.
    #[error("{} has no tables for {rules}{}", path.display(), instead(example.as_deref()))]
    #[non_exhaustive]
    OtherRules {
        /// The folder.
        path: PathBuf,
        /// The rules that were asked for.
        rules: Variant,
        /// One of the files that it has instead.
        example: Option<PathBuf>,
    },
    /// Another build is at work in the folder.
    #[error("another build is at work in {}", path.display())]
    #[non_exhaustive]
    Busy {
        /// The folder.
        path: PathBuf,
    },
    /// No table could be exact under these rules.
    #[error("tables for {rules} would not be exact: {reason}")]
    #[non_exhaustive]
    Rules {
        /// The rules.
        rules: Variant,
        /// Why not.
        reason: &'static str,
    },
    /// A build has no [part](crate::Part) of that name.
    #[error("`{}` is no ending of this build", name.escape_debug())]
    #[non_exhaustive]
    NoSuchPart {
        /// The name.
        name: String,
    },
    /// Fewer than two pieces were asked for.
    #[error("an ending has at least 2 pieces")]
    TooFewPieces,
    /// The work needs more than the machine has.
    #[error("this needs {} of {resource}, and {}", size(*needed), supply(*available))]
    #[non_exhaustive]
    TooLarge {
        /// `memory` or `disk`.
        resource: &'static str,
        /// In bytes.
        needed: u64,
        /// In bytes, if the system says.
        available: Option<u64>,
    },
    /// The caller asked for a stop. Finished files are kept.
    #[error("the work was stopped")]
    Stopped,
}

impl Error {
    pub(crate) fn io(verb: &str, path: &Path, source: &io::Error) -> Self {
        Self::Io {
            path: path.into(),
            kind: source.kind(),
            message: format!("cannot {verb} {}: {source}", path.display()),
        }
    }

    pub(crate) fn saving(path: &Path, error: &io::Error) -> Self {
        Self::Io {
            path: path.into(),
            kind: error.kind(),
            message: error.to_string(),
        }
    }

    pub(crate) fn damaged(path: &Path, reason: impl Into<String>) -> Self {
        Self::Damaged {
            path: path.into(),
            reason: reason.into(),
        }
    }
}

fn instead(example: Option<&Path>) -> String {
    let words = |file: &Path| format!(", only others such as {}", file.display());
    example.map_or_else(String::new, words)
}

fn size(bytes: u64) -> String {
    let units = [(1e15, "PB"), (1e12, "TB"), (1e9, "GB")];
    let unit = units.into_iter().find(|&(unit, _)| bytes as f64 >= unit);
    let (unit, name) = unit.unwrap_or((1e6, "MB"));
    let lead = if bytes == u64::MAX { "over" } else { "about" };
    format!("{lead} {:.1} {name}", bytes as f64 / unit)
}

fn supply(available: Option<u64>) -> String {
    match available {
        Some(bytes) => format!("the machine has {} free", size(bytes)),
        None => "the system will not give that much".to_owned(),
    }
}
