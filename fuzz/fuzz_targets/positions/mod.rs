//! Positions from fuzzer input, built as the property tests build theirs.

// Each target uses its own part of the shared test code.
#![allow(dead_code)]

#[path = "../../../crates/draughts-core/tests/generator/compare.rs"]
pub mod compare;
#[path = "../../../crates/draughts-core/tests/generator/naive.rs"]
mod naive;

use draughts_core::{Color, Position};

/// The rules, whether White is to move, and each side's pieces.
pub type Parts = (u64, bool, Vec<(u8, bool)>, Vec<(u8, bool)>);

pub fn build((rules, white, ours, theirs): &Parts) -> Position {
    let turn = if *white { Color::White } else { Color::Black };
    compare::position_from(compare::variant_from(*rules), turn, ours, theirs)
}
