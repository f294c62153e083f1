//! Making records for the writer, and writing them.

mod from_game;
mod layout;
mod strict;
