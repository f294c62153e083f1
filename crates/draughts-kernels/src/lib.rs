#![doc = include_str!("../README.md")]
#![no_std]

use draughts_core::{Batch, Position};

/// There is no need to call this. It names each kernel, which makes the compiler put them in this
/// crate. They are generic and never inlined, and for such a function it uses a dependency's copy.
#[inline(never)]
pub fn compile(position: &Position) {
    let (batch, moves) = (Batch::new(position.variant(), 1, 0), position.count_moves());
    let _ = core::hint::black_box((position.perft(1), position.playouts(1, 0), batch, moves));
}
