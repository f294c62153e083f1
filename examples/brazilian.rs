//! A rule set of your own, at full speed. This one is the built-in `Brazilian` made by hand:
//! International's moves on the 8x8 board, with Russian's draws.

use draughts_core::{DrawRules, Geometry, Notation, PerftError, Position, Rules, Variant};
// This spares the program from compiling the built-in rules' perft as well.
use draughts_kernels as _;

#[derive(Clone, Copy, Debug)]
struct Brazilian;

impl Rules for Brazilian {
    #[inline]
    fn variant(&self) -> Variant {
        Variant::INTERNATIONAL
            .with_geometry(Geometry::Diagonal8)
            .with_draw_rules(DrawRules::Russian)
            .with_notation(Notation::Algebraic)
    }
}

fn main() -> Result<(), PerftError> {
    let start = Position::new(Brazilian);
    println!("{start}\n\nAs a --variant: {}", start.variant());
    for depth in 1..=10 {
        println!("perft {depth:2}: {}", start.perft(depth)?);
    }
    Ok(())
}
