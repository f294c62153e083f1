//! `draughts show` and `draughts play`.

#[path = "../common/mod.rs"]
mod common;
mod show;
