//! Making records for the writer, and writing them.

mod from_game;
mod layout;
mod strict;

pub(crate) use strict::move_text;
