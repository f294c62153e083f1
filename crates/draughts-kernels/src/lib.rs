#![doc = include_str!("../README.md")]
#![no_std]

use draughts_core::{Batch, Position};

/// The kernels are generic and never inlined. For such a function, the compiler uses a dependency's
/// copy if there is one.
#[used]
static CALLS: fn(&Position) = |position| {
    let batch = Batch::new(position.variant(), 1, 0);
    let _ = core::hint::black_box((position.perft(1), position.playouts(1, 0), batch));
};
