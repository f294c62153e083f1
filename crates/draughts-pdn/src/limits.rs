//! The caps on what a [`Reader`](crate::Reader) accepts.
//!
//! A game that passes one is refused with [`ErrorKind::Limit`](crate::ErrorKind::Limit), and
//! reading goes on with the next game. A later version may raise them.

/// The longest comment, tag or word, in bytes of UTF-8.
pub const MAX_TOKEN_BYTES: usize = 256 << 10;

/// The longest game, in bytes of UTF-8.
pub const MAX_GAME_BYTES: usize = 4 << 20;

/// The deepest nesting of variations.
pub const MAX_NESTING: usize = 200;

/// How far the reader looks ahead to tell the encoding, from the first byte that is not ASCII, and
/// to tell the rules, from the first game that names none. It holds some 30,000 games.
pub const LOOK_AHEAD_BYTES: usize = 16 << 20;

/// A larger number that is out of its turn is not a move's.
pub(crate) const LAST_MOVE_NUMBER: u32 = 999;
