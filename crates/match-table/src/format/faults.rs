//! What can be wrong with a file.

use crate::ParseError;
use crate::limits::VERSION;

pub(super) fn check_version(version: u64) -> Result<(), ParseError> {
    match version {
        0 => Err(damaged("there is no format version 0")),
        1..=VERSION => Ok(()),
        _ => Err(ParseError::NewerVersion { version }),
    }
}

pub(super) fn inconsistent(reason: impl ToString) -> ParseError {
    ParseError::Inconsistent {
        reason: reason.to_string(),
    }
}

pub(crate) fn damaged(reason: impl ToString) -> ParseError {
    ParseError::Damaged {
        reason: reason.to_string(),
    }
}
