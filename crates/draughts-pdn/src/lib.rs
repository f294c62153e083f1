#![doc = include_str!("../README.md")]

mod bytes;
mod error;
mod escape;
mod lexer;
pub mod limits;
mod parser;
mod record;
mod replay;
mod rules;
mod text;
mod warning;
mod write;

pub use bytes::{Encoding, ParseEncodingError};
pub use error::{Error, ErrorKind};
pub use parser::Reader;
pub use record::{Command, Eval, Item, MoveText, Record, StatedResult, Tag};
pub use replay::Replay;
pub use warning::{Warning, WarningKind};
